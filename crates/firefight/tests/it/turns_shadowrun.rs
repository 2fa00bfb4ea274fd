//! Shadowrun's combat turn, as typed at the table.

use crate::transcripts::table::{SHADOWRUN, Table};

fn table() -> Table {
    Table::new(SHADOWRUN).own_dice(&["Ace"])
}

#[test]
fn everyone_acts_at_their_total_and_at_every_ten_below() {
    let table = table();
    assert_eq!(table.up(), "Ace");
    assert_eq!(table.nexts(7), "Ace, Cur, Bo, Ace, Dog, Cur, Ace");
    assert_eq!(table.state()["turn"], 2);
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
fn injury_comes_off_the_next_initiative_and_a_total_of_zero_does_not_act() {
    let table = table();
    // Cur's 12 - 2 has no phase at 0, and Dog's 3 - 3 has none at all.
    table.ok("set Cur stun 3; set Cur physical 1; set Dog reaction 3; set Dog physical 6");
    assert_eq!(table.nexts(7), "Ace, Cur, Bo, Ace, Dog, Cur, Ace");
    assert_eq!(table.nexts(5), "Ace, Cur, Bo, Ace, Ace");
    assert_eq!(table.state()["turn"], 3);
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
fn a_phase_holds_two_simple_actions_or_one_complex() {
    let table = table();
    table.refuses("a Bo Cur", "it is Ace's turn");
    table.ok("a Cur; =0");
    table.refuses("a Cur -s mana", "Complex");
    table.refuses("a Cur -w smg -r 10", "Complex");
    table.ok("a Cur -w smg -r 3; =0; prone");
    for line in ["a Cur", "aim", "ready sword", "reload", "stand", "other"] {
        table.refuses(line, "no actions left");
    }
    table.says("aim --force", &["Forced by the GM"]);
    table.says("log", &["Forced by the GM"]);
    table.ok("next; a Cur -w smg -r 10; =0");
    table.refuses("aim", "no actions left");
    assert_eq!(
        (
            table.gauge("Ace", "Heavy Pistol"),
            table.gauge("Ace", "SMG")
        ),
        (14, 17)
    );
}

#[test]
fn a_single_shot_weapon_fires_once_in_a_phase() {
    let table = table();
    table.ok("a Cur -w revolver; =0");
    table.refuses("a", "single-shot");
    table.asks("next; a", "Ace: 6 dice, need 4s (attack)");
}

#[test]
fn a_second_target_is_two_harder() {
    let table = table();
    table.asks("a Cur; =0; a Dog", "Ace: 6 dice, need 6s (attack)");
    table.asks("a", "Ace: 6 dice, need 4s (attack)");
    table.asks("next; a Dog", "Ace: 6 dice, need 4s (attack)");
}

#[test]
fn aiming_counts_up_to_half_the_skill_and_is_spent_by_the_shot() {
    let table = table();
    table.asks("aim; a Cur -m 4", "Ace: 6 dice, need 7s (attack)");
    table.ok("aim; next; aim; aim");
    table.nexts(3);
    table.asks("a Cur -m 4", "Ace: 6 dice, need 5s (attack)");
    table.asks("a Cur; =0; a -m 4", "Ace: 6 dice, need 8s (attack)");
}

#[test]
fn recoil_is_carried_replaced_and_cleared_by_a_quiet_phase() {
    let table = table();
    table.asks(
        "a Cur -w smg -r 6; =0; next; a -r 1",
        "Ace: 6 dice, need 9s (attack)",
    );
    table.asks("a -r 3; =0; a -r 1", "Ace: 6 dice, need 6s (attack)");
    assert_eq!(table.nexts(3), "Cur, Bo, Ace");
    table.asks("a -r 1", "Ace: 6 dice, need 6s (attack)");
    assert_eq!(table.nexts(3), "Dog, Cur, Ace");
    table.asks("a -r 1", "Ace: 6 dice, need 4s (attack)");
}

#[test]
fn defense_dice_are_split_across_a_phase_and_come_back_on_the_next_number() {
    let table = table().own_dice(&["Cur"]);
    table.ok("set Cur quickness 5; declare 2");
    table.says("a Cur; =1", &["Cur: 3 dice, need 4s (dodge)"]);
    table.says("=1; a; =1", &["Cur: 2 dice, need 4s (dodge)"]);
    table.asks("=1; next; a; =1", "Cur: 5 dice, need 4s (dodge)");
}

#[test]
fn reloading_takes_two_simple_actions_which_can_span_phases() {
    let table = table();
    table.ok("set Ace ammo 1; a Cur; =0");
    table.refuses("a", "reload");
    table.says("reload; next", &["clip out"]);
    table.refuses("a", "clip out");
    table.ok("reload; a; =0");
    assert_eq!(table.gauge("Ace", "Heavy Pistol"), 14);
    table.nexts(3);
    table.ok("reload");
    table.refuses("a", "no actions left");
    assert_eq!(table.gauge("Ace", "Heavy Pistol"), 15);
}

#[test]
fn one_walks_quickness_or_runs_three_times_that_once_in_a_turn() {
    let table = table();
    table.asks("move 5; a Cur", "Ace: 6 dice, need 5s (attack)");
    table.refuses("move 16", "10 m more");
    // Running is +4, and 10 m is medium range.
    table.asks("move 15; a Cur", "Ace: 6 dice, need 9s (attack)");
    table.ok("next");
    table.refuses("move 9", "5 m more");
    table.nexts(6);
    table.says("move 0", &["moves to 0 m"]);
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
fn the_surprised_neither_act_nor_defend_in_that_turn() {
    let table = table().own_dice(&["Bo", "Cur", "Dog"]);
    table.says(
        "surprise gang; =1; =2; =2; =1",
        &["Ace: 27 dice, need 4s", "Cur: 12 dice, need 2s"],
    );
    table.refuses("a Cur", "surprised");
    table.asks("a Dog", "Ace: 6 dice, need 4s (attack)");
    table.nexts(2);
    table.asks("a Bo; =1", "Bo: 4 dice, need 4s (dodge)");
    // No dodge, and no armor to resist with.
    table.ok("a Ace; =1");
    assert_eq!(table.gauge("Ace", "Physical"), 3);
    table.nexts(5);
    table.asks("a Cur", "Ace: 6 dice, need 6s (attack)");
}

#[test]
fn a_sustained_spell_is_two_on_attacks_and_defenses() {
    let table = table().own_dice(&["Cur"]);
    table.asks(
        "set Ace sustained 1; a Cur",
        "Ace: 6 dice, need 6s (attack)",
    );
    table.nexts(2);
    table.asks("a Ace; =1", "Ace: 5 dice, need 6s (dodge)");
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
fn stun_spills_over_and_overflow_past_body_kills() {
    let table = table();
    table.ok("damage Cur 4S Stun; damage Cur 4S Stun");
    assert_eq!(
        (table.gauge("Cur", "Stun"), table.gauge("Cur", "Physical")),
        (10, 2)
    );
    assert_eq!(table.nexts(2), "Ace, Bo");
    table.ok("damage Cur 4S; damage Cur 4S");
    assert_eq!(table.person("Cur")["state"], "down");
    table.says("damage Cur 4L", &["Cur is dead."]);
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
fn a_new_total_does_not_repeat_a_phase() {
    let table = table();
    table.ok("n; n; n; set Cur initiative 8");
    assert_eq!(table.nexts(3), "Ace, Dog, Ace");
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
fn first_aid_in_a_fight_only_stabilises() {
    let table = table();
    table.ok("damage Bo 4S");
    table.refuses("aid Bo", "only stabilises a Deadly wound");
    table.says(
        "damage Bo 4S; aid Bo; =1",
        &["Ace: 3 dice, need 10s (first aid)", "Bo is stabilised."],
    );
    assert_eq!(table.gauge("Bo", "Physical"), 12);
    table.refuses("aim", "no actions left");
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
