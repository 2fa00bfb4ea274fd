//! A game's rules: the built-in ones with a user's changes laid over them, and set out with their
//! sources.

mod layers;
mod print;
mod sections;

pub(crate) use self::layers::{Layer, read, with_key};
pub use self::layers::{built_in, changed, of_files};
pub use self::sections::{Rule, Rulebook, Section, SourceNote, changes};
pub use crate::schema::Source;
