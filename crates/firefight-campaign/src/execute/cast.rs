//! People joining, leaving, hiding and coming into view.

use super::execution::{Execution, Halt};
use crate::order::{Arrival, Newcomer};
use crate::state::{MemberVersion, Seat};
use crate::{CampaignRefusal, Error};
use firefight_content::party::MemberId;
use firefight_content::{CombatantEntry, Playable};
use firefight_rules::limits::{self, DISTANCE};
use firefight_rules::{Block, Combatant, Defect, Fight, Id, names};

/// The first person who fits. Those in view come first, so that nobody hidden has a say in where
/// a newcomer stands.
fn first_in_view<G: Playable>(fight: &Fight<G>, fits: impl Fn(Id) -> bool) -> Option<Id> {
    let fitting = fight.present().filter(|&who| fits(who));
    fitting.min_by_key(|&who| fight.is_hidden(who))
}

/// The side that is asked for, as the fight spells it, or else that of those who are like them.
fn side_to_join<G: Playable>(
    fight: &Fight<G>,
    asked: Option<&str>,
    player: bool,
) -> Option<String> {
    let side = match asked {
        Some(side) => {
            names::find("side", side, fight.sides()).map_or(side, |at| &fight.sides()[at])
        }
        None => {
            let alike = first_in_view(fight, |who| fight.is_player(who) == player)?;
            &fight.person(alike).side
        }
    };
    Some(side.into())
}

fn position_with_side<G: Playable>(fight: &Fight<G>, side: &str) -> i32 {
    let side = names::fold(side);
    let is_ally = |who: Id| names::fold(&fight.person(who).side) == side;
    first_in_view(fight, is_ally).map_or(0, |ally| fight.status(ally).position)
}

impl<'a, G: Playable> Execution<'a, G> {
    fn member(&self, member: MemberId) -> Result<&'a MemberVersion<G>, CampaignRefusal> {
        let found = self
            .members
            .iter()
            .find(|it| it.id == member && !it.retired);
        found.ok_or(CampaignRefusal::NoSuchMember { member })
    }

    /// Those who arrive, with no count or place yet.
    fn entry_for(&self, arrival: &Arrival) -> Result<CombatantEntry<G>, Error> {
        let fight = &self.state.fight;
        let mut entry = match arrival.who {
            Newcomer::Member(member) => {
                let member = self.member(member)?;
                let person = member.person.clone();
                let block = Block::new(&**fight.rules(), member.sheet.clone())?;
                Combatant { person, block }.into()
            }
            Newcomer::Template(ref name) => CombatantEntry::<G>::of_template(fight.rules(), name)?,
        };
        let person = &mut entry.who.person;
        person.player |= arrival.player;
        if let Some(name) = &arrival.name {
            person.name.clone_from(name);
        }
        // With no side, checking them gives them the usual one.
        person.side =
            side_to_join(fight, arrival.side.as_deref(), person.player).unwrap_or_default();
        Ok(entry.checked()?)
    }

    pub fn add(&mut self, arrival: &Arrival) -> Result<(), Halt> {
        let mut entry = self.entry_for(arrival)?;
        let position = match arrival.position {
            Some(position) => limits::check(position, -DISTANCE, DISTANCE)
                .map_err(|why| Defect::new("position", why))?,
            None => position_with_side(&self.state.fight, &entry.who.person.side),
        };
        // Under another name or in numbers, they are people like the member, and not the member.
        let member = match arrival.who {
            Newcomer::Member(member) if arrival.name.is_none() && arrival.count.is_none() => {
                Some(self.member(member)?)
            }
            _ => None,
        };
        if let Some(seated) = member.and_then(|member| self.seat_of(member)) {
            return self.add_again(seated, arrival);
        }

        // Numbers go on from the highest that the name has ever had in this fight.
        let stem = entry.who.person.name.clone();
        let last = self.last_number(&stem, arrival.hidden);
        let is_numbered = member.is_none() && (last.is_some() || arrival.name.is_none());
        entry.placing.count = arrival.count.or(is_numbered.then_some(1));
        let newcomers = entry.people(last.unwrap_or(0));
        let joined: Vec<String> = newcomers.iter().map(|it| it.person.name.clone()).collect();
        self.make_way_for(&stem, &joined);
        for newcomer in newcomers {
            let who = self.state.fight.join(newcomer, position, arrival.hidden)?;
            self.give_a_seat(who, member)?;
        }
        let verb = if joined.len() == 1 { "joins" } else { "join" };
        let how = if arrival.hidden { ", hidden" } else { "" };
        let text = format!("{} {verb} the fight{how}.", names::list(joined, "and"));
        self.announce(text, !arrival.hidden);
        Ok(())
    }

    fn give_a_seat(&mut self, who: Id, member: Option<&MemberVersion<G>>) -> Result<(), Halt> {
        let fight = &mut self.state.fight;
        let mut seat = member.map_or_else(|| Seat::for_newcomer(fight, who), MemberVersion::seat);
        seat.member.take_if(|_| !self.state.carries);
        self.dice.roller.seats.seat(fight.name_of(who), seat);
        Ok(fight.enter(who, &mut self.dice)?)
    }

    fn seat_of(&self, member: &MemberVersion<G>) -> Option<Id> {
        let fight = &self.state.fight;
        fight.ids().find(|&who| {
            self.seat(who).member == Some(member.id) || member.is_named(fight.name_of(who))
        })
    }

    /// A member who has left comes back to their own seat.
    fn add_again(&mut self, who: Id, arrival: &Arrival) -> Result<(), Halt> {
        let name = self.name_of(who);
        if !self.has_left(who) {
            return Err(CampaignRefusal::AlreadyInFight { name }.into());
        }
        if arrival.hidden || arrival.side.is_some() || arrival.position.is_some() {
            return Err(CampaignRefusal::ReturnsUnchanged { name }.into());
        }
        self.reveal(who)
    }

    fn has_left(&self, who: Id) -> bool {
        self.state.fight.status(who).gone
    }

    pub fn remove(&mut self, who: Id) -> Result<(), Halt> {
        let name = self.name_of(who);
        if self.has_left(who) {
            return Err(CampaignRefusal::AlreadyLeft { name }.into());
        }
        let fight = &mut self.state.fight;
        let was_up = fight.take_out(who);
        if was_up {
            fight.next(&mut self.dice)?;
        }
        let is_in_view = !fight.is_hidden(who);
        self.announce(format!("{name} leaves the fight."), is_in_view);
        Ok(())
    }

    pub fn hide(&mut self, who: Id) -> Result<(), CampaignRefusal> {
        let name = self.name_of(who);
        if self.state.fight.is_hidden(who) {
            return Err(CampaignRefusal::AlreadyHidden { name });
        }
        self.state.fight.set_hidden(who, true);
        self.note(format!("{name} is hidden."));
        Ok(())
    }

    pub fn reveal(&mut self, who: Id) -> Result<(), Halt> {
        let returns = self.has_left(who);
        if !returns && !self.state.fight.is_hidden(who) {
            let name = self.name_of(who);
            return Err(CampaignRefusal::AlreadyInView { name }.into());
        }
        let fight = &mut self.state.fight;
        fight.set_hidden(who, false);
        if returns {
            fight.bring_back(who);
            if fight.clock().slots.iter().all(|slot| slot.who != who) {
                fight.enter(who, &mut self.dice)?;
            }
        }
        self.number_for_view(who);
        self.announce(format!("{} comes into view.", self.name_of(who)), true);
        Ok(())
    }
}
