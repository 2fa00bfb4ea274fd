//! Keeps text in a spreadsheet as text, so that no program works it out.

use std::borrow::Cow;

const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Text as a cell that no spreadsheet takes for a formula, or for a signed number.
///
/// ```
/// assert_eq!(firefight_content::to_cell("=1+1"), "'=1+1");
/// ```
pub fn to_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes `to_cell`.
pub(crate) fn from_cell(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS))
        .unwrap_or(cell)
}
