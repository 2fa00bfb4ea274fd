//! Changes to the current fight: orders, answers, amendments and undo.

use firefight_content::{Stocked, with_game};
use firefight_dice::{Entry, Kept, Roller, Seeded};
use firefight_rules::{Event, Line, LineKind, Refusal, Stop, Voice, refuse};

use crate::command::{Order, Verb, join_words};
use crate::journal::Standing;
use crate::order::Run;
use crate::seats::stream;
use crate::session::{Attempt, Pending};
use crate::view::told_of;
use crate::{Campaign, Command, Current, Error, FightRow, Reply, Session};

impl Campaign {
    /// A player's answer to their own question. `is_current` is given the entry that asks it.
    pub fn answer_as(
        &self,
        player: &str,
        answer: Option<&str>,
        is_current: impl FnOnce(i64) -> bool,
    ) -> Result<(), Error> {
        self.atomically(true, || {
            let current = self.current()?.filter(|current| is_current(current.head)).ok_or(Error::Stale)?;
            self.player_view(None, true)?
                .and_then(|view| view.question)
                .filter(|asked| asked.who == player)
                .ok_or(Error::Stale)?;
            let words = vec!["answer".into(), answer.unwrap_or("--roll").into()];
            with_game!(current.fight.system, G => self.answer::<G>(&current, answer, false, &words).map(drop))
        })
    }

    pub(crate) fn change<G: Stocked>(&self, current: &Current, command: &Command) -> Result<Reply, Error> {
        let Current { fight, head } = current;
        match &command.verb {
            Verb::Undo | Verb::Redo => return self.rewind::<G>(fight, matches!(command.verb, Verb::Undo)),
            Verb::Answer { answer, roll } => {
                return self.answer::<G>(current, (!roll).then(|| answer.join(" ")).as_deref(), true, &command.words);
            }
            _ => {}
        }
        let (session, setup) = self.journal.load::<G>(*head)?;
        let amended = |attempt: Attempt| {
            let words: Vec<String> = command.words.iter().filter(|&word| word != "--afresh").cloned().collect();
            if matches!(command.verb, Verb::Amend { afresh: true, .. }) { attempt.stripped() } else { attempt }
                .amended(&words)
        };
        let waiting_attack =
            || session.pending.as_ref().map(|pending| &pending.attempt).filter(|it| it.attack().is_some());
        let step = match (&command.verb, session.asked()) {
            (Verb::Cancel, Some(_)) => Step {
                working: vec![Line::new(LineKind::Note, "Cancelled.")],
                told: Vec::new(),
                after: Session { pending: None, ..session.clone() },
            },
            (Verb::Cancel, None) => refuse!("nothing is waiting for an answer"),
            (Verb::Amend { .. }, Some(_)) if waiting_attack().is_some() => {
                let attempt = amended(waiting_attack().cloned().expect("an attack is waiting"));
                // With no question in it, the whole working is shown again.
                self.retry(&Session { pending: None, ..session.clone() }, *head, attempt, fight.seed)?
            }
            (_, Some(asked)) => refuse!("a question is waiting ({}): `answer` it, or `cancel`", asked.text),
            (Verb::Order(order), None) => {
                let attempt = Attempt::new(command.words.clone());
                self.attempt(&session, Some(*head), attempt, order, command.force, fight.seed)?
            }
            (_, None) => {
                let Some(attempt) = session.last_attack.clone() else {
                    refuse!("the last command was not an attack: `undo` back to the one to amend")
                };
                self.retry(&session, *head, Attempt { amends: true, ..amended(attempt) }, fight.seed)?
            }
        };
        // Rolls that were seen and then dropped must not come round again.
        if matches!(command.verb, Verb::Cancel | Verb::Amend { .. }) {
            self.journal.reseed(fight)?;
        }
        self.record(current, &command.words, &session, setup, step)
    }

    fn record<G: Stocked>(
        &self,
        current: &Current,
        words: &[String],
        before: &Session<G>,
        setup: i64,
        step: Step<G>,
    ) -> Result<Reply, Error> {
        let setup = step.after.has_setup_of(before).then_some(setup);
        self.journal.append(current.fight.number, &join_words(words), &step.after, setup, &step.working, &step.told)?;
        Ok(Reply::changed(&step.after, step.working))
    }

    /// With no `text`, the program rolls or chooses.
    fn answer<G: Stocked>(
        &self,
        current: &Current,
        text: Option<&str>,
        gm: bool,
        words: &[String],
    ) -> Result<Reply, Error> {
        let (session, setup) = self.journal.load::<G>(current.head)?;
        let Some(Pending { mut attempt, question, name, .. }) = session.pending.clone() else {
            refuse!("nothing is waiting for an answer")
        };
        let answer = match text {
            Some(text) => question
                .read(
                    text,
                    if question.blind && !gm {
                        firefight_dice::Reading::BlindFaces
                    } else {
                        firefight_dice::Reading::FacesOrResult
                    },
                )
                .map_err(|why| Refusal(why.to_string()))?,
            None => {
                // It goes by this person's own rolls alone, as all of the program's dice do.
                let rolls = session.seats.get(question.who.index()).map_or(0, |seat| seat.rolls);
                let seed = current.fight.seed ^ stream(&name) ^ u64::from(rolls) << 32 ^ attempt.answered as u64;
                Seeded::new(seed).answer(&question).unwrap_or_else(|never| match never {})
            }
        };
        attempt.answer(Kept { question, answer });
        let step = self.retry(&session, current.head, attempt, current.fight.seed)?;
        self.record(current, words, &session, setup, step)
    }

    fn retry<G: Stocked>(
        &self,
        session: &Session<G>,
        head: i64,
        attempt: Attempt,
        seed: u64,
    ) -> Result<Step<G>, Error> {
        let command = Command::parse(attempt.words.clone()).map_err(|why| Refusal(why.to_string()))?;
        let Verb::Order(order) = &command.verb else { return Err(Error::damaged("a waiting command is not an order")) };
        self.attempt(session, Some(head), attempt, order, command.force, seed)
    }

    /// Runs an order. If it stops to ask, the state stays as it was, with the question added.
    pub(crate) fn attempt<G: Stocked>(
        &self,
        now: &Session<G>,
        head: Option<i64>,
        attempt: Attempt,
        order: &Order,
        force: bool,
        seed: u64,
    ) -> Result<Step<G>, Error> {
        let start = match attempt.base {
            Some(base) => self.journal.load::<G>(base)?.0,
            None => now.clone(),
        };
        let mut after = Session { pending: None, last_attack: None, ..start };
        let party = if matches!(order, Order::Add(_)) { self.journal.party::<G>()? } else { Vec::new() };
        let desk = after.desk(seed, attempt.kept.clone());
        let mut run = Run { session: &mut after, desk, force, party: &party, remarks: Vec::new() };
        if attempt.amends {
            run.remark("The GM amends that attack, and keeps its dice.".into(), false);
        }
        let outcome = run.carry_out(order);
        let Run { desk, remarks, .. } = run;
        let remarked = |gm: bool| remarks.iter().filter(move |remark| gm || remark.1).map(|remark| remark.0.clone());
        let working: Vec<Line> = remarked(true).chain(Voice::gm(&after.fight).lines(&desk.entries)).collect();
        let mut told: Vec<Line> = remarked(false).chain(told_of(&after.fight, &desk.entries)).collect();
        if attempt.amends && !told.is_empty() {
            told.insert(0, Line::new(LineKind::Note, "That last attack is corrected:"));
        }
        let answered = desk.roller.given.len();
        let attempt = Attempt { kept: [desk.roller.given, desk.roller.kept].concat(), answered, ..attempt };
        let shown = now.pending.as_ref().map_or(0, |pending| pending.working.len());
        match outcome {
            Err(Stop::Refused(why)) => Err(why.into()),
            Err(Stop::Paused(question)) => {
                let (name, fresh) =
                    (after.fight.name_of(question.who).into(), working[shown.min(working.len())..].to_vec());
                Ok(Step {
                    after: Session { pending: Some(Pending { attempt, question, name, working, told }), ..now.clone() },
                    working: fresh,
                    told: Vec::new(),
                })
            }
            Ok(()) => {
                for entry in &desk.entries {
                    if let Entry::Event(Event::Rule(step)) = entry {
                        G::mark(&mut after.fight, step);
                    }
                }
                after.fight.pay(&desk.ledger);
                after.seats = desk.roller.seats.seats;
                after.last_attack =
                    matches!(order, Order::Attack(_)).then(|| Attempt { base: attempt.base.or(head), ..attempt });
                Ok(Step { after, working, told })
            }
        }
    }

    fn rewind<G: Stocked>(&self, fight: &FightRow, undo: bool) -> Result<Reply, Error> {
        let (verb, text) = if undo {
            let [latest, _] = self.journal.entries(fight.number, Standing::Holds, 2)?[..] else {
                refuse!("there is nothing to undo in this fight")
            };
            self.journal.reseed(fight)?;
            ("undo", format!("Undone: {}", self.journal.mark(latest, Standing::Undone)?))
        } else {
            let Some(next) = self.journal.first_undone(fight.number)? else { refuse!("there is nothing to redo") };
            ("redo", format!("Redone: {}", self.journal.mark(next, Standing::Holds)?))
        };
        let lines = vec![Line::new(LineKind::Note, text)];
        self.journal.remark(fight.number, verb, &lines)?;
        Ok(Reply::changed(&self.session::<G>(self.journal.head(fight.number)?)?, lines))
    }
}

/// What one command came to.
pub(crate) struct Step<G: Stocked> {
    pub after: Session<G>,
    pub working: Vec<Line>,
    /// The players' share of the working.
    pub told: Vec<Line>,
}
