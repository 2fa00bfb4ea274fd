//! Who takes part: the encounter's own people, and the party.

use std::collections::HashSet;
use std::sync::Arc;

use firefight_rules::limits::COMBATANTS;
use firefight_rules::{Block, Combatant, Person, Setting, names};

use super::recruit::{Origin, Recruit};
use super::remark::Remark;
use crate::error::Fault;
use crate::party::{Member, MemberId, Party, Turnout, fingerprint};
use crate::written::{CopyMark, MEMBER, WrittenEntry};
use crate::{CombatantEntry, Encounter, Playable};

pub(super) const MOST_FAULTS: usize = 100;

pub(super) struct Lineup<'a, G: Playable> {
    encounter: &'a Encounter,
    rules: &'a G::Rules,
    pub recruits: Vec<Recruit<G>>,
    pub remarks: Vec<Remark>,
    pub faults: Vec<Fault>,
}

impl<'a, G: Playable> Lineup<'a, G> {
    pub fn read(encounter: &'a Encounter, rules: &'a G::Rules, left_out: &[String]) -> Self {
        let mut lineup = Self {
            encounter,
            rules,
            recruits: Vec::new(),
            remarks: Vec::new(),
            faults: Vec::new(),
        };
        for (index, written) in encounter.entries().enumerate() {
            let faults = lineup.read_entry(index, written).err().unwrap_or_default();
            let placed = |fault: Fault| fault.under(index).under("combatant");
            lineup.faults.extend(faults.into_iter().map(placed));
            if lineup.faults.len() > MOST_FAULTS || lineup.recruits.len() > COMBATANTS {
                break;
            }
        }
        if let Some(party) = encounter.party.as_ref().filter(|_| !lineup.is_one_off()) {
            lineup.match_players(party);
            if party.turnout == Turnout::Everyone || !lineup.has_players() {
                lineup.bring_the_rest(party, left_out);
            }
        }
        lineup
    }

    fn is_one_off(&self) -> bool {
        let party = self.encounter.party.as_ref();
        party.is_some_and(|party| party.turnout == Turnout::OneOff)
    }

    fn has_players(&self) -> bool {
        self.recruits.iter().any(Recruit::is_player)
    }

    fn names_taken(&self) -> HashSet<String> {
        let recruits = self.recruits.iter();
        recruits.map(|one| names::fold(one.name())).collect()
    }

    fn read_entry(&mut self, index: usize, written: WrittenEntry) -> Result<(), Vec<Fault>> {
        let resolved = self.encounter.resolve(written);
        let Some(table) = resolved.map_err(|why| Fault::new(MEMBER, why))? else {
            self.remarks.push(Remark::MemberGone);
            return Ok(());
        };
        let mut entry = CombatantEntry::<G>::read(self.rules, &table)?;
        if written.is_member() && self.is_one_off() {
            let sheet = &entry.who.block.sheet;
            let unhurt = G::Setting::assemble(sheet, None, Some(sheet));
            entry.who.block = Block::new(self.rules, unhurt).map_err(Fault::from)?;
        }
        let origin = match entry.placing.count {
            _ if written.is_member() => Origin::Reference { entry: index },
            Some(_) => Origin::Group { entry: index },
            None => Origin::Single { entry: index },
        };
        let recruit = |who: Combatant<G>| Recruit {
            follows: who.person.player && !entry.has_side,
            who,
            origin,
            position: entry.placing.position,
            hidden: entry.placing.hidden,
            copy: entry.copy.clone(),
            member: None,
            changed: false,
        };
        self.recruits
            .extend(entry.people(0).into_iter().map(recruit));
        Ok(())
    }

    fn own_record(&self, member: &Member) -> Result<Combatant<G>, Fault> {
        let own = member.combatant::<G>(self.rules);
        own.map_err(|fault| fault.under(Origin::Party.path(member.name())))
    }

    /// Makes each player who has a member's name that member.
    fn match_players(&mut self, party: &Party) {
        let taken = self.names_taken();
        let mut matched = HashSet::new();
        for index in 0..self.recruits.len() {
            let recruit = &self.recruits[index];
            // A former name is theirs only if nobody here has their present one.
            let is_free = |member: &&Member| {
                let present = names::fold(member.name());
                present == names::fold(recruit.name()) || !taken.contains(&present)
            };
            if recruit.is_player()
                && let Some(member) = party.named(recruit.name()).filter(is_free)
                && matched.insert(member.id)
                && let Err(fault) = self.make_member(index, member)
            {
                self.faults.push(fault);
            }
        }
    }

    fn make_member(&mut self, index: usize, member: &Member) -> Result<(), Fault> {
        let own = self.own_record(member)?;
        let recruit = &mut self.recruits[index];
        let written = &recruit.who;
        let figures_of = |who: &Combatant<G>| fingerprint::<G>(&who.person, &who.block.sheet);
        let is_copy = match &recruit.copy {
            _ if self.encounter.is_sample => true,
            CopyMark::While(copied) => *copied == figures_of(written),
            mark => *mark == CopyMark::Yes,
        };
        if !is_copy && states_other_wear(written, &own) {
            let name = member.name().into();
            self.remarks.push(Remark::WearKept { name });
        }
        recruit.changed = !is_copy && figures_of(written) != figures_of(&own);
        let figures = if recruit.changed { written } else { &own };
        recruit.who = as_member(self.rules, written, &own, figures)
            .map_err(|fault| fault.under(recruit.origin.path(member.name())))?;
        recruit.member = Some(member.id);
        Ok(())
    }

    fn bring_the_rest(&mut self, party: &Party, left_out: &[String]) {
        let present: HashSet<_> = self.recruits.iter().filter_map(|one| one.member).collect();
        let staying = self.staying_behind(party, left_out);
        let taken = self.names_taken();
        let mut brought = Vec::new();
        for member in party
            .members
            .iter()
            .filter(|one| !present.contains(&one.id))
        {
            let name = member.name().to_owned();
            if member.dead {
                self.remarks.push(Remark::Dead { name });
            } else if staying.contains(&member.id) {
                self.remarks.push(Remark::LeftOut { name });
            } else if taken.contains(&names::fold(&name)) {
                self.remarks.push(Remark::NameTaken { name });
            } else {
                match self.own_record(member) {
                    Ok(who) => brought.push(from_the_party(who, member.id)),
                    Err(fault) => self.faults.push(fault),
                }
            }
        }
        self.recruits.splice(0..0, brought);
    }

    fn staying_behind(&mut self, party: &Party, left_out: &[String]) -> Vec<MemberId> {
        let mut staying = Vec::new();
        for name in left_out {
            match party.named(name) {
                Some(member) => staying.push(member.id),
                None => self.remarks.push(Remark::NotInParty { name: name.clone() }),
            }
        }
        staying
    }
}

fn from_the_party<G: Playable>(who: Combatant<G>, member: MemberId) -> Recruit<G> {
    Recruit {
        who,
        origin: Origin::Party,
        position: None,
        hidden: false,
        follows: true,
        copy: CopyMark::No,
        member: Some(member),
        changed: false,
    }
}

/// Whether an entry gives a member wounds or spent rounds that they do not have.
fn states_other_wear<G: Playable>(written: &Combatant<G>, own: &Combatant<G>) -> bool {
    let sheet = &written.block.sheet;
    let with_wear = |from: Option<&G::Sheet>| G::Setting::assemble(sheet, from, None);
    let stated = with_wear(Some(sheet));
    stated != with_wear(None) && stated != with_wear(Some(&own.block.sheet))
}

/// A member in an encounter: their own name and wounds, its side and stance, and the `figures` of
/// either.
fn as_member<G: Playable>(
    rules: &G::Rules,
    written: &Combatant<G>,
    own: &Combatant<G>,
    figures: &Combatant<G>,
) -> Result<Combatant<G>, Fault> {
    let wear = Some(&own.block.sheet);
    let stance = Some(&written.block.sheet);
    let sheet = G::Setting::assemble(&figures.block.sheet, wear, stance);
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
