//! What outlasts a fight: wounds, effects and ammunition, the fate of the dying, and rest.

use super::condition::Condition;
use super::dying;
use super::effects::Effects;
use super::rule_set::{Fight, SerenityHouse};
use super::rules::Rules;
use super::wounds::{is_dead, is_dying};
use crate::serenity::Sheet;
use crate::{Forbidden, Id, Lasting, Rows, Source, limits};

impl Lasting for SerenityHouse {
    const REST_WAITS: bool = true;

    fn as_it_stands(fight: &Fight, who: Id) -> Sheet {
        let mut now = *fight.condition(who);
        let rows = Self::take_rows(&fight.rules, &mut now);
        let mut sheet = fight.sheet(who).clone();
        sheet.wounds = now.wounds;
        sheet.wounded_in = rows.wounded_in;
        sheet.effects = rows.effects;
        sheet.stabilised = now.stabilised && now.wounds >= fight.kit(who).life;
        sheet.hours_rested = now.rested.into();
        sheet.plot_points = Some(now.plot_points);
        for (weapon, ready) in sheet.weapons.iter_mut().zip(&fight.kit(who).weapons) {
            weapon.loaded = now.spent.loaded(ready.magazine);
        }
        sheet.cover = rows.cover;
        sheet.ducked = now.ducked;
        sheet.prone = now.prone;
        sheet.aim = i32::from(now.aim).min(limits::RATING);
        sheet.stunned = i32::from(now.stunned).min(limits::RATING);
        sheet
    }

    fn restate(condition: &mut Condition, fresh: &Condition, ammo: bool, defense: bool) {
        if ammo {
            condition.spent = fresh.spent;
        }
        if defense {
            condition.defense = fresh.defense;
        }
    }

    fn take_wounds(condition: &mut Condition, fresh: &Condition) {
        let Condition {
            wounds,
            marks,
            stabilised,
            rested,
            plot_points,
            ..
        } = *fresh;
        let effects = fresh.effects | condition.effects.among(Effects::PASSING);
        let dying = if wounds == condition.wounds {
            condition.dying
        } else {
            0
        };
        let knocked_out = condition.knocked_out && stabilised;
        *condition = Condition {
            wounds,
            marks,
            stabilised,
            rested,
            plot_points,
            effects,
            dying,
            knocked_out,
            ..*condition
        };
    }

    fn set_luck(condition: &mut Condition, points: i32) {
        condition.plot_points = points;
    }

    fn take_rows(rules: &Rules, condition: &mut Condition) -> Rows {
        let marks = std::mem::take(&mut condition.marks);
        let marked = rules
            .locations
            .keys()
            .enumerate()
            .filter(|(location, _)| marks >> location & 1 == 1);
        Rows {
            cover: condition
                .cover
                .take()
                .and_then(|row| rules.steps.cover.keys().nth(row.into()).cloned()),
            effects: rules
                .body
                .effect_names(std::mem::take(&mut condition.effects))
                .cloned()
                .collect(),
            wounded_in: marked.map(|(_, name)| name.clone()).collect(),
        }
    }

    fn put_rows(rules: &Rules, condition: &mut Condition, rows: &Rows) -> Result<(), Forbidden> {
        let missing = |what, name: &str| Forbidden::LostRow {
            what,
            name: name.into(),
            who: None,
        };
        if let Some(name) = &rows.cover {
            condition.cover = Some(
                rules
                    .steps
                    .cover
                    .get_index_of(name)
                    .ok_or_else(|| missing("cover", name))? as u8,
            );
        }
        for name in &rows.effects {
            let index = rules.body.effects.iter().position(|known| known == name);
            condition.effects |= Effects::nth(index.ok_or_else(|| missing("effect", name))?);
        }
        condition.marks |= rules.marks(&rows.wounded_in);
        Ok(())
    }

    #[inline]
    fn is_dying(fight: &Fight, who: Id) -> bool {
        is_dying(fight, who)
    }

    fn settle<C: Source<Self>>(
        fight: &mut Fight,
        patients: &[Id],
        source: &mut C,
    ) -> Result<(), C::Pause> {
        dying::settle(fight, patients, source)
    }

    fn rest(fight: &mut Fight, who: Id, hours: i32) {
        if is_dead(fight, who) || Self::is_dying(fight, who) {
            return;
        }
        let before = *fight.condition(who);
        let hours = hours + i32::from(before.rested);
        let needed = fight.rules.life.hours_per_point;
        let wounds = (before.wounds - hours / needed).max(0);
        let rested = if wounds == 0 {
            0
        } else {
            (hours % needed) as u8
        };
        let effects = if wounds == 0 {
            Effects::NONE
        } else {
            before.effects.without(Effects::PASSING)
        };
        let after = Condition {
            wounds,
            effects,
            rested,
            stunned: 0,
            ..before
        };
        *fight.condition_mut(who) = after.mended(fight.kit(who).life);
    }
}
