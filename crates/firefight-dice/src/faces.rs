//! The faces behind a result: rolling them, and scoring them.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::{Answer, Pool, Request};

pub(crate) fn exploding(rng: &mut impl Rng) -> i32 {
    let mut total = 0;
    while total % 6 == 0 {
        total += rng.random_range(1..=6);
    }
    total
}

/// Faces that come to so many successes.
pub(crate) fn succeeding(pool: Pool, successes: i32, rng: &mut impl Rng) -> Vec<i32> {
    let target = i32::from(pool.target);
    let face = |index: i32| {
        let succeeds = index < successes;
        let sixes = if succeeds { (target - 1) / 6 * 6 } else { 0 };
        loop {
            let face = sixes + exploding(rng);
            if (face >= target) == succeeds {
                break face;
            }
        }
    };
    let mut faces: Vec<i32> = (0..pool.dice.into()).map(face).collect();
    faces.shuffle(rng);
    faces
}

impl Request {
    pub(crate) fn roll(&self, rng: &mut impl Rng) -> Answer {
        let faces = match self {
            Self::Total(dice) => dice
                .sides()
                .map(|sides| rng.random_range(1..=sides))
                .collect(),
            Self::Successes(pool) => (0..pool.dice).map(|_| exploding(rng)).collect(),
            Self::Choice { .. } => Vec::new(),
        };
        self.score(faces, false)
    }

    pub(crate) fn score(&self, faces: Vec<i32>, typed: bool) -> Answer {
        let result = match self {
            Self::Total(dice) => faces.iter().sum::<i32>() + dice.bonus(),
            Self::Successes(pool) => faces
                .iter()
                .filter(|&&face| face >= pool.target.into())
                .count() as i32,
            Self::Choice { usual, .. } => *usual as i32,
        };
        Answer {
            result,
            faces,
            typed,
        }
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
