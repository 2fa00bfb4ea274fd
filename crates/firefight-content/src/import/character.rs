//! A Shadowrun character in the rulebook's terms, on its way to a stat block. Both importers fill one in.

use firefight_rules::shadowrun::{Rules, ShadowrunHouse};
use firefight_rules::{limits, names};
use serde_json::{Value, json};

use super::json::{has_phrase, list, mentions, number_or_zero, text};
use crate::document::even_key;
use crate::{Playable, rulebook};

pub(super) const ATTRIBUTES: [&str; 5] =
    ["body", "quickness", "strength", "intelligence", "willpower"];

/// Implants and powers that do more in a fight than a stat block's figures hold.
const FURTHER_EFFECTS: [(&[&str], &str); 7] = [
    (&["dermal"], "its dice against Physical damage"),
    (
        &["pain resistance", "damage compensator", "pain editor"],
        "its relief from wound modifiers",
    ),
    (&["combat sense"], "its dice to dodge and parry"),
    (&["tactical computer"], "its bonus to initiative"),
    (&["flare"], "its help against glare"),
    (&["bone lac"], "its choice of a Physical punch"),
    (
        &["cyberarm", "cyberleg", "cyberlimb", "cybertorso"],
        "a limb's own attributes and armor",
    ),
];

/// The catalog entry with just this name.
pub(super) fn in_catalog(kind: &str, name: &str) -> Option<&'static Value> {
    let key = names::fold(name);
    let is_named = |item: &&Value| {
        list(&item["also"])
            .iter()
            .chain([&item["name"]])
            .any(|known| names::fold(text(known)) == key)
    };
    ShadowrunHouse::data()
        .catalog
        .list(kind)
        .iter()
        .find(is_named)
}

pub(super) fn skill_key(name: &str) -> String {
    match even_key(name).replace('.', "").as_str() {
        "throwing_weapons" | "thrown_weapons" => "throwing".into(),
        "projectile" | "projectiles" | "project_weapons" => "projectile_weapons".into(),
        key => key.into(),
    }
}

/// The kinds of vision that some implants or powers are named for.
fn vision_of(names: &[&str]) -> Vec<&'static str> {
    let is_given = |kind: &&str| names.iter().any(|name| mentions(name, &[kind]));
    ["low_light", "thermographic"]
        .into_iter()
        .filter(is_given)
        .collect()
}

pub(super) struct Armor<'a> {
    pub name: &'a str,
    pub ballistic: i64,
    pub impact: i64,
}

pub(super) struct Character {
    pub table: Value,
    /// The built-in rules, for the notes. The fight's own rules convert the weapons.
    pub rules: Rules,
    name: String,
    notes: Vec<String>,
    left_out: Vec<String>,
}

impl Character {
    pub fn new(name: &str, player: bool) -> Self {
        let side = if player { "runners" } else { "foes" };
        Self {
            table: json!({
                "name": name, "side": side, "player": player,
                "skills": {}, "armor": [], "weapons": [], "spells": [],
            }),
            name: name.into(),
            rules: rulebook::built_in::<ShadowrunHouse>(),
            notes: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.notes.push(format!("{}: {text}.", self.name));
    }

    pub fn leave_out(&mut self, name: &str, why: &str) {
        self.left_out.push(format!("{name} ({why})"));
    }

    pub fn finish(mut self) -> (Value, Vec<String>) {
        for item in std::mem::take(&mut self.left_out) {
            self.note(format!("left out {item}"));
        }
        (self.table, self.notes)
    }

    /// Sets the five attributes, and gives them as they were set.
    pub fn attributes(&mut self, sums: [i64; 5]) -> [i64; 5] {
        for (key, sum) in ATTRIBUTES.into_iter().zip(sums) {
            if sum < 1 {
                self.note(format!("warning: {key} sums to {sum}, and becomes 1"));
            }
            self.table[key] = sum.max(1).into();
        }
        sums.map(|sum| sum.max(1))
    }

    /// Natural vision is the race's and an adept's. Implanted eyes take its place.
    pub fn eyes(&mut self, race: &str, implants: &[&str], powers: &[&str]) {
        let born = match race.to_lowercase().as_str() {
            "elf" | "ork" => "low_light",
            "dwarf" | "troll" => "thermographic",
            _ => "",
        };
        if race.eq_ignore_ascii_case("troll") {
            self.leave_out(
                "a troll's reach and dermal armor",
                "add them by hand if your table uses them",
            );
        }
        let natural = vision_of(&[powers, &[born]].concat());
        let fitted = vision_of(implants);
        let replaced = implants
            .iter()
            .any(|name| mentions(name, &["cybereye", "eye cyber replac"]));
        if replaced || !fitted.is_empty() {
            for lost in natural.iter().filter(|kind| !fitted.contains(kind)) {
                self.leave_out(
                    &format!("natural {} vision", names::spaced(lost)),
                    "implants take its place",
                );
            }
            self.table["vision"] = json!(fitted);
        } else if !natural.is_empty() {
            self.table["vision"] = json!(natural);
            self.table["eyes"] = "natural".into();
        }
    }

    /// Lists what is lost of an implant or a power. `counted` is whether the file's figures for it were used.
    pub fn account_for(&mut self, name: &str, counted: bool) {
        let counted = counted || !vision_of(&[name]).is_empty();
        let further = FURTHER_EFFECTS
            .iter()
            .find(|(words, _)| has_phrase(name, words))
            .map(|&(_, effect)| effect);
        match (counted, further) {
            (true, Some(effect)) => self.leave_out(&format!("part of {name}"), effect),
            (true, None) => self.note(format!(
                "{name} counts only for what it adds to the stat block"
            )),
            (false, effect) => self.leave_out(
                name,
                effect.unwrap_or("it changes no figure of the stat block"),
            ),
        }
    }

    /// Keeps the skills that a fight can use. It follows the weapons, which may name more.
    pub fn skills<'a>(&mut self, skills: impl IntoIterator<Item = (&'a str, i64)>) {
        let mut unused = Vec::new();
        for (name, rating) in skills {
            let key = skill_key(name);
            let wielded = list(&self.table["weapons"])
                .iter()
                .any(|weapon| weapon["skill"] == key);
            if wielded
                || key == "projectile_weapons"
                || ShadowrunHouse::data()
                    .skills
                    .iter()
                    .any(|skill| skill.0 == key)
            {
                self.table["skills"][&key] = rating
                    .max(number_or_zero(&self.table["skills"][&key]))
                    .into();
            } else {
                unused.push(name);
            }
        }
        if !unused.is_empty() {
            self.leave_out(&unused.join(", "), "skills that no fight uses");
        }
    }

    /// Adds to `weapons`, `spells` or `armor`.
    pub fn push(&mut self, kind: &str, mut item: Value) {
        let name = text(&item["name"]).to_owned();
        let taken = |name: &str| {
            ["weapons", "spells"]
                .iter()
                .flat_map(|kind| list(&self.table[kind]))
                .any(|other| names::fold(text(&other["name"])) == names::fold(name))
        };
        if kind != "armor" && taken(&name) {
            item["name"] = (2..)
                .map(|copy| format!("{name} {copy}"))
                .find(|name| !taken(name))
                .into();
            self.note(format!("a second {name} is named {}", item["name"]));
        }
        let most = if kind == "spells" {
            limits::SPELLS
        } else {
            limits::WEAPONS
        };
        match self.table[kind]
            .as_array_mut()
            .filter(|items| items.len() < most)
        {
            Some(items) => items.push(item),
            None => self.leave_out(&name, &format!("past the limit of {most}")),
        }
    }

    /// A piece that counts if it is the best.
    pub fn wear(&mut self, armor: &Armor) {
        if armor.ballistic <= 0 && armor.impact <= 0 {
            return self.leave_out(armor.name, "it has no armor rating");
        }
        let piece = json!({ "name": armor.name, "ballistic": armor.ballistic.max(0), "impact": armor.impact.max(0) });
        self.push("armor", piece);
    }

    /// Pieces that all add to the best one. A stat block adds only one, as a helmet, so they are summed into it.
    pub fn wear_layers(&mut self, layers: &[Armor]) {
        let layers: Vec<&Armor> = layers
            .iter()
            .filter(|layer| layer.ballistic > 0 || layer.impact > 0)
            .collect();
        if layers.is_empty() {
            return;
        }
        let name = names::list(layers.iter().map(|layer| layer.name), "and");
        let ballistic: i64 = layers.iter().map(|layer| layer.ballistic.max(0)).sum();
        let impact: i64 = layers.iter().map(|layer| layer.impact.max(0)).sum();
        self.push(
            "armor",
            json!({ "name": name, "ballistic": ballistic, "impact": impact, "helmet": true }),
        );
    }
}
