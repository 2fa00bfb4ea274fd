//! Questions about a fight: exact odds, advice, tactics, simulation, sweeps and comparisons.
//!
//! The front ends reach them through [`Analysis`], and never name a game's type.

mod advise;
mod any_game;
pub mod chart;
mod compare;
mod declared;
mod error;
mod estimate;
mod face;
mod measure;
mod memo;
mod odds;
mod readable;
pub mod sim;
mod subject;
mod sweep;
mod tactics;
mod watch;

pub use advise::Advice;
pub use any_game::{compare, flip_rulings, of, open, plain_test, sweep};
pub use compare::{Comparison, Difference};
pub use declared::{Aftermath, Declared, DiceSource, PlainTest, Resolution};
pub use error::Error;
pub use estimate::Estimate;
pub use face::{Analysis, Replay, SimOutcome};
pub use measure::Measure;
pub use odds::{Fate, Odds, Outlook};
pub use readable::percent;
pub use subject::Subject;
pub use sweep::{Axis, Grid};
pub use tactics::{Director, Habits};
