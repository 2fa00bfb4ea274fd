//! All that someone can do besides attack.

use crate::{Action, Event, Fight, Forbidden, Id, Reason, Refusal, Source, Stride, Turns};

pub trait Actions: Turns {
    /// The actions that this game has.
    type Action: Copy + TryFrom<Action, Error = Refusal>;

    /// Those that need nothing but a name.
    const ACTIONS: &'static [Action];

    fn may(fight: &Fight<Self>, who: Id, action: Self::Action) -> Result<(), Refusal>;

    /// Whether an action can be taken out of turn.
    fn is_reaction(_action: Self::Action) -> bool {
        false
    }

    fn perform<C: Source<Self>>(
        fight: &mut Fight<Self>,
        who: Id,
        action: Self::Action,
        source: &mut C,
    ) -> Result<(), C::Pause>;

    /// How much farther someone can go in this phase.
    fn stride(fight: &Fight<Self>, who: Id) -> Stride;
}

impl<G: Actions> Fight<G> {
    /// Whether the rules allow an action now. The GM can force past this.
    pub fn may(&self, who: Id, action: Action) -> Result<(), Refusal> {
        let own = G::Action::try_from(action);
        let is_reaction = own.as_ref().is_ok_and(|&own| G::is_reaction(own));
        if !(is_reaction && self.is_standing(who)) {
            self.check_turn(who)?;
        }
        match action {
            Action::FirstAid(patient) => self.check_reach(self.distance(who, patient), patient)?,
            Action::Reload(_) => {}
            _ if !self.clock.is_running() => {
                return Forbidden::NeedsAFight {
                    action: action.name(),
                }
                .refuse();
            }
            _ => {}
        }
        G::may(self, who, own?)
    }

    /// An action that the game lacks, and the GM forces, has only the part that all games share.
    pub fn perform<C: Source<G>>(
        &mut self,
        who: Id,
        action: Action,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        source.event(Event::Acts(who, action));
        if let Ok(own) = G::Action::try_from(action) {
            G::perform(self, who, own, source)?;
        }
        match action {
            Action::Move(to) => self.status[who.index()].position = to,
            Action::Ready(weapon) => self.status[who.index()].last_weapon = Some(weapon as u8),
            Action::FirstAid(patient) => self.recount(patient),
            Action::Hold if self.clock.up == Some(who) => {
                self.clock.hold();
                self.next(source)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Holds the phase if the rules allow. Unlike `perform`, it leaves moving on to the caller.
    pub fn hold_if_allowed<C: Source<G>>(&mut self, who: Id, source: &mut C) {
        if self.may(who, Action::Hold).is_ok() {
            source.event(Event::Acts(who, Action::Hold));
            self.clock.hold();
        }
    }

    /// As near to someone as this phase allows, stopping at reach. Nothing if that is no nearer.
    pub fn toward(&self, who: Id, other: Id) -> Option<i32> {
        let here = self.status(who).position;
        let gap = self.status(other).position - here;
        let step = (gap.abs() - G::abreast(&self.rules)).min(G::stride(self, who).run);
        (step > 0).then(|| here + gap.signum() * step)
    }
}
