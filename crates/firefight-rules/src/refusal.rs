//! The ways that the rules say no. A refusal is data until someone asks for it in words.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

use firefight_dice::BadDice;

use crate::Opt;
use crate::wording::{hint, list, plain};

/// Who is told, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    /// The GM, who is told which flag or command to type.
    Terminal,
    /// The GM, who is told which control to use.
    Page,
    /// Someone who must not learn of anyone hidden.
    Player,
}

impl Audience {
    pub(crate) fn name(self, who: &Who) -> &str {
        if self == Self::Player && who.is_hidden {
            "someone"
        } else {
            &who.name
        }
    }

    pub(crate) fn option(self, option: &Opt) -> String {
        match self {
            Self::Terminal => format!("--{}", option.name),
            Self::Page | Self::Player => format!("“{}”", option.label),
        }
    }

    /// Something that was typed, or a name from a table.
    pub(crate) fn quoted(self, text: &str) -> String {
        match self {
            Self::Terminal => format!("`{text}`"),
            Self::Page | Self::Player => format!("“{}”", plain(text)),
        }
    }

    /// The end of a sentence that says what the GM can do instead.
    pub(crate) fn remedy(self, at_a_terminal: &str, on_a_page: &str) -> String {
        match self {
            Self::Terminal => format!(": {at_a_terminal}"),
            Self::Page => format!(": {on_a_page}"),
            Self::Player => String::new(),
        }
    }
}

/// Someone whom a refusal names.
#[derive(Clone, Debug, PartialEq)]
pub struct Who {
    pub name: String,
    pub is_hidden: bool,
}

/// A rule's reason for refusing. Each rule set has an enum of its own, beside
/// [`Forbidden`](crate::Forbidden).
pub trait Reason: Any + Debug + Send + Sync {
    fn worded(&self, audience: Audience) -> String;

    #[cold]
    #[inline(never)]
    fn refuse<T>(self) -> Result<T, Refusal>
    where
        Self: Sized,
    {
        Err(self.into())
    }
}

impl PartialEq for dyn Reason {
    fn eq(&self, other: &Self) -> bool {
        self.worded(Audience::Terminal) == other.worded(Audience::Terminal)
    }
}

/// Something that cannot be read, or cannot be done.
///
/// ```
/// use firefight_rules::{Audience, Refusal, names};
///
/// let refusal = names::find("cover", "near", ["heavy", "light"]).unwrap_err();
/// assert!(matches!(refusal, Refusal::Unknown { .. }));
/// assert_eq!(refusal.worded(Audience::Player), "there is no cover “near”");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Unknown {
        what: &'static str,
        wanted: String,
        known: Vec<String>,
    },
    Ambiguous {
        wanted: String,
        matches: Vec<String>,
    },
    NotANumber {
        text: String,
        least: i32,
        most: i32,
    },
    PastLimit {
        value: i64,
        least: i32,
        most: i32,
    },
    /// `advice` follows the text, and says what it is not.
    Notation {
        text: String,
        advice: &'static str,
    },
    NameTooLong {
        most: usize,
    },
    BlankName {
        name: String,
    },
    Dice(BadDice),
    Defect(Defect),
    NoSuchOption {
        name: String,
        game: &'static str,
    },
    InOption {
        option: Box<Opt>,
        cause: Box<Self>,
    },
    /// In one part of a `text`, such as a damage code's Power.
    InPart {
        part: &'static str,
        text: String,
        cause: Box<Self>,
    },
    Concerning {
        who: Who,
        cause: Box<Self>,
    },
    InTactics {
        who: Who,
        cause: Box<Self>,
    },
    /// Said of an attack whose odds are given all the same.
    AsThingsStand(Box<Self>),
    Rule(Arc<dyn Reason>),
}

impl Refusal {
    pub fn worded(&self, audience: Audience) -> String {
        let quoted = |text: &str| audience.quoted(text);
        match self {
            Self::Unknown { what, wanted, .. } if audience == Audience::Player => {
                format!("there is no {what} {}", quoted(wanted))
            }
            Self::Unknown {
                what,
                wanted,
                known,
            } if audience == Audience::Page => {
                let known: Vec<String> = known.iter().map(|name| plain(name)).collect();
                format!(
                    "there is no {what} {}{}",
                    quoted(wanted),
                    crate::wording::hint_with(wanted, &known, quoted)
                )
            }
            Self::Unknown {
                what,
                wanted,
                known,
            } => format!("there is no {what} `{wanted}`{}", hint(wanted, known)),
            Self::Ambiguous { wanted, matches } => match audience {
                Audience::Terminal => format!("`{wanted}` could be {}", list(matches, "or")),
                Audience::Page => {
                    format!(
                        "{} could be {}",
                        quoted(wanted),
                        list(matches.iter().map(|name| plain(name)), "or")
                    )
                }
                Audience::Player => format!("{} is not a whole name", quoted(wanted)),
            },
            Self::NotANumber { text, least, most } => {
                format!(
                    "{} is not a whole number from {least} to {most}",
                    quoted(text)
                )
            }
            Self::PastLimit { value, least, most } => {
                format!("{value} is past the limit: it must be from {least} to {most}")
            }
            Self::Notation { text, advice } => format!("{} {advice}", quoted(text)),
            Self::NameTooLong { most } => format!("a name has at most {most} characters"),
            Self::BlankName { name } => {
                format!("{name:?} cannot be a name: it must show something, on one line")
            }
            Self::Dice(bad) => bad.message(quoted),
            Self::Defect(defect) => defect.to_string(),
            Self::NoSuchOption { name, game } if audience == Audience::Terminal => {
                format!("--{name} is not an option in {game}")
            }
            Self::NoSuchOption { name, game } => {
                format!("{} is not an option in {game}", quoted(name))
            }
            Self::InOption { option, cause } => {
                format!("{}: {}", audience.option(option), cause.worded(audience))
            }
            Self::InPart { part, text, cause } => {
                format!("the {part} of {}: {}", quoted(text), cause.worded(audience))
            }
            Self::Concerning { who, cause } => {
                format!("{}: {}", audience.name(who), cause.worded(audience))
            }
            Self::InTactics { who, cause } => format!(
                "{}'s tactics: {}",
                audience.name(who),
                cause.worded(audience)
            ),
            Self::AsThingsStand(cause) => format!("As things stand, {}.", cause.worded(audience)),
            Self::Rule(reason) => reason.worded(audience),
        }
    }

    /// The rule's own reason, if it is of this type.
    pub fn reason<R: Reason>(&self) -> Option<&R> {
        match self {
            Self::Rule(reason) => (&**reason as &dyn Any).downcast_ref(),
            Self::InOption { cause, .. }
            | Self::Concerning { cause, .. }
            | Self::InTactics { cause, .. } => cause.reason(),
            _ => None,
        }
    }

    pub(crate) fn in_option(self, option: &Opt) -> Self {
        Self::InOption {
            option: Box::new(*option),
            cause: Box::new(self),
        }
    }

    pub(crate) fn concerning(self, who: Who) -> Self {
        Self::Concerning {
            who,
            cause: Box::new(self),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(Audience::Terminal))
    }
}

impl std::error::Error for Refusal {}

impl<R: Reason> From<R> for Refusal {
    fn from(reason: R) -> Self {
        Self::Rule(Arc::new(reason))
    }
}

impl From<BadDice> for Refusal {
    fn from(bad: BadDice) -> Self {
        Self::Dice(bad)
    }
}

impl From<Defect> for Refusal {
    fn from(defect: Defect) -> Self {
        Self::Defect(defect)
    }
}

/// A fault in a stat block or a rules file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path}: {message}")]
pub struct Defect {
    /// Keys and list indices, joined by dots.
    pub path: String,
    pub message: String,
}

impl Defect {
    pub fn new(path: impl ToString, message: impl ToString) -> Self {
        Self {
            path: path.to_string(),
            message: message.to_string(),
        }
    }

    #[must_use]
    pub fn under(self, parent: impl fmt::Display) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            path: format!("{parent}{dot}{}", self.path),
            ..self
        }
    }
}

/// Why a step that both checks and rolls did not finish.
#[derive(Debug)]
pub enum Stop<P> {
    Refused(Refusal),
    Paused(P),
}

impl<P> From<Refusal> for Stop<P> {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
