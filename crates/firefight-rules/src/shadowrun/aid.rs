//! First aid.

use firefight_dice::{Ask, Silent, Trace};

use super::damage::DamageLevel;
use super::narrate::Step;
use super::test::{bounded, test};
use super::{Fight, ShadowrunHouse};
use crate::{Event, Id, Source};

fn wound_level(fight: &Fight, patient: Id) -> DamageLevel {
    fight
        .rules
        .level_of(fight.condition(patient).physical)
        .max(DamageLevel::Light)
}

fn target_number(
    fight: &Fight,
    medic: Id,
    patient: Id,
    c: &mut impl Trace<Event<ShadowrunHouse>>,
) -> i32 {
    let rules = &*fight.rules;
    let level = wound_level(fight, patient);
    c.modifier(
        format_args!("{} wound", level.title()),
        rules.wounds.first_aid[level as usize - 1].into(),
    ) + c.modifier(
        "unskilled",
        if fight.kit(medic).first_aid.unskilled {
            rules.test.unskilled
        } else {
            0
        },
    ) + c.modifier("injury", fight.condition(medic).injury(rules))
}

fn biotech_test<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    medic: Id,
    patient: Id,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let skill = &fight.kit(medic).first_aid;
    let number = target_number(fight, medic, patient, c);
    let dice = c.dice(&skill.name, skill.dice);
    let ask = Ask {
        blind: !fight.is_player(patient),
        ..Ask::new(medic, "first aid")
    };
    Ok(test(fight, ask, dice, number, c)? > 0)
}

/// Whoever on the patient's side can expect the most successes.
pub(super) fn best_medic(fight: &Fight, patient: Id) -> Option<Id> {
    let successes = |medic: Id| {
        let number = target_number(fight, medic, patient, &mut Silent);
        bounded(&fight.rules, fight.kit(medic).first_aid.dice, number).mean()
    };
    let rated = fight
        .medics_for(patient)
        .map(|medic| (medic, successes(medic)));
    rated
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
        .map(|(medic, _)| medic)
}

/// Stops a Deadly wound from getting worse, and tells whether it worked.
pub(super) fn stabilise<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    medic: Id,
    patient: Id,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let works = biotech_test(fight, medic, patient, c)?;
    fight.condition_mut(patient).stabilised |= works;
    c.tell(Step::FirstAid {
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
    c: &mut C,
) -> Result<(), C::Pause> {
    if fight.clock.is_running() {
        return stabilise(fight, medic, patient, c).map(drop);
    }
    let works = biotech_test(fight, medic, patient, c)?;
    let lesser = fight.rules.boxes(wound_level(fight, patient).staged(-1));
    let theirs = fight.condition_mut(patient);
    theirs.treated = true;
    if works {
        theirs.physical = lesser;
        theirs.stabilised = false;
    }
    c.tell(Step::FirstAid {
        patient,
        works,
        only_stabilises: false,
    });
    Ok(())
}
