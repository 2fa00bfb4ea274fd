//! The turn: initiative, declared actions, and what wounds do as time passes.

use firefight_dice::Ask;

use super::body::{DAZED, LAMED, OFF_ARM, SUPPRESSED, WEAPON_ARM};
use super::condition::{AllOut, Defense, Pace, Turn, is_dead};
use super::declare::{Fire, arm};
use super::kit::Style;
use super::narrate::Step;
use super::rules::{ExtraActions, Rules};
use super::{Attack, Fight, SerenityHouse, dying};
use crate::{Action, Id, Refusal, Slot, Source};

const MOST_ACTIONS: i32 = 10;

/// Initiative is rolled once for the fight.
#[inline]
pub(super) fn begin_turn<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    c: &mut C,
) -> Result<(), C::Pause> {
    let mut list = std::mem::take(&mut fight.clock.slots);
    if fight.clock.turn == 1 {
        list.clear();
        for who in fight.present() {
            fight.add_slots(who, initiative(fight, who, c)?, &mut list, c);
        }
    }
    // The order stands, unless the GM has changed a total.
    list.iter_mut().for_each(|slot| slot.phase = slot.total);
    fight.clock.slots = list;
    if !fight.clock.is_sorted() {
        fight.clock.sort();
    }
    Ok(())
}

#[inline(always)]
pub(super) fn initiative<C: Source<SerenityHouse>>(
    fight: &Fight,
    who: Id,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let sheet = fight.sheet(who);
    c.basis("agility + alertness");
    c.total(
        Ask::new(who, "initiative"),
        sheet.agility.dice() + sheet.alertness.dice(),
    )
}

#[inline(always)]
pub(super) fn slots(fight: &Fight, who: Id, total: i32, slots: &mut Vec<Slot>) {
    slots.push(Slot::new(
        who,
        total,
        total,
        fight.sheet(who).agility.size(),
    ));
}

#[inline(always)]
pub(super) fn begin_phase<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    c: &mut C,
) -> Result<bool, C::Pause> {
    let standing = fight.is_standing(who);
    let me = fight.condition_mut(who);
    me.turn = Turn {
        carried: std::mem::take(&mut me.owed),
        ..Turn::default()
    };
    if standing & (me.stunned == 0) & !me.has(DAZED) {
        return Ok(true);
    }
    lose_turn(fight, who, c).map(|()| false)
}

#[inline(always)]
fn lose_turn<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    c: &mut C,
) -> Result<(), C::Pause> {
    if is_dead(fight, who) {
        return Ok(());
    }
    let standing = fight.is_standing(who);
    let me = fight.condition_mut(who);
    if standing {
        c.tell(Step::LosesTurn {
            who,
            stunned: me.stunned > 0,
        });
    }
    (me.stunned, me.effects, me.aim) = (me.stunned.saturating_sub(1), me.effects & !DAZED, 0);
    dying::sink(fight, who, 1, c)?;
    end_phase(fight, who, c);
    Ok(())
}

#[inline(always)]
pub(super) fn end_phase<C: Source<SerenityHouse>>(fight: &mut Fight, who: Id, c: &mut C) {
    fight.condition_mut(who).effects &= !SUPPRESSED;
    dying::bleed(fight, who, 1, c);
}

/// The penalty for several actions, on a roll that takes `cost` more of them.
#[inline(always)]
pub(super) fn action_steps(rules: &Rules, turn: &Turn, declared: Option<i32>, cost: i32) -> i32 {
    let so_far = i32::from(turn.actions) + cost;
    let counted = match rules.extra_actions {
        ExtraActions::All => so_far.max(declared.unwrap_or(turn.declared.into())),
        ExtraActions::Escalating => so_far,
    };
    (counted + i32::from(turn.carried) - 1).max(0) * rules.steps.attacker.extra_action
}

#[inline(always)]
fn check_actions(fight: &Fight, who: Id, cost: i32) -> Result<(), Refusal> {
    let turn = &fight.condition(who).turn;
    let wanted = i32::from(turn.actions) + cost;
    if turn.aimed {
        refuse!("{} has spent this turn aiming", fight.name_of(who));
    }
    if wanted > i32::from(turn.declared)
        && turn.rolled
        && cost > 0
        && fight.rules.extra_actions == ExtraActions::All
    {
        let declared = crate::names::counted(turn.declared, "action", "actions");
        refuse!(
            "{} declared {declared}, and has no more: `amend --actions {wanted}` puts the penalty on the last attack",
            fight.name_of(who)
        );
    }
    if wanted > MOST_ACTIONS {
        refuse!("a turn holds at most {MOST_ACTIONS} actions");
    }
    Ok(())
}

#[inline(always)]
pub(super) fn feasible(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let (rules, arm, me, fire) = (
        &*fight.rules,
        arm(fight, attack),
        fight.condition(attack.attacker),
        attack.manner.fire,
    );
    let (turn, name) = (&me.turn, || fight.name_of(attack.attacker));
    attack.check_targets(
        fire == Fire::Spray,
        #[inline(always)]
        |target| match arm.increment() {
            None => fight.check_melee(fight.range(attack, target), target),
            Some(increment) => fight.check_range(
                fight.range(attack, target),
                farthest(rules, increment),
                target,
                &arm.name,
            ),
        },
    )?;
    if me.effects & (WEAPON_ARM | OFF_ARM) == WEAPON_ARM | OFF_ARM {
        refuse!("{} has both arms disabled, and cannot attack", name());
    }
    if me.has(SUPPRESSED) {
        refuse!(
            "{} is suppressed, and may only evade and seek cover",
            name()
        );
    }
    if turn.all_out == AllOut::Defense || (attack.manner.all_out && turn.guarded) {
        refuse!("an all-out attack bars a defense, and an all-out defense bars an attack");
    }
    if turn.attacks > 0 {
        if turn.automatic || matches!(fire, Fire::Auto | Fire::Spray) {
            refuse!("autofire or a spray must be the turn's only attack");
        }
        if fire == Fire::Burst && i32::from(turn.bursts) >= rules.automatic.bursts_a_turn {
            refuse!(
                "a turn holds at most {} bursts",
                rules.automatic.bursts_a_turn
            );
        }
        if turn.weapons_used.times(attack.weapon) >= arm.rof {
            refuse!("the {}'s rate of fire is {} a turn", arm.name, arm.rof);
        }
    }
    check_actions(fight, attack.attacker, 1)?;
    me.spent
        .check(attack.weapon, arm.ammo, attack.rounds, &arm.name)
}

#[inline]
pub(super) fn farthest(rules: &Rules, increment: i32) -> i32 {
    (increment * rules.range.bands.len() as i32).max(rules.range.point_blank.feet)
}

#[inline(always)]
pub(super) fn spend<C: Source<SerenityHouse>>(fight: &mut Fight, attack: &Attack, _: &mut C) {
    let (ammo, fire) = (arm(fight, attack).ammo, attack.manner.fire);
    let me = fight.condition_mut(attack.attacker);
    let turn = &mut me.turn;
    turn.actions = turn.actions.saturating_add(1);
    turn.declared = attack
        .actions
        .filter(|_| !turn.rolled)
        .map_or(turn.declared, |declared| declared as u8)
        .max(turn.actions);
    turn.weapons_used.note(turn.attacks, attack.weapon);
    turn.attacks = turn.attacks.saturating_add(1);
    turn.bursts = turn.bursts.saturating_add(u8::from(fire == Fire::Burst));
    turn.automatic |= matches!(fire, Fire::Auto | Fire::Spray);
    turn.rolled = true;
    if attack.manner.all_out {
        turn.all_out = AllOut::Attack;
    }
    me.aim = 0;
    me.ducked = false;
    me.spent.fire(attack.weapon, ammo, attack.rounds);
}

/// How far someone gets in a turn at each pace.
fn speeds(fight: &Fight, who: Id) -> [i32; 3] {
    let (turn, slowed) = (
        &fight.rules.turn,
        if fight.condition(who).has(LAMED) {
            2
        } else {
            1
        },
    );
    let run = turn.hustle_feet + fight.sheet(who).agility.size() + fight.kit(who).athletics.size();
    [turn.walk_feet, turn.hustle_feet, run].map(|feet| feet / slowed)
}

/// How much farther someone can go in this turn: for nothing, and at a run.
pub(super) fn stride(fight: &Fight, who: Id) -> (i32, i32) {
    let ([walk, _, run], moved) = (
        speeds(fight, who),
        i32::from(fight.condition(who).turn.moved),
    );
    ((walk - moved).max(0), (run - moved).max(0))
}

fn pace_to(fight: &Fight, who: Id, to: i32) -> Pace {
    let feet = (to - fight.status[who.index()].position).abs()
        + i32::from(fight.condition(who).turn.moved);
    Pace::ALL[speeds(fight, who)[..2]
        .iter()
        .filter(|&&most| feet > most)
        .count()]
}

/// Hustling is one action, and running two.
fn cost(fight: &Fight, who: Id, action: Action) -> i32 {
    match action {
        Action::Move(to) => {
            (pace_to(fight, who, to) as i32 - fight.condition(who).turn.pace as i32).max(0)
        }
        Action::Declare(_)
        | Action::DropProne
        | Action::AllOutAttack
        | Action::AllOutDefense
        | Action::Hold => 0,
        _ => 1,
    }
}

pub(super) fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> {
    let (name, me) = (fight.name_of(who), fight.condition(who));
    let evades = matches!(
        action,
        Action::Move(_)
            | Action::Duck
            | Action::DropProne
            | Action::Dodge
            | Action::AllOutDefense
            | Action::Declare(_)
    );
    let own_turn = fight.clock.up == Some(who);
    match action {
        Action::Hold => refuse!(
            "these rules have no held actions: change the order with `set {name} initiative N`"
        ),
        _ if me.stunned > 0 && fight.clock.is_running() => refuse!("{name} is stunned"),
        _ if me.has(SUPPRESSED) && !evades && own_turn => {
            refuse!("{name} is suppressed, and may only evade and seek cover")
        }
        Action::Dodge if me.guard == (Defense::Dodge, fight.clock.turn) => {
            refuse!("{name} is already dodging")
        }
        Action::Block if me.guard == (Defense::Block, fight.clock.turn) => {
            refuse!("{name} is already blocking")
        }
        Action::Declare(_) if me.turn.rolled => {
            refuse!("{name} has already rolled this turn: use `amend --actions N`")
        }
        Action::Aim if me.turn.actions > 0 || me.turn.moved > 0 => {
            refuse!("aiming takes a whole turn, and {name} has already acted")
        }
        Action::Move(_) if me.prone && !me.has(LAMED) => refuse!("{name} is prone: stand first"),
        Action::Move(to) => {
            let (feet, (_, most)) = (
                (to - fight.status[who.index()].position).abs(),
                stride(fight, who),
            );
            if feet > most {
                refuse!("{name} can move {most} ft more in this turn, not {feet}");
            }
        }
        Action::Duck if me.cover.is_none() => refuse!("{name} has no cover to duck behind"),
        Action::Duck if me.ducked => refuse!("{name} has already ducked"),
        Action::Stand if me.has(LAMED) => refuse!("{name} is lamed, and cannot stand"),
        Action::Stand if !me.prone => refuse!("{name} is not prone"),
        Action::Dodge | Action::Block | Action::AllOutDefense
            if me.turn.all_out == AllOut::Attack =>
        {
            refuse!("an all-out attack bars a defense")
        }
        Action::AllOutDefense if me.turn.attacks > 0 => {
            refuse!("{name} has already attacked this turn")
        }
        Action::AllOutAttack if me.turn.guarded || me.turn.all_out == AllOut::Defense => {
            refuse!("{name} has already defended this turn")
        }
        Action::Reload(weapon) => {
            let arm = &fight.kit(who).arms[weapon];
            if arm.ammo.is_none()
                || (matches!(arm.style, Style::Grenade { .. }) && fight.clock.is_running())
            {
                refuse!("the {} cannot be reloaded", arm.name);
            }
        }
        Action::FirstAid(patient) if is_dead(fight, patient) => {
            refuse!("{} is dead", fight.name_of(patient))
        }
        _ => {}
    }
    if own_turn {
        check_actions(fight, who, cost(fight, who, action))
    } else {
        Ok(())
    }
}

pub(super) fn perform<C: Source<SerenityHouse>>(
    fight: &mut Fight,
    who: Id,
    action: Action,
    c: &mut C,
) -> Result<(), C::Pause> {
    let (mut me, cost, own_turn) = (
        *fight.condition(who),
        cost(fight, who, action) as u8,
        fight.clock.up == Some(who),
    );
    if own_turn {
        me.turn.actions = me.turn.actions.saturating_add(cost);
    } else if fight.clock.is_running() {
        me.owed = me.owed.saturating_add(cost);
    }
    me.aim = match action {
        Action::Aim => me.aim.saturating_add(1),
        Action::Declare(_) | Action::AllOutAttack => me.aim,
        _ => 0,
    };
    match action {
        Action::Declare(count) => me.turn.declared = count as u8,
        Action::Aim => me.turn.aimed = true,
        Action::Stand | Action::DropProne => me.prone = action == Action::DropProne,
        Action::Duck => me.ducked = me.cover.is_some(),
        Action::Reload(weapon) => me.spent.reload(weapon),
        Action::AllOutAttack => me.turn.all_out = AllOut::Attack,
        Action::AllOutDefense => me.turn.all_out = AllOut::Defense,
        Action::Dodge | Action::Block => {
            me.guard = (
                if action == Action::Dodge {
                    Defense::Dodge
                } else {
                    Defense::Block
                },
                fight.clock.turn,
            );
            me.turn.guarded = own_turn;
        }
        Action::Move(to) => {
            let feet = (to - fight.status[who.index()].position).abs();
            me.turn.pace = pace_to(fight, who, to);
            me.cover = None;
            me.ducked = false;
            me.turn.moved = me
                .turn
                .moved
                .saturating_add(feet.try_into().unwrap_or(u16::MAX));
        }
        Action::FirstAid(_) => {
            (me.turn.rolled, me.turn.declared) = (own_turn, me.turn.declared.max(me.turn.actions))
        }
        _ => {}
    }
    *fight.condition_mut(who) = me;
    if let Action::FirstAid(patient) = action {
        dying::first_aid(fight, who, patient, c)
    } else {
        Ok(())
    }
}
