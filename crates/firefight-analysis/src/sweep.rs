//! Asks one question at every combination of some values.

use std::ops::Range;

use firefight_content::{Encounter, Playable, with_game};
use firefight_dice::Enumerator;
use firefight_rules::{Fight, Id, Options, Refusal, refuse};

use crate::grid::MOST_CELLS;
use crate::sim::Watch;
use crate::subject::{attack_columns, attack_measures};
use crate::sweep_key::{AxisGroup, Recaster, SweepKey};
use crate::{Axis, Grid, Subject};

pub fn sweep(
    encounter: &Encounter,
    question: &Subject,
    axes: Vec<Axis>,
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Refusal> {
    with_game!(encounter.system, G => sweep_in::<G>(encounter, question, axes, most_cells, watch))
}

fn sweep_in<G: Playable>(
    encounter: &Encounter,
    question: &Subject,
    axes: Vec<Axis>,
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Refusal> {
    let (cells, most) = (
        axes.iter().fold(1u128, |cells, axis| {
            cells.saturating_mul(axis.values.len() as u128)
        }),
        most_cells.unwrap_or(MOST_CELLS),
    );
    if cells > most as u128 {
        refuse!("that is {cells} cells, past the limit of {most}");
    }
    let knobs: Vec<SweepKey> = axes
        .iter()
        .map(|axis| SweepKey::new::<G>(encounter, question, &axis.key))
        .collect::<Result<_, _>>()?;
    if let Some(twice) = (1..knobs.len()).find(|&index| knobs[..index].contains(&knobs[index])) {
        refuse!("`{}` is varied twice", axes[twice].key);
    }
    let stride = |index: usize| {
        axes[index + 1..]
            .iter()
            .map(|axis| axis.values.len())
            .product()
    };
    let dial = |wanted: fn(&SweepKey) -> bool| AxisGroup {
        axes: (0..axes.len())
            .filter(|&index| wanted(&knobs[index]))
            .map(|index| (&axes[index], &knobs[index], stride(index)))
            .collect(),
    };
    let (files, stats, options) = (
        dial(|knob| matches!(knob, SweepKey::File { .. })),
        dial(|knob| matches!(knob, SweepKey::Stat { .. })),
        dial(|knob| matches!(knob, SweepKey::Option(_))),
    );

    let build = |settings: &[(&SweepKey, &str)]| -> Result<Fight<G>, Refusal> {
        let mut edited = std::borrow::Cow::Borrowed(encounter);
        for (knob, value) in settings {
            if let SweepKey::File { entry, path } = knob {
                edited.to_mut().set(*entry, path, value)?;
            }
        }
        Ok(edited.fight::<G>()?)
    };
    // Ranges rise, so the last cell has the largest cast, and is the likeliest to be past a limit.
    let last: Vec<_> = files
        .axes
        .iter()
        .filter_map(|&(axis, knob, _)| Some((knob, axis.values.last()?.as_str())))
        .collect();
    let largest = build(&last)?;
    let question = question.sized(largest.cast.len(), cells as usize, watch)?;
    let mut grid = Grid {
        title: title(&largest, &question)?,
        axes: Vec::new(),
        columns: Vec::new(),
        rows: vec![Vec::new(); cells as usize],
        refusal: None,
        fights: None,
    };
    let mut largest = files.axes.is_empty().then_some(largest);
    let variants: Vec<(usize, Options)> = match &question {
        Subject::Attack { options: base, .. } => options
            .settings()
            .map(|(offset, settings)| (offset, with_options(base, &settings)))
            .collect(),
        Subject::Fight(_) => Vec::new(),
    };

    for (file_offset, settings) in files.settings().take_while(|_| !watch.is_stopped()) {
        let mut fight = largest.take().map_or_else(|| build(&settings), Ok)?;
        if let Subject::Attack {
            attacker, target, ..
        } = &question
        {
            let duel = Duel {
                people: [fight.find(attacker)?, fight.find(target)?],
                stats: &stats,
                variants: &variants,
            };
            for (offset, measures) in duel.on_all_cores(&fight, watch)? {
                match measures {
                    Ok(measures) => grid.rows[file_offset + offset] = measures,
                    Err(why) => drop(grid.refusal.get_or_insert(why)),
                }
            }
            continue;
        }
        let mut recaster = Recaster::new(&fight, &stats)?;
        for (stat_offset, settings) in stats.settings().take_while(|_| !watch.is_stopped()) {
            recaster.apply(&mut fight, &settings)?;
            grid.note(file_offset + stat_offset, question.answer(&fight, watch)?);
        }
    }
    match &question {
        Subject::Attack { .. } => grid.columns = attack_columns::<G>(),
        Subject::Fight(settings) => grid.fights = settings.fights,
    }
    match grid
        .refusal
        .clone()
        .filter(|_| grid.rows.iter().all(Vec::is_empty))
    {
        Some(why) => Err(why),
        None => Ok(Grid { axes, ..grid }),
    }
}

/// One attack, at every setting of the stats and the options.
struct Duel<'a> {
    people: [Id; 2],
    stats: &'a AxisGroup<'a>,
    variants: &'a [(usize, Options)],
}

/// Each cell's offset, with its measures or the reason that the rules forbid it.
type Cells = Vec<(usize, Result<Vec<f64>, Refusal>)>;

impl Duel<'_> {
    fn on_all_cores<G: Playable>(&self, fight: &Fight<G>, watch: &Watch) -> Result<Cells, Refusal> {
        // A thread costs about as much to start as this many cells.
        const FEWEST_CELLS: usize = 64;
        let settings = self.stats.len();
        let threads = crate::sim::cores()
            .min(settings * self.variants.len() / FEWEST_CELLS)
            .clamp(1, settings);
        let part = |thread: usize| {
            self.cells(
                fight.clone(),
                settings * thread / threads..settings * (thread + 1) / threads,
                watch,
            )
        };
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads)
                .map(|thread| scope.spawn(move || part(thread)))
                .collect();
            let mut cells = part(0)?;
            for other in others {
                cells.append(&mut other.join().expect("the rules do not panic")?);
            }
            Ok(cells)
        })
    }

    fn cells<G: Playable>(
        &self,
        mut fight: Fight<G>,
        part: Range<usize>,
        watch: &Watch,
    ) -> Result<Cells, Refusal> {
        let (mut recaster, mut enumerator, mut cells) = (
            Recaster::new(&fight, self.stats)?,
            Enumerator::default(),
            Vec::new(),
        );
        for (stat_offset, settings) in self.stats.settings().take(part.end).skip(part.start) {
            recaster.apply(&mut fight, &settings)?;
            for (offset, options) in self.variants {
                if watch.is_stopped() {
                    return Ok(cells);
                }
                let attack = fight.declare(self.people[0], &self.people[1..], options)?;
                cells.push((
                    stat_offset + offset,
                    fight
                        .allows(&attack)
                        .map(|()| attack_measures(&fight, &attack, &mut enumerator)),
                ));
            }
        }
        Ok(cells)
    }
}

fn title<G: Playable>(fight: &Fight<G>, question: &Subject) -> Result<String, Refusal> {
    let Subject::Attack {
        attacker,
        target,
        options,
    } = question
    else {
        return Ok(fight.name.clone());
    };
    Ok(format!(
        "{} attacks {} {options}",
        fight.name_of(fight.find(attacker)?),
        fight.name_of(fight.find(target)?)
    )
    .trim()
    .into())
}

fn with_options(base: &Options, settings: &[(&SweepKey, &str)]) -> Options {
    let mut options = base.clone();
    for (knob, value) in settings {
        if let SweepKey::Option(name) = knob {
            options.set(name, value);
        }
    }
    options
}

impl Grid {
    /// Fills in a simulated cell. Its players, and so its measures, may differ from another's.
    fn note(&mut self, cell: usize, measures: Vec<(String, f64)>) {
        for (name, value) in measures {
            let column = self
                .columns
                .iter()
                .position(|known| *known == name)
                .unwrap_or_else(|| {
                    self.columns.push(name);
                    self.columns.len() - 1
                });
            let row = &mut self.rows[cell];
            row.resize(row.len().max(column + 1), 0.0);
            row[column] = value;
        }
    }
}
