//! Checking everyone who has been imported, and making one encounter of them.

use std::collections::HashSet;

use firefight_rules::limits::COMBATANTS;
use firefight_rules::names;
use serde_json::{Value, json};

use super::batch::{Batch, Described};
use super::json::text;
use crate::{Document, Encounter, Error, Problems, printable, printable_tree};

/// What a problem calls the encounter that an import makes.
const SOURCE: &str = "the import";

pub struct Import {
    pub encounter: Encounter,
    /// All that was left out, changed or guessed.
    pub notes: Vec<String>,
}

pub(super) fn gather(batch: Batch) -> Result<Import, Problems> {
    let mut notes = batch.notes;
    let mut problems = Problems::default();
    let mut audition = batch.system.game().audition();
    let mut admitted = Vec::new();
    for Described { place, table } in batch.people {
        let plain = printable_tree(&table);
        if plain != table {
            notes.push(format!("{place}: left out control characters in its text."));
        }
        match audition.admit(&plain) {
            Ok(table) => admitted.push(Described { place, table }),
            Err(faults) => {
                let found = Document::of_tree(&place, plain).problems(faults);
                problems.0.extend(found.0);
                if audition.head_count() == COMBATANTS {
                    break;
                }
            }
        }
    }
    let admitted = problems.or(admitted)?;
    if audition.head_count() == 0 {
        return Err(Problems::one(SOURCE, Error::NobodyCounted));
    }
    notes.extend(doubtful_sides(&admitted));

    let mut root = json!({ "system": batch.system.name(), "name": "Imported" });
    root["combatant"] = Value::from_iter(admitted.into_iter().map(|one| one.table));
    Ok(Import {
        encounter: Encounter::of_system(batch.system, Document::of_tree(SOURCE, root)),
        // Notes quote the files.
        notes: notes.iter().map(|note| printable(note).into()).collect(),
    })
}

/// Warns of each side that looks like a slip for an earlier one, since it would fight everyone
/// else.
fn doubtful_sides(people: &[Described]) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut sides = Vec::new();
    let mut warnings = Vec::new();
    for Described { place, table } in people {
        let side = text(&table["side"]);
        if !seen.insert(names::fold(side)) {
            continue;
        }
        if let Some(meant) = slip_for(side, &sides) {
            warnings.push(format!(
                "{place}: warning: `{side}` is a side of its own, and will fight `{meant}`. \
                 Is it a slip?"
            ));
        }
        sides.push(side);
    }
    warnings
}

fn slip_for<'a>(side: &str, earlier: &[&'a str]) -> Option<&'a str> {
    let letters = |side: &str| names::fold(side).replace(|c: char| !c.is_alphanumeric(), "");
    let key = letters(side);
    // "Gang 1" and "Gang 2", or "Team A" and "Team B", are meant to differ.
    let is_numbered = side.ends_with(|c: char| c.is_ascii_digit())
        || side
            .rsplit_once(' ')
            .is_some_and(|(_, last)| last.len() == 1);
    let earlier = || earlier.iter().copied();
    earlier()
        .find(|known| letters(known) == key)
        .or_else(|| names::slip_for(&key, earlier()).filter(|_| !is_numbered))
}
