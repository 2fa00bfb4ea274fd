//! What an importer makes of one file.

use serde_json::Value;

use crate::System;

pub(super) struct Batch {
    /// A game of the setting that its people are for.
    pub system: System,
    pub people: Vec<Described>,
    /// All that was left out, changed or guessed.
    pub notes: Vec<String>,
}

/// Someone as a `[[combatant]]` table, which is still to be read and may name gear from the
/// catalog.
pub(super) struct Described {
    /// Where they are in the file.
    pub place: String,
    pub table: Value,
}

impl Batch {
    pub fn new(system: System) -> Self {
        Self {
            system,
            people: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.people.append(&mut other.people);
        self.notes.append(&mut other.notes);
    }
}
