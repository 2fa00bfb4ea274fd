//! A person in a fight: their stat block, and how they are now.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::{Defect, Id, Person, RuleSet, Setting};

/// A stat block as written, and with its names resolved. A gang of mooks shares one.
#[derive(Debug, PartialEq)]
pub struct Block<G: RuleSet> {
    pub sheet: G::Sheet,
    pub kit: G::Kit,
}

impl<G: RuleSet> Block<G> {
    pub fn new(rules: &G::Rules, sheet: G::Sheet) -> Result<Arc<Self>, Defect> {
        G::Setting::check_sheet(&sheet)?;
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
pub struct Combatant<G: RuleSet> {
    pub person: Person,
    pub block: Arc<Block<G>>,
}

/// All that changes about a combatant: small, and free of strings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Status<G: RuleSet> {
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

impl<G: RuleSet> Status<G> {
    pub(crate) fn new(side: u16, position: i32, hidden: bool, condition: G::Condition) -> Self {
        Self {
            position,
            side,
            standing: false,
            hidden,
            noticed: false,
            gone: false,
            wary: false,
            last_weapon: None,
            last_target: None,
            condition,
        }
    }

    /// Whether the other sides know that this person is there.
    #[inline]
    pub fn is_known(&self) -> bool {
        !self.hidden || self.noticed
    }
}
