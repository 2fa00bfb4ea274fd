//! One attack: the roll against a difficulty or a defense, and then its damage.

use firefight_dice::Working;

use super::area::{Grenade, SharedRoll, Spray};
use super::condition::Harm;
use super::damage::Blow;
use super::defense::{self, DefenseRoll};
use super::event::{Against, RuleEvent};
use super::kit::Style;
use super::matchup::{Matchup, as_stated};
use super::modifiers::{attack_roll, range_band};
use super::options::Fire;
use super::roll::{AttackRoll, Difficulty, add_plot_points};
use super::rule_set::{Attack, SerenityHouse};
use super::rules::{RangeBand, Rules};
use super::success::Success;
use crate::{Blows, Character, Characters, Declared, DefenseCost, Shots, Source};

/// An attack on one person, with every figure worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shot<W> {
    pub(super) to_hit: ToHit<W>,
    /// What an ordinary success would do.
    pub(super) blow: Blow,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum ToHit<W> {
    Direct(DirectAttack<W>),
    Spray(Spray<W>),
    Grenade(Grenade<W>),
}

/// Gunfire or melee, at one person.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DirectAttack<W> {
    roll: AttackRoll<W>,
    opposition: Opposition<W>,
    extraordinary_by: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Opposition<W> {
    /// In ranged combat the difficulty is a function of range alone.
    Range {
        band: RangeBand,
        difficulty: Difficulty,
    },
    /// In melee the target rolls.
    Defense(DefenseRoll<W>),
}

impl Shots for SerenityHouse {
    type Shot<W: Working> = Shot<W>;
    type Blow<W: Working> = Blow;

    #[inline(always)]
    fn shot<C: Source<Self>>(
        matchup: &Matchup,
        attack: &Attack,
        characters: Characters,
        source: &mut C,
    ) -> Result<Declared<Self, C::Working>, C::Pause> {
        let matchup = &as_stated(matchup, &attack.options);
        let rules = matchup.rules;
        let defense = defense::choose(matchup, attack, characters.target, source)?;
        let roll = attack_roll(matchup, attack, defense);
        let direct = |roll, opposition| {
            ToHit::Direct(DirectAttack {
                roll,
                opposition,
                extraordinary_by: rules.attack.extraordinary_by,
            })
        };

        let to_hit = match matchup.attacker.kit.weapons[attack.weapon].style {
            _ if attack.options.fire == Fire::Spray => {
                ToHit::Spray(Spray::new(matchup, attack, roll, defense))
            }
            Style::Gun { increment } => {
                let band = range_band(rules, increment, matchup.distance);
                direct(
                    roll,
                    Opposition::Range {
                        band,
                        difficulty: Difficulty(rules.difficulty_at(band)),
                    },
                )
            }
            Style::Grenade { increment, blast } => {
                let band = range_band(rules, increment, matchup.distance);
                ToHit::Grenade(Grenade::new(
                    roll,
                    Difficulty(rules.difficulty_at(band)),
                    blast,
                ))
            }
            Style::Bare | Style::Melee => direct(
                roll,
                Opposition::Defense(DefenseRoll::new(matchup, attack, defense)),
            ),
        };
        Ok(Declared {
            shot: Shot {
                to_hit,
                blow: Blow::of_attack(matchup, attack),
            },
            defense_cost: DefenseCost {
                harm: defense::cost(matchup, defense),
                falls_on_guardian: false,
            },
        })
    }

    #[inline(always)]
    fn roll_to_hit<C: Source<Self>>(
        rules: &Rules,
        shot: &Shot<C::Working>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Blows<Blow>, C::Pause> {
        let on_target = match &shot.to_hit {
            ToHit::Direct(attack) => shot
                .blow
                .with_success(rules, source.cached_part(attack, characters, roll_direct)?),
            ToHit::Spray(spray) => spray.roll(
                rules,
                shot.blow,
                &mut SharedRoll::for_one(),
                characters,
                source,
            )?,
            ToHit::Grenade(grenade) => grenade.roll(
                rules,
                shot.blow,
                &mut SharedRoll::for_one(),
                characters,
                source,
            )?,
        };
        Ok(Blows {
            on_target,
            on_attacker: None,
        })
    }

    #[inline(always)]
    fn land<C: Source<Self>>(
        rules: &Rules,
        blow: &Blow,
        by: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        blow.land(rules, by, victim, source)
    }
}

/// The attacker rolls, then in melee the target does, and then the attacker may add plot points.
#[inline(always)]
fn roll_direct<C: Source<SerenityHouse>>(
    attack: &DirectAttack<C::Working>,
    characters: Characters,
    source: &mut C,
) -> Result<Success, C::Pause> {
    let Characters {
        attacker, target, ..
    } = characters;
    let Some(total) = attack.roll.roll(attacker, source)? else {
        source.tell(|| attack.roll.failure(characters));
        return Ok(Success::Failure);
    };
    let (against, difficulty) = match &attack.opposition {
        Opposition::Range { band, difficulty } => (Against::Range(*band), *difficulty),
        Opposition::Defense(defense) => (Against::Defense, defense.roll(target, total, source)?),
    };

    let next_success = if total < difficulty.0 {
        difficulty.0
    } else {
        difficulty.0 + attack.extraordinary_by
    };
    let total = add_plot_points(attacker, total, next_success, source)?;
    let success = Success::of(total - difficulty.0, attack.extraordinary_by);
    source.tell(|| RuleEvent::Judged {
        attacker: attacker.id,
        target: target.id,
        total,
        against,
        difficulty: difficulty.0,
        success,
    });
    Ok(success)
}
