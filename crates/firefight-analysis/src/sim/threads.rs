//! Sharing numbered fights out among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use firefight_rules::Game;
use rayon::prelude::*;

use super::runner::Trial;
use crate::watch::Watch;

/// The combatants' worth of fights that a thread takes at a time.
const BATCH: u64 = 1024;

/// The numbers of the fights that fall to one thread, counted from 1.
pub(super) struct Numbers<'a> {
    taken: &'a AtomicU64,
    end: u64,
    batch_size: u64,
    batch: Range<u64>,
    /// The fights that the watch is told of when this batch is done.
    batch_work: u64,
    runs: u64,
    watch: &'a Watch,
}

impl Iterator for Numbers<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.batch.is_empty() {
            self.watch.done.fetch_add(self.batch_work, Relaxed);
            let from = self.taken.fetch_add(self.batch_size, Relaxed).min(self.end);
            self.batch = from..(from + self.batch_size).min(self.end);
            self.batch_work = (self.batch.end - from) * self.runs;
        }
        self.batch.next().map(|index| index + 1)
    }
}

/// Runs `work` on each thread, which is to play each of its numbers in each of the trials.
pub(super) fn share_out<G: Game, T: Send>(
    fights: Range<u64>,
    trials: &[&Trial<G>],
    watch: &Watch,
    work: impl Fn(Numbers) -> T + Sync,
) -> Vec<T> {
    let combatants = trials[0].start.cast().len();
    let batch_size = (BATCH / combatants.max(1) as u64).max(1);
    let batches = (fights.end - fights.start).div_ceil(batch_size);
    let threads = trials[0]
        .settings
        .threads_for(combatants)
        .min(batches.max(1) as usize);

    let taken = AtomicU64::new(fights.start);
    let runs = trials.len() as u64;
    let part = |_| {
        work(Numbers {
            taken: &taken,
            end: fights.end,
            batch_size,
            batch: 0..0,
            batch_work: 0,
            runs,
            watch,
        })
    };
    if threads == 1 {
        return vec![part(0)];
    }
    (0..threads)
        .into_par_iter()
        .with_max_len(1)
        .map(part)
        .collect()
}
