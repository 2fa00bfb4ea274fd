//! What tactics need to know of a game.

use std::fmt::Debug;

use firefight_dice::{Key, Silent, Working};

use crate::options::{ROUNDS, SPRAY, WEAPON};
use crate::{
    Attack, Attacks, Block, Fight, Forbidden, Id, Matchup, Options, Reason, Refusal, Stride,
};

/// How many attacks of one kind a phase holds.
#[derive(Clone, Copy, Debug)]
pub struct Repeats {
    pub most: i32,
    /// What tactics make unless told.
    pub usual: i32,
}

/// Tactics weigh attacks through the same matchups and shots as play. A new fact fails to compile
/// until `fresh_attacker` or `fresh_target` has it, and a test holds `bands` to the shots.
pub trait Tactical: Attacks {
    /// Whether someone who has ducked is wholly out of sight, and not just harder to hit.
    const DUCKING_HIDES: bool;

    /// Someone's cover, as tactics weigh it. The default is none.
    type Cover: Key + Default + Debug;
    /// Roughly how hurt someone is, which decides what more harm to them is worth.
    type Frailty: Key + Debug;

    /// The options of every attack that someone could make. `brief` leaves out near repeats.
    fn menu(fight: &Fight<Self>, who: Id, brief: bool) -> Vec<Options>;

    fn repeats(fight: &Fight<Self>, attack: &Attack<Self>) -> Repeats;

    /// The distances past which the attack gets harder, up to its range. Melee has none, and a
    /// spell has one without end.
    fn bands(fight: &Fight<Self>, attack: &Attack<Self>) -> Vec<i32>;

    /// Someone who is unhurt, at the start of a phase.
    fn fresh_attacker() -> Self::AttackerFacts;

    /// Someone who is unhurt and unaided, in this cover.
    fn fresh_target(kit: &Self::Kit, cover: Self::Cover) -> Self::TargetFacts;

    fn fresh_frailty(block: &Block<Self>) -> Self::Frailty;

    fn fresh_vigor(rules: &Self::Rules, block: &Block<Self>) -> i32;

    fn fresh_stride(rules: &Self::Rules, block: &Block<Self>) -> Stride;

    /// How many phases a turn gives someone who is unhurt, on average.
    fn phases_a_turn(rules: &Self::Rules, block: &Block<Self>) -> f64;

    /// The attacker once they have made this attack, and once their next phase has begun if
    /// `in_next_phase`.
    fn after_attack(
        matchup: &Matchup<Self>,
        attack: &Attack<Self>,
        in_next_phase: bool,
    ) -> Self::AttackerFacts;

    /// The target as they are when they show. Tactics never fire through a barrier.
    fn when_showing(target: Self::TargetFacts) -> Self::TargetFacts {
        target
    }

    /// Whether a shot's outcomes are few enough for a simulation to list, and draw from.
    fn has_few_outcomes<W: Working>(_shot: &Self::Shot<W>) -> bool {
        true
    }

    /// A grenade's shot as it bears on its thrower.
    fn backfire(
        matchup: &Matchup<Self>,
        attack: &Attack<Self>,
        shot: &Self::Shot<Silent>,
    ) -> Self::Shot<Silent>;

    fn cover(fight: &Fight<Self>, who: Id) -> Self::Cover;

    fn has_ducked(fight: &Fight<Self>, who: Id) -> bool;

    /// How much more damage someone can take before they drop.
    fn vigor(fight: &Fight<Self>, who: Id) -> i32;

    fn frailty(fight: &Fight<Self>, who: Id) -> Self::Frailty;

    /// What a harm is worth to the other side, from 0 to 1.
    fn worth(rules: &Self::Rules, frailty: Self::Frailty, harm: Self::Harm) -> f64;
}

impl<G: Tactical> Fight<G> {
    /// A lawful attack whose target is still to be filled in.
    pub fn plan(&self, attacker: Id, options: &Options) -> Result<Attack<G>, Refusal> {
        let mut attack = self.declare_untargeted(attacker, options)?;
        attack.targets.push(attacker);
        G::lawful(self, &attack)?;
        Ok(attack)
    }

    /// Says whose tactics a refusal is about.
    pub fn in_tactics_of(&self, who: Id, cause: Refusal) -> Refusal {
        Refusal::InTactics {
            who: self.who(who),
            cause: Box::new(cause),
        }
    }

    /// The one attack of fixed tactics, with the number that a phase holds declared.
    pub fn ordered_attack(&self, who: Id) -> Result<Option<Attack<G>>, Refusal> {
        let tactics = &self.person(who).tactics;
        let Some(weapon) = tactics.fixed_on() else {
            if tactics.rounds.is_some() || tactics.attacks.is_some() || tactics.spray {
                return Forbidden::TacticsAreNotFixed.refuse();
            }
            return Ok(None);
        };
        let mut options = Options::default().with(&WEAPON, weapon);
        if let Some(rounds) = tactics.rounds {
            options.set(ROUNDS.name, rounds);
        }
        if tactics.spray {
            options.set(SPRAY.name, "yes");
        }
        let mut attack = self.plan(who, &options)?;
        let Repeats { most, usual } = G::repeats(self, &attack);
        if tactics.attacks.is_some_and(|attacks| attacks > most) {
            return Forbidden::TooManyAttacksOrdered { most }.refuse();
        }
        attack.actions = Some(tactics.attacks.unwrap_or(usual));
        Ok(Some(attack))
    }
}
