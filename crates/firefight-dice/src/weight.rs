//! A chance, as a float or exactly.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

pub trait Weight: Clone + fmt::Display + Send + Sync + 'static {
    /// `ways` faces out of a die's `sides`.
    fn ratio(ways: u32, sides: u32) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn add(&mut self, other: &Self);
    fn to_f64(&self) -> f64;

    fn zero() -> Self {
        Self::ratio(0, 1)
    }

    fn one() -> Self {
        Self::ratio(1, 1)
    }
}

impl Weight for f64 {
    #[inline]
    fn ratio(ways: u32, sides: u32) -> Self {
        f64::from(ways) / f64::from(sides)
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline]
    fn to_f64(&self) -> f64 {
        // Rounding can carry a sum of chances just past certainty.
        self.min(1.0)
    }
}

/// Every die's size is a product of these, so a denominator is three exponents and no sum needs a
/// GCD.
const PRIMES: [u32; 3] = [2, 3, 5];

/// An exact fraction, reduced only for display.
#[derive(Clone, Debug)]
pub struct Exact {
    numerator: BigUint,
    exponents: [u32; 3],
}

fn scale(mut number: BigUint, [twos, threes, fives]: [u32; 3]) -> BigUint {
    for (prime, exponent) in [(3u64, threes), (5, fives)] {
        match prime.checked_pow(exponent) {
            Some(1) => {}
            Some(small) => number *= small,
            None => number *= BigUint::from(prime).pow(exponent),
        }
    }
    number << twos
}

impl Exact {
    fn denominator(&self) -> BigUint {
        scale(1u32.into(), self.exponents)
    }
}

impl Weight for Exact {
    fn ratio(ways: u32, mut sides: u32) -> Self {
        let exponents = PRIMES.map(|prime| {
            let mut exponent = 0;
            while sides.is_multiple_of(prime) {
                sides /= prime;
                exponent += 1;
            }
            exponent
        });
        debug_assert_eq!(sides, 1, "no die has that many sides");
        Self {
            numerator: ways.into(),
            exponents,
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            numerator: &self.numerator * &other.numerator,
            exponents: std::array::from_fn(|i| self.exponents[i] + other.exponents[i]),
        }
    }

    fn add(&mut self, other: &Self) {
        let common: [u32; 3] = std::array::from_fn(|i| self.exponents[i].max(other.exponents[i]));
        let gap = |from: [u32; 3]| std::array::from_fn(|i| common[i] - from[i]);
        if common != self.exponents {
            self.numerator = scale(std::mem::take(&mut self.numerator), gap(self.exponents));
            self.exponents = common;
        }
        if common == other.exponents {
            self.numerator += &other.numerator;
        } else {
            self.numerator += scale(other.numerator.clone(), gap(other.exponents));
        }
    }

    fn to_f64(&self) -> f64 {
        // Both parts can be past a float's range, so divide first.
        const BITS: i32 = 900;
        ((&self.numerator << BITS) / self.denominator())
            .to_f64()
            .unwrap_or(0.0)
            * 0.5f64.powi(BITS)
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let denominator = self.denominator();
        if self.numerator.is_zero() || self.numerator == denominator {
            return write!(f, "{}", &self.numerator / denominator);
        }
        let common = self.numerator.gcd(&denominator);
        write!(f, "{}/{}", &self.numerator / &common, denominator / &common)
    }
}
