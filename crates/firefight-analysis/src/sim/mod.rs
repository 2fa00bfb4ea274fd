//! Whole fights, by the million. Fight number `n` of a seed is the same on any thread.

mod drawn;
pub(crate) mod measures;
mod memory;
mod report;
mod runner;
mod settings;
mod simulate;
mod threads;

pub use memory::Memory;
pub use report::{Length, Losses, Report, Risk};
pub(crate) use runner::Trial;
pub use runner::play_out;
pub use settings::{MOST_THREADS, MOST_WORK, Settings};
pub(crate) use simulate::{replay, simulate_in_rounds};

pub use crate::watch::Watch;
