//! All that changes about one person.

use serde::{Deserialize, Serialize};

use super::harm::{Defense, DefenseDice};
use super::rules::Rules;
use super::scene::{Scene, Shelter};
use crate::ammo::Spent;
use crate::limits::{RATING, WOUNDS};
use crate::notation::{as_tuple, is_default, words};
use crate::weapons_used::WeaponsUsed;
use crate::{Id, Refusal, names};

words! { Pace "pace" { Still "still", Walking "walking", Running "running" } }

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    #[default]
    None,
    Partial,
    /// Behind one of the scene's barriers. In an attack, wholly behind it.
    Behind(u8),
}

impl Cover {
    #[inline]
    pub(super) fn shelter(self, scene: &Scene) -> Shelter {
        match self {
            Self::None => Shelter::None,
            Self::Partial => Shelter::Partial,
            Self::Behind(index) => Shelter::behind(scene.barrier.get(usize::from(index))),
        }
    }

    /// As a sheet has it.
    pub(super) fn name(self, scene: &Scene) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Partial => Some("partial"),
            Self::Behind(index) => scene
                .barrier
                .get(usize::from(index))
                .map(|barrier| barrier.name.as_str()),
        }
    }

    pub(super) fn find(scene: &Scene, name: &str) -> Result<Self, Refusal> {
        let barriers = scene.barrier.iter().map(|barrier| barrier.name.as_str());
        Ok(
            match names::find(
                "cover",
                name,
                ["none", "partial"].into_iter().chain(barriers),
            )? {
                0 => Self::None,
                1 => Self::Partial,
                index => Self::Behind(index as u8 - 2),
            },
        )
    }
}

/// What someone has done in their latest phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// Simple actions. A Complex one takes them all.
    pub actions: u8,
    pub attacks: u8,
    pub declared: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons_used: WeaponsUsed,
    pub further_targets: u8,
    pub fired: bool,
    pub pace: Pace,
    pub moved: u16,
    pub target: Option<Id>,
}

impl Phase {
    /// How often they have changed targets, once they attack this one.
    #[inline]
    pub(super) fn further_targets_with(&self, target: Id) -> u8 {
        let changes = self.target.is_some_and(|last| last != target);
        self.further_targets
            .saturating_add(changes.into())
            .min(RATING as u8)
    }
}

/// Defense dice come back with each number of the countdown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DefenseSpent {
    dice: DefenseDice,
    /// The clock's `beat` when they were spent.
    beat: u32,
}

impl DefenseSpent {
    #[inline]
    pub(super) fn on(self, beat: u32) -> DefenseDice {
        std::hint::select_unpredictable(self.beat == beat, self.dice, DefenseDice::default())
    }

    #[inline]
    pub(super) fn add(&mut self, dice: DefenseDice, beat: u32) {
        *self = Self {
            dice: self.on(beat).plus(dice),
            beat,
        };
    }
}

/// A roll against surprise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Alertness {
    pub successes: u8,
    /// The only turn in which it counts.
    pub turn: i32,
}

as_tuple!(DefenseSpent { dice, beat });
as_tuple!(Alertness { successes, turn });

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub physical: i32,
    pub stun: i32,
    pub recoil: i32,
    pub karma: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub sustained: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Cover,
    /// Nothing of them shows from behind their barrier.
    #[serde(skip_serializing_if = "is_default")]
    pub ducked: bool,
    /// The standing order, from the tactics.
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<Defense>,
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Phase,
    /// The last turn in which they ran.
    #[serde(skip_serializing_if = "is_default")]
    pub ran: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub defense_spent: DefenseSpent,
    #[serde(skip_serializing_if = "is_default")]
    pub alert: Alertness,
    /// Whom they are in melee with.
    #[serde(skip_serializing_if = "is_default")]
    pub foe: Option<Id>,
    /// How many have them as their `foe`.
    #[serde(skip_serializing_if = "is_default")]
    pub pressed_by: u16,
    /// The weapon that is half reloaded.
    #[serde(skip_serializing_if = "is_default")]
    pub clip_out: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub stabilised: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub treated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
}

impl Condition {
    /// The cover that an attack meets unless the attacker chooses another: it goes for what shows.
    #[inline]
    pub(super) fn cover_shown(&self) -> Cover {
        if matches!(self.cover, Cover::Behind(_)) && !self.ducked {
            Cover::Partial
        } else {
            self.cover
        }
    }

    /// Stun past the end of its track spills into Physical.
    #[inline]
    pub(super) fn fill_boxes(&mut self, rules: &Rules, physical: i32, stun: i32) {
        let stun = self.stun + stun;
        let spilt = (stun - rules.wounds.track).max(0);
        self.stun = stun - spilt;
        self.physical = (self.physical + physical + spilt).min(WOUNDS);
    }

    #[inline]
    pub fn worse_track(&self) -> i32 {
        self.physical.max(self.stun)
    }

    /// Only the worse of the two tracks counts.
    #[inline]
    pub fn injury(&self, rules: &Rules) -> i32 {
        rules.injury_at(self.worse_track())
    }
}
