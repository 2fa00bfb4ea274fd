//! A campaign of format 1 opens whole. What is expected is what the release that wrote it showed.

use serde_json::{Value, json};

use crate::party::{has_body, member, play};
use crate::served::Server;
use crate::support::{Desk, has};

const EVENING: &[u8] = include_bytes!("../fixtures/format-1-evening.db");

fn opened() -> (Desk, Value) {
    let desk = Desk::new();
    desk.write("campaign.db", EVENING);
    (
        desk,
        serde_json::from_str(include_str!("../fixtures/format-1-evening.json")).unwrap(),
    )
}

fn people(view: &Value) -> Vec<String> {
    let person = |who: &Value| {
        let list = |key: &str| who[key].as_array().unwrap().iter();
        let gauges = list("tracks")
            .chain([&who["life"]])
            .chain(list("ammo"))
            .filter(|gauge| !gauge.is_null());
        let gauges =
            gauges.map(|gauge| format!(" {}={}", gauge["name"].as_str().unwrap(), gauge["value"]));
        format!(
            "{} {}{}",
            who["name"].as_str().unwrap(),
            who["state"].as_str().unwrap(),
            gauges.collect::<String>()
        )
    };
    view["combatants"]
        .as_array()
        .unwrap()
        .iter()
        .map(person)
        .collect()
}

#[test]
fn every_fight_has_its_logs_and_can_be_undone_to_its_start() {
    for (index, fight) in opened().1["fights"].as_array().unwrap().iter().enumerate() {
        let (desk, _) = opened();
        play(&desk, &format!("resume {}", index + 1));
        let log = desk.json("play log")["log"].take();
        let entry = |entry: &Value| {
            format!(
                "{} | {} | {}",
                entry["command"].as_str().unwrap(),
                entry["undone"],
                entry["lines"].as_array().unwrap().len()
            )
        };
        assert_eq!(
            json!(
                log.as_array()
                    .unwrap()
                    .split_last()
                    .unwrap()
                    .1
                    .iter()
                    .map(entry)
                    .collect::<Vec<_>>()
            ),
            fight["log"]
        );
        let told = fight["told"]
            .as_str()
            .unwrap()
            .replace("reroll 2 failed dice", "reroll the failed dice");
        assert_eq!(desk.ok("play log --as-player"), told);

        for (step, state) in fight["states"].as_array().unwrap().iter().enumerate() {
            if step > 0 {
                play(&desk, "undo");
            }
            // Ace has fired since the second fight, and once that is under way again it has Ace as
            // he is now.
            let is_as_then = |person: &&str| index != 1 || step == 0 || !person.starts_with("Ace");
            let shown = people(&desk.json("play show")["fight"]);
            let shown: Vec<_> = shown
                .iter()
                .map(String::as_str)
                .filter(is_as_then)
                .collect();
            assert_eq!(
                shown,
                state
                    .as_str()
                    .unwrap()
                    .split("; ")
                    .filter(is_as_then)
                    .collect::<Vec<_>>()
            );
        }
        desk.refused("play undo", &["nothing to undo"]);
    }
}

#[test]
fn the_party_is_as_it_was_and_undo_reaches_it() {
    let (desk, shown) = opened();
    assert_eq!(json!(people(&desk.json("play party"))), shown["party"]);
    has_body(&member(&desk, "Razor"), 9);
    assert_eq!(member(&desk, "Ace")["own_dice"], true);
    play(&desk, "resume 1; undo; undo; undo; undo; undo");
    assert_eq!(member(&desk, "Ben")["state"], "unhurt");
    play(&desk, "redo");
    assert_eq!(member(&desk, "Ben")["life"]["value"], 8);
}

#[test]
fn the_waiting_question_is_answered_once_and_the_phase_is_remembered() {
    let (desk, _) = opened();
    // Two successes take 5D down to a Serious wound.
    has(
        &play(&desk, "keep"),
        &["[5 5 1 1] = 2 successes", "Ace takes a Serious wound"],
    );
    desk.refused("play a Cur -w revolver", &["single-shot"]);
}

#[test]
fn house_rules_go_on_and_an_old_fight_keeps_its_own() {
    let (desk, _) = opened();
    let rules = || desk.json("play show")["fight"]["encounter"]["rules"].take();
    assert_eq!(
        rules(),
        json!({ "recoil": "cumulative", "ties": "joining" })
    );
    play(&desk, "start example");
    assert_eq!(rules(), json!({ "recoil": "cumulative" }));
}

#[test]
fn the_secret_the_links_and_the_prepared_encounters_still_work() {
    let (desk, shown) = opened();
    let server = Server::start(&desk, &["--lan"]);
    assert_eq!(server.secret, shown["secret"]);
    for (name, link) in shown["links"].as_object().unwrap() {
        assert_eq!(&server.link(name), link);
    }
    has(
        &server.page(shown["links"]["Ace"].as_str().unwrap()),
        &["Ace: Karma?", "name=\"ticket\""],
    );
    has(
        &server.page("/prepare?n=0"),
        &["Ambush at the landing field", "Calloway", "The vault"],
    );

    play(&desk, "cancel; set Bo physical 1");
    server.act("/prepare/start", "n=1");
    has(&play(&desk, "show"), &["The vault", "Razor", "Guard 2"]);
    has(&play(&desk, "show Bo"), &["Physical 1/10"]);
}

#[test]
fn several_processes_can_migrate_it_at_once() {
    let (desk, _) = opened();
    let started = [0; 4].map(|_| {
        desk.command()
            .args(["play", "party"])
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap()
    });
    let parties = started.map(|child| child.wait_with_output().unwrap());
    assert!(
        parties
            .iter()
            .all(|party| party.status.success() && party.stdout == parties[0].stdout)
    );
}

#[test]
fn one_that_cannot_be_migrated_is_left_as_it_is() {
    let (desk, _) = opened();
    rusqlite::Connection::open(desk.path("campaign.db"))
        .unwrap()
        .execute("UPDATE member SET data = '{'", [])
        .unwrap();
    let before = std::fs::read(desk.path("campaign.db")).unwrap();
    desk.refused("play show", &["damaged"]);
    assert!(std::fs::read(desk.path("campaign.db")).unwrap() == before);
}

fn with_commands_waiting() -> Desk {
    let desk = Desk::new();
    desk.write(
        "campaign.db",
        include_bytes!("../fixtures/format-1-waiting.db"),
    );
    desk
}

#[test]
fn a_waiting_command_keeps_the_meaning_that_its_words_had() {
    let desk = with_commands_waiting();
    // `add ann`, which is the party's Ann.
    has(&play(&desk, "8 8"), &["Ann joins the fight.", "[8 8] = 16"]);
    let ann = desk.json("play show Ann")["combatants"][0].take();
    assert_eq!(ann["member"], member(&desk, "Ann")["member"]);
    // `sur g`: the gang lies in wait, so it needs 2s.
    let surprise = play(&desk, "resume 1; 1");
    has(
        &surprise,
        &["Cur, surprise: 12 dice (reaction 12) against 2"],
    );
    // `-f at -s man`, by whoever was up and on the first foe.
    let spell = play(&desk, "resume 2; 1 1 1 1");
    has(&spell, &["4 dice (sorcery 4)", "The attack misses Cur."]);
}

#[test]
fn the_last_attack_can_still_be_amended() {
    let amended = play(&with_commands_waiting(), "resume 3; amend -m 1");
    let roll = "against 5 (base 4, GM +1) [4 4 4 1 1 1] = 0 successes";
    has(&amended, &["Ace attacks Dog with Revolver", roll]);
}
