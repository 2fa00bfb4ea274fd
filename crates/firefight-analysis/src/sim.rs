//! Whole fights, by the million. Fight number `n` of a seed is the same on any thread.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use firefight_content::Stocked;
use firefight_dice::{Recorder, Replay, Sampler};
use firefight_rules::{Fight, Game, Health, Line, Refusal, Source, Voice, refuse};
use indexmap::IndexMap;
use serde::Serialize;

use crate::estimate::Z;
use crate::once::once;
use crate::tactics::Drawn;
use crate::{Director, Estimate, Habits, Referee};

/// The most fights, times the combatants in each, that one command may ask for.
pub const MOST_WORK: u64 = 2_000_000_000;
pub const MOST_THREADS: usize = 256;
/// The combatants' worth of fights that a thread takes at a time.
const BATCH: u64 = 4096;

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
        Self { fights: None, seed: 1, threads: None, habits: Habits::default(), most_work: MOST_WORK }
    }
}

impl Settings {
    /// How many fights each of `runs` simulations has, unless that is too much in all.
    pub fn size(&self, combatants: usize, runs: usize) -> Result<u64, Refusal> {
        let each = combatants.max(1) as u64;
        let fights = self.fights.unwrap_or((2_000_000 / (each * runs.isqrt() as u64)).clamp(2000, 100_000));
        let work = u128::from(fights) * u128::from(each) * runs as u128;
        if fights == 0 {
            refuse!("a simulation needs at least 1 fight");
        }
        if work > self.most_work.into() {
            let total = u128::from(fights) * runs as u128;
            refuse!("{total} fights of {each} combatants is a size of {work}, past the limit of {}", self.most_work);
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

#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub side: String,
    #[serde(skip)]
    pub player: bool,
    pub down: Estimate,
    pub dead: Estimate,
    pub fled: Estimate,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Length {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub median: usize,
    pub longest: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub fights: u64,
    pub seed: u64,
    pub wins: IndexMap<String, Estimate>,
    pub draws: Estimate,
    pub turns: Length,
    pub combatants: IndexMap<String, Risk>,
    /// For each side that won, and for `draw`, the number of a fight of middling length that went so.
    pub typical: IndexMap<String, u64>,
}

/// Whole numbers only, so that the order of adding up cannot matter.
struct Tally {
    /// For each winner (a draw is last), by length: how many fights, and the first of them.
    endings: Vec<Vec<(u64, u64)>>,
    /// For each combatant: how often down, dead, and fled.
    fates: Vec<[u64; 3]>,
}

impl Tally {
    fn new<G: Game>(fight: &Fight<G>) -> Self {
        Self { endings: vec![Vec::new(); fight.sides.len() + 1], fates: vec![[0; 3]; fight.cast.len()] }
    }

    #[inline]
    fn note(&mut self, ending: usize, turns: usize, count: u64, first: u64) {
        let lengths = &mut self.endings[ending];
        if lengths.len() <= turns {
            lengths.resize(turns + 1, (0, u64::MAX));
        }
        lengths[turns] = (lengths[turns].0 + count, lengths[turns].1.min(first));
    }

    #[inline]
    fn record<G: Game>(&mut self, fight: &Fight<G>, turns: usize, number: u64) {
        self.note(fight.winner().unwrap_or(fight.sides.len()), turns, 1, number);
        for (who, [down, dead, fled]) in fight.ids().zip(&mut self.fates) {
            let health = G::health(fight, who);
            *down += u64::from(health >= Health::Down);
            *dead += u64::from(health == Health::Dead);
            *fled += u64::from(fight.status[who.index()].gone);
        }
    }

    fn merge(mut self, other: Self) -> Self {
        for (ending, lengths) in other.endings.into_iter().enumerate() {
            lengths.into_iter().enumerate().for_each(|(turns, (count, first))| self.note(ending, turns, count, first));
        }
        for (sum, more) in self.fates.iter_mut().zip(other.fates) {
            *sum = std::array::from_fn(|fate| sum[fate] + more[fate]);
        }
        self
    }

    fn report<G: Game>(&self, start: &Fight<G>, seed: u64) -> Report {
        let count = |lengths: &[(u64, u64)]| lengths.iter().map(|length| length.0).sum::<u64>();
        let fights = self.endings.iter().map(|lengths| count(lengths)).sum();
        let chance = |count| Estimate::of(count, fights);
        let mut by_length = BTreeMap::new();
        for (turns, length) in
            self.endings.iter().flat_map(|lengths| lengths.iter().enumerate()).filter(|(_, length)| length.0 > 0)
        {
            *by_length.entry(turns).or_insert(0) += length.0;
        }
        let moment = |power| {
            by_length.iter().map(|(&turns, &count)| (turns as f64).powi(power) * count as f64).sum::<f64>()
                / fights.max(1) as f64
        };
        let (mean, margin) = (moment(1), Z * ((moment(2) - moment(1).powi(2)).max(0.0) / fights.max(1) as f64).sqrt());
        let risk = |who: firefight_rules::Id| {
            let (person, [down, dead, fled]) = (&start.cast[who.index()].person, self.fates[who.index()].map(chance));
            (
                person.name.clone(),
                Risk {
                    side: start.sides[usize::from(start.status[who.index()].side)].clone(),
                    player: person.player,
                    down,
                    dead,
                    fled,
                },
            )
        };
        let endings = start.sides.iter().map(String::as_str).chain(["draw"]).zip(&self.endings);
        let typical =
            |lengths: &[(u64, u64)]| median(lengths.iter().map(|&(count, first)| (first, count)), count(lengths));
        Report {
            fights,
            seed,
            wins: start.sides.iter().cloned().zip(self.endings.iter().map(|lengths| chance(count(lengths)))).collect(),
            draws: chance(count(&self.endings[start.sides.len()])),
            turns: Length {
                mean,
                low: mean - margin,
                high: mean + margin,
                median: median(by_length.iter().map(|(&turns, &count)| (turns, count)), fights).unwrap_or(0),
                longest: by_length.keys().next_back().copied().unwrap_or(0),
            },
            combatants: start.present().map(risk).collect(),
            typical: endings.filter_map(|(name, lengths)| Some((name.into(), typical(lengths)?))).collect(),
        }
    }
}

fn median<T>(mut counted: impl Iterator<Item = (T, u64)>, total: u64) -> Option<T> {
    let mut so_far = 0;
    let (middle, _) = counted.find(|(_, count)| {
        so_far += count;
        2 * so_far >= total.max(1)
    })?;
    Some(middle)
}

/// Plays a fight to its end, and gives the turns that that took.
#[inline(always)]
pub fn play_out<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    director: &mut Director<G>,
    referee: &mut impl Referee<G, C>,
    c: &mut C,
) -> Result<usize, C::Pause> {
    let before = (fight.clock.turn - 1).max(0);
    let last = before + G::turn_limit(&fight.rules);
    while !fight.is_decided() {
        if let Some(who) = fight.clock.up {
            if fight.is_standing(who) {
                director.play(fight, who, referee, c)?;
            }
            if fight.is_decided() {
                break;
            }
            fight.end_phase(c);
        } else if fight.clock.is_spent() && fight.clock.turn >= last {
            break;
        } else {
            fight.begin_phase(c)?;
        }
    }
    Ok((fight.clock.turn - before) as usize)
}

fn prepare<G: Game>(fight: &Fight<G>, habits: Habits) -> Result<(Fight<G>, Director<G>), Refusal> {
    if fight.sides.len() < 2 {
        refuse!("a simulation needs two sides, and this fight has only one");
    }
    let (mut start, director) = (fight.clone(), Director::new(fight, habits)?);
    fight.ids().for_each(|who| director.adopt(&mut start, who));
    Ok((start, director))
}

/// If `watch` stops it, the report covers the fights that were finished.
pub fn simulate<G: Stocked>(fight: &Fight<G>, settings: Settings, watch: &Watch) -> Result<Report, Refusal> {
    once!(G, run(fight: Fight; settings: Settings, watch: &Watch) -> Result<Report, Refusal>)
}

fn run<G: Game>(fight: &Fight<G>, settings: Settings, watch: &Watch) -> Result<Report, Refusal> {
    let fights = settings.size(fight.cast.len(), 1)?;
    let (start, director) = prepare(fight, settings.habits)?;
    watch.total.fetch_max(fights, Relaxed);
    let (next, batch) = (AtomicU64::new(0), (BATCH / fight.cast.len() as u64).max(1));
    let work = || {
        let (mut fight, mut director, mut sampler, mut tally) =
            (start.clone(), director.clone(), Sampler::new(0, 0), Tally::new(&start));
        let mut referee = Drawn::default();
        loop {
            let from = next.fetch_add(batch, Relaxed);
            if from >= fights || watch.stop.load(Relaxed) {
                break tally;
            }
            let to = (from + batch).min(fights);
            for number in from + 1..=to {
                fight.rewind(&start);
                sampler.restart(settings.seed, number);
                director.restart(director_seed(settings.seed, number));
                let Ok(turns) = play_out(&mut fight, &mut director, &mut referee, &mut sampler);
                tally.record(&fight, turns, number);
            }
            watch.done.fetch_add(to - from, Relaxed);
        }
    };
    let threads = settings.threads.unwrap_or_else(cores).clamp(1, MOST_THREADS).min(fights.div_ceil(batch) as usize);
    let tally = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        others.into_iter().fold(work(), |sum, other| sum.merge(other.join().expect("the rules do not panic")))
    });
    Ok(tally.report(&start, settings.seed))
}

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}

fn director_seed(seed: u64, number: u64) -> u64 {
    !seed.rotate_left(32) ^ number
}

/// One simulated fight with its working, and the side that won it.
pub fn replay<G: Stocked>(
    fight: &Fight<G>,
    settings: Settings,
    number: u64,
) -> Result<(Vec<Line>, Option<usize>), Refusal> {
    once!(G, rerun(fight: Fight; settings: Settings, number: u64) -> Result<(Vec<Line>, Option<usize>), Refusal>)
}

fn rerun<G: Game>(fight: &Fight<G>, settings: Settings, number: u64) -> Result<(Vec<Line>, Option<usize>), Refusal> {
    let (mut fight, mut director) = prepare(fight, settings.habits)?;
    let mut recorder = Recorder::new(Replay::new(settings.seed, number));
    director.restart(director_seed(settings.seed, number));
    let Ok(_) = play_out(&mut fight, &mut director, &mut Drawn::default(), &mut recorder);
    Ok((Voice::gm(&fight).lines(&recorder.entries), fight.winner()))
}
