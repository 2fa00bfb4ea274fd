//! Faults in dice and names that other tools have had.

use crate::rulings::bench::Bench;
use crate::support::{Desk, has};

#[test]
fn typed_sixes_each_need_their_next_roll() {
    let bench = Bench::shadowrun();
    bench.says(
        "B --modifier 9 --defense none",
        "6+6+1 6+6+6+2 6+5 5 1 2/0",
        &["2 successes"],
    );
    bench.desk.refused(
        "attack bench.toml A B --modifier 4 --rolls \"6+2 6 1 1 1 1\"",
        &["again"],
    );
}

#[test]
fn high_target_numbers_have_exact_odds() {
    let novice = Bench::shadowrun().a("skills = { firearms = 1 }");
    for (number, chance) in [
        (6, "1/6"),
        (7, "1/6"),
        (8, "5/36"),
        (13, "1/36"),
        (19, "1/216"),
        (25, "1/1296"),
    ] {
        assert_eq!(
            novice.odds(&format!("B --defense none --modifier {}", number - 4))["B"]["hit"],
            chance
        );
    }
}

#[test]
fn a_seed_repeats_its_dice() {
    let attack = |seed: u32| {
        Desk::new().ok(&format!(
            "attack example Blade Ganger --rounds 10 --seed {seed}"
        ))
    };
    assert_eq!(attack(1), attack(1));
    assert_ne!(attack(1), attack(2));
}

#[test]
fn plain_tests_roll_either_games_dice() {
    let desk = Desk::new();
    has(
        &desk.ok("roll shadowrun 6 5 --seed 1"),
        &["6 dice", "against 5"],
    );
    has(
        &desk.ok("roll serenity d4+d2 hard --seed 1"),
        &["d4+d2", "against 11"],
    );
}

fn crowd() -> Desk {
    let person =
        |keys: &str| format!("[[combatant]]\nside = 'them'\ntemplate = 'Ganger'\n{keys}\n");
    let people = [
        "name = 'Daniel'",
        "name = 'Dan'",
        "name = 'Zoë'",
        "name = 'Shooter'",
        "count = 12",
    ]
    .map(person);
    let desk = Desk::new();
    desk.write(
        "crowd.toml",
        format!("system = 'shadowrun'\n{}", people.concat()),
    );
    desk
}

#[test]
fn an_exact_name_wins_in_any_case_and_a_prefix_will_do() {
    let desk = crowd();
    for (typed, meant) in [
        ("Dan", "Dan"),
        ("dAN", "Dan"),
        ("dani", "Daniel"),
        ("ZOË", "Zoë"),
        ("ganger 1", "Ganger 1"),
        ("GANGER 10", "Ganger 10"),
        ("g1", "Ganger 1"),
    ] {
        let odds = desk.json(&format!("odds crowd.toml sh \"{typed}\""));
        assert!(
            odds["combatants"].get(meant).is_some(),
            "{typed} is not {meant} in {odds}"
        );
    }
}

#[test]
fn an_ambiguous_prefix_lists_the_candidates() {
    crowd().refused("odds crowd.toml Shooter da", &["Daniel or Dan"]);
    crowd().refused("odds crowd.toml Shooter ganger", &["Ganger 1", "Ganger 12"]);
    Bench::shadowrun()
        .refuses("B --weapon s", &["SMG", "Sword"])
        .says("B --weapon sWo", "0", &["Sword"]);
}

#[test]
fn ganger_one_is_never_ganger_ten() {
    let desk = Desk::new();
    let people = "[{ name = 'A', side = 'a' }, { name = 'Ganger 10', side = 'b' }]";
    desk.write(
        "ten.toml",
        format!("system = 'shadowrun'\ncombatant = {people}"),
    );
    desk.refused("odds ten.toml A \"ganger 1\"", &["ganger 1"]);
}
