//! The light and the air, which every game's scene has.

use crate::{Defect, Refusal};

/// Spells the light or the air as the rules do. `row` gives a name's row in their table, if it has
/// one.
pub(crate) fn respell<'a>(
    key: &str,
    name: &mut Option<String>,
    row: impl FnOnce(&str) -> Result<Option<&'a String>, Refusal>,
) -> Result<(), Defect> {
    let found = name
        .as_deref()
        .map(row)
        .transpose()
        .map_err(|why| Defect::new(key, why))?;
    *name = found.flatten().cloned();
    Ok(())
}
