//! The light and the air.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::rules::{Rules, row};
use crate::notation::is_default;
use crate::{Defect, weather};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub air: Option<String>,
}

impl Scene {
    pub(super) fn prepare<'a>(&mut self, rules: &'a Rules) -> Result<(), Defect> {
        let spelling = |what, table: &'a IndexMap<String, i32>| {
            move |name: &str| Ok(row(what, table, name)?.and_then(|row| table.keys().nth(row)))
        };
        weather::respell(
            "light",
            &mut self.light,
            spelling("light", &rules.steps.light),
        )?;
        weather::respell("air", &mut self.air, spelling("air", &rules.steps.air))
    }
}
