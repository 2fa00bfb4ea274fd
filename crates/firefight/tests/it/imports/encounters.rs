//! Encounter and rules files as people type them.

use serde_json::{Value, json};

use super::{fits, import};
use crate::support::{Desk, has};

#[track_caller]
fn checked(text: &str) -> Value {
    Desk::new()
        .write("fight.toml", text)
        .json("check fight.toml")["encounter"]
        .take()
}

#[test]
fn shadowrun_as_typed() {
    let text = r#"System = "Shadowrun"
Light = "Partial Light"
[[Combatants]]
Name = " Ζωή "
Body = "6"
player = "yes"
Armour = "armour jacket"
skills = { "Armed Combat" = 4, "Throwing Weapons" = 2 }
weapons = [
  { name = "Big", class = "Heavy Pistol", damage = "6d", modes = "sa/bf" },
  { name = "Sap", class = "melee", damage = "4 M stun" },
  { name = "Dirk", class = "melee", damage = "str + 1 m" },
  { name = "Old", class = "heavy-pistol", damage = "10M", book = true },
]
"#;
    let who = json!({
        "name": "Ζωή", "body": 6, "player": true, "armor": { "ballistic": 5, "impact": 3 },
        "skills": { "armed_combat": 4, "throwing": 2 },
        "weapons": [
            { "damage": "6D", "modes": ["SA", "BF"] }, { "damage": "4M Stun" },
            { "damage": "(Str+1)M" }, {},
        ],
    });
    for text in [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        fits(
            &checked(&text),
            json!({ "light": "partial_light", "combatant": [who] }),
        );
    }
}

#[test]
fn serenity_as_typed() {
    let text = "system = 'serenity'\n[combatant]\nname = '小龍'\nagility = 'd12 + d2'\n\
        vitality = 8\nwillpower = 'D10'\n\
        cover = 'near-total'\nweapons = 'pistol, knife'\n";
    let who = json!({
        "name": "小龍", "agility": "d12+d2", "vitality": "d8", "willpower": "d10",
        "weapons": [{}, {}],
    });
    fits(&checked(text)["combatant"], json!([who]));
}

#[test]
fn a_table_takes_from_the_catalog_only_through_base() {
    let text = "system = 'shadowrun'\n[[combatant]]\nname = 'Ann'\n\
        weapons = [{ base = 'Ingram Smartgun', ammo = 20 }, \
        { name = 'SMG', class = 'smg', damage = '2L' }]\n";
    let expected = json!([
        { "damage": "5M", "rof": 10, "ammo": 20 }, { "damage": "2L", "modes": null, "ammo": null },
    ]);
    fits(&checked(text)["combatant"][0]["weapons"], expected);
}

#[test]
fn sides_stand_apart_whatever_their_case() {
    let text = "system = 'shadowrun'\ndistance = 12\ncombatant = [{ name = 'Ann', side = 'Crew' }, \
        { template = 'gangers', count = 2, side = 'gang' }, { name = 'Bo', side = 'crew' }]\n";
    let expected = [("Ann", 0), ("Ganger 1", 12), ("Ganger 2", 12), ("Bo", 0)];
    let expected = expected
        .iter()
        .map(|(name, position)| json!({ "name": name, "position": position }));
    fits(&checked(text)["combatant"], expected.collect());
}

#[test]
fn every_defect_is_named_with_its_line() {
    let text = "system = 'shadowrun'\n[[combatant]]\nname = 'Ann'\nbodi = 5\nstrength = 'lots'\n\
        [[combatant]]\nname = 'Bo'\nweapons = [{ name = 'Gun', class = 'smg', damage = '5X' }]\n";
    let mentions = [
        "fight.toml:4",
        "`body`",
        "fight.toml:5: Ann.strength",
        "fight.toml:8: Bo.weapons.Gun.damage",
    ];
    let desk = Desk::new();
    desk.write("fight.toml", text)
        .refused("check fight.toml", &mentions);
    desk.write(
        "fight.toml",
        "system = 'shadowrun'\n[[combatant]]\nname = 'A'\narmor = 'Vest'\nArmour = 'Leather'\n",
    );
    desk.refused("check fight.toml", &["twice"]);
    desk.write("fight.toml", "system = 'shadowrun'\nname = Brawl\n")
        .refused("check fight.toml", &["fight.toml:2"]);
    desk.write("fight.toml", "system = 'gurps'\n")
        .refused("check fight.toml", &["gurps"]);
}

#[test]
fn rules_as_typed() {
    let desk = Desk::new();
    let rules = "Recoil = 'Same Phase'\ninjury-on-resistance = 'yes'\n[Test]\nbase = '5'\n";
    let expected =
        json!({ "recoil": "same_phase", "injury_on_resistance": true, "test": { "base": 5 } });
    for text in [
        rules.into(),
        format!(
            "\u{feff}[rules]\r\n{}",
            rules.replace("[Test]", "[rules.test]")
        ),
    ] {
        let checked = desk
            .write("rules.toml", text)
            .json("check example --rules rules.toml");
        assert_eq!(checked["encounter"]["rules"], expected);
    }
    desk.write("rules.toml", "[test]\nbass = 5\n");
    desk.refused(
        "check example --rules rules.toml",
        &["rules.toml:2", "`base`"],
    );
}

#[test]
fn a_later_rules_file_wins() {
    let desk = Desk::new();
    desk.write(
        "house.toml",
        "recoil = 'cumulative'\ninjury_on_resistance = 'yes'\n",
    );
    desk.write("tonight.toml", "injury_on_resistance = false\n");
    desk.write(
        "fight.toml",
        "system = 'shadowrun'\nrules = 'house.toml'\n[[combatant]]\nname = 'Ann'\n",
    );
    let checked = desk.json("check fight.toml --rules tonight.toml");
    assert_eq!(
        checked["encounter"]["rules"],
        json!({ "recoil": "cumulative" })
    );
}

#[test]
fn rules_for_the_other_game_are_refused_even_where_the_keys_fit() {
    let desk = Desk::new();
    for table in ["turn", "rules.turn"] {
        desk.write(
            "rules.toml",
            format!("system = 'serenity'\n[{table}]\nmost_turns = 5\n"),
        );
        desk.refused("check example --rules rules.toml", &["serenity"]);
    }
}

#[test]
fn the_printed_rules_change_nothing() {
    let desk = Desk::new();
    for game in ["shadowrun", "serenity"] {
        desk.write("rules.toml", desk.ok(&format!("rules {game}")));
        assert_eq!(
            desk.ok(&format!("export {game} --rules rules.toml")),
            desk.ok(&format!("export {game}"))
        );
    }
}

#[test]
fn people_are_imported_from_an_encounter_without_its_rules_file() {
    let imported = import(
        "fight.toml",
        "system = 'shadowrun'\nrules = 'house.toml'\n[[combatant]]\nname = 'Ann'\n",
    );
    has(&imported.notes, &["left out `rules`"]);
}
