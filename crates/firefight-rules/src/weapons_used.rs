//! The attacks made so far in a phase, since a limit on shots belongs to the weapon.

use serde::{Deserialize, Serialize};

/// No phase allows more attacks. Only those that the GM forces go uncounted.
const MOST_ATTACKS: usize = 10;
const NO_WEAPON: u8 = u8::MAX;

/// The weapon of each attack, in order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct WeaponsUsed([u8; MOST_ATTACKS]);

impl WeaponsUsed {
    /// Notes an attack, after so many `earlier` ones.
    #[inline]
    pub fn note(&mut self, earlier: u8, weapon: usize) {
        if let Some(place) = self.0.get_mut(usize::from(earlier)) {
            *place = weapon as u8;
        }
    }

    #[inline]
    pub fn times(&self, weapon: usize) -> i32 {
        self.0
            .iter()
            .filter(|&&used| usize::from(used) == weapon)
            .count() as i32
    }
}

impl Default for WeaponsUsed {
    fn default() -> Self {
        Self([NO_WEAPON; MOST_ATTACKS])
    }
}

impl From<Vec<u8>> for WeaponsUsed {
    fn from(used: Vec<u8>) -> Self {
        Self(std::array::from_fn(|attack| {
            used.get(attack).copied().unwrap_or(NO_WEAPON)
        }))
    }
}

impl From<WeaponsUsed> for Vec<u8> {
    fn from(used: WeaponsUsed) -> Self {
        used.0
            .into_iter()
            .filter(|&weapon| weapon != NO_WEAPON)
            .collect()
    }
}
