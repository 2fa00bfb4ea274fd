//! What many fights come to.

use std::collections::BTreeMap;

use firefight_rules::{Fight, Game, Id};
use indexmap::IndexMap;
use serde::Serialize;

use super::runner::{Ending, Outcome};
use crate::Estimate;

#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub side: String,
    #[serde(skip)]
    pub player: bool,
    /// When the fight ends.
    pub down: Estimate,
    /// In the fight, or of their wounds after it.
    pub dead: Estimate,
    pub fled: Estimate,
}

/// The chances that anyone at all on a side is lost.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Losses {
    /// Down when the fight ends, or dead after it.
    pub any_down: Estimate,
    pub any_dead: Estimate,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Length {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub median: usize,
    pub longest: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub fights: u64,
    pub seed: u64,
    pub wins: IndexMap<String, Estimate>,
    pub draws: Estimate,
    pub turns: Length,
    pub sides: IndexMap<String, Losses>,
    pub combatants: IndexMap<String, Risk>,
    /// For each side that won, and for `draw`, the number of a fight of middling length that went
    /// so.
    pub typical: IndexMap<String, u64>,
}

/// How often each thing became of someone.
#[derive(Clone, Copy, Default)]
struct Counts {
    down: u64,
    dead: u64,
    fled: u64,
}

impl Counts {
    #[inline]
    fn add(&mut self, more: Self) {
        self.down += more.down;
        self.dead += more.dead;
        self.fled += more.fled;
    }
}

impl From<Ending> for Counts {
    #[inline]
    fn from(ending: Ending) -> Self {
        Self {
            down: ending.down.into(),
            dead: ending.dead.into(),
            fled: ending.fled.into(),
        }
    }
}

/// The fights of one winner and one length.
#[derive(Clone, Copy)]
struct Alike {
    count: u64,
    first: u64,
}

/// Whole numbers only, so that the order of adding up cannot matter.
pub(super) struct Tally {
    /// For each winner (a draw is last), by length.
    results: Vec<Vec<Alike>>,
    people: Vec<Counts>,
    sides: Vec<Counts>,
}

impl Tally {
    pub fn new<G: Game>(fight: &Fight<G>) -> Self {
        Self {
            results: vec![Vec::new(); fight.sides().len() + 1],
            people: vec![Counts::default(); fight.cast().len()],
            sides: vec![Counts::default(); fight.sides().len()],
        }
    }

    #[inline]
    fn note(&mut self, result: usize, turns: usize, more: Alike) {
        let lengths = &mut self.results[result];
        if lengths.len() <= turns {
            lengths.resize(
                turns + 1,
                Alike {
                    count: 0,
                    first: u64::MAX,
                },
            );
        }
        lengths[turns].count += more.count;
        lengths[turns].first = lengths[turns].first.min(more.first);
    }

    #[inline]
    pub fn record(&mut self, outcome: &Outcome, number: u64) {
        self.note(
            outcome.winner.unwrap_or(self.sides.len()),
            outcome.turns,
            Alike {
                count: 1,
                first: number,
            },
        );
        self.people
            .iter_mut()
            .zip(&outcome.people)
            .for_each(|(counts, &ending)| counts.add(ending.into()));
        self.sides
            .iter_mut()
            .zip(&outcome.sides)
            .for_each(|(counts, &ending)| counts.add(ending.into()));
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (result, lengths) in other.results.into_iter().enumerate() {
            lengths
                .into_iter()
                .enumerate()
                .for_each(|(turns, alike)| self.note(result, turns, alike));
        }
        self.people
            .iter_mut()
            .zip(other.people)
            .for_each(|(counts, more)| counts.add(more));
        self.sides
            .iter_mut()
            .zip(other.sides)
            .for_each(|(counts, more)| counts.add(more));
        self
    }

    fn length(&self, fights: u64) -> Length {
        let mut by_length = BTreeMap::new();
        for (turns, alike) in self
            .results
            .iter()
            .flat_map(|lengths| lengths.iter().enumerate())
        {
            if alike.count > 0 {
                *by_length.entry(turns).or_insert(0) += alike.count;
            }
        }
        let sum = |power| {
            by_length
                .iter()
                .map(|(&turns, &count)| (turns as f64).powi(power) * count as f64)
                .sum()
        };
        let Estimate { p: mean, low, high } = Estimate::mean(sum(1), sum(2), fights);
        Length {
            mean,
            low,
            high,
            median: median(
                by_length.iter().map(|(&turns, &count)| (turns, count)),
                fights,
            )
            .unwrap_or(0),
            longest: by_length.keys().next_back().copied().unwrap_or(0),
        }
    }

    pub fn report<G: Game>(&self, start: &Fight<G>, seed: u64) -> Report {
        let count = |lengths: &Vec<Alike>| lengths.iter().map(|alike| alike.count).sum::<u64>();
        let fights = self.results.iter().map(count).sum();
        let chance = |count| Estimate::of(count, fights);
        let risk = |who: Id| {
            let counts = self.people[who.index()];
            let risk = Risk {
                side: start.sides()[usize::from(start.status(who).side)].clone(),
                player: start.is_player(who),
                down: chance(counts.down),
                dead: chance(counts.dead),
                fled: chance(counts.fled),
            };
            (start.name_of(who).into(), risk)
        };
        let losses = |counts: &Counts| Losses {
            any_down: chance(counts.down),
            any_dead: chance(counts.dead),
        };
        let typical = |(name, lengths): (String, &Vec<Alike>)| {
            Some((
                name,
                median(
                    lengths.iter().map(|alike| (alike.first, alike.count)),
                    count(lengths),
                )?,
            ))
        };
        let sides = || start.sides().iter().cloned();
        Report {
            fights,
            seed,
            wins: sides()
                .zip(self.results.iter().map(count).map(chance))
                .collect(),
            draws: chance(count(&self.results[start.sides().len()])),
            turns: self.length(fights),
            sides: sides().zip(self.sides.iter().map(losses)).collect(),
            combatants: start.present().map(risk).collect(),
            typical: sides()
                .chain(["draw".into()])
                .zip(&self.results)
                .filter_map(typical)
                .collect(),
        }
    }
}

fn median<T>(mut counted: impl Iterator<Item = (T, u64)>, total: u64) -> Option<T> {
    let mut so_far = 0;
    let (middle, _) = counted.find(|(_, count)| {
        so_far += count;
        2 * so_far >= total.max(1)
    })?;
    Some(middle)
}
