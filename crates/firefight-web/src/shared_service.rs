//! The service behind a lock, kept in step with its file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use firefight_service::{Pulse, Service};
use tokio::sync::watch;

/// How soon a change made by `play` shows.
const POLL: Duration = Duration::from_millis(100);

/// A request that panics leaves nothing half done, since each change is one transaction.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub(crate) struct SharedService {
    service: Arc<Mutex<Service>>,
    pulse: watch::Sender<Pulse>,
}

impl SharedService {
    pub fn new(service: Service) -> Self {
        Self {
            pulse: watch::Sender::new(service.pulse()),
            service: Arc::new(Mutex::new(service)),
        }
    }

    pub fn pulses(&self) -> watch::Receiver<Pulse> {
        self.pulse.subscribe()
    }

    /// Runs `work` on the campaign that is at the path now, and tells open pages of any change. It
    /// can wait on the file, so it keeps off the network's thread. Gives nothing if it panics.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Service) -> T + Send + 'static,
    ) -> Option<T> {
        let shared = self.clone();
        let running = tokio::task::spawn_blocking(move || {
            let mut service = lock(&shared.service);
            let change = service.campaign().follow_file();
            service.notice(change);
            let result = work(&mut service);
            let now = service.pulse();
            shared
                .pulse
                .send_if_modified(|pulse| std::mem::replace(pulse, now) != now);
            result
        });
        running.await.ok()
    }

    /// Looks at the file even while no request does.
    pub async fn follow_file(self) {
        loop {
            tokio::time::sleep(POLL).await;
            self.with(|_| ()).await;
        }
    }
}
