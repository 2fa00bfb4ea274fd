//! NullSheen characters, whose powers and implants have little but their names.

use serde_json::{Value, json};

use super::fixtures::{firearm, runner};
use super::{fits, import_fault, one};
use crate::support::has;

fn carrying(gear: Value) -> Value {
    let mut file = runner();
    file["gear"] = gear;
    file
}

#[test]
fn an_adept_keeps_their_powers_razor_spell_and_taser() {
    let expected = json!([{
        "skills": { "unarmed_combat": 6 }, "vision": ["thermographic"], "eyes": "natural",
        "weapons": [
            { "class": "taser", "damage": "5S Stun" },
            { "name": "Improved Hand Razor", "damage": "(Str+2)L", "edged": true },
            { "damage": "(Str)M", "skill": "unarmed_combat" },
        ],
        "spells": [
            {
                "name": "Stun Bolt", "kind": "mana", "damage": "S Stun", "drain": "-1 D",
                "force": 5,
            },
        ],
    }]);
    fits(&import_fault("nullsheen-adept.json").people, expected);
}

#[test]
fn each_improvement_adds_a_die_up_to_the_skills_rating() {
    let mut file = runner();
    file["powers"] = json!(vec![json!({ "Name": "Improved Unarmed Combat +1   " }); 3]);
    assert_eq!(one(&file).0["skills"]["unarmed_combat"], 2 + 2);
}

#[test]
fn bone_lacing_and_orthoskin_add_to_armor_and_a_helmet() {
    let mut file = runner();
    file["gear"] = json!([{ "Name": "Helmet", "Ballistic": "+1", "Impact": "+1" }]);
    file["cyberware"] = json!([{ "Name": "Bone Lac. Titanium", "Mods": "+2BOD", "EssCost": 2.25 }]);
    file["bioware"] = json!([{ "Name": "Orthoskin 3", "Mods": "" }]);
    let (who, notes) = one(&file);
    let fist = json!({ "name": "Fist", "damage": "(Str+3)M Stun" });
    fits(
        &who,
        json!({ "armor": { "ballistic": 1 + 1 + 1, "impact": 1 + 1 + 2 }, "weapons": [fist] }),
    );
    has(&notes, &["warning: Magic is the file's 6", "Essence 3.75"]);
}

#[test]
fn a_word_in_a_guns_name_does_not_outweigh_its_figures() {
    let mut file = runner();
    file["gear"] = json!([
        firearm("Apex Assault Machine Pistol", "6L", "SA/BF/FA", "Silencer"),
        firearm("Rapid Assault 12", "10S", "SA/BF", "None"),
        firearm("Longarm 121", "14D", "SA", "None"),
        firearm("Tank Popper", "12D", "SS", "None"),
    ]);
    let (who, notes) = one(&file);
    let classes = ["light_pistol", "shotgun", "sniper_rifle", "missile"];
    fits(
        &who["weapons"],
        classes.map(|class| json!({ "class": class })).into(),
    );
    has(&notes, &["left out Silencer", "guess"]);
}

#[test]
fn nullsheen_slips_and_padding_are_read_through() {
    let (mage, notes) = one(&runner());
    let expected = json!({
        "name": "Moss", "body": 8, "quickness": 4, "strength": 6, "intelligence": 1, "willpower": 4,
        "magic": 6,
        "reaction": (4 + 1) / 2 + 2, "initiative_dice": 2,
        "skills": { "sorcery": 4, "unarmed_combat": 2 },
        "armor": { "name": "Long Coat", "ballistic": 4, "impact": 2 },
        "weapons": [{ "damage": "(Str+1)L" }, { "damage": "4M", "ammo": 15, "laser_sight": true }],
        "spells": [
            { "name": "Sleep", "damage": "M Stun", "force": 4, "drain": "-1 S", "area": true },
        ],
    });
    fits(&mage, expected);
    has(
        &notes,
        &[
            "warning: intelligence sums to -1",
            "left out Flashlight",
            "left out Night Vision",
        ],
    );
}

#[test]
fn nullsheen_guns_are_classed_by_their_figures() {
    let guns = [
        ("4L", "SS", "hold_out", "3L"),
        ("6L", "SA/BF", "light_pistol", "3M"),
        ("9M", "SA/BF", "heavy_pistol", "4M"),
        ("6M", "BF/FA", "smg", "4M"),
        ("8M", "SA/BF/FA", "assault_rifle", "5M"),
        ("10S", "SA", "shotgun", "5S"),
        ("9S", "SA", "sporting_rifle", "4S"),
        ("14S", "SA", "sniper_rifle", "6S"),
        ("7S", "BF/FA", "light_machine_gun", "3S"),
        ("10S", "FA", "heavy_machine_gun", "5S"),
        ("10S Stun", "SA", "taser", "5S Stun"),
    ];
    let gear = guns
        .iter()
        .enumerate()
        .map(|(mark, gun)| firearm(&format!("Mk {mark}"), gun.0, gun.1, "None"));
    let expected = guns
        .iter()
        .map(|gun| json!({ "class": gun.2, "damage": gun.3 }))
        .collect();
    fits(&one(&carrying(gear.collect())).0["weapons"], expected);
}

#[test]
fn nullsheen_accessories_and_implants() {
    let mut file = carrying(json!([
        firearm(
            "Alpha",
            "8M",
            "SA/FA",
            "Gas Vent (3), Shock Pads, Smartlink II"
        ),
        firearm(
            "Beta",
            "9M",
            "SA",
            "Recoil Compensation (1), Magnification (2)"
        ),
        firearm("Gamma", "9M", "SA", "Gas Vent (1), Laser Sight"),
    ]));
    file["cyberware"] = json!([{ "Name": "Smartlink" }, { "Name": "Retractable Spur" }]);
    let expected = json!([
        { "recoil_compensation": 4, "smartlink": true },
        { "recoil_compensation": 1, "smartlink": null },
        { "recoil_compensation": 1, "laser_sight": true },
        { "class": "melee", "damage": "(Str)M" },
    ]);
    let (who, notes) = one(&file);
    fits(&who["weapons"], expected);
    has(&notes, &["Beta is not a smartgun"]);
}

#[test]
fn nullsheen_odd_weapons() {
    let (who, notes) = one(&carrying(json!([
        { "Name": "Bowie Knife", "Reach": "0", "Damage": "(STR+2)L", "Type": "Edged weapon" },
        {
            "Name": "Twin Blades", "Reach": "1/0", "Damage": "(STR+3)M/(STR+1)M",
            "Type": "Edged weapon",
        },
        { "Name": "Standard Bow", "Damage": "(STR Min.+2)M", "Type": "Bow and crossbow" },
        { "Name": "Shuriken", "Damage": "(STR)L", "Type": "Bow and crossbow", "Amount": 5 },
        { "Name": "Arrows", "Damage": "(As bow)", "Type": "Bow and crossbow" },
        firearm("Thunder", "12S*", "BF", "None"),
        firearm("Sweeper", "9S(f)", "SA", "None"),
    ])));
    let expected = json!([
        { "class": "melee" },
        { "damage": "(Str+3)M", "reach": 1 },
        { "class": "bow", "damage": "(Str+2)M" },
        { "class": "thrown", "ammo": 5 },
        { "damage": "6S" },
        { "class": "heavy_pistol", "load": "flechette" },
    ]);
    fits(&who["weapons"], expected);
    has(
        &notes,
        &["left out Arrows", "Twin Blades keeps only the first"],
    );
}
