//! Other programs' characters and people's own spreadsheets, as an encounter. All or nothing.

mod book;
mod foundry;
mod nullsheen;
pub mod roster;
mod sheets;

use std::collections::HashSet;
use std::path::Path;

use firefight_rules::{Refusal, names};
use serde_json::{Value, json};

use crate::document::{check_size, decode, read_file};
use crate::{Document, Encounter, Entry, Problems, Stocked, System, export, rulebook, with_game};

/// People from one file, as `[[combatant]]` tables that may still name gear from the catalog.
struct Batch {
    system: System,
    /// Each with its place in the file.
    tables: Vec<(String, Value)>,
    notes: Vec<String>,
}

pub struct Import {
    pub encounter: Encounter,
    /// All that was left out, changed or guessed.
    pub notes: Vec<String>,
}

pub fn files(paths: &[impl AsRef<Path>], system: Option<System>) -> Result<Import, Problems> {
    let read = |path: &Path| Ok((path.display().to_string(), read_file(path)?));
    bytes(&paths.iter().map(|path| read(path.as_ref())).collect::<Result<Vec<_>, Problems>>()?, system)
}

/// Each file is a name and its contents. `system` settles a roster whose columns fit both games.
pub fn bytes(files: &[(String, Vec<u8>)], system: Option<System>) -> Result<Import, Problems> {
    let (mut batches, mut problems) = (Vec::new(), Problems::default());
    for (name, bytes) in files {
        match batch(name, bytes, system) {
            Ok(batch) => batches.push((name, batch)),
            Err(found) => problems.0.extend(found.0),
        }
    }
    let batches = problems.or(batches)?;
    let Some(system) = system.or(batches.first().map(|(_, batch)| batch.system)) else {
        return Err(Refusal("there is no file to import".into()).into());
    };
    if let Some((name, other)) = batches.iter().find(|(_, batch)| batch.system != system) {
        return Err(Problems::one(
            name,
            format!("this is for another game: {}, not {}", other.system.title(), system.title()),
        ));
    }
    with_game!(system, G => gather::<G>(batches.into_iter().map(|(_, batch)| batch)))
}

fn batch(name: &str, bytes: &[u8], system: Option<System>) -> Result<Batch, Problems> {
    check_size(name, bytes)?;
    if bytes.starts_with(b"PK") && bytes.get(2).is_some_and(|&kind| kind < 8) {
        return roster::read(name, sheets::of_workbook(name, bytes)?, system);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Problems::one(name, "this is an old .xls workbook: save it as .xlsx or CSV"));
    }
    let text = decode(name, bytes)?;
    let extension = Path::new(name).extension().map(|extension| extension.to_ascii_lowercase());
    match extension.as_ref().and_then(|extension| extension.to_str()) {
        Some("toml") => of_encounter(name, bytes),
        kind if kind == Some("json") || text.trim_start().starts_with('{') => of_json(name, &text),
        _ => roster::read(name, sheets::of_text(name, &text)?, system),
    }
}

fn of_encounter(name: &str, bytes: &[u8]) -> Result<Batch, Problems> {
    let encounter = Encounter::parse(name, bytes)?;
    let mut tree = with_game!(encounter.system, G => export::encounter(&encounter.fight::<G>()?, false));
    let Value::Array(tables) = tree["combatant"].take() else { unreachable!("an export lists its combatants") };
    let rest = tree
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !["system", "name", "combatant"].contains(&key.as_str()) && **value != json!({}));
    let notes = rest.map(|(key, _)| format!("{name}: left out `{key}`, since only people are imported.")).collect();
    Ok(Batch {
        system: encounter.system,
        tables: tables.into_iter().map(|table| (name.into(), table)).collect(),
        notes,
    })
}

fn of_json(name: &str, text: &str) -> Result<Batch, Problems> {
    let tree: Value = serde_json::from_str(text).map_err(|why| {
        Problems::one(name, format!("this is not JSON within the limit of 128 levels of nesting: {why}"))
    })?;
    let mut batch = Batch { system: System::Shadowrun, tables: Vec::new(), notes: Vec::new() };
    for character in tree.as_array().map_or(std::slice::from_ref(&tree), Vec::as_slice) {
        let read = match (character.get("system").or(character.get("data")), character.get("attributes")) {
            (Some(_), _) if character.get("type").is_some() => foundry::read(character),
            (_, Some(_)) if character.get("raceBonuses").or(character.get("edition")).is_some() => {
                nullsheen::read(character)
            }
            _ => Err(Refusal(
                "this is neither a Foundry VTT actor of the Shadowrun 2e system nor a NullSheen character".into(),
            )),
        };
        let (table, notes) = read.map_err(|why| Problems::one(name, why))?.finish();
        batch.notes.extend(notes);
        batch.tables.push((name.into(), table));
    }
    Ok(batch)
}

/// Checks every table, and writes each out in full.
fn gather<G: Stocked>(batches: impl Iterator<Item = Batch>) -> Result<Import, Problems> {
    let (rules, mut problems, mut notes, mut tables) =
        (rulebook::built_in::<G>(), Problems::default(), Vec::new(), Vec::new());
    let mut taken = HashSet::new();
    for batch in batches {
        notes.extend(batch.notes);
        for (place, table) in batch.tables {
            match Entry::<G>::read(&rules, &table) {
                Ok(entry) => {
                    if let Some(twice) =
                        entry.members(0).iter().find(|who| !taken.insert(names::fold(&who.person.name)))
                    {
                        problems.0.push(format!("{place}: name: `{}` is a duplicate name", twice.person.name));
                    }
                    tables.push(export::entry(&entry));
                }
                Err(defects) => problems.0.extend(Document::of_tree(&place, table).problems(defects).0),
            }
            if taken.len() > firefight_rules::limits::COMBATANTS {
                return Err(Problems::one(
                    place,
                    format!("that is past the limit of {} combatants", firefight_rules::limits::COMBATANTS),
                ));
            }
        }
    }
    let tree = problems.or(json!({ "system": G::NAME, "name": "Imported", "combatant": tables }))?;
    let encounter = Encounter::of(Document::of_tree("the import", tree))?;
    encounter.fight::<G>()?;
    Ok(Import { encounter, notes })
}
