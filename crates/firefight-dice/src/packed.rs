//! A key of many small fields, packed into a few words that are quick to hash and compare.

use std::hash::{Hash, Hasher};

const LANES: usize = 6;
/// One more byte holds the count.
const MOST_BYTES: usize = LANES * 8 - 1;

/// It is made from what the key's own `Hash` feeds it, so a field that is added to a key that
/// derives `Hash` is packed too. Two of these are equal only if their keys are.
///
/// ```
/// use firefight_dice::Packed;
///
/// assert_eq!(Packed::new((1u8, Some(2u16))), Packed::new((1u8, Some(2u16))));
/// assert_ne!(Packed::new((1u8, Some(0u16))), Packed::new((1u8, None)));
/// assert_ne!(Packed::new([[7u64; 9], [0; 9]]), Packed::new([[8u64; 9], [0; 9]]));
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Packed<K> {
    lanes: [u64; LANES],
    /// The key itself, if it did not fit.
    too_long: Option<Box<K>>,
}

impl<K: Hash> Packed<K> {
    #[inline(always)]
    pub fn new(key: K) -> Self {
        let mut packer = Packer::default();
        key.hash(&mut packer);
        let too_long = (packer.bytes > MOST_BYTES).then(|| Box::new(key));
        packer.write_u8(packer.bytes as u8);
        Self {
            lanes: packer.lanes,
            too_long,
        }
    }
}

impl<K: PartialEq> PartialEq for Packed<K> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let differences = (0..LANES).fold(0, |found, lane| {
            found | (self.lanes[lane] ^ other.lanes[lane])
        });
        differences == 0 && self.too_long == other.too_long
    }
}

impl<K> Hash for Packed<K> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.lanes.iter().for_each(|&lane| state.write_u64(lane));
    }
}

/// Deals bytes out to the lanes in turn. The compiler sees through the dealing, which leaves two
/// instructions for a byte.
#[derive(Default)]
struct Packer {
    lanes: [u64; LANES],
    bytes: usize,
}

impl Hasher for Packer {
    #[inline(always)]
    fn write_u8(&mut self, byte: u8) {
        let [first, second, third, fourth, fifth, sixth] = self.lanes;
        self.lanes = [
            second,
            third,
            fourth,
            fifth,
            sixth,
            first << 8 | u64::from(byte),
        ];
        self.bytes += 1;
    }

    /// An enum's variant comes this way, and nearly always fits in a byte.
    #[inline(always)]
    fn write_isize(&mut self, variant: isize) {
        match u8::try_from(variant) {
            Ok(small) if small < u8::MAX => self.write_u8(small),
            _ => {
                self.write_u8(u8::MAX);
                self.write(&variant.to_le_bytes());
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u8(byte);
        }
    }

    fn finish(&self) -> u64 {
        self.lanes.iter().fold(0, |all, lane| all ^ lane)
    }
}

#[cfg(test)]
mod tests {
    use super::Packed;

    /// Lists of nearly all zeros, of every length about the limit, are the likeliest to collide.
    #[test]
    fn packed_keys_are_equal_only_if_their_keys_are() {
        let mut keys: Vec<(Option<u8>, Vec<u8>)> = Vec::new();
        for length in [0, 1, 5, 6, 7, 36, 37, 38, 39, 40, 48, 60] {
            for first in [None, Some(0), Some(1)] {
                for marked in 0..=length {
                    keys.push((
                        first,
                        (0..length).map(|place| u8::from(place == marked)).collect(),
                    ));
                }
            }
        }
        let packed: Vec<_> = keys.iter().map(Packed::new).collect();
        for (one, packed_one) in keys.iter().zip(&packed) {
            for (other, packed_other) in keys.iter().zip(&packed) {
                assert_eq!(packed_one == packed_other, one == other);
            }
        }
    }
}
