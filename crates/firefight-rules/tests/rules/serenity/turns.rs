//! The turn.

use firefight_dice::Id;
use firefight_rules::serenity::SerenityHouse;
use firefight_rules::serenity::house::Forbidden;
use firefight_rules::{Action, Forbidden as Shared, Health, Wounds};

use super::{RuleEvent, effects};
use crate::support::Injury::Lost;
use crate::support::{Played, Table, dice};

const ENCOUNTER: &str = include_str!("../../../../firefight/tests/fixtures/table-serenity.toml");
const ANN: Id = Id(0);
const BEN: Id = Id(1);
const COB: Id = Id(2);
const DUN: Id = Id(3);
/// Ann's weapons. Everyone has the first.
const PISTOL: usize = 0;
const RIFLE: usize = 1;

/// Ann has a d8 in everything, and the others a d6. The sides are 30 feet apart, and the order is
/// Ann, Cob, Ben, Dun.
fn table() -> Table<SerenityHouse> {
    table_of(ENCOUNTER)
}

fn table_of(encounter: &str) -> Table<SerenityHouse> {
    let mut table = Table::new(encounter);
    table.next_rolling(&[16, 8, 10, 6]);
    table
}

#[test]
fn a_new_total_does_not_give_a_second_turn() {
    let mut table = table();
    table.next();
    table.set_initiative(ANN, 1);
    assert_eq!(table.nexts(6), [BEN, DUN, COB, BEN, DUN, ANN]);
}

#[test]
fn each_declared_action_past_the_first_is_a_step_on_all_of_them() {
    let mut table = table();
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
    table.act(Action::Declare(3));
    table.attack("Cob", &[3]).rolled(&[dice("d8+d4")]);
    table.act(Action::Reload(PISTOL));
    table.attack("Cob", &[3]).rolled(&[dice("d8+d4")]);
    assert_refused!(
        table.refusal("Cob"),
        Forbidden::PastActionsDeclared { declared: 3, .. }
    );
    assert_refused!(
        table.refusal_to(ANN, Action::Declare(4)),
        Forbidden::AlreadyRolled(_)
    );
}

#[test]
fn escalating_actions_cost_nothing_then_one_then_two() {
    let mut table = table_of(&format!("rules.extra_actions = 'escalating'\n{ENCOUNTER}"));
    for roll in ["2d8", "d8+d6", "d8+d4"] {
        table.attack("Cob", &[3]).rolled(&[dice(roll)]);
    }
    assert_refused!(
        table.refusal("Cob"),
        Forbidden::PastRateOfFire { most: 3, .. }
    );
}

#[test]
fn a_turn_holds_two_bursts_or_one_autofire() {
    let mut table = table();
    table.act(Action::Declare(3));
    table.attack("Cob weapon=assault rounds=3", &[3]);
    for automatic in ["Cob rounds=10", "Cob rounds=10 spray=yes"] {
        assert_refused!(table.refusal(automatic), Forbidden::AutofireIsNotAlone);
    }
    table.attack("Cob rounds=3", &[3]);
    assert_refused!(
        table.refusal("Cob rounds=3"),
        Forbidden::TooManyBursts { most: 2 }
    );

    table.nexts(4);
    assert_refused!(
        table.refusal("Cob rounds=40"),
        Shared::TooFewRounds { left: 34, .. }
    );
    table.act(Action::Declare(2));
    table.attack("Cob rounds=30", &[3]);
    assert_refused!(table.refusal("Cob rounds=1"), Forbidden::AutofireIsNotAlone);
    assert_eq!(table.rounds_left(ANN, "Assault Rifle"), 4);
    table.act(Action::Reload(RIFLE));
    assert_eq!(table.rounds_left(ANN, "Assault Rifle"), 40);
}

#[test]
fn aiming_takes_a_whole_turn_and_does_not_help_autofire() {
    let mut table = table();
    table.act(Action::Aim);
    assert_refused!(table.refusal("Cob"), Forbidden::SpentTurnAiming(_));
    table.nexts(4);
    assert_eq!(
        table.attack_roll("Cob weapon=assault rounds=10"),
        dice("2d8")
    );
    table.attack("Cob", &[3]).rolled(&[dice("d10+d8")]);
    assert_refused!(
        table.refusal_to(ANN, Action::Aim),
        Forbidden::TooLateToAim(_)
    );
    table.nexts(4);
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
}

#[test]
fn moving_is_free_then_one_action_then_two() {
    let mut table = table();
    table.act(Action::Move(-15));
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
    // One more action, and a step for hustling.
    table.act(Action::Move(-30));
    assert_eq!(table.attack_roll("Cob"), dice("d8+d4"));
    assert_refused!(
        table.refusal_to(ANN, Action::Move(-47)),
        Shared::TooFarToMove { most: 16, .. }
    );
    // Two more actions, and two steps for running.
    table.act(Action::Move(-46));
    assert_eq!(table.attack_roll("Cob"), dice("d8"));
}

#[test]
fn a_dodge_covers_the_turn_and_counts_against_the_next() {
    let mut table = table();
    table.next();
    table.act_as(ANN, Action::Dodge, &[]);
    assert_eq!(table.attack_roll("Ann"), dice("d6+d2"));
    assert_eq!(table.nexts(2), [BEN, DUN]);
    assert_eq!(table.attack_roll("Ann"), dice("d6+d2"));
    table.next();
    assert_eq!(table.attack_roll("Cob"), dice("d8+d6"));
    table.next();
    assert_eq!(table.attack_roll("Ann"), dice("2d6"));
    table.nexts(3);
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
}

#[test]
fn a_dodge_that_is_already_up_is_not_paid_for_again() {
    let mut table = table();
    table.next();
    table.act_as(ANN, Action::Dodge, &[]);
    assert_refused!(
        table.refusal_to(ANN, Action::Dodge),
        Forbidden::AlreadyGuarding { .. }
    );
    table.nexts(3);
    assert_eq!(table.attack_roll("Cob"), dice("d8+d6"));
}

#[test]
fn going_all_out_is_two_steps_and_bars_the_other() {
    let mut table = table();
    table.act(Action::AllOutAttack);
    assert_eq!(table.attack_roll("Cob"), dice("d12+d8"));
    table.next();
    assert_refused!(
        table.refusal_to(ANN, Action::Dodge),
        Forbidden::DefenseAfterAllOutAttack
    );
    table.act(Action::AllOutDefense);
    assert_refused!(table.refusal("Ann"), Forbidden::AllOutBothWays);
    table.nexts(3);
    table.fight.place(ANN, 30);
    // Cob's d6 of Agility, and two steps on no Athletics.
    let punch = table.attack("Cob weapon=punch defense=dodge", &[5, 10]);
    assert_eq!(punch.requests()[1], dice("d6+d4"));
}

#[test]
fn half_the_life_points_lost_is_two_steps() {
    let mut table = table();
    table.set(ANN, "wounds", 7);
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
    table.set(ANN, "wounds", 8);
    assert_eq!(table.attack_roll("Cob"), dice("d8+d4"));
}

#[test]
fn the_dazed_lose_one_turn() {
    let mut table = table();
    table.set(COB, "effects", "dazed");
    assert_eq!(table.nexts(4), [BEN, DUN, ANN, COB]);
}

#[test]
fn a_stunner_costs_as_many_turns_as_the_roll_was_missed_by() {
    let mut table = table();
    table.act(Action::Move(15));
    table.attack("Cob weapon=taser", &[8, 9]);
    assert_eq!(table.fight.condition(COB).stunned, 2);
    assert_refused!(table.refusal_to(COB, Action::Dodge), Forbidden::Stunned(_));
    assert_eq!(table.nexts(7), [BEN, DUN, ANN, BEN, DUN, ANN, COB]);
    assert_eq!(table.fight.condition(COB).wounds, 0);
}

#[test]
fn the_suppressed_only_evade_for_one_turn() {
    let mut table = table();
    // Cob's defense of 6 beats the 5, but a nerve of 5 is not above it.
    table.attack(
        "Cob weapon=assault rounds=10 spray=yes only=yes",
        &[5, 6, 5],
    );
    assert_eq!(effects(&table.fight, COB), ["suppressed"]);
    table.next();
    assert_refused!(table.refusal("Ann"), Forbidden::Suppressed(_));
    assert_refused!(
        table.refusal_to(COB, Action::Reload(PISTOL)),
        Forbidden::Suppressed(_)
    );
    table.act(Action::Move(40));
    table.act(Action::DropProne);
    table.nexts(4);
    assert_eq!(table.attack_roll("Ann"), dice("2d6"));
}

#[test]
fn bleeding_costs_a_point_at_the_end_of_each_own_turn_until_first_aid() {
    let mut table = table();
    table.set(BEN, "effects", "bleeding");
    table.nexts(2);
    assert_eq!(table.fight.condition(BEN).wounds, 0);
    table.nexts(2);
    assert_eq!(table.fight.condition(BEN).wounds, 1);
    table
        .act_as(ANN, Action::FirstAid(BEN), &[10])
        .rolled(&[dice("2d8")]);
    assert_eq!(effects(&table.fight, BEN), ["bleeding"]);
    table.nexts(4);
    table.act_as(ANN, Action::FirstAid(BEN), &[11]);
    table.nexts(4);
    assert_eq!(table.fight.condition(BEN).wounds, 2);
}

#[test]
fn disabled_limbs_hinder_and_then_prevent() {
    let mut table = table();
    table.set(ANN, "effects", "off_arm_disabled");
    assert_eq!(table.attack_roll("Cob"), dice("2d8"));
    table.set(ANN, "effects", "weapon_arm_disabled");
    assert_eq!(table.attack_roll("Cob"), dice("d8+d4"));
    table.set(ANN, "effects", "weapon_arm_disabled off_arm_disabled lamed");
    assert_refused!(table.refusal("Cob"), Forbidden::BothArmsDisabled(_));
    assert_refused!(table.refusal_to(ANN, Action::Stand), Forbidden::Lamed(_));
    assert_refused!(
        table.refusal_to(ANN, Action::Move(24)),
        Shared::TooFarToMove { most: 23, .. }
    );
    // A prone target is a step harder.
    table.next();
    assert_eq!(table.attack_roll("Ann"), dice("d6+d4"));
}

fn difficulty_of_living(played: &Played<SerenityHouse>) -> i32 {
    played.told(|event| match *event {
        RuleEvent::Dying { difficulty, .. } => Some(difficulty),
        _ => None,
    })
}

#[test]
fn the_dying_roll_each_minute_against_four_more_each_time() {
    let mut table = table();
    assert_eq!(table.damage(BEN, "3d6", &[12]).health(BEN), Health::Down);
    // Twenty turns of three people, less the two steps from Ben's place to Ann's.
    table.nexts(58);
    let first = table.next_rolling(&[7]);
    first.rolled(&[dice("2d6")]).leaves(&[Lost(BEN, 12)]);
    assert_eq!(difficulty_of_living(&first), 7);
    assert_eq!(first.health(BEN), Health::Down);

    table.nexts(59);
    let second = table.next_rolling(&[10]);
    assert_eq!(difficulty_of_living(&second), 11);
    assert_eq!(second.health(BEN), Health::Dead);
}

#[test]
fn first_aid_stops_dying_and_twice_the_life_points_is_dead() {
    let mut table = table();
    table.set(BEN, "wounds", 23);
    table.act_as(ANN, Action::FirstAid(BEN), &[11]);
    table.nexts(63);
    assert_eq!(SerenityHouse::health(&table.fight, BEN), Health::Down);
    assert_eq!(table.damage(BEN, "d2", &[1]).health(BEN), Health::Dead);
    assert_refused!(
        table.refusal_to(ANN, Action::FirstAid(BEN)),
        Shared::Dead(_)
    );
}
