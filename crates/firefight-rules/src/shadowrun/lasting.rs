//! What outlasts a fight: wounds and ammunition, the fate of the dying, and rest.

use firefight_dice::Ask;

use super::aid;
use super::condition::{Condition, Cover, Harm, health};
use super::narrate::Step;
use super::sheet::{Boxes, Sheet};
use super::test::test;
use super::{Fight, ShadowrunHouse};
use crate::{Health, Id, Lasting, Source};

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
        for (index, weapon) in sheet.weapons.iter_mut().enumerate() {
            weapon.loaded = now.spent.loaded(index, weapon.ammo);
        }
        sheet.cover = match now.cover {
            Cover::None => None,
            Cover::Partial => Some("partial".into()),
            Cover::Behind(index) => fight
                .scene
                .barrier
                .get(usize::from(index))
                .map(|barrier| barrier.name.clone()),
        };
        sheet.ducked = now.ducked;
        sheet.prone = now.prone;
        sheet.recoil = now.recoil.min(crate::limits::RATING);
        sheet.aim = i32::from(now.aim).min(crate::limits::RATING);
        sheet.sustained = now.sustained.into();
        sheet.karma_spent = (Self::luck_pool(fight, who) - now.karma).max(0);
        sheet
    }

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        let mut sheet = figures.clone();
        sheet.wounds = wear.map(|worn| worn.wounds).unwrap_or_default();
        for weapon in &mut sheet.weapons {
            let worn = wear
                .into_iter()
                .flat_map(|worn| &worn.weapons)
                .map(|worn| (worn.name.as_str(), worn.loaded));
            weapon.loaded = crate::ammo::carried_over(&weapon.name, weapon.ammo, worn);
        }
        sheet.cover = stance.and_then(|stance| stance.cover.clone());
        sheet.ducked = stance.is_some_and(|stance| stance.ducked);
        sheet.prone = stance.is_some_and(|stance| stance.prone);
        sheet.recoil = stance.map_or(0, |stance| stance.recoil);
        sheet.aim = stance.map_or(0, |stance| stance.aim);
        sheet.sustained = stance.map_or(0, |stance| stance.sustained);
        sheet.karma_spent = stance.map_or(0, |stance| stance.karma_spent);
        sheet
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

    fn luck(condition: &mut Condition) -> &mut i32 {
        &mut condition.karma
    }

    fn luck_pool(fight: &Fight, who: Id) -> i32 {
        fight
            .sheet(who)
            .karma_pool(&fight.rules, fight.is_player(who))
    }

    #[inline]
    fn is_dying(fight: &Fight, who: Id) -> bool {
        let condition = fight.condition(who);
        condition.physical >= fight.rules.wounds.track
            && !condition.stabilised
            && health(fight, who) != Health::Dead
    }

    fn settle<C: Source<Self>>(
        fight: &mut Fight,
        patients: &[Id],
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let medic = patients
            .first()
            .and_then(|&patient| aid::best_medic(fight, patient));
        for &patient in patients {
            // Someone who has had first aid since the fight has had their Biotech test.
            let is_saved = match medic.filter(|_| !fight.condition(patient).treated) {
                Some(medic) => aid::stabilise(fight, medic, patient, c)?,
                None => false,
            };
            if !is_saved {
                cling(fight, patient, c)?;
            }
        }
        Ok(())
    }

    fn rest(fight: &mut Fight, who: Id, hours: i32) {
        if health(fight, who) == Health::Dead {
            return;
        }
        let boxes = hours / fight.rules.wounds.hours_per_stun_box;
        let condition = fight.condition_mut(who);
        condition.stun = (condition.stun - boxes).max(0);
    }
}

/// The last chance: Body, against a Deadly wound's target number.
fn cling<C: Source<ShadowrunHouse>>(fight: &mut Fight, who: Id, c: &mut C) -> Result<(), C::Pause> {
    let body = c.dice("body", fight.sheet(who).body);
    let [.., deadly] = fight.rules.wounds.first_aid;
    let number = c.modifier("Deadly wound", deadly.into());
    let lives = test(fight, Ask::new(who, "clinging to life"), body, number, c)? > 0;
    c.tell(Step::Clings { who, lives });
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
            c,
        );
    }
    Ok(())
}
