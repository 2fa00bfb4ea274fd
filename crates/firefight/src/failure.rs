//! Why a command failed, and the exit code for it.

use std::io::Write;
use std::process::ExitCode;

use firefight_content::Problems;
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
        let (message, code) = match self {
            Self::Usage(error) => {
                drop(error.print());
                return ExitCode::from(error.exit_code() as u8);
            }
            Self::Unread => return ExitCode::SUCCESS,
            Self::BadInput(message) => (message, 2),
            Self::Machine(message) => (message, 1),
        };
        for line in message.lines() {
            // A message can quote a file, which must not get to drive the terminal.
            drop(writeln!(
                std::io::stderr(),
                "error: {}",
                firefight_content::printable_line(line)
            ));
        }
        ExitCode::from(code)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::BadInput(refusal.0)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::BadInput(problems.to_string())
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

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::BrokenPipe {
            Self::Unread
        } else {
            Self::Machine(error.to_string())
        }
    }
}
