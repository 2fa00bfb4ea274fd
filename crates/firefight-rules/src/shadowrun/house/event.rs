//! What these rules tell the log.

use super::harm::Defense;
use super::scene::Barrier;
use crate::Id;
use crate::shadowrun::{DamageCode, Wound};

#[derive(Clone, Debug)]
pub enum RuleEvent {
    Initiative {
        who: Id,
        reaction: i32,
        rolled: i32,
        injury: i32,
    },
    Surprised {
        who: Id,
        by: Vec<Id>,
    },
    Declared {
        attacker: Id,
        targets: Vec<Id>,
        weapon: usize,
        rounds: i32,
        code: DamageCode,
    },
    /// A negative `net` is a parry that hits back.
    NetSuccesses {
        attacker: Id,
        target: Id,
        net: i32,
        defense: Defense,
        had_successes: bool,
    },
    Scatter {
        attacker: Id,
        metres: i32,
    },
    Caught {
        target: Id,
        metres: i32,
        net: i32,
    },
    Staged {
        from: DamageCode,
        to: DamageCode,
    },
    Stopped {
        victim: Id,
        by: &'static str,
        rating: i32,
        power: i32,
    },
    Wounded {
        victim: Id,
        wound: Wound,
        drain: bool,
    },
    Recoil {
        attacker: Id,
        recoil: i32,
    },
    Wear {
        attacker: Id,
        before: Barrier,
        after: Barrier,
        power: i32,
    },
    ClipOut {
        who: Id,
    },
    FirstAid {
        patient: Id,
        works: bool,
        only_stabilises: bool,
    },
    /// `successes` are the whole test's.
    Rerolls {
        who: Id,
        cost: i32,
        successes: i32,
        blind: bool,
    },
    Clings {
        who: Id,
        lives: bool,
    },
}
