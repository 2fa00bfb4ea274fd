//! Who wins from here, worked out in the background after every action, while a GM's page is open to see it.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use firefight_analysis::sim::{Report, Watch, simulate};
use firefight_campaign::{Campaign, Current, Error, FightRow};
use firefight_content::with_game;

use crate::app::{App, lock};
use crate::work::{self, FIGHTS};

/// For the points of the line that were not worked out in their time.
const FIGHTS_IN_THE_PAST: u64 = 2000;
const MOST_POINTS: usize = 48;
/// After this, a forecast is of the fights that there was time for, and the line goes without its older points.
const LONGEST: Duration = Duration::from_secs(8);
/// How long forecasts keep coming after a GM's page was last heard of. An open one is at each heartbeat.
const INTEREST: Duration = crate::live::HEARTBEAT.saturating_add(Duration::from_secs(2));

#[derive(Clone, Default)]
pub(crate) struct Outlook {
    /// The latest report, and the entry that it is for.
    pub latest: Option<(i64, Arc<Report>)>,
    /// Each side's chance to win, after some of the fight's entries.
    pub line: BTreeMap<i64, Vec<f64>>,
    fight: Option<FightRow>,
}

#[derive(Default)]
struct Demand {
    /// The forecast is for the campaign as it is.
    is_fresh: bool,
    asked: Option<Instant>,
    /// The run that is under way, and when it began.
    running: Option<(Arc<Watch>, Instant)>,
    /// It was stopped for want of time, so what it has is still wanted.
    ran_out: bool,
}

impl Demand {
    fn is_wanted(&self) -> bool {
        self.asked.is_some_and(|asked| asked.elapsed() < INTEREST)
    }

    fn stop(&self) {
        self.running
            .iter()
            .for_each(|(watch, _)| watch.stop.store(true, Relaxed));
    }
}

#[derive(Default)]
pub(crate) struct Forecasts {
    pub outlook: Mutex<Outlook>,
    demand: Mutex<Demand>,
    wake: Condvar,
}

impl Forecasts {
    pub fn outdate(&self) {
        let mut demand = lock(&self.demand);
        demand.is_fresh = false;
        demand.stop();
        self.wake.notify_one();
    }

    /// A GM's page has asked, or is still open.
    pub fn want(&self) {
        lock(&self.demand).asked = Some(Instant::now());
        self.wake.notify_one();
    }

    /// Stops a run that has had its time, or that nobody is waiting for. It is called several times a second.
    pub fn supervise(&self) {
        let mut demand = lock(&self.demand);
        let Some((_, began)) = demand.running else {
            return;
        };
        if !demand.is_wanted() {
            demand.is_fresh = false;
            demand.stop();
        } else if began.elapsed() > LONGEST {
            demand.ran_out = true;
            demand.stop();
        }
    }

    fn next_run(&self) -> Arc<Watch> {
        let mut idle = lock(&self.demand);
        idle.running = None;
        let waited = self
            .wake
            .wait_while(idle, |demand| demand.is_fresh || !demand.is_wanted());
        let mut demand = waited.unwrap_or_else(PoisonError::into_inner);
        let watch = Arc::new(Watch::default());
        *demand = Demand {
            is_fresh: true,
            running: Some((Arc::clone(&watch), Instant::now())),
            ran_out: false,
            ..*demand
        };
        watch
    }
}

pub(crate) fn keep_fresh(app: Arc<App>) {
    std::thread::spawn(move || {
        loop {
            let watch = app.forecasts.next_run();
            // A file that cannot be read is reported by the next page that wants it.
            drop(
                app.campaign_apart()
                    .and_then(|campaign| refresh(&app, &campaign, &watch)),
            );
        }
    });
}

fn refresh(app: &App, campaign: &Campaign, watch: &Watch) -> Result<(), Error> {
    let Forecasts {
        outlook, demand, ..
    } = &app.forecasts;
    let Some(Current { fight, head }) = campaign.current()? else {
        return Ok(());
    };
    let history = campaign.history(&fight, u32::MAX)?;
    // A stride that only ever doubles keeps the points already worked out.
    let stride = history.len().div_ceil(MOST_POINTS).next_power_of_two();
    let past: Vec<i64> = history
        .into_iter()
        .rev()
        .step_by(stride)
        .filter(|&entry| entry != head)
        .collect();
    {
        let mut outlook = lock(outlook);
        if !outlook.fight.as_ref().is_some_and(|known| known.is(&fight)) {
            *outlook = Outlook {
                fight: Some(fight.clone()),
                ..Outlook::default()
            };
        }
        outlook.line.retain(|entry, _| past.contains(entry));
    }

    for entry in [head].into_iter().chain(past.into_iter().rev()) {
        let is_now = entry == head;
        if lock(outlook).line.contains_key(&entry) {
            continue;
        }
        let report = with_game!(fight.system, G => {
            let session = if is_now { campaign.state::<G>(entry)? } else { campaign.past_state::<G>(entry)? };
            if session.ended && is_now {
                return Ok(());
            }
            let fights = if is_now { FIGHTS } else { FIGHTS_IN_THE_PAST };
            simulate(&session.fight, work::settings(fights), watch).ok().filter(|report| report.fights > 0)
        });
        let is_stopped = watch.stop.load(Relaxed);
        let is_of_use = || {
            matches!(
                *lock(demand),
                Demand {
                    is_fresh: true,
                    ran_out: true,
                    ..
                }
            )
        };
        if !is_stopped || (is_now && is_of_use()) {
            let mut outlook = lock(outlook);
            outlook.line.extend(
                report
                    .iter()
                    .map(|report| (entry, report.wins.values().map(|win| win.p).collect())),
            );
            if is_now {
                outlook.latest = report.map(|report| (entry, Arc::new(report)));
            }
            app.pulse.send_modify(|pulse| pulse.forecasts += 1);
        }
        if is_stopped {
            break;
        }
    }
    Ok(())
}
