//! One attack, in the order of the house rules: attack, defense, staging, resistance.

use firefight_dice::Ask;
use smallvec::SmallVec;

use super::condition::{Cover, Defense, Harm, Pace};
use super::damage::DamageCode;
use super::declare::{Stance, arm, barrier, rounds_fired};
use super::defense::{self, parrying_arm};
use super::kit::{Arm, Style};
use super::narrate::Step;
use super::resist::{Blow, drain, land};
use super::rules::{ReachRule, SpellTarget};
use super::test::test;
use super::{Attack, Fight, ShadowrunHouse, blast, melee};
use crate::{Harms, Id, Source};

#[inline(always)]
pub(super) fn resolve<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<ShadowrunHouse>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (attacker, arm) = (attack.attacker, arm(fight, attack));
    if C::TRACES {
        let named = if arm.style == Style::Grenade {
            attack.targets.len().min(1)
        } else {
            attack.targets.len()
        };
        let (targets, weapon, rounds, code) = (
            attack.targets[..named].to_vec(),
            attack.weapon,
            attack.rounds,
            attack.manner.code,
        );
        c.tell(Step::Declared {
            attacker,
            targets,
            weapon,
            rounds,
            code,
        });
    }

    let mut own = match attack.targets[..] {
        [target] if !arm.area => {
            let (harm, counter) = exchange(fight, attack, arm, 0, harms, c)?;
            harms.push((target, harm));
            counter
        }
        _ if arm.area => blast::resolve(fight, attack, arm, harms, c).map(|()| Harm::default())?,
        _ => split(fight, attack, arm, harms, c)?,
    };
    if let Some(code) = arm.drain.filter(|_| c.follows(attacker)) {
        own = own.join(drain(fight, attack, code, c)?);
    }

    if own != Harm::default() {
        harms.push((attacker, own));
    }
    Ok(())
}

/// A separate attack on each target. Gives what their parries do to the attacker.
#[inline(never)]
fn split<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    harms: &mut Harms<ShadowrunHouse>,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (mut own, mut unfollowed) = (Harm::default(), SmallVec::<[usize; 8]>::new());
    for (index, &target) in attack.targets.iter().enumerate() {
        if c.follows(target) {
            let (harm, counter) = exchange(fight, attack, arm, index, harms, c)?;
            harms.push((target, harm));
            own = own.join(counter);
        } else if c.follows(attack.attacker) && arm.style == Style::Melee {
            unfollowed.push(index);
        }
    }
    // Where only the counter-blows are wanted, they can be worked out one at a time.
    let counter = |c: &mut C, nth: usize| {
        Ok(exchange(
            fight,
            attack,
            arm,
            unfollowed[nth],
            &mut Harms::<ShadowrunHouse>::new(),
            c,
        )?
        .1)
    };
    c.gather(unfollowed.len(), own, counter, Harm::join)
}

/// An even share of `whole`, with the remainder to the first.
#[inline]
pub(super) fn share(whole: i32, parts: usize, index: usize) -> i32 {
    match parts as i32 {
        1 => whole,
        parts => whole / parts + if index == 0 { whole % parts } else { 0 },
    }
}

/// One attack and its defense. Gives the harm to the target, and to the attacker from a parry.
#[inline(always)]
fn exchange<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    index: usize,
    harms: &mut Harms<ShadowrunHouse>,
    c: &mut C,
) -> Result<(Harm, Harm), C::Pause> {
    let (rules, attacker, target, parts) = (
        &*fight.rules,
        attack.attacker,
        attack.targets[index],
        attack.targets.len(),
    );
    let guard = defense::declare(fight, attack, arm.style, target, c)?;
    if !c.follows(target) && guard.kind != Defense::Parry {
        return Ok(Default::default());
    }
    let extra_rounds = share(rounds_fired(arm, attack), parts, index) - 1;
    let dice = c.dice(
        &arm.skill.name,
        attack
            .manner
            .split
            .get(index)
            .copied()
            .unwrap_or_else(|| share(arm.skill.dice, parts, index)),
    ) + c.dice("extra rounds", extra_rounds * rules.autofire.dice_per_round)
        + c.dice("GM", attack.manner.attack_bonus);
    let number = target_number(fight, attack, arm, target, c);

    let (ahead, levels) = c.stage(|c| {
        let successes = test(fight, attack_ask(fight, attack, arm), dice, number, c)?;
        let blocked = if successes > 0 || guard.kind == Defense::Parry {
            defense::roll(fight, attack, guard, extra_rounds, c)?
        } else {
            0
        };
        let net = if guard.kind == Defense::Parry {
            successes - blocked
        } else {
            (successes - blocked).max(0)
        };
        c.tell(Step::Net {
            attacker,
            target,
            net,
            defense: guard.kind,
            attempted: successes > 0,
        });
        Ok((net.signum(), rules.levels(net.abs())))
    })?;
    let (mut harm, mut counter) = (Harm::default(), Harm::default());

    if ahead > 0 && c.follows(target) {
        harm = land(
            fight,
            &blow(fight, attack, arm, target, 0),
            target,
            levels,
            c,
        )?;
    } else if ahead < 0 && c.follows(attacker) {
        let arm = parrying_arm(fight, target);
        counter = land(
            fight,
            &Blow {
                arm,
                code: arm.code,
                barrier: None,
                bonus: 0,
            },
            attacker,
            levels,
            c,
        )?;
    }

    if guard.by == target {
        harm.defense_dice = guard.dice_spent();
    } else {
        harms.push((guard.by, guard.cost()));
    }
    Ok((harm, counter))
}

#[inline]
pub(super) fn attack_ask(fight: &Fight, attack: &Attack, arm: &Arm) -> Ask {
    let blind = match arm.style {
        Style::CombatSpell { .. } => fight.rules.combat_spell_target == SpellTarget::Attribute,
        Style::Melee => fight.rules.reach == ReachRule::Both,
        _ => false,
    };
    Ask {
        blind,
        ..Ask::new(attack.attacker, "attack")
    }
}

/// The cover stated, or else what the target has, which is no help in melee.
#[inline]
pub(super) fn cover_of(fight: &Fight, attack: &Attack, arm: &Arm, target: Id) -> Cover {
    attack.manner.cover.unwrap_or(if arm.style == Style::Melee {
        Cover::None
    } else {
        fight.condition(target).cover_shown()
    })
}

#[inline(always)]
pub(super) fn blow<'a>(
    fight: &Fight,
    attack: &Attack,
    arm: &'a Arm,
    target: Id,
    falloff: i32,
) -> Blow<'a> {
    let (rules, base) = (&*fight.rules, attack.manner.code);
    let level = fight.kit(target).level_against(
        rules,
        arm,
        base.level.staged(attack.manner.called_shot.into()),
    );
    let barrier = match (cover_of(fight, attack, arm, target), arm.style) {
        (_, Style::CombatSpell { .. }) | (Cover::None | Cover::Partial, _) => None,
        (Cover::Behind(index), _) => barrier(fight, attack, index)
            .and_then(|barrier| barrier.against(rules, base, arm.edged)),
    };
    Blow {
        arm,
        code: DamageCode {
            power: base.power - falloff,
            level,
            ..base
        },
        barrier,
        bonus: attack.manner.resist_bonus,
    }
}

#[inline(always)]
pub(super) fn target_number(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    target: Id,
    c: &mut impl firefight_dice::Trace<crate::Event<ShadowrunHouse>>,
) -> i32 {
    let (rules, manner, me) = (
        &*fight.rules,
        &attack.manner,
        fight.condition(attack.attacker),
    );
    let modifiers = &rules.modifiers;
    let mut number = match arm.style {
        Style::CombatSpell { mana: true }
            if rules.combat_spell_target == SpellTarget::Attribute =>
        {
            c.modifier("Willpower", fight.sheet(target).willpower)
        }
        Style::CombatSpell { .. } if rules.combat_spell_target == SpellTarget::Attribute => {
            c.modifier("Body", fight.sheet(target).body)
        }
        _ => c.modifier("base", rules.test.base),
    };
    if arm.style == Style::Melee {
        let shorter = parrying_arm(fight, target).reach - arm.reach;
        number += c.modifier(
            "reach",
            if rules.reach == ReachRule::Both {
                shorter
            } else {
                0
            },
        );
        number += melee::attack_modifiers(fight, attack, target, c);
    } else if !arm.is_spell() {
        let distance = fight.range(attack, target);
        let band = arm.band(distance);
        number += c.modifier(
            ["short range", "medium range", "long range", "extreme range"][band],
            modifiers.range[band],
        );
        number += c.modifier(
            arm.sight.0,
            if distance <= arm.sight.2 {
                arm.sight.1
            } else {
                0
            },
        );
        number += c.modifier(
            "aim",
            manner.aim.unwrap_or(me.aim.into()).min(arm.skill.dice / 2) * modifiers.aim,
        );
        let engaged = manner
            .engaged
            .unwrap_or_else(|| melee::foes_upon(fight, attack.attacker));
        number += c.modifier("shooting in melee", engaged * modifiers.shooting_in_melee);
    }
    if !matches!(arm.style, Style::Melee | Style::CombatSpell { .. }) {
        number += match manner.pace.unwrap_or(me.phase.pace) {
            Pace::Still => 0,
            Pace::Walking => c.modifier("walking", modifiers.attacker_walking),
            Pace::Running => c.modifier("running", modifiers.attacker_running),
        };
        let ran = fight.condition(target).phase.pace == Pace::Running && fight.is_standing(target);
        number += match manner.stance.or(ran.then_some(Stance::Running)) {
            Some(Stance::Running) => c.modifier("target running", modifiers.target_running),
            Some(Stance::Stationary) => {
                c.modifier("target stationary", modifiers.target_stationary)
            }
            _ => 0,
        };
    }
    if !arm.is_spell() {
        number += c.modifier("recoil", manner.recoil.unwrap_or(me.recoil));
    }
    number += match cover_of(fight, attack, arm, target) {
        Cover::None => 0,
        Cover::Partial => c.modifier("partial cover", modifiers.partial_cover),
        Cover::Behind(_) => c.modifier("blind fire", modifiers.blind_fire),
    };
    for (name, value) in &manner.fixed {
        number += c.modifier(name, *value);
    }
    number
        + c.modifier(
            "further target",
            further_targets(fight, attack) * modifiers.further_target,
        )
        + c.modifier("injury", me.injury(rules))
        + c.modifier(
            "sustained spells",
            manner.sustained.unwrap_or(me.sustained.into()) * modifiers.sustained_spell,
        )
}

/// How often the attacker has changed targets in this phase, this attack included.
#[inline]
pub(super) fn further_targets(fight: &Fight, attack: &Attack) -> i32 {
    let (phase, target) = (
        &fight.condition(attack.attacker).phase,
        attack.targets.first().copied().unwrap_or(attack.attacker),
    );
    i32::from(phase.further_targets) + i32::from(phase.target.unwrap_or(target) != target)
}
