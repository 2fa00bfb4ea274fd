//! Setting the scene, and bringing everyone into it.

use std::collections::HashSet;
use std::sync::Arc;

use firefight_rules::limits::{DISTANCE, within};
use firefight_rules::{Combatant, Fight, Forbidden, Id, Refusal, names};
use serde::Deserialize;
use serde_json::Value;

use super::lineup::{Lineup, MOST_FAULTS};
use super::positions;
use super::recruit::{Origin, Recruit};
use super::remark::Remark;
use crate::error::{Error, Fault, Problems};
use crate::party::MemberId;
use crate::{Encounter, Playable, reader};

/// The keys at the top of a file that are not the scene's.
const BESIDE_THE_SCENE: [&str; 6] = [
    "system",
    "name",
    "distance",
    "left_out",
    "rules",
    "combatant",
];
/// Unless a file says, sides stand this many times as far apart as people abreast do.
const USUAL_GAP: i32 = 5;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    name: String,
    #[serde(deserialize_with = "within::<0, DISTANCE, _, _>")]
    distance: Option<i32>,
    /// The members who stay behind when the party is brought.
    left_out: Vec<String>,
}

/// An encounter's fight, ready to start, with what it means for the party.
pub struct Staged<F> {
    pub fight: F,
    /// Which member each combatant is.
    pub members: Vec<Option<MemberId>>,
    /// The members to whom the encounter gives other figures than the party has.
    pub changed: Vec<Id>,
    pub notes: Vec<Remark>,
    /// Which entry brought each combatant, if the party did not.
    pub(crate) entries: Vec<Option<usize>>,
    /// The combatants whose entry is just a member, written out.
    pub(crate) copies: Vec<Id>,
    /// Where more players would stand, to face its NPCs.
    pub(crate) facing_foes: Option<i32>,
}

impl<F> Staged<F> {
    /// The first combatant that an entry brought.
    pub(crate) fn first_of(&self, entry: usize) -> Option<Id> {
        let index = self.entries.iter().position(|&of| of == Some(entry))?;
        Some(Id(index as u16))
    }

    pub(crate) fn map<T>(self, change: impl FnOnce(F) -> T) -> Staged<T> {
        Staged {
            fight: change(self.fight),
            members: self.members,
            changed: self.changed,
            notes: self.notes,
            entries: self.entries,
            copies: self.copies,
            facing_foes: self.facing_foes,
        }
    }
}

impl Encounter {
    pub fn fight<G: Playable>(&self) -> Result<Fight<G>, Problems> {
        Ok(self.stage()?.fight)
    }

    pub fn stage<G: Playable>(&self) -> Result<Staged<Fight<G>>, Problems> {
        let rules = Arc::new(self.read_rules::<G>()?);
        let mut faults = Vec::new();
        let heading = read_heading::<G>(self.tree(), &mut faults);
        let scene = read_scene::<G>(self.tree(), &rules, &mut faults);
        if self.entries().next().is_none() {
            faults.push(Fault::new("", Error::NoCombatants));
        }

        let apart = heading.distance.unwrap_or(USUAL_GAP * G::abreast(&rules));
        let mut lineup = Lineup::<G>::read(self, &rules, &heading.left_out);
        positions::place(&mut lineup.recruits, apart);
        faults.append(&mut lineup.faults);
        let mut staged = Staged {
            fight: Fight::new(heading.name, Arc::clone(&rules), scene),
            members: Vec::new(),
            changed: Vec::new(),
            notes: lineup.remarks,
            entries: Vec::new(),
            copies: Vec::new(),
            facing_foes: positions::facing_foes(lineup.recruits.iter(), apart),
        };
        staged.muster(lineup.recruits, &mut faults);

        if faults.is_empty() && staged.members.is_empty() {
            faults.push(Fault::new("", Error::NobodyCounted));
        }
        if faults.is_empty() {
            faults.extend(G::check_sides(&staged.fight).err().map(Fault::from));
        }
        self.document.problems(faults).or(staged)
    }
}

fn read_heading<G: Playable>(root: &Value, faults: &mut Vec<Fault>) -> Heading {
    let read = reader::read_part(root).map_err(|found| faults.extend(found));
    let mut heading: Heading = read.unwrap_or_default();
    if heading.name.is_empty() {
        heading.name = format!("A {} fight", G::SYSTEM.title());
    }
    if let Err(why) = names::check_name(&heading.name) {
        faults.push(Fault::new("name", why));
    }
    heading
}

fn read_scene<G: Playable>(root: &Value, rules: &G::Rules, faults: &mut Vec<Fault>) -> G::Scene {
    let mut scene = reader::read_around_faults(root, &BESIDE_THE_SCENE, faults);
    faults.extend(G::prepare_scene(rules, &mut scene).err().map(Fault::from));
    scene
}

impl<G: Playable> Staged<Fight<G>> {
    /// An entry's first fault stands for all of its people.
    fn muster(&mut self, recruits: Vec<Recruit<G>>, faults: &mut Vec<Fault>) {
        let mut admission = Admission::default();
        let mut faulty = None;
        for recruit in recruits {
            let origin = recruit.origin;
            if faulty == Some(origin) || faults.len() > MOST_FAULTS {
                continue;
            }
            let name = recruit.name().to_owned();
            if let Err(fault) = self.join(recruit, &mut admission) {
                faults.push(fault.under(origin.path(&name)));
                faulty = Some(origin).filter(|&origin| origin != Origin::Party);
            }
        }
    }

    fn join(&mut self, recruit: Recruit<G>, admission: &mut Admission) -> Result<(), Fault> {
        let position = recruit.position.unwrap_or(0);
        let who = admission.admit(&mut self.fight, recruit.who, position, recruit.hidden)?;
        self.members.push(recruit.member);
        self.entries.push(recruit.origin.entry());
        if recruit.changed {
            self.changed.push(who);
        } else if recruit.member.is_some() && matches!(recruit.origin, Origin::Single { .. }) {
            self.copies.push(who);
        }
        Ok(())
    }
}

/// Lets people into a fight, and checks what only a fight can: names, cover and tactics.
#[derive(Default)]
pub(crate) struct Admission {
    taken: HashSet<String>,
}

impl Admission {
    pub fn admit<G: Playable>(
        &mut self,
        fight: &mut Fight<G>,
        who: Combatant<G>,
        position: i32,
        hidden: bool,
    ) -> Result<Id, Fault> {
        if !self.taken.insert(names::fold(&who.person.name)) {
            let name = who.person.name;
            return Err(Fault::new("name", Error::DuplicateName { name }));
        }
        let who = fight.join(who, position, hidden)?;
        let ordered = fight.ordered_attack(who);
        ordered.map_err(|why| in_tactics(why).under("tactics"))?;
        Ok(who)
    }
}

/// The rules refuse an attack by its options, which a file has as the keys of `tactics`.
fn in_tactics(why: Refusal) -> Fault {
    if let Some(Forbidden::DoesNotApply { option, weapon }) = why.reason() {
        let weapon = weapon.clone();
        return Fault::new(option.name, Error::NotForWeapon { weapon });
    }
    match why {
        Refusal::NoSuchOption { name, game } => Fault::new(name, Error::NotInGame { game }),
        Refusal::InOption { cause, .. } => Fault::new("", *cause),
        other => Fault::new("", other),
    }
}
