//! A Success Test: dice against a target number, with Karma to reroll those that fail.

use firefight_dice::{Ask, Pool, RollId, Working};
use smallvec::{SmallVec, smallvec};

use super::event::RuleEvent;
use super::rule_set::ShadowrunHouse;
use super::rules::Rules;
use crate::event::Purse;
use crate::names::counted;
use crate::{Character, Source};

/// Modifiers can stack past any use. Beyond this a die has less than one chance in 10^38.
const HIGHEST_TARGET: i32 = 300;

/// What a die must show, with every modifier counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct TargetNumber(pub i32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Test<W> {
    pool: Pool,
    /// The target number comes from someone else's figures, so players are not told it.
    is_secret: bool,
    working: W,
}

/// One throw of a test's dice: the first, or a reroll that Karma bought.
#[derive(Clone, Copy)]
struct Throw {
    roll: RollId,
    ask: Ask,
    dice: u16,
    successes: i32,
    /// A player must not learn how many dice it has, since that gives a secret target number away.
    is_hushed: bool,
}

impl<W: Working> Test<W> {
    #[inline(always)]
    pub(super) fn new(rules: &Rules, dice: i32, number: TargetNumber, working: W) -> Self {
        let pool = Pool::new(dice, number.0.min(HIGHEST_TARGET).max(rules.test.lowest));
        Self {
            pool,
            is_secret: false,
            working,
        }
    }

    #[inline(always)]
    pub(super) fn secret(self) -> Self {
        Self {
            is_secret: true,
            ..self
        }
    }

    #[inline]
    pub(super) fn mean_successes(&self) -> f64 {
        self.pool.mean()
    }

    /// Gives the successes.
    #[inline(always)]
    pub(super) fn roll<C: Source<ShadowrunHouse, Working = W>>(
        &self,
        who: Character,
        why: &'static str,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        self.throw_all(who, why, source, |_| {})
    }

    /// The first reroll costs 1 Karma, the next 2, and so on.
    #[inline(always)]
    fn throw_all<C: Source<ShadowrunHouse, Working = W>>(
        &self,
        who: Character,
        why: &'static str,
        source: &mut C,
        mut note: impl FnMut(Throw),
    ) -> Result<i32, C::Pause> {
        let ask = Ask {
            blind: self.is_secret,
            ..who.ask(why)
        };
        source.show(&self.working);
        let mut successes = source.successes(ask, self.pool)?;
        note(Throw {
            roll: source.last_roll(),
            ask,
            dice: self.pool.dice,
            successes,
            is_hushed: false,
        });

        let mut cost = 1;
        while self.buys_reroll(who, successes, cost, source)? {
            let ask = Ask {
                why: "Karma reroll",
                ..ask
            };
            let failed = Pool {
                dice: self.pool.dice - successes as u16,
                ..self.pool
            };
            let more = who.out_of_their_sight(self.is_secret, source, |source| {
                source.successes(ask, failed)
            })?;
            note(Throw {
                roll: source.last_roll(),
                ask,
                dice: failed.dice,
                successes: more,
                is_hushed: self.is_secret,
            });
            successes += more;
            source.tell(|| RuleEvent::Rerolls {
                who: who.id,
                cost,
                successes,
                blind: self.is_secret,
            });
            cost += 1;
        }
        Ok(successes)
    }

    #[inline(always)]
    fn buys_reroll<C: Source<ShadowrunHouse>>(
        &self,
        who: Character,
        successes: i32,
        cost: i32,
        source: &mut C,
    ) -> Result<bool, C::Pause> {
        let failed = i32::from(self.pool.dice) - successes;
        let options = |purse: Purse| {
            let which = if self.is_secret && purse.is_a_players {
                (self.pool.dice > 0).then(|| "the failed dice".into())
            } else {
                (failed > 0).then(|| counted(failed, "failed die", "failed dice"))
            };
            let reroll = which
                .filter(|_| purse.left >= cost)
                .map(|which| format!("reroll {which} for {cost} karma"));
            ["keep".into()].into_iter().chain(reroll).collect()
        };
        let ask = Ask {
            blind: self.is_secret,
            ..who.ask("Karma")
        };
        let wants_to = who.offer_luck(ask, options, source)? > 0;
        // A reroll of no dice costs nothing.
        let buys = wants_to && failed > 0;
        if buys {
            source.spend_luck(who.id, cost);
        }
        Ok(buys)
    }
}

#[derive(Clone, Copy)]
struct Reading {
    target_number: u16,
    successes: i32,
}

/// One test against several target numbers. Karma rerolls the dice that failed against the first of
/// them.
pub(super) struct SharedTest {
    who: Character,
    throws: SmallVec<[Throw; 1]>,
    readings: SmallVec<[Reading; 2]>,
}

impl SharedTest {
    pub fn roll<C: Source<ShadowrunHouse>>(
        test: &Test<C::Working>,
        who: Character,
        source: &mut C,
    ) -> Result<Self, C::Pause> {
        let mut throws = SmallVec::new();
        let successes = test.throw_all(who, "attack", source, |throw| throws.push(throw))?;
        Ok(Self {
            who,
            throws,
            readings: smallvec![Reading {
                target_number: test.pool.target,
                successes
            }],
        })
    }

    /// Against the first target number.
    pub fn successes(&self) -> i32 {
        self.readings[0].successes
    }

    /// The most successes that the dice on the table showed against this test's number, before or
    /// after any reroll.
    pub fn read_as<C: Source<ShadowrunHouse>>(
        &mut self,
        test: &Test<C::Working>,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let target_number = test.pool.target;
        if let Some(reading) = self
            .readings
            .iter()
            .find(|reading| reading.target_number == target_number)
        {
            return Ok(reading.successes);
        }
        source.show(&test.working);
        let is_harder = target_number > self.readings[0].target_number;
        let mut left_lying = 0;
        let mut successes = 0;
        for throw in &self.throws {
            let pool = Pool {
                dice: throw.dice,
                target: target_number,
            };
            let shown = self
                .who
                .out_of_their_sight(throw.is_hushed, source, |source| {
                    source.reread(throw.ask, throw.roll, pool)
                })?;
            successes = successes.max(left_lying + shown);
            // A reroll picks up every die that failed against the first number.
            left_lying += if is_harder { shown } else { throw.successes };
        }
        self.readings.push(Reading {
            target_number,
            successes,
        });
        Ok(successes)
    }
}
