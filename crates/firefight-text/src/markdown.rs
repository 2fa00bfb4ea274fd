//! The players' log as posts for play-by-post.

use firefight_rules::{Line, LineKind};

/// Chat services take 2,000 characters. Counting bytes is never over, however they count.
const PIECE_BYTES: usize = 1900;

/// Keeps a name from being read as markup, a link or a mention.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '~' | '|' | '[' | ']' | '#' | '&' => format!("\\{c}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '@' => "@\u{200b}".into(),
        _ => c.into(),
    };
    // At the start of a line, a sign would begin a list.
    let lead = if text.starts_with(['+', '-']) {
        "\\"
    } else {
        ""
    };
    lead.to_owned() + &text.chars().map(escape).collect::<String>()
}

/// A part of a line, marked up as its kind is.
fn marked(kind: LineKind, text: &str) -> String {
    match kind {
        LineKind::Turn => format!("\n### {text}\n"),
        LineKind::Deed => format!("\n**{text}**\n"),
        LineKind::Roll | LineKind::Step | LineKind::Result => format!("- {text}\n"),
        LineKind::Note => format!("\n*{text}*\n"),
    }
}

fn paragraphs(line: &Line) -> Vec<String> {
    // No character takes more than four bytes once escaped.
    let text: Vec<char> = line.to_string().chars().collect();
    text.chunks(PIECE_BYTES / 4 - 8)
        .map(|part| marked(line.kind, &escaped(String::from_iter(part).trim())))
        .collect()
}

/// Posts that each fit in one message of a chat service.
///
/// ```
/// use firefight_rules::Line;
///
/// let posts = firefight_text::markdown::pieces(&[Line::note("Ask <Ace>")]);
/// assert_eq!(posts, ["*Ask &lt;Ace&gt;*\n"]);
/// ```
pub fn pieces(lines: &[Line]) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for paragraph in lines.iter().flat_map(paragraphs) {
        // A piece that is nearly full ends before a deed, not in the middle of one.
        let room = if paragraph.starts_with('\n') {
            PIECE_BYTES - 300
        } else {
            PIECE_BYTES
        };
        match pieces
            .last_mut()
            .filter(|piece| piece.len() + paragraph.len() <= room)
        {
            Some(piece) => *piece += &paragraph,
            None => pieces.push(paragraph.trim_start().into()),
        }
    }
    pieces
}
