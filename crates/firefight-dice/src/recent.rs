//! A cache of fixed size that is quick enough to ask on every simulated attack.

use std::hash::{Hash, Hasher};

/// 2^64 over the golden ratio, which spreads near numbers far apart.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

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
        let mut hasher = FieldHasher::default();
        key.hash(&mut hasher);
        let index = ((hasher.finish() >> 32) * self.places.len() as u64) >> 32;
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

/// Made for keys of many small fields. Each field has a weight of its own, which the compiler works
/// out, so that no field waits on the one before as in the usual hashers.
struct FieldHasher {
    sum: u64,
    weight: u32,
}

impl Default for FieldHasher {
    fn default() -> Self {
        Self { sum: 0, weight: 1 }
    }
}

macro_rules! write_as_u64 {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, field: $type) {
            self.write_u64(field as u64);
        }
    )*};
}

impl Hasher for FieldHasher {
    #[inline(always)]
    fn write_u64(&mut self, field: u64) {
        // A step of the MINSTD generator. Its numbers are small enough to sit in an instruction.
        self.weight = (u64::from(self.weight) * 48_271 % 0x7FFF_FFFF) as u32;
        self.sum = self
            .sum
            .wrapping_add(field.wrapping_mul((self.weight | 1).into()));
    }

    write_as_u64!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        (self.sum ^ self.sum >> 32).wrapping_mul(GOLDEN)
    }
}
