//! Why something was not done. Nothing has changed in any of these cases.

use std::fmt;
use std::path::{Path, PathBuf};

use firefight_content::Problems;
use firefight_rules::{Audience, Defect, Refusal};

use crate::refusal::CampaignRefusal;

/// `Display` words it for a terminal, and [`Error::worded`] for anyone.
///
/// ```
/// use firefight_campaign::{Actor, Audience, Campaign, FightOrder};
///
/// let campaign = Campaign::in_memory()?;
/// let error = campaign.run(Actor::Gm, &FightOrder::Next.into()).err().unwrap();
/// assert!(error.to_string().contains("try `start shadowrun`"));
/// assert_eq!(error.worded(Audience::Page), "there is no fight yet: start one");
/// # Ok::<(), firefight_campaign::Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] Refusal),
    /// A stat block, an encounter or a rule is not sound.
    #[error(transparent)]
    Content(#[from] Problems),
    #[error(transparent)]
    Analysis(#[from] firefight_analysis::Error),
    #[error("{}", .0.worded(Audience::Terminal))]
    Campaign(#[from] CampaignRefusal),
    #[error("the fight has moved on since this page was drawn, so that was not done")]
    Stale,
    #[error("{}{fault}", named(path.as_deref()))]
    File {
        path: Option<PathBuf>,
        fault: FileFault,
    },
}

fn named(path: Option<&Path>) -> String {
    path.map_or_else(String::new, |path| format!("{}: ", path.display()))
}

/// What is wrong with a campaign's file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FileFault {
    #[error("this campaign file is damaged ({why}), and has been left as it is")]
    Damaged { why: String },
    #[error("this is not a Firefight campaign, and has been left as it is")]
    NotACampaign,
    #[error("this is a folder, not a campaign")]
    Folder,
    #[error(
        "this campaign has format {found}, from a newer version of Firefight; \
        this one reads format {known}"
    )]
    Newer { found: i32, known: i32 },
    #[error("this campaign has been replaced by a file that cannot be used, {PUT_IT_BACK}")]
    Replaced,
    #[error("this campaign has been deleted or moved, {PUT_IT_BACK}")]
    Missing,
    #[error("{why}")]
    CannotCreate { why: String },
    /// The disk is full, or the like.
    #[error("{why}; nothing was changed, and all that came before is safe")]
    CannotUse { why: String },
    /// All that a player is told of any of these.
    #[error("The table has a fault: tell the GM.")]
    Withheld,
}

const PUT_IT_BACK: &str = "so nothing can be shown or saved: put it back";

/// What a front end needs for an exit code or a status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    Refused,
    Stale,
    /// The file is damaged, not a campaign, or from a newer version.
    Unusable,
    /// The machine is at fault.
    Storage,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        use FileFault::{Damaged, Folder, Newer, NotACampaign};
        match self {
            Self::Rules(_) | Self::Content(_) | Self::Analysis(_) | Self::Campaign(_) => {
                ErrorKind::Refused
            }
            Self::Stale => ErrorKind::Stale,
            Self::File {
                fault: Damaged { .. } | NotACampaign | Folder | Newer { .. },
                ..
            } => ErrorKind::Unusable,
            Self::File { .. } => ErrorKind::Storage,
        }
    }

    pub fn worded(&self, audience: Audience) -> String {
        match (self, audience) {
            (_, Audience::Player) if !self.is_fit_for_players() => self.withheld().to_string(),
            (Self::Campaign(refusal), _) => refusal.worded(audience),
            (Self::Rules(refusal), _) => refusal.worded(audience),
            (Self::Content(problems), _) => problems.worded(audience),
            (Self::Analysis(error), _) => error.worded(audience),
            _ => self.to_string(),
        }
    }

    /// The error with nothing left in it that a player may not know.
    #[must_use]
    pub fn for_players(self) -> Self {
        if self.is_fit_for_players() {
            self
        } else {
            self.withheld()
        }
    }

    fn is_fit_for_players(&self) -> bool {
        match self {
            Self::Campaign(refusal) => refusal.is_fit_for_players(),
            Self::Stale => true,
            Self::Rules(_) | Self::Content(_) | Self::Analysis(_) | Self::File { .. } => false,
        }
    }

    fn withheld(&self) -> Self {
        match self {
            Self::File { .. } => FileFault::Withheld.into(),
            _ => CampaignRefusal::Withheld.into(),
        }
    }

    pub(crate) fn damaged(why: impl fmt::Display) -> Self {
        let why = why.to_string();
        FileFault::Damaged { why }.into()
    }

    /// Names the file, where it is the file that is at fault.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if let Self::File { path, .. } = &mut self {
            path.get_or_insert_with(|| file.into());
        }
        self
    }
}

impl From<FileFault> for Error {
    fn from(fault: FileFault) -> Self {
        Self::File { path: None, fault }
    }
}

impl From<Defect> for Error {
    fn from(defect: Defect) -> Self {
        Self::Content(defect.into())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
        let why = error.to_string();
        Self::from(match error.sqlite_error_code() {
            Some(NotADatabase) => FileFault::NotACampaign,
            Some(DatabaseCorrupt | Unknown) | None => FileFault::Damaged { why },
            Some(_) => FileFault::CannotUse { why },
        })
    }
}
