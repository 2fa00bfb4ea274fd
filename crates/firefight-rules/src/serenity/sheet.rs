//! A stat block, in the form that an encounter file has it.

use firefight_dice::Dice;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::ladder::DieStep;
use crate::limits::{AMMO, DISTANCE, RATING, WOUNDS, positive, rating, within};
use crate::notation::{is_default, words};

words! { FireMode "fire mode" { Single "single", Burst "burst", Auto "auto" } }

fn average() -> DieStep {
    DieStep::AVERAGE
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    #[serde(default = "average")]
    pub agility: DieStep,
    #[serde(default = "average")]
    pub strength: DieStep,
    #[serde(default = "average")]
    pub vitality: DieStep,
    #[serde(default = "average")]
    pub alertness: DieStep,
    #[serde(default = "average")]
    pub intelligence: DieStep,
    #[serde(default = "average")]
    pub willpower: DieStep,
    #[serde(default, skip_serializing_if = "is_default")]
    pub martial_artist: bool,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub plot_points: Option<i32>,
    /// Life Points already lost.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<0, WOUNDS, _, _>"
    )]
    pub wounds: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<String>,
    /// The locations that show a wound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounded_in: Vec<String>,
    /// Toward the next Life Point.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub hours_rested: i32,
    /// Down, but no longer dying.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stabilised: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prone: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ducked: bool,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub aim: i32,
    /// Turns still to lose.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "rating"
    )]
    pub stunned: i32,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub skills: IndexMap<String, DieStep>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: Vec<Armor>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<Weapon>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armor {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(deserialize_with = "rating")]
    pub rating: i32,
    /// Zones, locations, or `all`.
    pub covers: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flexible: bool,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<{ -RATING }, RATING, _, _>"
    )]
    pub steps: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<Dice>,
    /// The difficulty of shrugging off a stun weapon.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "positive"
    )]
    pub stun: Option<i32>,
    /// The range increment. A melee weapon has none.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<1, DISTANCE, _, _>"
    )]
    pub range: Option<i32>,
    /// The feet within which a grenade does its full damage.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<1, 1000, _, _>"
    )]
    pub blast: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modes: Vec<FireMode>,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<1, 10, _, _>"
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
    pub two_handed: bool,
}
