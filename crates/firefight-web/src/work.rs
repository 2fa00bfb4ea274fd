//! Slow work for a page. It is bounded in time, stops once nobody wants it, and never holds up the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use firefight_analysis::sim::{Settings, Watch, cores};
use firefight_campaign::Error;
use firefight_rules::refuse;

use crate::app::lock;

/// The most fights, times their combatants, that a page may ask for.
const MOST_WORK: u64 = 50_000_000;
/// Enough for a 95% interval of one point either way.
pub(crate) const FIGHTS: u64 = 10_000;
const LONGEST_ANALYSIS: Duration = Duration::from_secs(20);
const LONGEST_DIFFICULTY: Duration = Duration::from_secs(4);

/// A page's simulation. One core is left for the table.
pub(crate) fn settings(fights: u64) -> Settings {
    Settings {
        fights: Some(fights),
        threads: Some((cores() - 1).max(1)),
        most_work: MOST_WORK,
        ..Settings::default()
    }
}

/// Refuses a result that was cut short, where a part of one would mislead.
pub(crate) fn finished<T>(watch: &Watch, result: Result<T, Error>) -> Result<T, Error> {
    if watch.stop.load(Relaxed) {
        let limit = LONGEST_ANALYSIS.as_secs();
        refuse!(
            "that took more than {limit} seconds, or gave way to a later question: ask for less, or use the command line"
        );
    }
    result
}

/// One job of each kind runs at a time, and a new one stops the last.
#[derive(Clone, Copy)]
pub(crate) enum Job {
    Difficulty,
    Analysis,
    Query,
}

impl Job {
    pub const KINDS: usize = 3;

    fn longest(self) -> Duration {
        match self {
            Self::Difficulty => LONGEST_DIFFICULTY,
            Self::Analysis | Self::Query => LONGEST_ANALYSIS,
        }
    }
}

#[derive(Default)]
struct Slot {
    latest: Mutex<Arc<Watch>>,
    in_use: Arc<tokio::sync::Mutex<()>>,
}

#[derive(Default)]
pub(crate) struct Workshop {
    slots: [Slot; Job::KINDS],
}

/// A request's future is dropped when its page goes away.
struct StopOnDrop(Arc<Watch>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

impl Workshop {
    /// Waiting for its turn takes no thread. Gives nothing if the work panics.
    pub async fn run<T: Send + 'static>(
        &self,
        job: Job,
        work: impl FnOnce(&Watch) -> T + Send + 'static,
    ) -> Option<T> {
        let slot = &self.slots[job as usize];
        let watch = Arc::new(Watch::default());
        let stopper = StopOnDrop(Arc::clone(&watch));
        std::mem::replace(&mut *lock(&slot.latest), Arc::clone(&watch))
            .stop
            .store(true, Relaxed);

        let turn = Arc::clone(&slot.in_use).lock_owned().await;
        let mut running = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&watch)
        });
        match tokio::time::timeout(job.longest(), &mut running).await {
            Ok(result) => result.ok(),
            Err(_) => {
                drop(stopper);
                running.await.ok()
            }
        }
    }
}
