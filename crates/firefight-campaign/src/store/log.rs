//! The GM's log and the players', read from the journal.

use firefight_rules::{Audience, Line};
use rusqlite::Row;
use serde::Serialize;

use super::blob::unpack;
use super::journal::{Journal, Role};
use crate::Error;
use crate::state::GmLine;

/// Whether what an entry tells is what happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Stands,
    Undone,
    /// An amendment has taken its place.
    Amended,
    /// It was part of an order that was then dropped.
    Cancelled,
    /// It was part of an order whose last entry tells it all again.
    Repeated,
}

impl Fate {
    pub fn reason_struck_out(self) -> Option<&'static str> {
        match self {
            Self::Stands | Self::Repeated => None,
            Self::Undone => Some("undone"),
            Self::Amended => Some("amended"),
            Self::Cancelled => Some("cancelled"),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct LogEntry {
    pub number: i64,
    pub command: String,
    pub undone: bool,
    pub fate: Fate,
    pub lines: Vec<Line>,
}

/// Works out each entry's fate, going back from the latest.
struct Hindsight {
    of_waiting: Fate,
    is_amended: bool,
}

impl Hindsight {
    fn fate_of(&mut self, role: Role) -> Fate {
        match role {
            Role::Aside => Fate::Stands,
            Role::Waiting => self.of_waiting,
            Role::Cancel => {
                self.of_waiting = Fate::Cancelled;
                Fate::Stands
            }
            Role::Finished | Role::Amendment => {
                self.of_waiting = Fate::Repeated;
                let is_amended = std::mem::replace(&mut self.is_amended, role == Role::Amendment);
                if is_amended {
                    Fate::Amended
                } else {
                    Fate::Stands
                }
            }
        }
    }
}

fn role_stored_as(number: i64) -> Role {
    let mut others = [Role::Waiting, Role::Cancel, Role::Amendment, Role::Aside].into_iter();
    others
        .find(|&role| role as i64 == number)
        .unwrap_or(Role::Finished)
}

fn lines_for(audience: Audience, blob: &[u8]) -> Result<Vec<Line>, Error> {
    if audience == Audience::Terminal {
        return unpack(blob);
    }
    let lines: Vec<GmLine> = unpack(blob)?;
    Ok(lines.into_iter().map(|it| it.told_to(audience)).collect())
}

/// SQLite's `LIMIT` for all rows, or for the `last` so many.
fn limit(last: Option<u32>) -> i64 {
    last.map_or(-1, i64::from)
}

impl Journal<'_> {
    /// The GM's log, oldest first, with what was undone.
    pub fn log(
        self,
        fight: i64,
        last: Option<u32>,
        audience: Audience,
    ) -> Result<Vec<LogEntry>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT id, command, standing IN (1, 2), role, working FROM entry
            WHERE fight = ? ORDER BY id DESC LIMIT ?",
        )?;
        let mut hindsight = Hindsight {
            of_waiting: Fate::Stands,
            is_amended: false,
        };
        let entry = |row: &Row| {
            let undone = row.get(2)?;
            Ok(LogEntry {
                number: row.get(0)?,
                command: row.get(1)?,
                undone,
                fate: match undone {
                    true => Fate::Undone,
                    false => hindsight.fate_of(role_stored_as(row.get(3)?)),
                },
                lines: lines_for(audience, &row.get::<_, Vec<u8>>(4)?)?,
            })
        };
        let mut log: Vec<LogEntry> = query
            .query_and_then([fight, limit(last)], entry)?
            .collect::<Result<_, Error>>()?;
        log.reverse();
        Ok(log)
    }

    /// What the players were told by the entries that hold, oldest first. It goes back until it
    /// has `enough` lines.
    pub fn told(self, fight: i64, last: Option<u32>, enough: usize) -> Result<Vec<Line>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT told FROM entry WHERE fight = ? AND standing = 0 AND told NOT NULL
            ORDER BY id DESC LIMIT ?",
        )?;
        let entries = query.query_and_then([fight, limit(last)], |row| {
            unpack::<Vec<Line>>(&row.get::<_, Vec<u8>>(0)?)
        })?;
        let mut lines = Vec::new();
        for entry in entries {
            lines.extend(entry?.into_iter().rev());
            if lines.len() >= enough {
                break;
            }
        }
        lines.reverse();
        Ok(lines)
    }
}
