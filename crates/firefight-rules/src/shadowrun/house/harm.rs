//! What one attack does to one person, and what it costs them.

use serde::{Deserialize, Serialize};

use super::rules::Rules;
use crate::notation::words;
use crate::shadowrun::{DamageLevel, Track, Wound};

words! { Defense "defense" { Dodge "dodge", Parry "parry", Spell "spell", None "none" } }

/// Dice of each kind of defense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u8; 3]", into = "[u8; 3]")]
pub struct DefenseDice {
    pub dodge: u8,
    pub parry: u8,
    pub spell: u8,
}

impl DefenseDice {
    #[inline]
    pub(super) fn of(defense: Defense, dice: u8) -> Self {
        let of_kind = |kind: Defense| if defense == kind { dice } else { 0 };
        Self {
            dodge: of_kind(Defense::Dodge),
            parry: of_kind(Defense::Parry),
            spell: of_kind(Defense::Spell),
        }
    }

    #[inline]
    pub(super) fn plus(self, more: Self) -> Self {
        Self {
            dodge: self.dodge.saturating_add(more.dodge),
            parry: self.parry.saturating_add(more.parry),
            spell: self.spell.saturating_add(more.spell),
        }
    }
}

impl From<[u8; 3]> for DefenseDice {
    fn from([dodge, parry, spell]: [u8; 3]) -> Self {
        Self {
            dodge,
            parry,
            spell,
        }
    }
}

impl From<DefenseDice> for [u8; 3] {
    fn from(dice: DefenseDice) -> Self {
        [dice.dodge, dice.parry, dice.spell]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    pub hit: bool,
    pub worst: DamageLevel,
    /// Boxes.
    pub physical: u16,
    pub stun: u16,
    pub defense_dice: DefenseDice,
}

impl Harm {
    #[inline]
    pub(super) fn of(rules: &Rules, wound: Wound, hit: bool) -> Self {
        let boxes = rules.boxes(wound.level) as u16;
        let harm = Self {
            hit,
            worst: wound.level,
            ..Self::default()
        };
        match wound.track {
            Track::Physical => Self {
                physical: boxes,
                ..harm
            },
            Track::Stun => Self {
                stun: boxes,
                ..harm
            },
        }
    }

    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            hit: self.hit | other.hit,
            worst: self.worst.max(other.worst),
            physical: self.physical.saturating_add(other.physical),
            stun: self.stun.saturating_add(other.stun),
            defense_dice: self.defense_dice.plus(other.defense_dice),
        }
    }
}
