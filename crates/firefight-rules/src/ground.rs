//! Where people stand, and whom an attack reaches. They are on a line, and abreast of one another
//! at each position.

use std::borrow::Cow;

use crate::{Fight, Forbidden, Id, Reason, Refusal, RuleSet};

/// An attack as it is declared.
#[derive(Clone, Debug)]
pub struct Attack<G: RuleSet> {
    pub attacker: Id,
    pub weapon: usize,
    pub rounds: i32,
    /// Empty in an attack on a barrier.
    pub targets: Vec<Id>,
    /// Someone who is named to defend the targets.
    pub guardian: Option<Id>,
    pub area: Option<Area>,
    /// With an area, where each target is from the first.
    pub offsets: Vec<Offset>,
    /// In place of where the two stand.
    pub distance: Option<i32>,
    /// The attacks or actions declared for this phase.
    pub actions: Option<i32>,
    pub options: G::AttackOptions,
    /// Tactics number each attack that someone has, so that a simulation can tell it again.
    pub plan: Option<u16>,
}

impl<G: RuleSet> Attack<G> {
    /// The target of an attack that has one, and no area.
    #[inline]
    pub fn only_target(&self) -> Option<Id> {
        match self.targets[..] {
            [target] if self.area.is_none() => Some(target),
            _ => None,
        }
    }

    /// The part of an area attack that bears on one person, for working out their odds among a
    /// crowd.
    pub fn concerning(&self, who: Id) -> Cow<'_, Self> {
        if self.offsets.len() <= 2 {
            return Cow::Borrowed(self);
        }
        let caught = self
            .targets
            .iter()
            .copied()
            .zip(self.offsets.iter().copied());
        let (targets, offsets) = caught
            .filter(|&(target, _)| target == who || target == self.targets[0])
            .unzip();
        Cow::Owned(Self {
            targets,
            offsets,
            options: self.options.clone(),
            ..*self
        })
    }

    /// Checks the first target, and the rest too if `all`.
    #[inline(always)]
    pub(crate) fn check_targets(
        &self,
        all: bool,
        check: impl Fn(Id) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        match self.targets[..] {
            [first, ref rest @ ..] if rest.is_empty() || !all => check(first),
            _ => self.targets.iter().try_for_each(|&target| check(target)),
        }
    }
}

/// The ground that an attack covers around its first target.
#[derive(Clone, Copy, Debug)]
pub enum Area {
    /// It `fades` if it does less toward its edge.
    Blast {
        radius: i32,
        fades: bool,
    },
    Strip {
        width: i32,
    },
}

/// Where someone is from the centre of a blast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offset {
    pub along: i32,
    pub across: i32,
}

impl Offset {
    /// The distance from a point `shift` along the line from the centre.
    #[inline]
    pub fn from(self, shift: i32) -> f64 {
        (Self {
            along: self.along - shift,
            ..self
        }
        .squared() as f64)
            .sqrt()
    }

    #[inline]
    pub(crate) fn squared(self) -> i64 {
        i64::from(self.along).pow(2) + i64::from(self.across).pow(2)
    }
}

impl<G: RuleSet> Fight<G> {
    #[inline]
    pub fn distance(&self, one: Id, other: Id) -> i32 {
        (self.status(one).position - self.status(other).position).abs()
    }

    #[inline]
    pub fn range(&self, attack: &Attack<G>, target: Id) -> i32 {
        attack
            .distance
            .unwrap_or_else(|| self.distance(attack.attacker, target))
    }

    #[inline]
    pub(crate) fn check_reach(&self, distance: i32, target: Id) -> Result<(), Refusal> {
        let reach = G::abreast(&self.rules);
        if distance > reach && self.clock.is_running() {
            return Forbidden::OutOfReach {
                target: self.who(target),
                distance,
                reach,
                unit: G::UNIT,
            }
            .refuse();
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_range(
        &self,
        distance: i32,
        range: i32,
        target: Id,
        weapon: &str,
    ) -> Result<(), Refusal> {
        if distance > range {
            let target = self.who(target);
            return Forbidden::OutOfRange {
                target,
                distance,
                weapon: weapon.into(),
                range,
                unit: G::UNIT,
            }
            .refuse();
        }
        Ok(())
    }

    /// For `behind_screen`: nobody is asked to roll for what a blast or spray does to someone
    /// hidden.
    #[inline]
    pub(crate) fn screen_for_bystander(&self, attack: &Attack<G>, who: Id) -> Option<Id> {
        self.screen_for(who)
            .filter(|_| attack.targets.first() != Some(&who))
    }
}
