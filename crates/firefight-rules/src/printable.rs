//! Keeps users' text from driving a terminal, or from turning the text around it back to front.

use std::borrow::Cow;

/// The embeddings, overrides and isolates. Right-to-left letters need none of them.
fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_escape(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\r' | '\t')
}

/// Text with no controls but line breaks and tabs.
///
/// ```
/// assert_eq!(firefight_rules::printable("Ace\u{202E}\u{1b}[2J"), "Ace [2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| is_escape(c) || is_bidi_control(c)) {
        return text.into();
    }
    text.chars().filter(|&c| !is_bidi_control(c)).map(|c| if is_escape(c) { ' ' } else { c }).collect()
}

/// The same, on one line.
pub fn printable_line(text: &str) -> String {
    printable(text).replace(char::is_control, " ")
}
