//! Play: rolls with real faces, kept in order with the rule's own report.

use serde::{Deserialize, Serialize};

use crate::{
    Answer, Ask, Chance, Dice, Id, Ledger, Notes, Part, Pool, Question, Request, RollId, Topic,
    Trace,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub question: Question,
    pub answer: Answer,
    pub dice: Vec<Part>,
    pub modifiers: Vec<Part>,
}

impl Roll {
    fn can_be_read_as(&self, pool: Pool) -> bool {
        let faces = &self.answer.faces;
        faces.len() == pool.dice.into() && faces.iter().all(|&face| pool.can_read(face))
    }

    /// Every die shows 1.
    pub fn is_all_ones(&self) -> bool {
        !self.answer.faces.is_empty() && self.answer.faces.iter().all(|&face| face == 1)
    }
}

#[derive(Clone, Debug)]
pub enum Record<E> {
    Roll(Roll),
    Event(E),
}

/// Whoever answers a [`Recorder`]'s questions.
pub trait Roller {
    type Pause;

    /// Whether its faces came first, and were not made to match a result.
    const TRUE_FACES: bool = true;

    fn answer(&mut self, question: &Question) -> Result<Answer, Self::Pause>;

    fn draw_lot(&mut self, _who: Id) -> u64 {
        0
    }

    /// Faces that agree with an earlier roll, for a second reading of it that nobody may be asked
    /// for.
    fn fill_in(&mut self, _question: &Question, _earlier: &Roll) -> Option<Vec<i32>> {
        None
    }

    /// Whether this choice is put to a person.
    fn consults(&self, _who: Id, _topic: Topic) -> bool {
        false
    }
}

pub struct Recorder<R, E> {
    pub roller: R,
    pub records: Vec<Record<E>>,
    pub ledger: Ledger,
    screen: Option<Id>,
    /// For the next roll.
    working: Notes,
}

impl<R: Roller, E> Recorder<R, E> {
    pub fn new(roller: R) -> Self {
        Self {
            roller,
            records: Vec::new(),
            ledger: Ledger::default(),
            screen: None,
            working: Notes::default(),
        }
    }

    fn question(&self, ask: Ask, request: Request) -> Question {
        let Ask {
            who,
            why,
            detail,
            blind,
        } = ask;
        Question {
            who,
            why: why.into(),
            detail: detail.into(),
            blind,
            screened: self.screen,
            request,
        }
    }

    fn put(&mut self, ask: Ask, request: Request) -> Result<i32, R::Pause> {
        let question = self.question(ask, request);
        let answer = self.roller.answer(&question)?;
        Ok(self.record(question, answer))
    }

    fn record(&mut self, question: Question, answer: Answer) -> i32 {
        let result = answer.result;
        let Notes { dice, modifiers } = match question.request {
            Request::Choice { .. } => Notes::default(),
            _ => std::mem::take(&mut self.working),
        };
        self.records.push(Record::Roll(Roll {
            question,
            answer,
            dice,
            modifiers,
        }));
        result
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

    fn last_roll(&self) -> RollId {
        RollId(
            self.records
                .iter()
                .rposition(|record| matches!(record, Record::Roll(_)))
                .unwrap_or(0),
        )
    }

    fn reread(&mut self, ask: Ask, earlier: RollId, pool: Pool) -> Result<i32, R::Pause> {
        let question = self.question(ask, Request::Successes(pool));
        let faces = match self.records.get(earlier.0) {
            Some(Record::Roll(roll)) if R::TRUE_FACES && roll.can_be_read_as(pool) => {
                Some(roll.answer.faces.clone())
            }
            Some(Record::Roll(roll)) => self.roller.fill_in(&question, roll),
            _ => None,
        };
        let answer = match faces {
            Some(faces) => question.request.score(faces, false),
            None => self.roller.answer(&question)?,
        };
        Ok(self.record(question, answer))
    }

    fn draw_lot(&mut self, who: Id) -> u64 {
        self.roller.draw_lot(who)
    }

    fn luck_spent(&self, who: Id) -> i32 {
        self.ledger.spent_by(who)
    }

    fn spend_luck(&mut self, who: Id, points: i32) {
        self.ledger.charge(who, points);
    }

    fn behind_screen<T>(&mut self, owner: Option<Id>, part: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.screen;
        self.screen = outer.or(owner);
        let value = part(self);
        self.screen = outer;
        value
    }

    fn consults(&self, who: Id, topic: Topic) -> bool {
        self.screen.is_none() && self.roller.consults(who, topic)
    }

    fn choose(
        &mut self,
        ask: Ask,
        topic: Topic,
        usual: usize,
        options: impl FnOnce() -> Vec<String>,
    ) -> Result<usize, R::Pause> {
        let is_asked = self.consults(ask.who, topic);
        let options = if is_asked { options() } else { Vec::new() };
        if options.len() < 2 {
            return Ok(usual);
        }
        Ok(self.put(ask, Request::Choice { options, usual })? as usize)
    }
}

impl<R, E> Trace<E> for Recorder<R, E> {
    const TRACES: bool = true;

    type Working = Notes;

    fn show(&mut self, working: &Notes) {
        self.working.clone_from(working);
        self.working.dice.retain(|part| part.value != Some(0));
        self.working.modifiers.retain(|part| part.value != Some(0));
    }

    fn event(&mut self, event: E) {
        self.records.push(Record::Event(event));
    }
}
