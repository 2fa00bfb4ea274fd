//! Which attacks the rules allow.

use super::condition::Cover;
use super::cost;
use super::forbidden::Forbidden;
use super::harm::Defense;
use super::kit::{ReadyWeapon, Style};
use super::options::{self, Fire, Stance};
use super::rule_set::{Attack, Fight, ShadowrunHouse, rounds_fired, weapon_of};
use super::split::share_of_spell_defense;
use super::surprise::is_surprised_by;
use super::{actions, defense};
use crate::options::{AIM, ATTACKER, TARGET};
use crate::{AttackChecks, Id, Reason, Refusal, Source};

impl AttackChecks for ShadowrunHouse {
    fn lawful(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
        let weapon = weapon_of(fight, attack);
        let is_at_a_barrier = matches!(attack.options.stated_cover(), Some(Cover::Behind(_)));
        if attack.targets.is_empty() && !is_at_a_barrier {
            return Forbidden::NoTarget.refuse();
        }
        check_fire_mode(fight, attack, weapon)?;
        check_kind_of_defense(attack, weapon)?;
        check_split(attack, weapon)?;
        check_defense_dice(fight, attack)
    }

    #[inline(always)]
    fn feasible(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
        let weapon = weapon_of(fight, attack);
        let condition = fight.condition(attack.attacker);
        attack.check_targets(
            attack.area.is_none(),
            #[inline(always)]
            |target| check_target(fight, attack, weapon, target),
        )?;
        actions::check_actions_left(
            fight,
            attack.attacker,
            attack.options.fire.simple_actions(&fight.rules),
        )?;

        let is_single_shot = attack.options.fire == Fire::Single && weapon.single_shots == 1;
        let fires_again =
            || condition.phase.weapons_used.times(attack.weapon) > 0 || rounds_fired(attack) > 1;
        if is_single_shot && fires_again() && fight.clock.is_running() {
            return Forbidden::SingleShot {
                weapon: weapon.name.clone(),
            }
            .refuse();
        }
        if condition.clip_out == Some(attack.weapon as u8) {
            return Forbidden::ClipIsOut {
                weapon: weapon.name.clone(),
            }
            .refuse();
        }
        condition
            .spent
            .check(weapon.magazine, rounds_fired(attack), &weapon.name)
    }

    fn caveat(fight: &Fight, attack: &Attack) -> Option<Refusal> {
        let weapon = weapon_of(fight, attack);
        let stated = &attack.options;
        let is_melee = weapon.style == Style::Melee;
        let is_ranged = !is_melee && !weapon.is_spell();
        let minds_movement = is_ranged || weapon.style == Style::Manipulation;
        let minds_stance = |stance| {
            if stance == Stance::Prone {
                is_melee
            } else {
                minds_movement
            }
        };
        let idle = [
            (&AIM, stated.aim.is_some() && !is_ranged),
            (&options::ENGAGED, stated.engaged.is_some() && !is_ranged),
            (&options::FRIENDS, stated.friends.is_some() && !is_melee),
            (
                &options::RECOIL,
                stated.recoil.is_some() && weapon.is_spell(),
            ),
            (&ATTACKER, stated.pace.is_some() && !minds_movement),
            (
                &TARGET,
                stated.stance.is_some_and(|stance| !minds_stance(stance)),
            ),
        ];
        let (option, _) = idle.into_iter().find(|&(_, is_idle)| is_idle)?;
        Some(
            crate::Forbidden::Idle {
                option,
                weapon: weapon.name.clone(),
            }
            .into(),
        )
    }

    #[inline(always)]
    fn is_dry(fight: &Fight, attack: &Attack) -> bool {
        let condition = fight.condition(attack.attacker);
        condition.clip_out == Some(attack.weapon as u8)
            || condition
                .spent
                .lacks(weapon_of(fight, attack).magazine, rounds_fired(attack))
    }

    #[inline(always)]
    fn spend<C: Source<Self>>(fight: &mut Fight, attack: &Attack, source: &mut C) {
        cost::spend(fight, attack, source);
    }
}

#[inline(always)]
fn check_target(
    fight: &Fight,
    attack: &Attack,
    weapon: &ReadyWeapon,
    target: Id,
) -> Result<(), Refusal> {
    let distance = fight.range(attack, target);
    match weapon.style {
        Style::Melee => fight.check_reach(distance, target)?,
        _ => fight.check_range(distance, weapon.range(), target, &weapon.name)?,
    }
    if is_surprised_by(fight, attack.attacker, target) {
        return Forbidden::Surprised {
            who: fight.who(attack.attacker),
            by: fight.who(target),
        }
        .refuse();
    }
    Ok(())
}

fn check_fire_mode(fight: &Fight, attack: &Attack, weapon: &ReadyWeapon) -> Result<(), Refusal> {
    let rounds = attack.rounds;
    let name = || weapon.name.clone();
    match attack.options.fire {
        Fire::Single | Fire::Burst => Ok(()),
        Fire::Complex if weapon.rate_of_fire == 0 && (rounds > 1 || weapon.bursts) => {
            crate::Forbidden::NoSuchFireMode {
                weapon: name(),
                rounds,
                modes: weapon.fire_modes(&fight.rules),
            }
            .refuse()
        }
        Fire::Complex if weapon.rate_of_fire == 0 => Ok(()),
        Fire::Complex if rounds > weapon.rate_of_fire => Forbidden::PastRateOfFire {
            weapon: name(),
            rounds,
            most: weapon.rate_of_fire,
        }
        .refuse(),
        Fire::Complex if attack.options.called_shot => Forbidden::CalledShotOnFullAuto.refuse(),
        Fire::Complex => Ok(()),
    }
}

fn check_kind_of_defense(attack: &Attack, weapon: &ReadyWeapon) -> Result<(), Refusal> {
    match attack.options.defense {
        Some(defense) if !defense.works_against(weapon.style) => Forbidden::UselessDefense {
            defense,
            weapon: weapon.name.clone(),
        }
        .refuse(),
        Some(defense) if defense != Defense::Spell && attack.guardian.is_some() => {
            Forbidden::DefendsAnother.refuse()
        }
        _ => Ok(()),
    }
}

fn check_split(attack: &Attack, weapon: &ReadyWeapon) -> Result<(), Refusal> {
    let dice = weapon.skill.dice;
    let rounds = attack.rounds;
    let targets = attack.targets.len() as i32;
    if attack.area.is_none() && targets > 1 {
        if targets > dice {
            return Forbidden::TooFewToSplit {
                count: dice,
                what: "dice",
                targets,
            }
            .refuse();
        }
        if rounds > 1 && rounds < targets {
            return Forbidden::TooFewToSplit {
                count: rounds,
                what: "rounds",
                targets,
            }
            .refuse();
        }
    }
    let split = &attack.options.split;
    let fits = attack.area.is_none()
        && split.len() == attack.targets.len()
        && split.iter().sum::<i32>() <= dice;
    if !split.is_empty() && !fits {
        return Forbidden::BadSplit { dice }.refuse();
    }
    Ok(())
}

/// Refuses a stated defense that the defender does not have the dice for.
fn check_defense_dice(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let stated = &attack.options;
    let mut guardians = attack
        .targets
        .iter()
        .map(|&target| fight.guardian_of(attack, target));
    if stated.defense == Some(Defense::Spell)
        && let Some(first) = guardians.clone().next()
        && guardians.all(|who| fight.kit(who).spell_defense == 0)
    {
        return Forbidden::NoSpellDefense(fight.who(first)).refuse();
    }
    let Some(dice_each) = stated.defense_dice else {
        return Ok(());
    };
    for &target in &attack.targets {
        let characters = fight.characters(attack, target);
        let matchup = fight.matchup(attack, target, characters.guardian.id);
        let defense = stated
            .defense
            .unwrap_or_else(|| defense::usual(&matchup, attack));
        let dice = match defense {
            Defense::None => continue,
            Defense::Spell => {
                dice_each * share_of_spell_defense(fight, attack, target).among as i32
            }
            Defense::Dodge | Defense::Parry => dice_each,
        };
        let left = defense.dice_left(&matchup);
        if dice > left {
            let who = fight.who(defense.made_by(characters).id);
            let refusal = Refusal::from(Forbidden::TooManyDefenseDice {
                who,
                defense,
                dice,
                left,
            });
            return Err(refusal.in_option(&options::DEFENSE_DICE));
        }
    }
    Ok(())
}
