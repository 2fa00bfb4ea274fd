//! A figure with its 95% interval.

use serde::Serialize;

/// The normal quantile for 95%.
const Z: f64 = 1.959_963_984_540_054;

/// ```
/// let wins = firefight_analysis::Estimate::of(5_000, 10_000);
/// assert_eq!(wins.p, 0.5);
/// assert!(wins.margin() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub p: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(p: f64) -> Self {
        Self { p, low: p, high: p }
    }

    /// Wilson's score interval, which stays honest near 0 and 1.
    pub fn of(count: u64, trials: u64) -> Self {
        if trials == 0 {
            return Self {
                p: 0.0,
                low: 0.0,
                high: 1.0,
            };
        }
        let n = trials as f64;
        let p = count as f64 / n;
        let pull = Z * Z / n;
        let centre = (p + pull / 2.0) / (1.0 + pull);
        let margin = Z * (p * (1.0 - p) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        Self {
            p,
            low: (centre - margin).clamp(0.0, p),
            high: (centre + margin).clamp(p, 1.0),
        }
    }

    /// A mean, from the sum of the values and the sum of their squares.
    pub(crate) fn mean(sum: f64, squares: f64, trials: u64) -> Self {
        let n = trials.max(1) as f64;
        let p = sum / n;
        let margin = Z * ((squares / n - p * p).max(0.0) / n).sqrt();
        Self {
            p,
            low: p - margin,
            high: p + margin,
        }
    }

    /// The change in a chance between paired trials, from how many pairs gained it and how many
    /// lost it. This is Bonett and Price's interval, which adds one pair of each sort.
    pub fn paired(gained: u64, lost: u64, pairs: u64) -> Self {
        let p = (gained as f64 - lost as f64) / pairs.max(1) as f64;
        let padded = Self::mean(
            gained as f64 - lost as f64,
            (gained + lost + 2) as f64,
            pairs + 2,
        );
        Self {
            p,
            low: padded.low.clamp(-1.0, p),
            high: padded.high.clamp(p, 1.0),
        }
    }

    /// How far the farther end of the interval is.
    pub fn margin(self) -> f64 {
        (self.high - self.p).max(self.p - self.low)
    }
}
