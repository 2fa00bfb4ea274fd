//! What a rule set's keys mean, and where each comes from.

use std::fmt;
use std::sync::OnceLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::setting::DataFile;

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    House,
    Book,
    Ours,
    /// The user has changed it.
    #[serde(skip_deserializing)]
    Yours,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::House => "house",
            Self::Book => "book",
            Self::Ours => "ours",
            Self::Yours => "yours",
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Schema {
    pub title: String,
    pub caveat: Option<String>,
    /// Keys that hold a distance or a count of turns, and so may be larger than a rating.
    pub large_numbers: Vec<String>,
    pub sources: IndexMap<Source, String>,
    /// The switches at the top of the file.
    pub rulings: IndexMap<String, About>,
    pub tables: IndexMap<String, About>,
}

/// What is said of a switch, a table or a row.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct About {
    pub source: Source,
    pub note: String,
    /// The settings of a switch that is not just on or off.
    #[serde(default)]
    pub choices: Vec<String>,
    /// Those rows of a table that have more to say than it does.
    #[serde(default)]
    pub rows: IndexMap<String, About>,
}

/// A rule set's built-in values, and their schema, which playing a fight does not need to parse.
pub struct RuleSetData {
    pub(crate) values: DataFile,
    schema_text: &'static str,
    schema: OnceLock<Schema>,
}

impl RuleSetData {
    pub(crate) const fn new(values: &'static str, schema: &'static str) -> Self {
        Self {
            values: DataFile::new(values),
            schema_text: schema,
            schema: OnceLock::new(),
        }
    }

    pub(crate) fn schema(&self) -> &Schema {
        self.schema
            .get_or_init(|| toml::from_str(self.schema_text).expect("built-in files are tested"))
    }
}
