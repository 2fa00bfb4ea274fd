//! The games, and the data that is built in for each. A new game is added here.

use std::str::FromStr;
use std::sync::OnceLock;

use firefight_rules::serenity::SerenityHouse;
use firefight_rules::shadowrun::ShadowrunHouse;
use firefight_rules::{Game, Refusal, names};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Shadowrun,
    Serenity,
}

/// Runs generic code for a [`System`], with the game's type under the name given.
#[macro_export]
macro_rules! with_game {
    ($system:expr, $game:ident => $body:expr) => {
        match $system {
            $crate::System::Shadowrun => {
                type $game = $crate::ShadowrunHouse;
                $body
            }
            $crate::System::Serenity => {
                type $game = $crate::SerenityHouse;
                $body
            }
        }
    };
}

impl System {
    pub const ALL: [Self; 2] = [Self::Shadowrun, Self::Serenity];

    pub fn name(self) -> &'static str {
        with_game!(self, G => G::NAME)
    }

    pub fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
    }
}

impl FromStr for System {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Ok(Self::ALL[names::find("game", name, Self::ALL.map(Self::name))?])
    }
}

/// Encounters that can be named in place of a file. Each game's own name is its full fight.
pub const SAMPLES: [(&str, &str); 4] = [
    ("shadowrun", include_str!("../data/shadowrun/sample.toml")),
    ("serenity", include_str!("../data/serenity/sample.toml")),
    ("example", include_str!("../data/shadowrun/example.toml")),
    ("practice", include_str!("../data/serenity/example.toml")),
];

/// A built-in file, parsed the first time that it is wanted.
pub struct DataFile {
    pub text: &'static str,
    tree: OnceLock<Value>,
}

impl DataFile {
    const fn new(text: &'static str) -> Self {
        Self {
            text,
            tree: OnceLock::new(),
        }
    }

    pub fn tree(&self) -> &Value {
        self.tree
            .get_or_init(|| toml::from_str(self.text).expect("built-in files are tested"))
    }

    /// The entries of one of its lists.
    pub fn list(&self, key: &str) -> &[Value] {
        self.tree()[key].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn names(&self, key: &str) -> impl Iterator<Item = &str> + Clone {
        self.list(key)
            .iter()
            .filter_map(|item| item["name"].as_str())
    }
}

pub struct GameData {
    pub rules: DataFile,
    pub catalog: DataFile,
    pub templates: DataFile,
    /// The keys of a stat block that hold gear.
    pub gear: &'static [&'static str],
    /// Weapons that everyone has without listing them.
    pub bare_hands: &'static [&'static str],
    /// The figures that a form or a roster asks for, each with its usual abbreviations.
    pub attributes: &'static [(&'static str, &'static [&'static str])],
    pub skills: &'static [(&'static str, &'static [&'static str])],
    /// Other keys that a roster may have as columns.
    pub extras: &'static [(&'static str, &'static [&'static str])],
}

/// A game with its built-in data.
pub trait Playable: firefight_rules::Lasting + firefight_rules::form::AttackForm {
    const SYSTEM: System;

    fn data() -> &'static GameData;
}

impl Playable for ShadowrunHouse {
    const SYSTEM: System = System::Shadowrun;

    fn data() -> &'static GameData {
        static DATA: GameData = GameData {
            rules: DataFile::new(include_str!("../data/shadowrun/rules.toml")),
            catalog: DataFile::new(include_str!("../data/shadowrun/catalog.toml")),
            templates: DataFile::new(include_str!("../data/shadowrun/templates.toml")),
            gear: &["weapons", "armor", "spells"],
            bare_hands: &["fist"],
            attributes: &[
                ("body", &["bod", "b"]),
                ("quickness", &["qui", "qck", "quick", "q"]),
                ("strength", &["str", "s"]),
                ("intelligence", &["int", "i"]),
                ("willpower", &["wil", "will", "wp", "w"]),
                ("magic", &["mag", "magic rating"]),
                ("reaction", &["rea", "react", "r"]),
                (
                    "initiative_dice",
                    &["init dice", "init d6", "initiative d6"],
                ),
            ],
            skills: &[
                ("firearms", &["firearm"]),
                ("armed_combat", &["armed"]),
                ("unarmed_combat", &["unarmed"]),
                ("sorcery", &["sorc"]),
                ("throwing", &["throwing weapons"]),
                ("biotech", &[]),
            ],
            extras: &[
                (
                    "armor.ballistic",
                    &[
                        "ballistic",
                        "bal",
                        "ballistic armor",
                        "armor ballistic",
                        "armor b",
                    ],
                ),
                (
                    "armor.impact",
                    &["impact", "imp", "impact armor", "armor impact", "armor i"],
                ),
                ("wounds.physical", &["physical"]),
                ("wounds.stun", &["stun"]),
                ("wounds.treated", &["treated"]),
                ("karma", &["karma pool"]),
                ("vision", &[]),
                ("eyes", &[]),
            ],
        };
        &DATA
    }
}

impl Playable for SerenityHouse {
    const SYSTEM: System = System::Serenity;

    fn data() -> &'static GameData {
        static DATA: GameData = GameData {
            rules: DataFile::new(include_str!("../data/serenity/rules.toml")),
            catalog: DataFile::new(include_str!("../data/serenity/catalog.toml")),
            templates: DataFile::new(include_str!("../data/serenity/templates.toml")),
            gear: &["weapons", "armor"],
            bare_hands: &["punch", "kick"],
            attributes: &[
                ("agility", &["agi", "agl", "ag"]),
                ("strength", &["str"]),
                ("vitality", &["vit"]),
                ("alertness", &["ale", "alert", "alr", "alt"]),
                ("intelligence", &["int"]),
                ("willpower", &["wil", "will", "wp"]),
            ],
            skills: &[
                ("guns", &["gun"]),
                (
                    "melee_weapon_combat",
                    &["melee", "melee weapons", "melee combat"],
                ),
                ("unarmed_combat", &["unarmed"]),
                ("athletics", &["ath", "athl"]),
                ("discipline", &["dis", "disc"]),
                ("medical_expertise", &["medical", "medicine"]),
            ],
            extras: &[
                ("martial_artist", &[]),
                ("plot_points", &["pp", "plot"]),
                ("wounds", &[]),
                ("effects", &[]),
            ],
        };
        &DATA
    }
}
