//! A draft as a campaign keeps it: checked, and referring to members instead of copying them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::error::{Error, Problems};
use crate::import::Import;
use crate::party::Host;
use crate::written::{COPY, WrittenEntry};
use crate::{Document, Encounter, System};

/// What a problem calls a draft, which is in no file.
const SOURCE: &str = "the encounter";

/// An encounter with no party and no house rules of its own. It is stored as its file's keys.
///
/// ```
/// use firefight_content::System;
/// use firefight_content::draft::{Draft, Edit};
/// use firefight_content::party::Host;
///
/// let host = Host::default();
/// let add = Edit::AddTemplate { template: "bandits".into(), count: Some("2".into()), side: None };
/// let draft = Draft::new(System::Serenity).edited(&add, &host)?;
/// assert_eq!(draft.encounter().any_fight()?.names(), ["Bandit 1", "Bandit 2"]);
/// # Ok::<(), firefight_content::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) encounter: Encounter,
}

impl Draft {
    pub fn new(system: System) -> Self {
        let root = json!({ "system": system.name(), "name": "New encounter" });
        let encounter = Encounter::of_system(system, Document::of_tree(SOURCE, root));
        Self { encounter }
    }

    pub fn from_sample(name: &str) -> Result<Self, Problems> {
        let missing = || Error::NoSample { name: name.into() };
        let mut encounter = Encounter::sample(name).ok_or_else(missing)?;
        encounter.is_sample = false;
        Ok(Self { encounter }.with_players_as_copies())
    }

    pub fn from_text(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let encounter = Encounter::parse(name, bytes)?;
        Ok(Self { encounter })
    }

    pub fn from_import(import: &Import) -> Self {
        let encounter = import.encounter.clone();
        Self { encounter }
    }

    pub fn system(&self) -> System {
        self.encounter.system
    }

    pub fn name(&self) -> &str {
        self.encounter.tree()["name"].as_str().unwrap_or("Unnamed")
    }

    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// As it is to be kept. One that came from text is checked as text, so that a mistake comes
    /// with its line.
    pub fn checked(&self, host: &Host) -> Result<Self, Problems> {
        if let Err(problems) = self.encounter.hosted(host).stage_any()
            && !self.only_lacks_people(&problems)
        {
            return Err(problems);
        }
        let mut draft = self.referring_to_members(host);
        let document = &mut draft.encounter.document;
        *document = Document::of_tree(SOURCE, document.tree.take());
        document.tree["system"] = self.system().name().into();
        Ok(draft)
    }

    /// As it is to be kept once it has been started. Its players are then members. A copy yields
    /// to the party, even if that start's changes to them are undone.
    pub fn started(&self, host: &Host) -> Result<Self, Problems> {
        self.clone().with_players_as_copies().checked(host)
    }

    /// A draft may have nobody in it yet, or only members who have since left.
    fn only_lacks_people(&self, problems: &Problems) -> bool {
        let is_lack = |error: &Error| matches!(error, Error::NoCombatants | Error::NobodyCounted);
        problems.faults().all(is_lack) && self.encounter.entries().all(WrittenEntry::is_member)
    }

    fn with_players_as_copies(mut self) -> Self {
        for table in self.encounter.entries_mut() {
            if WrittenEntry(table).outline().player {
                table[COPY] = true.into();
            }
        }
        self
    }

    /// With a reference in place of each entry that is a member as the party has them, so that it
    /// cannot go stale. One with other figures stays until it is started.
    pub(super) fn referring_to_members(&self, host: &Host) -> Self {
        let mut draft = self.clone();
        let Ok(staged) = self.encounter.hosted(host).stage_any() else {
            return draft;
        };
        let tables = draft.encounter.entries_mut();
        for who in &staged.copies {
            if let Some(entry) = staged.entries[who.index()]
                && let Some(member) = staged.members[who.index()]
            {
                tables[entry] = WrittenEntry(&tables[entry]).as_reference(member);
            }
        }
        draft
    }
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.encounter.tree().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Draft {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let document = Document::of_tree(SOURCE, Value::deserialize(from)?);
        let encounter = Encounter::of(document).map_err(D::Error::custom)?;
        Ok(Self { encounter })
    }
}
