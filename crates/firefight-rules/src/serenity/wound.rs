//! From a hit to a wound: location, armor, DAM, Life Points and effects.

use firefight_dice::{Ask, Dice};

use super::body::{BLEEDING, CHART_DICE, OFF_ARM, PARTS, Place, STUNNED, WEAPON_ARM};
use super::condition::Harm;
use super::declare::Fire;
use super::kit::{Arm, Style};
use super::narrate::{Hit, Step};
use super::rules::{AutofireLocation, DamRule, Multipliers};
use super::test::{self, Success};
use super::{Attack, Fight, SerenityHouse};
use crate::{Id, Refusal, Source, Stop};

#[inline]
pub(super) fn damage_dice(fight: &Fight, attack: &Attack, arm: &Arm) -> Dice {
    arm.damage[usize::from(fight.condition(attack.attacker).has(WEAPON_ARM | OFF_ARM))]
}

/// One hit's dice, and what multiplies them.
#[derive(Clone, Copy)]
struct Blow {
    by: Id,
    damage: Dice,
    factor: i32,
    /// It is by bare hands that are not a martial artist's.
    bare_handed: bool,
}

/// All that one attack roll does to its target.
#[inline(always)]
pub(super) fn strike<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    damage: Dice,
    target: Id,
    success: Success,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (rules, manner, by) = (&*fight.rules, &attack.manner, attack.attacker);
    if success == Success::Failure {
        return Ok(Harm::default());
    }
    if let Some(difficulty) = arm.stun {
        return stun(fight, target, difficulty, c);
    }
    let skill = if success == Success::Extraordinary {
        rules.attack.extraordinary_factor
    } else {
        1
    };
    let factor = if rules.multipliers == Multipliers::Multiply {
        skill * manner.factor
    } else {
        skill.max(manner.factor)
    };
    let bare_handed = arm.style == Style::Bare && !fight.sheet(by).martial_artist;
    let blow = Blow {
        by,
        damage,
        factor,
        bare_handed,
    };
    let place = match rules.autofire_location {
        AutofireLocation::Once if manner.fire == Fire::Auto => {
            Place::Location(locate(fight, by, manner.place, c)?)
        }
        _ => manner.place,
    };
    let (brief, life) = (c.ignores_overkill(), fight.kit(target).life);
    // Several hits' effects, and damage past all that the target has, multiply the outcomes for little use.
    let abridged = |harm: Harm| match brief && (manner.hits > 1 || harm.loss >= life) {
        true => Harm {
            loss: harm.loss.min(life),
            effects: 0,
            ..harm
        },
        false => harm,
    };
    let join = |sum: Harm, next: Harm| abridged(sum.join(next));
    let harm = c.gather(
        manner.hits,
        Harm {
            hit: true,
            bare_handed,
            ..Harm::default()
        },
        #[inline(always)]
        |c, _| hit(fight, blow, target, place, c).map(abridged),
        join,
    )?;
    soften(fight, target, harm, c)
}

#[inline(always)]
fn locate<C: Source<SerenityHouse>>(
    fight: &Fight,
    by: Id,
    place: Place,
    c: &mut C,
) -> Result<usize, C::Pause> {
    let body = &fight.rules.body;
    c.stage(
        #[inline(always)]
        |c| {
            let region = match place {
                Place::Location(location) => return Ok(location),
                Place::Region(region) => region,
                Place::Random => {
                    let face = c.total(Ask::new(by, "region"), body.region_die)? - 1;
                    face as usize * body.charts.len() / body.region_die.highest() as usize
                }
            };
            Ok(
                body.charts[region][c.total(Ask::new(by, "hit location"), CHART_DICE)? as usize]
                    .into(),
            )
        },
    )
}

#[inline(always)]
fn hit<C: Source<SerenityHouse>>(
    fight: &Fight,
    blow: Blow,
    target: Id,
    place: Place,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let (rules, location) = (&*fight.rules, locate(fight, blow.by, place, c)?);
    let (spot, armor) = (
        &rules.body.spots[location],
        fight.kit(target).armor[location],
    );
    let rolled = c.total(Ask::new(blow.by, "damage"), blow.damage)?;
    let dam = (rolled - armor.rating).max(0) * blow.factor;
    let most = if blow.bare_handed {
        i64::from(rules.melee.bare_multiplier) * PARTS
    } else {
        i64::MAX
    };
    let multiplier = spot.multiplier.min(most);
    let possible = if blow.bare_handed {
        !BLEEDING
    } else {
        u32::MAX
    };
    // `&`, not `&&`: a branch on a die is mispredicted half the time.
    let blunt =
        (dam == 0) & !armor.rigid & (2 * rolled + i32::from(rules.blunt_at_half) > armor.rating);
    let loss = ((i64::from(dam) * multiplier + PARTS - 1) / PARTS) as i32
        + i32::from(blunt) * rules.life.blunt_trauma;
    let severity = if rules.dam == DamRule::Rolled {
        rolled
    } else {
        dam
    };
    let mut effects = spot.effects[(severity as usize).min(spot.effects.len() - 1)] & possible;
    for &(least, effect, difficulty) in &spot.resisted {
        if severity >= least
            && effect & possible != 0
            && test::shortfall(
                fight,
                Ask::new(target, "endurance"),
                fight.kit(target).endurance,
                difficulty,
                c,
            )? > 0
        {
            effects |= effect;
        }
    }
    c.tell(Step::Hit(Hit {
        target,
        location,
        rolled,
        armor: armor.rating,
        factor: blow.factor,
        dam,
        multiplier,
        blunt,
        loss,
    }));
    Ok(Harm {
        loss,
        effects,
        ..Harm::default()
    })
}

/// Plot points can buy a die off the final damage.
#[inline(always)]
fn soften<C: Source<SerenityHouse>>(
    fight: &Fight,
    target: Id,
    mut harm: Harm,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    let ask = Ask::new(target, "plot points for a die off the damage");
    let spent = if harm.loss > 0 {
        test::spend(fight, ask, c)?
    } else {
        0
    };
    if spent > 0 {
        harm.loss = (harm.loss - test::plot_die(target, spent, c)?).max(0);
    }
    c.tell(Step::Wounded {
        target,
        loss: harm.loss,
        effects: harm.effects,
    });
    Ok(harm)
}

#[inline(never)]
fn stun<C: Source<SerenityHouse>>(
    fight: &Fight,
    target: Id,
    difficulty: i32,
    c: &mut C,
) -> Result<Harm, C::Pause> {
    c.basis("vitality + willpower");
    let turns = test::shortfall(
        fight,
        Ask::new(target, "endurance"),
        fight.kit(target).endurance,
        difficulty,
        c,
    )?;
    c.tell(Step::Stun {
        target,
        difficulty,
        turns,
    });
    Ok(Harm {
        hit: true,
        stunned: turns as u8,
        effects: if turns > 0 { STUNNED } else { 0 },
        ..Harm::default()
    })
}

/// A fall or a fire: Life Points straight off, or if resisted, a hit at a random location that armor can stop.
pub(super) fn hazard<C: Source<SerenityHouse>>(
    fight: &Fight,
    victim: Id,
    damage: &str,
    resisted: bool,
    c: &mut C,
) -> Result<Harm, Stop<C::Pause>> {
    let damage: Dice = damage.parse().map_err(|why| Refusal(format!("{why}")))?;

    let harm = match resisted {
        true => hit(
            fight,
            Blow {
                by: victim,
                damage,
                factor: 1,
                bare_handed: false,
            },
            victim,
            Place::Random,
            c,
        ),
        false => c
            .total(Ask::new(victim, "damage"), damage)
            .map(|loss| Harm {
                loss,
                ..Harm::default()
            }),
    };
    harm.and_then(|harm| soften(fight, victim, harm, c))
        .map_err(Stop::Paused)
}
