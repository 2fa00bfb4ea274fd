//! The attack roll: a shot against its range, and a blow against a defense.

use firefight_dice::Dice;

use super::body::WEAPON_ARM;
use super::condition::{AllOut, Defense, Harm, Pace};
use super::declare::{Fire, Stance, arm};
use super::kit::{Arm, Style};
use super::narrate::Step;
use super::test::{self, Success, attack_roll};
use super::wound::{damage_dice, strike};
use super::{Attack, Fight, SerenityHouse, area, defense, turn};
use crate::{Harms, Id, Source};

#[inline(always)]
pub(super) fn resolve<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<SerenityHouse>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (attacker, arm) = (attack.attacker, arm(fight, attack));
    if C::TRACES {
        let named = if attack.manner.fire == Fire::Spray {
            attack.targets.len()
        } else {
            attack.targets.len().min(1)
        };
        let (targets, fire) = (attack.targets[..named].to_vec(), attack.manner.fire);
        c.tell(Step::Declared {
            attacker,
            targets,
            weapon: attack.weapon,
            rounds: attack.rounds,
            fire,
        });
    }

    match arm.style {
        _ if attack.manner.fire == Fire::Spray => area::spray(fight, attack, arm, harms, c)?,
        Style::Grenade { blast, .. } => area::grenade(fight, attack, arm, blast, harms, c)?,
        _ => {
            for &target in &attack.targets {
                if c.follows(target) {
                    harms.push((target, single(fight, attack, arm, target, c)?));
                }
            }
        }
    }

    Ok(())
}

#[inline(always)]
fn single<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Id,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (kind, guard) = defense::declare(fight, attack, arm, target, c)?;

    let dice = dice(fight, attack, arm, Some((target, kind)), c);
    let success = c.stage(
        #[inline(always)]
        |c| {
            let total = attack_roll(fight, attack.attacker, dice, c)?;
            let against = match (arm.increment(), total) {
                (Some(increment), _) => difficulty(fight, attack, increment, target),
                (None, Some(total)) => (
                    "defense",
                    defense::roll(fight, attack, target, kind, total, c)?,
                ),
                (None, None) => ("defense", 0),
            };
            judge(fight, attack, target, dice, total, against, c)
        },
    )?;
    let harm = strike(
        fight,
        attack,
        arm,
        damage_dice(fight, attack, arm),
        target,
        success,
        c,
    )?;
    Ok(Harm { guard, ..harm })
}

/// Sets an attack roll against its difficulty, once the attacker has had the chance to raise it.
#[inline(always)]
pub(super) fn judge<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    dice: Dice,
    total: Option<i32>,
    (against, difficulty): (&str, i32),
    c: &mut C,
) -> Result<Success, C::Pause> {
    let wanted = |total| {
        if total < difficulty {
            difficulty
        } else {
            difficulty + fight.rules.attack.extraordinary_by
        }
    };
    let total = total
        .map(|total| test::boost(fight, attack.attacker, total, wanted(total), c))
        .transpose()?;
    Ok(verdict(
        fight,
        attack,
        target,
        dice,
        total,
        (against, difficulty),
        c,
    ))
}

/// How well an attack roll does against its difficulty.
#[inline(always)]
pub(super) fn verdict<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    dice: Dice,
    total: Option<i32>,
    (against, difficulty): (&str, i32),
    c: &mut C,
) -> Success {
    let attacker = attack.attacker;
    let success = Success::of(&fight.rules, total, difficulty);
    if C::TRACES {
        c.tell(Step::Judged {
            attacker,
            target,
            total,
            impossible: dice == Dice::NONE,
            against: against.into(),
            difficulty,
            success,
        });
    }
    success
}

#[inline(always)]
pub(super) fn difficulty<'a>(
    fight: &'a Fight,
    attack: &Attack,
    increment: i32,
    target: Id,
) -> (&'a str, i32) {
    let range = &fight.rules.range;
    match band(fight, attack, increment, target)
        .checked_sub(1)
        .map(|band| &range.bands[band])
    {
        Some(band) => (&band.name, band.difficulty),
        None => ("point blank", range.point_blank.difficulty),
    }
}

/// 0 for point blank, and then the bands from 1. Only a forced shot is past the last.
#[inline(always)]
pub(super) fn band(fight: &Fight, attack: &Attack, increment: i32, target: Id) -> usize {
    let (range, distance) = (&fight.rules.range, fight.range(attack, target));
    match distance {
        _ if distance <= range.point_blank.feet => 0,
        _ if distance <= increment => 1,
        _ => ((distance as u32).div_ceil(increment as u32) as usize).min(range.bands.len()),
    }
}

/// The attacker's dice, after every step. A spray has no one target to take steps from.
#[inline(always)]
pub(super) fn dice<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Option<(Id, Defense)>,
    c: &mut C,
) -> Dice {
    let (rules, manner, me) = (
        &*fight.rules,
        &attack.manner,
        fight.condition(attack.attacker),
    );
    let table = &rules.steps;
    c.basis(format_args!(
        "{} {}, {} {}",
        arm.attribute.name, arm.attribute.die, arm.skill.name, arm.skill.die
    ));
    let mut steps = defense::hindrance(fight, attack.attacker, c)
        + c.modifier(
            "off hand",
            i32::from(manner.off_hand | me.has(WEAPON_ARM)) * table.attacker.off_hand,
        )
        + c.modifier(
            "several actions",
            turn::action_steps(rules, &me.turn, attack.actions, 1),
        )
        + c.modifier(
            "all out",
            i32::from(manner.all_out | (me.turn.all_out == AllOut::Attack)) * rules.turn.all_out,
        );
    steps += match manner.pace.unwrap_or(me.turn.pace) {
        Pace::Still => 0,
        Pace::Hustling => c.modifier("hustling", table.attacker.hustling),
        Pace::Running => c.modifier("running", table.attacker.running),
    };
    for (name, value) in &manner.fixed {
        steps += c.modifier(name, *value);
    }
    let shot = arm.increment().is_some();
    if shot && manner.fire != Fire::Auto {
        steps += c.modifier(
            "aim",
            (manner.aim.unwrap_or(me.aim.into()) * table.aim.per_turn).min(table.aim.most),
        );
    }
    if let Some((target, defense)) = target {
        steps += defense::cover(fight, attack, target, 1, c);
        if shot {
            steps += target_steps(fight, attack, target, defense, c);
        }
    }
    arm.attribute.die.with_skill(arm.skill.die, steps)
}

/// What the target of a shot is doing.
#[inline(always)]
fn target_steps<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    defense: Defense,
    c: &mut C,
) -> i32 {
    let (table, them, stance) = (
        &fight.rules.steps.target,
        fight.condition(target),
        attack.manner.stance,
    );
    let prone = stance.map_or(them.is_prone(), |stance| stance == Stance::Prone);
    let far = fight.range(attack, target) > fight.rules.range.point_blank.feet;
    let moving = match (stance, them.turn.pace) {
        (Some(Stance::Hustling), _) | (None, Pace::Hustling) => {
            c.modifier("target hustling", table.hustling)
        }
        (Some(Stance::Running), _) | (None, Pace::Running) => {
            c.modifier("target running", table.running)
        }
        _ => 0,
    };
    moving
        + c.modifier("target prone", i32::from(prone & far) * table.prone)
        + match defense {
            Defense::Dodge => c.modifier("target dodging", table.dodging),
            Defense::Unaware => c.modifier("target unaware", table.unaware),
            Defense::Innate | Defense::Block => 0,
        }
}
