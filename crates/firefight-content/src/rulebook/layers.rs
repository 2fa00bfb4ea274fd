//! Reading the rules from layers of changes.

use std::borrow::Cow;

use firefight_rules::limits::{self, DISTANCE, RATING};
use serde_json::Value;

use crate::error::{Error, Fault, Problems};
use crate::schema::Schema;
use crate::{Document, Playable, System, reader, tree};

/// The changes that one file makes to the rules.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    document: &'a Document,
    /// They are under `[rules]`, and not at the top.
    is_nested: bool,
}

impl<'a> Layer<'a> {
    /// A rules file may have its keys at the top, or under `[rules]` as an encounter does.
    pub fn of_file(document: &'a Document) -> Self {
        let is_nested = document.tree.get("rules").is_some()
            && tree::pairs(&document.tree).all(|(key, _)| key == "rules" || key == "system");
        Self {
            document,
            is_nested,
        }
    }

    pub fn of_encounter(document: &'a Document) -> Option<Self> {
        document.tree.get("rules").map(|_| Self {
            document,
            is_nested: true,
        })
    }

    fn changes(self) -> &'a Value {
        if self.is_nested {
            &self.document.tree["rules"]
        } else {
            &self.document.tree
        }
    }

    fn check_game<G: Playable>(self) -> Result<(), Vec<Fault>> {
        let named = self.changes().get("system");
        let named = named.or(self.document.tree.get("system"));
        let fits = |system: System| system.shares_setting_with(G::SYSTEM);
        match named.and_then(tree::text) {
            Some(named) if !named.parse().is_ok_and(fits) => {
                let game = G::SYSTEM.name();
                Err(Fault::new("system", Error::RulesOfOtherGame { named, game }).into())
            }
            _ => Ok(()),
        }
    }

    fn blame(self, faults: Vec<Fault>) -> Problems {
        let placed = faults.into_iter().map(|fault| match self.is_nested {
            true => fault.under("rules"),
            false => fault,
        });
        self.document.problems(placed)
    }
}

pub fn built_in<G: Playable>() -> G::Rules {
    from_tree::<G>(G::rule_set().values.tree()).expect("built-in files are tested")
}

/// The built-in rules with each file laid over those before it.
pub fn of_files<G: Playable>(files: &[Document]) -> Result<G::Rules, Problems> {
    let layers: Vec<Layer> = files.iter().map(Layer::of_file).collect();
    read::<G>(&layers)
}

pub(crate) fn read<G: Playable>(layers: &[Layer]) -> Result<G::Rules, Problems> {
    let mut so_far = Cow::Borrowed(G::rule_set().values.tree());
    let mut rules = None;
    // Each layer is checked in turn, so that a fault is blamed on the file that brought it.
    for layer in layers {
        tree::overlay(so_far.to_mut(), layer.changes());
        let read = layer.check_game::<G>();
        let read = read.and_then(|()| from_tree::<G>(&so_far));
        rules = Some(read.map_err(|faults| layer.blame(faults))?);
    }
    Ok(rules.unwrap_or_else(built_in::<G>))
}

/// These rules with a dotted key set, as typed.
pub fn changed<G: Playable>(rules: &G::Rules, key: &str, text: &str) -> Result<G::Rules, Problems> {
    with_key::<G>(tree::of(rules), key, text)
}

pub(crate) fn with_key<G: Playable>(
    mut values: Value,
    key: &str,
    text: &str,
) -> Result<G::Rules, Problems> {
    tree::set(&mut values, key, &tree::parse_value(text)?)
        .map_err(|why| Problems::one(format!("rules.{key}"), why))?;
    from_tree::<G>(&values).map_err(|faults| Document::of_tree("rules", values).problems(faults))
}

fn from_tree<G: Playable>(values: &Value) -> Result<G::Rules, Vec<Fault>> {
    let data = G::rule_set();
    let mut rules: G::Rules = reader::read(values, &["system"])?;
    if values != data.values.tree() {
        check_numbers(&tree::of(&rules), RATING, data.schema())?;
    }
    G::check_rules(&rules).map_err(Fault::from)?;
    G::prepare(&mut rules).map_err(Fault::from)?;
    Ok(rules)
}

/// Keeps every sum of modifiers far from overflow, whatever a file says.
fn check_numbers(values: &Value, most: i32, schema: &Schema) -> Result<(), Fault> {
    match values {
        Value::Object(table) => table.iter().try_for_each(|(key, value)| {
            let is_large = schema.large_numbers.contains(key);
            let most = if is_large { DISTANCE } else { RATING };
            check_numbers(value, most, schema).map_err(|fault| fault.under(key))
        }),
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_numbers(item, most, schema).map_err(|fault| fault.under(index))
        }),
        scalar => match scalar
            .as_i64()
            .map(|number| limits::check(number, -RATING, most))
        {
            Some(Err(why)) => Err(Fault::new("", why)),
            _ => Ok(()),
        },
    }
}
