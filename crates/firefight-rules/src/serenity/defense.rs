//! What a target does about an attack, and the roll that it gives them in melee or under a spray.

use firefight_dice::{Ask, Topic};

use super::condition::{AllOut, Defense};
use super::declare::Fire;
use super::kit::{Arm, Style};
use super::ladder::DieStep;
use super::{Attack, Fight, SerenityHouse, test, turn};
use crate::{Id, Source};

/// A target's defense, and the same again if it is a new action for them.
#[inline(always)]
pub(super) fn declare<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Id,
    c: &mut C,
) -> Result<(Defense, Defense), C::Pause> {
    let status = &fight.status[target.index()];
    let (them, melee) = (&status.condition, arm.increment().is_none());
    if !status.standing || them.stunned > 0 {
        return Ok((Defense::Unaware, Defense::Innate));
    }
    if !fight.clock.is_running() {
        return Ok((attack.manner.defense.unwrap_or_default(), Defense::Innate));
    }
    let held = if them.guard.1 == fight.clock.turn {
        them.guard.0
    } else {
        Defense::Innate
    };
    let works = |kind: Defense| kind != Defense::Block || melee;
    let kind = match (attack.manner.defense, them.defense) {
        (Some(stated), _) => stated,
        _ if held != Defense::Innate && works(held) => held,
        _ if them.turn.all_out == AllOut::Attack => Defense::Innate,
        (None, Some(order)) => {
            if works(order) {
                order
            } else {
                Defense::Innate
            }
        }
        (None, None) => {
            let usual = if status.wary {
                worthwhile(fight, attack, arm, target)
            } else {
                Defense::Innate
            };
            let options = &Defense::WORDS[..if melee { 3 } else { 2 }];
            let words = || options.iter().map(|&word| word.into()).collect();
            Defense::ALL[c.choose(
                Ask::new(target, "which defense"),
                Topic::Defense,
                usual as usize,
                words,
            )?]
        }
    };
    Ok((
        kind,
        if kind == held || kind == Defense::Unaware {
            Defense::Innate
        } else {
            kind
        },
    ))
}

/// A dodge or block, if the steps that it takes from this attack outweigh the step that it costs their own.
#[inline]
fn worthwhile(fight: &Fight, attack: &Attack, arm: &Arm, target: Id) -> Defense {
    let (kit, steps) = (fight.kit(target), &fight.rules.steps);
    let (kind, gain) = match arm.style {
        Style::Gun { .. } | Style::Grenade { .. } if attack.manner.fire != Fire::Spray => {
            (Defense::Dodge, -steps.target.dodging)
        }
        Style::Bare | Style::Melee if kit.blocks_with.die > kit.athletics => {
            (Defense::Block, kit.blocks_with.die.size() / 2)
        }
        _ => (Defense::Dodge, kit.athletics.size() / 2),
    };
    if gain * arm.threat() * attack.manner.factor > -steps.attacker.extra_action * kit.threat {
        kind
    } else {
        Defense::Innate
    }
}

/// The steps that wounds and armor take from an attack or a defense.
#[inline(always)]
pub(super) fn hindrance<C: Source<SerenityHouse>>(fight: &Fight, who: Id, c: &mut C) -> i32 {
    let kit = fight.kit(who);
    c.modifier(
        "wounded",
        i32::from(fight.condition(who).wounds >= kit.wounded_at)
            * fight.rules.steps.attacker.wounded,
    ) + c.modifier("armor", kit.armor_steps)
}

/// The steps that the target's cover is worth, times `sign`.
#[inline(always)]
pub(super) fn cover<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    sign: i32,
    c: &mut C,
) -> i32 {
    let row = attack
        .manner
        .cover
        .unwrap_or_else(|| fight.condition(target).cover_shown(&fight.rules));
    match row.and_then(|row| fight.rules.steps.cover.get_index(row.into())) {
        Some((name, steps)) => c.modifier(format_args!("{name} cover"), sign * steps),
        None => 0,
    }
}

/// The number that an attack of `against` must equal.
#[inline]
pub(super) fn roll<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    kind: Defense,
    against: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let (rules, kit, them) = (&*fight.rules, fight.kit(target), fight.condition(target));
    let (why, skill_name, skill) = match kind {
        Defense::Unaware => return Ok(rules.attack.least_defense),
        Defense::Innate => ("innate defense", "", DieStep::NONE),
        Defense::Dodge => ("dodge", "athletics", kit.athletics),
        Defense::Block => ("block", kit.blocks_with.name.as_str(), kit.blocks_with.die),
    };
    let agility = fight.sheet(target).agility;
    c.basis(format_args!("agility {agility}"));
    if kind != Defense::Innate {
        c.basis(format_args!("{skill_name} {skill}"));
    }
    let declared = kind != Defense::Innate && them.turn.guarded && them.guard.1 == fight.clock.turn;
    let steps = hindrance(fight, target, c)
        + if attack.manner.fire == Fire::Spray {
            cover(fight, attack, target, -1, c)
        } else {
            0
        }
        + c.modifier(
            "several actions",
            if declared {
                turn::action_steps(rules, &them.turn, None, 0)
            } else {
                0
            },
        )
        + c.modifier(
            "all out",
            if them.turn.all_out == AllOut::Defense {
                rules.turn.all_out
            } else {
                0
            },
        )
        + c.modifier("GM", attack.manner.defense_modifier);
    let total = test::roll(
        fight,
        Ask::new(target, why),
        agility.with_skill(skill, steps),
        c,
    )?;
    Ok(test::boost(fight, target, total, against + 1, c)?.max(rules.attack.least_defense))
}
