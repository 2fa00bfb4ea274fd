//! A campaign, and all that can be read from it.

use std::path::Path;

use crate::file::{Database, FileChange};
use crate::records::{self, GameRecords};
use crate::session::Session;
use crate::state::MemberNames;
use crate::store::{FightRow, Journal, LogEntry};
use crate::view::{Asked, PlayerView, Portrait};
use crate::{CampaignRefusal, Error};
use firefight_content::party::{Host, Party, Turnout};
use firefight_content::{Encounter, Rulebook, System};
use firefight_rules::{Audience, Line};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Fights, a party and house rules. Each order is one transaction, and can be undone.
///
/// ```
/// use firefight_campaign::{Actor, Campaign, FightOrder, Order};
/// use firefight_content::{Encounter, party::Turnout};
///
/// let campaign = Campaign::in_memory()?;
/// campaign.start(&Encounter::sample("example").unwrap(), Turnout::Usual, Some(1))?;
/// let who = campaign.session()?.unwrap().find("Ganger")?;
/// let in_view = || campaign.player_view().unwrap().unwrap().combatants.len();
/// let everyone = in_view();
///
/// campaign.run(Actor::Gm, &FightOrder::Hide { who }.into())?;
/// assert_eq!(in_view(), everyone - 1);
/// campaign.run(Actor::Gm, &Order::Undo)?;
/// assert_eq!(in_view(), everyone);
/// # Ok::<(), firefight_campaign::Error>(())
/// ```
pub struct Campaign {
    pub(crate) database: Database,
}

/// The fight on the table, and the entry that holds its state.
#[derive(Clone, Debug)]
pub struct Current {
    pub fight: FightRow,
    pub head: i64,
}

impl Campaign {
    /// An empty campaign, of which nothing is kept.
    pub fn in_memory() -> Result<Self, Error> {
        Database::in_memory().map(|database| Self { database })
    }

    /// Without `create`, a file that is not there is an empty campaign in memory, and stays not
    /// there.
    pub fn open(path: &Path, create: bool) -> Result<Self, Error> {
        Database::open(path, create).map(|database| Self { database })
    }

    /// Whether what is done to it is kept.
    pub fn is_on_disk(&self) -> bool {
        self.database.is_on_disk()
    }

    /// Takes up whatever file is at its path now.
    pub fn follow_file(&mut self) -> FileChange {
        self.database.follow()
    }

    pub(crate) fn journal(&self) -> Journal<'_> {
        let db = &self.database.connection;
        Journal { db }
    }

    pub(crate) fn records(&self, system: System) -> Box<dyn GameRecords + '_> {
        records::of_game(self.journal(), system)
    }

    /// Several reads that must agree with each other.
    pub fn snapshot<T, E: From<Error>>(&self, read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.database.atomically(false, read)
    }

    /// Several changes that are kept together or not at all. With `revision`, the campaign must
    /// still be at it.
    pub fn together<T, E: From<Error>>(
        &self,
        revision: Option<i64>,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.database.atomically(true, || {
            if revision.is_some() && revision != Some(self.revision()?) {
                return Err(Error::Stale.into());
            }
            work()
        })
    }

    pub(crate) fn reading<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.snapshot(read).map_err(|why| self.database.blame(why))
    }

    pub(crate) fn writing<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let result = self.together(None, work);
        result.map_err(|why| self.database.blame(why))
    }

    /// Rises with every change to any fight, the party or the house rules.
    pub fn revision(&self) -> Result<i64, Error> {
        self.reading(|| self.journal().revision())
    }

    pub fn fights(&self) -> Result<Vec<FightRow>, Error> {
        self.reading(|| self.journal().fights())
    }

    pub fn current(&self) -> Result<Option<Current>, Error> {
        let with_head = |fight: FightRow| {
            let head = self.journal().head(fight.number)?;
            Ok(Current { fight, head })
        };
        self.reading(|| self.journal().current_fight()?.map(with_head).transpose())
    }

    pub(crate) fn require_current(&self) -> Result<Current, Error> {
        Ok(self.current()?.ok_or(CampaignRefusal::NoFight)?)
    }

    /// The fight on the table, with its members as the party has them.
    pub fn session(&self) -> Result<Option<Box<dyn Session>>, Error> {
        let load = |Current { fight, head }| self.records(fight.system).session(head);
        self.reading(|| self.current()?.map(load).transpose())
    }

    /// A fight just as it was after one of its entries.
    pub fn past_session(&self, fight: &FightRow, entry: i64) -> Result<Box<dyn Session>, Error> {
        self.reading(|| self.records(fight.system).past_session(entry))
    }

    /// The fight on the table as it was before the attack that can be amended.
    pub fn before_last_attack(&self) -> Result<Option<Box<dyn Session>>, Error> {
        self.reading(|| match self.current()? {
            Some(Current { fight, head }) => self.records(fight.system).before_last_attack(head),
            None => Ok(None),
        })
    }

    /// The entries whose states led to the fight's present one, latest first.
    pub fn history(&self, fight: &FightRow, most: u32) -> Result<Vec<i64>, Error> {
        self.reading(|| self.journal().holding(fight.number, most))
    }

    pub fn can_undo(&self, fight: &FightRow) -> Result<bool, Error> {
        self.reading(|| Ok(self.journal().undoable(fight.number)?.is_some()))
    }

    pub fn can_redo(&self, fight: &FightRow) -> Result<bool, Error> {
        self.reading(|| Ok(self.journal().redoable(fight.number)?.is_some()))
    }

    /// The GM's log, oldest first. Players have theirs in their view, and are refused this.
    pub fn log(
        &self,
        fight: &FightRow,
        last: Option<u32>,
        audience: Audience,
    ) -> Result<Vec<LogEntry>, Error> {
        if audience == Audience::Player {
            return Err(CampaignRefusal::GmOnly.into());
        }
        self.reading(|| self.journal().log(fight.number, last, audience))
    }

    /// What players' screens show, with the latest lines of their log.
    pub fn player_view(&self) -> Result<Option<PlayerView>, Error> {
        self.reading(|| {
            let view = |session: Box<dyn Session>| self.player_view_of(&*session);
            self.session()?.map(view).transpose()
        })
    }

    /// `session` is the fight on the table.
    pub(crate) fn player_view_of(&self, session: &dyn Session) -> Result<PlayerView, Error> {
        let fight = self.require_current()?.fight.number;
        let log = self
            .journal()
            .told(fight, None, PlayerView::MOST_RECENT_LINES)?;
        let mut view = session.player_view(log);
        view.keep_recent_lines();
        Ok(view)
    }

    /// All that players have been told in the fight on the table, or in its `last` so many orders.
    /// It ends with the question, if one is waiting for a player.
    pub fn players_log(&self, last: Option<u32>) -> Result<Vec<Line>, Error> {
        self.reading(|| {
            let Current { fight, head } = self.require_current()?;
            let told = self.journal().told(fight.number, last, usize::MAX)?;
            let view = self.records(fight.system).session(head)?.player_view(told);
            let waiting = |asked: Asked| Line::note(format!("Waiting for {}", asked.text));
            let mut lines = view.log;
            lines.extend(view.question.map(waiting));
            Ok(lines)
        })
    }

    /// The party as an encounter: that of the game on the table, if it has one.
    pub fn export_party(&self) -> Result<Encounter, Error> {
        self.reading(|| {
            for system in self.games_from_the_table()? {
                if let Some(party) = self.records(system).export_party()? {
                    return Ok(party);
                }
            }
            Err(CampaignRefusal::PartyEmpty.into())
        })
    }

    /// A game's party, for an encounter to meet.
    pub fn party(&self, system: System, turnout: Turnout) -> Result<Party, Error> {
        let members = self.reading(|| self.records(system).members())?;
        Ok(Party { members, turnout })
    }

    /// The party of every game.
    pub fn party_portraits(&self) -> Result<Vec<Portrait>, Error> {
        self.reading(|| {
            let mut portraits = Vec::new();
            for system in System::ALL {
                portraits.extend(self.records(system).portraits()?);
            }
            Ok(portraits)
        })
    }

    /// Every game, with the one on the table first.
    fn games_from_the_table(&self) -> Result<Vec<System>, Error> {
        let on_table = self.journal().current_fight()?.map(|fight| fight.system);
        let mut systems = System::ALL.to_vec();
        systems.sort_by_key(|&system| Some(system) != on_table);
        Ok(systems)
    }

    /// Everyone who has been in a party, from the game on the table on.
    pub(crate) fn member_names(&self) -> Result<Vec<MemberNames>, Error> {
        let mut members = Vec::new();
        for system in self.games_from_the_table()? {
            members.extend(self.records(system).member_names()?);
        }
        Ok(members)
    }

    /// A game's rules, as all of its new fights begin with them.
    pub fn rulebook(&self, system: System) -> Result<Rulebook, Error> {
        let changes = self.reading(|| self.journal().house_rules(system))?;
        Ok(Rulebook::with_house_rules(system, &changes)?)
    }

    /// What the campaign brings to an encounter of this game.
    pub fn host_for(&self, system: System, turnout: Turnout) -> Result<Host, Error> {
        self.reading(|| {
            Ok(Host {
                party: self.party(system, turnout)?,
                house_rules: self.journal().house_rules(system)?,
            })
        })
    }

    /// An encounter as it would be here: under the house rules, and with the party as it is now.
    pub fn host(&self, encounter: &Encounter, turnout: Turnout) -> Result<Encounter, Error> {
        Ok(encounter.hosted(&self.host_for(encounter.system, turnout)?))
    }

    /// A setting that is kept as JSON. One that cannot be read is an error, so that nothing is
    /// written over it.
    pub fn stored_setting<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T, Error> {
        self.reading(|| self.journal().json_setting(key))
    }

    /// Changes such a setting in one step.
    pub fn change_setting<T: Serialize + DeserializeOwned + Default, R, E: From<Error>>(
        &self,
        key: &str,
        change: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<R, E> {
        self.together(None, || {
            let mut value = self.stored_setting(key)?;
            let result = change(&mut value)?;
            self.writing(|| self.journal().set_json_setting(key, &value))?;
            Ok(result)
        })
    }
}
