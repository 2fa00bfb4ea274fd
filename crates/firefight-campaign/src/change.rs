//! Changes to the current fight: orders, answers, amendments and undo.

use std::collections::BTreeSet;

use firefight_content::{Playable, with_game};
use firefight_dice::{Entry, Kept, Reading, Roller, Seeded};
use firefight_rules::{Event, Line, Refusal, Stop, Voice, names, refuse};

use crate::command::{Order, Verb, join_words};
use crate::journal::{NO_FIGHT, Record, Standing};
use crate::log::Role;
use crate::moment::Moment;
use crate::order::Run;
use crate::party::Member;
use crate::seats::DiceBag;
use crate::session::{Attempt, Pending};
use crate::{Campaign, Command, Current, Error, Reply, Session};

/// All that a command starts from.
pub(crate) struct Table<G: Playable> {
    /// With its members as the party has them.
    pub session: Session<G>,
    pub members: Vec<Member<G>>,
    pub bag: DiceBag,
    /// The entry that holds the state. A fight that is only now starting has none.
    pub head: Option<i64>,
}

/// What one command came to.
pub(crate) struct Step<G: Playable> {
    pub after: Session<G>,
    pub role: Role,
    pub working: Vec<Line>,
    /// What the players are told now.
    pub told: Vec<Line>,
    /// New versions of members who are not in the fight.
    pub absent: Vec<Member<G>>,
}

/// An answer to the waiting question.
#[derive(Clone, Copy)]
pub enum Response<'a> {
    /// The program rolls or chooses.
    Left,
    Typed(&'a str),
    /// Typed where faces alone are asked for.
    Faces(&'a str),
}

impl Campaign {
    fn table<G: Playable>(&self, current: &Current) -> Result<Table<G>, Error> {
        let journal = self.journal();
        let mut session = journal.load::<G>(current.head)?;
        let members = if session.carries {
            journal.members(None)?
        } else {
            Vec::new()
        };
        session.catch_up(&members);
        let bag = DiceBag {
            seed: current.fight.seed,
            reseeds: journal.reseeds(current.fight.number)?.into(),
        };
        Ok(Table {
            session,
            members,
            bag,
            head: Some(current.head),
        })
    }

    pub(crate) fn change<G: Playable>(
        &self,
        current: &Current,
        command: &Command,
    ) -> Result<Reply, Error> {
        let mut table = self.table::<G>(current)?;
        let session = &table.session;
        let amended = |attempt: Attempt| {
            let words: Vec<String> = command
                .words
                .iter()
                .filter(|&word| word != "--afresh")
                .cloned()
                .collect();
            let is_afresh = matches!(command.verb, Verb::Amend { afresh: true, .. });
            if is_afresh {
                attempt.stripped()
            } else {
                attempt
            }
            .amended(&words)
        };
        let waiting_attack = session
            .pending
            .as_ref()
            .map(|pending| &pending.attempt)
            .filter(|it| it.attack().is_some());
        let dropped = session.streams_in(
            session
                .pending
                .as_ref()
                .map(|it| &it.attempt)
                .or(session.last_attack.as_ref()),
        );
        let step = match (&command.verb, session.asked(), waiting_attack) {
            (
                Verb::Answer {
                    answer,
                    roll,
                    faces,
                },
                ..,
            ) => {
                let text = answer.join(" ");
                let typed = if *faces {
                    Response::Faces(&text)
                } else {
                    Response::Typed(&text)
                };
                self.answer(&table, if *roll { Response::Left } else { typed }, true)?
            }
            (Verb::Cancel, Some(_), _) => Step {
                after: Session {
                    pending: None,
                    ..session.clone()
                },
                role: Role::Cancel,
                working: vec![Line::note("Cancelled.")],
                told: Vec::new(),
                absent: Vec::new(),
            },
            (Verb::Cancel, None, _) => refuse!("nothing is waiting for an answer"),
            (Verb::Amend { .. }, _, Some(attempt)) => {
                let attempt = amended(attempt.clone());
                // The whole working is shown again.
                table
                    .session
                    .pending
                    .iter_mut()
                    .for_each(|pending| pending.working.clear());
                self.retry(&table, attempt)?
            }
            (_, Some(asked), _) => refuse!(
                "a question is waiting ({}): `answer` it, or `cancel`",
                asked.text
            ),
            (Verb::Order(order), None, _) => self.attempt(
                &table,
                Attempt::new(command.words.clone()),
                order,
                command.force,
            )?,
            (_, None, _) => {
                let Some(attempt) = session.last_attack.clone() else {
                    refuse!("the last command was not an attack: `undo` back to the one to amend")
                };
                self.retry(
                    &table,
                    Attempt {
                        amends: true,
                        ..amended(attempt)
                    },
                )?
            }
        };
        // Rolls that were seen and then dropped must not come round again.
        if matches!(command.verb, Verb::Cancel | Verb::Amend { .. }) {
            self.journal().reseed(current.fight.number, dropped)?;
        }
        self.record(&table, current, &command.words, step)
    }

    /// A player's answer. The caller has checked that the question is theirs.
    pub(crate) fn answer_for_player(
        &self,
        current: &Current,
        response: Response,
    ) -> Result<(), Error> {
        let text = match response {
            Response::Left => "--roll",
            Response::Typed(text) | Response::Faces(text) => text,
        };
        with_game!(current.fight.system, G => {
            let table = self.table::<G>(current)?;
            let step = self.answer(&table, response, false)?;
            self.record(&table, current, &["answer".into(), firefight_content::printable_line(text)], step).map(drop)
        })
    }

    fn record<G: Playable>(
        &self,
        table: &Table<G>,
        current: &Current,
        words: &[String],
        mut step: Step<G>,
    ) -> Result<Reply, Error> {
        let journal = self.journal();
        let versions = journal.carry_out_of(&table.session, &mut step.after, &table.members)?;
        let command = join_words(words);
        let Step {
            after,
            role,
            working,
            told,
            absent,
        } = step;
        let record = Record {
            fight: current.fight.number,
            command: &command,
            role,
            working: &working,
            told: &told,
        };
        journal.put_members(
            journal.append(&record, &after)?,
            &[versions, absent].concat(),
        )?;
        Ok(Reply::changed(&after, working))
    }

    fn answer<G: Playable>(
        &self,
        table: &Table<G>,
        response: Response,
        gm: bool,
    ) -> Result<Step<G>, Error> {
        let Some(Pending {
            mut attempt,
            question,
            name,
            ..
        }) = table.session.pending.clone()
        else {
            refuse!("nothing is waiting for an answer")
        };
        let read = |text, reading| {
            let reading = if question.blind && !gm {
                Reading::BlindFaces
            } else {
                reading
            };
            question
                .read(text, reading)
                .map_err(|why| Refusal(why.to_string()))
        };
        let answer = match response {
            Response::Typed(text) => read(text, Reading::FacesOrResult)?,
            Response::Faces(text) => read(text, Reading::Faces)?,
            Response::Left => {
                // It goes by this person's own rolls alone, as all of the program's dice do.
                let mut seating = table.session.seating(table.bag.clone());
                while seating.seats.len() <= question.who.index() {
                    seating.seat(&name, Default::default());
                }
                let own = attempt
                    .kept
                    .iter()
                    .take(attempt.answered)
                    .filter(|it| it.question.owner() == question.who);
                let Ok(answer) =
                    Seeded::new(seating.seed_ahead(question.who, own.count() as u32 + 1))
                        .answer(&question);
                answer
            }
        };
        attempt.answer(Kept { question, answer });
        self.retry(table, attempt)
    }

    fn retry<G: Playable>(&self, table: &Table<G>, attempt: Attempt) -> Result<Step<G>, Error> {
        let command =
            Command::parse(attempt.words.clone()).map_err(|why| Refusal(why.to_string()))?;
        let Verb::Order(order) = &command.verb else {
            return Err(Error::damaged("a waiting command is not an order"));
        };
        self.attempt(table, attempt, order, command.force)
    }

    /// The fight as it was before the attack that began from this entry, with the party as it was then.
    pub fn before_attack<G: Playable>(&self, base: i64) -> Result<Session<G>, Error> {
        self.snapshot(|| {
            let mut session = self.journal().load::<G>(base)?;
            session.catch_up(&self.journal().members(Some(base))?);
            Ok(session)
        })
    }

    /// Runs an order. If it stops to ask, the state stays as it was, with the question added.
    pub(crate) fn attempt<G: Playable>(
        &self,
        table: &Table<G>,
        attempt: Attempt,
        order: &Order,
        force: bool,
    ) -> Result<Step<G>, Error> {
        let now = &table.session;
        let start = attempt
            .base
            .map_or_else(|| Ok(now.clone()), |base| self.before_attack(base))?;
        let party = if matches!(order, Order::Add(_)) {
            self.members_alone::<G>()?
        } else {
            Vec::new()
        };
        let (absent, healed_elsewhere) = match order {
            Order::Rest(rest) if now.carries => self.rest_the_absent(Some(now), rest, force)?,
            _ => Default::default(),
        };
        let mut after = Session {
            pending: None,
            last_attack: None,
            ..start
        };
        let desk = after.desk(table.bag.clone(), attempt.kept.clone());
        let mut run = Run {
            session: &mut after,
            desk,
            force,
            party: &party,
            healed_elsewhere,
            remarks: Vec::new(),
        };
        if attempt.amends {
            run.remark(
                "The GM amends that attack, and keeps its dice.".into(),
                false,
            );
        }
        let question = match run.carry_out(order) {
            Ok(()) => None,
            Err(Stop::Paused(question)) => Some(question),
            Err(Stop::Refused(why)) => return Err(why.into()),
        };
        let Run { desk, remarks, .. } = run;

        after.fight.pay(&desk.ledger);
        let mut turn_moved = false;
        for entry in &desk.entries {
            match entry {
                Entry::Event(Event::Rule(step)) => G::mark(&mut after.fight, step),
                Entry::Event(Event::Turn(_) | Event::Up(_)) => turn_moved = true,
                _ => {}
            }
        }
        let remarked = |gm: bool| {
            remarks
                .iter()
                .filter(move |it| if gm { it.is_for_gm } else { it.is_public })
                .map(|it| it.line.clone())
        };
        let working: Vec<Line> = remarked(true)
            .chain(Voice::gm(&after.fight).lines(&desk.entries))
            .collect();
        let mut told: Vec<Line> = remarked(false)
            .chain(Voice::players(&after.fight).lines(&desk.entries))
            .collect();
        if attempt.amends && !told.is_empty() {
            told.insert(0, Line::note("That last attack is corrected:"));
        }
        let answered = desk.roller.given.len();
        let attempt = Attempt {
            kept: [desk.roller.given, desk.roller.kept].concat(),
            answered,
            ..attempt
        };

        let Some(question) = question else {
            let role = if attempt.amends {
                Role::Amendment
            } else {
                Role::Order
            };
            let base = attempt.base.or(table.head);
            after.seats = desk.roller.seats.seats;
            after.last_attack =
                matches!(order, Order::Attack(_)).then_some(Attempt { base, ..attempt });
            let told = after.draw_curtain(now, told, turn_moved);
            return Ok(Step {
                after,
                role,
                working,
                told,
                absent,
            });
        };
        let shown = now
            .pending
            .as_ref()
            .map_or(0, |pending| pending.working.len());
        let fresh = working[shown.min(working.len())..].to_vec();
        let name = after.fight.name_of(question.who).into();
        let progress =
            (after.fight.cast.len() == now.fight.cast.len()).then(|| Moment::of(&after.fight));
        let pending = Pending {
            attempt,
            question,
            name,
            working,
            told,
            progress,
            curtain: None,
        };
        let mut after = Session {
            pending: Some(pending),
            ..now.clone()
        };
        let told = after.draw_curtain(now, Vec::new(), turn_moved);
        Ok(Step {
            after,
            role: Role::Waiting,
            working: fresh,
            told,
            absent: Vec::new(),
        })
    }

    /// Undoes or redoes an entry of the current fight, or one from before there was any.
    pub(crate) fn rewind(&self, undo: bool) -> Result<Reply, Error> {
        let journal = self.journal();
        let current = self.current()?;
        let fight = current
            .as_ref()
            .map_or(NO_FIGHT, |current| current.fight.number);
        let Some(entry) = (if undo {
            journal.undoable(fight)?
        } else {
            journal.first_undone(fight)?
        }) else {
            let verb = if undo { "undo" } else { "redo" };
            refuse!(
                "there is nothing to {verb}{}",
                if current.is_some() {
                    " in this fight"
                } else {
                    ", and no fight yet"
                }
            )
        };
        let (verb, done, standing) = if undo {
            ("undo", "Undone", Standing::Undone)
        } else {
            ("redo", "Redone", Standing::Holds)
        };
        let text = format!("{done}: {}", journal.mark(entry, standing)?);
        let Some(current) = current else {
            journal.remark(fight, verb, &[Line::note(&text)])?;
            return Ok(Reply::Text(text + "\n"));
        };
        with_game!(current.fight.system, G => {
            let head = journal.head(fight)?;
            if undo {
                journal.reseed(fight, journal.load::<G>(entry)?.streams_drawn_since(&journal.load(head)?))?;
            }
            let mut lines = vec![Line::note(text)];
            let kept = journal.changed_since::<G>(entry)?;
            if !kept.is_empty() {
                let who = names::list(kept, "and");
                lines.push(Line::note(format!("The party keeps {who} as they are, since another fight has changed them.")));
            }
            let session = self.session::<G>(head)?;
            if !session.fight.clock.is_running() && !session.ended && session.pending.is_none() {
                lines.push(Line::note("The fight has yet to begin: `next` rolls initiative."));
            }
            journal.remark(fight, verb, &lines)?;
            Ok(Reply::changed(&session, lines))
        })
    }
}

impl<G: Playable> Session<G> {
    /// The streams of dice that an attempt has drawn on.
    fn streams_in(&self, attempt: Option<&Attempt>) -> BTreeSet<u64> {
        let owners = attempt
            .into_iter()
            .flat_map(|attempt| &attempt.kept)
            .map(|kept| kept.question.owner());
        owners
            .filter_map(|who| Some(self.seats.get(who.index())?.stream(self.fight.name_of(who))))
            .collect()
    }

    /// Only these change after an undo, so that undoing a hidden foe's deed changes no dice in view.
    fn streams_drawn_since(&self, earlier: &Self) -> BTreeSet<u64> {
        let mut streams = self.streams_in(self.pending.as_ref().map(|pending| &pending.attempt));
        if self.last_attack != earlier.last_attack {
            streams.extend(self.streams_in(self.last_attack.as_ref()));
        }
        for (who, seat) in self.fight.ids().zip(&self.seats) {
            if seat.rolls != earlier.seats.get(who.index()).map_or(0, |seat| seat.rolls) {
                streams.insert(seat.stream(self.fight.name_of(who)));
            }
        }
        streams
    }
}
