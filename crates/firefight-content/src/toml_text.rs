//! Trees as TOML, laid out as a person would.

use serde::Serialize;
use serde_json::Value;
use toml_edit::{DocumentMut, Item};

use crate::tree;

pub(crate) fn value(value: &Value) -> toml_edit::Value {
    value
        .serialize(toml_edit::ser::ValueSerializer::new())
        .unwrap_or_else(|_| "".into())
}

/// A value as it would be typed into a field: text is bare, and nothing is blank.
pub(crate) fn as_typed(typed: &Value) -> String {
    if typed.is_null() {
        return String::new();
    }
    tree::text(typed).unwrap_or_else(|| {
        let mut value = value(typed);
        spread(&mut value);
        value.to_string()
    })
}

/// Gives each table of a list a line.
fn spread(value: &mut toml_edit::Value) {
    let Some(list) = value.as_array_mut() else {
        return;
    };
    if list.len() > 1 && list.iter().any(toml_edit::Value::is_inline_table) {
        for item in list.iter_mut() {
            item.decor_mut().set_prefix("\n  ");
        }
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
}

/// An encounter's or a rules file's tree as text.
pub fn file(root: &Value) -> String {
    let is_empty = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(table) => table.is_empty(),
        _ => false,
    };
    let mut document = DocumentMut::new();
    for (key, part) in tree::pairs(root).filter(|(_, part)| !is_empty(part)) {
        document[key] = top_item(part);
    }
    document.to_string()
}

/// At the top of a file, a table has a `[heading]`, and each table of a list a `[[heading]]`.
fn top_item(part: &Value) -> Item {
    let item = match Item::Value(value(part)).into_table() {
        Ok(table) => return Item::Table(table),
        Err(item) => item,
    };
    let mut tables = match item.into_array_of_tables() {
        Ok(tables) => tables,
        Err(item) => return item,
    };
    for table in tables.iter_mut() {
        let values = table.iter_mut().filter_map(|(_, item)| item.as_value_mut());
        values.for_each(spread);
    }
    Item::ArrayOfTables(tables)
}
