//! Damage codes, and their notation.

use std::fmt;
use std::str::FromStr;

use crate::notation::{as_text, unreadable, words};
use crate::{Refusal, limits};

words! {
    DamageLevel "damage level" {
        None "none", Light "light", Moderate "moderate", Serious "serious", Deadly "deadly",
    }
}
words! { Track "kind of damage" { Physical "physical", Stun "stun" } }

impl DamageLevel {
    /// Light is 1 and Deadly is 4. Anything past an end is that end.
    #[inline]
    pub fn from_rank(rank: i32) -> Self {
        Self::ALL[rank.clamp(0, 4) as usize]
    }

    #[inline]
    #[must_use]
    pub fn staged(self, levels: i32) -> Self {
        Self::from_rank(self as i32 + levels)
    }

    fn letter(self) -> &'static str {
        ["-", "L", "M", "S", "D"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["no", "Light", "Moderate", "Serious", "Deadly"][self as usize]
    }
}

/// A level and a track with no Power: a spell's `M Stun`, or what is left of a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wound {
    pub level: DamageLevel,
    pub track: Track,
}

impl Wound {
    #[inline]
    pub(super) fn at_power(self, power: i32) -> DamageCode {
        DamageCode {
            power,
            by_strength: false,
            level: self.level,
            track: self.track,
        }
    }
}

/// `5M`, `4M Stun` or `(Str+1)M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageCode {
    /// The Power, or what is added to Strength.
    pub power: i32,
    pub by_strength: bool,
    pub level: DamageLevel,
    pub track: Track,
}

impl DamageCode {
    #[must_use]
    pub fn wielded(self, strength: i32) -> Self {
        Self {
            power: (self.power + if self.by_strength { strength } else { 0 }).max(1),
            by_strength: false,
            ..self
        }
    }
}

/// A spell's `+1 S`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drain {
    pub modifier: i32,
    pub level: DamageLevel,
}

as_text!(Wound, DamageCode, Drain);

/// Splits off the level and track that end every code, leaving the rest in lower case without
/// spaces.
fn split(text: &str) -> Option<(String, Wound)> {
    let text: String = text
        .to_lowercase()
        .replace('\u{2212}', "-")
        .split_whitespace()
        .collect();
    let without = |word: &str| {
        text.strip_suffix(word)
            .or_else(|| text.strip_suffix(&format!("({word})")))
    };
    let track = if without("stun").is_some() {
        Track::Stun
    } else {
        Track::Physical
    };
    let text = without("stun")
        .or_else(|| without("physical"))
        .unwrap_or(&text);
    DamageLevel::ALL[1..].iter().find_map(|&level| {
        let rest = text
            .strip_suffix(&level.to_string())
            .or_else(|| text.strip_suffix(&level.letter().to_lowercase()))?;
        Some((rest.to_owned(), Wound { level, track }))
    })
}

impl FromStr for Wound {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match split(text) {
            Some((rest, wound)) if rest.is_empty() => Ok(wound),
            _ => Err(unreadable(
                text,
                "is not a damage level: write L, M, S or D, and Stun after it if it is",
            )),
        }
    }
}

impl FromStr for DamageCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = || {
            let (power, wound) = split(text)?;
            let power = power
                .strip_prefix('(')
                .and_then(|inner| inner.strip_suffix(')'))
                .unwrap_or(&power);
            match power
                .strip_prefix("strength")
                .or_else(|| power.strip_prefix("str"))
            {
                Some("") => Some((0, true, wound)),
                Some(bonus) if bonus.starts_with(['+', '-']) => {
                    Some((bonus.parse().ok()?, true, wound))
                }
                Some(_) => None,
                None => Some((power.parse().ok()?, false, wound)),
            }
        };
        let Some((power, by_strength, Wound { level, track })) = read() else {
            let advice = "is not a damage code: write a Power and L, M, S or D, \
                          as in 5M, 4M Stun or (Str+1)M";
            return Err(unreadable(text, advice));
        };
        let power = limits::check(
            power,
            if by_strength { -limits::RATING } else { 1 },
            limits::RATING,
        )
        .map_err(|why| Refusal::InPart {
            part: "Power",
            text: text.into(),
            cause: Box::new(why),
        })?;
        Ok(Self {
            power,
            by_strength,
            level,
            track,
        })
    }
}

impl FromStr for Drain {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = |(rest, wound): (String, Wound)| {
            Some((
                if rest.is_empty() {
                    0
                } else {
                    rest.parse().ok()?
                },
                wound.level,
            ))
        };
        let Some((modifier, level)) = split(text).and_then(read) else {
            return Err(unreadable(
                text,
                "is not a Drain code: write a modifier and a level, as in +1 S",
            ));
        };
        Ok(Self {
            modifier: limits::check(modifier, -limits::RATING, limits::RATING)?,
            level,
        })
    }
}

impl fmt::Display for Wound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.level.letter(),
            if self.track == Track::Stun {
                " Stun"
            } else {
                ""
            }
        )
    }
}

impl fmt::Display for DamageCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wound = Wound {
            level: self.level,
            track: self.track,
        };
        match (self.by_strength, self.power) {
            (false, power) => write!(f, "{power}{wound}"),
            (true, 0) => write!(f, "(Str){wound}"),
            (true, bonus) => write!(f, "(Str{bonus:+}){wound}"),
        }
    }
}

impl fmt::Display for Drain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:+} {}", self.modifier, self.level.letter())
    }
}
