//! One member of the party, as one entry of the journal left them.

use std::sync::Arc;

use firefight_content::party::MemberId;
use firefight_content::{Playable, System};
use firefight_rules::{Block, Combatant, Defect, Fight, Id, Person, Setting, names};
use serde::{Deserialize, Serialize};

use super::{FightState, Seat};
use crate::order::AskedChoices;

const MOST_FORMER_NAMES: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct MemberVersion<G: Playable> {
    #[serde(skip)]
    pub id: MemberId,
    /// The entry that this version belongs to.
    #[serde(skip)]
    pub entry: i64,
    /// Their side is the one that they joined on. Each encounter has its own.
    pub person: Person,
    /// Figures and wear, with no stance.
    pub sheet: G::Sheet,
    pub own_dice: bool,
    pub asked: AskedChoices,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retired: bool,
}

/// What a member is called and has been called, in any game.
#[derive(Clone, Debug)]
pub(crate) struct MemberNames {
    pub game: System,
    pub id: MemberId,
    pub name: String,
    pub former_names: Vec<String>,
    pub retired: bool,
}

impl<G: Playable> MemberVersion<G> {
    /// Someone as a fight has them.
    pub fn in_fight(state: &FightState<G>, who: Id) -> Self {
        let seat = state.seat(who);
        Self {
            id: seat.member.unwrap_or_default(),
            entry: 0,
            person: state.fight.person(who).clone(),
            sheet: state.fight.carried_sheet(who),
            own_dice: seat.own_dice,
            asked: seat.asked,
            former_names: Vec::new(),
            retired: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.person.name
    }

    pub fn names(&self) -> MemberNames {
        MemberNames {
            game: G::SYSTEM,
            id: self.id,
            name: self.name().into(),
            former_names: self.former_names.clone(),
            retired: self.retired,
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::fold(self.name()) == names::fold(name)
    }

    pub fn has_figures_of(&self, other: &Self) -> bool {
        let Person {
            name: _,
            side: _,
            player: _,
            fearless,
            notes,
            tactics,
        } = &self.person;
        *fearless == other.person.fearless
            && *notes == other.person.notes
            && *tactics == other.person.tactics
            && G::Setting::assemble(&self.sheet, None, None)
                == G::Setting::assemble(&other.sheet, None, None)
    }

    /// Whether the two differ in nothing that a fight holds of a member.
    pub fn is_as(&self, other: &Self) -> bool {
        self.name() == other.name()
            && self.own_dice == other.own_dice
            && self.asked == other.asked
            && self.sheet == other.sheet
            && self.has_figures_of(other)
    }

    /// Takes another's figures, and keeps the name, the side and the wear.
    pub fn take_figures(&mut self, from: &Self) {
        let Person { name, side, .. } = std::mem::take(&mut self.person);
        self.person = Person {
            name,
            side,
            player: true,
            ..from.person.clone()
        };
        self.sheet = G::Setting::assemble(&from.sheet, Some(&self.sheet), None);
    }

    pub fn rename(&mut self, name: &str) {
        let old = std::mem::replace(&mut self.person.name, name.into());
        self.former_names
            .retain(|former| ![&old, name].map(names::fold).contains(&names::fold(former)));
        self.former_names.push(old);
        self.former_names
            .drain(..self.former_names.len().saturating_sub(MOST_FORMER_NAMES));
    }

    /// Takes up what an order did to them in a fight, and nothing else that the fight holds.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        if !after.has_figures_of(before) {
            self.take_figures(after);
        }
        if after.sheet != before.sheet {
            self.sheet = G::Setting::assemble(&self.sheet, Some(&after.sheet), None);
        }
        if after.name() != before.name() {
            self.rename(after.name());
        }
        self.own_dice = after.own_dice;
        self.asked = after.asked;
    }

    pub fn seat(&self) -> Seat {
        Seat {
            own_dice: self.own_dice,
            asked: self.asked,
            member: Some(self.id),
            ..Seat::default()
        }
    }

    /// Them alone, at rest under these rules.
    pub fn alone(&self, rules: &Arc<G::Rules>) -> Result<FightState<G>, Defect> {
        let mut fight = Fight::new(self.name().into(), Arc::clone(rules), G::Scene::default());
        let block = Block::stored(&**rules, self.sheet.clone())?;
        fight.join(
            Combatant {
                person: self.person.clone(),
                block,
            },
            0,
            false,
        )?;
        Ok(FightState {
            seats: vec![self.seat()],
            ..FightState::at_rest(fight)
        })
    }
}
