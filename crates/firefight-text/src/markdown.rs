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
    [lead.to_owned()]
        .into_iter()
        .chain(text.chars().map(escape))
        .collect()
}

fn paragraphs(line: &Line) -> Vec<String> {
    let (before, after) = match line.kind {
        LineKind::Turn => ("\n### ", "\n"),
        LineKind::Deed => ("\n**", "**\n"),
        LineKind::Roll | LineKind::Step | LineKind::Result => ("- ", "\n"),
        LineKind::Note => ("\n*", "*\n"),
    };
    // No character takes more than four bytes once escaped.
    let text: Vec<char> = line.to_string().chars().collect();
    text.chunks(PIECE_BYTES / 4 - 8)
        .map(|part| format!("{before}{}{after}", escaped(String::from_iter(part).trim())))
        .collect()
}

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
