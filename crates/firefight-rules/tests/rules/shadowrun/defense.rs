//! The Attack Test, and the Defense Test against it.

use firefight_rules::shadowrun::house::Forbidden;

use super::{cast, started};
use crate::support::Injury::{Physical, Stun};
use crate::support::{A, B, C, pool};

#[test]
fn the_attack_test_is_skill_against_four() {
    cast()
        .attack("B", &[0])
        .rolled(&[pool(6, 4)])
        .hurts_nobody();
    assert_eq!(cast().attack_roll("B modifier=3"), pool(6, 7));
    // Six dice miss together once in 64.
    let hits = cast()
        .table()
        .chance("B defense=none", B, |verdict| verdict.hit);
    assert_eq!(hits, "63/64");
}

#[test]
fn attack_dice_are_split_among_targets() {
    cast()
        .attack("B C", &[0, 0])
        .rolled(&[pool(3, 4), pool(3, 4)])
        .hurts_nobody();
    cast()
        .attack("B C weapon=sword", &[0, 0])
        .rolled(&[pool(3, 4), pool(2, 4)])
        .hurts_nobody();
    cast()
        .attack("B C split=1,5", &[0, 2, 0, 0])
        .rolled(&[pool(1, 4), pool(5, 4), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(C, 6)]);
    assert_refused!(
        cast().refusal("B C split=4,3"),
        Forbidden::BadSplit { dice: 6 }
    );
}

#[test]
fn the_defense_test_is_against_four_with_injury_and_modifiers() {
    cast()
        .with(B, "wounds = { stun = 3 }")
        .attack("B defense-modifier=1", &[1, 1])
        .rolled(&[pool(6, 4), pool(4, 7)])
        .leaves(&[Stun(B, 3)]);
}

#[test]
fn only_one_defense_is_used_against_an_attack() {
    let sorcerer = cast().with(B, "magic = 2; skills = { sorcery = 2 }");
    sorcerer
        .attack("B spell=flame defense=spell", &[1, 0, 0, 4])
        .rolled(&[pool(6, 4), pool(2, 6), pool(2, 6), pool(5, 4)])
        .leaves(&[Stun(A, 1), Physical(B, 3)]);
    assert_refused!(
        sorcerer.refusal("B spell=flame defense=dodge defender=B"),
        Forbidden::DefendsAnother
    );
}

#[test]
fn defense_dice_are_split_across_a_phase() {
    let mut table = started(cast());
    table
        .attack("B modifier=-2 defense-dice=3", &[1, 1])
        .rolled(&[pool(6, 2), pool(3, 4)]);
    table
        .attack("B modifier=-2", &[1, 1])
        .rolled(&[pool(6, 2), pool(1, 4)]);
}

#[test]
fn dodge_successes_subtract_and_a_tie_misses() {
    cast()
        .attack("B", &[3, 3])
        .rolled(&[pool(6, 4), pool(4, 4)])
        .hurts_nobody();
    cast()
        .attack("B", &[3, 4])
        .rolled(&[pool(6, 4), pool(4, 4)])
        .hurts_nobody();
    cast()
        .attack("B", &[3, 2, 0])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn a_parry_with_more_successes_hits_back() {
    let armed = cast().with(B, "weapons = ['Sword']");
    armed
        .attack("B weapon=sword defense=parry", &[1, 3, 0])
        .rolled(&[pool(5, 4), pool(3, 4), pool(3, 4)])
        .leaves(&[Physical(A, 6)]);
    armed
        .attack("B weapon=sword defense=parry", &[0, 1, 2])
        .rolled(&[pool(5, 4), pool(3, 4), pool(3, 4)])
        .leaves(&[Physical(A, 1)]);
    armed
        .attack("B weapon=sword defense=parry", &[3, 1, 0])
        .rolled(&[pool(5, 4), pool(3, 4), pool(2, 5)])
        .leaves(&[Physical(B, 6)]);
}

#[test]
fn a_tied_parry_has_no_effect() {
    cast()
        .attack("B weapon=fist defense=parry", &[2, 2])
        .rolled(&[pool(4, 4), pool(2, 4)])
        .hurts_nobody();
}

#[test]
fn parrying_is_for_melee_only() {
    for attack in ["B defense=parry", "B weapon=throwing defense=parry"] {
        assert_refused!(
            cast().refusal(attack),
            Forbidden::UselessDefense { defense, .. } if defense.to_string() == "parry"
        );
    }
}

#[test]
fn spell_defense_is_the_lesser_of_sorcery_and_magic_against_force() {
    for sorcerer in [
        "magic = 3; skills = { sorcery = 5 }",
        "magic = 5; skills = { sorcery = 3 }",
    ] {
        let attack = "B spell=mana_m spell-force=5 defender=C";
        let warded = cast().with(C, sorcerer);
        warded
            .attack(attack, &[3, 3, 4])
            .rolled(&[pool(6, 4), pool(3, 5), pool(5, 2)])
            .hurts_nobody();
        warded
            .attack(attack, &[3, 2, 0, 4])
            .rolled(&[pool(6, 4), pool(3, 5), pool(3, 5), pool(5, 2)])
            .leaves(&[Physical(B, 3)]);
    }
}

#[test]
fn spell_defense_dice_are_divided_among_several_spells() {
    let warded = cast().with(C, "magic = 4; skills = { sorcery = 4 }");
    warded
        .attack("B spell=stun defender=C defense-dice=1", &[1, 1, 4])
        .rolled(&[pool(6, 4), pool(1, 6), pool(5, 2)])
        .hurts_nobody();
    assert_refused!(
        warded.refusal("B spell=stun defender=C defense-dice=5"),
        Forbidden::TooManyDefenseDice { left: 4, .. }
    );
}

#[test]
fn one_sorcerer_shielding_two_from_a_split_spell_has_only_one_pool() {
    let warded = cast().with(C, "magic = 4; skills = { sorcery = 4 }");
    warded
        .attack("B C spell=stun defender=C", &[1, 1, 1, 1, 4])
        .rolled(&[pool(3, 4), pool(2, 6), pool(3, 4), pool(2, 6), pool(5, 2)])
        .hurts_nobody();
}

#[test]
fn shorter_reach_hinders_a_parry() {
    cast()
        .with(B, "weapons = ['Knife']")
        .attack("B weapon=sword defense=parry", &[0, 0])
        .rolled(&[pool(5, 4), pool(3, 5)])
        .hurts_nobody();
    cast()
        .with(B, "weapons = ['Monowhip']")
        .attack("B weapon=knife defense=parry", &[0, 0])
        .rolled(&[pool(5, 4), pool(3, 4)])
        .hurts_nobody();
}

#[test]
fn range_movement_visibility_and_accessories_modify_a_shot() {
    let linked = cast().with(A, "weapons = [{ base = 'Heavy Pistol', smartlink = true }]");
    assert_eq!(
        linked.attack_roll("B distance=21 attacker=walking light=mist"),
        pool(6, 7)
    );
}
