//! The party as an encounter meets it. An encounter names members, and their own records supply
//! the rest.

use firefight_rules::{Block, Combatant, Person, Setting, names};
use serde_json::Value;

use crate::error::{Error, Fault};
use crate::settings::{AnySheet, KnownSetting};
use crate::written::MemberRef;
pub use crate::written::{COPY, MemberId};
use crate::{Playable, stat_block};

/// A member, as they are now.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: MemberId,
    pub person: Person,
    /// Figures and wear, with no stance.
    pub(crate) sheet: AnySheet,
    pub former_names: Vec<String>,
    pub dead: bool,
}

impl Member {
    pub fn new<G: Playable>(
        id: MemberId,
        person: Person,
        sheet: G::Sheet,
        former_names: Vec<String>,
        dead: bool,
    ) -> Self {
        Self {
            id,
            person,
            sheet: G::Setting::to_any(sheet),
            former_names,
            dead,
        }
    }

    pub fn name(&self) -> &str {
        &self.person.name
    }

    pub(crate) fn sheet<G: Playable>(&self) -> Result<&G::Sheet, Error> {
        G::Setting::from_any(&self.sheet).ok_or(Error::MemberOfOtherGame)
    }

    pub(crate) fn combatant<G: Playable>(&self, rules: &G::Rules) -> Result<Combatant<G>, Fault> {
        let sheet = self.sheet::<G>().map_err(|why| Fault::new("", why))?;
        Ok(Combatant {
            person: self.person.clone(),
            block: Block::new(rules, sheet.clone())?,
        })
    }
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
    pub members: Vec<Member>,
    pub turnout: Turnout,
}

/// What a campaign brings to an encounter of one game.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub party: Party,
    /// Its changes to the rules, as `Rulebook::changes` gives them.
    pub house_rules: Value,
}

impl Party {
    /// The member who has this name, or else who had it.
    pub fn named(&self, name: &str) -> Option<&Member> {
        let wanted = names::fold(name);
        let is_wanted = |name: &String| names::fold(name) == wanted;
        let members = || self.members.iter();
        members()
            .find(|member| is_wanted(&member.person.name))
            .or_else(|| members().rfind(|member| member.former_names.iter().any(is_wanted)))
    }

    /// An id may be of someone who has since retired.
    pub(crate) fn referred_to(&self, reference: &MemberRef) -> Result<Option<&Member>, Error> {
        let name = match reference {
            MemberRef::Id(id) => return Ok(self.members.iter().find(|member| member.id == *id)),
            MemberRef::Name(name) => name,
        };
        if let Some(member) = self.named(name) {
            return Ok(Some(member));
        }
        let found = names::find("party member", name, self.members.iter().map(Member::name))?;
        Ok(Some(&self.members[found]))
    }
}

/// Stands for someone's figures: all but their name, side, wounds and place.
pub(crate) fn fingerprint<G: Playable>(person: &Person, sheet: &G::Sheet) -> String {
    let nameless = Person {
        name: String::new(),
        side: String::new(),
        ..person.clone()
    };
    let figures = stat_block::write(
        G::setting(),
        &nameless,
        &G::Setting::assemble(sheet, None, None),
    );
    let hash = names::stable_hash(figures.to_string().as_bytes(), None);
    format!("{hash:016x}")
}
