//! Changing stat blocks from cell to cell, and reading each variant of a person only once.

use std::collections::BTreeMap;

use firefight_content::{Change, Playable, restat};
use firefight_rules::{Combatant, Fight, Id, names};
use rustc_hash::FxHashMap;

use super::key::StatKey;
use super::plan::{AxisGroup, Combination};
use crate::Error;

/// The variants that are kept, among all who are varied.
const MOST_KEPT: usize = 4096;

pub(super) struct Recaster<'a, G: Playable> {
    people: BTreeMap<Id, Varied<'a, G>>,
    kept: usize,
}

struct Varied<'a, G: Playable> {
    original: Combatant<G>,
    /// Those of the group's axes that touch this person.
    axes: Vec<usize>,
    variants: FxHashMap<Vec<Change<'a>>, Combatant<G>>,
}

impl<'a, G: Playable> Recaster<'a, G> {
    pub fn new(fight: &Fight<G>, stats: &AxisGroup<StatKey>) -> Result<Self, Error> {
        let mut people = BTreeMap::new();
        for (index, key) in stats.keys().enumerate() {
            for who in everyone_called(fight, &key.name)? {
                let varied = people.entry(who).or_insert_with(|| Varied {
                    original: fight.combatant(who).clone(),
                    axes: Vec::new(),
                    variants: FxHashMap::default(),
                });
                varied.axes.push(index);
            }
        }
        Ok(Self { people, kept: 0 })
    }

    pub fn apply(
        &mut self,
        fight: &mut Fight<G>,
        combination: &Combination<'a, StatKey>,
    ) -> Result<(), Error> {
        if self.kept > MOST_KEPT {
            self.people
                .values_mut()
                .for_each(|one| one.variants.clear());
            self.kept = 0;
        }
        let change = |&axis: &usize| Change {
            path: &combination.values[axis].key.path,
            text: combination.values[axis].value,
        };
        for (&who, varied) in &mut self.people {
            let changes: Vec<Change> = varied.axes.iter().map(change).collect();
            if !varied.variants.contains_key(&changes) {
                let variant = restat(&**fight.rules(), &varied.original, &changes)?;
                varied.variants.insert(changes.clone(), variant);
                self.kept += 1;
            }
            let variant = varied.variants[&changes].clone();
            fight
                .recast(who, variant)
                .map_err(firefight_content::Problems::from)?;
        }
        Ok(())
    }
}

/// One person, or all of "Ganger 1" to "Ganger 4".
fn everyone_called<G: Playable>(fight: &Fight<G>, name: &str) -> Result<Vec<Id>, Error> {
    let is_in_group = |&who: &Id| {
        let numbered = fight.name_of(who);
        names::fold(numbered.trim_end_matches(|c: char| c.is_ascii_digit())) == names::fold(name)
    };
    match fight.find(name) {
        Ok(who) => Ok(vec![who]),
        Err(_) if fight.ids().any(|who| is_in_group(&who)) => {
            Ok(fight.ids().filter(is_in_group).collect())
        }
        Err(why) => Err(why.into()),
    }
}
