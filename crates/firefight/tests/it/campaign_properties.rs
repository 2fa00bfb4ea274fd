//! What must hold whatever is typed, in both games.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::secrets::with_lurker;
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

/// Commands are separated by `;`. `A` and `B` stand for people, and `N` for a small number.
const SHARED: &str = "next; next; next; next; next; next; a; a; a B; a A B -f; a A B -f -m N; \
    amend -m N; declare N;
    move N; move B; aim; reload; stand; prone; other; aid B; aid B --by A -f; remove A; hide A; \
    reveal A;
    set A initiative N; set A position N; set A ammo N; dice A; dice A auto; ask A none; \
    answer --roll; answer --roll;
    answer --roll; answer --roll; N; =N; cancel; cancel; undo; undo; redo; note N; rest N -f; \
    set light dim; nonsense";

struct Game {
    encounter: &'static str,
    people: [&'static str; 5],
    commands: &'static str,
    lurker: &'static str,
    /// Changes to what no player knows, which have no bearing on anything that they see.
    secrets: &'static [&'static str],
}

const GAMES: [Game; 2] = [
    Game {
        encounter: SHADOWRUN,
        people: ["Ace", "Bo", "Cur", "Dog", "g1"],
        commands: "hold; hold; act A; surprise gang; add N gangers; add ganger --hidden; \
        barrier Wall concrete;
            set A cover Wall; set A stun N; damage A 4S --resist; a Ace B -w smg -r 10 -f; \
            a Ace B -s mana -f;
            a Ace B -w sword -f; a Ace A B -w smg -r 6 -f; set rules.recoil cumulative",
        lurker: "Sniper",
        secrets: &[
            "set Cur skills.biotech 9",
            "set Lurker body 9",
            "set Lurker stun 4",
            "set Dog notes A spy",
        ],
    },
    Game {
        encounter: SERENITY,
        people: ["Ann", "Ben", "Cob", "Dun", "b1"],
        commands: "dodge A; block A; all-out attack; all-out defense; add N bandits; \
        add bandit --hidden;
            set A effects bleeding dazed; set A stunned N; set A cover light; damage A 2d6 --resist;
            a Ann B -w assault -r 10 --spray -f; a Ann B -w frag -f; a Ann B -w taser -f; \
            a A B -w punch -f",
        lurker: "Marksman",
        secrets: &[
            "set Cob skills.pilot d12",
            "set Lurker vitality d12",
            "set Lurker wounds 4",
            "set Dun notes A spy",
        ],
    },
];

fn commands(
    game: &Game,
    more: &[&'static str],
    most: usize,
) -> impl Strategy<Value = Vec<String>> + use<> {
    let forms: Vec<&str> = SHARED
        .split(';')
        .chain(game.commands.split(';'))
        .chain(more.iter().copied())
        .collect();
    let person = || select(game.people.to_vec());
    let command = (select(forms), person(), person(), 0..7u8).prop_map(|(form, a, b, n)| {
        let word = |word: &str| match word {
            "A" => a.into(),
            "B" => b.into(),
            "N" | "=N" => word.replace('N', &n.to_string()),
            _ => word.into(),
        };
        form.split_whitespace()
            .map(word)
            .collect::<Vec<String>>()
            .join(" ")
    });
    prop::collection::vec(command, most / 2..most)
}

/// The same cases every time.
fn check(cases: u32, commands: impl Strategy<Value = Vec<String>>, property: impl Fn(Vec<String>)) {
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&commands, |lines| {
        property(lines);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn undo_and_redo_are_exact_and_a_refusal_changes_nothing() {
    for game in &GAMES {
        check(24, commands(game, &["auto", "end"], 80), |lines| {
            let table = Table::new(game.encounter);
            let mut past = vec![table.state()];
            let mut future = Vec::new();
            for line in &lines {
                let revision = table.revision();
                match (table.run(line), line.as_str()) {
                    (Err(why), _) => assert!(
                        table.revision() == revision && !why.contains("damaged"),
                        "{why}"
                    ),
                    (_, "undo") => future.extend(past.pop()),
                    (_, "redo") => past.extend(future.pop()),
                    _ => {
                        past.push(table.state());
                        future.clear();
                    }
                }
                assert_eq!(Some(&table.state()), past.last(), "{line}");
            }
            while let [.., earlier, _] = &past[..] {
                table.ok("undo");
                assert_eq!(&table.state(), earlier);
                past.pop();
            }
        });
    }
}

#[test]
fn a_campaign_reopened_after_every_command_plays_as_one_left_open() {
    for game in &GAMES {
        check(4, commands(game, &["auto", "end"], 60), |lines| {
            let open = Table::new(game.encounter);
            let mut reopened = Table::on_disk(game.encounter);
            for line in &lines {
                assert_eq!(reopened.run(line), open.run(line), "{line}");
                reopened.reopen();
                assert_eq!(reopened.state(), open.state(), "{line}");
            }
            assert_eq!(reopened.json("log"), open.json("log"));
        });
    }
}

#[test]
fn changing_only_a_secret_leaves_the_player_view_identical() {
    for game in &GAMES {
        check(16, commands(game, &["end"], 50), |lines| {
            let table = Table::new(&with_lurker(game.encounter, game.lurker));
            for (line, secret) in lines.iter().zip(game.secrets.iter().cycle()) {
                drop(table.run(line));
                let before = table.public();
                // While a question waits, nothing can be set.
                if table.state()["question"].is_null() {
                    table.ok(secret);
                    assert_eq!(table.public(), before, "{secret}, after {line}");
                }
                assert!(!before.to_string().contains("Lurker"), "{line}");
            }
        });
    }
}
