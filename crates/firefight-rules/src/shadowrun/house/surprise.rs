//! Surprise: whoever rolls fewer successes on Reaction cannot act against those who roll more.

use firefight_dice::Working;

use super::condition::Alertness;
use super::event::RuleEvent;
use super::rule_set::{Fight, ShadowrunHouse};
use super::test::{TargetNumber, Test};
use crate::{Id, Source};

#[inline(never)]
pub(super) fn roll<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    side_in_wait: Option<u16>,
    source: &mut C,
) -> Result<(), C::Pause> {
    for who in fight.ids() {
        if !fight.is_standing(who) {
            continue;
        }
        let rules = &*fight.rules;
        let lies_in_wait = side_in_wait == Some(fight.status(who).side);
        let mut working = C::Working::default();
        let number = working.modifier(
            "base",
            if lies_in_wait {
                rules.turn.ambush
            } else {
                rules.turn.surprise
            },
        ) + working.modifier("injury", fight.condition(who).injury(rules));
        let dice = working.dice("reaction", fight.kit(who).reaction);
        let successes = Test::new(rules, dice, TargetNumber(number), working).roll(
            fight.character(who),
            "surprise",
            source,
        )?;
        fight.condition_mut(who).alert = Alertness {
            successes: successes as u8,
            turn: fight.clock.turn,
        };
    }
    for who in fight
        .ids()
        .filter(|&who| C::TRACES && fight.is_standing(who))
    {
        let by = fight
            .foes(who)
            .filter(|&foe| is_surprised_by(fight, who, foe))
            .collect();
        source.tell(|| RuleEvent::Surprised { who, by });
    }
    Ok(())
}

#[inline]
pub(super) fn is_surprised_by(fight: &Fight, who: Id, other: Id) -> bool {
    let own = fight.condition(who).alert;
    let theirs = fight.condition(other).alert;
    theirs.successes > own.successes && own.turn == fight.clock.turn && theirs.turn == own.turn
}
