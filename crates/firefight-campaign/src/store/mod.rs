//! The campaign as SQLite tables, wherever those are kept.

mod blob;
mod journal;
mod log;
mod members;
pub(crate) mod schema;
mod settings;

pub use journal::FightRow;
pub use log::{Fate, LogEntry};
pub use settings::Link;

pub(crate) use blob::{pack, unpack};
pub(crate) use journal::{GivenOrder, Journal, NO_FIGHT, NewEntry, NewFight, Role, Standing};
pub(crate) use members::PackedVersions;
