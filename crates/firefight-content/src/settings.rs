//! The settings that are built in.

use firefight_rules::Setting;
use firefight_rules::serenity::{self, Serenity};
use firefight_rules::shadowrun::{self, Shadowrun};
use serde::Serialize;

use crate::setting::{DataFile, Field, GearKind, SettingData};

/// A stat block of any setting, for a party that is carried to an encounter of any game.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum AnySheet {
    Shadowrun(Box<shadowrun::Sheet>),
    Serenity(Box<serenity::Sheet>),
}

/// A setting whose data is built in.
pub trait KnownSetting: Setting {
    fn data() -> &'static SettingData;
    fn to_any(sheet: Self::Sheet) -> AnySheet;
    fn from_any(sheet: &AnySheet) -> Option<&Self::Sheet>;
}

impl KnownSetting for Shadowrun {
    fn data() -> &'static SettingData {
        &SHADOWRUN
    }

    fn to_any(sheet: Self::Sheet) -> AnySheet {
        AnySheet::Shadowrun(Box::new(sheet))
    }

    fn from_any(sheet: &AnySheet) -> Option<&Self::Sheet> {
        match sheet {
            AnySheet::Shadowrun(sheet) => Some(sheet),
            _ => None,
        }
    }
}

impl KnownSetting for Serenity {
    fn data() -> &'static SettingData {
        &SERENITY
    }

    fn to_any(sheet: Self::Sheet) -> AnySheet {
        AnySheet::Serenity(Box::new(sheet))
    }

    fn from_any(sheet: &AnySheet) -> Option<&Self::Sheet> {
        match sheet {
            AnySheet::Serenity(sheet) => Some(sheet),
            _ => None,
        }
    }
}

pub(crate) static SHADOWRUN: SettingData = SettingData {
    catalog: DataFile::new(include_str!("../data/shadowrun/catalog.toml")),
    templates: DataFile::new(include_str!("../data/shadowrun/templates.toml")),
    gear: &[
        GearKind::plain("weapons"),
        GearKind {
            add_on: Some("helmet"),
            is_mostly_single: true,
            ..GearKind::plain("armor")
        },
        GearKind {
            numbered_by: Some("force"),
            ..GearKind::plain("spells")
        },
    ],
    attributes: &[
        Field::new("body", &["bod", "b"]),
        Field::new("quickness", &["qui", "qck", "quick", "q"]),
        Field::new("strength", &["str", "s"]),
        Field::new("intelligence", &["int", "i"]),
        Field::new("willpower", &["wil", "will", "wp", "w"]),
        Field::optional("magic", &["mag", "magic rating"]),
        Field::optional("reaction", &["rea", "react", "r"]),
        Field::optional(
            "initiative_dice",
            &["init dice", "init d6", "initiative d6"],
        ),
    ],
    skills: &[
        Field::new("firearms", &["firearm"]),
        Field::new("armed_combat", &["armed"]),
        Field::new("unarmed_combat", &["unarmed"]),
        Field::new("sorcery", &["sorc"]),
        Field::new("throwing", &["throwing weapons"]),
        Field::new("biotech", &[]),
    ],
    example_damage: "6M Stun",
    example_ratings: "1..10",
    extras: &[
        Field::new(
            "armor.ballistic",
            &["bal", "ballistic armor", "armor ballistic", "armor b"],
        ),
        Field::new(
            "armor.impact",
            &["imp", "impact armor", "armor impact", "armor i"],
        ),
        Field::optional("wounds.physical", &[]),
        Field::optional("wounds.stun", &[]),
        Field::optional("wounds.treated", &[]),
        Field::new("karma", &["karma pool"]),
        Field::new("vision", &[]),
        Field::optional("eyes", &[]),
    ],
    bare_hands: &["fist"],
    opening_keys: &["ambush"],
};

static SERENITY: SettingData = SettingData {
    catalog: DataFile::new(include_str!("../data/serenity/catalog.toml")),
    templates: DataFile::new(include_str!("../data/serenity/templates.toml")),
    gear: &[GearKind::plain("weapons"), GearKind::plain("armor")],
    attributes: &[
        Field::new("agility", &["agi", "agl", "ag"]),
        Field::new("strength", &["str"]),
        Field::new("vitality", &["vit"]),
        Field::new("alertness", &["ale", "alert", "alr", "alt"]),
        Field::new("intelligence", &["int"]),
        Field::new("willpower", &["wil", "will", "wp"]),
    ],
    skills: &[
        Field::new("guns", &["gun"]),
        Field::new(
            "melee_weapon_combat",
            &["melee", "melee weapons", "melee combat"],
        ),
        Field::new("unarmed_combat", &["unarmed"]),
        Field::new("athletics", &["ath", "athl"]),
        Field::new("discipline", &["dis", "disc"]),
        Field::new("medical_expertise", &["medical", "medicine"]),
    ],
    example_damage: "2d6",
    example_ratings: "d2..d12",
    extras: &[
        Field::new("martial_artist", &[]),
        Field::new("plot_points", &["pp", "plot"]),
        Field::optional("wounds", &[]),
        Field::optional("effects", &[]),
    ],
    bare_hands: &["punch", "kick"],
    opening_keys: &[],
};
