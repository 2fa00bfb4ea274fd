//! The changes that an editor can make to a draft.

use firefight_rules::names;
use serde_json::{Value, json};

use super::kept::Draft;
use crate::error::{Error, Problems};
use crate::party::Host;
use crate::written::{self, WrittenEntry};
use crate::{Encounter, stat_block, tree};

/// An entry goes by its name, so that a stale page cannot edit its neighbour. A group may share its
/// name with another entry, since its people are numbered.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryName {
    pub name: String,
    /// How many entries before it have the same.
    pub namesakes: usize,
}

impl From<&str> for EntryName {
    fn from(name: &str) -> Self {
        Self {
            name: name.into(),
            namesakes: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// With no side, they join the last NPCs.
    AddTemplate {
        template: String,
        count: Option<String>,
        side: Option<String>,
    },
    /// Every living member who is not yet listed.
    AddParty,
    Remove {
        entry: EntryName,
    },
    Equip {
        entry: EntryName,
        kind: String,
        name: String,
    },
    Unequip {
        entry: EntryName,
        kind: String,
        name: String,
    },
    /// A dotted key of an entry, or of the encounter. A blank takes the key away.
    Set {
        entry: Option<EntryName>,
        key: String,
        value: String,
    },
    /// Imported people. Players join its players, and with none they face its nearest foe.
    TakeIn(Encounter),
}

impl Draft {
    /// The draft as it is to be kept after an edit.
    pub fn edited(&self, edit: &Edit, host: &Host) -> Result<Self, Problems> {
        let mut draft = self.referring_to_members(host);
        let mut editor = Editor {
            hosted: draft.encounter.hosted(host),
            encounter: &mut draft.encounter,
        };
        editor.make(edit)?;
        // An edit can reach `system` and `rules`, which are checked when an encounter is made.
        let encounter = Encounter::of(draft.encounter.document)?;
        Self { encounter }.checked(host)
    }
}

struct Editor<'a> {
    encounter: &'a mut Encounter,
    /// As it was before the edit, in the campaign.
    hosted: Encounter,
}

impl Editor<'_> {
    fn make(&mut self, edit: &Edit) -> Result<(), Problems> {
        match edit {
            Edit::AddTemplate {
                template,
                count,
                side,
            } => self.add_template(template, count.as_deref(), side.as_deref()),
            Edit::AddParty => self.add_party(),
            Edit::Remove { entry } => {
                let index = self.index_of(entry)?;
                self.encounter.entries_mut().remove(index);
                Ok(())
            }
            Edit::Equip { entry, kind, name } => {
                self.change_gear(entry, kind, |gear| gear.push(name.as_str().into()))
            }
            Edit::Unequip { entry, kind, name } => self.change_gear(entry, kind, |gear| {
                gear.retain(|item| item["name"].as_str().unwrap_or("") != name);
            }),
            Edit::Set { entry, key, value } => {
                let index = entry.as_ref().map(|entry| self.index_of(entry));
                self.set(index.transpose()?, key, value)
            }
            Edit::TakeIn(imported) => {
                self.take_in(imported);
                Ok(())
            }
        }
    }

    fn index_of(&self, entry: &EntryName) -> Result<usize, Error> {
        let EntryName { name, namesakes } = entry;
        let listed = self.hosted.entry_names();
        let index = (0..listed.len())
            .filter(|&index| listed[index] == *name)
            .nth(*namesakes);
        index.ok_or_else(|| Error::NoSuchEntry { name: name.into() })
    }

    fn is_unused(&self) -> impl Fn(&str) -> bool + use<> {
        let listed = self.hosted.entry_names();
        let taken: Vec<String> = listed.iter().map(|name| names::fold(name)).collect();
        move |name| !taken.contains(&names::fold(name))
    }

    fn add_template(
        &mut self,
        template: &str,
        count: Option<&str>,
        side: Option<&str>,
    ) -> Result<(), Problems> {
        let template = self.hosted.system.setting().template_name(template)?;
        let is_unused = self.is_unused();
        let lettered = ('B'..='Z').map(|letter| format!("{template} {letter}"));
        let mut names = std::iter::once(template.to_owned()).chain(lettered);
        let name = names.find(|name| is_unused(name)).unwrap_or_default();

        let last_npcs = self.hosted.entries().rfind(|entry| !entry.is_player());
        let their_side = last_npcs.and_then(|entry| entry.outline().side);
        let side = side.or(their_side.as_deref()).unwrap_or("foes");

        let mut entry = json!({ "name": name, "template": template, "side": side });
        let count = tree::parse_value(count.unwrap_or("1"))?;
        if count != 1 {
            entry["count"] = count;
        }
        self.encounter.entries_mut().push(entry);
        Ok(())
    }

    fn add_party(&mut self) -> Result<(), Problems> {
        let is_unused = self.is_unused();
        let members = self.hosted.party.iter().flat_map(|party| &party.members);
        let absent = members.filter(|member| !member.dead && is_unused(member.name()));
        let references: Vec<Value> = absent.map(|one| written::reference(one.id)).collect();
        if references.is_empty() {
            return Err(Error::NobodyToAdd.into());
        }
        self.encounter.entries_mut().splice(0..0, references);
        Ok(())
    }

    /// The list starts as all that the entry has of the kind, from its template too.
    fn change_gear(
        &mut self,
        entry: &EntryName,
        kind: &str,
        change: impl FnOnce(&mut Vec<Value>),
    ) -> Result<(), Problems> {
        let index = self.index_of(entry)?;
        let in_full = self.hosted.system.game().in_full(&self.hosted)?;
        let mut gear = stat_block::gear_list(in_full[index][kind].clone());
        change(&mut gear);
        self.encounter.entries_mut()[index][kind] = gear.into();
        Ok(())
    }

    fn set(&mut self, entry: Option<usize>, key: &str, text: &str) -> Result<(), Problems> {
        if key.contains('.') {
            // Nothing, for a skill, is a rating of none.
            let text = if text.is_empty() { "0" } else { text };
            return self.encounter.set(entry, key, text);
        }
        let table = match entry {
            Some(index) => &mut self.encounter.entries_mut()[index],
            None => &mut self.encounter.document.tree,
        };
        match text {
            "" => drop(tree::remove(table, key)),
            "true" if !stat_block::is_plain_text(key) => table[key] = true.into(),
            _ => table[key] = stat_block::value_for(key, text)?,
        }
        Ok(())
    }

    fn take_in(&mut self, imported: &Encounter) {
        let has_players = self.hosted.entries().any(WrittenEntry::is_player);
        let staged = self.hosted.stage_any().ok().filter(|_| !has_players);
        let facing_foes = staged.and_then(|staged| staged.facing_foes);
        for entry in imported.entries() {
            let mut table = entry.0.clone();
            if entry.is_player() {
                tree::remove(&mut table, "side");
                tree::remove(&mut table, "position");
                if let Some(position) = facing_foes {
                    table["position"] = position.into();
                }
            }
            self.encounter.entries_mut().push(table);
        }
    }
}
