//! After a fight: the dying, and rest.

use super::*;

#[test]
fn serenitys_dying_and_bleeding_are_settled_before_any_rest() {
    let table = Table::new(SERENITY).own_dice(&["Ann", "Ben"]);
    table.says(
        "set Ben life 0; set Ben effects bleeding; end",
        &["Ben is dying or bleeding"],
    );
    table.refuses("rest 3 days", "settle");
    // Ann's d8+d8 needs 11. Ben bleeds once between her two tries.
    table.says(
        "settle; 10; 11",
        &["does nothing for Ben", "Ben bleeds", "stabilises Ben"],
    );
    table.ok("rest 3 days");
    assert_eq!(
        (
            table.gauge("Ben", "Life Points"),
            &table.person("Ben")["effects"]
        ),
        (2, &serde_json::json!(["wounded -2"]))
    );
    table.refuses("settle", "nobody is dying");
}

#[test]
fn with_no_medic_the_dying_roll_at_rising_difficulty_until_they_fail() {
    let table = Table::new(SERENITY).own_dice(&["Ben"]);
    table.says(
        "set Ann wounds 40; set Ben life 0; end; settle; 7; 11; 12",
        &["(difficulty 15)", "Ben is dead"],
    );
}

#[test]
fn someone_left_dying_elsewhere_holds_up_the_rest() {
    let table = Table::new(SERENITY);
    table.ok("set Ben life 0; end; start practice; end");
    table.refuses("rest 1 day", "Ben is dying");
    table.ok("add Ben; settle Ben; rest 1 day");
}

#[test]
fn shadowruns_dying_get_biotech_and_then_body_and_nobody_dies_unasked() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace", "Bo"]);
    table.says("set Bo physical 10; end; rest 2", &["Bo is dying"]);
    assert_eq!(table.person("Bo")["state"], "down");
    table.says(
        "settle; =0",
        &[
            "Ace, first aid: 3 dice (biotech 3) against 10",
            "Bo: 4 dice, need 10s",
        ],
    );
    table.says("=0", &["Bo is dead"]);
    table.says("undo; =1; party", &["Bo clings to life", "stabilised"]);
    table.says("undo; undo; =1", &["Bo is stabilised"]);
}

#[test]
fn the_dead_do_not_heal() {
    let table = Table::new(SHADOWRUN);
    table.says(
        "set Ace stun 5; set Ace physical 30; end; rest 3 hours; show Ace",
        &["heals nobody", "Stun 5/10"],
    );
}

#[test]
fn a_rest_after_a_one_off_says_that_the_party_has_had_none() {
    let desk = Desk::new();
    play(
        &desk,
        "start example; set Blade stun 3; end; start example --fresh; end",
    );
    has(&play(&desk, "rest 8 hours"), &["the party does not rest"]);
    assert_eq!(member(&desk, "Blade")["tracks"][1]["value"], 3);
}

#[test]
fn everyone_rests_whether_or_not_they_fought() {
    let desk = Desk::new();
    play(
        &desk,
        "start serenity; set Teague wounds 5; end; rest 12 hours; start practice; \
        set Juno wounds 4; end",
    );
    has(
        &play(&desk, "rest 60 hours"),
        &["Teague: Life Points 14/16", "Juno: Life Points 14/16"],
    );
    play(&desk, "undo");
    assert_eq!(member(&desk, "Teague")["life"]["value"], 11);
}
