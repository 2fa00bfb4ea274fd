//! What the GM sets or rolls by hand.

use firefight_dice::{Ask, Dice};

use super::condition::Harm;
use super::damage::{Blow, soften};
use super::effects::Effects;
use super::forbidden::Forbidden;
use super::rule_set::{Fight, SerenityHouse};
use super::rules::{Rules, row};
use super::success::Success;
use crate::limits::{self, RATING, WOUNDS};
use crate::notation::yes_or_no;
use crate::{Id, Overrides, Reason, Refusal, Source, Stop, names};

impl Overrides for SerenityHouse {
    const CONDITION_KEYS: &'static [&'static str] = &[
        "wounds",
        "life",
        "plot_points",
        "ammo",
        "cover",
        "prone",
        "aim",
        "stunned",
        "effects",
        "defense",
    ];

    fn adjust(
        fight: &mut Fight,
        who: Id,
        key: &str,
        weapon: usize,
        value: &str,
    ) -> Result<(), Refusal> {
        let rules = &*fight.rules;
        let kit = fight.kit(who);
        let mut condition = *fight.condition(who);
        match key {
            "wounds" => condition.wounds = limits::adjusted(condition.wounds, value, 0, WOUNDS)?,
            "life" => {
                let left = limits::adjusted(
                    kit.life - condition.wounds,
                    value,
                    kit.life - WOUNDS,
                    kit.life + WOUNDS,
                )?;
                // Healing stops at full Life Points, but a figure past them is a slip.
                let left = if value.starts_with('+') {
                    left.min(kit.life)
                } else {
                    left
                };
                condition.wounds =
                    kit.life - limits::check(left.into(), kit.life - WOUNDS, kit.life)?;
            }
            "plot_points" => {
                condition.plot_points =
                    limits::adjusted(condition.plot_points, value, 0, rules.life.most_plot_points)?
            }
            "aim" => {
                condition.aim = limits::adjusted(condition.aim.into(), value, 0, RATING)? as u8
            }
            "stunned" => {
                condition.stunned =
                    limits::adjusted(condition.stunned.into(), value, 0, RATING)? as u8
            }
            "prone" => condition.prone = yes_or_no(value)?,
            "cover" => {
                condition.cover = rules.cover_row(value)?;
                condition.ducked = false;
            }
            "defense" => {
                condition.defense = (value != "auto").then(|| value.parse()).transpose()?
            }
            "effects" => {
                let effects = rules
                    .body
                    .effects_named(value.split([',', ' ']).filter(|name| !name.is_empty()))?;
                condition.effects = effects.without(Effects::STUNNED);
                condition.stunned = if effects.has(Effects::STUNNED) {
                    condition.stunned.max(1)
                } else {
                    0
                };
            }
            _ => condition.spent.set(kit.weapons[weapon].magazine, value)?,
        }
        *fight.condition_mut(who) = condition.mended(kit.life);
        Ok(())
    }

    fn adjust_scene(fight: &mut Fight, key: &str, _: &str, value: &str) -> Result<(), Refusal> {
        let steps = &fight.rules.steps;
        let (what, table, part) = match key {
            "light" => ("light", &steps.light, &mut fight.scene.light),
            "air" => ("air", &steps.air, &mut fight.scene.air),
            _ => return Forbidden::NoBarriers.refuse(),
        };
        *part = row(what, table, value)?.and_then(|row| table.keys().nth(row).cloned());
        Ok(())
    }

    /// Life Points straight off or, if resisted, a hit at a random location that armor can stop.
    fn hazard<C: Source<Self>>(
        fight: &Fight,
        who: Id,
        damage: &str,
        resisted: bool,
        source: &mut C,
    ) -> Result<Harm, Stop<C::Pause>> {
        let damage: Dice = damage.parse().map_err(Refusal::from)?;
        let victim = fight.character(who);
        if resisted {
            return Blow::plain(damage, fight.kit(who))
                .land(&fight.rules, victim, victim, source)
                .map_err(Stop::Paused);
        }
        let loss = source
            .total(victim.ask("damage"), damage)
            .map_err(Stop::Paused)?;
        soften(
            Harm {
                loss,
                ..Harm::default()
            },
            victim,
            source,
        )
        .map_err(Stop::Paused)
    }

    fn plain_test<C: Source<Self>>(
        rules: &Rules,
        dice: &str,
        against: Option<&str>,
        source: &mut C,
    ) -> Result<String, Stop<C::Pause>> {
        let dice: Dice = dice.parse().map_err(Refusal::from)?;
        let difficulty = against
            .map(|text| difficulty_named(rules, text))
            .transpose()?;
        let total = source
            .total(Ask::new(Id(0), "test"), dice)
            .map_err(Stop::Paused)?;
        let Some(difficulty) = difficulty else {
            return Ok(format!("The total is {total}."));
        };
        let outcome = match Success::of(total - difficulty, rules.attack.extraordinary_by) {
            _ if dice.count() > 0 && total == dice.lowest() => "a botch",
            Success::Failure => "a failure",
            Success::Ordinary => "a success",
            Success::Extraordinary => "an Extraordinary Success",
        };
        Ok(format!("{total} against {difficulty} is {outcome}."))
    }
}

/// A word such as "hard", or a number.
fn difficulty_named(rules: &Rules, text: &str) -> Result<i32, Refusal> {
    if text.starts_with(char::is_alphabetic) {
        Ok(rules.difficulty[names::find("difficulty", text, rules.difficulty.keys())?])
    } else {
        limits::number(text, 1, RATING)
    }
}
