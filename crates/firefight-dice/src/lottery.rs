//! Drawing from known odds in constant time, by Walker's alias method.
//! `rand_distr` has the method too, but takes two random numbers for a result.

use rustc_hash::FxHashMap;

/// Its own outcome below the threshold, and the other above.
#[derive(Clone, Copy, PartialEq)]
struct Column<T> {
    threshold: u32,
    outcomes: [T; 2],
}

/// Where one table's columns are.
#[derive(Clone, Copy)]
struct Span {
    key: u64,
    start: u32,
    width: u32,
}

const RECENT_BITS: u32 = 11;
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
/// Once it holds this many outcomes it starts again, so that memory stays bounded.
const MOST_COLUMNS: usize = 500_000;

/// Tables of weighted outcomes, each made the first time that its key is drawn from.
pub struct Lotteries<T> {
    /// A direct-mapped cache in front of `spans`: one multiplication finds a table.
    recent: Box<[Span; 1 << RECENT_BITS]>,
    spans: FxHashMap<u64, Span>,
    columns: Vec<Column<T>>,
}

impl<T> Default for Lotteries<T> {
    fn default() -> Self {
        let empty = Span {
            key: u64::MAX,
            start: 0,
            width: 0,
        };
        Self {
            recent: Box::new([empty; 1 << RECENT_BITS]),
            spans: FxHashMap::default(),
            columns: Vec::new(),
        }
    }
}

impl<T: Copy + PartialEq> Lotteries<T> {
    /// `bits` are random. No key is `u64::MAX`.
    #[inline(always)]
    pub fn draw(&mut self, key: u64, bits: u64, odds: impl FnOnce() -> Vec<(T, f64)>) -> T {
        let slot = (key.wrapping_mul(GOLDEN) >> (64 - RECENT_BITS)) as usize;
        if self.recent[slot].key != key {
            self.fetch(slot, key, odds);
        }
        let span = self.recent[slot];
        let column = &self.columns
            [span.start as usize + (((bits >> 32) * u64::from(span.width)) >> 32) as usize];
        column.outcomes[usize::from(bits as u32 >= column.threshold)]
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, slot: usize, key: u64, odds: impl FnOnce() -> Vec<(T, f64)>) {
        if self.columns.len() > MOST_COLUMNS {
            *self = Self::default();
        }
        self.recent[slot] = *self.spans.entry(key).or_insert_with(|| {
            let (start, table) = (self.columns.len() as u32, alias_table(&odds()));
            self.columns.extend(&table);
            Span {
                key,
                start,
                width: table.len() as u32,
            }
        });
    }

    /// Whether the table of this key is the one that these odds would make.
    pub fn holds(&self, key: u64, odds: &[(T, f64)]) -> bool {
        self.spans.get(&key).is_some_and(|span| {
            self.columns[span.start as usize..][..span.width as usize] == alias_table(odds)
        })
    }
}

fn alias_table<T: Copy>(odds: &[(T, f64)]) -> Vec<Column<T>> {
    let mut heights: Vec<f64> = odds
        .iter()
        .map(|(_, chance)| chance * odds.len() as f64)
        .collect();
    let mut columns: Vec<Column<T>> = odds
        .iter()
        .map(|&(outcome, _)| Column {
            threshold: 0,
            outcomes: [outcome; 2],
        })
        .collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
        (0..odds.len()).partition(|&i| heights[i] < 1.0);
    while let (Some(low), Some(high)) = (short.pop(), tall.pop()) {
        columns[low].threshold = (heights[low] * 2f64.powi(32)) as u32;
        columns[low].outcomes[1] = columns[high].outcomes[0];
        heights[high] -= 1.0 - heights[low];
        if heights[high] < 1.0 {
            short.push(high)
        } else {
            tall.push(high)
        }
    }
    columns
}
