//! What each key of a sweep changes, and how to change it cheaply.

use std::collections::hash_map::Entry;

use firefight_content::{Encounter, Playable, restat};
use firefight_rules::{Combatant, Fight, Id, Refusal, names, refuse};
use rustc_hash::FxHashMap;

use crate::{Axis, Subject};

/// What a key changes. They are listed from the dearest to redo, which is changed least often.
#[derive(Debug, PartialEq)]
pub(crate) enum SweepKey {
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

impl SweepKey {
    pub fn new<G: Playable>(
        encounter: &Encounter,
        question: &Subject,
        key: &str,
    ) -> Result<Self, Refusal> {
        let Some((first, path)) = split(encounter.entry_names::<G>(), key) else {
            let Subject::Attack { .. } = question else {
                return Ok(Self::File {
                    entry: None,
                    path: key.into(),
                });
            };
            let found = names::find("option", key, G::OPTIONS.iter().map(|option| option.name))?;
            return Ok(Self::Option(G::OPTIONS[found].name));
        };
        let (path, entries) = (path.to_owned(), encounter.entry_names::<G>());
        Ok(match (first.to_lowercase().as_str(), question) {
            ("rules", _) => Self::File {
                entry: None,
                path: format!("rules.{path}"),
            },
            ("attacker", Subject::Attack { attacker: name, .. })
            | ("target", Subject::Attack { target: name, .. }) => Self::Stat {
                name: name.clone(),
                path,
            },
            ("attacker" | "target", _) => {
                refuse!("`{key}` needs an attacker and a target after the file")
            }
            _ if ["count", "position", "side"].contains(&path.as_str()) => Self::File {
                entry: Some(names::find("combatant", first, &entries)?),
                path,
            },
            _ => Self::Stat {
                name: first.into(),
                path,
            },
        })
    }
}

/// A key's first part and the rest. A name can have a dot in it.
fn split(names: Vec<String>, key: &str) -> Option<(&str, &str)> {
    let named = names.iter().find_map(|name| {
        key.strip_prefix(name.as_str())?
            .strip_prefix('.')
            .map(|rest| (&key[..name.len()], rest))
    });
    named.or_else(|| key.split_once('.'))
}

/// Everyone that a name means: one person, or all of "Ganger 1" to "Ganger 4".
fn people<G: Playable>(fight: &Fight<G>, name: &str) -> Result<Vec<Id>, Refusal> {
    let in_group = |who: &Id| {
        names::fold(
            fight
                .name_of(*who)
                .trim_end_matches(|c: char| c.is_ascii_digit()),
        ) == names::fold(name)
    };
    fight.find(name).map(|who| vec![who]).or_else(|why| {
        Some(fight.ids().filter(in_group).collect::<Vec<_>>())
            .filter(|group| !group.is_empty())
            .ok_or(why)
    })
}

/// Some of the axes, taken together.
pub(crate) struct AxisGroup<'a> {
    /// Each with its knob, and how far apart its values are in the grid.
    pub axes: Vec<(&'a Axis, &'a SweepKey, usize)>,
}

impl<'a> AxisGroup<'a> {
    pub fn len(&self) -> usize {
        self.axes.iter().map(|axis| axis.0.values.len()).product()
    }

    /// Every combination: where it puts a cell, and each knob's value.
    pub fn settings(&self) -> impl Iterator<Item = (usize, Vec<(&'a SweepKey, &'a str)>)> {
        (0..self.len()).map(|mut combination: usize| {
            let mut offset = 0;
            let setting = |&(axis, knob, stride): &(&'a Axis, &'a SweepKey, usize)| {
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

/// Paths, each with its value.
type Changes<'a> = Vec<(&'a str, &'a str)>;

/// Changes stat blocks, checking each variant of a person only once.
pub(crate) struct Recaster<'a, G: Playable> {
    /// Each person that is varied, as they began, with the stat axes that touch them.
    people: Vec<(Id, Combatant<G>, Vec<usize>)>,
    variants: FxHashMap<(Id, Changes<'a>), Combatant<G>>,
}

impl<'a, G: Playable> Recaster<'a, G> {
    pub fn new(fight: &Fight<G>, stats: &AxisGroup) -> Result<Self, Refusal> {
        let mut touched: std::collections::BTreeMap<Id, Vec<usize>> = Default::default();
        for (index, (_, knob, _)) in stats.axes.iter().enumerate() {
            if let SweepKey::Stat { name, .. } = knob {
                people(fight, name)?
                    .into_iter()
                    .for_each(|who| touched.entry(who).or_default().push(index));
            }
        }
        let people = touched
            .into_iter()
            .map(|(who, axes)| (who, fight.cast[who.index()].clone(), axes))
            .collect();
        Ok(Self {
            people,
            variants: FxHashMap::default(),
        })
    }

    pub fn apply(
        &mut self,
        fight: &mut Fight<G>,
        settings: &[(&'a SweepKey, &'a str)],
    ) -> Result<(), Refusal> {
        const MOST_KEPT: usize = 4096;
        if self.variants.len() > MOST_KEPT {
            self.variants.clear();
        }
        for (who, original, axes) in &self.people {
            let change = |&axis: &usize| {
                if let (SweepKey::Stat { path, .. }, value) = settings[axis] {
                    Some((path.as_str(), value))
                } else {
                    None
                }
            };
            let variant = match self
                .variants
                .entry((*who, axes.iter().filter_map(change).collect()))
            {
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
