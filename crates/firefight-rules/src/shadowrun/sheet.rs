//! A stat block, in the form that an encounter file has it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::damage::{DamageCode, Drain, Wound};
use crate::limits::{AMMO, WOUNDS, positive, rating, within};
use crate::notation::{is_default, words};

words! { FireMode "fire mode" { SemiAuto "SA", SingleShot "SS", Burst "BF", FullAuto "FA" } }
words! {
    Load "ammunition" {
        Regular "regular", Rubber "rubber", Flechette "flechette", Explosive "explosive",
        Apds "apds",
    }
}
words! {
    SpellKind "kind of spell" {
        Mana "mana", Physical "physical", Manipulation "manipulation",
    }
}
words! { Vision "vision" { Normal "normal", LowLight "low_light", Thermographic "thermographic" } }
words! { Eyes "kind of eyes" { Artificial "artificial", Natural "natural" } }

fn average() -> i32 {
    3
}

fn one() -> i32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    #[serde(default = "average", deserialize_with = "positive")]
    pub body: i32,
    #[serde(default = "average", deserialize_with = "positive")]
    pub quickness: i32,
    #[serde(default = "average", deserialize_with = "positive")]
    pub strength: i32,
    #[serde(default = "average", deserialize_with = "positive")]
    pub intelligence: i32,
    #[serde(default = "average", deserialize_with = "positive")]
    pub willpower: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub magic: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub reaction: Option<i32>,
    #[serde(default = "one", deserialize_with = "within::<0, 10, _, _>")]
    pub initiative_dice: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub karma: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vision: Vec<Vision>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub eyes: Eyes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: Boxes,
    /// `partial`, or the name of a barrier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prone: bool,
    /// Wholly behind their barrier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ducked: bool,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub recoil: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub aim: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub sustained: i32,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub karma_spent: i32,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub skills: IndexMap<String, Rating>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: Vec<Armor>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<Weapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Spell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rating(#[serde(deserialize_with = "rating")] pub i32);

/// Boxes filled on each track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Boxes {
    #[serde(deserialize_with = "within::<0, WOUNDS, _, _>")]
    pub physical: i32,
    #[serde(deserialize_with = "within::<0, WOUNDS, _, _>")]
    pub stun: i32,
    /// First aid has done what it can for these wounds.
    #[serde(skip_serializing_if = "is_default")]
    pub treated: bool,
    /// A Deadly wound that will get no worse.
    #[serde(skip_serializing_if = "is_default")]
    pub stabilised: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Armor {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(deserialize_with = "rating")]
    pub ballistic: i32,
    #[serde(deserialize_with = "rating")]
    pub impact: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub hardened: bool,
    /// Adds to the best other piece.
    #[serde(skip_serializing_if = "is_default")]
    pub helmet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    pub class: String,
    pub damage: DamageCode,
    /// The damage code is the rulebook's, and wants converting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub converted: Option<Conversion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modes: Vec<FireMode>,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "positive"
    )]
    pub rof: Option<i32>,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<1, AMMO, _, _>"
    )]
    pub ammo: Option<i32>,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<0, AMMO, _, _>"
    )]
    pub loaded: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub load: Load,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub recoil_compensation: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub accessories: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub smartlink: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub smart_goggles: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub laser_sight: bool,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub reach: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edged: bool,
}

/// What an import made of the rulebook's code.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversion {
    pub from: DamageCode,
    pub to: DamageCode,
}

impl Weapon {
    /// The code that each fight's rules convert. Once an imported code has been edited, the edit
    /// stands.
    pub(super) fn book_code(&self) -> Option<DamageCode> {
        let imported = self
            .converted
            .filter(|converted| converted.to == self.damage);
        imported
            .map(|converted| converted.from)
            .or(self.book.then_some(self.damage))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spell {
    pub name: String,
    pub kind: SpellKind,
    pub damage: Wound,
    /// The caster's Magic, unless stated.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "positive"
    )]
    pub force: Option<i32>,
    pub drain: Drain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: bool,
}
