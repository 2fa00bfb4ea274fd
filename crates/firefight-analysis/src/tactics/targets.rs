//! Whom to attack. Nobody gets up again while tactics play, so no list is scanned twice.

use firefight_dice::Sampler;
use firefight_rules::{Fight, Game, Id, Targeting};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::planner::Planner;

/// The power of a foe's ease of hurting, beside their danger. Attacks that will not land help nobody.
const EASE: i32 = 3;
/// A foe's danger is judged by what they could do to this many of a side.
const MOST_FRIENDS: usize = 8;

/// One side's foes, in some order of preference.
#[derive(Clone, Default)]
struct Queue {
    foes: Vec<Id>,
    /// All before this are down.
    next: usize,
}

#[derive(Clone)]
pub(super) struct Targets {
    /// People who choose alike share one.
    queues: Vec<Queue>,
    queue_of: Vec<usize>,
    /// Those as they began, for the kinds of targeting that reorder them.
    reordered: Vec<(usize, Vec<Id>)>,
    rng: Xoshiro256PlusPlus,
}

impl Targets {
    pub fn new<G: Game>(fight: &Fight<G>, targeting: &[Targeting], planner: &mut Planner<G>) -> Self {
        // Among many kinds of people, the first of each side stands for all of it.
        let kinds = planner.few_kinds().map(<[u16]>::to_vec);
        let kind = |who: Id| kinds.as_ref().map_or(fight.status[who.index()].side, |kinds| kinds[who.index()]);
        let standing = || fight.ids().filter(|&who| fight.is_standing(who));
        let (mut groups, mut queues, mut reordered) = (Vec::new(), vec![Queue::default()], Vec::new());
        let weighs = targeting.iter().any(|way| matches!(way, Targeting::Best | Targeting::Dangerous));
        let tempo = if weighs { tempos(fight) } else { Vec::new() };
        let mut queue_of = vec![0; fight.cast.len()];
        for who in standing() {
            let way = targeting[who.index()];
            let group = (way, if way == Targeting::Best { kind(who) } else { fight.status[who.index()].side });
            queue_of[who.index()] = 1 + groups.iter().position(|&known| known == group).unwrap_or(groups.len());
            if queue_of[who.index()] < queues.len() {
                continue;
            }
            let friends: Vec<Id> = standing()
                .filter(|&friend| !fight.are_foes(who, friend))
                .take(if kinds.is_some() { MOST_FRIENDS } else { 1 })
                .collect();
            let mut weigh = |foe: Id| {
                let mut danger = || {
                    tempo[foe.index()] * friends.iter().map(|&friend| planner.threat(fight, foe, friend)).sum::<f64>()
                };
                match way {
                    Targeting::Dangerous => danger(),
                    Targeting::Best => (danger() + 0.02) * planner.threat(fight, who, foe).powi(EASE),
                    Targeting::First | Targeting::Weakest | Targeting::Random => 0.0,
                }
            };
            let mut foes: Vec<(f64, Id)> = fight.foes(who).map(|foe| (weigh(foe), foe)).collect();
            // Between equals, each side goes for the next one round, so that no side is everyone's first choice.
            let (own, sides) = (usize::from(fight.status[who.index()].side), fight.sides.len());
            let round = |foe: Id| {
                if way == Targeting::First {
                    0
                } else {
                    (usize::from(fight.status[foe.index()].side) + sides - own) % sides
                }
            };
            foes.sort_by(|a, b| b.0.total_cmp(&a.0).then(round(a.1).cmp(&round(b.1))));
            // Default tactics do not go for someone hidden while there is anyone in view.
            foes.sort_by_key(|(_, foe)| way == Targeting::Best && fight.status[foe.index()].hidden);
            let foes: Vec<Id> = foes.into_iter().map(|(_, foe)| foe).collect();
            if matches!(way, Targeting::Weakest | Targeting::Random) {
                reordered.push((queues.len(), foes.clone()));
            }
            groups.push(group);
            queues.push(Queue { foes, next: 0 });
        }
        Self { queues, queue_of, reordered, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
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
        let queue = &mut self.queues[self.queue_of[who.index()]];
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

/// About how many phases each person has in a turn. The same dice are tried for all, so equals stay equal.
fn tempos<G: Game>(fight: &Fight<G>) -> Vec<f64> {
    const TRIES: u32 = 32;
    let (mut sampler, mut slots) = (Sampler::new(0, 0), Vec::new());
    let tempo = |who: Id| {
        sampler.restart(0, 0);
        slots.clear();
        for _ in 0..TRIES {
            let Ok(total) = G::initiative(fight, who, &mut sampler);
            G::slots(fight, who, total, &mut slots);
        }
        slots.len() as f64 / f64::from(TRIES)
    };
    fight.ids().map(tempo).collect()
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
