//! The log, with dice drawn as dice and working that unfolds.

use firefight_campaign::{Fate, LogEntry};
use firefight_rules::{Face, Line, LineKind};
use maud::{Markup, html};

fn die(face: Face) -> Markup {
    // Pips by face, on a grid of three by three.
    const PIPS: [&[u8]; 6] = [
        &[4],
        &[0, 8],
        &[0, 4, 8],
        &[0, 2, 6, 8],
        &[0, 2, 4, 6, 8],
        &[0, 2, 3, 5, 6, 8],
    ];
    let outline = match face.sides {
        4 => "M12 1 23 22H1z",
        8 => "M12 0 24 12 12 24 0 12z",
        10 => "M12 0 24 15 12 24 0 15z",
        12 => "M12 0 24 9 19.500 23h-15L0 9z",
        2 => "M12 1a11 11 0 1 1 0 22a11 11 0 1 1 0-22z",
        _ => "M5 1h14q4 0 4 4v14q0 4-4 4H5q-4 0-4-4V5q0-4 4-4z",
    };
    let pips = PIPS
        .get(face.value as usize - 1)
        .filter(|_| face.sides == 6);
    html! {
        svg.die.success[face.success] viewBox="0 0 24 24" role="img" aria-label={ (face.value) @if face.success { ", a success" } } {
            path d=(outline) {}
            @match pips {
                Some(pips) => @for pip in *pips { circle cx=(7 + pip % 3 * 5) cy=(7 + pip / 3 * 5) r="2" {} },
                None => text x="12" y=(if face.sides == 4 { 19 } else { 16 }) { (face.value) },
            }
        }
    }
}

fn line(line: &Line) -> Markup {
    match line.kind {
        LineKind::Turn => html! { h3.turn { (line.text) } },
        LineKind::Deed => html! { p.deed { (line.text) } },
        LineKind::Result => html! { p { (line.text) } },
        LineKind::Note => html! { p.muted { (line.text) } },
        LineKind::Roll | LineKind::Step => {
            html! { p { (line.text) @if !line.result.is_empty() { span.dice { @for &face in &line.faces { (die(face)) } b { (line.result) } } } @else if !line.faces.is_empty() { span.dice { @for &face in &line.faces { (die(face)) } } } } }
        }
    }
}

/// Each deed with its results, and its working folded under its first roll.
pub(super) fn lines(lines: &[Line]) -> Markup {
    html! {
        @for deed in lines.chunk_by(|_, next| !next.is_heading()) {
            @let (working, told): (Vec<&Line>, Vec<&Line>) = deed.iter().partition(|line| line.is_detail());
            @let opening = usize::from(told.first().is_some_and(|line| line.is_heading()));
            @for one in &told[..opening] { (line(one)) }
            @if let Some(first) = working.first() {
                details.working {
                    summary {
                        @if deed[0].kind == LineKind::Turn { "Initiative" } @else if first.faces.is_empty() { "Working" } @else {
                            span.dice { @for &face in &first.faces { (die(face)) } b { (first.result) } }
                        }
                    }
                    @for one in &working { (line(one)) }
                }
            }
            @for one in &told[opening..] { (line(one)) }
        }
    }
}

/// Newest first, so that the latest is always in sight.
pub(super) fn entries(log: &[LogEntry]) -> Markup {
    let shown = log
        .iter()
        .rev()
        .filter(|entry| !entry.lines.is_empty() && entry.fate != Fate::Repeated);
    html! {
        @for entry in shown {
            @let struck = entry.fate.reason_struck_out();
            li id={ "entry-" (entry.number) } .undone[struck.is_some()] {
                @if let Some(reason) = struck { span.tag { (reason) } }
                (lines(&entry.lines))
            }
        }
    }
}
