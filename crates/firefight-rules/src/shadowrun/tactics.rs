//! What tactics need to know of this game.

use super::attack::further_targets;
use super::condition::{Condition, Cover, Harm};
use super::declare::{CALLED_SHOT, Fire, arm, fire_modes, rounds_fired};
use super::kit::Style;
use super::{Attack, Fight};
use crate::options::{ROUNDS, WEAPON};
use crate::{Id, Options};

pub(super) fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> {
    let mut menu = Vec::new();
    for arm in &fight.kit(who).arms {
        let (plain, modes) = (Options::default().with(&WEAPON, &arm.name), fire_modes(fight, arm));
        if modes.len() < 2 {
            menu.push(plain.clone());
        } else {
            menu.extend(modes.iter().map(|rounds| plain.clone().with(&ROUNDS, rounds)));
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
    if arm.style == Style::Melee { Vec::new() } else { arm.bands.to_vec() }
}

#[inline]
pub(super) fn is_dry(fight: &Fight, attack: &Attack) -> bool {
    let (arm, me) = (arm(fight, attack), fight.condition(attack.attacker));
    me.clip_out == Some(attack.weapon as u8)
        || me.spent.left(attack.weapon, arm.ammo).is_some_and(|left| left < rounds_fired(arm, attack))
}

#[inline]
pub(super) fn vigor(fight: &Fight, who: Id) -> i32 {
    fight.rules.wounds.track - fight.condition(who).worse_track()
}

/// Boxes bring someone nearer to dropping, and injury makes them worse at everything on the way.
pub(super) fn worth(fight: &Fight, who: Id, harm: Harm) -> f64 {
    let (rules, before) = (&*fight.rules, fight.condition(who));
    let (physical, stun) = (before.physical + i32::from(harm.physical), before.stun + i32::from(harm.stun));
    let (after, left) = (physical.max(stun), vigor(fight, who).max(1));
    if after >= rules.wounds.track {
        return 1.0;
    }
    let hindered = f64::from(rules.injury_at(after) - before.injury(rules)).min(3.0);
    0.55 * f64::from(after - before.worse_track()) / f64::from(left) + 0.12 * hindered
}

const MOST_RECOIL: i32 = 15;

#[inline]
pub(super) fn mood(fight: &Fight, who: Id, attacking: bool) -> u32 {
    let me = fight.condition(who);
    let rest = match me.cover_shown() {
        _ if attacking => me.recoil.min(MOST_RECOIL) as u32,
        Cover::None => 0,
        Cover::Partial => 1 << 4,
        Cover::Behind(index) => (u32::from(index) + 2) << 4,
    };
    fight.rules.level_of(me.worse_track()) as u32 | u32::from(me.stun > me.physical) << 3 | rest << 4
}

pub(super) fn in_mood(fight: &Fight, who: Id, mood: u32) -> Condition {
    let boxes = fight.rules.boxes(super::DamageLevel::from_rank(mood as i32 & 7)).min(fight.rules.wounds.track - 1);
    let (physical, stun) = if mood & 8 == 0 { (boxes, 0) } else { (0, boxes) };
    let cover = match mood >> 8 {
        0 => Cover::None,
        1 => Cover::Partial,
        index => Cover::Behind(index as u8 - 2),
    };
    let (recoil, defense) = ((mood >> 4) as i32 & MOST_RECOIL, fight.condition(who).defense);
    Condition {
        physical,
        stun,
        recoil,
        cover,
        ducked: matches!(cover, Cover::Behind(_)),
        defense,
        ..Condition::default()
    }
}

#[inline(always)]
pub(super) fn situation(fight: &Fight, attack: &Attack) -> Option<u64> {
    let (me, them) = (fight.condition(attack.attacker), fight.condition(attack.targets[0]));
    let (further, to_come) = (further_targets(fight, attack) as u32, attack.actions? - i32::from(me.phase.attacks));
    let (dodged, recoil) = (u32::from(them.dice_spent(fight.clock.beat)[0]), me.recoil as u32);
    let plain = (arm(fight, attack).style == Style::Firearm)
        & (me.aim | me.sustained | them.sustained == 0)
        & (me.pressed_by == 0)
        & me.foe.is_none()
        & (them.alert.1 != fight.clock.turn)
        & !matches!(them.cover_shown(), Cover::Behind(_))
        & (further < 4)
        & (dodged | recoil < 32);
    let injury = |who: &Condition| fight.rules.level_of(who.worse_track()) as u32;
    let mine = injury(me) | recoil << 3 | further << 8 | (me.phase.pace as u32) << 10 | (to_come.max(1) as u32) << 12;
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
