//! Characters saved by the NullSheen generator.

use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use super::character::{ATTRIBUTES, Armor, Character, skill_key};
use super::json::{
    decimal, first_number, has_phrase, items, list, mentions, number, number_or_zero, text,
};
use super::spells::Spell;
use super::weapons::{SmartSights, Weapon, compensation};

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
    let known = [
        (
            "bone lac",
            "plastic",
            Reinforcement {
                ballistic: 0,
                impact: 0,
                punch: 1,
            },
        ),
        (
            "bone lac",
            "alumin",
            Reinforcement {
                ballistic: 0,
                impact: 1,
                punch: 2,
            },
        ),
        (
            "bone lac",
            "titanium",
            Reinforcement {
                ballistic: 1,
                impact: 1,
                punch: 3,
            },
        ),
        (
            "orthoskin",
            "1",
            Reinforcement {
                ballistic: 0,
                impact: 1,
                punch: 0,
            },
        ),
        (
            "orthoskin",
            "2",
            Reinforcement {
                ballistic: 1,
                impact: 1,
                punch: 0,
            },
        ),
        (
            "orthoskin",
            "3",
            Reinforcement {
                ballistic: 1,
                impact: 2,
                punch: 0,
            },
        ),
    ];
    known
        .into_iter()
        .find(|(implant, grade, _)| is(implant, grade))
        .map(|(.., figures)| figures)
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

pub(super) fn read(file: &Value) -> Result<Character, Refusal> {
    let edition = text(&file["edition"]);
    if !edition.is_empty() && !edition.eq_ignore_ascii_case("SR2") {
        refuse!(
            "edition: this character is for another edition, {edition}, and only SR2 can be imported"
        );
    }
    for key in [
        "gear",
        "weapons",
        "inventory",
        "cyberware",
        "bioware",
        "spells",
        "skills",
        "powers",
    ] {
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
    character.eyes(text(&file["race"]), &implant_names, &power_names);
    let mut layers = gear(&mut character, file);
    layers.extend(implant_armor(file));
    character.wear_layers(&layers);
    implants_and_powers(&mut character, file);
    list(&file["spells"])
        .iter()
        .for_each(|item| spell(&mut character, item));
    skills(&mut character, file);
    for kind in ["foci", "vehicles", "drones", "decks"] {
        for item in list(&file[kind]) {
            character.leave_out(
                name_of(item),
                &format!("{kind}, which these rules do not cover"),
            );
        }
    }
    if !name_of(&file["magicalTotem"]).is_empty() {
        character.leave_out(
            &format!("the {} totem", name_of(&file["magicalTotem"])),
            "add its dice with --bonus-dice",
        );
    }
    Ok(character)
}

fn figures(character: &mut Character, file: &Value) -> Result<(), Refusal> {
    let stated = |spellings: &[&str]| number(field(&file["attributes"], spellings));
    let mut sums = [0; 5];
    for (key, sum) in ATTRIBUTES.into_iter().zip(&mut sums) {
        let Some(base) = stated(&[key]) else {
            refuse!("attributes.{key} is missing, or is not a number")
        };
        *sum = base + bonus(file, &[key]);
    }
    let [_, quickness, _, intelligence, _] = character.attributes(sums);
    character.table["reaction"] = ((quickness + intelligence) / 2 + bonus(file, &["Reaction"]))
        .max(0)
        .into();
    character.table["initiative_dice"] =
        (stated(INITIATIVE).unwrap_or(1) + bonus(file, INITIATIVE)).into();
    // The generator gives everyone a Magic of 6.
    if file["magical"] == true || !list(&file["spells"]).is_empty() {
        let magic = stated(&["Magic"]).unwrap_or(0).max(0);
        let essence = 6.0
            - implants(file)
                .filter_map(|item| decimal(field(item, &["EssCost"])))
                .sum::<f64>();
        if magic as f64 > essence + 1e-9 && essence < 6.0 {
            character.note(format!(
                "warning: Magic is the file's {magic}, though implants leave Essence {essence:.2}"
            ));
        }
        character.table["magic"] = magic.into();
    }
    if let Some(pool) = number(&file["karmaPool"]) {
        character.table["karma"] = pool.into();
    }
    Ok(())
}

/// Adds weapons and armor, and gives the best helmet, which adds to the rest.
fn gear<'a>(character: &mut Character, file: &'a Value) -> Vec<Armor<'a>> {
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
            let piece = Armor {
                name,
                ballistic: rating(ballistic),
                impact: rating(impact),
            };
            if mentions(name, &["helmet"]) || text(ballistic).starts_with('+') {
                helmets.push(piece);
            } else {
                character.wear(&piece);
            }
        } else if mentions(text(field(item, &["Type"])), &["ammunition"]) {
            character.leave_out(name, "spare ammunition");
        } else if !field(item, &["Damage"]).is_null() {
            weapon(character, item, sights, adapter);
        } else if !is_aid(item, &["smart goggles", "smartgun"]) {
            character.leave_out(name, "gear, which the GM plays");
        }
    }
    helmets.sort_by_key(|helmet| -(helmet.ballistic + helmet.impact));
    for spare in helmets.split_off(helmets.len().min(1)) {
        character.leave_out(spare.name, "only the best piece that adds to armor is worn");
    }
    helmets
}

/// The generator's sum, and the implants that it has no armor for.
fn implant_armor(file: &Value) -> Vec<Armor<'_>> {
    let summed = Armor {
        name: "Implants and powers",
        ballistic: bonus(file, BALLISTIC),
        impact: bonus(file, &["Impact"]),
    };
    let unsummed =
        implants(file).filter(|item| !mentions(text(field(item, &["Mods"])), &["IMP", "BAL"]));
    let layer = |name| {
        reinforcement(name).map(|adds| Armor {
            name,
            ballistic: adds.ballistic,
            impact: adds.impact,
        })
    };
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
        } else if !character.body_weapon(name, punch) {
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
    character.fist(None, punch);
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

fn skills(character: &mut Character, file: &Value) {
    let dice = |power: &Value| {
        let each = name_of(power)
            .rsplit('+')
            .next()
            .and_then(|dice| first_number(&dice.into()))
            .unwrap_or(1);
        each * number(field(power, &["Rating"])).unwrap_or(1).clamp(1, 100)
    };
    let improvements: Vec<(String, i64)> = list(&file["powers"])
        .iter()
        .filter_map(|power| Some((improved_skill(power)?, dice(power))))
        .collect();
    let rolled = |skill| {
        let key = skill_key(name_of(skill));
        let rating = number_or_zero(field(skill, &["rating"]));
        let improved: i64 = improvements
            .iter()
            .filter(|(of, _)| *of == key)
            .map(|(_, dice)| dice)
            .sum();
        // An adept at most doubles a combat skill.
        (name_of(skill), rating + improved.min(rating))
    };
    character.skills(list(&file["skills"]).iter().map(rolled));
    for skill in list(&file["skills"]) {
        for concentration in list(&skill["selectedConcentrations"]) {
            character.leave_out(
                name_of(concentration),
                &format!("a concentration of {}", name_of(skill)),
            );
        }
    }
    if implants(file).any(|item| mentions(name_of(item), &["articulation"])) {
        character.leave_out(
            "the skill die of Enhanced Articulation",
            "add it with --bonus-dice",
        );
    }
}

fn spell(character: &mut Character, item: &Value) {
    let kind = match (text(field(item, &["Class"])), text(field(item, &["Type"]))) {
        ("C", "M") => Some("mana"),
        ("C", "P") => Some("physical"),
        _ => None,
    };
    character.spell(&Spell {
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
    let modes: Vec<&str> = ["SS", "SA", "BF", "FA"]
        .into_iter()
        .filter(|known| mode.contains(known))
        .collect();
    let is_gun = !modes.is_empty();
    let class = class_of(item).filter(|_| !is_gun);
    if !is_gun && class.is_none() {
        return character.leave_out(name, "it is not a weapon that these rules cover");
    }
    let used_up = matches!(class, Some("grenade" | "thrown" | "missile"));
    let rounds = first_number(field(
        item,
        if used_up {
            &["Amount"]
        } else {
            &["Ammunition", "Ammo"]
        },
    ));
    let accessories = field(item, &["Accessories"]);
    let fitted = format!("{name}, {}", text(accessories));
    let recoil = number(field(item, &["Recoil", "RC"]))
        .unwrap_or_else(|| fitted.split(',').map(compensation).sum());
    let mut extras = json!({
        "ammo": rounds.filter(|&rounds| rounds > 0),
        "reach": first_number(field(item, &["Reach"])).unwrap_or(0).max(0),
        "recoil_compensation": recoil.max(0),
        "laser_sight": is_gun && mentions(&fitted, &["laser sight"]),
    });
    if is_gun {
        let is_smartgun = adapter || accessories.is_null() || mentions(&fitted, &["smart"]);
        character.aim_through(sights, name, is_smartgun, &mut extras);
    }
    for accessory in text(accessories)
        .split(',')
        .map(str::trim)
        .filter(|part| part.len() > 1)
    {
        if compensation(accessory) == 0 && !has_phrase(accessory, &["none", "smart", "laser sight"])
        {
            character.leave_out(
                accessory,
                &format!("fitted to {name}, whose own figures are kept"),
            );
        }
    }
    character.weapon(&Weapon {
        name,
        code: text(field(item, &["Damage"])),
        class,
        kind: text(field(item, &["Type"])),
        modes,
        extras,
        ..Weapon::default()
    });
}
