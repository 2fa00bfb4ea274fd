//! The table: some people roll real dice, and the program rolls for the rest.
//!
//! A rule that needs a person's answer stops with the question. It is run again later from the
//! start, with every answer so far kept. Amending an attack is the same thing with changed
//! questions.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::faces::{exploding, succeeding};
use crate::{Answer, Id, Question, Request, Roll, Roller, Topic};

/// Who does what at the table.
pub trait Seats {
    fn rolls_own(&self, who: Id) -> bool;
    fn consults(&self, who: Id, topic: Topic) -> bool;
    /// A fresh seed for this person's next roll.
    fn seed(&mut self, who: Id) -> u64;
    /// Random bits of this person's own, which use up none of their rolls.
    fn lot(&self, who: Id) -> u64;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub question: Question,
    pub answer: Answer,
}

pub struct TableRoller<S> {
    pub seats: S,
    /// Answers from before that this run has not yet reached.
    pub kept: Vec<Kept>,
    /// The answers of this run, in order.
    pub given: Vec<Kept>,
}

impl<S: Seats> TableRoller<S> {
    pub fn new(seats: S, kept: Vec<Kept>) -> Self {
        Self {
            seats,
            kept,
            given: Vec::new(),
        }
    }

    fn settle(&mut self, question: &Question) -> Option<Answer> {
        let fresh = question
            .request
            .roll(&mut Xoshiro256PlusPlus::seed_from_u64(
                self.seats.seed(question.owner()),
            ));
        let same = |kept: &Kept| {
            let earlier = &kept.question;
            earlier.who == question.who
                && earlier.why == question.why
                && earlier.screened == question.screened
        };
        let before = self
            .kept
            .iter()
            .position(same)
            .map(|index| self.kept.remove(index));
        let is_asked = question.screened.is_none() && self.seats.rolls_own(question.who);
        let may_roll = !is_asked && !matches!(question.request, Request::Choice { .. });
        match before {
            _ if question.request.is_empty() => Some(fresh),
            Some(kept) if kept.question.request == question.request => Some(kept.answer),
            Some(kept) => {
                let faces = surviving_faces(&kept, &question.request);
                let whole = faces.iter().all(Option::is_some) && !faces.is_empty();
                let faces = faces
                    .into_iter()
                    .zip(fresh.faces)
                    .map(|(old, new)| old.unwrap_or(new))
                    .collect();
                (whole || may_roll)
                    .then(|| question.request.score(faces, whole && kept.answer.typed))
            }
            None => may_roll.then_some(fresh),
        }
    }
}

/// For each die now wanted, the face that such a die already showed.
fn surviving_faces(kept: &Kept, wanted: &Request) -> Vec<Option<i32>> {
    let faces = kept.answer.faces.iter().copied();
    match (wanted, &kept.question.request) {
        (Request::Successes(pool), before) => {
            let mut faces = faces.filter(|_| matches!(before, Request::Successes(_)));
            (0..pool.dice)
                .map(|_| faces.next().filter(|&face| pool.can_read(face)))
                .collect()
        }
        (Request::Total(dice), before) => {
            let mut old: Vec<(i32, i32)> = match before {
                Request::Total(dice) => dice.sides().zip(faces).collect(),
                _ => Vec::new(),
            };
            let take = |sides| {
                old.iter()
                    .position(|die| die.0 == sides)
                    .map(|index| old.remove(index).1)
            };
            dice.sides().map(take).collect()
        }
        (Request::Choice { .. }, _) => Vec::new(),
    }
}

impl<S: Seats> Roller for TableRoller<S> {
    type Pause = Question;

    fn answer(&mut self, question: &Question) -> Result<Answer, Question> {
        let answer = self.settle(question).ok_or_else(|| question.clone())?;
        self.given.push(Kept {
            question: question.clone(),
            answer: answer.clone(),
        });
        Ok(answer)
    }

    fn draw_lot(&mut self, who: Id) -> u64 {
        self.seats.lot(who)
    }

    fn fill_in(&mut self, question: &Question, earlier: &Roll) -> Option<Vec<i32>> {
        let Request::Successes(pool) = earlier.question.request else {
            return None;
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seats.seed(question.screened?));
        if earlier.answer.faces.is_empty() {
            return Some(succeeding(pool, earlier.answer.result, &mut rng));
        }
        let finished = |&face: &i32| {
            if face % 6 == 0 {
                face + exploding(&mut rng)
            } else {
                face
            }
        };
        Some(earlier.answer.faces.iter().map(finished).collect())
    }

    fn consults(&self, who: Id, topic: Topic) -> bool {
        self.seats.consults(who, topic)
    }
}
