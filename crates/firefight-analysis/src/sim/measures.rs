//! What sweeps and comparisons count in a simulated fight.

use firefight_content::Playable;
use firefight_rules::{Fight, Game, Id};
use indexmap::IndexMap;

use super::runner::{Outcome, Runner, Trial};
use super::threads::share_out;
use crate::Error;
use crate::measure::{Measure, Measured};
use crate::watch::Watch;

/// Where a measure is read from, in one fight's outcome.
#[derive(Clone, Copy)]
enum Count {
    /// The side that won, or none for a draw.
    Winner(Option<usize>),
    Turns,
    AnyDown(usize),
    AnyDead(usize),
    Down(Id),
    Dead(Id),
}

impl Count {
    fn of(self, outcome: &Outcome) -> u64 {
        match self {
            Self::Winner(side) => (outcome.winner == side).into(),
            Self::Turns => outcome.turns as u64,
            Self::AnyDown(side) => outcome.sides[side].down.into(),
            Self::AnyDead(side) => outcome.sides[side].dead.into(),
            Self::Down(who) => outcome.people[who.index()].down.into(),
            Self::Dead(who) => outcome.people[who.index()].dead.into(),
        }
    }
}

/// A fight's measures, the most telling first.
fn counts<G: Game>(fight: &Fight<G>) -> IndexMap<Measure, Count> {
    let chance = |name: &str, what: &str| Measure::chance(format!("{name} {what}"));
    let mut all = IndexMap::new();
    for (side, name) in fight.sides().iter().enumerate() {
        all.insert(chance(name, "win"), Count::Winner(Some(side)));
    }
    all.insert(Measure::chance("draw"), Count::Winner(None));
    all.insert(Measure::mean("turns"), Count::Turns);
    for (side, name) in fight.sides().iter().enumerate() {
        all.insert(chance(name, "any down"), Count::AnyDown(side));
        all.insert(chance(name, "any dead"), Count::AnyDead(side));
    }
    for who in fight.present().filter(|&who| fight.is_player(who)) {
        all.insert(chance(fight.name_of(who), "down"), Count::Down(who));
        all.insert(chance(fight.name_of(who), "dead"), Count::Dead(who));
    }
    all
}

pub(crate) fn fight_measures<G: Game>(fight: &Fight<G>) -> Vec<Measure> {
    counts(fight).into_keys().collect()
}

/// The mean of each measure over a trial's fights. One that is stopped has none.
pub(crate) fn means<G: Playable>(trial: &Trial<G>, watch: &Watch) -> Result<Vec<Measured>, Error> {
    let fights = trial.settings.size(trial.start.cast().len(), 1)?;
    let counts = counts(&trial.start);
    let parts = share_out(0..fights, &[trial], watch, |numbers| {
        let mut runner = Runner::new(trial, watch);
        let mut sums = vec![0; counts.len()];
        for number in numbers {
            let Some(outcome) = runner.play(number) else {
                break;
            };
            for (sum, count) in sums.iter_mut().zip(counts.values()) {
                *sum += count.of(outcome);
            }
        }
        sums
    });
    if watch.is_stopped() {
        return Ok(Vec::new());
    }
    let mean = |(index, measure): (usize, Measure)| Measured {
        measure,
        value: parts.iter().map(|sums| sums[index]).sum::<u64>() as f64 / fights as f64,
    };
    Ok(counts.into_keys().enumerate().map(mean).collect())
}

/// One measure, added up over pairs of fights on the same dice.
#[derive(Clone, Default)]
pub(crate) struct PairedSums {
    pub before: u64,
    pub after: u64,
    /// The squares of its change within each pair.
    pub squared_changes: u64,
    /// A trial that lacks the measure counts nothing.
    count_before: Option<Count>,
    count_after: Option<Count>,
}

impl PairedSums {
    fn add(&mut self, before: u64, after: u64, squared_changes: u64) {
        self.before += before;
        self.after += after;
        self.squared_changes += squared_changes;
    }
}

/// One trial against the baseline.
#[derive(Clone, Default)]
pub(crate) struct PairedTally {
    pub pairs: u64,
    pub measures: IndexMap<Measure, PairedSums>,
}

impl PairedTally {
    fn new<G: Game>(before: &Fight<G>, after: &Fight<G>) -> Self {
        let mut tally = Self::default();
        for (measure, count) in counts(before) {
            tally.measures.entry(measure).or_default().count_before = Some(count);
        }
        for (measure, count) in counts(after) {
            tally.measures.entry(measure).or_default().count_after = Some(count);
        }
        tally
    }

    fn record(&mut self, before: &Outcome, after: &Outcome) {
        self.pairs += 1;
        for sums in self.measures.values_mut() {
            let was = sums.count_before.map_or(0, |count| count.of(before));
            let is = sums.count_after.map_or(0, |count| count.of(after));
            sums.add(was, is, was.abs_diff(is).pow(2));
        }
    }

    fn merge(&mut self, other: &Self) {
        self.pairs += other.pairs;
        for (sums, more) in self.measures.values_mut().zip(other.measures.values()) {
            sums.add(more.before, more.after, more.squared_changes);
        }
    }
}

/// Plays each numbered fight once as the baseline has it, and once as each of the others does. If
/// `watch` stops it, each tally covers the pairs that were finished.
pub(crate) fn paired<G: Playable>(
    baseline: &Trial<G>,
    others: &[Trial<G>],
    watch: &Watch,
) -> Result<Vec<PairedTally>, Error> {
    let trials: Vec<&Trial<G>> = std::iter::once(baseline).chain(others).collect();
    let combatants = baseline.start.cast().len();
    let fights = baseline.settings.size(combatants, trials.len())?;
    let empty = |other: &Trial<G>| PairedTally::new(&baseline.start, &other.start);
    let mut totals: Vec<PairedTally> = others.iter().map(empty).collect();
    let parts = share_out(0..fights, &trials, watch, |numbers| {
        let mut baseline = Runner::new(baseline, watch);
        let mut runners: Vec<_> = others.iter().map(|one| Runner::new(one, watch)).collect();
        let mut tallies = totals.clone();
        for number in numbers {
            let Some(before) = baseline.play(number) else {
                break;
            };
            for (runner, tally) in runners.iter_mut().zip(&mut tallies) {
                if let Some(after) = runner.play(number) {
                    tally.record(before, after);
                }
            }
        }
        tallies
    });
    for part in &parts {
        for (total, more) in totals.iter_mut().zip(part) {
            total.merge(more);
        }
    }
    Ok(totals)
}
