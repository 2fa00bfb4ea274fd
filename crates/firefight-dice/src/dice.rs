//! The two kinds of roll: dice that are added up, and a pool that counts successes.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A handful of d2 to d12 and a flat bonus, added up.
///
/// Packed as one byte for the count of each size with the bonus above them, so that joining two
/// handfuls is one addition.
///
/// ```
/// let dice: firefight_dice::Dice = "d8+2d6+1".parse()?;
/// assert_eq!((dice.lowest(), dice.highest()), (4, 21));
/// # Ok::<(), firefight_dice::BadDice>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice(pub(crate) u64);

const BONUS_SHIFT: u32 = 48;

impl Dice {
    pub const NONE: Self = Self(0);
    /// The most that notation may name. Two such handfuls still fit in the packing.
    pub const MOST: u32 = 100;
    pub const MOST_BONUS: u32 = 1000;

    /// `count` dice of an even size from 2 to 12.
    #[inline]
    pub const fn of(count: u32, sides: u32) -> Self {
        Self((count as u64) << (4 * (sides - 2)))
    }

    #[inline]
    pub const fn flat(bonus: u32) -> Self {
        Self((bonus as u64) << BONUS_SHIFT)
    }

    /// Addition, for constants.
    #[inline]
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline]
    pub fn bonus(self) -> i32 {
        (self.0 >> BONUS_SHIFT) as i32
    }

    #[inline]
    pub fn count(self) -> i32 {
        // The multiplication adds the six count bytes up in the sixth.
        (self.0.wrapping_mul(0x0101_0101_0101) >> 40) as u8 as i32
    }

    /// Each die's size, largest first.
    pub fn sides(self) -> impl Iterator<Item = i32> {
        self.groups()
            .flat_map(|(count, sides)| std::iter::repeat_n(sides, count))
    }

    pub fn lowest(self) -> i32 {
        self.count() + self.bonus()
    }

    #[inline]
    pub fn highest(self) -> i32 {
        self.groups()
            .map(|(count, sides)| count as i32 * sides)
            .sum::<i32>()
            + self.bonus()
    }

    /// The handful without its `fewer` largest dice. With none left the bonus goes too.
    pub fn without(self, fewer: usize) -> Self {
        let mut left = Self::NONE;
        let mut to_drop = fewer;
        for (count, sides) in self.groups() {
            left = left + Self::of(count.saturating_sub(to_drop) as u32, sides as u32);
            to_drop = to_drop.saturating_sub(count);
        }
        if fewer > 0 && left == Self::NONE {
            left
        } else {
            left + Self::flat(self.bonus() as u32)
        }
    }

    fn groups(self) -> impl Iterator<Item = (usize, i32)> {
        let counts = self.0.to_le_bytes();
        (0..6)
            .rev()
            .map(move |size| (counts[size].into(), 2 * size as i32 + 2))
            .filter(|&(count, _)| count > 0)
    }
}

impl Add for Dice {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.and(other)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut terms: Vec<String> = self
            .groups()
            .map(|(count, sides)| {
                if count == 1 {
                    format!("d{sides}")
                } else {
                    format!("{count}d{sides}")
                }
            })
            .collect();
        if self.bonus() > 0 || terms.is_empty() {
            terms.push(self.bonus().to_string());
        }
        f.pad(&terms.join("+"))
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message(|text| format!("`{text}`")))]
pub enum BadDice {
    Notation(String),
    Size(u32),
    TooMany(String),
}

impl BadDice {
    pub fn message(&self, quoted: impl Fn(&str) -> String) -> String {
        match self {
            Self::Notation(text) => format!(
                "{} is not dice: write them as d6, 2d6 or d12+d2",
                quoted(text)
            ),
            Self::Size(sides) => {
                format!("there is no d{sides}: the dice are d2, d4, d6, d8, d10 and d12")
            }
            Self::TooMany(text) => {
                let limit = format!("{} dice and a bonus of {}", Dice::MOST, Dice::MOST_BONUS);
                format!("{} is past the limit of {limit}", quoted(text))
            }
        }
    }
}

impl FromStr for Dice {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        let number = |digits: &str| {
            digits
                .trim()
                .parse::<u32>()
                .map_err(|_| BadDice::Notation(text.into()))
        };
        let mut sum = Self::NONE;
        for term in text.split('+') {
            let (amount, room, sides) = match term.split_once(['d', 'D']) {
                Some((count, sides)) => {
                    let count = if count.trim().is_empty() {
                        1
                    } else {
                        number(count)?
                    };
                    (count, Self::MOST - sum.count() as u32, Some(number(sides)?))
                }
                None => (number(term)?, Self::MOST_BONUS - sum.bonus() as u32, None),
            };
            if amount > room {
                return Err(BadDice::TooMany(text.into()));
            }
            sum = sum
                + match sides {
                    Some(sides @ (2 | 4 | 6 | 8 | 10 | 12)) => Self::of(amount, sides),
                    Some(sides) => return Err(BadDice::Size(sides)),
                    None => Self::flat(amount),
                };
        }
        Ok(sum)
    }
}

impl TryFrom<String> for Dice {
    type Error = BadDice;

    fn try_from(text: String) -> Result<Self, BadDice> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

/// Six-sided dice that each succeed at the target number or more. A 6 is rolled again and added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pool {
    pub dice: u16,
    pub target: u16,
}

impl Pool {
    /// A negative count is no dice, and a target number is at least 1.
    #[inline]
    pub fn new(dice: i32, target: i32) -> Self {
        Self {
            dice: dice.max(0) as u16,
            target: target.max(1) as u16,
        }
    }

    /// Whether a face settles a die: a 6 that was not rolled again may not.
    pub(crate) fn can_read(self, face: i32) -> bool {
        face % 6 != 0 || face >= self.target.into()
    }

    /// The successes to be expected.
    #[inline]
    pub fn mean(self) -> f64 {
        let (sixes, misses) = self.climb();
        f64::from(self.dice) * f64::from(6 - misses) / 6f64.powi(sixes as i32 + 1)
    }

    /// The 6s that a die must show to come near the target, and the faces that then still fall
    /// short.
    #[inline]
    pub(crate) fn climb(self) -> (u32, u32) {
        (
            u32::from(self.target - 1) / 6,
            u32::from(self.target - 1) % 6,
        )
    }
}
