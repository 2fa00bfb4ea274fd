//! One of an actor's items, with the figures that Foundry works out for it.

use firefight_rules::names;
use serde_json::Value;

use crate::import::json::{decimal, list, mentions, number, number_or_zero, text};
use crate::import::shadowrun::stat_block::Armor;

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub kind: &'a str,
    pub data: &'a Value,
    pub effects: &'a [Value],
}

impl<'a> Item<'a> {
    pub fn new(item: &'a Value) -> Self {
        let kind = text(&item["type"]);
        Self {
            id: text(&item["_id"]),
            name: text(&item["name"]),
            // Older versions of the system spell it in camel case.
            kind: if names::fold(kind) == "adeptpower" {
                "adept_power"
            } else {
                kind
            },
            data: &item["system"],
            effects: list(&item["effects"]),
        }
    }

    pub fn is_power(self) -> bool {
        self.kind == "adept_power"
    }

    pub fn is_installed(self) -> bool {
        matches!(self.kind, "cyberware" | "bioware") && self.data["installed"] != false
    }

    /// An adept's power, or an implant that is installed and switched on.
    pub fn is_working(self) -> bool {
        let dormant = self.data["triggered"] == true && self.data["active"] != true;
        self.is_power() || (self.is_installed() && !dormant && self.data["switchedOff"] != true)
    }

    pub fn figure(self, key: &str) -> i64 {
        number_or_zero(&self.data[key])
    }

    /// How many times its bonuses count. Cyberware's are for the whole implant.
    pub fn levels(self) -> i64 {
        match self.kind {
            "adept_power" => self.figure("level").clamp(1, 100),
            "bioware" => self.figure("rating").clamp(1, 100),
            _ => 1,
        }
    }

    /// What it adds to an attribute, to `reaction` or to `initiativeDice`.
    pub fn bonus(self, key: &str) -> i64 {
        match number_or_zero(&self.data["attributeMods"][key]) {
            // Older files give its dice only in its name.
            0 if key == "initiativeDice"
                && self.is_power()
                && mentions(self.name, &["increased reflexes"]) =>
            {
                self.name
                    .chars()
                    .find_map(|c| c.to_digit(10))
                    .map_or(self.levels(), i64::from)
            }
            each => each * self.levels(),
        }
    }

    /// Whether the Quickness that it gives is kept out of Reaction.
    pub fn spares_reaction(self) -> bool {
        let is_muscle = mentions(self.name, &["muscle replacement", "muscle augmentation"]);
        self.data["noReactionBonus"] == true || (self.kind == "cyberware" && is_muscle)
    }

    /// The parts of cybereyes and the like that are switched on.
    pub fn modules(self) -> impl Iterator<Item = &'a Value> {
        list(&self.data["modules"])
            .iter()
            .filter(|module| module["active"] != false)
    }

    pub fn is_smartlink(self) -> bool {
        let helps = |part: &Value| number_or_zero(&part["combatTnMod"]) < 0;
        helps(self.data)
            || self.modules().any(helps)
            || mentions(self.name, &["smartlink", "smartgun link"])
    }

    /// The skill that Improved Ability adds to. Unless it is set, it is in the name's brackets.
    pub fn improved_skill(self) -> Option<&'a str> {
        let bracketed = || self.name.split_once('(')?.1.strip_suffix(')');
        match text(&self.data["improvedSkill"]) {
            _ if !self.is_power() => None,
            "" => bracketed().filter(|_| mentions(self.name, &["improved ability"])),
            skill => Some(skill),
        }
    }

    /// The row for its rating, if it has a table of them. With none, bioware has the nearest and
    /// cyberware the last.
    fn rated(self) -> &'a Value {
        let rows = list(&self.data["ratingStats"]);
        let rating = number(&self.data["rating"]).unwrap_or(1);
        let gap = |row: &&Value| (number_or_zero(&row["rating"]) - rating).abs();
        let nearest = rows
            .iter()
            .min_by_key(gap)
            .filter(|row| self.kind == "bioware" || gap(row) == 0);
        nearest.or(rows.last()).unwrap_or(self.data)
    }

    pub fn implant_armor(self) -> Armor {
        let figures = if self.kind == "bioware" {
            self.rated()
        } else {
            self.data
        };
        let rating = |key: &str| number_or_zero(&figures[key]);
        Armor::new(self.name, rating("armorBallistic"), rating("armorImpact"))
    }

    /// The Essence that an implant costs a magician, who pays for bioware too.
    pub fn essence_cost(self) -> f64 {
        let grade = text(&self.data["grade"]);
        if self.kind == "bioware" {
            let cost = decimal(&self.rated()["bodyCost"]).unwrap_or(0.25);
            return if grade == "cultured" {
                cost * 0.75
            } else {
                cost
            };
        }
        let modules: f64 = self
            .modules()
            .filter_map(|module| decimal(&module["essenceCost"]))
            .sum();
        let past_capacity = (modules - decimal(&self.data["capacity"]).unwrap_or(0.0)).max(0.0);
        let cost = match self.data["cranialDeck"] == true {
            true => cranial_deck_cost(&self.data["deck"]),
            false => decimal(&self.rated()["essenceCost"]).unwrap_or(0.5) + past_capacity,
        };
        let share = match grade {
            "alpha" if cost > 0.0 => 0.8,
            "beta" if cost > 0.0 => 0.6,
            _ => return cost,
        };
        ((cost * share * 100.0 - 1e-6).ceil() / 100.0).max(0.05)
    }
}

fn cranial_deck_cost(deck: &Value) -> f64 {
    let parts = [("hardening", 0.3), ("ioSpeed", 0.1), ("response", 0.2)];
    let fitted: f64 = parts
        .iter()
        .filter(|(part, _)| number_or_zero(&deck[part]) > 0)
        .map(|(_, cost)| cost)
        .sum();
    match number_or_zero(&deck["mpcp"]) {
        ..=0 => 0.0,
        mpcp => mpcp as f64 / 10.0 + 0.4 + fitted,
    }
}
