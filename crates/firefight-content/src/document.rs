//! A TOML file as a tree with its keys evened out, which can still say what line a key came from.

use std::io::Read;
use std::path::Path;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Fault, MOST_BYTES, Problem, Problems};
use crate::tree;

/// The TOML parser's own limit.
const MOST_LEVELS: usize = 80;
/// Only the first few problems are shown, and finding a line reads the file again.
const MOST_LINES_FOUND: usize = 100;

#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    text: String,
    pub tree: Value,
}

/// It reads one byte past the limit, for `check_size` to find.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Problems> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|why| {
        let cause = why.to_string();
        Problems::one(path.display(), Error::Unreadable { cause })
    })
}

pub(crate) fn check_size(name: &str, bytes: &[u8]) -> Result<(), Problems> {
    if bytes.len() > MOST_BYTES {
        return Err(Problems::one(name, Error::FileTooLarge));
    }
    Ok(())
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String, Problems> {
    check_size(name, bytes)?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Problems::one(name, Error::NotUtf8)),
    }
}

/// The most brackets that are open at once. A parser's error does not say that it hit its limit,
/// except in words.
pub(crate) fn bracket_depth(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        match byte {
            b'[' | b'{' => *depth += 1,
            b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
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
        let tree = toml::from_str(&document.text).map_err(|why| document.not_toml(&why))?;
        document.tree = tree::even(tree).map_err(|fault| document.problems([fault]))?;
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

    fn not_toml(&self, why: &toml::de::Error) -> Problems {
        let number = self.line_at(why.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(number - 1).unwrap_or("");
        let error = if self.is_nested_too_deep() {
            Error::NestedTooDeep {
                levels: MOST_LEVELS,
            }
        } else {
            Error::NotToml {
                cause: why.message().trim().into(),
                excerpt: line.trim().chars().take(80).collect(),
            }
        };
        Problems::one(format!("{}:{number}", self.name), error)
    }

    fn is_nested_too_deep(&self) -> bool {
        let mut keys = self.text.split(['=', '\n', '"', '\'', '#', ',']);
        bracket_depth(&self.text) > MOST_LEVELS
            || keys.any(|key| key.split('.').count() > MOST_LEVELS)
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        before.filter(|&byte| byte == b'\n').count() + 1
    }

    /// Gives each fault its place in this file.
    pub(crate) fn problems(&self, faults: impl IntoIterator<Item = Fault>) -> Problems {
        let mut faults = faults.into_iter().peekable();
        let spans = faults
            .peek()
            .and_then(|_| DeTable::parse(&self.text).ok())
            .map(|root| DeValue::Table(root.into_inner()));
        let problem = |(index, fault): (usize, Fault)| {
            let offset = spans
                .as_ref()
                .filter(|_| index < MOST_LINES_FOUND)
                .and_then(|root| offset_of(root, &fault.path));
            Problem::new(self.place(offset, &fault.path), fault.error)
        };
        Problems(faults.enumerate().map(problem).collect())
    }

    fn place(&self, offset: Option<usize>, path: &str) -> String {
        let mut place = self.name.clone();
        if let Some(offset) = offset {
            place += &format!(":{}", self.line_at(offset));
        }
        if !path.is_empty() {
            place += &format!(": {}", self.with_names(path));
        }
        place
    }

    /// A path with names in place of list indices: `Blade.weapons.Ingram.damage`.
    fn with_names(&self, path: &str) -> String {
        let mut node = &self.tree;
        let mut words = Vec::new();
        for key in path.split('.').filter(|key| !key.is_empty()) {
            let index = key.parse::<usize>().ok();
            let Some(index) = index.filter(|&index| !node.is_object() || index == 0) else {
                node = &node[key];
                words.push(key.to_owned());
                continue;
            };
            if node.is_array() {
                node = &node[index];
            }
            let name = name_of(node);
            if words == ["combatant"] && name.is_some() {
                words.clear();
            }
            words.push(name.unwrap_or_else(|| (index + 1).to_string()));
        }
        words.join(".")
    }
}

/// What a person would call an item of a list, cut short.
fn name_of(item: &Value) -> Option<String> {
    let keys = ["name", "base", "template"];
    let name = keys.iter().find_map(|key| item[key].as_str())?;
    Some(name.chars().take(40).flat_map(char::escape_debug).collect())
}

/// Where the deepest part of a path that the file has begins.
fn offset_of(root: &DeValue, path: &str) -> Option<usize> {
    let mut node = root;
    let mut offset = None;
    for key in path.split('.') {
        let next = match node {
            DeValue::Array(items) => key.parse().ok().and_then(|index: usize| items.get(index)),
            DeValue::Table(table) => table
                .iter()
                .find(|(written, _)| tree::even_key(written.get_ref()) == key)
                .map(|(_, value)| value),
            _ => None,
        };
        match next {
            Some(next) => {
                node = next.get_ref();
                offset = Some(next.span().start);
            }
            // A lone table stands for a list of one.
            None if key == "0" => {}
            None => break,
        }
    }
    offset
}
