//! What sweeps and comparisons count in a simulated fight.

use firefight_rules::{Fight, Game, Id, Lasting, Refusal};
use indexmap::IndexMap;

use super::Watch;
use super::runner::{Outcome, Runner, Trial, share_out};

#[derive(Clone, Copy)]
enum Measure {
    /// The side that won, or none for a draw.
    Winner(Option<usize>),
    Turns,
    AnyDown(usize),
    AnyDead(usize),
    Down(Id),
    Dead(Id),
}

impl Measure {
    /// By name, the most telling first.
    fn all<G: Game>(fight: &Fight<G>) -> Vec<(String, Self)> {
        let sides = || fight.sides.iter().enumerate();
        let mut all: Vec<_> = sides()
            .map(|(side, name)| (format!("{name} win"), Self::Winner(Some(side))))
            .collect();
        all.push(("draw".into(), Self::Winner(None)));
        all.push(("turns".into(), Self::Turns));
        for (side, name) in sides() {
            all.push((format!("{name} any down"), Self::AnyDown(side)));
            all.push((format!("{name} any dead"), Self::AnyDead(side)));
        }
        for who in fight.present().filter(|&who| fight.is_player(who)) {
            all.push((format!("{} down", fight.name_of(who)), Self::Down(who)));
            all.push((format!("{} dead", fight.name_of(who)), Self::Dead(who)));
        }
        all
    }

    #[inline]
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

/// One measure, added up over the fights of one trial or of a pair.
#[derive(Clone)]
pub(crate) struct Sums {
    pub name: String,
    /// What it is in each trial, if that has it.
    measures: [Option<Measure>; 2],
    pub sums: [u64; 2],
    /// The squares of its changes from the first trial's fight to the second's of the same number.
    pub squared_changes: u64,
}

#[derive(Clone)]
pub(crate) struct Tally {
    pub fights: u64,
    pub measures: Vec<Sums>,
}

impl Tally {
    fn new<G: Game>(trials: &[&Trial<G>]) -> Self {
        let mut by_name = IndexMap::<String, [Option<Measure>; 2]>::new();
        for (index, trial) in trials.iter().enumerate() {
            for (name, measure) in Measure::all(&trial.start) {
                by_name.entry(name).or_default()[index] = Some(measure);
            }
        }
        let sums = |(name, measures)| Sums {
            name,
            measures,
            sums: [0; 2],
            squared_changes: 0,
        };
        Self {
            fights: 0,
            measures: by_name.into_iter().map(sums).collect(),
        }
    }

    fn record(&mut self, outcomes: [Option<&Outcome>; 2]) {
        self.fights += 1;
        for total in &mut self.measures {
            let value = |trial: usize| Some(total.measures[trial]?.of(outcomes[trial]?));
            let values = [0, 1].map(|trial| value(trial).unwrap_or(0));
            total.add(values, values[0].abs_diff(values[1]).pow(2));
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.fights += other.fights;
        for (total, more) in self.measures.iter_mut().zip(other.measures) {
            total.add(more.sums, more.squared_changes);
        }
        self
    }

    pub fn mean(&self, sum: u64) -> f64 {
        sum as f64 / self.fights.max(1) as f64
    }
}

impl Sums {
    fn add(&mut self, values: [u64; 2], squared_changes: u64) {
        self.sums[0] += values[0];
        self.sums[1] += values[1];
        self.squared_changes += squared_changes;
    }
}

/// Measures one trial, or two on the same dice. If `watch` stops it, it covers the numbers that all had finished.
pub(crate) fn tally<G: Lasting>(trials: &[&Trial<G>], watch: &Watch) -> Result<Tally, Refusal> {
    let fights = trials[0]
        .settings
        .size(trials[0].start.cast.len(), trials.len())?;
    let empty = Tally::new(trials);
    let parts = share_out(fights, trials, watch, |numbers| {
        let mut runners: Vec<_> = trials
            .iter()
            .map(|trial| Runner::new(trial, watch))
            .collect();
        let mut tally = empty.clone();
        for number in numbers {
            let mut played = runners.iter_mut().map(|runner| runner.play(number));
            let outcomes = [played.next().flatten(), played.next().flatten()];
            if outcomes[..trials.len()].iter().any(Option::is_none) {
                break;
            }
            tally.record(outcomes);
        }
        tally
    });
    Ok(parts.into_iter().fold(empty, Tally::merge))
}
