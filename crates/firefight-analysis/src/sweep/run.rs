//! Working out every cell.

use std::borrow::Cow;
use std::ops::Range;

use firefight_content::{Encounter, Playable};
use firefight_dice::Enumerator;
use firefight_rules::{Fight, Options, Refusal};
use rayon::prelude::*;

use super::axis::{Axis, MOST_CELLS};
use super::grid::Grid;
use super::key::FileKey;
use super::plan::{Combination, Plan};
use super::recast::Recaster;
use crate::sim::{Settings, Trial, Watch, measures};
use crate::subject::{Duel, attack_measures, attack_values, sized};
use crate::{Error, Subject};

/// Handing work to another thread costs about as much as this many cells of an attack.
const FEWEST_CELLS: usize = 64;

pub(crate) fn run<G: Playable>(
    encounter: &Encounter,
    subject: &Subject,
    axes: &[Axis],
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Error> {
    let cells = count_cells(axes, most_cells.unwrap_or(MOST_CELLS))?;
    let sweep = Sweep {
        encounter,
        plan: Plan::new(encounter, subject, axes)?,
        watch,
    };
    // Ranges rise, so the last cell has the largest cast, and is the likeliest to be past a limit.
    let files = &sweep.plan.files;
    let last = sweep.build::<G>(&files.combination(files.count() - 1))?;
    let mut grid = Grid {
        title: last.name().into(),
        axes: axes.to_vec(),
        columns: Vec::new(),
        rows: vec![Vec::new(); cells],
        refusal: None,
        fights: None,
    };
    match subject {
        Subject::Fight(settings) => sweep.fights(last, *settings, &mut grid)?,
        Subject::Attack {
            attacker,
            target,
            options,
        } => {
            let duel_in = |fight: &Fight<G>| Duel::find(fight, attacker, target, options);
            grid.title = title(&last, &duel_in(&last)?);
            grid.columns = attack_measures::<G>();
            sweep.each_fight(last, |fight, offset| {
                sweep.attacks(&fight, &duel_in(&fight)?, offset, &mut grid)
            })?;
        }
    }
    match &grid.refusal {
        Some(why) if grid.rows.iter().all(Vec::is_empty) => Err(why.clone().into()),
        _ => Ok(grid),
    }
}

fn count_cells(axes: &[Axis], most: usize) -> Result<usize, Error> {
    if let Some(axis) = axes.iter().find(|axis| axis.values.is_empty()) {
        let text = axis.key.clone();
        return Err(Error::NoValues { text });
    }
    let sizes = axes.iter().map(|axis| axis.values.len() as u128);
    match sizes.fold(1, u128::saturating_mul) {
        cells if cells > most as u128 => Err(Error::TooManyCells { cells, most }),
        cells => Ok(cells as usize),
    }
}

fn title<G: Playable>(fight: &Fight<G>, duel: &Duel) -> String {
    let attacker = fight.name_of(duel.attacker);
    let target = fight.name_of(duel.target);
    let title = format!("{attacker} attacks {target} {}", duel.options);
    title.trim().into()
}

struct Sweep<'a> {
    encounter: &'a Encounter,
    plan: Plan<'a>,
    watch: &'a Watch,
}

/// The attack's options at one combination of theirs.
struct OptionSet {
    offset: usize,
    options: Options,
}

struct AttackCell {
    offset: usize,
    /// Its measures, or why the rules forbid it.
    values: Result<Vec<f64>, Refusal>,
}

impl Sweep<'_> {
    fn build<G: Playable>(&self, combination: &Combination<FileKey>) -> Result<Fight<G>, Error> {
        let mut edited = Cow::Borrowed(self.encounter);
        for one in &combination.values {
            edited
                .to_mut()
                .set(one.key.entry, &one.key.path, one.value)?;
        }
        Ok(edited.fight()?)
    }

    /// Visits the fight of each combination of the file's keys, with its offset. The last is built
    /// already.
    fn each_fight<G: Playable>(
        &self,
        last: Fight<G>,
        mut visit: impl FnMut(Fight<G>, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let files = &self.plan.files;
        let earlier = files.combinations().take(files.count() - 1);
        for combination in earlier.take_while(|_| !self.watch.is_stopped()) {
            visit(self.build(&combination)?, combination.offset)?;
        }
        visit(last, files.combination(files.count() - 1).offset)
    }

    fn fights<G: Playable>(
        &self,
        last: Fight<G>,
        settings: Settings,
        grid: &mut Grid,
    ) -> Result<(), Error> {
        let settings = sized(settings, &last, grid.rows.len(), self.watch)?;
        grid.fights = settings.fights;
        self.each_fight(last, |mut fight, offset| {
            let mut recaster = Recaster::new(&fight, &self.plan.stats)?;
            let combinations = self.plan.stats.combinations();
            for stats in combinations.take_while(|_| !self.watch.is_stopped()) {
                recaster.apply(&mut fight, &stats)?;
                let means = measures::means(&Trial::new(&fight, settings)?, self.watch)?;
                grid.fill(offset + stats.offset, means);
            }
            Ok(())
        })
    }

    /// One attack at every combination of the stats and the options. Each thread takes one run of
    /// the stats, so that it keeps what it has worked out.
    fn attacks<G: Playable>(
        &self,
        fight: &Fight<G>,
        duel: &Duel,
        offset: usize,
        grid: &mut Grid,
    ) -> Result<(), Error> {
        let option_sets = self.option_sets(duel.options);
        let stats = self.plan.stats.count();
        let runs = (stats * option_sets.len() / FEWEST_CELLS)
            .min(rayon::current_num_threads())
            .clamp(1, stats);
        let run = |index: usize| {
            let numbers = stats * index / runs..stats * (index + 1) / runs;
            self.attack_cells(fight.clone(), duel, numbers, &option_sets)
        };
        let found: Vec<_> = (0..runs).into_par_iter().map(run).collect();
        for cells in found {
            for cell in cells? {
                match cell.values {
                    Ok(values) => grid.rows[offset + cell.offset] = values,
                    Err(why) => drop(grid.refusal.get_or_insert(why)),
                }
            }
        }
        Ok(())
    }

    fn option_sets(&self, given: &Options) -> Vec<OptionSet> {
        let option_set = |combination: Combination<&str>| {
            let mut options = given.clone();
            for one in &combination.values {
                options.set(one.key, one.value);
            }
            let offset = combination.offset;
            OptionSet { offset, options }
        };
        self.plan.options.combinations().map(option_set).collect()
    }

    fn attack_cells<G: Playable>(
        &self,
        mut fight: Fight<G>,
        duel: &Duel,
        stat_numbers: Range<usize>,
        option_sets: &[OptionSet],
    ) -> Result<Vec<AttackCell>, Error> {
        let mut recaster = Recaster::new(&fight, &self.plan.stats)?;
        let mut enumerator = Enumerator::default();
        let mut cells = Vec::with_capacity(stat_numbers.len() * option_sets.len());
        for number in stat_numbers.take_while(|_| !self.watch.is_stopped()) {
            let stats = self.plan.stats.combination(number);
            recaster.apply(&mut fight, &stats)?;
            for set in option_sets.iter().take_while(|_| !self.watch.is_stopped()) {
                let attack = fight.declare(duel.attacker, &[duel.target], &set.options)?;
                let allowed = fight.allows(&attack);
                cells.push(AttackCell {
                    offset: stats.offset + set.offset,
                    values: allowed.map(|()| attack_values(&fight, &attack, &mut enumerator)),
                });
            }
        }
        Ok(cells)
    }
}
