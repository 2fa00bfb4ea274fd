//! An order means the same after it has been stored.

use firefight_campaign::{Actor, Answer, Audience, Campaign, FileChange, Order, Target};

use crate::support::*;

#[test]
fn every_order_reads_back_from_its_stored_form() {
    let answers = [faces("6+3 1"), Order::Answer(Answer::Rolled)];
    for order in every_gm_order().into_iter().chain(answers) {
        let stored = serde_json::to_string(&order).unwrap();
        assert_eq!(serde_json::from_str::<Order>(&stored).unwrap(), order);
    }
}

#[test]
fn a_waiting_attack_outlasts_the_program_with_its_people_and_its_weapon() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("campaign.db");
    let campaign = started(Campaign::open(&path, true).unwrap());
    type_in(&campaign, "dice a; ask a none; attack -w sm -d none");
    drop(campaign);

    let campaign = Campaign::open(&path, false).unwrap();
    let waiting = session(&campaign).amendable().unwrap().clone();
    assert_eq!(waiting.attacker, ACE);
    assert_eq!(waiting.target, Target::People(vec![CUR]));
    assert_eq!(
        waiting.options,
        options(&[("weapon", "SMG"), ("defense", "none")])
    );

    give(&campaign, faces("1 1 1 1 1 2"));
    let finished = log(&campaign, Audience::Terminal).pop().unwrap();
    assert!(
        finished.lines[0]
            .text
            .starts_with("Ace attacks Cur with SMG")
    );
    assert!(
        finished
            .lines
            .iter()
            .any(|it| it.text.contains("misses Cur"))
    );
}

#[test]
fn a_waiting_attack_stays_on_its_target_when_the_name_comes_to_fit_another() {
    let campaign = in_a_fight();
    type_in(&campaign, "dice Cur; ask Cur none; attack Cur b -d none -f");
    // In another fight, Bo gives up the name and Ace takes one like it.
    let campaign = started(campaign);
    type_in(&campaign, "set Bo name Zed; set Ace name Bill; resume 1");

    give(&campaign, Order::Answer(Answer::Rolled));
    let finished = log(&campaign, Audience::Terminal).pop().unwrap();
    let heading = finished.lines.iter().find(|it| it.is_heading()).unwrap();
    assert!(heading.text.starts_with("Cur attacks Zed"), "{heading}");
}

/// The log shows an order from a form as a command, which must be the command that does the same.
#[test]
fn typing_what_the_log_shows_does_what_the_order_did() {
    let mut compared = 0;
    for order in every_gm_order() {
        let by_order = in_a_fight();
        if by_order.run(Actor::Gm, &order).is_err() || matches!(order, Order::Resume { .. }) {
            continue;
        }
        let shown = log(&by_order, Audience::Terminal).pop().unwrap();
        let by_words = in_a_fight();
        type_in(&by_words, &shown.command);
        let state = |campaign| session(campaign).to_json();
        assert_eq!(state(&by_words), state(&by_order), "{}", shown.command);
        let typed = log(&by_words, Audience::Terminal).pop().unwrap();
        assert_eq!(typed.lines, shown.lines);
        compared += 1;
    }
    assert!(compared >= 35, "only {compared} orders could be given");
}

#[test]
fn a_file_is_followed_through_its_own_writes_and_those_of_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("campaign.db");
    let mut campaign = started(Campaign::open(&path, true).unwrap());
    assert_eq!(campaign.follow_file(), FileChange::Changed);
    assert_eq!(campaign.follow_file(), FileChange::Same);

    let other = folder.path().join("other.db");
    type_in(&started(Campaign::open(&other, true).unwrap()), "hide Cur");
    type_in(&campaign, "next");
    std::fs::rename(&other, &path).unwrap();
    if cfg!(unix) {
        assert_eq!(campaign.follow_file(), FileChange::Replaced);
        assert!(session(&campaign).portrait(CUR).unwrap().hidden);
    }
}
