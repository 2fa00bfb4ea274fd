//! What all threads have learned of a fight, which outlasts one simulation of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use firefight_rules::{Fight, Game};

use super::memo::Memo;
use super::ranking::Ranking;
use super::situation::{Kind, Situation};

/// Threads seldom want the same one at once.
const SHARDS: usize = 16;
/// It just fills a hash table of 32,768 places. All the shards come to about 60 MB.
const RANKINGS_IN_A_SHARD: usize = 28_000;
/// Each change to someone's figures makes a new kind. Past this many, it is better to start again.
const MOST_KINDS: usize = 2000;

type Shard<G> = Memo<Situation<G>, Ranking, RANKINGS_IN_A_SHARD>;

/// It holds for any fight under the same rules, in the same scene.
pub(crate) struct Knowledge<G: Game> {
    rules: Arc<G::Rules>,
    scene: G::Scene,
    /// By the stored form of their stat block.
    kinds: Mutex<HashMap<String, Kind>>,
    rankings: [Mutex<Shard<G>>; SHARDS],
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex
        .lock()
        .expect("nothing panics while it holds the lock")
}

impl<G: Game> Knowledge<G> {
    pub fn new(fight: &Fight<G>) -> Self {
        Self {
            rules: Arc::clone(fight.rules()),
            scene: fight.scene().clone(),
            kinds: Mutex::default(),
            rankings: Default::default(),
        }
    }

    pub fn holds_for(&self, fight: &Fight<G>) -> bool {
        self.rules == *fight.rules()
            && self.scene == *fight.scene()
            && locked(&self.kinds).len() <= MOST_KINDS
    }

    /// Each person's kind.
    pub(super) fn kinds_in(&self, fight: &Fight<G>) -> Vec<Kind> {
        let mut known = locked(&self.kinds);
        let mut kinds = Vec::new();
        for gang in fight
            .cast()
            .chunk_by(|one, other| Arc::ptr_eq(&one.block, &other.block))
        {
            let description =
                serde_json::to_string(&gang[0].block.sheet).expect("a stat block can be stored");
            let next = Kind(known.len() as u16);
            kinds.extend(std::iter::repeat_n(
                *known.entry(description).or_insert(next),
                gang.len(),
            ));
        }
        kinds
    }

    pub(super) fn ranking(&self, situation: &Situation<G>) -> Option<Ranking> {
        self.shard(situation).get(situation).cloned()
    }

    pub(super) fn learn(&self, situation: Situation<G>, ranking: Ranking) {
        self.shard(&situation).keep(situation, ranking);
    }

    fn shard(&self, situation: &Situation<G>) -> MutexGuard<'_, Shard<G>> {
        let mixed = situation.attacker_kind.index() + situation.target_kind.index() / 2;
        locked(&self.rankings[mixed % SHARDS])
    }
}
