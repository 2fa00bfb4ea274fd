//! The one way in for an order: who may give it, and where it goes.

use firefight_content::party::{MemberId, Turnout};
use firefight_content::{Encounter, System};
use firefight_rules::{Id, names};

use crate::execute::announcement;
use crate::order::spelling::{Speller, Spelling};
use crate::order::{Actor, FightOrder, Order, Rest};
use crate::records::{Amendment, Destination, Enlisted, OpenFight, RuleChange};
use crate::refusal::plain_key;
use crate::session::Session;
use crate::state::GmLine;
use crate::store::{GivenOrder, MemberVersions, NO_FIGHT, NewEntry, NewFight, Standing};
use crate::{Campaign, CampaignRefusal, Error, Reply};

/// All that a player is told of an order that was taken. Their screen may not change at once, and
/// must not say why.
const ACCEPTED: &str = "Your answer is in.";

/// An order on its way through the campaign.
pub(crate) struct Submission {
    pub given: GivenOrder,
    /// The command that it was read from, which the log then shows.
    pub typed: Option<String>,
    /// The fight on the table, if that has been loaded already.
    pub fight: Option<Box<dyn OpenFight>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Undo,
    Redo,
}

impl Campaign {
    /// Carries out an order, if it is the actor's to give. A player's reply and errors hold
    /// nothing that their screen does not.
    pub fn run(&self, actor: Actor, order: &Order) -> Result<Reply, Error> {
        let submission = Submission {
            given: GivenOrder {
                actor,
                order: order.printable(),
            },
            typed: None,
            fight: None,
        };
        let result = self.writing(|| self.submit(submission));
        match actor {
            Actor::Gm => result,
            Actor::Player(_) => result
                .map(|_| Reply::lines(&[ACCEPTED.into()]))
                .map_err(Error::for_players),
        }
    }

    pub(crate) fn open_fight(&self) -> Result<Option<Box<dyn OpenFight>>, Error> {
        let fight = self.journal().current_fight()?;
        let opened = fight.map(|fight| self.records(fight.system).open(&fight));
        opened.transpose()
    }

    pub(crate) fn submit(&self, submission: Submission) -> Result<Reply, Error> {
        let given = &submission.given;
        let order = &given.order;
        let fight = match submission.fight {
            None if order.is_for_the_table() => self.open_fight()?,
            loaded => loaded,
        };
        let asked = fight.as_ref().and_then(|fight| fight.player_asked());
        given.actor.may_give(order, asked)?;

        let command = match submission.typed {
            Some(typed) => typed,
            None => self
                .spell(order, fight.as_deref().map(OpenFight::session))?
                .command(),
        };
        let entry = NewEntry {
            given: Some(given),
            ..NewEntry::aside(NO_FIGHT, &command, &[])
        };
        let at_the_table = |change: &dyn Fn(&mut dyn OpenFight, Destination) -> _| {
            let mut fight = fight.ok_or(CampaignRefusal::NoFight)?;
            let to = Destination {
                journal: self.journal(),
                entry: NewEntry {
                    fight: fight.number(),
                    ..entry
                },
            };
            change(&mut *fight, to)
        };
        match *order {
            Order::Fight {
                order: FightOrder::Rest(rest),
                force,
            } if self.journal().current_fight()?.is_none() => self.rest_alone(entry, rest, force),
            Order::Fight { ref order, force } => {
                at_the_table(&|fight, to| fight.carry_out(to, order, force))
            }
            Order::Amend {
                ref options,
                afresh,
                force,
            } => at_the_table(&|fight, to| {
                let amendment = Amendment {
                    options,
                    afresh,
                    force,
                };
                fight.amend(to, amendment)
            }),
            Order::Answer(ref answer) => {
                at_the_table(&|fight, to| fight.answer(to, given.actor, answer))
            }
            Order::Cancel => at_the_table(&|fight, to| fight.cancel(to)),
            Order::Undo => self.undo_or_redo(entry, Direction::Undo),
            Order::Redo => self.undo_or_redo(entry, Direction::Redo),
            Order::Resume { fight } => self.resume(entry, fight),
            Order::Retire { member } => self.retire(entry, member),
            Order::HouseRule {
                game,
                ref key,
                ref value,
                now,
            } => self.set_house_rule(entry, game, RuleChange { key, value }, now),
        }
    }

    /// An order in words, with its people named as this session has them.
    fn spell(&self, order: &Order, session: Option<&dyn Session>) -> Result<Spelling, Error> {
        let people = session.map(|it| it.people()).unwrap_or_default();
        let members = match order.names_a_member() {
            true => self.member_names()?,
            false => Vec::new(),
        };
        let person = |who: Id| Some(people.get(who.index())?.name.clone());
        let member = |id| Some(members.iter().find(|it| it.id == id)?.name.clone());
        // An order for someone who is not there is about to be refused.
        let speller = Speller {
            person: &|who| person(who).unwrap_or_default(),
            member: &|id| member(id).unwrap_or_default(),
        };
        Ok(speller.spell(order))
    }

    /// Starts a fight, which becomes the one on the table. A seed makes its dice repeatable.
    pub fn start(
        &self,
        encounter: &Encounter,
        turnout: Turnout,
        seed: Option<u64>,
    ) -> Result<Reply, Error> {
        self.writing(|| {
            // Nothing is added to a file whose latest state is damaged.
            self.session()?;
            let new = NewFight {
                seed: seed.unwrap_or_else(rand::random),
                date: self.database.today()?,
                carries: turnout != Turnout::OneOff,
            };
            let hosted = self.host(encounter, turnout)?;
            self.records(encounter.system).start(&hosted, &new)
        })
    }

    /// Adds an encounter's people to the party. A member of the same name takes their figures.
    pub fn enlist(&self, encounter: &Encounter) -> Result<Enlisted, Error> {
        self.writing(|| {
            let enlisted = self.records(encounter.system).enlist(encounter)?;
            let command = format!("import {}", names::list(&enlisted.joined, "and"));
            let entry = NewEntry::aside(NO_FIGHT, &command, &[]);
            self.change_party(entry, &enlisted.summary(), &enlisted.versions)?;
            Ok(enlisted)
        })
    }

    /// Adds an entry for a change beside the fight, and gives its number.
    fn append_aside(&self, entry: NewEntry, rule: Option<RuleChange>) -> Result<i64, Error> {
        match self.journal().current_fight()? {
            Some(current) => {
                let fight = current.number;
                let records = self.records(current.system);
                records.append_aside(NewEntry { fight, ..entry }, rule)
            }
            None => self.journal().append_alone(entry),
        }
    }

    fn change_party(
        &self,
        entry: NewEntry,
        said: &[String],
        versions: &MemberVersions,
    ) -> Result<Reply, Error> {
        let working = &said.iter().map(GmLine::note).collect::<Vec<_>>();
        let entry = self.append_aside(NewEntry { working, ..entry }, None)?;
        self.journal().put_members(entry, versions)?;
        Ok(Reply::lines(said))
    }

    fn retire(&self, entry: NewEntry, member: MemberId) -> Result<Reply, Error> {
        let mut members = self.member_names()?.into_iter();
        let leaving = members.find(|other| other.id == member && !other.retired);
        let leaving = leaving.ok_or(CampaignRefusal::NoSuchMember { member })?;
        let versions = self.records(leaving.game).retire(member)?;
        let said = format!("{} leaves the party.", leaving.name);
        self.change_party(entry, &[said], &versions)
    }

    /// A rest before the campaign's first fight, for the party of every game.
    fn rest_alone(&self, entry: NewEntry, rest: Rest, force: bool) -> Result<Reply, Error> {
        FightOrder::Rest(rest).check(0)?;
        if self.member_names()?.iter().all(|member| member.retired) {
            return Err(CampaignRefusal::NoPartyToRest.into());
        }
        let mut said = vec![announcement(rest)];
        let mut versions = MemberVersions::default();
        for system in System::ALL {
            let rested = self.records(system).rest(rest, force)?;
            said.extend(rested.healed);
            versions.append(rested.versions);
        }
        self.change_party(entry, &said, &versions)
    }

    /// With `now`, the fight on the table changes too, if it is of this game.
    fn set_house_rule(
        &self,
        entry: NewEntry,
        game: System,
        RuleChange { key, value }: RuleChange,
        now: bool,
    ) -> Result<Reply, Error> {
        let changes = self.rulebook(game)?.changed(key, value)?.changes();
        let current = self.journal().current_fight()?;
        let is_live = now && current.is_some_and(|fight| fight.system == game);
        let which = if is_live { "This fight and new" } else { "New" };
        let opening = format!("{which} {} fights will have", game.title());
        let said = format!("{opening} {key} = {value}.");
        let on_page = format!("{opening} {}: {}.", plain_key(key), names::spaced(value));
        let working = &[GmLine::note(&said).on_page(on_page)];
        let rule = is_live.then_some(RuleChange { key, value });
        let entry = self.append_aside(NewEntry { working, ..entry }, rule)?;
        self.journal().put_house_rules(game, entry, &changes)?;
        Ok(Reply::lines(&[said]))
    }

    fn resume(&self, entry: NewEntry, number: i64) -> Result<Reply, Error> {
        let mut fights = self.journal().fights()?.into_iter();
        let fight = fights.find(|fight| fight.number == number);
        let fight = fight.ok_or(CampaignRefusal::NoSuchFight { number })?;
        let entry = NewEntry {
            fight: number,
            command: "resume",
            ..entry
        };
        self.records(fight.system).resume(entry, &fight.name)
    }

    /// Moves in the history of the fight on the table, or in that from before there was any.
    fn undo_or_redo(&self, entry: NewEntry, direction: Direction) -> Result<Reply, Error> {
        let journal = self.journal();
        let current = journal.current_fight()?;
        let fight = current.as_ref().map_or(NO_FIGHT, |fight| fight.number);
        let has_fight = current.is_some();
        let moved = match direction {
            Direction::Undo => journal
                .undoable(fight)?
                .ok_or(CampaignRefusal::NothingToUndo { has_fight })?,
            Direction::Redo => journal
                .redoable(fight)?
                .ok_or(CampaignRefusal::NothingToRedo { has_fight })?,
        };
        let records = current.map(|fight| self.records(fight.system));
        let then = records.as_ref().map(|it| it.past_session(moved));
        let line = self.mark(moved, direction, then.transpose()?.as_deref())?;
        let entry = NewEntry {
            fight,
            command: match direction {
                Direction::Undo => "undo",
                Direction::Redo => "redo",
            },
            working: std::slice::from_ref(&line),
            ..entry
        };
        let Some(records) = records else {
            journal.remark(entry)?;
            return Ok(Reply::lines(&[line.line.text]));
        };
        if direction == Direction::Undo {
            records.drop_rolls(fight, moved)?;
        }
        records.log_undo_or_redo(entry, moved)
    }

    /// Changes an entry's standing, and gives the line that says so.
    fn mark(
        &self,
        entry: i64,
        direction: Direction,
        then: Option<&dyn Session>,
    ) -> Result<GmLine, Error> {
        let given = self.journal().order_of(entry)?;
        let spelt = given.map(|it| self.spell(&it.order, then)).transpose()?;
        let mark = |done: &str, standing| {
            let command = self.journal().mark(entry, standing)?;
            let line = GmLine::note(format!("{done}: {command}"));
            Ok(match &spelt {
                Some(spelt) => line.on_page(format!("{done}: {}", spelt.for_page())),
                None => line,
            })
        };
        match direction {
            Direction::Undo => mark("Undone", Standing::Undone),
            Direction::Redo => mark("Redone", Standing::Holds),
        }
    }
}
