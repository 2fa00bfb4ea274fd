//! The fight as the players see it.

use std::hash::{DefaultHasher, Hash, Hasher};

use firefight_rules::{Card, Health, Line};
use serde::Serialize;

use super::Asked;

/// The one exit through which players see anything. It is built from permitted fields alone, and
/// has no id, revision or other count, since those betray a hidden foe.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    pub name: String,
    pub turn: i32,
    pub up: Option<String>,
    pub scene: Vec<String>,
    pub combatants: Vec<Sight>,
    pub question: Option<Asked>,
    pub log: Vec<Line>,
}

/// Someone as the players see them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sight {
    pub name: String,
    pub state: Health,
    /// A player's character only.
    #[serde(flatten)]
    pub card: Option<Card>,
}

/// A screen shows this many of the latest lines of the log.
const RECENT_LINES: usize = 40;
/// How many more it may show, so as to begin at the start of a deed.
const LONGEST_DEED: usize = 120;

impl PlayerView {
    /// The most lines that `keep_recent_lines` has any use for.
    pub(crate) const MOST_RECENT_LINES: usize = RECENT_LINES + LONGEST_DEED;

    pub(crate) fn keep_recent_lines(&mut self) {
        let cut = self.log.len().saturating_sub(RECENT_LINES);
        let begins_a_deed = |&index: &usize| self.log.get(index).is_some_and(Line::is_heading);
        let start = (cut.saturating_sub(LONGEST_DEED)..=cut).rfind(begins_a_deed);
        self.log.drain(..start.unwrap_or(cut));
    }

    /// Stands for this view in an order that is given from it. It is made of the view alone, so
    /// it tells nothing more.
    pub fn ticket(&self) -> String {
        let mut hasher = DefaultHasher::new();
        serde_json::to_string(self)
            .expect("a view is plain data")
            .hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }
}
