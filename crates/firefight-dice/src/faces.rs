//! The faces behind a result: rolling them, scoring them, and reading them as people type them.

use rand::{Rng, RngExt};

use crate::{Answer, Dice, Pool, Question, Request};

pub(crate) fn exploding(rng: &mut impl Rng) -> i32 {
    let mut total = 0;
    while total % 6 == 0 {
        total += rng.random_range(1..=6);
    }
    total
}

impl Request {
    pub(crate) fn roll(&self, rng: &mut impl Rng) -> Answer {
        let faces = match self {
            Self::Total(dice) => dice.sides().map(|sides| rng.random_range(1..=sides)).collect(),
            Self::Successes(pool) => (0..pool.dice).map(|_| exploding(rng)).collect(),
            Self::Choice { .. } => Vec::new(),
        };
        self.score(faces, false)
    }

    pub(crate) fn score(&self, faces: Vec<i32>, typed: bool) -> Answer {
        let result = match self {
            Self::Total(dice) => faces.iter().sum::<i32>() + dice.bonus(),
            Self::Successes(pool) => faces.iter().filter(|&&face| face >= pool.target.into()).count() as i32,
            Self::Choice { usual, .. } => *usual as i32,
        };
        Answer { result, faces, typed }
    }

    /// Whether there is nothing to roll.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Total(dice) => dice.count() == 0,
            Self::Successes(pool) => pool.dice == 0,
            Self::Choice { .. } => false,
        }
    }
}

/// An answer that the dice could not have given.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct BadAnswer(String);

macro_rules! bad {
    ($($message:tt)*) => { Err(BadAnswer(format!($($message)*))) };
}

impl Question {
    /// Reads faces (`6+3 4 1`), a result (`2`, or `=2` where that could be a face) or an option.
    ///
    /// With `faces_only` nothing in the reply depends on the target number, so that it can stay secret.
    pub fn read(&self, text: &str, faces_only: bool) -> Result<Answer, BadAnswer> {
        let text = text.trim();
        let as_result = text.strip_prefix('=');
        let typed_result = |result| Ok(Answer { result, faces: Vec::new(), typed: true });
        let numbers = || numbers(as_result.unwrap_or(text));
        match &self.request {
            Request::Choice { options, usual } => typed_result(option(options, *usual, text)? as i32),
            Request::Total(dice) => match numbers()?[..] {
                [total] if as_result.is_some() || dice.count() > 1 => {
                    if !(dice.lowest()..=dice.highest()).contains(&total) {
                        return bad!("{dice} cannot total {total}: it gives {} to {}", dice.lowest(), dice.highest());
                    }
                    typed_result(total)
                }
                ref faces => Ok(self.request.score(fit(*dice, faces)?, true)),
            },
            // A phone's keypad may have no space bar, so a digit for each die will do.
            Request::Successes(pool)
                if pool.dice > 1
                    && text.len() == pool.dice.into()
                    && text.bytes().all(|digit| (b'1'..=b'9').contains(&digit)) =>
            {
                let faces: Vec<i32> = text.bytes().map(|digit| (digit - b'0').into()).collect();
                Ok(self.request.score(finished(*pool, &faces, faces_only)?, true))
            }
            Request::Successes(pool) => match numbers()?[..] {
                [count] if !faces_only && (as_result.is_some() || pool.dice > 1 || count == 0) => {
                    if count > pool.dice.into() {
                        return bad!("{} dice cannot give {count} successes", pool.dice);
                    }
                    typed_result(count)
                }
                _ if as_result.is_some() => bad!("give each die's face, not a result"),
                ref faces => Ok(self.request.score(finished(*pool, faces, faces_only)?, true)),
            },
        }
    }
}

fn numbers(text: &str) -> Result<Vec<i32>, BadAnswer> {
    let number = |word: &str| {
        let parts: Result<Vec<u8>, _> = word.split('+').map(str::parse).collect();
        match (word.parse::<u16>(), parts.as_deref()) {
            (Ok(whole), _) => Ok(whole.into()),
            (_, Ok([sixes @ .., last @ 1..=6])) if sixes.len() < 100 && sixes.iter().all(|&face| face == 6) => {
                Ok(6 * sixes.len() as i32 + i32::from(*last))
            }
            _ => bad!("`{word}` is not a face or a number; write a 6 rolled again as 6+3 or 9"),
        }
    };
    text.split([' ', ',', '\t', '*', '#']).filter(|word| !word.is_empty()).map(number).collect()
}

/// Faces in any order, matched to the dice.
fn fit(dice: Dice, faces: &[i32]) -> Result<Vec<i32>, BadAnswer> {
    if faces.len() != dice.count() as usize {
        return bad!("{dice} needs {} faces or their total, not {}", dice.count(), faces.len());
    }
    let misfit =
        |faces: &[i32]| faces.iter().copied().zip(dice.sides()).find(|(face, sides)| !(1..=*sides).contains(face));
    let mut faces = faces.to_vec();
    if misfit(&faces).is_some() {
        faces.sort_by(|a, b| b.cmp(a));
    }
    match misfit(&faces) {
        Some((face, sides)) => bad!("a d{sides} cannot show {face}"),
        None => Ok(faces),
    }
}

fn finished(pool: Pool, faces: &[i32], every_six: bool) -> Result<Vec<i32>, BadAnswer> {
    if faces.len() != usize::from(pool.dice) {
        return bad!("that is {} faces for {} dice", faces.len(), pool.dice);
    }
    match faces.iter().find(|&&face| face % 6 == 0 && (every_six || face < pool.target.into())) {
        Some(0) => bad!("a die cannot show 0"),
        Some(face) => bad!("roll that 6 again and add it: write {} if it shows 3", face + 3),
        None => Ok(faces.to_vec()),
    }
}

fn option(options: &[String], usual: usize, text: &str) -> Result<usize, BadAnswer> {
    let text = text.to_lowercase();
    let starts: Vec<usize> = (0..options.len()).filter(|&i| options[i].starts_with(&text)).collect();
    match (options.iter().position(|option| *option == text), &starts[..]) {
        _ if text.is_empty() => Ok(usual),
        (Some(only), _) | (None, &[only]) => Ok(only),
        _ => bad!("`{text}` is not one of: {}", options.join(", ")),
    }
}
