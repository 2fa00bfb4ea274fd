//! The working, and the state of a fight.

use firefight_campaign::{Asked, FightRow, GmView, LogEntry, PlayerView, Portrait, Sight};
use firefight_rules::{Card, Face, Gauge, Line, LineKind, names};

use crate::style::{BOLD, DIM, GOOD, NOTE, styled, table};

pub fn working(lines: &[Line]) -> String {
    let one_line = |line: &Line| match line.kind {
        LineKind::Turn => styled(BOLD, format!("\n== {line} ==")),
        LineKind::Deed => styled(BOLD, line),
        LineKind::Roll => roll(line),
        LineKind::Step => format!("  {line}"),
        LineKind::Result => line.to_string(),
        LineKind::Note => styled(NOTE, line),
    };
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

fn roll(line: &Line) -> String {
    let face = |face: &Face| match face.success {
        true => styled(GOOD, face.value),
        false => face.value.to_string(),
    };
    let mut text = format!("  {}", line.text);
    if !line.faces.is_empty() {
        text += &format!(" [{}]", joined(line.faces.iter().map(face), " "));
    }
    if !line.result.is_empty() {
        text += &format!(" = {}", line.result);
    }
    text
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn question(asked: &Asked) -> String {
    styled(BOLD, &asked.text) + "\n" + &styled(DIM, asked.hint) + "\n"
}

/// What the GM needs next.
pub(crate) fn prompt(up: Option<&str>, asked: Option<&Asked>, outcome: Option<&str>) -> String {
    let outcome = || outcome.map(|outcome| styled(BOLD, outcome) + "\n");
    let up = || up.map(|name| styled(DIM, format!("{name} is up.")) + "\n");
    let most_pressing = asked.map(question).or_else(outcome).or_else(up);
    most_pressing.unwrap_or_default()
}

fn gauge(gauge: &Gauge) -> String {
    format!("{} {}/{}", gauge.name, gauge.value, gauge.size)
}

fn damage(card: &Card) -> String {
    joined(card.tracks.iter().chain(&card.life).map(gauge), ", ")
}

fn remarks(card: &Card) -> impl Iterator<Item = String> {
    let fired = card.ammo.iter().filter(|ammo| ammo.value < ammo.size);
    let effects = card.effects.iter().cloned();
    effects.chain(fired.map(gauge)).chain(card.luck.clone())
}

fn heading(name: &str, turn: i32, scene: &[String]) -> String {
    let mut text = match turn {
        ..=0 => styled(BOLD, name),
        _ => styled(BOLD, format!("{name}, turn {turn}")),
    };
    if !scene.is_empty() {
        text += &format!("\n{}", scene.join("; "));
    }
    text + "\n"
}

fn up_marker(up: Option<&str>, name: &str) -> String {
    match up == Some(name) {
        true => styled(GOOD, ">"),
        false => String::new(),
    }
}

pub(crate) fn gm(view: &GmView) -> String {
    const POSITION_COLUMN: usize = 3;
    let rows = view.combatants.iter().map(|who| gm_row(view, who));
    let ending = match view.ended {
        true => after_the_end(view),
        false => prompt(None, view.question.as_ref(), view.outcome.as_deref()),
    };
    heading(&view.name, view.turn, &view.scene)
        + &table(&[], rows, [POSITION_COLUMN])
        + &order_to_come(view)
        + &ending
}

fn gm_row(view: &GmView, who: &Portrait) -> Vec<String> {
    let flags = [
        who.hidden.then_some("hidden"),
        who.holding.then_some("holding"),
        who.own_dice.then_some("own dice"),
    ];
    let flags = flags.into_iter().flatten().map(String::from);
    vec![
        up_marker(view.up.as_deref(), &who.name),
        who.name.clone(),
        who.side.clone(),
        format!("{} {}", who.position, view.unit),
        who.state.to_string(),
        damage(&who.card),
        joined(flags.chain(remarks(&who.card)), ", "),
    ]
}

fn order_to_come(view: &GmView) -> String {
    let to_come = view.order.iter().filter(|slot| !slot.done).map(|slot| {
        let phase = styled(DIM, format!("({})", slot.phase));
        format!("{} {phase}", slot.name)
    });
    match joined(to_come, ", ") {
        nobody if nobody.is_empty() => nobody,
        order => format!("Order: {order}\n"),
    }
}

fn after_the_end(view: &GmView) -> String {
    let mut text = String::from("The fight has ended.\n");
    if !view.dying.is_empty() {
        text += &format!("Still to `settle`: {}.\n", names::list(&view.dying, "and"));
    }
    text + &prompt(None, view.question.as_ref(), None)
}

pub(crate) fn portraits(people: &[Portrait]) -> String {
    match people {
        [] => "There is nobody.\n".into(),
        _ => joined(people.iter().map(portrait), "\n"),
    }
}

fn portrait(who: &Portrait) -> String {
    let card = &who.card;
    let effects = card.effects.iter().chain(&card.luck).cloned();
    let as_they_are = [
        ("Damage", damage(card)),
        ("Now", joined(effects, ", ")),
        ("Ammunition", joined(card.ammo.iter().map(gauge), ", ")),
        ("Notes", on_one_line(&who.notes)),
    ];
    let rows = (card.stats.iter().cloned().chain(as_they_are))
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| vec![styled(DIM, label), text]);
    let name = styled(BOLD, &who.name);
    format!("{name} ({}, {})\n", who.side, who.state) + &table(&[], rows, [])
}

pub(crate) fn players(view: &PlayerView) -> String {
    let row = |who: &Sight| {
        let marker = up_marker(view.up.as_deref(), &who.name);
        let mut row = vec![marker, who.name.clone(), who.state.to_string()];
        if let Some(card) = &who.card {
            row.extend([damage(card), joined(remarks(card), ", ")]);
        }
        row
    };
    heading(&view.name, view.turn, &view.scene)
        + &table(&[], view.combatants.iter().map(row), [])
        + &prompt(None, view.question.as_ref(), None)
}

pub(crate) fn log(entries: &[LogEntry]) -> String {
    let entry = |entry: &LogEntry| {
        let mut heading = format!("#{} {}", entry.number, on_one_line(&entry.command));
        if let Some(reason) = entry.fate.reason_struck_out() {
            heading += &format!("  ({reason})");
        }
        styled(DIM, heading) + "\n" + &working(&entry.lines)
    };
    entries.iter().map(entry).collect()
}

pub(crate) fn list(fights: &[FightRow]) -> String {
    const NUMBER_COLUMN: usize = 1;
    let row = |fight: &FightRow| {
        vec![
            if fight.current { ">" } else { "" }.into(),
            fight.number.to_string(),
            fight.started.clone(),
            fight.system.title().into(),
            fight.name.clone(),
        ]
    };
    match fights {
        [] => "There is no fight yet.\n".into(),
        _ => table(&[], fights.iter().map(row), [NUMBER_COLUMN]),
    }
}
