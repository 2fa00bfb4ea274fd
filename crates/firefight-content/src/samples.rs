//! Encounters that can be named in place of a file.

use crate::Document;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
}

/// Each game's own name is its full fight.
pub const SAMPLES: [Sample; 4] = [
    Sample {
        name: "shadowrun",
        text: include_str!("../data/shadowrun/sample.toml"),
    },
    Sample {
        name: "serenity",
        text: include_str!("../data/serenity/sample.toml"),
    },
    Sample {
        name: "example",
        text: include_str!("../data/shadowrun/example.toml"),
    },
    Sample {
        name: "practice",
        text: include_str!("../data/serenity/example.toml"),
    },
];

impl Sample {
    pub fn named(name: &str) -> Option<Self> {
        let mut samples = SAMPLES.into_iter();
        samples.find(|sample| sample.name.eq_ignore_ascii_case(name))
    }

    /// Its first line, which says what it is.
    pub fn blurb(self) -> &'static str {
        let first = self.text.lines().next().unwrap_or("");
        first.trim_start_matches("# ")
    }

    /// The name of its fight.
    pub fn title(self) -> String {
        self.document().tree["name"].as_str().unwrap_or("").into()
    }

    pub(crate) fn document(self) -> Document {
        Document::parse(self.name, self.text.as_bytes()).expect("built-in files are tested")
    }
}
