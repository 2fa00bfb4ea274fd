//! Reading files: other programs' characters, rosters, encounters and rules.

mod characters;
mod encounters;
mod fixtures;
mod foundry;
mod fuzz;
mod limits;
mod nullsheen;
mod rosters;
mod round_trips;
mod workbooks;

use std::path::Path;

use serde_json::Value;

use crate::support::Desk;

struct Imported {
    people: Value,
    notes: String,
}

/// Imports one file with the real binary, and has `check` accept what it printed.
#[track_caller]
fn import(name: &str, contents: impl AsRef<[u8]>) -> Imported {
    let desk = Desk::new();
    let ran = desk.write(name, contents).run_args(["import", name]);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    let checked = desk.write("out.toml", ran.out).json("check out.toml");
    Imported {
        people: checked["encounter"]["combatant"].clone(),
        notes: ran.err,
    }
}

/// A character file's one person, and its notes.
#[track_caller]
fn one(file: &Value) -> (Value, String) {
    let imported = import("one.json", file.to_string());
    (imported.people[0].clone(), imported.notes)
}

/// Imports one of the files that once came in wrong.
#[track_caller]
fn import_fault(name: &str) -> Imported {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/faults/imports")
        .join(name);
    import(name, std::fs::read(path).unwrap())
}

#[track_caller]
fn refused(name: &str, contents: impl AsRef<[u8]>, mentions: &[&str]) {
    Desk::new()
        .write(name, contents)
        .refused(&format!("import {name}"), mentions);
}

/// Tables may hold more than is expected of them. Lists may not, and a null is a key that is
/// absent.
#[track_caller]
fn fits(found: &Value, expected: Value) {
    fn holds(found: &Value, expected: &Value) -> bool {
        match (found, expected) {
            (Value::Object(_), Value::Object(keys)) => {
                keys.iter().all(|(key, value)| holds(&found[key], value))
            }
            (Value::Array(found), Value::Array(items)) => {
                found.len() == items.len()
                    && found
                        .iter()
                        .zip(items)
                        .all(|(found, item)| holds(found, item))
            }
            _ => found == expected,
        }
    }
    assert!(
        holds(found, &expected),
        "expected {expected}\nfound {found}"
    );
}
