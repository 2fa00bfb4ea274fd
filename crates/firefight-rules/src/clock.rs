//! Whose turn it is. Play and simulation both move the fight on through here.

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::{Action, Event, Fight, Game, Id, Refusal, Source};

/// One chance to act in a turn. Its fields lie so that `order` can read four of them as one number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Slot {
    pub who: Id,
    pub tiebreak: i16,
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
        Self { who, phase: phase as i16, total: total as i16, tiebreak: tiebreak as i16, resumes: false }
    }

    /// Lower goes first: by the highest phase, total and tiebreak, none of which is negative, then by joining.
    #[inline]
    fn order(&self) -> u64 {
        let part = |value: i16, shift: u32| u64::from(value as u16) << shift;
        (part(self.phase, 48) | part(self.total, 32) | part(self.tiebreak, 16) | u64::from(self.who.0)) ^ !0xFFFF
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
        let Some(&slot) = self.clock.slots.get(self.clock.begun) else { return Ok(()) };
        let same_number = self.clock.current().is_some_and(|last| last.phase == slot.phase);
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
        self.status.iter_mut().for_each(|status| G::stand_down(&mut status.condition));
    }

    /// Gives a newcomer their turns. Those that the countdown has passed are lost.
    pub fn enter<C: Source<G>>(&mut self, who: Id, c: &mut C) -> Result<(), C::Pause> {
        if self.clock.is_running() {
            let total = G::initiative(self, who, c)?;
            self.set_initiative(who, total);
        }
        Ok(())
    }

    /// Replaces someone's slots, apart from one that they are now taking.
    pub fn set_initiative(&mut self, who: Id, total: i32) {
        let mut fresh = Vec::new();
        G::slots(self, who, total, &mut fresh);
        let clock = &mut self.clock;
        let now = clock.current().copied();
        let mut rest = clock.slots.split_off(clock.begun);
        // Slots already taken still count, so that a new total never repeats a turn. Missed ones do not.
        clock.slots.retain(|slot| slot.who != who || slot.resumes || !clock.missed.contains(&(who, slot.phase)));
        clock.missed.retain(|missed| missed.0 != who);
        let taken = clock.slots.iter().filter(|slot| slot.who == who && !slot.resumes).count();
        let last_taken = clock.slots.iter().rfind(|slot| slot.who == who && !slot.resumes).map(|slot| slot.phase);
        rest.retain(|slot| slot.who != who || slot.resumes);
        for slot in clock.slots.iter_mut().filter(|slot| slot.who == who) {
            slot.total = total as i16;
        }
        for slot in fresh.into_iter().skip(taken) {
            let passed = now
                .is_some_and(|now| slot.phase > now.phase || (slot.phase == now.phase && slot.order() < now.order()));
            if passed && last_taken.is_some_and(|phase| slot.phase >= phase) {
                continue;
            }
            clock.missed.extend(passed.then_some((who, slot.phase)));
            let (list, room) = if passed { (&mut clock.slots, 1) } else { (&mut rest, 0) };
            let end = list.len() - room;
            let place = list[..end].iter().position(|other| !other.resumes && slot.order() < other.order());
            list.insert(place.unwrap_or(end), slot);
        }
        clock.begun = clock.slots.len();
        clock.slots.append(&mut rest);
    }

    /// Takes a held action now. Whoever was up carries on afterwards.
    pub fn resume<C: Source<G>>(&mut self, who: Id, c: &mut C) -> Result<(), C::Pause> {
        let Some(&now) = self.clock.current() else { return Ok(()) };
        let interrupted = self.clock.up.take().map(|_| Slot { resumes: true, ..now });
        let slots = [Slot { who, resumes: true, ..now }].into_iter().chain(interrupted);
        self.clock.slots.splice(self.clock.begun..self.clock.begun, slots);
        self.clock.interrupted = true;
        self.next(c)
    }

    #[inline]
    pub(crate) fn check_turn(&self, who: Id) -> Result<(), Refusal> {
        if !self.is_standing(who) {
            refuse!("{} is {}", self.name_of(who), if self.status[who.index()].gone { "gone" } else { "down" });
        }
        match self.clock.up {
            Some(up) if up == who => Ok(()),
            Some(up) => refuse!("it is {}'s turn, not {}'s", self.name_of(up), self.name_of(who)),
            None if self.clock.is_running() => refuse!("nobody is up: use `next`"),
            None => Ok(()),
        }
    }

    pub fn may(&self, who: Id, action: Action) -> Result<(), Refusal> {
        if !(G::is_reaction(action) && self.is_standing(who)) {
            self.check_turn(who)?;
        }
        match action {
            Action::FirstAid(patient) if self.clock.is_running() => self.check_reach(who, patient)?,
            Action::FirstAid(_) | Action::Reload(_) => {}
            _ if !self.clock.is_running() => refuse!("{} needs a fight under way", action.name()),
            _ => {}
        }
        G::may(self, who, action)
    }

    pub fn perform<C: Source<G>>(&mut self, who: Id, action: Action, c: &mut C) -> Result<(), C::Pause> {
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
