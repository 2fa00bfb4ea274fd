//! The hit location charts and the wound effects, with their names resolved.

use firefight_dice::Dice;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::effects::{Effects, KNOWN};
use crate::limits::{self, RATING, positive};
use crate::{Defect, Refusal, names};

pub const CHART_DICE: Dice = Dice::of(3, 6);
/// The location at each total of 3d6.
type Chart = [u8; 19];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub zone: String,
    pub class: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub name: String,
    #[serde(default)]
    pub steps: i32,
    pub chart: IndexMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub name: String,
    pub locations: Vec<String>,
    #[serde(deserialize_with = "positive")]
    pub dam: i32,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "positive"
    )]
    pub resist: Option<i32>,
}

/// The tables of a rules file that name one another.
pub(super) struct BodyTables<'a> {
    pub locations: &'a IndexMap<String, Location>,
    pub multipliers: &'a IndexMap<String, f64>,
    pub steps_to_aim: &'a IndexMap<String, i32>,
    pub regions: &'a [Region],
    pub effects: &'a [Effect],
}

/// What a location multiplies DAM by. It is kept in thousandths, so that rounding up is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Multiplier(u64);

impl Multiplier {
    const ONE: u64 = 1000;

    #[inline]
    pub(super) fn whole(times: i32) -> Self {
        Self(times as u64 * Self::ONE)
    }

    #[inline]
    pub(super) fn applied_to(self, dam: i32) -> i32 {
        (dam as u64 * self.0).div_ceil(Self::ONE) as i32
    }

    pub(super) fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }
}

/// An effect that a roll of Vitality and Willpower can avoid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resisted {
    pub least_dam: i32,
    pub effect: Effects,
    pub difficulty: i32,
}

/// One location.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyPart {
    pub multiplier: Multiplier,
    pub steps_to_aim: i32,
    /// By DAM.
    effects: [Effects; RATING as usize + 1],
    pub resisted: Vec<Resisted>,
}

impl BodyPart {
    fn new(tables: &BodyTables, name: &str, location: &Location) -> Result<Self, Defect> {
        let class = &location.class;
        let at = |why: Refusal| Defect::new(format!("locations.{name}.class"), why);
        let multiplier = tables.multipliers
            [exactly("multiplier class", class, tables.multipliers).map_err(at)?];
        if !(0.0..=RATING.into()).contains(&multiplier) {
            return Err(Defect::new(
                format!("multiplier.{class}"),
                "a multiplier must be from 0 to 100",
            ));
        }
        let steps =
            exactly("class in steps.exact_location", class, tables.steps_to_aim).map_err(at)?;
        Ok(Self {
            multiplier: Multiplier((multiplier * Multiplier::ONE as f64).round() as u64),
            steps_to_aim: tables.steps_to_aim[steps],
            effects: [Effects::NONE; _],
            resisted: Vec::new(),
        })
    }

    /// The effects that this DAM brings without a roll.
    #[inline]
    pub(super) fn effects_of(&self, dam: i32) -> Effects {
        self.effects[(dam as usize).min(RATING as usize)]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub parts: Vec<BodyPart>,
    /// One for each region.
    pub charts: Vec<Chart>,
    pub region_die: Dice,
    pub effects: Vec<String>,
}

impl Body {
    pub(super) fn new(tables: &BodyTables) -> Result<Self, Defect> {
        limits::check_count("locations", tables.locations.len(), u64::BITS as usize)?;
        let parts = tables
            .locations
            .iter()
            .map(|(name, location)| BodyPart::new(tables, name, location));
        let chart_of = |(index, region): (usize, &Region)| {
            chart(tables, region).map_err(|defect| defect.under(format!("region.{index}.chart")))
        };
        let mut body = Self {
            parts: parts.collect::<Result<_, _>>()?,
            region_die: region_die(tables.regions.len() as u32)?,
            charts: tables
                .regions
                .iter()
                .enumerate()
                .map(chart_of)
                .collect::<Result<_, _>>()?,
            effects: KNOWN.map(String::from).into(),
        };
        for (index, effect) in tables.effects.iter().enumerate() {
            body.add_effect(tables, index, effect)?;
        }
        Ok(body)
    }

    fn add_effect(
        &mut self,
        tables: &BodyTables,
        index: usize,
        row: &Effect,
    ) -> Result<(), Defect> {
        let listed = self
            .effects
            .iter()
            .position(|name| names::fold(name) == names::fold(&row.name));
        let place = listed.unwrap_or_else(|| {
            self.effects.push(row.name.clone());
            self.effects.len() - 1
        });
        limits::check_count("effect", self.effects.len(), u32::BITS as usize)?;
        let effect = Effects::nth(place);
        for name in &row.locations {
            let found = exactly("location", name, tables.locations);
            let part = &mut self.parts
                [found.map_err(|why| Defect::new(format!("effect.{index}.locations"), why))?];
            match row.resist {
                Some(difficulty) => part.resisted.push(Resisted {
                    least_dam: row.dam,
                    effect,
                    difficulty,
                }),
                None => part.effects[row.dam as usize..]
                    .iter_mut()
                    .for_each(|effects| *effects |= effect),
            }
        }
        Ok(())
    }

    pub fn effect_names(&self, effects: Effects) -> impl Iterator<Item = &String> {
        let listed = self.effects.iter().enumerate();
        listed
            .filter(move |&(index, _)| effects.has(Effects::nth(index)))
            .map(|(_, name)| name)
    }

    pub(super) fn effects_named<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<Effects, Refusal> {
        let mut effects = Effects::NONE;
        for name in names.filter(|name| !name.eq_ignore_ascii_case("none")) {
            effects |= Effects::nth(names::find("effect", name, &self.effects)?);
        }
        Ok(effects)
    }
}

fn region_die(regions: u32) -> Result<Dice, Defect> {
    let picks_evenly = |sides: &u32| regions > 0 && sides.is_multiple_of(regions);
    match [6, 4, 8, 10, 12].into_iter().find(picks_evenly) {
        Some(sides) => Ok(Dice::of(1, sides)),
        None => Err(Defect::new(
            "region",
            format!("no die picks among {regions} regions: the house rules have 6"),
        )),
    }
}

/// Tables name each other in full: a prefix here would be a slip.
fn exactly<T>(
    what: &'static str,
    wanted: &str,
    table: &IndexMap<String, T>,
) -> Result<usize, Refusal> {
    let folded = || {
        table
            .keys()
            .position(|name| names::fold(name) == names::fold(wanted))
    };
    table
        .get_index_of(wanted)
        .or_else(folded)
        .ok_or_else(|| names::unknown(what, wanted, table.keys()))
}

fn chart(tables: &BodyTables, region: &Region) -> Result<Chart, Defect> {
    let mut chart = [None; 19];
    for (span, name) in &region.chart {
        let at = |why: Refusal| Defect::new(span, why);
        let (low, high) = span.split_once(['-', '–']).unwrap_or((span, span));
        let totals =
            limits::number(low, 3, 18).map_err(at)?..=limits::number(high, 3, 18).map_err(at)?;
        let location = exactly("location", name, tables.locations).map_err(at)?;
        for total in totals {
            if chart[total as usize].replace(location as u8).is_some() {
                return Err(Defect::new(span, format!("the chart has {total} twice")));
            }
        }
    }
    match (3..=18).find(|&total| chart[total].is_none()) {
        Some(total) => Err(Defect::new(
            "",
            format!("the chart has no location for {total}: it must cover 3 to 18"),
        )),
        None => Ok(chart.map(Option::unwrap_or_default)),
    }
}
