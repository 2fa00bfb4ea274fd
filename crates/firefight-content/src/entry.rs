//! One `[[combatant]]` table, read.

use std::sync::Arc;

use firefight_rules::limits::{COMBATANTS, DISTANCE, NOTES_LENGTH, within};
use firefight_rules::{Block, Combatant, Person, names};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Fault, Problems};
use crate::written::{COPY, CopyMark};
use crate::{Document, Playable, reader, stat_block, tree};

/// The keys of an entry that are not a sheet's: a `Person`'s, and then `OF_THE_ENTRY`.
const BESIDE_THE_SHEET: [&str; 11] = [
    "name", "side", "player", "fearless", "notes", "tactics", "count", "position", "hidden",
    "template", COPY,
];
const OF_THE_ENTRY: &[&str] = BESIDE_THE_SHEET.split_at(6).1;

/// How many of someone there are, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placing {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "within::<0, { COMBATANTS as i32 }, _, _>")]
    pub count: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "within::<{ -DISTANCE }, DISTANCE, _, _>")]
    pub position: Option<i32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Marks {
    party_copy: CopyMark,
}

/// A combatant, or a number of them alike.
///
/// ```
/// use firefight_content::{CombatantEntry, ShadowrunHouse, rulebook};
///
/// let rules = rulebook::built_in::<ShadowrunHouse>();
/// let mut gang = CombatantEntry::<ShadowrunHouse>::of_template(&rules, "ganger")?;
/// gang.placing.count = Some(2);
/// let names: Vec<_> = gang.people(4).into_iter().map(|who| who.person.name).collect();
/// assert_eq!(names, ["Ganger 5", "Ganger 6"]);
/// # Ok::<(), firefight_content::Problems>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CombatantEntry<G: Playable> {
    pub who: Combatant<G>,
    pub placing: Placing,
    /// Its side is its own, and not just the usual one for a player or an NPC.
    pub(crate) has_side: bool,
    pub(crate) copy: CopyMark,
}

impl<G: Playable> From<Combatant<G>> for CombatantEntry<G> {
    fn from(who: Combatant<G>) -> Self {
        Self {
            who,
            placing: Placing::default(),
            has_side: true,
            copy: CopyMark::default(),
        }
    }
}

impl<G: Playable> CombatantEntry<G> {
    /// One of a setting's ready-made people, as an NPC.
    pub fn of_template(rules: &G::Rules, name: &str) -> Result<Self, Problems> {
        let name = G::setting().template_name(name)?;
        Self::of_table(rules, name, &json!({ "template": name }))
    }

    /// `place` is what a problem calls the table.
    pub fn of_table(rules: &G::Rules, place: &str, table: &Value) -> Result<Self, Problems> {
        let blame = |faults| Document::of_tree(place, table.clone()).problems(faults);
        Self::read(rules, table).map_err(blame)
    }

    /// Holds a name, a side or notes that were set by hand to what a file may have.
    pub fn checked(mut self) -> Result<Self, Problems> {
        let placed = |fault: Fault| crate::Problem::new(fault.path, fault.error);
        self.who.person = checked_person(self.who.person)
            .map_err(|faults| Problems(faults.into_iter().map(placed).collect()))?;
        Ok(self)
    }

    pub(crate) fn read(rules: &G::Rules, written: &Value) -> Result<Self, Vec<Fault>> {
        if !written.is_object() {
            return Err(Fault::new("", Error::CombatantNotTable).into());
        }
        let setting = G::setting();
        let mut table = stat_block::with_template(setting, written)
            .map_err(|why| Fault::new("template", why))?;
        let mut faults = stat_block::fill_gear(setting, &mut table);
        stat_block::shorten_skills(setting, &mut table);

        // Every part is read, so that all of their faults are reported together.
        let person = reader::read_part(&table).and_then(checked_person);
        let person = noting(&mut faults, person);
        let placing = noting(&mut faults, reader::read_part(&table));
        let marks: Option<Marks> = noting(&mut faults, reader::read_part(&table));
        let block = noting(&mut faults, read_block(rules, &table));
        let whole = || {
            Some(Self {
                who: Combatant {
                    person: person?,
                    block: block?,
                },
                placing: placing?,
                has_side: written.get("side").is_some(),
                copy: marks?.party_copy,
            })
        };
        whole().filter(|_| faults.is_empty()).ok_or(faults)
    }

    /// Each of them, numbered on from `last` if there is a `count`.
    pub fn people(&self, last: i32) -> Vec<Combatant<G>> {
        let Some(count) = self.placing.count else {
            return vec![self.who.clone()];
        };
        let numbered = |number: i32| {
            let mut who = self.who.clone();
            who.person.name += &format!(" {}", last + number);
            who
        };
        (1..=count).map(numbered).collect()
    }
}

fn noting<T>(faults: &mut Vec<Fault>, result: Result<T, Vec<Fault>>) -> Option<T> {
    result.map_err(|found| faults.extend(found)).ok()
}

fn read_block<G: Playable>(rules: &G::Rules, table: &Value) -> Result<Arc<Block<G>>, Vec<Fault>> {
    let sheet = reader::read(table, &BESIDE_THE_SHEET)?;
    Ok(Block::new(rules, sheet).map_err(Fault::from)?)
}

fn checked_person(mut person: Person) -> Result<Person, Vec<Fault>> {
    if person.side.is_empty() {
        person.side = if person.player { "players" } else { "foes" }.into();
    }
    let mut faults = Vec::new();
    if person.name.is_empty() {
        faults.push(Fault::new("name", Error::MissingKey { key: "name" }));
    } else if let Err(why) = names::check_name(&person.name) {
        faults.push(Fault::new("name", why));
    }
    if let Err(why) = names::check_name(&person.side) {
        faults.push(Fault::new("side", why));
    }
    if person.notes.len() > NOTES_LENGTH {
        faults.push(Fault::new("notes", Error::NotesTooLong));
    }
    if faults.is_empty() {
        Ok(person)
    } else {
        Err(faults)
    }
}

/// A dotted key of a stat block, and its new value as typed. A value that starts with `+` adds to
/// a list of gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

/// A combatant with some keys changed, checked as if a file had it so.
pub fn restat<G: Playable>(
    rules: &G::Rules,
    who: &Combatant<G>,
    changes: &[Change],
) -> Result<Combatant<G>, Problems> {
    let mut table = stat_block::keys_of(&who.person, &who.block.sheet);
    for change in changes {
        change.make::<G>(&mut table)?;
    }
    Ok(CombatantEntry::<G>::of_table(rules, &who.person.name, &table)?.who)
}

impl Change<'_> {
    fn make<G: Playable>(self, table: &mut Value) -> Result<(), Problems> {
        let Self { path, text } = self;
        let top = tree::even_key(path.split('.').next().unwrap_or(path));
        if OF_THE_ENTRY.contains(&top.as_str()) {
            return Err(Error::NotInStatBlock { key: path.into() }.into());
        }
        if G::setting().gear_kind(&top).is_some() {
            let mut gear = stat_block::gear_list(table[&top].take());
            let added = text.strip_prefix('+').filter(|_| !path.contains('.'));
            gear.extend(added.map(tree::parse_value).transpose()?);
            table[&top] = gear.into();
            if added.is_some() {
                return Ok(());
            }
        }
        let value = stat_block::value_for(&top, text)?;
        stat_block::set(G::setting(), table, path, &value).map_err(|why| Problems::one(path, why))
    }
}

/// The whole number that a stat block states at a dotted path.
pub fn figure<G: Playable>(who: &Combatant<G>, path: &str) -> Option<i64> {
    let table = stat_block::write(G::setting(), &who.person, &who.block.sheet);
    let keys = path.split('.').map(tree::even_key);
    keys.fold(&table, |node, key| &node[key]).as_i64()
}
