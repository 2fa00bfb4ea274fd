//! A cache of fixed size that is quick enough to ask on every simulated attack.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// Each key has one place, and takes it from whichever key had it before.
///
/// ```
/// let mut squares = firefight_dice::Recent::<u32, u32>::with_places(64);
/// assert_eq!(*squares.get_or_insert_with(&7, |number| number * number), 49);
/// assert_eq!(*squares.get_or_insert_with(&7, |_| unreachable!()), 49);
/// ```
pub struct Recent<K, V> {
    places: Box<[Option<(K, V)>]>,
}

impl<K: Clone + Eq + Hash, V> Recent<K, V> {
    pub fn with_places(count: usize) -> Self {
        Self {
            places: (0..count).map(|_| None).collect(),
        }
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: &K, value: impl FnOnce(&K) -> V) -> &V {
        let mut hasher = FxHasher::default();
        key.hash(&mut hasher);
        let index = (u64::from(hasher.finish() as u32) * self.places.len() as u64) >> 32;
        let place = &mut self.places[index as usize];
        if place.as_ref().is_none_or(|(kept, _)| kept != key) {
            // A copy, so that on the common path the key can stay in registers.
            fill(place, key.clone(), value);
        }
        &place.as_ref().expect("it has just been filled").1
    }

    pub fn clear(&mut self) {
        self.places.fill_with(|| None);
    }
}

#[cold]
#[inline(never)]
fn fill<K, V>(place: &mut Option<(K, V)>, key: K, value: impl FnOnce(&K) -> V) {
    let value = value(&key);
    *place = Some((key, value));
}
