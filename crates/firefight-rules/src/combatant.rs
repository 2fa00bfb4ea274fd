//! A person in a fight: who they are, their stat block, and how they are now.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits::{positive, rating, within};
use crate::notation::{is_default, words};
use crate::{Defect, Game, Id};

words! {
    /// Whom a combatant on tactics attacks.
    Targeting "targeting" { Best "best", First "first", Weakest "weakest", Dangerous "most_dangerous", Random "random" }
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

/// A stat block as written, and with its names resolved. A gang of mooks shares one.
#[derive(Debug, PartialEq)]
pub struct Block<G: Game> {
    pub sheet: G::Sheet,
    pub kit: G::Kit,
}

impl<G: Game> Block<G> {
    pub fn new(rules: &G::Rules, sheet: G::Sheet) -> Result<Arc<Self>, Defect> {
        G::check_sheet(&sheet)?;
        Self::stored(rules, sheet)
    }

    /// From a sheet that was checked when it was stored, perhaps by an earlier version.
    pub fn stored(rules: &G::Rules, sheet: G::Sheet) -> Result<Arc<Self>, Defect> {
        Ok(Arc::new(Self {
            kit: G::kit(rules, &sheet)?,
            sheet,
        }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combatant<G: Game> {
    pub person: Person,
    pub block: Arc<Block<G>>,
}

/// All that changes about a combatant: small, and free of strings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Status<G: Game> {
    pub position: i32,
    pub side: u16,
    /// In the fight and not down.
    pub standing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Hidden, but given away to the other sides by attacking one of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noticed: bool,
    /// Left or fled. The place in the list stays, so that numbers are never reused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
    /// Played by default tactics, so free to spend an action on a defense.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wary: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_weapon: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_target: Option<Id>,
    pub condition: G::Condition,
}

impl<G: Game> Status<G> {
    /// Whether the other sides know that this person is there.
    #[inline]
    pub fn is_known(&self) -> bool {
        !self.hidden || self.noticed
    }
}
