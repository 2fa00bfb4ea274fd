//! Whose turn it is. Play and simulation both move the fight on through here.

use serde::{Deserialize, Serialize};

use crate::notation::{is_default, words};
use crate::{Action, Event, Fight, Game, Id, Refusal, Source};

words! {
    /// What breaks a tie in initiative that the figures leave. Rules stored with no such switch go by joining.
    Ties "tie rule" { Joining "joining", Chance "chance" }
}

/// One chance to act in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub who: Id,
    pub tiebreak: i16,
    /// Drawn for the turn, to break a tie that is left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lot: u16,
    pub total: i16,
    /// The number of the countdown.
    pub phase: i16,
    /// Begun before, and then interrupted or held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resumes: bool,
}

impl Slot {
    #[inline]
    pub(crate) fn new(who: Id, phase: i32, total: i32, tiebreak: i32) -> Self {
        Self {
            who,
            phase: phase as i16,
            total: total as i16,
            tiebreak: tiebreak as i16,
            lot: 0,
            resumes: false,
        }
    }

    /// Lower goes first: by the highest phase, total and tiebreak, then by lot, then by joining.
    /// It is one number, since sorting is much of a simulated turn. No figure is negative or past 4,095.
    #[inline]
    fn order(&self) -> u64 {
        let figures = (self.phase as u64) << 24 | (self.total as u64) << 12 | self.tiebreak as u64;
        !figures << 28 | u64::from(self.lot) << 12 | u64::from(self.who.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// 0 outside a fight.
    pub turn: i32,
    pub slots: Vec<Slot>,
    /// How many of the slots have begun.
    pub begun: usize,
    pub up: Option<Id>,
    /// Counts the numbers of the countdown, across turns.
    pub beat: u32,
    /// Those who have put off their phase.
    pub holding: Vec<Id>,
    /// This turn's slots, by owner and phase, that the countdown had already passed when they were given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed: Vec<(Id, i16)>,
    /// Whether a held action has put slots into this turn, which must not outlast it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
}

impl Clock {
    #[inline]
    pub fn is_running(&self) -> bool {
        self.turn > 0
    }

    #[inline]
    pub fn current(&self) -> Option<&Slot> {
        self.slots.get(self.begun.wrapping_sub(1))
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.begun >= self.slots.len()
    }

    #[inline]
    pub(crate) fn sort(&mut self) {
        self.slots.sort_unstable_by_key(Slot::order);
    }

    #[inline]
    pub(crate) fn is_sorted(&self) -> bool {
        self.slots.is_sorted_by_key(Slot::order)
    }

    #[inline]
    pub(crate) fn rewind(&mut self, to: &Self) {
        (self.turn, self.begun, self.up, self.beat) = (to.turn, to.begun, to.up, to.beat);
        self.slots.clone_from(&to.slots);
        self.holding.clone_from(&to.holding);
        self.missed.clone_from(&to.missed);
        self.interrupted = to.interrupted;
    }
}

impl<G: Game> Fight<G> {
    /// Ends the phase of whoever is up.
    #[inline(always)]
    pub fn end_phase<C: Source<G>>(&mut self, c: &mut C) {
        if let Some(who) = self.clock.up.take() {
            G::end_phase(self, who, c);
        }
    }

    /// Begins the next slot, in a new turn if need be. Nobody is up if its owner cannot act.
    #[inline(always)]
    pub fn begin_phase<C: Source<G>>(&mut self, c: &mut C) -> Result<(), C::Pause> {
        if self.clock.is_spent() {
            self.clock.turn += 1;
            self.clock.begun = 0;
            self.clock.missed.clear();
            if std::mem::take(&mut self.clock.interrupted) {
                self.clock.slots.retain(|slot| !slot.resumes);
            }
            c.event(Event::Turn(self.clock.turn));
            G::begin_turn(self, c)?;
        }
        let Some(&slot) = self.clock.slots.get(self.clock.begun) else {
            return Ok(());
        };
        let same_number = self
            .clock
            .current()
            .is_some_and(|last| last.phase == slot.phase);
        self.clock.beat += u32::from(!same_number);
        self.clock.begun += 1;
        let who = slot.who;
        if !self.clock.holding.is_empty() {
            self.stop_holding(slot, c);
        }
        if if slot.resumes {
            self.is_standing(who)
        } else {
            !self.status[who.index()].gone && G::begin_phase(self, who, c)?
        } {
            self.clock.up = Some(who);
            c.event(Event::Up(slot));
        }
        Ok(())
    }

    /// A held phase that was never taken ends when its owner's next one begins.
    #[cold]
    fn stop_holding<C: Source<G>>(&mut self, slot: Slot, c: &mut C) {
        if !slot.resumes && self.clock.holding.contains(&slot.who) {
            G::end_phase(self, slot.who, c);
        }
        self.clock.holding.retain(|&holder| holder != slot.who);
    }

    /// Moves on to the next person who can act. It stops after one whole turn in which nobody could.
    pub fn next<C: Source<G>>(&mut self, c: &mut C) -> Result<(), C::Pause> {
        self.end_phase(c);
        let turn = self.clock.turn;
        loop {
            self.begin_phase(c)?;
            if self.clock.up.is_some() || (self.clock.turn > turn && self.clock.is_spent()) {
                return Ok(());
            }
        }
    }

    /// Ends the fight. What lasted only for a phase or a turn is forgotten.
    pub fn stop(&mut self) {
        self.clock = Clock::default();
        self.status
            .iter_mut()
            .for_each(|status| G::stand_down(&mut status.condition));
    }

    /// Adds the slots that an initiative total gives, with a lot drawn for ties.
    #[inline(always)]
    pub(crate) fn add_slots<C: Source<G>>(
        &self,
        who: Id,
        total: i32,
        slots: &mut Vec<Slot>,
        c: &mut C,
    ) {
        let before = slots.len();
        G::slots(self, who, total, slots);
        if G::ties(&self.rules) == Ties::Chance {
            let lot = (c.draw_lot(who) >> 48) as u16;
            slots[before..].iter_mut().for_each(|slot| slot.lot = lot);
        }
    }

    /// Gives a newcomer their turns. Those that the countdown has passed are lost.
    pub fn enter<C: Source<G>>(&mut self, who: Id, c: &mut C) -> Result<(), C::Pause> {
        if self.clock.is_running() {
            let total = G::initiative(self, who, c)?;
            self.reschedule(who, total, false, c);
        }
        Ok(())
    }

    /// Someone's initiative total in this turn, if they have a slot.
    pub fn initiative_of(&self, who: Id) -> Option<i32> {
        self.clock
            .slots
            .iter()
            .find(|slot| slot.who == who && !slot.resumes)
            .map(|slot| slot.total.into())
    }

    /// The GM gives someone another total. If the countdown has passed it, they act next.
    pub fn set_initiative<C: Source<G>>(&mut self, who: Id, total: i32, c: &mut C) {
        self.reschedule(who, total, true, c);
    }

    /// Replaces someone's slots, apart from one that they are now taking.
    fn reschedule<C: Source<G>>(&mut self, who: Id, total: i32, mut may_catch_up: bool, c: &mut C) {
        let mut fresh = Vec::new();
        self.add_slots(who, total, &mut fresh, c);
        let clock = &mut self.clock;
        let mut to_come = clock.slots.split_off(clock.begun);
        let is_theirs = |slot: &Slot| slot.who == who && !slot.resumes;
        let reached = clock
            .slots
            .iter()
            .filter(|slot| !slot.resumes)
            .map(Slot::order)
            .max();

        // Slots already taken still count, so that a new total never repeats a turn. Missed ones do not.
        clock
            .slots
            .retain(|slot| !is_theirs(slot) || !clock.missed.contains(&(who, slot.phase)));
        clock.missed.retain(|&(owner, _)| owner != who);
        to_come.retain(|slot| !is_theirs(slot));
        let taken = clock.slots.iter().filter(|slot| is_theirs(slot)).count();
        let last_taken = clock
            .slots
            .iter()
            .rfind(|slot| is_theirs(slot))
            .map(|slot| slot.phase);
        for slot in clock.slots.iter_mut().filter(|slot| slot.who == who) {
            slot.total = total as i16;
        }

        let place = |slots: &[Slot], slot: Slot| {
            slots
                .iter()
                .position(|other| !other.resumes && slot.order() < other.order())
                .unwrap_or(slots.len())
        };
        for slot in fresh.into_iter().skip(taken) {
            let is_passed = reached.is_some_and(|reached| slot.order() < reached);
            if is_passed && last_taken.is_some_and(|phase| slot.phase >= phase) {
                continue;
            }
            if !is_passed || std::mem::take(&mut may_catch_up) {
                to_come.insert(place(&to_come, slot), slot);
            } else {
                // The slot now being taken stays last.
                let earlier = &clock.slots[..clock.slots.len().saturating_sub(1)];
                clock.slots.insert(place(earlier, slot), slot);
                clock.missed.push((who, slot.phase));
            }
        }
        clock.begun = clock.slots.len();
        clock.slots.append(&mut to_come);
    }

    /// Takes a held action now. Whoever was up carries on afterwards.
    pub fn resume<C: Source<G>>(&mut self, who: Id, c: &mut C) -> Result<(), C::Pause> {
        let Some(&now) = self.clock.current() else {
            return Ok(());
        };
        let interrupted = self.clock.up.take().map(|_| Slot {
            resumes: true,
            ..now
        });
        let slots = [Slot {
            who,
            resumes: true,
            ..now
        }]
        .into_iter()
        .chain(interrupted);
        self.clock
            .slots
            .splice(self.clock.begun..self.clock.begun, slots);
        self.clock.interrupted = true;
        self.next(c)
    }

    #[inline]
    pub(crate) fn check_turn(&self, who: Id) -> Result<(), Refusal> {
        if !self.is_standing(who) {
            refuse!(
                "{} is {}",
                self.name_of(who),
                if self.status[who.index()].gone {
                    "gone"
                } else {
                    "down"
                }
            );
        }
        match self.clock.up {
            Some(up) if up == who => Ok(()),
            Some(up) => refuse!(
                "it is {}'s turn, not {}'s",
                self.name_of(up),
                self.name_of(who)
            ),
            None if self.clock.is_running() => refuse!("nobody is up: use `next`"),
            None => Ok(()),
        }
    }

    pub fn may(&self, who: Id, action: Action) -> Result<(), Refusal> {
        if !(G::is_reaction(action) && self.is_standing(who)) {
            self.check_turn(who)?;
        }
        match action {
            Action::FirstAid(patient) if self.clock.is_running() => {
                self.check_reach(who, patient)?
            }
            Action::FirstAid(_) | Action::Reload(_) => {}
            _ if !self.clock.is_running() => refuse!("{} needs a fight under way", action.name()),
            _ => {}
        }
        G::may(self, who, action)
    }

    pub fn perform<C: Source<G>>(
        &mut self,
        who: Id,
        action: Action,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        c.event(Event::Acts(who, action));
        G::perform(self, who, action, c)?;
        let status = &mut self.status[who.index()];
        match action {
            Action::Move(to) => status.position = to,
            Action::Ready(weapon) => status.last_weapon = Some(weapon as u8),
            Action::FirstAid(patient) => self.recount(patient),
            Action::Hold if self.clock.up == Some(who) => {
                self.clock.holding.push(who);
                self.clock.up = None;
                self.next(c)?;
            }
            _ => {}
        }
        Ok(())
    }
}
