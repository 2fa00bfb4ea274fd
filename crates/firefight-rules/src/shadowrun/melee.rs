//! Who is in melee with whom. Counted as it changes, so that no attack scans the cast.

use firefight_dice::Trace;

use super::declare::Stance;
use super::{Attack, Fight, ShadowrunHouse};
use crate::{Event, Id};

/// The foes in melee with someone.
#[inline]
pub(super) fn foes_upon(fight: &Fight, who: Id) -> i32 {
    let condition = fight.condition(who);
    i32::from(condition.pressed_by)
        + i32::from(
            condition
                .foe
                .is_some_and(|foe| fight.condition(foe).foe != Some(who)),
        )
}

/// The attacker's friends in this melee, less the target's.
pub(super) fn friends(fight: &Fight, attack: &Attack, target: Id) -> i32 {
    let others_upon = |who: Id, but: Id| {
        i32::from(fight.condition(who).pressed_by)
            - i32::from(fight.condition(but).foe == Some(who))
    };
    let most = fight.rules.modifiers.most_friends;
    let counted = || others_upon(target, attack.attacker) - others_upon(attack.attacker, target);
    attack
        .manner
        .friends
        .unwrap_or_else(counted)
        .clamp(-most, most)
}

pub(super) fn attack_modifiers(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    c: &mut impl Trace<Event<ShadowrunHouse>>,
) -> i32 {
    let modifiers = &fight.rules.modifiers;
    let prone = attack
        .manner
        .stance
        .map_or(fight.condition(target).prone, |stance| {
            stance == Stance::Prone
        });
    c.modifier(
        "friends in melee",
        friends(fight, attack, target) * modifiers.friend,
    ) + c.modifier("foe prone", if prone { modifiers.foe_prone } else { 0 })
}

pub(super) fn parry_modifiers(
    fight: &Fight,
    attack: &Attack,
    defender: Id,
    c: &mut impl Trace<Event<ShadowrunHouse>>,
) -> i32 {
    let (rules, sheet) = (&*fight.rules, fight.sheet(defender));
    let gloom = attack
        .manner
        .visibility
        .iter()
        .flatten()
        .map(|&row| super::kit::visibility(rules, sheet, row, true));
    c.modifier(
        "friends in melee",
        -friends(fight, attack, defender) * rules.modifiers.friend,
    ) + c.modifier(
        "foe prone",
        if fight.condition(attack.attacker).prone {
            rules.modifiers.foe_prone
        } else {
            0
        },
    ) + c.modifier("visibility", gloom.sum())
}

pub(super) fn engage(fight: &mut Fight, who: Id, foe: Option<Id>) {
    if let Some(old) = std::mem::replace(&mut fight.condition_mut(who).foe, foe) {
        let count = &mut fight.condition_mut(old).pressed_by;
        *count = count.saturating_sub(1);
    }
    if let Some(foe) = foe {
        fight.condition_mut(foe).pressed_by += 1;
    }
}

#[inline]
pub(super) fn withdraw(fight: &mut Fight, who: Id) {
    if fight.condition(who).foe.is_some() {
        engage(fight, who, None);
    }
    if std::mem::take(&mut fight.condition_mut(who).pressed_by) > 0 {
        for status in fight
            .status
            .iter_mut()
            .filter(|status| status.condition.foe == Some(who))
        {
            status.condition.foe = None;
        }
    }
}
