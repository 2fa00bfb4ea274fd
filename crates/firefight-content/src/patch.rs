//! Changes to a tree: laying one over another, and setting a path.

use firefight_rules::{Refusal, names, refuse};
use serde_json::{Map, Value};

use crate::document::{even, even_key};

/// Tables merge key by key, and anything else is replaced. `false` over a table or a number removes it.
pub(crate) fn overlay(base: &mut Value, over: &Value) {
    let (Value::Object(base), Value::Object(over)) = (&mut *base, over) else {
        return base.clone_from(over);
    };
    for (key, value) in over {
        match base.get_mut(key) {
            Some(old) if *value == Value::Bool(false) && !is_switch(old) => {
                drop(base.shift_remove(key))
            }
            Some(old) => overlay(old, value),
            None => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

/// True or false, however an earlier file spelt it.
fn is_switch(value: &Value) -> bool {
    value.is_boolean() || value.as_str().and_then(names::truth).is_some()
}

/// Two sets of changes as one. A removal is kept for `overlay` to carry out.
pub(crate) fn merge_changes(first: &mut Value, second: &Value) {
    let (Value::Object(first), Value::Object(second)) = (&mut *first, second) else {
        return first.clone_from(second);
    };
    second
        .iter()
        .for_each(|(key, value)| merge_changes(first.entry(key).or_insert(Value::Null), value));
}

/// What `overlay` must lay over `base` to make `changed`.
pub(crate) fn difference(base: &Value, changed: &Value) -> Option<Value> {
    let (Value::Object(old), Value::Object(new)) = (base, changed) else {
        return (base != changed).then(|| changed.clone());
    };
    let altered = new.iter().filter_map(|(key, value)| {
        Some((
            key.clone(),
            difference(old.get(key).unwrap_or(&Value::Null), value)?,
        ))
    });
    let removed = old
        .keys()
        .filter(|key| !new.contains_key(*key))
        .map(|key| (key.clone(), Value::Bool(false)));
    Some(altered.chain(removed).collect::<Map<_, _>>())
        .filter(|table| !table.is_empty())
        .map(Value::Object)
}

/// A value as typed in a command, a form or a cell: TOML if it is a list, a table or a number, or else text.
pub fn typed(text: &str) -> Result<Value, Refusal> {
    let text = text.trim();
    if let Ok(number) = text.parse::<i64>() {
        return Ok(number.into());
    }
    if !text.starts_with(['[', '{']) {
        return Ok(text.into());
    }
    match toml::from_str::<Value>(&format!("value = {text}")) {
        Ok(mut table) => Ok(even(table["value"].take())?),
        Err(why) => refuse!(
            "`{text}` is not a TOML list or table: {}",
            why.message().trim()
        ),
    }
}

/// Sets a dotted path. In a list, a key is an item's name or number, or else is set on every item.
pub(crate) fn set(tree: &mut Value, path: &str, value: &Value) -> Result<(), Refusal> {
    const DEEPEST: usize = 10;
    if path.split('.').count() > DEEPEST {
        refuse!("a key has at most {DEEPEST} parts");
    }
    let (key, rest) = path
        .split_once('.')
        .map_or((path, None), |(key, rest)| (key, Some(rest)));
    let place = match tree {
        Value::Array(items) => {
            let index = match key.parse::<usize>() {
                Ok(number) if (1..=items.len()).contains(&number) => number - 1,
                Ok(_) => refuse!("there is no item {key}: the list has {}", items.len()),
                Err(_) if rest.is_some() => names::find(
                    "item",
                    key,
                    items.iter().map(|item| item["name"].as_str().unwrap_or("")),
                )?,
                // A helmet adds to the rest, so a rating set for the armor is not set for it too.
                Err(_) => {
                    if items.iter().all(|item| item["helmet"] == true) {
                        items.push(Value::Object(Map::new()));
                    }
                    return items
                        .iter_mut()
                        .filter(|item| item["helmet"] != true)
                        .try_for_each(|item| set(item, path, value));
                }
            };
            &mut items[index]
        }
        Value::Object(table) => table
            .entry(even_key(key))
            .or_insert_with(|| Value::Object(Map::new())),
        _ => refuse!("there is no key `{key}` in a plain value"),
    };
    match rest {
        Some(rest) => return set(place, rest, value),
        None => place.clone_from(value),
    }
    Ok(())
}
