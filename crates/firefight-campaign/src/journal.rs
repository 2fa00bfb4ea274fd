//! The journal. Every command is one transaction, and one entry that holds the state that resulted.

use std::collections::HashMap;

use firefight_content::{Playable, System};
use firefight_rules::Line;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde_json::{Value, json};

use crate::file::{pack, unpack};
use crate::log::Role;
use crate::stored::Setup;
use crate::{Error, Session};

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

#[derive(Clone, Debug, Serialize)]
pub struct FightRow {
    pub number: i64,
    #[serde(serialize_with = "system_name")]
    pub system: System,
    pub name: String,
    pub started: String,
    pub current: bool,
    #[serde(skip)]
    pub(crate) seed: u64,
}

impl FightRow {
    /// Whether it is the same fight, even if the file has been replaced.
    pub fn is(&self, other: &Self) -> bool {
        self.number == other.number && self.seed == other.seed
    }
}

fn system_name<S: serde::Serializer>(system: &System, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(system.name())
}

/// What an entry says, apart from its state.
pub(crate) struct Record<'a> {
    pub fight: i64,
    pub command: &'a str,
    pub role: Role,
    pub working: &'a [Line],
    /// The players' share of the working.
    pub told: &'a [Line],
}

#[derive(Clone, Copy)]
pub(crate) struct Journal<'a> {
    pub db: &'a Connection,
}

impl Journal<'_> {
    /// Rises with every change to any fight, the party or the house rules.
    pub fn revision(self) -> Result<i64, Error> {
        Ok(self
            .db
            .prepare_cached("SELECT coalesce(max(id), 0) FROM entry")?
            .query_row([], |row| row.get(0))?)
    }

    pub fn setting(self, key: &str) -> Result<Option<String>, Error> {
        let mut query = self
            .db
            .prepare_cached("SELECT value FROM setting WHERE key = ?")?;
        Ok(query.query_row([key], |row| row.get(0)).optional()?)
    }

    pub fn set_setting(self, key: &str, value: &str) -> Result<(), Error> {
        Ok(self
            .db
            .execute("INSERT OR REPLACE INTO setting VALUES (?, ?)", [key, value])
            .map(drop)?)
    }

    /// The changes to a game's rules that all new fights begin with.
    pub fn house_rules(self, system: System) -> Result<Value, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT data FROM house_rules JOIN entry ON entry.id = entry
            WHERE system = ? AND standing = 0 ORDER BY entry DESC LIMIT 1",
        )?;
        let data: Option<Vec<u8>> = query
            .query_row([system.name()], |row| row.get(0))
            .optional()?;
        data.map_or(Ok(json!({})), |data| unpack(&data))
    }

    pub fn put_house_rules(self, system: System, entry: i64, changes: &Value) -> Result<(), Error> {
        let values = params![system.name(), entry, pack(changes)?];
        Ok(self
            .db
            .execute("INSERT INTO house_rules VALUES (?, ?, ?)", values)
            .map(drop)?)
    }

    /// The current fight is the one that the latest entry belongs to.
    pub fn fights(self, only_current: bool) -> Result<Vec<FightRow>, Error> {
        let current = "id = (SELECT fight FROM entry WHERE +fight > 0 ORDER BY id DESC LIMIT 1)";
        let wanted = if only_current { current } else { "id > 0" };
        let sql =
            format!("SELECT id, system, name, started, {current}, seed FROM fight WHERE {wanted}");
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
        self.db
            .prepare_cached(&sql)?
            .query_and_then([], fight)?
            .collect()
    }

    pub fn add_fight(
        self,
        system: System,
        name: &str,
        seed: u64,
        carries: bool,
    ) -> Result<i64, Error> {
        let sql = "INSERT INTO fight VALUES (NULL, ?, ?, date('now', 'localtime'), ?, ?)";
        self.db
            .execute(sql, params![system.name(), name, seed as i64, carries])?;
        Ok(self.db.last_insert_rowid())
    }

    /// Changes the dice to come in these streams, so that nobody can undo a roll and know the next. Undoing
    /// several entries in a row changes each once, so that how many there were leaves no trace in the dice.
    pub fn reseed(self, fight: i64, streams: impl IntoIterator<Item = u64>) -> Result<(), Error> {
        let mut bump = self.db.prepare_cached(
            "INSERT INTO reseed VALUES (?1, ?2, 1, (SELECT max(id) FROM entry WHERE fight = ?1 AND state NOT NULL))
            ON CONFLICT DO UPDATE SET times = times + (entry != excluded.entry), entry = excluded.entry",
        )?;
        streams
            .into_iter()
            .try_for_each(|stream| Ok(bump.execute([fight, stream as i64]).map(drop)?))
    }

    /// How often each stream has been changed.
    pub fn reseeds(self, fight: i64) -> Result<HashMap<u64, u32>, Error> {
        let mut query = self
            .db
            .prepare_cached("SELECT stream, times FROM reseed WHERE fight = ?")?;
        let rows = query.query_map([fight], |row| {
            Ok((row.get::<_, i64>(0)? as u64, row.get(1)?))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// A fight's entries of one standing, latest first.
    pub fn entries(self, fight: i64, standing: Standing, most: i64) -> Result<Vec<i64>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT id FROM entry WHERE fight = ? AND standing = ? ORDER BY id DESC LIMIT ?",
        )?;
        Ok(query
            .query_map([fight, standing as i64, most], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    pub fn head(self, fight: i64) -> Result<i64, Error> {
        self.entries(fight, Standing::Holds, 1)?
            .pop()
            .ok_or_else(|| Error::damaged("a fight has no state"))
    }

    /// The entry that `undo` would take back. A fight's first is its start, and stays.
    pub fn undoable(self, fight: i64) -> Result<Option<i64>, Error> {
        if fight == NO_FIGHT {
            let sql = "SELECT max(id) FROM entry WHERE fight = ? AND standing = 0 AND role = ?";
            return Ok(self
                .db
                .query_row(sql, [fight, Role::Aside as i64], |row| row.get(0))?);
        }
        Ok(
            if let [latest, _] = self.entries(fight, Standing::Holds, 2)?[..] {
                Some(latest)
            } else {
                None
            },
        )
    }

    pub fn first_undone(self, fight: i64) -> Result<Option<i64>, Error> {
        let sql = "SELECT min(id) FROM entry WHERE fight = ? AND standing = 1";
        Ok(self.db.query_row(sql, [fight], |row| row.get(0))?)
    }

    /// Changes an entry's standing, and gives its command.
    pub fn mark(self, entry: i64, standing: Standing) -> Result<String, Error> {
        let sql = "UPDATE entry SET standing = ? WHERE id = ? RETURNING command";
        Ok(self
            .db
            .query_row(sql, [standing as i64, entry], |row| row.get(0))?)
    }

    /// The state after an entry, just as it was stored.
    pub fn load<G: Playable>(self, entry: i64) -> Result<Session<G>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT setup.id, data, state, carries FROM entry
            JOIN setup ON setup.id = entry.setup JOIN fight ON fight.id = entry.fight WHERE entry.id = ?",
        )?;
        let (id, setup, state, carries): (i64, Vec<u8>, Vec<u8>, bool) = query
            .query_row([entry], |row| {
                Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?))
            })?;
        let session = Session::restore(unpack::<Setup<G>>(&setup)?.into_fight()?, unpack(&state)?)?;
        Ok(Session {
            carries,
            ..session.stored_with(id)
        })
    }

    /// Adds an entry that holds a state, and gives its number.
    pub fn append<G: Playable>(self, record: &Record, session: &Session<G>) -> Result<i64, Error> {
        let setup = match session.stored_setup() {
            Some(setup) => setup,
            None => {
                let sql = "INSERT INTO setup VALUES (NULL, ?) RETURNING id";
                self.db
                    .query_row(sql, [pack(&Setup::of(&session.fight))?], |row| row.get(0))?
            }
        };
        self.insert(record, Some((setup, pack(&session.state())?)))
    }

    /// Adds an entry while there is no fight.
    pub fn append_alone(self, command: &str, working: &[Line]) -> Result<i64, Error> {
        self.insert(
            &Record {
                fight: NO_FIGHT,
                command,
                role: Role::Aside,
                working,
                told: &[],
            },
            None,
        )
    }

    fn insert(self, record: &Record, stored: Option<(i64, Vec<u8>)>) -> Result<i64, Error> {
        let &Record {
            fight,
            command,
            role,
            working,
            told,
        } = record;
        self.db.execute(
            "UPDATE entry SET standing = ? WHERE fight = ? AND standing = ?",
            [Standing::Abandoned as i64, fight, Standing::Undone as i64],
        )?;
        let (setup, state) = stored.unzip();
        let told = (!told.is_empty()).then(|| pack(&told)).transpose()?;
        let values = params![
            fight,
            Standing::Holds as i64,
            command,
            setup,
            pack(&working)?,
            told,
            state,
            role as i64
        ];
        self.db.execute(
            "INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
        Ok(self.db.last_insert_rowid())
    }

    pub fn remark(self, fight: i64, command: &str, working: &[Line]) -> Result<(), Error> {
        let values = params![
            fight,
            Standing::Remark as i64,
            command,
            pack(&working)?,
            Role::Aside as i64
        ];
        Ok(self
            .db
            .execute(
                "INSERT INTO entry VALUES (NULL, ?, ?, ?, NULL, ?, NULL, NULL, ?)",
                values,
            )
            .map(drop)?)
    }
}
