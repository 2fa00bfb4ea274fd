//! Who wins from here: which forecast to work out next, and what is known so far.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use firefight_analysis::sim::{Memory, Report, Watch};
use firefight_campaign::{Audience, FightRow, Session};
use firefight_pages::forecast::{ForecastPanel, margin_of_risks, margin_of_wins, our_side};

use crate::error::Error;
use crate::estimates::{FIGHTS_FOR_A_POINT, settings};
use crate::open_campaign::{LiveFight, OpenCampaign};
use crate::reply::Version;

const ONE_POINT: f64 = 0.01;
/// Even a chance that never comes up takes nearly so many to be within a point.
const FIRST_ROUND: u64 = 400;
const SMALLEST_ROUND: u64 = 100;
/// For the points of the line that were not worked out in their time.
const FIGHTS_IN_THE_PAST: u64 = 2000;
const MOST_POINTS: usize = 48;

/// One state of the fight to simulate.
pub struct ForecastJob {
    of: ForecastOf,
    session: Arc<dyn Session>,
    memory: Arc<Memory>,
}

#[derive(Clone, Copy)]
struct ForecastOf {
    /// The campaign as it was when this was asked for.
    version: Version,
    entry: i64,
    is_present: bool,
}

/// What a job has found, for [`Service::learn`](crate::Service::learn).
pub struct Forecast {
    of: ForecastOf,
    outcome: Result<Arc<Report>, String>,
    /// No more fights would make it better.
    is_final: bool,
}

impl ForecastJob {
    /// How long the jobs that follow one action may take in all. The host then stops the one that
    /// is running, passes on what that has, and asks for no more until the campaign changes.
    pub const TIME_ALLOWED: Duration = Duration::from_secs(8);

    /// Plays no more fights than it takes to have all that is shown within one point. If the
    /// chances to win get there before the risks do, `early` is told at once.
    pub fn run(self, watch: &Watch, early: impl FnOnce(Forecast)) -> Forecast {
        let of = self.of;
        let mut early = Some(early);
        let mut next_round = |report: &Report| {
            if !of.is_present {
                return 0;
            }
            let for_wins = fights_to_add(report.fights, margin_of_wins(report));
            if for_wins > 0 {
                return for_wins;
            }
            let for_risks = fights_to_add(report.fights, margin_of_risks(report));
            if let Some(early) = early.take_if(|_| for_risks > 0) {
                let outcome = Ok(Arc::new(report.clone()));
                early(Forecast {
                    of,
                    outcome,
                    is_final: false,
                });
            }
            for_risks
        };
        let first_round = if of.is_present {
            FIRST_ROUND
        } else {
            FIGHTS_IN_THE_PAST
        };
        let fight = self.session.analysis();
        let outcome =
            fight.simulate_in_rounds(settings(first_round), &self.memory, watch, &mut next_round);
        Forecast {
            of,
            outcome: outcome
                .map(Arc::new)
                .map_err(|why| Error::from(why).worded(Audience::Page)),
            is_final: !watch.is_stopped(),
        }
    }
}

/// A margin shrinks with the square root of the fights. A round at most doubles them, since an
/// early margin is only a rough guide.
fn fights_to_add(fights: u64, margin: f64) -> u64 {
    if margin <= ONE_POINT {
        return 0;
    }
    let needed = fights as f64 * (margin / ONE_POINT).powi(2);
    let more = (needed.ceil() as u64).saturating_sub(fights);
    let room = FIGHTS_FOR_A_POINT.saturating_sub(fights);
    more.min(fights).max(SMALLEST_ROUND).min(room)
}

/// All that has been worked out about one fight.
#[derive(Default)]
pub(crate) struct Forecasts {
    fight: Option<FightRow>,
    latest: Option<Forecast>,
    /// Each side's chance to win, after some of the fight's entries.
    line: BTreeMap<i64, Vec<f64>>,
    /// The earlier entries that the line should have, oldest first.
    past: Vec<i64>,
    /// What one forecast works out about these people, the next can use.
    memory: Arc<Memory>,
    /// A branch of it, while the past is being worked out.
    memory_of_past: Option<Arc<Memory>>,
}

impl Forecasts {
    pub fn next_job(
        &mut self,
        open: &OpenCampaign,
        version: Version,
    ) -> Result<Option<ForecastJob>, Error> {
        let Some(fight) = open.fight()? else {
            return Ok(None);
        };
        if !self.is_about(&fight.row) {
            *self = Self {
                fight: Some(fight.row.clone()),
                ..Self::default()
            };
        }
        if fight.session.has_ended() || fight.session.outcome().is_some() {
            return Ok(None);
        }
        if self.fresh(version).is_some_and(|latest| latest.is_final) {
            return self.next_in_past(open, &fight, version);
        }
        self.choose_points(open, &fight)?;
        self.memory_of_past = None;
        Ok(Some(ForecastJob {
            of: ForecastOf {
                version,
                entry: fight.head,
                is_present: true,
            },
            session: fight.session,
            memory: Arc::clone(&self.memory),
        }))
    }

    fn choose_points(&mut self, open: &OpenCampaign, fight: &LiveFight) -> Result<(), Error> {
        let history = open.campaign.history(&fight.row, u32::MAX)?;
        // A stride that only ever doubles keeps the points already worked out.
        let stride = history.len().div_ceil(MOST_POINTS).next_power_of_two();
        let points = history.into_iter().rev().step_by(stride);
        self.past = points.filter(|&entry| entry != fight.head).collect();
        self.line.retain(|entry, _| self.past.contains(entry));
        Ok(())
    }

    fn next_in_past(
        &mut self,
        open: &OpenCampaign,
        fight: &LiveFight,
        version: Version,
    ) -> Result<Option<ForecastJob>, Error> {
        let Some(&entry) = self
            .past
            .iter()
            .rfind(|entry| !self.line.contains_key(entry))
        else {
            self.memory_of_past = None;
            return Ok(None);
        };
        let memory = self
            .memory_of_past
            .get_or_insert_with(|| Arc::new(self.memory.branch()));
        Ok(Some(ForecastJob {
            of: ForecastOf {
                version,
                entry,
                is_present: false,
            },
            session: open.campaign.past_session(&fight.row, entry)?.into(),
            memory: Arc::clone(memory),
        }))
    }

    /// Tells whether it was of use.
    pub fn learn(&mut self, forecast: Forecast, now: Version) -> bool {
        let ForecastOf {
            version,
            entry,
            is_present,
        } = forecast.of;
        if version != now || !(is_present || forecast.is_final) {
            return false;
        }
        let report = forecast.outcome.iter().filter(|report| report.fights > 0);
        let wins = report.flat_map(|report| report.wins.values());
        self.line.insert(entry, wins.map(|win| win.p).collect());
        if is_present {
            self.latest = Some(forecast);
        }
        true
    }

    pub fn is_about(&self, fight: &FightRow) -> bool {
        self.fight.as_ref().is_some_and(|known| known.is(fight))
    }

    fn fresh(&self, now: Version) -> Option<&Forecast> {
        self.latest
            .as_ref()
            .filter(|latest| latest.of.version == now)
    }

    pub fn panel(&self, now: Version) -> ForecastPanel {
        let outcome = self.latest.as_ref().map(|latest| latest.outcome.clone());
        let report = outcome.clone().and_then(Result::ok);
        let ours = report.as_deref().map_or(0, our_side);
        ForecastPanel {
            is_fresh: self.fresh(now).is_some(),
            refusal: outcome.and_then(Result::err),
            trend: self
                .line
                .values()
                .filter_map(|wins| wins.get(ours).copied())
                .collect(),
            report,
        }
    }
}

#[cfg(test)]
mod tests {
    use firefight_analysis::Estimate;

    use super::*;

    /// The fights that are played if exactly this share of them are won.
    fn fights_played(chance: f64) -> u64 {
        let mut fights = FIRST_ROUND;
        loop {
            let wins = (chance * fights as f64).round() as u64;
            match fights_to_add(fights, Estimate::of(wins, fights).margin()) {
                0 => return fights,
                more => fights += more,
            }
        }
    }

    #[test]
    fn rounds_stop_soon_after_the_margin_is_one_point() {
        assert_eq!(fights_played(0.0), FIRST_ROUND);
        for chance in [0.1, 0.25, 0.5, 0.8] {
            // The normal approximation. Wilson's interval leans, and so takes a little more.
            let needed = (1.96_f64 / ONE_POINT).powi(2) * chance * (1.0 - chance);
            let played = fights_played(chance) as f64;
            assert!(
                (needed - 5.0..needed + 500.0).contains(&played),
                "{chance}: {played}"
            );
        }
    }
}
