//! The party as an encounter meets it. An encounter names members, and their own records supply the rest.

use std::sync::Arc;

use firefight_rules::{Block, Combatant, Defect, Person, Refusal, names};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Playable, export, reader};

/// The key of an entry that stands for a member, by id or by name.
pub const MEMBER: &str = "member";
/// The key of an entry that is a copy of a member, and so yields to the party's record. It is `true`, or the
/// fingerprint of the figures that were copied, so that a copy which has been edited counts as a change.
pub const COPY: &str = "party_copy";

/// The key of an encounter that names the members who stay behind when the party is brought.
pub const LEFT_OUT: &str = "left_out";

/// Stays the same through renames, imports and fights.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct MemberId(pub i64);

/// A member, as they are now.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: MemberId,
    pub name: String,
    pub former_names: Vec<String>,
    /// A `[[combatant]]` table with no side and no place.
    pub table: Value,
    pub dead: bool,
}

/// Who of the party takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Turnout {
    /// Those whom the encounter names, or everyone if it has no players.
    #[default]
    Usual,
    Everyone,
    /// Nobody. An entry that stands for a member is someone like them, unhurt.
    OneOff,
}

#[derive(Clone, Debug, Default)]
pub struct Party {
    pub members: Vec<Listing>,
    pub turnout: Turnout,
}

impl Party {
    /// The member that an entry's `member` key stands for. An id may be of someone who has since retired.
    pub fn referred_to(&self, key: &Value) -> Result<Option<&Listing>, Refusal> {
        if let Some(id) = key.as_i64() {
            return Ok(self.members.iter().find(|member| member.id == MemberId(id)));
        }
        let name = reader::text(key).unwrap_or_default();
        let by_prefix = || {
            names::find(
                "party member",
                &name,
                self.members.iter().map(|member| &member.name),
            )
        };
        Ok(Some(self.named(&name).map_or_else(
            || by_prefix().map(|found| &self.members[found]),
            Ok,
        )?))
    }

    /// The member who has this name, or else who had it.
    pub fn named(&self, name: &str) -> Option<&Listing> {
        let wanted = names::fold(name);
        let had_it = |member: &&Listing| {
            member
                .former_names
                .iter()
                .any(|name| names::fold(name) == wanted)
        };
        let members = || self.members.iter();
        members()
            .find(|member| names::fold(&member.name) == wanted)
            .or_else(|| members().rfind(had_it))
    }
}

/// Stands for someone's figures: all but their name, side, wounds and place.
pub fn fingerprint<G: Playable>(person: &Person, sheet: &G::Sheet) -> String {
    let nameless = Person {
        name: String::new(),
        side: String::new(),
        ..person.clone()
    };
    let figures = export::table::<G>(&nameless, &G::assemble(sheet, None, None));
    format!(
        "{:016x}",
        names::stable_hash(figures.to_string().as_bytes(), None)
    )
}

/// Whether an entry's `party_copy` key holds for the person that it describes.
pub(crate) fn is_copy<G: Playable>(key: &Value, who: &Combatant<G>) -> bool {
    reader::text(key).is_some_and(|text| {
        names::truth(&text)
            .unwrap_or_else(|| text == fingerprint::<G>(&who.person, &who.block.sheet))
    })
}

/// A member in an encounter: their own name and wounds, its side and stance, and the `figures` of either.
pub(crate) fn as_member<G: Playable>(
    rules: &G::Rules,
    written: &Combatant<G>,
    own: &Combatant<G>,
    figures: &Combatant<G>,
) -> Result<Combatant<G>, Defect> {
    let sheet = G::assemble(
        &figures.block.sheet,
        Some(&own.block.sheet),
        Some(&written.block.sheet),
    );
    let person = Person {
        name: own.person.name.clone(),
        side: written.person.side.clone(),
        ..figures.person.clone()
    };
    let block = if sheet == written.block.sheet {
        Arc::clone(&written.block)
    } else {
        Block::new(rules, sheet)?
    };
    Ok(Combatant { person, block })
}
