//! An imported character's weapons. They keep the rulebook's codes, for each fight's rules to convert.

use firefight_rules::names;
use firefight_rules::shadowrun::{ClassKind, DamageCode, DamageLevel, Track};
use serde_json::{Value, json};

use super::character::{Character, in_catalog};
use super::gun_class::Gun;
use super::json::{first_number, has_phrase, mentions, text};

/// A weapon as another program has it.
#[derive(Default)]
pub(super) struct Weapon<'a> {
    pub name: &'a str,
    pub code: &'a str,
    pub stun: bool,
    /// Loaded with rounds that do Stun at full Power.
    pub stun_rounds: bool,
    /// The class, where the file settles it.
    pub class: Option<&'static str>,
    /// The file's words for what it is or what it fires.
    pub kind: &'a str,
    pub modes: Vec<&'a str>,
    pub bands: [i64; 4],
    /// Further keys for its table.
    pub extras: Value,
}

/// What a smartgun can be aimed through.
#[derive(Clone, Copy)]
pub(super) struct SmartSights {
    pub link: bool,
    pub goggles: bool,
}

/// The first of a weapon's codes. The book marks flechette with "(f)" and a footnote with "*".
fn read_code(written: &str) -> Option<DamageCode> {
    let first = written.split('/').next()?.to_lowercase();
    ["(f)", "*", "min.", "min"]
        .iter()
        .fold(first, |code, mark| code.replace(mark, ""))
        .parse()
        .ok()
}

/// The level of `Killing Hands (M)` or `Killing Hands (Str)M`.
fn killing_hands(name: &str) -> Option<DamageLevel> {
    let level = names::fold(name)
        .strip_prefix("killinghands")?
        .replace(['(', ')'], "");
    Some(read_code(&format!("1{}", level.trim_start_matches("str")))?.level)
}

/// The code of an implanted blade whose file gives only its name.
fn implanted_blade(name: &str) -> Option<&'static str> {
    if has_phrase(name, &["spur"]) {
        Some("(Str)M")
    } else if has_phrase(name, &["razor"]) {
        Some(if has_phrase(name, &["improved"]) {
            "(Str+2)L"
        } else {
            "(Str)L"
        })
    } else {
        None
    }
}

impl Character {
    pub fn weapon(&mut self, weapon: &Weapon) {
        let name = weapon.name;
        let Some(mut code) = read_code(weapon.code) else {
            return self.leave_out(
                name,
                &format!(
                    "`{}` is not a damage code that these rules can use",
                    weapon.code
                ),
            );
        };
        let (first_code, other_codes) = weapon.code.split_once('/').unwrap_or((weapon.code, ""));
        if !other_codes.is_empty() {
            self.note(format!(
                "{name} keeps only the first of its damage codes, {}",
                weapon.code
            ));
        }
        if mentions(first_code, &["min"]) {
            self.note(format!(
                "{name} is taken to have its wielder's Strength as its minimum"
            ));
        }
        let flechette = mentions(first_code, &["(f)"]);
        if weapon.stun {
            code.track = Track::Stun;
        }
        let class = self.class_of(weapon, code, flechette);
        if class == "taser" || weapon.stun_rounds {
            code.track = Track::Stun;
        }
        let edged = match in_catalog("weapons", name) {
            Some(known) => known["edged"] == true,
            None => {
                let blades = ["edged", "knife", "sword", "axe", "blade", "spur", "razor"];
                let is_blade = mentions(name, &blades) || mentions(weapon.kind, &blades);
                class == "melee" && code.track == Track::Physical && is_blade
            }
        };
        let mut table = json!({ "name": name, "class": class, "damage": code, "edged": edged, "modes": weapon.modes });
        if flechette {
            table["load"] = "flechette".into();
        }
        for (key, value) in weapon
            .extras
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
        {
            table[key] = value.clone();
        }
        self.mark_for_converting(&mut table, class, code);
        self.push("weapons", table);
    }

    fn class_of(&mut self, weapon: &Weapon, code: DamageCode, flechette: bool) -> &'static str {
        let gun = Gun {
            name: weapon.name,
            kind: weapon.kind,
            code,
            flechette,
            modes: &weapon.modes,
            bands: weapon.bands,
        };
        let by_catalog = || in_catalog("weapons", weapon.name).map(|known| text(&known["class"]));
        weapon
            .class
            .or_else(by_catalog)
            .or_else(|| gun.stated_class())
            .unwrap_or_else(|| {
                let class = gun.likeliest_class();
                self.note(format!(
                    "{} is taken to be of the class {class}, which is a guess",
                    weapon.name
                ));
                class
            })
    }

    /// The file has the built-in rules' result, and the book's code for a fight whose own rules differ.
    fn mark_for_converting(&mut self, table: &mut Value, class: &str, code: DamageCode) {
        let name = text(&table["name"]).to_owned();
        let converted = self.rules.convert(&name, class, code);
        let is_firearm = self
            .rules
            .classes
            .get(class)
            .is_some_and(|class| class.kind == ClassKind::Firearm);
        table["damage"] = json!(converted);
        if is_firearm || converted != code {
            table["converted"] = json!({ "from": code, "to": converted });
        }
        if converted != code {
            self.note(format!("{name} is converted from {code} to {converted}"));
        }
        // A code that the house rules give by name is Physical, and only a load changes that.
        if is_firearm && code.track == Track::Stun && converted.track != Track::Stun {
            table["load"] = "rubber".into();
            self.note(format!("{name} does its Stun as if with rubber rounds"));
        }
    }

    /// Sets a gun's `smartlink` or `smart_goggles` among its further keys.
    pub fn aim_through(
        &mut self,
        sights: SmartSights,
        gun: &str,
        is_smartgun: bool,
        extras: &mut Value,
    ) {
        let (key, sight) = match sights {
            SmartSights { link: true, .. } => ("smartlink", "the smartlink"),
            SmartSights { goggles: true, .. } => ("smart_goggles", "smart goggles"),
            _ => return,
        };
        extras[key] = is_smartgun.into();
        self.note(match is_smartgun {
            true => format!("{gun} is fired through {sight}"),
            false => format!("{gun} is not a smartgun, so it gets no help from {sight}"),
        });
    }

    /// Adds an implant or a power as a weapon, if its name is one's. `punch` is the Power that bone lacing adds.
    pub fn body_weapon(&mut self, name: &str, punch: i64) -> bool {
        let (code, skill) = match (killing_hands(name), implanted_blade(name)) {
            (Some(level), _) => {
                let code = DamageCode {
                    power: punch as i32,
                    by_strength: true,
                    level,
                    track: Track::Physical,
                };
                (code.to_string(), Some("unarmed_combat"))
            }
            (None, Some(code)) => (code.into(), None),
            (None, None) => return false,
        };
        self.note(format!(
            "{name} is taken to be a melee weapon that does {code}"
        ));
        let extras = json!({ "skill": skill });
        self.weapon(&Weapon {
            name,
            code: &code,
            class: Some("melee"),
            extras,
            ..Weapon::default()
        });
        true
    }

    /// Lists a fist that differs from everyone's. It goes last, since the first melee weapon is the one that parries.
    pub fn fist(&mut self, own: Option<DamageCode>, punch: i64) {
        let usual = self.rules.weapons.fist;
        let mut code = own.unwrap_or(usual);
        code.power += punch as i32;
        if code != usual {
            self.push(
                "weapons",
                json!({ "name": "Fist", "class": "melee", "damage": code, "skill": "unarmed_combat" }),
            );
        }
    }
}

/// The recoil compensation of an accessory such as `Gas Vent (3)`, `Recoil Compensation (1)` or `Shock Pads`.
pub(super) fn compensation(accessory: &str) -> i64 {
    let accessory = names::fold(accessory)
        .replace(['(', ')'], "")
        .replace("iii", "3")
        .replace("ii", "2");
    let rating = |stem: &str| {
        accessory
            .split_once(stem)
            .map(|(_, rest)| first_number(&rest.into()))
    };
    rating("gasvent").map_or(0, |rating| rating.unwrap_or(2))
        + rating("recoilcompensation").flatten().unwrap_or(0)
        + i64::from(accessory.contains("shockpad"))
}
