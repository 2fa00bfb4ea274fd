//! While the table waits on someone hidden, players' screens are frozen as they were.
//!
//! What they would have been told is kept back until someone in view is up. So a hidden foe who
//! touches nobody changes only when their screens change, and never what they show.

use firefight_content::Playable;
use firefight_rules::{Fight, FightSnapshot, Id, Line, Voice};

use super::pending::FrozenView;
use super::{FightSeed, FightState};

fn unseen_is_up<G: Playable>(fight: &Fight<G>) -> bool {
    fight.clock().up.is_some_and(|who| fight.is_hidden(who))
}

impl<G: Playable> FightState<G> {
    /// A waiting order has a frozen view of its own, so that cancelling it brings back the last.
    fn frozen_view(&self) -> Option<&FrozenView<G>> {
        match &self.pending {
            Some(pending) => pending.frozen.as_ref(),
            None => self.frozen.as_ref(),
        }
    }

    fn withheld(&self) -> &[Line] {
        self.frozen.as_ref().map_or(&[], |frozen| &frozen.withheld)
    }

    /// What players are shown now.
    pub fn shown_to_players(&self) -> FrozenView<G> {
        self.frozen_view().cloned().unwrap_or_else(|| {
            let pending = self.pending.as_ref();
            let told_so_far: &[Line] = pending.map_or(&[], |pending| &pending.told);
            FrozenView {
                seen: self.snapshot_so_far(),
                question: pending.map(|pending| pending.question.clone()),
                so_far: [self.withheld(), told_so_far].concat(),
                withheld: Vec::new(),
            }
        })
    }

    /// The player whose screen shows the question that is waiting. A frozen screen may still show
    /// one that has had its answer.
    pub fn player_asked(&self) -> Option<Id> {
        let question = &self.pending.as_ref()?.question;
        let is_shown = self
            .frozen_view()
            .is_none_or(|frozen| frozen.question.as_ref() == Some(question));
        let who = question.who;
        let is_seated = who.index() < self.seats.len();
        (is_shown && is_seated && Voice::players(&self.fight).knows(who)).then_some(who)
    }

    /// Freezes or frees the players' screens after a finished order that led here from `before`.
    /// Gives what they are told now.
    pub fn freeze_or_tell(
        &mut self,
        before: &Self,
        told: Vec<Line>,
        turn_moved: bool,
    ) -> Vec<Line> {
        let all_untold = || [before.withheld(), &told].concat();
        if !unseen_is_up(&self.fight) {
            self.frozen = None;
            return all_untold();
        }
        if turn_moved {
            self.frozen = Some(FrozenView {
                withheld: all_untold(),
                ..before.shown_to_players()
            });
            return Vec::new();
        }
        self.frozen = before.frozen_following(&FightSnapshot::of(&self.fight), !told.is_empty());
        if self.frozen.is_some() {
            told
        } else {
            all_untold()
        }
    }

    /// The same after an order that has stopped to ask, which tells them nothing for good yet.
    pub fn freeze_while_asking(&mut self, before: &Self, turn_moved: bool) {
        let frozen = self.frozen_while_asking(before, turn_moved);
        if let Some(pending) = &mut self.pending {
            pending.frozen = frozen;
        }
    }

    fn frozen_while_asking(&self, before: &Self, turn_moved: bool) -> Option<FrozenView<G>> {
        let pending = self.pending.as_ref()?;
        let who = pending.question.who;
        let is_joining = who.index() >= self.seats.len();
        if is_joining || self.fight.is_hidden(who) {
            return Some(before.shown_to_players());
        }
        let frozen = self
            .frozen_following(&self.snapshot_so_far(), true)
            .filter(|_| !turn_moved)?;
        Some(FrozenView {
            question: Some(pending.question.clone()),
            so_far: pending.told.clone(),
            ..frozen
        })
    }

    /// The frozen view, with what has happened to people in it since. Once there is `news`, one
    /// that shows an answered question must go.
    fn frozen_following(&self, now: &FightSnapshot<G>, news: bool) -> Option<FrozenView<G>> {
        let mut frozen = self
            .frozen
            .clone()
            .filter(|frozen| !(news && frozen.question.is_some()))?;
        frozen.seen.follow(&FightSnapshot::of(&self.fight), now);
        Some(frozen)
    }

    /// A new fight has no earlier view to stay at, so it opens on the first person in view. The
    /// order has been rolled, so no die is seen before its time. Gives what players are told.
    pub fn open_past_the_unseen(&mut self) -> Vec<Line> {
        let Some(frozen) = self.frozen.take_if(|_| self.pending.is_none()) else {
            return Vec::new();
        };
        let mut ahead = self.fight.clone();
        let mut dice = self.dice(FightSeed::default(), Vec::new());
        while (ahead.clock().up.is_none() || unseen_is_up(&ahead)) && !ahead.clock().is_spent() {
            ahead.end_phase(&mut dice);
            if ahead.begin_phase(&mut dice).is_err() {
                break;
            }
        }
        self.frozen = Some(FrozenView {
            seen: FightSnapshot::of(&ahead),
            question: None,
            so_far: Voice::players(&ahead).lines(&dice.records),
            withheld: Vec::new(),
        });
        frozen.withheld
    }

    /// Forgets all that was worked out from the fight as it was `earlier`.
    pub fn changed_from_outside(&mut self, earlier: &FightSnapshot<G>) {
        self.last_attack = None;
        self.pending.take_if(|pending| pending.given.amends);
        let now = FightSnapshot::of(&self.fight);
        let while_waiting = self.pending.iter_mut().flat_map(|pending| {
            pending.progress = None;
            if let Some(asked) = self.fight.cast().get(pending.question.who.index()) {
                pending.name.clone_from(&asked.person.name);
            }
            &mut pending.frozen
        });
        for frozen in while_waiting.chain(&mut self.frozen) {
            frozen.seen.follow(earlier, &now);
        }
    }
}
