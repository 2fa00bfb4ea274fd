//! Cover and barriers.

use firefight_rules::shadowrun::ShadowrunHouse;

use super::{RuleEvent, cast, gun, started};
use crate::support::Injury::{Physical, Stun};
use crate::support::{B, Played, pool};

/// What an attack did to a barrier.
#[derive(Debug, PartialEq)]
struct Wear {
    from: i32,
    to: i32,
    holed: bool,
}

fn wear(played: &Played<ShadowrunHouse>) -> Wear {
    played.told(|event| match event {
        RuleEvent::Wear { before, after, .. } => Some(Wear {
            from: before.rating?,
            to: after.rating?,
            holed: after.holed,
        }),
        _ => None,
    })
}

#[test]
fn aiming_at_what_shows_takes_the_cover_modifier() {
    cast()
        .attack("B cover=partial", &[1, 0, 0])
        .rolled(&[pool(6, 8), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn soft_cover_is_blind_fire_and_no_protection() {
    cast()
        .attack("B through=soft", &[1, 0, 0])
        .rolled(&[pool(6, 12), pool(4, 4), pool(4, 4)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn hard_cover_acts_as_armor() {
    cast()
        .with(B, "armor = []")
        .attack("B through=plywood", &[1, 0, 2])
        .rolled(&[pool(6, 12), pool(4, 4), pool(3, 4)])
        .leaves(&[Physical(B, 1)]);
}

#[test]
fn hard_cover_stops_lesser_power_cold() {
    cast()
        .attack("B through=steel", &[6, 0])
        .rolled(&[pool(6, 12), pool(4, 4)])
        .hurts_nobody();
    cast()
        .attack("B through=4", &[1, 0])
        .rolled(&[pool(6, 12), pool(4, 4)])
        .hurts_nobody();
}

#[test]
fn power_above_half_weakens_a_barrier_and_above_all_holes_it() {
    for (from, to, holed) in [(8, 8, false), (7, 6, false), (4, 3, false), (3, 2, true)] {
        let shot = cast().attack(&format!("B through={from}"), &[0]);
        assert_eq!(wear(&shot), Wear { from, to, holed });
    }
}

#[test]
fn a_barrier_is_weakened_every_time_it_is_hit() {
    let mut table = started(cast().scene("barrier = [{ name = 'Door', material = 'steel' }]"));
    for (from, to) in [(6, 5), (5, 4)] {
        let shot = table.attack("Door", &[]);
        assert_eq!(
            wear(&shot),
            Wear {
                from,
                to,
                holed: false
            }
        );
    }
}

#[test]
fn the_eight_materials_have_their_barrier_ratings() {
    let cannon = gun("20M");
    for (material, rating) in [
        ("wood", 1),
        ("armor_glass", 2),
        ("plywood", 3),
        ("construction_plastic", 4),
        ("impact_plastic", 5),
        ("steel", 6),
        ("composite_ceramics", 7),
        ("concrete", 8),
    ] {
        cannon
            .attack(&format!("B through={material}"), &[1, 0, 0])
            .rolled(&[pool(6, 12), pool(4, 4), pool(4 + rating, 20)])
            .leaves(&[Physical(B, 3)]);
    }
}

#[test]
fn thin_barriers_are_halved_and_reinforced_ones_doubled() {
    gun("20M")
        .attack("B through=impact_plastic:thin", &[1, 0, 0])
        .rolled(&[pool(6, 12), pool(4, 4), pool(6, 20)])
        .leaves(&[Physical(B, 3)]);
    gun("20M")
        .attack("B through=plywood:reinforced", &[1, 0, 0])
        .rolled(&[pool(6, 12), pool(4, 4), pool(10, 20)])
        .leaves(&[Physical(B, 3)]);
}

#[test]
fn a_missile_only_weakens_reinforced_concrete() {
    let attack = "B weapon=missile through=concrete:reinforced";
    cast()
        .attack(attack, &[1, 0])
        .rolled(&[pool(6, 12), pool(4, 4)])
        .hurts_nobody();
    let weakened = Wear {
        from: 16,
        to: 15,
        holed: false,
    };
    assert_eq!(wear(&cast().attack(attack, &[6, 0, 0])), weakened);
}

#[test]
fn barriers_are_doubled_against_stun_and_edges() {
    cast()
        .attack("B weapon=fist through=plywood", &[1, 0])
        .rolled(&[pool(4, 12), pool(4, 4)])
        .hurts_nobody();
    cast()
        .attack("B weapon=fist through=armor_glass", &[1, 0, 0])
        .rolled(&[pool(4, 12), pool(4, 4), pool(11, 5)])
        .leaves(&[Stun(B, 3)]);
    cast()
        .attack("B weapon=sword through=armor_glass", &[1, 0, 0])
        .rolled(&[pool(5, 12), pool(4, 4), pool(6, 5)])
        .leaves(&[Physical(B, 3)]);
    let punch = cast().attack("B weapon=fist through=steel", &[0]);
    let unharmed = Wear {
        from: 6,
        to: 6,
        holed: false,
    };
    assert_eq!(wear(&punch), unharmed);
}
