//! Who takes part in an encounter, on which side, and where.

use std::collections::{HashMap, HashSet};

use firefight_rules::limits::{COMBATANTS, DISTANCE};
use firefight_rules::{Block, Combatant, Defect, Fight, Id, names};
use serde_json::Value;

use crate::party::{self, COPY, LEFT_OUT, Listing, MEMBER, MemberId, Party, Turnout};
use crate::{CombatantEntry, Encounter, Playable};

/// The side of a party whom no player of the encounter leads.
const PARTY_SIDE: &str = "party";
const MOST_DEFECTS: usize = 100;

/// An encounter, ready to start.
pub struct Staged<G: Playable> {
    pub fight: Fight<G>,
    /// Which member each combatant is.
    pub members: Vec<Option<MemberId>>,
    /// The members to whom the encounter gives other figures than the party has.
    pub changed: Vec<Id>,
    /// The entries that are just a member written out, each with that member.
    pub copies: Vec<(usize, MemberId)>,
    /// What the GM may not expect.
    pub notes: Vec<String>,
}

struct Recruit<G: Playable> {
    who: Combatant<G>,
    /// The entry that brought them, if one did.
    entry: Option<usize>,
    position: Option<i32>,
    hidden: bool,
    /// A player with no side of their own, who joins the others.
    follows: bool,
    member: Option<MemberId>,
    changed: bool,
}

pub(crate) struct Lineup<'a, G: Playable> {
    encounter: &'a Encounter,
    rules: &'a G::Rules,
    recruits: Vec<Recruit<G>>,
    notes: Vec<String>,
    pub defects: Vec<Defect>,
}

/// Where a party stands to face the nearest of these, each of whom may be hidden. Those in view come first.
fn facing(foes: impl Iterator<Item = (bool, i32)>, apart: i32) -> Option<i32> {
    foes.min()
        .map(|(_, nearest)| (nearest - apart).max(-DISTANCE))
}

impl Encounter {
    /// Where players would stand in this encounter's fight, to face its NPCs.
    pub fn place_facing_foes<G: Playable>(&self, fight: &Fight<G>) -> Option<i32> {
        let stated =
            crate::reader::text(&self.document.tree["distance"]).and_then(|text| text.parse().ok());
        let foes = fight
            .ids()
            .filter(|&who| !fight.is_player(who))
            .map(|who| &fight.status[who.index()]);
        facing(
            foes.map(|foe| (foe.hidden, foe.position)),
            stated.unwrap_or(Self::usual_distance::<G>(&fight.rules)),
        )
    }
}

fn place_of(entry: Option<usize>, name: &str) -> String {
    entry.map_or_else(
        || format!("the party's {name}"),
        |index| format!("combatant.{index}"),
    )
}

impl<'a, G: Playable> Lineup<'a, G> {
    pub fn read(encounter: &'a Encounter, rules: &'a G::Rules, left_out: &[String]) -> Self {
        let mut lineup = Self {
            encounter,
            rules,
            recruits: Vec::new(),
            notes: Vec::new(),
            defects: Vec::new(),
        };
        for (index, written) in encounter.entries().iter().enumerate() {
            let found = lineup.read_entry(index, written).err().unwrap_or_default();
            lineup.defects.extend(
                found
                    .into_iter()
                    .map(|defect| defect.under(place_of(Some(index), ""))),
            );
            if lineup.defects.len() > MOST_DEFECTS || lineup.recruits.len() > COMBATANTS {
                break;
            }
        }
        if let Some(party) = encounter
            .party
            .as_ref()
            .filter(|party| party.turnout != Turnout::OneOff)
        {
            lineup.match_players(party);
            lineup.bring_the_rest(party, left_out);
        }
        lineup
    }

    fn read_entry(&mut self, index: usize, written: &Value) -> Result<(), Vec<Defect>> {
        let resolved = self
            .encounter
            .resolve(written)
            .map_err(|why| vec![Defect::new(MEMBER, why)])?;
        let Some(table) = resolved else {
            self.notes
                .push("Someone in this encounter has since left the party.".into());
            return Ok(());
        };
        let mut entry = CombatantEntry::<G>::read(self.rules, &table)?;
        let is_one_off = self
            .encounter
            .party
            .as_ref()
            .is_some_and(|party| party.turnout == Turnout::OneOff);
        if is_one_off && written.get(MEMBER).is_some() {
            let sheet = &entry.who.block.sheet;
            entry.who.block = Block::new(self.rules, G::assemble(sheet, None, Some(sheet)))
                .map_err(|why| vec![why])?;
        }
        let follows = entry.who.person.player && table.get("side").is_none();
        let CombatantEntry {
            position, hidden, ..
        } = entry;
        self.recruits
            .extend(entry.members(0).into_iter().map(|who| Recruit {
                who,
                entry: Some(index),
                position,
                hidden,
                follows,
                member: None,
                changed: false,
            }));
        Ok(())
    }

    fn read_member(&self, member: &Listing) -> Result<Combatant<G>, Defect> {
        let read = CombatantEntry::<G>::read(self.rules, &member.table)
            .map_err(|mut defects| defects.swap_remove(0));
        read.map(|entry| entry.who)
            .map_err(|defect| defect.under(place_of(None, &member.name)))
    }

    /// Makes each player who has a member's name that member.
    fn match_players(&mut self, party: &Party) {
        let listed: HashSet<String> = self
            .recruits
            .iter()
            .map(|one| names::fold(&one.who.person.name))
            .collect();
        let mut matched = HashSet::new();
        for index in 0..self.recruits.len() {
            let person = &self.recruits[index].who.person;
            // A former name is theirs only if nobody here has their present one.
            let is_free = |member: &&Listing| {
                names::fold(&member.name) == names::fold(&person.name)
                    || !listed.contains(&names::fold(&member.name))
            };
            let member = person
                .player
                .then(|| party.named(&person.name))
                .flatten()
                .filter(is_free);
            if let Some(member) = member.filter(|member| matched.insert(member.id))
                && let Err(defect) = self.make_member(index, member)
            {
                self.defects.push(defect);
            }
        }
    }

    fn make_member(&mut self, index: usize, member: &Listing) -> Result<(), Defect> {
        let own = self.read_member(member)?;
        let recruit = &mut self.recruits[index];
        let written = &recruit.who;
        let table = recruit
            .entry
            .map_or(&Value::Null, |entry| &self.encounter.entries()[entry]);
        let is_copy = self.encounter.is_sample || party::is_copy(&table[COPY], written);
        let figures_of =
            |who: &Combatant<G>| party::fingerprint::<G>(&who.person, &who.block.sheet);
        recruit.changed = !is_copy && figures_of(written) != figures_of(&own);

        let sheet = &written.block.sheet;
        let wear_of = |from: Option<&G::Sheet>| G::assemble(sheet, from, None);
        let stated = wear_of(Some(sheet));
        if !is_copy && stated != wear_of(None) && stated != wear_of(Some(&own.block.sheet)) {
            let name = &member.name;
            self.notes.push(format!(
                "{name} has the party's wounds and ammunition, not those of the file."
            ));
        }
        let who = party::as_member(
            self.rules,
            written,
            &own,
            if recruit.changed { written } else { &own },
        );
        recruit.who = who.map_err(|defect| defect.under(place_of(recruit.entry, &member.name)))?;
        recruit.member = Some(member.id);
        Ok(())
    }

    fn bring_the_rest(&mut self, party: &Party, left_out: &[String]) {
        if party.turnout == Turnout::Usual && self.recruits.iter().any(|one| one.who.person.player)
        {
            return;
        }
        let present: HashSet<MemberId> =
            self.recruits.iter().filter_map(|one| one.member).collect();
        let taken: HashSet<String> = self
            .recruits
            .iter()
            .map(|one| names::fold(&one.who.person.name))
            .collect();
        let mut staying = HashSet::new();
        for name in left_out {
            match party.named(name) {
                Some(member) => staying.extend([member.id]),
                None => self.notes.push(format!(
                    "`{LEFT_OUT}` names {name}, who is not in the party."
                )),
            }
        }
        let mut brought = Vec::new();
        for member in party
            .members
            .iter()
            .filter(|member| !present.contains(&member.id))
        {
            if member.dead {
                self.notes
                    .push(format!("{} is dead, and is left out.", member.name));
            } else if staying.contains(&member.id) {
                self.notes
                    .push(format!("This encounter leaves {} out.", member.name));
            } else if taken.contains(&names::fold(&member.name)) {
                self.notes.push(format!(
                    "The party's {} is left out, since an NPC here has that name.",
                    member.name
                ));
            } else {
                match self.read_member(member) {
                    Ok(who) => brought.push(Recruit {
                        who,
                        entry: None,
                        position: None,
                        hidden: false,
                        follows: true,
                        member: Some(member.id),
                        changed: false,
                    }),
                    Err(defect) => self.defects.push(defect),
                }
            }
        }
        self.recruits.splice(0..0, brought);
    }

    /// Sides stand `apart` in the order of the file. Players with no side stand with the first player who has
    /// one, and a party with nobody to join faces the nearest foe.
    fn place(&mut self, apart: i32) {
        let stands_for_member = |one: &Recruit<G>| {
            one.entry
                .is_none_or(|entry| self.encounter.entries()[entry].get(MEMBER).is_some())
        };
        let players = || self.recruits.iter().filter(|one| one.who.person.player);
        let has_side = players().any(|one| !one.follows);
        let has_place = players().any(|one| one.position.is_some());
        let faces_foes = players().any(stands_for_member);
        let must_wait = |one: &Recruit<G>| {
            one.follows && (has_side || faces_foes || (has_place && one.position.is_none()))
        };
        let waits: Vec<bool> = self.recruits.iter().map(must_wait).collect();

        let mut sides = HashMap::new();
        for (one, _) in self
            .recruits
            .iter_mut()
            .zip(&waits)
            .filter(|(_, waits)| !**waits)
        {
            let next = sides.len() as i32;
            let side = *sides
                .entry(names::fold(&one.who.person.side))
                .or_insert(next);
            one.position.get_or_insert((side * apart).min(DISTANCE));
        }
        let placed = || {
            self.recruits
                .iter()
                .zip(&waits)
                .filter(|(_, waits)| !**waits)
                .map(|(one, _)| one)
        };
        let leader = placed().find(|one| one.who.person.player);
        let side = leader
            .map_or(PARTY_SIDE, |leader| &leader.who.person.side)
            .to_owned();
        let facing = facing(
            placed().map(|one| (one.hidden, one.position.unwrap_or(0))),
            apart,
        )
        .unwrap_or(0);
        let position = leader.and_then(|leader| leader.position).unwrap_or(facing);

        for (one, _) in self
            .recruits
            .iter_mut()
            .zip(&waits)
            .filter(|(_, waits)| **waits)
        {
            one.who.person.side.clone_from(&side);
            one.position.get_or_insert(position);
        }
    }

    /// Joins everyone to the fight, and gives it with the defects found.
    pub fn muster(mut self, fight: Fight<G>, apart: i32) -> (Staged<G>, Vec<Defect>) {
        self.place(apart);
        let is_written_out = |&entry: &usize| {
            let table = &self.encounter.entries()[entry];
            table.get(MEMBER).is_none() && table.get("count").is_none()
        };
        let unchanged = self.recruits.iter().filter(|one| !one.changed);
        let copies = unchanged
            .filter_map(|one| one.entry.filter(is_written_out).zip(one.member))
            .collect();
        let mut staged = Staged {
            fight,
            members: Vec::new(),
            changed: Vec::new(),
            copies,
            notes: self.notes,
        };
        let mut taken = HashSet::new();
        let mut last_entry = None;
        let mut faulty_entry = None;
        for recruit in self.recruits {
            let place = place_of(recruit.entry, &recruit.who.person.name);
            if faulty_entry.as_ref() == Some(&place) || self.defects.len() > MOST_DEFECTS {
                continue;
            }
            let is_first = last_entry.replace(place.clone()).as_ref() != Some(&place);
            if let Err(defect) = staged.join(recruit, is_first, &mut taken) {
                self.defects.push(defect.under(&place));
                faulty_entry = Some(place);
            }
        }
        (staged, self.defects)
    }
}

impl<G: Playable> Staged<G> {
    /// The notes, for someone who is only looking at the fight.
    pub fn remarks(&self) -> Vec<String> {
        let whose = names::list(
            self.changed.iter().map(|&who| self.fight.name_of(who)),
            "and",
        );
        let changes = format!(
            "This encounter has other figures for {whose}, which starting it would give the party."
        );
        self.notes
            .iter()
            .cloned()
            .chain((!self.changed.is_empty()).then_some(changes))
            .collect()
    }
    fn join(
        &mut self,
        recruit: Recruit<G>,
        checks_tactics: bool,
        taken: &mut HashSet<String>,
    ) -> Result<(), Defect> {
        if !taken.insert(names::fold(&recruit.who.person.name)) {
            return Err(Defect::new(
                "name",
                format!("`{}` is a duplicate name", recruit.who.person.name),
            ));
        }
        let who = self
            .fight
            .join(recruit.who, recruit.position.unwrap_or(0), recruit.hidden)?;
        self.members.push(recruit.member);
        self.changed.extend(recruit.changed.then_some(who));
        if checks_tactics {
            self.fight
                .ordered_attack(who)
                .map_err(|why| Defect::new("tactics", why.0.replace("--", "")))?;
        }
        Ok(())
    }
}
