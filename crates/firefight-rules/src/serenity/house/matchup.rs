//! All that an attack reads from the fight, apart from the two stat blocks and the distance.

use super::condition::{ActionCount, AllOut, Defense, Pace};
use super::effects::Effects;
use super::options::{AttackOptions, Stance};
use super::rule_set::{Fight, SerenityHouse};
use super::wounds::is_wounded;
use crate::{Id, Matchups};

pub(super) type Matchup<'a> = crate::Matchup<'a, SerenityHouse>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attacker {
    pub is_wounded: bool,
    pub uses_off_hand: bool,
    pub has_an_arm_disabled: bool,
    pub is_all_out: bool,
    pub pace: Pace,
    /// Turns spent aiming.
    pub aim: u8,
    pub actions: ActionCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub is_wounded: bool,
    /// Down or stunned.
    pub is_helpless: bool,
    pub is_prone: bool,
    pub pace: Pace,
    /// A row of the table of cover.
    pub cover: Option<u8>,
    pub all_out: AllOut,
    /// The dodge or block that they already have up, if any.
    pub guard: Defense,
    /// If they declared it on their own turn, the steps that it takes from sharing that turn.
    pub guard_steps: i16,
    pub standing_order: Option<Defense>,
    /// They spend an action on a defense unasked, when it pays.
    pub is_wary: bool,
    /// A spray can suppress only an NPC who knows fear.
    pub can_be_suppressed: bool,
    pub is_in_a_fight: bool,
}

impl Matchups for SerenityHouse {
    type AttackerFacts = Attacker;
    type TargetFacts = Target;

    #[inline(always)]
    fn attacker_facts(fight: &Fight, attacker: Id, _: Id) -> Attacker {
        let condition = fight.condition(attacker);
        Attacker {
            is_wounded: is_wounded(fight, attacker),
            uses_off_hand: condition.effects.has(Effects::WEAPON_ARM),
            has_an_arm_disabled: condition
                .effects
                .has(Effects::WEAPON_ARM | Effects::OFF_ARM),
            is_all_out: condition.turn.all_out == AllOut::Attack,
            pace: condition.turn.pace,
            aim: condition.aim,
            actions: condition.turn.action_count(),
        }
    }

    #[inline(always)]
    fn target_facts(fight: &Fight, _: Id, target: Id, _: Id) -> Target {
        let person = fight.person(target);
        let status = fight.status(target);
        let condition = &status.condition;
        let has_declared_guard = condition.turn.guarded && condition.guard.turn == fight.clock.turn;
        Target {
            is_wounded: is_wounded(fight, target),
            is_helpless: !status.standing | (condition.stunned > 0),
            is_prone: condition.is_prone(),
            pace: condition.turn.pace,
            cover: condition.cover_shown(&fight.rules),
            all_out: condition.turn.all_out,
            guard: condition.guard.in_turn(fight.clock.turn),
            guard_steps: if has_declared_guard {
                condition.turn.action_count().steps(&fight.rules) as i16
            } else {
                0
            },
            standing_order: condition.defense,
            is_wary: status.wary,
            can_be_suppressed: status.standing & !person.player & !person.fearless,
            is_in_a_fight: fight.clock.is_running(),
        }
    }
}

/// What the GM states in an attack's options takes the place of what the fight remembers.
#[inline(always)]
pub(super) fn as_stated<'a>(matchup: &Matchup<'a>, stated: &AttackOptions) -> Matchup<'a> {
    let mut matchup = *matchup;
    let attacker = &mut matchup.attacker.now;
    attacker.uses_off_hand |= stated.off_hand;
    attacker.is_all_out |= stated.all_out;
    attacker.pace = stated.pace.unwrap_or(attacker.pace);
    attacker.aim = stated.aim.map_or(attacker.aim, |turns| turns as u8);

    let target = &mut matchup.target.now;
    target.cover = stated.cover.unwrap_or(target.cover);
    if let Some(stance) = stated.stance {
        target.is_prone = stance == Stance::Prone;
        target.pace = match stance {
            Stance::Hustling => Pace::Hustling,
            Stance::Running => Pace::Running,
            Stance::Still | Stance::Prone => Pace::Still,
        };
    }
    matchup
}
