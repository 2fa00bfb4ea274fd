//! Everything that is wrong with an input, each with its place.

use std::fmt;

use firefight_rules::Refusal;

const MOST_SHOWN: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
pub struct Problems(pub Vec<String>);

impl Problems {
    pub fn one(place: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self(vec![format!("{place}: {message}")])
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0[..self.0.len().min(MOST_SHOWN)].join("\n"))?;
        match self.0.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl From<Problems> for Refusal {
    fn from(problems: Problems) -> Self {
        Self(problems.to_string())
    }
}

impl From<Refusal> for Problems {
    fn from(refusal: Refusal) -> Self {
        Self(vec![refusal.0])
    }
}
