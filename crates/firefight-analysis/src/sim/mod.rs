//! Whole fights, by the million. Fight number `n` of a seed is the same on any thread.

pub(crate) mod measures;
mod report;
mod runner;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use firefight_dice::{Recorder, Replay};
use firefight_rules::{Fight, Lasting, Line, Refusal, Voice, refuse};

use self::report::Tally;
pub use self::report::{Length, Losses, Report, Risk};
pub(crate) use self::runner::Trial;
pub use self::runner::play_out;
use self::runner::{Runner, settle_the_dying, share_out};
use crate::Habits;
use crate::tactics::Drawn;

/// The most fights, times the combatants in each, that one command may ask for.
pub const MOST_WORK: u64 = 2_000_000_000;
pub const MOST_THREADS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// By default 100,000, or fewer for a crowd.
    pub fights: Option<u64>,
    pub seed: u64,
    pub threads: Option<usize>,
    pub habits: Habits,
    pub most_work: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fights: None,
            seed: 1,
            threads: None,
            habits: Habits::default(),
            most_work: MOST_WORK,
        }
    }
}

impl Settings {
    /// How many fights each of `runs` simulations has, unless that is too much in all.
    pub fn size(&self, combatants: usize, runs: usize) -> Result<u64, Refusal> {
        let each = combatants.max(1) as u64;
        let fights = self
            .fights
            .unwrap_or((2_000_000 / (each * runs.isqrt() as u64)).clamp(2000, 100_000));
        let work = u128::from(fights) * u128::from(each) * runs as u128;
        if fights == 0 {
            refuse!("a simulation needs at least 1 fight");
        }
        if work > self.most_work.into() {
            let total = u128::from(fights) * runs as u128;
            refuse!(
                "{total} fights of {each} combatants is a size of {work}, past the limit of {}",
                self.most_work
            );
        }
        Ok(fights)
    }
}

/// Lets another thread watch a run, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    pub done: AtomicU64,
    pub total: AtomicU64,
    pub stop: AtomicBool,
}

impl Watch {
    /// One that nobody stops.
    pub fn never() -> &'static Self {
        static NEVER: LazyLock<Watch> = LazyLock::new(Watch::default);
        &NEVER
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// If `watch` stops it, the report covers the fights that were finished, which may be none.
pub(crate) fn simulate<G: Lasting>(fight: &Fight<G>, settings: Settings, watch: &Watch) -> Result<Report, Refusal> {
    let fights = settings.size(fight.cast.len(), 1)?;
    let trial = Trial::new(fight, settings)?;
    watch.total.fetch_max(fights, Relaxed);
    let tallies = share_out(fights, &[&trial], watch, |numbers| {
        let mut runner = Runner::new(&trial, watch);
        let mut tally = Tally::new(fight);
        for number in numbers {
            let Some(outcome) = runner.play(number) else {
                break;
            };
            tally.record(outcome, number);
        }
        tally
    });
    Ok(tallies
        .into_iter()
        .fold(Tally::new(fight), Tally::merge)
        .report(fight, settings.seed))
}

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}

/// A fight's working, and the side that won it.
pub type Replayed = (Vec<Line>, Option<usize>);

/// Simulated fight number `number`. It is refused if `watch` stops it.
pub(crate) fn replay<G: Lasting>(
    fight: &Fight<G>,
    settings: Settings,
    number: u64,
    watch: &Watch,
) -> Result<Replayed, Refusal> {
    let trial = Trial::new(fight, settings)?;
    let mut fight = trial.start.clone();
    let mut recorder = Recorder::new(Replay::new(settings.seed, number));
    let Ok(_) = play_out(
        &mut fight,
        &mut trial.director(watch),
        &mut Drawn::default(),
        &mut recorder,
    );
    if watch.is_stopped() {
        refuse!("the replay was stopped before its fight had ended");
    }
    let winner = fight.winner();
    let Ok(()) = settle_the_dying(&mut fight, &mut recorder);
    Ok((Voice::gm(&fight).lines(&recorder.entries), winner))
}
