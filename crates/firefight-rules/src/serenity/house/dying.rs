//! Bleeding, dying and first aid, in a fight and after it.

use firefight_dice::{Dice, Working};

use super::condition::Harm;
use super::effects::Effects;
use super::event::RuleEvent;
use super::roll::{Difficulty, Roll};
use super::rule_set::{Fight, SerenityHouse};
use super::wounds::{is_dead, is_dying};
use crate::{Id, Source};

/// An hour. Under changed rules by which nobody ever dies, whoever has lasted so long is stable.
const LONGEST_VIGIL: i32 = 1200;

#[inline(always)]
pub(super) fn bleed<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    turns: i32,
    source: &mut C,
) {
    if fight.condition(who).effects.has(Effects::BLEEDING) && !is_dead(fight, who) {
        let loss = (turns * fight.rules.life.bleeding)
            .min(short_of_death(fight, who).max(fight.rules.life.bleeding));
        source.tell(|| RuleEvent::Bleeds { who, loss });
        fight.harm(
            who,
            Harm {
                loss,
                ..Harm::default()
            },
            source,
        );
    }
}

fn short_of_death(fight: &Fight, who: Id) -> i32 {
    fight.kit(who).dead_at - fight.condition(who).wounds
}

/// Counts turns toward the next dying roll of someone who is down, and makes it if they reach it.
#[inline(always)]
pub(super) fn sink<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    turns: i32,
    source: &mut C,
) -> Result<(), C::Pause> {
    if fight.is_standing(who) || fight.condition(who).stabilised {
        return Ok(());
    }
    let between_rolls = fight.rules.life.dying_turns;
    let dying = &mut fight.condition_mut(who).dying;
    *dying = dying.saturating_add(turns as u16);
    let dying = i32::from(*dying);
    if dying >= between_rolls && dying % between_rolls == 0 {
        cling(fight, who, dying / between_rolls, source)
    } else {
        Ok(())
    }
}

/// The dying roll, for the `nth` time.
#[cold]
fn cling<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    nth: i32,
    source: &mut C,
) -> Result<(), C::Pause> {
    let life = &fight.rules.life;
    let difficulty = life.dying_difficulty + (nth - 1) * life.dying_rise;
    let mut working = C::Working::default();
    working.basis("vitality + willpower");
    let roll = Roll {
        dice: fight.kit(who).endurance,
        working,
    };
    let lives = roll.shortfall(
        fight.character(who),
        "clinging to life",
        Difficulty(difficulty),
        source,
    )? == 0;
    source.tell(|| RuleEvent::Dying {
        who,
        difficulty,
        lives,
    });
    if !lives {
        fight.harm(
            who,
            Harm {
                loss: short_of_death(fight, who),
                ..Harm::default()
            },
            source,
        );
    }
    Ok(())
}

#[inline]
fn medical_dice(fight: &Fight, medic: Id, steps: i32) -> Dice {
    fight
        .sheet(medic)
        .intelligence
        .with_skill(fight.kit(medic).medical, steps)
}

pub(super) fn first_aid<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    medic: Id,
    patient: Id,
    source: &mut C,
) -> Result<(), C::Pause> {
    let in_fight = fight.clock.is_running();
    let difficulty = fight.rules.life.first_aid;
    let intelligence = fight.sheet(medic).intelligence;
    let medical = fight.kit(medic).medical;
    let mut working = C::Working::default();
    working.basis(format_args!(
        "intelligence {intelligence}, medical expertise {medical}"
    ));
    let busy = if in_fight {
        fight
            .condition(medic)
            .turn
            .action_count()
            .steps(&fight.rules)
    } else {
        0
    };
    let roll = Roll {
        dice: medical_dice(fight, medic, working.modifier("several actions", busy)),
        working,
    };
    let works = roll.shortfall(
        fight.character(medic),
        "first aid",
        Difficulty(difficulty),
        source,
    )? == 0;
    source.tell(|| RuleEvent::FirstAid {
        patient,
        works,
        difficulty,
    });
    if works {
        // Limbs take longer than a turn.
        let limbs = Effects::LAMED | Effects::WEAPON_ARM | Effects::OFF_ARM;
        staunch(
            fight,
            patient,
            if in_fight {
                Effects::BLEEDING
            } else {
                Effects::BLEEDING | limbs
            },
        );
    }
    Ok(())
}

fn staunch(fight: &mut Fight, patient: Id, mended: Effects) {
    let is_down = !fight.is_standing(patient);
    let theirs = fight.condition_mut(patient);
    theirs.effects = theirs.effects.without(mended);
    theirs.stabilised = is_down;
}

/// Whoever on the patient's side rolls highest, if their dice can reach the difficulty at all.
fn best_medic(fight: &Fight, patient: Id) -> Option<Id> {
    // Each die's mean is half of one more than its size.
    let twice_the_mean = |medic: Id| {
        let dice = medical_dice(fight, medic, 0);
        fight.sheet(medic).intelligence.size() + fight.kit(medic).medical.size() + dice.count()
    };
    let can_succeed = |&medic: &Id| {
        fight.sheet(medic).intelligence.size() + fight.kit(medic).medical.size()
            >= fight.rules.life.first_aid
    };
    fight
        .medics_for(patient)
        .filter(can_succeed)
        .max_by_key(|&medic| twice_the_mean(medic))
}

/// Runs the clock on. Each turn the side's best medic tends whoever is nearest to death.
pub(super) fn settle<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    patients: &[Id],
    source: &mut C,
) -> Result<(), C::Pause> {
    for _ in 0..LONGEST_VIGIL {
        let waiting = patients.iter().copied().filter(|&who| is_dying(fight, who));
        let urgency = |&who: &Id| {
            (
                !fight.condition(who).effects.has(Effects::BLEEDING),
                short_of_death(fight, who),
            )
        };
        let Some(worst) = waiting.min_by_key(urgency) else {
            return Ok(());
        };
        let Some(medic) = best_medic(fight, worst) else {
            source.tell(|| RuleEvent::NoMedic {
                patient: worst,
                difficulty: fight.rules.life.first_aid,
            });
            break;
        };
        first_aid(fight, medic, worst, source)?;
        for &who in patients {
            pass_time(fight, who, 1, source)?;
        }
    }
    patients
        .iter()
        .try_for_each(|&who| leave_untended(fight, who, source))
}

fn pass_time<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    turns: i32,
    source: &mut C,
) -> Result<(), C::Pause> {
    // A turn's dying roll comes before its bleeding.
    if turns > 1 {
        bleed(fight, who, turns - 1, source);
    }
    if is_dying(fight, who) {
        sink(fight, who, turns, source)?;
        bleed(fight, who, 1, source);
    }
    Ok(())
}

/// With nobody to help, nothing happens to someone who is down between one dying roll and the next.
fn leave_untended<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    source: &mut C,
) -> Result<(), C::Pause> {
    let between_rolls = fight.rules.life.dying_turns;
    let mut waited = 0;
    while is_dying(fight, who) {
        if waited >= LONGEST_VIGIL {
            staunch(fight, who, Effects::BLEEDING);
            break;
        }
        let condition = fight.condition(who);
        let is_sinking = !fight.is_standing(who) && !condition.stabilised;
        let turns = if is_sinking {
            between_rolls - i32::from(condition.dying) % between_rolls
        } else {
            1
        };
        pass_time(fight, who, turns, source)?;
        waited += turns;
    }
    Ok(())
}
