//! An attack's options, and what they come to.

use super::condition::{Defense, Pace};
use super::place::Place;
use super::rules::{Rules, SprayHits};
use crate::notation::words;
use crate::options::{
    ACTIONS, AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, DISTANCE, LIGHT, MODIFIER, ONLY,
    ROUNDS, SPRAY, TARGET, WEAPON,
};
use crate::{Opt, OptKind};

pub(super) const AIM_AT: Opt = Opt {
    name: "aim-at",
    label: "Aim at",
    kind: OptKind::Name,
    help: "A region, an exact location, or random: by default the body",
};

pub(super) const ALL_OUT: Opt = Opt {
    name: "all-out",
    label: "All out",
    kind: OptKind::Flag,
    help: "An all-out attack, which bars a dodge or block until the next turn",
};

pub(super) const ALL: &[Opt] = &[
    WEAPON,
    ROUNDS,
    DEFENSE,
    COVER,
    AIM_AT,
    ACTIONS,
    MODIFIER,
    SPRAY,
    DISTANCE,
    DEFENSE_MODIFIER,
    LIGHT,
    AIR,
    ATTACKER,
    TARGET,
    AIM,
    ALL_OUT,
    ONLY,
];

words! {
    Stance "thing that a target does" {
        Still "still", Hustling "hustling", Running "running", Prone "prone",
    }
}

words! {
    Posture "thing that an attacker does" {
        Still "still", Hustling "hustling", Running "running", Braced "braced", OffHand "off_hand",
    }
}

/// The ways to use an automatic weapon, and the one way to use any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fire {
    Single,
    Burst,
    Auto,
    Spray,
}

impl Fire {
    /// At one target.
    pub(super) fn of(rules: &Rules, rounds: i32) -> Self {
        let automatic = &rules.automatic;
        match rounds {
            1 => Self::Single,
            _ if rounds == automatic.burst_rounds || rounds < automatic.rounds_a_hit => Self::Burst,
            _ => Self::Auto,
        }
    }

    /// What penetrating damage is multiplied by: 2 for a burst or a spray, and 3 for autofire.
    #[inline]
    pub(super) fn factor(self, rules: &Rules) -> i32 {
        match self {
            Self::Single => 1,
            Self::Burst => rules.automatic.burst_factor,
            Self::Auto => rules.automatic.autofire_factor,
            Self::Spray => rules.automatic.spray_factor,
        }
    }

    /// Autofire rolls damage separately for every ten rounds. So does a spray, under a switch.
    pub(super) fn hits(self, rules: &Rules, rounds: i32) -> u8 {
        let tens = (rounds / rules.automatic.rounds_a_hit).max(1) as u8;
        match self {
            Self::Auto => tens,
            Self::Spray if rules.spray_hits == SprayHits::PerTen => tens,
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn is_automatic(self) -> bool {
        matches!(self, Self::Auto | Self::Spray)
    }
}

/// The light or the air.
#[derive(Clone, Copy, Debug)]
pub struct Weather {
    /// In its table. Clear has none.
    pub row: Option<usize>,
    pub steps: i32,
}

/// `None` leaves a thing to what the fight remembers.
#[derive(Clone, Debug)]
pub struct AttackOptions {
    pub fire: Fire,

    pub hits: u8,
    pub place: Place,
    pub steps_for_place: i32,
    pub light: Weather,
    pub air: Weather,
    pub defense: Option<Defense>,
    /// A row of the table, or none.
    pub cover: Option<Option<u8>>,
    pub pace: Option<Pace>,
    pub stance: Option<Stance>,
    pub aim: Option<i32>,
    pub off_hand: bool,
    pub braced: bool,
    pub all_out: bool,
    /// The GM's extra steps.
    pub modifier: i32,
    pub defense_modifier: i32,
}
