//! The order of a turn, and how far through it the fight is.

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::notation::{is_default, words};

words! {
    /// What breaks a tie in initiative that the figures leave. Rules stored with no such switch go
    /// by joining.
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
    pub(crate) fn new(who: Id, phase: i32, total: i32, tiebreak: i32, lot: u16) -> Self {
        Self {
            who,
            phase: phase as i16,
            total: total as i16,
            tiebreak: tiebreak as i16,
            lot,
            resumes: false,
        }
    }

    /// As by `order`. The phase alone usually tells.
    #[inline]
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        other
            .phase
            .cmp(&self.phase)
            .then_with(|| self.order().cmp(&other.order()))
    }

    /// Lower goes first: by the highest phase, total and tiebreak, then by lot, then by joining.
    /// It is one number, since sorting is much of a simulated turn. No figure is negative or past
    /// 4,095.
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
    /// This turn's slots, by owner and phase, that the countdown had already passed when they were
    /// given.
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
        self.slots.sort_unstable_by(Slot::compare);
    }

    #[inline]
    pub(crate) fn is_sorted(&self) -> bool {
        self.slots
            .is_sorted_by(|one, other| one.compare(other).is_le())
    }

    #[inline]
    pub(crate) fn rewind(&mut self, to: &Self) {
        self.turn = to.turn;
        self.slots.clone_from(&to.slots);
        self.begun = to.begun;
        self.up = to.up;
        self.beat = to.beat;
        self.holding.clone_from(&to.holding);
        self.missed.clone_from(&to.missed);
        self.interrupted = to.interrupted;
    }

    /// It keeps its lists' memory, for the next simulated fight.
    pub(crate) fn stop(&mut self) {
        self.rewind(&Self::default());
    }

    #[inline]
    pub(crate) fn begin_turn(&mut self) {
        self.turn += 1;
        self.begun = 0;
        self.missed.clear();
        if std::mem::take(&mut self.interrupted) {
            self.slots.retain(|slot| !slot.resumes);
        }
    }

    #[inline]
    pub(crate) fn begin_slot(&mut self) -> Option<Slot> {
        let slot = *self.slots.get(self.begun)?;
        let same_number = self.current().is_some_and(|last| last.phase == slot.phase);
        self.beat += u32::from(!same_number);
        self.begun += 1;
        Some(slot)
    }

    /// Whoever is up puts off their phase.
    pub(crate) fn hold(&mut self) {
        self.holding.extend(self.up.take());
    }

    /// Puts someone next, and whoever was up after them. Before the first slot there is nothing to
    /// interrupt.
    pub(crate) fn interrupt(&mut self, who: Id) -> bool {
        let Some(&now) = self.current() else {
            return false;
        };
        let interrupted = self.up.take().map(|_| Slot {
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
        self.slots.splice(self.begun..self.begun, slots);
        self.interrupted = true;
        true
    }

    /// Replaces someone's slots, apart from one that they are now taking.
    pub(crate) fn replace_slots(
        &mut self,
        who: Id,
        total: i32,
        fresh: Vec<Slot>,
        mut may_catch_up: bool,
    ) {
        let mut to_come = self.slots.split_off(self.begun);
        let is_theirs = |slot: &Slot| slot.who == who && !slot.resumes;
        let reached = self
            .slots
            .iter()
            .filter(|slot| !slot.resumes)
            .map(Slot::order)
            .max();

        // Slots already taken still count, so that a new total never repeats a turn. Missed ones do
        // not.
        self.slots
            .retain(|slot| !is_theirs(slot) || !self.missed.contains(&(who, slot.phase)));
        self.missed.retain(|&(owner, _)| owner != who);
        to_come.retain(|slot| !is_theirs(slot));
        let taken = self.slots.iter().filter(|slot| is_theirs(slot)).count();
        let last_taken = self
            .slots
            .iter()
            .rfind(|slot| is_theirs(slot))
            .map(|slot| slot.phase);
        for slot in self.slots.iter_mut().filter(|slot| slot.who == who) {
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
                let earlier = &self.slots[..self.slots.len().saturating_sub(1)];
                self.slots.insert(place(earlier, slot), slot);
                self.missed.push((who, slot.phase));
            }
        }
        self.begun = self.slots.len();
        self.slots.append(&mut to_come);
    }
}
