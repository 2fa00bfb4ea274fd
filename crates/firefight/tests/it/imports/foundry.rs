//! Foundry actors come in with the figures that Foundry's data models give them.

use serde_json::{Value, json};

use super::fixtures::{actor, blade, gun, human, item};
use super::{fits, import_fault, one};
use crate::support::{Desk, has};

fn pistol(name: &str) -> Value {
    gun(name, "10M", "pistol", [5, 20, 40, 60])
}

fn cyberware(name: &str, system: Value) -> Value {
    item("cyberware", name, system)
}

#[test]
fn foundrys_own_range_bands_give_a_guns_class() {
    let imported = import_fault("gun-classes.json");
    let expected = json!([
        { "class": "assault_rifle", "damage": "5M" },
        { "class": "sniper_rifle", "damage": "6S" },
        { "class": "sporting_rifle", "damage": "3S" },
        { "class": "shotgun", "damage": "5S" },
    ]);
    fits(&imported.people[0]["weapons"], expected);
    assert!(!imported.notes.contains("guess"), "{}", imported.notes);
}

#[test]
fn a_gun_with_bands_of_its_own_goes_by_its_words_or_is_guessed() {
    let (who, notes) = one(&human(vec![
        gun("Thumper", "10S", "grenade", [5, 40, 100, 200]),
        gun("Stubby", "8S", "shell", [8, 16, 24, 32]),
        gun("Ares MG", "9S", "rifle", [60, 120, 240, 480]),
        gun("Big Assault Cannon", "18D", "ac", [20, 100, 300, 600]),
    ]));
    let classes = ["grenade", "shotgun", "sporting_rifle", "heavy_machine_gun"];
    fits(
        &who["weapons"],
        classes.map(|class| json!({ "class": class })).into(),
    );
    has(
        &notes,
        &[
            "the range of Thumper",
            "Ares MG is taken to be of the class sporting_rifle, which is a guess",
        ],
    );
    assert!(!notes.contains("Stubby is taken"), "{notes}");
}

#[test]
fn bioware_counts_for_each_level() {
    let expected =
        json!([{ "quickness": 8, "strength": 8, "reaction": (8 + 4) / 2, "initiative_dice": 3 }]);
    fits(&import_fault("bioware-rating.json").people, expected);
}

#[test]
fn triggered_bioware_counts_only_while_it_is_on() {
    let imported = import_fault("bioware-off.json");
    fits(
        &imported.people,
        json!([{ "quickness": 4, "strength": 4, "willpower": 4, "reaction": 4 }]),
    );
    has(
        &imported.notes,
        &["left out Adrenal Pump (not switched on)"],
    );
    let pump = json!({
        "rating": 2, "triggered": true, "active": true, "noReactionBonus": true,
        "attributeMods": { "quickness": 1, "reaction": 2 },
    });
    fits(
        &one(&human(vec![item("bioware", "Adrenal Pump", pump)])).0,
        json!({ "quickness": 5, "reaction": 3 + 4 }),
    );
}

#[test]
fn implants_and_edges_give_armor_vision_strength_and_a_harder_fist() {
    let expected = json!([{
        "strength": 5, "armor": { "ballistic": 2, "impact": 3 }, "vision": ["thermographic"],
        "eyes": null,
        "weapons": [{ "name": "Fist", "damage": "(Str+3)M Stun", "skill": "unarmed_combat" }],
    }]);
    fits(&import_fault("implants.json").people, expected);
}

#[test]
fn the_fist_comes_after_the_weapon_that_parries() {
    let strike = json!({ "weaponType": "melee", "damageCode": "(Str)M", "damageType": "stun" });
    let mut items = vec![
        item("weapon", "Unarmed Strike", strike),
        blade("Dirk", "3L"),
    ];
    fits(
        &one(&human(items.clone())).0["weapons"],
        json!([{ "name": "Dirk" }]),
    );
    items.push(cyberware(
        "Bone Lacing (Aluminum)",
        json!({ "unarmedPowerBonus": 2 }),
    ));
    items.push(item("adept_power", "Killing Hands (S)", json!({})));
    let expected = json!([
        { "name": "Dirk" }, { "damage": "(Str+2)S" }, { "name": "Fist", "damage": "(Str+2)M Stun" },
    ]);
    fits(&one(&human(items)).0["weapons"], expected);
}

#[test]
fn cybereyes_have_only_the_modules_that_are_on() {
    let modules = json!([{ "name": "Low-Light" }, { "name": "Thermographic", "active": false }]);
    let (dwarf, notes) = one(&actor(
        "character",
        "dwarf",
        [3; 5],
        vec![cyberware("Cybereyes", json!({ "modules": modules }))],
    ));
    fits(&dwarf, json!({ "vision": ["low_light"], "eyes": null }));
    has(&notes, &["left out natural thermographic vision"]);
}

#[test]
fn a_natural_attribute_stops_at_the_races_maximum_and_a_stored_modifier_adds() {
    let exceptional = item(
        "quality",
        "Exceptional",
        json!({ "attribute": "strength", "maximumBonus": 1 }),
    );
    let mut file = actor("character", "human", [8, 4, 8, 4, 4], vec![exceptional]);
    for (key, modifier) in [
        ("body", 2),
        ("quickness", 2),
        ("reaction", 1),
        ("initiative", 2),
    ] {
        file["system"][key]["mod"] = modifier.into();
    }
    let expected = json!({
        "body": 6 + 2, "quickness": 6, "strength": 7, "reaction": 5 + 1, "initiative_dice": 3,
    });
    fits(&one(&file).0, expected);
}

#[test]
fn every_layer_adds_to_the_best_armor() {
    let worn = |name, ballistic, impact, layered| {
        item(
            "armor",
            name,
            json!({
                "ballistic": ballistic, "impact": impact, "equipped": true, "isLayered": layered,
            }),
        )
    };
    let items = vec![
        worn("Coat", 4, 2, false),
        worn("Helmet", 1, 1, false),
        worn("Form-fitting Suit", 2, 2, false),
        worn("Shield", 0, 2, true),
    ];
    let expected = |own: i64| {
        json!([
            { "ballistic": 4, "impact": 2, "helmet": null },
            { "ballistic": 3 + own, "impact": 5, "helmet": true },
        ])
    };
    fits(&one(&human(items.clone())).0["armor"], expected(0));
    let mut npc = actor("npc", "human", [3; 5], items);
    npc["system"]["armor"]["ballistic"] = 2.into();
    fits(&one(&npc).0["armor"], expected(2));
}

#[test]
fn magic_is_at_most_the_essence_that_implants_leave() {
    let magic = |items: Vec<Value>| {
        let mut file = human(items);
        file["system"]["magic"] = json!({ "value": 6, "type": "full_magician" });
        one(&file).0["magic"].clone()
    };
    let costing = |essence: f64| cyberware("Ware", json!({ "essenceCost": essence }));
    assert_eq!(magic(vec![]), 6);
    assert_eq!(magic(vec![costing(0.2)]), 5);
    assert_eq!(magic(vec![costing(0.7), costing(0.2), costing(0.1)]), 5);
    assert_eq!(
        magic(vec![cyberware(
            "Ware",
            json!({ "essenceCost": 2.5, "grade": "alpha" })
        )]),
        4
    );
    assert_eq!(
        magic(vec![cyberware(
            "Ware",
            json!({ "essenceCost": 3, "installed": false })
        )]),
        6
    );
    let rows = json!([{ "rating": 1, "essenceCost": 2 }, { "rating": 2, "essenceCost": 3 }]);
    assert_eq!(
        magic(vec![cyberware(
            "Wires",
            json!({ "rating": 2, "essenceCost": 2, "ratingStats": rows })
        )]),
        3
    );
    let eyes = json!({ "essenceCost": 0.9, "capacity": 0.5, "modules": [{ "essenceCost": 0.7 }] });
    assert_eq!(magic(vec![cyberware("Eyes", eyes)]), 4);
    assert_eq!(
        magic(vec![item(
            "bioware",
            "Gland",
            json!({ "bodyCost": 2.4, "grade": "cultured" })
        )]),
        4
    );
}

#[test]
fn the_karma_pool_is_stored_or_else_worked_out() {
    for (race, karma, pool) in [
        ("human", json!({ "total": 50, "pool": 3 }), 3),
        ("human", json!({ "total": 0 }), 1),
        ("human", json!({ "total": 11, "spent": 2 }), 1 + 2),
        (
            "ork",
            json!({ "total": 50, "burned": 2, "poolAdjust": 1 }),
            2 + 5 - 2 + 1,
        ),
    ] {
        let mut file = actor("character", race, [3; 5], vec![]);
        file["system"]["karma"] = karma;
        assert_eq!(one(&file).0["karma"], pool, "{}", file["system"]["karma"]);
    }
}

#[test]
fn a_bow_has_the_power_of_its_strength_minimum() {
    let bow = json!({
        "weaponType": "projectile", "damageCode": "3M", "strengthMinimum": 6,
        "costPerStrengthMin": 100,
        "strMinDamageBonus": 2,
    });
    let (who, notes) = one(&human(vec![item("weapon", "Bow", bow)]));
    fits(&who["weapons"], json!([{ "class": "bow", "damage": "8M" }]));
    has(&notes, &["below its Strength minimum"]);
}

#[test]
fn the_rounds_in_a_gun_are_its_load() {
    let rounds = [
        (
            json!({ "loadedName": "Stun Rounds", "damageType": "stun", "armorCalc": "impact" }),
            "5M Stun",
            None,
        ),
        (
            json!({ "loadedName": "Softies", "damageType": "stun", "damageMod": -2 }),
            "5M",
            Some("rubber"),
        ),
        (
            json!({ "loadedName": "Buckshot", "armorCalc": "flechette" }),
            "5M",
            Some("flechette"),
        ),
        (
            json!({ "loadedName": "Piercers", "armorCalc": "half_ballistic" }),
            "5M",
            Some("apds"),
        ),
        (
            json!({ "loadedName": "Bangers", "type": "explosive", "damageMod": 1 }),
            "5M",
            Some("explosive"),
        ),
        (
            json!({ "loadedName": "Hollow Point", "damageMod": 2, "armorMod": -3 }),
            "5M",
            None,
        ),
    ];
    for (ammo, damage, load) in rounds {
        let mut loaded = pistol("Colt");
        loaded["system"]["ammo"] = ammo.clone();
        let (who, notes) = one(&human(vec![loaded]));
        fits(
            &who["weapons"],
            json!([{ "class": "heavy_pistol", "damage": damage, "load": load }]),
        );
        assert_eq!(
            notes.contains("left out the modifiers"),
            ammo["loadedName"] == "Hollow Point",
            "{notes}"
        );
    }
}

#[test]
fn an_empty_stack_of_grenades_is_not_an_endless_one() {
    let grenades = json!({ "weaponType": "grenade", "damageCode": "10S", "quantity": 0 });
    let (who, notes) = one(&human(vec![item("weapon", "Frag", grenades)]));
    fits(&who, json!({ "weapons": null }));
    has(&notes, &["left out Frag"]);
}

#[test]
fn smart_goggles_serve_a_smartgun() {
    let goggles = item(
        "gear",
        "Specs",
        json!({ "smartGoggles": true, "equipped": true }),
    );
    let mut smartgun = pistol("Colt");
    smartgun["system"]["smartgunCompatible"] = true.into();
    fits(
        &one(&human(vec![goggles, smartgun])).0["weapons"],
        json!([{ "smart_goggles": true, "smartlink": null }]),
    );
}

#[test]
fn skills_have_the_dice_that_foundry_rolls() {
    let soft = |skill| {
        json!({
            "category": "skillsoft", "slotted": true, "grantedSkill": skill, "rating": 3,
        })
    };
    let (who, notes) = one(&human(vec![
        item("skill", "Firearms", json!({ "rating": 5 })),
        item("skill", "Armed Combat", json!({ "rating": 2 })),
        item(
            "adept_power",
            "Improved Ability (Armed Combat)",
            json!({ "level": 4 }),
        ),
        item(
            "bioware",
            "Enhanced Articulation",
            json!({ "activeSkillDice": 1 }),
        ),
        cyberware("Skillwires", json!({ "rating": 4 })),
        item("gear", "Gun Chip", soft("Firearms")),
        item("gear", "Medic Chip", soft("Biotech")),
    ]));
    assert_eq!(
        who["skills"],
        json!({ "armed_combat": 2 + 2 + 1, "firearms": 3 + 1 })
    );
    has(&notes, &["left out Medic Chip"]);
}

#[test]
fn an_npc_told_in_prose_gets_a_warning() {
    let notes = import_fault("npc-in-prose.json").notes;
    has(
        &notes,
        &[
            "warning: it has no skills or weapons",
            "biography",
            "Reaction of 9",
        ],
    );
    let mut file = actor("npc", "human", [3; 5], vec![pistol("Colt")]);
    assert!(!one(&file).1.contains("warning"));
    file["system"]["biography"] = "<p><strong>Cyberware:</strong> Smartlink.</p>".into();
    has(&one(&file).1, &["warning: its biography"]);
}

#[test]
fn what_a_stat_block_cannot_hold_is_listed() {
    let mut file = human(vec![
        cyberware("Dermal Plating", json!({ "attributeMods": { "body": 1 } })),
        item("adept_power", "Pain Resistance", json!({ "level": 3 })),
        item("focus", "Old Ring", json!({ "focusType": "power" })),
        item("quality", "Combat Paralysis", json!({})),
    ]);
    file["system"]["magic"]["totem"] = "Wolf".into();
    let lost = [
        "part of Dermal Plating",
        "Pain Resistance",
        "Old Ring",
        "Combat Paralysis",
        "the Wolf totem",
    ];
    let notes = one(&file).1;
    lost.iter()
        .for_each(|name| has(&notes, &[&format!("left out {name}")]));
}

#[test]
fn the_rules_of_the_fight_convert_an_imported_gun() {
    let desk = Desk::new();
    let cannon = gun("Hand Cannon", "24M", "pistol", [5, 20, 40, 60]);
    let imported = desk
        .write("in.json", human(vec![cannon]).to_string())
        .ok("import in.json");
    let csv = desk
        .write("first.toml", imported)
        .ok("export first.toml --csv");
    let again =
        desk.write("out.csv", csv).ok("import out.csv") + "[[combatant]]\ntemplate = 'Ganger'\n";
    let thirds = "weapons = { book_power_divisor = 3 }\n";
    desk.write("usual.toml", &again)
        .write("own.toml", format!("{again}[rules]\n{thirds}"))
        .write("thirds.toml", thirds);
    has(&desk.ok("check usual.toml"), &["12M"]);
    has(&desk.ok("check own.toml"), &["8M"]);
    has(&desk.ok("check usual.toml --rules thirds.toml"), &["8M"]);
    desk.ok("play house shadowrun weapons.book_power_divisor 4");
    desk.ok("play start usual.toml --seed 1");
    has(&desk.ok("play show Tusk"), &["6M"]);
    desk.ok("play set Tusk weapons.Hand.damage 7S");
    has(&desk.ok("play show Tusk"), &["7S"]);
}
