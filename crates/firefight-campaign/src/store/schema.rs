//! The tables of the present format. `docs/play.md` describes them.

/// The version of the file's format.
pub const FORMAT: i32 = 2;

/// The fights and their journals.
pub const FIGHT_TABLES: &str = "
    CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE fight (
        id INTEGER PRIMARY KEY, system TEXT NOT NULL, name TEXT NOT NULL, started TEXT NOT NULL,
        seed INTEGER NOT NULL, carries INTEGER NOT NULL);
    CREATE TABLE setup (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE entry (
        id INTEGER PRIMARY KEY, fight INTEGER NOT NULL REFERENCES fight, standing INTEGER NOT NULL,
        command TEXT NOT NULL, setup INTEGER REFERENCES setup, working BLOB NOT NULL, told BLOB,
        state BLOB, role INTEGER NOT NULL DEFAULT 0, given TEXT);
    CREATE INDEX entry_by_standing ON entry (fight, standing, id);
    CREATE INDEX entry_by_fight ON entry (fight, id);
";

/// Fight 0 holds the entries that belong to no fight.
pub const PARTY_TABLES: &str = "
    INSERT INTO fight VALUES (0, '', '', '', 0, 0);
    CREATE TABLE member (id INTEGER PRIMARY KEY, system TEXT NOT NULL);
    CREATE TABLE member_version (
        member INTEGER NOT NULL REFERENCES member, entry INTEGER NOT NULL REFERENCES entry,
        data BLOB NOT NULL, PRIMARY KEY (member, entry));
    CREATE TABLE house_rules (
        system TEXT NOT NULL, entry INTEGER NOT NULL REFERENCES entry, data BLOB NOT NULL,
        PRIMARY KEY (system, entry));
    CREATE TABLE reseed (
        fight INTEGER NOT NULL REFERENCES fight, stream INTEGER NOT NULL, times INTEGER NOT NULL,
        entry INTEGER NOT NULL, PRIMARY KEY (fight, stream)) WITHOUT ROWID;
";
