//! An attack's options, and what they come to.

use super::condition::{Cover, Pace};
use super::harm::Defense;
use super::kit::ReadyWeapon;
use super::rules::{Rules, Visibility};
use super::scene::{Barrier, Shelter};
use crate::limits::RATING;
use crate::notation::words;
use crate::options::{
    ACTIONS, AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, DISTANCE, LIGHT, MODIFIER, ONLY,
    ROUNDS, TARGET, WEAPON,
};
use crate::shadowrun::DamageCode;
use crate::{Opt, OptKind};

pub(super) const SPELL: Opt = Opt {
    name: "spell",
    label: "Spell",
    kind: OptKind::Name,
    help: "The spell to cast",
};

pub(super) const SPELL_FORCE: Opt = Opt {
    name: "spell-force",
    label: "Force",
    kind: OptKind::Number(1, RATING),
    help: "Casts at this Force, in place of the listed one",
};

pub(super) const DEFENDER: Opt = Opt {
    name: "defender",
    label: "Spell defense by",
    kind: OptKind::Name,
    help: "The sorcerer who gives spell defense: by default the target",
};

pub(super) const DEFENSE_DICE: Opt = Opt {
    name: "defense-dice",
    label: "Defense dice",
    kind: OptKind::Number(0, RATING),
    help: "The dice that the defender spends",
};

pub(super) const RECOIL: Opt = Opt {
    name: "recoil",
    label: "Recoil",
    kind: OptKind::Number(0, RATING),
    help: "The recoil carried in, after compensation",
};

pub(super) const THROUGH: Opt = Opt {
    name: "through",
    label: "Through",
    kind: OptKind::Name,
    help: "A barrier's name, or MATERIAL[:thin|:reinforced], a Barrier Rating, or soft",
};

pub(super) const SPLIT: Opt = Opt {
    name: "split",
    label: "Split",
    kind: OptKind::Name,
    help: "Skill dice for each target, such as 4,2: by default shared evenly",
};

pub(super) const CALLED_SHOT: Opt = Opt {
    name: "called-shot",
    label: "Called shot",
    kind: OptKind::Flag,
    help: "Harder to hit, for one more level of damage",
};

pub(super) const HIGHER_GROUND: Opt = Opt {
    name: "higher-ground",
    label: "Higher ground",
    kind: OptKind::Flag,
    help: "The attacker has the better position in melee",
};

pub(super) const SECOND_FIREARM: Opt = Opt {
    name: "second-firearm",
    label: "Second firearm",
    kind: OptKind::Flag,
    help: "The attacker has a gun in each hand",
};

pub(super) const FRIENDS: Opt = Opt {
    name: "friends",
    label: "Friends in melee",
    kind: OptKind::Number(-RATING, RATING),
    help: "Friends in this melee, less the target's",
};

pub(super) const ENGAGED: Opt = Opt {
    name: "engaged",
    label: "Foes in melee",
    kind: OptKind::Number(0, RATING),
    help: "Foes in melee with the shooter",
};

pub(super) const SUSTAINED: Opt = Opt {
    name: "sustained",
    label: "Spells sustained",
    kind: OptKind::Number(0, RATING),
    help: "Spells that the attacker is sustaining",
};

pub(super) const ATTACK_BONUS: Opt = Opt {
    name: "bonus-dice",
    label: "Bonus dice",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra dice on the attack",
};

pub(super) const DEFENSE_BONUS: Opt = Opt {
    name: "bonus-defense-dice",
    label: "Bonus to defend",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra dice on the defense",
};

pub(super) const RESIST_BONUS: Opt = Opt {
    name: "bonus-resist-dice",
    label: "Bonus to resist",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra dice on damage resistance",
};

pub(super) const DRAIN_BONUS: Opt = Opt {
    name: "bonus-drain-dice",
    label: "Bonus on Drain",
    kind: OptKind::Number(-RATING, RATING),
    help: "The GM's extra dice against Drain",
};

pub(super) const ALL: &[Opt] = &[
    WEAPON,
    ROUNDS,
    DEFENSE,
    COVER,
    THROUGH,
    ACTIONS,
    MODIFIER,
    DISTANCE,
    SPELL,
    SPELL_FORCE,
    DEFENDER,
    DEFENSE_DICE,
    DEFENSE_MODIFIER,
    LIGHT,
    AIR,
    ATTACKER,
    TARGET,
    AIM,
    RECOIL,
    SPLIT,
    FRIENDS,
    ENGAGED,
    SUSTAINED,
    ATTACK_BONUS,
    DEFENSE_BONUS,
    RESIST_BONUS,
    DRAIN_BONUS,
    CALLED_SHOT,
    HIGHER_GROUND,
    SECOND_FIREARM,
    ONLY,
];

words! {
    Stance "thing that a target does" {
        Shifting "shifting", Running "running", Stationary "stationary", Prone "prone",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fire {
    Single,
    Burst,
    /// Full auto, melee or a spell.
    Complex,
}

impl Fire {
    pub(super) fn of(rules: &Rules, weapon: &ReadyWeapon, rounds: i32) -> Self {
        match rounds {
            1 if weapon.single_shots > 0 => Self::Single,
            _ if weapon.bursts && rounds == rules.autofire.burst => Self::Burst,
            _ => Self::Complex,
        }
    }

    #[inline]
    pub(super) fn simple_actions(self, rules: &Rules) -> i32 {
        // Which weapon comes next cannot be predicted.
        std::hint::select_unpredictable(self == Self::Complex, rules.turn.simple_actions, 1)
    }
}

#[derive(Clone, Debug)]
pub struct StatedCover {
    pub cover: Cover,
    pub shelter: Shelter,
    /// One that the scene does not have yet. `cover` points just past the scene's own.
    pub new_barrier: Option<Box<Barrier>>,
}

/// `None` leaves a thing to what the fight remembers.
#[derive(Clone, Debug)]
pub struct AttackOptions {
    /// The base damage code, at the Force chosen.
    pub code: DamageCode,
    pub fire: Fire,
    /// Rows of the visibility table.
    pub light: Option<usize>,
    pub air: Option<usize>,
    pub defense: Option<Defense>,
    pub defense_dice: Option<i32>,
    pub cover: Option<StatedCover>,
    pub recoil: Option<i32>,
    pub pace: Option<Pace>,
    pub stance: Option<Stance>,
    pub aim: Option<i32>,
    pub friends: Option<i32>,
    pub engaged: Option<i32>,
    pub sustained: Option<i32>,
    /// Skill dice for each target.
    pub split: Vec<i32>,
    pub called_shot: bool,
    pub higher_ground: bool,
    pub second_firearm: bool,
    /// The GM's extras, on target numbers.
    pub modifier: i32,
    pub defense_modifier: i32,
    /// The GM's extra dice.
    pub attack_bonus: i32,
    pub defense_bonus: i32,
    pub resist_bonus: i32,
    pub drain_bonus: i32,
}

impl AttackOptions {
    /// The rows for the light and the air, by name.
    #[inline]
    pub(super) fn visibility<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (&'a String, &'a Visibility)> {
        self.light
            .into_iter()
            .chain(self.air)
            .filter_map(|row| rules.visibility.get_index(row))
    }

    #[inline]
    pub(super) fn stated_cover(&self) -> Option<Cover> {
        self.cover.as_ref().map(|stated| stated.cover)
    }

    pub(super) fn new_barrier(&self) -> Option<&Barrier> {
        self.cover.as_ref()?.new_barrier.as_deref()
    }
}
