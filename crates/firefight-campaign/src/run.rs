//! The one way in for an order: who may give it, and where it goes.

use crate::history::Direction;
use crate::order::{Actor, FightOrder, Order};
use crate::records::{Amendment, Destination, OpenFight, RuleChange};
use crate::store::{GivenOrder, NO_FIGHT, NewEntry};
use crate::{Campaign, CampaignRefusal, Error, Reply};

/// All that a player is told of an order that was taken. Their screen may not change at once, and
/// must not say why.
const ACCEPTED: &str = "Your answer is in.";

/// An order on its way through the campaign.
pub(crate) struct Submission {
    pub given: GivenOrder,
    /// The command that it was read from, which the log then shows.
    pub typed: Option<String>,
    /// The fight on the table, if that has been loaded already.
    pub fight: Option<Box<dyn OpenFight>>,
}

impl Campaign {
    /// Carries out an order, if it is the actor's to give. A player's reply and errors hold
    /// nothing that their screen does not.
    pub fn run(&self, actor: Actor, order: &Order) -> Result<Reply, Error> {
        let submission = Submission {
            given: GivenOrder {
                actor,
                order: order.printable(),
            },
            typed: None,
            fight: None,
        };
        let result = self.writing(|| self.submit(submission));
        match actor {
            Actor::Gm => result,
            Actor::Player(_) => result
                .map(|_| Reply::lines(&[ACCEPTED.into()]))
                .map_err(Error::for_players),
        }
    }

    pub(crate) fn open_fight(&self) -> Result<Option<Box<dyn OpenFight>>, Error> {
        let fight = self.journal().current_fight()?;
        let opened = fight.map(|fight| self.records(fight.system).open(&fight));
        opened.transpose()
    }

    pub(crate) fn submit(&self, submission: Submission) -> Result<Reply, Error> {
        let given = &submission.given;
        let fight = match submission.fight {
            None if given.order.is_for_the_table() => self.open_fight()?,
            loaded => loaded,
        };
        let asked = fight.as_ref().and_then(|fight| fight.player_asked());
        given.actor.may_give(&given.order, asked)?;

        let session = fight.as_deref().map(OpenFight::session);
        let command = match submission.typed {
            Some(typed) => typed,
            None => self.spell(&given.order, session)?.command(),
        };
        let entry = NewEntry {
            given: Some(given),
            ..NewEntry::aside(NO_FIGHT, &command, &[])
        };
        self.route(given, entry, fight)
    }

    fn route(
        &self,
        given: &GivenOrder,
        entry: NewEntry,
        fight: Option<Box<dyn OpenFight>>,
    ) -> Result<Reply, Error> {
        let has_fight = fight.is_some();
        let table = || fight.ok_or(CampaignRefusal::NoFight);
        let journal = self.journal();
        let to = Destination { journal, entry };
        match given.order {
            Order::Fight {
                order: FightOrder::Rest(rest),
                force,
            } if !has_fight => self.rest_alone(entry, rest, force),
            Order::Fight { ref order, force } => table()?.carry_out(to, order, force),
            Order::Amend {
                ref options,
                afresh,
                force,
            } => table()?.amend(
                to,
                Amendment {
                    options,
                    afresh,
                    force,
                },
            ),
            Order::Answer(ref answer) => table()?.answer(to, given.actor, answer),
            Order::Cancel => table()?.cancel(to),
            Order::Undo => self.undo_or_redo(entry, Direction::Undo),
            Order::Redo => self.undo_or_redo(entry, Direction::Redo),
            Order::Resume { fight } => self.resume(entry, fight),
            Order::Retire { member } => self.retire(entry, member),
            Order::HouseRule {
                game,
                ref key,
                ref value,
                now,
            } => self.set_house_rule(entry, game, RuleChange { key, value }, now),
        }
    }
}
