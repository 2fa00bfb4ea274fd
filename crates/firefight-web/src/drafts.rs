//! Encounters being prepared. They are kept in the campaign, and every edit is checked before it is kept.

use firefight_campaign::{Campaign, Error};
use firefight_content::{
    Document, Encounter, Entry, SAMPLES, Stocked, System, export, import, template, typed, with_game,
};
use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use crate::fields::Fields;

const MOST_DRAFTS: usize = 500;

/// Each draft's number and tree. Numbers are not reused, so a stale tab cannot edit another draft.
pub(crate) fn all(campaign: &Campaign) -> Result<Vec<(usize, Value)>, Error> {
    Ok(stored(campaign.setting("drafts")?).into_iter().enumerate().filter(|(_, tree)| !tree.is_null()).collect())
}

fn stored(text: Option<String>) -> Vec<Value> {
    text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub(crate) fn encounter(tree: &Value) -> Result<Encounter, Refusal> {
    Ok(Encounter::of(Document::of_tree("the encounter", tree.clone()))?)
}

pub(crate) fn find(campaign: &Campaign, number: Option<usize>) -> Result<Encounter, Error> {
    let found = all(campaign)?.into_iter().find(|draft| Some(draft.0) == number);
    Ok(encounter(&found.ok_or_else(|| Refusal("that encounter is gone".into()))?.1)?)
}

/// Changes a draft, or adds one if there is no `number`. Gives its number.
fn save(
    campaign: &Campaign,
    number: Option<usize>,
    change: impl FnOnce(&mut Value) -> Result<(), Error>,
) -> Result<usize, Error> {
    let mut saved = 0;
    campaign.update_setting("drafts", |text| {
        let mut drafts = stored(text);
        if number.is_none() {
            if drafts.iter().filter(|tree| !tree.is_null()).count() >= MOST_DRAFTS {
                refuse!("a campaign holds at most {MOST_DRAFTS} prepared encounters");
            }
            drafts.push(json!({}));
        }
        saved = number.unwrap_or(drafts.len().saturating_sub(1));
        let Some(tree) = drafts.get_mut(saved).filter(|tree| !tree.is_null()) else {
            refuse!("that encounter is gone")
        };
        change(tree)?;
        if !tree.is_null() {
            check(tree)?;
        }
        Ok(Value::from(drafts).to_string())
    })?;
    Ok(saved)
}

/// A draft may have nobody in it yet.
fn check(tree: &mut Value) -> Result<(), Refusal> {
    let mut trial = encounter(tree)?;
    (tree["combatant"], tree["system"]) = (trial.entries().into(), trial.system.name().into());
    if trial.entries().is_empty() {
        trial.document.tree["combatant"] = json!([{ "name": "Somebody" }]);
    }
    Ok(with_game!(trial.system, G => trial.fight::<G>().map(drop))?)
}

fn entries(tree: &mut Value) -> &mut Vec<Value> {
    tree["combatant"].as_array_mut().expect("a draft is checked before it is kept")
}

/// An entry with its template and catalog names written out.
pub(crate) fn in_full<G: Stocked>(rules: &G::Rules, written: &Value) -> Value {
    Entry::<G>::read(rules, written).map_or_else(|_| written.clone(), |entry| export::entry(&entry))
}

/// Carries out one of the preparation page's forms. Gives the draft to show next.
pub(crate) fn edit(campaign: &Campaign, fields: &Fields) -> Result<Option<usize>, Error> {
    let (number, value) = (fields.number("n"), fields.text("value"));
    let replace = |number, tree: Value| {
        save(campaign, number, |draft| {
            *draft = tree;
            Ok(())
        })
    };
    Ok(Some(match fields.text("do") {
        "new" => replace(None, json!({ "system": value.parse::<System>()?.name(), "name": "New encounter" }))?,
        "sample" => replace(
            None,
            Document::parse(
                value,
                SAMPLES[names::find("sample", value, SAMPLES.map(|sample| sample.0))?].1.as_bytes(),
            )?
            .tree,
        )?,
        _ if number.is_none() => refuse!("say which encounter"),
        "delete" => return replace(number, Value::Null).map(|_| None),
        "text" => {
            let mut typed = Document::parse("the text", value.as_bytes())?;
            let checked = Encounter::of(typed.clone())?;
            // Checked as text first, so that a mistake comes with its line.
            if !checked.entries().is_empty() {
                with_game!(checked.system, G => checked.fight::<G>().map(drop))?;
            }
            replace(number, typed.tree.take())?
        }
        _ => save(
            campaign,
            number,
            |tree| with_game!(encounter(tree)?.system, G => edit_in::<G>(campaign, tree, fields)),
        )?,
    }))
}

fn edit_in<G: Stocked>(campaign: &Campaign, tree: &mut Value, fields: &Fields) -> Result<(), Error> {
    let (mut draft, key, value) = (encounter(tree)?, fields.text("key"), fields.text("value"));
    let (listed, rules) = (draft.entry_names::<G>(), draft.read_rules::<G>()?);
    let is_taken = |name: &str| listed.iter().any(|other| names::fold(other) == names::fold(name));
    // An entry goes by its name, so that a stale tab cannot edit its neighbour.
    let index = fields
        .get("entry")
        .map(|name| listed.iter().position(|other| other == name).ok_or(Error::Stale))
        .transpose()?;
    match (fields.text("do"), index) {
        ("add", _) => {
            let (template, count) =
                (template::<G>(value)?["name"].as_str().unwrap_or(value), typed(fields.get("count").unwrap_or("1"))?);
            let name = [template.to_owned()]
                .into_iter()
                .chain(('B'..='Z').map(|letter| format!("{template} {letter}")))
                .find(|name| !is_taken(name));
            let npc = draft.entries().iter().rfind(|entry| in_full::<G>(&rules, entry)["player"] != true);
            let side = fields.get("side").or(npc.and_then(|entry| entry["side"].as_str())).unwrap_or("foes");
            entries(tree).push(json!({ "name": name.unwrap_or_default(), "template": template, "side": side }));
            if count != 1 {
                entries(tree)[listed.len()]["count"] = count;
            }
        }
        ("party", _) => {
            let newcomers: Vec<Value> = campaign
                .party(G::SYSTEM)?
                .into_iter()
                .filter(|member| !is_taken(member["name"].as_str().unwrap_or("")))
                .collect();
            if newcomers.is_empty() {
                refuse!("the party has nobody else in this game: import some, or play a fight");
            }
            entries(tree).splice(0..0, newcomers);
        }
        ("remove", Some(index)) => drop(entries(tree).remove(index)),
        (verb @ ("equip" | "unequip"), Some(index)) => {
            let entry = &mut entries(tree)[index];
            let mut gear = match in_full::<G>(&rules, entry)[key].take() {
                Value::Array(gear) => gear,
                Value::Null => Vec::new(),
                one => vec![one],
            };
            match verb {
                "equip" => gear.push(value.into()),
                _ => gear.retain(|item| item["name"].as_str().unwrap_or("") != value),
            }
            entry[key] = gear.into();
        }
        (_, index) => {
            let table = match index {
                Some(index) => &mut draft.document.tree["combatant"][index],
                None => &mut *tree,
            };
            match (key.split_once('.'), table.as_object_mut()) {
                (None, Some(table)) if value.is_empty() => drop(table.shift_remove(key)),
                (None, Some(table)) => drop(table.insert(
                    key.into(),
                    if ["name", "side", "notes"].contains(&key) {
                        value.into()
                    } else if value == "true" {
                        true.into()
                    } else {
                        typed(value)?
                    },
                )),
                // Nothing, for a skill, is a rating of none.
                _ => draft.set(index, key, if value.is_empty() { "0" } else { value })?,
            }
            if index.is_some() {
                *tree = draft.document.tree;
            }
        }
    }
    Ok(())
}

/// An encounter file becomes a draft. Characters join the draft given if it is of their game, or the party.
pub(crate) fn upload(
    campaign: &Campaign,
    fields: &Fields,
    bytes: Vec<u8>,
) -> Result<(Option<usize>, Vec<String>), Error> {
    let (name, number) = (fields.get("name").unwrap_or("the file"), fields.number("n"));
    let new = |tree: Value| {
        save(campaign, None, |draft| {
            *draft = tree;
            Ok(())
        })
    };
    if name.to_lowercase().ends_with(".toml") && fields.get("party").is_none() {
        let uploaded = Encounter::parse(name, &bytes)?;
        with_game!(uploaded.system, G => uploaded.fight::<G>().map(drop))?;
        return Ok((Some(new(uploaded.document.tree)?), vec![format!("{name} is loaded.")]));
    }
    let import::Import { encounter: imported, mut notes } = import::bytes(&[(name.into(), bytes)], None)?;
    notes.insert(0, format!("{name} is imported."));
    if fields.get("party").is_some() {
        notes.insert(1, format!("Now in the party: {}.", names::list(campaign.enlist(&imported)?, "and")));
        return Ok((number, notes));
    }
    let saved = match find(campaign, number).is_ok_and(|draft| draft.system == imported.system) {
        true => save(campaign, number, |tree| {
            entries(tree).extend(imported.entries().iter().cloned());
            Ok(())
        })?,
        false => new(imported.document.tree)?,
    };
    Ok((Some(saved), notes))
}
