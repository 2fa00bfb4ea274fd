//! What one simulation leaves for the next, so that a forecast does not start cold.

use std::any::Any;
use std::sync::{Arc, Mutex};

use firefight_dice::Sampler;
use firefight_rules::{Fight, Game};

use super::drawn::ShotOdds;
use crate::memo::locked;
use crate::tactics::{Knowledge, Notebook};

/// Keep one for a fight, and pass it to each simulation of it. It changes no result, it is bounded
/// in size, and it starts again by itself when the rules or the scene change.
#[derive(Default)]
pub struct Memory(Mutex<Option<Arc<dyn Any + Send + Sync>>>);

impl Memory {
    /// It shares all that this one knows, but starts again alone. So a look at the past, whose
    /// rules or light may be other, costs the present nothing.
    pub fn branch(&self) -> Self {
        Self(Mutex::new(locked(&self.0).clone()))
    }

    pub(super) fn for_fight<G: Game>(&self, fight: &Fight<G>) -> Arc<Caches<G>> {
        let mut kept = locked(&self.0);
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
        let idle = locked(&self.idle).pop();
        idle.unwrap_or_else(|| ThreadCaches {
            notebook: Notebook::default(),
            odds: ShotOdds::default(),
            sampler: Sampler::new(0, 0),
        })
    }

    pub fn take_back(&self, caches: ThreadCaches<G>) {
        locked(&self.idle).push(caches);
    }
}
