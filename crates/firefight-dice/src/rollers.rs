//! Rollers that never stop to ask: seeded, scripted, and replayed from a simulation.

use std::collections::VecDeque;
use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;

use rand::{RngExt, SeedableRng};

use crate::faces::succeeding;
use crate::{Answer, Ask, Chance, Dice, Id, Question, Reading, Request, Roller, Sampler};

pub struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Roller for Seeded {
    type Pause = Infallible;

    fn answer(&mut self, question: &Question) -> Result<Answer, Infallible> {
        Ok(question.request.roll(&mut self.0))
    }

    fn draw_lot(&mut self, _: Id) -> u64 {
        self.0.random()
    }
}

/// Answers given in advance, as a person would type them. A missing or impossible one stops the
/// rule.
pub struct Scripted(VecDeque<String>);

impl Scripted {
    pub fn new(answers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(answers.into_iter().map(Into::into).collect())
    }

    pub fn left_over(&self) -> usize {
        self.0.len()
    }
}

impl Roller for Scripted {
    type Pause = String;

    fn answer(&mut self, question: &Question) -> Result<Answer, String> {
        if question.request.is_empty() {
            return Ok(question.request.score(Vec::new(), false));
        }
        let text = self
            .0
            .pop_front()
            .ok_or_else(|| format!("no dice were given for the {} roll", question.why))?;
        question
            .read(&text, Reading::FacesOrResult)
            .map_err(|bad| format!("the {} roll: {bad}", question.why))
    }
}

/// The results that a [`Sampler`] gives, with faces made to match.
pub struct Replay {
    pub results: Sampler,
    faces: Xoshiro256PlusPlus,
}

impl Replay {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self {
            results: Sampler::new(seed, stream),
            faces: Xoshiro256PlusPlus::seed_from_u64(!stream),
        }
    }

    /// Dice that have no bearing on the results.
    pub fn spare_dice(&mut self) -> Seeded {
        Seeded::new(self.faces.random())
    }

    fn totalling(&mut self, dice: Dice, total: i32) -> Vec<i32> {
        let mut left = total - dice.bonus();
        // What the dice still to be shown can come to.
        let mut least = dice.count();
        let mut most = dice.highest() - dice.bonus();
        let face = |sides: i32| {
            least -= 1;
            most -= sides;
            let face = self
                .faces
                .random_range((left - most).max(1)..=(left - least).min(sides));
            left -= face;
            face
        };
        dice.sides().map(face).collect()
    }
}

impl Roller for Replay {
    type Pause = Infallible;
    const TRUE_FACES: bool = false;

    fn answer(&mut self, question: &Question) -> Result<Answer, Infallible> {
        let ask = Ask::new(question.who, "");
        let faces = match question.request {
            Request::Total(dice) => self
                .results
                .total(ask, dice)
                .map(|total| self.totalling(dice, total))?,
            Request::Successes(pool) => self
                .results
                .successes(ask, pool)
                .map(|count| succeeding(pool, count, &mut self.faces))?,
            Request::Choice { .. } => Vec::new(),
        };
        Ok(question.request.score(faces, false))
    }

    fn draw_lot(&mut self, who: Id) -> u64 {
        self.results.draw_lot(who)
    }
}
