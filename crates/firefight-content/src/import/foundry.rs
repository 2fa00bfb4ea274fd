//! Actors from futurekill's Shadowrun 2e system for Foundry VTT.

use firefight_rules::shadowrun::{DamageCode, Track, Wound};
use firefight_rules::{Refusal, refuse};
use serde_json::{Value, json};

use super::book::{ATTRIBUTES, Character, Weapon, list, mentions, number, text};

/// In the order of `ATTRIBUTES`.
fn racial(race: &str) -> [i64; 5] {
    match race.to_lowercase().as_str() {
        "dwarf" => [1, -1, 2, 0, 1],
        "elf" => [0, 1, 0, 0, 0],
        "ork" => [3, 0, 2, -1, 0],
        "troll" => [5, -1, 4, -2, -1],
        _ => [0; 5],
    }
}

fn count(value: &Value) -> i64 {
    number(value).unwrap_or(0)
}

pub(super) fn read(actor: &Value) -> Result<Character, Refusal> {
    let (system, kind, items) = (&actor["system"], text(&actor["type"]), list(&actor["items"]));
    let made_by = [&actor["_stats"]["systemId"], &actor["flags"]["exportSource"]["system"]]
        .into_iter()
        .map(text)
        .find(|id| !id.is_empty());
    if let Some(other) = made_by.filter(|&id| id != "sr2e") {
        refuse!("this actor is from another game or edition: the Foundry system `{other}`, not Shadowrun 2e (`sr2e`)");
    }
    if !["character", "npc", "critter"].contains(&kind) {
        refuse!("type: a `{kind}` cannot be imported: only characters, NPCs and critters can");
    }
    if system["quickness"].is_null() {
        refuse!("system.quickness is missing, so this actor is from another game or edition than Shadowrun 2e");
    }
    let (player, race) = (kind == "character", text(&system["race"]));
    let mut character = Character::new(text(&actor["name"]), player);

    let is_active = |item: &&Value| match text(&item["type"]) {
        "cyberware" | "bioware" => item["system"]["installed"] == true,
        kind => kind == "adept_power",
    };
    let implants: Vec<&Value> = items.iter().filter(is_active).collect();
    // An NPC is a stat block: the system adds neither race nor implants to one.
    let bonus = |key: &str| -> i64 {
        implants.iter().filter(|_| player).map(|item| count(&item["system"]["attributeMods"][key])).sum()
    };
    let adjustment = |value: &Value| if player { 0 } else { count(&value["mod"]) };
    let mut sums = if player { racial(race) } else { [0; 5] };
    for (key, sum) in ATTRIBUTES.into_iter().zip(&mut sums) {
        let Some(base) = number(&system[key]["base"]) else {
            refuse!("system.{key}.base is missing, or is not a number")
        };
        *sum += base + bonus(key) + adjustment(&system[key]);
    }
    let dice = if player { 1 + bonus("initiativeDice") } else { number(&system["initiative"]["dice"]).unwrap_or(1) };
    character.attributes(sums, bonus("reaction") + adjustment(&system["reaction"]), dice);
    character.eyes(race, &implants.iter().map(|item| text(&item["name"])).collect::<Vec<_>>());
    character.table["magic"] = count(&system["magic"]["value"]).max(0).into();
    let boxes = |track: &str| count(&system["conditionMonitor"][track]["value"]).max(0);
    character.table["wounds"] = json!({ "physical": boxes("physical") + count(&system["conditionMonitor"]["overflow"]), "stun": boxes("stun") });
    if let Some(pool) = number(&system["karma"]["pool"]) {
        character.table["karma"] = pool.into();
    }

    let smartlink = implants.iter().any(|item| {
        count(&item["system"]["combatTnMod"]) < 0 || mentions(text(&item["name"]), &["smartlink", "smartgun link"])
    });
    for item in items {
        let (name, data) = (text(&item["name"]), &item["system"]);
        match text(&item["type"]) {
            "skill" => {}
            "weapon" => weapon(&mut character, name, data, smartlink),
            "armor" if data["equipped"] == false => character.leave_out(name, "armor that is not worn"),
            "armor" => character.armor(
                name,
                count(&data["ballistic"]),
                count(&data["impact"]),
                data["isLayered"] == true || mentions(name, &["helmet"]),
            ),
            "spell" => spell(&mut character, name, data),
            "cyberware" | "bioware" | "adept_power" if !is_active(&item) => character.leave_out(name, "not installed"),
            "cyberware" | "bioware" if !text(&data["damageCode"]).is_empty() => {
                character.weapon(Weapon {
                    name,
                    code: text(&data["damageCode"]),
                    class: Some("melee"),
                    extras: json!({ "reach": count(&data["reach"]).max(0) }),
                    ..Weapon::default()
                });
            }
            "cyberware" | "bioware" | "adept_power" => character
                .note(format!("{name} counts only for what it does to attributes, initiative, sights and vision")),
            kind => character.leave_out(name, &format!("{kind}, which a fight does not use")),
        }
    }
    let (ballistic, impact) = (count(&system["armor"]["ballistic"]), count(&system["armor"]["impact"]));
    if !player && ballistic + impact > 0 {
        let adds = !list(&character.table["armor"]).is_empty();
        character.armor("Stat block armor", ballistic, impact, adds);
    }
    character.skills(
        items
            .iter()
            .filter(|item| item["type"] == "skill")
            .map(|item| (text(&item["name"]), count(&item["system"]["rating"]))),
    );
    if race == "critter" || kind == "critter" {
        critter(&mut character);
    }
    Ok(character)
}

/// A critter has no skills: the book has it attack with its Reaction.
fn critter(character: &mut Character) {
    if character.table["skills"]["unarmed_combat"].is_null() {
        character.table["skills"]["unarmed_combat"] = character.table["reaction"].clone();
        character.note("a critter attacks with its Reaction, so that is its unarmed_combat");
    }
    for weapon in character.table["weapons"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .filter(|weapon| weapon["class"] == "melee" && weapon.get("skill").is_none())
    {
        weapon["skill"] = "unarmed_combat".into();
    }
    character.leave_out("its powers and weaknesses", "the GM plays those");
}

fn weapon(character: &mut Character, name: &str, data: &Value, smartlink: bool) {
    let class = match text(&data["weaponType"]) {
        "melee" => Some("melee"),
        "throwing" | "thrown" => Some("thrown"),
        "projectile" => Some("bow"),
        "grenade" => Some("grenade"),
        _ => None,
    };
    let modes: Vec<String> = ["ss", "sa", "bf", "fa"]
        .into_iter()
        .filter(|&mode| data["firingModes"][mode] == true)
        .map(str::to_uppercase)
        .collect();
    let (capacity, loaded) =
        (Some(count(&data["ammo"]["max"])).filter(|&rounds| rounds > 0), number(&data["ammo"]["current"]));
    let skill = Some(text(&data["skill"])).filter(|skill| !skill.is_empty()).map(Character::skill_key);
    let linked = class.is_none() && smartlink && data["smartgunCompatible"] != false;
    if class.is_none() && smartlink {
        character.note(format!(
            "{name} {}",
            if linked {
                "is fired through the smartlink"
            } else {
                "is not a smartgun, so the smartlink does not help it"
            }
        ));
    }
    let load = ["apds", "flechette", "explosive", "rubber", "gel"]
        .into_iter()
        .find(|&load| mentions(text(&data["ammo"]["loadedName"]), &[load]));
    let extras = json!({
        "skill": skill,
        "modes": modes,
        "ammo": capacity,
        "loaded": loaded.filter(|&loaded| capacity.is_some_and(|capacity| (0..capacity).contains(&loaded))),
        "load": load.map(|load| if load == "gel" { "rubber" } else { load }),
        "recoil_compensation": count(&data["recoilComp"]).max(0),
        "reach": count(&data["reach"]).max(0),
        "smartlink": linked,
    });
    let bands = ["short", "medium", "long", "extreme"].map(|band| count(&data["ranges"][band]));
    character.weapon(Weapon {
        name,
        code: text(&data["damageCode"]),
        stun: data["damageType"] == "stun",
        class,
        kind: text(&data["ammo"]["type"]).into(),
        bands,
        extras,
    });
}

fn spell(character: &mut Character, name: &str, data: &Value) {
    let kind = match (text(&data["category"]), text(&data["type"])) {
        ("combat", "mana") => "mana",
        ("combat", _) => "physical",
        ("manipulation", _) => "manipulation",
        _ => return character.leave_out(name, "a spell that does no damage"),
    };
    let code = text(&data["damageCode"]).replace("(F)", "");
    let wound = code
        .parse()
        .ok()
        .or_else(|| code.parse::<DamageCode>().ok().map(|code| Wound { level: code.level, track: code.track }));
    let stun = data["damageType"] == "stun" || mentions(name, &["stun", "sleep"]);
    let wound = wound.map(|wound: Wound| if stun { Wound { track: Track::Stun, ..wound } } else { wound });
    character.spell(
        name,
        count(&data["force"]),
        text(&data["drainCode"]),
        wound.map(|wound| (kind, wound, data["isAreaEffect"] == true)),
    );
}
