//! Progress and cancellation, for work that takes a while.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread watch a run, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    pub done: AtomicU64,
    pub total: AtomicU64,
    pub stop: AtomicBool,
}

impl Watch {
    /// One that nobody stops.
    pub fn never() -> &'static Self {
        static NEVER: LazyLock<Watch> = LazyLock::new(Watch::default);
        &NEVER
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
