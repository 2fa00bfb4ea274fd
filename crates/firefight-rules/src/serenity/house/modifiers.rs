//! Ranged Combat and Modifiers: range gives the difficulty, and all else is steps on the attacker's
//! skill.

use std::fmt;

use firefight_dice::Working;

use super::condition::{Defense, Pace};
use super::kit::{Kit, ReadyWeapon};
use super::matchup::Matchup;
use super::options::Fire;
use super::roll::{AttackRoll, Roll};
use super::rule_set::Attack;
use super::rules::{RangeBand, Rules, row_name};

/// Past point blank, each of the weapon's range increments is one band. Only a forced shot is past
/// the last.
#[inline(always)]
pub(super) fn range_band(rules: &Rules, increment: i32, distance: i32) -> RangeBand {
    if distance <= rules.range.point_blank.feet {
        return RangeBand::PointBlank;
    }
    let increments = if distance <= increment {
        1
    } else {
        (distance as u32).div_ceil(increment as u32) as usize
    };
    RangeBand::Band(increments.min(rules.range.bands.len()) as u8 - 1)
}

/// Attribute and skill, after every step. If no die is left, the attack is impossible.
#[inline(always)]
pub(super) fn attack_roll<W: Working>(
    matchup: &Matchup,
    attack: &Attack,
    defense: Defense,
) -> AttackRoll<W> {
    let weapon = &matchup.attacker.kit.weapons[attack.weapon];
    let ReadyWeapon {
        attribute, skill, ..
    } = weapon;
    let mut working = W::default();
    working.basis(format_args!(
        "{} {}, {} {}",
        attribute.name, attribute.die, skill.name, skill.die
    ));

    let mut steps = attacker_steps(matchup, attack, &mut working);
    steps += weapon_and_surroundings(matchup.rules, attack, weapon, &mut working);
    if weapon.is_ranged() && attack.options.fire != Fire::Auto {
        let aim = &matchup.rules.steps.aim;
        steps += working.modifier(
            "aim",
            (i32::from(matchup.attacker.now.aim) * aim.per_turn).min(aim.most),
        );
    }
    // A spray is at an area, so no one target gives it steps.
    if attack.options.fire != Fire::Spray {
        steps += cover_steps(matchup, |steps| steps, &mut working);
        if weapon.is_ranged() {
            steps += target_steps(matchup, defense, &mut working);
        }
    }
    AttackRoll(Roll {
        dice: attribute.die.with_skill(skill.die, steps),
        working,
    })
}

/// The steps that wounds and armor take from an attack or a defense.
#[inline(always)]
pub(super) fn hindrance(
    rules: &Rules,
    kit: &Kit,
    is_wounded: bool,
    working: &mut impl Working,
) -> i32 {
    working.modifier(
        "wounded",
        i32::from(is_wounded) * rules.steps.attacker.wounded,
    ) + working.modifier("armor", kit.armor_steps)
}

/// How the attacker is, and what else they are doing.
#[inline(always)]
fn attacker_steps(matchup: &Matchup, attack: &Attack, working: &mut impl Working) -> i32 {
    let rules = matchup.rules;
    let table = &rules.steps.attacker;
    let attacker = matchup.attacker.now;
    let steps = hindrance(rules, matchup.attacker.kit, attacker.is_wounded, working)
        + working.modifier(
            "off hand",
            i32::from(attacker.uses_off_hand) * table.off_hand,
        )
        + working.modifier(
            "several actions",
            attacker.actions.with_attack(attack.actions).steps(rules),
        )
        + working.modifier(
            "all out",
            i32::from(attacker.is_all_out) * rules.turn.all_out,
        );
    steps
        + match attacker.pace {
            Pace::Still => 0,
            Pace::Hustling => working.modifier("hustling", table.hustling),
            Pace::Running => working.modifier("running", table.running),
        }
}

/// The weapon, the hit location aimed at, the light, the air, and the GM's own word.
#[inline(always)]
fn weapon_and_surroundings(
    rules: &Rules,
    attack: &Attack,
    weapon: &ReadyWeapon,
    working: &mut impl Working,
) -> i32 {
    let stated = &attack.options;
    let aimed_at = fmt::from_fn(|f| write!(f, "aimed at {}", stated.place.name(rules)));
    working.modifier(&weapon.name, weapon.to_hit)
        + working.modifier(aimed_at, stated.steps_for_place)
        + working.modifier(
            row_name(&rules.steps.light, stated.light.row),
            stated.light.steps,
        )
        + working.modifier(row_name(&rules.steps.air, stated.air.row), stated.air.steps)
        + working.modifier(
            "braced",
            i32::from(stated.braced) * rules.steps.attacker.braced,
        )
        + working.modifier("GM", stated.modifier)
}

/// The target's cover. `counted` says what its steps are worth to this roll.
#[inline(always)]
pub(super) fn cover_steps(
    matchup: &Matchup,
    counted: impl Fn(i32) -> i32,
    working: &mut impl Working,
) -> i32 {
    let table = &matchup.rules.steps.cover;
    match matchup
        .target
        .now
        .cover
        .and_then(|row| table.get_index(row.into()))
    {
        Some((name, &steps)) => working.modifier(format_args!("{name} cover"), counted(steps)),
        None => 0,
    }
}

/// What the target of a shot is doing.
#[inline(always)]
fn target_steps(matchup: &Matchup, defense: Defense, working: &mut impl Working) -> i32 {
    let table = &matchup.rules.steps.target;
    let target = matchup.target.now;
    let mut steps = match target.pace {
        Pace::Still => 0,
        Pace::Hustling => working.modifier("target hustling", table.hustling),
        Pace::Running => working.modifier("target running", table.running),
    };
    // Lying flat is no help at point blank.
    let is_far = matchup.distance > matchup.rules.range.point_blank.feet;
    steps += working.modifier(
        "target prone",
        i32::from(target.is_prone & is_far) * table.prone,
    );
    steps
        + match defense {
            Defense::Dodge => working.modifier("target dodging", table.dodging),
            Defense::Unaware => working.modifier("target unaware", table.unaware),
            Defense::Innate | Defense::Block => 0,
        }
}
