//! The games that can be played. Each is a rule set, which brings its setting with it.

use std::str::FromStr;

use firefight_rules::form::AttackForm;
use firefight_rules::{Game, Lasting, Opt, Refusal, names};

use crate::schema::RuleSetData;
use crate::setting::SettingData;
use crate::settings::KnownSetting;

/// A rule set whose data is built in, as is its setting's.
pub trait Playable: Game<Setting: KnownSetting> + Lasting + AttackForm {
    const SYSTEM: System;

    fn rule_set() -> &'static RuleSetData;

    fn setting() -> &'static SettingData {
        Self::Setting::data()
    }
}

/// Makes `System`, `with_game!` and each `Playable` from one list. `$d` is a dollar sign, for the
/// macro that it defines.
macro_rules! register {
    ($d:tt $($system:ident: $module:ident::$game:ident in $folder:literal,)*) => {
        $(pub use firefight_rules::$module::$game;)*

        /// A game, by the name that a file's `system` gives it.
        ///
        /// ```
        /// let system: firefight_content::System = "shadow".parse().unwrap();
        /// assert_eq!(system.title(), "Shadowrun");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum System {
            $($system,)*
        }

        impl System {
            pub const ALL: [Self; [$($folder),*].len()] = [$(Self::$system),*];

            fn facts(self) -> Facts {
                match self {
                    $(Self::$system => Facts::of::<$game>(),)*
                }
            }
        }

        /// Runs generic code for a [`System`], with the game's type under the name given. A crate
        /// needs it once, to make the `dyn` through which the rest of it reaches a game.
        #[macro_export]
        macro_rules! with_game {
            ($d system:expr, $d name:ident => $d body:expr) => {
                match $d system {
                    $($crate::System::$system => {
                        type $d name = $crate::$game;
                        $d body
                    })*
                }
            };
        }

        $(impl Playable for $game {
            const SYSTEM: System = System::$system;

            fn rule_set() -> &'static RuleSetData {
                static DATA: RuleSetData = RuleSetData::new(
                    include_str!(concat!("../data/", $folder, "/rules.toml")),
                    include_str!(concat!("../data/", $folder, "/schema.toml")),
                );
                &DATA
            }
        })*
    };
}

// Each rule set's type, and the folder of its data. The first of a setting is its usual one, and
// any other gives itself another `NAME`.
register! { $
    Shadowrun: shadowrun::ShadowrunHouse in "shadowrun/house",
    Serenity: serenity::SerenityHouse in "serenity/house",
}

/// What can be said of a game with no fight in hand.
struct Facts {
    name: &'static str,
    title: &'static str,
    unit: &'static str,
    options: &'static [Opt],
    condition_keys: &'static [&'static str],
    setting: &'static SettingData,
    rule_set: &'static RuleSetData,
}

impl Facts {
    fn of<G: Playable>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            unit: G::UNIT,
            options: G::OPTIONS,
            condition_keys: G::CONDITION_KEYS,
            setting: G::setting(),
            rule_set: G::rule_set(),
        }
    }
}

impl System {
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub fn title(self) -> &'static str {
        self.facts().title
    }

    /// What distances are measured in.
    pub fn unit(self) -> &'static str {
        self.facts().unit
    }

    /// An attack's options.
    pub fn options(self) -> &'static [Opt] {
        self.facts().options
    }

    /// What the GM can set of someone's condition.
    pub fn condition_keys(self) -> &'static [&'static str] {
        self.facts().condition_keys
    }

    pub fn setting(self) -> &'static SettingData {
        self.facts().setting
    }

    pub(crate) fn rule_set(self) -> &'static RuleSetData {
        self.facts().rule_set
    }

    /// Whether a stat block of one will do for the other.
    pub fn shares_setting_with(self, other: Self) -> bool {
        std::ptr::eq(self.setting(), other.setting())
    }

    /// The usual game of each setting.
    pub(crate) fn one_of_each_setting() -> impl Iterator<Item = Self> {
        let usual = |system: Self| {
            let mut all = Self::ALL.into_iter();
            all.find(|other| other.shares_setting_with(system))
        };
        let all = Self::ALL.into_iter();
        all.filter(move |&system| usual(system) == Some(system))
    }
}

impl FromStr for System {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        let found = names::find("game", name, Self::ALL.map(Self::name))?;
        Ok(Self::ALL[found])
    }
}
