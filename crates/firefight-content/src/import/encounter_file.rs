//! The people of an encounter file, without its scene or its rules.

use serde_json::json;

use super::batch::{Batch, Described};
use crate::encounter::take_rules_file;
use crate::{Document, Encounter, Problems, tree};

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Batch, Problems> {
    let mut document = Document::parse(name, bytes)?;
    let rules_file = take_rules_file(&mut document);
    let mut encounter = Encounter::of(document)?.any_fight()?.to_encounter(false);
    let sheltered = encounter.leave_barriers();

    let mut left_out: Vec<String> = tree::pairs(encounter.tree())
        .filter(|(key, _)| !["system", "name", "combatant"].contains(&key.as_str()))
        .filter(|(_, value)| **value != json!({}))
        .map(|(key, _)| key.clone())
        .collect();
    left_out.extend(rules_file.map(|_| "rules".into()));
    left_out.extend(sheltered.iter().map(|who| format!("{who}.cover")));

    let note = |key| format!("{name}: left out `{key}`, since only people are imported.");
    let described = |table| Described {
        place: name.into(),
        table,
    };
    Ok(Batch {
        system: encounter.system,
        people: encounter.entries_mut().drain(..).map(described).collect(),
        notes: left_out.into_iter().map(note).collect(),
    })
}
