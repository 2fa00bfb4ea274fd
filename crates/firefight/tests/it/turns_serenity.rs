//! Serenity's turn, as typed at the table.

use crate::transcripts::table::{SERENITY, Table};

/// At the start of turn 2, with the order Ann, Cob, Ben, Dun. Everyone rolls their own dice.
fn table() -> Table {
    let table = Table::new(SERENITY);
    table.ok(
        "set Ann initiative 40; set Cob initiative 35; set Ben initiative 30; \
    set Dun initiative 25",
    );
    while table.state()["turn"] == 1 {
        table.ok("next");
    }
    table.own_dice(&["Ann", "Ben", "Cob", "Dun"])
}

fn life(table: &Table, name: &str) -> i64 {
    table.gauge(name, "Life Points")
}

#[test]
fn initiative_is_rolled_once_and_a_tie_goes_to_agility_then_by_the_rule_for_ties() {
    let table = table();
    table.ok("house serenity ties joining");
    table.says(
        &format!("end; start \"{}\"", table.desk.path("fight.toml").display()),
        &["Ann: roll 2d8 (initiative)"],
    );
    table.says("16; 12", &["Ann is up, at 16."]);
    table.ok(
        "set Dun agility d10; set Dun initiative 9; set Cob initiative 9; set Ben initiative 9",
    );
    assert_eq!(table.nexts(8), "Dun, Ben, Cob, Ann, Dun, Ben, Cob, Ann");
}

#[test]
fn each_declared_action_past_the_first_is_a_step_on_all_of_them() {
    let table = table();
    table.asks("a Cob", "Ann: roll 2d8 (attack)");
    table.asks("declare 3; a Cob", "Ann: roll d8+d4 (attack)");
    table.asks("a Cob; 3; reload; a", "Ann: roll d8+d4 (attack)");
    table.ok("a; 3");
    table.refuses("a", "declared 3 actions");
    table.refuses("declare 4", "already rolled");
}

#[test]
fn an_undeclared_action_is_mended_by_amending_the_attack() {
    let table = table();
    table.ok("a Cob; 1 2");
    table.refuses("a", "amend --actions 2");
    table.says("amend --actions 2", &["Ann: roll d8+d6 (attack)"]);
    table.asks("1 2; a", "Ann: roll d8+d6 (attack)");
}

#[test]
fn escalating_actions_cost_nothing_then_one_then_two() {
    let table = table();
    let lines = "set rules.extra_actions escalating; a Cob; 3; a; 3; a; 3";
    table.says(
        lines,
        &[
            "roll 2d8 (attack)",
            "roll d8+d6 (attack)",
            "roll d8+d4 (attack)",
        ],
    );
    table.refuses("a", "rate of fire is 3");
}

#[test]
fn a_turn_holds_two_bursts_or_one_autofire() {
    let table = table();
    table.ok("declare 3; a Cob -w assault -r 3; 3");
    table.refuses("a -r 10", "only attack");
    table.refuses("a -r 10 --spray", "only attack");
    table.ok("a -r 3; 3");
    table.refuses("a -r 3", "at most 2 bursts");
    table.nexts(4);
    table.refuses("a -r 40", "34");
    table.ok("declare 2; a -r 30; 3");
    table.refuses("a -r 1", "only attack");
    assert_eq!(table.gauge("Ann", "Assault Rifle"), 4);
    table.ok("reload");
    assert_eq!(table.gauge("Ann", "Assault Rifle"), 40);
}

#[test]
fn aiming_takes_a_whole_turn_and_does_not_help_autofire() {
    let table = table();
    table.ok("aim");
    table.refuses("a Cob", "spent this turn aiming");
    table.nexts(4);
    table.asks("a Cob", "Ann: roll d10+d8 (attack)");
    table.asks("a Cob -w assault -r 10", "Ann: roll 2d8 (attack)");
    table.ok("a Cob; 3");
    table.refuses("aim", "whole turn");
    table.nexts(4);
    table.asks("a Cob", "Ann: roll 2d8 (attack)");
}

#[test]
fn moving_is_free_then_one_action_then_two() {
    let table = table();
    table.asks("move -15; a Cob", "Ann: roll 2d8 (attack)");
    // One more action, and a step for hustling.
    table.asks("move -30; a Cob", "Ann: roll d8+d4 (attack)");
    table.refuses("move -47", "16 ft more");
    // Two more actions, and two steps for running.
    table.asks("move -46; a Cob", "Ann: roll d8 (attack)");
}

#[test]
fn a_dodge_covers_the_turn_and_counts_against_the_next() {
    let table = table();
    table.asks("next; dodge Ann; a Ann", "Cob: roll d6+d2 (attack)");
    table.asks("next; next; a Ann", "Dun: roll d6+d2 (attack)");
    table.asks("next; a Cob", "Ann: roll d8+d6 (attack)");
    table.asks("next; a Ann", "Cob: roll 2d6 (attack)");
    table.asks("next; next; next; a Cob", "Ann: roll 2d8 (attack)");
}

#[test]
fn a_defense_is_a_choice_unless_there_is_a_standing_order() {
    let table = table();
    table.says(
        "ask Ann defense; next; a Ann",
        &["Ann: which defense? innate or dodge"],
    );
    table.asks("dodge", "Cob: roll d6+d2 (attack)");
    table.asks(
        "ask Ann none; set Ann defense dodge; a Ann",
        "Cob: roll d6+d2 (attack)",
    );
}

#[test]
fn going_all_out_is_two_steps_and_bars_the_other() {
    let table = table();
    table.asks("all-out attack; a Cob", "Ann: roll d12+d8 (attack)");
    table.ok("next");
    table.refuses("dodge Ann", "bars a defense");
    table.ok("all-out defense");
    table.refuses("a Ann", "bars an attack");
    table.nexts(3);
    // Cob's d6 of Agility, and two steps on no Athletics.
    table.asks(
        "set Ann position 30; a Cob -w punch -d dodge; 5",
        "Cob: roll d6+d4 (dodge)",
    );
}

#[test]
fn half_the_life_points_lost_is_two_steps() {
    let table = table();
    table.asks("set Ann wounds 7; a Cob", "Ann: roll 2d8 (attack)");
    table.asks("set Ann wounds 8; a Cob", "Ann: roll d8+d4 (attack)");
}

#[test]
fn the_dazed_lose_one_turn() {
    let table = table();
    table.ok("set Cob effects dazed");
    assert_eq!(table.nexts(4), "Ben, Dun, Ann, Cob");
}

#[test]
fn a_stunner_costs_as_many_turns_as_the_roll_was_missed_by() {
    let table = table();
    table.says(
        "move 15; a Cob -w taser; 8; 9",
        &["Cob is stunned for 2 turns"],
    );
    table.refuses("dodge Cob", "stunned");
    assert_eq!(table.nexts(7), "Ben, Dun, Ann, Ben, Dun, Ann, Cob");
    assert_eq!(life(&table, "Cob"), 12);
}

#[test]
fn the_suppressed_only_evade_for_one_turn() {
    let table = table();
    // Cob's defense of 6 beats the 5, but a nerve of 5 is not above it.
    table.says(
        "a Cob -w assault -r 10 --spray --only; 5; 6; 5; next",
        &["Cob is suppressed."],
    );
    table.refuses("a Ann", "suppressed");
    table.refuses("reload", "suppressed");
    table.ok("move 40; prone");
    table.nexts(4);
    table.asks("a Ann", "Cob: roll 2d6 (attack)");
}

#[test]
fn bleeding_costs_a_point_at_the_end_of_each_own_turn_until_first_aid() {
    let table = table();
    table.ok("set Ben effects bleeding; next; next");
    assert_eq!(life(&table, "Ben"), 12);
    table.ok("next; next");
    assert_eq!(life(&table, "Ben"), 11);
    table.says(
        "aid Ben; 10",
        &["Ann: roll 2d8 (first aid)", "does nothing"],
    );
    table.nexts(4);
    table.ok("aid Ben; 11");
    table.nexts(4);
    assert_eq!(life(&table, "Ben"), 10);
}

#[test]
fn disabled_limbs_hinder_and_then_prevent() {
    let table = table();
    table.asks(
        "set Ann effects off_arm_disabled; a Cob",
        "Ann: roll 2d8 (attack)",
    );
    table.asks(
        "set Ann effects weapon_arm_disabled; a Cob",
        "Ann: roll d8+d4 (attack)",
    );
    table.ok("set Ann effects weapon_arm_disabled off_arm_disabled lamed");
    table.refuses("a Cob", "both arms");
    table.refuses("stand", "lamed");
    table.refuses("move 24", "23 ft more");
    // A prone target is a step harder.
    table.asks("next; a Ann", "Cob: roll d6+d4 (attack)");
}

#[test]
fn the_dying_roll_each_minute_against_four_more_each_time() {
    let table = table();
    table.says("damage Ben 3d6; 12", &["Ben is down."]);
    // Twenty turns of three people, less the two steps from Ben's place to Ann's.
    table.nexts(58);
    table.says("next", &["Ben: roll 2d6 (clinging to life)"]);
    table.says("7", &["Ben clings to life (difficulty 7)"]);
    table.nexts(59);
    table.says("next; 10", &["(difficulty 11)", "Ben is dead."]);
}

#[test]
fn first_aid_stops_dying_and_twice_the_life_points_is_dead() {
    let table = table();
    table.ok("set Ben wounds 23; aid Ben; 11");
    table.nexts(63);
    assert_eq!(table.person("Ben")["state"], "down");
    table.says("damage Ben d2; 1", &["Ben is dead."]);
    table.refuses("aid Ben", "dead");
}

#[test]
fn plot_points_buy_a_die_add_to_a_roll_and_soften_damage() {
    let table = table();
    // Three points buy a d6 that counts at least 3. One more after the roll makes the 7 of short
    // range.
    table.says(
        "ask Ann plot; a Cob; 3; 3; 1; 1",
        &["Ann: roll d6 (plot point die)", "7 against 7"],
    );
    table.ok("10; 2");
    assert_eq!(
        (life(&table, "Cob"), table.person("Ann")["luck"].as_str()),
        (10, Some("Plot points 2"))
    );
    table.says("damage Ann d8; 7; 2; 4", &["Ann: roll d4 (plot point die)"]);
    assert_eq!(
        (life(&table, "Ann"), table.person("Ann")["luck"].as_str()),
        (13, None)
    );
    table.refuses("set Ann plot_points 13", "12");
}

#[test]
fn impossible_dice_are_refused() {
    let table = table();
    table.ok("a Cob");
    table.refuses("17", "cannot total 17");
    table.refuses("9 1", "a d8 cannot show 9");
    table.refuses("1 1 1", "needs 2 faces");
    table.says("1 1", &["botch"]);
}

#[test]
fn removing_someone_neither_skips_nor_repeats_a_turn() {
    for (lines, up, rest) in [
        ("n; remove Ann", "Cob", "Ben, Dun, Cob, Ben"),
        ("n; remove Cob", "Ben", "Dun, Ann, Ben, Dun"),
        ("remove Dun", "Ann", "Cob, Ben, Ann, Cob"),
        ("n; n; n; remove Dun", "Ann", "Cob, Ben, Ann, Cob"),
        (
            "remove Ben; remove Cob; remove Dun; remove Ann",
            "nobody",
            "nobody, nobody, nobody, nobody",
        ),
        ("remove Ben; n; reveal Ben", "Cob", "Ben, Dun, Ann, Cob"),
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
fn a_newcomer_acts_this_turn_only_if_their_place_is_still_to_come() {
    for (total, rest) in [
        (37, "Ben, Dun, Ann, Cy, Cob"),
        (32, "Cy, Ben, Dun, Ann, Cob"),
    ] {
        let table = table();
        // A member brings their own dice with them.
        let sheet =
            "system = 'serenity'\n[[combatant]]\nname = 'Cy'\nalertness = 'd12+d12+d12+d12'";
        table
            .campaign
            .enlist(&firefight_content::Encounter::parse("cy.toml", sheet.as_bytes()).unwrap())
            .unwrap();
        let here = table.json("fights")["fights"].as_array().unwrap().len();
        table.ok(&format!(
            "next; dice players auto; start practice --party; dice Cy; ask Cy none; resume {here}; \
            add Cy; {total}"
        ));
        assert_eq!(
            (table.up().as_str(), table.nexts(5).as_str()),
            ("Cob", rest),
            "{total}"
        );
    }
}

#[test]
fn a_forced_held_action_leaves_later_turns_as_they_were() {
    let table = table();
    table.refuses("hold", "no held actions");
    table.ok("hold --force; act Ann");
    assert_eq!(
        table.nexts(9),
        "Cob, Ben, Dun, Ann, Cob, Ben, Dun, Ann, Cob"
    );
}

#[test]
fn a_dodge_that_is_already_up_is_not_paid_for_again() {
    let table = table();
    table.ok("next; dodge Ann");
    table.refuses("dodge Ann", "already");
    table.asks("next; next; next; a Cob", "Ann: roll d8+d6 (attack)");
}

#[test]
fn someone_stabilised_is_not_dying_in_the_next_fight() {
    let table = table();
    table.ok("set Ben wounds 14; aid Ben; 11; dice players auto");
    table.start(SERENITY, "");
    assert_eq!(
        table.person("Ben")["effects"],
        serde_json::json!(["stabilised"])
    );
}

#[test]
fn a_new_total_does_not_give_a_second_turn() {
    let table = table();
    table.ok("next; set Ann initiative 1");
    assert_eq!(table.nexts(6), "Ben, Dun, Cob, Ben, Dun, Ann");
}

#[test]
fn the_party_carries_over_and_rest_gives_back_a_point_a_day() {
    let table = table();
    table.ok(
        "a Cob; 3; set Ann wounds 5; set Ann plot_points 2; set Ben effects lamed; \
    set Ben wounds 6",
    );
    table.says("end; aid Ben --by Ann; 11; rest 2", &["heals nobody"]);
    table.says(
        "rest 2 days; dice players auto",
        &["Ann: Life Points 13/16."],
    );
    table.start(SERENITY, "");
    assert_eq!(
        (
            life(&table, "Ann"),
            life(&table, "Ben"),
            table.gauge("Ann", "Pistol")
        ),
        (13, 8, 7)
    );
    assert_eq!(table.person("Ann")["luck"], "Plot points 2");
    assert_eq!(table.person("Ben")["effects"], serde_json::json!([]));
}

#[test]
fn the_party_is_brought_to_a_file_with_no_players() {
    let table = Table::new(SERENITY);
    table.ok("set Ben wounds 4");
    table.start(
        "system = \"serenity\"\ndistance = 50\n[[combatant]]\ntemplate = \"Bandit\"\n\
    side = \"gang\"",
        "",
    );
    let position = |name| table.person(name)["position"].as_i64().unwrap();
    assert_eq!(
        (life(&table, "Ben"), position("Bandit") - position("Ann")),
        (8, 50)
    );
}
