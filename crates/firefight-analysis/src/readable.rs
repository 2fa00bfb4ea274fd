//! Figures as a person reads them, the same in a terminal and on a page.

use crate::compare::Difference;
use crate::measure::Measure;
use crate::{Estimate, Grid};

/// A chance. It never rounds the possible to 0% or the uncertain to 100%.
///
/// ```
/// assert_eq!(firefight_analysis::percent(0.125), "12.5%");
/// assert_eq!(firefight_analysis::percent(0.0001), "<0.1%");
/// ```
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        points if points <= 0.0 => "0%".into(),
        points if points < 0.05 => "<0.1%".into(),
        points if points >= 100.0 - 1e-10 => "100%".into(),
        points if points >= 99.95 => ">99.9%".into(),
        points => format!("{points:.1}%"),
    }
}

impl Estimate {
    /// The ends of a chance's interval in points, if one is a tenth of a point farther off than
    /// the other.
    fn lopsided_ends(self) -> Option<String> {
        let end = |chance: f64| percent(chance).trim_end_matches('%').to_owned();
        let lean = (self.high - self.p) - (self.p - self.low);
        (lean.abs() >= 0.001).then(|| format!("({} to {})", end(self.low), end(self.high)))
    }

    /// A chance's interval: `±1.0`, or `(0 to 3.7)`.
    pub fn interval(self) -> String {
        self.lopsided_ends()
            .unwrap_or_else(|| format!("±{:.1}", 100.0 * self.margin()))
    }
}

impl Measure {
    fn readable(&self, value: f64) -> String {
        if self.is_chance {
            percent(value)
        } else {
            format!("{value:.2}")
        }
    }

    /// A change in a chance is in points.
    fn signed(&self, change: f64) -> String {
        if self.is_chance {
            format!("{:+.1}", 100.0 * change)
        } else {
            format!("{change:+.2}")
        }
    }
}

impl Difference {
    /// The measure, before, after, and the change.
    pub fn readable(&self) -> [String; 4] {
        let measure = &self.measure;
        let Estimate { p, low, high } = self.change;
        let mut change = if p == 0.0 {
            "none".into()
        } else {
            measure.signed(p)
        };
        if low < high {
            change += &format!(" ({} to {})", measure.signed(low), measure.signed(high));
        }
        let before = measure.readable(self.before);
        let after = measure.readable(self.after);
        [measure.name.clone(), before, after, change]
    }
}

impl Grid {
    /// A cell's labels and measures.
    pub fn readable(&self, cell: usize) -> Vec<String> {
        let figure = |(measure, value): (&Measure, Option<f64>)| {
            value.map_or("-".into(), |value| measure.readable(value))
        };
        let labels = self.labels(cell).into_iter().map(String::from);
        let figures = self.columns.iter().zip(self.values(cell)).map(figure);
        labels.chain(figures).collect()
    }
}
