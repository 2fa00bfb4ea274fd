//! Loose input to validated types: encounter and rules files, catalogs, samples, imports and exports.

mod document;
mod encounter;
mod entry;
pub mod export;
mod games;
pub mod import;
mod lineup;
pub mod party;
mod patch;
mod printable;
mod problem;
mod reader;
pub mod rulebook;

pub use document::{Document, MOST_BYTES};
pub use encounter::Encounter;
pub use entry::{CombatantEntry, catalog_item, restat, template};
pub use games::{GameData, Playable, SAMPLES, System};
pub use lineup::Staged;
pub use patch::typed;
pub use printable::{printable, printable_line, printable_tree};
pub use problem::Problems;

#[doc(hidden)]
pub use firefight_rules::{serenity::SerenityHouse, shadowrun::ShadowrunHouse};
