//! Keeps a fight's players and the party's record as one.
//!
//! Before a command, each member in the fight is made as the party has them. After it, whatever it did to them
//! goes to the party.

use firefight_content::Playable;
use firefight_rules::limits::COMBATANTS;
use firefight_rules::{Block, Combatant, Defect, Id, Person, names, refuse};

use crate::journal::Journal;
use crate::moment::Moment;
use crate::party::Member;
use crate::{Error, Session};

impl<G: Playable> Session<G> {
    fn member_at<'a>(&self, who: Id, members: &'a [Member<G>]) -> Option<&'a Member<G>> {
        let id = self.seats.get(who.index())?.member?;
        members
            .binary_search_by_key(&id, |member| member.id)
            .ok()
            .map(|found| &members[found])
    }

    /// Makes its members as the party has them, and gives those whom that changed.
    pub(crate) fn catch_up(&mut self, members: &[Member<G>]) -> Vec<Id> {
        let earlier = Moment::of(&self.fight);
        let mut changed = Vec::new();
        for who in self.fight.ids() {
            let Some(member) = self
                .member_at(who, members)
                .filter(|member| !member.retired)
            else {
                continue;
            };
            let before = Member::in_fight(self, who);
            if before.is_as(member) {
                continue;
            }
            // Gear or an effect from another fight's rules may mean nothing in this one.
            if self.become_member(who, member).is_err() {
                let mut wear_alone = member.clone();
                wear_alone.take_figures(&before);
                drop(self.become_member(who, &wear_alone));
            }
            changed.extend((!Member::in_fight(self, who).is_as(&before)).then_some(who));
        }
        if !changed.is_empty() {
            self.changed_from_outside(&earlier);
        }
        changed
    }

    fn become_member(&mut self, who: Id, member: &Member<G>) -> Result<(), Defect> {
        let fight = &mut self.fight;
        let is_taken = fight
            .ids()
            .any(|other| other != who && member.is_named(fight.name_of(other)));
        let Person { name, side, .. } = fight.cast[who.index()].person.clone();
        let person = Person {
            name: if is_taken {
                name.clone()
            } else {
                member.name().into()
            },
            side,
            ..member.person.clone()
        };
        let combatant = Combatant {
            person,
            block: Block::stored(&*fight.rules, member.sheet.clone())?,
        };
        let fresh = G::condition(fight, &combatant)?;

        let has_new_orders =
            combatant.person.tactics.defense != fight.cast[who.index()].person.tactics.defense;
        let is_rearmed = G::weapons(&combatant.block.kit) != G::weapons(fight.kit(who));
        G::restate(fight.condition_mut(who), &fresh, true, has_new_orders);
        G::take_wounds(fight.condition_mut(who), &fresh);
        fight.status[who.index()]
            .last_weapon
            .take_if(|_| is_rearmed);
        let pool = G::luck_pool(fight, who);
        fight.cast[who.index()] = combatant;
        fight.follow_luck_pool(who, pool);
        fight.recount(who);

        let seat = &mut self.seats[who.index()];
        (seat.own_dice, seat.asked) = (member.own_dice, member.asked);
        if name != fight.name_of(who) {
            seat.alias.get_or_insert(name);
        }
        Ok(())
    }

    /// Forgets all that was worked out from the fight as it was `earlier`.
    pub(crate) fn changed_from_outside(&mut self, earlier: &Moment<G>) {
        self.last_attack = None;
        self.pending.take_if(|pending| pending.attempt.amends);
        let now = Moment::of(&self.fight);
        let waiting = self.pending.iter_mut().flat_map(|pending| {
            pending.progress = None;
            &mut pending.curtain
        });
        waiting
            .chain(&mut self.curtain)
            .for_each(|curtain| curtain.seen.follow(earlier, &now));
    }
}

impl Journal<'_> {
    /// The new versions that a command calls for. A player who is not yet a member becomes one.
    pub fn carry_out_of<G: Playable>(
        self,
        before: &Session<G>,
        after: &mut Session<G>,
        members: &[Member<G>],
    ) -> Result<Vec<Member<G>>, Error> {
        let mut versions = Vec::new();
        for who in after.fight.ids().filter(|_| before.carries) {
            if !after.fight.is_player(who) {
                after.seats[who.index()].member = None;
                continue;
            }
            let now = Member::in_fight(after, who);
            match after.member_at(who, members) {
                None if after.seats[who.index()].member.is_none() => {
                    let member = self.admit(now, members, versions.len())?;
                    after.seats[who.index()].member = Some(member.id);
                    versions.push(member);
                }
                Some(member) if !member.retired && who.index() < before.seats.len() => {
                    let mut version = member.clone();
                    version.follow(&Member::in_fight(before, who), &now);
                    if version != *member {
                        check_name_is_free(&version, members)?;
                        versions.push(version);
                    }
                }
                _ => {}
            }
        }
        Ok(versions)
    }

    /// A newcomer's first version. Someone who comes out of retirement has their old id, and so their old link.
    pub fn admit<G: Playable>(
        self,
        newcomer: Member<G>,
        members: &[Member<G>],
        also: usize,
    ) -> Result<Member<G>, Error> {
        let newcomer = Member {
            id: Default::default(),
            ..newcomer
        };
        check_name_is_free(&newcomer, members)?;
        if members.iter().filter(|member| !member.retired).count() + also >= COMBATANTS {
            refuse!("a party has at most {COMBATANTS} members: `retire` some");
        }
        let retired = members
            .iter()
            .rfind(|member| member.retired && member.is_named(newcomer.name()));
        let id = retired.map_or_else(|| self.new_member::<G>(), |member| Ok(member.id))?;
        Ok(Member {
            id,
            person: Person {
                player: true,
                ..newcomer.person
            },
            ..newcomer
        })
    }
}

fn check_name_is_free<G: Playable>(member: &Member<G>, members: &[Member<G>]) -> Result<(), Error> {
    let wanted = names::fold(member.name());
    if members
        .iter()
        .any(|other| other.id != member.id && !other.retired && names::fold(other.name()) == wanted)
    {
        refuse!("the party already has someone named {}", member.name());
    }
    Ok(())
}
