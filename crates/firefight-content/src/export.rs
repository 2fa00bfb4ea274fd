//! Fights and people, back to the form that files have.

use firefight_rules::{Fight, Id, Person};
use serde_json::{Value, json};

use crate::entry::Placing;
use crate::party::{Member, fingerprint};
pub use crate::toml_text::file;
use crate::written::COPY;
use crate::{CombatantEntry, Document, Encounter, Playable, rulebook, stat_block, tree};

/// A `[[combatant]]` table with no place.
pub fn table<G: Playable>(person: &Person, sheet: &G::Sheet) -> Value {
    stat_block::write(G::setting(), person, sheet)
}

fn placed(mut table: Value, placing: Placing) -> Value {
    tree::overlay(&mut table, &tree::of(&placing));
    table
}

/// An entry with its template and catalog names written out in full.
pub(crate) fn entry<G: Playable>(entry: &CombatantEntry<G>) -> Value {
    let who = &entry.who;
    placed(table::<G>(&who.person, &who.block.sheet), entry.placing)
}

/// Someone as a `[[combatant]]` table: as written, or with all that the fight now holds of them.
fn combatant<G: Playable>(fight: &Fight<G>, who: Id, as_now: bool) -> Value {
    let person = fight.person(who);
    if as_now {
        table::<G>(person, &G::as_it_stands(fight, who))
    } else {
        table::<G>(person, fight.sheet(who))
    }
}

/// The whole fight, with everything written out.
pub fn encounter<G: Playable>(fight: &Fight<G>, as_now: bool) -> Encounter {
    let mut root = json!({ "system": G::SYSTEM.name(), "name": fight.name() });
    tree::overlay(&mut root, &tree::of(fight.scene()));
    if as_now && fight.clock().turn > 1 {
        for key in G::setting().opening_keys {
            tree::remove(&mut root, key);
        }
    }
    root["rules"] = rulebook::changes::<G>(fight.rules());
    let entry = |who: Id| {
        let placing = Placing {
            count: None,
            position: Some(fight.status(who).position),
            hidden: fight.is_hidden(who),
        };
        placed(combatant(fight, who, as_now), placing)
    };
    root["combatant"] = fight.present().map(entry).collect();
    Encounter::of_system(G::SYSTEM, Document::of_tree("the fight", root))
}

/// A party on one side, each marked as a copy. Members of another setting are left out.
pub fn party<G: Playable>(members: &[Member], house_rules: Value) -> Encounter {
    let entry = |member: &Member| {
        let sheet = member.sheet::<G>().ok()?;
        let mut table = table::<G>(&member.person, sheet);
        table["side"] = members[0].person.side.clone().into();
        table[COPY] = fingerprint::<G>(&member.person, sheet).into();
        Some(table)
    };
    let root = json!({
        "system": G::SYSTEM.name(),
        "name": "The party",
        "rules": house_rules,
        "combatant": members.iter().filter_map(entry).collect::<Vec<_>>(),
    });
    Encounter::of_system(G::SYSTEM, Document::of_tree("the party", root))
}
