//! A fight at the table: its seats, and any order that is waiting for an answer.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use firefight_content::Playable;
use firefight_dice::{Kept, Recorder, TableRoller};
use firefight_rules::{Combatant, Event, Fight, FightSnapshot, Id};

use super::pending::{FrozenView, OrderWithAnswers, Pending};
use super::seats::{FightSeed, Seat, Seating};

/// What one entry of the journal holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FightState<G: Playable> {
    pub fight: Fight<G>,
    pub seats: Vec<Seat>,
    /// Whether its players are the party.
    pub carries: bool,
    pub ended: bool,
    pub pending: Option<Pending<G>>,
    /// The attack that led to this state, for amending.
    pub last_attack: Option<OrderWithAnswers>,
    pub frozen: Option<FrozenView<G>>,
    pub loaded_setup: Option<Arc<LoadedSetup<G>>>,
}

/// The rules and cast that a fight was loaded with, to tell whether it still has them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LoadedSetup<G: Playable> {
    pub id: i64,
    pub name: String,
    pub rules: Arc<G::Rules>,
    pub sides: Vec<String>,
    pub cast: Vec<Combatant<G>>,
}

/// Where an order gets its rolls, and leaves its working.
pub(crate) type TableDice<G> = Recorder<TableRoller<Seating>, Event<G>>;

impl<G: Playable> FightState<G> {
    /// People who are only being looked at.
    pub fn at_rest(fight: Fight<G>) -> Self {
        Self {
            seats: vec![Seat::default(); fight.cast().len()],
            fight,
            carries: false,
            ended: false,
            pending: None,
            last_attack: None,
            frozen: None,
            loaded_setup: None,
        }
    }

    pub fn seat(&self, who: Id) -> &Seat {
        &self.seats[who.index()]
    }

    pub fn seating(&self, seed: FightSeed) -> Seating {
        let mut seating = Seating::new(seed);
        for (who, seat) in self.fight.ids().zip(&self.seats) {
            seating.seat(self.fight.name_of(who), seat.clone());
        }
        seating
    }

    pub fn dice(&self, seed: FightSeed, kept: Vec<Kept>) -> TableDice<G> {
        Recorder::new(TableRoller::new(self.seating(seed), kept))
    }

    fn progress(&self) -> Option<&FightSnapshot<G>> {
        self.pending.as_ref()?.progress.as_ref()
    }

    /// The fight with all that a waiting order has done so far, which is how it is shown.
    pub fn so_far(&self) -> Cow<'_, Fight<G>> {
        match self.progress() {
            Some(progress) => Cow::Owned(progress.shown_in(&self.fight)),
            None => Cow::Borrowed(&self.fight),
        }
    }

    pub fn snapshot_so_far(&self) -> FightSnapshot<G> {
        self.progress()
            .cloned()
            .unwrap_or_else(|| FightSnapshot::of(&self.fight))
    }

    /// The order that is waiting, or else the attack just made.
    pub fn latest_order(&self) -> Option<&OrderWithAnswers> {
        let waiting = self.pending.as_ref().map(|pending| &pending.given);
        waiting.or(self.last_attack.as_ref())
    }

    /// The streams of dice that an order has drawn on.
    pub fn streams_in(&self, given: Option<&OrderWithAnswers>) -> BTreeSet<u64> {
        let stream = |who: Id| Some(self.seats.get(who.index())?.stream(self.fight.name_of(who)));
        let answers = given.into_iter().flat_map(|given| &given.kept);
        answers
            .filter_map(|kept| stream(kept.question.owner()))
            .collect()
    }

    /// Only these change after an undo, so undoing a hidden foe's deed changes no dice in view.
    pub fn streams_drawn_since(&self, earlier: &Self) -> BTreeSet<u64> {
        let mut streams = self.streams_in(self.pending.as_ref().map(|pending| &pending.given));
        if self.last_attack != earlier.last_attack {
            streams.extend(self.streams_in(self.last_attack.as_ref()));
        }
        for (who, seat) in self.fight.ids().zip(&self.seats) {
            if seat.rolls != earlier.seats.get(who.index()).map_or(0, |seat| seat.rolls) {
                streams.insert(seat.stream(self.fight.name_of(who)));
            }
        }
        streams
    }
}
