//! The condition monitor: filling its boxes, and what they mean.

use super::condition::{Condition, Cover};
use super::harm::Harm;
use super::melee;
use super::rule_set::{Fight, ShadowrunHouse};
use crate::ammo::Spent;
use crate::shadowrun::DamageLevel;
use crate::{Combatant, DamageScale, Defect, Health, Id, Refusal, Verdict, Wounds};

impl Wounds for ShadowrunHouse {
    const DAMAGE_SCALE: DamageScale = DamageScale::Levels(DamageLevel::WORDS);

    fn condition(fight: &Fight, who: &Combatant<Self>) -> Result<Condition, Defect> {
        let sheet = &who.block.sheet;
        let cover = sheet
            .cover
            .as_deref()
            .map(|name| Cover::find(&fight.scene, name));
        let defense = who.person.tactics.defense.as_deref().map(str::parse);
        let mut condition = Condition {
            karma: (fight.rules.karma_pool(sheet, who.person.player) - sheet.karma_spent).max(0),
            ducked: sheet.ducked,
            recoil: sheet.recoil,
            aim: sheet.aim as u8,
            sustained: sheet.sustained as u8,
            stabilised: sheet.wounds.stabilised,
            prone: sheet.prone,
            cover: cover
                .transpose()
                .map_err(|why| Defect::new("cover", why))?
                .unwrap_or_default(),
            defense: defense
                .transpose()
                .map_err(|why: Refusal| Defect::new("tactics.defense", why))?,
            treated: sheet.wounds.treated,
            spent: Spent::new(
                sheet
                    .weapons
                    .iter()
                    .map(|weapon| (weapon.ammo, weapon.loaded)),
            ),
            ..Condition::default()
        };
        condition.fill_boxes(&fight.rules, sheet.wounds.physical, sheet.wounds.stun);
        if condition.ducked && !matches!(condition.cover, Cover::Behind(_)) {
            let message = "there is nothing to duck behind: give a barrier as the `cover`";
            return Err(Defect::new("ducked", message));
        }
        Ok(condition)
    }

    #[inline]
    fn health(fight: &Fight, who: Id) -> Health {
        let rules = &fight.rules;
        let condition = fight.condition(who);
        let boxes = condition.worse_track();
        let is_dead = condition.physical > rules.wounds.track + fight.sheet(who).body;
        let is_badly_hurt = boxes >= rules.boxes(DamageLevel::Serious);
        Health::worst([
            boxes > 0,
            is_badly_hurt,
            boxes >= rules.wounds.track,
            is_dead,
        ])
    }

    #[inline]
    fn luck(condition: &Condition) -> i32 {
        condition.karma
    }

    #[inline]
    fn join(first: Harm, second: Harm) -> Harm {
        first.join(second)
    }

    #[inline(always)]
    fn suffer(fight: &mut Fight, who: Id, harm: Harm) -> bool {
        let rules = &*fight.rules;
        let condition = &mut fight.status[who.index()].condition;
        condition
            .defense_spent
            .add(harm.defense_dice, fight.clock.beat);

        let physical_before = condition.physical;
        condition.fill_boxes(rules, harm.physical.into(), harm.stun.into());
        // A fresh wound can be treated afresh.
        condition.treated &= condition.physical == physical_before;
        condition.stabilised &= condition.physical == physical_before;
        condition.worse_track() >= rules.wounds.track
    }

    #[inline]
    fn verdict(fight: &Fight, who: Id, harm: Harm) -> Verdict {
        let mut after = *fight.condition(who);
        after.fill_boxes(&fight.rules, harm.physical.into(), harm.stun.into());
        let down = after.worse_track() >= fight.rules.wounds.track;
        Verdict {
            hit: harm.hit,
            damage: harm.worst as i32,
            down,
            effects: 0,
        }
    }

    #[inline]
    fn withdraw(fight: &mut Fight, who: Id) {
        melee::withdraw(fight, who);
    }
}
