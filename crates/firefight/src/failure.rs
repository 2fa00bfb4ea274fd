//! Why a command failed, and the exit code for it.

use std::io::Write;
use std::process::ExitCode;

use firefight_content::import::ImportError;
use firefight_content::{Error as ContentError, Problem, Problems};
use firefight_rules::Refusal;

pub enum Failure {
    BadInput(String),
    Usage(clap::Error),
    /// The disk, the terminal or the network.
    Machine(String),
    /// Whoever was reading the output has stopped.
    Unread,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            Self::BadInput(message) => complain(&message, 2),
            Self::Machine(message) => complain(&message, 1),
            Self::Usage(error) => {
                drop(error.print());
                ExitCode::from(error.exit_code() as u8)
            }
            Self::Unread => ExitCode::SUCCESS,
        }
    }
}

fn complain(message: &str, code: u8) -> ExitCode {
    for line in message.lines() {
        // A message can quote a file, which must not get to drive the terminal.
        let line = firefight_content::printable_line(line);
        drop(writeln!(std::io::stderr(), "error: {line}"));
    }
    ExitCode::from(code)
}

/// A problem, with the flag or the command that mends it.
fn with_remedy(problem: &Problem) -> String {
    let remedy = match problem.error {
        ContentError::MemberWithoutParty => ": add --party",
        ContentError::Import(ImportError::GameUnclear) => ", or give --system",
        ContentError::Import(ImportError::NoHeader) => ", as `firefight roster shadowrun` shows",
        _ => "",
    };
    format!("{problem}{remedy}")
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::BadInput(refusal.to_string())
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::BadInput(problems.listed(with_remedy))
    }
}

impl From<firefight_analysis::Error> for Failure {
    fn from(error: firefight_analysis::Error) -> Self {
        use firefight_analysis::Error;
        Self::BadInput(match error {
            Error::Content(problems) => return problems.into(),
            Error::BadRolls { .. } | Error::SpareRolls { .. } => format!("--rolls: {error}"),
            Error::KeyNeedsAttack { .. } => format!("{error} after the file"),
            _ => error.to_string(),
        })
    }
}

impl From<firefight_campaign::Error> for Failure {
    fn from(error: firefight_campaign::Error) -> Self {
        match error.kind() {
            firefight_campaign::ErrorKind::Storage => Self::Machine(error.to_string()),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

impl From<firefight_web::Error> for Failure {
    fn from(error: firefight_web::Error) -> Self {
        match error {
            firefight_web::Error::Campaign(error) => error.into(),
            other => Self::Machine(other.to_string()),
        }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::BrokenPipe {
            Self::Unread
        } else {
            Self::Machine(error.to_string())
        }
    }
}
