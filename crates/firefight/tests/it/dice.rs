//! Faults in dice and names that other tools have had.

use firefight_dice::{
    Answer, Ask, Chance, Dice, Exact, Id, Pool, Question, Request, Roller, Sampler, Seeded,
    successes_of,
};

use crate::rulings::bench::Bench;
use crate::support::{Desk, has};

fn roll(dice: &mut Seeded, request: Request) -> Answer {
    dice.answer(&Question {
        who: Id(0),
        why: String::new(),
        detail: String::new(),
        blind: false,
        screened: None,
        request,
    })
    .unwrap()
}

#[track_caller]
fn assert_about(count: usize, trials: usize, chance: f64) {
    let mean = trials as f64 * chance;
    assert!(
        (count as f64 - mean).abs() < 4.5 * mean.sqrt(),
        "{count} of {trials}, not about {mean}"
    );
}

#[test]
fn every_six_in_a_pool_is_rolled_again() {
    let mut dice = Seeded::new(1);
    let pools: Vec<_> = (0..2000)
        .map(|_| roll(&mut dice, Request::Successes(Pool::new(12, 7))).faces)
        .collect();
    assert!(pools.iter().flatten().all(|face| face % 6 != 0));
    for place in 0..12 {
        assert_about(
            pools.iter().filter(|faces| faces[place] > 6).count(),
            pools.len(),
            1.0 / 6.0,
        );
    }
}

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
fn sixes_explode_to_any_depth() {
    const DICE: usize = 1_000_000;
    let (mut dice, mut sampler) = (Seeded::new(2), Sampler::new(2, 0));
    for (target, one_in) in [(7, 6), (13, 36), (19, 216), (25, 1296)] {
        assert_eq!(
            successes_of::<Exact>(Pool::new(1, target))[1].1.to_string(),
            format!("1/{one_in}")
        );
        let (pool, chance) = (Pool::new(100, target), 1.0 / f64::from(one_in));
        let rolled =
            (0..DICE / 100).map(|_| roll(&mut dice, Request::Successes(pool)).result as usize);
        assert_about(rolled.sum(), DICE, chance);
        let sampled =
            (0..DICE / 100).map(|_| sampler.successes(Ask::new(Id(0), ""), pool).unwrap() as usize);
        assert_about(sampled.sum(), DICE, chance);
    }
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
fn every_die_is_uniform() {
    const ROLLS: usize = 120_000;
    let (mut dice, mut sampler) = (Seeded::new(3), Sampler::new(3, 0));
    for sides in [2, 4, 6, 8, 10, 12] {
        let (die, mut counts) = (Dice::of(1, sides), vec![[0; 2]; sides as usize]);
        for _ in 0..ROLLS {
            counts[roll(&mut dice, Request::Total(die)).result as usize - 1][0] += 1;
            counts[sampler.total(Ask::new(Id(0), ""), die).unwrap() as usize - 1][1] += 1;
        }
        counts
            .into_iter()
            .flatten()
            .for_each(|count| assert_about(count, ROLLS, 1.0 / f64::from(sides)));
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
