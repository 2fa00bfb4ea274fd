//! What a race, implants and powers do beyond their figures: vision, and all that is left out.

use firefight_rules::names;

use super::character::Character;
use crate::import::json::{has_phrase, mentions};

/// Implants and powers that do more in a fight than a stat block's figures hold.
const FURTHER_EFFECTS: [(&[&str], &str); 7] = [
    (&["dermal"], "its dice against Physical damage"),
    (
        &["pain resistance", "damage compensator", "pain editor"],
        "its relief from wound modifiers",
    ),
    (&["combat sense"], "its dice to dodge and parry"),
    (&["tactical computer"], "its bonus to initiative"),
    (&["flare"], "its help against glare"),
    (&["bone lac"], "its choice of a Physical punch"),
    (
        &["cyberarm", "cyberleg", "cyberlimb", "cybertorso"],
        "a limb's own attributes and armor",
    ),
];

/// The kinds of vision that some implants or powers are named for.
fn vision_of(names: &[&str]) -> Vec<&'static str> {
    let is_given = |kind: &&str| names.iter().any(|name| mentions(name, &[kind]));
    let kinds = ["low_light", "thermographic"].into_iter();
    kinds.filter(is_given).collect()
}

impl Character {
    /// Natural vision is the race's and an adept's. Implanted eyes take its place.
    pub(super) fn set_vision(&mut self, race: &str, implants: &[&str], powers: &[&str]) {
        let born = match race.to_lowercase().as_str() {
            "elf" | "ork" => "low_light",
            "dwarf" | "troll" => "thermographic",
            _ => "",
        };
        if race.eq_ignore_ascii_case("troll") {
            self.leave_out(
                "a troll's reach and dermal armor",
                "add them by hand if your table uses them",
            );
        }
        let natural = vision_of(&[powers, &[born]].concat());
        let fitted = vision_of(implants);
        let is_eye = |name: &&str| mentions(name, &["cybereye", "eye cyber replac"]);
        if implants.iter().any(is_eye) || !fitted.is_empty() {
            for lost in natural.iter().filter(|kind| !fitted.contains(kind)) {
                let what = format!("natural {} vision", names::spaced(lost));
                self.leave_out(what, "implants take its place");
            }
            self.block.vision = fitted;
        } else if !natural.is_empty() {
            self.block.vision = natural;
            self.block.eyes = Some("natural");
        }
    }

    /// Lists what is lost of an implant or a power. `counted` is whether the file's figures for it
    /// were used.
    pub(super) fn account_for(&mut self, name: &str, counted: bool) {
        let mut effects = FURTHER_EFFECTS.into_iter();
        let further = effects.find_map(|(words, effect)| has_phrase(name, words).then_some(effect));
        if !counted && vision_of(&[name]).is_empty() {
            let why = further.unwrap_or("it changes no figure of the stat block");
            self.leave_out(name, why);
        } else if let Some(effect) = further {
            self.leave_out(format!("part of {name}"), effect);
        } else {
            self.note(format!(
                "{name} counts only for what it adds to the stat block"
            ));
        }
    }
}
