//! Play: rolls with real faces, kept in order with the rule's own report.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Ask, Chance, Dice, Id, Pool, Topic, Trace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Total(Dice),
    Successes(Pool),
    Choice { options: Vec<String>, usual: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub who: Id,
    pub why: String,
    pub blind: bool,
    pub request: Request,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The total, the successes, or the index of the option.
    pub result: i32,
    /// Empty when only the result was given. A face past 6 in a pool is a 6 rolled again.
    pub faces: Vec<i32>,
    /// Given by a person, not by the program.
    pub typed: bool,
}

/// A named share of a roll's dice or modifiers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub value: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub question: Question,
    pub answer: Answer,
    pub dice: Vec<Part>,
    pub modifiers: Vec<Part>,
}

impl Roll {
    /// Every die shows 1.
    pub fn is_all_ones(&self) -> bool {
        !self.answer.faces.is_empty() && self.answer.faces.iter().all(|&face| face == 1)
    }
}

#[derive(Clone, Debug)]
pub enum Entry<E> {
    Roll(Roll),
    Event(E),
}

/// Whoever answers a [`Recorder`]'s questions.
pub trait Roller {
    type Pause;

    /// Whether its faces came first, and were not made to match a result.
    const TRUE_FACES: bool = true;

    fn answer(&mut self, question: &Question) -> Result<Answer, Self::Pause>;

    /// Whether this choice is put to a person.
    fn consults(&self, _who: Id, _topic: Topic) -> bool {
        false
    }
}

pub struct Recorder<R, E> {
    pub roller: R,
    pub entries: Vec<Entry<E>>,
    dice: Vec<Part>,
    modifiers: Vec<Part>,
}

impl<R: Roller, E> Recorder<R, E> {
    pub fn new(roller: R) -> Self {
        Self { roller, entries: Vec::new(), dice: Vec::new(), modifiers: Vec::new() }
    }

    fn put(&mut self, ask: Ask, request: Request) -> Result<i32, R::Pause> {
        self.put_with(ask, request, None)
    }

    /// With `faces`, nobody is asked.
    fn put_with(&mut self, ask: Ask, request: Request, faces: Option<Vec<i32>>) -> Result<i32, R::Pause> {
        let question = Question { who: ask.who, why: ask.why.into(), blind: ask.blind, request };
        let answer =
            faces.map_or_else(|| self.roller.answer(&question), |faces| Ok(question.request.score(faces, false)))?;
        let result = answer.result;
        let (dice, modifiers) = match question.request {
            Request::Choice { .. } => Default::default(),
            _ => (std::mem::take(&mut self.dice), std::mem::take(&mut self.modifiers)),
        };
        self.entries.push(Entry::Roll(Roll { question, answer, dice, modifiers }));
        Ok(result)
    }
}

impl<R: Roller, E> Chance for Recorder<R, E> {
    type Pause = R::Pause;

    fn total(&mut self, ask: Ask, dice: Dice) -> Result<i32, R::Pause> {
        self.put(ask, Request::Total(dice))
    }

    fn successes(&mut self, ask: Ask, pool: Pool) -> Result<i32, R::Pause> {
        self.put(ask, Request::Successes(pool))
    }

    fn reread(&mut self, ask: Ask, pool: Pool) -> Result<i32, R::Pause> {
        let rolls =
            self.entries.iter().rev().filter_map(|entry| if let Entry::Roll(roll) = entry { Some(roll) } else { None });
        let last = rolls
            .filter(|roll| roll.question.who == ask.who && roll.question.why == ask.why)
            .map(|roll| &roll.answer.faces)
            .next();
        let tells = |faces: &&Vec<i32>| {
            R::TRUE_FACES && faces.len() == pool.dice.into() && faces.iter().all(|&face| pool.can_read(face))
        };
        self.put_with(ask, Request::Successes(pool), last.filter(tells).cloned())
    }

    fn choose(
        &mut self,
        ask: Ask,
        topic: Topic,
        usual: usize,
        options: impl FnOnce() -> Vec<String>,
    ) -> Result<usize, R::Pause> {
        let options = if self.roller.consults(ask.who, topic) { options() } else { Vec::new() };
        if options.len() < 2 {
            return Ok(usual);
        }
        Ok(self.put(ask, Request::Choice { options, usual })? as usize)
    }
}

impl<R, E> Trace<E> for Recorder<R, E> {
    const TRACES: bool = true;

    fn basis(&mut self, name: impl Display) {
        self.dice.push(Part { name: name.to_string(), value: None });
    }

    fn dice(&mut self, name: impl Display, count: i32) -> i32 {
        note(&mut self.dice, name, count)
    }

    fn modifier(&mut self, name: impl Display, value: i32) -> i32 {
        note(&mut self.modifiers, name, value)
    }

    fn event(&mut self, event: E) {
        self.entries.push(Entry::Event(event));
    }
}

fn note(parts: &mut Vec<Part>, name: impl Display, value: i32) -> i32 {
    if value != 0 {
        parts.push(Part { name: name.to_string().replace('_', " "), value: Some(value) });
    }
    value
}
