//! Undo, redo, amending, and attacks that are only half resolved.

use crate::support::{Desk, has};
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

/// Every command must change the state, and every undo and redo must reach the very state that
/// there was.
fn retrace(mut table: Table, lines: &str) {
    let mut states = vec![table.state()];
    for line in lines.split(';') {
        table.ok(line);
        assert_ne!(Some(&table.state()), states.last(), "{line}");
        states.push(table.state());
    }
    for state in states.iter().rev().skip(1) {
        table.ok("undo");
        table.reopen();
        assert_eq!(&table.state(), state);
    }
    table.refuses("undo", "nothing to undo");
    for state in &states[1..] {
        table.ok("redo");
        table.reopen();
        assert_eq!(&table.state(), state);
    }
    table.refuses("redo", "nothing to redo");
}

#[test]
fn undo_restores_a_shadowrun_fight_exactly() {
    retrace(
        Table::on_disk(SHADOWRUN),
        "barrier Wall concrete; set Cur cover Wall; a Cur -w smg -r 3; amend -r 10; next; hold; \
        act Ace; move 3; prone;
         damage Dog 4D; add 2 gangers --hidden; reveal g1; remove Cur; set light dim; \
         set rules.recoil cumulative;
         set Bo body 6; dice Ace; a g1 -r 3; answer --roll; cancel; end; damage Bo 4M Stun; rest 2",
    );
}

#[test]
fn undo_restores_a_serenity_fight_exactly() {
    retrace(
        Table::on_disk(SERENITY),
        "a Ann Cob -w assault -r 20 --spray -f; next; a Ann Dun -w frag -f; \
        set Ben effects bleeding dazed; next; next;
         add bandit; set b1 cover heavy; dodge b1; hide b1; dice Ann; a Ann b1 -f; cancel; end",
    );
}

#[test]
fn undoing_more_damage_than_there_were_points_leaves_what_there_was() {
    let table = Table::new(SERENITY).own_dice(&["Cob"]);
    table.ok("set Cob wounds 3; damage Cob 10d6; 50");
    assert_eq!(table.person("Cob")["state"], "dead");
    table.ok("undo; undo");
    assert_eq!(table.gauge("Cob", "Life Points"), 9);
}

#[test]
fn undo_steps_back_through_phases_27_17_and_7() {
    let table = Table::new(SHADOWRUN);
    table.nexts(5);
    for (name, phase) in [("Ace", 7), ("Bo", 9), ("Cur", 12), ("Ace", 17), ("Ace", 27)] {
        table.ok("undo");
        table.says("show", &[&format!("Order: {name} ({phase})")]);
    }
}

#[test]
fn an_undone_roll_stays_in_the_gms_log_alone() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace"]);
    table.ok("a Cur; 1 2 3 1 2 3; undo; undo; next");
    table.says("log", &["(undone)", "[1 2 3 1 2 3]"]);
    assert!(!table.ok("log --as-player").contains("attack"));
    table.refuses("redo", "nothing to redo");
}

#[test]
fn an_undone_roll_does_not_tell_what_the_next_will_be() {
    let table = Table::new(SHADOWRUN);
    let faces = || table.json("a Cur --bonus-dice 30")["working"][1]["faces"].take();
    let first = faces();
    table.ok("undo");
    assert_eq!(first.as_array().unwrap().len(), 36);
    assert_ne!(faces(), first);
}

#[test]
fn amending_keeps_the_dice_and_replaces_the_result() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace", "Cur"]);
    // Four successes, none dodged or resisted, stage 4M to 4D.
    table.ok("a Cur; 5 5 4 4 2 1; 1 2 3 3; 1 1 2 2");
    assert_eq!(table.gauge("Cur", "Physical"), 10);
    table.says("amend -m 1", &["amends", "[5 5 4 4 2 1] = 2 successes"]);
    assert_eq!(
        (
            table.gauge("Cur", "Physical"),
            table.gauge("Ace", "Heavy Pistol")
        ),
        (6, 14)
    );
    table.says("amend -m 2", &["misses"]);
    assert_eq!(table.gauge("Cur", "Physical"), 0);
    table.ok("undo");
    assert_eq!(table.gauge("Cur", "Physical"), 6);
    table.says("log --as-player", &["corrected"]);
    table.ok("next");
    table.refuses("amend -m 1", "not an attack");
}

#[test]
fn amending_keeps_the_programs_dice_too() {
    let table = Table::new(SHADOWRUN);
    let faces = |line| -> Vec<_> {
        let working = table.json(line)["working"].take();
        let roll = working
            .as_array()
            .unwrap()
            .iter()
            .find(|line| line["kind"] == "roll")
            .unwrap();
        roll["faces"]
            .as_array()
            .unwrap()
            .iter()
            .map(|face| face["value"].clone())
            .collect()
    };
    let first = faces("a Bo Cur --force");
    assert_eq!(first.len(), 4);
    assert_eq!(faces("amend -m 3 --force"), first);
    assert_eq!(faces("-f amend --bonus-dice 2")[..4], first);
}

#[test]
fn a_roll_that_an_amendment_drops_does_not_come_round_again() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace"]);
    let dodge = || {
        let said = table.ok("a Cur --defense-dice 2 --bonus-defense-dice 30; 4 1 1 1 1 1");
        said.lines()
            .find(|line| line.contains("Cur, dodge"))
            .unwrap()
            .to_owned()
    };
    let first = dodge();
    table.says("amend -m 1", &["misses"]);
    assert_ne!(dodge(), first);
}

#[test]
fn a_waiting_attack_can_be_amended() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace", "Cur"]);
    table.says("a Cur; amend -m 1", &["Ace: 6 dice, need 5s (attack)"]);
    table.says(
        "5 5 4 4 2 1; amend -m 0",
        &[
            "[5 5 4 4 2 1] = 4 successes",
            "Cur: 4 dice, need 4s (dodge)",
        ],
    );
    table.ok("=3; =0");
    assert_eq!(
        (
            table.gauge("Cur", "Physical"),
            table.gauge("Ace", "Heavy Pistol")
        ),
        (3, 14)
    );
    assert!(!table.ok("log --as-player").contains("corrected"));
    table.ok("damage Ace 4M Stun --resist");
    table.refuses("amend -m 1", "a question is waiting");
}

#[test]
fn a_half_resolved_attack_survives_a_restart_and_can_be_cancelled() {
    let desk = Desk::new();
    desk.write("fight.toml", SHADOWRUN);
    for line in [
        "start fight.toml --seed 1",
        "dice Ace",
        "ask Ace none",
        "dice Cur",
        "ask Cur none",
    ] {
        desk.ok(&format!("play {line}"));
    }
    let before = desk.json("play show");
    for line in ["play a Cur -w smg -r 3", "play 5 5 4 1 1 1 1 1"] {
        desk.ok(line);
    }
    has(&desk.ok("play show"), &["Cur: 4 dice, need 6s (dodge)"]);
    desk.refused("play next", &["a question is waiting"]);
    desk.ok("play cancel");
    assert_eq!(desk.json("play show"), before);
    desk.refused("play cancel", &["nothing is waiting"]);
    desk.ok("play undo");
    desk.ok("play =1");
    has(
        &desk.ok("play =0"),
        &[
            "[5 5 4 1 1 1 1 1] = 3 successes",
            "Cur takes a Serious wound",
        ],
    );
}

#[test]
fn a_command_against_an_old_revision_is_refused() {
    let table = Table::new(SHADOWRUN);
    let revision = Some(table.revision());
    assert!(table.run_at("next", revision).is_ok());
    table.ok("undo");
    has(
        &table.run_at("next", revision).err().unwrap(),
        &["moved on"],
    );
    table.says("show", &["Order: Ace (27)"]);
}

#[test]
fn an_undo_in_a_resumed_fight_reaches_the_party() {
    let table = Table::new(SHADOWRUN);
    table.ok("damage Bo 4S");
    table.start(SHADOWRUN, "");
    table.ok("resume 1; undo");
    table.start(SHADOWRUN, "");
    assert_eq!(table.gauge("Bo", "Physical"), 0);
}

#[test]
fn looking_back_at_an_old_fight_does_not_change_the_party() {
    let table = Table::new(SHADOWRUN);
    table.start(SHADOWRUN, "");
    table.ok("damage Bo 4S; resume 1");
    table.start(SHADOWRUN, "");
    assert_eq!(table.gauge("Bo", "Physical"), 6);
}
