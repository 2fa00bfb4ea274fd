//! Rounds fired from each weapon since it was loaded.

use serde::{Deserialize, Serialize};

use crate::limits::{self, WEAPONS};
use crate::{Gauge, Refusal};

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

    /// A weapon with no capacity never runs dry.
    #[inline]
    pub fn left(&self, weapon: usize, capacity: Option<i32>) -> Option<i32> {
        capacity.map(|capacity| (capacity - i32::from(self.0[weapon])).max(0))
    }

    /// What a sheet's `loaded` says: nothing for a full weapon.
    pub fn loaded(&self, weapon: usize, capacity: Option<i32>) -> Option<i32> {
        self.left(weapon, capacity)
            .filter(|&left| Some(left) != capacity)
    }

    #[inline]
    pub fn check(
        &self,
        weapon: usize,
        capacity: Option<i32>,
        rounds: i32,
        name: &str,
    ) -> Result<(), Refusal> {
        match self.left(weapon, capacity) {
            Some(left) if left < rounds => {
                refuse!("the {name} has {left} left, and this needs {rounds}: reload it")
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn fire(&mut self, weapon: usize, capacity: Option<i32>, rounds: i32) {
        if let Some(capacity) = capacity {
            self.0[weapon] = (i32::from(self.0[weapon]) + rounds).min(capacity) as u16;
        }
    }

    pub fn reload(&mut self, weapon: usize) {
        if let Some(spent) = self.0.get_mut(weapon) {
            *spent = 0;
        }
    }

    pub fn set(&mut self, weapon: usize, capacity: Option<i32>, left: &str) -> Result<(), Refusal> {
        let Some(capacity) = capacity else {
            refuse!("that weapon does not count its ammunition")
        };
        let now = capacity - i32::from(self.0[weapon]);
        self.0[weapon] = (capacity - limits::adjusted(now, left, 0, capacity)?) as u16;
        Ok(())
    }

    pub fn gauge(&self, weapon: usize, capacity: Option<i32>, name: &str) -> Option<Gauge> {
        Some(Gauge {
            name: name.into(),
            value: self.left(weapon, capacity)?,
            size: capacity?,
        })
    }
}

/// What a sheet's `loaded` says of the rounds in the `worn` weapon of this name, whose capacity may have changed.
pub(crate) fn carried_over<'a>(
    name: &str,
    capacity: Option<i32>,
    mut worn: impl Iterator<Item = (&'a str, Option<i32>)>,
) -> Option<i32> {
    let (_, loaded) =
        worn.find(|(other, _)| crate::names::fold(other) == crate::names::fold(name))?;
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
