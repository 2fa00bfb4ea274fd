//! Encounters being prepared. They are kept in the campaign, and every edit is checked before it is kept.

use firefight_campaign::{Campaign, Error};
use firefight_content::party::{COPY, LEFT_OUT, MEMBER, Turnout, fingerprint};
use firefight_content::{
    CombatantEntry, Document, Encounter, Playable, System, export, import, template, typed,
    with_game,
};
use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use crate::fields::Fields;

const MOST_DRAFTS: usize = 500;
/// What an encounter says of a member. All else is the party's.
const PLACING: [&str; 6] = ["side", "position", "hidden", "cover", "prone", "ducked"];

/// Each draft's number and tree. Numbers are not reused, so a stale tab cannot edit another draft.
pub(crate) fn all(campaign: &Campaign) -> Result<Vec<(usize, Value)>, Error> {
    let drafts: Vec<Value> = campaign.stored_setting("drafts")?;
    Ok(drafts
        .into_iter()
        .enumerate()
        .filter(|(_, tree)| !tree.is_null())
        .collect())
}

/// With no party and no house rules.
pub(crate) fn encounter(tree: &Value) -> Result<Encounter, Refusal> {
    Ok(Encounter::of(Document::of_tree(
        "the encounter",
        tree.clone(),
    ))?)
}

pub(crate) fn find(campaign: &Campaign, number: Option<usize>) -> Result<Encounter, Error> {
    let found = all(campaign)?
        .into_iter()
        .find(|draft| Some(draft.0) == number);
    Ok(encounter(
        &found
            .ok_or_else(|| Refusal("that encounter is gone".into()))?
            .1,
    )?)
}

/// A draft as starting it now would have it. Every page that simulates or prints one has it from here.
pub(crate) fn hosted(campaign: &Campaign, number: Option<usize>) -> Result<Encounter, Error> {
    hosted_with(campaign, number, Turnout::Usual)
}

pub(crate) fn hosted_with(
    campaign: &Campaign,
    number: Option<usize>,
    turnout: Turnout,
) -> Result<Encounter, Error> {
    campaign.snapshot(|| campaign.host(&find(campaign, number)?, turnout))
}

/// Changes a draft, or adds one if there is no `number`. Gives its number.
fn save(
    campaign: &Campaign,
    number: Option<usize>,
    change: impl FnOnce(&mut Value) -> Result<(), Error>,
) -> Result<usize, Error> {
    campaign.change_setting("drafts", |drafts: &mut Vec<Value>| {
        if number.is_none() {
            if drafts.iter().filter(|tree| !tree.is_null()).count() >= MOST_DRAFTS {
                refuse!("a campaign holds at most {MOST_DRAFTS} prepared encounters");
            }
            drafts.push(json!({}));
        }
        let saved = number.unwrap_or(drafts.len().saturating_sub(1));
        let Some(tree) = drafts.get_mut(saved).filter(|tree| !tree.is_null()) else {
            refuse!("that encounter is gone")
        };
        change(tree)?;
        if !tree.is_null() {
            let draft = encounter(tree)?;
            tree["combatant"] = draft.entries().into();
            tree["system"] = draft.system.name().into();
            refer_to_members(campaign, tree)?;
            check(campaign, encounter(tree)?)?;
        }
        Ok(saved)
    })
}

fn replace(campaign: &Campaign, number: Option<usize>, tree: Value) -> Result<usize, Error> {
    save(campaign, number, |draft| {
        *draft = tree;
        Ok(())
    })
}

/// A draft may have nobody in it yet.
fn check(campaign: &Campaign, draft: Encounter) -> Result<(), Error> {
    let mut trial = campaign.host(&draft, Turnout::Usual)?;
    if trial
        .entries()
        .iter()
        .all(|entry| entry.get(MEMBER).is_some())
    {
        let entries = trial
            .entries()
            .iter()
            .cloned()
            .chain([json!({ "name": "Somebody or other" })]);
        trial.document.tree["combatant"] = entries.collect();
    }
    Ok(with_game!(trial.system, G => trial.fight::<G>().map(drop))?)
}

fn entries(tree: &mut Value) -> &mut Vec<Value> {
    tree["combatant"]
        .as_array_mut()
        .expect("a draft is checked before it is kept")
}

/// Puts a reference in place of each entry that is a member as the party has them, so that it cannot go stale.
/// One with other figures stays until it is started, which gives them to the party.
pub(crate) fn refer_to_members(campaign: &Campaign, tree: &mut Value) -> Result<(), Error> {
    let hosted = campaign.host(&encounter(tree)?, Turnout::Usual)?;
    let Ok(members) =
        with_game!(hosted.system, G => hosted.stage::<G>().map(|staged| staged.copies))
    else {
        return Ok(());
    };
    for (index, member) in members {
        let entry = &mut entries(tree)[index];
        let placing = PLACING
            .iter()
            .filter_map(|&key| Some((key.to_owned(), entry.get(key)?.clone())));
        *entry = Value::Object(
            [(MEMBER.to_owned(), json!(member))]
                .into_iter()
                .chain(placing)
                .collect(),
        );
    }
    Ok(())
}

/// Starts a draft. Its players are then members, and it refers to them.
pub(crate) fn start(
    campaign: &Campaign,
    number: Option<usize>,
    is_one_off: bool,
) -> Result<(), Error> {
    campaign.start(
        &find(campaign, number)?,
        if is_one_off {
            Turnout::OneOff
        } else {
            Turnout::Usual
        },
        None,
    )?;
    if !is_one_off {
        // A copy yields to the party, even if this start's changes to it are undone.
        save(campaign, number, |tree| Ok(mark_players_as_copies(tree)?))?;
    }
    Ok(())
}

pub(crate) fn is_player(entry: &Value) -> bool {
    let flag = &entry["player"];
    flag.as_bool().or_else(|| names::truth(flag.as_str()?)) == Some(true)
}

fn mark_players_as_copies(tree: &mut Value) -> Result<(), Refusal> {
    tree["combatant"] = encounter(tree)?.entries().into();
    entries(tree)
        .iter_mut()
        .filter(|entry| is_player(entry))
        .for_each(|entry| entry[COPY] = true.into());
    Ok(())
}

/// A draft as a file that stands alone: each member is written out, and marked as a copy.
pub(crate) fn standing_alone<G: Playable>(
    campaign: &Campaign,
    number: Option<usize>,
) -> Result<Value, Error> {
    let hosted = hosted(campaign, number)?;
    let fight = hosted.fight::<G>().ok();
    let mut tree = find(campaign, number)?.document.tree;
    let mut written = Vec::new();
    for entry in hosted.entries() {
        let Some(mut table) = hosted.resolve(entry)?.map(std::borrow::Cow::into_owned) else {
            continue;
        };
        let member = fight
            .as_ref()
            .and_then(|fight| Some((fight, fight.find(table["name"].as_str()?).ok()?)));
        if let Some((fight, who)) = member.filter(|_| entry.get(MEMBER).is_some()) {
            let person = &fight.cast[who.index()].person;
            table["side"] = person.side.clone().into();
            table["position"] = fight.status[who.index()].position.into();
            table[COPY] = fingerprint::<G>(person, fight.sheet(who)).into();
        }
        written.push(table);
    }
    // So that `--party` brings nobody whom the page does not.
    if let (Some(fight), Some(party)) = (&fight, &hosted.party) {
        let is_absent = |name: &&String| fight.ids().all(|who| fight.name_of(who) != *name);
        let absent: Vec<&String> = party
            .members
            .iter()
            .map(|member| &member.name)
            .filter(is_absent)
            .collect();
        if !absent.is_empty() {
            tree[LEFT_OUT] = json!(absent);
        }
    }
    // Written out, a member's side would move the sides that follow it.
    if let Some(fight) = fight.filter(|_| {
        hosted
            .entries()
            .iter()
            .any(|entry| entry.get(MEMBER).is_some())
    }) {
        for table in written
            .iter_mut()
            .filter(|table| table.get("position").is_none())
        {
            let first = CombatantEntry::<G>::read(&fight.rules, table)
                .ok()
                .and_then(|entry| entry.members(0).into_iter().next());
            let who = first.and_then(|who| fight.find(&who.person.name).ok());
            who.into_iter()
                .for_each(|who| table["position"] = fight.status[who.index()].position.into());
        }
    }
    tree["combatant"] = written.into();
    Ok(tree)
}

/// An entry with its template and catalog names written out.
pub(crate) fn in_full<G: Playable>(rules: &G::Rules, written: &Value) -> Value {
    CombatantEntry::<G>::read(rules, written)
        .map_or_else(|_| written.clone(), |entry| export::entry(&entry))
}

/// Carries out one of the preparation page's forms. Gives the draft to show next.
pub(crate) fn edit(campaign: &Campaign, fields: &Fields) -> Result<Option<usize>, Error> {
    let number = fields.number("n");
    let value = fields.text("value");
    Ok(Some(match fields.text("do") {
        "new" => replace(
            campaign,
            None,
            json!({ "system": value.parse::<System>()?.name(), "name": "New encounter" }),
        )?,
        "sample" => {
            let Some(mut sample) = Encounter::sample(value) else {
                refuse!("there is no sample `{value}`")
            };
            mark_players_as_copies(&mut sample.document.tree)?;
            replace(campaign, None, sample.document.tree)?
        }
        _ if number.is_none() => refuse!("say which encounter"),
        "delete" => return replace(campaign, number, Value::Null).map(|_| None),
        "text" => {
            let typed = Encounter::of(Document::parse("the text", value.as_bytes())?)?;
            // Checked as text first, so that a mistake comes with its line.
            check(campaign, typed.clone())?;
            replace(campaign, number, typed.document.tree)?
        }
        _ => save(campaign, number, |tree| {
            refer_to_members(campaign, tree)?;
            with_game!(encounter(tree)?.system, G => edit_in::<G>(campaign, tree, fields))
        })?,
    }))
}

fn edit_in<G: Playable>(
    campaign: &Campaign,
    tree: &mut Value,
    fields: &Fields,
) -> Result<(), Error> {
    let hosted = campaign.host(&encounter(tree)?, Turnout::Usual)?;
    let listed = hosted.entry_names::<G>();
    // An entry goes by its name, so that a stale tab cannot edit its neighbour.
    let index_of = |name| {
        listed
            .iter()
            .position(|other| other == name)
            .ok_or(Error::Stale)
    };
    let index = fields.get("entry").map(index_of).transpose()?;
    match (fields.text("do"), index) {
        ("add", _) => add_template::<G>(&hosted, tree, fields)?,
        ("party", _) => {
            let is_listed = |name: &str| {
                listed
                    .iter()
                    .any(|other| names::fold(other) == names::fold(name))
            };
            let members = hosted.party.iter().flat_map(|party| &party.members);
            let absent = members.filter(|member| !member.dead && !is_listed(&member.name));
            let references: Vec<Value> =
                absent.map(|member| json!({ MEMBER: member.id })).collect();
            if references.is_empty() {
                refuse!("the party has nobody else in this game: import some, or play a fight");
            }
            entries(tree).splice(0..0, references);
        }
        ("remove", Some(index)) => drop(entries(tree).remove(index)),
        (verb @ ("equip" | "unequip"), Some(index)) => {
            let entry = &mut entries(tree)[index];
            let (kind, name) = (fields.text("key"), fields.text("value"));
            let mut gear = match in_full::<G>(&hosted.read_rules::<G>()?, entry)[kind].take() {
                Value::Array(gear) => gear,
                Value::Null => Vec::new(),
                one => vec![one],
            };
            match verb {
                "equip" => gear.push(name.into()),
                _ => gear.retain(|item| item["name"].as_str().unwrap_or("") != name),
            }
            entry[kind] = gear.into();
        }
        (_, index) => set_key(tree, index, fields.text("key"), fields.text("value"))?,
    }
    Ok(())
}

fn add_template<G: Playable>(
    hosted: &Encounter,
    tree: &mut Value,
    fields: &Fields,
) -> Result<(), Error> {
    let listed = hosted.entry_names::<G>();
    let rules = hosted.read_rules::<G>()?;
    let template = template::<G>(fields.text("value"))?["name"]
        .as_str()
        .unwrap_or_default();
    let lettered = ('B'..='Z').map(|letter| format!("{template} {letter}"));
    let is_free = |name: &String| {
        listed
            .iter()
            .all(|other| names::fold(other) != names::fold(name))
    };
    let name = [template.to_owned()]
        .into_iter()
        .chain(lettered)
        .find(is_free);
    let is_npc = |entry: &&Value| {
        entry.get(MEMBER).is_none() && in_full::<G>(&rules, entry)["player"] != true
    };
    let npc_side = hosted
        .entries()
        .iter()
        .rfind(is_npc)
        .and_then(|entry| entry["side"].as_str());
    let side = fields.get("side").or(npc_side).unwrap_or("foes");

    let mut entry = json!({ "name": name.unwrap_or_default(), "template": template, "side": side });
    let count = typed(fields.get("count").unwrap_or("1"))?;
    if count != 1 {
        entry["count"] = count;
    }
    entries(tree).push(entry);
    Ok(())
}

/// Sets a key of one entry, or of the encounter. A blank takes the key away.
fn set_key(tree: &mut Value, index: Option<usize>, key: &str, value: &str) -> Result<(), Error> {
    if key.contains('.') {
        let mut draft = encounter(tree)?;
        // Nothing, for a skill, is a rating of none.
        draft.set(index, key, if value.is_empty() { "0" } else { value })?;
        *tree = draft.document.tree;
        return Ok(());
    }
    let table = match index {
        Some(index) => &mut entries(tree)[index],
        None => tree,
    };
    match value {
        "" => drop(
            table
                .as_object_mut()
                .and_then(|table| table.shift_remove(key)),
        ),
        _ if ["name", "side", "notes"].contains(&key) => table[key] = value.into(),
        "true" => table[key] = true.into(),
        _ => table[key] = typed(value)?,
    }
    Ok(())
}

/// An encounter file becomes a draft. Characters join the draft given if it is of their game, or the party.
pub(crate) fn upload(
    campaign: &Campaign,
    fields: &Fields,
    bytes: Vec<u8>,
) -> Result<(Option<usize>, Vec<String>), Error> {
    let name = fields.get("name").unwrap_or("the file");
    let number = fields.number("n");
    if name.to_lowercase().ends_with(".toml") && fields.get("party").is_none() {
        let uploaded = Encounter::parse(name, &bytes)?;
        with_game!(uploaded.system, G => campaign.host(&uploaded, Turnout::Usual)?.fight::<G>().map(drop))?;
        return Ok((
            Some(replace(campaign, None, uploaded.document.tree)?),
            vec![format!("{name} is loaded.")],
        ));
    }
    let import::Import {
        encounter: imported,
        mut notes,
    } = import::bytes(&[(name.into(), bytes)], None)?;
    notes.insert(0, format!("{name} is imported."));
    if fields.get("party").is_some() {
        notes.splice(1..1, campaign.enlist(&imported)?.summary());
        return Ok((number, notes));
    }
    let saved = match find(campaign, number).is_ok_and(|draft| draft.system == imported.system) {
        true => {
            with_game!(imported.system, G => save(campaign, number, |tree| take_in::<G>(campaign, tree, &imported)))?
        }
        false => replace(campaign, None, imported.document.tree)?,
    };
    Ok((Some(saved), notes))
}

/// Adds imported people to a draft. Players join its players, and with none they face its nearest foe.
fn take_in<G: Playable>(
    campaign: &Campaign,
    tree: &mut Value,
    imported: &Encounter,
) -> Result<(), Error> {
    let hosted = campaign.host(&encounter(tree)?, Turnout::Usual)?;
    let fight = hosted.fight::<G>().ok();
    let has_players = hosted
        .entries()
        .iter()
        .any(|entry| entry.get(MEMBER).is_some() || is_player(entry));
    let facing = fight
        .as_ref()
        .filter(|_| !has_players)
        .and_then(|fight| hosted.place_facing_foes(fight));
    for entry in imported.entries() {
        let mut entry = entry.clone();
        if let Some(table) = entry
            .as_object_mut()
            .filter(|table| table.get("player") == Some(&Value::Bool(true)))
        {
            table.shift_remove("side");
            table.shift_remove("position");
            table.extend(facing.map(|position| ("position".into(), position.into())));
        }
        entries(tree).push(entry);
    }
    Ok(())
}
