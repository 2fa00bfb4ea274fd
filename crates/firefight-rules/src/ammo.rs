//! Ammunition: what a weapon holds, and the rounds fired since it was loaded.

use serde::{Deserialize, Serialize};

use crate::limits::{self, WEAPONS};
use crate::{Forbidden, Gauge, Reason, Refusal, names};

/// What one of someone's weapons holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Magazine {
    /// The weapon's place in their list.
    pub(crate) weapon: usize,
    /// With none, it never runs dry.
    pub(crate) capacity: Option<i32>,
    /// Used up when thrown, so never reloaded in a fight.
    pub(crate) is_consumed: bool,
}

impl Magazine {
    pub(crate) fn check_reload(self, name: &str, in_a_fight: bool) -> Result<(), Refusal> {
        if self.capacity.is_none() || (self.is_consumed && in_a_fight) {
            return Forbidden::CannotReload {
                weapon: name.into(),
            }
            .refuse();
        }
        Ok(())
    }
}

/// Rounds fired from each weapon since it was loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u16>", into = "Vec<u16>")]
pub struct Spent([u16; WEAPONS]);

impl Spent {
    /// From each weapon's capacity and what it holds.
    pub fn new(weapons: impl Iterator<Item = (Option<i32>, Option<i32>)>) -> Self {
        let spent = |(capacity, loaded): (Option<i32>, Option<i32>)| {
            capacity
                .zip(loaded)
                .map_or(0, |(capacity, loaded)| (capacity - loaded).max(0) as u16)
        };
        weapons.map(spent).collect::<Vec<_>>().into()
    }

    #[inline]
    fn left(&self, magazine: Magazine) -> Option<i32> {
        Some((magazine.capacity? - i32::from(self.0[magazine.weapon])).max(0))
    }

    /// What a sheet's `loaded` says: nothing for a full weapon.
    pub fn loaded(&self, magazine: Magazine) -> Option<i32> {
        self.left(magazine)
            .filter(|&left| Some(left) != magazine.capacity)
    }

    #[inline]
    pub fn lacks(&self, magazine: Magazine, rounds: i32) -> bool {
        self.left(magazine).is_some_and(|left| left < rounds)
    }

    #[inline]
    pub fn check(&self, magazine: Magazine, needed: i32, name: &str) -> Result<(), Refusal> {
        match self.left(magazine) {
            Some(left) if left < needed => Forbidden::TooFewRounds {
                weapon: name.into(),
                left,
                needed,
            }
            .refuse(),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn fire(&mut self, magazine: Magazine, rounds: i32) {
        if let Some(capacity) = magazine.capacity {
            let spent = &mut self.0[magazine.weapon];
            *spent = (i32::from(*spent) + rounds).min(capacity) as u16;
        }
    }

    pub fn reload(&mut self, weapon: usize) {
        if let Some(spent) = self.0.get_mut(weapon) {
            *spent = 0;
        }
    }

    pub fn set(&mut self, magazine: Magazine, left: &str) -> Result<(), Refusal> {
        let capacity = magazine.capacity.ok_or(Forbidden::UncountedAmmunition)?;
        let spent = &mut self.0[magazine.weapon];
        *spent =
            (capacity - limits::adjusted(capacity - i32::from(*spent), left, 0, capacity)?) as u16;
        Ok(())
    }

    pub fn gauge(&self, magazine: Magazine, name: &str) -> Option<Gauge> {
        Some(Gauge {
            name: name.into(),
            value: self.left(magazine)?,
            size: magazine.capacity?,
        })
    }
}

/// What a sheet's `loaded` says of the rounds in the `worn` weapon of this name, whose capacity may
/// have changed.
pub(crate) fn carried_over<'a>(
    name: &str,
    capacity: Option<i32>,
    mut worn: impl Iterator<Item = (&'a str, Option<i32>)>,
) -> Option<i32> {
    let (_, loaded) = worn.find(|(other, _)| names::fold(other) == names::fold(name))?;
    loaded.filter(|&loaded| capacity.is_some_and(|capacity| loaded < capacity))
}

impl From<Vec<u16>> for Spent {
    fn from(spent: Vec<u16>) -> Self {
        Self(std::array::from_fn(|weapon| {
            spent.get(weapon).copied().unwrap_or(0)
        }))
    }
}

impl From<Spent> for Vec<u16> {
    fn from(Spent(spent): Spent) -> Self {
        spent[..spent
            .iter()
            .rposition(|&rounds| rounds > 0)
            .map_or(0, |last| last + 1)]
            .to_vec()
    }
}
