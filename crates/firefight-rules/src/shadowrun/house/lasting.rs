//! What outlasts a fight: wounds and ammunition, the fate of the dying, and rest.

use firefight_dice::Working;

use super::aid;
use super::condition::Condition;
use super::event::RuleEvent;
use super::harm::Harm;
use super::rule_set::{Fight, ShadowrunHouse};
use super::test::{TargetNumber, Test};
use crate::shadowrun::sheet::{Boxes, Sheet};
use crate::{Health, Id, Lasting, Source, Wounds};

impl Lasting for ShadowrunHouse {
    const REST_WAITS: bool = false;

    fn as_it_stands(fight: &Fight, who: Id) -> Sheet {
        let now = fight.condition(who);
        let mut sheet = fight.sheet(who).clone();
        sheet.wounds = Boxes {
            physical: now.physical,
            stun: now.stun,
            treated: now.treated,
            stabilised: now.stabilised,
        };
        for (weapon, ready) in sheet.weapons.iter_mut().zip(&fight.kit(who).weapons) {
            weapon.loaded = now.spent.loaded(ready.magazine);
        }
        sheet.cover = now.cover.name(&fight.scene).map(Into::into);
        sheet.ducked = now.ducked;
        sheet.prone = now.prone;
        sheet.recoil = now.recoil.min(crate::limits::RATING);
        sheet.aim = i32::from(now.aim).min(crate::limits::RATING);
        sheet.sustained = now.sustained.into();
        sheet.karma_spent = (Self::luck_pool(fight, who) - now.karma).max(0);
        sheet
    }

    fn restate(condition: &mut Condition, fresh: &Condition, ammo: bool, defense: bool) {
        if ammo {
            condition.spent = fresh.spent;
            condition.clip_out = None;
        }
        if defense {
            condition.defense = fresh.defense;
        }
    }

    fn take_wounds(condition: &mut Condition, fresh: &Condition) {
        let Condition {
            physical,
            stun,
            treated,
            stabilised,
            ..
        } = *fresh;
        *condition = Condition {
            physical,
            stun,
            treated,
            stabilised,
            ..*condition
        };
    }

    fn set_luck(condition: &mut Condition, points: i32) {
        condition.karma = points;
    }

    fn luck_pool(fight: &Fight, who: Id) -> i32 {
        fight
            .rules
            .karma_pool(fight.sheet(who), fight.is_player(who))
    }

    #[inline]
    fn is_dying(fight: &Fight, who: Id) -> bool {
        let condition = fight.condition(who);
        condition.physical >= fight.rules.wounds.track
            && !condition.stabilised
            && Self::health(fight, who) != Health::Dead
    }

    fn settle<C: Source<Self>>(
        fight: &mut Fight,
        patients: &[Id],
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let medic = patients
            .first()
            .and_then(|&patient| aid::best_medic(fight, patient));
        for &patient in patients {
            // Someone who has had first aid since the fight has had their Biotech test.
            let is_saved = match medic.filter(|_| !fight.condition(patient).treated) {
                Some(medic) => aid::stabilise(fight, medic, patient, source)?,
                None => false,
            };
            if !is_saved {
                cling(fight, patient, source)?;
            }
        }
        Ok(())
    }

    fn rest(fight: &mut Fight, who: Id, hours: i32) {
        if Self::health(fight, who) == Health::Dead {
            return;
        }
        let boxes = hours / fight.rules.wounds.hours_per_stun_box;
        let condition = fight.condition_mut(who);
        condition.stun = (condition.stun - boxes).max(0);
    }
}

/// The last chance: Body, against a Deadly wound's target number.
fn cling<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    who: Id,
    source: &mut C,
) -> Result<(), C::Pause> {
    let mut working = C::Working::default();
    let body = working.dice("body", fight.sheet(who).body);
    let [.., deadly] = fight.rules.wounds.first_aid;
    let number = TargetNumber(working.modifier("Deadly wound", deadly.into()));
    let test = Test::new(&fight.rules, body, number, working);
    let lives = test.roll(fight.character(who), "clinging to life", source)? > 0;
    source.tell(|| RuleEvent::Clings { who, lives });
    if lives {
        fight.condition_mut(who).stabilised = true;
    } else {
        let fatal = fight.rules.wounds.track + body + 1 - fight.condition(who).physical;
        fight.harm(
            who,
            Harm {
                physical: fatal as u16,
                ..Harm::default()
            },
            source,
        );
    }
    Ok(())
}
