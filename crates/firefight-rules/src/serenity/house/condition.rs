//! All that changes about one person, and what an attack can do to it.

use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::rules::{ExtraActions, Rules};
use crate::ammo::Spent;
use crate::notation::{as_tuple, is_default, words};
use crate::weapons_used::WeaponsUsed;

words! { Defense "defense" { Innate "innate", Dodge "dodge", Block "block", Unaware "unaware" } }
words! { Pace "pace" { Still "still", Hustling "hustling", Running "running" } }
words! { AllOut "all-out action" { No "no", Attack "attack", Defense "defense" } }

/// What someone has done in their latest turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ThisTurn {
    /// Actions declared, not counting `carried`.
    pub declared: u8,
    pub actions: u8,
    /// A defense from before this turn, which counts as one of its actions.
    pub carried: u8,
    pub attacks: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons_used: WeaponsUsed,
    pub bursts: u8,
    /// A roll has been made at the declared penalty, so no more can be declared.
    pub rolled: bool,
    /// Autofire or spray, which must be the only attack.
    pub automatic: bool,
    pub aimed: bool,
    pub guarded: bool,
    pub all_out: AllOut,
    pub pace: Pace,
    pub moved: u16,
}

impl ThisTurn {
    #[inline]
    pub(super) fn action_count(&self) -> ActionCount {
        ActionCount {
            taken: self.actions,
            declared: self.declared,
            carried: self.carried,
        }
    }
}

/// All of a turn that decides its penalty for several actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionCount {
    taken: u8,
    declared: u8,
    carried: u8,
}

impl ActionCount {
    /// With one more action, which may come with a new number `declared`.
    #[inline]
    pub(super) fn with_attack(self, declared: Option<i32>) -> Self {
        Self {
            taken: self.taken.saturating_add(1),
            declared: declared.map_or(self.declared, |declared| declared as u8),
            ..self
        }
    }

    /// Each action past the first costs a step: on all of them, or under a switch only from then
    /// on.
    #[inline]
    pub(super) fn steps(self, rules: &Rules) -> i32 {
        let counted = match rules.extra_actions {
            ExtraActions::All => self.taken.max(self.declared),
            ExtraActions::Escalating => self.taken,
        };
        (i32::from(counted) + i32::from(self.carried) - 1).max(0)
            * rules.steps.attacker.extra_action
    }
}

/// A dodge or block, and the turn that it covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guard {
    pub defense: Defense,
    pub turn: i32,
}

impl Guard {
    #[inline]
    pub(super) fn in_turn(self, turn: i32) -> Defense {
        if self.turn == turn {
            self.defense
        } else {
            Defense::Innate
        }
    }
}

as_tuple!(Guard { defense, turn });

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    /// Life Points lost.
    pub wounds: i32,
    pub plot_points: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Effects,
    /// Turns still to lose.
    #[serde(skip_serializing_if = "is_default")]
    pub stunned: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    /// A row of `steps.cover`.
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub ducked: bool,
    /// The standing order, from the tactics.
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<Defense>,
    #[serde(skip_serializing_if = "is_default")]
    pub guard: Guard,
    /// Defenses that will count against the next turn.
    #[serde(skip_serializing_if = "is_default")]
    pub owed: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: ThisTurn,
    /// Turns spent dying.
    #[serde(skip_serializing_if = "is_default")]
    pub dying: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub stabilised: bool,
    /// Stable because it was bare hands that dropped them.
    #[serde(skip_serializing_if = "is_default")]
    pub knocked_out: bool,
    /// Hours of rest toward the next Life Point.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: u8,
    /// One bit for each location that has been wounded.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
}

impl Condition {
    /// The row of cover that an attack meets.
    #[inline]
    pub(super) fn cover_shown(&self, rules: &Rules) -> Option<u8> {
        self.cover.map(|row| {
            if self.ducked {
                rules.ducked_behind(row)
            } else {
                row
            }
        })
    }

    #[inline]
    pub fn is_prone(&self) -> bool {
        self.prone | self.effects.has(Effects::LAMED)
    }

    /// Forgets what healing has made untrue.
    pub(super) fn mended(mut self, life: i32) -> Self {
        if self.wounds < life {
            self.dying = 0;
            self.stabilised = false;
            self.knocked_out = false;
        }
        if self.wounds == 0 {
            self.marks = 0;
        }
        self
    }
}

/// What one attack does to one person, and what it costs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    /// Life Points.
    pub loss: i32,
    pub effects: Effects,
    pub hit: bool,
    /// Turns.
    pub stunned: u8,
    /// It is by bare hands, which never kill.
    pub bare_handed: bool,
    /// A dodge or block newly taken.
    pub guard: Defense,
}

impl Harm {
    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            loss: self.loss.saturating_add(other.loss),
            effects: self.effects | other.effects,
            hit: self.hit | other.hit,
            stunned: self.stunned.max(other.stunned),
            bare_handed: self.bare_handed | other.bare_handed,
            guard: self.guard.max(other.guard),
        }
    }
}
