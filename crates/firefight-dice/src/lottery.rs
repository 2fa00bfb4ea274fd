//! Walker's alias method. `rand_distr` has it too, but takes two draws for a result.

/// Its own outcome below the threshold, and the other above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Column<T> {
    threshold: u32,
    outcomes: [T; 2],
}

/// Weighted outcomes, of which one is picked in constant time and with no branch.
#[derive(Clone, Debug, PartialEq)]
pub struct Lottery<T>(pub(crate) Box<[Column<T>]>);

impl<T: Copy> Lottery<T> {
    pub fn new(odds: &[(T, f64)]) -> Self {
        let mut heights: Vec<f64> = odds.iter().map(|(_, chance)| chance * odds.len() as f64).collect();
        let mut columns: Box<[Column<T>]> =
            odds.iter().map(|&(outcome, _)| Column { threshold: 0, outcomes: [outcome; 2] }).collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..odds.len()).partition(|&i| heights[i] < 1.0);
        while let (Some(low), Some(high)) = (short.pop(), tall.pop()) {
            columns[low].threshold = (heights[low] * 2f64.powi(32)) as u32;
            columns[low].outcomes[1] = columns[high].outcomes[0];
            heights[high] -= 1.0 - heights[low];
            if heights[high] < 1.0 { short.push(high) } else { tall.push(high) }
        }
        Self(columns)
    }
}

#[inline(always)]
pub(crate) fn pick<T: Copy>(columns: &[Column<T>], width: u32, bits: u64) -> T {
    let column = &columns[(((bits >> 32) * u64::from(width)) >> 32) as usize];
    column.outcomes[usize::from(bits as u32 >= column.threshold)]
}
