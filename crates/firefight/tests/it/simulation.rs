//! Whole fights, sweeps and comparisons.

mod reports;
mod stopping;
mod tactics;

use firefight_analysis::sim::{Report, Settings, Watch, play_out};
use firefight_analysis::{Director, Habits, of};
use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_dice::{Record, Recorder, Request, Seeded};
use firefight_rules::Fight;
use firefight_rules::Rolled;
use serde_json::Value;

use crate::support::{Desk, case, has};

fn encounter(text: &str) -> Encounter {
    Encounter::parse("test.toml", text.as_bytes()).unwrap()
}

fn fight<G: Playable>(text: &str) -> Fight<G> {
    encounter(text).fight().unwrap()
}

fn so_many(fights: u64) -> Settings {
    Settings {
        fights: Some(fights),
        ..Settings::default()
    }
}

fn forecast<G: Playable>(text: &str, fights: u64) -> Report {
    of(&fight::<G>(text))
        .simulate(so_many(fights), &Watch::default())
        .unwrap()
}

/// The entries of people on sides `a` and `b` in turn, who all differ. They stand at a few
/// positions.
fn differing<G: Playable>(count: usize) -> Vec<String> {
    let entry = |index: usize| {
        let (side, sign) = if index.is_multiple_of(2) {
            ("a", -1)
        } else {
            ("b", 1)
        };
        let grade = |place: u32| index / 4usize.pow(place) % 4;
        let (templates, step, figures) = match G::NAME {
            "shadowrun" => {
                let names = ["body", "quickness", "willpower", "strength", "intelligence"]
                    .into_iter()
                    .zip(0..);
                let figures: Vec<_> = names
                    .map(|(name, place)| format!("{name} = {}", 3 + grade(place)))
                    .collect();
                (
                    ["Ganger", "Trooper", "Street Mage", "Guard", "Bruiser"],
                    3,
                    figures,
                )
            }
            _ => {
                let names = ["vitality", "agility", "willpower", "strength", "alertness"]
                    .into_iter()
                    .zip(0..);
                let figures = names
                    .map(|(name, place)| format!("{name} = 'd{}'", 4 + 2 * grade(place)))
                    .collect();
                (
                    ["Bandit", "Settler", "Bandit", "Marksman", "Brawler"],
                    10,
                    figures,
                )
            }
        };
        let position = sign * step * (1 + index as i32 % 3);
        let template = templates[index % 5];
        let figures = figures.join("\n");
        format!(
            "[[combatant]]\nname = 'P{index}x'\ntemplate = '{template}'\nside = '{side}'\nposition = {position}\n{figures}\n"
        )
    };
    (0..count).map(entry).collect()
}

fn file_of<G: Playable>(entries: &[String]) -> String {
    format!("system = '{}'\n{}", G::NAME, entries.concat())
}

fn chance(estimate: &Value) -> f64 {
    estimate["p"].as_f64().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, fights: f64) {
    let spread = (expected * (1.0 - expected) / fights + 1e-6).sqrt();
    assert!(
        (found - expected).abs() < 4.0 * spread,
        "{found} is not {expected}"
    );
}

/// The figures are those of `benches/fight_baseline.py`, which shares no code with the product.
#[test]
fn the_reference_fights_agree_with_the_baseline() {
    let shadowrun = [
        0.9796, 0.6193, 0.3806, 0.3019, 1.0, 0.9947, 0.9427, 0.8447, 0.7437, 0.6981,
    ];
    let serenity = [
        0.6662, 0.2519, 0.2104, 0.1909, 0.9999, 0.9978, 0.9893, 0.9722, 0.9474, 0.8091,
    ];
    for (game, side, wins, downs) in [
        ("shadowrun", "runners", 0.6983, shadowrun),
        ("serenity", "crew", 0.8089, serenity),
    ] {
        let report = Desk::new().json(&format!("sim {game}-fight.toml --fights 60000"));
        assert_near(chance(&report["wins"][side]), wins, 60000.0);
        for (risk, down) in report["combatants"]
            .as_object()
            .unwrap()
            .values()
            .zip(downs)
        {
            assert_near(chance(&risk["down"]), down, 60000.0);
            assert!(
                risk["down"]["low"].as_f64() <= risk["down"]["p"].as_f64()
                    && risk["down"]["p"].as_f64() <= risk["down"]["high"].as_f64()
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_result_at_any_thread_count() {
    let desk = Desk::new();
    for sample in [
        "shadowrun",
        "serenity",
        "shadowrun --targeting random",
        "shadowrun --targeting weakest",
    ] {
        let run = |threads, seed| {
            desk.json(&format!(
                "sim {sample} --fights 2500 --threads {threads} --seed {seed}"
            ))
        };
        let one = run(1, 7);
        assert_eq!(one, run(3, 7));
        assert_ne!(one["combatants"], run(1, 8)["combatants"]);
    }
}

/// A replay makes each shot afresh, so this also holds the simulator's kept odds to the rules.
fn replays_match<G: Playable>(encounter: &Encounter) {
    let fight = encounter.fight::<G>().unwrap();
    let report = of(&fight)
        .simulate(
            Settings {
                fights: Some(25),
                ..Settings::default()
            },
            &Watch::default(),
        )
        .unwrap();
    let winners: Vec<_> = (1..=25)
        .map(|number| {
            of(&fight)
                .replay(Settings::default(), number, Watch::never())
                .unwrap()
                .winner
        })
        .collect();
    for (side, wins) in &report.wins {
        assert_eq!(
            winners
                .iter()
                .filter(|winner| winner.as_ref() == Some(side))
                .count() as f64
                / 25.0,
            wins.p
        );
    }
}

#[test]
fn a_replay_is_the_fight_that_was_simulated() {
    replays_match::<ShadowrunHouse>(&Encounter::open("shadowrun".as_ref()).unwrap());
    replays_match::<SerenityHouse>(&Encounter::open("serenity".as_ref()).unwrap());
    replays_match::<ShadowrunHouse>(&Encounter::open(&case("shadowrun-fight.toml")).unwrap());
    replays_match::<SerenityHouse>(&Encounter::open(&case("serenity-fight.toml")).unwrap());
    has(
        &Desk::new().ok("sim shadowrun-fight.toml --fights 500 --replay loss"),
        &["dodge", "won by gang"],
    );
}

/// Runs the simulator's own loop on real dice, then types those dice into `play`.
fn play_agrees<G: Playable>(file: &str) {
    let mut fight = Encounter::open(&case(file)).unwrap().fight::<G>().unwrap();
    let (mut director, mut recorder) = (
        Director::new(&fight, Habits::default()).unwrap(),
        Recorder::new(Seeded::new(5)),
    );
    let Ok(_) = play_out(&mut fight, &mut director, &mut Rolled, &mut recorder);
    let rolls = recorder.records.iter().filter_map(|record| {
        if let Record::Roll(roll) = record {
            Some(roll)
        } else {
            None
        }
    });
    let mut rolls = rolls.filter(|roll| {
        !roll.question.request.is_empty()
            && !matches!(roll.question.request, Request::Choice { .. })
    });

    // Everyone's seat carries over from a first fight, so that even the first initiative is typed.
    let desk = Desk::new();
    let text = std::fs::read_to_string(case(file))
        .unwrap()
        .replace("player = true\n", "")
        .replace("side =", "player = true\nside =");
    desk.write("all.toml", text);
    for line in [
        "start all.toml",
        "dice players",
        "ask players none",
        "start all.toml",
    ] {
        desk.ok(&format!("play {line}"));
    }
    let mut reply = desk.json("play show")["fight"].take();
    while reply["outcome"].is_null() {
        reply = match reply["question"]["who"].as_str() {
            None => desk.json("play auto"),
            Some(who) => {
                let roll = rolls
                    .next()
                    .expect("play asks for no more rolls than the simulation made");
                assert_eq!(who, fight.name_of(roll.question.who));
                desk.json(&format!("play answer ={}", roll.answer.result))
            }
        };
    }
    assert!(rolls.next().is_none());
    let played = desk.json("play show")["fight"]["state"]["status"].take();
    for who in fight.ids() {
        let simulated = serde_json::to_value(fight.condition(who)).unwrap();
        for key in ["physical", "stun", "wounds", "effects", "recoil"] {
            assert_eq!(played[who.index()]["condition"][key], simulated[key]);
        }
    }
}

#[test]
fn the_same_answers_give_the_same_fight_in_play() {
    play_agrees::<ShadowrunHouse>("shadowrun-fight.toml");
    play_agrees::<SerenityHouse>("serenity-fight.toml");
}

#[test]
fn pistols_against_hardened_armor_end_as_a_draw() {
    let desk = Desk::new();
    let side = |name| {
        format!(
            "[[combatant]]\nname = '{name}'\nside = '{name}'\nskills = {{ firearms = 3 }}\nweapons = 'Light Pistol'\narmor = {{ ballistic = 20, impact = 20, hardened = true }}\n"
        )
    };
    for tactics in ["", "tactics = { weapon = 'Light Pistol' }\n"] {
        desk.write(
            "stalemate.toml",
            format!(
                "system = 'shadowrun'\n{}{tactics}{}{tactics}",
                side("A"),
                side("B")
            ),
        );
        let report = desk.json("sim stalemate.toml --fights 50");
        assert_eq!(
            (chance(&report["draws"]), &report["turns"]["longest"]),
            (1.0, &100.into())
        );
    }
}

#[test]
fn default_tactics_do_as_well_as_the_reference_fights_fixed_ones() {
    let desk = Desk::new();
    for (game, side, fixed) in [
        ("shadowrun", "runners", 0.6983),
        ("serenity", "crew", 0.8089),
    ] {
        let text = std::fs::read_to_string(case(&format!("{game}-fight.toml"))).unwrap();
        desk.write("free.toml", text.replacen("tactics = ", "# ", 2));
        assert!(
            chance(&desk.json("sim free.toml --fights 10000 --no-morale")["wins"][side])
                > fixed - 0.02
        );
    }
}

#[test]
fn default_tactics_close_reload_and_break() {
    let desk = Desk::new();
    let encounter = "system = 'serenity'\ndistance = 200\n[[combatant]]\ntemplate = 'Raider'\nside = 'a'\nvitality = 'd12+d12+d12+d12'\n\
        [[combatant]]\ntemplate = 'Settler'\ncount = 5\nside = 'b'\nweapons = [{ base = 'Pistol', ammo = 1 }]\n";
    desk.write("chase.toml", encounter);
    has(
        &desk.ok("sim chase.toml --fights 200 --replay a"),
        &[
            "Raider moves to",
            "reloads the Pistol",
            "with Axe",
            "breaks and runs",
        ],
    );
    let steadfast = desk.json("sim chase.toml --fights 200 --no-morale");
    assert!(
        steadfast["combatants"]
            .as_object()
            .unwrap()
            .values()
            .all(|risk| chance(&risk["fled"]) == 0.0)
    );
}

#[test]
fn the_npcs_play_up_to_the_next_player_as_one_undo() {
    let desk = Desk::new();
    desk.ok("play start shadowrun-fight.toml --seed 1");
    desk.ok("play set s1 initiative 1");
    let is_player = |fight: &Value| {
        ["Samurai", "Fixer"]
            .iter()
            .any(|name| fight["up"].as_str().unwrap().starts_with(name))
    };
    while is_player(&desk.json("play show")["fight"]) {
        desk.ok("play next");
    }
    let before = desk.json("play show");
    has(&desk.ok("play npcs"), &["attacks Samurai 1"]);
    assert!(is_player(&desk.json("play show")["fight"]));
    desk.ok("play undo");
    assert_eq!(desk.json("play show"), before);
}

#[test]
fn a_simulation_from_here_starts_with_the_wounds_so_far() {
    let desk = Desk::new();
    desk.ok("play start shadowrun-fight.toml --seed 1");
    desk.ok("play set fixer2 physical 10");
    assert_eq!(
        chance(&desk.json("play sim --fights 300")["combatants"]["Fixer 2"]["down"]),
        1.0
    );
}

#[test]
fn the_reference_sweep_sums_to_the_independent_figure() {
    let keys = "--vary attacker.skills.firearms=3..12 --vary modifier=-2..6 --vary target.quickness=2..6 --vary target.armor.ballistic=1..9";
    let csv = Desk::new().ok(&format!("sweep shadowrun.toml Blade Ganger {keys} --csv"));
    assert!(csv.starts_with(
        "attacker.skills.firearms,modifier,target.quickness,target.armor.ballistic,hit,down,"
    ));
    let downs: Vec<f64> = csv
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(5).unwrap().parse().unwrap())
        .collect();
    assert_eq!(downs.len(), 4050);
    assert!((downs.iter().sum::<f64>() - 380.326177363).abs() < 1e-8);
}

#[test]
fn a_sweep_varies_counts_and_rules_and_draws_charts() {
    let desk = Desk::new();
    let rows = desk.json("sweep shadowrun-fight.toml --vary Ganger.count=2..6:2 --vary rules.recoil=next_attack,same_phase --fights 8000")["rows"].take();
    let wins = |row: usize| rows[row]["runners win"].as_f64().unwrap();
    assert_near(wins(2), 0.6983, 8000.0);
    assert!(wins(0) > wins(2) && wins(2) > wins(4) && wins(2) != wins(3));
    has(
        &desk.ok("sweep example Blade Ganger --vary rounds=1..10 --svg"),
        &["<svg", "polyline", "rounds", "down"],
    );
    has(
        &desk.ok("sweep example Blade Ganger --vary rounds=1..10 --vary modifier=0..5 --svg"),
        &["<rect", "modifier", "30%"],
    );
}

#[test]
fn a_comparison_is_exact_for_an_attack_and_ranks_rulings() {
    let desk = Desk::new();
    desk.write("passes.toml", "barrier_tie = 'passes'");
    let attack = "compare shadowrun.toml Blade Limper --weapon long --through steel --modifier=-6";
    let differences = desk.json(&format!("{attack} --against passes.toml"))["differences"].take();
    // Once a Power of 6 passes, every hit of the case "Power equal to the barrier is stopped"
    // reaches the target.
    let (hit, hurt) = (&differences[0], &differences[2]);
    assert!(
        (hit["after"].as_f64().unwrap() - 12437.0 / 13824.0).abs() < 1e-12
            && hit["change"]["p"] == 0.0
    );
    assert!(
        (hurt["before"].as_f64().unwrap() - (1.0 - 2731.0 / 3456.0)).abs() < 1e-12
            && chance(&hurt["change"]) > 0.6
    );
    assert_eq!(
        desk.json(attack)["rulings"][0]["rules"],
        "barrier_tie = passes"
    );
}

#[test]
fn advice_ranks_by_exact_odds() {
    let attacks = Desk::new().json("advise shadowrun.toml Blade Ganger")["attacks"].take();
    let downs: Vec<f64> = attacks
        .as_array()
        .unwrap()
        .iter()
        .map(|attack| attack["down"].as_f64().unwrap())
        .collect();
    assert!(downs.is_sorted_by(|a, b| a >= b));
    // The case "full auto puts the dodge at 13".
    assert_eq!(attacks[0]["options"]["rounds"], "10");
    assert!((downs[0] - 696857987151517.0 / 855945643032576.0).abs() < 1e-12);
}

#[test]
fn work_past_the_limit_is_refused_with_its_size() {
    let desk = Desk::new();
    desk.refused(
        "sim shadowrun --fights 999999999999",
        &["9999999999990", "2000000000"],
    );
    desk.refused(
        "sweep example Blade Ganger --vary distance=1..1000 --vary target.body=1..100 --vary modifier=0..9",
        &["1000000", "250000"],
    );
    desk.refused(
        "sweep shadowrun --vary distance=1..1000 --fights 1000000",
        &["10000000000"],
    );
    desk.refused(
        "sweep example Blade Ganger --vary target.bodyy=1..3",
        &["bodyy", "body"],
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is_so_far() {
    let desk = Desk::new();
    let child = desk
        .command()
        .args([
            "sim",
            "shadowrun-fight.toml",
            "--fights",
            "200000000",
            "--json",
        ])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!((1..200_000_000).contains(&report["fights"].as_u64().unwrap()));
}
