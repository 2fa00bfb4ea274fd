//! The importers of the Shadowrun setting. They keep the rulebook's figures, for each rule set to
//! convert.

mod character;
pub(super) mod foundry;
mod gun_class;
mod implants;
pub(super) mod nullsheen;
mod spells;
mod stat_block;
mod weapons;

pub(super) use self::character::Character;
