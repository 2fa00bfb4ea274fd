//! Shadowrun's combat turn, as typed at the table.

use crate::transcripts::table::{SHADOWRUN, Table};

fn table() -> Table {
    Table::new(SHADOWRUN).own_dice(&["Ace"])
}

#[test]
fn a_tie_goes_to_the_higher_total_then_reaction_then_the_order_of_joining() {
    let table = table();
    table.ok("set Bo initiative 7; set Dog initiative 7; set Cur initiative 7");
    assert_eq!(table.nexts(5), "Ace, Ace, Cur, Bo, Dog");
    assert_eq!(
        Table::new(&SHADOWRUN.replace("reaction = 5", "reaction = 9")).nexts(4),
        "Ace, Cur, Bo, Dog"
    );
}

#[test]
fn initiative_dice_are_asked_for_and_do_not_explode() {
    let table = table();
    table.ok("set Ace initiative_dice 2");
    table.nexts(6);
    table.says("next", &["Ace: roll 2d6 (initiative)"]);
    table.refuses("13", "cannot total 13");
    table.says("6 6", &["Ace is up, at 39."]);
}

#[test]
fn the_gm_can_force_an_action_and_the_log_says_so() {
    let table = table();
    table.refuses("a Bo Cur", "it is Ace's turn");
    table.ok("a Cur; =0; a Cur -w smg -r 3; =0; prone");
    for line in ["a Cur", "aim", "ready sword", "reload", "stand", "other"] {
        table.refuses(line, "no actions left");
    }
    table.says("aim --force", &["Forced by the GM"]);
    table.says("log", &["Forced by the GM"]);
}

#[test]
fn melee_needs_reach() {
    let table = table();
    table.refuses("a Cur -w sword", "move closer");
    table.ok("move Cur");
    assert_eq!(table.person("Ace")["position"], 3);
    table.asks("a Cur -w sword", "Ace: 4 dice, need 4s (attack)");
}

#[test]
fn a_held_action_is_taken_later_and_whoever_was_up_carries_on() {
    let table = table();
    table.nexts(2);
    table.ok("hold; aim");
    table.refuses("hold", "begun to act");
    table.refuses("act Dog", "not holding");
    table.says("act Cur", &["Cur is up, at 9."]);
    assert_eq!(table.nexts(1), "Bo");
    table.ok("aim");
    table.refuses("aim", "no actions left");
    table.refuses("act Cur", "not holding");
    assert_eq!(table.nexts(3), "Ace, Dog, Cur");
}

#[test]
fn a_held_action_lapses_at_the_holders_next_phase() {
    let table = table();
    table.says(
        "a Cur -w smg -r 3; =0; next; hold; next; next",
        &["Ace is up, at 7."],
    );
    // It was a phase without firing, so the recoil is gone.
    table.asks("a -r 1", "Ace: 6 dice, need 4s (attack)");
    table.ok("next");
    table.refuses("act Ace", "not holding");
}

#[test]
fn karma_rerolls_the_failed_dice_for_one_point_and_then_two() {
    let table = table();
    table.ok("set Ace karma 4; ask Ace karma");
    table.says("a Cur; =2", &["reroll 4 failed dice for 1 karma"]);
    table.says(
        "reroll; =1",
        &["Ace: 4 dice, need 4s", "reroll 3 failed dice for 2 karma"],
    );
    table.ok("reroll; =0");
    assert_eq!(table.person("Ace")["luck"], "Karma 1");
    assert!(table.state()["question"].is_null());
}

#[test]
fn impossible_dice_are_refused() {
    let table = table();
    table.ok("a Cur -m 4");
    table.refuses("=7", "cannot give 7");
    table.refuses("1 2 3", "3 faces for 6 dice");
    table.refuses("0 1 1 1 1 1", "cannot show 0");
    table.refuses("6 1 1 1 1 1", "roll that 6 again");
    table.refuses("next", "a question is waiting");
    table.says("6+2 6+1 5 1 1 1", &["[8 7 5 1 1 1] = 1 success"]);
}

#[test]
fn a_fall_can_be_resisted() {
    let table = table();
    table.says(
        "damage Ace 5S Stun --resist; =2",
        &["Ace: 4 dice, need 5s (resistance)"],
    );
    assert_eq!(table.gauge("Ace", "Stun"), 3);
}

#[test]
fn someone_who_drops_in_their_own_phase_is_not_left_to_act() {
    let table = table();
    table.says("damage Ace 4D", &["can do no more"]);
    table.refuses("a Cur", "Ace is down");
    assert_eq!(table.nexts(3), "Cur, Bo, Dog");
}

#[test]
fn removing_someone_neither_skips_nor_repeats_a_turn() {
    for (lines, up, rest) in [
        ("n; n; remove Ace", "Cur", "Bo, Dog, Cur, Cur"),
        ("remove Ace", "Cur", "Bo, Dog, Cur, Cur"),
        ("n; n; n; remove Bo", "Ace", "Dog, Cur, Ace, Ace"),
        ("remove Cur", "Ace", "Ace, Bo, Ace, Dog"),
        ("n; n; n; n; n; n; remove Cur", "Ace", "Ace, Bo, Ace, Dog"),
    ] {
        let table = table();
        table.ok(lines);
        assert_eq!(
            (table.up().as_str(), table.nexts(4).as_str()),
            (up, rest),
            "{lines}"
        );
    }
}

#[test]
fn removing_the_only_one_leaves_nobody_up_until_someone_comes_back() {
    let table = table();
    table.ok("remove Bo; remove Cur; remove Dog; remove Ace");
    assert_eq!(table.nexts(1), "nobody");
    table.ok("reveal Bo");
    assert_eq!(table.nexts(2), "Bo, Bo");
}

#[test]
fn a_newcomer_gets_the_phases_that_the_countdown_has_not_passed() {
    for (total, rest) in [
        (8, "Ganger 1, Ace, Dog, Cur"),
        (10, "Ace, Dog, Cur, Ace"),
        (16, "Ace, Ganger 1, Dog, Cur"),
        (1, "Ace, Dog, Cur, Ganger 1"),
    ] {
        let table = table();
        let sheet = format!(
            "system = 'shadowrun'\n[[combatant]]\nname = 'Ganger 1'\nreaction = {total}\n\
            initiative_dice = 0"
        );
        table
            .campaign
            .enlist(&firefight_content::Encounter::parse("g.toml", sheet.as_bytes()).unwrap())
            .unwrap();
        table.ok("n; n; n; add Ganger1");
        assert_eq!(
            (table.up().as_str(), table.nexts(4).as_str()),
            ("Bo", rest),
            "{total}"
        );
    }
}

#[test]
fn mook_numbers_are_stable_and_never_reused() {
    let mut table = Table::on_disk(SHADOWRUN);
    table.says("add 3 gangers", &["Ganger 1, Ganger 2 and Ganger 3 join"]);
    table.ok("damage g2 4M; remove g1; remove g3");
    table.reopen();
    table.says("add ganger", &["Ganger 4 joins"]);
    assert_eq!(
        (
            table.gauge("Ganger 2", "Physical"),
            table.gauge("Ganger 4", "Physical")
        ),
        (3, 0)
    );
}

#[test]
fn first_aid_afterwards_takes_off_one_level_once() {
    for (boxes, number, left) in [(1, 4, 0), (4, 6, 1), (6, 8, 3), (11, 10, 6)] {
        let table = table();
        table.says(
            &format!("set Bo physical {boxes}; end; aid Bo --by Ace; =2"),
            &[&format!("need {number}s")],
        );
        assert_eq!(table.gauge("Bo", "Physical"), left);
        table.refuses(
            "aid Bo --by Ace",
            if left == 0 {
                "no Physical wound"
            } else {
                "has had first aid"
            },
        );
    }
}

#[test]
fn the_party_carries_wounds_and_ammunition_and_refills_karma() {
    let table = table();
    table.ok(
        "a Cur -w smg -r 3; =0; damage Ace 4M; damage Ace 4S Stun; damage Cur 4M; set Ace karma 0",
    );
    table.refuses("rest 2", "`end` it first");
    table.says(
        "end; rest 1; rest 3",
        &["rests for 1 hour.", "rests for 3 hours.", "Ace: Stun 2/10."],
    );
    table.start(SHADOWRUN, "");
    assert_eq!(
        ["Physical", "Stun", "SMG"].map(|gauge| table.gauge("Ace", gauge)),
        [3, 2, 27]
    );
    assert_eq!(table.gauge("Cur", "Physical"), 0);
    assert_eq!(table.person("Ace")["luck"], "Karma 1");
    table.asks("a Cur -w smg -r 1", "Ace: 6 dice, need 6s (attack)");
}

#[test]
fn a_smaller_magazine_holds_no_more_than_fits() {
    let table = table();
    table.ok("set Ace ammo smg 27");
    table.start(
        &SHADOWRUN.replace("\"SMG\"", "{ base = \"SMG\", ammo = 20 }"),
        "",
    );
    assert_eq!(table.gauge("Ace", "SMG"), 20);
}

#[test]
fn a_fresh_fight_neither_takes_nor_gives_wounds() {
    let table = table();
    table.ok("damage Bo 4M");
    table.start(SHADOWRUN, "--fresh");
    assert_eq!(table.gauge("Bo", "Physical"), 0);
    table.ok("damage Bo 4D");
    table.start(SHADOWRUN, "");
    assert_eq!(table.gauge("Bo", "Physical"), 3);
}

#[test]
fn someone_who_retires_stays_out_of_the_party() {
    let table = table();
    table.ok("end; retire Bo; rest 8");
    let party = table.json("party")["combatants"].take();
    assert_eq!(
        party
            .as_array()
            .unwrap()
            .iter()
            .map(|who| &who["name"])
            .collect::<Vec<_>>(),
        ["Ace"]
    );
}

#[test]
fn a_figure_that_the_gm_sets_counts_from_then_on() {
    let table = table().own_dice(&["Cur"]);
    table.ok("set Cur quickness 5; declare 2");
    table.says("a Cur; =1", &["Cur: 3 dice, need 4s (dodge)"]);
    // Dog's 3 - 3 has no phase in the next turn.
    table.ok("=1; set Dog reaction 3; set Dog physical 6");
    table.nexts(7);
    assert_eq!(table.nexts(6), "Ace, Cur, Bo, Ace, Cur, Ace");
}

#[test]
fn the_table_is_told_of_a_reload_that_is_half_done() {
    let table = table();
    table.ok("set Ace ammo 1; a Cur; =0");
    table.says("reload; next", &["clip out"]);
}
