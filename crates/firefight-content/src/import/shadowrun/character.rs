//! A Shadowrun character on the way to a stat block, with notes of what did not fit.

use std::fmt::Display;

use firefight_rules::{limits, names};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::stat_block::{Armor, Attribute, Spell, StatBlock, Weapon};
use crate::import::error::ImportError;
use crate::settings::SHADOWRUN;
use crate::{reader, tree};

/// Why things are left out.
pub(super) const GM_PLAYS_GEAR: &str = "gear, which the GM plays";
pub(super) const SPARE_AMMUNITION: &str = "spare ammunition";
pub(super) const AS_BONUS_DICE: &str = "give its dice as bonus dice";

/// What the catalog says of the gear with just this name.
pub(super) fn in_catalog<T: DeserializeOwned>(kind: &str, name: &str) -> Option<T> {
    reader::read_part(SHADOWRUN.catalog_entry(kind, name)?).ok()
}

pub(super) fn skill_key(name: &str) -> String {
    match tree::even_key(name).replace('.', "").as_str() {
        "throwing_weapons" | "thrown_weapons" => "throwing".into(),
        "projectile" | "projectiles" | "project_weapons" => "projectile_weapons".into(),
        key => key.into(),
    }
}

/// A skill by the file's name for it.
pub(super) struct Skill<'a> {
    pub name: &'a str,
    pub dice: i64,
}

/// The dice that an adept's power adds to a skill.
pub(super) struct Improvement {
    pub skill_key: String,
    pub dice: i64,
}

impl Skill<'_> {
    /// An adept at most doubles a skill.
    #[must_use]
    pub fn improved(self, improvements: &[Improvement]) -> Self {
        let key = skill_key(self.name);
        let own = improvements.iter().filter(|one| one.skill_key == key);
        let added: i64 = own.map(|one| one.dice).sum();
        Self {
            dice: self.dice + added.min(self.dice),
            ..self
        }
    }
}

pub(in crate::import) struct Character {
    pub(super) block: StatBlock,
    remarks: Vec<String>,
    left_out: Vec<String>,
}

impl Character {
    pub fn table(&self) -> Value {
        let mut table = tree::of(&self.block);
        drop_unstated(&mut table);
        table
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let notes = self.remarks.iter().chain(&self.left_out);
        notes.map(|note| format!("{}: {note}.", self.block.name))
    }

    pub(super) fn new(name: &str, player: bool) -> Self {
        Self {
            block: StatBlock {
                name: name.into(),
                side: if player { "runners" } else { "foes" },
                player,
                ..StatBlock::default()
            },
            remarks: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, text: impl Display) {
        self.remarks.push(text.to_string());
    }

    pub(super) fn leave_out(&mut self, what: impl Display, why: impl Display) {
        self.left_out.push(format!("left out {what} ({why})"));
    }

    pub(super) fn leave_out_totem(&mut self, totem: &str) {
        if !totem.is_empty() {
            self.leave_out(format!("the {totem} totem"), AS_BONUS_DICE);
        }
    }

    pub(super) fn leave_out_accessory(&mut self, accessory: &str, weapon: &str) {
        let why = format!("fitted to {weapon}, whose own figures are kept");
        self.leave_out(accessory, why);
    }

    pub(super) fn set_attributes(
        &mut self,
        sum_of: impl Fn(Attribute) -> Result<i64, ImportError>,
    ) -> Result<(), ImportError> {
        self.block.body = self.at_least_one(Attribute::Body, &sum_of)?;
        self.block.quickness = self.at_least_one(Attribute::Quickness, &sum_of)?;
        self.block.strength = self.at_least_one(Attribute::Strength, &sum_of)?;
        self.block.intelligence = self.at_least_one(Attribute::Intelligence, &sum_of)?;
        self.block.willpower = self.at_least_one(Attribute::Willpower, &sum_of)?;
        Ok(())
    }

    fn at_least_one(
        &mut self,
        attribute: Attribute,
        sum_of: impl Fn(Attribute) -> Result<i64, ImportError>,
    ) -> Result<i64, ImportError> {
        let sum = sum_of(attribute)?;
        if sum < 1 {
            let key = attribute.key();
            self.note(format!("warning: {key} sums to {sum}, and becomes 1"));
        }
        Ok(sum.max(1))
    }

    /// It follows the attributes. `spared` is the Quickness that does not count toward it.
    pub(super) fn set_reaction(&mut self, spared: i64, bonus: i64) {
        let quickness = (self.block.quickness - spared).max(0);
        self.block.reaction = ((quickness + self.block.intelligence) / 2 + bonus).max(0);
    }

    /// Keeps the skills that a fight can use. It follows the weapons, which may name more.
    pub(super) fn set_skills<'a>(&mut self, skills: impl IntoIterator<Item = Skill<'a>>) {
        let mut unused = Vec::new();
        for skill in skills {
            let key = skill_key(skill.name);
            if self.has_use_for(&key) {
                let dice = self.block.skills.entry(key).or_insert(0);
                *dice = skill.dice.max(*dice);
            } else {
                unused.push(skill.name);
            }
        }
        if !unused.is_empty() {
            self.leave_out(unused.join(", "), "skills that no fight uses");
        }
    }

    fn has_use_for(&self, skill: &str) -> bool {
        let mut weapons = self.block.weapons.iter();
        skill == "projectile_weapons"
            || SHADOWRUN.skills.iter().any(|known| known.key == skill)
            || weapons.any(|weapon| weapon.fittings.skill.as_deref() == Some(skill))
    }

    pub(super) fn push_weapon(&mut self, mut weapon: Weapon) {
        if self.has_room(&weapon.name, self.block.weapons.len(), limits::WEAPONS) {
            weapon.name = self.unused_name(weapon.name);
            self.block.weapons.push(weapon);
        }
    }

    pub(super) fn push_spell(&mut self, mut spell: Spell) {
        if self.has_room(&spell.name, self.block.spells.len(), limits::SPELLS) {
            spell.name = self.unused_name(spell.name);
            self.block.spells.push(spell);
        }
    }

    /// A piece that counts if it is the best.
    pub(super) fn wear(&mut self, armor: Armor) {
        if armor.total() == 0 {
            self.leave_out(armor.name, "it has no armor rating");
        } else if self.has_room(&armor.name, self.block.armor.len(), limits::WEAPONS) {
            self.block.armor.push(armor);
        }
    }

    /// Pieces that all add to the best one. A stat block adds only one, as a helmet, so they are
    /// summed into it.
    pub(super) fn wear_layers(&mut self, mut layers: Vec<Armor>) {
        layers.retain(|layer| layer.total() > 0);
        if !layers.is_empty() {
            self.wear(Armor {
                name: names::list(layers.iter().map(|layer| &layer.name), "and"),
                ballistic: layers.iter().map(|layer| layer.ballistic).sum(),
                impact: layers.iter().map(|layer| layer.impact).sum(),
                helmet: true,
            });
        }
    }

    fn has_room(&mut self, name: &str, held: usize, most: usize) -> bool {
        if held >= most {
            self.leave_out(name, format!("past the limit of {most}"));
        }
        held < most
    }

    /// Weapons and spells are chosen by name, so a second of one name is numbered.
    fn unused_name(&mut self, name: String) -> String {
        let weapons = self.block.weapons.iter().map(|weapon| &weapon.name);
        let spells = self.block.spells.iter().map(|spell| &spell.name);
        let taken: Vec<String> = weapons
            .chain(spells)
            .map(|name| names::fold(name))
            .collect();
        let mut unused = name.clone();
        let mut copy = 1;
        while taken.contains(&names::fold(&unused)) {
            copy += 1;
            unused = format!("{name} {copy}");
        }
        if copy > 1 {
            self.note(format!("a second {name} is named {unused:?}"));
        }
        unused
    }
}

/// A file has no way to say "none" but to leave the key out.
fn drop_unstated(value: &mut Value) {
    match value {
        Value::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(drop_unstated);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_unstated),
        _ => {}
    }
}
