//! A Foundry weapon, with what is fitted to it and loaded in it.

use firefight_rules::shadowrun::DamageCode;
use serde_json::Value;

use super::actor::Actor;
use super::item::Item;
use crate::import::json::{has_phrase, list, mentions, number, number_or_zero, text};
use crate::import::shadowrun::character::{AS_BONUS_DICE, Character, skill_key};
use crate::import::shadowrun::stat_block::Fittings;
use crate::import::shadowrun::weapons::{FIRE_MODES, SavedWeapon, SmartSights, compensation};

pub(super) fn is_fitted(gear: Item, weapon: Item) -> bool {
    weapon.kind == "weapon" && !weapon.id.is_empty() && gear.data["linkedWeaponId"] == weapon.id
}

pub(super) fn is_worn_smart_goggles(gear: Item) -> bool {
    gear.data["smartGoggles"] == true && gear.data["equipped"] == true
}

/// The class of anything but a gun.
fn class_of(item: Item) -> Option<&'static str> {
    match text(&item.data["weaponType"]) {
        "melee" => Some("melee"),
        "" if item.kind != "weapon" => Some("melee"),
        "throwing" | "thrown" => Some("thrown"),
        "projectile" => Some("bow"),
        "grenade" => Some("grenade"),
        _ if item.data["ammo"]["type"] == "grenade"
            || has_phrase(item.name, &["grenade launcher"]) =>
        {
            Some("grenade")
        }
        _ => None,
    }
}

/// A bow that is bought for a Strength takes its Power from that.
fn damage_code(item: Item) -> String {
    let written = text(&item.data["damageCode"]);
    let minimum = item.figure("strengthMinimum");
    match written.parse::<DamageCode>() {
        Ok(code) if minimum > 0 && item.figure("costPerStrengthMin") > 0 => {
            let power = (minimum + item.figure("strMinDamageBonus")) as i32;
            DamageCode {
                power,
                by_strength: false,
                ..code
            }
            .to_string()
        }
        _ => written.into(),
    }
}

/// A weapon, or an implant that is one.
pub(super) fn add(character: &mut Character, actor: &Actor, item: Item) {
    let data = item.data;
    let class = class_of(item);
    let skill = Some(text(&data["skill"])).filter(|skill| !skill.is_empty());
    let mut fittings = Fittings {
        skill: skill.map(skill_key),
        reach: item.figure("reach").max(0),
        ..Fittings::default()
    };
    let is_thrown = matches!(text(&data["weaponType"]), "throwing" | "thrown" | "grenade");
    let capacity = number_or_zero(&data["ammo"]["max"]);
    match number(&data["quantity"]).filter(|_| is_thrown) {
        Some(..=0) => return character.leave_out(item.name, "there are none left"),
        Some(stock) => fittings.ammo = Some(stock),
        None if capacity > 0 => {
            let left = number(&data["ammo"]["current"]);
            fittings.ammo = Some(capacity);
            fittings.loaded = left.filter(|left| (0..capacity).contains(left));
        }
        None => {}
    }
    let is_smartgun = fit_accessories(character, actor, item, &mut fittings);
    if class.is_none() {
        let sights = SmartSights {
            link: actor.working().any(Item::is_smartlink),
            goggles: actor.of_kind("gear").any(is_worn_smart_goggles),
        };
        character.aim_through(sights, item.name, is_smartgun, &mut fittings);
    }
    let stun_rounds = load(character, item, &mut fittings);
    list_differences(character, item, class);
    let fires = |mode: &&str| data["firingModes"][mode.to_lowercase()] == true;
    character.add_weapon(SavedWeapon {
        name: item.name,
        code: &damage_code(item),
        stun: data["damageType"] == "stun",
        stun_rounds,
        class,
        kind: text(&data["ammo"]["type"]),
        modes: FIRE_MODES.into_iter().filter(fires).collect(),
        bands: ["short", "medium", "long", "extreme"]
            .map(|band| number_or_zero(&data["ranges"][band])),
        fittings,
    });
}

/// Sets its recoil compensation and laser sight, and says whether it is a smartgun.
fn fit_accessories(
    character: &mut Character,
    actor: &Actor,
    weapon: Item,
    fittings: &mut Fittings,
) -> bool {
    // Files from before the flag existed leave it to the smartlink.
    let mut is_smartgun = weapon.data["smartgunCompatible"] != false;
    let mut points = weapon.figure("recoilComp").max(0);
    let named = list(&weapon.data["accessories"])
        .iter()
        .map(|name| (text(name), &Value::Null));
    let attached = actor
        .of_kind("gear")
        .filter(|&gear| is_fitted(gear, weapon))
        .map(|gear| (gear.name, gear.data));
    for (name, data) in named.chain(attached) {
        let recoil = number_or_zero(&data["accessoryRecoilComp"]);
        if data["requiresDeployment"] == true {
            character.leave_out(name, "it counts only once set up");
        } else if recoil > 0 {
            points += recoil;
        } else if data["laserSight"] == true || mentions(name, &["laser"]) {
            fittings.laser_sight = class_of(weapon).is_none();
        } else if data["grantsSmartgun"] == true || mentions(name, &["smartgun", "smartlink"]) {
            is_smartgun = true;
        } else if data.is_null() && compensation(name) > 0 {
            character.leave_out(
                name,
                format!("taken to be in the recoil compensation of {}", weapon.name),
            );
        } else {
            character.leave_out_accessory(name, weapon.name);
        }
    }
    fittings.recoil_compensation = points;
    is_smartgun
}

/// Sets its `load` from the rounds that are in it, and says whether they are stun rounds, which
/// need none.
fn load(character: &mut Character, weapon: Item, fittings: &mut Fittings) -> bool {
    let ammo = &weapon.data["ammo"];
    let loaded_name = Some(text(&ammo["loadedName"])).filter(|name| !name.is_empty());
    let rounds = format!("{} in {}", loaded_name.unwrap_or("the rounds"), weapon.name);
    let is = |words: &[&str]| {
        has_phrase(text(&ammo["loadedName"]), words) || has_phrase(text(&ammo["type"]), words)
    };
    let power = number_or_zero(&ammo["damageMod"]);
    let stuns = ammo["damageType"] == "stun" || is(&["stun"]);
    let load = if is(&["gel", "rubber"]) || (stuns && power < 0) {
        "rubber"
    } else if ammo["armorCalc"] == "flechette" || is(&["flechette", "buckshot"]) {
        "flechette"
    } else if ammo["armorCalc"] == "half_ballistic" || is(&["apds"]) {
        "apds"
    } else if is(&["explosive"]) {
        "explosive"
    } else {
        "regular"
    };
    fittings.load = Some(load).filter(|&load| load != "regular");
    // The change in Power that the book gives such rounds.
    let usual_power = match load {
        "rubber" => -2,
        "explosive" => 1,
        _ => 0,
    };
    if ![0, usual_power].contains(&power) || number_or_zero(&ammo["armorMod"]) != 0 {
        character.leave_out(
            format!("the modifiers of {rounds}"),
            format!("they count as {load} rounds"),
        );
    }
    stuns && load != "rubber"
}

/// What Foundry does with a weapon, and these rules do not.
fn list_differences(character: &mut Character, item: Item, class: Option<&str>) {
    let name = item.name;
    let blast = text(&item.data["blastType"]);
    if class == Some("grenade") && item.data["weaponType"] != "grenade" {
        character.leave_out(
            format!("the range of {name}"),
            "its grenades go as far as thrown ones",
        );
    } else if class != Some("grenade") && !blast.is_empty() {
        character.leave_out(format!("the blast of {name}"), "it hits one target");
    } else if blast == "defensive" {
        character.leave_out(
            format!("the smaller blast of {name}"),
            "it spreads like any grenade's",
        );
    }
    if class == Some("bow") {
        character.leave_out(
            format!("the range bands of {name}"),
            "they go by its wielder's Strength",
        );
    }
    if item.figure("strengthMinimum") > character.block.strength {
        character.leave_out(
            format!("the penalty for {name}"),
            "its wielder is below its Strength minimum",
        );
    }
    if item.figure("weaponFocusForce") > 0 {
        character.leave_out(format!("{name} as a weapon focus"), AS_BONUS_DICE);
    }
}
