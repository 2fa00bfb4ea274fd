//! Who gives an order, and which orders are theirs to give.

use firefight_rules::Id;
use serde::{Deserialize, Serialize};

use super::Order;
use crate::refusal::CampaignRefusal;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Gm,
    /// The player of this person in the fight on the table.
    Player(Id),
}

impl Actor {
    /// All that a player may do is listed here. `asked` is the player, if any, whose screen shows
    /// the question that is waiting.
    pub(crate) fn may_give(self, order: &Order, asked: Option<Id>) -> Result<(), CampaignRefusal> {
        let Self::Player(who) = self else {
            return Ok(());
        };
        match order {
            Order::Answer(_) if asked == Some(who) => Ok(()),
            // It is the same refusal whether the table waits on someone hidden or on nobody.
            Order::Answer(_) => Err(CampaignRefusal::NotAsked),
            _ => Err(CampaignRefusal::GmOnly),
        }
    }
}
