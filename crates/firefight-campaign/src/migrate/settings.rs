//! Format 1's house rules, links and prepared encounters, which went by names.

use firefight_content::party::COPY;
use firefight_content::{System, printable_tree};
use firefight_rules::names;
use serde_json::Value;

use crate::Error;
use crate::state::MemberNames;
use crate::store::{Journal, Link};

const DRAFTS: &str = "drafts";

pub(super) fn move_house_rules(journal: Journal, system: System, entry: i64) -> Result<(), Error> {
    match journal.json_setting(&format!("rules {}", system.name()))? {
        Some(changes) => journal.put_house_rules(system, entry, &changes),
        None => Ok(()),
    }
}

fn named<'a>(members: &'a [MemberNames], name: &str) -> impl Iterator<Item = &'a MemberNames> {
    let name = names::fold(name);
    members
        .iter()
        .filter(move |it| names::fold(&it.name) == name)
}

/// A link goes to the member of its name: in the game on the table, if both parties have one.
pub(super) fn bind_links(journal: Journal, members: &[MemberNames]) -> Result<(), Error> {
    let Some(text) = journal.setting(Link::SETTING)? else {
        return Ok(());
    };
    // Each was a list of its token and its name, which reads as a link with no member.
    let mut links: Vec<Link> = serde_json::from_str(&text).unwrap_or_default();
    let on_table = journal.current_fight()?.map(|fight| fight.system);
    for link in &mut links {
        let member = named(members, &link.name).max_by_key(|it| Some(it.game) == on_table);
        link.member = member.map(|member| member.id);
    }
    journal.set_json_setting(Link::SETTING, &links)
}

/// A prepared encounter keeps its copies of members, but they yield to the party.
pub(super) fn mark_copies(journal: Journal, members: &[MemberNames]) -> Result<(), Error> {
    let Some(mut drafts) = journal.json_setting::<Option<Vec<Value>>>(DRAFTS)? else {
        return Ok(());
    };
    for draft in drafts.iter_mut().filter(|draft| draft.is_object()) {
        *draft = printable_tree(draft);
        let system = draft["system"].as_str().and_then(|name| name.parse().ok());
        for entry in draft["combatant"].as_array_mut().into_iter().flatten() {
            let name = entry["name"].as_str().or(entry["template"].as_str());
            if name.is_some_and(|name| named(members, name).any(|it| Some(it.game) == system)) {
                entry[COPY] = true.into();
            }
        }
    }
    journal.set_json_setting(DRAFTS, &drafts)
}
