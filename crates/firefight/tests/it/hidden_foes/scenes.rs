//! Single scenes in which someone hidden could be given away.

use super::GAMES;
use crate::support::has;
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

fn dock() -> Table {
    let table = Table::empty(false);
    table.ok("start shadowrun --fresh --seed 1");
    table
}

#[test]
fn a_spell_is_not_rolled_again_against_someone_hidden() {
    let table = dock();
    table.says(
        "set Sniper position 18; attack Moth Hex -s Sleep -f",
        &["Sniper"],
    );
    assert_eq!(
        table.ok("log --as-player").matches("Moth, attack").count(),
        1
    );
}

#[test]
fn screens_stay_as_they_were_while_someone_hidden_is_up() {
    let table = dock();
    table.ok("set Sniper initiative 1");
    let mut before = table.public();
    while table.nexts(1) != "Sniper" {
        before = table.public();
    }
    for line in ["show", "aim", "undo"] {
        table.ok(line);
        assert_eq!(table.public(), before, "{line}");
    }
    table.says(
        "note A door slams.; damage Tally 6M; a Sniper Moth; log --as-player",
        &["slams", "Someone unseen attacks Moth"],
    );
    table.says("show --as-player", &["turn 1", "Physical 3/10"]);
    table.says("next; log --as-player", &["Turn 2"]);
}

#[test]
fn nobody_is_asked_to_roll_for_a_blast_on_someone_hidden() {
    let questions = |encounter: &str| {
        let table = Table::new(encounter).own_dice(&["Ann"]);
        table.ok("a Ann Dun -w frag -m 9 -f");
        let answer = || {
            Some(table.state()["question"].take())
                .filter(|asked| !asked.is_null() && table.run("answer --roll").is_ok())
        };
        (
            std::iter::from_fn(answer).collect::<Vec<_>>(),
            table.ok("log").contains("Lurker loses"),
        )
    };
    assert_eq!(
        questions(&GAMES[1].haunted()),
        (questions(SERENITY).0, true)
    );
}

#[test]
fn karma_on_a_blind_roll_does_not_give_the_power_away() {
    let views = ["2M", "4M", "12M"].map(|code| {
        let table = Table::new(SHADOWRUN);
        table.ok(&format!(
            "dice Ace; ask Ace luck; set Ace armor.ballistic 3; set Cur weapons.Heavy.damage {code}"
        ));
        table.ok("a Cur Ace -d none --bonus-dice=-3 -m -2 -f; 5 3 2");
        let offered = table.public();
        table.ok("reroll");
        assert!(
            table.state()["question"].is_null()
                && !table.ok("log --as-player").contains("Karma reroll")
        );
        offered
    });
    has(
        &views[0].to_string(),
        &["reroll the failed dice for 1 karma"],
    );
    assert!(views[0] == views[1] && views[1] == views[2]);
}

#[test]
fn those_in_view_have_an_unbroken_run_of_numbers() {
    let plain = dock();
    let haunted = dock();
    plain.ok("add ganger");
    haunted.says(
        "add 2 gangers --hidden; add ganger",
        &["The hidden Ganger 4 is now Ganger 6"],
    );
    assert_eq!(haunted.public(), plain.public());
    haunted.says(
        "set g6 stun 1; reveal g6; show g5",
        &["Ganger 5 comes into view", "Stun 1/10"],
    );
    // Someone who has been seen keeps their number.
    haunted.says("hide g5; add ganger", &["Ganger 6 joins"]);
}

#[test]
fn a_member_can_arrive_hidden() {
    let table = Table::empty(false);
    table.ok("start shadowrun; start example");
    let before = table.public();
    table.ok("add Anvil --hidden");
    assert_eq!(
        (table.public(), &table.person("Anvil")["hidden"]),
        (before, &true.into())
    );
}

#[test]
fn players_learn_who_won_only_when_the_gm_ends_the_fight() {
    let table = Table::new(&GAMES[0].haunted());
    table.ok("damage Cur 4D; damage Dog 4D");
    assert!(!table.public().to_string().contains("Left standing"));
    table.says("end; log --as-player", &["Left standing: crew."]);
}

#[test]
fn a_players_log_has_each_result_under_its_own_heading() {
    let table = dock();
    table.ok("a Blade g1 -f");
    table.says(
        "damage Tally 4M; damage Sniper 4M; log --as-player",
        &["Tally is in harm's way.\nTally takes"],
    );
    assert!(!table.ok("log --as-player").contains("Sniper"));
    for _ in 0..12 {
        table.ok("a Tally g2 -w concussion -f");
        let log = table.campaign.player_view().unwrap().unwrap().log;
        assert!(log[0].is_heading(), "{}", log[0]);
    }
}
