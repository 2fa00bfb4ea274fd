//! What tactics need to know of this game.

use super::body::{BLEEDING, CHART_DICE, DAZED, OFF_ARM, Place, SUPPRESSED, WEAPON_ARM};
use super::condition::{Condition, Defense, Harm, Pace};
use super::declare::{AIM_AT, Fire, arm, fire_modes};
use super::kit::Style;
use super::{Attack, Fight, turn};
use crate::mood::Field;
use crate::options::{ACTIONS, ROUNDS, SPRAY, WEAPON};
use crate::{Id, Options};

pub(super) fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> {
    let rules = &*fight.rules;
    // In brief: the regions that cost least or hit hardest, and the locations with the best multiplier.
    let deadliest = rules.body.spots.iter().map(|spot| spot.multiplier).max();
    let locations = (0..rules.locations.len())
        .filter(|&spot| !brief || Some(rules.body.spots[spot].multiplier) == deadliest);
    let bite = |region: usize| {
        let spots = firefight_dice::totals_of::<f64>(CHART_DICE)
            .into_iter()
            .map(|(total, chance)| (rules.body.charts[region][total as usize], chance));
        spots
            .map(|(spot, chance)| chance * rules.body.spots[usize::from(spot)].multiplier as f64)
            .sum::<f64>()
    };
    let usual = bite(rules.attack.usual_region as usize - 1);
    let regions = (0..rules.region.len())
        .filter(|&region| !brief || rules.region[region].steps >= -1 || bite(region) > usual)
        .map(Place::Region)
        .filter(|&place| place != Place::usual(rules));
    let places: Vec<Place> = regions.chain(locations.map(Place::Location)).collect();
    let mut menu = Vec::new();
    for arm in &fight.kit(who).arms {
        let modes = fire_modes(rules, arm);
        for &rounds in &modes {
            let plain = Options::default().with(&WEAPON, &arm.name);
            let plain = if modes.len() > 1 {
                plain.with(&ROUNDS, rounds)
            } else {
                plain
            };
            let (automatic, aimable) = (
                rounds >= rules.automatic.rounds_a_hit,
                arm.stun.is_none() && !matches!(arm.style, Style::Grenade { .. }),
            );
            let may_aim = |place: &&Place| {
                aimable && !automatic && (rounds == 1 || matches!(place, Place::Region(_)))
            };
            let aimed = places
                .iter()
                .filter(may_aim)
                .map(|place| plain.clone().with(&AIM_AT, place.name(rules)));
            for options in [plain.clone()].into_iter().chain(aimed) {
                let most = if automatic || !brief {
                    1
                } else if rounds > 1 {
                    arm.rof.min(rules.automatic.bursts_a_turn)
                } else {
                    arm.rof
                };
                menu.push(options.clone());
                menu.extend((2..=most).map(|actions| options.clone().with(&ACTIONS, actions)));
            }
            if automatic
                && (rounds == rules.automatic.rounds_a_hit
                    || rules.spray_hits != Default::default())
            {
                menu.push(plain.with(&SPRAY, "yes"));
            }
        }
    }
    menu
}

/// The most attacks that a turn allows. Only those declared are made.
pub(super) fn repeats(fight: &Fight, attack: &Attack) -> (i32, i32) {
    let most = match attack.manner.fire {
        Fire::Single => arm(fight, attack).rof,
        Fire::Burst => arm(fight, attack)
            .rof
            .min(fight.rules.automatic.bursts_a_turn),
        Fire::Auto | Fire::Spray => 1,
    };
    (most, 1)
}

pub(super) fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> {
    let (rules, Some(increment)) = (&*fight.rules, arm(fight, attack).increment()) else {
        return Vec::new();
    };
    let edges = (1..rules.range.bands.len() as i32).map(|band| band * increment);
    [rules.range.point_blank.feet]
        .into_iter()
        .chain(edges)
        .chain([turn::farthest(rules, increment)])
        .collect()
}

#[inline(always)]
pub(super) fn is_dry(fight: &Fight, attack: &Attack) -> bool {
    fight
        .condition(attack.attacker)
        .spent
        .left(attack.weapon, arm(fight, attack).ammo)
        .is_some_and(|left| left < attack.rounds)
}

#[inline]
pub(super) fn vigor(fight: &Fight, who: Id) -> i32 {
    fight.kit(who).life - fight.condition(who).wounds
}

/// Life Points bring someone nearer to dropping, and a lost turn or a bad arm is worth a part of that.
pub(super) fn worth(fight: &Fight, who: Id, harm: Harm) -> f64 {
    let left = vigor(fight, who).max(1);
    if harm.loss >= left {
        return 1.0;
    }
    let effects = [
        (DAZED | SUPPRESSED, 0.2),
        (WEAPON_ARM, 0.15),
        (BLEEDING, 0.1),
    ];
    let hindered: f64 = effects
        .iter()
        .filter(|(effect, _)| harm.effects & effect != 0)
        .map(|(_, worth)| worth)
        .sum();
    // A stunned foe must still be finished, so stunning them again is worth nothing.
    let stunned = if fight.condition(who).stunned == 0 {
        0.2 * f64::from(harm.stunned.min(3))
    } else {
        0.0
    };
    (0.8 * f64::from(harm.loss) / f64::from(left) + hindered + stunned).min(0.9)
}

#[inline]
pub(super) fn has_ducked(fight: &Fight, who: Id) -> bool {
    fight.condition(who).ducked
}

// The parts of a mood.
const WOUNDED: Field = Field::first(1);
const BAD_WEAPON_ARM: Field = WOUNDED.next(1);
const BAD_OFF_ARM: Field = BAD_WEAPON_ARM.next(1);
const CARRIED: Field = BAD_OFF_ARM.next(3);
const ACTIONS_TAKEN: Field = CARRIED.next(3);
const PACE: Field = ACTIONS_TAKEN.next(2);
const PRONE: Field = PACE.next(1);
const HELPLESS: Field = PRONE.next(1);
const DODGING: Field = HELPLESS.next(1);
const ORDER: Field = DODGING.next(3);
const COVER: Field = ORDER.next(9);

#[inline]
pub(super) fn mood(fight: &Fight, who: Id, attacking: bool) -> u32 {
    let me = fight.condition(who);
    let rest = if attacking {
        BAD_WEAPON_ARM.of(me.has(WEAPON_ARM))
            | BAD_OFF_ARM.of(me.has(OFF_ARM))
            | CARRIED.of(me.turn.carried)
            | ACTIONS_TAKEN.of(me.turn.actions)
    } else {
        PRONE.of(me.is_prone())
            | HELPLESS.of(me.stunned > 0)
            | DODGING.of(me.guard == (Defense::Dodge, fight.clock.turn))
            | ORDER.of(me.defense.map_or(0, |order| order as u32 + 1))
            | cover_mood(fight, who)
    };
    WOUNDED.of(me.wounds >= fight.kit(who).wounded_at) | PACE.of(me.turn.pace as u32) | rest
}

/// Actions matter only by their penalty, which is the same for all that were declared together.
pub(super) fn repeat_mood(fight: &Fight, attack: &Attack) -> u32 {
    let turn = &fight.condition(attack.attacker).turn;
    let penalty = turn::action_steps(&fight.rules, turn, attack.actions, 1).unsigned_abs();
    penalty * Pace::ALL.len() as u32 + turn.pace as u32
}

#[inline]
pub(super) fn cover_mood(fight: &Fight, who: Id) -> u32 {
    COVER.of(fight
        .condition(who)
        .cover_shown(&fight.rules)
        .map_or(0, |row| u32::from(row) + 1))
}

pub(super) fn in_mood(fight: &Fight, who: Id, mood: u32) -> Condition {
    let kit = fight.kit(who);
    let is = |field: Field| field.read(mood) == 1;
    let mut condition = Condition {
        wounds: if is(WOUNDED) {
            kit.wounded_at.min(kit.life - 1)
        } else {
            0
        },
        effects: (u32::from(is(BAD_WEAPON_ARM)) * WEAPON_ARM)
            | (u32::from(is(BAD_OFF_ARM)) * OFF_ARM),
        prone: is(PRONE),
        stunned: is(HELPLESS).into(),
        cover: COVER.read(mood).checked_sub(1).map(|row| row as u8),
        defense: ORDER
            .read(mood)
            .checked_sub(1)
            .map(|order| Defense::ALL[order]),
        guard: (
            if is(DODGING) {
                Defense::Dodge
            } else {
                Defense::Innate
            },
            fight.clock.turn,
        ),
        ..Condition::default()
    };
    condition.turn.pace = Pace::ALL[PACE.read(mood)];
    condition.turn.carried = CARRIED.read(mood) as u8;
    condition.turn.actions = ACTIONS_TAKEN.read(mood) as u8;
    condition
}

/// Past this many damage dice, an attack's outcomes are too many to be worth listing.
const PLAIN_DICE: i32 = 2;

#[inline(always)]
pub(super) fn situation(fight: &Fight, attack: &Attack) -> Option<u64> {
    let (arm, me, status) = (
        arm(fight, attack),
        fight.condition(attack.attacker),
        &fight.status[attack.targets[0].index()],
    );
    let (them, steps) = (
        &status.condition,
        turn::action_steps(&fight.rules, &me.turn, attack.actions, 1) + 32,
    );
    let plain = matches!(arm.style, Style::Gun { .. })
        & (attack.manner.fire != Fire::Spray)
        & (attack.manner.hits as i32 * arm.damage[0].count() <= PLAIN_DICE)
        & (me.aim | me.turn.all_out as u8 | them.turn.all_out as u8 == 0)
        & ((steps as u32) < 64);
    let wounded = u32::from(me.wounds >= fight.kit(attack.attacker).wounded_at);
    let mine = wounded
        | (me.effects & (WEAPON_ARM | OFF_ARM))
        | (me.turn.pace as u32) << 4
        | (steps as u32) << 6;
    let guard = u32::from(them.guard.1 == fight.clock.turn) * them.guard.0 as u32;
    let theirs = u32::from(them.is_prone())
        | u32::from(them.stunned > 0) << 1
        | u32::from(status.wary) << 2
        | (them.turn.pace as u32) << 3
        | guard << 5;
    let orders = them.defense.map_or(0, |order| order as u32 + 1)
        | them
            .cover_shown(&fight.rules)
            .map_or(0, |row| u32::from(row) + 1)
            << 3;
    let range = super::attack::band(fight, attack, arm.increment()?, attack.targets[0]) as u64;
    plain.then_some(u64::from(mine | theirs << 12 | orders << 19) | range << 32)
}
