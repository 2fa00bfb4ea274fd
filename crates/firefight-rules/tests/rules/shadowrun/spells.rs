//! Combat spells and damaging manipulations. The last roll is always against Drain.

use firefight_rules::shadowrun::house::Forbidden;

use super::cast;
use crate::support::Injury::{Physical, Stun};
use crate::support::{A, B, pool};

#[test]
fn spells_attack_with_sorcery() {
    let novice = cast().with(A, "skills = { sorcery = 3, firearms = 9 }");
    assert_eq!(novice.attack_roll("B spell=stun"), pool(3, 4));
    assert_eq!(novice.attack_roll("B spell=flame"), pool(3, 4));
}

#[test]
fn combat_spells_cannot_be_dodged_or_parried() {
    for tried in ["dodge", "parry"] {
        assert_refused!(
            cast().refusal(&format!("B spell=stun defense={tried}")),
            Forbidden::UselessDefense { defense, .. } if defense.to_string() == tried
        );
    }
}

#[test]
fn combat_spells_ignore_armor_and_are_resisted_by_body_or_willpower() {
    let plated = cast().with(B, "armor = { ballistic = 9, impact = 9, hardened = true }");
    plated
        .attack("B spell=mana_m", &[1, 2, 4])
        .rolled(&[pool(6, 4), pool(3, 6), pool(5, 3)])
        .leaves(&[Physical(B, 1)]);
    plated
        .attack("B spell=power", &[1, 2, 4])
        .rolled(&[pool(6, 4), pool(5, 6), pool(5, 4)])
        .leaves(&[Physical(B, 1)]);
    plated
        .attack("B spell=stun", &[2, 0, 4])
        .rolled(&[pool(6, 4), pool(3, 6), pool(5, 2)])
        .leaves(&[Stun(B, 6)]);
}

#[test]
fn manipulation_spells_are_dodged_but_not_parried() {
    cast()
        .attack("B spell=flame", &[2, 2, 4])
        .rolled(&[pool(6, 4), pool(4, 4), pool(5, 4)])
        .leaves(&[Stun(A, 1)]);
    assert_refused!(
        cast().refusal("B spell=flame defense=parry"),
        Forbidden::UselessDefense { defense, .. } if defense.to_string() == "parry"
    );
}

#[test]
fn manipulation_spells_ignore_range() {
    assert_eq!(
        cast().attack_roll("B spell=flame distance=5000"),
        pool(6, 4)
    );
    assert_eq!(
        cast().attack_roll("B spell=flame target=running"),
        pool(6, 6)
    );
}

#[test]
fn manipulation_spells_are_resisted_by_impact_and_by_body_only_if_stun() {
    cast()
        .attack("B spell=flame", &[1, 0, 0, 5])
        .rolled(&[pool(6, 4), pool(4, 4), pool(2, 6), pool(5, 4)])
        .leaves(&[Stun(A, 1), Physical(B, 3)]);
    cast()
        .attack("B spell=clout", &[1, 0, 0, 4])
        .rolled(&[pool(6, 4), pool(4, 4), pool(7, 6), pool(5, 3)])
        .leaves(&[Stun(B, 3)]);
}
