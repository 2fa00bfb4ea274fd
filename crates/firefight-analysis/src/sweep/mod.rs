//! One subject at every combination of some values.

mod axis;
mod grid;
mod key;
mod plan;
mod recast;
mod run;

pub use self::axis::Axis;
pub use self::grid::Grid;
pub(crate) use self::run::run;
