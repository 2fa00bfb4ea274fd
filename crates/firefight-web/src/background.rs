//! Threads for slow work, which use every core but give way to the table and to the browser.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use firefight_analysis::sim::Watch;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};

/// Out of 99, where 50 is normal. The very lowest would starve on a computer that is busy.
const PRIORITY: u8 = 25;

/// Its threads start when it is first used.
#[derive(Default)]
pub(crate) struct Background(OnceLock<ThreadPool>);

impl Background {
    /// A simulation within `work` shares itself out among these same threads.
    pub fn spawn(&self, work: impl FnOnce(&Watch) + Send + 'static) -> Running {
        let watch = Arc::new(Watch::default());
        let running = Running(Arc::clone(&watch));
        self.0.get_or_init(pool).spawn(move || work(&watch));
        running
    }
}

fn pool() -> ThreadPool {
    ThreadPoolBuilder::new()
        .start_handler(|_| lower_priority())
        // Without a handler, rayon ends the process. Whoever waits for the work sees it vanish.
        .panic_handler(drop)
        .build()
        .expect("the system has threads to spare")
}

/// Where the system will not have it, the work is only less polite.
fn lower_priority() {
    let priority = PRIORITY.try_into().expect("it is in range");
    drop(set_current_thread_priority(ThreadPriority::Crossplatform(
        priority,
    )));
}

/// Work that is under way. It is stopped once this is dropped.
pub(crate) struct Running(Arc<Watch>);

impl Running {
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}
