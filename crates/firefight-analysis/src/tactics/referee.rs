//! How an attack that tactics have chosen gets its outcome.
//!
//! In a simulation the same plain shot comes up millions of times. Its exact odds are worked out once, by
//! the rules themselves, and each time after that it is a single draw.

use std::convert::Infallible;

use firefight_dice::{Enumerator, Lottery, Recorder, Replay, Sampler};
use firefight_rules::{Attack, Event, Fight, Game, Source};
use rustc_hash::FxHashMap;

use crate::odds::harms;

/// Names an attack and the kind of person that it is aimed at. `None` if there are too many kinds for a
/// shot to come up often.
pub type Pairing = Option<u32>;

pub trait Referee<G: Game, C: Source<G>> {
    fn settle(&mut self, fight: &mut Fight<G>, attack: &Attack<G>, pairing: Pairing, c: &mut C)
    -> Result<(), C::Pause>;
}

/// Makes every roll, as at the table.
pub struct Rolled;

impl<G: Game, C: Source<G>> Referee<G, C> for Rolled {
    #[inline(never)]
    fn settle(&mut self, fight: &mut Fight<G>, attack: &Attack<G>, _: Pairing, c: &mut C) -> Result<(), C::Pause> {
        fight.attack(attack, c)
    }
}

/// Once it holds this many outcomes it starts again, so that memory stays bounded.
const MOST_OUTCOMES: usize = 500_000;

#[derive(Default)]
pub(crate) struct Drawn<G: Game> {
    known: FxHashMap<(u64, u32), Lottery<G::Harm>>,
    outcomes: usize,
    enumerator: Enumerator<f64>,
}

impl<G: Game> Drawn<G> {
    #[inline(always)]
    fn key(fight: &Fight<G>, attack: &Attack<G>, pairing: Pairing) -> Option<(u64, u32)> {
        let (pairing, situation) = (pairing?, G::situation(fight, attack)?);
        Some((
            u64::from(pairing) << 32 | u64::from(situation),
            fight.distance(attack.attacker, attack.targets[0]) as u32,
        ))
    }

    /// Whether the odds kept for this attack are those that it has now.
    fn is_current(&mut self, fight: &Fight<G>, attack: &Attack<G>, pairing: Pairing) -> bool {
        let now = Lottery::new(&harms(fight, attack, attack.targets[0], &mut self.enumerator));
        Self::key(fight, attack, pairing).and_then(|key| self.known.get(&key)) == Some(&now)
    }

    #[inline(always)]
    fn draw(
        &mut self,
        fight: &Fight<G>,
        attack: &Attack<G>,
        pairing: Pairing,
        sampler: &mut Sampler,
    ) -> Option<G::Harm> {
        let key = Self::key(fight, attack, pairing)?;
        Some(match self.known.get(&key) {
            Some(lottery) => sampler.pick(lottery),
            None => sampler.pick(self.learn(fight, attack, key)),
        })
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, fight: &Fight<G>, attack: &Attack<G>, key: (u64, u32)) -> &Lottery<G::Harm> {
        if self.outcomes > MOST_OUTCOMES {
            *self = Self::default();
        }
        let odds = harms(fight, attack, attack.targets[0], &mut self.enumerator);
        self.outcomes += odds.len();
        self.known.entry(key).or_insert(Lottery::new(&odds))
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
        let Some(harm) = self.draw(fight, attack, pairing, c) else { return Rolled.settle(fight, attack, pairing, c) };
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
        let Some(harm) = self.draw(fight, attack, pairing, &mut c.roller.results) else {
            return Rolled.settle(fight, attack, pairing, c);
        };
        debug_assert!(self.is_current(fight, attack, pairing), "a situation left out something that the attack reads");
        let mut trial = Recorder::new(c.roller.spare_dice());
        while fight.harm_to(attack, target, &mut trial)? != harm {
            trial.entries.clear();
        }
        c.entries.append(&mut trial.entries);
        fight.conclude(attack, &[(target, harm)], c);
        Ok(())
    }
}
