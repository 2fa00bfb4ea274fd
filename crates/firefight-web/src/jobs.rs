//! Runs a request's slow work. It is bounded in time, and stops once nobody wants it.

use std::collections::HashMap;
use std::sync::Arc;

use firefight_service::{Failure, Job, JobKind, Reply};
use tokio::sync::{Mutex, Notify, oneshot};

use crate::background::Background;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<HashMap<JobKind, Arc<Lane>>>);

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
        let lane = Arc::clone(self.0.lock().await.entry(kind).or_default());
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
