//! Drawing from known odds in constant time, by Walker's alias method.
//! `rand_distr` has the method too, but takes two random numbers for a result.

use std::hash::Hash;

use rustc_hash::FxHashMap;

const MOST_COLUMNS: usize = 200_000;

/// Its own outcome below the threshold, and the other above.
#[derive(Clone, Copy)]
struct Column<T> {
    threshold: u32,
    outcomes: [T; 2],
}

/// Where one table's columns are.
#[derive(Clone, Copy)]
pub struct AliasTable {
    start: u32,
    width: u32,
}

impl AliasTable {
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

/// Tables of weighted outcomes, each made the first time that its key is asked for.
pub struct AliasTables<K, T> {
    tables: FxHashMap<K, AliasTable>,
    columns: Vec<Column<T>>,
}

impl<K, T> Default for AliasTables<K, T> {
    fn default() -> Self {
        Self {
            tables: FxHashMap::default(),
            columns: Vec::new(),
        }
    }
}

impl<K: Clone + Eq + Hash, T: Copy> AliasTables<K, T> {
    pub fn table(&mut self, key: &K, odds: impl FnOnce(&K) -> Vec<(T, f64)>) -> AliasTable {
        *self
            .tables
            .entry(key.clone())
            .or_insert_with(|| add_table(&mut self.columns, &odds(key)))
    }

    /// `bits` are random.
    #[inline(always)]
    pub fn draw_from(&self, table: AliasTable, bits: u64) -> T {
        table.draw(&self.columns, bits)
    }

    /// Whether its owner should start again, so that memory stays bounded.
    pub fn is_full(&self) -> bool {
        self.columns.len() > MOST_COLUMNS
    }
}

fn add_table<T: Copy>(all: &mut Vec<Column<T>>, odds: &[(T, f64)]) -> AliasTable {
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
    AliasTable {
        start: start as u32,
        width: width as u32,
    }
}
