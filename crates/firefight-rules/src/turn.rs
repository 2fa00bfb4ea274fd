//! Whose turn it is. Play and simulation both move the fight on through here.

use crate::{Defect, Event, Fight, Id, Slot, Source, Stop, Ties, Wounds};

pub trait Turns: Wounds {
    /// Fills the clock's slots for a new turn.
    fn begin_turn<C: Source<Self>>(fight: &mut Fight<Self>, source: &mut C)
    -> Result<(), C::Pause>;

    fn initiative<C: Source<Self>>(
        fight: &Fight<Self>,
        who: Id,
        source: &mut C,
    ) -> Result<i32, C::Pause>;

    /// Adds the slots that an initiative total gives. Each has this `lot`.
    fn slots(fight: &Fight<Self>, who: Id, total: i32, lot: u16, slots: &mut Vec<Slot>);

    /// Whether the person can act. If not, their phase is over.
    fn begin_phase<C: Source<Self>>(
        fight: &mut Fight<Self>,
        who: Id,
        source: &mut C,
    ) -> Result<bool, C::Pause>;

    fn end_phase<C: Source<Self>>(fight: &mut Fight<Self>, who: Id, source: &mut C);

    /// Clears what lasts only while a fight does.
    fn stand_down(condition: &mut Self::Condition);

    /// Rolls for surprise, with one side lying in wait or none.
    fn surprise<C: Source<Self>>(
        fight: &mut Fight<Self>,
        side: Option<u16>,
        source: &mut C,
    ) -> Result<(), Stop<C::Pause>>;

    /// Whether someone may act against another, which surprise can forbid.
    fn may_oppose(_fight: &Fight<Self>, _who: Id, _other: Id) -> bool {
        true
    }

    /// Checks the sides that the scene names, once everyone has joined.
    fn check_sides(_fight: &Fight<Self>) -> Result<(), Defect> {
        Ok(())
    }
}

impl<G: Turns> Fight<G> {
    /// Ends the phase of whoever is up.
    #[inline(always)]
    pub fn end_phase<C: Source<G>>(&mut self, source: &mut C) {
        if let Some(who) = self.clock.up.take() {
            G::end_phase(self, who, source);
        }
    }

    /// Begins the next slot, in a new turn if need be. Nobody is up if its owner cannot act.
    #[inline(always)]
    pub fn begin_phase<C: Source<G>>(&mut self, source: &mut C) -> Result<(), C::Pause> {
        if self.clock.is_spent() {
            self.clock.begin_turn();
            source.event(Event::Turn(self.clock.turn));
            G::begin_turn(self, source)?;
        }
        let Some(slot) = self.clock.begin_slot() else {
            return Ok(());
        };
        let who = slot.who;
        if !self.clock.holding.is_empty() {
            self.stop_holding(slot, source);
        }
        let can_act = if slot.resumes {
            self.is_standing(who)
        } else {
            !self.status(who).gone && G::begin_phase(self, who, source)?
        };
        if can_act {
            self.clock.up = Some(who);
            source.event(Event::Up(slot));
        }
        Ok(())
    }

    /// A held phase that was never taken ends when its owner's next one begins.
    #[cold]
    fn stop_holding<C: Source<G>>(&mut self, slot: Slot, source: &mut C) {
        if !slot.resumes && self.clock.holding.contains(&slot.who) {
            G::end_phase(self, slot.who, source);
        }
        self.clock.holding.retain(|&holder| holder != slot.who);
    }

    /// Moves on to the next person who can act. It stops after one whole turn in which nobody
    /// could.
    pub fn next<C: Source<G>>(&mut self, source: &mut C) -> Result<(), C::Pause> {
        self.end_phase(source);
        let turn = self.clock.turn;
        loop {
            self.begin_phase(source)?;
            if self.clock.up.is_some() || (self.clock.turn > turn && self.clock.is_spent()) {
                return Ok(());
            }
        }
    }

    /// Ends the fight. What lasted only for a phase or a turn is forgotten.
    pub fn stop(&mut self) {
        self.clock.stop();
        for status in &mut self.status {
            G::stand_down(&mut status.condition);
        }
    }

    /// Adds the slots that an initiative total gives, with a lot drawn for ties.
    #[inline(always)]
    pub(crate) fn add_slots<C: Source<G>>(
        &self,
        who: Id,
        total: i32,
        slots: &mut Vec<Slot>,
        source: &mut C,
    ) {
        let lot = match G::ties(&self.rules) {
            Ties::Chance => (source.draw_lot(who) >> 48) as u16,
            Ties::Joining => 0,
        };
        G::slots(self, who, total, lot, slots);
    }

    /// Gives a newcomer their turns. Those that the countdown has passed are lost.
    pub fn enter<C: Source<G>>(&mut self, who: Id, source: &mut C) -> Result<(), C::Pause> {
        if self.clock.is_running() {
            let total = G::initiative(self, who, source)?;
            self.reschedule(who, total, false, source);
        }
        Ok(())
    }

    /// Someone's initiative total in this turn, if they have a slot.
    pub fn initiative_of(&self, who: Id) -> Option<i32> {
        let slot = self
            .clock
            .slots
            .iter()
            .find(|slot| slot.who == who && !slot.resumes)?;
        Some(slot.total.into())
    }

    /// The GM gives someone another total. If the countdown has passed it, they act next.
    pub fn set_initiative<C: Source<G>>(&mut self, who: Id, total: i32, source: &mut C) {
        self.reschedule(who, total, true, source);
    }

    fn reschedule<C: Source<G>>(
        &mut self,
        who: Id,
        total: i32,
        may_catch_up: bool,
        source: &mut C,
    ) {
        let mut fresh = Vec::new();
        self.add_slots(who, total, &mut fresh, source);
        self.clock.replace_slots(who, total, fresh, may_catch_up);
    }

    /// Takes a held action now. Whoever was up carries on afterwards.
    pub fn resume<C: Source<G>>(&mut self, who: Id, source: &mut C) -> Result<(), C::Pause> {
        if self.clock.interrupt(who) {
            self.next(source)
        } else {
            Ok(())
        }
    }
}
