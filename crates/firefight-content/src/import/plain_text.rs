//! Keeps people's text as text: no terminal obeys it, and no spreadsheet works it out.

use serde_json::Value;

use crate::export::FORMULA_STARTS;

/// The characters that reorder the text around them: Unicode's `Bidi_Control`.
fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text without terminal escapes or control characters, but for line breaks and tabs.
pub(super) fn without_controls(text: &str) -> String {
    let unescaped = anstream::adapter::strip_str(text).to_string().replace("\r\n", "\n").replace('\r', "\n");
    unescaped.replace(|c: char| is_bidi_control(c) || (c.is_control() && !matches!(c, '\n' | '\t')), "")
}

/// Takes the controls out of every key and text in a tree.
pub(super) fn tree_without_controls(tree: &Value) -> Value {
    match tree {
        Value::String(text) => without_controls(text).into(),
        Value::Array(items) => items.iter().map(tree_without_controls).collect(),
        Value::Object(table) => {
            table.iter().map(|(key, value)| (without_controls(key), tree_without_controls(value))).collect()
        }
        scalar => scalar.clone(),
    }
}

/// Text as a cell that no spreadsheet takes for a formula, or for a signed number.
pub(super) fn to_cell(text: String) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

/// Undoes `to_cell`.
pub(super) fn from_cell(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}
