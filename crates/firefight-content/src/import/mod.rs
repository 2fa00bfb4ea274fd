//! Other programs' characters and people's own spreadsheets, as an encounter. All or nothing.

mod cells;
mod character;
mod foundry;
mod gun_class;
mod json;
mod nullsheen;
pub mod roster;
mod sheets;
mod spells;
mod weapons;
mod workbook;

use std::collections::HashSet;
use std::path::Path;

use firefight_rules::limits::COMBATANTS;
use firefight_rules::{Refusal, names};
use serde_json::{Value, json};

use crate::document::{check_size, decode, read_file};
use crate::{
    CombatantEntry, Document, Encounter, Playable, Problems, System, export, rulebook, with_game,
};

/// A party member keeps their own unless the import has the key, so a file's zero must not be dropped as a default.
const CONDITION_KEYS: [&str; 2] = ["wounds", "effects"];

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
    bytes(
        &paths
            .iter()
            .map(|path| read(path.as_ref()))
            .collect::<Result<Vec<_>, Problems>>()?,
        system,
    )
}

/// Each file is a name and its contents. `system` settles a roster whose columns fit both games.
pub fn bytes(files: &[(String, Vec<u8>)], system: Option<System>) -> Result<Import, Problems> {
    // Messages quote the files.
    let plain = |lines: Vec<String>| {
        lines
            .iter()
            .map(|line| crate::printable(line).into_owned())
            .collect()
    };
    match read_all(files, system) {
        Ok(import) => Ok(Import {
            notes: plain(import.notes),
            ..import
        }),
        Err(problems) => Err(Problems(plain(problems.0))),
    }
}

fn read_all(files: &[(String, Vec<u8>)], system: Option<System>) -> Result<Import, Problems> {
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
            format!(
                "this is for another game: {}, not {}",
                other.system.title(),
                system.title()
            ),
        ));
    }
    with_game!(system, G => gather::<G>(batches.into_iter().map(|(_, batch)| batch)))
}

fn batch(name: &str, bytes: &[u8], system: Option<System>) -> Result<Batch, Problems> {
    check_size(name, bytes)?;
    if bytes.starts_with(b"PK") && bytes.get(2).is_some_and(|&kind| kind < 8) {
        return of_workbook(name, bytes, system);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Problems::one(
            name,
            "this is an old .xls workbook: save it as .xlsx or CSV",
        ));
    }
    let text = decode(name, bytes)?;
    let extension = Path::new(name)
        .extension()
        .map(|extension| extension.to_ascii_lowercase());
    match extension.as_ref().and_then(|extension| extension.to_str()) {
        Some("toml") => of_encounter(name, bytes),
        kind if kind == Some("json") || text.trim_start().starts_with('{') => of_json(name, &text),
        _ => roster::read(name, sheets::of_text(name, &text)?, system),
    }
}

fn of_workbook(name: &str, bytes: &[u8], system: Option<System>) -> Result<Batch, Problems> {
    let (sheets, hidden) = workbook::read(name, bytes).map_err(|why| Problems::one(name, why))?;
    match roster::read(name, sheets, system) {
        Ok(batch) => Ok(Batch {
            notes: [hidden, batch.notes].concat(),
            ..batch
        }),
        // What is hidden may be what is missing.
        Err(problems) => Err(Problems([problems.0, hidden].concat())),
    }
}

fn of_encounter(name: &str, bytes: &[u8]) -> Result<Batch, Problems> {
    let mut document = Document::parse(name, bytes)?;
    let rules_file = document.tree["rules"].is_string();
    if rules_file {
        document.tree["rules"] = json!({});
    }
    let encounter = Encounter::of(document)?;
    let mut tree =
        with_game!(encounter.system, G => export::encounter(&encounter.fight::<G>()?, false));
    let sheltered = leave_barriers(&mut tree);
    let Value::Array(mut tables) = tree["combatant"].take() else {
        unreachable!("an export lists its combatants")
    };
    for written in encounter.entries() {
        if let Some(table) = tables
            .iter_mut()
            .find(|table| table["name"] == written["name"])
        {
            keep_stated_condition(table, written);
        }
    }
    let rest = tree
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| {
            !["system", "name", "combatant"].contains(&key.as_str()) && **value != json!({})
        });
    let keys = rest
        .map(|(key, _)| key.as_str())
        .chain(rules_file.then_some("rules"));
    let keys = keys
        .map(Into::into)
        .chain(sheltered.into_iter().map(|who| format!("{who}.cover")));
    let notes = keys
        .map(|key: String| format!("{name}: left out `{key}`, since only people are imported."))
        .collect();
    Ok(Batch {
        system: encounter.system,
        tables: tables
            .into_iter()
            .map(|table| (name.into(), table))
            .collect(),
        notes,
    })
}

fn keep_stated_condition(table: &mut Value, written: &Value) {
    for key in CONDITION_KEYS {
        if table.get(key).is_none() && written.get(key).is_some() {
            table[key] = written[key].clone();
        }
    }
}

/// Barriers stay with their encounter, so those behind one lose that cover. It gives their names.
fn leave_barriers(encounter: &mut Value) -> Vec<String> {
    let barriers = encounter["barrier"].clone();
    let known = json::list(&barriers)
        .iter()
        .map(|barrier| json::text(&barrier["name"]));
    let is_barrier = |cover: &str| {
        names::fold(cover) != "partial" && names::find("", cover, known.clone()).is_ok()
    };
    let people = encounter["combatant"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut);
    people
        .filter(|who| {
            who.get("cover")
                .and_then(Value::as_str)
                .is_some_and(is_barrier)
        })
        .filter_map(|who| {
            who.shift_remove("cover")
                .and_then(|_| Some(json::text(who.get("name")?).into()))
        })
        .collect()
}

fn of_json(name: &str, text: &str) -> Result<Batch, Problems> {
    let tree: Value = serde_json::from_str(text).map_err(|why| {
        match why.to_string().starts_with("recursion") {
            true => Problems::one(
                name,
                format!(
                    "line {}: this is past the limit of 128 levels of nesting",
                    why.line()
                ),
            ),
            false => Problems::one(name, format!("this is not JSON: {why}")),
        }
    })?;
    let characters = tree
        .as_array()
        .map_or(std::slice::from_ref(&tree), Vec::as_slice);
    if !(1..=COMBATANTS).contains(&characters.len()) {
        let message = format!(
            "it lists {} characters, and the limit is from 1 to {COMBATANTS}",
            characters.len()
        );
        return Err(Problems::one(name, message));
    }
    let mut batch = Batch {
        system: System::Shadowrun,
        tables: Vec::new(),
        notes: Vec::new(),
    };
    for (index, character) in characters.iter().enumerate() {
        let place = if tree.is_array() {
            format!("{name}: character {}", index + 1)
        } else {
            name.into()
        };
        let read = match (character.get("system").or(character.get("data")), character.get("attributes")) {
            (Some(_), _) if character.get("type").is_some() => foundry::read(character),
            (_, Some(_)) if character.get("raceBonuses").or(character.get("edition")).is_some() => {
                nullsheen::read(character)
            }
            _ => Err(Refusal(
                "this is for another game or program: not a Foundry VTT actor of Shadowrun 2e, nor a NullSheen character".into(),
            )),
        };
        let (table, notes) = read.map_err(|why| Problems::one(&place, why))?.finish();
        batch.notes.extend(notes);
        batch.tables.push((place, table));
    }
    Ok(batch)
}

/// Checks every table, and writes each out in full.
fn gather<G: Playable>(batches: impl Iterator<Item = Batch>) -> Result<Import, Problems> {
    let (rules, mut problems, mut notes, mut tables) = (
        rulebook::built_in::<G>(),
        Problems::default(),
        Vec::new(),
        Vec::new(),
    );
    let (mut taken, mut places) = (HashSet::new(), Vec::new());
    for batch in batches {
        notes.extend(batch.notes);
        for (place, written) in batch.tables {
            let table = crate::printable_tree(&written);
            if table != written {
                notes.push(format!("{place}: left out control characters in its text."));
            }
            match CombatantEntry::<G>::read(&rules, &table) {
                Ok(entry) => {
                    if let Some(twice) = entry
                        .members(0)
                        .iter()
                        .find(|who| !taken.insert(names::fold(&who.person.name)))
                    {
                        problems.0.push(format!(
                            "{place}: name: `{}` is a duplicate name",
                            twice.person.name
                        ));
                    }
                    let mut exported = export::entry(&entry);
                    keep_stated_condition(&mut exported, &table);
                    tables.push(exported);
                    places.push(place.clone());
                }
                Err(defects) => problems
                    .0
                    .extend(Document::of_tree(&place, table).problems(defects).0),
            }
            if taken.len() > COMBATANTS {
                return Err(Problems::one(
                    place,
                    format!("that is past the limit of {COMBATANTS} combatants"),
                ));
            }
        }
    }
    notes.extend(doubtful_sides(&places, &tables));
    let tree =
        problems.or(json!({ "system": G::NAME, "name": "Imported", "combatant": tables }))?;
    let encounter = Encounter::of(Document::of_tree("the import", tree))?;
    // Cover and tactics are checked only in a fight, which knows no rows. So each is tried alone to find the row.
    encounter.fight::<G>().map_err(|whole| {
        let alone = |(place, table): (&String, &Value)| {
            let document =
                Document::of_tree(place, json!({ "system": G::NAME, "combatant": [table] }));
            Encounter::of(document)
                .and_then(|one| one.fight::<G>())
                .err()
                .unwrap_or_default()
                .0
        };
        let placed: Vec<String> = places
            .iter()
            .zip(encounter.entries())
            .filter(|(_, table)| table["count"] != 0)
            .flat_map(alone)
            .collect();
        if placed.is_empty() {
            whole
        } else {
            Problems(placed)
        }
    })?;
    Ok(Import { encounter, notes })
}

/// Warns of each side that looks like a slip for an earlier one, since it would fight everyone else.
fn doubtful_sides(places: &[String], tables: &[Value]) -> Vec<String> {
    let letters = |side: &str| names::fold(side).replace(|c: char| !c.is_alphanumeric(), "");
    // "Gang 1" and "Gang 2", or "Team A" and "Team B", are meant to differ.
    let is_numbered = |side: &str| {
        side.ends_with(|c: char| c.is_ascii_digit())
            || side
                .rsplit_once(' ')
                .is_some_and(|(_, last)| last.len() == 1)
    };
    let mut sides: Vec<&str> = Vec::new();
    let mut warnings = Vec::new();
    let mut seen = HashSet::new();
    for (place, table) in places.iter().zip(tables) {
        let side = json::text(&table["side"]);
        if !seen.insert(names::fold(side)) {
            continue;
        }
        let key = letters(side);
        let same_letters = sides.iter().copied().find(|known| letters(known) == key);
        let near = || names::slip_for(&key, sides.iter().copied()).filter(|_| !is_numbered(side));
        if let Some(meant) = same_letters.or_else(near) {
            warnings.push(format!(
                "{place}: warning: `{side}` is a side of its own, and will fight `{meant}`. Is it a slip?"
            ));
        }
        sides.push(side);
    }
    warnings
}
