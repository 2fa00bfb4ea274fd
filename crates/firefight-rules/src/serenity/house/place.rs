//! Where on the body an attack is aimed.

use super::rules::Rules;
use crate::{Refusal, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Region(u8),
    Location(u8),
    Random,
}

impl Place {
    /// The center of mass.
    pub(super) fn usual(rules: &Rules) -> Self {
        Self::Region(rules.attack.usual_region as u8 - 1)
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
            None => Self::Region(found as u8),
            Some(location) if location < rules.locations.len() => Self::Location(location as u8),
            Some(_) => Self::Random,
        })
    }

    pub(super) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Region(region) => &rules.region[usize::from(region)].name,
            Self::Location(location) => rules
                .locations
                .keys()
                .nth(location.into())
                .map_or("", String::as_str),
            Self::Random => "random",
        }
    }

    pub(super) fn steps_to_aim(self, rules: &Rules) -> i32 {
        match self {
            Self::Region(region) => rules.region[usize::from(region)].steps,
            Self::Location(location) => rules.body.parts[usize::from(location)].steps_to_aim,
            Self::Random => 0,
        }
    }
}
