//! The SQLite file. Every command is one transaction, and one entry that holds the state that resulted.

use std::path::Path;
use std::time::Duration;

use firefight_content::{Stocked, System};
use firefight_rules::Line;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Session};

/// The version of the file's format.
pub const FORMAT: i32 = 1;
/// "FiFi", in the header.
const APPLICATION: i32 = 0x4669_4669;
/// A file up to this size is checked whole whenever it is opened. In a larger one, each part is as it is read.
const CHECKED_WHOLE: u64 = 1 << 20;

const SCHEMA: &str = "
CREATE TABLE IF NOT EXISTS setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS fight (
    id INTEGER PRIMARY KEY, system TEXT NOT NULL, name TEXT NOT NULL, started TEXT NOT NULL,
    seed INTEGER NOT NULL, carries INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS setup (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS entry (
    id INTEGER PRIMARY KEY, fight INTEGER NOT NULL REFERENCES fight, standing INTEGER NOT NULL,
    command TEXT NOT NULL, setup INTEGER REFERENCES setup, working BLOB NOT NULL, told BLOB, state BLOB);
CREATE INDEX IF NOT EXISTS entry_by_standing ON entry (fight, standing, id);
CREATE INDEX IF NOT EXISTS entry_by_fight ON entry (fight, id);
CREATE TABLE IF NOT EXISTS member (
    system TEXT NOT NULL, key TEXT NOT NULL, revision INTEGER NOT NULL, data TEXT, UNIQUE (system, key));
";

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
    /// Whether its players are the party.
    #[serde(skip)]
    pub(crate) carries: bool,
}

fn system_name<S: serde::Serializer>(system: &System, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(system.name())
}

#[derive(Clone, Debug, Serialize)]
pub struct LogEntry {
    pub number: i64,
    pub command: String,
    pub undone: bool,
    pub lines: Vec<Line>,
}

impl LogEntry {
    pub fn verb(&self) -> &str {
        self.command.split(' ').next().unwrap_or("")
    }

    /// It changed which state holds, and has none of its own.
    pub fn is_remark(&self) -> bool {
        matches!(self.verb(), "undo" | "redo" | "resume")
    }
}

pub(crate) struct Journal {
    pub db: Connection,
}

/// JSON, compressed with a checksum.
fn pack(value: &impl Serialize) -> Vec<u8> {
    let packed = zstd::bulk::Compressor::new(1).and_then(|mut compressor| {
        compressor.include_checksum(true)?;
        compressor.compress(&serde_json::to_vec(value)?)
    });
    packed.expect("plain data packs in memory")
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(&zstd::decode_all(bytes).map_err(Error::damaged)?).map_err(Error::damaged)
}

impl Journal {
    /// With no `path`, an empty campaign in memory.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        // A path is never a URI, whatever it looks like.
        let db = path.map_or_else(Connection::open_in_memory, |path| Connection::open(Path::new(".").join(path)))?;
        db.busy_timeout(Duration::from_secs(20))?;
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        let (application, format, tables): (i32, i32, i64) =
            db.query_row(header, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        // EXTRA also syncs the folder, without which a power cut could bring the rollback journal back.
        db.pragma_update(None, "synchronous", "EXTRA")?;
        let size = path.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
        match (application, format) {
            // SQLite takes a file of one byte for an empty one.
            (0, 0) if tables == 0 && size != 1 => db.execute_batch(&format!(
                "PRAGMA page_size = 8192; BEGIN IMMEDIATE; {SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; COMMIT"
            ))?,
            (APPLICATION, FORMAT) => {}
            (APPLICATION, newer) if newer > FORMAT => {
                return Err(Error::Unusable(format!("this campaign has format {newer}, from a newer version of Firefight; this one reads format {FORMAT}")));
            }
            _ => return Err(Error::Unusable("this is not a Firefight campaign, and has been left as it is".into())),
        }
        if size <= CHECKED_WHOLE {
            let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(Error::damaged(verdict.lines().last().unwrap_or("")));
            }
        }
        Ok(Self { db })
    }

    /// Rises with every change to any fight.
    pub fn revision(&self) -> Result<i64, Error> {
        Ok(self.db.prepare_cached("SELECT coalesce(max(id), 0) FROM entry")?.query_row([], |row| row.get(0))?)
    }

    pub fn setting(&self, key: &str) -> Result<Option<String>, Error> {
        Ok(self
            .db
            .prepare_cached("SELECT value FROM setting WHERE key = ?")?
            .query_row([key], |row| row.get(0))
            .optional()?)
    }

    pub fn set_setting(&self, key: &str, value: &str) -> Result<(), Error> {
        Ok(self.db.execute("INSERT OR REPLACE INTO setting VALUES (?, ?)", [key, value]).map(drop)?)
    }

    /// The current fight is the one that the latest entry belongs to.
    pub fn fights(&self, only_current: bool) -> Result<Vec<FightRow>, Error> {
        let current = "id = (SELECT fight FROM entry ORDER BY id DESC LIMIT 1)";
        let sql = format!(
            "SELECT id, system, name, started, {current}, seed, carries FROM fight WHERE {}",
            if only_current { current } else { "1" }
        );
        let fight = |row: &Row| -> Result<FightRow, Error> {
            Ok(FightRow {
                number: row.get(0)?,
                system: row.get::<_, String>(1)?.parse().map_err(Error::damaged)?,
                name: row.get(2)?,
                started: row.get(3)?,
                current: row.get(4)?,
                seed: row.get::<_, i64>(5)? as u64,
                carries: row.get(6)?,
            })
        };
        self.db.prepare_cached(&sql)?.query_and_then([], fight)?.collect()
    }

    pub fn add_fight(&self, system: System, name: &str, seed: u64, carries: bool) -> Result<i64, Error> {
        let sql = "INSERT INTO fight VALUES (NULL, ?, ?, date('now', 'localtime'), ?, ?)";
        self.db.execute(sql, params![system.name(), name, seed as i64, carries])?;
        Ok(self.db.last_insert_rowid())
    }

    /// Changes the dice to come, so that nobody can undo a roll and know the next.
    pub fn reseed(&self, fight: &FightRow) -> Result<(), Error> {
        let seed = fight.seed.wrapping_add(0x9E37_79B9_7F4A_7C15) as i64;
        Ok(self.db.execute("UPDATE fight SET seed = ? WHERE id = ?", [seed, fight.number]).map(drop)?)
    }

    /// A fight's entries of one standing, latest first.
    pub fn entries(&self, fight: i64, standing: Standing, most: i64) -> Result<Vec<i64>, Error> {
        let mut query =
            self.db.prepare_cached("SELECT id FROM entry WHERE fight = ? AND standing = ? ORDER BY id DESC LIMIT ?")?;
        Ok(query.query_map([fight, standing as i64, most], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub fn head(&self, fight: i64) -> Result<i64, Error> {
        self.entries(fight, Standing::Holds, 1)?.pop().ok_or_else(|| Error::damaged("a fight has no state"))
    }

    /// The entry that began a fight, and the latest that changed it. An undo is a change, and going back to it is not.
    pub fn span(&self, fight: i64) -> Result<(i64, i64), Error> {
        let sql = "SELECT (SELECT min(id) FROM entry WHERE fight = ?1), id FROM entry WHERE fight = ?1 AND command != 'resume' ORDER BY id DESC LIMIT 1";
        Ok(self.db.query_row(sql, [fight], |row| Ok((row.get(0)?, row.get(1)?)))?)
    }

    pub fn first_undone(&self, fight: i64) -> Result<Option<i64>, Error> {
        Ok(self
            .db
            .query_row("SELECT min(id) FROM entry WHERE fight = ? AND standing = 1", [fight], |row| row.get(0))?)
    }

    /// Changes an entry's standing, and gives its command.
    pub fn mark(&self, entry: i64, standing: Standing) -> Result<String, Error> {
        Ok(self.db.query_row(
            "UPDATE entry SET standing = ? WHERE id = ? RETURNING command",
            [standing as i64, entry],
            |row| row.get(0),
        )?)
    }

    /// The state after an entry, and the setup that it uses.
    pub fn load<G: Stocked>(&self, entry: i64) -> Result<(Session<G>, i64), Error> {
        let mut query = self.db.prepare_cached(
            "SELECT setup.id, data, state FROM entry JOIN setup ON setup.id = entry.setup WHERE entry.id = ?",
        )?;
        let (id, setup, state): (i64, Vec<u8>, Vec<u8>) =
            query.query_row([entry], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        Ok((Session::from_parts(unpack(&setup)?, unpack(&state)?)?, id))
    }

    /// `setup` is the stored one that still fits, if any does.
    pub fn append<G: Stocked>(
        &self,
        fight: i64,
        command: &str,
        session: &Session<G>,
        setup: Option<i64>,
        working: &[Line],
        told: &[Line],
    ) -> Result<(), Error> {
        let setup = match setup {
            Some(setup) => setup,
            None => self.db.query_row(
                "INSERT INTO setup VALUES (NULL, ?) RETURNING id",
                [pack(&session.setup())],
                |row| row.get(0),
            )?,
        };
        self.db.execute(
            "UPDATE entry SET standing = ? WHERE fight = ? AND standing = ?",
            [Standing::Abandoned as i64, fight, Standing::Undone as i64],
        )?;
        let told = (!told.is_empty()).then(|| pack(&told));
        let values =
            params![fight, Standing::Holds as i64, command, setup, pack(&working), told, pack(&session.state())];
        Ok(self.db.execute("INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)?)
    }

    pub fn remark(&self, fight: i64, command: &str, working: &[Line]) -> Result<(), Error> {
        let values = params![fight, Standing::Remark as i64, command, pack(&working)];
        Ok(self.db.execute("INSERT INTO entry VALUES (NULL, ?, ?, ?, NULL, ?, NULL, NULL)", values).map(drop)?)
    }

    /// The GM's log, oldest first, with what was undone.
    pub fn log(&self, fight: i64, last: Option<u32>) -> Result<Vec<LogEntry>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT id, command, standing IN (1, 2), working FROM entry WHERE fight = ? ORDER BY id DESC LIMIT ?",
        )?;
        let entry = |row: &Row| {
            Ok(LogEntry {
                number: row.get(0)?,
                command: row.get(1)?,
                undone: row.get(2)?,
                lines: unpack(&row.get::<_, Vec<u8>>(3)?)?,
            })
        };
        let mut log: Vec<LogEntry> =
            query.query_and_then([fight, last.map_or(-1, i64::from)], entry)?.collect::<Result<_, Error>>()?;
        log.reverse();
        Ok(log)
    }

    /// What the players were told by the commands that hold, oldest first.
    pub fn told(&self, fight: i64, last: Option<u32>) -> Result<Vec<Line>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT told FROM entry WHERE fight = ? AND standing = 0 AND told NOT NULL ORDER BY id DESC LIMIT ?",
        )?;
        let entries = query.query_and_then([fight, last.map_or(-1, i64::from)], |row| {
            unpack::<Vec<Line>>(&row.get::<_, Vec<u8>>(0)?)
        })?;
        Ok(entries.collect::<Result<Vec<_>, Error>>()?.into_iter().rev().flatten().collect())
    }
}
