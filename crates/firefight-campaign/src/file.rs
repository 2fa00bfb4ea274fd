//! The SQLite file itself: making it, knowing it again, and the blobs in it.

use std::fs::Metadata;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, SystemTime};

use firefight_rules::refuse;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, migrate};

/// The version of the file's format.
pub const FORMAT: i32 = 2;
/// "FiFi", in the header.
const APPLICATION: i32 = 0x4669_4669;
/// A file up to this size is checked whole whenever it is opened. In a larger one, each part is as it is read.
const CHECKED_WHOLE: u64 = 1 << 20;
/// The most that one blob may unpack to.
const MOST_UNPACKED: usize = 64 << 20;

/// The fights and their journals.
const FIGHT_TABLES: &str = "
    CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE fight (
        id INTEGER PRIMARY KEY, system TEXT NOT NULL, name TEXT NOT NULL, started TEXT NOT NULL,
        seed INTEGER NOT NULL, carries INTEGER NOT NULL);
    CREATE TABLE setup (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE entry (
        id INTEGER PRIMARY KEY, fight INTEGER NOT NULL REFERENCES fight, standing INTEGER NOT NULL,
        command TEXT NOT NULL, setup INTEGER REFERENCES setup, working BLOB NOT NULL, told BLOB, state BLOB,
        role INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX entry_by_standing ON entry (fight, standing, id);
    CREATE INDEX entry_by_fight ON entry (fight, id);
";

/// Fight 0 holds the entries that belong to no fight.
pub(crate) const PARTY_TABLES: &str = "
    INSERT INTO fight VALUES (0, '', '', '', 0, 0);
    CREATE TABLE member (id INTEGER PRIMARY KEY, system TEXT NOT NULL);
    CREATE TABLE member_version (
        member INTEGER NOT NULL REFERENCES member, entry INTEGER NOT NULL REFERENCES entry, data BLOB NOT NULL,
        PRIMARY KEY (member, entry));
    CREATE TABLE house_rules (
        system TEXT NOT NULL, entry INTEGER NOT NULL REFERENCES entry, data BLOB NOT NULL, PRIMARY KEY (system, entry));
    CREATE TABLE reseed (
        fight INTEGER NOT NULL REFERENCES fight, stream INTEGER NOT NULL, times INTEGER NOT NULL, entry INTEGER NOT NULL,
        PRIMARY KEY (fight, stream)) WITHOUT ROWID;
";

/// JSON, compressed with a checksum.
pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let json = serde_json::to_vec(value).expect("it is plain data");
    if json.len() > MOST_UNPACKED {
        refuse!(
            "that would store more than the limit of {} MB at once",
            MOST_UNPACKED >> 20
        );
    }
    let packed = zstd::bulk::Compressor::new(1).and_then(|mut compressor| {
        compressor.include_checksum(true)?;
        compressor.compress(&json)
    });
    Ok(packed.expect("bytes pack in memory"))
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let mut json = Vec::new();
    let decoder = zstd::Decoder::with_buffer(bytes).map_err(Error::damaged)?;
    decoder
        .take(MOST_UNPACKED as u64 + 1)
        .read_to_end(&mut json)
        .map_err(Error::damaged)?;
    if json.len() > MOST_UNPACKED {
        return Err(Error::damaged(format!(
            "a part of it unpacks past {} MB",
            MOST_UNPACKED >> 20
        )));
    }
    serde_json::from_slice(&json).map_err(Error::damaged)
}

/// Which file a path led to, and how it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    /// Only Unix lets an open file be deleted or replaced.
    pub identity: (u64, u64),
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self {
            identity: identity(&file),
            size: file.len(),
            modified: file.modified().ok(),
        })
    }

    pub fn is_empty(self) -> bool {
        self.size == 0
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}

/// Makes an empty file that only its owner can read, since it will hold the GM's secret. One that is there is kept.
pub(crate) fn create(path: &Path) -> Result<(), Error> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(why) if why.kind() != std::io::ErrorKind::AlreadyExists => {
            Err(Error::Storage(why.to_string()))
        }
        _ => Ok(()),
    }
}

/// Takes away what others may do with a file, where that is ours to do.
#[cfg(unix)]
fn keep_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    drop(std::fs::set_permissions(
        path,
        std::fs::Permissions::from_mode(0o600),
    ));
}

#[cfg(not(unix))]
fn keep_private(_: &Path) {}

/// What a file is, by its header.
#[derive(PartialEq)]
enum Contents {
    Empty,
    Format1,
    Current,
}

fn contents(db: &Connection, size: u64) -> Result<Contents, Error> {
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let (application, format, tables): (i32, i32, i64) = db.query_row(header, [], |row| {
        Ok((row.get(0)?, row.get(1)?, row.get(2)?))
    })?;
    match (application, format) {
        // SQLite takes a file of one byte for an empty one.
        (0, 0) if tables == 0 && size != 1 => Ok(Contents::Empty),
        (APPLICATION, 1) => Ok(Contents::Format1),
        (APPLICATION, FORMAT) => Ok(Contents::Current),
        (APPLICATION, newer) if newer > FORMAT => Err(Error::Unusable(format!(
            "this campaign has format {newer}, from a newer version of Firefight; this one reads format {FORMAT}"
        ))),
        _ => Err(Error::Unusable(
            "this is not a Firefight campaign, and has been left as it is".into(),
        )),
    }
}

/// With no `path`, an empty campaign in memory.
pub(crate) fn open(path: Option<&Path>) -> Result<Connection, Error> {
    // A path is never a URI, whatever it looks like.
    let db = path.map_or_else(Connection::open_in_memory, |path| {
        Connection::open(Path::new(".").join(path))
    })?;
    db.busy_timeout(Duration::from_secs(20))?;
    let size = path.and_then(Stamp::of).map_or(0, |file| file.size);
    let found = contents(&db, size)?;
    // EXTRA also syncs the folder, without which a power cut could bring the rollback journal back.
    db.pragma_update(None, "synchronous", "EXTRA")?;
    // On macOS a plain sync leaves the data in the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    if size <= CHECKED_WHOLE || found == Contents::Format1 {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Error::damaged(verdict.lines().last().unwrap_or("")));
        }
    }
    if found != Contents::Current {
        bring_up_to_date(&db, size)?;
        path.into_iter().for_each(keep_private);
    }
    Ok(db)
}

/// In one transaction, so that a file is never left half made or half migrated.
fn bring_up_to_date(db: &Connection, size: u64) -> Result<(), Error> {
    db.pragma_update(None, "page_size", 8192)?;
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    // Another process may have done it while this one waited.
    match contents(db, size)? {
        Contents::Current => return Ok(()),
        Contents::Empty => db.execute_batch(&format!("{FIGHT_TABLES} {PARTY_TABLES}"))?,
        Contents::Format1 => migrate::from_format_1(db)?,
    }
    db.pragma_update(None, "application_id", APPLICATION)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    Ok(transaction.commit()?)
}
