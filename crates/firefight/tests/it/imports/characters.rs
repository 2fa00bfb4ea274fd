//! Foundry VTT actors and NullSheen characters.

use serde_json::json;

use super::fixtures::{actor, blade, gun, human, item, runner, samurai, spell};
use super::{fits, import, one, refused};
use crate::support::{Desk, has};

#[test]
fn foundry_attributes_are_base_and_race_and_installed_implants() {
    let expected = json!({
        "player": true, "body": 4 + 3 + 1, "quickness": 5, "strength": 3 + 2, "intelligence": 5 - 1,
        "willpower": 3,
        "reaction": (5 + 4) / 2 + 2, "initiative_dice": 2,
        "skills": { "firearms": 5, "armed_combat": 4 },
        "armor": { "ballistic": 5, "impact": 3 },
        "weapons": [
            {
                "class": "smg", "damage": "4M", "recoil_compensation": 2, "smartlink": true,
                "ammo": 12,
            },
            { "class": "heavy_pistol", "damage": "4M", "smartlink": true },
            { "damage": "(Str+3)S", "reach": 1, "smartlink": null },
        ],
    });
    fits(&one(&samurai()).0, expected);
}

#[test]
fn each_race_has_its_own_adjustments() {
    let races = [
        ("dwarf", [5, 3, 6, 4, 5]),
        ("elf", [4, 5, 4, 4, 4]),
        ("ork", [7, 4, 6, 3, 4]),
        ("troll", [9, 3, 8, 2, 3]),
    ];
    for (race, [b, q, s, i, w]) in races {
        let expected =
            json!({ "body": b, "quickness": q, "strength": s, "intelligence": i, "willpower": w });
        fits(&one(&actor("character", race, [4; 5], vec![])).0, expected);
    }
}

#[test]
fn all_that_is_left_out_or_changed_is_listed() {
    let mut file = samurai();
    file["effects"] = json!([{ "name": "Kamikaze", "disabled": false }]);
    file["items"]
        .as_array_mut()
        .unwrap()
        .push(blade("Lance", "(kph/5)M"));
    let left_out = [
        "Muscle Replacement",
        "Spare Suit",
        "Tracer Rounds",
        "Etiquette",
        "Pistols",
        "Kamikaze",
        "Lance",
    ];
    let notes = one(&file).1;
    for name in left_out {
        assert!(
            notes
                .lines()
                .any(|line| line.contains("left out") && line.contains(name)),
            "{name}\n{notes}"
        );
    }
    has(&notes, &["7M to 4M", "9M to 4M"]);
}

#[test]
fn an_npc_already_has_its_race_in_its_stat_block() {
    let mut file = actor("npc", "troll", [9, 4, 9, 2, 2], vec![]);
    file["system"]["reaction"] = json!({ "mod": 4 });
    file["system"]["initiative"] = json!({ "dice": 2, "mod": 1 });
    file["system"]["armor"] = json!({ "ballistic": 4, "impact": 2 });
    let expected = json!({
        "player": null, "body": 9, "strength": 9, "reaction": 3 + 4, "initiative_dice": 3,
        "armor": { "ballistic": 4, "impact": 2 },
    });
    fits(&one(&file).0, expected);
}

#[test]
fn a_critter_bites_with_its_reaction_and_is_not_converted() {
    let (hound, notes) = one(&actor(
        "npc",
        "critter",
        [7, 6, 5, 3, 3],
        vec![blade("Bite", "9S")],
    ));
    let bite = json!({ "damage": "9S", "skill": "unarmed_combat" });
    fits(
        &hound,
        json!({ "skills": { "unarmed_combat": 4 }, "weapons": [bite] }),
    );
    has(&notes, &["powers"]);
}

#[test]
fn an_adepts_powers_count_for_each_level_in_old_and_new_files() {
    for kind in ["adeptPower", "adept_power"] {
        let power =
            |name, level, mods| item(kind, name, json!({ "level": level, "attributeMods": mods }));
        let powers = vec![
            power("Increased Reaction", 2, json!({ "reaction": 1 })),
            power("Increased Reflexes 2", 1, json!({ "reaction": 0 })),
            power("Killing Hands (S)", 1, json!({})),
        ];
        let hands = json!({ "damage": "(Str)S", "skill": "unarmed_combat" });
        fits(
            &one(&human(powers)).0,
            json!({ "reaction": 3 + 2, "initiative_dice": 3, "weapons": [hands] }),
        );
    }
}

#[test]
fn foundry_guns_are_classed_and_converted() {
    let guns = [
        (
            gun("Palm Gun", "4L", "pistol", [5, 15, 30, 50]),
            "hold_out",
            "3L",
        ),
        (
            gun("Lady", "6L", "pistol", [5, 15, 30, 50]),
            "light_pistol",
            "3M",
        ),
        (
            gun("Hawk", "10M", "pistol", [5, 20, 40, 60]),
            "heavy_pistol",
            "5M",
        ),
        (
            gun("Homebrew", "9M", "pistol", [10, 20, 45, 90]),
            "heavy_pistol",
            "4M",
        ),
        (
            gun("AK-97", "8M", "rifle", [15, 40, 100, 250]),
            "assault_rifle",
            "5M",
        ),
        (
            gun("Ranger", "14S", "rifle", [40, 80, 200, 400]),
            "sniper_rifle",
            "6S",
        ),
        (
            gun("T-250", "10S", "shotgun", [10, 20, 50, 100]),
            "shotgun",
            "5S",
        ),
        (
            gun("Ingram Smartgun", "7M", "smg", [10, 40, 80, 150]),
            "smg",
            "5M",
        ),
        (
            gun("Dart", "16D", "missile", [70, 150, 450, 1500]),
            "missile",
            "16D",
        ),
    ];
    let expected = guns
        .iter()
        .map(|(_, class, damage)| json!({ "class": class, "damage": damage }))
        .collect();
    fits(
        &one(&human(guns.map(|gun| gun.0).into())).0["weapons"],
        expected,
    );
}

#[test]
fn foundry_accessories_and_two_of_a_kind() {
    let mut pistol = gun("Colt", "9M", "pistol", [5, 20, 40, 60]);
    pistol["system"]["accessories"] = json!(["Laser Sight", "Silencer"]);
    let (who, notes) = one(&human(vec![pistol.clone(), pistol]));
    fits(
        &who["weapons"],
        json!([{ "name": "Colt", "laser_sight": true }, { "name": "Colt 2" }]),
    );
    has(&notes, &["left out Silencer"]);
}

#[test]
fn gear_attached_to_a_gun_counts_for_that_gun_alone() {
    let plain = |name| {
        let mut gun = gun(name, "7M", "smg", [10, 40, 80, 150]);
        gun["_id"] = name.into();
        gun["system"]["smartgunCompatible"] = false.into();
        gun
    };
    let fitted = |name, points, set_up| {
        item(
            "gear",
            name,
            json!({
                "linkedWeaponId": "Uzi", "accessoryRecoilComp": points,
                "requiresDeployment": set_up,
            }),
        )
    };
    let (who, notes) = one(&human(vec![
        item("cyberware", "Smartlink", json!({ "installed": true })),
        plain("Uzi"),
        plain("Sten"),
        fitted("Gas Vent III", 3, false),
        fitted("Smartgun System", 0, false),
        fitted("Bipod", 2, true),
    ]));
    let bare = json!({ "recoil_compensation": null, "smartlink": null });
    fits(
        &who["weapons"],
        json!([{ "recoil_compensation": 3, "smartlink": true }, bare]),
    );
    has(&notes, &["left out Bipod"]);
}

#[test]
fn muscle_does_not_quicken_reaction_and_improved_ability_adds_dice() {
    let (who, _) = one(&human(vec![
        item(
            "cyberware",
            "Muscle Replacement",
            json!({ "installed": true, "attributeMods": { "quickness": 2 } }),
        ),
        item(
            "adept_power",
            "Improved Ability",
            json!({ "level": 2, "improvedSkill": "Unarmed Combat" }),
        ),
        item("skill", "Unarmed Combat", json!({ "rating": 5 })),
    ]));
    fits(
        &who,
        json!({ "quickness": 5, "reaction": 3, "skills": { "unarmed_combat": 7 } }),
    );
}

#[test]
fn only_damaging_spells_come_in() {
    let (mage, notes) = one(&human(vec![
        spell("Mana Bolt", "combat", "mana", "S", "(F / 2)S"),
        spell("Powerball", "combat", "physical", "M", "((F / 2) + 1)S"),
        spell("Sleep", "combat", "mana", "M", "-1(S)"),
        spell("Barrier", "manipulation", "physical", "", "((F / 2) + 2)S"),
        spell("Heal", "health", "mana", "", "-1(S)"),
    ]));
    let expected = json!([
        { "kind": "mana", "damage": "S", "drain": "+0 S", "force": 4, "area": null },
        { "kind": "physical", "damage": "M", "drain": "+1 S", "area": true },
        { "damage": "M Stun", "drain": "-1 S" },
    ]);
    fits(&mage["spells"], expected);
    has(&notes, &["left out Barrier", "left out Heal"]);
}

#[test]
fn a_melee_weapon_that_the_house_rules_name_takes_their_code() {
    let (who, _) = one(&human(vec![
        blade("Sword", "(Str+2)M"),
        blade("Monofilament Whip", "10S"),
    ]));
    fits(
        &who["weapons"],
        json!([{ "damage": "(Str)M" }, { "damage": "6S" }]),
    );
}

#[test]
fn any_other_melee_weapon_is_unchanged() {
    let (who, _) = one(&human(vec![
        blade("Ares Monosword", "(Str+3)M"),
        blade("Powersword", "(Str+1)S"),
    ]));
    fits(
        &who["weapons"],
        json!([{ "damage": "(Str+3)M" }, { "damage": "(Str+1)S" }]),
    );
}

#[test]
fn power_is_halved_once_and_strength_stays_a_formula_however_often_a_file_goes_out_and_in() {
    let desk = Desk::new();
    let file = human(vec![
        gun("Hand Cannon", "20M", "pistol", [5, 20, 40, 60]),
        blade("Dirk", "(Str+1)M"),
    ]);
    let mut text = desk.write("in.json", file.to_string()).ok("import in.json");
    for _ in 0..3 {
        let csv = desk.write("out.toml", text).ok("export out.toml --csv");
        text = desk.write("out.csv", csv).ok("import out.csv");
    }
    fits(
        &import("last.toml", text).people[0]["weapons"],
        json!([{ "damage": "10M" }, { "damage": "(Str+1)M" }]),
    );
}

#[test]
fn a_failed_import_changes_nothing() {
    let desk = Desk::new();
    desk.write("tusk.json", samurai().to_string())
        .write("moss.json", runner().to_string());
    desk.write("bad.csv", "Name,Body\nAnn,5\nBo,many\n")
        .ok("import tusk.json --party");
    let party = desk.ok("play party");
    has(&party, &["Tusk"]);
    desk.refused(
        "import moss.json bad.csv --party",
        &["bad.csv", "row 3", "body"],
    );
    assert_eq!(desk.ok("play party"), party);
}

#[test]
fn a_broken_character_is_refused_by_its_key() {
    for (mut file, pointer, mention) in [
        (samurai(), "/system/body/base", "system.body.base"),
        (samurai(), "/items", "items"),
        (runner(), "/attributes/Strength", "attributes.strength"),
        (runner(), "/gear", "gear"),
    ] {
        *file.pointer_mut(pointer).unwrap() = "lots".into();
        refused("broken.json", file.to_string(), &["broken.json", mention]);
    }
    refused(
        "both.json",
        json!([samurai(), { "name": "x" }]).to_string(),
        &["character 2"],
    );
    refused(
        "cut.json",
        &samurai().to_string()[..200],
        &["not JSON", "line 1"],
    );
}

#[test]
fn other_games_and_editions_are_refused_as_such() {
    let mut fifth = samurai();
    let mut third = runner();
    fifth["_stats"]["systemId"] = "shadowrun5e".into();
    third["edition"] = "SR3".into();
    refused(
        "fifth.json",
        fifth.to_string(),
        &["another game or edition", "shadowrun5e"],
    );
    refused("third.json", third.to_string(), &["another edition", "SR3"]);
    let fighter = json!({
        "name": "Bree", "type": "character", "system": { "abilities": { "dex": { "value": 14 } } },
    });
    refused("fighter.json", fighter.to_string(), &["another game"]);
    refused(
        "car.json",
        actor("vehicle", "", [3; 5], vec![]).to_string(),
        &["vehicle"],
    );

    let desk = Desk::new();
    desk.write("tusk.json", samurai().to_string())
        .refused("import tusk.json --system serenity", &["another game"]);
    desk.refused(
        "import tusk.json serenity.toml",
        &["serenity.toml", "another game"],
    );
}
