//! The light, the air and the barriers.

use serde::{Deserialize, Serialize};

use super::damage::{DamageCode, Track};
use super::rules::{BarrierTie, Rules};
use crate::limits::{self, within};
use crate::notation::{is_default, words};
use crate::{Defect, Refusal, names};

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

impl Barrier {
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

    /// The rating that this attack meets.
    pub(super) fn against(&self, rules: &Rules, code: DamageCode, edged: bool) -> Option<i32> {
        let factor = if edged || code.track == Track::Stun {
            rules.barrier.stun_or_edge_factor
        } else {
            1
        };
        self.rating.map(|rating| rating * factor)
    }

    /// Wear goes by the base Power, not the staged one.
    pub(super) fn wear(&mut self, rules: &Rules, code: DamageCode, edged: bool) {
        let Some(figure) = self
            .against(rules, code, edged)
            .filter(|figure| code.power > figure / 2)
        else {
            return;
        };
        self.rating = self
            .rating
            .map(|rating| (rating - rules.barrier.wear).max(0));
        self.holed |= code.power > figure;
    }
}

pub(super) fn stops(rules: &Rules, rating: i32, power: i32) -> bool {
    power < rating || (power == rating && rules.barrier_tie == BarrierTie::Stops)
}

impl Scene {
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<(), Defect> {
        for (key, name) in [("light", &mut self.light), ("air", &mut self.air)] {
            let row = name
                .as_deref()
                .map(|name| rules.visibility_row(name))
                .transpose()
                .map_err(|why| Defect::new(key, why))?;
            *name = row
                .flatten()
                .and_then(|row| rules.visibility.keys().nth(row).cloned());
        }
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

    /// Puts up a barrier, in place of any of the same name.
    pub(super) fn put_up(&mut self, barrier: Barrier) {
        match self
            .barrier
            .iter()
            .position(|other| names::fold(&other.name) == names::fold(&barrier.name))
        {
            Some(index) => self.barrier[index] = barrier,
            None => self.barrier.push(barrier),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.barrier.len() < MOST_BARRIERS
    }
}
