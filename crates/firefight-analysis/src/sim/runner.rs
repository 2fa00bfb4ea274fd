//! Plays numbered fights to their ends, on every core.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use firefight_dice::Sampler;
use firefight_rules::{Fight, Game, Health, Lasting, Refusal, Source, refuse};

use super::{MOST_THREADS, Settings, Watch, cores};
use crate::tactics::{Drawn, Script};
use crate::{Director, Referee};

/// The combatants' worth of fights that a thread takes at a time.
const BATCH: u64 = 4096;

/// A fight that is ready to be played many times over.
pub(crate) struct Trial<G: Game> {
    pub start: Fight<G>,
    pub settings: Settings,
    script: Script<G>,
}

impl<G: Game> Trial<G> {
    pub fn new(fight: &Fight<G>, settings: Settings) -> Result<Self, Refusal> {
        if fight.sides.len() < 2 {
            refuse!("a simulation needs two sides, and this fight has only one");
        }
        let script = Script::new(fight, settings.habits)?;
        let mut start = fight.clone();
        let director = script.director(fight, Watch::never());
        fight.ids().for_each(|who| director.adopt(&mut start, who));
        Ok(Self {
            start,
            settings,
            script,
        })
    }

    pub fn director<'w>(&self, watch: &'w Watch) -> Director<'w, G> {
        self.script.director(&self.start, watch)
    }
}

/// What became of one person, or of anyone on a side.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    /// Down when the fight ended. For a side, someone who dies later counts too.
    pub down: bool,
    /// In the fight, or of their wounds after it.
    pub dead: bool,
    pub fled: bool,
}

pub(super) struct Outcome {
    pub winner: Option<usize>,
    pub turns: usize,
    pub people: Vec<Ending>,
    pub sides: Vec<Ending>,
}

/// One thread's copy of a trial.
pub(super) struct Runner<'a, G: Game> {
    trial: &'a Trial<G>,
    fight: Fight<G>,
    director: Director<'a, G>,
    referee: Drawn<G>,
    sampler: Sampler,
    outcome: Outcome,
}

impl<'a, G: Lasting> Runner<'a, G> {
    pub fn new(trial: &'a Trial<G>, watch: &'a Watch) -> Self {
        let fight = trial.start.clone();
        let people = vec![Ending::default(); fight.cast.len()];
        let sides = vec![Ending::default(); fight.sides.len()];
        Self {
            trial,
            fight,
            director: trial.director(watch),
            referee: Drawn::default(),
            sampler: Sampler::new(0, 0),
            outcome: Outcome {
                winner: None,
                turns: 0,
                people,
                sides,
            },
        }
    }

    /// Nothing, if it was stopped.
    #[inline(never)]
    pub fn play(&mut self, number: u64) -> Option<&Outcome> {
        let Self {
            trial,
            fight,
            director,
            referee,
            sampler,
            outcome,
        } = self;
        fight.rewind(&trial.start);
        sampler.restart(trial.settings.seed, number);
        director.restart();
        let Ok(turns) = play_out(fight, director, referee, sampler);
        if director.is_stopped() {
            return None;
        }
        outcome.turns = turns;
        outcome.winner = fight.winner();
        for (who, ending) in fight.ids().zip(&mut outcome.people) {
            ending.down = !fight.is_standing(who) && G::health(fight, who) >= Health::Down;
            ending.fled = fight.status[who.index()].gone;
        }

        let Ok(()) = settle_the_dying(fight, sampler);
        outcome.sides.fill(Ending::default());
        for who in trial.start.present() {
            let ending = &mut outcome.people[who.index()];
            ending.dead = !fight.is_standing(who) && G::health(fight, who) == Health::Dead;
            let side = &mut outcome.sides[usize::from(fight.status[who.index()].side)];
            side.down |= ending.down || ending.dead;
            side.dead |= ending.dead;
        }
        Some(outcome)
    }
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
            if fight.is_decided() || director.is_stopped() {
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

/// Ends the fight, and rolls until nobody is left dying.
#[inline(never)]
pub(super) fn settle_the_dying<G: Lasting, C: Source<G>>(
    fight: &mut Fight<G>,
    c: &mut C,
) -> Result<(), C::Pause> {
    // The next fight uses the list's memory again.
    let mut slots = std::mem::take(&mut fight.clock.slots);
    slots.clear();
    fight.stop();
    fight.clock.slots = slots;
    fight.settle(|_| true, c)
}

/// The numbers of the fights that fall to one thread, counted from 1.
pub(super) struct Numbers<'a> {
    taken: &'a AtomicU64,
    fights: u64,
    batch_size: u64,
    batch: Range<u64>,
    /// The fights that the watch is told of when this batch is done.
    batch_work: u64,
    runs: u64,
    watch: &'a Watch,
}

impl Iterator for Numbers<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.batch.is_empty() {
            self.watch.done.fetch_add(self.batch_work, Relaxed);
            let from = self
                .taken
                .fetch_add(self.batch_size, Relaxed)
                .min(self.fights);
            self.batch = from..(from + self.batch_size).min(self.fights);
            self.batch_work = (self.batch.end - from) * self.runs;
        }
        self.batch.next().map(|index| index + 1)
    }
}

/// Runs `work` on each thread, which is to play each of its numbers in each of the trials.
pub(super) fn share_out<G: Game, T: Send>(
    fights: u64,
    trials: &[&Trial<G>],
    watch: &Watch,
    work: impl Fn(Numbers) -> T + Sync,
) -> Vec<T> {
    let batch_size = (BATCH / trials[0].start.cast.len().max(1) as u64).max(1);
    let threads = trials[0]
        .settings
        .threads
        .unwrap_or_else(cores)
        .clamp(1, MOST_THREADS);
    let threads = threads.min(fights.div_ceil(batch_size) as usize);
    let taken = AtomicU64::new(0);
    let runs = trials.len() as u64;
    let part = || {
        work(Numbers {
            taken: &taken,
            fights,
            batch_size,
            batch: 0..0,
            batch_work: 0,
            runs,
            watch,
        })
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(part)).collect();
        let others = others
            .into_iter()
            .map(|other| other.join().expect("the rules do not panic"));
        [part()].into_iter().chain(others).collect()
    })
}
