//! What all threads have learned of a fight, which outlasts one simulation of it.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use firefight_rules::{Combatant, Fight, Game};

use rustc_hash::FxBuildHasher;

use super::ranking::{Choice, Ranking};
use super::situation::{Kind, RankingKey};
use crate::memo::Memo;

/// Threads seldom want the same one at once.
const SHARDS: usize = 9;
/// It just fills a hash table of 32,768 places. All the shards come to about 35 MB.
const RANKINGS_IN_A_SHARD: usize = 28_000;
/// Each change to someone's figures makes a new kind. Past this many, it is better to start again.
const MOST_KINDS: usize = 2000;

type Shard<G> = Memo<RankingKey<G>, Ranking, RANKINGS_IN_A_SHARD>;

/// It holds for any fight under the same rules, in the same scene.
pub(crate) struct Knowledge<G: Game> {
    rules: Arc<G::Rules>,
    scene: G::Scene,
    /// By the stored form of their stat block and orders.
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
        let are_alike = |one: &Combatant<G>, other: &Combatant<G>| {
            Arc::ptr_eq(&one.block, &other.block) && one.person.tactics == other.person.tactics
        };
        for gang in fight.cast().chunk_by(are_alike) {
            let Combatant { person, block } = &gang[0];
            let description = serde_json::to_string(&(&block.sheet, &person.tactics))
                .expect("a stat block can be stored");
            let next = Kind(known.len() as u16);
            kinds.extend(std::iter::repeat_n(
                *known.entry(description).or_insert(next),
                gang.len(),
            ));
        }
        kinds
    }

    /// Adds a ranking to `choices`, and tells whether it is known.
    pub(super) fn recall(&self, situation: &RankingKey<G>, choices: &mut Vec<Choice>) -> bool {
        self.shard(situation)
            .get(situation)
            .map(|ranking| choices.extend_from_slice(ranking))
            .is_some()
    }

    pub(super) fn learn(&self, situation: RankingKey<G>, ranking: Ranking) {
        self.shard(&situation).keep(situation, ranking);
    }

    fn shard(&self, situation: &RankingKey<G>) -> MutexGuard<'_, Shard<G>> {
        // A hash table goes by the lowest bits and the highest.
        let middle_bits = (FxBuildHasher.hash_one(situation) >> 32) as usize;
        locked(&self.rankings[middle_bits % SHARDS])
    }
}
