//! Plays a combatant's phase without asking anyone: by fixed orders, or by the odds.
//!
//! Every choice follows from the fight as it stands, so a director made in mid-fight plays as one
//! made at the start. Caches only save time.

mod director;
mod intent;
mod knowledge;

mod planner;
mod ranking;
mod repertoire;
mod role;
mod situation;
mod targets;
mod worth;

pub use director::Director;
pub(crate) use director::{Notebook, Script};
pub(crate) use knowledge::Knowledge;
pub use role::Habits;
pub(crate) use situation::Kind;
