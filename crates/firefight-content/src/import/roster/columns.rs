//! The columns that a setting's roster can have, and the headings that people give them.

use std::collections::HashSet;

use firefight_rules::names;

use super::sheet::Row;
use crate::setting::{Field, SettingData};

const FIRST: [Field; 5] = [
    Field::new(
        "name",
        &[
            "character",
            "character name",
            "combatant",
            "handle",
            "street name",
        ],
    ),
    Field::new("side", &["team", "faction"]),
    Field::new("player", &["pc"]),
    Field::new("count", &["qty", "quantity"]),
    Field::new("template", &[]),
];
const LAST: [Field; 8] = [
    Field::optional("skills", &["other skills"]),
    Field::new("position", &["pos"]),
    Field::new("cover", &[]),
    Field::optional("prone", &[]),
    Field::new("hidden", &[]),
    Field::optional("fearless", &[]),
    Field::optional("tactics", &[]),
    Field::new("notes", &["note"]),
];
/// The header is within this many rows that hold anything.
const HEADER_DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// An attribute that everyone has.
    CoreAttribute,
    /// A list of gear, which may take several columns.
    Gear,
    Usual,
    /// One that a blank roster leaves out.
    Rare,
}

#[derive(PartialEq)]
pub(super) struct Column {
    /// Dotted.
    pub key: String,
    pub role: Role,
    /// All that it goes by, folded.
    names: Vec<String>,
}

impl Column {
    fn new(key: String, aliases: &[&str], role: Role) -> Self {
        let mut column = Self {
            key,
            role,
            names: Vec::new(),
        };
        let own = [column.key.as_str(), column.heading()];
        column.names = own
            .iter()
            .chain(aliases)
            .map(|name| names::fold(name))
            .collect();
        column
    }

    pub fn heading(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or(&self.key)
    }

    /// "Weapon 2" is one more column of weapons.
    fn goes_by(&self, simplified: &str) -> bool {
        let stem = simplified.trim_end_matches(|c: char| c.is_ascii_digit());
        self.names.iter().any(|name| name == simplified)
            || (self.role == Role::Gear
                && self.key.trim_end_matches('s') == stem.trim_end_matches('s'))
    }
}

pub(super) struct Columns(pub Vec<Column>);

/// The row of a sheet that names its columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub index: usize,
    /// How many of the setting's columns it has.
    pub known: usize,
}

impl Columns {
    pub fn of(setting: &SettingData) -> Self {
        let plain = |field: &Field| {
            let role = if field.optional {
                Role::Rare
            } else {
                Role::Usual
            };
            Column::new(field.key.into(), field.aliases, role)
        };
        let attribute = |field: &Field| {
            let role = if field.optional {
                Role::Usual
            } else {
                Role::CoreAttribute
            };
            Column::new(field.key.into(), field.aliases, role)
        };
        let skill = |field: &Field| {
            Column::new(format!("skills.{}", field.key), field.aliases, Role::Usual)
        };
        let gear = setting.gear.iter();
        let mut columns: Vec<Column> = FIRST.iter().map(plain).collect();
        columns.extend(setting.attributes.iter().map(attribute));
        columns.extend(setting.skills.iter().map(skill));
        columns.extend(gear.map(|kind| Column::new(kind.key.into(), &[], Role::Gear)));
        columns.extend(setting.extras.iter().chain(&LAST).map(plain));
        Self(columns)
    }

    pub fn core_attributes(&self) -> impl Iterator<Item = &Column> {
        let columns = self.0.iter();
        columns.filter(|column| column.role == Role::CoreAttribute)
    }

    /// The column that a heading stands for. Brackets are a remark, unless they complete a name as
    /// in "Armor (Impact)".
    pub fn find(&self, title: &str) -> Option<&Column> {
        let by = |name: String| self.0.iter().find(|column| column.goes_by(&name));
        let whole = title.contains('(').then(|| title.replace(['(', ')'], ""));
        whole
            .and_then(|whole| by(simplified(&whole)))
            .or_else(|| by(simplified(title)))
    }

    /// The first row that has a name column and another. Where headings are in two tiers, it is the
    /// lower.
    pub fn find_header(&self, rows: &[Row]) -> Option<Header> {
        let as_header = |index: usize| {
            let cells = rows.get(index)?.cells.iter();
            let found = cells.filter_map(|cell| self.find(cell.text()));
            let keys: HashSet<&str> = found.map(|column| column.key.as_str()).collect();
            let known = keys.len();
            let has_name = keys.contains("name") || keys.contains("template");
            (has_name && known > 1).then_some(Header { index, known })
        };
        let upper = (0..HEADER_DEPTH).find_map(as_header)?;
        let lower = as_header(upper.index + 1).filter(|lower| lower.known > upper.known);
        Some(lower.unwrap_or(upper))
    }
}

/// A heading without its remark, its punctuation, its case or its spacing.
pub(super) fn simplified(title: &str) -> String {
    let title = title.split(['(', '[']).next().unwrap_or(title);
    names::fold(title.trim_end_matches([':', '.', '*', '?', ' '])).replace("armour", "armor")
}
