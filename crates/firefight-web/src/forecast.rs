//! Who wins from here, worked out in the background after every action.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use firefight_analysis::sim::{Report, Settings, Watch, cores, simulate};
use firefight_campaign::{Campaign, Error};
use firefight_content::with_game;

use crate::app::{App, lock};

/// Enough for a 95% interval of one point either way.
pub(crate) const FIGHTS: u64 = 10_000;
/// For the points of the line that were not worked out in their time.
const FIGHTS_IN_THE_PAST: u64 = 2000;
const MOST_POINTS: usize = 48;

#[derive(Clone, Default)]
pub(crate) struct Outlook {
    /// The latest report, and the entry that it is for.
    pub latest: Option<(i64, Arc<Report>)>,
    /// Each side's chance to win, after some of the fight's entries.
    pub line: BTreeMap<i64, Vec<f64>>,
}

#[derive(Default)]
pub(crate) struct Forecasts {
    pub outlook: Mutex<Outlook>,
    /// Its `stop` is set when the fight moves on.
    watch: Watch,
    resting: (Mutex<()>, Condvar),
}

impl Forecasts {
    pub fn outdate(&self) {
        let _resting = lock(&self.resting.0);
        self.watch.stop.store(true, Relaxed);
        self.resting.1.notify_one();
    }
}

pub(crate) fn keep_fresh(app: Arc<App>) {
    std::thread::spawn(move || {
        let Ok(campaign) = Campaign::open(&app.path, false) else { return };
        let Forecasts { watch, resting, .. } = &app.forecasts;
        loop {
            watch.stop.store(false, Relaxed);
            // A file that cannot be read is reported by the next page that wants it.
            drop(refresh(&app, &campaign));
            drop(
                resting
                    .1
                    .wait_while(lock(&resting.0), |_| !watch.stop.load(Relaxed))
                    .unwrap_or_else(PoisonError::into_inner),
            );
        }
    });
}

fn refresh(app: &App, campaign: &Campaign) -> Result<(), Error> {
    let (Some(current), Forecasts { outlook, watch, .. }) = (campaign.current()?, &app.forecasts) else {
        return Ok(());
    };
    let history = campaign.history(&current.fight, u32::MAX)?;
    // A stride that only ever doubles keeps the points already worked out.
    let stride = history.len().div_ceil(MOST_POINTS).next_power_of_two();
    let past: Vec<i64> = history.into_iter().rev().step_by(stride).filter(|&entry| entry != current.head).collect();
    lock(outlook).line.retain(|entry, _| past.contains(entry));
    // One core is left for the table.
    let threads = cores() - 1;
    for entry in [current.head].into_iter().chain(past.into_iter().rev()) {
        let is_now = entry == current.head;
        if lock(outlook).line.contains_key(&entry) {
            continue;
        }
        let settings = Settings {
            fights: Some(if is_now { FIGHTS } else { FIGHTS_IN_THE_PAST }),
            threads: Some(threads),
            ..Settings::default()
        };
        let report =
            with_game!(current.fight.system, G => simulate(&campaign.session::<G>(entry)?.fight, settings, watch)).ok();
        if watch.stop.load(Relaxed) {
            break;
        }
        let mut outlook = lock(outlook);
        outlook.line.extend(report.iter().map(|report| (entry, report.wins.values().map(|chance| chance.p).collect())));
        if is_now {
            outlook.latest = report.map(|report| (entry, Arc::new(report)));
        }
        app.pulse.send_modify(|pulse| pulse.forecasts += 1);
    }
    Ok(())
}
