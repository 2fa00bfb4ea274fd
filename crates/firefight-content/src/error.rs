//! What can be wrong with an input, and where.

use std::fmt;

use firefight_rules::limits::NOTES_LENGTH;
use firefight_rules::{Audience, Defect, Refusal};

use crate::import::ImportError;
use crate::printable;

/// The most that any input file may hold.
pub const MOST_BYTES: usize = 8 << 20;
pub(crate) const MOST_KEY_PARTS: usize = 10;
const MOST_SHOWN: usize = 20;

/// One thing that is wrong. A `hint` ends the sentence with the nearest real name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error(transparent)]
    Import(#[from] ImportError),
    /// A value that its own type turned down, through serde or the rules' checks.
    #[error("{reason}")]
    Invalid { reason: String },

    #[error("cannot be read: {cause}")]
    Unreadable { cause: String },
    #[error("there is no such file or sample{hint}")]
    NoFileOrSample { hint: String },
    #[error("there is no sample `{name}`")]
    NoSample { name: String },
    #[error("the file is past the limit of {} MB", MOST_BYTES >> 20)]
    FileTooLarge,
    #[error("this is not UTF-8 text: save it again with the UTF-8 encoding")]
    NotUtf8,
    #[error("this is not TOML: {cause}, in {excerpt:?}")]
    NotToml { cause: String, excerpt: String },
    #[error("this is past the limit of {levels} levels of nesting")]
    NestedTooDeep { levels: usize },

    #[error("`{key}` is given twice")]
    KeyTwice { key: String },
    #[error("there is no key `{key}`{hint}")]
    UnknownKey { key: String, hint: String },
    #[error("`{key}` is missing")]
    MissingKey { key: &'static str },
    #[error("{found} is not {wanted}")]
    WrongType { found: String, wanted: String },

    #[error("`{text}` is not a TOML list or table: {cause}")]
    NotListOrTable { text: String, cause: String },
    #[error("a key has at most {MOST_KEY_PARTS} parts")]
    KeyTooLong,
    #[error("there is no item {number}: the list has {count}")]
    NoItem { number: usize, count: usize },
    #[error("there is no key `{key}` in a plain value")]
    KeyInPlainValue { key: String },

    #[error("`system` is missing: it is {choices}")]
    NoSystem { choices: String },
    #[error("these rules are for `{named}`, not {game}")]
    RulesOfOtherGame { named: String, game: &'static str },
    #[error("an uploaded encounter cannot name a file: put the rules in a [rules] table")]
    RulesFileInUpload,
    #[error("there is no [[combatant]]")]
    NoCombatants,
    #[error("there is nobody in it: every `count` is 0")]
    NobodyCounted,

    #[error("a combatant must be a table")]
    CombatantNotTable,
    #[error("`{name}` is a duplicate name")]
    DuplicateName { name: String },
    #[error("notes hold at most {NOTES_LENGTH} bytes")]
    NotesTooLong,
    #[error("`{found}` is not a catalog name or a table")]
    NotGear { found: String },
    #[error("this does not apply to the {weapon}")]
    NotForWeapon { weapon: String },
    #[error("{game} has no such tactic")]
    NotInGame { game: &'static str },
    #[error("`{key}` is not part of a stat block")]
    NotInStatBlock { key: String },

    #[error("this stands for a member of the party, which only a campaign has")]
    MemberWithoutParty,
    #[error("a member's `{key}` cannot be given here")]
    KeyOfMember { key: String },
    #[error("this member's stat block is for another game")]
    MemberOfOtherGame,
    #[error("the party has nobody else in this game: import some, or play a fight")]
    NobodyToAdd,
    #[error("this encounter has no entry `{name}`")]
    NoSuchEntry { name: String },
}

impl Error {
    pub fn worded(&self, audience: Audience) -> String {
        match self {
            Self::Rules(refusal) => refusal.worded(audience),
            other => quoted_for(audience, &other.to_string()),
        }
    }
}

/// A message marks what was typed with backticks. On a page, each pair is quotation marks.
pub fn quoted_for(audience: Audience, message: &str) -> String {
    let mut text = String::new();
    let mut rest = message;
    while audience != Audience::Terminal
        && let Some((before, opened)) = rest.split_once('`')
        && let Some((quoted, after)) = opened.split_once('`')
    {
        text += &format!("{before}“{quoted}”");
        rest = after;
    }
    text + rest
}

/// An error at a key of a tree, before it is known which file the tree came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// Keys and list indices, joined by dots.
    pub path: String,
    pub error: Error,
}

impl Fault {
    pub fn new(path: impl ToString, error: impl Into<Error>) -> Self {
        Self {
            path: path.to_string(),
            error: error.into(),
        }
    }

    #[must_use]
    pub fn under(self, parent: impl fmt::Display) -> Self {
        let path = match self.path.as_str() {
            "" => parent.to_string(),
            path => format!("{parent}.{path}"),
        };
        Self { path, ..self }
    }
}

impl From<Defect> for Fault {
    fn from(defect: Defect) -> Self {
        let reason = defect.message;
        Self::new(defect.path, Error::Invalid { reason })
    }
}

impl From<Fault> for Vec<Fault> {
    fn from(fault: Fault) -> Self {
        vec![fault]
    }
}

/// An error, with its place as a person would look for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Such as `fight.toml:12: Blade.body`. It is empty if there is nowhere to point.
    pub place: String,
    pub error: Error,
}

impl Problem {
    pub(crate) fn new(place: impl fmt::Display, error: impl Into<Error>) -> Self {
        Self {
            place: place.to_string(),
            error: error.into(),
        }
    }

    pub fn worded(&self, audience: Audience) -> String {
        let place = quoted_for(audience, &self.place);
        let gap = if place.is_empty() { "" } else { ": " };
        // Both parts can quote a file.
        printable(&format!("{place}{gap}{}", self.error.worded(audience))).into()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(Audience::Terminal))
    }
}

/// Everything that is wrong with an input.
///
/// ```
/// use firefight_content::{Encounter, Error};
///
/// let text = "system = 'serenity'\n[[combatant]]\nname = 'Juno'\nagillity = 'd8'";
/// let encounter = Encounter::parse("crew.toml", text.as_bytes())?;
/// let problems = encounter.any_fight().err().unwrap();
/// assert_eq!(problems.0[0].place, "crew.toml:4: Juno.agillity");
/// assert!(matches!(problems.0[0].error, Error::UnknownKey { .. }));
/// # Ok::<(), firefight_content::Problems>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(place: impl fmt::Display, error: impl Into<Error>) -> Self {
        Self(vec![Problem::new(place, error)])
    }

    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.0.iter().map(|problem| &problem.error)
    }

    pub fn worded(&self, audience: Audience) -> String {
        self.listed(|problem| problem.worded(audience))
    }

    /// A line for each of the first few, as `word` has it.
    pub fn listed(&self, word: impl Fn(&Problem) -> String) -> String {
        let mut lines: Vec<String> = self.0.iter().take(MOST_SHOWN).map(word).collect();
        if self.0.len() > MOST_SHOWN {
            lines.push(format!("and {} more", self.0.len() - MOST_SHOWN));
        }
        lines.join("\n")
    }

    pub(crate) fn add(&mut self, place: impl fmt::Display, error: impl Into<Error>) {
        self.0.push(Problem::new(place, error));
    }

    /// The value, if nothing is wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(Audience::Terminal))
    }
}

impl From<Error> for Problems {
    fn from(error: Error) -> Self {
        Self::one("", error)
    }
}

impl From<Defect> for Problems {
    fn from(defect: Defect) -> Self {
        let fault = Fault::from(defect);
        Self::one(fault.path, fault.error)
    }
}

impl From<Refusal> for Problems {
    fn from(refusal: Refusal) -> Self {
        Self::one("", refusal)
    }
}
