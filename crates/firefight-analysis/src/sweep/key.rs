//! What each key of a sweep changes.

use firefight_content::Encounter;
use firefight_rules::names;

use crate::{Error, Subject};

/// The keys of an entry that are not in a stat block, or that move the other entries.
const OF_THE_ENTRY: [&str; 3] = ["count", "position", "side"];

#[derive(Debug, PartialEq)]
pub(super) enum SweepKey {
    File(FileKey),
    Stat(StatKey),
    /// An option of the attack, by name.
    Option(&'static str),
}

/// A key of the file itself: a rule, the distance, or an entry's count or position.
#[derive(Debug, PartialEq)]
pub(super) struct FileKey {
    pub entry: Option<usize>,
    pub path: String,
}

/// A key of the stat block of one person, or of each in a group.
#[derive(Debug, PartialEq)]
pub(super) struct StatKey {
    pub name: String,
    pub path: String,
}

impl SweepKey {
    pub fn read(encounter: &Encounter, subject: &Subject, key: &str) -> Result<Self, Error> {
        let entries = encounter.entry_names();
        let Some((first, path)) = split(&entries, key) else {
            return Self::undotted(encounter, subject, key);
        };
        let stat = |name: &str| {
            Ok(Self::Stat(StatKey {
                name: name.into(),
                path: path.into(),
            }))
        };
        match (first.to_lowercase().as_str(), subject) {
            ("rules", _) => Ok(Self::file(None, &format!("rules.{path}"))),
            ("attacker", Subject::Attack { attacker, .. }) => stat(attacker),
            ("target", Subject::Attack { target, .. }) => stat(target),
            ("attacker" | "target", _) => Err(Error::KeyNeedsAttack { key: key.into() }),
            _ if OF_THE_ENTRY.contains(&path) => {
                let entry = names::find("combatant", first, &entries)?;
                Ok(Self::file(Some(entry), path))
            }
            _ => stat(first),
        }
    }

    /// An attack's option, or in a whole fight a key of the encounter.
    fn undotted(encounter: &Encounter, subject: &Subject, key: &str) -> Result<Self, Error> {
        if let Subject::Fight(_) = subject {
            return Ok(Self::file(None, key));
        }
        let options = encounter.system.options();
        let found = names::find("option", key, options.iter().map(|option| option.name))?;
        Ok(Self::Option(options[found].name))
    }

    fn file(entry: Option<usize>, path: &str) -> Self {
        let path = path.into();
        Self::File(FileKey { entry, path })
    }
}

/// A key's first part and the rest. An entry's name can have a dot in it.
fn split<'a>(entries: &[String], key: &'a str) -> Option<(&'a str, &'a str)> {
    let after = |name: &String| {
        let rest = key.strip_prefix(name.as_str())?.strip_prefix('.')?;
        Some((&key[..name.len()], rest))
    };
    entries.iter().find_map(after).or(key.split_once('.'))
}
