//! Faces, results and choices, as people type them.

use crate::counted::counted;
use crate::{Answer, Dice, Pool, Question, Request};

/// An answer that the dice could not have given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadAnswer {
    #[error("{dice} cannot total {total}: it gives {} to {}", dice.lowest(), dice.highest())]
    ImpossibleTotal { dice: Dice, total: i32 },
    #[error("{} cannot give {count} successes", counted(*dice, "die", "dice"))]
    TooManySuccesses { dice: u16, count: i32 },
    #[error("give each die's face, not a result")]
    FacesWanted,
    #[error("`{word}` is not a face or a number; write a 6 rolled again as 6+3 or 9")]
    NotAFace { word: String },
    #[error("`{text}` is not a total or a number of successes")]
    NotAResult { text: String },
    #[error("{dice} needs {}, not {given}", counted(dice.count(), "face", "faces"))]
    FacesForDice { dice: Dice, given: usize },
    #[error(
        "that is {} for {}",
        counted(*given as i64, "face", "faces"),
        counted(*dice, "die", "dice")
    )]
    FacesForPool { dice: u16, given: usize },
    #[error("a d{sides} cannot show {face}")]
    ImpossibleFace { sides: i32, face: i32 },
    #[error("a die cannot show 0")]
    Zero,
    #[error("roll that 6 again and add it: write {} if it shows 3", face + 3)]
    UnfinishedSix { face: i32 },
    #[error("`{text}` is not one of: {}", options.join(", "))]
    NotAnOption { text: String, options: Vec<String> },
}

/// What typed numbers may stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// One number for several dice is their result.
    FacesOrResult,
    /// They were typed where faces are asked for, so `11` is two 1s.
    Faces,
    /// Faces, with every 6 rolled again, so that no reply depends on a secret target number.
    BlindFaces,
}

impl Question {
    /// Reads faces (`6+3 4 1`), a result (`2`, or `=2` where that could be a face) or an option.
    pub fn read(&self, text: &str, reading: Reading) -> Result<Answer, BadAnswer> {
        let text = text.trim();
        let stated = text.strip_prefix('=');
        let result = |result| {
            Ok(Answer {
                result,
                faces: Vec::new(),
                typed: true,
            })
        };
        let read_numbers = || match stated {
            Some(text) => numbers(text).map_err(|_| BadAnswer::NotAResult { text: text.into() }),
            None => numbers(text),
        };
        let may_be_result = stated.is_some() || reading == Reading::FacesOrResult;
        match self.request {
            Request::Choice { ref options, usual } => result(option(options, usual, text)? as i32),
            Request::Total(dice) => {
                let run = digits(text, dice.count()).filter(|_| !may_be_result);
                match run.map_or_else(read_numbers, Ok)?[..] {
                    [total] if stated.is_some() || (may_be_result && dice.count() > 1) => {
                        if !(dice.lowest()..=dice.highest()).contains(&total) {
                            return Err(BadAnswer::ImpossibleTotal { dice, total });
                        }
                        result(total)
                    }
                    ref faces => Ok(self.request.score(fit(dice, faces)?, true)),
                }
            }
            Request::Successes(pool) => {
                let is_blind = reading == Reading::BlindFaces;
                match digits(text, pool.dice.into()).map_or_else(read_numbers, Ok)?[..] {
                    [count]
                        if may_be_result
                            && !is_blind
                            && (stated.is_some() || pool.dice > 1 || count == 0) =>
                    {
                        if count > pool.dice.into() {
                            return Err(BadAnswer::TooManySuccesses {
                                dice: pool.dice,
                                count,
                            });
                        }
                        result(count)
                    }
                    _ if stated.is_some() => Err(BadAnswer::FacesWanted),
                    ref faces => Ok(self.request.score(finished(pool, faces, is_blind)?, true)),
                }
            }
        }
    }
}

/// A phone's keypad may have no space bar, so a digit for each die will do.
fn digits(text: &str, dice: i32) -> Option<Vec<i32>> {
    let is_run = dice > 1
        && text.len() == dice as usize
        && text.bytes().all(|digit| (b'1'..=b'9').contains(&digit));
    is_run.then(|| text.bytes().map(|digit| (digit - b'0').into()).collect())
}

fn numbers(text: &str) -> Result<Vec<i32>, BadAnswer> {
    let number = |word: &str| {
        let parts: Result<Vec<u8>, _> = word.split('+').map(str::parse).collect();
        match (word.parse::<u16>(), parts.as_deref()) {
            (Ok(whole), _) => Ok(whole.into()),
            (_, Ok([sixes @ .., last @ 1..=6]))
                if sixes.len() < 100 && sixes.iter().all(|&face| face == 6) =>
            {
                Ok(6 * sixes.len() as i32 + i32::from(*last))
            }
            _ => Err(BadAnswer::NotAFace { word: word.into() }),
        }
    };
    text.split([' ', ',', '\t', '*', '#'])
        .filter(|word| !word.is_empty())
        .map(number)
        .collect()
}

/// Faces in any order, matched to the dice.
fn fit(dice: Dice, faces: &[i32]) -> Result<Vec<i32>, BadAnswer> {
    if faces.len() != dice.count() as usize {
        return Err(BadAnswer::FacesForDice {
            dice,
            given: faces.len(),
        });
    }
    let misfit = |faces: &[i32]| {
        faces
            .iter()
            .copied()
            .zip(dice.sides())
            .find(|(face, sides)| !(1..=*sides).contains(face))
    };
    let mut faces = faces.to_vec();
    if misfit(&faces).is_some() {
        faces.sort_by(|a, b| b.cmp(a));
    }
    match misfit(&faces) {
        Some((face, sides)) => Err(BadAnswer::ImpossibleFace { sides, face }),
        None => Ok(faces),
    }
}

fn finished(pool: Pool, faces: &[i32], every_six: bool) -> Result<Vec<i32>, BadAnswer> {
    if faces.len() != usize::from(pool.dice) {
        return Err(BadAnswer::FacesForPool {
            dice: pool.dice,
            given: faces.len(),
        });
    }
    match faces
        .iter()
        .find(|&&face| face % 6 == 0 && (every_six || face < pool.target.into()))
    {
        Some(0) => Err(BadAnswer::Zero),
        Some(&face) => Err(BadAnswer::UnfinishedSix { face }),
        None => Ok(faces.to_vec()),
    }
}

fn option(options: &[String], usual: usize, text: &str) -> Result<usize, BadAnswer> {
    let text = text.to_lowercase();
    let starts: Vec<usize> = (0..options.len())
        .filter(|&i| options[i].starts_with(&text))
        .collect();
    match (
        options.iter().position(|option| *option == text),
        &starts[..],
    ) {
        _ if text.is_empty() => Ok(usual),
        (Some(only), _) | (None, &[only]) => Ok(only),
        _ => Err(BadAnswer::NotAnOption {
            text,
            options: options.to_vec(),
        }),
    }
}
