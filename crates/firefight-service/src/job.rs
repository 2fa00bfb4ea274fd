//! Slow work that a request has asked for. It needs no campaign, so it never holds up the table.

use std::sync::Arc;
use std::time::Duration;

use firefight_analysis::sim::Watch;
use firefight_campaign::{Audience, EstimateQuery, Session};
use firefight_content::Encounter;
use firefight_pages::analyse::Finding;
use firefight_pages::prepare::{Difficulty, DifficultyPanel};

use crate::analyse::AnalyseJob;
use crate::changes::report;
use crate::error::{Error, Failure};
use crate::estimates::{FIGHTS_FOR_A_POINT, settings};
use crate::reply::Reply;

/// A new job makes any earlier one of its kind pointless, so the host should stop that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobKind {
    Difficulty,
    Analysis,
    /// Odds, advice or a simulation from the command bar.
    Estimate,
}

impl JobKind {
    /// After this, the host should stop the job.
    pub fn time_allowed(self) -> Duration {
        Duration::from_secs(match self {
            Self::Difficulty => 4,
            Self::Analysis | Self::Estimate => 20,
        })
    }
}

pub struct Job(pub(crate) Box<Work>);

pub(crate) enum Work {
    Difficulty {
        draft: usize,
        encounter: Encounter,
        is_one_off: bool,
    },
    Analysis(AnalyseJob),
    Estimate {
        estimate: EstimateQuery,
        session: Arc<dyn Session>,
    },
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match *self.0 {
            Work::Difficulty { .. } => JobKind::Difficulty,
            Work::Analysis(_) => JobKind::Analysis,
            Work::Estimate { .. } => JobKind::Estimate,
        }
    }

    /// If `watch` stops it, a difficulty is of the fights so far. Any other result is refused,
    /// since a part of one would mislead.
    pub fn run(self, watch: &Watch) -> Result<Reply, Failure> {
        let kind = self.kind();
        match *self.0 {
            Work::Difficulty {
                draft,
                encounter,
                is_one_off,
            } => {
                let difficulty = difficulty(&encounter, is_one_off, watch)
                    .unwrap_or_else(|error| Difficulty::Refused(error.worded(Audience::Page)));
                Ok(Reply::drawn(DifficultyPanel { draft, difficulty }))
            }
            Work::Analysis(analysis) => {
                let finding = analysis.find(watch).map(|found| {
                    let whole = unless_stopped(found, kind, watch);
                    // The form's boxes take the command line's words, so a refusal uses those too.
                    whole.unwrap_or_else(|error| Finding::Refused(error.to_string()))
                });
                Ok(Reply::drawn(analysis.into_page(finding)))
            }
            Work::Estimate { estimate, session } => {
                let answer = estimate.answer(&*session, watch).map_err(Error::from);
                let whole = unless_stopped(answer, kind, watch);
                let reply = whole.map_err(|error| error.told_to(Audience::Terminal))?;
                Ok(Reply::Done(report(&reply)))
            }
        }
    }
}

fn unless_stopped<T>(result: Result<T, Error>, kind: JobKind, watch: &Watch) -> Result<T, Error> {
    if watch.is_stopped() {
        return Err(Error::Stopped {
            seconds: kind.time_allowed().as_secs(),
        });
    }
    result
}

fn difficulty(encounter: &Encounter, is_one_off: bool, watch: &Watch) -> Result<Difficulty, Error> {
    let fight = match firefight_analysis::open(encounter) {
        Ok(fight) if fight.sides().len() > 1 => fight,
        Err(error) if !encounter.entry_names().is_empty() => return Err(error.into()),
        _ => return Ok(Difficulty::NeedsTwoSides),
    };
    let report = fight.simulate(settings(FIGHTS_FOR_A_POINT), watch)?.into();
    Ok(Difficulty::Simulated { report, is_one_off })
}
