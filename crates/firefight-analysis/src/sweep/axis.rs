//! A key of a sweep, and the values that it takes.

use std::str::FromStr;

use crate::Error;

pub(super) const MOST_CELLS: usize = 250_000;

/// It is written `KEY=1..6`, `KEY=0..100:10`, `KEY=d4..d12`, or as a list: `KEY=dodge,parry`.
///
/// ```
/// let axis: firefight_analysis::Axis = "attacker.agility=d4..d8,d12".parse()?;
/// assert_eq!(axis.values, ["d4", "d6", "d8", "d12"]);
/// # Ok::<(), firefight_analysis::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some((key, list)) = text.split_once('=') else {
            return Err(Error::NotAnAxis { text: text.into() });
        };
        let mut axis = Self {
            key: key.trim().into(),
            values: Vec::new(),
        };
        for item in list.split(',').map(str::trim) {
            if item.contains("..") {
                axis.add_range(item)?;
            } else if !item.is_empty() {
                axis.values.push(item.into());
            }
        }
        if axis.values.is_empty() {
            return Err(Error::NoValues { text: text.into() });
        }
        Ok(axis)
    }
}

impl Axis {
    fn add_range(&mut self, text: &str) -> Result<(), Error> {
        let range = Range::parse(text).ok_or_else(|| Error::NotARange { text: text.into() })?;
        if range.first > range.last {
            return Err(Error::BackwardRange { text: text.into() });
        }
        let added = u64::from(range.last.abs_diff(range.first)) / range.step as u64 + 1;
        let count = self.values.len() as u64 + added;
        if count > MOST_CELLS as u64 {
            return Err(Error::TooManyValues {
                key: self.key.clone(),
                count,
                most: MOST_CELLS,
            });
        }
        let prefix = if range.is_of_dice { "d" } else { "" };
        let numbers = (range.first..=range.last).step_by(range.step);
        self.values
            .extend(numbers.map(|number| format!("{prefix}{number}")));
        Ok(())
    }
}

struct Range {
    first: i32,
    last: i32,
    step: usize,
    is_of_dice: bool,
}

impl Range {
    fn parse(text: &str) -> Option<Self> {
        const DIE: [char; 2] = ['d', 'D'];
        let number = |text: &str| text.trim().trim_start_matches(DIE).parse::<i32>().ok();
        let (first, rest) = text.split_once("..")?;
        let rest = rest.trim_start_matches('=');
        let is_of_dice = first.starts_with(DIE);
        let usual_step = if is_of_dice { "2" } else { "1" };
        let (last, step) = rest.split_once(':').unwrap_or((rest, usual_step));
        Some(Self {
            first: number(first)?,
            last: number(last)?,
            step: number(step).filter(|&step| step > 0)? as usize,
            is_of_dice,
        })
    }
}
