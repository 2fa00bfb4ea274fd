//! A turn's actions. Each past the first costs a step on every roll.

use super::condition::{AllOut, Defense, Guard, Pace};
use super::dying;
use super::effects::Effects;
use super::forbidden::Forbidden;
use super::options::Fire;
use super::rule_set::{Attack, Fight, SerenityHouse, weapon_of};
use super::rules::{ExtraActions, Rules};
use super::wounds::is_dead;
use crate::{Actions, Block, Id, Reason, Refusal, Source, Stride, movement};

const MOST_ACTIONS: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// How many actions this turn will hold.
    Declare(i32),
    Aim,
    Move(i32),
    Reload(usize),
    Stand,
    DropProne,
    Duck,
    FirstAid(Id),
    /// A dodge or a block, which lasts for the turn.
    Guard(Defense),
    AllOutAttack,
    AllOutDefense,
    /// Anything else that takes one action, such as readying a weapon.
    Other,
}

impl TryFrom<crate::Action> for Action {
    type Error = Refusal;

    #[inline]
    fn try_from(ordered: crate::Action) -> Result<Self, Refusal> {
        use crate::Action as Ordered;
        Ok(match ordered {
            Ordered::Declare(actions) => Self::Declare(actions),
            Ordered::Aim => Self::Aim,
            Ordered::Move(to) => Self::Move(to),
            Ordered::Reload(weapon) => Self::Reload(weapon),
            Ordered::Stand => Self::Stand,
            Ordered::DropProne => Self::DropProne,
            Ordered::Duck => Self::Duck,
            Ordered::FirstAid(patient) => Self::FirstAid(patient),
            Ordered::Dodge => Self::Guard(Defense::Dodge),
            Ordered::Block => Self::Guard(Defense::Block),
            Ordered::AllOutAttack => Self::AllOutAttack,
            Ordered::AllOutDefense => Self::AllOutDefense,
            Ordered::Ready(_) | Ordered::Other => Self::Other,
            Ordered::Hold => return Forbidden::NoHeldActions.refuse(),
        })
    }
}

impl Action {
    /// Whether someone who is suppressed may still take it.
    fn evades(self) -> bool {
        matches!(
            self,
            Self::Move(_)
                | Self::Duck
                | Self::DropProne
                | Self::Guard(Defense::Dodge)
                | Self::AllOutDefense
                | Self::Declare(_)
        )
    }

    /// Hustling is one action, and running two.
    fn cost(self, fight: &Fight, who: Id) -> i32 {
        match self {
            Self::Move(to) => {
                (pace_to(fight, who, to) as i32 - fight.condition(who).turn.pace as i32).max(0)
            }
            Self::Declare(_) | Self::DropProne | Self::AllOutAttack | Self::AllOutDefense => 0,
            _ => 1,
        }
    }
}

impl Actions for SerenityHouse {
    type Action = Action;

    const ACTIONS: &'static [crate::Action] = &[
        crate::Action::Aim,
        crate::Action::Dodge,
        crate::Action::Block,
        crate::Action::AllOutDefense,
        crate::Action::Duck,
        crate::Action::DropProne,
        crate::Action::Stand,
        crate::Action::Other,
    ];

    fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> {
        let condition = fight.condition(who);
        let is_own_turn = fight.clock.up == Some(who);
        if condition.stunned > 0 && fight.clock.is_running() {
            return Forbidden::Stunned(fight.who(who)).refuse();
        }
        if condition.effects.has(Effects::SUPPRESSED) && is_own_turn && !action.evades() {
            return Forbidden::Suppressed(fight.who(who)).refuse();
        }
        check_action(fight, who, action)?;
        if is_own_turn {
            check_actions_left(fight, who, action.cost(fight, who))
        } else {
            Ok(())
        }
    }

    fn is_reaction(action: Action) -> bool {
        matches!(action, Action::Guard(_))
    }

    fn perform<C: Source<Self>>(
        fight: &mut Fight,
        who: Id,
        action: Action,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let mut condition = *fight.condition(who);
        let cost = action.cost(fight, who) as u8;
        let is_own_turn = fight.clock.up == Some(who);
        if is_own_turn {
            condition.turn.actions = condition.turn.actions.saturating_add(cost);
        } else if fight.clock.is_running() {
            condition.owed = condition.owed.saturating_add(cost);
        }
        // Anything that they do spoils their aim.
        condition.aim = match action {
            Action::Aim => condition.aim.saturating_add(1),
            Action::Declare(_) | Action::AllOutAttack => condition.aim,
            _ => 0,
        };
        let turn = &mut condition.turn;
        match action {
            Action::Declare(actions) => turn.declared = actions as u8,
            Action::Aim => turn.aimed = true,
            Action::Stand => condition.prone = false,
            Action::DropProne => condition.prone = true,
            Action::Duck => condition.ducked = condition.cover.is_some(),
            Action::Reload(weapon) => condition.spent.reload(weapon),
            Action::AllOutAttack => turn.all_out = AllOut::Attack,
            Action::AllOutDefense => turn.all_out = AllOut::Defense,
            Action::Guard(defense) => {
                condition.guard = Guard {
                    defense,
                    turn: fight.clock.turn,
                };
                turn.guarded = is_own_turn;
            }
            Action::Move(to) => {
                turn.pace = pace_to(fight, who, to);
                turn.moved = movement::moved(turn.moved, fight.distance_to(who, to));
                condition.cover = None;
                condition.ducked = false;
            }
            Action::FirstAid(_) => {
                turn.rolled = is_own_turn;
                turn.declared = turn.declared.max(turn.actions);
            }
            Action::Other => {}
        }
        *fight.condition_mut(who) = condition;
        match action {
            Action::FirstAid(patient) => dying::first_aid(fight, who, patient, source),
            _ => Ok(()),
        }
    }

    fn stride(fight: &Fight, who: Id) -> Stride {
        Speeds::now(fight, who)
            .stride()
            .after(fight.condition(who).turn.moved)
    }
}

fn check_action(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> {
    let condition = fight.condition(who);
    let turn = &condition.turn;
    let is_lamed = condition.effects.has(Effects::LAMED);
    let them = || fight.who(who);
    match action {
        Action::Guard(guard) if condition.guard.in_turn(fight.clock.turn) == guard => {
            Forbidden::AlreadyGuarding { who: them(), guard }.refuse()
        }
        Action::Declare(_) if turn.rolled => Forbidden::AlreadyRolled(them()).refuse(),
        Action::Aim if turn.actions > 0 || turn.moved > 0 => {
            Forbidden::TooLateToAim(them()).refuse()
        }
        // Someone who is lamed crawls.
        Action::Move(_) if condition.prone && !is_lamed => crate::Forbidden::Prone(them()).refuse(),
        Action::Move(to) => fight.check_move(who, to, SerenityHouse::stride(fight, who), "turn"),
        Action::Duck if condition.cover.is_none() => {
            Forbidden::NothingToDuckBehind(them()).refuse()
        }
        Action::Duck if condition.ducked => crate::Forbidden::AlreadyDucked(them()).refuse(),
        Action::Stand if is_lamed => Forbidden::Lamed(them()).refuse(),
        Action::Stand if !condition.prone => crate::Forbidden::NotProne(them()).refuse(),
        Action::Guard(_) | Action::AllOutDefense if turn.all_out == AllOut::Attack => {
            Forbidden::DefenseAfterAllOutAttack.refuse()
        }
        Action::AllOutDefense if turn.attacks > 0 => Forbidden::AlreadyAttacked(them()).refuse(),
        Action::AllOutAttack if turn.guarded || turn.all_out == AllOut::Defense => {
            Forbidden::AlreadyDefended(them()).refuse()
        }
        Action::Reload(weapon) => {
            let weapon = &fight.kit(who).weapons[weapon];
            weapon
                .magazine
                .check_reload(&weapon.name, fight.clock.is_running())
        }
        Action::FirstAid(patient) if is_dead(fight, patient) => {
            crate::Forbidden::Dead(fight.who(patient)).refuse()
        }
        _ => Ok(()),
    }
}

/// Once a roll has been made at one penalty, no more actions can be added to the turn.
#[inline(always)]
pub(super) fn check_actions_left(fight: &Fight, who: Id, cost: i32) -> Result<(), Refusal> {
    let turn = &fight.condition(who).turn;
    let wanted = i32::from(turn.actions) + cost;
    if turn.aimed {
        return Forbidden::SpentTurnAiming(fight.who(who)).refuse();
    }
    if turn.rolled
        && wanted > i32::from(turn.declared)
        && cost > 0
        && fight.rules.extra_actions == ExtraActions::All
    {
        return Forbidden::PastActionsDeclared {
            who: fight.who(who),
            declared: turn.declared,
            wanted,
        }
        .refuse();
    }
    if wanted > MOST_ACTIONS {
        return Forbidden::TooManyActions { most: MOST_ACTIONS }.refuse();
    }
    Ok(())
}

/// What an attack costs, hit or miss.
#[inline(always)]
pub(super) fn spend_on_attack(fight: &mut Fight, attack: &Attack) {
    let magazine = weapon_of(fight, attack).magazine;
    let fire = attack.options.fire;
    let condition = fight.condition_mut(attack.attacker);
    let turn = &mut condition.turn;
    turn.actions = turn.actions.saturating_add(1);
    if let Some(declared) = attack.actions.filter(|_| !turn.rolled) {
        turn.declared = declared as u8;
    }
    turn.declared = turn.declared.max(turn.actions);
    turn.weapons_used.note(turn.attacks, attack.weapon);
    turn.attacks = turn.attacks.saturating_add(1);
    turn.bursts = turn.bursts.saturating_add(u8::from(fire == Fire::Burst));
    turn.automatic |= fire.is_automatic();
    turn.rolled = true;
    if attack.options.all_out {
        turn.all_out = AllOut::Attack;
    }
    condition.aim = 0;
    condition.ducked = false;
    condition.spent.fire(magazine, attack.rounds);
}

/// Feet in a turn, at each pace.
#[derive(Clone, Copy)]
pub(super) struct Speeds {
    walk: i32,
    hustle: i32,
    run: i32,
}

impl Speeds {
    pub fn unhurt(rules: &Rules, block: &Block<SerenityHouse>) -> Self {
        let hustle = rules.turn.hustle_feet;
        Self {
            walk: rules.turn.walk_feet,
            hustle,
            run: hustle + block.sheet.agility.size() + block.kit.athletics.size(),
        }
    }

    /// Someone who is lamed goes at half speed.
    fn now(fight: &Fight, who: Id) -> Self {
        let speeds = Self::unhurt(&fight.rules, fight.block(who));
        if fight.condition(who).effects.has(Effects::LAMED) {
            Self {
                walk: speeds.walk / 2,
                hustle: speeds.hustle / 2,
                run: speeds.run / 2,
            }
        } else {
            speeds
        }
    }

    pub fn stride(self) -> Stride {
        Stride {
            walk: self.walk,
            run: self.run,
        }
    }
}

fn pace_to(fight: &Fight, who: Id, to: i32) -> Pace {
    let speeds = Speeds::now(fight, who);
    let feet = fight.distance_to(who, to) + i32::from(fight.condition(who).turn.moved);
    Pace::ALL[usize::from(feet > speeds.walk) + usize::from(feet > speeds.hustle)]
}
