//! What outlasts a fight: wounds, effects and ammunition, the fate of the dying, and rest.

use super::body::{BLEEDING, DAZED, SUPPRESSED};
use super::condition::{Condition, is_dead, mended};
use super::rules::Rules;
use super::sheet::Sheet;
use super::{Fight, SerenityHouse, dying};
use crate::{Id, Lasting, Refusal, Rows, Source, limits, names};

/// The effects that end with the fight.
const PASSING: [&str; 3] = ["dazed", "stunned", "suppressed"];

fn is_passing(effect: &str) -> bool {
    PASSING.contains(&names::fold(effect).as_str())
}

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
        for (index, weapon) in sheet.weapons.iter_mut().enumerate() {
            weapon.loaded = now.spent.loaded(index, weapon.ammo);
        }
        sheet.cover = rows.cover;
        sheet.ducked = now.ducked;
        sheet.prone = now.prone;
        sheet.aim = i32::from(now.aim).min(limits::RATING);
        sheet.stunned = i32::from(now.stunned).min(limits::RATING);
        sheet
    }

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        let effects = |of: Option<&Sheet>, passing: bool| -> Vec<String> {
            let listed = of.into_iter().flat_map(|sheet| &sheet.effects);
            listed
                .filter(|effect| is_passing(effect) == passing)
                .cloned()
                .collect()
        };
        let mut sheet = figures.clone();
        sheet.wounds = wear.map_or(0, |worn| worn.wounds);
        sheet.wounded_in = wear.map(|worn| worn.wounded_in.clone()).unwrap_or_default();
        sheet.effects = [effects(wear, false), effects(stance, true)].concat();
        sheet.stabilised = wear.is_some_and(|worn| worn.stabilised);
        sheet.hours_rested = wear.map_or(0, |worn| worn.hours_rested);
        sheet.plot_points = wear.and_then(|worn| worn.plot_points);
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
        sheet.aim = stance.map_or(0, |stance| stance.aim);
        sheet.stunned = stance.map_or(0, |stance| stance.stunned);
        sheet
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
        let effects = fresh.effects | condition.effects & (DAZED | SUPPRESSED);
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

    fn luck(condition: &mut Condition) -> &mut i32 {
        &mut condition.plot_points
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

    fn put_rows(rules: &Rules, condition: &mut Condition, rows: &Rows) -> Result<(), Refusal> {
        let missing =
            |what: &str, name: &str| Refusal(format!("these rules have no {what} `{name}`"));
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
            let bit = rules.body.effects.iter().position(|known| known == name);
            condition.effects |= 1 << bit.ok_or_else(|| missing("effect", name))?;
        }
        condition.marks |= rules.marks(&rows.wounded_in);
        Ok(())
    }

    #[inline]
    fn is_dying(fight: &Fight, who: Id) -> bool {
        let condition = fight.condition(who);
        let is_sinking = condition.wounds >= fight.kit(who).life && !condition.stabilised;
        (is_sinking || condition.has(BLEEDING)) && !is_dead(fight, who)
    }

    fn settle<C: Source<Self>>(
        fight: &mut Fight,
        patients: &[Id],
        c: &mut C,
    ) -> Result<(), C::Pause> {
        dying::settle(fight, patients, c)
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
            0
        } else {
            before.effects & !(DAZED | SUPPRESSED)
        };
        let after = Condition {
            wounds,
            effects,
            rested,
            stunned: 0,
            ..before
        };
        *fight.condition_mut(who) = mended(after, fight.kit(who).life);
    }
}
