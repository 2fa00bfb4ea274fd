//! What the players are given, and what they never are.

use serde_json::json;

use crate::support::has;
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

pub fn with_lurker(encounter: &str, template: &str) -> String {
    format!(
        "{encounter}\n[[combatant]]\nname = \"Lurker\"\nside = \"gang\"\n\
        template = \"{template}\"\nhidden = true\n"
    )
}

#[track_caller]
fn lacks(text: &str, secrets: &[&str]) {
    for secret in secrets {
        assert!(!text.contains(secret), "{secret:?} is in:\n{text}");
    }
}

#[test]
fn a_hidden_foe_who_does_nothing_to_the_players_does_not_exist_for_them() {
    for (encounter, template) in [(SHADOWRUN, "Street Samurai"), (SERENITY, "Gunslinger")] {
        let plain = Table::new(encounter);
        let haunted = Table::new(&with_lurker(encounter, template));
        let mut lurked = 0;
        let mut shown = plain.public();
        for _ in 0..20 {
            while haunted.up() == "Lurker" {
                assert_eq!(haunted.public(), shown);
                haunted.ok("aim; note --secret He waits.");
                assert_eq!(haunted.public(), shown);
                haunted.ok("next");
                lurked += 1;
            }
            for line in ["a -m 0", "next"] {
                shown = plain.public();
                assert_eq!(haunted.public(), shown);
                assert_eq!(haunted.run(line).is_ok(), plain.run(line).is_ok());
            }
        }
        assert!(lurked > 1, "{template}");
    }
}

#[test]
fn hidden_foes_come_suffer_and_go_unnoticed() {
    for (encounter, template, damage) in
        [(SHADOWRUN, "gangers", "4D"), (SERENITY, "bandits", "9d6")]
    {
        let table = Table::new(encounter);
        let before = table.public();
        for line in [
            format!("add 2 {template} --hidden --name Shade"),
            format!("damage s1 {damage}"),
            "set s2 position 3".into(),
            "a s2 s1 -f".into(),
            "remove s2".into(),
        ] {
            table.ok(&line);
            assert_eq!(table.public(), before, "{line}");
        }
        table.ok("reveal s1");
        table.says("show --as-player", &["Shade 1"]);
    }
}

#[test]
fn a_blast_does_not_betray_a_hidden_foe_whom_it_catches() {
    for attack in [
        "a Ann Dun -w frag -m 20 -f",
        "a Ann Dun -w assault -r 10 --spray -m 20 -f",
    ] {
        let plain = Table::new(SERENITY);
        let haunted = Table::new(&with_lurker(SERENITY, "Settler"));
        for table in [&plain, &haunted] {
            table.ok("set Cob position 300");
        }
        haunted.ok("set Lurker initiative 0");
        plain.ok(attack);
        haunted.says(attack, &["Lurker loses"]);
        assert_eq!(
            haunted.json("log --as-player"),
            plain.json("log --as-player")
        );
    }
}

#[test]
fn a_hidden_attacker_has_no_name_or_weapon() {
    let table = Table::new(&with_lurker(SHADOWRUN, "Sniper"));
    table.ok("a Lurker Bo --bonus-dice 20 -f");
    let public = table.public().to_string();
    has(&public, &["Someone unseen attacks Bo."]);
    lacks(&public, &["Lurker", "Rifle", "6S", "Power"]);
}

#[test]
fn an_npc_is_a_name_and_a_word() {
    let table = Table::new(SHADOWRUN);
    table.ok("damage Cur 4S; set Cur cover partial");
    let view = table.json("show --as-player")["fight"].take();
    let cur = view["combatants"][2].as_object().unwrap();
    assert_eq!((cur.len(), &cur["name"]), (2, &json!("Cur")));
    table.says("show --as-player", &["badly hurt"]);
    assert_eq!(
        view["combatants"][0]["tracks"][0],
        json!({ "name": "Physical", "value": 0, "size": 10 })
    );
}

#[test]
fn a_shadowrun_hit_does_not_show_the_enemys_armor_or_dice() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace"]);
    table.says(
        "set Cur armor.ballistic 17; a Cur; =6",
        &["ballistic armor 17"],
    );
    let log = table.ok("log --as-player");
    has(&log, &["Cur is hit."]);
    lacks(
        &log,
        &["17", "armor", "Cur, ", "net success", "staged", "box"],
    );
}

#[test]
fn a_serenity_hit_does_not_show_the_enemys_armor_or_loss() {
    let table = Table::new(SERENITY).own_dice(&["Ann"]);
    table.says(
        "add bandit boss --name Boss; a Ann Boss -f; 8; 10; 6",
        &["armor 4"],
    );
    let log = table.ok("log --as-player");
    has(&log, &["It strikes Boss in the chest."]);
    lacks(&log, &["armor", "DAM", "Life Point", "Boss, "]);
}

#[test]
fn a_question_does_not_show_the_enemys_power() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace", "Cur"]);
    table.ok("set Ace armor.ballistic 3; next; next; a Ace");
    assert!(
        table.json("show --as-player")["fight"]["question"].is_null(),
        "an NPC's roll is the GM's business"
    );
    table.says("=1; =0", &["Ace: 3 dice, need 4s (resistance)"]);
    table.says(
        "show --as-player",
        &["Ace: 3 dice, rolling each 6 again (resistance)"],
    );
    table.ok("5 5 1");
    lacks(
        &table.ok("log --as-player --last 1"),
        &["Power", "2 successes", "4M"],
    );
}

#[test]
fn a_post_says_what_has_led_to_a_question_and_asks_it() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace", "Cur"]);
    let before = table.ok("next; next; log --markdown");
    table.ok("a Ace; =2");
    table.says(
        "log --markdown",
        &[
            "**Cur attacks Ace.**",
            "Waiting for Ace: 5 dice, need 4s (dodge)",
        ],
    );
    table.ok("cancel");
    assert!(before.ends_with(&table.ok("log --markdown")));
}

#[test]
fn the_gms_hand_is_not_shown() {
    let table = Table::new(SHADOWRUN);
    let before = table.public();
    table.ok(
        "set Cur body 9; set Dog ammo 1; note --secret A trap.; dice Cur; barrier Door 12; undo",
    );
    assert_eq!(table.public(), before);
    table.says(
        "note The lights fail.; log --as-player",
        &["The lights fail."],
    );
    lacks(&table.public().to_string(), &["trap"]);
}

#[test]
fn a_post_comes_in_pieces_under_2000_characters_and_loses_nothing() {
    let table = Table::new(SHADOWRUN);
    for number in 0..60 {
        table.ok(&format!("note Entry {number}: {}", "word ".repeat(number)));
    }
    table.ok(&format!(
        "note {}; note {}; note @everyone <b>[x](y)",
        "*".repeat(1900),
        "🎲".repeat(450)
    ));
    let post = table.json("log --markdown");
    let pieces: Vec<&str> = post["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|piece| piece.as_str().unwrap())
        .collect();
    assert!(
        pieces.len() > 5
            && pieces
                .iter()
                .all(|piece| piece.encode_utf16().count() < 2000)
    );
    let whole = pieces.concat();
    (0..60).for_each(|number| has(&whole, &[&format!("Entry {number}:")]));
    assert_eq!(
        (whole.matches("\\*").count(), whole.matches('🎲').count()),
        (1900, 450)
    );
    lacks(&whole, &["@everyone", "<b>", "[x]"]);
}
