//! The tables and switches, as the rules file has them.

use std::fmt::{self, Display};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::body::{Body, BodyTables, Effect, Location, Region};
use crate::limits::{DISTANCE, positive, rating, within};
use crate::notation::words;
use crate::{Defect, Refusal, names};

words! { MeleeAttribute "attribute" { Agility "agility", Strength "strength" } }
words! { Multipliers "multiplier rule" { Multiply "multiply", Highest "highest" } }
words! { DamRule "DAM rule" { Penetrating "penetrating", Rolled "rolled" } }
words! { AutofireLocation "location rule" { Each "each", Once "once" } }
words! { SprayHits "spray rule" { One "one", PerTen "per_ten" } }
words! { ExtraActions "action rule" { All "all", Escalating "escalating" } }

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub melee_attribute: MeleeAttribute,
    pub blunt_at_half: bool,
    pub multipliers: Multipliers,
    pub dam: DamRule,
    pub autofire_location: AutofireLocation,
    pub spray_hits: SprayHits,
    pub extra_actions: ExtraActions,
    #[serde(default)]
    pub ties: crate::Ties,
    pub attack: AttackRules,
    pub automatic: Automatic,
    pub melee: Melee,
    pub life: Life,
    pub difficulty: IndexMap<String, i32>,
    pub grenade: Grenade,
    pub turn: TurnRules,
    pub range: Range,
    pub steps: Steps,
    pub multiplier: IndexMap<String, f64>,
    pub locations: IndexMap<String, Location>,
    pub region: Vec<Region>,
    pub effect: Vec<Effect>,
    /// The last four, with their names resolved.
    #[serde(skip)]
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRules {
    #[serde(deserialize_with = "rating")]
    pub extraordinary_by: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub extraordinary_factor: i32,
    #[serde(deserialize_with = "positive")]
    pub usual_region: i32,
    pub least_defense: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Automatic {
    #[serde(deserialize_with = "within::<2, 100, _, _>")]
    pub burst_rounds: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub burst_factor: i32,
    #[serde(deserialize_with = "positive")]
    pub bursts_a_turn: i32,
    #[serde(deserialize_with = "within::<5, 100, _, _>")]
    pub rounds_a_hit: i32,
    #[serde(deserialize_with = "positive")]
    pub most_rounds: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub autofire_factor: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub spray_factor: i32,
    pub spray_difficulty: i32,
    #[serde(deserialize_with = "rating")]
    pub spray_feet: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Melee {
    pub one_hand: i32,
    pub two_hands: i32,
    pub punch: i32,
    pub kick: i32,
    pub kick_to_hit: i32,
    #[serde(deserialize_with = "rating")]
    pub least_damage: i32,
    #[serde(deserialize_with = "rating")]
    pub bare_multiplier: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    #[serde(deserialize_with = "rating")]
    pub blunt_trauma: i32,
    #[serde(deserialize_with = "positive")]
    pub wounded_percent: i32,
    #[serde(deserialize_with = "within::<1, 8, _, _>")]
    pub dead_factor: i32,
    #[serde(deserialize_with = "rating")]
    pub bleeding: i32,
    #[serde(deserialize_with = "positive")]
    pub dying_turns: i32,
    pub dying_difficulty: i32,
    pub dying_rise: i32,
    pub first_aid: i32,
    #[serde(deserialize_with = "positive")]
    pub hours_per_point: i32,
    #[serde(deserialize_with = "rating")]
    pub plot_points: i32,
    #[serde(deserialize_with = "rating")]
    pub most_plot_points: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grenade {
    #[serde(deserialize_with = "rating")]
    pub feet_per_point_missed: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnRules {
    #[serde(deserialize_with = "positive")]
    pub walk_feet: i32,
    #[serde(deserialize_with = "positive")]
    pub hustle_feet: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub rate_of_fire: i32,
    pub all_out: i32,
    #[serde(deserialize_with = "positive")]
    pub abreast_feet: i32,
    #[serde(deserialize_with = "within::<1, 1000, _, _>")]
    pub most_turns: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub point_blank: PointBlank,
    pub bands: Vec<Band>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointBlank {
    #[serde(deserialize_with = "within::<0, DISTANCE, _, _>")]
    pub feet: i32,
    pub difficulty: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub name: String,
    #[serde(deserialize_with = "rating")]
    pub difficulty: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub cover: IndexMap<String, i32>,
    pub light: IndexMap<String, i32>,
    pub air: IndexMap<String, i32>,
    pub target: TargetSteps,
    pub attacker: AttackerSteps,
    pub aim: Aim,
    pub exact_location: IndexMap<String, i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetSteps {
    pub unaware: i32,
    pub prone: i32,
    pub hustling: i32,
    pub running: i32,
    pub dodging: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackerSteps {
    pub hustling: i32,
    pub running: i32,
    pub braced: i32,
    pub off_hand: i32,
    pub extra_action: i32,
    pub wounded: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub per_turn: i32,
    pub most: i32,
}

/// How far off a shot's target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeBand {
    PointBlank,
    /// One of `range.bands`.
    Band(u8),
}

impl Rules {
    pub(super) fn check(&self) -> Result<(), Defect> {
        if !(1..=20).contains(&self.range.bands.len()) {
            return Err(Defect::new(
                "range.bands",
                "there must be from 1 to 20 bands",
            ));
        }
        let regions = self.region.len();
        if self.attack.usual_region as usize > regions && regions > 0 {
            return Err(Defect::new(
                "attack.usual_region",
                format!("there are only {regions} regions"),
            ));
        }
        crate::limits::check_count("steps.cover", self.steps.cover.len(), 100)
    }

    pub(super) fn prepare(&mut self) -> Result<(), Defect> {
        self.body = Body::new(&BodyTables {
            locations: &self.locations,
            multipliers: &self.multiplier,
            steps_to_aim: &self.steps.exact_location,
            regions: &self.region,
            effects: &self.effect,
        })?;
        Ok(())
    }

    #[inline]
    pub(super) fn difficulty_at(&self, band: RangeBand) -> i32 {
        match band {
            RangeBand::PointBlank => self.range.point_blank.difficulty,
            RangeBand::Band(band) => self.range.bands[usize::from(band)].difficulty,
        }
    }

    pub(super) fn name_of(&self, band: RangeBand) -> &str {
        match band {
            RangeBand::PointBlank => "point blank",
            RangeBand::Band(band) => &self.range.bands[usize::from(band)].name,
        }
    }

    /// How far a weapon with this range increment reaches.
    #[inline]
    pub(super) fn farthest(&self, increment: i32) -> i32 {
        (increment * self.range.bands.len() as i32).max(self.range.point_blank.feet)
    }

    pub(super) fn cover_row(&self, name: &str) -> Result<Option<u8>, Refusal> {
        Ok(row("cover", &self.steps.cover, name)?.map(|row| row as u8))
    }

    /// A bit for each of these locations. A wound in a location that the tables have lost leaves no
    /// mark.
    pub(super) fn marks(&self, locations: &[String]) -> u64 {
        let indices = locations
            .iter()
            .filter_map(|name| self.locations.get_index_of(name));
        indices.fold(0, |marks, location| marks | 1 << location)
    }

    /// The row of cover that someone has once they duck: near total, or else the best that the
    /// table has.
    pub(super) fn ducked_behind(&self, row: u8) -> u8 {
        let table = &self.steps.cover;
        let steps = |row: &usize| table.get_index(*row).map(|(_, steps)| *steps);
        let near_total = table
            .get_index_of("near_total")
            .or_else(|| (0..table.len()).min_by_key(steps));
        near_total
            .into_iter()
            .chain([row.into()])
            .min_by_key(steps)
            .map_or(row, |row| row as u8)
    }
}

/// A row of a table of steps. `none` and `clear` are no row.
pub(super) fn row(
    what: &'static str,
    table: &IndexMap<String, i32>,
    name: &str,
) -> Result<Option<usize>, Refusal> {
    let found = names::find(
        what,
        name,
        table.keys().map(String::as_str).chain(["none", "clear"]),
    )?;
    Ok(Some(found).filter(|&found| found < table.len()))
}

/// It is looked up only if someone reads it.
#[inline]
pub(super) fn row_name(table: &IndexMap<String, i32>, row: Option<usize>) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str(
            row.and_then(|row| table.keys().nth(row))
                .map_or("clear", String::as_str),
        )
    })
}
