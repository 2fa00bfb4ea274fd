//! A stat block in the form that files have: writing one, setting a key, and filling in templates
//! and catalog names for the reader.

use firefight_rules::{Person, names};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::error::{Error, Fault};
use crate::setting::{GearKind, SettingData};
use crate::tree;

/// Someone's keys, with every list as a list.
pub(crate) fn keys_of(person: &Person, sheet: &impl Serialize) -> Value {
    let mut table = tree::of(person);
    if let Some(keys) = table.as_object_mut()
        && let Value::Object(figures) = tree::of(sheet)
    {
        keys.extend(figures);
    }
    table
}

/// A `[[combatant]]` table with no place.
pub(crate) fn write(setting: &SettingData, person: &Person, sheet: &impl Serialize) -> Value {
    let mut table = keys_of(person, sheet);
    for kind in setting.gear.iter().filter(|kind| kind.is_mostly_single) {
        if let Some(list) = table.get_mut(kind.key)
            && tree::items(list).len() == 1
        {
            *list = list[0].take();
        }
    }
    table
}

/// Whether a key's text is never read as anything else.
pub(crate) fn is_plain_text(key: &str) -> bool {
    ["name", "side", "notes", "cover"].contains(&key)
}

/// What typed text means as the value of a key.
pub(crate) fn value_for(path: &str, text: &str) -> Result<Value, Error> {
    if is_plain_text(path) {
        Ok(text.into())
    } else {
        tree::parse_value(text)
    }
}

/// Sets a dotted path of a table.
pub(crate) fn set(
    setting: &SettingData,
    table: &mut Value,
    path: &str,
    value: &Value,
) -> Result<(), Error> {
    let is_of_each = |key: &str| !key.contains('.') && key.parse::<usize>().is_err();
    if let Some((list, key)) = path.split_once('.').filter(|(_, key)| is_of_each(key))
        && let Some(kind) = setting.gear_kind(&tree::even_key(list))
        && let Some(add_on) = kind.add_on
        && let Some(Value::Array(pieces)) = table.get_mut(kind.key)
    {
        if pieces.iter().all(|piece| piece[add_on] == true) {
            pieces.push(Value::Object(Map::new()));
        }
        let mut main = pieces.iter_mut().filter(|piece| piece[add_on] != true);
        return main.try_for_each(|piece| tree::set(piece, key, value));
    }
    tree::set(table, path, value)
}

/// Gear as a list, whether it was one, a line of names, or one table.
pub(crate) fn gear_list(listed: Value) -> Vec<Value> {
    match listed {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        Value::String(line) => line
            .split([',', ';', '\n'])
            .filter(|name| !name.trim().is_empty())
            .map(Value::from)
            .collect(),
        one => vec![one],
    }
}

/// A table over its template, if it names one. A key replaces the template's, but one skill joins
/// the others.
pub(crate) fn with_template(setting: &SettingData, written: &Value) -> Result<Value, Error> {
    let Some(name) = written.get("template") else {
        return Ok(written.clone());
    };
    let name = tree::text(name).unwrap_or_default();
    let mut table = setting.template(&name)?.clone();
    for (key, value) in tree::pairs(written) {
        match key.as_str() {
            "skills" => tree::overlay(&mut table[key], value),
            _ => table[key] = value.clone(),
        }
    }
    Ok(table)
}

/// Turns each list of gear into full tables. What is at fault is left out.
pub(crate) fn fill_gear(setting: &SettingData, table: &mut Value) -> Vec<Fault> {
    let is_implied = |item: &Value| {
        let name = item.as_str().map(names::fold).unwrap_or_default();
        name == "none" || setting.bare_hands.contains(&name.as_str())
    };
    let mut faults = Vec::new();
    for kind in setting.gear {
        let Some(listed) = table.get_mut(kind.key) else {
            continue;
        };
        let mut filled = Vec::new();
        let items = gear_list(listed.take()).into_iter().enumerate();
        for (index, item) in items.filter(|(_, item)| !is_implied(item)) {
            match fill_item(setting, kind, item) {
                Ok(item) => filled.push(item),
                Err(why) => faults.push(Fault::new(index, why).under(kind.key)),
            }
        }
        *listed = filled.into();
    }
    faults
}

fn fill_item(setting: &SettingData, kind: &GearKind, item: Value) -> Result<Value, Error> {
    match item {
        Value::String(name) => named_item(setting, kind, name.trim()),
        Value::Object(mut own) => {
            let Some(base) = own.shift_remove("base") else {
                return Ok(Value::Object(own));
            };
            let base = tree::text(&base).unwrap_or_default();
            let mut item = setting.catalog_item(kind.key, &base)?;
            for (key, value) in own {
                item[key] = value;
            }
            Ok(item)
        }
        other => Err(Error::NotGear {
            found: other.to_string(),
        }),
    }
}

fn named_item(setting: &SettingData, kind: &GearKind, name: &str) -> Result<Value, Error> {
    let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if let Some(key) = kind.numbered_by
        && let Ok(number) = name[bare.len()..].parse::<i64>()
    {
        let mut item = setting.catalog_item(kind.key, bare)?;
        item[key] = number.into();
        return Ok(item);
    }
    setting.catalog_item(kind.key, name)
}

/// A rulebook's longer name for a skill, such as Throwing Weapons, would otherwise pass for a
/// skill that nothing uses. It stays if a weapon goes by it.
pub(crate) fn shorten_skills(setting: &SettingData, table: &mut Value) {
    let listed = tree::pairs(&table["skills"]).map(|(key, _)| key);
    let of_several_words: Vec<String> = listed.filter(|key| key.contains('_')).cloned().collect();
    for long in of_several_words {
        let spaced = names::spaced(&long);
        let mut known = setting.skills.iter();
        let known = known.find(|skill| skill.aliases.contains(&spaced.as_str()));
        let is_wielded = tree::items(&table["weapons"])
            .iter()
            .filter_map(|weapon| weapon["skill"].as_str())
            .any(|skill| tree::even_key(skill) == long);
        if let Some(skill) = known.filter(|_| !is_wielded)
            && let Some(rating) = tree::remove(&mut table["skills"], &long)
        {
            table["skills"][skill.key] = rating;
        }
    }
}
