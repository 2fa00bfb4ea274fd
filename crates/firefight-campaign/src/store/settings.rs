//! What a campaign keeps beside its fights and its party.

use firefight_content::System;
use firefight_content::party::MemberId;
use rusqlite::{OptionalExtension, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::blob::{pack, unpack};
use super::journal::Journal;
use crate::Error;

/// A player's private link, or the shared screen's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub token: String,
    /// Empty for the shared screen.
    pub name: String,
    /// A player in a one-off is no member, and goes by name.
    #[serde(default)]
    pub(crate) member: Option<MemberId>,
}

impl Link {
    pub(crate) const SETTING: &str = "links";
}

impl Journal<'_> {
    pub fn setting(self, key: &str) -> Result<Option<String>, Error> {
        let sql = "SELECT value FROM setting WHERE key = ?";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_row([key], |row| row.get(0)).optional()?)
    }

    pub fn set_setting(self, key: &str, value: &str) -> Result<(), Error> {
        let sql = "INSERT OR REPLACE INTO setting VALUES (?, ?)";
        self.db.execute(sql, [key, value])?;
        Ok(())
    }

    /// One that cannot be read is an error, so that nothing is written over it.
    pub fn json_setting<T: DeserializeOwned + Default>(self, key: &str) -> Result<T, Error> {
        match self.setting(key)? {
            Some(text) => serde_json::from_str(&text).map_err(Error::damaged),
            None => Ok(T::default()),
        }
    }

    pub fn set_json_setting(self, key: &str, value: &impl Serialize) -> Result<(), Error> {
        let text = serde_json::to_string(value).expect("a setting is plain data");
        self.set_setting(key, &text)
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
        self.db
            .execute("INSERT INTO house_rules VALUES (?, ?, ?)", values)?;
        Ok(())
    }
}
