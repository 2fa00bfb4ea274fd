//! The crate through its public interface. Tests of whole commands are in the binary's crate.

mod drafts;
mod schema;
mod stat_blocks;
