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
fn an_undeclared_action_is_mended_by_amending_the_attack() {
    let table = table();
    table.ok("a Cob; 1 2");
    table.refuses("a", "amend --actions 2");
    table.says("amend --actions 2", &["Ann: roll d8+d6 (attack)"]);
    table.asks("1 2; a", "Ann: roll d8+d6 (attack)");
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
    table.ok("damage Ann d8; 7");
    table.says("log --as-player", &["Ann stands to lose 7 Life Points."]);
    table.says("2; 4", &["Ann: roll d4 (plot point die)"]);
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

#[test]
fn a_move_can_be_to_a_negative_position() {
    table().asks("move -30; a Cob", "Ann: roll d8+d4 (attack)");
}

#[test]
fn the_table_is_told_who_is_stunned_or_suppressed() {
    table().says(
        "move 15; a Cob -w taser; 8; 9",
        &["Cob is stunned for 2 turns"],
    );
    table().says(
        "a Cob -w assault -r 10 --spray --only; 5; 6; 5; next",
        &["Cob is suppressed."],
    );
}
