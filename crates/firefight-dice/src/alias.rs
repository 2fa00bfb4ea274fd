//! Drawing from known odds in constant time, by Walker's alias method.
//! `rand_distr` has the method too, but takes two random numbers for a result.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Recent;

const RECENT_TABLES: usize = 4096;
/// Once it holds this many outcomes it starts again, so that memory stays bounded.
const MOST_COLUMNS: usize = 200_000;

/// Its own outcome below the threshold, and the other above.
#[derive(Clone, Copy)]
struct Column<T> {
    threshold: u32,
    outcomes: [T; 2],
}

/// Where one table's columns are.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    width: u32,
}

impl Span {
    #[inline(always)]
    fn draw<T: Copy>(self, columns: &[Column<T>], bits: u64) -> T {
        let across = ((bits >> 32) * u64::from(self.width)) >> 32;
        let column = &columns[self.start as usize + across as usize];
        column.outcomes[usize::from(bits as u32 >= column.threshold)]
    }
}

/// What [`AliasTables`] would draw from these odds with these bits.
pub fn draw_once<T: Copy>(odds: &[(T, f64)], bits: u64) -> T {
    let mut columns = Vec::new();
    add_table(&mut columns, odds).draw(&columns, bits)
}

/// Tables of weighted outcomes, each made the first time that its key is drawn from.
pub struct AliasTables<K, T> {
    recent: Recent<K, Span>,
    spans: FxHashMap<K, Span>,
    columns: Vec<Column<T>>,
}

impl<K: Clone + Eq + Hash, T> Default for AliasTables<K, T> {
    fn default() -> Self {
        Self {
            recent: Recent::with_places(RECENT_TABLES),
            spans: FxHashMap::default(),
            columns: Vec::new(),
        }
    }
}

impl<K: Clone + Eq + Hash, T: Copy> AliasTables<K, T> {
    /// `bits` are random.
    #[inline(always)]
    pub fn draw(&mut self, key: &K, bits: u64, odds: impl FnOnce(&K) -> Vec<(T, f64)>) -> T {
        let Self {
            recent,
            spans,
            columns,
        } = self;
        let span = recent.get_or_insert_with(key, |key| {
            *spans
                .entry(key.clone())
                .or_insert_with(|| add_table(columns, &odds(key)))
        });
        let outcome = span.draw(columns, bits);
        if columns.len() > MOST_COLUMNS {
            self.forget();
        }
        outcome
    }

    #[cold]
    fn forget(&mut self) {
        self.recent.clear();
        self.spans.clear();
        self.columns.clear();
    }
}

fn add_table<T: Copy>(all: &mut Vec<Column<T>>, odds: &[(T, f64)]) -> Span {
    let start = all.len();
    all.extend(odds.iter().map(|&(outcome, _)| Column {
        threshold: 0,
        outcomes: [outcome; 2],
    }));
    let columns = &mut all[start..];

    let width = odds.len();
    let mut heights: Vec<f64> = odds
        .iter()
        .map(|(_, chance)| chance * width as f64)
        .collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
        (0..width).partition(|&index| heights[index] < 1.0);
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
    Span {
        start: start as u32,
        width: width as u32,
    }
}
