//! Keeps a fight's players as the party has them.

use firefight_content::Playable;
use firefight_rules::limits::COMBATANTS;
use firefight_rules::{Block, Combatant, Defect, FightSnapshot, Id, Person, names};

use super::{FightState, MemberVersion};
use crate::refusal::CampaignRefusal;

impl<G: Playable> FightState<G> {
    /// The member in someone's seat. `members` are in order of id.
    pub fn member_at<'a>(
        &self,
        who: Id,
        members: &'a [MemberVersion<G>],
    ) -> Option<&'a MemberVersion<G>> {
        let id = self.seats.get(who.index())?.member?;
        let found = members.binary_search_by_key(&id, |member| member.id).ok()?;
        Some(&members[found])
    }

    /// Makes its members as the party has them, and gives those whom that changed.
    pub fn catch_up(&mut self, members: &[MemberVersion<G>]) -> Vec<Id> {
        let earlier = FightSnapshot::of(&self.fight);
        let mut changed = Vec::new();
        for who in self.fight.ids() {
            let member = self.member_at(who, members).filter(|it| !it.retired);
            if member.is_some_and(|member| self.catch_up_with(who, member)) {
                changed.push(who);
            }
        }
        if !changed.is_empty() {
            self.changed_from_outside(&earlier);
        }
        changed
    }

    /// Tells whether it changed them.
    fn catch_up_with(&mut self, who: Id, member: &MemberVersion<G>) -> bool {
        let before = MemberVersion::in_fight(self, who);
        if before.is_as(member) {
            return false;
        }
        // Gear or an effect from another fight's rules may mean nothing in this one.
        if self.become_member(who, member).is_err() {
            let mut wear_alone = member.clone();
            wear_alone.take_figures(&before);
            drop(self.become_member(who, &wear_alone));
        }
        !MemberVersion::in_fight(self, who).is_as(&before)
    }

    fn become_member(&mut self, who: Id, member: &MemberVersion<G>) -> Result<(), Defect> {
        let fight = &mut self.fight;
        let is_namesake = |other: Id| other != who && member.is_named(fight.name_of(other));
        let Person { name, side, .. } = fight.person(who).clone();
        let person = Person {
            name: match fight.ids().any(is_namesake) {
                true => name.clone(),
                false => member.name().into(),
            },
            side,
            ..member.person.clone()
        };
        let block = Block::stored(&**fight.rules(), member.sheet.clone())?;
        fight.take_figures_and_wear(who, Combatant { person, block })?;

        let seat = &mut self.seats[who.index()];
        seat.own_dice = member.own_dice;
        seat.asked = member.asked;
        if name != fight.name_of(who) {
            seat.alias.get_or_insert(name);
        }
        Ok(())
    }
}

pub(crate) fn check_name_is_free<G: Playable>(
    member: &MemberVersion<G>,
    members: &[MemberVersion<G>],
) -> Result<(), CampaignRefusal> {
    let wanted = names::fold(member.name());
    let mut others = members
        .iter()
        .filter(|other| other.id != member.id && !other.retired);
    if others.any(|other| names::fold(other.name()) == wanted) {
        let name = member.name().into();
        return Err(CampaignRefusal::NameInParty { name });
    }
    Ok(())
}

/// `joining` counts those whom the same order has already let in.
pub(crate) fn check_room_in_party<G: Playable>(
    members: &[MemberVersion<G>],
    joining: usize,
) -> Result<(), CampaignRefusal> {
    if members.iter().filter(|member| !member.retired).count() + joining >= COMBATANTS {
        return Err(CampaignRefusal::PartyFull);
    }
    Ok(())
}
