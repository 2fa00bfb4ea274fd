//! All that an attack reads from the fight, apart from the two stat blocks and the distance.

use super::condition::Pace;
use super::harm::Defense;
use super::melee;
use super::options::{AttackOptions, Stance};
use super::rule_set::{Fight, ShadowrunHouse};
use super::rules::Rules;
use super::scene::Shelter;
use super::surprise::is_surprised_by;
use crate::{Id, Matchups};

pub(super) type Matchup<'a> = crate::Matchup<'a, ShadowrunHouse>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attacker {
    /// The injury modifier.
    pub injury: u8,
    /// Spells that they are sustaining.
    pub sustained: u8,
    pub recoil: i16,
    /// Actions spent aiming.
    pub aim: u8,
    pub pace: Pace,
    pub is_prone: bool,
    pub foes_in_melee: u8,
    /// How often they have changed targets in this phase, this attack included.
    pub further_targets: u8,
    /// In this phase, before this attack.
    pub attacks_made: u8,
    pub attacks_declared: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub injury: u8,
    pub sustained: u8,
    pub is_running: bool,
    pub is_stationary: bool,
    pub is_prone: bool,
    pub shelter: Shelter,
    /// The attacker's friends in this melee, less the target's.
    pub outnumbered_by: i8,
    /// They are standing, and not surprised by the attacker.
    pub can_defend: bool,
    pub standing_order: Option<Defense>,
    pub is_in_a_fight: bool,
    pub is_on_fixed_tactics: bool,
    /// On other attacks of this phase.
    pub dodge_dice_spent: u8,
    pub parry_dice_spent: u8,
    pub sorcerer: Option<Sorcerer>,
}

/// The target's guardian, if they have spell defense to give. It may be the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sorcerer {
    pub dice: u8,
    pub dice_left: u8,
    pub injury: u8,
    pub sustained: u8,
    pub can_defend: bool,
}

impl Matchups for ShadowrunHouse {
    type AttackerFacts = Attacker;
    type TargetFacts = Target;

    #[inline(always)]
    fn attacker_facts(fight: &Fight, attacker: Id, target: Id) -> Attacker {
        let condition = fight.condition(attacker);
        Attacker {
            injury: condition.injury(&fight.rules) as u8,
            sustained: condition.sustained,
            recoil: condition.recoil.min(i16::MAX.into()) as i16,
            aim: condition.aim,
            pace: condition.phase.pace,
            is_prone: condition.prone,
            foes_in_melee: melee::foes_upon(fight, attacker).min(u8::MAX.into()) as u8,
            further_targets: condition.phase.further_targets_with(target),
            attacks_made: condition.phase.attacks,
            attacks_declared: condition.phase.declared,
        }
    }

    #[inline(always)]
    fn target_facts(fight: &Fight, attacker: Id, target: Id, guardian: Id) -> Target {
        let condition = fight.condition(target);
        let dice_spent = condition.defense_spent.on(fight.clock.beat);
        Target {
            injury: condition.injury(&fight.rules) as u8,
            sustained: condition.sustained,
            is_running: condition.phase.pace == Pace::Running && fight.is_standing(target),
            is_stationary: false,
            is_prone: condition.prone,
            shelter: condition.cover_shown().shelter(&fight.scene),
            outnumbered_by: melee::friends(fight, attacker, target) as i8,
            can_defend: can_defend(fight, target, attacker),
            standing_order: condition.defense,
            is_in_a_fight: fight.clock.is_running(),
            is_on_fixed_tactics: fight.person(target).tactics.fixed_on().is_some(),
            dodge_dice_spent: dice_spent.dodge,
            parry_dice_spent: dice_spent.parry,
            sorcerer: sorcerer(fight, guardian, attacker),
        }
    }

    #[inline]
    fn guardian(fight: &Fight, attacker: Id, target: Id, weapon: Option<usize>) -> Id {
        let may_be_a_spell = match weapon {
            Some(weapon) => fight.kit(attacker).weapons[weapon].is_spell(),
            None => !fight.sheet(attacker).spells.is_empty(),
        };
        if may_be_a_spell {
            best_sorcerer(fight, attacker, target).unwrap_or(target)
        } else {
            target
        }
    }
}

#[inline]
fn can_defend(fight: &Fight, who: Id, attacker: Id) -> bool {
    fight.is_standing(who) && who != attacker && !is_surprised_by(fight, who, attacker)
}

#[inline(always)]
fn sorcerer(fight: &Fight, who: Id, attacker: Id) -> Option<Sorcerer> {
    let dice = fight.kit(who).spell_defense as u8;
    let condition = fight.condition(who);
    (dice > 0).then(|| Sorcerer {
        dice,
        dice_left: dice.saturating_sub(condition.defense_spent.on(fight.clock.beat).spell),
        injury: condition.injury(&fight.rules) as u8,
        sustained: condition.sustained,
        can_defend: can_defend(fight, who, attacker),
    })
}

/// The target if they have spell defense dice left, or else the friend who has most.
fn best_sorcerer(fight: &Fight, attacker: Id, target: Id) -> Option<Id> {
    let dice_left = |who: Id| {
        let able = sorcerer(fight, who, attacker).filter(|sorcerer| sorcerer.can_defend);
        able.map_or(0, |sorcerer| sorcerer.dice_left)
    };
    if dice_left(target) > 0 {
        return Some(target);
    }
    // A sorcerer shields only those whom they can see, and a hidden one would give themselves away.
    if !fight.clock.is_running() || fight.is_hidden(target) {
        return None;
    }
    let is_a_friend_in_view =
        |who: Id| fight.is_standing(who) && !fight.are_foes(who, target) && !fight.is_hidden(who);
    let able = fight
        .ids()
        .filter(|&who| is_a_friend_in_view(who) && dice_left(who) > 0);
    able.min_by_key(|&who| (-i32::from(dice_left(who)), fight.name_of(who)))
}

/// What the GM states in an attack's options takes the place of what the fight remembers.
#[inline(always)]
pub(super) fn as_stated<'a>(
    matchup: &Matchup<'a>,
    stated: &AttackOptions,
    is_melee: bool,
) -> Matchup<'a> {
    let mut matchup = *matchup;
    // Cover is no help in melee, unless the GM says so.
    if is_melee {
        matchup.target.now.shelter = Shelter::None;
    }
    matchup.attacker.now.take_stated(stated);
    matchup.target.now.take_stated(matchup.rules, stated);
    matchup
}

impl Attacker {
    #[inline(always)]
    fn take_stated(&mut self, stated: &AttackOptions) {
        self.sustained = stated
            .sustained
            .map_or(self.sustained, |spells| spells as u8);
        self.recoil = stated.recoil.map_or(self.recoil, |recoil| recoil as i16);
        self.aim = stated.aim.map_or(self.aim, |actions| actions as u8);
        self.pace = stated.pace.unwrap_or(self.pace);
        self.foes_in_melee = stated.engaged.map_or(self.foes_in_melee, |foes| foes as u8);
    }
}

impl Target {
    #[inline(always)]
    fn take_stated(&mut self, rules: &Rules, stated: &AttackOptions) {
        if let Some(stance) = stated.stance {
            self.is_running = stance == Stance::Running;
            self.is_stationary = stance == Stance::Stationary;
            self.is_prone = stance == Stance::Prone;
        }
        if let Some(cover) = &stated.cover {
            self.shelter = cover.shelter;
        }
        if let Some(friends) = stated.friends {
            self.outnumbered_by = rules.friends_that_count(friends) as i8;
        }
    }
}
