//! Starting a fight, going back to one, and moving about in its history.

use firefight_content::Encounter;
use firefight_content::party::Turnout;
use firefight_rules::Id;

use crate::order::Order;
use crate::order::spelling::{Speller, Spelling};
use crate::records::Moved;
use crate::session::Session;
use crate::state::GmLine;
use crate::store::{NO_FIGHT, NewEntry, NewFight, Standing};
use crate::{Campaign, CampaignRefusal, Error, Reply};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

impl Direction {
    fn verb(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }

    fn participle(self) -> &'static str {
        match self {
            Self::Undo => "Undone",
            Self::Redo => "Redone",
        }
    }

    fn standing(self) -> Standing {
        match self {
            Self::Undo => Standing::Undone,
            Self::Redo => Standing::Holds,
        }
    }
}

impl Campaign {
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

    pub(crate) fn resume(&self, entry: NewEntry, number: i64) -> Result<Reply, Error> {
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
    pub(crate) fn undo_or_redo(&self, entry: NewEntry, way: Direction) -> Result<Reply, Error> {
        let journal = self.journal();
        let current = journal.current_fight()?;
        let fight = current.as_ref().map_or(NO_FIGHT, |fight| fight.number);
        let moved = self.entry_to_move(fight, way)?;
        let command = journal.mark(moved, way.standing())?;
        let headline = |session: Option<&dyn Session>| {
            let done = way.participle();
            let line = GmLine::note(format!("{done}: {command}"));
            let Some(given) = journal.order_of(moved)? else {
                return Ok(line);
            };
            let order = self.spell(&given.order, session)?.for_page();
            Ok(line.on_page(format!("{done}: {order}")))
        };
        let entry = NewEntry {
            fight,
            command: way.verb(),
            ..entry
        };
        let Some(current) = current else {
            let working = &[headline(None)?];
            journal.remark(NewEntry { working, ..entry })?;
            return Ok(Reply::lines(&[working[0].line.text.clone()]));
        };
        let moved = Moved {
            entry: moved,
            is_undone: way == Direction::Undo,
            headline: &|session| headline(Some(session)),
        };
        self.records(current.system)
            .after_undo_or_redo(entry, moved)
    }

    fn entry_to_move(&self, fight: i64, way: Direction) -> Result<i64, Error> {
        let journal = self.journal();
        let has_fight = fight != NO_FIGHT;
        Ok(match way {
            Direction::Undo => journal
                .undoable(fight)?
                .ok_or(CampaignRefusal::NothingToUndo { has_fight })?,
            Direction::Redo => journal
                .redoable(fight)?
                .ok_or(CampaignRefusal::NothingToRedo { has_fight })?,
        })
    }

    /// An order in words, with its people named as this session has them.
    pub(crate) fn spell(
        &self,
        order: &Order,
        session: Option<&dyn Session>,
    ) -> Result<Spelling, Error> {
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
}
