//! Neither program gives a gun a class, so it is worked out from what they do give.

use firefight_rules::shadowrun::{DamageCode, DamageLevel, Track};

use crate::import::json::has_phrase;

/// What a file says of a gun. The code is the rulebook's.
pub(super) struct Gun<'a> {
    pub name: &'a str,
    /// The file's words for what it is or what it fires.
    pub kind: &'a str,
    pub code: DamageCode,
    pub flechette: bool,
    pub modes: &'a [&'a str],
    pub bands: [i64; 4],
}

/// The rulebook's range bands, then those that Foundry has in their place.
const BANDS: [([i64; 4], &str); 17] = [
    ([5, 20, 40, 60], "heavy_pistol"),
    ([10, 40, 80, 150], "smg"),
    ([15, 40, 100, 250], "assault_rifle"),
    ([40, 80, 200, 400], "sniper_rifle"),
    ([10, 20, 50, 100], "shotgun"),
    ([30, 60, 150, 300], "sporting_rifle"),
    ([20, 40, 80, 150], "light_machine_gun"),
    ([40, 150, 400, 800], "heavy_machine_gun"),
    ([5, 10, 12, 15], "taser"),
    ([70, 150, 450, 1500], "missile"),
    ([5, 15, 30, 50], "light_pistol"),
    ([5, 10, 20, 35], "hold_out"),
    ([25, 100, 250, 500], "assault_rifle"),
    ([75, 350, 700, 1400], "sniper_rifle"),
    ([50, 250, 500, 1000], "sporting_rifle"),
    ([10, 20, 40, 60], "shotgun"),
    ([40, 150, 300, 500], "heavy_machine_gun"),
];

/// Words that name a class. NullSheen's codes leave the Stun off two tasers, so their names are
/// here too.
const WORDS: [(&[&str], &str); 12] = [
    (&["taser", "super shock", "colt tp 6a"], "taser"),
    (&["missile", "rocket"], "missile"),
    (&["sniper"], "sniper_rifle"),
    (&["shotgun", "shell", "slug", "buckshot"], "shotgun"),
    (&["smg", "submachine"], "smg"),
    (&["lmg", "light machine"], "light_machine_gun"),
    (&["hmg", "mmg", "machine gun"], "heavy_machine_gun"),
    (&["assault rifle"], "assault_rifle"),
    (&["sporting", "sport rifle"], "sporting_rifle"),
    (&["hold out", "holdout"], "hold_out"),
    (&["light pistol"], "light_pistol"),
    (&["heavy pistol"], "heavy_pistol"),
];

impl Gun<'_> {
    /// Its class, if its range bands or its words settle it.
    pub fn stated_class(&self) -> Option<&'static str> {
        let by_bands = BANDS
            .iter()
            .find(|(bands, _)| *bands == self.bands)
            .map(|&(_, class)| class);
        let by_words = |text: &str| {
            WORDS
                .iter()
                .find(|(words, _)| has_phrase(text, words))
                .map(|&(_, class)| class)
        };
        match by_bands {
            // The rulebook gives both the same bands.
            Some("light_pistol") if self.code.power <= 4 => Some("hold_out"),
            Some(class) => Some(class),
            None => by_words(self.name).or_else(|| by_words(self.kind)),
        }
    }

    /// The class whose guns most often have such a code and such fire modes.
    pub fn likeliest_class(&self) -> &'static str {
        let described = format!("{} {}", self.kind, self.name);
        let fires = |mode: &str| self.modes.contains(&mode);
        let automatic = fires("BF") || fires("FA");
        let rifle = has_phrase(&described, &["rifle"]);
        let pistol = match self.code.power {
            ..=4 => "hold_out",
            5..=7 => "light_pistol",
            _ => "heavy_pistol",
        };
        match (self.code.level, self.code.power) {
            (DamageLevel::Serious, _) if self.code.track == Track::Stun => "taser",
            _ if has_phrase(&described, &["pistol"]) => pistol,
            (DamageLevel::Deadly, _) if has_phrase(&described, &["launcher"]) => "missile",
            (DamageLevel::Deadly, ..=14) if fires("SA") => "sniper_rifle",
            (DamageLevel::Deadly, _) if fires("SS") && !has_phrase(&described, &["cannon"]) => {
                "missile"
            }
            (DamageLevel::Deadly, _) => "heavy_machine_gun",
            (DamageLevel::Serious, 14..) => "sniper_rifle",
            _ if rifle && automatic => "assault_rifle",
            _ if rifle => "sporting_rifle",
            (DamageLevel::Moderate, 8) if automatic => "assault_rifle",
            (DamageLevel::Moderate, 5..=7) if automatic => "smg",
            (DamageLevel::Light | DamageLevel::Moderate, _) => pistol,
            (_, ..=7) if fires("FA") => "light_machine_gun",
            _ if fires("FA") && !fires("SA") => "heavy_machine_gun",
            (_, 8 | 10) => "shotgun",
            (_, 9) if automatic && !self.flechette => "shotgun",
            _ if self.flechette || automatic => pistol,
            _ => "sporting_rifle",
        }
    }
}
