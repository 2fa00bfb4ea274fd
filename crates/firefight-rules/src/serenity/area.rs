//! A spray and a grenade: one attack roll, for everyone caught.

use firefight_dice::{Ask, Dice, Key};

use super::attack::{dice, difficulty, judge, verdict};
use super::body::SUPPRESSED;
use super::condition::Harm;
use super::kit::Arm;
use super::narrate::Step;
use super::test::{self, Success, attack_roll};
use super::wound::{damage_dice, strike};
use super::{Attack, Fight, SerenityHouse, defense};
use crate::{Harms, Id, Source};

/// A roll that all of the targets share.
///
/// It is made inside the first wanted target's stage, and kept only if another is wanted. The enumerator
/// wants only one, so it merges every total down to a few answers before it works out any wound.
struct SharedRoll<T> {
    kept: Option<T>,
    last_wanted: Option<Id>,
}

impl<T: Key> SharedRoll<T> {
    fn new<C: Source<SerenityHouse>>(attack: &Attack, c: &C) -> Self {
        Self {
            kept: None,
            last_wanted: attack
                .targets
                .iter()
                .copied()
                .rfind(|&target| c.follows(target)),
        }
    }

    /// What the roll means for one target.
    fn read<C: Source<SerenityHouse>, S: Key>(
        &mut self,
        target: Id,
        roll: impl Fn(&mut C) -> Result<T, C::Pause>,
        meaning: impl Fn(T, &mut C) -> Result<S, C::Pause>,
        c: &mut C,
    ) -> Result<S, C::Pause> {
        let earlier = self.kept;
        let is_wanted_again = self.last_wanted != Some(target);
        let (kept, value) = c.stage(|c| {
            let rolled = earlier.map_or_else(|| c.stage(&roll), Ok)?;
            Ok((is_wanted_again.then_some(rolled), meaning(rolled, c)?))
        })?;
        self.kept = kept;
        Ok(value)
    }
}

/// An attack roll, after any plot points that would bring it to `wanted`.
fn boosted_roll<C: Source<SerenityHouse>>(
    fight: &Fight,
    attacker: Id,
    dice: Dice,
    wanted: i32,
    c: &mut C,
) -> Result<Option<i32>, C::Pause> {
    attack_roll(fight, attacker, dice, c)?
        .map(|total| test::boost(fight, attacker, total, wanted, c))
        .transpose()
}

#[inline(never)]
pub(super) fn spray<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    harms: &mut Harms<SerenityHouse>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let least = fight.rules.automatic.spray_difficulty;
    let dice = dice(fight, attack, arm, None, c);
    let mut shared = SharedRoll::new(attack, c);
    for &target in &attack.targets {
        if !c.follows(target) {
            continue;
        }
        let harm = c.behind_screen(fight.screen_for_bystander(attack, target), |c| {
            let (kind, guard) = defense::declare(fight, attack, arm, target, c)?;
            let meaning = |total: Option<i32>, c: &mut C| {
                let Some(total) = total.filter(|&total| total >= least) else {
                    c.tell(Step::SprayFails { target });
                    return Ok((Success::Failure, false));
                };
                let success = c.stage(|c| {
                    let defense = defense::roll(fight, attack, target, kind, total, c)?;
                    Ok(verdict(
                        fight,
                        attack,
                        target,
                        dice,
                        Some(total),
                        ("defense", defense),
                        c,
                    ))
                })?;
                Ok((success, is_suppressed(fight, target, total, c)?))
            };
            let roll = |c: &mut C| boosted_roll(fight, attack.attacker, dice, least, c);
            let (success, suppressed) = shared.read(target, roll, meaning, c)?;
            let harm = strike(
                fight,
                attack,
                arm,
                damage_dice(fight, attack, arm),
                target,
                success,
                c,
            )?;
            Ok(Harm {
                effects: harm.effects | if suppressed { SUPPRESSED } else { 0 },
                guard,
                ..harm
            })
        })?;
        harms.push((target, harm));
    }
    Ok(())
}

fn is_suppressed<C: Source<SerenityHouse>>(
    fight: &Fight,
    target: Id,
    attack_roll: i32,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let person = &fight.cast[target.index()].person;
    if person.player || person.fearless || !fight.is_standing(target) {
        return Ok(false);
    }
    let willpower = fight.sheet(target).willpower;
    let discipline = fight.kit(target).discipline;
    c.basis(format_args!(
        "willpower {willpower}, discipline {discipline}"
    ));
    let suppressed = c.total(
        Ask::new(target, "nerve"),
        willpower.with_skill(discipline, 0),
    )? <= attack_roll;
    if suppressed {
        c.tell(Step::Suppressed { target });
    }
    Ok(suppressed)
}

#[inline(never)]
pub(super) fn grenade<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    blast: i32,
    harms: &mut Harms<SerenityHouse>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (Some(&centre), Some(increment)) = (attack.targets.first(), arm.increment()) else {
        return Ok(());
    };
    let (kind, guard) = defense::declare(fight, attack, arm, centre, c)?;
    let dice = dice(fight, attack, arm, Some((centre, kind)), c);
    if dice == Dice::NONE {
        attack_roll(fight, attack.attacker, dice, c)?;
        return judge(fight, attack, centre, dice, None, ("", 0), c).map(drop);
    }
    harms.push((
        centre,
        Harm {
            guard,
            ..Harm::default()
        },
    ));
    let (_, difficulty) = difficulty(fight, attack, increment, centre);
    let mut landing = SharedRoll::new(attack, c);
    for (&target, offset) in attack.targets.iter().zip(&attack.offsets) {
        if !c.follows(target) {
            continue;
        }
        // The damage dice that reach them, if any do.
        let reaching = |shift: i32, c: &mut C| {
            let feet = offset.from(shift);
            let fewer = ((feet / f64::from(blast)).ceil() as usize).saturating_sub(1);
            let damage = Some(arm.damage[0].without(fewer))
                .filter(|&damage| fewer == 0 || damage != Dice::NONE);
            if damage.is_some() {
                c.tell(Step::Caught {
                    target,
                    feet: feet.round() as i32,
                });
            }
            Ok(damage)
        };
        let roll = |c: &mut C| throw(fight, attack.attacker, dice, difficulty, c);
        if let Some(damage) = landing.read(target, roll, reaching, c)? {
            let harm = c.behind_screen(fight.screen_for_bystander(attack, target), |c| {
                strike(fight, attack, arm, damage, target, Success::Ordinary, c)
            })?;
            harms.push((target, harm));
        }
    }
    Ok(())
}

/// How far along the line a grenade lands from its mark.
fn throw<C: Source<SerenityHouse>>(
    fight: &Fight,
    attacker: Id,
    dice: Dice,
    difficulty: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let total = boosted_roll(fight, attacker, dice, difficulty, c)?;
    let short = total.map_or((difficulty - dice.count()).max(1), |total| {
        (difficulty - total).max(0)
    });
    let feet = short * fight.rules.grenade.feet_per_point_missed;
    c.tell(Step::Lands {
        attacker,
        difficulty,
        feet,
    });
    let back =
        feet > 0 && c.total(Ask::new(attacker, "direction of scatter"), Dice::of(1, 2))? == 1;
    Ok(if back { -feet } else { feet })
}
