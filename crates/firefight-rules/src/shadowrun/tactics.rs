//! What tactics need to know of this game.

use super::attack::further_targets;
use super::condition::{Condition, Cover, Defense, Harm, Pace};
use super::declare::{CALLED_SHOT, Fire, arm, fire_modes, rounds_fired};
use super::kit::Style;
use super::{Attack, Fight};
use crate::mood::Field;
use crate::options::{ROUNDS, WEAPON};
use crate::{Id, Options};

pub(super) fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> {
    let mut menu = Vec::new();
    for arm in &fight.kit(who).arms {
        let (plain, modes) = (
            Options::default().with(&WEAPON, &arm.name),
            fire_modes(fight, arm),
        );
        if modes.len() < 2 {
            menu.push(plain.clone());
        } else {
            menu.extend(
                modes
                    .iter()
                    .map(|rounds| plain.clone().with(&ROUNDS, rounds)),
            );
        }
        if !brief && !arm.is_spell() && !arm.area {
            menu.push(plain.with(&CALLED_SHOT, "yes"));
        }
    }
    menu
}

pub(super) fn repeats(fight: &Fight, attack: &Attack) -> i32 {
    let arm = arm(fight, attack);
    match attack.manner.fire {
        Fire::Single => arm.single_shots,
        Fire::Burst => fight.rules.turn.simple_actions,
        Fire::Complex => 1,
    }
}

pub(super) fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> {
    let arm = arm(fight, attack);
    if arm.style == Style::Melee {
        Vec::new()
    } else {
        arm.bands.to_vec()
    }
}

#[inline(always)]
pub(super) fn is_dry(fight: &Fight, attack: &Attack) -> bool {
    let (arm, me) = (arm(fight, attack), fight.condition(attack.attacker));
    me.clip_out == Some(attack.weapon as u8)
        || me
            .spent
            .left(attack.weapon, arm.ammo)
            .is_some_and(|left| left < rounds_fired(arm, attack))
}

#[inline]
pub(super) fn vigor(fight: &Fight, who: Id) -> i32 {
    fight.rules.wounds.track - fight.condition(who).worse_track()
}

/// Boxes bring someone nearer to dropping, and injury makes them worse at everything on the way.
pub(super) fn worth(fight: &Fight, who: Id, harm: Harm) -> f64 {
    let (rules, before) = (&*fight.rules, fight.condition(who));
    let (physical, stun) = (
        before.physical + i32::from(harm.physical),
        before.stun + i32::from(harm.stun),
    );
    let (after, left) = (physical.max(stun), vigor(fight, who).max(1));
    if after >= rules.wounds.track {
        return 1.0;
    }
    let hindered = f64::from(rules.injury_at(after) - before.injury(rules)).min(3.0);
    0.55 * f64::from(after - before.worse_track()) / f64::from(left) + 0.12 * hindered
}

#[inline]
pub(super) fn has_ducked(fight: &Fight, who: Id) -> bool {
    fight.condition(who).ducked
}

/// The best sorcerer in view on the side of a caster's target, unless that target is one.
#[inline]
pub(super) fn guardian(fight: &Fight, attacker: Id, target: Id) -> Option<Id> {
    let dice = |who: Id| fight.kit(who).spell_defense;
    if fight.sheet(attacker).spells.is_empty() || dice(target) > 0 || fight.is_hidden(target) {
        return None;
    }
    let friends = fight
        .ids()
        .filter(|&who| fight.is_standing(who) && !fight.are_foes(who, target));
    friends
        .filter(|&who| dice(who) > 0 && !fight.is_hidden(who))
        .max_by_key(|&who| dice(who))
}

// The parts of a mood.
const INJURY: Field = Field::first(3);
const IS_STUN: Field = INJURY.next(1);
const RECOIL: Field = IS_STUN.next(4);
const PACE: Field = RECOIL.next(2);
const ORDER: Field = PACE.next(3);
const COVERED: Field = ORDER.next(1);

#[inline]
pub(super) fn mood(fight: &Fight, who: Id, attacking: bool) -> u32 {
    let me = fight.condition(who);
    let rest = match attacking {
        true => RECOIL.of(me.recoil as u32) | PACE.of(me.phase.pace as u32),
        false => cover_mood(fight, who) | ORDER.of(me.defense.map_or(0, |order| order as u32 + 1)),
    };
    INJURY.of(fight.rules.level_of(me.worse_track()) as u32)
        | IS_STUN.of(me.stun > me.physical)
        | rest
}

pub(super) fn repeat_mood(fight: &Fight, attack: &Attack) -> u32 {
    mood(fight, attack.attacker, true)
}

/// Tactics never fire through a barrier, so someone behind one is weighed as they are when they show.
#[inline]
pub(super) fn cover_mood(fight: &Fight, who: Id) -> u32 {
    COVERED.of(fight.condition(who).cover != Cover::None)
}

pub(super) fn in_mood(fight: &Fight, _: Id, mood: u32) -> Condition {
    let level = super::DamageLevel::from_rank(INJURY.read(mood) as i32);
    let boxes = fight.rules.boxes(level).min(fight.rules.wounds.track - 1);
    let is_stun = IS_STUN.read(mood) == 1;
    let mut condition = Condition {
        physical: if is_stun { 0 } else { boxes },
        stun: if is_stun { boxes } else { 0 },
        recoil: RECOIL.read(mood) as i32,
        cover: if COVERED.read(mood) == 1 {
            Cover::Partial
        } else {
            Cover::None
        },
        defense: ORDER
            .read(mood)
            .checked_sub(1)
            .map(|order| Defense::ALL[order]),
        ..Condition::default()
    };
    condition.phase.pace = Pace::ALL[PACE.read(mood)];
    condition
}

#[inline(always)]
pub(super) fn situation(fight: &Fight, attack: &Attack) -> Option<u64> {
    let (me, them) = (
        fight.condition(attack.attacker),
        fight.condition(attack.targets[0]),
    );
    let (further, to_come) = (
        further_targets(fight, attack) as u32,
        attack.actions? - i32::from(me.phase.attacks),
    );
    let (dodged, recoil) = (
        u32::from(them.dice_spent(fight.clock.beat)[0]),
        me.recoil as u32,
    );
    let plain = (arm(fight, attack).style == Style::Firearm)
        & (me.aim | me.sustained | them.sustained == 0)
        & (me.pressed_by == 0)
        & me.foe.is_none()
        & (them.alert.1 != fight.clock.turn)
        & !matches!(them.cover_shown(), Cover::Behind(_))
        & (further < 4)
        & (dodged | recoil < 32);
    let injury = |who: &Condition| fight.rules.level_of(who.worse_track()) as u32;
    let mine = injury(me)
        | recoil << 3
        | further << 8
        | (me.phase.pace as u32) << 10
        | (to_come.max(1) as u32) << 12;
    let defense = them.defense.map_or(0, |order| order as u32 + 1);
    let theirs = injury(them)
        | dodged << 3
        | u32::from(them.cover_shown() == Cover::Partial) << 8
        | (them.phase.pace as u32) << 9
        | defense << 11;
    let (arm, distance) = (arm(fight, attack), fight.range(attack, attack.targets[0]));
    let range = arm.band(distance) as u64 | u64::from(distance <= arm.sight.2) << 2;
    plain.then_some(u64::from(mine | theirs << 16) | range << 32)
}
