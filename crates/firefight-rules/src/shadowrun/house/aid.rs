//! First aid.

use firefight_dice::{Silent, Working};

use super::event::RuleEvent;
use super::forbidden::Forbidden;
use super::rule_set::{Fight, ShadowrunHouse};
use super::test::{TargetNumber, Test};
use crate::shadowrun::DamageLevel;
use crate::{Health, Id, Reason, Refusal, Source, Wounds};

pub(super) fn check(fight: &Fight, patient: Id) -> Result<(), Refusal> {
    let condition = fight.condition(patient);
    let is_in_a_fight = fight.clock.is_running();
    let who = fight.who(patient);
    match condition.physical {
        _ if ShadowrunHouse::health(fight, patient) == Health::Dead => {
            crate::Forbidden::Dead(who).refuse()
        }
        0 => Forbidden::NoPhysicalWound(who).refuse(),
        _ if !is_in_a_fight && condition.treated => Forbidden::AlreadyTreated(who).refuse(),
        boxes if is_in_a_fight && boxes < fight.rules.wounds.track => {
            Forbidden::NotDeadly(who).refuse()
        }
        _ => Ok(()),
    }
}

#[inline]
fn wound_level(fight: &Fight, patient: Id) -> DamageLevel {
    fight
        .rules
        .level_of(fight.condition(patient).physical)
        .max(DamageLevel::Light)
}

#[inline]
fn biotech_test<W: Working>(fight: &Fight, medic: Id, patient: Id) -> Test<W> {
    let rules = &*fight.rules;
    let skill = &fight.kit(medic).first_aid;
    let level = wound_level(fight, patient);
    let mut working = W::default();
    let dice = working.dice(&skill.name, skill.dice);
    let number = working.modifier(
        format_args!("{} wound", level.title()),
        rules.wounds.first_aid[level as usize - 1].into(),
    ) + working.modifier(
        "unskilled",
        i32::from(skill.unskilled) * rules.test.unskilled,
    ) + working.modifier("injury", fight.condition(medic).injury(rules));
    let test = Test::new(rules, dice, TargetNumber(number), working);
    // The number would tell players how badly an NPC is hurt.
    if fight.is_player(patient) {
        test
    } else {
        test.secret()
    }
}

fn works<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    medic: Id,
    patient: Id,
    source: &mut C,
) -> Result<bool, C::Pause> {
    Ok(biotech_test(fight, medic, patient).roll(fight.character(medic), "first aid", source)? > 0)
}

/// Whoever on the patient's side can expect the most successes.
#[inline]
pub(super) fn best_medic(fight: &Fight, patient: Id) -> Option<Id> {
    let rated = fight.medics_for(patient).map(|medic| {
        (
            medic,
            biotech_test::<Silent>(fight, medic, patient).mean_successes(),
        )
    });
    rated
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
        .map(|(medic, _)| medic)
}

/// Stops a Deadly wound from getting worse, and tells whether it worked.
pub(super) fn stabilise<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    medic: Id,
    patient: Id,
    source: &mut C,
) -> Result<bool, C::Pause> {
    let works = works(fight, medic, patient, source)?;
    fight.condition_mut(patient).stabilised |= works;
    source.tell(|| RuleEvent::FirstAid {
        patient,
        works,
        only_stabilises: true,
    });
    Ok(works)
}

/// In a fight it only stabilises. Afterwards it takes off a level, once.
pub(super) fn give<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    medic: Id,
    patient: Id,
    source: &mut C,
) -> Result<(), C::Pause> {
    if fight.clock.is_running() {
        return stabilise(fight, medic, patient, source).map(drop);
    }
    let works = works(fight, medic, patient, source)?;
    let one_level_less = fight.rules.boxes(wound_level(fight, patient).staged(-1));
    let condition = fight.condition_mut(patient);
    condition.treated = true;
    if works {
        condition.physical = one_level_less;
        condition.stabilised = false;
    }
    source.tell(|| RuleEvent::FirstAid {
        patient,
        works,
        only_stabilises: false,
    });
    Ok(())
}
