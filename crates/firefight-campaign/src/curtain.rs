//! While the table waits on someone hidden, players' screens stay as they were.
//!
//! What they would have been told is kept back until someone in view is up. So a hidden foe who touches nobody
//! changes only when their screens change, and never what they show.

use firefight_content::Playable;
use firefight_dice::Question;
use firefight_rules::{Fight, Line, Voice};
use serde::{Deserialize, Serialize};

use crate::Session;
use crate::moment::Moment;
use crate::seats::DiceBag;

/// What players are shown, when that is not the fight as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Curtain<G: Playable> {
    pub(crate) seen: Moment<G>,
    pub(crate) question: Option<Question>,
    /// Lines that their screens show after those of the journal.
    pub(crate) so_far: Vec<Line>,
    /// Lines that they will be told when it rises.
    withheld: Vec<Line>,
}

fn unseen_is_up<G: Playable>(fight: &Fight<G>) -> bool {
    fight.clock.up.is_some_and(|who| fight.is_hidden(who))
}

impl<G: Playable> Session<G> {
    /// The curtain that is down, if one is. A waiting command has its own, so that cancelling it brings back the last.
    pub(crate) fn lowered_curtain(&self) -> Option<&Curtain<G>> {
        self.pending
            .as_ref()
            .map_or(self.curtain.as_ref(), |pending| pending.curtain.as_ref())
    }

    fn withheld(&self) -> &[Line] {
        self.curtain
            .as_ref()
            .map_or(&[], |curtain| &curtain.withheld)
    }

    /// What players are shown now.
    pub(crate) fn shown_to_players(&self) -> Curtain<G> {
        self.lowered_curtain().cloned().unwrap_or_else(|| {
            let pending = self.pending.as_ref();
            Curtain {
                seen: self.moment(),
                question: pending.map(|pending| pending.question.clone()),
                so_far: [
                    self.withheld(),
                    pending.map_or(&[], |pending| &pending.told),
                ]
                .concat(),
                withheld: Vec::new(),
            }
        })
    }

    /// Lowers or raises the curtain after a command that led here from `before`. Gives what players are told now.
    pub(crate) fn draw_curtain(
        &mut self,
        before: &Self,
        told: Vec<Line>,
        turn_moved: bool,
    ) -> Vec<Line> {
        if self.pending.is_some() {
            let curtain = self.curtain_while_asking(before, turn_moved);
            self.pending
                .iter_mut()
                .for_each(|pending| pending.curtain.clone_from(&curtain));
            return Vec::new();
        }
        if !unseen_is_up(&self.fight) {
            self.curtain = None;
            return [before.withheld(), &told].concat();
        }
        if turn_moved {
            let withheld = [before.withheld(), &told].concat();
            self.curtain = Some(Curtain {
                withheld,
                ..before.shown_to_players()
            });
            return Vec::new();
        }
        match before.curtain_following(&Moment::of(&self.fight), !told.is_empty()) {
            Some(curtain) => {
                self.curtain = Some(curtain);
                told
            }
            None => {
                self.curtain = None;
                [before.withheld(), &told].concat()
            }
        }
    }

    fn curtain_while_asking(&self, before: &Self, turn_moved: bool) -> Option<Curtain<G>> {
        let pending = self.pending.as_ref()?;
        let who = pending.question.who;
        // Someone who is joining by this very command is not in view yet either.
        if self
            .fight
            .status
            .get(who.index())
            .is_none_or(|status| status.hidden)
        {
            return Some(before.shown_to_players());
        }
        let curtain = self
            .curtain_following(&self.moment(), true)
            .filter(|_| !turn_moved)?;
        Some(Curtain {
            question: Some(pending.question.clone()),
            so_far: pending.told.clone(),
            ..curtain
        })
    }

    /// The curtain, with what has happened to people behind it since. Once there is `news`, one that shows
    /// an answered question must rise.
    fn curtain_following(&self, now: &Moment<G>, news: bool) -> Option<Curtain<G>> {
        let mut curtain = self
            .curtain
            .clone()
            .filter(|curtain| !(news && curtain.question.is_some()))?;
        curtain.seen.follow(&Moment::of(&self.fight), now);
        Some(curtain)
    }

    /// A new fight has no earlier view to stay at, so it opens on the first person in view. The order has been
    /// rolled, so no die is seen before its time. Gives what players are told.
    pub(crate) fn open_past_the_unseen(&mut self) -> Vec<Line> {
        let Some(curtain) = self.curtain.take_if(|_| self.pending.is_none()) else {
            return Vec::new();
        };
        let mut ahead = self.fight.clone();
        let mut desk = self.desk(DiceBag::default(), Vec::new());
        while (ahead.clock.up.is_none() || unseen_is_up(&ahead)) && !ahead.clock.is_spent() {
            ahead.end_phase(&mut desk);
            if ahead.begin_phase(&mut desk).is_err() {
                break;
            }
        }
        let so_far = Voice::players(&ahead).lines(&desk.entries);
        self.curtain = Some(Curtain {
            seen: Moment::of(&ahead),
            question: None,
            so_far,
            withheld: Vec::new(),
        });
        curtain.withheld
    }
}
