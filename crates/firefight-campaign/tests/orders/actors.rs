//! What a player may do, and what they are told when they may not.

use firefight_campaign::{
    Actor, Answer, Audience, Campaign, CampaignRefusal, Error, FightOrder, Order, Reply,
};
use firefight_rules::Id;

use crate::support::*;

const ROLLED: Order = Order::Answer(Answer::Rolled);

#[track_caller]
fn assert_refused(campaign: &Campaign, who: Id, order: &Order, expected: CampaignRefusal) {
    match refusal(campaign, Actor::Player(who), order) {
        Error::Campaign(why) => assert_eq!(why, expected, "{order:?}"),
        other => panic!("{order:?}: {other}"),
    }
}

fn waiting_on_ace() -> Campaign {
    let campaign = in_a_fight();
    type_in(&campaign, "dice players; ask players none; attack Cur");
    campaign
}

#[test]
fn a_player_is_refused_every_order_of_the_gm() {
    for campaign in [
        in_a_fight(),
        waiting_on_ace(),
        Campaign::in_memory().unwrap(),
    ] {
        for order in every_gm_order() {
            assert_refused(&campaign, ACE, &order, CampaignRefusal::GmOnly);
        }
    }
}

#[test]
fn only_the_player_who_is_asked_may_answer() {
    let campaign = waiting_on_ace();
    for other in [BO, CUR, SNIPER, Id(99)] {
        assert_refused(&campaign, other, &ROLLED, CampaignRefusal::NotAsked);
    }
    let reply = campaign.run(Actor::Player(ACE), &faces("1 1 1 1 1 2"));
    assert!(matches!(reply, Ok(Reply::Text(text)) if text == "Your answer is in.\n"));
    assert_eq!(session(&campaign).asked(), None);
    assert_refused(&campaign, ACE, &ROLLED, CampaignRefusal::NotAsked);
}

#[test]
fn a_question_for_an_npc_is_no_player_s_and_its_refusal_does_not_tell_of_it() {
    let campaign = in_a_fight();
    type_in(&campaign, "dice Sniper; next; attack Ace");
    assert_eq!(session(&campaign).asked().unwrap().who, "Sniper");
    for who in [ACE, SNIPER] {
        assert_refused(&campaign, who, &ROLLED, CampaignRefusal::NotAsked);
    }
}

#[test]
fn a_link_gives_the_orders_of_its_own_player_from_the_screen_as_it_is() {
    let campaign = waiting_on_ace();
    let links = campaign.player_links().unwrap();
    let token = |name| &links.iter().find(|link| link.name == name).unwrap().token;
    let ticket = campaign.player_view().unwrap().unwrap().ticket();
    let error = |token, ticket, order| campaign.run_by_link(token, ticket, order).err();

    for token in [token("Bo"), token(""), "no link"] {
        assert!(matches!(error(token, &ticket, &ROLLED), Some(Error::Stale)));
    }
    let ace = token("Ace");
    assert!(matches!(error(ace, "old", &ROLLED), Some(Error::Stale)));
    let refused = error(ace, &ticket, &Order::Cancel).unwrap();
    assert!(matches!(refused, Error::Campaign(CampaignRefusal::GmOnly)));
    assert!(error(ace, &ticket, &ROLLED).is_none());
}

/// A rule changes while the question waits, so that the rules refuse the attack when it runs again.
#[test]
fn a_refusal_of_a_hidden_foe_s_attack_is_kept_from_the_player_who_answers() {
    let campaign = in_a_fight();
    type_in(
        &campaign,
        "dice Ace; set Sniper position 30; next; attack Ace -d dodge --defense-dice 3",
    );
    assert_eq!(session(&campaign).asked().unwrap().who, "Ace");
    import_ace_with(&campaign, "quickness = 1");

    let for_gm = refusal(&campaign, Actor::Gm, &ROLLED);
    let reason = "the party has changed Ace meanwhile, so this command must be cancelled";
    assert!(for_gm.to_string().starts_with(reason), "{for_gm}");
    assert_eq!(
        for_gm.worded(Audience::Player),
        CampaignRefusal::Withheld.to_string()
    );
    assert_refused(&campaign, ACE, &ROLLED, CampaignRefusal::Withheld);
}

#[test]
fn no_refusal_names_someone_hidden_to_a_player() {
    let campaign = in_a_fight();
    let lines = [
        "hide Sniper",
        "act Sniper",
        "aim Sniper",
        "attack Sniper Ace",
        "attack Ace Snyper",
        "reload bazooka --by Sniper",
        "set Sniper bdy 3",
        "set Sniper skills.sorcery +1",
        "set Cur name Sniper",
        "settle Sniper -f",
        "advise Sniper Sniper",
    ];
    for line in lines {
        let why = try_typing(&campaign, line).err().expect(line);
        assert!(why.to_string().contains("Sniper"), "{line}: {why}");
        assert!(!why.worded(Audience::Player).contains("Sniper"), "{line}");
        assert!(
            !format!("{:?}", why.for_players()).contains("Sniper"),
            "{line}"
        );
    }
    type_in(&campaign, "dice Sniper; next; attack Ace");
    let why = refusal(&campaign, Actor::Gm, &FightOrder::Next.into());
    assert!(why.to_string().contains("Sniper"));
    assert!(!why.worded(Audience::Player).contains("Sniper"));
}

#[test]
fn a_player_is_told_what_is_wrong_with_their_own_dice() {
    let campaign = waiting_on_ace();
    let why = refusal(&campaign, Actor::Player(ACE), &faces("1 2"));
    assert!(matches!(
        why,
        Error::Campaign(CampaignRefusal::BadAnswer(_))
    ));
    assert!(why.worded(Audience::Player).contains('6'), "{why}");
}
