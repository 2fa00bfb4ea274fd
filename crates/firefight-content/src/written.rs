//! A `[[combatant]]` table as its author wrote it, and the little of it that needs no rules to
//! read.

use firefight_rules::names;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Error;
use crate::{reader, tree};

/// The key of an entry that stands for a member of the party.
pub(crate) const MEMBER: &str = "member";
/// The key of an entry that is a copy of a member, and so yields to the party's record.
pub const COPY: &str = "party_copy";
/// What an encounter says of a member. All else is the party's.
const OF_THE_ENCOUNTER: [&str; 6] = ["side", "position", "hidden", "cover", "prone", "ducked"];
/// What an entry cannot change of a member, and still be that member.
const OF_THE_PARTY: [&str; 4] = ["name", "player", "count", "template"];

/// Stays the same through renames, imports and fights.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct MemberId(pub i64);

/// How an entry says which member it stands for.
pub(crate) enum MemberRef {
    Id(MemberId),
    Name(String),
}

/// Whether an entry is a copy of a member.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "String")]
pub(crate) enum CopyMark {
    #[default]
    No,
    Yes,
    /// Only while its figures have this fingerprint, so that an edited copy counts as a change.
    While(String),
}

impl From<String> for CopyMark {
    fn from(text: String) -> Self {
        match names::truth(&text) {
            Some(true) => Self::Yes,
            Some(false) => Self::No,
            None => Self::While(text),
        }
    }
}

/// What an entry states outright, with no template filled in.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Outline {
    pub name: Option<String>,
    pub template: Option<String>,
    pub side: Option<String>,
    pub player: bool,
    pub position: Option<i64>,
    pub cover: Option<String>,
    pub hidden: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct WrittenEntry<'a>(pub &'a Value);

impl WrittenEntry<'_> {
    /// It is blank if the entry is at fault, which is reported when the entry is read in full.
    pub fn outline(self) -> Outline {
        reader::read_part(self.0).unwrap_or_default()
    }

    pub fn member(self) -> Option<MemberRef> {
        let key = self.0.get(MEMBER)?;
        Some(match key.as_i64() {
            Some(id) => MemberRef::Id(MemberId(id)),
            None => MemberRef::Name(tree::text(key).unwrap_or_default()),
        })
    }

    pub fn is_member(self) -> bool {
        self.0.get(MEMBER).is_some()
    }

    pub fn is_player(self) -> bool {
        self.is_member() || self.outline().player
    }

    /// A member's own table, with what this entry says of them.
    pub fn laid_over(self, mut own: Value) -> Result<Value, Error> {
        for (key, value) in tree::pairs(self.0).filter(|(key, _)| *key != MEMBER) {
            if OF_THE_PARTY.contains(&key.as_str()) {
                return Err(Error::KeyOfMember { key: key.clone() });
            }
            tree::overlay(&mut own[key], value);
        }
        Ok(own)
    }

    /// An entry that stands for a member, and puts them where this one does.
    pub fn as_reference(self, member: MemberId) -> Value {
        let mut entry = reference(member);
        for key in OF_THE_ENCOUNTER {
            if let Some(value) = self.0.get(key) {
                entry[key] = value.clone();
            }
        }
        entry
    }
}

/// An entry that stands for a member.
pub(crate) fn reference(member: MemberId) -> Value {
    serde_json::json!({ MEMBER: member })
}
