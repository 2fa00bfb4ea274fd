//! The log, with dice drawn as dice and working that unfolds.

use firefight_campaign::{Fate, LogEntry};
use firefight_rules::{Face, Line, LineKind};
use maud::{Markup, html};

use crate::frame::reusable;

/// Each face's pips, on a grid of three by three.
const PIPS: [&[u8]; 6] = [
    &[4],
    &[0, 8],
    &[0, 4, 8],
    &[0, 2, 6, 8],
    &[0, 2, 4, 6, 8],
    &[0, 2, 3, 5, 6, 8],
];

/// Newest first, so that the latest is always in sight.
pub(crate) fn entries(log: &[LogEntry]) -> Markup {
    let is_shown = |entry: &&LogEntry| !entry.lines.is_empty() && entry.fate != Fate::Repeated;
    html! { @for shown in log.iter().rev().filter(is_shown) { (entry(shown)) } }
}

fn entry(entry: &LogEntry) -> Markup {
    let struck_out = entry.fate.reason_struck_out();
    reusable(html! {
        li id={ "entry-" (entry.number) } .undone[struck_out.is_some()] {
            @if let Some(reason) = struck_out { span.tag { (reason) } }
            (lines(&entry.lines))
        }
    })
}

pub(crate) fn lines(lines: &[Line]) -> Markup {
    html! { @for one in lines.chunk_by(|_, next| !next.is_heading()) { (deed(one)) } }
}

/// A deed with its results, and its working folded under its first roll.
fn deed(lines: &[Line]) -> Markup {
    let heading = lines.first().filter(|first| first.is_heading());
    let is_turn = heading.is_some_and(|heading| heading.kind == LineKind::Turn);
    let steps: Vec<&Line> = lines.iter().filter(|line| line.is_detail()).collect();
    let is_result = |line: &&Line| !line.is_detail() && !line.is_heading();
    html! {
        @if let Some(heading) = heading { (line(heading)) }
        @if let Some(first) = steps.first() {
            details.working {
                summary { (summary(first, is_turn)) }
                @for step in &steps { (line(step)) }
            }
        }
        @for result in lines.iter().filter(is_result) { (line(result)) }
    }
}

fn summary(first_step: &Line, is_turn: bool) -> Markup {
    match first_step.faces[..] {
        _ if is_turn => html! { "Initiative" },
        [] => html! { "Working" },
        _ => dice(first_step),
    }
}

fn line(line: &Line) -> Markup {
    let has_dice = !line.faces.is_empty() || !line.result.is_empty();
    match line.kind {
        LineKind::Turn => html! { h3.turn { (line.text) } },
        LineKind::Deed => html! { p.deed { (line.text) } },
        LineKind::Result => html! { p { (line.text) } },
        LineKind::Note => html! { p.muted { (line.text) } },
        LineKind::Roll | LineKind::Step => html! {
            p { (line.text) @if has_dice { (dice(line)) } }
        },
    }
}

fn dice(roll: &Line) -> Markup {
    html! {
        span.dice {
            @for &face in &roll.faces { (die(face)) }
            @if !roll.result.is_empty() { b { (roll.result) } }
        }
    }
}

fn die(face: Face) -> Markup {
    let outline = match face.sides {
        2 => "M12 1a11 11 0 1 1 0 22a11 11 0 1 1 0-22z",
        4 => "M12 1 23 22H1z",
        8 => "M12 0 24 12 12 24 0 12z",
        10 => "M12 0 24 15 12 24 0 15z",
        12 => "M12 0 24 9 19.500 23h-15L0 9z",
        _ => "M5 1h14q4 0 4 4v14q0 4-4 4H5q-4 0-4-4V5q0-4 4-4z",
    };
    let verdict = if face.success { ", a success" } else { "" };
    html! {
        svg.die.success[face.success] viewBox="0 0 24 24" role="img"
            aria-label={ (face.value) (verdict) } {
            path d=(outline) {}
            (marking(face))
        }
    }
}

/// Pips on a cube, and a figure on any other die.
fn marking(face: Face) -> Markup {
    match PIPS
        .get(face.value as usize - 1)
        .filter(|_| face.sides == 6)
    {
        Some(&pips) => html! {
            @for pip in pips { circle cx=(7 + pip % 3 * 5) cy=(7 + pip / 3 * 5) r="2" {} }
        },
        None => html! { text x="12" y=(if face.sides == 4 { 19 } else { 16 }) { (face.value) } },
    }
}
