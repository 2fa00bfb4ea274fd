//! Bad input exits with 2 and says what is wrong, and no number makes the program panic or hang.

use std::process::Stdio;
use std::time::{Duration, Instant};

use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_dice::{Recorder, Sampler, Seeded};
use firefight_rules::{Fight, Options, Voice};
use serde_json::{Value, json};

use crate::rulings::bench::Bench;
use crate::support::Desk;

/// The bad key is on line 5.
#[track_caller]
fn refuses_key(game: &str, key: &str, mentions: &[&str]) {
    let desk = Desk::new();
    desk.write(
        "bad.toml",
        format!("system = '{game}'\n[[combatant]]\nname = 'A'\nside = 'a'\n{key}\n"),
    );
    desk.refused("check bad.toml", &[&["bad.toml:5"], mentions].concat());
}

#[test]
fn an_unknown_key_or_name_is_placed_and_given_its_nearest() {
    refuses_key("shadowrun", "quikness = 4", &["quikness", "quickness"]);
    refuses_key(
        "shadowrun",
        "armor = { balistic = 4 }",
        &["balistic", "ballistic"],
    );
    refuses_key("shadowrun", "skills = { firearm = 4 }", &["firearms"]);
    refuses_key(
        "shadowrun",
        "weapons = ['Hevy Pistol']",
        &["Hevy Pistol", "Heavy Pistol"],
    );
    refuses_key(
        "shadowrun",
        "weapons = [{ base = 'SMG', load = 'ruber' }]",
        &["ruber", "rubber"],
    );
    refuses_key("shadowrun", "template = 'Gangr'", &["Gangr", "Ganger"]);
    refuses_key("serenity", "agilty = 'd6'", &["agilty", "agility"]);
    refuses_key(
        "serenity",
        "armor = { rating = 1, covers = ['torzo'] }",
        &["torzo", "torso"],
    );
}

#[test]
fn a_bad_damage_code_or_die_is_named() {
    for code in ["5X", "M", "(Str*2)M", "0M", "99999999999999999999M"] {
        refuses_key(
            "shadowrun",
            &format!("weapons = [{{ base = 'SMG', damage = '{code}' }}]"),
            &[code],
        );
    }
    for die in ["d7", "d20", "2d6", "d6+", "big"] {
        refuses_key("serenity", &format!("agility = '{die}'"), &[die]);
    }
    refuses_key(
        "serenity",
        "weapons = [{ name = 'Gun', damage = 'd5' }]",
        &["d5"],
    );
}

#[test]
fn a_number_past_its_limit_names_the_limit() {
    refuses_key("shadowrun", "body = 101", &["body", "101", "100"]);
    refuses_key("shadowrun", "body = -1", &["body", "-1"]);
    refuses_key(
        "shadowrun",
        "skills = { firearms = 9223372036854775807 }",
        &["100"],
    );
    refuses_key("shadowrun", "count = 1001", &["1001", "1000"]);
    refuses_key(
        "serenity",
        "weapons = [{ name = 'Gun', damage = '101d6' }]",
        &["101d6", "100"],
    );
    refuses_key("serenity", "plot_points = 13", &["13", "12"]);
    Bench::shadowrun()
        .refuses("B --modifier 101", &["101", "100"])
        .refuses("B --rounds 0", &["--rounds"]);
    Desk::new().refused("roll shadowrun 101", &["101", "100"]);
}

#[test]
fn a_duplicate_name_is_refused_in_any_case() {
    refuses_key(
        "shadowrun",
        "weapons = ['Knife', { base = 'Sword', name = 'KNIFE' }]",
        &["KNIFE", "duplicate"],
    );
    let desk = Desk::new();
    desk.write(
        "twins.toml",
        "system = 'serenity'\n[[combatant]]\nname = 'Al'\nside = 'a'\n[[combatant]]\nname = 'AL'\n\
        side = 'b'",
    );
    desk.refused("check twins.toml", &["twins.toml:6", "AL"]);
}

#[test]
fn a_broken_or_missing_file_is_named() {
    let desk = Desk::new();
    desk.write("cut.toml", "system = 'serenity'\n[[combatant")
        .write("empty.toml", "")
        .write("bytes.toml", [0xff, 0, 1]);
    desk.write("game.toml", "system = 'shadowrn'");
    desk.refused("check cut.toml", &["cut.toml:2"]);
    desk.refused("check empty.toml", &["empty.toml", "system"]);
    desk.refused("check bytes.toml", &["bytes.toml"]);
    desk.refused("check game.toml", &["game.toml:1", "shadowrun"]);
    desk.refused("check absent.toml", &["absent.toml"]);
}

#[test]
fn a_bad_rules_file_is_blamed() {
    let desk = Desk::new();
    for (sample, rule, mentions) in [
        ("example", "recoyl = 'cumulative'", ["recoyl", "recoil"]),
        (
            "example",
            "recoil = 'cumlative'",
            ["cumlative", "cumulative"],
        ),
        (
            "example",
            "test.successes_per_level = 0",
            ["successes_per_level", "1"],
        ),
        (
            "example",
            "classes.smg.bands = [9, 3, 2, 1]",
            ["smg", "rise"],
        ),
        (
            "practice",
            "multiplier.vital = nan",
            ["vital", "multiplier"],
        ),
        (
            "practice",
            "region = [{ name = 'all', chart = { '3-17' = 'chest' } }]\nattack.usual_region = 1",
            ["region", "18"],
        ),
        (
            "practice",
            "effect = [{ name = 'sore', locations = ['chast'], dam = 1 }]",
            ["chast", "chest"],
        ),
    ] {
        desk.write("mine.toml", format!("# Mine.\n{rule}"));
        desk.refused(
            &format!("check {sample} --rules mine.toml"),
            &["mine.toml:2", mentions[0], mentions[1]],
        );
    }
}

#[test]
fn attacks_that_shadowrun_forbids_are_refused() {
    let bench = Bench::shadowrun();
    for (attack, mention) in [
        ("B --defense parry", "melee"),
        ("B --spell stun --defense dodge", "combat spell"),
        ("B --distance 61", "60"),
        ("B --weapon smg --rounds 11", "10"),
        ("B --rounds 3", "rate of fire"),
        ("B --weapon smg --rounds 5 --called-shot", "full auto"),
        ("B --defense spell", "spell defense"),
        ("B --spell stun --defense spell", "Sorcery"),
        ("B --through stele", "steel"),
        ("B --through steel --cover partial", "not both"),
        ("B --aim-at head", "--aim-at"),
        ("B B", "twice"),
        ("A", "own target"),
        ("Nobody", "Nobody"),
    ] {
        bench.refuses(attack, &[mention]);
    }
}

#[test]
fn attacks_that_serenity_forbids_are_refused() {
    let bench = Bench::serenity();
    for (attack, mention) in [
        ("B --distance 401", "400"),
        ("B --rounds 3", "rate of fire"),
        ("B --spray", "automatic"),
        (
            "B --weapon assault --rounds 3 --aim-at heart",
            "exact location",
        ),
        ("B --defense block", "melee"),
        ("B --defense parry", "parry"),
        ("B --cover heavvy", "heavy"),
        ("B --through steel", "--through"),
        ("B --weapon pistl", "Pistol"),
    ] {
        bench.refuses(attack, &[mention]);
    }
    bench
        .a("weapons = [{ base = 'Assault Rifle', loaded = 9 }]")
        .refuses("B --rounds 10", &["9"]);
}

#[test]
fn scripted_dice_must_fit_exactly() {
    for (rolls, mention) in [
        ("6", "dodge"),
        ("0/0", "not needed"),
        ("7", "7 successes"),
        ("x", "`x`"),
    ] {
        Desk::new().refused(
            &format!("attack example Blade Ganger --rolls {rolls}"),
            &[mention],
        );
    }
}

/// The JSON pointer of every number in a tree.
fn numbers(tree: &Value, at: &str) -> Vec<String> {
    match tree {
        Value::Object(table) => table
            .iter()
            .flat_map(|(key, value)| numbers(value, &format!("{at}/{key}")))
            .collect(),
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(i, item)| numbers(item, &format!("{at}/{i}")))
            .collect(),
        _ => tree
            .is_number()
            .then(|| at.to_owned())
            .into_iter()
            .collect(),
    }
}

/// Rolls every attack that the first combatant has, and plays a few turns of the fight.
fn exercise<G: Playable>(fight: &Fight<G>) {
    let people: Vec<_> = fight.ids().collect();
    for options in G::menu(fight, people[0], true)
        .iter()
        .chain([&Options::default()])
    {
        let Ok(attack) = fight.declare(people[0], &people[people.len() - 1..], options) else {
            continue;
        };
        if fight.allows(&attack).is_ok() {
            let mut copy = fight.clone();
            let mut recorder = Recorder::new(Seeded::new(1));
            copy.attack(&attack, &mut recorder).unwrap();
            copy.attack(&attack, &mut Sampler::new(1, 0)).unwrap();
            assert!(!Voice::gm(&copy).lines(&recorder.records).is_empty());
        }
    }
    let settings = firefight_analysis::sim::Settings {
        fights: Some(1),
        threads: Some(1),
        ..Default::default()
    };
    if let Ok(report) = firefight_analysis::of(fight).simulate(settings, &Default::default()) {
        assert_eq!(report.fights, 1);
    }
}

/// Sets each number of an encounter and its rules in turn to each extreme. It is refused, or it
/// plays.
fn survives_extremes<G: Playable>(bench: &Bench) {
    let mut whole = bench.desk.json("check bench.toml")["encounter"].take();
    whole["rules"] = serde_json::json!(firefight_content::Rulebook::built_in(G::SYSTEM));
    let mut played = 0;
    let mut panics = Vec::new();
    for place in numbers(&whole, "") {
        for extreme in [i64::MIN, -100, 0, 100, 100_000, i64::MAX] {
            let mut tree = whole.clone();
            *tree.pointer_mut(&place).unwrap() = json!(extreme);
            let trial = std::panic::catch_unwind(move || {
                let encounter =
                    Encounter::of(firefight_content::Document::of_tree("extreme", tree)).ok()?;
                encounter.fight::<G>().ok().as_ref().map(exercise)
            });
            match trial {
                Ok(outcome) => played += usize::from(outcome.is_some()),
                Err(_) => panics.push(format!("{place} = {extreme}")),
            }
            assert!(
                extreme.unsigned_abs() < 1 << 62 || !matches!(trial, Ok(Some(()))),
                "{place} took {extreme}"
            );
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(played > 100, "only {played} were accepted");
}

#[test]
fn no_extreme_number_panics_shadowrun() {
    survives_extremes::<ShadowrunHouse>(
        &Bench::shadowrun().a("weapons = ['SMG', 'Sword', 'Grenade']; spells = ['Manaball']"),
    );
}

#[test]
fn no_extreme_number_panics_serenity() {
    survives_extremes::<SerenityHouse>(
        &Bench::serenity()
            .a("weapons = ['Assault Rifle', 'Taser', 'Grenade']")
            .b("armor = 'Duster'"),
    );
}

/// It must give its answer, or refuse, well within the time that even a loaded machine needs.
#[track_caller]
fn ends_soon(bench: &Bench, attack: &str) {
    let mut command = bench.desk.command();
    command
        .args(["odds", "bench.toml", "A"])
        .args(attack.split(' '))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < Duration::from_secs(20) {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    assert!(
        matches!(child.wait().unwrap().code(), Some(0 | 2)),
        "{attack} did not end"
    );
}

#[test]
fn the_largest_shadowrun_attacks_do_not_hang() {
    let giants = Bench::shadowrun()
        .b("quickness = 100; armor = { ballistic = 100 }")
        .a("skills = { firearms = 100 }
        weapons = [{ base = 'SMG', damage = '100L', rof = 100, ammo = 100 }]");
    ends_soon(&giants, "B --rounds 100");
    ends_soon(&giants, "B --rounds 100 --modifier 100 --exact");
}

#[test]
fn the_largest_serenity_attacks_do_not_hang() {
    let cannon =
        Bench::serenity().a("weapons = [{ base = 'Assault Rifle', damage = '20d12', ammo = 100 }]");
    ends_soon(&cannon, "B --rounds 40 --exact");
    ends_soon(
        &cannon.rules("automatic = { rounds_a_hit = 5, most_rounds = 100 }"),
        "B --rounds 100",
    );
}

#[test]
fn the_widest_scatter_over_a_crowd_does_not_hang() {
    let crowd = Bench::shadowrun()
        .rules("grenade = { scatter = '100d12' }")
        .c("count = 998");
    ends_soon(&crowd, "B --weapon grenade");
}

#[test]
fn a_modifier_that_cannot_apply_is_not_dropped_in_silence() {
    let ranged_only =
        ["--aim 2", "--engaged 1"].map(|option| (Bench::shadowrun(), "--weapon sword", option));
    let others = [
        (Bench::shadowrun(), "--weapon smg", "--friends 2"),
        (Bench::serenity(), "--weapon sword", "--aim 2"),
    ];
    for (bench, weapon, option) in ranged_only.into_iter().chain(others) {
        let ran = bench
            .desk
            .run(&format!("attack bench.toml A B {weapon} {option} --seed 1"));
        crate::support::has(&ran.err, &[option.split(' ').next().unwrap()]);
    }
}
