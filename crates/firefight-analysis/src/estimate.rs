//! A figure with its 95% interval.

use serde::Serialize;

/// The normal quantile for 95%.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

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
            return Self { p: 0.0, low: 0.0, high: 1.0 };
        }
        let n = trials as f64;
        let (p, pull) = (count as f64 / n, Z * Z / n);
        let centre = (p + pull / 2.0) / (1.0 + pull);
        let margin = Z * (p * (1.0 - p) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        Self { p, low: (centre - margin).clamp(0.0, p), high: (centre + margin).clamp(p, 1.0) }
    }

    /// Newcombe's interval for this less `other`.
    pub fn less(self, other: Self) -> Self {
        let p = self.p - other.p;
        Self {
            p,
            low: p - (self.p - self.low).hypot(other.high - other.p),
            high: p + (self.high - self.p).hypot(other.p - other.low),
        }
    }

    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// A chance for reading. It never rounds the possible to 0% or the uncertain to 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        points if points <= 0.0 => "0%".into(),
        points if points < 0.05 => "<0.1%".into(),
        points if points >= 100.0 - 1e-10 => "100%".into(),
        points if points >= 99.95 => ">99.9%".into(),
        points => format!("{points:.1}%"),
    }
}
