//! The combat turn: initiative, surprise, and what a phase allows.

use firefight_dice::{Ask, Dice};

use super::attack::{cover_of, further_targets};
use super::condition::{Cover, Pace, Phase};

use super::declare::{Fire, arm, rounds_fired};
use super::kit::Style;
use super::narrate::Step;
use super::rules::RecoilRule;
use super::test::test;
use super::{Attack, Fight, ShadowrunHouse, aid, melee};
use crate::limits::RATING;
use crate::{Action, Health, Id, Refusal, Slot, Source, names};

#[inline]
pub(super) fn begin_turn<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    c: &mut C,
) -> Result<(), C::Pause> {
    if let Some(side) = fight
        .scene
        .ambush
        .as_deref()
        .filter(|_| fight.clock.turn == 1)
    {
        surprise(
            fight,
            names::find("side", side, &fight.sides)
                .ok()
                .map(|side| side as u16),
            c,
        )?;
    }
    let mut list = std::mem::take(&mut fight.clock.slots);
    list.clear();
    for who in fight.ids().filter(|&who| fight.is_standing(who)) {
        fight.add_slots(who, initiative(fight, who, c)?, &mut list, c);
    }
    fight.clock.slots = list;
    fight.clock.sort();
    Ok(())
}

#[inline(always)]
pub(super) fn initiative<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    who: Id,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let (reaction, injury) = (
        fight.kit(who).reaction,
        fight.condition(who).injury(&fight.rules),
    );
    let rolled = c.total(
        Ask::new(who, "initiative"),
        Dice::of(fight.sheet(who).initiative_dice as u32, 6),
    )?;
    c.tell(Step::Initiative {
        who,
        reaction,
        rolled,
        injury,
    });
    Ok(reaction + rolled - injury)
}

#[inline(always)]
pub(super) fn slots(fight: &Fight, who: Id, total: i32, slots: &mut Vec<Slot>) {
    let mut phase = total;
    while phase > 0 {
        slots.push(Slot::new(who, phase, total, fight.kit(who).reaction));
        phase -= fight.rules.turn.countdown;
    }
}

#[inline(never)]
pub(super) fn surprise<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    waiting: Option<u16>,
    c: &mut C,
) -> Result<(), C::Pause> {
    for who in fight.ids() {
        if !fight.is_standing(who) {
            continue;
        }
        let (rules, status) = (&*fight.rules, &fight.status[who.index()]);
        let number = c.modifier(
            "base",
            if waiting == Some(status.side) {
                rules.turn.ambush
            } else {
                rules.turn.surprise
            },
        ) + c.modifier("injury", status.condition.injury(rules));
        let dice = c.dice("reaction", fight.kit(who).reaction);
        let successes = test(fight, Ask::new(who, "surprise"), dice, number, c)?;
        fight.condition_mut(who).alert = (successes as u8, fight.clock.turn);
    }
    for who in fight
        .ids()
        .filter(|&who| C::TRACES && fight.is_standing(who))
    {
        c.tell(Step::Surprised {
            who,
            by: fight
                .foes(who)
                .filter(|&foe| is_surprised_by(fight, who, foe))
                .collect(),
        });
    }
    Ok(())
}

#[inline]
pub(super) fn is_surprised_by(fight: &Fight, who: Id, other: Id) -> bool {
    let ((mine, my_turn), (theirs, their_turn)) =
        (fight.condition(who).alert, fight.condition(other).alert);
    theirs > mine && my_turn == fight.clock.turn && their_turn == my_turn
}

#[inline]
pub(super) fn begin_phase(fight: &mut Fight, who: Id) -> bool {
    fight.condition_mut(who).phase = Phase::default();
    fight.is_standing(who)
}

#[inline]
pub(super) fn end_phase(fight: &mut Fight, who: Id) {
    let lasts = fight.rules.recoil != RecoilRule::SamePhase;
    let condition = fight.condition_mut(who);
    condition.recoil *= i32::from(lasts && condition.phase.fired);
}

#[inline]
fn check_actions(fight: &Fight, who: Id, needed: i32) -> Result<(), Refusal> {
    let (used, all) = (
        i32::from(fight.condition(who).phase.actions),
        fight.rules.turn.simple_actions,
    );
    match fight.clock.is_running() && used + needed > all {
        true if used >= all => refuse!("{} has no actions left in this phase", fight.name_of(who)),
        true => refuse!(
            "that is a Complex Action, and {} has already taken a Simple one",
            fight.name_of(who)
        ),
        false => Ok(()),
    }
}

#[inline(always)]
pub(super) fn feasible(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let (attacker, arm) = (attack.attacker, arm(fight, attack));
    let (me, fire) = (fight.condition(attacker), attack.manner.fire);
    attack.check_targets(
        !arm.area,
        #[inline(always)]
        |target| {
            match arm.style {
                Style::Melee => fight.check_melee(fight.range(attack, target), target)?,
                _ => fight.check_range(
                    fight.range(attack, target),
                    arm.bands[3],
                    target,
                    &arm.name,
                )?,
            }
            if is_surprised_by(fight, attacker, target) {
                refuse!(
                    "{} is surprised by {}, and cannot act against them this turn",
                    fight.name_of(attacker),
                    fight.name_of(target)
                );
            }
            Ok(())
        },
    )?;
    check_actions(
        fight,
        attacker,
        if fire == Fire::Complex {
            fight.rules.turn.simple_actions
        } else {
            1
        },
    )?;
    if fire == Fire::Single
        && arm.single_shots == 1
        && (me.phase.weapons_used.times(attack.weapon) > 0 || rounds_fired(arm, attack) > 1)
        && fight.clock.is_running()
    {
        refuse!("the {} is single-shot: it fires once in a phase", arm.name);
    }
    if me.clip_out == Some(attack.weapon as u8) {
        refuse!("the {} has its clip out: reload it", arm.name);
    }
    me.spent.check(
        attack.weapon,
        arm.ammo,
        rounds_fired(arm, attack),
        &arm.name,
    )
}

#[inline(always)]
pub(super) fn spend<C: Source<ShadowrunHouse>>(fight: &mut Fight, attack: &Attack, c: &mut C) {
    let (attacker, rules, arm) = (
        attack.attacker,
        &*fight.rules,
        &fight.cast[attack.attacker.index()].block.kit.arms[attack.weapon],
    );
    let (fire, further) = (attack.manner.fire, further_targets(fight, attack));
    let wears = attack.manner.cover.is_some() || !fight.scene.barrier.is_empty();
    let me = &mut fight.status[attacker.index()].condition;
    let phase = &mut me.phase;
    phase.actions = phase.actions.saturating_add(if fire == Fire::Complex {
        rules.turn.simple_actions as u8
    } else {
        1
    });
    phase.weapons_used.note(phase.attacks, attack.weapon);
    phase.attacks = phase.attacks.saturating_add(1);
    phase.declared = attack
        .actions
        .map_or(phase.declared, |declared| declared as u8);

    (phase.further_targets, phase.target) =
        (further.min(RATING) as u8, attack.targets.first().copied());
    phase.fired |= arm.style == Style::Firearm;
    me.aim = 0;
    me.ducked = false;
    me.spent
        .fire(attack.weapon, arm.ammo, rounds_fired(arm, attack));
    if !arm.is_spell() {
        let kick =
            ((attack.rounds - 1) * rules.autofire.recoil_per_round - arm.compensation).max(0);
        let carried = if rules.recoil == RecoilRule::Cumulative {
            attack.manner.recoil.unwrap_or(me.recoil)
        } else {
            0
        };
        me.recoil = carried + kick;
        c.tell(Step::Recoil {
            attacker,
            recoil: me.recoil,
        });
    }
    if arm.style == Style::Melee {
        melee::engage(
            fight,
            attacker,
            attack
                .targets
                .first()
                .copied()
                .filter(|&target| fight.is_standing(target)),
        );
    }
    if wears {
        wear_barriers(fight, attack, c);
    }
}

#[inline(never)]
fn wear_barriers<C: Source<ShadowrunHouse>>(fight: &mut Fight, attack: &Attack, c: &mut C) {
    let arm = arm(fight, attack);
    if matches!(arm.style, Style::CombatSpell { .. }) {
        return;
    }
    let covers = attack
        .targets
        .iter()
        .map(|&target| cover_of(fight, attack, arm, target))
        .chain(attack.manner.cover);
    let mut struck: Vec<usize> = covers
        .filter_map(|cover| {
            if let Cover::Behind(index) = cover {
                Some(index.into())
            } else {
                None
            }
        })
        .collect();
    struck.sort_unstable();
    struck.dedup();
    let edged = arm.edged;
    if let Some(barrier) = attack
        .manner
        .new_barrier
        .as_ref()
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
            barrier.wear(&fight.rules, attack.manner.code, edged);
            c.tell(Step::Wear {
                attacker: attack.attacker,
                before,
                after: barrier.clone(),
                power: attack.manner.code.power,
            });
        }
    }
}

/// How much farther someone can walk in this phase, and run.
pub(super) fn stride(fight: &Fight, who: Id) -> (i32, i32) {
    let (condition, walk) = (fight.condition(who), fight.sheet(who).quickness);
    let may_run = condition.ran != fight.clock.turn || condition.phase.pace == Pace::Running;
    let (run, moved) = (
        if may_run {
            walk * fight.rules.turn.run_factor
        } else {
            walk
        },
        i32::from(condition.phase.moved),
    );
    ((walk - moved).max(0), (run - moved).max(0))
}

fn cost(fight: &Fight, action: Action) -> i32 {
    match action {
        Action::Aim
        | Action::Reload(_)
        | Action::Ready(_)
        | Action::Stand
        | Action::Duck
        | Action::Other => 1,
        Action::FirstAid(_) => fight.rules.turn.simple_actions,
        _ => 0,
    }
}

pub(super) fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> {
    let (name, me) = (fight.name_of(who), fight.condition(who));
    match action {
        Action::Dodge | Action::Block | Action::AllOutAttack | Action::AllOutDefense => {
            refuse!("Shadowrun has no rule for {}", action.name())
        }
        Action::Move(_) if me.prone => refuse!("{name} is prone: stand first"),
        Action::Move(to) => {
            let (metres, (_, most)) = (
                (to - fight.status[who.index()].position).abs(),
                stride(fight, who),
            );
            if metres > most {
                refuse!("{name} can move {most} m more in this phase, not {metres}");
            }
        }
        Action::Stand if !me.prone => refuse!("{name} is not prone"),
        Action::Duck if !matches!(me.cover, Cover::Behind(_)) => {
            refuse!("{name} has no barrier to duck behind")
        }
        Action::Duck if me.ducked => refuse!("{name} has already ducked"),
        Action::Hold if me.phase.actions > 0 => refuse!("{name} has begun to act, and cannot hold"),
        Action::Declare(count) if count > fight.rules.turn.simple_actions => {
            refuse!(
                "a phase holds at most {} attacks",
                fight.rules.turn.simple_actions
            )
        }
        Action::Reload(weapon) => {
            let arm = &fight.kit(who).arms[weapon];
            if arm.ammo.is_none() || (arm.is_consumed() && fight.clock.is_running()) {
                refuse!("the {} cannot be reloaded", arm.name);
            }
        }
        Action::FirstAid(patient) => {
            let (theirs, patient_name) = (fight.condition(patient), fight.name_of(patient));
            match super::condition::health(fight, patient) {
                Health::Dead => refuse!("{patient_name} is dead"),
                _ if theirs.physical == 0 => refuse!("{patient_name} has no Physical wound"),
                _ if !fight.clock.is_running() && theirs.treated => {
                    refuse!("{patient_name} has had first aid for these wounds")
                }
                _ if fight.clock.is_running() && theirs.physical < fight.rules.wounds.track => {
                    refuse!(
                        "in a fight, first aid only stabilises a Deadly wound: treat {patient_name} afterwards"
                    )
                }
                _ => {}
            }
        }
        _ => {}
    }
    match cost(fight, action) {
        0 => Ok(()),
        cost => check_actions(fight, who, cost),
    }
}

pub(super) fn perform<C: Source<ShadowrunHouse>>(
    fight: &mut Fight,
    who: Id,
    action: Action,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (mut me, all) = (*fight.condition(who), fight.rules.turn.simple_actions as u8);
    me.phase.actions = me.phase.actions.saturating_add(cost(fight, action) as u8);
    me.aim = match action {
        Action::Aim => me.aim.saturating_add(1),
        Action::Declare(_) | Action::Hold => me.aim,
        _ => 0,
    };
    match action {
        Action::Declare(count) => me.phase.declared = count as u8,
        Action::Stand | Action::DropProne => me.prone = action == Action::DropProne,
        Action::Duck => me.ducked = matches!(me.cover, Cover::Behind(_)),
        Action::Move(to) => {
            me.ducked = false;
            let metres = (to - fight.status[who.index()].position).abs();
            let runs = metres > stride(fight, who).0;
            me.phase.pace = me
                .phase
                .pace
                .max(if runs { Pace::Running } else { Pace::Walking });
            me.phase.moved = me
                .phase
                .moved
                .saturating_add(metres.try_into().unwrap_or(u16::MAX));
            (me.cover, me.ran) = (Cover::None, if runs { fight.clock.turn } else { me.ran });
        }
        // Removing the clip and inserting one are a Simple Action each.
        Action::Reload(weapon) => {
            let half_done = me.clip_out.take() == Some(weapon as u8) || !fight.clock.is_running();
            if half_done || me.phase.actions < all {
                me.phase.actions += u8::from(!half_done);
                me.spent.reload(weapon);
            } else {
                me.clip_out = Some(weapon as u8);
                c.tell(Step::ClipOut { who });
            }
        }
        _ => {}
    }
    *fight.condition_mut(who) = me;
    match action {
        Action::Move(_) => melee::withdraw(fight, who),
        Action::FirstAid(patient) => aid::give(fight, who, patient, c)?,
        _ => {}
    }
    Ok(())
}
