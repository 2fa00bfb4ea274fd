//! Which attacks the rules allow.

use super::actions;
use super::condition::{AllOut, Defense};
use super::effects::Effects;
use super::forbidden::Forbidden;
use super::kit::{ReadyWeapon, Style};
use super::options::Fire;
use super::place::Place;
use super::rule_set::{Attack, Fight, SerenityHouse, weapon_of};
use super::rules::{Rules, SprayHits};
use crate::options::{AIM, TARGET};
use crate::{AttackChecks, Id, Reason, Refusal, Source};

impl AttackChecks for SerenityHouse {
    fn lawful(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
        let rules = &*fight.rules;
        let weapon = weapon_of(fight, attack);
        let rounds = attack.rounds;
        let least = rules.automatic.rounds_a_hit;
        let modes = weapon.fire_modes(rules);
        if attack.targets.is_empty() {
            return Forbidden::NoTarget.refuse();
        }
        if attack.targets.len() > 1 && attack.area.is_none() {
            return Forbidden::SeveralTargets.refuse();
        }
        if attack.options.fire == Fire::Spray && !(weapon.auto && rounds >= least) {
            return Forbidden::CannotSpray { least }.refuse();
        }
        if !modes.contains(&rounds) {
            return crate::Forbidden::NoSuchFireMode {
                weapon: weapon.name.clone(),
                rounds,
                modes,
            }
            .refuse();
        }
        check_aim(rules, attack, weapon)?;
        if attack.options.defense == Some(Defense::Block) && weapon.is_ranged() {
            return Forbidden::CannotBlock {
                weapon: weapon.name.clone(),
            }
            .refuse();
        }
        Ok(())
    }

    #[inline(always)]
    fn feasible(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
        let weapon = weapon_of(fight, attack);
        let condition = fight.condition(attack.attacker);
        let turn = &condition.turn;
        attack.check_targets(
            attack.options.fire == Fire::Spray,
            #[inline(always)]
            |target| check_target(fight, attack, weapon, target),
        )?;
        if condition.effects.has(Effects::WEAPON_ARM) && condition.effects.has(Effects::OFF_ARM) {
            return Forbidden::BothArmsDisabled(fight.who(attack.attacker)).refuse();
        }
        if condition.effects.has(Effects::SUPPRESSED) {
            return Forbidden::Suppressed(fight.who(attack.attacker)).refuse();
        }
        if turn.all_out == AllOut::Defense || (attack.options.all_out && turn.guarded) {
            return Forbidden::AllOutBothWays.refuse();
        }
        if turn.attacks > 0 {
            check_further_attack(fight, attack, weapon)?;
        }
        actions::check_actions_left(fight, attack.attacker, 1)?;
        condition
            .spent
            .check(weapon.magazine, attack.rounds, &weapon.name)
    }

    fn caveat(fight: &Fight, attack: &Attack) -> Option<Refusal> {
        let weapon = weapon_of(fight, attack);
        let stated = &attack.options;
        let least = fight.rules.automatic.rounds_a_hit;
        let is_spray = stated.fire == Fire::Spray;
        let idle = |option| {
            Some(
                crate::Forbidden::Idle {
                    option,
                    weapon: weapon.name.clone(),
                }
                .into(),
            )
        };
        if is_spray && attack.rounds > least && fight.rules.spray_hits == SprayHits::One {
            Some(Forbidden::WastedRounds { least }.into())
        } else if !weapon.is_ranged() && stated.aim.is_some() {
            idle(&AIM)
        } else if !weapon.is_ranged() && stated.stance.is_some() {
            idle(&TARGET)
        } else if weapon.is_ranged() && !is_spray && stated.defense_modifier != 0 {
            Some(Forbidden::NoDefenseRoll.into())
        } else {
            None
        }
    }

    #[inline(always)]
    fn is_dry(fight: &Fight, attack: &Attack) -> bool {
        fight
            .condition(attack.attacker)
            .spent
            .lacks(weapon_of(fight, attack).magazine, attack.rounds)
    }

    #[inline(always)]
    fn spend<C: Source<Self>>(fight: &mut Fight, attack: &Attack, _: &mut C) {
        actions::spend_on_attack(fight, attack);
    }
}

/// A burst can be aimed at a region, and autofire not at all.
fn check_aim(rules: &Rules, attack: &Attack, weapon: &ReadyWeapon) -> Result<(), Refusal> {
    let stated = &attack.options;
    match (stated.fire, stated.place) {
        (_, Place::Random) => Ok(()),
        (Fire::Spray, _) => Forbidden::HitsAtRandom { what: "a spray" }.refuse(),
        _ if matches!(weapon.style, Style::Grenade { .. }) => {
            Forbidden::HitsAtRandom { what: "a grenade" }.refuse()
        }
        (Fire::Burst, Place::Location(_)) => Forbidden::BurstAtLocation.refuse(),
        (Fire::Auto, place) if place != Place::usual(rules) => Forbidden::CalledAutofire.refuse(),
        _ => Ok(()),
    }?;
    if stated.fire == Fire::Auto && stated.aim.is_some_and(|turns| turns > 0) {
        return Forbidden::AimedAutofire.refuse();
    }
    Ok(())
}

#[inline(always)]
fn check_target(
    fight: &Fight,
    attack: &Attack,
    weapon: &ReadyWeapon,
    target: Id,
) -> Result<(), Refusal> {
    let distance = fight.range(attack, target);
    match weapon.increment() {
        Some(increment) => fight.check_range(
            distance,
            fight.rules.farthest(increment),
            target,
            &weapon.name,
        ),
        None => fight.check_reach(distance, target),
    }
}

/// A turn holds two bursts at most, and autofire must be its only attack.
#[inline(always)]
fn check_further_attack(
    fight: &Fight,
    attack: &Attack,
    weapon: &ReadyWeapon,
) -> Result<(), Refusal> {
    let turn = &fight.condition(attack.attacker).turn;
    let most_bursts = fight.rules.automatic.bursts_a_turn;
    if turn.automatic || attack.options.fire.is_automatic() {
        return Forbidden::AutofireIsNotAlone.refuse();
    }
    if attack.options.fire == Fire::Burst && i32::from(turn.bursts) >= most_bursts {
        return Forbidden::TooManyBursts { most: most_bursts }.refuse();
    }
    if turn.weapons_used.times(attack.weapon) >= weapon.rate_of_fire {
        return Forbidden::PastRateOfFire {
            weapon: weapon.name.clone(),
            most: weapon.rate_of_fire,
        }
        .refuse();
    }
    Ok(())
}
