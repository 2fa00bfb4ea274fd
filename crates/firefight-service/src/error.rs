//! Why a request was not carried out, and how that is told to whoever made it.

use firefight_campaign::{Audience, ErrorKind};
use firefight_content::Problems;
use firefight_rules::Refusal;

/// An error in words that are fit for whoever made the request.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{text}")]
pub struct Failure {
    pub kind: FailureKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureKind {
    Refused,
    /// The campaign has moved on since the page was drawn.
    Stale,
    NotFound,
    /// The campaign cannot be read or written.
    Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Campaign(#[from] firefight_campaign::Error),

    #[error("There is no such page.")]
    NoSuchPage,
    #[error("This link does not work. Ask the GM for a new one.")]
    DeadLink,
    #[error("there is no such download")]
    NoSuchDownload,
    #[error("there is no fight")]
    NoFight,

    #[error("the form has no “{field}”")]
    MissingField { field: &'static str },
    #[error("fill in the box first")]
    BlankField,
    #[error("“{value}” will not do for “{field}”")]
    BadField { field: &'static str, value: String },
    #[error("type what you rolled, or have it rolled for you")]
    NoAnswer,
    #[error("give the faces or what they come to, not both")]
    TwoAnswers,
    #[error("no foe is in view: choose a target")]
    NoTarget,

    /// What the command bar's parser said.
    #[error("{complaint}")]
    BadCommand { complaint: String },
    #[error("only a sample starts from here: drop your own file on the Prepare page")]
    NotASample,

    #[error("that encounter is gone")]
    DraftGone,
    #[error("a campaign holds at most {most} prepared encounters")]
    TooManyDrafts { most: usize },

    #[error("choose both an attacker and a target, or neither")]
    HalfAnAttack,
    #[error("say what to vary, such as distance=0..60:10")]
    NothingToVary,
    #[error("“{line}” is not KEY = VALUE, such as modifiers.blind_fire = 6")]
    NotARule { line: String },
    #[error(
        "that took more than {seconds} seconds, or gave way to a later question: \
        ask for less, or use the command line"
    )]
    Stopped { seconds: u64 },
}

impl Error {
    pub fn stale() -> Self {
        firefight_campaign::Error::Stale.into()
    }

    pub fn worded(&self, audience: Audience) -> String {
        match self {
            Self::Campaign(error) => error.worded(audience),
            other => other.to_string(),
        }
    }

    pub fn told_to(&self, audience: Audience) -> Failure {
        let kind = match self {
            Self::Campaign(error) => match error.kind() {
                ErrorKind::Refused => FailureKind::Refused,
                ErrorKind::Stale => FailureKind::Stale,
                ErrorKind::Unusable | ErrorKind::Storage => FailureKind::Fault,
            },
            Self::NoSuchPage | Self::DeadLink => FailureKind::NotFound,
            _ => FailureKind::Refused,
        };
        let text = self.worded(audience);
        Failure { kind, text }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Campaign(problems.into())
    }
}

impl From<firefight_analysis::Error> for Error {
    fn from(error: firefight_analysis::Error) -> Self {
        Self::Campaign(error.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Campaign(refusal.into())
    }
}
