//! Loose input to validated types: encounter and rules files, catalogs, samples, imports and exports.

mod document;
mod encounter;
mod entry;
pub mod export;
pub mod import;
mod lineup;
mod loose;
pub mod party;
mod patch;
mod printable;
mod problem;
pub mod rulebook;
mod shelf;

pub use document::{Document, MOST_BYTES};
pub use encounter::Encounter;
pub use entry::{Entry, catalog_item, restat, template};
pub use lineup::Staged;
pub use patch::typed;
pub use printable::{printable, printable_line, printable_tree};
pub use problem::Problems;
pub use shelf::{SAMPLES, Shelf, Stocked, System};

#[doc(hidden)]
pub use firefight_rules::{serenity::Serenity, shadowrun::Shadowrun};
