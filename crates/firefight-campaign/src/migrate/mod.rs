//! From format 1, in which the party was pieced together from the latest fight and a table of
//! copies, and orders were kept as words.

mod party;
mod settings;
mod states;

use firefight_content::{System, printable, printable_tree, with_game};
use rusqlite::{Connection, params};
use serde_json::Value;

use self::party::Migration;
use crate::Error;
use crate::state::GmLine;
use crate::store::schema::PARTY_TABLES;
use crate::store::{Journal, NO_FIGHT, NewEntry, Role, Standing, pack, unpack};

pub(crate) fn from_format_1(db: &Connection) -> Result<(), Error> {
    db.execute_batch(&format!(
        "ALTER TABLE member RENAME TO old_member;
        ALTER TABLE entry ADD role INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE entry ADD given TEXT;
        {PARTY_TABLES}
        UPDATE entry SET role = {} WHERE standing = {};",
        Role::Aside as i64,
        Standing::Remark as i64,
    ))?;
    make_printable(db)?;

    let journal = Journal { db };
    let working = [GmLine::note("The campaign is upgraded.")];
    let last = journal.append_alone(NewEntry {
        // Unlike the other entries that belong to no fight, it cannot be undone.
        role: Role::Finished,
        ..NewEntry::aside(NO_FIGHT, "upgrade", &working)
    })?;
    let mut members = Vec::new();
    for system in System::ALL {
        settings::move_house_rules(journal, system, last)?;
        members.extend(with_game!(system, G => Migration::<G>::new(journal)?.run(last)?));
    }
    settings::bind_links(journal, &members)?;
    settings::mark_copies(journal, &members)?;
    Ok(db.execute_batch("DROP TABLE old_member; DELETE FROM setting WHERE key LIKE 'rules %'")?)
}

/// Format 1 let terminal escapes into notes and logs.
fn make_printable(db: &Connection) -> Result<(), Error> {
    clean_blobs(db, "setup", "data")?;
    clean_blobs(db, "entry", "working")?;
    clean_blobs(db, "entry", "told")?;
    clean_texts(db, "entry", "command")?;
    clean_texts(db, "fight", "name")
}

/// A blob that is damaged stays so, and is reported when it is read.
fn clean_blobs(db: &Connection, table: &str, column: &str) -> Result<(), Error> {
    rewrite(db, table, column, |blob: Vec<u8>| {
        let stored: Value = unpack(&blob).ok()?;
        let cleaned = printable_tree(&stored);
        pack(&Some(cleaned).filter(|cleaned| *cleaned != stored)?).ok()
    })
}

fn clean_texts(db: &Connection, table: &str, column: &str) -> Result<(), Error> {
    rewrite(db, table, column, |text: String| {
        Some(printable(&text).into_owned()).filter(|cleaned| *cleaned != text)
    })
}

/// Replaces each value of a column for which `changed` gives another.
fn rewrite<T: rusqlite::types::FromSql + rusqlite::ToSql>(
    db: &Connection,
    table: &str,
    column: &str,
    changed: impl Fn(T) -> Option<T>,
) -> Result<(), Error> {
    let select = format!("SELECT id, {column} FROM {table} WHERE {column} NOT NULL");
    let mut select = db.prepare(&select)?;
    let rows = select.query_map([], |row| Ok((row.get::<_, i64>(0)?, row.get(1)?)))?;
    let mut update = db.prepare(&format!("UPDATE {table} SET {column} = ? WHERE id = ?"))?;
    for (id, value) in rows.collect::<Result<Vec<_>, _>>()? {
        if let Some(value) = changed(value) {
            update.execute(params![value, id])?;
        }
    }
    Ok(())
}
