//! What both importers fill in: the keys of a stat block, before the reader has checked them.

use firefight_rules::shadowrun::{DamageCode, Drain, Wound};
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Clone, Copy)]
pub(super) enum Attribute {
    Body,
    Quickness,
    Strength,
    Intelligence,
    Willpower,
}

impl Attribute {
    pub const KEYS: [&str; 5] = ["body", "quickness", "strength", "intelligence", "willpower"];

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}

#[derive(Default, Serialize)]
pub(super) struct StatBlock {
    pub name: String,
    pub side: &'static str,
    pub player: bool,
    pub body: i64,
    pub quickness: i64,
    pub strength: i64,
    pub intelligence: i64,
    pub willpower: i64,
    pub magic: i64,
    pub reaction: i64,
    pub initiative_dice: i64,
    pub karma: Option<i64>,
    pub vision: Vec<&'static str>,
    pub eyes: Option<&'static str>,
    pub wounds: Wounds,
    pub skills: IndexMap<String, i64>,
    pub armor: Vec<Armor>,
    pub weapons: Vec<Weapon>,
    pub spells: Vec<Spell>,
}

#[derive(Default, Serialize)]
pub(super) struct Wounds {
    pub physical: i64,
    pub stun: i64,
}

#[derive(Serialize)]
pub(super) struct Armor {
    pub name: String,
    pub ballistic: i64,
    pub impact: i64,
    pub helmet: bool,
}

impl Armor {
    /// A rating below nothing is none.
    pub fn new(name: &str, ballistic: i64, impact: i64) -> Self {
        Self {
            name: name.into(),
            ballistic: ballistic.max(0),
            impact: impact.max(0),
            helmet: false,
        }
    }

    pub fn total(&self) -> i64 {
        self.ballistic + self.impact
    }
}

#[derive(Serialize)]
pub(super) struct Weapon {
    pub name: String,
    pub class: String,
    pub damage: DamageCode,
    pub converted: Option<Conversion>,
    pub edged: bool,
    pub modes: Vec<&'static str>,
    #[serde(flatten)]
    pub fittings: Fittings,
}

#[derive(Serialize)]
pub(super) struct Conversion {
    pub from: DamageCode,
    pub to: DamageCode,
}

/// The keys of a weapon that go from the file to the stat block as they are.
#[derive(Default, Serialize)]
pub(super) struct Fittings {
    pub skill: Option<String>,
    pub reach: i64,
    pub ammo: Option<i64>,
    pub loaded: Option<i64>,
    pub load: Option<&'static str>,
    pub recoil_compensation: i64,
    pub smartlink: bool,
    pub smart_goggles: bool,
    pub laser_sight: bool,
}

#[derive(Serialize)]
pub(super) struct Spell {
    pub name: String,
    pub kind: String,
    pub damage: Wound,
    pub drain: Drain,
    pub force: i64,
    pub area: bool,
}
