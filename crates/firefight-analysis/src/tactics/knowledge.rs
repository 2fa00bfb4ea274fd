//! What all threads have learned of a fight, which outlasts one simulation of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use firefight_rules::{Combatant, Fight, Game, Id};

use super::ranking::Ranking;
use super::repertoire::Repertoire;
use super::situation::{Kind, RankingKey};
use super::worth::Worths;
use crate::memo::{SharedMemo, locked};

/// They come to about 35 MB, which a hundred people who all differ will fill.
const SHARDS_OF_RANKINGS: usize = 83;
/// Each change to someone's figures makes a new kind. Past this many, it is better to start again.
const MOST_KINDS: usize = 2000;

/// It holds for any fight under the same rules, in the same scene.
pub(crate) struct Knowledge<G: Game> {
    rules: Arc<G::Rules>,
    scene: G::Scene,
    /// By the stored form of their stat block and orders.
    kinds: Mutex<HashMap<String, Kind>>,
    repertoires: SharedMemo<Kind, Arc<Repertoire<G>>, 1>,
    pub(super) rankings: SharedMemo<RankingKey<G>, Ranking, SHARDS_OF_RANKINGS>,
    pub(super) worths: Worths<G>,
}

impl<G: Game> Knowledge<G> {
    pub fn new(fight: &Fight<G>) -> Self {
        Self {
            rules: Arc::clone(fight.rules()),
            scene: fight.scene().clone(),
            kinds: Mutex::default(),
            repertoires: SharedMemo::default(),
            rankings: SharedMemo::default(),
            worths: Worths::default(),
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

    /// `who` is of that kind.
    #[cold]
    pub(super) fn repertoire(&self, kind: Kind, fight: &Fight<G>, who: Id) -> Arc<Repertoire<G>> {
        self.repertoires
            .recall(&kind, || Arc::new(Repertoire::of(fight, who)))
    }
}
