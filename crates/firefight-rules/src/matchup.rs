//! All that an attack may read from the fight.

use std::fmt::Debug;

use firefight_dice::Key;

use crate::{Attack, Block, Fight, Id, RuleSet};

/// The facts are small values that derive `Hash`, since tactics keep their choices by them. So a
/// rule that needs one more fact must add it to these, and tactics then weigh it too.
pub trait Matchups: RuleSet {
    type AttackerFacts: Key + Debug;
    /// The target, as this attacker finds them.
    type TargetFacts: Key + Debug;

    /// `target` is the first, if the attack has several.
    fn attacker_facts(fight: &Fight<Self>, attacker: Id, target: Id) -> Self::AttackerFacts;

    fn target_facts(
        fight: &Fight<Self>,
        attacker: Id,
        target: Id,
        guardian: Id,
    ) -> Self::TargetFacts;

    /// Who would help the target against this weapon, or against any of the attacker's. It is the
    /// target if nobody would.
    fn guardian(_fight: &Fight<Self>, _attacker: Id, target: Id, _weapon: Option<usize>) -> Id {
        target
    }
}

/// One person in a matchup: their stat block, and how they are now.
#[derive(Debug)]
pub struct Fighter<'a, G: RuleSet, Facts> {
    pub sheet: &'a G::Sheet,
    pub kit: &'a G::Kit,
    pub now: Facts,
}

impl<'a, G: RuleSet, Facts> Fighter<'a, G, Facts> {
    #[inline]
    pub fn new(block: &'a Block<G>, now: Facts) -> Self {
        Self {
            sheet: &block.sheet,
            kit: &block.kit,
            now,
        }
    }
}

/// An attacker and one target, read from the fight once. No rule of an attack sees the fight
/// itself.
#[derive(Debug)]
pub struct Matchup<'a, G: Matchups> {
    pub rules: &'a G::Rules,
    pub attacker: Fighter<'a, G, G::AttackerFacts>,
    pub target: Fighter<'a, G, G::TargetFacts>,
    pub distance: i32,
}

// `derive` would ask that the stat blocks and rules be `Copy` too.
impl<G: RuleSet, Facts: Copy> Copy for Fighter<'_, G, Facts> {}

impl<G: RuleSet, Facts: Copy> Clone for Fighter<'_, G, Facts> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Matchups> Copy for Matchup<'_, G> {}

impl<G: Matchups> Clone for Matchup<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Matchups> Fight<G> {
    /// Who helps this target to defend: whoever the attack names, or else whoever would.
    #[inline]
    pub(crate) fn guardian_of(&self, attack: &Attack<G>, target: Id) -> Id {
        attack
            .guardian
            .unwrap_or_else(|| G::guardian(self, attack.attacker, target, Some(attack.weapon)))
    }

    #[inline(always)]
    pub(crate) fn matchup(&self, attack: &Attack<G>, target: Id, guardian: Id) -> Matchup<'_, G> {
        let attacker = attack.attacker;
        let first_target = attack.targets.first().copied().unwrap_or(target);
        Matchup {
            rules: &self.rules,
            attacker: Fighter::new(
                self.block(attacker),
                G::attacker_facts(self, attacker, first_target),
            ),
            target: Fighter::new(
                self.block(target),
                G::target_facts(self, attacker, target, guardian),
            ),
            distance: self.range(attack, target),
        }
    }
}
