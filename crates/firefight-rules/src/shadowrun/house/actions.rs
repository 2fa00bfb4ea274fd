//! What a phase allows besides attacks: two Simple Actions or one Complex, and a move.

use super::condition::{Cover, Pace};
use super::event::RuleEvent;
use super::forbidden::Forbidden;
use super::rule_set::{Fight, ShadowrunHouse};
use super::rules::Rules;
use super::{aid, melee};
use crate::shadowrun::Sheet;
use crate::{Actions, Id, Reason, Refusal, Source, Stride, movement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// How many attacks this phase will hold.
    Declare(i32),
    Aim,
    Move(i32),
    Reload(usize),
    Stand,
    DropProne,
    Duck,
    FirstAid(Id),
    Hold,
    /// Any other Simple Action, such as readying a weapon.
    Simple,
}

impl TryFrom<crate::Action> for Action {
    type Error = Refusal;

    #[inline]
    fn try_from(ordered: crate::Action) -> Result<Self, Refusal> {
        use crate::Action as Ordered;
        Ok(match ordered {
            Ordered::Declare(attacks) => Self::Declare(attacks),
            Ordered::Aim => Self::Aim,
            Ordered::Move(to) => Self::Move(to),
            Ordered::Reload(weapon) => Self::Reload(weapon),
            Ordered::Stand => Self::Stand,
            Ordered::DropProne => Self::DropProne,
            Ordered::Duck => Self::Duck,
            Ordered::FirstAid(patient) => Self::FirstAid(patient),
            Ordered::Hold => Self::Hold,
            Ordered::Ready(_) | Ordered::Other => Self::Simple,
            _ => {
                return Forbidden::NoSuchAction {
                    action: ordered.name(),
                }
                .refuse();
            }
        })
    }
}

impl Action {
    fn simple_actions(self, rules: &Rules) -> i32 {
        match self {
            Self::Declare(_) | Self::Move(_) | Self::DropProne | Self::Hold => 0,
            Self::Aim | Self::Reload(_) | Self::Stand | Self::Duck | Self::Simple => 1,
            Self::FirstAid(_) => rules.turn.simple_actions,
        }
    }
}

impl Actions for ShadowrunHouse {
    type Action = Action;

    const ACTIONS: &'static [crate::Action] = &[
        crate::Action::Aim,
        crate::Action::Hold,
        crate::Action::Duck,
        crate::Action::DropProne,
        crate::Action::Stand,
        crate::Action::Other,
    ];

    fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> {
        let condition = fight.condition(who);
        let most = fight.rules.turn.simple_actions;
        let has_a_barrier = matches!(condition.cover, Cover::Behind(_));
        match action {
            Action::Move(_) if condition.prone => crate::Forbidden::Prone(fight.who(who)).refuse(),
            Action::Move(to) => fight.check_move(who, to, Self::stride(fight, who), "phase"),
            Action::Stand if !condition.prone => {
                crate::Forbidden::NotProne(fight.who(who)).refuse()
            }
            Action::Duck if !has_a_barrier => {
                Forbidden::NothingToDuckBehind(fight.who(who)).refuse()
            }
            Action::Duck if condition.ducked => {
                crate::Forbidden::AlreadyDucked(fight.who(who)).refuse()
            }
            Action::Hold if condition.phase.actions > 0 => {
                Forbidden::TooLateToHold(fight.who(who)).refuse()
            }
            Action::Declare(attacks) if attacks > most => {
                Forbidden::TooManyAttacks { most }.refuse()
            }
            Action::Reload(weapon) => {
                let weapon = &fight.kit(who).weapons[weapon];
                weapon
                    .magazine
                    .check_reload(&weapon.name, fight.clock.is_running())
            }
            Action::FirstAid(patient) => aid::check(fight, patient),
            _ => Ok(()),
        }?;
        match action.simple_actions(&fight.rules) {
            0 => Ok(()),
            needed => check_actions_left(fight, who, needed),
        }
    }

    fn perform<C: Source<Self>>(
        fight: &mut Fight,
        who: Id,
        action: Action,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let cost = action.simple_actions(&fight.rules) as u8;
        let condition = fight.condition_mut(who);
        condition.phase.actions = condition.phase.actions.saturating_add(cost);
        // Anything that they do spoils their aim.
        condition.aim = match action {
            Action::Aim => condition.aim.saturating_add(1),
            Action::Declare(_) | Action::Hold => condition.aim,
            _ => 0,
        };
        match action {
            Action::Declare(attacks) => condition.phase.declared = attacks as u8,
            Action::Stand => condition.prone = false,
            Action::DropProne => condition.prone = true,
            Action::Duck => condition.ducked = matches!(condition.cover, Cover::Behind(_)),
            Action::Move(to) => walk_or_run(fight, who, to),
            Action::Reload(weapon) => reload(fight, who, weapon, source),
            Action::FirstAid(patient) => aid::give(fight, who, patient, source)?,
            Action::Aim | Action::Hold | Action::Simple => {}
        }
        Ok(())
    }

    /// Someone runs in only one phase of a turn.
    fn stride(fight: &Fight, who: Id) -> Stride {
        let condition = fight.condition(who);
        let mut stride = whole_stride(&fight.rules, fight.sheet(who));
        if condition.ran == fight.clock.turn && condition.phase.pace != Pace::Running {
            stride.run = stride.walk;
        }
        stride.after(condition.phase.moved)
    }
}

pub(super) fn whole_stride(rules: &Rules, sheet: &Sheet) -> Stride {
    Stride {
        walk: sheet.quickness,
        run: sheet.quickness * rules.turn.run_factor,
    }
}

#[inline]
pub(super) fn check_actions_left(fight: &Fight, who: Id, needed: i32) -> Result<(), Refusal> {
    let left = fight.rules.turn.simple_actions - i32::from(fight.condition(who).phase.actions);
    match left {
        _ if needed <= left || !fight.clock.is_running() => Ok(()),
        ..=0 => Forbidden::NoActionsLeft(fight.who(who)).refuse(),
        _ => Forbidden::NoComplexActionLeft(fight.who(who)).refuse(),
    }
}

/// To move is to leave one's cover, and any melee.
fn walk_or_run(fight: &mut Fight, who: Id, to: i32) {
    let metres = fight.distance_to(who, to);
    let runs = metres > ShadowrunHouse::stride(fight, who).walk;
    let turn = fight.clock.turn;
    let condition = fight.condition_mut(who);
    condition.phase.pace =
        condition
            .phase
            .pace
            .max(if runs { Pace::Running } else { Pace::Walking });
    condition.phase.moved = movement::moved(condition.phase.moved, metres);
    if runs {
        condition.ran = turn;
    }
    condition.cover = Cover::None;
    condition.ducked = false;
    melee::withdraw(fight, who);
}

/// Removing the clip and inserting one are a Simple Action each.
fn reload(fight: &mut Fight, who: Id, weapon: usize, source: &mut impl Source<ShadowrunHouse>) {
    let most = fight.rules.turn.simple_actions as u8;
    let is_in_a_fight = fight.clock.is_running();
    let condition = fight.condition_mut(who);
    let needs_second_action = condition.clip_out.take() != Some(weapon as u8) && is_in_a_fight;
    if needs_second_action && condition.phase.actions >= most {
        condition.clip_out = Some(weapon as u8);
        source.tell(|| RuleEvent::ClipOut { who });
    } else {
        condition.phase.actions += u8::from(needs_second_action);
        condition.spent.reload(weapon);
    }
}
