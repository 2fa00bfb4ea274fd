//! Damage, armor, injury and staging.

use super::{RuleEvent, base_code, cast, code, gun};
use crate::support::Injury::{Physical, Stun};
use crate::support::{A, B, pool};

#[test]
fn stun_and_physical_damage_are_kept_apart() {
    cast()
        .with(B, "wounds = { physical = 1 }")
        .attack("B weapon=fist", &[1, 0, 0])
        .rolled(&[pool(4, 4), pool(4, 5), pool(7, 5)])
        .leaves(&[Physical(B, 1), Stun(B, 3)]);
}

#[test]
fn body_resists_stun_at_two_successes_a_level() {
    let bare = cast().with(B, "armor = []");
    for (successes, left) in [
        (0, Some(Stun(B, 3))),
        (1, Some(Stun(B, 3))),
        (2, Some(Stun(B, 1))),
        (3, Some(Stun(B, 1))),
        (4, None),
    ] {
        bare.attack("B weapon=fist", &[1, 0, successes])
            .rolled(&[pool(4, 4), pool(4, 4), pool(5, 5)])
            .leaves(left.as_slice());
    }
}

#[test]
fn physical_damage_cannot_be_resisted_without_armor() {
    let bare = cast().with(B, "armor = []");
    bare.attack("B", &[1, 0])
        .rolled(&[pool(6, 4), pool(4, 4)])
        .leaves(&[Physical(B, 3)]);
    bare.attack("B weapon=sword", &[2, 0])
        .rolled(&[pool(5, 4), pool(4, 4)])
        .leaves(&[Physical(B, 6)]);
}

#[test]
fn a_book_firearm_has_its_power_halved_and_a_melee_weapon_does_not() {
    for (name, class, book, converted) in [
        ("Predator", "heavy_pistol", "9M", "4M"),
        ("Roomsweeper", "shotgun", "9S", "4S"),
        ("Streetline", "hold_out", "4L", "3L"),
        ("Type 36", "light_pistol", "6L", "3M"),
        ("AK-97", "assault_rifle", "8M", "5M"),
        ("Ingram Smartgun", "smg", "7M", "5M"),
        ("Ranger Arms", "sniper_rifle", "14S", "6S"),
        ("Launcher", "missile", "16D", "16D"),
        ("Sword", "melee", "(Str+2)M", "5M"),
        ("Monowhip", "melee", "10S", "6S"),
        ("Katana", "melee", "(Str+3)M", "8M"),
    ] {
        let weapon = format!(
            "weapons = [{{ name = '{name}', class = '{class}', damage = '{book}', book = true }}]"
        );
        let shot = cast().with(A, &weapon).attack("B", &[0]);
        assert_eq!(base_code(&shot), code(converted), "{name}");
    }
}

#[test]
fn ballistic_armor_resists_bullets_and_explosives() {
    cast()
        .attack("B", &[1, 0, 2])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(B, 1)]);
    cast()
        .attack("B weapon=missile", &[1, 0, 2])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 16)])
        .leaves(&[Physical(B, 6)]);
}

#[test]
fn impact_armor_resists_melee_thrown_weapons_and_flechette() {
    cast()
        .attack("B weapon=sword", &[1, 0, 2])
        .rolled(&[pool(5, 4), pool(4, 4), pool(2, 5)])
        .leaves(&[Physical(B, 1)]);
    cast()
        .attack("B weapon=throwing", &[1, 0, 0])
        .rolled(&[pool(4, 4), pool(4, 4), pool(2, 5)])
        .leaves(&[Physical(B, 1)]);
    let flechette = cast().with(
        A,
        "weapons = [{ base = 'Heavy Pistol', load = 'flechette' }]",
    );
    flechette
        .attack("B", &[1, 0, 0])
        .rolled(&[pool(6, 4), pool(4, 4), pool(2, 4)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn impact_armor_adds_to_body_against_stun_and_rubber_bullets() {
    cast()
        .attack("B weapon=club", &[1, 0, 0])
        .rolled(&[pool(5, 4), pool(4, 4), pool(7, 6)])
        .leaves(&[Stun(B, 3)]);
    cast()
        .with(A, "weapons = [{ base = 'Heavy Pistol', load = 'rubber' }]")
        .attack("B", &[1, 0, 0])
        .rolled(&[pool(6, 4), pool(4, 4), pool(7, 3)])
        .leaves(&[Stun(B, 3)]);
}

#[test]
fn hardened_armor_stops_power_that_does_not_exceed_it() {
    let armor = "armor = { ballistic = 4, impact = 5, hardened = true }";
    let plated = cast().with(B, armor);
    plated
        .attack("B", &[5, 0])
        .rolled(&[pool(6, 4), pool(4, 4)])
        .hurts_nobody();
    plated
        .attack("B weapon=sword", &[1, 0])
        .rolled(&[pool(5, 4), pool(4, 4)])
        .hurts_nobody();
    plated
        .attack("B", &[6, 0, 0])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 5)])
        .leaves(&[Physical(B, 10)]);
    gun("5M")
        .with(B, armor)
        .attack("B", &[1, 0, 0])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 5)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn each_level_of_injury_raises_target_numbers() {
    for (boxes, number) in [(0, 4), (1, 5), (2, 5), (3, 6), (5, 6), (6, 7), (9, 7)] {
        let hurt = cast().with(A, &format!("wounds = {{ stun = {boxes} }}"));
        assert_eq!(hurt.attack_roll("B"), pool(6, number));
    }
}

#[test]
fn only_the_highest_injury_applies() {
    assert_eq!(
        cast()
            .with(A, "wounds = { physical = 1, stun = 3 }")
            .attack_roll("B"),
        pool(6, 6)
    );
}

#[test]
fn injury_lowers_initiative() {
    let hurt = cast().with(
        A,
        "reaction = 8; initiative_dice = 0; wounds = { physical = 1, stun = 3 }",
    );
    let turn = hurt.table().next_rolling(&[1, 1]);
    let injury = turn.told(|event| match *event {
        RuleEvent::Initiative { who: A, injury, .. } => Some(injury),
        _ => None,
    });
    assert_eq!(injury, 2);
    assert_eq!(turn.fight.initiative_of(A), Some(6));
}

#[test]
fn every_two_successes_stage_damage_up() {
    let light = gun("3L");
    for (successes, boxes) in [(1, 1), (2, 3), (3, 3), (4, 6), (5, 6), (6, 10)] {
        light
            .attack("B", &[successes, 0, 0])
            .rolled(&[pool(6, 4), pool(4, 4), pool(4, 3)])
            .leaves(&[Physical(B, boxes)]);
    }
}

#[test]
fn successes_past_deadly_add_power() {
    let heavy = gun("6S");
    for (successes, power) in [(2, 6), (3, 6), (4, 7), (5, 7), (6, 8)] {
        heavy
            .attack("B", &[successes, 0, 2])
            .rolled(&[pool(6, 4), pool(4, 4), pool(4, power)])
            .leaves(&[Physical(B, 6)]);
    }
}

#[test]
fn damage_resisted_below_light_is_none() {
    cast()
        .attack("B", &[1, 0, 3])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(B, 1)]);
    cast()
        .attack("B", &[1, 0, 4])
        .rolled(&[pool(6, 4), pool(4, 4), pool(4, 4)])
        .hurts_nobody();
}

#[test]
fn the_sample_damage_codes() {
    for (weapon, damage) in [
        ("Knife", "5L"),
        ("Sword", "5M"),
        ("Club", "6M Stun"),
        ("Monowhip", "6S"),
        ("Holdout Pistol", "3L"),
        ("Light Pistol", "3M"),
        ("Heavy Pistol", "4M"),
        ("Assault Rifle", "5M"),
        ("Sniper Rifle", "6S"),
        ("SMG", "4M"),
    ] {
        let armed = cast().with(A, &format!("weapons = ['{weapon}']"));
        assert_eq!(base_code(&armed.attack("B", &[0])), code(damage));
    }
    let strong = cast().with(A, "strength = 7");
    for (attack, damage) in [("B weapon=fist", "7M Stun"), ("B weapon=knife", "7L")] {
        assert_eq!(base_code(&strong.attack(attack, &[0])), code(damage));
    }
}
