//! The ways that the rules say no.

/// Something that cannot be done, with the reason.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Who is told, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Terminal,
    Page,
    Player,
}

impl Refusal {
    pub fn worded(&self, _: Audience) -> String {
        self.0.clone()
    }
    /// Out of line, so that a check in the simulator's loop costs only its test.
    #[cold]
    #[inline(never)]
    pub fn new(message: std::fmt::Arguments) -> Self {
        Self(message.to_string())
    }
}

/// Returns a [`Refusal`] with this message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Refusal::new(format_args!($($message)*)).into())
    };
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
    pub fn under(self, parent: impl std::fmt::Display) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            path: format!("{parent}{dot}{}", self.path),
            ..self
        }
    }
}

impl From<Defect> for Refusal {
    fn from(defect: Defect) -> Self {
        Self(defect.to_string())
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
