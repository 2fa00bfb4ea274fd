//! Asks one question at every combination of some values.

use std::collections::hash_map::Entry;
use std::sync::atomic::Ordering::Relaxed;

use firefight_content::{Encounter, Stocked, restat, with_game};
use firefight_dice::Enumerator;
use firefight_rules::{Combatant, Fight, Id, Options, Refusal, names, refuse};
use rustc_hash::FxHashMap;

use crate::grid::MOST_CELLS;
use crate::question::{attack_columns, attack_measures};
use crate::sim::Watch;
use crate::{Axis, Grid, Question};

/// What a key changes. They are listed from the dearest to redo, which is changed least often.
#[derive(Debug, PartialEq)]
enum Knob {
    /// The file itself: a rule, the distance, or an entry's count or position.
    File {
        entry: Option<usize>,
        path: String,
    },
    /// The stat block of one person, or of each in an entry.
    Stat {
        name: String,
        path: String,
    },
    Option(&'static str),
}

impl Knob {
    fn new<G: Stocked>(encounter: &Encounter, question: &Question, key: &str) -> Result<Self, Refusal> {
        let Some((first, path)) = split(encounter.entry_names::<G>(), key) else {
            let Question::Attack { .. } = question else { return Ok(Self::File { entry: None, path: key.into() }) };
            let found = names::find("option", key, G::OPTIONS.iter().map(|option| option.name))?;
            return Ok(Self::Option(G::OPTIONS[found].name));
        };
        let (path, entries) = (path.to_owned(), encounter.entry_names::<G>());
        Ok(match (first.to_lowercase().as_str(), question) {
            ("rules", _) => Self::File { entry: None, path: format!("rules.{path}") },
            ("attacker", Question::Attack { attacker: name, .. })
            | ("target", Question::Attack { target: name, .. }) => Self::Stat { name: name.clone(), path },
            ("attacker" | "target", _) => refuse!("`{key}` needs an attacker and a target after the file"),
            _ if ["count", "position", "side"].contains(&path.as_str()) => {
                Self::File { entry: Some(names::find("combatant", first, &entries)?), path }
            }
            _ => Self::Stat { name: first.into(), path },
        })
    }
}

/// A key's first part and the rest. A name can have a dot in it.
fn split(names: Vec<String>, key: &str) -> Option<(&str, &str)> {
    let named = names
        .iter()
        .find_map(|name| key.strip_prefix(name.as_str())?.strip_prefix('.').map(|rest| (&key[..name.len()], rest)));
    named.or_else(|| key.split_once('.'))
}

/// Everyone that a name means: one person, or all of "Ganger 1" to "Ganger 4".
fn people<G: Stocked>(fight: &Fight<G>, name: &str) -> Result<Vec<Id>, Refusal> {
    let in_group =
        |who: &Id| names::fold(fight.name_of(*who).trim_end_matches(|c: char| c.is_ascii_digit())) == names::fold(name);
    fight.find(name).map(|who| vec![who]).or_else(|why| {
        Some(fight.ids().filter(in_group).collect::<Vec<_>>()).filter(|group| !group.is_empty()).ok_or(why)
    })
}

/// Some of the axes, taken together.
struct Dial<'a> {
    /// Each with its knob, and how far apart its values are in the grid.
    axes: Vec<(&'a Axis, &'a Knob, usize)>,
}

impl<'a> Dial<'a> {
    /// Every combination: where it puts a cell, and each knob's value.
    fn settings(&self) -> impl Iterator<Item = (usize, Vec<(&'a Knob, &'a str)>)> {
        (0..self.axes.iter().map(|axis| axis.0.values.len()).product()).map(|mut combination: usize| {
            let mut offset = 0;
            let setting = |&(axis, knob, stride): &(&'a Axis, &'a Knob, usize)| {
                let index = combination % axis.values.len();
                combination /= axis.values.len();
                offset += index * stride;
                (knob, axis.values[index].as_str())
            };
            let settings = self.axes.iter().map(setting).collect();
            (offset, settings)
        })
    }
}

pub fn sweep(
    encounter: &Encounter,
    question: &Question,
    axes: Vec<Axis>,
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Refusal> {
    with_game!(encounter.system, G => sweep_in::<G>(encounter, question, axes, most_cells, watch))
}

fn sweep_in<G: Stocked>(
    encounter: &Encounter,
    question: &Question,
    axes: Vec<Axis>,
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Refusal> {
    let (cells, most) = (
        axes.iter().fold(1u128, |cells, axis| cells.saturating_mul(axis.values.len() as u128)),
        most_cells.unwrap_or(MOST_CELLS),
    );
    if cells > most as u128 {
        refuse!("that is {cells} cells, past the limit of {most}");
    }
    let knobs: Vec<Knob> =
        axes.iter().map(|axis| Knob::new::<G>(encounter, question, &axis.key)).collect::<Result<_, _>>()?;
    if let Some(twice) = (1..knobs.len()).find(|&index| knobs[..index].contains(&knobs[index])) {
        refuse!("`{}` is varied twice", axes[twice].key);
    }
    let stride = |index: usize| axes[index + 1..].iter().map(|axis| axis.values.len()).product();
    let dial = |wanted: fn(&Knob) -> bool| Dial {
        axes: (0..axes.len())
            .filter(|&index| wanted(&knobs[index]))
            .map(|index| (&axes[index], &knobs[index], stride(index)))
            .collect(),
    };
    let (files, stats, options) = (
        dial(|knob| matches!(knob, Knob::File { .. })),
        dial(|knob| matches!(knob, Knob::Stat { .. })),
        dial(|knob| matches!(knob, Knob::Option(_))),
    );

    let build = |settings: &[(&Knob, &str)]| -> Result<Fight<G>, Refusal> {
        let mut edited = std::borrow::Cow::Borrowed(encounter);
        for (knob, value) in settings {
            if let Knob::File { entry, path } = knob {
                edited.to_mut().set(*entry, path, value)?;
            }
        }
        Ok(edited.fight::<G>()?)
    };
    // Ranges rise, so the last cell has the largest cast, and is the likeliest to be past a limit.
    let last: Vec<_> =
        files.axes.iter().filter_map(|&(axis, knob, _)| Some((knob, axis.values.last()?.as_str()))).collect();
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
    let (mut largest, mut enumerator) = (files.axes.is_empty().then_some(largest), Enumerator::default());
    let variants: Vec<(usize, Options)> = match &question {
        Question::Attack { options: base, .. } => {
            options.settings().map(|(offset, settings)| (offset, with_options(base, &settings))).collect()
        }
        Question::Fight(_) => Vec::new(),
    };

    'cells: for (file_offset, settings) in files.settings() {
        let mut fight = largest.take().map_or_else(|| build(&settings), Ok)?;
        let mut recaster = Recaster::new(&fight, &stats)?;
        let duel = match &question {
            Question::Attack { attacker, target, .. } => Some((fight.find(attacker)?, fight.find(target)?)),
            Question::Fight(_) => None,
        };
        for (stat_offset, settings) in stats.settings() {
            if watch.stop.load(Relaxed) {
                break 'cells;
            }
            recaster.apply(&mut fight, &settings)?;
            let Some((attacker, target)) = duel else {
                grid.note(file_offset + stat_offset, question.answer(&fight, watch)?);
                continue;
            };
            for (offset, options) in variants.iter().take_while(|_| !watch.stop.load(Relaxed)) {
                let attack = fight.declare(attacker, &[target], options)?;
                match fight.allows(&attack) {
                    Ok(()) => {
                        grid.rows[file_offset + stat_offset + offset] =
                            attack_measures(&fight, &attack, &mut enumerator)
                    }
                    Err(why) => drop(grid.refusal.get_or_insert(why)),
                }
            }
        }
    }
    match &question {
        Question::Attack { .. } => grid.columns = attack_columns::<G>(),
        Question::Fight(settings) => grid.fights = settings.fights,
    }
    match grid.refusal.clone().filter(|_| grid.rows.iter().all(Vec::is_empty)) {
        Some(why) => Err(why),
        None => Ok(Grid { axes, ..grid }),
    }
}

fn title<G: Stocked>(fight: &Fight<G>, question: &Question) -> Result<String, Refusal> {
    let Question::Attack { attacker, target, options } = question else { return Ok(fight.name.clone()) };
    Ok(format!("{} attacks {} {options}", fight.name_of(fight.find(attacker)?), fight.name_of(fight.find(target)?))
        .trim()
        .into())
}

fn with_options(base: &Options, settings: &[(&Knob, &str)]) -> Options {
    let mut options = base.clone();
    for (knob, value) in settings {
        if let Knob::Option(name) = knob {
            options.set(name, value);
        }
    }
    options
}

impl Grid {
    /// Fills in a simulated cell. Its players, and so its measures, may differ from another's.
    fn note(&mut self, cell: usize, measures: Vec<(String, crate::Estimate)>) {
        for (name, estimate) in measures {
            let column = self.columns.iter().position(|known| *known == name).unwrap_or_else(|| {
                self.columns.push(name);
                self.columns.len() - 1
            });
            let row = &mut self.rows[cell];
            row.resize(row.len().max(column + 1), 0.0);
            row[column] = estimate.p;
        }
    }
}

/// Paths, each with its value.
type Changes<'a> = Vec<(&'a str, &'a str)>;

/// Changes stat blocks, checking each variant of a person only once.
struct Recaster<'a, G: Stocked> {
    /// Each person that is varied, as they began, with the stat axes that touch them.
    people: Vec<(Id, Combatant<G>, Vec<usize>)>,
    variants: FxHashMap<(Id, Changes<'a>), Combatant<G>>,
}

impl<'a, G: Stocked> Recaster<'a, G> {
    fn new(fight: &Fight<G>, stats: &Dial) -> Result<Self, Refusal> {
        let mut touched: std::collections::BTreeMap<Id, Vec<usize>> = Default::default();
        for (index, (_, knob, _)) in stats.axes.iter().enumerate() {
            if let Knob::Stat { name, .. } = knob {
                people(fight, name)?.into_iter().for_each(|who| touched.entry(who).or_default().push(index));
            }
        }
        let people = touched.into_iter().map(|(who, axes)| (who, fight.cast[who.index()].clone(), axes)).collect();
        Ok(Self { people, variants: FxHashMap::default() })
    }

    fn apply(&mut self, fight: &mut Fight<G>, settings: &[(&'a Knob, &'a str)]) -> Result<(), Refusal> {
        const MOST_KEPT: usize = 4096;
        if self.variants.len() > MOST_KEPT {
            self.variants.clear();
        }
        for (who, original, axes) in &self.people {
            let change = |&axis: &usize| {
                if let (Knob::Stat { path, .. }, value) = settings[axis] { Some((path.as_str(), value)) } else { None }
            };
            let variant = match self.variants.entry((*who, axes.iter().filter_map(change).collect())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let variant = restat(&*fight.rules, original, &new.key().1)?;
                    new.insert(variant)
                }
            };
            fight.recast(*who, variant.clone())?;
        }
        Ok(())
    }
}
