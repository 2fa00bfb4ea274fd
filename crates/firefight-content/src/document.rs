//! A TOML file as a tree with its keys evened out, which can still say what line a key came from.

use std::io::Read;
use std::path::Path;

use firefight_rules::Defect;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::{Problems, printable, printable_line};

/// The most that any input file may hold.
pub const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    text: String,
    pub tree: Value,
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Problems> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes)
        .map_err(|why| Problems::one(path.display(), format!("cannot be read: {why}")))
}

pub(crate) fn check_size(name: &str, bytes: &[u8]) -> Result<(), Problems> {
    match bytes.len() > MOST_BYTES {
        true => Err(Problems::one(
            name,
            format!("the file is past the limit of {} MB", MOST_BYTES >> 20),
        )),
        false => Ok(()),
    }
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String, Problems> {
    check_size(name, bytes)?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Problems::one(
            name,
            "this is not UTF-8 text: save it again with the UTF-8 encoding",
        )),
    }
}

/// `Armour`, `near-total` and `Armed Combat` as the rules spell them. A chart's `3-4` is left alone.
pub(crate) fn even_key(key: &str) -> String {
    let key = printable_line(key).trim().to_lowercase();
    if key.starts_with(|c: char| c.is_ascii_digit()) {
        return key;
    }
    match key
        .replace([' ', '-'], "_")
        .replace("armour", "armor")
        .replace("defence", "defense")
    {
        plural if plural == "combatants" => "combatant".into(),
        key => key,
    }
}

/// Evens out every key in a tree.
pub(crate) fn even(tree: Value) -> Result<Value, Defect> {
    Ok(match tree {
        Value::Object(table) => {
            let mut evened = Map::with_capacity(table.len());
            for (written, value) in table {
                let key = even_key(&written);
                let value = even(value).map_err(|defect| defect.under(&key))?;
                if evened.insert(key.clone(), value).is_some() {
                    return Err(Defect::new(key, format!("`{written}` is given twice")));
                }
            }
            Value::Object(evened)
        }
        Value::Array(items) => {
            let item =
                |(index, item): (usize, Value)| even(item).map_err(|defect| defect.under(index));
            Value::Array(
                items
                    .into_iter()
                    .enumerate()
                    .map(item)
                    .collect::<Result<_, _>>()?,
            )
        }
        Value::String(text) => printable(&text).into(),
        scalar => scalar,
    })
}

impl Document {
    pub fn open(path: &Path) -> Result<Self, Problems> {
        Self::parse(&path.display().to_string(), &read_file(path)?)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let mut document = Self {
            name: name.into(),
            text: decode(name, bytes)?,
            tree: Value::Null,
        };
        let tree = toml::from_str(&document.text).map_err(|why: toml::de::Error| {
            let line = document.line_at(why.span().map_or(0, |span| span.start));
            let shown: String = document
                .text
                .lines()
                .nth(line - 1)
                .unwrap_or("")
                .trim()
                .chars()
                .take(80)
                .collect();
            let message = match why.message().trim() {
                why if why.contains("recursion") => {
                    "this is past the limit of 80 levels of nesting".into()
                }
                why => format!("this is not TOML: {why}, in {shown:?}"),
            };
            Problems::one(format!("{name}:{line}"), message)
        })?;
        document.tree = even(tree).map_err(|defect| document.problems([defect]))?;
        Ok(document)
    }

    /// One that was never text, and so has no lines.
    pub fn of_tree(name: &str, tree: Value) -> Self {
        Self {
            name: name.into(),
            text: String::new(),
            tree,
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    }

    pub fn problems(&self, defects: impl IntoIterator<Item = Defect>) -> Problems {
        let mut defects = defects.into_iter().peekable();
        let spans = defects
            .peek()
            .and_then(|_| DeTable::parse(&self.text).ok())
            .map(|root| DeValue::Table(root.into_inner()));
        let problem = |(index, defect): (usize, Defect)| {
            // Only the first few are shown, and finding a line reads the file again.
            let offset = spans
                .as_ref()
                .filter(|_| index < 100)
                .and_then(|root| offset_of(root, &defect.path));
            let line = offset.map_or(String::new(), |offset| format!(":{}", self.line_at(offset)));
            let place = self.describe(&defect.path);
            format!(
                "{}{line}: {place}{}{}",
                self.name,
                if place.is_empty() { "" } else { ": " },
                defect.message
            )
        };
        Problems(defects.enumerate().map(problem).collect())
    }

    /// A path with names in place of list indices: `Blade.weapons.Ingram.damage`.
    fn describe(&self, path: &str) -> String {
        let (mut node, mut words) = (&self.tree, Vec::new());
        for key in path.split('.').filter(|key| !key.is_empty()) {
            match key.parse::<usize>() {
                Ok(index) if !node.is_object() || index == 0 => {
                    node = if node.is_array() { &node[index] } else { node };
                    let name = ["name", "base", "template"]
                        .iter()
                        .find_map(|key| node[key].as_str());
                    if words == ["combatant"] && name.is_some() {
                        words.clear();
                    }
                    words.push(name.map_or_else(
                        || (index + 1).to_string(),
                        |name| name.chars().take(40).flat_map(char::escape_debug).collect(),
                    ));
                }
                _ => {
                    node = &node[key];
                    words.push(key.into());
                }
            }
        }
        words.join(".")
    }
}

/// Where the deepest part of a path that the file has begins.
fn offset_of(root: &DeValue, path: &str) -> Option<usize> {
    let (mut node, mut offset) = (root, None);
    for key in path.split('.') {
        let next = match (node, key.parse::<usize>()) {
            (DeValue::Array(items), Ok(index)) => items.get(index),
            (DeValue::Table(table), _) => table
                .iter()
                .find(|(written, _)| even_key(written.get_ref()) == key)
                .map(|(_, value)| value),
            _ => None,
        };
        match next {
            Some(next) => (node, offset) = (next.get_ref(), Some(next.span().start)),
            // A lone table stands for a list of one.
            None if key == "0" => {}
            None => break,
        }
    }
    offset
}
