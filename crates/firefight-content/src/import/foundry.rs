//! Actors from futurekill's Shadowrun 2e system for Foundry VTT.

use firefight_rules::shadowrun::{DamageCode, Track, Wound};
use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use super::book::{ATTRIBUTES, Character, Weapon, items, list, mentions, number, text};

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

/// Older versions of the system spell the type in camel case.
fn is_power(item: &Value) -> bool {
    names::fold(text(&item["type"])) == "adeptpower"
}

/// What an implant or a power adds to an attribute. A power's figures are for each level.
fn gain(item: &Value, key: &str) -> i64 {
    let (name, data) = (text(&item["name"]), &item["system"]);
    let level = if is_power(item) { count(&data["level"]).clamp(1, 100) } else { 1 };
    match count(&data["attributeMods"][key]) {
        // Older files give its dice only in its name.
        0 if key == "initiativeDice" && is_power(item) && mentions(name, &["increased reflexes"]) => {
            name.chars().find_map(|c| c.to_digit(10)).map_or(level, i64::from)
        }
        each => each * level,
    }
}

pub(super) fn read(actor: &Value) -> Result<Character, Refusal> {
    let (system, kind) = (&actor["system"], text(&actor["type"]));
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
    let (player, race, items) = (kind == "character", text(&system["race"]), items(actor, "items")?);
    let mut character = Character::new(text(&actor["name"]), player);

    let is_active = |item: &&Value| match text(&item["type"]) {
        "cyberware" | "bioware" => item["system"]["installed"] != false,
        _ => is_power(item),
    };
    let implants: Vec<&Value> = items.iter().filter(is_active).collect();
    // An NPC is a stat block: the system adds neither race nor implants to one.
    let bonus = |key: &str| -> i64 { implants.iter().filter(|_| player).map(|item| gain(item, key)).sum() };
    let adjustment = |value: &Value| if player { 0 } else { count(&value["mod"]) };
    let mut sums = if player { racial(race) } else { [0; 5] };
    for (key, sum) in ATTRIBUTES.into_iter().zip(&mut sums) {
        let Some(base) = number(&system[key]["base"]) else {
            refuse!("system.{key}.base is missing, or is not a number")
        };
        *sum += base + bonus(key) + adjustment(&system[key]);
    }
    let dice = match player {
        true => 1 + bonus("initiativeDice"),
        false => (number(&system["initiative"]["dice"]).unwrap_or(1) + adjustment(&system["initiative"])).max(1),
    };
    // The Quickness that muscle implants give does not count toward Reaction.
    let is_muscle = |item: &&&Value| {
        item["system"]["noReactionBonus"] == true
            || mentions(text(&item["name"]), &["muscle replacement", "muscle augmentation"])
    };
    let muscle: i64 = implants.iter().filter(|_| player).filter(is_muscle).map(|item| gain(item, "quickness")).sum();
    let reaction = |quickness: i64| (quickness.max(1) + sums[3].max(1)) / 2;
    let slowed = reaction(sums[1]) - reaction(sums[1] - muscle);
    character.attributes(sums, bonus("reaction") + adjustment(&system["reaction"]) - slowed, dice);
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
    let is_fitted = |item: &Value, gun: &Value| {
        gun["type"] == "weapon" && !text(&gun["_id"]).is_empty() && item["system"]["linkedWeaponId"] == gun["_id"]
    };
    for item in items {
        let (name, data) = (text(&item["name"]), &item["system"]);
        match text(&item["type"]) {
            "skill" => ["concentration", "specialization"]
                .into_iter()
                .filter(|key| !text(&data[key]["name"]).is_empty())
                .for_each(|key| character.leave_out(text(&data[key]["name"]), &format!("a {key} of {name}"))),
            "weapon" => {
                let fitted: Vec<&Value> = items.iter().filter(|other| is_fitted(other, item)).collect();
                weapon(&mut character, name, data, smartlink, &fitted);
            }
            "gear" if items.iter().any(|gun| is_fitted(item, gun)) => {}
            "armor" if data["equipped"] == false => character.leave_out(name, "armor that is not worn"),
            "armor" => character.armor(
                name,
                count(&data["ballistic"]),
                count(&data["impact"]),
                data["isLayered"] == true || mentions(name, &["helmet"]),
            ),
            "spell" => spell(&mut character, name, data),
            "cyberware" | "bioware" if !is_active(&item) => character.leave_out(name, "not installed"),
            "cyberware" | "bioware" if !text(&data["damageCode"]).is_empty() => {
                character.weapon(Weapon {
                    name,
                    code: text(&data["damageCode"]),
                    class: Some("melee"),
                    extras: json!({ "reach": count(&data["reach"]).max(0) }),
                    ..Weapon::default()
                });
            }
            _ if is_power(item) && !text(&data["improvedSkill"]).is_empty() => {
                character.note(format!("{name} is added to the skill's rating"));
            }
            _ if is_active(&item) => character.implant(name),
            kind => character.leave_out(name, &format!("{kind}, which a fight does not use")),
        }
    }
    for effect in list(&actor["effects"]).iter().filter(|effect| effect["disabled"] != true) {
        character.leave_out(text(&effect["name"]), "an active effect");
    }
    let (ballistic, impact) = (count(&system["armor"]["ballistic"]), count(&system["armor"]["impact"]));
    if !player && ballistic + impact > 0 {
        let adds = !list(&character.table["armor"]).is_empty();
        character.armor("Stat block armor", ballistic, impact, adds);
    }
    let improved = |skill: &str| -> i64 {
        let powers = implants.iter().map(|item| &item["system"]);
        powers
            .filter(|data| text(&data["improvedSkill"]).eq_ignore_ascii_case(skill))
            .map(|data| count(&data["level"]))
            .sum()
    };
    character.skills(
        items
            .iter()
            .filter(|item| item["type"] == "skill")
            .map(|item| (text(&item["name"]), count(&item["system"]["rating"]) + improved(text(&item["name"])))),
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

/// `fitted` is the gear that is attached to it.
fn weapon(character: &mut Character, name: &str, data: &Value, smartlink: bool, fitted: &[&Value]) {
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
    let stock = number(&data["quantity"]).filter(|&stock| stock > 0 && matches!(class, Some("thrown" | "grenade")));
    let (mut laser_sight, mut smartgun) = (false, data["smartgunCompatible"] != false);
    let mut compensation = count(&data["recoilComp"]).max(0);
    let named = list(&data["accessories"]).iter().map(|name| (text(name), &Value::Null));
    for (accessory, figures) in named.chain(fitted.iter().map(|item| (text(&item["name"]), &item["system"]))) {
        match count(&figures["accessoryRecoilComp"]) {
            _ if figures["requiresDeployment"] == true => character.leave_out(accessory, "it counts only once set up"),
            points @ 1.. => compensation += points,
            _ if mentions(accessory, &["laser"]) => laser_sight = class.is_none(),
            _ if mentions(accessory, &["smartgun", "smartlink"]) => smartgun = true,
            _ => character.leave_out(accessory, &format!("fitted to {name}, whose own figures are kept")),
        }
    }
    let skill = Some(text(&data["skill"])).filter(|skill| !skill.is_empty()).map(Character::skill_key);
    let linked = class.is_none() && smartlink && smartgun;
    if class.is_none() && smartlink {
        character.note_smartlink(name, linked);
    }
    let load = ["apds", "flechette", "explosive", "rubber", "gel"]
        .into_iter()
        .find(|&load| mentions(text(&data["ammo"]["loadedName"]), &[load]));
    let extras = json!({
        "skill": skill,
        "modes": modes,
        "ammo": stock.or(capacity),
        "loaded": loaded.filter(|&loaded| stock.is_none() && capacity.is_some_and(|capacity| (0..capacity).contains(&loaded))),
        "load": load.map(|load| if load == "gel" { "rubber" } else { load }),
        "recoil_compensation": compensation,
        "reach": count(&data["reach"]).max(0),
        "smartlink": linked,
        "laser_sight": laser_sight,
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
