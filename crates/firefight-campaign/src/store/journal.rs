//! The journal. Every order is one transaction, and one entry that holds the state that resulted.

use std::collections::HashMap;
use std::sync::Arc;

use firefight_content::{Playable, System};
use firefight_rules::Line;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::blob::{pack, unpack};
use crate::Error;
use crate::order::{Actor, Order, system_by_name};
use crate::state::{FightSeed, FightState, GmLine, LoadedSetup, StoredSetup, StoredState};

/// The number under which entries are kept while there is no fight.
pub(crate) const NO_FIGHT: i64 = 0;

/// What has become of an entry.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    Holds = 0,
    Undone = 1,
    /// Undone, and then something else was done instead.
    Abandoned = 2,
    /// An undo, a redo or the like, which has no state of its own.
    Remark = 3,
}

/// What an entry is to those around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// An order, carried out to its end.
    Finished = 0,
    /// It stopped to ask. The entry that finishes it has the whole working.
    Waiting = 1,
    Cancel = 2,
    /// It takes the place of the last attack.
    Amendment = 3,
    /// It can come between a question and its answer, or an attack and its amendment.
    Aside = 4,
}

#[derive(Clone, Debug, Serialize)]
pub struct FightRow {
    pub number: i64,
    #[serde(with = "system_by_name")]
    pub system: System,
    pub name: String,
    pub started: String,
    pub current: bool,
    #[serde(skip)]
    seed: u64,
}

impl FightRow {
    /// Whether it is the same fight, even if the file has been replaced.
    pub fn is(&self, other: &Self) -> bool {
        self.number == other.number && self.seed == other.seed
    }
}

pub(crate) struct NewFight {
    pub seed: u64,
    pub date: String,
    /// Whether its players are the party.
    pub carries: bool,
}

/// An order, and who gave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GivenOrder {
    pub actor: Actor,
    pub order: Order,
}

/// What an entry says, apart from its state.
#[derive(Clone, Copy)]
pub(crate) struct NewEntry<'a> {
    pub fight: i64,
    /// What the log calls it.
    pub command: &'a str,
    /// Starting a fight and importing people are no orders.
    pub given: Option<&'a GivenOrder>,
    pub role: Role,
    pub working: &'a [GmLine],
    /// The players' share of the working.
    pub told: &'a [Line],
}

impl<'a> NewEntry<'a> {
    /// One that changes nothing in a fight, and tells the players nothing.
    pub fn aside(fight: i64, command: &'a str, working: &'a [GmLine]) -> Self {
        Self {
            fight,
            command,
            given: None,
            role: Role::Aside,
            working,
            told: &[],
        }
    }
}

struct PackedState {
    setup: i64,
    state: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) struct Journal<'a> {
    pub db: &'a Connection,
}

impl Journal<'_> {
    /// Rises with every change to any fight, the party or the house rules.
    pub fn revision(self) -> Result<i64, Error> {
        let sql = "SELECT coalesce(max(id), 0) FROM entry";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_row([], |row| row.get(0))?)
    }

    pub fn fights(self) -> Result<Vec<FightRow>, Error> {
        self.fights_where("id > 0")
    }

    /// The fight that the latest entry belongs to.
    pub fn current_fight(self) -> Result<Option<FightRow>, Error> {
        Ok(self.fights_where(IS_CURRENT)?.pop())
    }

    fn fights_where(self, wanted: &str) -> Result<Vec<FightRow>, Error> {
        let sql = format!(
            "SELECT id, system, name, started, {IS_CURRENT}, seed FROM fight WHERE {wanted}"
        );
        let fight = |row: &Row| -> Result<FightRow, Error> {
            Ok(FightRow {
                number: row.get(0)?,
                system: row.get::<_, String>(1)?.parse().map_err(Error::damaged)?,
                name: row.get(2)?,
                started: row.get(3)?,
                current: row.get(4)?,
                seed: row.get::<_, i64>(5)? as u64,
            })
        };
        let mut query = self.db.prepare_cached(&sql)?;
        query.query_and_then([], fight)?.collect()
    }

    pub fn add_fight(self, system: System, name: &str, new: &NewFight) -> Result<i64, Error> {
        let values = params![system.name(), name, new.date, new.seed as i64, new.carries];
        let sql = "INSERT INTO fight VALUES (NULL, ?, ?, ?, ?, ?)";
        self.db.execute(sql, values)?;
        Ok(self.db.last_insert_rowid())
    }

    /// Changes the dice to come in these streams, so that nobody can undo a roll and know the
    /// next. Undoing several entries in a row changes each once, so that how many there were
    /// leaves no trace in the dice.
    pub fn reseed(self, fight: i64, streams: impl IntoIterator<Item = u64>) -> Result<(), Error> {
        let mut bump = self.db.prepare_cached(
            "INSERT INTO reseed
            VALUES (?1, ?2, 1, (SELECT max(id) FROM entry WHERE fight = ?1 AND state NOT NULL))
            ON CONFLICT DO UPDATE
            SET times = times + (entry != excluded.entry), entry = excluded.entry",
        )?;
        for stream in streams {
            bump.execute([fight, stream as i64])?;
        }
        Ok(())
    }

    pub fn seed_of(self, fight: &FightRow) -> Result<FightSeed, Error> {
        let sql = "SELECT stream, times FROM reseed WHERE fight = ?";
        let mut query = self.db.prepare_cached(sql)?;
        let rows = query.query_map([fight.number], |row| {
            Ok((row.get::<_, i64>(0)? as u64, row.get(1)?))
        })?;
        Ok(FightSeed {
            number: fight.seed,
            reseeds: rows.collect::<Result<HashMap<_, _>, _>>()?.into(),
        })
    }

    /// A fight's entries that hold, latest first.
    pub fn holding(self, fight: i64, most: u32) -> Result<Vec<i64>, Error> {
        let sql = "SELECT id FROM entry WHERE fight = ? AND standing = 0 ORDER BY id DESC LIMIT ?";
        let mut query = self.db.prepare_cached(sql)?;
        let entries = query.query_map([fight, most.into()], |row| row.get(0))?;
        Ok(entries.collect::<Result<_, _>>()?)
    }

    /// The entry that holds a fight's present state.
    pub fn head(self, fight: i64) -> Result<i64, Error> {
        let latest = self.holding(fight, 1)?.pop();
        latest.ok_or_else(|| Error::damaged("a fight has no state"))
    }

    /// The entry that `undo` would take back. A fight's first is its start, and stays.
    pub fn undoable(self, fight: i64) -> Result<Option<i64>, Error> {
        if fight == NO_FIGHT {
            let sql = "SELECT max(id) FROM entry WHERE fight = ? AND standing = 0 AND role = ?";
            let values = [fight, Role::Aside as i64];
            return Ok(self.db.query_row(sql, values, |row| row.get(0))?);
        }
        Ok(match self.holding(fight, 2)?[..] {
            [latest, _] => Some(latest),
            _ => None,
        })
    }

    /// The entry that `redo` would bring back.
    pub fn redoable(self, fight: i64) -> Result<Option<i64>, Error> {
        let sql = "SELECT min(id) FROM entry WHERE fight = ? AND standing = 1";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_row([fight], |row| row.get(0))?)
    }

    /// Changes an entry's standing, and gives what the log calls it.
    pub fn mark(self, entry: i64, standing: Standing) -> Result<String, Error> {
        let sql = "UPDATE entry SET standing = ? WHERE id = ? RETURNING command";
        let values = [standing as i64, entry];
        Ok(self.db.query_row(sql, values, |row| row.get(0))?)
    }

    /// An entry from format 1 has none.
    pub fn order_of(self, entry: i64) -> Result<Option<GivenOrder>, Error> {
        let sql = "SELECT given FROM entry WHERE id = ? AND given NOT NULL";
        let given: Option<String> = self
            .db
            .query_row(sql, [entry], |row| row.get(0))
            .optional()?;
        given
            .map(|json| serde_json::from_str(&json).map_err(Error::damaged))
            .transpose()
    }

    /// The rules and cast of the fight after an entry. They are read only if the state that is
    /// `at_hand` was not loaded with them.
    pub fn setup_at<G: Playable>(
        self,
        entry: i64,
        at_hand: Option<&FightState<G>>,
    ) -> Result<Arc<LoadedSetup<G>>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT setup.id, data FROM entry JOIN setup ON setup.id = entry.setup
            WHERE entry.id = ?",
        )?;
        let known = at_hand.and_then(|state| state.loaded_setup.as_ref());
        query.query_row([entry], |row| {
            Ok(match known {
                Some(known) if known.id == row.get::<_, i64>(0)? => Ok(Arc::clone(known)),
                _ => read_setup(row),
            })
        })?
    }

    /// The state after an entry, just as it was stored.
    pub fn load<G: Playable>(self, entry: i64) -> Result<FightState<G>, Error> {
        self.load_beside(entry, None)
    }

    /// The same, sharing what it can with another state of the fight.
    pub fn load_beside<G: Playable>(
        self,
        entry: i64,
        other: Option<&FightState<G>>,
    ) -> Result<FightState<G>, Error> {
        let setup = self.setup_at(entry, other)?;
        let mut query = self.db.prepare_cached(
            "SELECT state, carries FROM entry JOIN fight ON fight.id = entry.fight
            WHERE entry.id = ?",
        )?;
        query.query_row([entry], |row| Ok(read_state(row, setup)))?
    }

    /// Adds an entry that holds a state, and gives its number.
    pub fn append<G: Playable>(self, entry: NewEntry, state: &FightState<G>) -> Result<i64, Error> {
        let setup = match state.stored_setup() {
            Some(setup) => setup,
            None => {
                let sql = "INSERT INTO setup VALUES (NULL, ?) RETURNING id";
                let data = pack(&StoredSetup::of(&state.fight))?;
                self.db.query_row(sql, [data], |row| row.get(0))?
            }
        };
        let state = pack(&StoredState::of(state))?;
        self.abandon_the_undone(entry.fight)?;
        self.insert(entry, Standing::Holds, Some(PackedState { setup, state }))
    }

    /// Adds an entry while there is no fight.
    pub fn append_alone(self, entry: NewEntry) -> Result<i64, Error> {
        self.abandon_the_undone(entry.fight)?;
        self.insert(entry, Standing::Holds, None)
    }

    /// Adds an entry that cannot be undone, and leaves `redo` as it was.
    pub fn remark(self, entry: NewEntry) -> Result<(), Error> {
        self.insert(entry, Standing::Remark, None).map(drop)
    }

    fn abandon_the_undone(self, fight: i64) -> Result<(), Error> {
        let sql = "UPDATE entry SET standing = ? WHERE fight = ? AND standing = ?";
        let values = [Standing::Abandoned as i64, fight, Standing::Undone as i64];
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    fn insert(
        self,
        entry: NewEntry,
        standing: Standing,
        packed: Option<PackedState>,
    ) -> Result<i64, Error> {
        let told = (!entry.told.is_empty()).then(|| pack(&entry.told));
        let as_json = |given| serde_json::to_string(given).expect("an order is plain data");
        let sql = "INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.db.prepare_cached(sql)?.execute(params![
            entry.fight,
            standing as i64,
            entry.command,
            packed.as_ref().map(|packed| packed.setup),
            pack(&entry.working)?,
            told.transpose()?,
            packed.map(|packed| packed.state),
            entry.role as i64,
            entry.given.map(as_json),
        ])?;
        Ok(self.db.last_insert_rowid())
    }
}

const IS_CURRENT: &str = "id = (SELECT fight FROM entry WHERE +fight > 0 ORDER BY id DESC LIMIT 1)";

fn read_setup<G: Playable>(row: &Row) -> Result<Arc<LoadedSetup<G>>, Error> {
    let stored: StoredSetup<G> = unpack(&row.get::<_, Vec<u8>>(1)?)?;
    stored.load(row.get(0)?).map(Arc::new)
}

fn read_state<G: Playable>(row: &Row, setup: Arc<LoadedSetup<G>>) -> Result<FightState<G>, Error> {
    let stored: StoredState<G> = unpack(&row.get::<_, Vec<u8>>(0)?)?;
    Ok(FightState {
        carries: row.get(1)?,
        ..stored.restore(setup)?
    })
}
