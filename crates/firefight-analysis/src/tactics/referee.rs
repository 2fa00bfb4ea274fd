//! How an attack that tactics have chosen gets its outcome.
//!
//! In a simulation the same plain shot comes up millions of times. Its exact odds are worked out once, by
//! the rules themselves, and each time after that it is a single draw.

use std::convert::Infallible;

use firefight_dice::{Enumerator, Lotteries, Recorder, Replay, Sampler};
use firefight_rules::{Attack, Event, Fight, Game, Id, Source};

use super::kinds::Kinds;
use crate::odds::harms;

/// Names an attack and the kind of person that it is aimed at. `None` if there are too many kinds for a
/// shot to come up often.
pub type Pairing = Option<u32>;

pub trait Referee<G: Game, C: Source<G>> {
    fn settle(
        &mut self,
        fight: &mut Fight<G>,
        attack: &Attack<G>,
        pairing: Pairing,
        c: &mut C,
    ) -> Result<(), C::Pause>;
}

/// Makes every roll, as at the table.
pub struct Rolled;

impl<G: Game, C: Source<G>> Referee<G, C> for Rolled {
    #[inline(never)]
    fn settle(
        &mut self,
        fight: &mut Fight<G>,
        attack: &Attack<G>,
        _: Pairing,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        fight.attack(attack, c)
    }
}

/// A plan is one of fewer than 4,096, and a kind one of fewer than 16.
#[inline(always)]
pub(super) fn pairing<G: Game>(kinds: &Kinds<G>, plan: u16, attacker: Id, target: Id) -> Pairing {
    const FEW_KINDS: usize = 12;
    let pairing =
        u32::from(plan) << 8 | u32::from(kinds.of(attacker)) << 4 | u32::from(kinds.of(target));
    (plan < 1 << 12 && kinds.count() <= FEW_KINDS).then_some(pairing)
}

#[derive(Default)]
pub(crate) struct Drawn<G: Game> {
    shots: Lotteries<G::Harm>,
    enumerator: Enumerator<f64>,
}

impl<G: Game> Drawn<G> {
    #[inline(always)]
    fn key(fight: &Fight<G>, attack: &Attack<G>, pairing: Pairing) -> Option<u64> {
        Some(u64::from(pairing?) << 40 | G::situation(fight, attack)?)
    }

    #[inline(always)]
    fn draw(
        &mut self,
        fight: &Fight<G>,
        attack: &Attack<G>,
        key: u64,
        sampler: &mut Sampler,
    ) -> G::Harm {
        let enumerator = &mut self.enumerator;
        self.shots.draw(key, sampler.bits(), move || {
            harms(fight, attack, attack.targets[0], enumerator)
        })
    }
}

impl<G: Game> Referee<G, Sampler> for Drawn<G> {
    #[inline(always)]
    fn settle(
        &mut self,
        fight: &mut Fight<G>,
        attack: &Attack<G>,
        pairing: Pairing,
        c: &mut Sampler,
    ) -> Result<(), Infallible> {
        let Some(key) = Self::key(fight, attack, pairing) else {
            return Rolled.settle(fight, attack, pairing, c);
        };
        let harm = self.draw(fight, attack, key, c);
        fight.conclude(attack, &[(attack.targets[0], harm)], c);
        Ok(())
    }
}

/// For a replay: rolls real dice until they give the outcome that was drawn.
impl<G: Game> Referee<G, Recorder<Replay, Event<G>>> for Drawn<G> {
    fn settle(
        &mut self,
        fight: &mut Fight<G>,
        attack: &Attack<G>,
        pairing: Pairing,
        c: &mut Recorder<Replay, Event<G>>,
    ) -> Result<(), Infallible> {
        let target = attack.targets[0];
        let Some(key) = Self::key(fight, attack, pairing) else {
            return Rolled.settle(fight, attack, pairing, c);
        };
        let harm = self.draw(fight, attack, key, &mut c.roller.results);
        debug_assert!(
            self.shots
                .holds(key, &harms(fight, attack, target, &mut self.enumerator)),
            "a situation left out something that the attack reads"
        );
        let mut trial = Recorder::new(c.roller.spare_dice());
        while fight.harm_to(attack, target, &mut trial)? != harm {
            trial.entries.clear();
        }
        c.entries.append(&mut trial.entries);
        fight.conclude(attack, &[(target, harm)], c);
        Ok(())
    }
}
