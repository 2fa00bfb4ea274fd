//! What a sweep or a comparison reports.

use serde::{Serialize, Serializer};

/// As JSON, it is its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub name: String,
    /// It is a chance, and not a mean.
    pub is_chance: bool,
}

impl Measure {
    pub(crate) fn chance(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            is_chance: true,
        }
    }

    pub(crate) fn mean(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            is_chance: false,
        }
    }
}

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(to)
    }
}

pub(crate) struct Measured {
    pub measure: Measure,
    pub value: f64,
}
