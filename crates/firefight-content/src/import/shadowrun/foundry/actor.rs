//! An actor's figures, worked out as Foundry does. The totals that it stores are stale.

use serde_json::Value;

use super::item::Item;
use crate::import::error::ImportError;
use crate::import::json::{decimal, mentions, number, number_or_zero, text};
use crate::import::shadowrun::character::{Improvement, Skill, skill_key};
use crate::import::shadowrun::stat_block::Attribute;

pub(super) struct Actor<'a> {
    pub system: &'a Value,
    pub race: String,
    /// An NPC is a stat block: Foundry adds neither race nor implants to one.
    pub player: bool,
    pub items: Vec<Item<'a>>,
}

/// What a race adds to each `Attribute`, in their order.
fn racial_bonus(race: &str) -> [i64; 5] {
    match race {
        "dwarf" => [1, -1, 2, 0, 1],
        "elf" => [0, 1, 0, 0, 0],
        "ork" => [3, 0, 2, -1, 0],
        "troll" => [5, -1, 4, -2, -1],
        _ => [0; 5],
    }
}

fn racial_maximum(race: &str) -> Option<[i64; 5]> {
    match race {
        "human" => Some([6; 5]),
        "dwarf" => Some([7, 5, 8, 6, 7]),
        "elf" => Some([6, 7, 6, 6, 6]),
        "ork" => Some([9, 6, 8, 5, 6]),
        "troll" => Some([11, 5, 10, 4, 5]),
        _ => None,
    }
}

impl<'a> Actor<'a> {
    pub fn of_kind(&self, kind: &'a str) -> impl Iterator<Item = Item<'a>> {
        self.items
            .iter()
            .copied()
            .filter(move |item| item.kind == kind)
    }

    pub fn working(&self) -> impl Iterator<Item = Item<'a>> {
        self.items.iter().copied().filter(|item| item.is_working())
    }

    /// The implants and powers that change its figures.
    fn enhancements(&self) -> impl Iterator<Item = Item<'a>> {
        self.working().filter(|_| self.player)
    }

    /// What implants, powers and the sheet's own modifier add.
    pub fn bonus(&self, key: &str) -> i64 {
        number_or_zero(&self.system[key]["mod"])
            + self.enhancements().map(|item| item.bonus(key)).sum::<i64>()
    }

    /// It may be below 1.
    pub fn attribute(&self, attribute: Attribute) -> Result<i64, ImportError> {
        let key = attribute.key();
        let base = number(&self.system[key]["base"]).ok_or_else(|| ImportError::NoAttribute {
            key: format!("system.{key}.base"),
        })?;
        let natural = if self.player {
            self.natural(attribute, base)
        } else {
            base
        };
        Ok(natural + self.bonus(key))
    }

    /// An attribute with race and Edges, up to the race's maximum.
    fn natural(&self, attribute: Attribute, base: i64) -> i64 {
        let edges = |figure: &str| -> i64 {
            let of_attribute = self
                .of_kind("quality")
                .filter(|edge| edge.data["attribute"] == attribute.key());
            of_attribute.map(|edge| edge.figure(figure)).sum()
        };
        let index = attribute as usize;
        let natural = base + racial_bonus(&self.race)[index] + edges("attributeBonus");
        racial_maximum(&self.race).map_or(natural, |most| {
            natural.min(most[index] + edges("maximumBonus"))
        })
    }

    /// The Quickness that is kept out of Reaction.
    pub fn spared_quickness(&self) -> i64 {
        let spared = self.enhancements().filter(|item| item.spares_reaction());
        spared.map(|item| item.bonus("quickness")).sum()
    }

    pub fn initiative_dice(&self) -> i64 {
        let initiative = &self.system["initiative"];
        let own = if self.player {
            1
        } else {
            number(&initiative["dice"]).unwrap_or(1)
        };
        (own + number_or_zero(&initiative["mod"]) + self.bonus("initiativeDice")).max(1)
    }

    /// A character's Magic is at most the Essence that implants have left.
    pub fn magic(&self) -> i64 {
        let magic = &self.system["magic"];
        let stated = number_or_zero(&magic["value"]).max(0);
        if !self.player || matches!(text(&magic["type"]), "" | "none") {
            return stated;
        }
        let lost: f64 = self
            .items
            .iter()
            .filter(|item| item.is_installed())
            .map(|item| item.essence_cost())
            .sum();
        let essence = decimal(&self.system["essence"]["max"]).unwrap_or(6.0) - lost;
        // Tenths that sum to a whole point must not fall just short of it.
        stated.min((essence + 1e-9).max(0.0) as i64)
    }

    /// Older versions store the pool. Newer ones work it out from the Karma earned.
    pub fn karma_pool(&self) -> Option<i64> {
        let karma = &self.system["karma"];
        let earned = || {
            let at_first = if self.race == "human" { 1 } else { 2 };
            let tenth = (number_or_zero(&karma["total"]).max(0) + 9) / 10;
            at_first + tenth + number_or_zero(&karma["poolAdjust"])
                - number_or_zero(&karma["burned"])
        };
        number(&karma["pool"])
            .or_else(|| (self.player && karma.is_object()).then(earned))
            .map(|pool| pool.max(0))
    }

    /// The Power that bone lacing adds to a punch.
    pub fn punch_bonus(&self) -> i64 {
        self.enhancements()
            .map(|item| item.figure("unarmedPowerBonus"))
            .max()
            .unwrap_or(0)
            .max(0)
    }

    /// The slotted skillsofts that its skillwires can run.
    pub fn running_skillsofts(&self) -> Vec<Item<'a>> {
        let capacity = |wires: Item| {
            let is_plus = wires.data["skillwirePlus"] == true || mentions(wires.name, &["plus"]);
            wires.figure("rating") * if is_plus { 2 } else { 1 }
        };
        let wires = self
            .enhancements()
            .filter(|item| mentions(item.name, &["skillwire"]));
        let mut room = wires.map(capacity).max().unwrap_or(0);
        let mut running = Vec::new();
        for soft in self
            .of_kind("gear")
            .filter(|gear| gear.data["category"] == "skillsoft")
        {
            let is_active = matches!(text(&soft.data["grantedSkillCategory"]), "" | "active");
            if is_active
                && soft.data["slotted"] == true
                && (1..=room).contains(&soft.figure("rating"))
            {
                room -= soft.figure("rating");
                running.push(soft);
            }
        }
        running
    }

    /// Each skill with the dice that it rolls. A skillsoft takes the place of what was learnt.
    pub fn skills(&self) -> Vec<Skill<'a>> {
        let articulation: i64 = self
            .enhancements()
            .map(|item| item.figure("activeSkillDice") * item.levels())
            .sum();
        let granted = |soft: Item<'a>| Skill {
            name: text(&soft.data["grantedSkill"]),
            dice: soft.figure("rating") + articulation,
        };
        let chipped: Vec<Skill> = self.running_skillsofts().into_iter().map(granted).collect();
        let is_chipped = |skill: &Item| {
            let mut softs = chipped.iter();
            softs.any(|soft| soft.name.eq_ignore_ascii_case(skill.name))
        };
        let improvements: Vec<_> = self.enhancements().filter_map(improvement).collect();
        let learnt = self.of_kind("skill").filter(|skill| !is_chipped(skill));
        let learnt = learnt.map(|skill| learnt_skill(skill, &improvements, articulation));
        let mut skills: Vec<Skill> = learnt.collect();
        skills.extend(chipped);
        skills
    }
}

fn improvement(power: Item) -> Option<Improvement> {
    Some(Improvement {
        skill_key: skill_key(power.improved_skill()?),
        dice: power.levels(),
    })
}

/// Enhanced Articulation adds only to an active skill.
fn learnt_skill<'a>(item: Item<'a>, improvements: &[Improvement], articulation: i64) -> Skill<'a> {
    let dice = number(&item.data["rating"]).unwrap_or(1).max(0);
    let name = item.name;
    let mut skill = Skill { name, dice }.improved(improvements);
    let category = text(&item.data["category"]);
    if dice > 0 && !["knowledge", "language", "special"].contains(&category) {
        skill.dice += articulation;
    }
    skill
}
