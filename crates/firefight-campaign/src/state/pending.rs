//! An order that has stopped to ask, and what players are shown meanwhile.

use firefight_content::Playable;
use firefight_dice::{Kept, Question};
use firefight_rules::{FightSnapshot, Line};
use serde::{Deserialize, Serialize};

use super::GmLine;
use crate::order::{AttackOrder, FightOrder};

/// An order with its answers so far: enough to run it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OrderWithAnswers {
    pub order: FightOrder,
    pub force: bool,
    pub kept: Vec<Kept>,
    /// How many of those the last run reached. The rest are an amended attack's, yet to be reused.
    pub answered: usize,
    /// The entry whose state it starts from, unless that is the state that holds this.
    pub base: Option<i64>,
    pub amends: bool,
}

impl OrderWithAnswers {
    pub fn new(order: FightOrder, force: bool) -> Self {
        Self {
            order,
            force,
            kept: Vec::new(),
            answered: 0,
            base: None,
            amends: false,
        }
    }

    pub fn attack(&self) -> Option<&AttackOrder> {
        match &self.order {
            FightOrder::Attack(attack) => Some(attack),
            _ => None,
        }
    }

    pub fn answer(&mut self, kept: Kept) {
        self.kept.insert(self.answered.min(self.kept.len()), kept);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Pending<G: Playable> {
    pub given: OrderWithAnswers,
    pub question: Question,
    /// Of whoever is asked, who may be joining by this very order.
    pub name: String,
    /// The working so far, for the GM.
    pub working: Vec<GmLine>,
    /// The players' share of it.
    #[serde(default)]
    pub told: Vec<Line>,
    /// The fight as the order had left it when it stopped to ask.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<FightSnapshot<G>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frozen: Option<FrozenView<G>>,
}

/// What players are shown, when that is not the fight as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct FrozenView<G: Playable> {
    pub seen: FightSnapshot<G>,
    pub question: Option<Question>,
    /// Lines that their screens show after those of the journal.
    pub so_far: Vec<Line>,
    /// Lines that they will be told when their screens move again.
    pub withheld: Vec<Line>,
}
