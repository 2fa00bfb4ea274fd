//! What every request shares.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use firefight_analysis::sim::Watch;
use firefight_campaign::{Campaign, Error};
use firefight_rules::{Options, Refusal};
use tokio::sync::watch;

use crate::forecast::Forecasts;
use crate::links;

/// Long work is cut short here, whatever its size.
const LONGEST_WORK: Duration = Duration::from_secs(20);
/// The most fights, times their combatants, that a page may ask for.
pub(crate) const MOST_WORK: u64 = 50_000_000;

/// What open pages are told when it changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pulse {
    pub revision: i64,
    pub forecasts: u64,
}

pub(crate) struct App {
    pub path: PathBuf,
    pub port: u16,
    /// The GM's, with `--lan`.
    pub secret: Option<String>,
    pub pulse: watch::Sender<Pulse>,
    pub forecasts: Forecasts,
    campaign: Mutex<Campaign>,
    /// How each person last attacked, which their attack form starts from.
    habits: Mutex<HashMap<String, Options>>,
    working: Mutex<()>,
}

/// A failed request leaves nothing half done, since each command is one transaction.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl App {
    pub fn new(path: &Path, port: u16, lan: bool) -> Result<Self, Error> {
        let campaign = Campaign::open(path, true)?;
        Ok(Self {
            path: path.into(),
            port,
            secret: lan.then(|| links::gm_secret(&campaign)).transpose()?,
            pulse: watch::Sender::new(Pulse { revision: campaign.revision()?, forecasts: 0 }),
            forecasts: Forecasts::default(),
            campaign: Mutex::new(campaign),
            habits: Mutex::default(),
            working: Mutex::default(),
        })
    }

    pub fn campaign(&self) -> MutexGuard<'_, Campaign> {
        lock(&self.campaign)
    }

    pub fn habits(&self) -> MutexGuard<'_, HashMap<String, Options>> {
        lock(&self.habits)
    }

    /// Tells open pages and the forecaster, if the campaign has changed.
    pub fn notice(&self) -> Result<(), Error> {
        let campaign = self.campaign();
        let revision = campaign.revision()?;
        if self.pulse.send_if_modified(|pulse| std::mem::replace(&mut pulse.revision, revision) != revision) {
            self.forecasts.outdate();
        }
        Ok(())
    }

    /// Runs a simulation or a sweep: one at a time, for a bounded time, and never holding up the table.
    pub fn work<T>(&self, job: impl FnOnce(&Campaign, &Watch) -> Result<T, Error>) -> Result<T, Error> {
        let _turn = match self.working.try_lock() {
            Err(std::sync::TryLockError::WouldBlock) => {
                return Err(Refusal("another simulation is still running: try again in a moment".into()).into());
            }
            turn => turn,
        };
        let (watch, (finished, waiting)) = (Arc::new(Watch::default()), mpsc::channel::<()>());
        let timed = Arc::clone(&watch);
        std::thread::spawn(move || {
            timed.stop.store(waiting.recv_timeout(LONGEST_WORK) == Err(mpsc::RecvTimeoutError::Timeout), Relaxed)
        });
        let result = job(&Campaign::open(&self.path, false)?, &watch);
        let cut_short = watch.stop.load(Relaxed);
        drop(finished);
        if cut_short {
            Err(Refusal(format!(
                "that took more than {} seconds: ask for less, or use the command line",
                LONGEST_WORK.as_secs()
            ))
            .into())
        } else {
            result
        }
    }
}
