//! The light and the air.

use serde::{Deserialize, Serialize};

use super::rules::{Rules, row};
use crate::Defect;
use crate::notation::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub air: Option<String>,
}

impl Scene {
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<(), Defect> {
        for (key, table, name) in [
            ("light", &rules.steps.light, &mut self.light),
            ("air", &rules.steps.air, &mut self.air),
        ] {
            let found = name
                .as_deref()
                .map(|name| row(key, table, name))
                .transpose()
                .map_err(|why| Defect::new(key, why))?;
            *name = found
                .flatten()
                .and_then(|found| table.keys().nth(found).cloned());
        }
        Ok(())
    }
}
