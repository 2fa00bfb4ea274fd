//! An order that no command could have made is refused, and changes nothing.

use firefight_campaign::{
    ActionOrder, Actor, Arrival, AttackOrder, Audience, ErrorKind, FightOrder, Figure, Group,
    Newcomer, Order, Rest, Target,
};
use firefight_content::party::MemberId;
use firefight_rules::Id;

use crate::support::*;

#[track_caller]
fn assert_refused(order: Order, mention: &str) {
    let why = refusal(&in_a_fight(), Actor::Gm, &order);
    assert_eq!(why.kind(), ErrorKind::Refused);
    assert!(why.to_string().contains(mention), "{order:?}: {why}");
}

fn by_ace(action: ActionOrder) -> FightOrder {
    FightOrder::Act { who: ACE, action }
}

fn attack_on(target: Target) -> FightOrder {
    FightOrder::Attack(AttackOrder {
        attacker: ACE,
        target,
        options: options(&[]),
    })
}

#[test]
fn an_id_that_nobody_has_is_refused_wherever_it_stands() {
    let who = Id(4);
    let orders = [
        attack(who, CUR, &[]),
        attack(ACE, who, &[]),
        FightOrder::Act {
            who,
            action: ActionOrder::Aim,
        },
        by_ace(ActionOrder::MoveToward { other: who }),
        by_ace(ActionOrder::FirstAid { patient: who }),
        FightOrder::TakeHeldAction { who },
        FightOrder::Remove { who },
        FightOrder::Hide { who },
        FightOrder::Reveal { who },
        set(who, Figure::Position, "1"),
        FightOrder::Dice {
            who: Group::One(who),
            own: true,
        },
        FightOrder::Settle { who: Some(who) },
    ];
    for order in orders {
        assert_refused(forced(order), "no combatant number 4");
    }
    let member = MemberId(7);
    let arrival = FightOrder::Add(Newcomer::Member(member).into());
    assert_refused(arrival.into(), "no member number 7");
    assert_refused(Order::Retire { member }, "no member number 7");
}

#[test]
fn numbers_past_their_limits_are_refused_even_by_force() {
    let gangers = |count, position| {
        FightOrder::Add(Arrival {
            count: Some(count),
            position: Some(position),
            ..Newcomer::Template("Ganger".into()).into()
        })
    };
    let orders = [
        by_ace(ActionOrder::Declare { count: 0 }),
        by_ace(ActionOrder::Declare { count: 11 }),
        by_ace(ActionOrder::MoveTo { position: i32::MIN }),
        gangers(0, 0),
        gangers(i32::MAX, 0),
        gangers(1, i64::MAX),
        FightOrder::Rest(Rest::Hours(-1)),
        FightOrder::Rest(Rest::Days(i32::MAX)),
    ];
    for order in orders {
        assert_refused(forced(order), "past the limit");
    }
}

#[test]
fn what_the_fight_does_not_have_is_refused() {
    assert_refused(
        attack_on(Target::People(Vec::new())).into(),
        "needs a target",
    );
    assert_refused(attack_on(Target::Barrier("Moat".into())).into(), "Moat");
    let of_another_game = Figure::Condition("plot_points".into());
    assert_refused(set(ACE, of_another_game, "1").into(), "plot_points");
}

#[test]
fn text_in_an_order_cannot_drive_a_terminal() {
    let campaign = in_a_fight();
    let text = "red\u{1b}[31m".into();
    give(
        &campaign,
        FightOrder::Note {
            text,
            secret: false,
        },
    );
    let entry = log(&campaign, Audience::Terminal).pop().unwrap();
    assert!(entry.lines[0].text.starts_with("red"));
    assert!(!(entry.command + &entry.lines[0].text).contains('\u{1b}'));
}
