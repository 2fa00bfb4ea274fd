//! Simulation: each roll's result in one draw from an alias table, with no faces and no working.

use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::recent::GOLDEN;
use crate::{AliasTables, Ask, Chance, Dice, Id, Pool, Silent, Trace, successes_of, totals_of};

pub struct Sampler {
    rng: Xoshiro256PlusPlus,
    totals: AliasTables<Dice, i32>,
    pools: AliasTables<Pool, i32>,
}

impl Sampler {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self {
            rng: Self::rng(seed, stream),
            totals: AliasTables::default(),
            pools: AliasTables::default(),
        }
    }

    /// Starts another stream of the seed, keeping the tables. Results depend on nothing else.
    #[inline]
    pub fn restart(&mut self, seed: u64, stream: u64) {
        self.rng = Self::rng(seed, stream);
    }

    #[inline]
    fn rng(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
        // The seeding mixes poorly between neighbouring numbers, so streams are spread far apart
        // first.
        const SPREAD: u64 = 0xD134_2543_DE82_EF95;
        Xoshiro256PlusPlus::seed_from_u64(
            seed.wrapping_mul(GOLDEN).rotate_left(32) ^ stream.wrapping_mul(SPREAD),
        )
    }

    /// The stream's next random bits, for a draw from someone else's [`AliasTables`].
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.rng.next_u64()
    }
}

impl Chance for Sampler {
    type Pause = Infallible;

    #[inline(always)]
    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, Infallible> {
        let bits = self.bits();
        Ok(self.totals.draw(&dice, bits, |&dice| totals_of(dice)))
    }

    #[inline(always)]
    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        let bits = self.bits();
        Ok(self.pools.draw(&pool, bits, |&pool| successes_of(pool)))
    }

    #[inline]
    fn draw_lot(&mut self, _: Id) -> u64 {
        self.bits()
    }
}

impl<E> Trace<E> for Sampler {
    type Working = Silent;
}
