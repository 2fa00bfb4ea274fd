//! What one simulation leaves for the next, so that a forecast does not start cold.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use firefight_dice::Sampler;
use firefight_rules::{Fight, Game};

use super::drawn::ShotOdds;
use crate::tactics::{Knowledge, Notebook};

/// Keep one for a fight, and pass it to each simulation of it. It changes no result, it is bounded
/// in size, and it starts again by itself when the rules or the scene change.
#[derive(Default)]
pub struct Memory(Mutex<Option<Arc<dyn Any + Send + Sync>>>);

impl Memory {
    pub(super) fn for_fight<G: Game>(&self, fight: &Fight<G>) -> Arc<Caches<G>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let caches = kept
            .take()
            .and_then(|caches| caches.downcast::<Caches<G>>().ok());
        let caches = caches.filter(|caches| caches.knowledge.holds_for(fight));
        let caches = caches.unwrap_or_else(|| {
            Arc::new(Caches {
                knowledge: Arc::new(Knowledge::new(fight)),
                idle: Mutex::default(),
            })
        });
        *kept = Some(caches.clone());
        caches
    }
}

pub(super) struct Caches<G: Game> {
    /// Shared by all threads.
    pub knowledge: Arc<Knowledge<G>>,
    /// Those that no thread is using.
    idle: Mutex<Vec<ThreadCaches<G>>>,
}

/// What a thread asks too often to share.
pub(super) struct ThreadCaches<G: Game> {
    pub notebook: Notebook<G>,
    pub odds: ShotOdds<G>,
    pub sampler: Sampler,
}

impl<G: Game> Caches<G> {
    pub fn lend(&self) -> ThreadCaches<G> {
        let idle = self
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        idle.unwrap_or_else(|| ThreadCaches {
            notebook: Notebook::default(),
            odds: ShotOdds::default(),
            sampler: Sampler::new(0, 0),
        })
    }

    pub fn take_back(&self, caches: ThreadCaches<G>) {
        self.idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(caches);
    }
}
