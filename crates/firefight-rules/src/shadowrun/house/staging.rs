//! 3. Calculate Damage: net successes stage it up, and hard cover or hardened armor may stop it.

use firefight_dice::Working;

use super::event::RuleEvent;
use super::kit::{ReadyWeapon, Style};
use super::matchup::Matchup;
use super::resistance::{Blow, Victim, injury_modifier, is_ballistic};
use super::rule_set::{Attack, ShadowrunHouse};
use super::rules::Rules;
use super::scene::{Shelter, barrier_rating_against, barrier_stops};
use super::test::{TargetNumber, Test};
use crate::shadowrun::sheet::Load;
use crate::shadowrun::{DamageCode, DamageLevel, Wound};
use crate::{Id, Source};

/// How hard damage is to resist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Power(pub i16);

/// What a hit would do before it is staged, and all that stands in its way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Damage<W> {
    power: Power,
    wound: Wound,
    /// The Barrier Rating of any hard cover.
    barrier: Option<i16>,
    /// The rating of any hardened armor, or 0.
    hardened_armor: i16,
    resistance_dice: i16,
    /// The victim's modifier on the Damage Resistance Test.
    injury: u8,
    working: W,
}

/// Every two net successes stage the damage up by one level.
#[inline]
pub(super) fn levels(net_successes: i32, successes_per_level: i32) -> i32 {
    net_successes / successes_per_level
}

impl<W: Working> Damage<W> {
    #[inline(always)]
    pub fn of_attack(matchup: &Matchup, attack: &Attack) -> Self {
        let Matchup {
            rules,
            attacker,
            target,
            ..
        } = *matchup;
        let weapon = &attacker.kit.weapons[attack.weapon];
        let mut code = attack.options.code;
        if attack.options.called_shot {
            code.level = code.level.staged(1);
        }
        if weapon.load == Load::Flechette && target.kit.is_unarmored() {
            code.level = code.level.staged(rules.ammunition.flechette_levels);
        }
        let barrier = match target.now.shelter {
            Shelter::Behind {
                rating: Some(rating),
            } if !weapon.is_combat_spell() => Some(barrier_rating_against(
                rules,
                rating.into(),
                code,
                weapon.edged,
            )),
            _ => None,
        };
        let victim = Victim {
            sheet: target.sheet,
            kit: target.kit,
            injury: target.now.injury,
            barrier,
            bonus_dice: attack.options.resist_bonus,
        };
        Self::new(rules, weapon, code, victim)
    }

    /// A defender who wins a parry hits the attacker with a normal attack.
    #[inline(always)]
    pub fn of_counter(matchup: &Matchup) -> Self {
        let attacker = matchup.attacker;
        let weapon = matchup.target.kit.parrying_weapon();
        let victim = Victim {
            sheet: attacker.sheet,
            kit: attacker.kit,
            injury: attacker.now.injury,
            barrier: None,
            bonus_dice: 0,
        };
        Self::new(matchup.rules, weapon, weapon.code, victim)
    }

    #[inline(always)]
    pub fn new(rules: &Rules, weapon: &ReadyWeapon, code: DamageCode, victim: Victim) -> Self {
        let mut working = W::default();
        let dice = victim.resistance_dice(rules, weapon, code.track, &mut working);
        let kit = victim.kit;
        let hardened_armor = match weapon.style {
            Style::CombatSpell { .. } => 0,
            _ if is_ballistic(weapon, code.track) => kit.hardened.ballistic,
            _ => kit.hardened.impact,
        };
        Self {
            power: Power(code.power as i16),
            wound: Wound {
                level: code.level,
                track: code.track,
            },
            barrier: victim.barrier.map(|rating| rating as i16),
            hardened_armor: hardened_armor as i16,
            resistance_dice: dice as i16,
            injury: injury_modifier(rules, victim.injury),
            working,
        }
    }

    /// What is left of a blast once it has lost this much Power, if anything is.
    pub fn weakened(&self, power_lost: i32) -> Option<Self> {
        let left = i32::from(self.power.0) - power_lost;
        (left > 0).then(|| Self {
            power: Power(left as i16),
            ..self.clone()
        })
    }

    /// Each level raises the Damage Level. Past Deadly, each adds to the Power instead.
    #[inline(always)]
    pub fn staged_up(
        &self,
        rules: &Rules,
        levels: i32,
        victim: Id,
        source: &mut impl Source<ShadowrunHouse>,
    ) -> Blow<W> {
        let base = self.wound.at_power(self.power.0.into());
        let past_deadly = (base.level as i32 + levels - DamageLevel::Deadly as i32).max(0);
        let power = base.power + past_deadly * rules.test.power_per_level;
        let wound = Wound {
            level: base.level.staged(levels),
            ..self.wound
        };
        source.tell(|| RuleEvent::Staged {
            from: base,
            to: wound.at_power(power),
        });

        if let Some((by, rating)) = self.stopped_by(rules, power) {
            source.tell(|| RuleEvent::Stopped {
                victim,
                by,
                rating,
                power,
            });
            return Blow::Stopped;
        }
        let mut working = self.working.clone();
        let number =
            working.modifier("Power", power) + working.modifier("injury", self.injury.into());
        Blow::Hit {
            wound,
            resistance: Test::new(
                rules,
                self.resistance_dice.into(),
                TargetNumber(number),
                working,
            )
            .secret(),
        }
    }

    /// What stops this Power cold, with its rating.
    #[inline(always)]
    fn stopped_by(&self, rules: &Rules, power: i32) -> Option<(&'static str, i32)> {
        let hardened_armor = i32::from(self.hardened_armor);
        match self.barrier.map(i32::from) {
            Some(rating) if barrier_stops(rules, rating, power) => Some(("barrier", rating)),
            _ if hardened_armor > 0 && power <= hardened_armor => {
                Some(("hardened armor", hardened_armor))
            }
            _ => None,
        }
    }
}
