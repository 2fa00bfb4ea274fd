//! Shadowrun, second edition. The stat blocks here serve every rule set, and [`house`] is one.

mod damage;
pub mod house;
mod setting;
mod sheet;

pub use damage::{DamageCode, DamageLevel, Drain, Track, Wound};
pub use house::{ClassKind, Condition, Harm, Rules, Scene, ShadowrunHouse};
pub use setting::Shadowrun;
pub use sheet::Sheet;
