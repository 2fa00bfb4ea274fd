//! Regions, locations and wound effects, resolved to indices.

use firefight_dice::Dice;

use super::rules::Rules;
use crate::{Defect, Refusal, limits, names};

/// The effects that the turn knows. Any other in a rules file is shown, and left to the GM.
const KNOWN: [&str; 7] = [
    "dazed",
    "bleeding",
    "weapon_arm_disabled",
    "off_arm_disabled",
    "lamed",
    "stunned",
    "suppressed",
];
pub const DAZED: u32 = 1;
pub const BLEEDING: u32 = 1 << 1;
pub const WEAPON_ARM: u32 = 1 << 2;
pub const OFF_ARM: u32 = 1 << 3;
pub const LAMED: u32 = 1 << 4;
pub const STUNNED: u32 = 1 << 5;
pub const SUPPRESSED: u32 = 1 << 6;

pub const CHART_DICE: Dice = Dice::of(3, 6);
/// Multipliers are kept in these parts, so that rounding up is exact.
pub const PARTS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Region(usize),
    Location(usize),
    Random,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub multiplier: i64,
    pub steps: i32,
    /// The effects that each DAM brings without a roll.
    pub effects: [u32; limits::RATING as usize + 1],
    /// The least DAM, the effect, and the difficulty of avoiding it.
    pub resisted: Vec<(i32, u32, i32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub spots: Vec<Spot>,
    /// For each region, the location at each total of 3d6.
    pub charts: Vec<[u8; 19]>,
    pub region_die: Dice,
    pub effects: Vec<String>,
}

impl Body {
    pub(super) fn new(rules: &Rules) -> Result<Self, Defect> {
        limits::check_count("locations", rules.locations.len(), u64::BITS as usize)?;
        let mut body = Self {
            effects: KNOWN.map(String::from).into(),
            ..Self::default()
        };
        for (name, location) in &rules.locations {
            let at = |why: Refusal| Defect::new(format!("locations.{name}.class"), why);
            let multiplier = rules.multiplier[exactly(
                "multiplier class",
                &location.class,
                rules.multiplier.keys(),
            )
            .map_err(at)?];
            if !(0.0..=limits::RATING.into()).contains(&multiplier) {
                return Err(Defect::new(
                    format!("multiplier.{}", location.class),
                    "a multiplier must be from 0 to 100",
                ));
            }
            let exact = &rules.steps.exact_location;
            let steps = exact[exactly(
                "class in steps.exact_location",
                &location.class,
                exact.keys(),
            )
            .map_err(at)?];
            let multiplier = (multiplier * PARTS as f64).round() as i64;
            body.spots.push(Spot {
                multiplier,
                steps,
                effects: [0; _],
                resisted: Vec::new(),
            });
        }
        let regions = rules.region.len() as u32;
        let Some(sides) = [6, 4, 8, 10, 12]
            .into_iter()
            .find(|sides: &u32| regions > 0 && sides.is_multiple_of(regions))
        else {
            return Err(Defect::new(
                "region",
                format!("no die picks among {regions} regions: the house rules have 6"),
            ));
        };
        body.region_die = Dice::of(1, sides);
        if rules.attack.usual_region as u32 > regions {
            return Err(Defect::new(
                "attack.usual_region",
                format!("there are only {regions} regions"),
            ));
        }
        for (index, region) in rules.region.iter().enumerate() {
            body.charts.push(
                chart(rules, &region.chart)
                    .map_err(|defect| defect.under(format!("region.{index}.chart")))?,
            );
        }
        for (index, effect) in rules.effect.iter().enumerate() {
            let bit = body
                .effects
                .iter()
                .position(|name| names::fold(name) == names::fold(&effect.name))
                .unwrap_or_else(|| {
                    body.effects.push(effect.name.clone());
                    body.effects.len() - 1
                });
            limits::check_count("effect", body.effects.len(), u32::BITS as usize)?;
            for name in &effect.locations {
                let found = exactly("location", name, rules.locations.keys());
                let spot = &mut body.spots
                    [found.map_err(|why| Defect::new(format!("effect.{index}.locations"), why))?];
                match effect.resist {
                    Some(difficulty) => spot.resisted.push((effect.dam, 1 << bit, difficulty)),
                    None => spot.effects[effect.dam as usize..]
                        .iter_mut()
                        .for_each(|effects| *effects |= 1 << bit),
                }
            }
        }
        Ok(body)
    }

    pub fn effect_names(&self, effects: u32) -> impl Iterator<Item = &String> {
        self.effects
            .iter()
            .enumerate()
            .filter(move |(bit, _)| effects >> bit & 1 == 1)
            .map(|(_, name)| name)
    }
}

/// Tables name each other in full: a prefix here would be a slip.
fn exactly<'a>(
    what: &str,
    wanted: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize, Refusal> {
    let found = known.clone().position(|name| name == wanted).or_else(|| {
        known
            .clone()
            .position(|name| names::fold(name) == names::fold(wanted))
    });
    found.ok_or_else(|| {
        Refusal(format!(
            "there is no {what} `{wanted}`{}",
            names::hint(wanted, &known.collect::<Vec<_>>())
        ))
    })
}

fn chart(rules: &Rules, rows: &indexmap::IndexMap<String, String>) -> Result<[u8; 19], Defect> {
    let mut chart = [None; 19];
    for (span, name) in rows {
        let at = |why: Refusal| Defect::new(span, why);
        let (low, high) = span.split_once(['-', '–']).unwrap_or((span, span));
        let (low, high) = (
            limits::number(low, 3, 18).map_err(at)?,
            limits::number(high, 3, 18).map_err(at)?,
        );
        let location = exactly("location", name, rules.locations.keys()).map_err(at)?;
        if let Some(total) =
            (low..=high).find(|&total| chart[total as usize].replace(location as u8).is_some())
        {
            return Err(Defect::new(span, format!("the chart has {total} twice")));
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

impl Place {
    pub(super) fn usual(rules: &Rules) -> Self {
        Self::Region(rules.attack.usual_region as usize - 1)
    }

    pub(super) fn names(rules: &Rules) -> impl Iterator<Item = &str> + Clone {
        let regions = rules.region.iter().map(|region| region.name.as_str());
        regions
            .chain(rules.locations.keys().map(String::as_str))
            .chain(["random"])
    }

    pub(super) fn find(rules: &Rules, name: &str) -> Result<Self, Refusal> {
        let found = names::find("place", name, Self::names(rules))?;
        Ok(match found.checked_sub(rules.region.len()) {
            None => Self::Region(found),
            Some(location) if location < rules.locations.len() => Self::Location(location),
            Some(_) => Self::Random,
        })
    }

    pub(super) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Region(region) => &rules.region[region].name,
            Self::Location(location) => rules
                .locations
                .keys()
                .nth(location)
                .map_or("", String::as_str),
            Self::Random => "random",
        }
    }

    pub(super) fn steps(self, rules: &Rules) -> i32 {
        match self {
            Self::Region(region) => rules.region[region].steps,
            Self::Location(location) => rules.body.spots[location].steps,
            Self::Random => 0,
        }
    }
}
