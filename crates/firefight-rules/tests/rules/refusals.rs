//! A refusal's words suit whoever is told.

use firefight_content::Playable;
use firefight_rules::{Action, Audience, Refusal};

use crate::support::{A, B, Table, has_terminal_syntax};
use crate::{serenity, shadowrun};

/// `Table::refusal` checks a page's words and a player's, for every refusal that any test provokes.
/// These are the ones with most to leak: each has a flag, a command or a name at a terminal.
#[test]
fn a_page_is_told_no_flag_and_a_player_no_hidden_name() {
    let table = shadowrun::cast().table();
    for attack in [
        "A",
        "B B",
        "B distance=5000",
        "B weapon=bazooka",
        "B rounds=many",
        "B spray=yes",
        "B weapon=sword spell=stun",
        "B cover=partial through=steel",
        "B C split=4,3",
        "B defense-dice=5",
        "B spell=stun defense=spell",
        "B spell=flame defense=dodge defender=B",
    ] {
        assert_has_something_to_leak(&table, &table.refusal(attack));
    }

    let mut table = serenity::started(serenity::cast());
    table.attack("B", &[3]);
    for refusal in [
        table.refusal("B"),
        table.refusal("B weapon=sword"),
        table.refusal("B aim-at=tail"),
        table.refusal_to(A, Action::Declare(2)),
        table.refusal_to(A, Action::Hold),
        table.refusal_to(A, Action::Aim),
        table.refusal_to(B, Action::Aim),
    ] {
        assert_has_something_to_leak(&table, &refusal);
    }
}

#[track_caller]
fn assert_has_something_to_leak<G: Playable>(table: &Table<G>, refusal: &Refusal) {
    let words = refusal.worded(Audience::Terminal);
    let could_leak = has_terminal_syntax(&words) || table.names_anyone(&words);
    assert!(could_leak, "{words}");
}
