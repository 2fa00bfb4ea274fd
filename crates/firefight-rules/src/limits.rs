//! The most that a fight may hold. `docs/limits.md` lists these for users.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::Refusal;

pub const COMBATANTS: usize = 1000;
pub const WEAPONS: usize = 24;
pub const SPELLS: usize = 100;
/// Attributes, skills, armor, Power and modifiers.
pub const RATING: i32 = 100;
pub const AMMO: i32 = 10_000;
pub const DISTANCE: i32 = 100_000;
pub const WOUNDS: i32 = 1000;
pub const NAME_LENGTH: usize = 100;
pub const NOTES_LENGTH: usize = 10_000;

pub fn check(value: i64, least: i32, most: i32) -> Result<i32, Refusal> {
    if !(least.into()..=most.into()).contains(&value) {
        return Err(Refusal::PastLimit { value, least, most });
    }
    Ok(value as i32)
}

/// A whole number as someone typed it.
pub fn number(text: &str, least: i32, most: i32) -> Result<i32, Refusal> {
    match text.trim().parse() {
        Ok(value) => check(value, least, most),
        Err(_) => Err(Refusal::NotANumber {
            text: text.into(),
            least,
            most,
        }),
    }
}

/// A figure as the GM sets it. A sign adds to `now` or takes from it, and `=` comes before a plain
/// negative number.
pub fn adjusted(now: i32, text: &str, least: i32, most: i32) -> Result<i32, Refusal> {
    let text = text.trim();
    if !text.starts_with(['+', '-']) {
        return number(text.strip_prefix('=').unwrap_or(text), least, most);
    }
    let change = number(text, -AMMO, AMMO)?;
    check((now + change).max(least).into(), least, most)
}

/// For `deserialize_with`, on an `i32` or an `Option<i32>` that has a default.
pub fn within<'de, const LEAST: i32, const MOST: i32, D: Deserializer<'de>, T: From<i32>>(
    from: D,
) -> Result<T, D::Error> {
    check(i64::deserialize(from)?, LEAST, MOST)
        .map(T::from)
        .map_err(D::Error::custom)
}

pub fn rating<'de, D: Deserializer<'de>, T: From<i32>>(from: D) -> Result<T, D::Error> {
    within::<0, RATING, D, T>(from)
}

pub fn positive<'de, D: Deserializer<'de>, T: From<i32>>(from: D) -> Result<T, D::Error> {
    within::<1, RATING, D, T>(from)
}

pub(crate) fn check_count(what: &str, count: usize, most: usize) -> Result<(), crate::Defect> {
    if count > most {
        return Err(crate::Defect::new(
            what,
            format!("{count} {what} is past the limit of {most}"),
        ));
    }
    Ok(())
}
