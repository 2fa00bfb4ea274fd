//! Fights and people, back to TOML.

use firefight_rules::{Fight, Id, Person};
use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item};

use crate::entry::tree_of;
use crate::{CombatantEntry, Playable, rulebook};

pub(crate) fn to_toml(value: &Value) -> toml_edit::Value {
    value
        .serialize(toml_edit::ser::ValueSerializer::new())
        .unwrap_or_else(|_| "".into())
}

/// A value as TOML. A list of tables takes a line for each.
pub fn inline(value: &Value) -> String {
    let mut value = to_toml(value);
    spread(&mut value);
    value.to_string()
}

fn spread(value: &mut toml_edit::Value) {
    if let Some(list) = value
        .as_array_mut()
        .filter(|list| list.len() > 1 && list.iter().any(toml_edit::Value::is_inline_table))
    {
        list.iter_mut()
            .for_each(|item| item.decor_mut().set_prefix("\n  "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
}

/// An encounter's or a rules file's tree as text, laid out as a person would.
pub fn file(tree: &Value) -> String {
    let mut document = DocumentMut::new();
    for (key, value) in tree
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| **value != json!({}) && **value != json!([]))
    {
        let item = Item::Value(to_toml(value));
        document[key] = match item.into_table() {
            Ok(table) => Item::Table(table),
            Err(item) => item
                .into_array_of_tables()
                .map_or_else(|item| item, Item::ArrayOfTables),
        };
        for table in document[key]
            .as_array_of_tables_mut()
            .into_iter()
            .flat_map(|tables| tables.iter_mut())
        {
            table
                .iter_mut()
                .filter_map(|(_, item)| item.as_value_mut())
                .for_each(spread);
        }
    }
    document.to_string()
}

/// A `[[combatant]]` table with no place.
pub fn table<G: Playable>(person: &Person, sheet: &G::Sheet) -> Value {
    let mut table = Value::Object(tree_of::<G>(person, sheet));
    if let Some(armor) = table.get_mut("armor").filter(|armor| {
        armor
            .as_array()
            .is_some_and(|pieces| pieces.len() == 1 && pieces[0].get("covers").is_none())
    }) {
        *armor = armor[0].take();
    }
    table
}

fn placed(mut table: Value, count: Option<i32>, position: Option<i32>, hidden: bool) -> Value {
    for (key, value) in [
        ("count", json!(count)),
        ("position", json!(position)),
        ("hidden", json!(hidden.then_some(true))),
    ] {
        if !value.is_null() {
            table[key] = value;
        }
    }
    table
}

/// An entry with its template and catalog names written out in full.
pub fn entry<G: Playable>(entry: &CombatantEntry<G>) -> Value {
    placed(
        table::<G>(&entry.who.person, &entry.who.block.sheet),
        entry.count,
        entry.position,
        entry.hidden,
    )
}

/// Someone as a `[[combatant]]` table: as written, or with all that the fight now holds of them.
pub fn combatant<G: Playable>(fight: &Fight<G>, who: Id, as_now: bool) -> Value {
    let person = &fight.cast[who.index()].person;
    if as_now {
        table::<G>(person, &G::as_it_stands(fight, who))
    } else {
        table::<G>(person, fight.sheet(who))
    }
}

/// The whole fight as an encounter file's tree.
pub fn encounter<G: Playable>(fight: &Fight<G>, as_now: bool) -> Value {
    let mut tree = json!({ "system": G::NAME, "name": fight.name });
    crate::patch::overlay(
        &mut tree,
        &serde_json::to_value(&fight.scene).expect("a scene is plain data"),
    );
    // An ambush is sprung in the first turn.
    if let Some(scene) = tree
        .as_object_mut()
        .filter(|_| as_now && fight.clock.turn > 1)
    {
        scene.shift_remove("ambush");
    }
    tree["rules"] = rulebook::changes::<G>(&fight.rules);
    let entry = |who: Id| {
        placed(
            combatant(fight, who, as_now),
            None,
            Some(fight.status[who.index()].position),
            fight.status[who.index()].hidden,
        )
    };
    tree["combatant"] = fight.present().map(entry).collect();
    tree
}

pub(crate) const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A cell that no spreadsheet will take for a formula. Importing undoes it.
pub fn as_text_cell(text: &str) -> std::borrow::Cow<'_, str> {
    let is_plain_number = text
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == text);
    if text.starts_with(FORMULA_STARTS) && !is_plain_number {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
