//! An attack on one person with every figure worked out, so that only the dice are left.

use std::fmt::Debug;
use std::hash::Hash;

use firefight_dice::Working;

use crate::{Attack, Character, Characters, Id, Matchup, Matchups, Source, Wounds};

/// A shot is rolled from its own fields and the rule tables, and nothing else is in reach. So equal
/// shots have equal odds, and a shot is its own key in any cache. The same holds of a blow.
pub trait Shots: Matchups + Wounds {
    /// `W` is the working of its rolls, which takes no room in a simulation.
    type Shot<W: Working>: Clone + Debug + Eq + Hash + Send + Sync + 'static;
    /// A hit that has yet to do its damage.
    type Blow<W: Working>: Clone + Debug + Eq + Hash + Send + Sync + 'static;

    /// Has the target choose a defense, and works out every figure. It makes no roll.
    fn shot<C: Source<Self>>(
        matchup: &Matchup<Self>,
        attack: &Attack<Self>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Declared<Self, C::Working>, C::Pause>;

    /// The attack roll, and the defense against it.
    fn roll_to_hit<C: Source<Self>>(
        rules: &Self::Rules,
        shot: &Self::Shot<C::Working>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Blows<Self::Blow<C::Working>>, C::Pause>;

    /// From a hit to a wound.
    fn land<C: Source<Self>>(
        rules: &Self::Rules,
        blow: &Self::Blow<C::Working>,
        by: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Self::Harm, C::Pause>;

    /// The whole shot: the roll to hit, and then each blow that comes of it.
    #[inline(always)]
    fn roll_shot<C: Source<Self>>(
        rules: &Self::Rules,
        shot: &Self::Shot<C::Working>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Outcome<Self::Harm>, C::Pause> {
        let Characters {
            attacker, target, ..
        } = characters;
        let blows = Self::roll_to_hit(rules, shot, characters, source)?;
        let mut outcome = Outcome::default();
        if let Some(blow) = blows.on_target.filter(|_| source.follows(target.id)) {
            outcome.to_target = Self::land(rules, &blow, attacker, target, source)?;
        }
        if let Some(blow) = blows.on_attacker.filter(|_| source.follows(attacker.id)) {
            outcome.to_attacker = Self::land(rules, &blow, target, attacker, source)?;
        }
        Ok(outcome)
    }
}

/// A shot, and what the defense against it costs, hit or miss.
pub struct Declared<G: Shots, W: Working> {
    pub shot: G::Shot<W>,
    pub defense_cost: DefenseCost<G::Harm>,
}

#[derive(Clone, Copy, Debug)]
pub struct DefenseCost<H> {
    pub harm: H,
    /// Otherwise it falls on the target.
    pub falls_on_guardian: bool,
}

impl<H> DefenseCost<H> {
    pub(crate) fn share(self, characters: Characters) -> (Id, H) {
        let defender = if self.falls_on_guardian {
            characters.guardian
        } else {
            characters.target
        };
        (defender.id, self.harm)
    }
}

/// What comes of a roll to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blows<B> {
    pub on_target: Option<B>,
    /// From a parry, or from Drain.
    pub on_attacker: Option<B>,
}

/// What a shot does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome<H> {
    pub to_target: H,
    pub to_attacker: H,
}
