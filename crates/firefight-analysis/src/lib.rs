//! Questions about a fight: exact odds, advice, tactics, simulation, sweeps and comparisons.

mod advise;
pub mod chart;
mod compare;
mod estimate;
mod grid;
mod odds;
mod once;
pub mod sim;
mod subject;
mod sweep;
mod sweep_key;
mod tactics;

pub use advise::{Advice, advise};
pub use compare::{Comparison, Difference, compare, flip_rulings};
pub use estimate::{Estimate, percent};
pub use grid::{Axis, Grid};
pub use odds::{Fate, Odds, Outlook};
pub use subject::Subject;
pub use sweep::sweep;
pub use tactics::{Director, Habits, Referee, Rolled};
