//! The attack roll: a shot against its range, a blow against a defense, a spray, a grenade.

use firefight_dice::{Ask, Dice};

use super::body::{SUPPRESSED, WEAPON_ARM};
use super::condition::{AllOut, Defense, Harm, Pace};
use super::declare::{Fire, Stance, arm};
use super::kit::{Arm, Style};
use super::narrate::Step;
use super::test::{self, Success, attack_roll};
use super::wound::{damage_dice, strike};
use super::{Attack, Fight, Serenity, defense, turn};
use crate::{Harms, Id, Source};

#[inline(always)]
pub(super) fn resolve<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<Serenity>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (attacker, arm) = (attack.attacker, arm(fight, attack));
    if C::TRACES {
        let named = if attack.manner.fire == Fire::Spray { attack.targets.len() } else { attack.targets.len().min(1) };
        let (targets, fire) = (attack.targets[..named].to_vec(), attack.manner.fire);
        c.tell(Step::Declared { attacker, targets, weapon: attack.weapon, rounds: attack.rounds, fire });
    }
    let had = fight.condition(attacker).plot_points;
    let mut points = had;
    match arm.style {
        _ if attack.manner.fire == Fire::Spray => spray(fight, attack, arm, &mut points, harms, c)?,
        Style::Grenade { blast, .. } => grenade(fight, attack, arm, blast, &mut points, harms, c)?,
        _ => {
            for &target in &attack.targets {
                if c.follows(target) {
                    harms.push((target, single(fight, attack, arm, target, &mut points, c)?));
                }
            }
        }
    }
    if C::TRACES && points != had {
        harms.push((attacker, Harm { plot_points: (had - points) as u8, ..Harm::default() }));
    }
    Ok(())
}

#[inline(always)]
fn single<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Id,
    points: &mut i32,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (kind, guard) = defense::declare(fight, attack, arm, target, c)?;
    let had = fight.condition(target).plot_points;
    let mut their_points = had;
    let dice = dice(fight, attack, arm, Some((target, kind)), c);
    let success = c.stage(
        #[inline(always)]
        |c| {
            let total = attack_roll(attack.attacker, dice, points, c)?;
            let against = match (arm.increment(), total) {
                (Some(increment), _) => difficulty(fight, attack, increment, target),
                (None, Some(total)) => {
                    ("defense", defense::roll(fight, attack, target, kind, total, &mut their_points, c)?)
                }
                (None, None) => ("defense", 0),
            };
            judge(fight, attack, target, dice, total, against, points, c)
        },
    )?;
    let harm = strike(fight, attack, arm, damage_dice(fight, attack, arm), target, success, &mut their_points, c)?;
    Ok(Harm { guard, plot_points: (had - their_points) as u8, ..harm })
}

/// Sets an attack roll against its difficulty, once the attacker has had the chance to raise it.
#[inline(always)]
#[expect(clippy::too_many_arguments)]
fn judge<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    dice: Dice,
    total: Option<i32>,
    (against, difficulty): (&str, i32),
    points: &mut i32,
    c: &mut C,
) -> Result<Success, C::Pause> {
    let (rules, attacker) = (&*fight.rules, attack.attacker);
    let wanted = |total| if total < difficulty { difficulty } else { difficulty + rules.attack.extraordinary_by };
    let total = total.map(|total| test::boost(attacker, total, wanted(total), points, c)).transpose()?;
    let success = Success::of(rules, total, difficulty);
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
    Ok(success)
}

#[inline(always)]
fn difficulty<'a>(fight: &'a Fight, attack: &Attack, increment: i32, target: Id) -> (&'a str, i32) {
    let range = &fight.rules.range;
    match band(fight, attack, increment, target).checked_sub(1).map(|band| &range.bands[band]) {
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

#[inline(never)]
fn spray<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    points: &mut i32,
    harms: &mut Harms<Serenity>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (attacker, least) = (attack.attacker, fight.rules.automatic.spray_difficulty);
    let dice = dice(fight, attack, arm, None, c);
    // The one attack roll is made inside the first wanted target's stage. The enumerator wants only one
    // target, so it merges every total down to two answers before it works out any wound.
    let mut shared = None;
    for &target in &attack.targets {
        if !c.follows(target) {
            continue;
        }
        let (kind, guard) = defense::declare(fight, attack, arm, target, c)?;
        let (had, earlier) = (fight.condition(target).plot_points, shared);
        let mut their_points = had;
        let (success, suppressed) = c.stage(|c| {
            let total = match earlier {
                Some(total) => total,
                None => attack_roll(attacker, dice, points, c)?
                    .map(|total| test::boost(attacker, total, least, points, c))
                    .transpose()?,
            };
            shared = Some(total);
            let Some(total) = total.filter(|&total| total >= least) else {
                c.tell(Step::SprayFails { target });
                return Ok((Success::Failure, false));
            };
            let success = c.stage(|c| {
                let defense = defense::roll(fight, attack, target, kind, total, &mut their_points, c)?;
                judge(fight, attack, target, dice, Some(total), ("defense", defense), &mut 0, c)
            })?;
            Ok((success, is_suppressed(fight, target, total, c)?))
        })?;
        let harm = strike(fight, attack, arm, damage_dice(fight, attack, arm), target, success, &mut their_points, c)?;
        let effects = harm.effects | if suppressed { SUPPRESSED } else { 0 };
        harms.push((target, Harm { effects, guard, plot_points: (had - their_points) as u8, ..harm }));
    }
    Ok(())
}

fn is_suppressed<C: Source<Serenity>>(
    fight: &Fight,
    target: Id,
    attack_roll: i32,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let person = &fight.cast[target.index()].person;
    if person.player || person.fearless || !fight.is_standing(target) {
        return Ok(false);
    }
    let (willpower, discipline) = (fight.sheet(target).willpower, fight.kit(target).discipline);
    c.basis(format_args!("willpower {willpower}, discipline {discipline}"));
    let suppressed = c.total(Ask::new(target, "nerve"), willpower.with_skill(discipline, 0))? <= attack_roll;
    if suppressed {
        c.tell(Step::Suppressed { target });
    }
    Ok(suppressed)
}

#[inline(never)]
fn grenade<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    blast: i32,
    points: &mut i32,
    harms: &mut Harms<Serenity>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (attacker, Some(&centre), Some(increment)) = (attack.attacker, attack.targets.first(), arm.increment()) else {
        return Ok(());
    };
    let (kind, guard) = defense::declare(fight, attack, arm, centre, c)?;
    let dice = dice(fight, attack, arm, Some((centre, kind)), c);
    if dice == Dice::NONE {
        attack_roll(attacker, dice, points, c)?;
        return judge(fight, attack, centre, dice, None, ("", 0), points, c).map(drop);
    }
    let shift = c.stage(|c| {
        let (_, difficulty) = difficulty(fight, attack, increment, centre);
        let total = attack_roll(attacker, dice, points, c)?
            .map(|total| test::boost(attacker, total, difficulty, points, c))
            .transpose()?;
        let short = total.map_or((difficulty - dice.count()).max(1), |total| (difficulty - total).max(0));
        let feet = short * fight.rules.grenade.feet_per_point_missed;
        c.tell(Step::Lands { attacker, difficulty, feet });
        let back = feet > 0 && c.total(Ask::new(attacker, "direction of scatter"), Dice::of(1, 2))? == 1;
        Ok(if back { -feet } else { feet })
    })?;
    harms.push((centre, Harm { guard, ..Harm::default() }));
    for (&target, offset) in attack.targets.iter().zip(&attack.offsets) {
        let feet = offset.from(shift);
        let fewer = ((feet / f64::from(blast)).ceil() as usize).saturating_sub(1);
        let damage = arm.damage[0].without(fewer);
        if !c.follows(target) || (fewer > 0 && damage == Dice::NONE) {
            continue;
        }
        c.tell(Step::Caught { target, feet: feet.round() as i32 });
        let had = if target == attacker { *points } else { fight.condition(target).plot_points };
        let mut left = had;
        let harm = strike(fight, attack, arm, damage, target, Success::Ordinary, &mut left, c)?;
        harms.push((target, Harm { plot_points: (had - left) as u8, ..harm }));
    }
    Ok(())
}

/// The attacker's dice, after every step. A spray has no one target to take steps from.
#[inline(always)]
fn dice<C: Source<Serenity>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Option<(Id, Defense)>,
    c: &mut C,
) -> Dice {
    let (rules, manner, me) = (&*fight.rules, &attack.manner, fight.condition(attack.attacker));
    let table = &rules.steps;
    c.basis(format_args!("{} {}, {} {}", arm.attribute.name, arm.attribute.die, arm.skill.name, arm.skill.die));
    let mut steps = defense::hindrance(fight, attack.attacker, c)
        + c.modifier("off hand", i32::from(manner.off_hand | me.has(WEAPON_ARM)) * table.attacker.off_hand)
        + c.modifier("several actions", turn::action_steps(rules, &me.turn, attack.actions, 1))
        + c.modifier("all out", i32::from(manner.all_out | (me.turn.all_out == AllOut::Attack)) * rules.turn.all_out);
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
        steps += c.modifier("aim", (manner.aim.unwrap_or(me.aim.into()) * table.aim.per_turn).min(table.aim.most));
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
fn target_steps<C: Source<Serenity>>(fight: &Fight, attack: &Attack, target: Id, defense: Defense, c: &mut C) -> i32 {
    let (table, them, stance) = (&fight.rules.steps.target, fight.condition(target), attack.manner.stance);
    let prone = stance.map_or(them.is_prone(), |stance| stance == Stance::Prone);
    let far = fight.range(attack, target) > fight.rules.range.point_blank.feet;
    let moving = match (stance, them.turn.pace) {
        (Some(Stance::Hustling), _) | (None, Pace::Hustling) => c.modifier("target hustling", table.hustling),
        (Some(Stance::Running), _) | (None, Pace::Running) => c.modifier("target running", table.running),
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
