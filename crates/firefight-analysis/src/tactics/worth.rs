//! What a shot can be expected to do, from its exact odds.

use firefight_dice::{Enumerator, Silent};
use firefight_rules::{Attack, Blows, Character, Characters, Game, Matchup};

use crate::memo::SharedMemo;

/// Together they come to about 20 MB.
const SHARDS_OF_SHOTS: usize = 23;
const SHARDS_OF_BLOWS: usize = 31;

/// Expected harm, where dropping someone is 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub to_target: f64,
    pub to_attacker: f64,
}

/// A shot, and how much the two can take.
#[derive(Clone, PartialEq)]
pub(super) struct Stakes<G: Game> {
    pub shot: G::Shot<Silent>,
    pub target: G::Frailty,
    pub attacker: G::Frailty,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sufferer {
    Target,
    Attacker,
}

/// A shot as it bears on one of the two. Kept apart, their frailties do not multiply the keys.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Exposure<G: Game> {
    shot: G::Shot<Silent>,
    sufferer: Sufferer,
    frailty: G::Frailty,
}

#[derive(Clone, Copy, Default)]
struct Expectation {
    harm: f64,
    can_hurt_attacker: bool,
}

/// Many shots land the same few blows, so each of the two is worked out once, for all threads.
pub(super) struct Worths<G: Game> {
    shots: SharedMemo<Exposure<G>, Expectation, SHARDS_OF_SHOTS>,
    blows: SharedMemo<(G::Blow<Silent>, G::Frailty), f64, SHARDS_OF_BLOWS>,
}

impl<G: Game> Default for Worths<G> {
    fn default() -> Self {
        Self {
            shots: SharedMemo::default(),
            blows: SharedMemo::default(),
        }
    }
}

pub(super) struct Appraiser<'a, G: Game> {
    pub enumerator: &'a mut Enumerator<f64>,
    pub known: &'a Worths<G>,
}

impl<G: Game> Appraiser<'_, G> {
    /// With the target's usual defense.
    #[inline(never)]
    pub fn shot(&mut self, matchup: &Matchup<G>, attack: &Attack<G>) -> G::Shot<Silent> {
        let Ok(declared) = G::shot(matchup, attack, Characters::default(), self.enumerator);
        declared.shot
    }

    pub fn worth(&mut self, rules: &G::Rules, stakes: &Stakes<G>) -> Worth {
        let mut expect = |sufferer, frailty| {
            let exposure = Exposure {
                shot: stakes.shot.clone(),
                sufferer,
                frailty,
            };
            let shots = &self.known.shots;
            shots.recall(&exposure, || self.work_out(rules, &exposure))
        };
        let on_target = expect(Sufferer::Target, stakes.target);
        Worth {
            to_target: on_target.harm,
            to_attacker: if on_target.can_hurt_attacker {
                expect(Sufferer::Attacker, stakes.attacker).harm
            } else {
                0.0
            },
        }
    }

    fn work_out(&mut self, rules: &G::Rules, exposure: &Exposure<G>) -> Expectation {
        let roll =
            |source: &mut _| G::roll_to_hit(rules, &exposure.shot, Characters::default(), source);
        let mut expectation = Expectation::default();
        for (blows, chance) in self.enumerator.joint_outcomes(roll) {
            expectation.can_hurt_attacker |= blows.on_attacker.is_some();
            if let Some(blow) = exposure.sufferer.share_of(blows) {
                expectation.harm += chance * self.worth_of_blow(rules, blow, exposure.frailty);
            }
        }
        expectation
    }

    fn worth_of_blow(
        &mut self,
        rules: &G::Rules,
        blow: G::Blow<Silent>,
        frailty: G::Frailty,
    ) -> f64 {
        let key = (blow, frailty);
        let (blow, _) = &key;
        let anyone = Character::default();
        self.known.blows.recall(&key, || {
            self.enumerator
                .joint_outcomes(|source| G::land(rules, blow, anyone, anyone, source))
                .into_iter()
                .map(|(harm, chance)| chance * G::worth(rules, frailty, harm))
                .sum()
        })
    }
}

impl Sufferer {
    fn share_of<B>(self, blows: Blows<B>) -> Option<B> {
        match self {
            Self::Target => blows.on_target,
            Self::Attacker => blows.on_attacker,
        }
    }
}
