//! The combat turn: initiative, and the phases that it gives.

use firefight_dice::{Ask, Dice};

use super::condition::{Condition, Phase};
use super::cost::recoil_outlasts_phase;
use super::event::RuleEvent;
use super::rule_set::{Fight, ShadowrunHouse};
use super::rules::Rules;
use super::surprise;
use crate::shadowrun::Sheet;
use crate::{Defect, Id, Slot, Source, Stop, Turns, names};

impl Turns for ShadowrunHouse {
    /// Initiative is rolled afresh in each turn.
    #[inline]
    fn begin_turn<C: Source<Self>>(fight: &mut Fight, source: &mut C) -> Result<(), C::Pause> {
        if let Some(side) = fight
            .scene
            .ambush
            .as_deref()
            .filter(|_| fight.clock.turn == 1)
        {
            let side = names::find("side", side, fight.sides()).ok();
            surprise::roll(fight, side.map(|side| side as u16), source)?;
        }
        let mut slots = std::mem::take(&mut fight.clock.slots);
        slots.clear();
        for who in fight.ids().filter(|&who| fight.is_standing(who)) {
            fight.add_slots(
                who,
                Self::initiative(fight, who, source)?,
                &mut slots,
                source,
            );
        }
        fight.clock.slots = slots;
        fight.clock.sort();
        Ok(())
    }

    #[inline(always)]
    fn initiative<C: Source<Self>>(
        fight: &Fight,
        who: Id,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let reaction = fight.kit(who).reaction;
        let injury = fight.condition(who).injury(&fight.rules);
        let rolled = source.total(
            Ask::new(who, "initiative"),
            initiative_dice(fight.sheet(who)),
        )?;
        source.tell(|| RuleEvent::Initiative {
            who,
            reaction,
            rolled,
            injury,
        });
        Ok(reaction + rolled - injury)
    }

    #[inline(always)]
    fn slots(fight: &Fight, who: Id, total: i32, lot: u16, slots: &mut Vec<Slot>) {
        for phase in phases(&fight.rules, total) {
            slots.push(Slot::new(who, phase, total, fight.kit(who).reaction, lot));
        }
    }

    #[inline(always)]
    fn begin_phase<C: Source<Self>>(
        fight: &mut Fight,
        who: Id,
        _: &mut C,
    ) -> Result<bool, C::Pause> {
        fight.condition_mut(who).phase = Phase::default();
        Ok(fight.is_standing(who))
    }

    #[inline(always)]
    fn end_phase<C: Source<Self>>(fight: &mut Fight, who: Id, _: &mut C) {
        if !recoil_outlasts_phase(&fight.rules, fight.condition(who).phase.fired) {
            fight.condition_mut(who).recoil = 0;
        }
    }

    #[inline]
    fn stand_down(condition: &mut Condition) {
        let Condition {
            physical,
            stun,
            karma,
            sustained,
            defense,
            stabilised,
            treated,
            spent,
            ..
        } = *condition;
        *condition = Condition {
            physical,
            stun,
            karma,
            sustained,
            defense,
            stabilised,
            treated,
            spent,
            ..Condition::default()
        };
    }

    fn surprise<C: Source<Self>>(
        fight: &mut Fight,
        side: Option<u16>,
        source: &mut C,
    ) -> Result<(), Stop<C::Pause>> {
        surprise::roll(fight, side, source).map_err(Stop::Paused)
    }

    #[inline]
    fn may_oppose(fight: &Fight, who: Id, other: Id) -> bool {
        !surprise::is_surprised_by(fight, who, other)
    }

    fn check_sides(fight: &Fight) -> Result<(), Defect> {
        let found = fight
            .scene
            .ambush
            .as_deref()
            .map(|side| names::find("side", side, fight.sides()));
        found
            .transpose()
            .map(drop)
            .map_err(|why| Defect::new("ambush", why))
    }
}

#[inline]
pub(super) fn initiative_dice(sheet: &Sheet) -> Dice {
    Dice::of(sheet.initiative_dice as u32, 6)
}

/// Someone acts at their total, and again at each 10 below it.
#[inline(always)]
pub(super) fn phases(rules: &Rules, total: i32) -> impl Iterator<Item = i32> {
    let countdown = std::iter::successors(Some(total), |phase| Some(phase - rules.turn.countdown));
    countdown.take_while(|&phase| phase > 0)
}
