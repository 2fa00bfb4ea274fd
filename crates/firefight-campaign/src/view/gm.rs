//! The fight as the GM sees it.

use firefight_content::party::MemberId;
use firefight_rules::{Card, Health, Id};
use serde::Serialize;

use super::Asked;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GmView {
    pub name: String,
    pub system: &'static str,
    pub unit: &'static str,
    pub turn: i32,
    pub ended: bool,
    /// Whether its players are the party, who keep their wounds and ammunition.
    pub carries: bool,
    /// After the fight, those whose fate is still to be settled.
    pub dying: Vec<String>,
    /// Whether a player's fate must be settled before anyone rests.
    #[serde(skip)]
    pub rest_waits: bool,
    pub up: Option<String>,
    #[serde(skip)]
    pub up_id: Option<Id>,
    /// How it stands, once only one side does.
    pub outcome: Option<String>,
    pub order: Vec<TurnSlot>,
    pub scene: Vec<String>,
    #[serde(skip)]
    pub sides: Vec<String>,
    /// Everyone who has not left.
    pub combatants: Vec<Portrait>,
    pub question: Option<Asked>,
}

/// One place in the turn order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurnSlot {
    pub name: String,
    pub phase: i16,
    pub done: bool,
    pub now: bool,
}

/// Someone with their whole card.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Portrait {
    #[serde(skip)]
    pub id: Id,
    /// It outlasts a change of name, and tells them from whoever has their id after an undo.
    #[serde(skip)]
    pub identity: u64,
    pub name: String,
    /// Their id in the party.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
    pub side: String,
    pub player: bool,
    pub hidden: bool,
    pub own_dice: bool,
    pub holding: bool,
    pub position: i32,
    pub state: Health,
    pub notes: String,
    #[serde(flatten)]
    pub card: Card,
}

/// Someone in a few facts, which is enough for a list to choose from.
#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    pub id: Id,
    pub name: String,
    /// Two people are foes if their sides differ.
    pub side: String,
    pub member: Option<MemberId>,
    pub player: bool,
    pub hidden: bool,
    pub gone: bool,
    pub standing: bool,
    pub holding: bool,
    pub dying: bool,
    pub state: Health,
    /// The name that their link goes by, if they now have another.
    pub(crate) alias: Option<String>,
}
