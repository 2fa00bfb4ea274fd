//! Simulation: each roll's result in one draw from an alias table, with no faces and no working.

use std::convert::Infallible;
use std::hash::Hash;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{
    AliasTable, AliasTables, Ask, Chance, Dice, Id, Pool, Recent, Silent, Trace, successes_of,
    totals_of,
};

/// 2^64 over the golden ratio, which spreads near numbers far apart.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

const RECENT_ROLLS: usize = 2048;

pub struct Sampler {
    rng: Xoshiro256PlusPlus,
    totals: Results<Dice>,
    pools: Results<Pool>,
}

/// The tables of one kind of roll.
struct Results<K> {
    recent: Recent<K, AliasTable>,
    tables: AliasTables<K, i32>,
}

impl<K: Copy + Eq + Hash> Results<K> {
    fn new() -> Self {
        Self {
            recent: Recent::with_places(RECENT_ROLLS),
            tables: AliasTables::default(),
        }
    }

    #[inline(always)]
    fn draw(&mut self, roll: K, bits: u64, odds: fn(K) -> Vec<(i32, f64)>) -> i32 {
        let table = self
            .recent
            .get_or_insert_with(&roll, |roll| self.tables.table(roll, |&roll| odds(roll)));
        self.tables.draw_from(*table, bits)
    }

    #[inline]
    fn keep_within_bounds(&mut self) {
        if self.tables.is_full() {
            *self = Self::new();
        }
    }
}

impl Sampler {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self {
            rng: Self::rng(seed, stream),
            totals: Results::new(),
            pools: Results::new(),
        }
    }

    /// Starts another stream of the seed, keeping the tables. Results depend on nothing else.
    #[inline]
    pub fn restart(&mut self, seed: u64, stream: u64) {
        self.rng = Self::rng(seed, stream);
        self.totals.keep_within_bounds();
        self.pools.keep_within_bounds();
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
        Ok(self.totals.draw(dice, bits, totals_of))
    }

    #[inline(always)]
    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        let bits = self.bits();
        Ok(self.pools.draw(pool, bits, successes_of))
    }

    #[inline]
    fn draw_lot(&mut self, _: Id) -> u64 {
        self.bits()
    }
}

impl<E> Trace<E> for Sampler {
    type Working = Silent;
}
