//! What changes while a question waits never rewrites its command unannounced.

use firefight_campaign::{Audience, CampaignRefusal, Error};

use crate::support::*;

const ASKED_FOR_KARMA: &str = "set Ace karma 2; dice Ace; ask Ace luck; attack Cur; =3";

#[test]
fn the_rules_of_a_fight_cannot_change_under_a_question() {
    let campaign = in_a_fight();
    type_in(&campaign, ASKED_FOR_KARMA);
    let asked = session(&campaign).asked().unwrap();
    for line in [
        "house shadowrun test.base 12 --now",
        "set rules.test.base 12",
    ] {
        let why = try_typing(&campaign, line).err().unwrap();
        assert!(
            matches!(
                why,
                Error::Campaign(CampaignRefusal::QuestionWaiting { .. })
            ),
            "{why}"
        );
    }
    // These leave the fight alone.
    type_in(
        &campaign,
        "house shadowrun test.base 12; house serenity attack.extraordinary_by 5 --now",
    );
    assert_eq!(session(&campaign).asked().unwrap(), asked);
}

#[test]
fn new_figures_for_a_member_are_announced_with_the_question_that_they_bring_back() {
    let campaign = in_a_fight();
    type_in(&campaign, ASKED_FOR_KARMA);
    import_ace_with(&campaign, "skills = { firearms = 9 }");
    type_in(&campaign, "answer keep");

    let last = log(&campaign, Audience::Terminal).pop().unwrap();
    assert_eq!(
        last.lines[0].text,
        "The party has changed Ace meanwhile, so this is worked out again."
    );
    assert!(session(&campaign).asked().unwrap().text.contains("9 dice"));
    let told = campaign.player_view().unwrap().unwrap().log.pop().unwrap();
    assert!(told.text.ends_with("so this is worked out again."));
}

#[test]
fn a_question_follows_a_rename_in_another_fight() {
    let campaign = started(in_a_fight());
    type_in(&campaign, "dice Ace; attack Cur");
    type_in(&campaign, "resume 1; set Ace name Deuce; resume 2");
    assert_eq!(session(&campaign).asked().unwrap().who, "Deuce");
}
