//! Characters that other programs save as JSON.

use firefight_rules::limits::COMBATANTS;
use serde_json::Value;

use super::batch::{Batch, Described};
use super::error::ImportError;
use super::shadowrun::{Character, foundry, nullsheen};
use crate::document::bracket_depth;
use crate::{Error, Problems, System, tree};

/// The JSON parser's own limit.
const MOST_LEVELS: usize = 128;

/// One program's way of saving a character.
struct Format {
    what: &'static str,
    recognises: fn(&Value) -> bool,
    read: fn(&Value) -> Result<Character, ImportError>,
}

const FORMATS: [Format; 2] = [
    Format {
        what: "a Foundry VTT actor of Shadowrun 2e",
        recognises: foundry::recognises,
        read: foundry::read,
    },
    Format {
        what: "a NullSheen character",
        recognises: nullsheen::recognises,
        read: nullsheen::read,
    },
];

/// A file of one character, or of a list of them.
pub(super) fn read(name: &str, text: &str) -> Result<Batch, Problems> {
    let root = parse(text).map_err(|why| Problems::one(name, why))?;
    let files = tree::items(&root);
    let count = files.len();
    if !(1..=COMBATANTS).contains(&count) {
        return Err(Problems::one(name, ImportError::CharacterCount { count }));
    }
    let mut batch = Batch::new(System::Shadowrun);
    for (number, file) in (1..).zip(files) {
        let place = match root {
            Value::Array(_) => format!("{name}: character {number}"),
            _ => name.into(),
        };
        let character = read_one(file).map_err(|why| Problems::one(&place, why))?;
        batch.notes.extend(character.notes());
        let table = character.table();
        batch.people.push(Described { place, table });
    }
    Ok(batch)
}

fn parse(text: &str) -> Result<Value, Error> {
    serde_json::from_str(text).map_err(|why| {
        let levels = MOST_LEVELS;
        if bracket_depth(text) >= levels {
            return Error::NestedTooDeep { levels };
        }
        let cause = why.to_string();
        ImportError::NotJson { cause }.into()
    })
}

fn read_one(file: &Value) -> Result<Character, ImportError> {
    match FORMATS.iter().find(|format| (format.recognises)(file)) {
        Some(format) => (format.read)(file),
        None => Err(ImportError::OtherProgram {
            known: FORMATS.map(|format| format.what).join(", nor "),
        }),
    }
}
