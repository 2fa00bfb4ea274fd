//! Simulation: each roll's result in one draw from an alias table, with no faces and no working.

use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use crate::lottery::{Column, Lottery, pick};
use crate::{Ask, Chance, Dice, Pool, Trace, successes_of, totals_of};

/// Where one roll's columns are.
#[derive(Clone, Copy)]
struct Span {
    key: u64,
    start: u32,
    width: u32,
}

const RECENT_BITS: u32 = 10;
/// No `Dice` has its top bit set.
const POOL: u64 = 1 << 63;
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct Sampler {
    rng: Xoshiro256PlusPlus,
    /// A direct-mapped cache in front of `spans`: one multiplication finds a table.
    recent: Box<[Span; 1 << RECENT_BITS]>,
    spans: FxHashMap<u64, Span>,
    columns: Vec<Column<i32>>,
}

impl Sampler {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self {
            rng: Self::rng(seed, stream),
            recent: Box::new([Span { key: u64::MAX, start: 0, width: 0 }; 1 << RECENT_BITS]),
            spans: FxHashMap::default(),
            columns: Vec::new(),
        }
    }

    /// Starts another stream of the seed, keeping the tables. Results depend on nothing else.
    #[inline]
    pub fn restart(&mut self, seed: u64, stream: u64) {
        self.rng = Self::rng(seed, stream);
    }

    fn rng(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(GOLDEN).rotate_left(32) ^ stream)
    }

    #[inline(always)]
    fn draw(&mut self, key: u64, odds: impl FnOnce() -> Vec<(i32, f64)>) -> i32 {
        let slot = (key.wrapping_mul(GOLDEN) >> (64 - RECENT_BITS)) as usize;
        if self.recent[slot].key != key {
            self.fetch(slot, key, odds);
        }
        let span = self.recent[slot];
        pick(&self.columns[span.start as usize..], span.width, self.rng.next_u64())
    }

    /// One outcome of something whose odds have been worked out already.
    #[inline(always)]
    pub fn pick<T: Copy>(&mut self, lottery: &Lottery<T>) -> T {
        pick(&lottery.0, lottery.0.len() as u32, self.rng.next_u64())
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, slot: usize, key: u64, odds: impl FnOnce() -> Vec<(i32, f64)>) {
        self.recent[slot] = *self.spans.entry(key).or_insert_with(|| {
            let (start, table) = (self.columns.len() as u32, Lottery::new(&odds()).0);
            self.columns.extend(&table);
            Span { key, start, width: table.len() as u32 }
        });
    }
}

impl Chance for Sampler {
    type Pause = Infallible;

    #[inline(always)]
    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, Infallible> {
        Ok(self.draw(dice.0, move || totals_of(dice)))
    }

    #[inline(always)]
    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        Ok(self.draw(POOL | u64::from(pool.target) << 16 | u64::from(pool.dice), move || successes_of(pool)))
    }
}

impl<E> Trace<E> for Sampler {}
