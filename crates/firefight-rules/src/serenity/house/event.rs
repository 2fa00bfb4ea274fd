//! What these rules tell the log.

use super::body::Multiplier;
use super::effects::Effects;
use super::options::Fire;
use super::rules::RangeBand;
use super::success::Success;
use crate::Id;

/// Where an attack's difficulty came from.
#[derive(Clone, Copy, Debug)]
pub enum Against {
    Range(RangeBand),
    Defense,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub target: Id,
    pub location: u8,
    pub rolled: i32,
    pub armor: i32,
    pub factor: i32,
    pub dam: i32,
    pub multiplier: Multiplier,
    pub is_blunt_trauma: bool,
    pub loss: i32,
}

#[derive(Clone, Debug)]
pub enum RuleEvent {
    Declared {
        attacker: Id,
        targets: Vec<Id>,
        weapon: usize,
        rounds: i32,
        fire: Fire,
    },
    /// A botch, or a roll with no dice.
    Fumbled {
        attacker: Id,
        target: Id,
        is_impossible: bool,
    },
    Judged {
        attacker: Id,
        target: Id,
        total: i32,
        against: Against,
        difficulty: i32,
        success: Success,
    },
    SprayFails {
        target: Id,
    },
    Suppressed {
        target: Id,
    },
    Lands {
        attacker: Id,
        difficulty: i32,
        feet: i32,
    },
    Caught {
        target: Id,
        feet: i32,
    },
    Hit(Hit),
    /// For someone who is about to be offered a die off it.
    AtStake {
        target: Id,
        loss: i32,
    },
    Wounded {
        target: Id,
        loss: i32,
        effects: Effects,
    },
    Stun {
        target: Id,
        difficulty: i32,
        turns: i32,
    },
    LosesTurn {
        who: Id,
        stunned: bool,
    },
    Bleeds {
        who: Id,
        loss: i32,
    },
    Dying {
        who: Id,
        difficulty: i32,
        lives: bool,
    },
    FirstAid {
        patient: Id,
        works: bool,
        difficulty: i32,
    },
    Buys {
        who: Id,
        cost: i32,
        bought: i32,
    },
    NoMedic {
        patient: Id,
        difficulty: i32,
    },
}
