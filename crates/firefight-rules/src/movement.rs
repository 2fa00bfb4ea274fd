//! How far someone can go.

use crate::{Fight, Forbidden, Id, Reason, Refusal, RuleSet};

/// Distances in one phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    pub walk: i32,
    pub run: i32,
}

impl Stride {
    /// What is left of it.
    #[must_use]
    pub(crate) fn after(self, moved: u16) -> Self {
        let moved = i32::from(moved);
        Self {
            walk: (self.walk - moved).max(0),
            run: (self.run - moved).max(0),
        }
    }
}

/// What someone has moved in a phase, with one more move.
pub(crate) fn moved(before: u16, distance: i32) -> u16 {
    before.saturating_add(distance.try_into().unwrap_or(u16::MAX))
}

impl<G: RuleSet> Fight<G> {
    pub(crate) fn distance_to(&self, who: Id, position: i32) -> i32 {
        (position - self.status(who).position).abs()
    }

    /// `period` is what the game calls someone's chance to act.
    pub(crate) fn check_move(
        &self,
        who: Id,
        to: i32,
        stride: Stride,
        period: &'static str,
    ) -> Result<(), Refusal> {
        let wanted = self.distance_to(who, to);
        if wanted > stride.run {
            let who = self.who(who);
            return Forbidden::TooFarToMove {
                who,
                most: stride.run,
                wanted,
                unit: G::UNIT,
                period,
            }
            .refuse();
        }
        Ok(())
    }
}
