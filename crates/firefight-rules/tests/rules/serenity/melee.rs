//! Bare hands and melee weapons. The second roll is the defense.

use super::cast;
use crate::support::Injury::Lost;
use crate::support::{A, B, dice};

#[test]
fn a_punch_is_strength_less_two_steps() {
    cast()
        .attack("B weapon=punch", &[5, 3, 10, 2])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d2")])
        .leaves(&[Lost(B, 2)]);
    cast()
        .with(A, "strength = 'd4'")
        .attack("B weapon=punch", &[5, 3, 10])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("1")])
        .leaves(&[Lost(B, 1)]);
}

#[test]
fn a_kick_is_strength_less_one_step_and_one_step_harder() {
    cast()
        .attack("B weapon=kick", &[5, 3, 10, 4])
        .rolled(&[dice("d10+d6"), dice("d6"), dice("3d6"), dice("d4")])
        .leaves(&[Lost(B, 4)]);
}

#[test]
fn bare_hands_get_no_vital_or_critical_multiplier() {
    for (chart, loss) in [(8, 2), (16, 2), (5, 1)] {
        cast()
            .attack("B weapon=punch", &[5, 3, chart, 2])
            .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d2")])
            .leaves(&[Lost(B, loss)]);
    }
}

#[test]
fn martial_artists_do_get_those_multipliers() {
    cast()
        .with(A, "martial_artist = true")
        .attack("B weapon=punch", &[5, 3, 16, 2])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d2")])
        .leaves(&[Lost(B, 6)]);
}

#[test]
fn a_melee_weapon_adds_strength_by_the_hands_used() {
    cast()
        .attack("B weapon=sword", &[5, 3, 10, 8])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d6+d2")])
        .leaves(&[Lost(B, 8)]);
    let both = cast().with(A, "weapons = [{ base = 'Sword', two_handed = true }]");
    both.attack("B", &[5, 3, 10, 10])
        .rolled(&[dice("d10+d8"), dice("d6"), dice("3d6"), dice("d6+d4")])
        .leaves(&[Lost(B, 10)]);
}
