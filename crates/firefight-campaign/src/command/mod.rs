//! The edge where words become an order or a query: the language of `play` and the command bar.

pub mod args;
mod estimate;
mod grammar;
mod read;
mod words;

pub use grammar::{EstimateQuery, Query, StartArgs, Verb};
pub use words::Command;

pub(crate) use grammar::FightVerb;
pub(crate) use read::Reader;
