//! Whom to attack. Nobody gets up again while tactics play, so no list is scanned twice.

use firefight_rules::{Fight, Game, Id, Targeting};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::planner::Planner;

/// One side's foes, in some order of preference.
#[derive(Clone, Default)]
struct Queue {
    foes: Vec<Id>,
    /// All before this are down.
    next: usize,
}

const WAYS: usize = Targeting::ALL.len();

#[derive(Clone)]
pub(super) struct Targets {
    /// For each side, one for each kind of targeting. Those that nobody uses are empty.
    queues: Vec<Queue>,
    /// Those as they began, for the kinds that reorder them.
    reordered: Vec<(usize, Vec<Id>)>,
    rng: Xoshiro256PlusPlus,
}

impl Targets {
    pub fn new<G: Game>(fight: &Fight<G>, targeting: &[Targeting], planner: &mut Planner<G>) -> Self {
        let (mut queues, mut reordered) = (vec![Queue::default(); fight.sides.len() * WAYS], Vec::new());
        for who in fight.ids().filter(|&who| fight.is_standing(who)) {
            let (way, index) = (targeting[who.index()], Self::index(fight, who, targeting[who.index()]));
            if !queues[index].foes.is_empty() {
                continue;
            }
            // The first of a side stands for all of it, so that the side concentrates its attacks.
            let mut weigh = |foe: Id| match way {
                Targeting::Dangerous => planner.threat(fight, foe, who),
                Targeting::Best => (planner.threat(fight, foe, who) + 0.02) * planner.threat(fight, who, foe),
                Targeting::First | Targeting::Weakest | Targeting::Random => 0.0,
            };
            let mut foes: Vec<(f64, Id)> = fight.foes(who).map(|foe| (weigh(foe), foe)).collect();
            foes.sort_by(|a, b| b.0.total_cmp(&a.0));
            // Default tactics do not go for someone hidden while there is anyone in view.
            foes.sort_by_key(|(_, foe)| way == Targeting::Best && fight.status[foe.index()].hidden);
            queues[index].foes = foes.into_iter().map(|(_, foe)| foe).collect();
            if matches!(way, Targeting::Weakest | Targeting::Random) {
                reordered.push((index, queues[index].foes.clone()));
            }
        }
        Self { queues, reordered, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    #[inline]
    fn index<G: Game>(fight: &Fight<G>, who: Id, way: Targeting) -> usize {
        usize::from(fight.status[who.index()].side) * WAYS + way as usize
    }

    #[inline]
    pub fn restart(&mut self, seed: u64) {
        self.queues.iter_mut().for_each(|queue| queue.next = 0);
        for (index, foes) in &self.reordered {
            self.queues[*index].foes.copy_from_slice(foes);
            self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        }
    }

    #[inline(always)]
    pub fn pick<G: Game>(&mut self, fight: &Fight<G>, who: Id, way: Targeting) -> Option<Id> {
        let queue = &mut self.queues[Self::index(fight, who, way)];
        if matches!(way, Targeting::Weakest | Targeting::Random) {
            return queue.pick_afresh(fight, way, &mut self.rng);
        }
        loop {
            let foe = *queue.foes.get(queue.next)?;
            if fight.is_standing(foe) {
                return Some(foe);
            }
            queue.next += 1;
        }
    }
}

impl Queue {
    #[inline(never)]
    fn pick_afresh<G: Game>(&mut self, fight: &Fight<G>, way: Targeting, rng: &mut Xoshiro256PlusPlus) -> Option<Id> {
        if way == Targeting::Weakest {
            // The side stays on the weakest until they drop, since its own attacks keep them so.
            let current = self.next.checked_sub(1).map(|at| self.foes[at]).filter(|&foe| fight.is_standing(foe));
            if current.is_some() {
                return current;
            }
            let left = (self.next..self.foes.len()).filter(|&at| fight.is_standing(self.foes[at]));
            let weakest = left.min_by_key(|&at| (G::vigor(fight, self.foes[at]), self.foes[at]))?;
            self.foes.swap(self.next, weakest);
            self.next += 1;
            return Some(self.foes[self.next - 1]);
        }
        while self.next < self.foes.len() {
            let at = rng.random_range(self.next as u32..self.foes.len() as u32) as usize;
            if fight.is_standing(self.foes[at]) {
                return Some(self.foes[at]);
            }
            self.foes.swap(self.next, at);
            self.next += 1;
        }
        None
    }
}
