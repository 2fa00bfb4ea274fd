//! The light, the air and the barriers.

use serde::{Deserialize, Serialize};

use super::rules::{BarrierTie, Rules};
use crate::limits::{self, within};
use crate::notation::{is_default, words};
use crate::shadowrun::{DamageCode, Track};
use crate::{Defect, Refusal, names, weather};

const MOST_BARRIERS: usize = 100;

words! { Build "build" { Plain "plain", Thin "thin", Reinforced "reinforced" } }

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub air: Option<String>,
    /// The side that lies in wait when the fight begins.
    #[serde(skip_serializing_if = "is_default")]
    pub ambush: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub barrier: Vec<Barrier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub name: String,
    /// As `--through` takes it.
    pub material: String,
    /// What is left of it. Soft cover has none.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "within::<0, 400, _, _>"
    )]
    pub rating: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holed: bool,
}

/// Cover as an attack meets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shelter {
    #[default]
    None,
    /// The attacker aims at what shows.
    Partial,
    /// The attacker fires blind, through it. Hard cover has a Barrier Rating, and soft cover none.
    Behind { rating: Option<i16> },
}

impl Shelter {
    #[inline]
    pub(super) fn behind(barrier: Option<&Barrier>) -> Self {
        Self::Behind {
            rating: barrier
                .and_then(|barrier| barrier.rating)
                .map(|rating| rating as i16),
        }
    }
}

impl Barrier {
    /// All that a new barrier can be made of.
    pub(super) fn materials(rules: &Rules) -> impl Iterator<Item = String> {
        let builds = |stuff: &String| {
            [
                stuff.clone(),
                format!("{stuff}:thin"),
                format!("{stuff}:reinforced"),
            ]
        };
        ["soft".into()]
            .into_iter()
            .chain(rules.materials.keys().flat_map(builds))
    }
    /// From `plywood`, `steel:thin`, `concrete:reinforced`, a number or `soft`.
    pub(super) fn new(rules: &Rules, name: Option<&str>, material: &str) -> Result<Self, Refusal> {
        let (stuff, build) = material.split_once(':').unwrap_or((material, "plain"));
        let known = || rules.materials.keys().map(String::as_str).chain(["soft"]);
        let (stuff, rating) = if stuff.trim().starts_with(|c: char| c.is_ascii_digit()) {
            (
                stuff.trim(),
                Some(limits::number(stuff, 0, limits::RATING)?),
            )
        } else {
            let found = names::find("material", stuff, known())?;
            (
                known().nth(found).unwrap_or(stuff),
                rules
                    .materials
                    .get_index(found)
                    .map(|(_, &rating)| rating.into()),
            )
        };
        let (material, rating) = match build.parse()? {
            Build::Plain => (stuff.into(), rating),
            Build::Thin => (
                format!("{stuff}:thin"),
                rating.map(|rating| rating / rules.barrier.thin_divisor),
            ),
            Build::Reinforced => (
                format!("{stuff}:reinforced"),
                rating.map(|rating| rating * rules.barrier.reinforced_factor),
            ),
        };
        Ok(Self {
            name: name.map_or_else(|| material.clone(), Into::into),
            material,
            rating,
            holed: false,
        })
    }

    /// An attack of more than half the rating weakens it, and of more than all of it holes it. This
    /// goes by the base Power, not the staged one.
    pub(super) fn wear(&mut self, rules: &Rules, code: DamageCode, is_edged: bool) {
        let Some(rating) = self.rating else { return };
        let rating_met = barrier_rating_against(rules, rating, code, is_edged);
        if code.power > rating_met / 2 {
            self.rating = Some((rating - rules.barrier.wear).max(0));
            self.holed |= code.power > rating_met;
        }
    }
}

/// A barrier counts double against Stun damage and edged weapons.
#[inline]
pub(super) fn barrier_rating_against(
    rules: &Rules,
    rating: i32,
    code: DamageCode,
    is_edged: bool,
) -> i32 {
    if is_edged || code.track == Track::Stun {
        rating * rules.barrier.stun_or_edge_factor
    } else {
        rating
    }
}

#[inline]
pub(super) fn barrier_stops(rules: &Rules, rating: i32, power: i32) -> bool {
    power < rating || (power == rating && rules.barrier_tie == BarrierTie::Stops)
}

impl Scene {
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<(), Defect> {
        let row = |name: &str| {
            Ok(rules
                .visibility_row(name)?
                .and_then(|row| rules.visibility.keys().nth(row)))
        };
        weather::respell("light", &mut self.light, row)?;
        weather::respell("air", &mut self.air, row)?;
        limits::check_count("barrier", self.barrier.len(), MOST_BARRIERS)?;
        names::check_distinct(self.barrier.iter().map(|barrier| &barrier.name), |index| {
            format!("barrier.{index}")
        })?;
        for (index, barrier) in self.barrier.iter_mut().enumerate() {
            let fresh = Barrier::new(rules, Some(&barrier.name), &barrier.material)
                .map_err(|why| Defect::new(format!("barrier.{index}.material"), why))?;
            *barrier = Barrier {
                rating: barrier.rating.or(fresh.rating),
                holed: barrier.holed,
                ..fresh
            };
        }
        Ok(())
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, Refusal> {
        names::find(
            "barrier",
            name,
            self.barrier.iter().map(|barrier| &barrier.name),
        )
    }

    pub(super) fn barrier_names(&self) -> impl Iterator<Item = String> {
        self.barrier.iter().map(|barrier| barrier.name.clone())
    }

    /// The barrier whose whole name this is.
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.barrier
            .iter()
            .position(|barrier| names::fold(&barrier.name) == names::fold(name))
    }

    /// Puts up a barrier, in place of any of the same name.
    pub(super) fn put_up(&mut self, barrier: Barrier) {
        match self.index_of(&barrier.name) {
            Some(index) => self.barrier[index] = barrier,
            None => self.barrier.push(barrier),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.barrier.len() < MOST_BARRIERS
    }
}
