//! Characters saved by the NullSheen generator.

use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use super::book::{ATTRIBUTES, Character, Weapon, compensation, first_number, items, list, mentions, number, text};

/// A key in any letter case, under any of the spellings that the generator uses.
fn field<'a>(table: &'a Value, spellings: &[&str]) -> &'a Value {
    let found = table
        .as_object()
        .into_iter()
        .flatten()
        .find(|(key, _)| spellings.iter().any(|spelling| key.trim().eq_ignore_ascii_case(spelling)));
    found.map_or(&Value::Null, |(_, value)| value)
}

const INITIATIVE: &[&str] = &["Initative", "Initiative"];
const BALLISTIC: &[&str] = &["Ballistic", "Ballastic"];

fn name_of(item: &Value) -> &str {
    text(field(item, &["name"]))
}

pub(super) fn read(file: &Value) -> Result<Character, Refusal> {
    let edition = text(&file["edition"]);
    if !edition.is_empty() && !edition.eq_ignore_ascii_case("SR2") {
        refuse!("edition: this character is for another edition, {edition}, and only SR2 can be imported");
    }
    for key in ["gear", "weapons", "inventory", "cyberware", "bioware", "spells", "skills", "powers"] {
        items(file, key)?;
    }
    let name =
        [&file["street_name"], &file["name"]].into_iter().map(text).find(|name| !name.is_empty()).unwrap_or("Runner");
    let mut character = Character::new(name, true);
    let bonus = |key: &[&str]| -> i64 {
        ["raceBonuses", "cyberAttributeBonuses", "magicalAttributeBonuses"]
            .iter()
            .filter_map(|table| number(field(&file[table], key)))
            .sum()
    };
    let mut sums = [0; 5];
    for (key, sum) in ATTRIBUTES.into_iter().zip(&mut sums) {
        let Some(base) = number(field(&file["attributes"], &[key])) else {
            refuse!("attributes.{key} is missing, or is not a number")
        };
        *sum = base + bonus(&[key]);
    }
    character.attributes(
        sums,
        bonus(&["Reaction"]),
        number(field(&file["attributes"], INITIATIVE)).unwrap_or(1) + bonus(INITIATIVE),
    );
    let implants: Vec<&str> = ["cyberware", "bioware"].iter().flat_map(|kind| list(&file[kind])).map(name_of).collect();
    character.eyes(text(&file["race"]), &implants);
    // The generator gives everyone a Magic of 6.
    if file["magical"] == true || !list(&file["spells"]).is_empty() {
        character.table["magic"] = number(field(&file["attributes"], &["Magic"])).unwrap_or(0).max(0).into();
    }
    if let Some(pool) = number(&file["karmaPool"]) {
        character.table["karma"] = pool.into();
    }

    let smartlink = implants.iter().any(|name| mentions(name, &["smartlink", "smartgun"]));
    let gear = ["gear", "weapons", "inventory"].iter().flat_map(|kind| list(&file[kind]));
    // A smartgun system is bought apart, and the file does not say which gun it is on.
    let adapter = gear.clone().any(|item| field(item, &["Damage"]).is_null() && mentions(name_of(item), &["smartgun"]));
    for item in gear {
        let (ballistic, impact) = (field(item, BALLISTIC), field(item, &["Impact"]));
        if !ballistic.is_null() || !impact.is_null() {
            let adds = mentions(name_of(item), &["helmet"]) || text(ballistic).starts_with('+');
            character.armor(
                name_of(item),
                first_number(ballistic).unwrap_or(0),
                first_number(impact).unwrap_or(0),
                adds,
            );
        } else if field(item, &["Damage"]).is_null() || mentions(text(field(item, &["Type"])), &["ammunition"]) {
            character.leave_out(name_of(item), "gear that a fight does not use");
        } else {
            weapon(&mut character, item, smartlink, adapter);
        }
    }
    implants.iter().for_each(|name| character.implant(name));
    list(&file["powers"]).iter().for_each(|power| character.implant(name_of(power)));
    if bonus(BALLISTIC) + bonus(&["Impact"]) > 0 {
        character.armor("Implants and powers", bonus(BALLISTIC), bonus(&["Impact"]), true);
    }
    for spell in list(&file["spells"]) {
        character.spell(
            name_of(spell),
            number(field(spell, &["Rating", "Force"])).unwrap_or(0),
            text(field(spell, &["Drain"])),
            None,
        );
    }
    character.skills(
        list(&file["skills"]).iter().map(|skill| (name_of(skill), number(field(skill, &["rating"])).unwrap_or(0))),
    );
    for skill in list(&file["skills"]) {
        for concentration in list(&skill["selectedConcentrations"]) {
            character.leave_out(name_of(concentration), &format!("a concentration of {}", name_of(skill)));
        }
    }
    for kind in ["foci", "vehicles", "drones", "decks"] {
        list(&file[kind])
            .iter()
            .for_each(|item| character.leave_out(name_of(item), &format!("{kind}, which these rules do not cover")));
    }
    if !name_of(&file["magicalTotem"]).is_empty() {
        character.leave_out(&format!("the {} totem", name_of(&file["magicalTotem"])), "add its dice with --bonus-dice");
    }
    Ok(character)
}

fn weapon(character: &mut Character, item: &Value, smartlink: bool, adapter: bool) {
    let (name, kind, mode) = (name_of(item), text(field(item, &["Type"])), text(field(item, &["Mode"])).to_uppercase());
    let modes: Vec<&str> = ["SS", "SA", "BF", "FA"].into_iter().filter(|known| mode.contains(known)).collect();
    let described = format!("{kind} {name}");
    let class = match () {
        () if !modes.is_empty() => None,
        () if !field(item, &["Reach"]).is_null() => Some("melee"),
        () if mentions(&described, &["grenade"]) => Some("grenade"),
        () if mentions(&described, &["missile", "rocket"]) => Some("missile"),
        () if mentions(name, &["throwing", "shuriken"]) => Some("thrown"),
        () if mentions(&described, &["bow"]) => Some("bow"),
        () if names::fold(text(field(item, &["Damage"]))).contains("str") => Some("melee"),
        () => return character.leave_out(name, "it is not a weapon that these rules cover"),
    };
    let used_up = matches!(class, Some("grenade" | "thrown" | "missile"));
    let rounds = first_number(field(item, if used_up { &["Amount"] } else { &["Ammunition", "Ammo"] }));
    let accessories = field(item, &["Accessories"]);
    let fitted = format!("{name}, {}", text(accessories));
    let linked = class.is_none() && smartlink && (adapter || accessories.is_null() || mentions(&fitted, &["smart"]));
    if class.is_none() && smartlink {
        character.note_smartlink(name, linked);
    }
    let extras = json!({
        "modes": modes,
        "ammo": rounds.filter(|&rounds| rounds > 0),
        "reach": first_number(field(item, &["Reach"])).unwrap_or(0).max(0),
        "recoil_compensation": number(field(item, &["Recoil", "RC"])).unwrap_or_else(|| compensation(&fitted)).max(0),
        "smartlink": linked,
        "laser_sight": class.is_none() && mentions(&fitted, &["laser sight"]),
    });
    character.weapon(Weapon {
        name,
        code: text(field(item, &["Damage"])),
        class,
        kind: kind.into(),
        extras,
        ..Weapon::default()
    });
}
