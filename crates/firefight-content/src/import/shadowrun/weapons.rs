//! An imported character's weapons. They keep the rulebook's codes, for each fight's rules to
//! convert.

use std::sync::LazyLock;

use firefight_rules::names;
use firefight_rules::shadowrun::{ClassKind, DamageCode, DamageLevel, Rules, Track};
use serde::Deserialize;

use super::character::{Character, in_catalog};
use super::gun_class::Gun;
use super::stat_block::{Conversion, Fittings, Weapon};
use crate::import::json::{has_phrase, leading_number, mentions};
use crate::{ShadowrunHouse, rulebook};

pub(super) const FIRE_MODES: [&str; 4] = ["SS", "SA", "BF", "FA"];
const BLADES: [&str; 7] = ["edged", "knife", "sword", "axe", "blade", "spur", "razor"];

/// The setting's usual rules, which give the code that an imported file shows.
static USUAL_RULES: LazyLock<Rules> = LazyLock::new(rulebook::built_in::<ShadowrunHouse>);

/// A weapon as another program has it.
#[derive(Default)]
pub(super) struct SavedWeapon<'a> {
    pub name: &'a str,
    pub code: &'a str,
    pub stun: bool,
    /// Loaded with rounds that do Stun at full Power.
    pub stun_rounds: bool,
    /// The class, where the file settles it.
    pub class: Option<&'static str>,
    /// The file's words for what it is or what it fires.
    pub kind: &'a str,
    pub modes: Vec<&'static str>,
    pub bands: [i64; 4],
    pub fittings: Fittings,
}

#[derive(Deserialize)]
struct CatalogWeapon {
    class: String,
    #[serde(default)]
    edged: bool,
}

/// What a smartgun can be aimed through.
#[derive(Clone, Copy)]
pub(super) struct SmartSights {
    pub link: bool,
    pub goggles: bool,
}

/// A weapon with several uses has a code for each, between slashes.
fn first_code(written: &str) -> &str {
    written.split('/').next().unwrap_or(written)
}

fn is_flechette(written: &str) -> bool {
    mentions(first_code(written), &["(f)"])
}

/// The first of a weapon's codes, without the book's marks: "*" is a footnote.
fn read_code(written: &str) -> Option<DamageCode> {
    let first = first_code(written).to_lowercase();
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
    pub(super) fn add_weapon(&mut self, mut saved: SavedWeapon) {
        let Some(mut code) = self.read_codes(&mut saved) else {
            let why = format!(
                "`{}` is not a damage code that these rules can use",
                saved.code
            );
            return self.leave_out(saved.name, why);
        };
        let known: Option<CatalogWeapon> = in_catalog("weapons", saved.name);
        let listed_class = saved.class.or(known.as_ref().map(|known| &*known.class));
        let class = listed_class.unwrap_or_else(|| self.gun_class(&saved, code));
        if class == "taser" || saved.stun_rounds {
            code.track = Track::Stun;
        }
        let is_blade = class == "melee"
            && code.track == Track::Physical
            && (mentions(saved.name, &BLADES) || mentions(saved.kind, &BLADES));
        let mut weapon = Weapon {
            name: saved.name.into(),
            class: class.into(),
            damage: code,
            converted: None,
            edged: known.as_ref().map_or(is_blade, |known| known.edged),
            modes: saved.modes,
            fittings: saved.fittings,
        };
        self.convert(&mut weapon);
        self.push_weapon(weapon);
    }

    /// Its first damage code. A mark for flechette loads it, unless the file says what is in it.
    fn read_codes(&mut self, saved: &mut SavedWeapon) -> Option<DamageCode> {
        let SavedWeapon {
            name,
            code: written,
            ..
        } = *saved;
        let mut code = read_code(written)?;
        if first_code(written) != written.trim_end_matches('/') {
            self.note(format!(
                "{name} keeps only the first of its damage codes, {written}"
            ));
        }
        if mentions(first_code(written), &["min"]) {
            self.note(format!(
                "{name} is taken to have its wielder's Strength as its minimum"
            ));
        }
        if is_flechette(written) {
            saved.fittings.load.get_or_insert("flechette");
        }
        if saved.stun {
            code.track = Track::Stun;
        }
        Some(code)
    }

    fn gun_class(&mut self, saved: &SavedWeapon, code: DamageCode) -> &'static str {
        let name = saved.name;
        let gun = Gun {
            name,
            kind: saved.kind,
            code,
            flechette: is_flechette(saved.code),
            modes: &saved.modes,
            bands: saved.bands,
        };
        gun.stated_class().unwrap_or_else(|| {
            let class = gun.likeliest_class();
            self.note(format!(
                "{name} is taken to be of the class {class}, which is a guess"
            ));
            class
        })
    }

    /// The file has the usual rules' result, and the book's code for a fight whose own rules
    /// differ.
    fn convert(&mut self, weapon: &mut Weapon) {
        let name = &weapon.name;
        let from = weapon.damage;
        let to = USUAL_RULES.convert(name, &weapon.class, from);
        let class = USUAL_RULES.classes.get(&weapon.class);
        let is_firearm = class.is_some_and(|class| class.kind == ClassKind::Firearm);
        weapon.damage = to;
        weapon.converted = (is_firearm || to != from).then_some(Conversion { from, to });
        if to != from {
            self.note(format!("{name} is converted from {from} to {to}"));
        }
        // A code that the house rules give by name is Physical, and only a load changes that.
        if is_firearm && from.track == Track::Stun && to.track != Track::Stun {
            weapon.fittings.load = Some("rubber");
            self.note(format!("{name} does its Stun as if with rubber rounds"));
        }
    }

    /// Fits a gun with the better of the sights, if it is a smartgun.
    pub(super) fn aim_through(
        &mut self,
        sights: SmartSights,
        gun: &str,
        is_smartgun: bool,
        fittings: &mut Fittings,
    ) {
        let sight = if sights.link {
            fittings.smartlink = is_smartgun;
            "the smartlink"
        } else if sights.goggles {
            fittings.smart_goggles = is_smartgun;
            "smart goggles"
        } else {
            return;
        };
        self.note(match is_smartgun {
            true => format!("{gun} is fired through {sight}"),
            false => format!("{gun} is not a smartgun, so it gets no help from {sight}"),
        });
    }

    /// Adds an implant or a power as a weapon, if its name is one's. `punch` is the Power that bone
    /// lacing adds.
    pub(super) fn add_body_weapon(&mut self, name: &str, punch: i64) -> bool {
        let hands = killing_hands(name).map(|level| DamageCode {
            power: punch as i32,
            by_strength: true,
            level,
            track: Track::Physical,
        });
        let blade = || implanted_blade(name).map(String::from);
        let Some(code) = hands.map(|code| code.to_string()).or_else(blade) else {
            return false;
        };
        self.note(format!(
            "{name} is taken to be a melee weapon that does {code}"
        ));
        self.add_weapon(SavedWeapon {
            name,
            code: &code,
            class: Some("melee"),
            fittings: hands.map(|_| unarmed()).unwrap_or_default(),
            ..SavedWeapon::default()
        });
        true
    }

    /// Lists a fist that differs from everyone's. It goes last, since the first melee weapon is the
    /// one that parries.
    pub(super) fn add_fist(&mut self, own: Option<DamageCode>, punch: i64) {
        let usual = USUAL_RULES.weapons.fist;
        let mut damage = own.unwrap_or(usual);
        damage.power += punch as i32;
        if damage != usual {
            self.push_weapon(Weapon {
                name: "Fist".into(),
                class: "melee".into(),
                damage,
                converted: None,
                edged: false,
                modes: Vec::new(),
                fittings: unarmed(),
            });
        }
    }
}

fn unarmed() -> Fittings {
    Fittings {
        skill: Some("unarmed_combat".into()),
        ..Fittings::default()
    }
}

/// The recoil compensation of an accessory such as `Gas Vent (3)`, `Recoil Compensation (1)` or
/// `Shock Pads`.
pub(super) fn compensation(accessory: &str) -> i64 {
    let accessory = names::fold(accessory)
        .replace(['(', ')'], "")
        .replace("iii", "3")
        .replace("ii", "2");
    let rating = |stem: &str| {
        accessory
            .split_once(stem)
            .map(|(_, rest)| leading_number(rest))
    };
    rating("gasvent").map_or(0, |rating| rating.unwrap_or(2))
        + rating("recoilcompensation").flatten().unwrap_or(0)
        + i64::from(accessory.contains("shockpad"))
}
