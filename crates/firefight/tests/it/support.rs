//! Runs the real binary in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_firefight");

pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(name)
}

pub struct Desk(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    /// It starts with a copy of each encounter in `tests/cases`.
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for name in [
            "shadowrun.toml",
            "serenity.toml",
            "shadowrun-fight.toml",
            "serenity-fight.toml",
        ] {
            std::fs::copy(case(name), desk.path(name)).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(BINARY);
        command
            .current_dir(self.0.path())
            .env("FIREFIGHT_CAMPAIGN", self.path("campaign.db"));
        command
    }

    pub fn run_args<W: AsRef<std::ffi::OsStr>>(&self, args: impl IntoIterator<Item = W>) -> Ran {
        let output = self.command().args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Words with spaces go in double quotes.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(firefight_campaign::Command::split(line).unwrap())
    }

    /// Its output, once it has succeeded.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(0), "{line}\n{}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// It must exit with 2, print no result, and mention each of `mentions`.
    #[track_caller]
    pub fn refused(&self, line: &str, mentions: &[&str]) {
        let ran = self.run(line);
        assert_eq!(
            (ran.code, ran.out.as_str()),
            (Some(2), ""),
            "{line}\n{}",
            ran.err
        );
        has(&ran.err, mentions);
    }
}

#[track_caller]
pub fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
