//! Writing a roster.

use serde_json::{Map, Value};

use super::columns::{Column, Columns, Role};
use crate::setting::SettingData;
use crate::{Encounter, System, printable_tree, stat_block, to_cell, toml_text, tree};

/// A roster with only its header.
pub fn blank(system: System) -> String {
    let columns = Columns::of(system.setting());
    let usual = columns.0.iter().filter(|column| column.role != Role::Rare);
    usual.map(Column::heading).collect::<Vec<_>>().join(",") + "\n"
}

impl Encounter {
    /// Its people as a roster. Gear is named where the catalog has it just so, and is TOML where
    /// not.
    pub fn to_csv(&self) -> String {
        let setting = self.system.setting();
        let mut people = self.clone();
        people.document.tree = printable_tree(self.tree());
        people.leave_barriers();

        let mut used = Vec::new();
        // A part of a list of gear is written with its list.
        let is_part_of_gear = |column: &&Column| {
            let list = column.key.split_once('.').map(|(list, _)| list);
            list.is_some_and(|list| setting.gear_kind(list).is_some())
        };
        for column in Columns::of(setting)
            .0
            .iter()
            .filter(|one| !is_part_of_gear(one))
        {
            let cells = people.entries().map(|entry| cell(setting, entry.0, column));
            let cells: Vec<String> = cells.collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                used.push([vec![column.heading().to_owned()], cells].concat());
            }
        }
        csv_of_columns(&used)
    }
}

fn csv_of_columns(columns: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..columns.first().map_or(0, Vec::len) {
        let cells = columns.iter().map(|column| &column[row]);
        writer
            .write_record(cells)
            .expect("writing to memory cannot fail");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into()
}

fn cell(setting: &SettingData, table: &Value, column: &Column) -> String {
    let value = column.key.split('.').fold(table, |node, key| &node[key]);
    match value {
        Value::Null => String::new(),
        Value::String(text) => to_cell(text.trim()).into(),
        _ if column.key == "skills" => other_skills(setting, value),
        _ if column.role == Role::Gear => gear(setting, &column.key, value),
        _ => toml_text::value(value).to_string(),
    }
}

/// The skills that have no column of their own.
fn other_skills(setting: &SettingData, skills: &Value) -> String {
    let others: Map<_, _> = tree::pairs(skills)
        .filter(|(name, _)| setting.skills.iter().all(|known| known.key != *name))
        .map(|(name, rating)| (name.clone(), rating.clone()))
        .collect();
    if others.is_empty() {
        return String::new();
    }
    toml_text::value(&others.into()).to_string()
}

fn gear(setting: &SettingData, kind: &str, listed: &Value) -> String {
    let by_name_if_standard = |mut item: Value| {
        let standard = setting.catalog_item(kind, item["name"].as_str().unwrap_or(""));
        if standard.is_ok_and(|standard| standard == item) {
            item["name"].take()
        } else {
            item
        }
    };
    let items = stat_block::gear_list(listed.clone()).into_iter();
    let items: Vec<Value> = items.map(by_name_if_standard).collect();
    match items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        Some(names) => names.join("; "),
        None => toml_text::value(&items.into()).to_string(),
    }
}
