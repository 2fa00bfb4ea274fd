//! Changing one stat block.

use firefight_content::{Change, CombatantEntry, Encounter, Error, Problems, ShadowrunHouse};
use firefight_content::{export, figure, restat, rulebook};
use firefight_rules::{Audience, Combatant};
use serde_json::{Value, json};

type Runner = Combatant<ShadowrunHouse>;

fn changed(table: &Value, path: &str, text: &str) -> Result<Runner, Problems> {
    let rules = rulebook::built_in::<ShadowrunHouse>();
    let who = CombatantEntry::of_table(&rules, "test", table).unwrap().who;
    restat(&rules, &who, &[Change { path, text }])
}

fn key_of(who: &Runner, key: &str) -> Value {
    export::table::<ShadowrunHouse>(&who.person, &who.block.sheet)[key].take()
}

#[test]
fn a_rating_set_for_the_armor_spares_a_helmet() {
    let helmet = json!({ "ballistic": 1, "impact": 1, "helmet": true });
    let vest = json!({ "ballistic": 6, "impact": 0 });
    for worn in [json!([helmet]), json!([helmet, { "ballistic": 2 }])] {
        let who = changed(
            &json!({ "name": "Ann", "armor": worn }),
            "armor.ballistic",
            "6",
        );
        assert_eq!(key_of(&who.unwrap(), "armor"), json!([helmet, vest]));
    }
}

#[test]
fn a_plus_adds_to_a_list_of_gear() {
    let who = changed(
        &json!({ "name": "Ann", "magic": 6 }),
        "spells",
        "+Mana Bolt 5",
    )
    .unwrap();
    assert_eq!(key_of(&who, "spells")[0]["name"], "Mana Bolt");
    assert_eq!(key_of(&who, "spells")[0]["force"], 5);
}

#[test]
fn a_figure_is_found_however_its_key_is_spelt() {
    let who = changed(&json!({ "name": "Ann" }), "skills.Armed Combat", "4").unwrap();
    assert_eq!(figure(&who, "Skills.armed-combat"), Some(4));
    assert_eq!(figure(&who, "skills.sorcery"), None);
}

#[test]
fn a_key_that_no_stat_block_has_is_told_from_a_bad_value() {
    let error = |path, text| {
        let mut problems = changed(&json!({ "name": "Ann" }), path, text).unwrap_err();
        problems.0.remove(0).error
    };
    assert!(matches!(error("bodi", "4"), Error::UnknownKey { .. }));
    assert!(matches!(error("body", "big"), Error::WrongType { .. }));
    assert!(matches!(error("count", "2"), Error::NotInStatBlock { .. }));
}

#[test]
fn a_page_has_quotation_marks_where_a_terminal_has_backticks() {
    let problems = changed(&json!({ "name": "Ann" }), "body", "0.5").unwrap_err();
    let worded = |audience| problems.worded(audience);
    assert_eq!(
        worded(Audience::Terminal),
        "Ann: body: `0.5` is not a whole number"
    );
    assert_eq!(
        worded(Audience::Page),
        "Ann: body: “0.5” is not a whole number"
    );
}

#[test]
fn a_fault_in_tactics_names_a_key_and_no_flag() {
    for (game, tactics, place) in [
        (
            "shadowrun",
            "weapon = 'Fist', spray = true",
            "Ann.tactics.spray",
        ),
        ("shadowrun", "weapon = 'Fist', rounds = 3", "Ann.tactics"),
        ("serenity", "weapon = 'punch', rounds = 3", "Ann.tactics"),
        ("serenity", "weapon = 'punch', spray = true", "Ann.tactics"),
        ("serenity", "weapon = 'Laser'", "Ann.tactics"),
    ] {
        let text = format!("system = '{game}'\n[combatant]\nname = 'Ann'\ntactics = {{{tactics}}}");
        let encounter = Encounter::parse("file", text.as_bytes()).unwrap();
        let message = encounter.any_fight().err().unwrap().to_string();
        assert!(
            message.contains(place) && !message.contains("--"),
            "{message}"
        );
    }
}
