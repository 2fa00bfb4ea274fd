//! The SQLite file itself: making it, and knowing it again.
//!
//! This is the one place where the campaign meets the file system or the clock.

use std::cell::Cell;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::store::schema::{FIGHT_TABLES, FORMAT, PARTY_TABLES};
use crate::{Error, FileFault, migrate};

/// "FiFi", in the header.
const APPLICATION: i32 = 0x4669_4669;
/// A file up to this size is checked whole when it is opened. A larger one is as it is read.
const CHECKED_WHOLE: u64 = 1 << 20;
/// How long to wait for another process that is writing.
const PATIENCE: Duration = Duration::from_secs(20);

/// What has become of a campaign's file since it was last looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileChange {
    /// Or it is gone or cannot be opened, which each use of the campaign then says.
    Same,
    Changed,
    /// Another file has its name.
    Replaced,
}

/// Which file a path led to, and how it was.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    /// Only Unix lets an open file be deleted or replaced.
    identity: Identity,
    size: u64,
    modified: Option<SystemTime>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Identity {
    device: u64,
    inode: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self {
            identity: identity(&file),
            size: file.len(),
            modified: file.modified().ok(),
        })
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    Identity {
        device: file.dev(),
        inode: file.ino(),
    }
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    Identity::default()
}

/// A connection, and the file behind it if there is one.
pub(crate) struct Database {
    pub connection: Connection,
    path: Option<PathBuf>,
    /// The file as it was when it was last looked at. One that is in memory has none.
    seen: Option<Stamp>,
    /// The file as this connection's own last write left it.
    written: Cell<Option<Stamp>>,
}

impl Database {
    pub fn in_memory() -> Result<Self, Error> {
        Ok(Self {
            connection: connect(None)?,
            path: None,
            seen: None,
            written: Cell::default(),
        })
    }

    /// Without `create`, a file that is not there is an empty campaign in memory.
    pub fn open(path: &Path, create: bool) -> Result<Self, Error> {
        let in_file = |why: Error| why.in_file(path);
        if path.is_dir() {
            return Err(in_file(FileFault::Folder.into()));
        }
        if create && !path.exists() {
            create_file(path)?;
        }
        let seen = Stamp::of(path);
        let connection = connect((create || seen.is_some()).then_some(path)).map_err(in_file)?;
        Ok(Self {
            connection,
            path: Some(path.into()),
            // A link to a file that was not there has one now.
            seen: seen.or_else(|| Stamp::of(path).filter(|_| create)),
            written: Cell::default(),
        })
    }

    pub fn is_on_disk(&self) -> bool {
        self.seen.is_some()
    }

    /// Opens the file afresh if anyone else has changed it, since it may be another campaign now.
    pub fn follow(&mut self) -> FileChange {
        let Some(path) = &self.path else {
            return FileChange::Same;
        };
        let now = Stamp::of(path);
        // An empty file is one that is being copied into.
        if now == self.seen || now.is_none_or(|file| file.size == 0) {
            return FileChange::Same;
        }
        if now == self.written.take() {
            self.seen = now;
            return FileChange::Changed;
        }
        let Some(fresh) = Self::open(path, false).ok().filter(Self::is_on_disk) else {
            return FileChange::Same;
        };
        let identity = |database: &Self| database.seen.map(|file| file.identity);
        let is_another = identity(&fresh) != identity(self);
        *self = fresh;
        match is_another {
            true => FileChange::Replaced,
            false => FileChange::Changed,
        }
    }

    /// The file as it is now. What is written to one that has lost its name is lost with it.
    fn check_is_in_place(&self) -> Result<Option<Stamp>, FileFault> {
        let Some((path, seen)) = self.path.as_deref().zip(self.seen) else {
            return Ok(None);
        };
        match Stamp::of(path) {
            Some(now) if now.identity == seen.identity => Ok(Some(now)),
            Some(_) => Err(FileFault::Replaced),
            None => Err(FileFault::Missing),
        }
    }

    /// Names the file in an error that is the file's fault.
    pub fn blame(&self, why: Error) -> Error {
        match &self.path {
            Some(path) => why.in_file(path),
            None => why,
        }
    }

    /// Runs `work` on one unchanging state. With `write`, its changes are durable on return.
    pub fn atomically<T, E: From<Error>>(
        &self,
        write: bool,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let in_place = || self.check_is_in_place().map_err(|it| self.blame(it.into()));
        let failed = |why: rusqlite::Error| self.blame(why.into());
        let before = in_place()?;
        let behavior = match write {
            true => TransactionBehavior::Immediate,
            false => TransactionBehavior::Deferred,
        };
        let transaction = Transaction::new_unchecked(&self.connection, behavior).map_err(failed)?;
        let result = work()?;
        transaction.commit().map_err(failed)?;
        let after = in_place()?;
        if write && (before == self.seen || before == self.written.get()) {
            self.written.set(after);
        }
        Ok(result)
    }

    /// The date here, as 2027-01-31.
    pub fn today(&self) -> Result<String, Error> {
        let sql = "SELECT date('now', 'localtime')";
        Ok(self.connection.query_row(sql, [], |row| row.get(0))?)
    }
}

/// Makes an empty file that only its owner can read, since it will hold the GM's secret.
fn create_file(path: &Path) -> Result<(), Error> {
    let fault = |why: std::io::Error, place: &Path| {
        let why = why.to_string();
        Error::from(FileFault::CannotCreate { why }).in_file(place)
    };
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|why| fault(why, folder))?;
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(why) if why.kind() != std::io::ErrorKind::AlreadyExists => Err(fault(why, path)),
        _ => Ok(()),
    }
}

/// Takes away what others may do with a file, where that is ours to do.
#[cfg(unix)]
fn keep_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    let owner_only = std::fs::Permissions::from_mode(0o600);
    drop(std::fs::set_permissions(path, owner_only));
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
    let mut query = db.prepare(header)?;
    let [application, format, tables] = query.query_row([], |row| {
        Ok([row.get::<_, i32>(0)?, row.get(1)?, row.get(2)?])
    })?;
    match (application, format) {
        // SQLite takes a file of one byte for an empty one.
        (0, 0) if tables == 0 && size != 1 => Ok(Contents::Empty),
        (APPLICATION, 1) => Ok(Contents::Format1),
        (APPLICATION, FORMAT) => Ok(Contents::Current),
        (APPLICATION, found) if found > FORMAT => {
            let known = FORMAT;
            Err(FileFault::Newer { found, known }.into())
        }
        _ => Err(FileFault::NotACampaign.into()),
    }
}

/// With no `path`, an empty campaign in memory.
fn connect(path: Option<&Path>) -> Result<Connection, Error> {
    let db = match path {
        // A path is never a URI, whatever it looks like.
        Some(path) => Connection::open(Path::new(".").join(path))?,
        None => Connection::open_in_memory()?,
    };
    db.busy_timeout(PATIENCE)?;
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
