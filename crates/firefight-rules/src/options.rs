//! The options that every game's attacks have, and the values given for them.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::limits::{self, DISTANCE as FARTHEST, RATING};
use crate::{Opt, OptKind, Refusal, names};

pub const WEAPON: Opt = Opt {
    name: "weapon",
    label: "Weapon",
    kind: OptKind::Name,
    help: "The weapon: by default the last used, the tactics', or the first listed",
};

pub const ROUNDS: Opt = Opt {
    name: "rounds",
    label: "Rounds",
    kind: OptKind::Number(1, RATING),
    help: "Rounds fired: by default the fewest that the weapon fires",
};

pub const DISTANCE: Opt = Opt {
    name: "distance",
    label: "Distance",
    kind: OptKind::Number(0, FARTHEST),
    help: "The range, in place of where the two stand",
};

pub const DEFENSE: Opt = Opt {
    name: "defense",
    label: "Defense",
    kind: OptKind::Name,
    help: "Shadowrun: dodge, parry, spell or none. Serenity: innate, dodge, block or unaware",
};

pub const COVER: Opt = Opt {
    name: "cover",
    label: "Cover",
    kind: OptKind::Name,
    help: "Shadowrun: partial. Serenity: light, medium, heavy or near_total. Or none",
};

pub const LIGHT: Opt = Opt {
    name: "light",
    label: "Light",
    kind: OptKind::Name,
    help: "The light, such as dim or dark, in place of the scene's",
};

pub const AIR: Opt = Opt {
    name: "air",
    label: "Air",
    kind: OptKind::Name,
    help: "Smoke or weather, in place of the scene's",
};

pub const ATTACKER: Opt = Opt {
    name: "attacker",
    label: "Attacker is",
    kind: OptKind::Name,
    help: "What the attacker is doing, such as running",
};

pub const TARGET: Opt = Opt {
    name: "target",
    label: "Target is",
    kind: OptKind::Name,
    help: "What the target is doing, such as running or prone",
};

pub const AIM: Opt = Opt {
    name: "aim",
    label: "Aim",
    kind: OptKind::Number(0, RATING),
    help: "Actions (Shadowrun) or turns (Serenity) spent aiming",
};

pub const ACTIONS: Opt = Opt {
    name: "actions",
    label: "Actions",
    kind: OptKind::Number(1, 10),
    help: "Attacks (Shadowrun) or actions (Serenity) declared at once",
};

pub const MODIFIER: Opt = Opt {
    name: "modifier",
    label: "Modifier",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra: target number in Shadowrun, steps in Serenity",
};

pub const DEFENSE_MODIFIER: Opt = Opt {
    name: "defense-modifier",
    label: "Defense modifier",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra on the defense",
};

pub const SPRAY: Opt = Opt {
    name: "spray",
    label: "Spray",
    kind: OptKind::Flag,
    help: "Spray fire, on everyone named",
};

pub const ONLY: Opt = Opt {
    name: "only",
    label: "Only those named",
    kind: OptKind::Flag,
    help: "A blast or spray catches nobody but those named",
};

/// The options given, as typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(IndexMap<String, String>);

impl Options {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    #[must_use]
    pub fn with(mut self, option: &Opt, value: impl ToString) -> Self {
        self.set(option.name, value);
        self
    }

    pub fn remove(&mut self, option: &Opt) {
        self.0.shift_remove(option.name);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn text(&self, option: &Opt) -> Option<&str> {
        // A scan, since few options are ever given at once.
        self.iter()
            .find(|(name, _)| *name == option.name)
            .map(|(_, value)| value)
    }

    /// The option's value as `read` takes it, with the option named in any refusal.
    pub fn read<T>(
        &self,
        option: &Opt,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.text(option)
            .map(read)
            .transpose()
            .map_err(|why| why.in_option(option))
    }

    pub fn number(&self, option: &Opt) -> Result<Option<i32>, Refusal> {
        let OptKind::Number(least, most) = option.kind else {
            return Ok(None);
        };
        self.read(option, |text| limits::number(text, least, most))
    }

    pub fn word<T: FromStr<Err = Refusal>>(&self, option: &Opt) -> Result<Option<T>, Refusal> {
        self.read(option, str::parse)
    }

    pub fn flag(&self, option: &Opt) -> bool {
        self.text(option).and_then(names::truth) == Some(true)
    }

    pub(crate) fn check(&self, known: &[Opt], game: &'static str) -> Result<(), Refusal> {
        match self
            .0
            .keys()
            .find(|name| known.iter().all(|option| option.name != *name))
        {
            Some(name) => Err(Refusal::NoSuchOption {
                name: name.clone(),
                game,
            }),
            None => Ok(()),
        }
    }

    /// As the words of a command.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.iter()
            .flat_map(|(name, value)| {
                [
                    Some(format!("--{name}")),
                    (value != "yes").then(|| value.into()),
                ]
            })
            .flatten()
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |word: String| {
            if word.contains(' ') {
                format!("\"{word}\"")
            } else {
                word
            }
        };
        f.write_str(&self.words().map(quoted).collect::<Vec<_>>().join(" "))
    }
}
