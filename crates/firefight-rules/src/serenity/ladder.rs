//! The ladder of dice: d2, d4 ... d12, d12+d2 and on.

use std::fmt;
use std::str::FromStr;

use firefight_dice::Dice;

use crate::Refusal;
use crate::notation::{as_text, unreadable};

/// A rung of the ladder. 0 is no die.
///
/// ```
/// use firefight_rules::serenity::DieStep;
///
/// let agility: DieStep = "d8".parse()?;
/// let guns: DieStep = "d4".parse()?;
/// assert_eq!(agility.with_skill(guns, 1).to_string(), "d8+d6");
/// assert_eq!(agility.with_skill(guns, -3).to_string(), "d6");
/// # Ok::<(), firefight_rules::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DieStep(i32);

/// Five d12s, on a sheet.
const HIGHEST_WRITTEN: i32 = 30;
/// Forty d12s, after modifiers.
const RUNGS: usize = 241;

static LADDER: [Dice; RUNGS] = {
    let mut ladder = [Dice::NONE; RUNGS];
    let mut rung = 1;
    while rung < RUNGS as u32 {
        ladder[rung as usize] =
            Dice::of((rung - 1) / 6, 12).and(Dice::of(1, (rung - 1) % 6 * 2 + 2));
        rung += 1;
    }
    ladder
};

impl DieStep {
    pub const NONE: Self = Self(0);
    pub const AVERAGE: Self = Self(3);

    #[inline]
    #[must_use]
    pub fn stepped(self, steps: i32) -> Self {
        Self((self.0 + steps).max(0))
    }

    #[inline]
    pub fn dice(self) -> Dice {
        LADDER[(self.0 as usize).min(RUNGS - 1)]
    }

    /// The sum of its dice's sizes.
    #[inline]
    pub fn size(self) -> i32 {
        2 * self.0
    }

    /// An attribute and a skill. Steps fall on the skill, and what it cannot bear comes off the
    /// attribute.
    #[inline]
    pub fn with_skill(self, skill: Self, steps: i32) -> Dice {
        self.stepped((skill.0 + steps).min(0)).dice() + skill.stepped(steps).dice()
    }
}

impl fmt::Display for DieStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dice: Vec<String> = self
            .dice()
            .sides()
            .map(|sides| format!("d{sides}"))
            .collect();
        if dice.is_empty() {
            f.pad("none")
        } else {
            f.pad(&dice.join("+"))
        }
    }
}

impl FromStr for DieStep {
    type Err = Refusal;

    /// `d8`, `8`, `d12+d2`, or `none`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        if matches!(text.to_lowercase().as_str(), "none" | "d0" | "0") {
            return Ok(Self::NONE);
        }
        let as_die = |term: &str| {
            if term.contains(['d', 'D']) || text.contains(['d', 'D']) {
                term.into()
            } else {
                format!("d{term}")
            }
        };
        let dice: Dice = text
            .split('+')
            .map(as_die)
            .collect::<Vec<String>>()
            .join("+")
            .parse()?;
        let step = Self(dice.highest() / 2);
        if step.0 > HIGHEST_WRITTEN {
            return Err(unreadable(text, "is past the limit of 5d12"));
        }
        if step.dice() != dice {
            let advice = "is not on the ladder, which runs d2, d4 ... d12, d12+d2, d12+d4 and on";
            return Err(unreadable(text, advice));
        }
        Ok(step)
    }
}

as_text!(DieStep);
