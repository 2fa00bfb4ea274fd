//! A page never shows a command, a flag or a key. A terminal is told what to type.

use firefight_campaign::{Actor, Audience, Order};

use crate::support::*;

#[track_caller]
fn assert_is_plain(text: &str) {
    for syntax in ["`", " --", "_", "rules.r", "skills.", ":reinforced", "\""] {
        assert!(!text.contains(syntax), "{syntax} in: {text}");
    }
}

#[test]
fn a_refusal_tells_a_terminal_what_to_type_and_a_page_what_to_press() {
    let lines = [
        "npcs",
        "amend",
        "rest 1",
        "settle",
        "resume 9",
        "end; next",
        "end; attack Ace Cur -f; undo; undo; remove Cur; remove Sniper; auto",
        "dice Ace; attack Cur; next",
    ];
    for line in lines {
        let campaign = in_a_fight();
        let results = line.split(';').map(|line| try_typing(&campaign, line));
        let why = results.last().unwrap().err().expect(line);
        assert!(why.worded(Audience::Terminal).contains('`'), "{why}");
        assert_is_plain(&why.worded(Audience::Page));
    }
}

#[test]
fn the_log_on_a_page_is_plain_through_every_order_and_its_undoing() {
    for order in every_gm_order() {
        let campaign = in_a_fight();
        let is_note = serde_json::to_value(&order).unwrap()["fight"]["order"]["note"].is_object();
        if is_note || campaign.run(Actor::Gm, &order).is_err() {
            continue;
        }
        drop(campaign.run(Actor::Gm, &Order::Undo));
        for entry in log(&campaign, Audience::Page) {
            entry.lines.iter().for_each(|it| assert_is_plain(&it.text));
        }
    }
}

#[test]
fn each_audience_has_its_own_words_for_one_entry() {
    let campaign = in_a_fight();
    type_in(&campaign, "a c -w sm -r 3; undo; note `a_b` --secret");
    let ending = |audience| {
        let log = log(&campaign, audience);
        [&log[2], &log[3]].map(|entry| entry.lines[0].text.clone())
    };
    assert_eq!(
        ending(Audience::Terminal),
        ["Undone: a c -w sm -r 3", "`a_b`"]
    );
    let on_page = "Undone: attack Ace Cur, weapon sm, rounds 3";
    assert_eq!(ending(Audience::Page), [on_page, "`a_b`"]);
}

#[test]
fn a_page_is_not_told_how_its_form_sent_an_order() {
    let undone = |lines| {
        let campaign = in_a_fight();
        type_in(&campaign, lines);
        type_in(&campaign, "undo");
        log(&campaign, Audience::Page).pop().unwrap().lines[0]
            .text
            .clone()
    };
    assert_eq!(
        undone("house shadowrun test.base 6 --now"),
        "Undone: house rule test base 6"
    );
    assert_eq!(
        undone("attack Cur; amend -m 2 --afresh"),
        "Undone: amend, modifier 2"
    );
}

#[test]
fn bad_dice_are_counted_in_good_english() {
    let campaign = in_a_fight();
    type_in(&campaign, "dice Ace; ask Ace none; attack Cur");
    let refused = |line| try_typing(&campaign, line).err().unwrap().to_string();
    assert_eq!(refused("answer --faces 4"), "that is 1 face for 6 dice");
    assert_eq!(
        refused("=-1"),
        "`-1` is not a total or a number of successes"
    );
}
