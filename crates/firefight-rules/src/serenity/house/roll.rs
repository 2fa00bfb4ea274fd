//! A roll of attribute and skill, with plot points.

use firefight_dice::{Dice, Working};

use super::event::RuleEvent;
use super::rule_set::SerenityHouse;
use crate::event::Purse;
use crate::serenity::DieStep;
use crate::{Character, Characters, Source};

/// What a roll must equal or beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Difficulty(pub i32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Roll<W> {
    pub dice: Dice,
    pub working: W,
}

impl<W: Working> Roll<W> {
    /// The total, with any extra die that plot points bought beforehand.
    #[inline(always)]
    pub fn roll<C: Source<SerenityHouse, Working = W>>(
        &self,
        who: Character,
        why: &'static str,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let cost = spend_plot_points(who, "plot points for an extra die", source)?;
        Ok(self.unaided(who, why, source)? + buy_die(who, cost, source)?)
    }

    #[inline(always)]
    pub fn unaided<C: Source<SerenityHouse, Working = W>>(
        &self,
        who: Character,
        why: &'static str,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        source.show(&self.working);
        source.total(who.ask(why), self.dice)
    }

    /// How far it falls short of a known difficulty, or 0.
    #[inline]
    pub fn shortfall<C: Source<SerenityHouse, Working = W>>(
        &self,
        who: Character,
        why: &'static str,
        difficulty: Difficulty,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        source.stage(|source| {
            let total = self.roll(who, why, source)?;
            Ok((difficulty.0 - add_plot_points(who, total, difficulty.0, source)?).max(0))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AttackRoll<W>(pub Roll<W>);

impl<W: Working> AttackRoll<W> {
    /// Steps have taken every die.
    #[inline]
    pub fn is_impossible(&self) -> bool {
        self.0.dice == Dice::NONE
    }

    /// It has no total if it is impossible, or if every die shows 1, which is a botch. A die that
    /// plot points bought lifts it past that, whatever it shows.
    #[inline(always)]
    pub fn roll<C: Source<SerenityHouse, Working = W>>(
        &self,
        who: Character,
        source: &mut C,
    ) -> Result<Option<i32>, C::Pause> {
        let total = if self.is_impossible() {
            self.0.unaided(who, "attack", source)?
        } else {
            self.0.roll(who, "attack", source)?
        };
        Ok((total > self.0.dice.count()).then_some(total))
    }

    /// What the log says when it has no total.
    #[inline]
    pub fn failure(&self, characters: Characters) -> RuleEvent {
        RuleEvent::Fumbled {
            attacker: characters.attacker.id,
            target: characters.target.id,
            is_impossible: self.is_impossible(),
        }
    }
}

/// Asks how many to spend.
#[inline(always)]
pub(super) fn spend_plot_points<C: Source<SerenityHouse>>(
    who: Character,
    why: &'static str,
    source: &mut C,
) -> Result<i32, C::Pause> {
    offer_plot_points(who, why, |_| true, source)
}

/// Asks how many to spend, if what they have left `is_of_use`.
#[inline(always)]
fn offer_plot_points<C: Source<SerenityHouse>>(
    who: Character,
    why: &'static str,
    is_of_use: impl FnOnce(i32) -> bool,
    source: &mut C,
) -> Result<i32, C::Pause> {
    let options = |purse: Purse| {
        let most = if is_of_use(purse.left) { purse.left } else { 0 };
        (0..=most).map(|count| count.to_string()).collect()
    };
    let spent = who.offer_luck(who.ask(why), options, source)? as i32;
    source.spend_luck(who.id, spent);
    Ok(spent)
}

/// Each point is a step up the ladder, and the die counts at least what it cost.
#[inline(always)]
pub(super) fn buy_die<C: Source<SerenityHouse>>(
    who: Character,
    cost: i32,
    source: &mut C,
) -> Result<i32, C::Pause> {
    if cost == 0 {
        return Ok(0);
    }
    let die = DieStep::NONE.stepped(cost).dice();
    let bought = source.total(who.ask("plot point die"), die)?.max(cost);
    source.tell(|| RuleEvent::Buys {
        who: who.id,
        cost,
        bought,
    });
    Ok(bought)
}

/// After a roll, each point adds one. They are offered when they could bring it to `wanted`.
#[inline(always)]
pub(super) fn add_plot_points<C: Source<SerenityHouse>>(
    who: Character,
    total: i32,
    wanted: i32,
    source: &mut C,
) -> Result<i32, C::Pause> {
    let is_of_use = |left: i32| (1..=left).contains(&(wanted - total));
    let cost = offer_plot_points(who, "plot points to add to the roll", is_of_use, source)?;
    if cost > 0 {
        source.tell(|| RuleEvent::Buys {
            who: who.id,
            cost,
            bought: cost,
        });
    }
    Ok(total + cost)
}
