//! The rules of any game, key by key.

use serde::Serialize;
use serde_json::{Map, Value};

use super::layers::built_in;
use crate::schema::{About, Schema, Source};
use crate::{Playable, System, toml_text, tree};

/// A game's rules, to read and to change. As JSON, it is their values.
///
/// ```
/// use firefight_content::rulebook::{Rulebook, Source};
/// use firefight_content::System;
///
/// let rules = Rulebook::built_in(System::Shadowrun).changed("recoil", "cumulative")?;
/// let recoil = rules.rulings().into_iter().find(|rule| rule.key == "recoil").unwrap();
/// assert_eq!(recoil.source, Source::Yours);
/// assert_eq!(recoil.built_in.as_deref(), Some("next_attack"));
/// # Ok::<(), firefight_content::Problems>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Rulebook {
    #[serde(skip)]
    pub system: System,
    pub(crate) values: Value,
    #[serde(skip)]
    built_in: Value,
}

/// One key of the rules file.
#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    pub key: String,
    pub value: Value,
    pub source: Source,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The settings of a switch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Its built-in value as it would be typed, unless it is a row that the user has added.
    #[serde(skip)]
    pub built_in: Option<String>,
}

/// A table of the rules file. The rulings are one with no key.
#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub key: String,
    pub source: Source,
    pub note: String,
    pub rules: Vec<Rule>,
}

/// What one of the sources is, in this game.
#[derive(Clone, Copy, Debug)]
pub struct SourceNote {
    pub source: Source,
    pub meaning: &'static str,
}

impl Rule {
    /// The value as it would be typed.
    pub fn text(&self) -> String {
        toml_text::as_typed(&self.value)
    }

    pub fn is_changed(&self) -> bool {
        self.source == Source::Yours
    }

    fn new(key: String, value: &Value, built_in: &Value, source: Source) -> Self {
        let is_built_in = value == built_in;
        let choices = match value {
            Value::Bool(_) => vec!["false".into(), "true".into()],
            _ => Vec::new(),
        };
        Self {
            key,
            value: value.clone(),
            source: if is_built_in { source } else { Source::Yours },
            note: String::new(),
            choices,
            built_in: (!built_in.is_null()).then(|| toml_text::as_typed(built_in)),
        }
    }

    fn explained(key: String, value: &Value, built_in: &Value, about: &About) -> Self {
        let mut rule = Self::new(key, value, built_in, about.source);
        rule.note.clone_from(&about.note);
        rule.choices.extend_from_slice(&about.choices);
        rule
    }
}

/// The table that turns the built-in rules into these.
pub fn changes<G: Playable>(rules: &G::Rules) -> Value {
    Rulebook::of::<G>(rules).changes()
}

impl Rulebook {
    pub fn of<G: Playable>(rules: &G::Rules) -> Self {
        Self {
            system: G::SYSTEM,
            values: tree::of(rules),
            built_in: tree::of(&built_in::<G>()),
        }
    }

    pub(super) fn schema(&self) -> &'static Schema {
        self.system.rule_set().schema()
    }

    /// The table that turns the built-in rules into these.
    pub fn changes(&self) -> Value {
        tree::difference(&self.built_in, &self.values).unwrap_or(Value::Object(Map::new()))
    }

    pub fn sources(&self) -> Vec<SourceNote> {
        let sources = self.schema().sources.iter();
        sources
            .map(|(&source, meaning)| SourceNote { source, meaning })
            .collect()
    }

    /// What a reader should know of these rules as a whole.
    pub fn caveat(&self) -> Option<&'static str> {
        self.schema().caveat.as_deref()
    }

    /// The switches, each of which settles something that the text leaves open.
    pub fn rulings(&self) -> Vec<Rule> {
        let ruling = |(key, about): (&String, &About)| {
            Rule::explained(key.clone(), &self.values[key], &self.built_in[key], about)
        };
        self.schema().rulings.iter().map(ruling).collect()
    }

    /// The rulings, and then each table.
    pub fn sections(&self) -> Vec<Section> {
        let rulings = Section {
            key: String::new(),
            source: Source::Ours,
            note: "Rulings, where the text is silent.".into(),
            rules: self.rulings(),
        };
        let tables = self.schema().tables.iter().map(|(key, about)| Section {
            key: key.clone(),
            source: about.source,
            note: about.note.clone(),
            rules: self.rows(key, about),
        });
        std::iter::once(rulings).chain(tables).collect()
    }

    /// A list is replaced whole, and so is one rule.
    fn rows(&self, table: &str, about: &About) -> Vec<Rule> {
        let values = &self.values[table];
        let built_in = &self.built_in[table];
        if !values.is_object() {
            return vec![Rule::new(table.into(), values, built_in, about.source)];
        }
        let rule = |(row, value): (&String, &Value)| {
            let key = format!("{table}.{row}");
            match about.rows.get(row) {
                Some(own) => Rule::explained(key, value, &built_in[row], own),
                None => Rule::new(key, value, &built_in[row], about.source),
            }
        };
        tree::pairs(values).map(rule).collect()
    }
}
