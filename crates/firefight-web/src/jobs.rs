//! Runs a request's slow work. It is bounded in time, and stops once nobody wants it.

use firefight_service::{Failure, Job, JobKind, Reply};
use tokio::sync::{Notify, oneshot};

use crate::background::Background;

#[derive(Default)]
pub(crate) struct Jobs([Lane; JobKind::ALL.len()]);

/// Each kind has threads of its own, so that a long analysis keeps no difficulty waiting.
#[derive(Default)]
struct Lane {
    threads: Background,
    newcomer: Notify,
}

impl Jobs {
    /// Gives nothing if the job panics. When its page goes away this future is dropped, which
    /// stops the job.
    pub async fn run(&self, job: Job) -> Option<Result<Reply, Failure>> {
        let kind = job.kind();
        let lane = &self.0[kind as usize];
        lane.newcomer.notify_waiters();
        let overtaken = lane.newcomer.notified();
        let (sender, mut outcome) = oneshot::channel();
        let running = lane
            .threads
            .spawn(|watch| drop(sender.send(job.run(watch))));
        tokio::select! {
            finished = &mut outcome => return finished.ok(),
            () = overtaken => {}
            () = tokio::time::sleep(kind.time_allowed()) => {}
        }
        running.stop();
        outcome.await.ok()
    }
}
