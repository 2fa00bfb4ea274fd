//! Keeps users' text from driving a terminal, or from turning the text around it back to front.

use std::borrow::Cow;

use serde_json::Value;

/// Unicode's `Bidi_Control`. Right-to-left letters need none of them.
fn is_bidi_control(c: char) -> bool {
    let is_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    is_mark || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_unprintable(c: char) -> bool {
    is_bidi_control(c) || (c.is_control() && !matches!(c, '\n' | '\t'))
}

/// The text without terminal escapes or control characters, but for line breaks and tabs.
///
/// ```
/// assert_eq!(firefight_content::printable("Ace\u{202E}\u{1b}[2J\r\n"), "Ace\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let unescaped = anstream::adapter::strip_str(text)
        .to_string()
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    unescaped.replace(is_unprintable, "").into()
}

/// The same, on one line.
pub fn printable_line(text: &str) -> String {
    printable(text).replace(char::is_control, " ")
}

/// The same, for every key and text in a tree.
pub fn printable_tree(tree: &Value) -> Value {
    match tree {
        Value::String(text) => printable(text).into(),
        Value::Array(items) => items.iter().map(printable_tree).collect(),
        Value::Object(table) => table
            .iter()
            .map(|(key, value)| (printable(key), printable_tree(value)))
            .collect(),
        scalar => scalar.clone(),
    }
}
