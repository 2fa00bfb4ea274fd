//! What every request shares.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use firefight_campaign::{Campaign, Error};
use firefight_rules::Options;
use tokio::sync::watch;

use crate::forecast::Forecasts;
use crate::pass::Passes;
use crate::work::Workshop;

/// What open pages are told when it changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pulse {
    pub revision: i64,
    /// Counts the times that the file has been replaced, lost or found again.
    pub file: u64,
    pub forecasts: u64,
    /// Counts the links that have been renewed.
    pub links: u64,
    is_lost: bool,
}

pub(crate) struct App {
    path: PathBuf,
    pub port: u16,
    /// With `--lan`, what lets the GM in.
    pub passes: Option<Passes>,
    pub pulse: watch::Sender<Pulse>,
    pub forecasts: Forecasts,
    pub workshop: Workshop,
    campaign: Mutex<Campaign>,
    /// How each person last attacked, which their attack form starts from.
    habits: Mutex<HashMap<String, Options>>,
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
            passes: lan.then(|| Passes::load(&campaign)).transpose()?,
            pulse: watch::Sender::new(Pulse {
                revision: campaign.revision()?,
                ..Pulse::default()
            }),
            forecasts: Forecasts::default(),
            workshop: Workshop::default(),
            campaign: Mutex::new(campaign),
            habits: Mutex::default(),
        })
    }

    /// The campaign that is at the path now. It can wait on the file, so the network's thread never calls this.
    pub fn campaign(&self) -> MutexGuard<'_, Campaign> {
        let mut campaign = lock(&self.campaign);
        if campaign.follow_file() == firefight_campaign::FileChange::Replaced {
            self.pulse.send_modify(|pulse| pulse.file += 1);
            self.forecasts.outdate();
        }
        campaign
    }

    /// Another way into the campaign, for slow work that must not keep the table waiting.
    pub fn campaign_apart(&self) -> Result<Campaign, Error> {
        self.campaign().revision()?;
        Campaign::open(&self.path, false)
    }

    pub fn habits(&self) -> MutexGuard<'_, HashMap<String, Options>> {
        lock(&self.habits)
    }

    /// Tells open pages and the forecaster, if the campaign has changed. One that cannot be read is reported by
    /// the pages that this makes ask for it.
    pub fn notice(&self) {
        let campaign = self.campaign();
        let revision = campaign.revision().ok();
        let has_changed = self.pulse.send_if_modified(|pulse| {
            let before = *pulse;
            pulse.revision = revision.unwrap_or(pulse.revision);
            pulse.is_lost = revision.is_none();
            pulse.file +=
                u64::from(pulse.is_lost != before.is_lost || pulse.revision < before.revision);
            *pulse != before
        });
        if has_changed {
            self.forecasts.outdate();
        }
    }
}
