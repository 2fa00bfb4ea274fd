//! The turn: initiative, and what wounds do as time passes.

use firefight_dice::Working;

use super::condition::{Condition, Guard, ThisTurn};
use super::dying;
use super::effects::Effects;
use super::event::RuleEvent;
use super::forbidden::Forbidden;
use super::roll::Roll;
use super::rule_set::{Fight, SerenityHouse};
use super::wounds::is_dead;
use crate::{Id, Slot, Source, Stop, Turns};

impl Turns for SerenityHouse {
    /// Initiative is rolled once for the fight.
    #[inline]
    fn begin_turn<C: Source<Self>>(fight: &mut Fight, source: &mut C) -> Result<(), C::Pause> {
        if fight.clock.turn == 1 {
            let mut slots = std::mem::take(&mut fight.clock.slots);
            slots.clear();
            for who in fight.present() {
                fight.add_slots(
                    who,
                    Self::initiative(fight, who, source)?,
                    &mut slots,
                    source,
                );
            }
            fight.clock.slots = slots;
        }
        // The order stands, unless the GM has changed a total.
        for slot in &mut fight.clock.slots {
            slot.phase = slot.total;
        }
        if !fight.clock.is_sorted() {
            fight.clock.sort();
        }
        Ok(())
    }

    #[inline(always)]
    fn initiative<C: Source<Self>>(
        fight: &Fight,
        who: Id,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let sheet = fight.sheet(who);
        let mut working = C::Working::default();
        working.basis("agility + alertness");
        Roll {
            dice: sheet.agility.dice() + sheet.alertness.dice(),
            working,
        }
        .unaided(fight.character(who), "initiative", source)
    }

    #[inline(always)]
    fn slots(fight: &Fight, who: Id, total: i32, lot: u16, slots: &mut Vec<Slot>) {
        slots.push(Slot::new(
            who,
            total,
            total,
            fight.sheet(who).agility.size(),
            lot,
        ));
    }

    #[inline(always)]
    fn begin_phase<C: Source<Self>>(
        fight: &mut Fight,
        who: Id,
        source: &mut C,
    ) -> Result<bool, C::Pause> {
        let is_standing = fight.is_standing(who);
        let condition = fight.condition_mut(who);
        condition.turn = ThisTurn {
            carried: std::mem::take(&mut condition.owed),
            ..ThisTurn::default()
        };
        let can_act =
            is_standing & (condition.stunned == 0) & !condition.effects.has(Effects::DAZED);
        if !can_act && !is_dead(fight, who) {
            lose_turn(fight, who, source)?;
        }
        Ok(can_act)
    }

    #[inline(always)]
    fn end_phase<C: Source<Self>>(fight: &mut Fight, who: Id, source: &mut C) {
        let condition = fight.condition_mut(who);
        condition.effects = condition.effects.without(Effects::SUPPRESSED);
        dying::bleed(fight, who, 1, source);
    }

    #[inline]
    fn stand_down(condition: &mut Condition) {
        *condition = Condition {
            effects: condition.effects.without(Effects::PASSING),
            stunned: 0,
            aim: 0,
            prone: false,
            cover: None,
            ducked: false,
            guard: Guard::default(),
            owed: 0,
            turn: ThisTurn::default(),
            ..*condition
        };
    }

    fn surprise<C: Source<Self>>(
        _: &mut Fight,
        _: Option<u16>,
        _: &mut C,
    ) -> Result<(), Stop<C::Pause>> {
        Err(Stop::Refused(Forbidden::NoSurprise.into()))
    }
}

/// For someone who is stunned, dazed or down.
#[inline(always)]
fn lose_turn<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    source: &mut C,
) -> Result<(), C::Pause> {
    if fight.is_standing(who) {
        source.tell(|| RuleEvent::LosesTurn {
            who,
            stunned: fight.condition(who).stunned > 0,
        });
    }
    let condition = fight.condition_mut(who);
    condition.stunned = condition.stunned.saturating_sub(1);
    condition.effects = condition.effects.without(Effects::DAZED);
    condition.aim = 0;
    dying::sink(fight, who, 1, source)?;
    SerenityHouse::end_phase(fight, who, source);
    Ok(())
}
