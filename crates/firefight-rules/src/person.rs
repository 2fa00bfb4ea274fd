//! What a combatant has in every game: a name, a side, standing orders and a state of health.

use serde::{Deserialize, Serialize};

use crate::limits::{positive, rating, within};
use crate::notation::{is_default, words};

words! {
    /// All that players are told of an NPC.
    Health "state" {
        Unhurt "unhurt", Hurt "hurt", BadlyHurt "badly hurt", Down "down", Dead "dead",
    }
}

impl Health {
    /// The worst that holds of hurt, badly hurt, down and dead. It takes no branch, since a
    /// simulation's cannot be predicted.
    #[inline]
    pub(crate) fn worst(holds: [bool; 4]) -> Self {
        let bits = holds
            .iter()
            .rev()
            .fold(0u32, |bits, &holds| bits << 1 | u32::from(holds));
        Self::ALL[(u32::BITS - bits.leading_zeros()) as usize]
    }
}

words! {
    /// Whom a combatant on tactics attacks.
    Targeting "targeting" {
        Best "best", First "first", Weakest "weakest", Dangerous "most_dangerous", Random "random",
    }
}

/// Standing orders. Naming a `weapon` or `spell` makes them fixed: that attack and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tactics {
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<String>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "positive")]
    pub rounds: Option<i32>,
    #[serde(
        skip_serializing_if = "is_default",
        deserialize_with = "within::<1, 10, _, _>"
    )]
    pub attacks: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub spray: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Targeting>,
    /// Flees when more than this percentage of the side is out of the fight.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "rating")]
    pub morale: Option<i32>,
}

impl Tactics {
    pub fn fixed_on(&self) -> Option<&str> {
        self.weapon.as_deref().or(self.spell.as_deref())
    }
}

/// What a combatant has in every game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub name: String,
    pub side: String,
    #[serde(skip_serializing_if = "is_default")]
    pub player: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub fearless: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub tactics: Tactics,
}
