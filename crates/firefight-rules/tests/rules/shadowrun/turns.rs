//! The combat turn.

use firefight_dice::Id;
use firefight_rules::shadowrun::ShadowrunHouse;
use firefight_rules::shadowrun::house::Forbidden;
use firefight_rules::{Action, Forbidden as Shared, Health, Turns};

use super::RuleEvent;
use crate::support::Injury::{Physical, Stun};
use crate::support::{Table, pool, stated};

const ENCOUNTER: &str = include_str!("../../../../firefight/tests/fixtures/table-shadowrun.toml");
const ACE: Id = Id(0);
const BO: Id = Id(1);
const CUR: Id = Id(2);
const DOG: Id = Id(3);
/// Ace's weapons.
const PISTOL: usize = 0;
const SWORD: usize = 2;

/// Initiative has no dice: the countdown is Ace 27, Ace 17, Cur 12, Bo 9, Ace 7, Dog 5, Cur 2.
fn table() -> Table<ShadowrunHouse> {
    table_of(ENCOUNTER)
}

fn table_of(encounter: &str) -> Table<ShadowrunHouse> {
    let mut table = Table::new(encounter);
    table.next();
    table
}

#[test]
fn everyone_acts_at_their_total_and_at_every_ten_below() {
    let mut table = table();
    assert_eq!(table.fight.clock().up, Some(ACE));
    assert_eq!(table.nexts(7), [ACE, CUR, BO, ACE, DOG, CUR, ACE]);
    assert_eq!(table.fight.clock().turn, 2);
}

#[test]
fn injury_comes_off_the_next_initiative_and_a_total_of_zero_does_not_act() {
    let mut table = table_of(&ENCOUNTER.replace("reaction = 5", "reaction = 3"));
    // Cur's 12 - 2 has no phase at 0, and Dog's 3 - 3 has none at all.
    table.set(CUR, "stun", 3);
    table.set(CUR, "physical", 1);
    table.set(DOG, "physical", 6);
    assert_eq!(table.nexts(7), [ACE, CUR, BO, ACE, DOG, CUR, ACE]);
    assert_eq!(table.nexts(5), [ACE, CUR, BO, ACE, ACE]);
    assert_eq!(table.fight.clock().turn, 3);
}

#[test]
fn a_new_total_does_not_repeat_a_phase() {
    let mut table = table();
    table.nexts(3);
    table.set_initiative(CUR, 8);
    assert_eq!(table.nexts(3), [ACE, DOG, ACE]);
}

#[test]
fn a_phase_holds_two_simple_actions_or_one_complex() {
    let mut table = table();
    table.attack("Cur", &[0]);
    for complex in ["Cur spell=mana", "Cur weapon=smg rounds=10"] {
        assert_refused!(table.refusal(complex), Forbidden::NoComplexActionLeft(_));
    }
    table.attack("Cur weapon=smg rounds=3", &[0]);
    table.act(Action::DropProne);
    assert_refused!(table.refusal("Cur"), Forbidden::NoActionsLeft(_));
    for simple in [
        Action::Aim,
        Action::Ready(SWORD),
        Action::Reload(PISTOL),
        Action::Stand,
        Action::Other,
    ] {
        assert_refused!(table.refusal_to(ACE, simple), Forbidden::NoActionsLeft(_));
    }

    table.next();
    table.attack("Cur weapon=smg rounds=10", &[0]);
    assert_refused!(
        table.refusal_to(ACE, Action::Aim),
        Forbidden::NoActionsLeft(_)
    );
    assert_eq!(table.rounds_left(ACE, "Heavy Pistol"), 14);
    assert_eq!(table.rounds_left(ACE, "SMG"), 17);
}

#[test]
fn a_single_shot_weapon_fires_once_in_a_phase() {
    let mut table = table();
    table.attack("Cur weapon=revolver", &[0]);
    assert_refused!(table.refusal("Cur"), Forbidden::SingleShot { .. });
    table.next();
    assert_eq!(table.attack_roll("Cur"), pool(6, 4));
}

#[test]
fn a_second_target_is_two_harder() {
    let mut table = table();
    table.attack("Cur", &[0]);
    assert_eq!(table.attack_roll("Dog"), pool(6, 6));
    assert_eq!(table.attack_roll("Cur"), pool(6, 4));
    table.next();
    assert_eq!(table.attack_roll("Dog"), pool(6, 4));
}

#[test]
fn aiming_counts_up_to_half_the_skill_and_is_spent_by_the_shot() {
    let mut table = table();
    table.act(Action::Aim);
    assert_eq!(table.attack_roll("Cur modifier=4"), pool(6, 7));
    table.act(Action::Aim);
    table.next();
    table.act(Action::Aim);
    table.act(Action::Aim);
    table.nexts(3);
    assert_eq!(table.attack_roll("Cur modifier=4"), pool(6, 5));
    table.attack("Cur", &[0]);
    assert_eq!(table.attack_roll("Cur modifier=4"), pool(6, 8));
}

#[test]
fn recoil_is_carried_replaced_and_cleared_by_a_quiet_phase() {
    let mut table = table();
    table.attack("Cur weapon=smg rounds=6", &[0]);
    table.next();
    assert_eq!(table.attack_roll("Cur rounds=1"), pool(6, 9));
    table.attack("Cur rounds=3", &[0]);
    assert_eq!(table.attack_roll("Cur rounds=1"), pool(6, 6));
    assert_eq!(table.nexts(3), [CUR, BO, ACE]);
    assert_eq!(table.attack_roll("Cur rounds=1"), pool(6, 6));
    assert_eq!(table.nexts(3), [DOG, CUR, ACE]);
    assert_eq!(table.attack_roll("Cur rounds=1"), pool(6, 4));
}

#[test]
fn defense_dice_are_split_across_a_phase_and_come_back_on_the_next_number() {
    let mut table = table_of(&ENCOUNTER.replace("reaction = 12", "reaction = 12\nquickness = 5"));
    table.act(Action::Declare(2));
    table
        .attack("Cur", &[1, 1])
        .rolled(&[pool(6, 4), pool(3, 4)]);
    table
        .attack("Cur", &[1, 1])
        .rolled(&[pool(6, 4), pool(2, 4)]);
    table.next();
    table
        .attack("Cur", &[1, 1])
        .rolled(&[pool(6, 4), pool(5, 4)]);
}

#[test]
fn reloading_takes_two_simple_actions_which_can_span_phases() {
    let mut table = table();
    table.set(ACE, "ammo", 1);
    table.attack("Cur", &[0]);
    assert_refused!(table.refusal("Cur"), Shared::TooFewRounds { left: 0, .. });
    let begun = table.act(Action::Reload(PISTOL));
    assert!(matches!(
        begun.events[..],
        [RuleEvent::ClipOut { who: ACE }]
    ));
    table.next();
    assert_refused!(table.refusal("Cur"), Forbidden::ClipIsOut { .. });
    table.act(Action::Reload(PISTOL));
    table.attack("Cur", &[0]);
    assert_eq!(table.rounds_left(ACE, "Heavy Pistol"), 14);

    table.nexts(3);
    table.act(Action::Reload(PISTOL));
    assert_refused!(table.refusal("Cur"), Forbidden::NoActionsLeft(_));
    assert_eq!(table.rounds_left(ACE, "Heavy Pistol"), 15);
}

#[test]
fn one_walks_quickness_or_runs_three_times_that_once_in_a_turn() {
    let mut table = table();
    table.act(Action::Move(5));
    assert_eq!(table.attack_roll("Cur"), pool(6, 5));
    assert_refused!(
        table.refusal_to(ACE, Action::Move(16)),
        Shared::TooFarToMove { most: 10, .. }
    );
    // Running is +4, and 10 m is medium range.
    table.act(Action::Move(15));
    assert_eq!(table.attack_roll("Cur"), pool(6, 9));
    table.next();
    assert_refused!(
        table.refusal_to(ACE, Action::Move(9)),
        Shared::TooFarToMove { most: 5, .. }
    );
    table.nexts(6);
    assert_eq!(table.act(Action::Move(0)).fight.status(ACE).position, 0);
}

#[test]
fn the_surprised_neither_act_nor_defend_in_that_turn() {
    let mut table = table();
    let gang = table.fight.status(CUR).side;
    let ambush = table.run(stated(&[1, 2, 2, 1]), |fight, dice| {
        ShadowrunHouse::surprise(fight, Some(gang), dice).unwrap();
        Ok(())
    });
    assert_eq!(ambush.requests()[ACE.index()], pool(27, 4));
    assert_eq!(ambush.requests()[CUR.index()], pool(12, 2));
    assert_refused!(table.refusal("Cur"), Forbidden::Surprised { .. });
    assert_eq!(table.attack_roll("Dog"), pool(6, 4));

    table.nexts(2);
    assert_eq!(table.attack("Bo", &[1, 1]).requests()[1], pool(4, 4));
    // No dodge, and no armor to resist with.
    table.attack("Ace", &[1]).leaves(&[Physical(ACE, 3)]);
    table.nexts(5);
    assert_eq!(table.attack_roll("Cur"), pool(6, 6));
}

#[test]
fn a_sustained_spell_is_two_on_attacks_and_defenses() {
    let mut table = table();
    table.set(ACE, "sustained", 1);
    assert_eq!(table.attack_roll("Cur"), pool(6, 6));
    table.nexts(2);
    assert_eq!(table.attack("Ace", &[1, 1]).requests()[1], pool(5, 6));
}

#[test]
fn stun_spills_over_and_overflow_past_body_kills() {
    let mut table = table();
    table.damage(CUR, "4S Stun", &[]);
    table
        .damage(CUR, "4S Stun", &[])
        .leaves(&[Physical(CUR, 2), Stun(CUR, 10)]);
    assert_eq!(table.nexts(2), [ACE, BO]);
    table.damage(CUR, "4S", &[]);
    assert_eq!(table.damage(CUR, "4S", &[]).health(CUR), Health::Down);
    assert_eq!(table.damage(CUR, "4L", &[]).health(CUR), Health::Dead);
}

#[test]
fn first_aid_in_a_fight_only_stabilises() {
    let mut table = table();
    table.damage(BO, "4S", &[]);
    assert_refused!(
        table.refusal_to(ACE, Action::FirstAid(BO)),
        Forbidden::NotDeadly(_)
    );
    table.damage(BO, "4S", &[]);
    table
        .act_as(ACE, Action::FirstAid(BO), &[1])
        .rolled(&[pool(3, 10)])
        .leaves(&[Physical(BO, 12)]);
    assert!(table.fight.condition(BO).stabilised);
    assert_refused!(
        table.refusal_to(ACE, Action::Aim),
        Forbidden::NoActionsLeft(_)
    );
}
