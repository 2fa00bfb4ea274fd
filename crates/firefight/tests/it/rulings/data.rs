//! Rules, gear and templates are data.

use firefight_content::{Playable, Rulebook, SAMPLES, SerenityHouse, ShadowrunHouse};

use super::Bench;
use crate::support::{Desk, has};

const OTHER_TABLES: &str = r#"
range.bands = [{ name = "near", difficulty = 5 }, { name = "far", difficulty = 9 }]
multiplier.soft = 4
steps.exact_location.soft = -1
locations.spleen = { zone = "torso", class = "soft" }

[[region]]
name = "high"
steps = -2
chart = { "3-18" = "skull" }

[[region]]
name = "middle"
chart = { "3-10" = "spleen", "11-18" = "chest" }

[[effect]]
name = "winded"
locations = ["spleen"]
dam = 2
resist = 7
"#;

#[test]
fn serenitys_tables_can_be_replaced() {
    let bench = Bench::serenity().top("rules = 'tables.toml'");
    bench.desk.write("tables.toml", OTHER_TABLES);
    bench
        .plays("B", "5/10/2/6", "d10+d8 3d6 d6 2d6 => B 8")
        .says("B", "5/10/2/6", &["spleen", "winded"]);
    bench
        .opens("B --aim-at high", "d10+d4")
        .opens("B --aim-at spleen", "d10+d6");
    bench
        .refuses("B --distance 201", &["out of range"])
        .refuses("B --aim-at body", &["body"]);
    // Far, d10+d8: 9 to 15 in 46 ways of 80, with d6 of 2 or more; 16 and up in 6, with any damage.
    // Then the spleen one time in two, and 2d6 below 7 in 15 ways of 36.
    assert_eq!(
        bench.odds("B --distance 200")["B"]["effects"]["winded"],
        "133/1152"
    );
}

#[test]
fn a_rules_file_changes_only_what_it_names() {
    let bench = Bench::shadowrun();
    bench.desk.write(
        "mine.toml",
        "[materials]\npaper = 1\n[modifiers]\nblind_fire = 3",
    );
    bench.plays(
        "B --through paper --rules mine.toml",
        "1/0/4",
        "6@7 4@4 5@4",
    );
    bench.plays(
        "B --through plywood --rules mine.toml",
        "1/0/4",
        "6@7 4@4 7@4",
    );
}

#[test]
fn printed_rules_load_again_and_change_nothing() {
    for (game, bench) in [
        ("shadowrun", Bench::shadowrun()),
        ("serenity", Bench::serenity()),
    ] {
        let printed = bench.desk.ok(&format!("rules {game}"));
        bench.desk.write("printed.toml", &printed);
        assert_eq!(
            bench.desk.ok(&format!("rules {game} --rules printed.toml")),
            printed
        );
        assert_eq!(bench.odds("B --rules printed.toml"), bench.odds("B"));
    }
}

#[test]
fn serenitys_rules_say_that_the_tables_are_ours() {
    has(&Desk::new().ok("rules serenity"), &["stand-ins"]);
}

fn has_sources<G: Playable>() {
    let sources = ["house", "book", "ours"];
    let rules: Vec<_> = Rulebook::built_in(G::SYSTEM)
        .sections()
        .into_iter()
        .flat_map(|s| s.rules)
        .collect();
    assert!(rules.len() > 50);
    for rule in rules {
        assert!(
            sources.contains(&rule.source.to_string().as_str()),
            "{}",
            rule.key
        );
    }
    for item in G::setting()
        .gear
        .iter()
        .flat_map(|kind| G::setting().catalog.list(kind.key))
    {
        assert!(
            sources.iter().any(|source| item["source"] == *source),
            "{item}"
        );
    }
}

#[test]
fn every_rule_and_catalog_entry_has_a_source() {
    has_sources::<ShadowrunHouse>();
    has_sources::<SerenityHouse>();
}

fn is_usable<G: Playable>(fresh: fn() -> Bench) {
    let data = G::setting();
    for (kind, option) in [("weapons", "weapon"), ("spells", "spell")] {
        for name in data.catalog_names(kind) {
            let odds = fresh()
                .a(&format!("{kind} = ['{name}']"))
                .odds(&format!("B --{option} '{name}' --distance 5").replace('\'', "\""));
            assert_ne!(odds["B"]["hit"].as_str().unwrap(), "0", "{name}");
        }
    }
    for name in data.catalog_names("armor") {
        has(
            &fresh()
                .b(&format!("armor = '{name}'"))
                .desk
                .ok("export bench.toml"),
            &[name],
        );
    }
    assert!(data.template_names().count() >= 8);
    let desk = Desk::new();
    for name in data.template_names() {
        desk.write(
            "one.toml",
            format!(
                "system = '{}'\n[[combatant]]\ntemplate = '{name}'\nside = 'a'",
                G::NAME
            ),
        );
        has(&desk.ok("check one.toml"), &[name]);
    }
}

#[test]
fn every_catalog_entry_and_template_can_be_used() {
    is_usable::<ShadowrunHouse>(Bench::shadowrun);
    is_usable::<SerenityHouse>(Bench::serenity);
}

#[test]
fn every_sample_loads() {
    for name in SAMPLES.map(|sample| sample.name) {
        assert_eq!(Desk::new().json(&format!("check {name}"))["ok"], true);
    }
}
