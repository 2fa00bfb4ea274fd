//! A spray and a grenade: one attack roll, and what it means for each person who is caught.

use firefight_dice::{Dice, Key, Working};

use super::condition::Defense;
use super::damage::Blow;
use super::defense::DefenseRoll;
use super::event::{Against, RuleEvent};
use super::matchup::Matchup;
use super::roll::{AttackRoll, Difficulty, Roll, add_plot_points};
use super::rule_set::{Attack, SerenityHouse};
use super::rules::Rules;
use super::success::Success;
use crate::{Character, Characters, Offset, Source};

/// A roll that all of the targets share. It is made for the first of them, and kept only while
/// another is to come, which lets exact odds merge its totals early.
pub(super) struct SharedRoll<T> {
    kept: Option<T>,
    pub is_wanted_again: bool,
}

impl<T: Key> SharedRoll<T> {
    pub fn for_one() -> Self {
        Self {
            kept: None,
            is_wanted_again: false,
        }
    }

    /// What the roll means for one target.
    #[inline]
    fn read<C: Source<SerenityHouse>, S: Key>(
        &mut self,
        roll: impl Fn(&mut C) -> Result<T, C::Pause>,
        meaning: impl Fn(T, &mut C) -> Result<S, C::Pause>,
        source: &mut C,
    ) -> Result<S, C::Pause> {
        let (kept, value) = source.stage(|source| {
            let rolled = self.kept.map_or_else(|| source.stage(&roll), Ok)?;
            Ok((
                self.is_wanted_again.then_some(rolled),
                meaning(rolled, source)?,
            ))
        })?;
        self.kept = kept;
        Ok(value)
    }
}

/// An attack roll, after any plot points that would bring it to `wanted`.
fn roll_for<C: Source<SerenityHouse>>(
    roll: &AttackRoll<C::Working>,
    attacker: Character,
    wanted: i32,
    source: &mut C,
) -> Result<Option<i32>, C::Pause> {
    let total = roll.roll(attacker, source)?;
    total
        .map(|total| add_plot_points(attacker, total, wanted, source))
        .transpose()
}

/// Spray fire, as it bears on one person.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spray<W> {
    roll: AttackRoll<W>,
    defense: DefenseRoll<W>,
    /// Willpower and Discipline, for someone who can be suppressed.
    nerve: Option<Roll<W>>,
}

impl<W: Working> Spray<W> {
    #[inline]
    pub fn new(matchup: &Matchup, attack: &Attack, roll: AttackRoll<W>, defense: Defense) -> Self {
        let target = matchup.target;
        let nerve = target.now.can_be_suppressed.then(|| {
            let willpower = target.sheet.willpower;
            let discipline = target.kit.discipline;
            let mut working = W::default();
            working.basis(format_args!(
                "willpower {willpower}, discipline {discipline}"
            ));
            Roll {
                dice: willpower.with_skill(discipline, 0),
                working,
            }
        });
        Self {
            roll,
            defense: DefenseRoll::new(matchup, attack, defense),
            nerve,
        }
    }

    /// If the attack makes its minimum, the target must defend. An NPC must also roll above it, or
    /// be suppressed.
    #[inline(never)]
    pub fn roll<C: Source<SerenityHouse, Working = W>>(
        &self,
        rules: &Rules,
        blow: Blow,
        shared: &mut SharedRoll<Option<i32>>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Option<Blow>, C::Pause> {
        let minimum = rules.automatic.spray_difficulty;
        let meaning = |total: Option<i32>, source: &mut C| {
            let Some(total) = total.filter(|&total| total >= minimum) else {
                source.tell(|| RuleEvent::SprayFails {
                    target: characters.target.id,
                });
                return Ok((Success::Failure, false));
            };
            let success = source.stage(|source| self.defend(rules, total, characters, source))?;
            Ok((success, self.suppresses(total, characters.target, source)?))
        };
        let roll = |source: &mut C| roll_for(&self.roll, characters.attacker, minimum, source);
        let (success, suppresses) = shared.read(roll, meaning, source)?;

        let hit = blow.with_success(rules, success);
        Ok(if suppresses {
            Some(blow.suppressing(hit))
        } else {
            hit
        })
    }

    fn defend<C: Source<SerenityHouse, Working = W>>(
        &self,
        rules: &Rules,
        total: i32,
        characters: Characters,
        source: &mut C,
    ) -> Result<Success, C::Pause> {
        let Difficulty(difficulty) = self.defense.roll(characters.target, total, source)?;
        let success = Success::of(total - difficulty, rules.attack.extraordinary_by);
        source.tell(|| RuleEvent::Judged {
            attacker: characters.attacker.id,
            target: characters.target.id,
            total,
            against: Against::Defense,
            difficulty,
            success,
        });
        Ok(success)
    }

    fn suppresses<C: Source<SerenityHouse, Working = W>>(
        &self,
        total: i32,
        target: Character,
        source: &mut C,
    ) -> Result<bool, C::Pause> {
        let Some(nerve) = &self.nerve else {
            return Ok(false);
        };
        let is_suppressed = nerve.unaided(target, "nerve", source)? <= total;
        if is_suppressed {
            source.tell(|| RuleEvent::Suppressed { target: target.id });
        }
        Ok(is_suppressed)
    }
}

/// A grenade, as it bears on one person.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grenade<W> {
    pub roll: AttackRoll<W>,
    difficulty: Difficulty,
    /// The feet within which it does its full damage.
    blast: i32,
    /// Where they are from the mark.
    pub offset: Offset,
}

impl<W: Working> Grenade<W> {
    #[inline]
    pub fn new(roll: AttackRoll<W>, difficulty: Difficulty, blast: i32) -> Self {
        Self {
            roll,
            difficulty,
            blast,
            offset: Offset::default(),
        }
    }

    /// It loses a die for each blast radius past the first.
    #[inline]
    pub fn roll<C: Source<SerenityHouse, Working = W>>(
        &self,
        rules: &Rules,
        blow: Blow,
        landing: &mut SharedRoll<i32>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Option<Blow>, C::Pause> {
        if self.roll.is_impossible() {
            self.roll.roll(characters.attacker, source)?;
            source.tell(|| self.roll.failure(characters));
            return Ok(None);
        }
        let dice_that_reach = |scatter: i32, source: &mut C| {
            let feet = self.offset.from(scatter);
            let dice_lost = ((feet / f64::from(self.blast)).ceil() as usize).saturating_sub(1);
            if dice_lost >= blow.damage.count().max(1) as usize {
                return Ok(None);
            }
            source.tell(|| RuleEvent::Caught {
                target: characters.target.id,
                feet: feet.round() as i32,
            });
            Ok(Some(blow.damage.without(dice_lost)))
        };
        let throw = |source: &mut C| self.throw(rules, characters.attacker, source);
        Ok(landing
            .read(throw, dice_that_reach, source)?
            .map(|damage| blow.with_damage(damage)))
    }

    /// How far along the line it lands from its mark: some feet for each point that the roll falls
    /// short.
    #[inline(never)]
    fn throw<C: Source<SerenityHouse, Working = W>>(
        &self,
        rules: &Rules,
        attacker: Character,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let Difficulty(difficulty) = self.difficulty;
        let short_by = match roll_for(&self.roll, attacker, difficulty, source)? {
            Some(total) => (difficulty - total).max(0),
            None => (difficulty - self.roll.0.dice.count()).max(1),
        };
        let feet = short_by * rules.grenade.feet_per_point_missed;
        source.tell(|| RuleEvent::Lands {
            attacker: attacker.id,
            difficulty,
            feet,
        });
        let falls_back =
            feet > 0 && source.total(attacker.ask("direction of scatter"), Dice::of(1, 2))? == 1;
        Ok(if falls_back { -feet } else { feet })
    }
}
