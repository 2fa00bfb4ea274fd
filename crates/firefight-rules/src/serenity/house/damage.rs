//! From a hit to a wound: location, armor, DAM, Life Points and effects.

use firefight_dice::{Dice, Working};

use super::body::{CHART_DICE, Multiplier};
use super::condition::Harm;
use super::effects::Effects;
use super::event::{Hit, RuleEvent};
use super::kit::{Kit, Style, WornArmor};
use super::matchup::Matchup;
use super::options::Fire;
use super::place::Place;
use super::roll::{Difficulty, Roll, buy_die, spend_plot_points};
use super::rule_set::{Attack, SerenityHouse};
use super::rules::{AutofireLocation, DamRule, Multipliers, Rules};
use super::success::Success;
use crate::{Character, Source};

/// A successful attack, before its damage is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    pub(super) damage: Dice,
    /// The difficulty of shrugging off a stun weapon, which costs no Life Points.
    stun: Option<Difficulty>,
    /// Autofire has one for every ten rounds. A spray that only suppresses has none.
    hits: u8,
    /// What penetrating damage is multiplied by.
    factor: i32,
    place: Place,
    shares_one_location: bool,
    /// It is by bare hands that are not a martial artist's.
    bare_handed: bool,
    suppresses: bool,
    victim: Victim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Victim {
    armor: WornArmor,
    /// Vitality + Willpower.
    endurance: Dice,
    life: i32,
}

impl Blow {
    /// One hit at a random location, as from a fall.
    #[inline(always)]
    pub(super) fn plain(damage: Dice, kit: &Kit) -> Self {
        Self {
            damage,
            stun: None,
            hits: 1,
            factor: 1,
            place: Place::Random,
            shares_one_location: false,
            bare_handed: false,
            suppresses: false,
            victim: Victim {
                armor: kit.armor,
                endurance: kit.endurance,
                life: kit.life,
            },
        }
    }

    #[inline(always)]
    pub(super) fn of_attack(matchup: &Matchup, attack: &Attack) -> Self {
        let Matchup {
            rules,
            attacker,
            target,
            ..
        } = *matchup;
        let weapon = &attacker.kit.weapons[attack.weapon];
        let stated = &attack.options;
        let damage = if attacker.now.has_an_arm_disabled {
            weapon.damage_in_one_hand
        } else {
            weapon.damage
        };
        Self {
            stun: weapon.stun.map(Difficulty),
            hits: stated.hits,
            factor: stated.fire.factor(rules),
            place: stated.place,
            shares_one_location: stated.fire == Fire::Auto
                && rules.autofire_location == AutofireLocation::Once,
            bare_handed: weapon.style == Style::Bare && !attacker.sheet.martial_artist,
            ..Self::plain(damage, target.kit)
        }
    }

    /// The margin of success adds nothing to the damage roll. An Extraordinary Success doubles what
    /// penetrates.
    #[inline(always)]
    pub(super) fn with_success(self, rules: &Rules, success: Success) -> Option<Self> {
        let for_extraordinary = if success == Success::Extraordinary {
            rules.attack.extraordinary_factor
        } else {
            1
        };
        let factor = match rules.multipliers {
            Multipliers::Multiply => self.factor * for_extraordinary,
            Multipliers::Highest => self.factor.max(for_extraordinary),
        };
        (success != Success::Failure).then_some(Self { factor, ..self })
    }

    /// Over all of its hits.
    pub(super) fn damage_dice(&self) -> i32 {
        i32::from(self.hits) * self.damage.count()
    }

    #[inline]
    pub(super) fn with_damage(self, damage: Dice) -> Self {
        Self { damage, ..self }
    }

    /// What a spray does to someone who loses their nerve, whether or not it `hits` them.
    pub(super) fn suppressing(self, hits: Option<Self>) -> Self {
        Self {
            suppresses: true,
            ..hits.unwrap_or(Self { hits: 0, ..self })
        }
    }

    #[inline(always)]
    pub(super) fn land<C: Source<SerenityHouse>>(
        &self,
        rules: &Rules,
        by: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        let mut harm = match self.stun {
            _ if self.hits == 0 => Harm::default(),
            Some(difficulty) => stun(self.victim.endurance, difficulty, victim, source)?,
            None => soften(self.all_hits(rules, by, victim, source)?, victim, source)?,
        };
        if self.suppresses {
            harm.effects |= Effects::SUPPRESSED;
        }
        Ok(harm)
    }

    /// Each hit has its own damage roll and, unless a switch says otherwise, its own location.
    #[inline(always)]
    fn all_hits<C: Source<SerenityHouse>>(
        &self,
        rules: &Rules,
        by: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        let mut place = self.place;
        if self.shares_one_location {
            place = Place::Location(hit_location(rules, place, by, source)?);
        }
        let is_rough = source.ignores_overkill();
        let kept = |harm: Harm| {
            if is_rough {
                self.without_overkill(harm)
            } else {
                harm
            }
        };
        source.gather(
            self.hits.into(),
            Harm {
                hit: true,
                bare_handed: self.bare_handed,
                ..Harm::default()
            },
            #[inline(always)]
            |source, _| {
                let location = hit_location(rules, place, by, source)?;
                self.hit(rules, location, by, victim, source).map(kept)
            },
            |sum, next| kept(sum.join(next)),
        )
    }

    /// One hit in one location.
    #[inline(always)]
    fn hit<C: Source<SerenityHouse>>(
        &self,
        rules: &Rules,
        location: u8,
        by: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        let part = &rules.body.parts[usize::from(location)];
        let armor = self.victim.armor[usize::from(location)];
        let rolled = source.total(by.ask("damage"), self.damage)?;

        // DAM is what gets through the armor, multiplied for a burst or an Extraordinary Success.
        let dam = (rolled - armor.rating).max(0) * self.factor;

        // The location multiplies it again. Bare hands gain nothing from a vital one.
        let mut multiplier = part.multiplier;
        if self.bare_handed {
            multiplier = multiplier.min(Multiplier::whole(rules.melee.bare_multiplier));
        }

        // Blunt trauma: flexible armor stopped it all, but the roll was over half its rating.
        let is_hard_enough = 2 * rolled + i32::from(rules.blunt_at_half) > armor.rating;
        let is_blunt_trauma = dam == 0 && !armor.rigid && is_hard_enough;
        let loss =
            multiplier.applied_to(dam) + i32::from(is_blunt_trauma) * rules.life.blunt_trauma;

        let dam_for_effects = if rules.dam == DamRule::Rolled {
            rolled
        } else {
            dam
        };
        let effects = self.effects(rules, location, dam_for_effects, victim, source)?;
        source.tell(|| {
            RuleEvent::Hit(Hit {
                target: victim.id,
                location,
                rolled,
                armor: armor.rating,
                factor: self.factor,
                dam,
                multiplier,
                is_blunt_trauma,
                loss,
            })
        });
        Ok(Harm {
            loss,
            effects,
            ..Harm::default()
        })
    }

    /// Each location has effects from some DAM up. Bare hands draw no blood.
    #[inline(always)]
    fn effects<C: Source<SerenityHouse>>(
        &self,
        rules: &Rules,
        location: u8,
        dam: i32,
        victim: Character,
        source: &mut C,
    ) -> Result<Effects, C::Pause> {
        let part = &rules.body.parts[usize::from(location)];
        let impossible = if self.bare_handed {
            Effects::BLEEDING
        } else {
            Effects::NONE
        };
        let mut effects = part.effects_of(dam).without(impossible);
        for resisted in &part.resisted {
            if dam >= resisted.least_dam && !resisted.effect.has(impossible) {
                let roll = Roll {
                    dice: self.victim.endurance,
                    working: C::Working::default(),
                };
                if roll.shortfall(victim, "endurance", Difficulty(resisted.difficulty), source)? > 0
                {
                    effects |= resisted.effect;
                }
            }
        }
        Ok(effects)
    }

    /// For tactics and advice. Several hits' effects, and damage past all that the victim has,
    /// multiply the outcomes for little use.
    fn without_overkill(&self, harm: Harm) -> Harm {
        if self.hits > 1 || harm.loss >= self.victim.life {
            Harm {
                loss: harm.loss.min(self.victim.life),
                effects: Effects::NONE,
                ..harm
            }
        } else {
            harm
        }
    }
}

/// 3d6 on the chart of the region aimed at. A random hit rolls for its region first.
#[inline(always)]
fn hit_location<C: Source<SerenityHouse>>(
    rules: &Rules,
    place: Place,
    by: Character,
    source: &mut C,
) -> Result<u8, C::Pause> {
    let body = &rules.body;
    source.stage(
        #[inline(always)]
        |source| {
            let region = match place {
                Place::Location(location) => return Ok(location),
                Place::Region(region) => region.into(),
                Place::Random => {
                    let face = source.total(by.ask("region"), body.region_die)?;
                    (face - 1) as usize * body.charts.len() / body.region_die.highest() as usize
                }
            };
            Ok(body.charts[region][source.total(by.ask("hit location"), CHART_DICE)? as usize])
        },
    )
}

/// Plot points can buy a die off the final damage.
#[inline(always)]
pub(super) fn soften<C: Source<SerenityHouse>>(
    mut harm: Harm,
    victim: Character,
    source: &mut C,
) -> Result<Harm, C::Pause> {
    if harm.loss > 0 {
        if victim.is_offered_luck(source) {
            source.tell(|| RuleEvent::AtStake {
                target: victim.id,
                loss: harm.loss,
            });
        }
        let cost = spend_plot_points(victim, "plot points for a die off the damage", source)?;
        harm.loss = (harm.loss - buy_die(victim, cost, source)?).max(0);
    }
    source.tell(|| RuleEvent::Wounded {
        target: victim.id,
        loss: harm.loss,
        effects: harm.effects,
    });
    Ok(harm)
}

/// A stun weapon forces a roll of Vitality + Willpower. Each point that it falls short costs a
/// turn.
#[inline(never)]
fn stun<C: Source<SerenityHouse>>(
    endurance: Dice,
    difficulty: Difficulty,
    victim: Character,
    source: &mut C,
) -> Result<Harm, C::Pause> {
    let mut working = C::Working::default();
    working.basis("vitality + willpower");
    let turns = Roll {
        dice: endurance,
        working,
    }
    .shortfall(victim, "endurance", difficulty, source)?;
    source.tell(|| RuleEvent::Stun {
        target: victim.id,
        difficulty: difficulty.0,
        turns,
    });
    let effects = if turns > 0 {
        Effects::STUNNED
    } else {
        Effects::NONE
    };
    Ok(Harm {
        hit: true,
        stunned: turns as u8,
        effects,
        ..Harm::default()
    })
}
