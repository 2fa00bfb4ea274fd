//! A game's party. Each change here is worked out, and then kept by the caller.

use std::sync::Arc;

use super::game::Records;
use crate::execute::rest_one;
use crate::order::Rest;
use crate::session::Views;
use crate::state::{FightState, MemberNames, MemberVersion, Seat};
use crate::store::PackedVersions;
use crate::view::Portrait;
use crate::{CampaignRefusal, Error};
use firefight_content::party::{self, MemberId, Party, Turnout};
use firefight_content::{Encounter, Playable, export};
use firefight_rules::{Health, Id, names};

/// The one person in a fight of their own.
const ALONE: Id = Id(0);

/// What `enlist` did, by name.
#[derive(Default)]
pub struct Enlisted {
    pub joined: Vec<String>,
    /// Those who were members already, with other figures. They keep their wounds and ammunition.
    pub updated: Vec<String>,
    pub(crate) versions: PackedVersions,
}

impl Enlisted {
    pub fn summary(&self) -> Vec<String> {
        let joined = names::list(&self.joined, "and");
        let mut lines = vec![format!("Now in the party: {joined}.")];
        if !self.updated.is_empty() {
            let updated = names::list(&self.updated, "and");
            lines.push(format!(
                "New figures for {updated}, whose wounds and ammunition stay."
            ));
        }
        lines
    }
}

#[derive(Default)]
pub(crate) struct Rested {
    pub versions: PackedVersions,
    /// A line for each track that the rest changed.
    pub healed: Vec<String>,
}

/// A member, with a fight of their own in which to look at them or to rest them.
struct MemberAlone<G: Playable> {
    member: MemberVersion<G>,
    state: FightState<G>,
}

pub(crate) trait PartyRecords {
    /// The retired too.
    fn member_names(&self) -> Result<Vec<MemberNames>, Error>;
    fn members(&self) -> Result<Vec<party::Member>, Error>;
    fn portraits(&self) -> Result<Vec<Portrait>, Error>;
    /// The party as an encounter, unless this game has none.
    fn export_party(&self) -> Result<Option<Encounter>, Error>;
    /// An encounter's people as members. A member of the same name takes their figures.
    fn enlist(&self, encounter: &Encounter) -> Result<Enlisted, Error>;
    fn retire(&self, member: MemberId) -> Result<PackedVersions, Error>;
    fn rest(&self, rest: Rest, force: bool) -> Result<Rested, Error>;
}

impl<G: Playable> PartyRecords for Records<'_, G> {
    fn member_names(&self) -> Result<Vec<MemberNames>, Error> {
        let members = self.journal.members::<G>()?;
        Ok(members.iter().map(MemberVersion::names).collect())
    }

    fn members(&self) -> Result<Vec<party::Member>, Error> {
        let for_encounters = |MemberAlone { member, state }: MemberAlone<G>| {
            let is_dead = G::health(&state.fight, ALONE) == Health::Dead;
            let MemberVersion {
                id,
                person,
                sheet,
                former_names,
                ..
            } = member;
            party::Member::new::<G>(id, person, sheet, former_names, is_dead)
        };
        Ok(self
            .members_alone()?
            .into_iter()
            .map(for_encounters)
            .collect())
    }

    fn portraits(&self) -> Result<Vec<Portrait>, Error> {
        let portrait = |alone: &MemberAlone<G>| alone.state.portrait(ALONE);
        Ok(self.members_alone()?.iter().filter_map(portrait).collect())
    }

    fn export_party(&self) -> Result<Option<Encounter>, Error> {
        let members = self.members()?;
        let house_rules = self.journal.house_rules(G::SYSTEM)?;
        Ok((!members.is_empty()).then(|| export::party::<G>(&members, house_rules)))
    }

    fn enlist(&self, encounter: &Encounter) -> Result<Enlisted, Error> {
        let arrivals = self.as_members(encounter)?;
        let members = self.journal.members::<G>()?;
        let party = Party {
            members: self.members()?,
            turnout: Turnout::Usual,
        };
        let mut enlisted = Enlisted::default();
        let mut versions: Vec<MemberVersion<G>> = Vec::new();
        let mut joining = 0;
        for arrival in &arrivals {
            // A former name stands for a member only if nobody here has their present one.
            let is_free = |member: &&MemberVersion<G>| {
                let is_listed = || arrivals.iter().any(|other| member.is_named(other.name()));
                (member.is_named(arrival.name()) || !is_listed())
                    && versions.iter().all(|done| done.id != member.id)
            };
            let known = party.named(arrival.name()).map(|known| known.id);
            let known = members.iter().find(|member| Some(member.id) == known);
            let version = if let Some(member) = known.filter(is_free) {
                let mut version = member.clone();
                version.take_figures(arrival);
                if !version.has_figures_of(member) {
                    enlisted.updated.push(version.name().into());
                }
                version
            } else {
                joining += 1;
                self.journal.admit(arrival.clone(), &members, joining - 1)?
            };
            enlisted.joined.push(version.name().into());
            versions.push(version);
        }
        enlisted.versions = PackedVersions::of(&versions)?;
        Ok(enlisted)
    }

    fn retire(&self, member: MemberId) -> Result<PackedVersions, Error> {
        let mut leaving = self.journal.party::<G>()?;
        leaving.retain(|other| other.id == member);
        leaving.iter_mut().for_each(|member| member.retired = true);
        PackedVersions::of(&leaving)
    }

    fn rest(&self, rest: Rest, force: bool) -> Result<Rested, Error> {
        self.rest_all_but(&[], rest, force)
    }
}

impl<G: Playable> Records<'_, G> {
    fn members_alone(&self) -> Result<Vec<MemberAlone<G>>, Error> {
        let party = self.journal.party::<G>()?;
        if party.is_empty() {
            return Ok(Vec::new());
        }
        let house_rules = Arc::new(self.house_rules()?);
        let staged = |member: MemberVersion<G>| {
            let elsewhere = || {
                let mut other_rules = self.journal.other_rules::<G>();
                other_rules.find_map(|rules| member.alone(&rules).ok())
            };
            let state = member
                .alone(&house_rules)
                .or_else(|defect| elsewhere().ok_or(defect))
                .map_err(|defect| defect.under(format!("the party's {}", member.name())))?;
            Ok(MemberAlone { member, state })
        };
        party.into_iter().map(staged).collect()
    }

    /// An encounter's people as players, with no ids yet.
    fn as_members(&self, encounter: &Encounter) -> Result<Vec<MemberVersion<G>>, Error> {
        let house_rules = self.journal.house_rules(G::SYSTEM)?;
        let mut fight = encounter.clone().under(house_rules).fight::<G>()?;
        for who in fight.ids() {
            let mut player = fight.combatant(who).clone();
            player.person.player = true;
            fight.recast(who, player)?;
        }
        let state = FightState::at_rest(fight);
        let member = |who| MemberVersion::in_fight(&state, who);
        Ok(state.fight.ids().map(member).collect())
    }

    /// Rests the members who have none of these seats.
    pub fn rest_all_but(&self, seats: &[Seat], rest: Rest, force: bool) -> Result<Rested, Error> {
        let mut versions = Vec::new();
        let mut healed = Vec::new();
        for MemberAlone {
            mut member,
            mut state,
        } in self.members_alone()?
        {
            if seats.iter().any(|seat| seat.member == Some(member.id)) {
                continue;
            }
            if state.fight.holding_up_rest().next().is_some() && !force {
                let name = member.person.name;
                return Err(CampaignRefusal::RestWaitsForAbsent { name }.into());
            }
            let before = MemberVersion::in_fight(&state, ALONE);
            healed.extend(rest_one(&mut state.fight, ALONE, rest));
            let after = MemberVersion::in_fight(&state, ALONE);
            if !after.is_as(&before) {
                member.follow(&before, &after);
                versions.push(member);
            }
        }
        let versions = PackedVersions::of(&versions)?;
        Ok(Rested { versions, healed })
    }
}
