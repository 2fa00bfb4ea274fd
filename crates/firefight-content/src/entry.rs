//! One `[[combatant]]` table: templates and catalog names filled in, then read.

use std::sync::Arc;

use firefight_rules::limits::{self, COMBATANTS, DISTANCE, NOTES_LENGTH, within};
use firefight_rules::{Block, Combatant, Defect, Person, Refusal, names};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::document::even_key;
use crate::{Playable, patch, reader};

const PERSON_KEYS: [&str; 6] = ["name", "side", "player", "fearless", "notes", "tactics"];
const PLACING_KEYS: [&str; 3] = ["count", "position", "hidden"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Placing {
    #[serde(deserialize_with = "within::<0, { COMBATANTS as i32 }, _, _>")]
    count: Option<i32>,
    #[serde(deserialize_with = "within::<{ -DISTANCE }, DISTANCE, _, _>")]
    position: Option<i32>,
    hidden: bool,
}

/// A combatant, or a number of them alike.
#[derive(Clone, Debug, PartialEq)]
pub struct CombatantEntry<G: Playable> {
    pub who: Combatant<G>,
    pub count: Option<i32>,
    pub position: Option<i32>,
    pub hidden: bool,
}

impl<G: Playable> CombatantEntry<G> {
    pub fn read(rules: &G::Rules, written: &Value) -> Result<Self, Vec<Defect>> {
        if !written.is_object() {
            return Err(vec![Defect::new("", "a combatant must be a table")]);
        }
        let mut tree =
            with_template::<G>(written).map_err(|why| vec![Defect::new("template", why)])?;
        let mut defects = fill_gear::<G>(&mut tree);
        shorten_skills::<G>(&mut tree);
        let part = |keys: &[&str]| {
            Value::Object(
                keys.iter()
                    .filter_map(|&key| Some((key.into(), tree.get(key)?.clone())))
                    .collect(),
            )
        };
        let others = [
            &PERSON_KEYS[..],
            &PLACING_KEYS,
            &["template", crate::party::COPY],
        ]
        .concat();
        let person = noting(
            &mut defects,
            reader::read::<Person>(&part(&PERSON_KEYS), &[]).and_then(checked),
        );
        let placing = noting(
            &mut defects,
            reader::read::<Placing>(&part(&PLACING_KEYS), &[]),
        );
        let sheet = noting(&mut defects, reader::read::<G::Sheet>(&tree, &others));
        let block = sheet.and_then(|sheet| {
            noting(
                &mut defects,
                Block::new(rules, sheet).map_err(|defect| vec![defect]),
            )
        });
        match (person, placing, block) {
            (
                Some(person),
                Some(Placing {
                    count,
                    position,
                    hidden,
                }),
                Some(block),
            ) if defects.is_empty() => Ok(Self {
                who: Combatant { person, block },
                count,
                position,
                hidden,
            }),
            _ => Err(defects),
        }
    }

    /// Each of them, numbered on from `last` if there is a `count`.
    pub fn members(&self, last: i32) -> Vec<Combatant<G>> {
        let numbered = |number: i32| {
            let person = Person {
                name: format!("{} {}", self.who.person.name, last + number),
                ..self.who.person.clone()
            };
            Combatant {
                person,
                block: Arc::clone(&self.who.block),
            }
        };
        self.count.map_or_else(
            || vec![self.who.clone()],
            |count| (1..=count).map(numbered).collect(),
        )
    }
}

fn noting<T>(defects: &mut Vec<Defect>, result: Result<T, Vec<Defect>>) -> Option<T> {
    result.map_err(|found| defects.extend(found)).ok()
}

fn checked(mut person: Person) -> Result<Person, Vec<Defect>> {
    if person.side.is_empty() {
        person.side = if person.player { "players" } else { "foes" }.into();
    }
    let defects: Vec<Defect> = [
        match person.name.is_empty() {
            true => Some(Defect::new("name", "`name` is missing")),
            false => names::check_name(&person.name)
                .err()
                .map(|why| Defect::new("name", why)),
        },
        names::check_name(&person.side)
            .err()
            .map(|why| Defect::new("side", why)),
        (person.notes.len() > NOTES_LENGTH).then(|| {
            Defect::new(
                "notes",
                format!("notes hold at most {} bytes", limits::NOTES_LENGTH),
            )
        }),
    ]
    .into_iter()
    .flatten()
    .collect();
    if defects.is_empty() {
        Ok(person)
    } else {
        Err(defects)
    }
}

/// A template's table, by its name or the plural of it.
pub fn template<G: Playable>(name: &str) -> Result<&'static Value, Refusal> {
    let templates = &G::data().templates;
    let find = |name: &str| names::find("template", name, templates.names("template"));
    let singular = name
        .strip_suffix("men")
        .map(|stem| format!("{stem}man"))
        .or_else(|| name.strip_suffix(['s', 'S']).map(Into::into));
    let found = find(name).or_else(|why| singular.and_then(|name| find(&name).ok()).ok_or(why))?;
    Ok(&templates.list("template")[found])
}

fn with_template<G: Playable>(written: &Value) -> Result<Value, Refusal> {
    let Some(name) = written.get("template") else {
        return Ok(written.clone());
    };
    let mut tree = template::<G>(&reader::text(name).unwrap_or_default())?.clone();
    // So that `armor = { ballistic = 6 }` replaces the template's armor, while one skill joins its others.
    for (key, value) in written.as_object().into_iter().flatten() {
        match key.as_str() {
            "skills" => patch::overlay(&mut tree[key], value),
            _ => tree[key] = value.clone(),
        }
    }
    Ok(tree)
}

/// A rulebook's longer name for a skill, such as Throwing Weapons, would otherwise pass for a skill that nothing uses.
fn shorten_skills<G: Playable>(tree: &mut Value) {
    for (skill, also) in G::data().skills {
        for long in also
            .iter()
            .filter(|name| name.contains(' '))
            .map(|name| name.replace(' ', "_"))
        {
            let names_it =
                |weapon: &Value| weapon["skill"].as_str().map(even_key).as_ref() == Some(&long);
            if !tree["skills"][&long].is_null()
                && !tree["weapons"]
                    .as_array()
                    .is_some_and(|weapons| weapons.iter().any(names_it))
                && let Some(skills) = tree["skills"].as_object_mut()
                && let Some(rating) = skills.shift_remove(&long)
            {
                skills.insert((*skill).into(), rating);
            }
        }
    }
}

/// A catalog entry as a stat block has it.
pub fn catalog_item<G: Playable>(kind: &str, name: &str) -> Result<Value, Refusal> {
    let (catalog, wanted) = (&G::data().catalog, name.replace("rmour", "rmor"));
    let is_alias = |item: &Value| {
        item["also"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|alias| alias.as_str().map(names::fold) == Some(names::fold(&wanted)))
    };
    let exact = catalog.names(kind).position(|known| known == name);
    let found = exact.or_else(|| catalog.list(kind).iter().position(is_alias));
    let found = found.map_or_else(
        || names::find("catalog entry", &wanted, catalog.names(kind)),
        Ok,
    )?;
    let figures = catalog.list(kind)[found]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !matches!(key.as_str(), "source" | "also"));
    Ok(Value::Object(
        figures
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    ))
}

/// Gear as a list, whether it was one, a line of names, or one table.
pub(crate) fn gear_list(listed: Value) -> Vec<Value> {
    match listed {
        Value::Array(items) => items,
        Value::String(line) => line
            .split([',', ';', '\n'])
            .filter(|name| !name.trim().is_empty())
            .map(Value::from)
            .collect(),
        one => vec![one],
    }
}

/// Turns each list of gear into full tables.
fn fill_gear<G: Playable>(tree: &mut Value) -> Vec<Defect> {
    let mut defects = Vec::new();
    for &kind in G::data().gear {
        let Some(listed) = tree.get_mut(kind) else {
            continue;
        };
        let items = gear_list(listed.take());
        let is_implied = |item: &Value| {
            item.as_str()
                .map(names::fold)
                .is_some_and(|name| name == "none" || G::data().bare_hands.contains(&name.as_str()))
        };
        let filled = items
            .into_iter()
            .enumerate()
            .filter(|(_, item)| !is_implied(item))
            .filter_map(|(index, item)| {
                fill_item::<G>(kind, item)
                    .map_err(|why| defects.push(Defect::new(format!("{kind}.{index}"), why)))
                    .ok()
            });
        *listed = filled.collect();
    }
    defects
}

fn fill_item<G: Playable>(kind: &str, item: Value) -> Result<Value, Refusal> {
    match item {
        Value::String(name) => {
            // A spell can carry its Force: "Mana Bolt 5".
            let bare = name.trim().trim_end_matches(|c: char| c.is_ascii_digit());
            let force = name.trim()[bare.len()..]
                .parse::<i64>()
                .ok()
                .filter(|_| kind == "spells");
            let mut item =
                catalog_item::<G>(kind, if force.is_some() { bare } else { name.trim() })?;
            if let Some(force) = force {
                item["force"] = force.into();
            }
            Ok(item)
        }
        Value::Object(mut table) => {
            let Some(base) = table.shift_remove("base") else {
                return Ok(Value::Object(table));
            };
            let mut item = catalog_item::<G>(kind, &reader::text(&base).unwrap_or_default())?;
            table.into_iter().for_each(|(key, value)| item[key] = value);
            Ok(item)
        }
        other => Err(Refusal(format!(
            "`{other}` is not a catalog name or a table"
        ))),
    }
}

/// A combatant as an encounter file has them.
pub(crate) fn tree_of<G: Playable>(person: &Person, sheet: &G::Sheet) -> Map<String, Value> {
    let table = |value: serde_json::Result<Value>| match value {
        Ok(Value::Object(table)) => table,
        _ => unreachable!("both are structs of plain data"),
    };
    table(serde_json::to_value(person))
        .into_iter()
        .chain(table(serde_json::to_value(sheet)))
        .collect()
}

/// A combatant with some keys changed, checked as if a file had it so. A value that starts with `+` adds to a list of gear.
pub fn restat<G: Playable>(
    rules: &G::Rules,
    who: &Combatant<G>,
    changes: &[(&str, &str)],
) -> Result<Combatant<G>, Refusal> {
    let mut tree = Value::Object(tree_of::<G>(&who.person, &who.block.sheet));
    for &(path, text) in changes {
        let top = even_key(path.split('.').next().unwrap_or(path));
        if PLACING_KEYS.contains(&top.as_str()) || top == "template" {
            return Err(Refusal(format!("`{path}` is not part of a stat block")));
        }
        let is_gear = G::data().gear.contains(&top.as_str());
        if is_gear && tree.get(&top).is_none() {
            tree[&top] = Value::Array(Vec::new());
        }
        match (
            text.strip_prefix('+')
                .filter(|_| is_gear && !path.contains('.')),
            tree.get_mut(&top),
        ) {
            (Some(more), Some(Value::Array(items))) => items.push(patch::typed(more)?),
            _ if matches!(top.as_str(), "name" | "side" | "notes") => tree[&top] = text.into(),
            _ => patch::set(&mut tree, path, &patch::typed(text)?)
                .map_err(|why| Refusal(format!("{path}: {why}")))?,
        }
    }
    let entry = CombatantEntry::<G>::read(rules, &tree).map_err(|defects| {
        crate::Document::of_tree(&who.person.name, tree.clone()).problems(defects)
    })?;
    Ok(entry.who)
}
