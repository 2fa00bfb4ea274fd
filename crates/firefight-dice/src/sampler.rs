//! Simulation: each roll's result in one draw from an alias table, with no faces and no working.

use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use crate::{Ask, Chance, Dice, Pool, Trace, successes_of, totals_of};

/// One column of an alias table: its own result below the threshold, and the other above.
#[derive(Clone, Copy)]
struct Column {
    threshold: u32,
    results: [i16; 2],
}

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
    columns: Vec<Column>,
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
        let (span, bits) = (self.recent[slot], self.rng.next_u64());
        let column = &self.columns[span.start as usize + (((bits >> 32) * u64::from(span.width)) >> 32) as usize];
        column.results[usize::from(bits as u32 >= column.threshold)].into()
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, slot: usize, key: u64, odds: impl FnOnce() -> Vec<(i32, f64)>) {
        self.recent[slot] = *self.spans.entry(key).or_insert_with(|| {
            let (start, table) = (self.columns.len() as u32, alias_table(&odds()));
            self.columns.extend(&table);
            Span { key, start, width: table.len() as u32 }
        });
    }
}

/// Walker's method. `rand_distr` has it too, but takes two draws for a result.
fn alias_table(odds: &[(i32, f64)]) -> Vec<Column> {
    let mut heights: Vec<f64> = odds.iter().map(|(_, chance)| chance * odds.len() as f64).collect();
    let mut columns: Vec<Column> =
        odds.iter().map(|&(result, _)| Column { threshold: 0, results: [result as i16; 2] }).collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..odds.len()).partition(|&i| heights[i] < 1.0);
    while let (Some(low), Some(high)) = (short.pop(), tall.pop()) {
        columns[low].threshold = (heights[low] * 2f64.powi(32)) as u32;
        columns[low].results[1] = columns[high].results[0];
        heights[high] -= 1.0 - heights[low];
        if heights[high] < 1.0 { short.push(high) } else { tall.push(high) }
    }
    columns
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
