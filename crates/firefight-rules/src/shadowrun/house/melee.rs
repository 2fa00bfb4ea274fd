//! Who is in melee with whom. Counted as it changes, so that no attack scans the cast.

use super::rule_set::Fight;
use crate::Id;

/// The foes in melee with someone.
#[inline]
pub(super) fn foes_upon(fight: &Fight, who: Id) -> i32 {
    let condition = fight.condition(who);
    let has_a_foe_besides = condition
        .foe
        .is_some_and(|foe| fight.condition(foe).foe != Some(who));
    i32::from(condition.pressed_by) + i32::from(has_a_foe_besides)
}

/// The attacker's friends in this melee, less the target's.
#[inline]
pub(super) fn friends(fight: &Fight, attacker: Id, target: Id) -> i32 {
    let others_upon = |who: Id, but: Id| {
        i32::from(fight.condition(who).pressed_by)
            - i32::from(fight.condition(but).foe == Some(who))
    };
    fight
        .rules
        .friends_that_count(others_upon(target, attacker) - others_upon(attacker, target))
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
