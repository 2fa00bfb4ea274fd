//! What a shot can be expected to do, from its exact odds.

use firefight_dice::{Enumerator, Silent};
use firefight_rules::{Attack, Character, Characters, Game, Matchup};

use crate::memo::{FOR_A_THREAD, Memo};

/// Expected harm, where dropping someone is 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub to_target: f64,
    pub to_attacker: f64,
}

/// A shot, and how much the two can take.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stakes<G: Game> {
    pub shot: G::Shot<Silent>,
    pub target: G::Frailty,
    pub attacker: G::Frailty,
}

/// Many shots land the same few blows, so each of the two is worked out once.
pub(super) struct Appraiser<G: Game> {
    enumerator: Enumerator<f64>,
    shots: Memo<Stakes<G>, Worth, FOR_A_THREAD>,
    blows: Memo<(G::Blow<Silent>, G::Frailty), f64, FOR_A_THREAD>,
}

impl<G: Game> Default for Appraiser<G> {
    fn default() -> Self {
        Self {
            enumerator: Enumerator::ignoring_overkill(),
            shots: Memo::default(),
            blows: Memo::default(),
        }
    }
}

impl<G: Game> Appraiser<G> {
    /// With the target's usual defense.
    #[inline(never)]
    pub fn shot(&mut self, matchup: &Matchup<G>, attack: &Attack<G>) -> G::Shot<Silent> {
        let Ok(declared) = G::shot(matchup, attack, Characters::default(), &mut self.enumerator);
        declared.shot
    }

    pub fn worth(&mut self, rules: &G::Rules, stakes: &Stakes<G>) -> Worth {
        if let Some(&worth) = self.shots.get(stakes) {
            return worth;
        }
        let roll =
            |source: &mut _| G::roll_to_hit(rules, &stakes.shot, Characters::default(), source);
        let mut worth = Worth::default();
        for (blows, chance) in self.enumerator.joint_outcomes(roll) {
            if let Some(blow) = blows.on_target {
                worth.to_target += chance * self.worth_of_blow(rules, blow, stakes.target);
            }
            if let Some(blow) = blows.on_attacker {
                worth.to_attacker += chance * self.worth_of_blow(rules, blow, stakes.attacker);
            }
        }
        *self.shots.keep(stakes.clone(), worth)
    }

    fn worth_of_blow(
        &mut self,
        rules: &G::Rules,
        blow: G::Blow<Silent>,
        frailty: G::Frailty,
    ) -> f64 {
        let key = (blow, frailty);
        if let Some(&worth) = self.blows.get(&key) {
            return worth;
        }
        let anyone = Character::default();
        let (blow, _) = &key;
        let harms = self
            .enumerator
            .joint_outcomes(|source| G::land(rules, blow, anyone, anyone, source));
        let worth = harms
            .into_iter()
            .map(|(harm, chance)| chance * G::worth(rules, frailty, harm))
            .sum();
        *self.blows.keep(key, worth)
    }
}
