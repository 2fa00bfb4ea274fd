//! A roll of attribute and skill, with plot points.

use firefight_dice::{Ask, Dice, Topic};

use super::ladder::DieStep;
use super::narrate::Step;
use super::rules::Rules;
use super::{Fight, SerenityHouse};
use crate::{Id, Refusal, Source, Stop, limits, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Success {
    Failure,
    Ordinary,
    Extraordinary,
}

impl Success {
    #[inline]
    pub(super) fn of(rules: &Rules, total: Option<i32>, difficulty: i32) -> Self {
        let margin = total.map_or(-1, |total| total - difficulty);
        [Self::Failure, Self::Ordinary, Self::Extraordinary]
            [usize::from(margin >= 0) + usize::from(margin >= rules.attack.extraordinary_by)]
    }
}

#[inline(always)]
fn plot_points<C: Source<SerenityHouse>>(fight: &Fight, who: Id, c: &C) -> i32 {
    fight.condition(who).plot_points - c.luck_spent(who)
}

/// Asks how many plot points to spend.
#[inline(always)]
pub(super) fn spend<C: Source<SerenityHouse>>(
    fight: &Fight,
    ask: Ask,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let most = plot_points(fight, ask.who, c);
    let spent = c.choose(ask, Topic::Luck, 0, || {
        (0..=most).map(|count| count.to_string()).collect()
    })? as i32;
    c.spend_luck(ask.who, spent);
    Ok(spent)
}

/// A bought die counts at least what it cost.
pub(super) fn plot_die<C: Source<SerenityHouse>>(
    who: Id,
    cost: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let bought = c
        .total(
            Ask::new(who, "plot point die"),
            DieStep::NONE.stepped(cost).dice(),
        )?
        .max(cost);
    c.tell(Step::Buys { who, cost, bought });
    Ok(bought)
}

#[inline(always)]
pub(super) fn roll<C: Source<SerenityHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: Dice,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let bought = spend(fight, Ask::new(ask.who, "plot points for an extra die"), c)?;
    let total = c.total(ask, dice)?;
    Ok(if bought > 0 {
        total + plot_die(ask.who, bought, c)?
    } else {
        total
    })
}

/// An attack roll. It has no total if every die shows 1, or if there are no dice.
#[inline(always)]
pub(super) fn attack_roll<C: Source<SerenityHouse>>(
    fight: &Fight,
    who: Id,
    dice: Dice,
    c: &mut C,
) -> Result<Option<i32>, C::Pause> {
    let ask = Ask::new(who, "attack");
    let total = if dice == Dice::NONE {
        c.total(ask, dice)?
    } else {
        roll(fight, ask, dice, c)?
    };
    Ok((total > dice.count()).then_some(total))
}

/// Offers plot points after a roll, when they could bring it to `wanted`.
#[inline(always)]
pub(super) fn boost<C: Source<SerenityHouse>>(
    fight: &Fight,
    who: Id,
    total: i32,
    wanted: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    if !(1..=plot_points(fight, who, c)).contains(&(wanted - total)) {
        return Ok(total);
    }
    let cost = spend(fight, Ask::new(who, "plot points to add to the roll"), c)?;
    if cost > 0 {
        c.tell(Step::Buys {
            who,
            cost,
            bought: cost,
        });
    }
    Ok(total + cost)
}

/// A roll against a known difficulty. Gives how far it falls short, or 0.
pub(super) fn shortfall<C: Source<SerenityHouse>>(
    fight: &Fight,
    ask: Ask,
    dice: Dice,
    difficulty: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    c.stage(|c| {
        let total = roll(fight, ask, dice, c)?;
        Ok((difficulty - boost(fight, ask.who, total, difficulty, c)?).max(0))
    })
}

pub(super) fn plain<C: Source<SerenityHouse>>(
    rules: &Rules,
    dice: &str,
    against: Option<&str>,
    c: &mut C,
) -> Result<String, Stop<C::Pause>> {
    let dice: Dice = dice.parse().map_err(|why| Refusal(format!("{why}")))?;
    let difficulty = against.map(|text| match text.starts_with(char::is_alphabetic) {
        true => Ok(rules.difficulty[names::find("difficulty", text, rules.difficulty.keys())?]),
        false => limits::number(text, 1, limits::RATING),
    });
    let (difficulty, total) = (
        difficulty.transpose()?,
        c.total(Ask::new(Id(0), "test"), dice)
            .map_err(Stop::Paused)?,
    );
    let Some(difficulty) = difficulty else {
        return Ok(format!("The total is {total}."));
    };
    let outcome = match Success::of(rules, Some(total), difficulty) {
        _ if dice.count() > 0 && total == dice.lowest() => "a botch",
        Success::Failure => "a failure",
        Success::Ordinary => "a success",
        Success::Extraordinary => "an Extraordinary Success",
    };
    Ok(format!("{total} against {difficulty} is {outcome}."))
}
