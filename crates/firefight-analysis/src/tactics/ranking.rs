//! One person's attacks on another, best first.

use std::sync::Arc;

use firefight_rules::{Area, Game};

use super::stage::{FARTHEST_CHARGE, Matchup, Repertoire, Stage};
use crate::sim::Watch;

/// What harm to oneself costs, beside the same harm to a foe.
const CAUTION: f64 = 0.7;
/// How many times over a thrower counts their own risk from the blast.
const DREAD: f64 = 20.0;
/// The share of its worth that an attack keeps whatever it costs, since it is better than standing there.
const LAST_RESORT: f64 = 0.01;
/// What is left of a melee attack's worth for each phase spent reaching the target.
const PATIENCE: f64 = 0.5;
/// A blast counts each foe caught, up to this many.
const MOST_CAUGHT: f64 = 4.0;
/// How good a plain attack must be beside the best, for its aimed and repeated forms to be weighed.
const PROMISE: f32 = 0.3;
const MOST_RANKED: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub plan: u16,
    pub score: f32,
    pub is_melee: bool,
    /// It catches bystanders.
    pub spreads: bool,
}

/// An area attack is scored as if it caught all that it could.
pub(super) type Ranking = Arc<[Choice]>;

/// How many foes an area attack is scored for.
pub(super) fn capacity(area: Area) -> f64 {
    match area {
        Area::Blast { .. } => MOST_CAUGHT,
        Area::Strip { .. } => 2.0,
    }
}

pub(super) struct Ranker<'a, G: Game> {
    pub stage: &'a mut Stage<G>,
    pub repertoire: &'a Repertoire<G>,
    pub matchup: Matchup,
    /// Once it stops, the ranking is cut short. No fight that ends after that is counted.
    pub watch: &'a Watch,
}

impl<G: Game> Ranker<'_, G> {
    pub fn rank(mut self) -> Ranking {
        let plans = &self.repertoire.plans;
        let mode = |number: u16| {
            let plan = &plans[usize::from(number)];
            (plan.attack.weapon, plan.attack.rounds, plan.area.is_some())
        };
        // The first plan of each weapon and fire mode is its plainest. The rest are weighed only if that shows promise.
        let numbers: Vec<u16> = (0..plans.len()).map(|number| number as u16).collect();
        let mut scouts = Vec::new();
        let mut best = 0f32;
        for group in numbers.chunk_by(|&one, &other| mode(one) == mode(other)) {
            if let Some(scout) = self.weigh(group[0], best * PROMISE) {
                best = if scout.spreads {
                    best
                } else {
                    best.max(scout.score)
                };
                scouts.push((scout, &group[1..]));
            }
        }
        // Past the best of a mode, only another weapon or fewer rounds can be of use.
        let mut ranking = Vec::new();
        for (scout, rest) in scouts {
            let rest = rest.iter().filter(|_| scout.score >= best * PROMISE);
            let variants = rest.filter_map(|&number| self.weigh(number, 0.0));
            ranking.push(variants.fold(
                scout,
                |best, next| if next.score > best.score { next } else { best },
            ));
        }
        ranking.sort_by(|one, other| other.score.total_cmp(&one.score));
        ranking.truncate(MOST_RANKED);
        ranking.into()
    }

    /// What is left of a melee attack's worth after getting there.
    fn charge_discount(&self) -> f64 {
        let gap = self.matchup.distance.saturating_sub(self.stage.reach());
        let to_run = (gap - self.repertoire.walk).max(0) as u32;
        let phases = to_run
            .div_ceil(self.repertoire.run.max(1) as u32)
            .min(FARTHEST_CHARGE as u32 + 1);
        // Even a short charge leaves one's place, and gets in the way of friends' area attacks.
        PATIENCE.powi(phases as i32 + i32::from(gap > 0))
    }

    fn weigh(&mut self, number: u16, at_least: f32) -> Option<Choice> {
        let plan = &self.repertoire.plans[usize::from(number)];
        let is_melee = plan.bands.is_empty();
        let discount = if is_melee {
            self.charge_discount()
        } else {
            1.0
        };
        // No phase is worth more than a drop for each attack, so a long charge often needs no odds.
        let most = discount * f64::from(plan.attack.actions.unwrap_or(1));
        if (is_melee && most < f64::from(at_least)) || self.watch.is_stopped() {
            return None;
        }
        let worth = self.stage.rehearse(self.matchup, number, plan);
        let gain = worth.to_target * plan.area.map_or(1.0, capacity);
        let net = match plan.scatters() {
            true => gain - CAUTION * DREAD * worth.to_attacker,
            false => (gain - CAUTION * worth.to_attacker).max(LAST_RESORT * worth.to_target),
        };
        let score = (net * discount) as f32;
        (score > 1e-6).then_some(Choice {
            plan: number,
            score,
            is_melee,
            spreads: plan.area.is_some(),
        })
    }
}
