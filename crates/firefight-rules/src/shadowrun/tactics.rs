//! What tactics need to know of this game.

use super::condition::{Condition, Cover, Harm};
use super::declare::{CALLED_SHOT, Fire, arm, fire, fire_modes, rounds_fired};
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
    match fire(fight, arm, attack.rounds) {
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
    let rest = match me.cover {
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
    Condition { physical, stun, recoil, cover, defense, ..Condition::default() }
}
