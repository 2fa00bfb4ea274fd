//! Reading other programs' JSON, which spells one thing in several ways.

use firefight_rules::names;
use serde_json::Value;

use super::error::{ImportError, MOST_ITEMS};

/// A number with its fraction, however it was saved. A dash or a blank is none.
pub(super) fn decimal(value: &Value) -> Option<f64> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    number.is_finite().then(|| number.clamp(-1e6, 1e6))
}

pub(super) fn number(value: &Value) -> Option<i64> {
    decimal(value).map(|number| number as i64)
}

pub(super) fn number_or_zero(value: &Value) -> i64 {
    number(value).unwrap_or(0)
}

/// A number, or the one that text begins with: 15 of `15(30)(c)`, and 1 of `1/0`.
pub(super) fn first_number(value: &Value) -> Option<i64> {
    number(value).or_else(|| leading_number(text(value)))
}

pub(super) fn leading_number(text: &str) -> Option<i64> {
    let unsigned = text.trim().trim_start_matches('+');
    let digits = unsigned.split(|c: char| !c.is_ascii_digit()).next()?;
    number(&digits.into())
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("").trim()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// One of a character's lists. It may be missing, but anything else in its place would be dropped
/// unseen.
pub(super) fn items<'a>(file: &'a Value, key: &'static str) -> Result<&'a [Value], ImportError> {
    match &file[key] {
        Value::Null => Ok(&[]),
        Value::Array(items) if items.len() > MOST_ITEMS => Err(ImportError::TooManyItems { key }),
        Value::Array(items) if items.iter().all(Value::is_object) => Ok(items),
        Value::Array(_) => Err(ImportError::ItemNotTable { key }),
        _ => Err(ImportError::NotAList { key }),
    }
}

/// Whether any of these is anywhere in the text, whatever its case and spacing.
pub(super) fn mentions(text: &str, parts: &[&str]) -> bool {
    let text = names::fold(text);
    parts.iter().any(|part| text.contains(&names::fold(part)))
}

/// Whether a word of the text begins one of these lower-case phrases: "Ares MG" has no "smg".
pub(super) fn has_phrase(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(
        " {}",
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), " ")
    );
    phrases
        .iter()
        .any(|phrase| spaced.contains(&format!(" {phrase}")))
}
