//! Bursts, autofire and sprays.

use firefight_rules::Action;
use firefight_rules::serenity::house::Forbidden;

use super::{armored, cast, effects, started};
use crate::support::Injury::Lost;
use crate::support::{A, B, C, dice};

const SPRAY: &str = "weapon=assault spray=yes";

#[test]
fn a_burst_is_one_roll_with_penetrating_damage_doubled() {
    armored(3, false)
        .attack("B weapon=assault rounds=3", &[7, 10, 5])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d8")])
        .leaves(&[Lost(B, 4)]);
    assert_refused!(
        cast().refusal("B C weapon=assault rounds=3"),
        Forbidden::SeveralTargets
    );
}

#[test]
fn a_burst_is_one_action_at_most_twice_a_turn() {
    let burst = "B weapon=assault rounds=3 defense=innate";
    let mut table = started(cast());
    table.act(Action::Declare(3));
    for _ in 0..2 {
        table.attack(burst, &[3]).rolled(&[dice("d10+d4")]);
    }
    assert_refused!(table.refusal(burst), Forbidden::TooManyBursts { most: 2 });
}

#[test]
fn a_burst_is_aimed_at_an_area_but_not_at_a_spot() {
    assert_eq!(
        cast().attack_roll("B weapon=assault rounds=3 aim-at=arms"),
        dice("d10+d4")
    );
    assert_refused!(
        cast().refusal("B weapon=assault rounds=3 aim-at=skull"),
        Forbidden::BurstAtLocation
    );
}

#[test]
fn autofire_comes_in_tens_up_to_forty_with_no_bonus_or_penalty() {
    let belt = cast().with(A, "weapons = [{ base = 'Assault Rifle', ammo = 200 }]");
    for rounds in [10, 20, 30, 40] {
        let autofire = format!("B rounds={rounds}");
        assert_eq!(belt.attack_roll(&autofire), dice("d10+d8"));
    }
    for attack in ["B", "B spray=yes"] {
        for wanted in [15, 50] {
            assert_refused!(
                belt.refusal(&format!("{attack} rounds={wanted}")),
                firefight_rules::Forbidden::NoSuchFireMode { rounds, modes, .. }
                    if *rounds == wanted && modes.last() == Some(&40)
            );
        }
    }
}

#[test]
fn autofire_bars_any_other_attack_with_or_after() {
    for [first, second] in [[10, 1], [1, 10]] {
        let mut table = started(cast());
        table.act(Action::Declare(2));
        table.attack(&format!("B weapon=assault rounds={first}"), &[3]);
        assert_refused!(
            table.refusal(&format!("B weapon=assault rounds={second}")),
            Forbidden::AutofireIsNotAlone
        );
    }
}

#[test]
fn autofire_cannot_be_a_called_shot() {
    for place in ["head", "heart"] {
        assert_refused!(
            cast().refusal(&format!("B weapon=assault rounds=10 aim-at={place}")),
            Forbidden::CalledAutofire
        );
    }
}

#[test]
fn autofire_triples_penetrating_damage_for_each_ten_rounds() {
    armored(3, false)
        .attack("B weapon=assault rounds=30", &[7, 10, 4, 10, 3, 10, 5])
        .rolled(&[
            dice("d10+d8"),
            dice("3d6"),
            dice("d8"),
            dice("3d6"),
            dice("d8"),
            dice("3d6"),
            dice("d8"),
        ])
        .leaves(&[Lost(B, 9)]);
}

#[test]
fn spray_covers_an_area_up_to_ten_feet_wide() {
    let table = started(cast().with(C, "count = 2"));
    let spray = table.declare(&format!("B {SPRAY}")).unwrap();
    let caught: Vec<&str> = spray
        .targets
        .iter()
        .map(|&who| table.fight.name_of(who))
        .collect();
    assert_eq!(caught, ["B", "C 1"]);
}

#[test]
fn spray_takes_no_modifier_for_cover_or_location() {
    let spray = format!("B C {SPRAY} cover=heavy target=running");
    assert_eq!(cast().attack_roll(&spray), dice("d10+d8"));
    assert_refused!(
        cast().refusal(&format!("B {SPRAY} aim-at=head")),
        Forbidden::HitsAtRandom { .. }
    );
}

#[test]
fn a_spray_that_makes_three_forces_every_target_to_defend() {
    let brave = cast().with(B, "fearless = true").with(C, "fearless = true");
    let spray = format!("B C {SPRAY} distance=600");
    let wild = format!("{spray} modifier=-4");
    brave
        .attack(&wild, &[2])
        .rolled(&[dice("d10")])
        .hurts_nobody();
    brave
        .attack(&spray, &[3, 4, 4])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("d6")])
        .hurts_nobody();
}

#[test]
fn cover_is_a_bonus_to_those_under_a_spray() {
    let spray = format!("B {SPRAY} cover=medium defense=dodge");
    cast()
        .with(B, "fearless = true")
        .attack(&spray, &[3, 9])
        .rolled(&[dice("d10+d8"), dice("d8+d6")])
        .hurts_nobody();
}

#[test]
fn spray_doubles_penetrating_damage() {
    let brave = armored(3, false).with(B, "fearless = true");
    let spray = format!("B {SPRAY} rounds=40");
    brave
        .attack(&spray, &[5, 5, 2, 10, 6])
        .rolled(&[
            dice("d10+d8"),
            dice("d6"),
            dice("d6"),
            dice("3d6"),
            dice("d8"),
        ])
        .leaves(&[Lost(B, 6)]);
}

#[test]
fn npcs_under_a_spray_must_roll_above_the_attack_or_be_suppressed() {
    let spray = format!("B {SPRAY}");
    let cowed = cast().attack(&spray, &[5, 6, 5]);
    assert_eq!(effects(&cowed.fight, B), ["suppressed"]);
    let steady = cast().attack(&spray, &[5, 6, 6]);
    steady
        .rolled(&[dice("d10+d8"), dice("d6"), dice("d6+d2")])
        .hurts_nobody();
    assert!(effects(&steady.fight, B).is_empty());
    cast()
        .with(B, "player = true")
        .attack(&spray, &[5, 6])
        .rolled(&[dice("d10+d8"), dice("d6")])
        .hurts_nobody();
}

#[test]
fn the_suppressed_can_only_evade_and_seek_cover() {
    let mut table = started(cast().with(A, "effects = ['suppressed']"));
    assert_refused!(table.refusal("B"), Forbidden::Suppressed(_));
    assert!(table.act(Action::DropProne).fight.condition(A).prone);
}
