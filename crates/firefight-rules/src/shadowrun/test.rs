//! A Success Test, with Karma.

use firefight_dice::{Ask, Pool, RollId, Topic};
use smallvec::SmallVec;

use super::narrate::Step;
use super::rules::Rules;
use super::{Fight, ShadowrunHouse};
use crate::names::counted;
use crate::{Id, Source, Stop, limits};

/// Modifiers can stack past any use. Beyond this a die has less than one chance in 10^38.
const HIGHEST_TARGET: i32 = 300;

#[inline(always)]
pub(super) fn bounded(rules: &Rules, dice: i32, number: i32) -> Pool {
    Pool::new(dice, number.min(HIGHEST_TARGET).max(rules.test.lowest))
}

/// One throw of a test's dice: the first, or a reroll that Karma bought.
#[derive(Clone, Copy)]
struct Throw {
    roll: RollId,
    ask: Ask,
    dice: i32,
    successes: i32,
}

#[inline(always)]
pub(super) fn test<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: i32,
    number: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    throw_all(fight, ask, dice, number, c, |_| {})
}

#[inline(always)]
fn throw_all<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: i32,
    number: i32,
    c: &mut C,
    mut note: impl FnMut(Throw),
) -> Result<i32, C::Pause> {
    let mut successes = c.successes(ask, bounded(&fight.rules, dice, number))?;
    note(Throw {
        roll: c.last_roll(),
        ask,
        dice,
        successes,
    });
    let mut cost = 1;
    while buys_reroll(fight, ask, dice, dice - successes, cost, c)? {
        let reroll = Ask {
            why: "Karma reroll",
            ..ask
        };
        let failed = dice - successes;
        let pool = bounded(&fight.rules, failed, number);
        let more = c.behind_screen(secret_from(fight, ask), |c| c.successes(reroll, pool))?;
        note(Throw {
            roll: c.last_roll(),
            ask: reroll,
            dice: failed,
            successes: more,
        });
        successes += more;
        c.tell(Step::Rerolls {
            who: ask.who,
            cost,
            successes,
            blind: ask.blind,
        });
        cost += 1;
    }
    Ok(successes)
}

/// The player who must not learn how many of their dice failed, since that gives the target number away.
#[inline(always)]
fn secret_from(fight: &Fight, ask: Ask) -> Option<Id> {
    Some(ask.who).filter(|&who| ask.blind && fight.is_player(who))
}

#[inline(always)]
fn buys_reroll<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: i32,
    failed: i32,
    cost: i32,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let options = || {
        let which = match secret_from(fight, ask) {
            Some(_) => (dice > 0).then(|| "the failed dice".into()),
            None => (failed > 0).then(|| counted(failed, "failed die", "failed dice")),
        };
        let reroll = which.map(|which| format!("reroll {which} for {cost} karma"));
        ["keep".into()].into_iter().chain(reroll).collect()
    };
    let can_pay = fight.condition(ask.who).karma - c.luck_spent(ask.who) >= cost;
    // A reroll of no dice costs nothing.
    let buys = can_pay
        && c.choose(
            Ask {
                why: "Karma",
                ..ask
            },
            Topic::Luck,
            0,
            options,
        )? > 0
        && failed > 0;
    if buys {
        c.spend_luck(ask.who, cost);
    }
    Ok(buys)
}

/// One test against several target numbers. Karma rerolls the dice that failed against the first of them.
pub(super) struct SharedTest {
    number: i32,
    throws: SmallVec<[Throw; 1]>,
    /// Each target number that it has been read against, with the successes.
    readings: SmallVec<[(i32, i32); 2]>,
}

impl SharedTest {
    pub fn roll<C: Source<ShadowrunHouse>>(
        fight: &Fight,
        ask: Ask,
        dice: i32,
        number: i32,
        c: &mut C,
    ) -> Result<Self, C::Pause> {
        let mut throws = SmallVec::new();
        let successes = throw_all(fight, ask, dice, number, c, |throw| throws.push(throw))?;
        Ok(Self {
            number,
            throws,
            readings: smallvec::smallvec![(number, successes)],
        })
    }

    /// Against the first target number.
    pub fn successes(&self) -> i32 {
        self.throws.iter().map(|throw| throw.successes).sum()
    }

    /// The most successes that the dice on the table showed against `number`, before or after any reroll.
    /// `explain` gives the working of a new reading.
    pub fn against<C: Source<ShadowrunHouse>>(
        &mut self,
        fight: &Fight,
        number: i32,
        c: &mut C,
        explain: impl FnOnce(&mut C),
    ) -> Result<i32, C::Pause> {
        if let Some(&(_, successes)) = self.readings.iter().find(|(read, _)| *read == number) {
            return Ok(successes);
        }
        explain(c);
        let mut left_lying = 0;
        let mut best = 0;
        for (index, throw) in self.throws.iter().enumerate() {
            let screen = secret_from(fight, throw.ask).filter(|_| index > 0);
            let pool = bounded(&fight.rules, throw.dice, number);
            let shown = c.behind_screen(screen, |c| c.reread(throw.ask, throw.roll, pool))?;
            best = best.max(left_lying + shown);
            // A reroll picks up every die that failed against the first number.
            left_lying += if number > self.number {
                shown
            } else {
                throw.successes
            };
        }
        self.readings.push((number, best));
        Ok(best)
    }
}

pub(super) fn plain<C: Source<ShadowrunHouse>>(
    rules: &Rules,
    dice: &str,
    against: Option<&str>,
    c: &mut C,
) -> Result<String, Stop<C::Pause>> {
    let dice = limits::number(dice.trim_end_matches("d6"), 1, limits::RATING)?;
    let number = against.map_or(Ok(rules.test.base), |number| {
        limits::number(number, 1, limits::RATING)
    })?;
    let successes = c
        .successes(Ask::new(Id(0), "test"), bounded(rules, dice, number))
        .map_err(Stop::Paused)?;
    Ok(if successes == 0 {
        "The test fails.".into()
    } else {
        format!(
            "The test succeeds, with {}.",
            counted(successes, "success", "successes")
        )
    })
}
