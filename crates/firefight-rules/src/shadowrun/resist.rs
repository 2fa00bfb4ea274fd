//! From a hit to a wound: staging, barriers, armor, and Drain.

use firefight_dice::Ask;

use super::condition::Harm;
use super::damage::{DamageCode, DamageLevel, Drain, Track, Wound};
use super::kit::{Arm, Style};
use super::narrate::Step;
use super::scene::stops;
use super::sheet::Load;
use super::test::test;
use super::{Attack, Fight, ShadowrunHouse};
use crate::{Id, Source, Stop};

/// A hit, before it is staged.
pub(super) struct Blow<'a> {
    pub arm: &'a Arm,
    pub code: DamageCode,
    /// The Barrier Rating in its way.
    pub barrier: Option<i32>,
    /// The GM's extra resistance dice.
    pub bonus: i32,
}

#[inline(always)]
pub(super) fn land<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    blow: &Blow,
    victim: Id,
    levels: i32,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (rules, sheet, kit, base) = (
        &*fight.rules,
        fight.sheet(victim),
        fight.kit(victim),
        blow.code,
    );
    let past_deadly = (base.level as i32 + levels - DamageLevel::Deadly as i32).max(0);
    let code = DamageCode {
        power: base.power + past_deadly * rules.test.power_per_level,
        level: base.level.staged(levels),
        ..base
    };
    c.tell(Step::Staged {
        from: base,
        to: code,
    });

    let (style, load) = (blow.arm.style, blow.arm.load);
    let ballistic = code.track == Track::Physical
        && matches!(style, Style::Firearm | Style::Grenade)
        && load != Load::Flechette;
    let hardened = if ballistic {
        kit.hardened.ballistic
    } else {
        kit.hardened.impact
    };
    let stopped_by = match blow.barrier {
        Some(rating) if stops(rules, rating, code.power) => Some(("barrier", rating)),
        _ if hardened > 0
            && code.power <= hardened
            && !matches!(style, Style::CombatSpell { .. }) =>
        {
            Some(("hardened armor", hardened))
        }
        _ => None,
    };
    if let Some((by, rating)) = stopped_by {
        c.tell(Step::Stopped {
            victim,
            by,
            rating,
            power: code.power,
        });
        return Ok(Harm {
            hit: true,
            ..Harm::default()
        });
    }

    let own = match style {
        Style::CombatSpell { mana: true } => c.dice("willpower", sheet.willpower),
        Style::CombatSpell { mana: false } => c.dice("body", sheet.body),
        _ if code.track == Track::Stun => {
            c.dice("body", sheet.body) + c.dice("impact armor", kit.armor.impact)
        }
        _ if !ballistic => c.dice("impact armor", kit.armor.impact),
        _ if load == Load::Apds => c.dice(
            "ballistic armor against APDS",
            kit.armor.ballistic / rules.ammunition.apds_armor_divisor,
        ),
        _ => c.dice("ballistic armor", kit.armor.ballistic),
    };
    let dice = own + c.dice("barrier", blow.barrier.unwrap_or(0)) + c.dice("GM", blow.bonus);
    let number = c.modifier("Power", code.power);
    let wound = reduce(
        fight,
        Ask::blind(victim, "resistance"),
        dice,
        number,
        Wound {
            level: code.level,
            track: code.track,
        },
        c,
    )?;
    c.tell(Step::Wounded {
        victim,
        wound,
        drain: false,
    });
    Ok(Harm::of(rules, wound, true))
}

#[inline(always)]
fn reduce<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: i32,
    number: i32,
    wound: Wound,
    c: &mut C,
) -> Result<Wound, C::Pause> {
    let rules = &*fight.rules;
    let number = number
        + if rules.injury_on_resistance {
            c.modifier("injury", fight.condition(ask.who).injury(rules))
        } else {
            0
        };
    let level = c.stage(|c| {
        Ok(wound
            .level
            .staged(-rules.levels(test(fight, ask, dice, number, c)?)))
    })?;
    Ok(Wound { level, ..wound })
}

#[inline(never)]
pub(super) fn drain<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    drain: Drain,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (caster, force, sheet) = (
        attack.attacker,
        attack.manner.code.power,
        fight.sheet(attack.attacker),
    );
    let track = if force > sheet.magic {
        Track::Physical
    } else {
        Track::Stun
    };
    let dice = c.dice("willpower", sheet.willpower) + c.dice("GM", attack.manner.drain_bonus);
    let number = c.modifier("half Force", force / 2) + c.modifier("spell", drain.modifier);
    let wound = reduce(
        fight,
        Ask::new(caster, "Drain"),
        dice,
        number,
        Wound {
            level: drain.level,
            track,
        },
        c,
    )?;
    c.tell(Step::Wounded {
        victim: caster,
        wound,
        drain: true,
    });
    Ok(Harm::of(&fight.rules, wound, false))
}

/// A fall or a fire. It is resisted as a blow in melee is.
pub(super) fn hazard<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    victim: Id,
    damage: &str,
    resisted: bool,
    c: &mut C,
) -> Result<Harm, Stop<C::Pause>> {
    let code = damage
        .parse::<DamageCode>()
        .map(|code| code.wielded(fight.sheet(victim).strength));
    if !resisted {
        let wound = damage.parse().or_else(|_| {
            code.map(|code| Wound {
                level: code.level,
                track: code.track,
            })
        })?;
        c.tell(Step::Wounded {
            victim,
            wound,
            drain: false,
        });
        return Ok(Harm::of(&fight.rules, wound, true));
    }
    let arm = super::defense::parrying_arm(fight, victim);
    land(
        fight,
        &Blow {
            arm,
            code: code?,
            barrier: None,
            bonus: 0,
        },
        victim,
        0,
        c,
    )
    .map_err(Stop::Paused)
}
