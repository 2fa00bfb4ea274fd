//! What to do about a target: attack from here, go nearer, or wait for them to show.

use firefight_rules::{Fight, Game, Id};

use super::planner::{Among, Planner};
use super::ranking::Choice;
use super::situation::{Lookup, Pair};

/// An attack that is worth less than this is hardly worth making.
const POOR: f32 = 0.01;
/// How many times better than a poor attack a nearer one must be, to be worth going for.
const MUCH_BETTER: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Intent {
    Attack(Choice),
    /// To this distance from the target.
    Approach(i32),
    /// They have ducked.
    Wait,
    /// Nothing could harm them.
    Idle,
}

#[inline(always)]
pub(super) fn is_out_of_sight<G: Game>(fight: &Fight<G>, who: Id) -> bool {
    G::DUCKING_HIDES && G::has_ducked(fight, who)
}

/// One person, sizing up their target.
pub(super) struct Standoff<'a, 'w, G: Game> {
    planner: &'a mut Planner<'w, G>,
    fight: &'a Fight<G>,
    pair: Pair,
    lookup: Lookup<G>,
    distance: i32,
    reach: i32,
}

impl<'a, 'w, G: Game> Standoff<'a, 'w, G> {
    #[inline]
    pub fn new(planner: &'a mut Planner<'w, G>, fight: &'a Fight<G>, pair: Pair) -> Self {
        Self {
            lookup: Lookup::now(fight, &planner.kinds, pair),
            planner,
            fight,
            pair,
            distance: fight.distance(pair.attacker, pair.target),
            reach: G::abreast(fight.rules()),
        }
    }

    #[inline]
    fn best_at(&mut self, distance: i32, among: Among) -> Option<Choice> {
        self.planner
            .choose(self.fight, &mut self.lookup, distance, among)
    }

    /// The best attack without another step.
    pub fn attack_from_here(&mut self) -> Option<Choice> {
        let distance = self.distance;
        match (
            distance <= self.reach,
            is_out_of_sight(self.fight, self.pair.target),
        ) {
            (true, false) => self.best_at(distance, Among::All),
            (true, true) => self.best_at(distance, Among::Melee),
            (false, false) => self.best_at(distance, Among::Ranged),
            (false, true) => None,
        }
    }

    #[inline]
    pub fn intent(&mut self) -> Intent {
        if self.distance <= self.reach {
            return self.attack_from_here().map_or(Intent::Idle, Intent::Attack);
        }
        match self.best_at(self.distance, Among::All) {
            Some(best) if !best.is_melee && is_out_of_sight(self.fight, self.pair.target) => {
                Intent::Wait
            }
            Some(best) if !best.is_melee && best.score >= POOR => Intent::Attack(best),
            best => self.weigh_going_nearer(best.is_some_and(|best| best.is_melee)),
        }
    }

    #[inline(never)]
    fn weigh_going_nearer(&mut self, prefers_melee: bool) -> Intent {
        let here = self.attack_from_here();
        let is_hard_to_hit = !G::DUCKING_HIDES && G::has_ducked(self.fight, self.pair.target);
        if is_hard_to_hit && here.is_none_or(|here| here.score < POOR) {
            return Intent::Wait;
        }
        let stay = here.map_or(Intent::Idle, Intent::Attack);
        let Some(at_reach) = self.best_at(self.reach, Among::Narrow) else {
            return stay;
        };
        let (distance, there) = if at_reach.is_melee {
            (self.reach, at_reach)
        } else {
            self.firing_range(at_reach)
        };
        let Some(here) = here else {
            return Intent::Approach(distance);
        };

        let is_better = (prefers_melee && there.is_melee)
            || (here.score < POOR && there.score >= MUCH_BETTER * here.score);
        if is_better
            && there.score * self.danger_at(self.distance) >= here.score * self.danger_at(distance)
        {
            Intent::Approach(distance)
        } else {
            stay
        }
    }

    /// The farthest distance, short of here, that gives a fair shot, and that shot.
    fn firing_range(&mut self, at_reach: Choice) -> (i32, Choice) {
        let mut distance = self.distance;
        loop {
            let edges = &self
                .planner
                .repertoire(self.fight, self.pair.attacker)
                .edges;
            match edges
                .iter()
                .rfind(|&&edge| edge < distance && edge > self.reach)
            {
                Some(&edge) => distance = edge,
                None => return (self.reach, at_reach),
            }
            let shot = self.best_at(distance, Among::Narrow);
            if let Some(shot) = shot.filter(|shot| !shot.is_melee && shot.score >= POOR) {
                return (distance, shot);
            }
        }
    }

    /// What the target could do in return. To move is to leave one's cover.
    fn danger_at(&mut self, distance: i32) -> f32 {
        let stays = distance == self.distance;
        let cover = if stays {
            G::cover(self.fight, self.pair.attacker)
        } else {
            G::Cover::default()
        };
        self.planner
            .threat(self.fight, self.pair.reversed(), cover, distance)
    }
}
