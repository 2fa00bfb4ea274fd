//! The built-in rules with a user's changes laid over them, and the rules set out with their sources.

use firefight_rules::limits::{self, DISTANCE, RATING};
use firefight_rules::{Defect, Refusal};
use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::{Decor, DocumentMut, Item, Table};

use crate::{Document, Playable, Problems, export, patch, reader};

/// A document, the key that its rules are under, and those rules.
pub(crate) type Layer<'a> = (&'a Document, &'a str, &'a Value);

/// A rules file may have its keys at the top, or under `[rules]` as an encounter does.
pub(crate) fn layer(document: &Document) -> Layer<'_> {
    match document.tree.get("rules") {
        Some(tree)
            if document
                .tree
                .as_object()
                .is_some_and(|table| table.keys().all(|key| key == "rules" || key == "system")) =>
        {
            (document, "rules", tree)
        }
        _ => (document, "", &document.tree),
    }
}

pub fn of_files<G: Playable>(files: &[Document]) -> Result<G::Rules, Problems> {
    read::<G>(files.iter().map(layer))
}

pub fn built_in<G: Playable>() -> G::Rules {
    of_files::<G>(&[]).expect("built-in files are tested")
}

pub(crate) fn read<'a, G: Playable>(
    layers: impl Iterator<Item = Layer<'a>>,
) -> Result<G::Rules, Problems> {
    let mut tree = std::borrow::Cow::Borrowed(G::data().rules.tree());
    let mut rules = None;
    // Each layer is checked in turn, so that a defect is blamed on the file that brought it.
    for (document, under, changes) in layers {
        patch::overlay(tree.to_mut(), changes);
        let named = changes.get("system").or(document.tree.get("system"));
        let other_game = named
            .and_then(reader::text)
            .filter(|name| name.parse() != Ok(G::SYSTEM));
        let read = match other_game {
            Some(name) => Err(vec![Defect::new(
                "system",
                format!("these rules are for `{name}`, not {}", G::NAME),
            )]),
            None => typed::<G>(&tree),
        };
        let place = |defect: Defect| {
            if under.is_empty() {
                defect
            } else {
                defect.under(under)
            }
        };
        rules = Some(read.map_err(|defects| document.problems(defects.into_iter().map(place)))?);
    }
    Ok(rules.unwrap_or_else(|| typed::<G>(&tree).expect("built-in files are tested")))
}

fn typed<G: Playable>(tree: &Value) -> Result<G::Rules, Vec<Defect>> {
    let mut rules: G::Rules = reader::read(tree, &["system"])?;
    if tree != G::data().rules.tree() {
        check_numbers(&tree_of::<G>(&rules), false).map_err(|defect| vec![defect])?;
    }
    G::check_rules(&rules)
        .and_then(|()| G::prepare(&mut rules))
        .map_err(|defect| vec![defect])?;
    Ok(rules)
}

/// Keeps every sum of modifiers far from overflow, whatever a file says.
fn check_numbers(tree: &Value, is_span: bool) -> Result<(), Defect> {
    match tree {
        Value::Object(table) => table.iter().try_for_each(|(key, value)| {
            let is_span = key.ends_with("feet")
                || key.ends_with("metres")
                || key == "bands"
                || key == "most_turns";
            check_numbers(value, is_span).map_err(|defect| defect.under(key))
        }),
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_numbers(item, is_span).map_err(|defect| defect.under(index))
        }),
        _ => tree.as_i64().map_or(Ok(()), |number| {
            limits::check(number, -RATING, if is_span { DISTANCE } else { RATING })
                .map(drop)
                .map_err(|why| Defect::new("", why))
        }),
    }
}

fn tree_of<G: Playable>(rules: &G::Rules) -> Value {
    serde_json::to_value(rules).expect("rules are plain data")
}

/// The table that turns the built-in rules into these.
pub fn changes<G: Playable>(rules: &G::Rules) -> Value {
    patch::difference(&tree_of::<G>(&built_in::<G>()), &tree_of::<G>(rules))
        .unwrap_or_else(|| json!({}))
}

/// These rules with some dotted keys set, as typed.
pub fn changed<G: Playable>(rules: &G::Rules, edits: &[(&str, &str)]) -> Result<G::Rules, Refusal> {
    let mut tree = tree_of::<G>(rules);
    for (path, text) in edits {
        patch::set(&mut tree, path, &patch::typed(text)?)
            .map_err(|why| Refusal(format!("rules.{path}: {why}")))?;
    }
    typed::<G>(&tree).map_err(|defects| {
        Document::of_tree("rules", tree.clone())
            .problems(defects)
            .into()
    })
}

/// One key of the rules file.
#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    pub key: String,
    pub value: Value,
    /// `house`, `book` or `ours`; `yours` once it is changed.
    pub source: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The settings of a switch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
}

impl Rule {
    /// The value as it would be typed.
    pub fn text(&self) -> String {
        reader::text(&self.value).unwrap_or_else(|| export::inline(&self.value))
    }
}

/// A table of the rules file. The switches are one with no key.
#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub key: String,
    pub source: String,
    pub note: String,
    pub rules: Vec<Rule>,
}

fn commented<G: Playable>() -> DocumentMut {
    G::data()
        .rules
        .text
        .parse()
        .expect("built-in files are tested")
}

/// The source and the note in the last paragraph of a comment.
fn comment(decor: &Decor) -> Option<(String, String)> {
    let paragraph = decor.prefix()?.as_str()?.replace('\r', "");
    let text = paragraph
        .rsplit("\n\n")
        .next()?
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .collect::<Vec<_>>()
        .join(" ");
    text.split_once(": ")
        .map(|(source, note)| (source.into(), note.into()))
}

pub fn sections<G: Playable>(rules: &G::Rules) -> Vec<Section> {
    let (document, now, before) = (
        commented::<G>(),
        tree_of::<G>(rules),
        tree_of::<G>(&built_in::<G>()),
    );
    let rule = |key: String, value: &Value, was: &Value, (source, note): (String, String)| {
        let (note, listed) = note.split_once(" One of: ").unwrap_or((
            &note,
            if value.is_boolean() {
                "false, true"
            } else {
                ""
            },
        ));
        let choices = listed
            .trim_end_matches('.')
            .split(", ")
            .filter(|choice| !choice.is_empty())
            .map(Into::into)
            .collect();
        Rule {
            key,
            value: value.clone(),
            source: if value == was { source } else { "yours".into() },
            note: note.into(),
            choices,
        }
    };
    let of_key = |table: &Table, key: &str| comment(table.key(key)?.leaf_decor());
    let mut sections = vec![Section {
        key: String::new(),
        source: "ours".into(),
        note: "Rulings, where the text is silent.".into(),
        rules: Vec::new(),
    }];
    for (key, item) in document.iter() {
        let first = item
            .as_table()
            .or_else(|| item.as_array_of_tables()?.get(0));
        let Some((table, (source, note))) =
            first.and_then(|table| Some((table, comment(table.decor())?)))
        else {
            sections[0].rules.push(rule(
                key.into(),
                &now[key],
                &before[key],
                of_key(&document, key).unwrap_or_default(),
            ));
            continue;
        };
        let plain = || (source.clone(), String::new());
        let rules = match &now[key] {
            Value::Object(rows) => rows
                .iter()
                .map(|(row, value)| {
                    rule(
                        format!("{key}.{row}"),
                        value,
                        &before[key][row],
                        of_key(table, row).unwrap_or_else(plain),
                    )
                })
                .collect(),
            list => vec![rule(key.into(), list, &before[key], plain())],
        };
        sections.push(Section {
            key: key.into(),
            source,
            note,
            rules,
        });
    }
    sections
}

/// The rules as a commented file, which can be edited and passed to `--rules`.
pub fn print<G: Playable>(rules: &G::Rules) -> String {
    let mut document = commented::<G>();
    for rule in sections::<G>(rules)
        .into_iter()
        .flat_map(|section| section.rules)
        .filter(|rule| rule.source == "yours")
    {
        let mut value = export::to_toml(&rule.value);
        value.decor_mut().set_suffix(" # yours");
        match rule.key.split_once('.') {
            Some((table, row)) => document[table][row] = Item::Value(value),
            None => document[&rule.key] = Item::Value(value),
        }
    }
    for (table, rows) in changes::<G>(rules).as_object().into_iter().flatten() {
        for (row, _) in rows
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| **value == false)
        {
            document[table][row] = toml_edit::value(false);
        }
    }
    document.to_string()
}
