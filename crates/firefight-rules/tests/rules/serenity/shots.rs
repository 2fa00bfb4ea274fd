//! Difficulty, modifiers, hit locations, damage, armor and stun weapons.

use firefight_rules::Health;
use firefight_rules::serenity::SerenityHouse;

use super::{RuleEvent, armored, cast, effects, effects_in};
use crate::support::Injury::Lost;
use crate::support::{B, Played, dice};

/// As the rules file names it.
fn location_hit(played: &Played<SerenityHouse>) -> &str {
    let row = played.told(|event| match event {
        RuleEvent::Hit(hit) => Some(usize::from(hit.location)),
        _ => None,
    });
    played.fight.rules().locations.get_index(row).unwrap().0
}

fn turns_stunned(played: &Played<SerenityHouse>) -> i32 {
    let turns = played.told(|event| match *event {
        RuleEvent::Stun { turns, .. } => Some(turns),
        _ => None,
    });
    assert_eq!(i32::from(played.fight.condition(B).stunned), turns);
    turns
}

#[test]
fn difficulty_is_a_function_of_range() {
    for (feet, difficulty) in [
        (10, 3),
        (11, 7),
        (100, 7),
        (101, 11),
        (200, 11),
        (201, 15),
        (300, 15),
        (301, 19),
    ] {
        let shot = format!("B distance={feet} modifier=2");
        cast()
            .attack(&shot, &[difficulty - 1])
            .rolled(&[dice("d12+d10")])
            .hurts_nobody();
        cast()
            .attack(&shot, &[difficulty, 10, 1])
            .rolled(&[dice("d12+d10"), dice("3d6"), dice("d6")])
            .leaves(&[Lost(B, 1)]);
    }
}

#[test]
fn modifiers_are_steps_on_the_skill() {
    for (steps, roll) in [
        (3, "d12+d10+d2"),
        (1, "2d10"),
        (-1, "d10+d6"),
        (-4, "d10"),
        (-5, "d8"),
        (-8, "d2"),
    ] {
        let shot = format!("B modifier={steps}");
        assert_eq!(cast().attack_roll(&shot), dice(roll), "{shot}");
    }
}

#[test]
fn a_shot_with_no_dice_left_is_impossible() {
    let hits = cast()
        .table()
        .chance("B distance=5 modifier=-9", B, |verdict| verdict.hit);
    assert_eq!(hits, "0");
    let shot = cast().attack("B modifier=-9", &[]);
    assert!(shot.told(|event| match *event {
        RuleEvent::Fumbled { is_impossible, .. } => Some(is_impossible),
        _ => None,
    }));
}

#[test]
fn location_cover_conditions_and_defensive_actions_are_modifiers() {
    for (shot, roll) in [
        ("B aim-at=head", "d10+d2"),
        ("B aim-at=heart", "d8"),
        ("B cover=medium", "d10+d4"),
        ("B light=dim", "d10+d6"),
        ("B air=thick_smoke", "d10+d2"),
        ("B defense=dodge", "d10+d4"),
        ("B defense=unaware", "2d10"),
        ("B target=running", "d10+d4"),
        ("B target=prone", "d10+d6"),
        ("B target=prone distance=10", "d10+d8"),
        ("B attacker=hustling,off_hand", "d10+d2"),
        ("B aim=5", "d12+d10+d2"),
    ] {
        assert_eq!(cast().attack_roll(shot), dice(roll), "{shot}");
    }
}

#[test]
fn the_margin_of_success_adds_no_damage() {
    cast()
        .attack("B", &[7, 10, 4])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .leaves(&[Lost(B, 4)]);
    cast()
        .attack("B", &[13, 10, 4])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .leaves(&[Lost(B, 4)]);
}

#[test]
fn an_extraordinary_success_doubles_penetrating_damage() {
    armored(3, false)
        .attack("B", &[14, 10, 5])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .leaves(&[Lost(B, 4)]);
    armored(3, false)
        .attack("B", &[14, 10, 3])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .hurts_nobody();
}

#[test]
fn doubling_comes_before_the_location_multiplier() {
    // The other way round, half of 3 would round up to 2, and double to 4.
    cast()
        .attack("B", &[14, 5, 3])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .leaves(&[Lost(B, 3)]);
}

#[test]
fn center_of_mass_is_region_two_the_body() {
    let table = cast().table();
    assert_eq!(table.odds("B", B), table.odds("B aim-at=body", B));
    assert_eq!(location_hit(&cast().attack("B", &[7, 16, 1])), "heart");
    let random = cast().attack("B aim-at=random", &[7, 2, 16, 1]);
    assert_eq!(location_hit(&random), "heart");
}

#[test]
fn a_random_location_is_one_d6_and_then_three() {
    for (region, location) in (1..).zip([
        "face",
        "chest",
        "weapon_arm",
        "hip",
        "left_leg",
        "right_leg",
    ]) {
        let shot = cast().attack("B aim-at=random", &[7, region, 10, 1]);
        shot.rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d6")]);
        assert_eq!(location_hit(&shot), location);
    }
}

#[test]
fn locations_multiply_damage() {
    for (chart, loss) in [(5, 2), (10, 3), (8, 6), (16, 9)] {
        cast()
            .attack("B", &[7, chart, 3])
            .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
            .leaves(&[Lost(B, loss)]);
    }
}

#[test]
fn wound_effects_go_by_dam_before_the_location_multiplier() {
    let graze = cast().attack("B", &[7, 16, 2]);
    assert!(!effects(&graze.fight, B).contains(&"bleeding"));
    let deeper = cast().attack("B", &[7, 16, 3]);
    assert!(effects(&deeper.fight, B).contains(&"bleeding"));
    let in_the_arm = cast().attack("B", &[7, 5, 5]);
    in_the_arm.leaves(&[Lost(B, 3)]);
    assert!(effects(&in_the_arm.fight, B).contains(&"weapon_arm_disabled"));
}

#[test]
fn life_points_are_vitality_plus_willpower() {
    for (attributes, life) in [("", 12), ("vitality = 'd12+d2'; willpower = 'd4'", 18)] {
        let worn = cast().with(B, &format!("{attributes}; wounds = {}", life - 2));
        assert_eq!(worn.attack("B", &[7, 10, 1]).health(B), Health::BadlyHurt);
        assert_eq!(worn.attack("B", &[7, 10, 2]).health(B), Health::Down);
    }
}

#[test]
fn stun_weapons_force_vitality_plus_willpower_against_their_difficulty() {
    let taser = "B weapon=taser distance=5";
    let sonic = "B weapon=sonic distance=5";
    armored(9, false)
        .attack(taser, &[3, 10])
        .rolled(&[dice("d10+d8"), dice("2d6")])
        .hurts_nobody();
    assert_eq!(turns_stunned(&armored(9, false).attack(taser, &[3, 11])), 0);
    assert_eq!(turns_stunned(&cast().attack(taser, &[3, 10])), 1);
    assert_eq!(turns_stunned(&cast().attack(sonic, &[3, 12])), 3);

    // All but a botch hits (79/80), and 2d6 falls short of 11 in 33 ways of 36.
    let table = cast().table();
    let stuns = table.chance(taser, B, |verdict| {
        effects_in(&table.fight, verdict).contains(&"stunned")
    });
    assert_eq!(stuns, "869/960");
}

#[test]
fn flexible_armor_lets_a_point_of_blunt_trauma_through() {
    for (damage, left) in [
        (1, None),
        (2, None),
        (3, Some(Lost(B, 1))),
        (4, Some(Lost(B, 1))),
        (5, Some(Lost(B, 6))),
    ] {
        armored(4, true)
            .attack("B", &[14, 16, damage])
            .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
            .leaves(left.as_slice());
    }
    armored(4, false)
        .attack("B", &[7, 10, 4])
        .rolled(&[dice("d10+d8"), dice("3d6"), dice("d6")])
        .hurts_nobody();
}

#[test]
fn blunt_trauma_can_kill() {
    let dying = armored(4, true).with(B, "wounds = 23");
    assert_eq!(dying.attack("B", &[7, 10, 3]).health(B), Health::Dead);
}
