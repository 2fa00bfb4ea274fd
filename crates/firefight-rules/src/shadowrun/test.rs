//! A Success Test, with Karma.

use firefight_dice::{Ask, Pool, Topic};

use super::Shadowrun;
use super::rules::Rules;
use crate::names::counted;
use crate::{Id, Source, Stop, limits};

/// Modifiers can stack past any use. Beyond this a die has less than one chance in 10^38.
const HIGHEST_TARGET: i32 = 300;

#[inline(always)]
pub(super) fn bounded(rules: &Rules, dice: i32, number: i32) -> Pool {
    Pool::new(dice, number.min(HIGHEST_TARGET).max(rules.test.lowest))
}

#[inline(always)]
pub(super) fn test<C: Source<Shadowrun>>(
    rules: &Rules,
    ask: Ask,
    dice: i32,
    number: i32,
    karma: &mut i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let mut successes = c.successes(ask, bounded(rules, dice, number))?;
    let mut cost = 1;
    while successes < dice && *karma >= cost {
        let options = || {
            vec![
                "keep".into(),
                format!("reroll {} for {cost} karma", counted(dice - successes, "failed die", "failed dice")),
            ]
        };
        if c.choose(Ask { why: "Karma", ..ask }, Topic::Luck, 0, options)? == 0 {
            break;
        }
        *karma -= cost;
        cost += 1;
        successes += c.successes(Ask { why: "Karma reroll", ..ask }, bounded(rules, dice - successes, number))?;
    }
    Ok(successes)
}

pub(super) fn plain<C: Source<Shadowrun>>(
    rules: &Rules,
    dice: &str,
    against: Option<&str>,
    c: &mut C,
) -> Result<String, Stop<C::Pause>> {
    let dice = limits::number(dice.trim_end_matches("d6"), 1, limits::RATING)?;
    let number = against.map_or(Ok(rules.test.base), |number| limits::number(number, 1, limits::RATING))?;
    let successes = test(rules, Ask::new(Id(0), "test"), dice, number, &mut 0, c).map_err(Stop::Paused)?;
    Ok(if successes == 0 {
        "The test fails.".into()
    } else {
        format!("The test succeeds, with {}.", counted(successes, "success", "successes"))
    })
}
