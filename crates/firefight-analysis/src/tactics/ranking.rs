//! One person's attacks on another, best first.

use firefight_rules::{Area, Game, Matchup};

use super::repertoire::{FARTHEST_CHARGE, Plan, Repertoire};
use super::situation::Situation;
use super::worth::{Appraiser, Stakes, Worth};
use crate::watch::Watch;

/// The weight of the next phase, which carries this one's recoil.
const FORESIGHT: f64 = 0.4;
/// What harm to oneself costs, beside the same harm to a foe.
const CAUTION: f64 = 0.7;
/// How many times over a thrower counts their own risk from the blast, which stands for all who are
/// near them.
const DREAD: f64 = 20.0;
/// The share of its worth that an attack keeps whatever it costs, since it is better than standing
/// there.
const LAST_RESORT: f64 = 0.01;
/// What is left of a melee attack's worth for each phase spent reaching the target.
const PATIENCE: f64 = 0.5;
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
pub(super) type Ranking = Box<[Choice]>;

/// How many foes an area attack is scored for.
pub(super) fn capacity(area: Area) -> f64 {
    match area {
        Area::Blast { .. } => 4.0,
        Area::Strip { .. } => 2.0,
    }
}

pub(super) struct Ranker<'a, G: Game> {
    pub appraiser: Appraiser<'a, G>,
    pub repertoire: &'a Repertoire<G>,
    pub situation: Situation<G>,
    pub matchup: Matchup<'a, G>,
    pub watch: &'a Watch,
}

impl<G: Game> Ranker<'_, G> {
    /// Once the watch is stopped, the ranking is cut short, and must not be kept.
    pub fn rank(mut self) -> Ranking {
        // The first plan of each weapon and fire mode is its plainest. The rest are weighed only if
        // that shows promise.
        let mut scouts = Vec::new();
        let mut best = 0f32;
        let mut first = 0;
        for mode in self.repertoire.plans.chunk_by(Plan::is_same_mode) {
            let end = first + mode.len() as u16;
            if let Some(scout) = self.weigh(first, best * PROMISE) {
                best = if scout.spreads {
                    best
                } else {
                    best.max(scout.score)
                };
                scouts.push((scout, first + 1..end));
            }
            first = end;
        }
        // Past the best of a mode, only another weapon or fewer rounds can be of use.
        let mut ranking = Vec::new();
        for (scout, rest) in scouts {
            let variants = rest
                .filter(|_| scout.score >= best * PROMISE)
                .filter_map(|number| self.weigh(number, 0.0));
            ranking.push(variants.fold(
                scout,
                |best, next| if next.score > best.score { next } else { best },
            ));
        }
        ranking.sort_by(|one, other| other.score.total_cmp(&one.score));
        ranking.truncate(MOST_RANKED);
        ranking.into()
    }

    fn weigh(&mut self, number: u16, at_least: f32) -> Option<Choice> {
        let plan = &self.repertoire.plans[usize::from(number)];
        let is_melee = plan.is_melee();
        let discount = if is_melee {
            self.charge_discount()
        } else {
            1.0
        };
        // No phase is worth more than a drop for each attack, so a long charge often needs no odds.
        let most = discount * f64::from(plan.attack.actions.unwrap_or(1));
        if (is_melee && most < f64::from(at_least))
            || !plan.reaches(self.matchup.distance)
            || self.watch.is_stopped()
        {
            return None;
        }
        let worth = self.two_phases(plan)?;
        let gain = worth.to_target * plan.attack.area.map_or(1.0, capacity);
        let net = if plan.scatters() {
            gain - CAUTION * DREAD * worth.to_attacker
        } else {
            (gain - CAUTION * worth.to_attacker).max(LAST_RESORT * worth.to_target)
        };
        let score = (net * discount) as f32;
        (score > 1e-6).then_some(Choice {
            plan: number,
            score,
            is_melee,
            spreads: plan.attack.area.is_some(),
        })
    }

    /// What is left of a melee attack's worth after getting there.
    fn charge_discount(&self) -> f64 {
        let stride = self.repertoire.stride;
        let gap = self.matchup.distance - G::abreast(self.matchup.rules);
        let to_run = (gap - stride.walk).max(0) as u32;
        let phases = to_run
            .div_ceil(stride.run.max(1) as u32)
            .min(FARTHEST_CHARGE as u32 + 1);
        // Even a short charge leaves one's place, and gets in the way of friends' area attacks.
        PATIENCE.powi(phases as i32 + i32::from(gap > 0))
    }

    /// What a phase of this plan is worth, with an eye to the next. Nothing, if any attack of the
    /// first could do nothing.
    fn two_phases(&mut self, plan: &Plan<G>) -> Option<Worth> {
        let attack = &plan.attack;
        let attacks = attack.actions.unwrap_or(1);
        let mut matchup = self.matchup;
        let mut total = Worth::default();
        let mut last: Option<(Stakes<G>, Worth)> = None;
        for (is_this_phase, weight) in [(true, 1.0 - FORESIGHT), (false, FORESIGHT)] {
            for made in 1..=attacks {
                let stakes = self.stakes(&matchup, plan);
                let worth = match &last {
                    Some((before, worth)) if *before == stakes => *worth,
                    _ => self.worth(&matchup, plan, &stakes),
                };
                if is_this_phase && worth.to_target <= 0.0 {
                    return None;
                }
                total.to_target += weight * worth.to_target;
                total.to_attacker += weight * worth.to_attacker;
                last = Some((stakes, worth));
                matchup.attacker.now = G::after_attack(&matchup, attack, made == attacks);
            }
        }
        Some(total)
    }

    /// Whether one such attack could do the target any harm.
    pub fn could_harm(&mut self, number: u16) -> bool {
        let plan = &self.repertoire.plans[usize::from(number)];
        let matchup = self.matchup;
        let stakes = self.stakes(&matchup, plan);
        plan.reaches(matchup.distance)
            && self.appraiser.worth(matchup.rules, &stakes).to_target > 0.0
    }

    fn stakes(&mut self, matchup: &Matchup<G>, plan: &Plan<G>) -> Stakes<G> {
        Stakes {
            shot: self.appraiser.shot(matchup, &plan.attack),
            target: self.situation.target_frailty,
            attacker: self.situation.attacker_frailty,
        }
    }

    fn worth(&mut self, matchup: &Matchup<G>, plan: &Plan<G>, stakes: &Stakes<G>) -> Worth {
        let mut worth = self.appraiser.worth(matchup.rules, stakes);
        if plan.scatters() {
            let shot = G::backfire(matchup, &plan.attack, &stakes.shot);
            let on_thrower = Stakes {
                shot,
                target: stakes.attacker,
                attacker: stakes.attacker,
            };
            worth.to_attacker += self.appraiser.worth(matchup.rules, &on_thrower).to_target;
        }
        worth
    }
}
