//! Keeps a roster's text as text, so that no spreadsheet works it out.

use crate::export::FORMULA_STARTS;

/// Text as a cell that no spreadsheet takes for a formula, or for a signed number.
pub(super) fn to_cell(text: String) -> String {
    if text.starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else {
        text
    }
}

/// Undoes `to_cell`.
pub(super) fn from_cell(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS))
        .unwrap_or(cell)
}
