//! Odds, advice and simulation, from the fight as it stands.

use firefight_analysis::sim::Watch;
use firefight_analysis::{Advice, Analysis, Odds};
use firefight_content::Playable;
use firefight_rules::{Id, Options};

use crate::Error;
use crate::order::{AttackOrder, check_people};
use crate::state::FightState;

pub trait Estimates {
    /// The fight alone, to simulate or to export.
    fn analysis(&self) -> &dyn Analysis;
    /// Odds are wanted ahead of one's turn too, so what only the moment forbids is just noted.
    fn odds(&self, attack: &AttackOrder, exact: bool) -> Result<Odds, Error>;
    /// Every legal attack on the targets, or with none on all foes, in this `situation`.
    fn advice(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error>;
}

impl<G: Playable> Estimates for FightState<G> {
    fn analysis(&self) -> &dyn Analysis {
        firefight_analysis::of(&self.fight)
    }

    fn odds(&self, order: &AttackOrder, exact: bool) -> Result<Odds, Error> {
        let attack = self.declare(order)?;
        G::lawful(&self.fight, &attack)?;
        let mut odds = self.bare_odds(order, exact)?;
        if let Err(why) = G::feasible(&self.fight, &attack) {
            odds.caveat = Some(firefight_rules::Refusal::AsThingsStand(why.into()));
        }
        Ok(odds)
    }

    fn advice(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error> {
        check_people(targets.iter().copied().chain([who]), self.seats.len())?;
        Ok(self.analysis().advise(who, targets, situation, watch)?)
    }
}
