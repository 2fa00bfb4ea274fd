//! Life Points lost, and what that means.

use super::condition::{Condition, Defense, Guard, Harm};
use super::effects::Effects;
use super::rule_set::{Fight, SerenityHouse};
use super::rules::Rules;
use crate::ammo::Spent;
use crate::limits::{self, WOUNDS};
use crate::{Combatant, DamageScale, Defect, Health, Id, Refusal, Verdict, Wounds};

impl Wounds for SerenityHouse {
    const DAMAGE_SCALE: DamageScale = DamageScale::Points;

    fn condition(fight: &Fight, who: &Combatant<Self>) -> Result<Condition, Defect> {
        let sheet = &who.block.sheet;
        let rules = &fight.rules;
        let cover = sheet.cover.as_deref().map(|name| rules.cover_row(name));
        let defense = who.person.tactics.defense.as_deref().map(str::parse);
        let plot_points = sheet.plot_points.unwrap_or(if who.person.player {
            rules.life.plot_points
        } else {
            0
        });
        let effects = rules
            .body
            .effects_named(sheet.effects.iter().map(String::as_str))
            .map_err(|why| Defect::new("effects", why))?;
        if sheet.ducked && cover.is_none() {
            return Err(Defect::new(
                "ducked",
                "there is nothing to duck behind: give a `cover`",
            ));
        }
        Ok(Condition {
            wounds: sheet.wounds,
            marks: rules.marks(&sheet.wounded_in),
            rested: sheet.hours_rested as u8,
            ducked: sheet.ducked,
            aim: sheet.aim as u8,
            plot_points: limits::check(plot_points.into(), 0, rules.life.most_plot_points)
                .map_err(|why| Defect::new("plot_points", why))?,
            effects: effects.without(Effects::STUNNED),
            stunned: u8::from(effects.has(Effects::STUNNED)).max(sheet.stunned as u8),
            prone: sheet.prone,
            stabilised: sheet.stabilised,
            cover: cover
                .transpose()
                .map_err(|why| Defect::new("cover", why))?
                .flatten(),
            defense: defense
                .transpose()
                .map_err(|why: Refusal| Defect::new("tactics.defense", why))?,
            spent: Spent::new(
                sheet
                    .weapons
                    .iter()
                    .map(|weapon| (weapon.ammo, weapon.loaded)),
            ),
            ..Condition::default()
        })
    }

    #[inline]
    fn health(fight: &Fight, who: Id) -> Health {
        let wounds = fight.condition(who).wounds;
        Health::worst([
            wounds > 0,
            is_wounded(fight, who),
            wounds >= fight.kit(who).life,
            is_dead(fight, who),
        ])
    }

    #[inline]
    fn luck(condition: &Condition) -> i32 {
        condition.plot_points
    }

    #[inline]
    fn join(first: Harm, second: Harm) -> Harm {
        first.join(second)
    }

    #[inline(always)]
    fn suffer(fight: &mut Fight, who: Id, harm: Harm) -> bool {
        let kit = fight.kit(who);
        let life = kit.life;
        // Bare hands never kill.
        let most = if harm.bare_handed {
            kit.dead_at - 1
        } else {
            WOUNDS
        };
        let turn = fight.clock.turn;
        let condition = fight.condition_mut(who);
        let before = condition.wounds;
        condition.wounds = before.saturating_add(harm.loss).min(most).max(before);
        // Being stunned is kept as turns to lose.
        condition.effects |= harm.effects.without(Effects::STUNNED);
        condition.stunned = condition
            .stunned
            .max(harm.stunned)
            .max(harm.effects.has(Effects::STUNNED).into());
        if !harm.bare_handed {
            condition.stabilised &= harm.loss == 0;
            condition.knocked_out &= harm.loss == 0;
        } else if before < life && condition.wounds >= life {
            condition.stabilised = true;
            condition.knocked_out = true;
        }
        if harm.guard != Defense::Innate {
            condition.guard = Guard {
                defense: harm.guard,
                turn,
            };
            condition.owed = condition.owed.saturating_add(1);
        }
        condition.wounds >= life
    }

    #[inline]
    fn verdict(fight: &Fight, who: Id, harm: Harm) -> Verdict {
        let down = harm.loss >= fight.kit(who).life - fight.condition(who).wounds;
        Verdict {
            hit: harm.hit,
            damage: harm.loss,
            down,
            effects: harm.effects.0,
        }
    }

    fn effect_names(rules: &Rules) -> Option<&[String]> {
        Some(&rules.body.effects)
    }
}

/// Whether they have lost enough for the penalty on their rolls.
#[inline]
pub(super) fn is_wounded(fight: &Fight, who: Id) -> bool {
    fight.condition(who).wounds >= fight.kit(who).wounded_at
}

#[inline]
pub(super) fn is_dead(fight: &Fight, who: Id) -> bool {
    fight.condition(who).wounds >= fight.kit(who).dead_at
}

#[inline]
pub(super) fn is_dying(fight: &Fight, who: Id) -> bool {
    let condition = fight.condition(who);
    let is_sinking = condition.wounds >= fight.kit(who).life && !condition.stabilised;
    (is_sinking || condition.effects.has(Effects::BLEEDING)) && !is_dead(fight, who)
}
