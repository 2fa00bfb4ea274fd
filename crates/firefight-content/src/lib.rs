//! What people write, as checked types: encounter and rules files, catalogs, samples, drafts,
//! imports and exports.
//!
//! A *setting* ([`SettingData`]) has stat blocks, gear, ready-made people and importers. A *rule
//! set* ([`Playable`]) has a rules file, and is played in a setting. A [`System`] names one.

#[macro_use]
mod games;

mod any_fight;
mod any_game;
mod cell;
mod document;
pub mod draft;
mod encounter;
mod entry;
mod error;
pub mod export;
pub mod import;
pub mod party;
mod printable;
mod reader;
pub mod rulebook;
mod samples;
mod schema;
mod setting;
mod settings;
mod staging;
mod stat_block;
mod toml_text;
mod tree;
mod written;

pub use any_fight::AnyFight;
pub use cell::to_cell;
pub use document::Document;
pub use encounter::Encounter;
pub use entry::{Change, CombatantEntry, Placing, figure, restat};
pub use error::{Error, MOST_BYTES, Problem, Problems, quoted_for};
pub use games::*;
pub use printable::{printable, printable_line, printable_tree};
pub use rulebook::Rulebook;
pub use samples::{SAMPLES, Sample};
pub use setting::{DataFile, Field, GearKind, SettingData};
pub use staging::{Remark, Staged};
pub use tree::parse_value;
