//! A line of the GM's log.

use firefight_rules::{Audience, Line};
use serde::{Deserialize, Serialize};

/// Its stored form can also be read as a plain [`Line`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GmLine {
    #[serde(flatten)]
    pub line: Line,
    /// Its text for a page, where the terminal's has a command, a flag or a key in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    on_page: Option<String>,
}

impl From<Line> for GmLine {
    fn from(line: Line) -> Self {
        let on_page = None;
        Self { line, on_page }
    }
}

impl GmLine {
    pub fn note(text: impl Into<String>) -> Self {
        Line::note(text).into()
    }

    /// A note in each audience's own words.
    pub fn worded(words: impl Fn(Audience) -> String) -> Self {
        Self::note(words(Audience::Terminal)).on_page(words(Audience::Page))
    }

    pub fn on_page(mut self, text: impl Into<String>) -> Self {
        self.on_page = Some(text.into()).filter(|text| *text != self.line.text);
        self
    }

    pub fn told_to(self, audience: Audience) -> Line {
        match self.on_page {
            Some(text) if audience != Audience::Terminal => Line { text, ..self.line },
            _ => self.line,
        }
    }
}
