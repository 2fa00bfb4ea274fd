//! A whole fight in each game. A change to a rule or to its wording shows here as a diff.

pub mod table;

use crate::support::Desk;

/// Each line of a script with all that it prints, and each in a process of its own.
fn transcript(script: &str) -> String {
    let desk = Desk::new();
    let exchange = |line| format!("> {line}\n{}\n", desk.ok(&format!("play {line}")));
    script.lines().map(exchange).collect()
}

#[test]
fn shadowrun() {
    insta::assert_snapshot!(transcript(include_str!("transcripts/shadowrun.txt")));
}

#[test]
fn serenity() {
    insta::assert_snapshot!(transcript(include_str!("transcripts/serenity.txt")));
}
