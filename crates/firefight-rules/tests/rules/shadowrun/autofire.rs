//! Bursts, full auto and recoil.

use firefight_content::Encounter;
use firefight_dice::Part;
use firefight_rules::shadowrun::house::Forbidden;
use firefight_rules::shadowrun::{DamageLevel, ShadowrunHouse};

use super::{RuleEvent, cast, code, started};
use crate::support::Injury::Physical;
use crate::support::{A, Table, pool};

fn part(name: &str, value: i32) -> Part {
    Part {
        name: name.into(),
        value: Some(value),
    }
}

#[test]
fn each_extra_round_adds_an_attack_die_and_hinders_the_dodge() {
    for (rounds, attack, dodge) in [
        (1, pool(6, 4), pool(4, 4)),
        (3, pool(8, 4), pool(4, 6)),
        (10, pool(15, 4), pool(4, 13)),
    ] {
        cast()
            .attack(&format!("B weapon=smg rounds={rounds}"), &[1, 1])
            .rolled(&[attack, dodge])
            .hurts_nobody();
    }
}

#[test]
fn a_burst_is_three_rounds_and_full_auto_is_up_to_the_rate_of_fire() {
    let bursts = cast().with(A, "weapons = [{ base = 'SMG', modes = ['BF'] }]");
    assert_eq!(bursts.attack_roll("B"), pool(8, 4));
    assert_refused!(
        bursts.refusal("B rounds=4"),
        firefight_rules::Forbidden::NoSuchFireMode { modes, .. } if *modes == [3]
    );
    let automatic = cast().with(A, "weapons = [{ base = 'SMG', rof = 6 }]");
    assert_eq!(automatic.attack_roll("B rounds=6"), pool(11, 4));
    assert_refused!(
        automatic.refusal("B rounds=7"),
        Forbidden::PastRateOfFire { most: 6, .. }
    );
}

#[test]
fn the_worked_example() {
    let mut table = Table::<ShadowrunHouse> {
        fight: Encounter::sample("example").unwrap().fight().unwrap(),
    };
    let ganger = table.fight.find("Ganger").unwrap();
    let deadly = table.chance("Ganger rounds=3", ganger, |verdict| {
        verdict.damage == DamageLevel::Deadly as i32
    });
    assert_eq!(deadly, "42756361/143327232");

    let burst = table.declare("Ganger rounds=3").unwrap();
    let faces = ["6 5 5 4 4 4 2 1", "5 4 3 1", "6 6 2 1"];
    let played = table.run(faces, |fight, dice| fight.attack(&burst, dice));
    played
        .rolled(&[pool(8, 4), pool(4, 6), pool(4, 6)])
        .leaves(&[Physical(ganger, 6)]);
    assert_eq!(played.rolls[1].dice, [part("quickness", 4)]);
    let staged = played.told(|event| match *event {
        RuleEvent::Staged { to, .. } => Some(to),
        _ => None,
    });
    assert_eq!(staged, code("6D"));
    assert_eq!(played.fight.condition(burst.attacker).recoil, 2);
}

#[test]
fn recoil_falls_on_the_next_attack() {
    let mut table = started(cast());
    table
        .attack("B weapon=smg rounds=3", &[0])
        .rolled(&[pool(8, 4)]);
    let second = table.attack("B weapon=smg rounds=1", &[0]);
    second.rolled(&[pool(6, 6)]);
    assert_eq!(
        second.rolls[0].modifiers,
        [part("base", 4), part("recoil", 2)]
    );
}

#[test]
fn compensation_takes_away_some_or_all_recoil() {
    for (fitted, recoil) in [
        ("", 4),
        ("'stock'", 3),
        ("'gas_vent_2', 'shock_pad'", 1),
        ("'tripod'", 0),
    ] {
        let weapons = format!("weapons = [{{ base = 'SMG', accessories = [{fitted}] }}]");
        let played = cast().with(A, &weapons).attack("B rounds=5", &[0]);
        assert_eq!(played.fight.condition(A).recoil, recoil, "{fitted}");
    }
}
