//! Characters saved by the NullSheen generator.

use firefight_rules::names;
use serde_json::Value;

use super::character::{
    AS_BONUS_DICE, Character, GM_PLAYS_GEAR, Improvement, SPARE_AMMUNITION, Skill, skill_key,
};
use super::spells::SavedSpell;
use super::stat_block::{Armor, Fittings};
use super::weapons::{FIRE_MODES, SavedWeapon, SmartSights, compensation};
use crate::import::error::ImportError;
use crate::import::json::{
    decimal, first_number, has_phrase, items, leading_number, list, mentions, number,
    number_or_zero, text,
};

const LISTS: [&str; 8] = [
    "gear",
    "weapons",
    "inventory",
    "cyberware",
    "bioware",
    "spells",
    "skills",
    "powers",
];
const INITIATIVE: &[&str] = &["Initative", "Initiative"];
const BALLISTIC: &[&str] = &["Ballistic", "Ballastic"];

/// What the generator leaves out of an implant's figures.
#[derive(Clone, Copy)]
struct Reinforcement {
    ballistic: i64,
    impact: i64,
    punch: i64,
}

fn reinforcement(name: &str) -> Option<Reinforcement> {
    let is = |implant: &str, grade: &str| mentions(name, &[implant]) && mentions(name, &[grade]);
    let adds = |ballistic, impact, punch| Reinforcement {
        ballistic,
        impact,
        punch,
    };
    let known = [
        is("bone lac", "plastic").then(|| adds(0, 0, 1)),
        is("bone lac", "alumin").then(|| adds(0, 1, 2)),
        is("bone lac", "titanium").then(|| adds(1, 1, 3)),
        is("orthoskin", "1").then(|| adds(0, 1, 0)),
        is("orthoskin", "2").then(|| adds(1, 1, 0)),
        is("orthoskin", "3").then(|| adds(1, 2, 0)),
    ];
    known.into_iter().flatten().next()
}

/// A key in any letter case, under any of the spellings that the generator uses.
fn field<'a>(table: &'a Value, spellings: &[&str]) -> &'a Value {
    let found = table.as_object().into_iter().flatten().find(|(key, _)| {
        spellings
            .iter()
            .any(|spelling| key.trim().eq_ignore_ascii_case(spelling))
    });
    found.map_or(&Value::Null, |(_, value)| value)
}

fn name_of(item: &Value) -> &str {
    text(field(item, &["name"]))
}

fn listed<'a>(file: &'a Value, keys: &'a [&str]) -> impl Iterator<Item = &'a Value> + Clone {
    keys.iter().flat_map(|key| list(&file[key]))
}

fn implants(file: &Value) -> impl Iterator<Item = &Value> + Clone {
    listed(file, &["cyberware", "bioware"])
}

/// What race, implants and powers add, as the generator has summed it.
fn bonus(file: &Value, spellings: &[&str]) -> i64 {
    let tables = [
        "raceBonuses",
        "cyberAttributeBonuses",
        "magicalAttributeBonuses",
    ];
    tables
        .iter()
        .map(|table| number_or_zero(field(&file[table], spellings)))
        .sum()
}

fn is_smartlink(name: &str) -> bool {
    mentions(name, &["smartlink", "smartgun"])
}

pub(in crate::import) fn recognises(file: &Value) -> bool {
    let has = |key: &str| file.get(key).is_some();
    has("attributes") && (has("raceBonuses") || has("edition"))
}

pub(in crate::import) fn read(file: &Value) -> Result<Character, ImportError> {
    let edition = text(&file["edition"]);
    if !edition.is_empty() && !edition.eq_ignore_ascii_case("SR2") {
        let edition = edition.into();
        return Err(ImportError::OtherEdition { edition });
    }
    for key in LISTS {
        items(file, key)?;
    }
    let name = [&file["street_name"], &file["name"]]
        .into_iter()
        .map(text)
        .find(|name| !name.is_empty())
        .unwrap_or("Runner");
    let mut character = Character::new(name, true);
    figures(&mut character, file)?;
    let implant_names: Vec<&str> = implants(file).map(name_of).collect();
    let power_names: Vec<&str> = list(&file["powers"]).iter().map(name_of).collect();
    character.set_vision(text(&file["race"]), &implant_names, &power_names);
    let mut layers = gear(&mut character, file);
    layers.extend(implant_armor(file));
    character.wear_layers(layers);
    implants_and_powers(&mut character, file);
    for item in list(&file["spells"]) {
        spell(&mut character, item);
    }
    skills(&mut character, file);
    for kind in ["foci", "vehicles", "drones", "decks"] {
        for item in list(&file[kind]) {
            character.leave_out(
                name_of(item),
                format!("{kind}, which these rules do not cover"),
            );
        }
    }
    character.leave_out_totem(name_of(&file["magicalTotem"]));
    Ok(character)
}

fn figures(character: &mut Character, file: &Value) -> Result<(), ImportError> {
    let stated = |spellings: &[&str]| number(field(&file["attributes"], spellings));
    character.set_attributes(|attribute| {
        let key = attribute.key();
        let base = stated(&[key]).ok_or_else(|| ImportError::NoAttribute {
            key: format!("attributes.{key}"),
        })?;
        Ok(base + bonus(file, &[key]))
    })?;
    character.set_reaction(0, bonus(file, &["Reaction"]));
    character.block.initiative_dice = stated(INITIATIVE).unwrap_or(1) + bonus(file, INITIATIVE);
    character.block.karma = number(&file["karmaPool"]);
    // The generator gives everyone a Magic of 6.
    if file["magical"] == true || !list(&file["spells"]).is_empty() {
        character.block.magic = stated(&["Magic"]).unwrap_or(0).max(0);
        warn_of_essence(character, file);
    }
    Ok(())
}

fn warn_of_essence(character: &mut Character, file: &Value) {
    let magic = character.block.magic;
    let costs = implants(file).filter_map(|item| decimal(field(item, &["EssCost"])));
    let essence = 6.0 - costs.sum::<f64>();
    if magic as f64 > essence + 1e-9 && essence < 6.0 {
        character.note(format!(
            "warning: Magic is the file's {magic}, though implants leave Essence {essence:.2}"
        ));
    }
}

/// Adds weapons and armor, and gives the best helmet, which adds to the rest.
fn gear(character: &mut Character, file: &Value) -> Vec<Armor> {
    let gear = listed(file, &["gear", "weapons", "inventory"]);
    let is_aid = |item: &Value, words: &[&str]| {
        field(item, &["Damage"]).is_null() && mentions(name_of(item), words)
    };
    let sights = SmartSights {
        link: implants(file).map(name_of).any(is_smartlink),
        goggles: gear.clone().any(|item| is_aid(item, &["smart goggles"])),
    };
    // A smartgun system is bought apart, and the file does not say which gun it is on.
    let adapter = gear.clone().any(|item| is_aid(item, &["smartgun"]));
    let mut helmets = Vec::new();
    for item in gear {
        let name = name_of(item);
        let ballistic = field(item, BALLISTIC);
        let impact = field(item, &["Impact"]);
        if !ballistic.is_null() || !impact.is_null() {
            let rating = |value| first_number(value).unwrap_or(0);
            let piece = Armor::new(name, rating(ballistic), rating(impact));
            if mentions(name, &["helmet"]) || text(ballistic).starts_with('+') {
                helmets.push(piece);
            } else {
                character.wear(piece);
            }
        } else if mentions(text(field(item, &["Type"])), &["ammunition"]) {
            character.leave_out(name, SPARE_AMMUNITION);
        } else if !field(item, &["Damage"]).is_null() {
            weapon(character, item, sights, adapter);
        } else if !is_aid(item, &["smart goggles", "smartgun"]) {
            character.leave_out(name, GM_PLAYS_GEAR);
        }
    }
    helmets.sort_by_key(|helmet| -helmet.total());
    for spare in helmets.split_off(helmets.len().min(1)) {
        character.leave_out(spare.name, "only the best piece that adds to armor is worn");
    }
    helmets
}

/// The generator's sum, and the implants that it has no armor for.
fn implant_armor(file: &Value) -> Vec<Armor> {
    let ballistic = bonus(file, BALLISTIC);
    let summed = Armor::new("Implants and powers", ballistic, bonus(file, &["Impact"]));
    let unsummed =
        implants(file).filter(|item| !mentions(text(field(item, &["Mods"])), &["IMP", "BAL"]));
    let layer =
        |name| reinforcement(name).map(|adds| Armor::new(name, adds.ballistic, adds.impact));
    unsummed
        .map(name_of)
        .filter_map(layer)
        .chain([summed])
        .collect()
}

fn implants_and_powers(character: &mut Character, file: &Value) {
    let punch = implants(file)
        .filter_map(|item| reinforcement(name_of(item)))
        .map(|adds| adds.punch)
        .max()
        .unwrap_or(0);
    for item in implants(file).chain(list(&file["powers"])) {
        let name = name_of(item);
        let has_figures = mentions(
            text(field(item, &["Mods"])),
            &["BOD", "QCK", "STR", "INT", "WIL", "RCT", "INI"],
        );
        if has_figures && mentions(name, &["adrenal pump"]) {
            character.note(format!(
                "{name} counts as switched on, as the generator has it"
            ));
        } else if !character.add_body_weapon(name, punch) {
            let improves_skill = improved_skill(item).is_some_and(|key| has_skill(file, &key));
            character.account_for(
                name,
                has_figures
                    || improves_skill
                    || is_smartlink(name)
                    || reinforcement(name).is_some(),
            );
        }
    }
    character.add_fist(None, punch);
}

/// The key of the skill in a power such as `Improved Unarmed Combat +1`.
fn improved_skill(power: &Value) -> Option<String> {
    let (skill, _) = name_of(power).strip_prefix("Improved ")?.split_once('+')?;
    Some(skill_key(skill))
}

fn has_skill(file: &Value, key: &str) -> bool {
    list(&file["skills"])
        .iter()
        .any(|skill| skill_key(name_of(skill)) == key)
}

fn improvement(power: &Value) -> Option<Improvement> {
    let each = name_of(power).rsplit('+').next().and_then(leading_number);
    let levels = number(field(power, &["Rating"])).unwrap_or(1).clamp(1, 100);
    Some(Improvement {
        skill_key: improved_skill(power)?,
        dice: each.unwrap_or(1) * levels,
    })
}

fn skills(character: &mut Character, file: &Value) {
    let powers = list(&file["powers"]).iter();
    let improvements: Vec<Improvement> = powers.filter_map(improvement).collect();
    let learnt = list(&file["skills"]).iter().map(|skill| Skill {
        name: name_of(skill),
        dice: number_or_zero(field(skill, &["rating"])),
    });
    character.set_skills(learnt.map(|skill| skill.improved(&improvements)));
    for skill in list(&file["skills"]) {
        for concentration in list(&skill["selectedConcentrations"]) {
            character.leave_out(
                name_of(concentration),
                format!("a concentration of {}", name_of(skill)),
            );
        }
    }
    if implants(file).any(|item| mentions(name_of(item), &["articulation"])) {
        character.leave_out("the skill die of Enhanced Articulation", AS_BONUS_DICE);
    }
}

fn spell(character: &mut Character, item: &Value) {
    let kind = match (text(field(item, &["Class"])), text(field(item, &["Type"]))) {
        ("C", "M") => Some("mana"),
        ("C", "P") => Some("physical"),
        _ => None,
    };
    character.add_spell(&SavedSpell {
        name: name_of(item),
        force: number_or_zero(field(item, &["Rating", "Force"])),
        drain: text(field(item, &["Drain"])),
        kind,
        damage: None,
        area: false,
    });
}

/// The class of a weapon that has no fire modes.
fn class_of(item: &Value) -> Option<&'static str> {
    let name = name_of(item);
    let described = format!("{} {name}", text(field(item, &["Type"])));
    match () {
        () if !field(item, &["Reach"]).is_null() => Some("melee"),
        () if mentions(&described, &["grenade"]) => Some("grenade"),
        () if mentions(&described, &["missile", "rocket"]) => Some("missile"),
        () if mentions(name, &["throwing", "shuriken"]) => Some("thrown"),
        () if mentions(&described, &["bow"]) => Some("bow"),
        () if names::fold(text(field(item, &["Damage"]))).contains("str") => Some("melee"),
        () => None,
    }
}

fn weapon(character: &mut Character, item: &Value, sights: SmartSights, adapter: bool) {
    let name = name_of(item);
    let mode = text(field(item, &["Mode"])).to_uppercase();
    let modes: Vec<&str> = FIRE_MODES
        .into_iter()
        .filter(|known| mode.contains(known))
        .collect();
    let is_gun = !modes.is_empty();
    let class = class_of(item).filter(|_| !is_gun);
    if !is_gun && class.is_none() {
        return character.leave_out(name, "it is not a weapon that these rules cover");
    }
    let is_used_up = matches!(class, Some("grenade" | "thrown" | "missile"));
    let rounds = match is_used_up {
        true => field(item, &["Amount"]),
        false => field(item, &["Ammunition", "Ammo"]),
    };
    let accessories = field(item, &["Accessories"]);
    let fitted = format!("{name}, {}", text(accessories));
    let recoil = number(field(item, &["Recoil", "RC"]))
        .unwrap_or_else(|| fitted.split(',').map(compensation).sum());
    let mut fittings = Fittings {
        ammo: first_number(rounds).filter(|&rounds| rounds > 0),
        reach: first_number(field(item, &["Reach"])).unwrap_or(0).max(0),
        recoil_compensation: recoil.max(0),
        laser_sight: is_gun && mentions(&fitted, &["laser sight"]),
        ..Fittings::default()
    };
    if is_gun {
        let is_smartgun = adapter || accessories.is_null() || mentions(&fitted, &["smart"]);
        character.aim_through(sights, name, is_smartgun, &mut fittings);
    }
    for accessory in text(accessories).split(',').map(str::trim) {
        if has_no_effect(accessory) {
            character.leave_out_accessory(accessory, name);
        }
    }
    character.add_weapon(SavedWeapon {
        name,
        code: text(field(item, &["Damage"])),
        class,
        kind: text(field(item, &["Type"])),
        modes,
        fittings,
        ..SavedWeapon::default()
    });
}

/// Whether an accessory is something, and yet nothing that these rules have.
fn has_no_effect(accessory: &str) -> bool {
    accessory.len() > 1
        && compensation(accessory) == 0
        && !has_phrase(accessory, &["none", "smart", "laser sight"])
}
