//! Why a command was not carried out. Nothing has changed in any of these cases.

use firefight_content::Problems;
use firefight_rules::{Defect, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the fight has moved on since this page was drawn, so that was not done")]
    Stale,
    /// The file is damaged, not a campaign, or from a newer version.
    #[error("{0}")]
    Unusable(String),
    /// The disk is full, or the like.
    #[error("{0}")]
    Storage(String),
}

impl Error {
    pub(crate) fn damaged(why: impl std::fmt::Display) -> Self {
        Self::Unusable(format!(
            "this campaign file is damaged ({why}), and has been left as it is"
        ))
    }

    /// Names the file, where it is the file that is at fault.
    pub(crate) fn in_file(self, path: &std::path::Path) -> Self {
        match self {
            Self::Unusable(why) => Self::Unusable(format!("{}: {why}", path.display())),
            Self::Storage(why) => Self::Storage(format!("{}: {why}", path.display())),
            other => other,
        }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::Refused(problems.into())
    }
}

impl From<Defect> for Error {
    fn from(defect: Defect) -> Self {
        Self::Refused(defect.into())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
        match error.sqlite_error_code() {
            Some(NotADatabase) => Self::Unusable(
                "this is not a Firefight campaign, and has been left as it is".into(),
            ),
            Some(DatabaseCorrupt | Unknown) | None => Self::damaged(error),
            Some(_) => Self::Storage(format!(
                "{error}; nothing was changed, and all that came before is safe"
            )),
        }
    }
}
