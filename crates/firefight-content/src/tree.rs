//! Input before it is read: evening out its keys, laying one tree over another, and setting a path.
//! Nothing here knows what any key means.

use firefight_rules::names;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::error::{Error, Fault, MOST_KEY_PARTS};
use crate::{printable, printable_line};

/// The form that a value has in a file.
pub(crate) fn of(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("what a file holds is plain data")
}

/// The items of a list. One value alone stands for a list of one.
pub(crate) fn items(list: &Value) -> &[Value] {
    match list {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// The keys and values of a table. Anything else has none.
pub(crate) fn pairs(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

pub(crate) fn remove(table: &mut Value, key: &str) -> Option<Value> {
    table.as_object_mut()?.shift_remove(key)
}

/// A scalar as trimmed text.
pub(crate) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(printable(text).trim().into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// `Armour`, `near-total` and `Armed Combat` as the rules spell them. A chart's `3-4` is left
/// alone.
pub(crate) fn even_key(key: &str) -> String {
    let key = printable_line(key).trim().to_lowercase();
    if key.starts_with(|c: char| c.is_ascii_digit()) {
        return key;
    }
    let key = key
        .replace([' ', '-'], "_")
        .replace("armour", "armor")
        .replace("defence", "defense");
    if key == "combatants" {
        "combatant".into()
    } else {
        key
    }
}

/// Evens out every key in a tree.
pub(crate) fn even(tree: Value) -> Result<Value, Fault> {
    match tree {
        Value::Object(table) => {
            let mut evened = Map::with_capacity(table.len());
            for (written, value) in table {
                let key = even_key(&written);
                if evened.contains_key(&key) {
                    return Err(Fault::new(key, Error::KeyTwice { key: written }));
                }
                let value = even(value).map_err(|fault| fault.under(&key))?;
                evened.insert(key, value);
            }
            Ok(Value::Object(evened))
        }
        Value::Array(items) => items
            .into_iter()
            .enumerate()
            .map(|(index, item)| even(item).map_err(|fault| fault.under(index)))
            .collect(),
        Value::String(text) => Ok(printable(&text).into()),
        scalar => Ok(scalar),
    }
}

/// Tables merge key by key, and anything else is replaced. `false` over a table or a number
/// removes it.
pub(crate) fn overlay(base: &mut Value, over: &Value) {
    let Some(table) = base.as_object_mut().filter(|_| over.is_object()) else {
        return base.clone_from(over);
    };
    for (key, value) in pairs(over) {
        match table.get_mut(key) {
            Some(old) if *value == false && !is_switch(old) => drop(table.shift_remove(key)),
            Some(old) => overlay(old, value),
            None => drop(table.insert(key.clone(), value.clone())),
        }
    }
}

/// True or false, however an earlier file spelt it.
fn is_switch(value: &Value) -> bool {
    value.is_boolean() || value.as_str().and_then(names::truth).is_some()
}

/// Two sets of changes as one. A removal is kept for `overlay` to carry out.
pub(crate) fn merge_changes(first: &mut Value, second: &Value) {
    let Some(table) = first.as_object_mut().filter(|_| second.is_object()) else {
        return first.clone_from(second);
    };
    for (key, value) in pairs(second) {
        merge_changes(table.entry(key).or_insert(Value::Null), value);
    }
}

/// What `overlay` must lay over `base` to make `changed`.
pub(crate) fn difference(base: &Value, changed: &Value) -> Option<Value> {
    if !base.is_object() || !changed.is_object() {
        return (base != changed).then(|| changed.clone());
    }
    let altered = pairs(changed)
        .filter_map(|(key, value)| Some((key.clone(), difference(&base[key], value)?)));
    let removed = pairs(base)
        .filter(|(key, _)| changed.get(key).is_none())
        .map(|(key, _)| (key.clone(), Value::Bool(false)));
    let changes: Map<_, _> = altered.chain(removed).collect();
    (!changes.is_empty()).then_some(Value::Object(changes))
}

/// A value as typed in a command, a form or a cell: TOML if it is a list, a table or a number, or
/// else text.
pub fn parse_value(text: &str) -> Result<Value, Error> {
    let text = text.trim();
    if let Ok(number) = text.parse::<i64>() {
        return Ok(number.into());
    }
    if !text.starts_with(['[', '{']) {
        return Ok(text.into());
    }
    match toml::from_str::<Value>(&format!("value = {text}")) {
        Ok(mut table) => even(table["value"].take()).map_err(|fault| fault.error),
        Err(why) => Err(Error::NotListOrTable {
            text: text.into(),
            cause: why.message().trim().into(),
        }),
    }
}

/// Sets a dotted path. In a list, a key is an item's name or number. A last key that is no number
/// is set on every item.
pub(crate) fn set(tree: &mut Value, path: &str, value: &Value) -> Result<(), Error> {
    if path.split('.').count() > MOST_KEY_PARTS {
        return Err(Error::KeyTooLong);
    }
    if let Some((key, rest)) = path.split_once('.') {
        return set(part(tree, key)?, rest, value);
    }
    match tree {
        Value::Array(items) if path.parse::<usize>().is_err() => {
            if items.is_empty() {
                items.push(Value::Object(Map::new()));
            }
            items.iter_mut().try_for_each(|item| set(item, path, value))
        }
        _ => part(tree, path).map(|place| place.clone_from(value)),
    }
}

/// An item of a list, or a key of a table, which is added if it is new.
fn part<'a>(tree: &'a mut Value, key: &str) -> Result<&'a mut Value, Error> {
    match tree {
        Value::Array(items) => {
            let count = items.len();
            let index = match key.parse::<usize>() {
                Ok(number) if (1..=count).contains(&number) => number - 1,
                Ok(number) => return Err(Error::NoItem { number, count }),
                Err(_) => {
                    let listed = items.iter().map(|item| item["name"].as_str().unwrap_or(""));
                    names::find("item", key, listed)?
                }
            };
            Ok(&mut items[index])
        }
        Value::Object(table) => Ok(table
            .entry(even_key(key))
            .or_insert_with(|| Value::Object(Map::new()))),
        _ => Err(Error::KeyInPlainValue { key: key.into() }),
    }
}
