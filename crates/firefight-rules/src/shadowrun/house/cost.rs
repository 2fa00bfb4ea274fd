//! What an attack costs, hit or miss: actions, ammunition, recoil, and wear on barriers.

use super::condition::Cover;
use super::event::RuleEvent;
use super::kit::{ReadyWeapon, Style};
use super::melee;
use super::rule_set::{Attack, Fight, ShadowrunHouse, rounds_fired, weapon_of};
use super::rules::{RecoilRule, Rules};
use crate::{Id, Source};

#[inline(always)]
pub(super) fn spend<C: Source<ShadowrunHouse>>(fight: &mut Fight, attack: &Attack, source: &mut C) {
    let attacker = attack.attacker;
    let target = attack.targets.first().copied();
    let rules = &*fight.rules;
    let weapon = &fight.cast[attacker.index()].block.kit.weapons[attack.weapon];
    let condition = &mut fight.status[attacker.index()].condition;

    let phase = &mut condition.phase;
    phase.actions = phase
        .actions
        .saturating_add(attack.options.fire.simple_actions(rules) as u8);
    phase.weapons_used.note(phase.attacks, attack.weapon);
    phase.attacks = phase.attacks.saturating_add(1);
    phase.declared = attack
        .actions
        .map_or(phase.declared, |declared| declared as u8);
    phase.further_targets = phase.further_targets_with(target.unwrap_or(attacker));
    phase.target = target;
    phase.fired |= weapon.style == Style::Firearm;

    condition.aim = 0;
    condition.ducked = false;
    condition.spent.fire(weapon.magazine, rounds_fired(attack));
    if !weapon.is_spell() {
        let carried = attack.options.recoil.unwrap_or(condition.recoil);
        condition.recoil = recoil_after(rules, weapon, attack.rounds, carried);
        source.tell(|| RuleEvent::Recoil {
            attacker,
            recoil: condition.recoil,
        });
    }
    if weapon.style == Style::Melee {
        melee::engage(
            fight,
            attacker,
            target.filter(|&target| fight.is_standing(target)),
        );
    }
    if attack.options.cover.is_some() || !fight.scene.barrier.is_empty() {
        wear_barriers(fight, attack, source);
    }
}

/// The penalty on the next attack is the rounds fired after the first, less any compensation.
#[inline]
pub(super) fn recoil_after(rules: &Rules, weapon: &ReadyWeapon, rounds: i32, carried: i32) -> i32 {
    let kick = ((rounds - 1) * rules.autofire.recoil_per_round - weapon.compensation).max(0);
    if rules.recoil == RecoilRule::Cumulative {
        carried + kick
    } else {
        kick
    }
}

/// Recoil goes into the next phase only if they fired in this one.
#[inline]
pub(super) fn recoil_outlasts_phase(rules: &Rules, has_fired: bool) -> bool {
    has_fired && rules.recoil != RecoilRule::SamePhase
}

/// The cover stated, or else what the target has, which is no help in melee.
#[inline]
pub(super) fn cover_met(fight: &Fight, attack: &Attack, target: Id) -> Cover {
    match attack.options.stated_cover() {
        Some(stated) => stated,
        None if weapon_of(fight, attack).style == Style::Melee => Cover::None,
        None => fight.condition(target).cover_shown(),
    }
}

#[inline(never)]
fn wear_barriers<C: Source<ShadowrunHouse>>(fight: &mut Fight, attack: &Attack, source: &mut C) {
    let weapon = weapon_of(fight, attack);
    if weapon.is_combat_spell() {
        return;
    }
    let is_edged = weapon.edged;
    let mut struck = Vec::new();
    let covers = attack
        .targets
        .iter()
        .map(|&target| cover_met(fight, attack, target));
    for cover in covers.chain(attack.options.stated_cover()) {
        if let Cover::Behind(index) = cover {
            struck.push(usize::from(index));
        }
    }
    struck.sort_unstable();
    struck.dedup();

    if let Some(barrier) = attack
        .options
        .new_barrier()
        .filter(|_| fight.scene.has_room())
    {
        fight.scene.put_up(barrier.clone());
    }
    for index in struck {
        if let Some(barrier) = fight
            .scene
            .barrier
            .get_mut(index)
            .filter(|barrier| barrier.rating.is_some())
        {
            let before = barrier.clone();
            barrier.wear(&fight.rules, attack.options.code, is_edged);
            source.tell(|| RuleEvent::Wear {
                attacker: attack.attacker,
                before,
                after: barrier.clone(),
                power: attack.options.code.power,
            });
        }
    }
}
