//! Other programs' characters and people's own spreadsheets, as an encounter. All or nothing.

mod batch;
mod characters;
mod encounter_file;
mod error;
mod formats;
mod gather;
mod json;
pub mod roster;
mod shadowrun;

pub use self::error::{ImportError, NoValue};
pub use self::formats::{Upload, files, uploads};
pub use self::gather::Import;
