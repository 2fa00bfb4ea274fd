//! What a target does about an attack, and the roll that it gives them in melee or under a spray.

use firefight_dice::{Topic, Working};

use super::condition::{AllOut, Defense, Harm};
use super::kit::Style;
use super::matchup::Matchup;
use super::modifiers::{cover_steps, hindrance};
use super::options::Fire;
use super::roll::{Difficulty, Roll, add_plot_points};
use super::rule_set::{Attack, SerenityHouse};
use crate::serenity::DieStep;
use crate::{Character, Source};

/// The first that applies: what the attack states, a guard already up, a standing order, or their
/// choice now.
#[inline(always)]
pub(super) fn choose<C: Source<SerenityHouse>>(
    matchup: &Matchup,
    attack: &Attack,
    who: Character,
    source: &mut C,
) -> Result<Defense, C::Pause> {
    let target = matchup.target.now;
    let is_melee = !matchup.attacker.kit.weapons[attack.weapon].is_ranged();
    let works = |defense: Defense| defense != Defense::Block || is_melee;
    if target.is_helpless {
        return Ok(Defense::Unaware);
    }
    Ok(match (attack.options.defense, target.standing_order) {
        (Some(stated), _) => stated,
        _ if !target.is_in_a_fight => Defense::Innate,
        _ if target.guard != Defense::Innate && works(target.guard) => target.guard,
        _ if target.all_out == AllOut::Attack => Defense::Innate,
        (None, Some(order)) if works(order) => order,
        (None, Some(_)) => Defense::Innate,
        (None, None) => {
            const CHOICES: [Defense; 3] = [Defense::Innate, Defense::Dodge, Defense::Block];
            let usual = if target.is_wary {
                worth_an_action(matchup, attack)
            } else {
                Defense::Innate
            };
            let offered = || {
                CHOICES
                    .into_iter()
                    .filter(|&choice| works(choice))
                    .map(|choice| choice.to_string())
                    .collect()
            };
            CHOICES[source.choose(
                who.ask("which defense"),
                Topic::Defense,
                usual as usize,
                offered,
            )?]
        }
    })
}

/// A dodge or block that is not yet up takes an action, and then lasts for the turn.
#[inline(always)]
pub(super) fn cost(matchup: &Matchup, defense: Defense) -> Harm {
    let target = matchup.target.now;
    let is_new = target.is_in_a_fight && defense != target.guard && defense != Defense::Unaware;
    Harm {
        guard: if is_new { defense } else { Defense::Innate },
        ..Harm::default()
    }
}

/// A dodge or block, if the steps that it takes from this attack outweigh the step that it costs
/// their own.
#[inline(always)]
fn worth_an_action(matchup: &Matchup, attack: &Attack) -> Defense {
    let table = &matchup.rules.steps;
    let weapon = &matchup.attacker.kit.weapons[attack.weapon];
    let kit = matchup.target.kit;
    let (defense, steps_gained) = match weapon.style {
        Style::Gun { .. } | Style::Grenade { .. } if attack.options.fire != Fire::Spray => {
            (Defense::Dodge, -table.target.dodging)
        }
        Style::Bare | Style::Melee if kit.blocks_with.die > kit.athletics => {
            (Defense::Block, kit.blocks_with.die.size() / 2)
        }
        _ => (Defense::Dodge, kit.athletics.size() / 2),
    };
    let gain = steps_gained * weapon.threat * attack.options.fire.factor(matchup.rules);
    let loss = -table.attacker.extra_action * kit.threat;
    if gain > loss {
        defense
    } else {
        Defense::Innate
    }
}

/// Agility, with Athletics for a dodge or a fighting skill for a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DefenseRoll<W> {
    kind: Defense,
    roll: Roll<W>,
    least: i32,
}

impl<W: Working> DefenseRoll<W> {
    #[inline(always)]
    pub fn new(matchup: &Matchup, attack: &Attack, kind: Defense) -> Self {
        let Matchup { rules, target, .. } = *matchup;
        let least = rules.attack.least_defense;
        let agility = target.sheet.agility;
        let mut working = W::default();
        working.basis(format_args!("agility {agility}"));
        let (skill_name, skill) = match kind {
            Defense::Unaware => {
                return Self {
                    kind,
                    roll: Roll::default(),
                    least,
                };
            }
            Defense::Innate => ("", DieStep::NONE),
            Defense::Dodge => ("athletics", target.kit.athletics),
            Defense::Block => (
                target.kit.blocks_with.name.as_str(),
                target.kit.blocks_with.die,
            ),
        };

        let mut steps = hindrance(rules, target.kit, target.now.is_wounded, &mut working);
        if attack.options.fire == Fire::Spray {
            // Under a spray, cover is a bonus for the defender.
            steps += cover_steps(matchup, |steps| -steps, &mut working);
        }
        if kind != Defense::Innate {
            working.basis(format_args!("{skill_name} {skill}"));
            steps += working.modifier("several actions", target.now.guard_steps.into());
        }
        steps += working.modifier(
            "all out",
            i32::from(target.now.all_out == AllOut::Defense) * rules.turn.all_out,
        );
        steps += working.modifier("GM", attack.options.defense_modifier);
        Self {
            kind,
            roll: Roll {
                dice: agility.with_skill(skill, steps),
                working,
            },
            least,
        }
    }

    /// What an attack of `attack_total` must equal.
    #[inline]
    pub fn roll<C: Source<SerenityHouse, Working = W>>(
        &self,
        who: Character,
        attack_total: i32,
        source: &mut C,
    ) -> Result<Difficulty, C::Pause> {
        let why = match self.kind {
            Defense::Unaware => return Ok(Difficulty(self.least)),
            Defense::Innate => "innate defense",
            Defense::Dodge => "dodge",
            Defense::Block => "block",
        };
        let total = self.roll.roll(who, why, source)?;
        let total = add_plot_points(who, total, attack_total + 1, source)?;
        Ok(Difficulty(total.max(self.least)))
    }
}
