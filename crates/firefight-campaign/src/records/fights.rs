//! Opening a game's fights, and moving about in their history.

use firefight_content::{Playable, rulebook};
use firefight_rules::{FightSnapshot, names};

use super::change::{LoadedFight, OpenFight};
use super::game::Records;
use crate::session::Session;
use crate::state::GmLine;
use crate::store::{FightRow, NewEntry};
use crate::{Error, Reply};

#[derive(Clone, Copy)]
pub(crate) struct RuleChange<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// An entry that has just been undone or redone.
pub(crate) struct Moved<'a> {
    pub entry: i64,
    pub is_undone: bool,
    /// The line that says so, with people named as in this fight.
    pub headline: &'a dyn Fn(&dyn Session) -> Result<GmLine, Error>,
}

pub(crate) trait FightRecords {
    /// The fight as it is shown, from the entry that holds its present state.
    fn session(&self, head: i64) -> Result<Box<dyn Session>, Error>;
    /// The fight just as it was after an entry.
    fn past_session(&self, entry: i64) -> Result<Box<dyn Session>, Error>;
    /// The fight before the attack that can be amended.
    fn before_last_attack(&self, head: i64) -> Result<Option<Box<dyn Session>>, Error>;
    /// The fight, ready for an order.
    fn open(&self, fight: &FightRow) -> Result<Box<dyn OpenFight>, Error>;
    /// Adds an entry that leaves the fight as it is, but for a rule. Gives its number.
    fn append_aside(&self, entry: NewEntry, rule: Option<RuleChange>) -> Result<i64, Error>;
    /// Logs it. After an undo, all who had rolled get other dice to come.
    fn after_undo_or_redo(&self, entry: NewEntry, moved: Moved) -> Result<Reply, Error>;
    /// Makes the entry's fight, which has this name, the current one.
    fn resume(&self, entry: NewEntry, name: &str) -> Result<Reply, Error>;
}

impl<G: Playable> FightRecords for Records<'_, G> {
    fn session(&self, head: i64) -> Result<Box<dyn Session>, Error> {
        Ok(Box::new(self.as_shown(head)?))
    }

    fn past_session(&self, entry: i64) -> Result<Box<dyn Session>, Error> {
        Ok(Box::new(self.journal.load::<G>(entry)?))
    }

    fn before_last_attack(&self, head: i64) -> Result<Option<Box<dyn Session>>, Error> {
        let state = self.as_shown(head)?;
        let Some(attack) = state.latest_order().filter(|it| it.attack().is_some()) else {
            return Ok(None);
        };
        // An attack that is waiting for dice has not changed the fight yet.
        Ok(Some(Box::new(match attack.base {
            Some(base) => self.before_attack(base)?,
            None => state,
        })))
    }

    fn open(&self, fight: &FightRow) -> Result<Box<dyn OpenFight>, Error> {
        Ok(Box::new(LoadedFight::<G>::load(self.journal, fight)?))
    }

    fn append_aside(&self, entry: NewEntry, rule: Option<RuleChange>) -> Result<i64, Error> {
        let mut state = self.journal.load::<G>(self.journal.head(entry.fight)?)?;
        if let Some(RuleChange { key, value }) = rule {
            let earlier = FightSnapshot::of(&state.fight);
            let rules = rulebook::changed::<G>(state.fight.rules(), key, value)?;
            state.fight.take_rules(rules)?;
            state.changed_from_outside(&earlier);
        }
        self.journal.append(entry, &state)
    }

    fn after_undo_or_redo(&self, entry: NewEntry, moved: Moved) -> Result<Reply, Error> {
        let journal = self.journal;
        let head = journal.head(entry.fight)?;
        let stored = journal.load::<G>(head)?;
        if moved.is_undone {
            let undone = journal.load_beside(moved.entry, Some(&stored))?;
            journal.reseed(entry.fight, undone.streams_drawn_since(&stored))?;
        }
        let mut working = vec![(moved.headline)(&stored)?];
        let kept = journal.changed_since::<G>(moved.entry)?;
        if !kept.is_empty() {
            let who = names::list(kept, "and");
            working.push(GmLine::note(format!(
                "The party keeps {who} as they are, since another fight has changed them."
            )));
        }
        let state = self.with_party(stored, head)?;
        if !state.fight.clock().is_running() && !state.ended && state.pending.is_none() {
            let line = GmLine::note("The fight has yet to begin: `next` rolls initiative.");
            working.push(line.on_page("The fight has yet to begin: Next rolls initiative."));
        }
        self.journal.remark(NewEntry {
            working: &working,
            ..entry
        })?;
        Ok(Reply::changed(&state, working))
    }

    fn resume(&self, entry: NewEntry, name: &str) -> Result<Reply, Error> {
        let head = self.journal.head(entry.fight)?;
        let mut state = self.journal.load::<G>(head)?;
        let moved_on = state.catch_up(&self.journal.party::<G>()?);
        let mut working = vec![GmLine::note(format!("Back to {name}."))];
        if !moved_on.is_empty() {
            let who = names::list(moved_on.iter().map(|&it| state.fight.name_of(it)), "and");
            let when = match state.ended {
                true => "with its next command",
                false => "from here",
            };
            working.push(GmLine::note(format!(
                "The party has moved on, so this fight has {who} as they are now, {when}."
            )));
        }
        self.journal.remark(NewEntry {
            working: &working,
            ..entry
        })?;
        Ok(Reply::changed(&self.as_shown(head)?, working))
    }
}
