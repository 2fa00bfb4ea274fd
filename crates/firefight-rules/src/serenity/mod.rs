//! The Serenity Role Playing Game. The stat blocks here serve every rule set, and [`house`] is one.

pub mod house;
mod ladder;
mod setting;
mod sheet;

pub use house::{Condition, Harm, Rules, Scene, SerenityHouse};
pub use ladder::DieStep;
pub use setting::Serenity;
pub use sheet::Sheet;
