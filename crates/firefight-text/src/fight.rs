//! The working, and the state of a fight.

use firefight_campaign::{Asked, FightRow, GmView, LogEntry, PlayerView, Portrait};
use firefight_rules::{Card, Gauge, Line, LineKind};

use crate::style::{BOLD, DIM, GOOD, NOTE, styled, table};

pub fn working(lines: &[Line]) -> String {
    let line = |line: &Line| match line.kind {
        LineKind::Turn => styled(BOLD, format!("\n== {line} ==")),
        LineKind::Deed => styled(BOLD, line),
        LineKind::Roll => {
            let faces: Vec<String> = line
                .faces
                .iter()
                .map(|face| {
                    if face.success {
                        styled(GOOD, face.value)
                    } else {
                        face.value.to_string()
                    }
                })
                .collect();
            let faces = if faces.is_empty() {
                String::new()
            } else {
                format!(" [{}]", faces.join(" "))
            };
            format!(
                "  {}{faces}{}{}",
                line.text,
                if line.result.is_empty() { "" } else { " = " },
                line.result
            )
        }
        LineKind::Step => format!("  {line}"),
        LineKind::Result => line.to_string(),
        LineKind::Note => styled(NOTE, line),
    };
    lines.iter().map(|one| line(one) + "\n").collect()
}

fn question(asked: &Asked) -> String {
    format!(
        "{}\n{}\n",
        styled(BOLD, &asked.text),
        styled(DIM, asked.hint)
    )
}

/// What the GM needs next, unless the working has just said it.
pub(crate) fn prompt(
    lines: &[Line],
    up: Option<&str>,
    asked: Option<&Asked>,
    outcome: Option<&str>,
) -> String {
    let was_said = |name: &&str| {
        lines
            .iter()
            .any(|line| line.text.starts_with(&format!("{name} is up")))
    };
    match (asked, outcome, up.filter(|name| !was_said(name))) {
        (Some(asked), ..) => question(asked),
        (_, Some(outcome), _) => styled(BOLD, outcome) + "\n",
        (.., Some(name)) => styled(DIM, format!("{name} is up.")) + "\n",
        _ => String::new(),
    }
}

fn gauge(gauge: &Gauge) -> String {
    format!("{} {}/{}", gauge.name, gauge.value, gauge.size)
}

fn damage(card: &Card) -> String {
    card.tracks
        .iter()
        .chain(&card.life)
        .map(gauge)
        .collect::<Vec<_>>()
        .join(", ")
}

fn remarks(card: &Card) -> impl Iterator<Item = String> {
    card.effects
        .iter()
        .cloned()
        .chain(
            card.ammo
                .iter()
                .filter(|ammo| ammo.value < ammo.size)
                .map(gauge),
        )
        .chain(card.luck.clone())
}

fn heading(name: &str, turn: i32, scene: &[String]) -> String {
    let turn = if turn > 0 {
        format!(", turn {turn}")
    } else {
        String::new()
    };
    styled(BOLD, format!("{name}{turn}"))
        + "\n"
        + &if scene.is_empty() {
            String::new()
        } else {
            scene.join("; ") + "\n"
        }
}

pub(crate) fn gm(view: &GmView) -> String {
    let row = |who: &Portrait| {
        let flags = [
            (who.hidden, "hidden"),
            (who.holding, "holding"),
            (who.own_dice, "own dice"),
        ]
        .into_iter()
        .filter(|flag| flag.0)
        .map(|flag| flag.1.to_owned());
        let marker = if view.up.as_ref() == Some(&who.name) {
            styled(GOOD, ">")
        } else {
            String::new()
        };
        let notes: Vec<String> = flags.chain(remarks(&who.card)).collect();
        vec![
            marker,
            who.name.clone(),
            who.side.clone(),
            format!("{} {}", who.position, view.unit),
            who.state.to_string(),
            damage(&who.card),
            notes.join(", "),
        ]
    };
    let to_come: Vec<String> = view
        .order
        .iter()
        .filter(|turn| !turn.done)
        .map(|turn| format!("{} {}", turn.name, styled(DIM, format!("({})", turn.phase))))
        .collect();
    [
        heading(&view.name, view.turn, &view.scene),
        table(&[], view.combatants.iter().map(row), [3]),
        if to_come.is_empty() {
            String::new()
        } else {
            format!("Order: {}\n", to_come.join(", "))
        },
        if view.ended {
            ended(view)
        } else {
            prompt(&[], None, view.question.as_ref(), view.outcome.as_deref())
        },
    ]
    .concat()
}

fn ended(view: &GmView) -> String {
    let dying = match view.dying.is_empty() {
        true => String::new(),
        false => format!(
            "Still to `settle`: {}.\n",
            firefight_rules::names::list(&view.dying, "and")
        ),
    };
    format!(
        "The fight has ended.\n{dying}{}",
        view.question.as_ref().map(question).unwrap_or_default()
    )
}

pub(crate) fn portraits(people: &[Portrait]) -> String {
    let portrait = |who: &Portrait| {
        let ammo: Vec<String> = who.card.ammo.iter().map(gauge).collect();
        let now = [
            ("Damage", damage(&who.card)),
            (
                "Now",
                who.card
                    .effects
                    .iter()
                    .chain(&who.card.luck)
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
            ("Ammunition", ammo.join(", ")),
        ];
        let lines = who
            .card
            .stats
            .iter()
            .cloned()
            .chain(now)
            .chain([("Notes", who.notes.replace(char::is_control, " "))])
            .filter(|line| !line.1.is_empty());
        format!(
            "{} ({}, {})\n{}",
            styled(BOLD, &who.name),
            who.side,
            who.state,
            table(
                &[],
                lines.map(|(label, text)| vec![styled(DIM, label), text]),
                []
            )
        )
    };
    if people.is_empty() {
        "There is nobody.\n".into()
    } else {
        people.iter().map(portrait).collect::<Vec<_>>().join("\n")
    }
}

pub(crate) fn players(view: &PlayerView) -> String {
    let row = |who: &firefight_campaign::Sight| {
        let marker = if view.up.as_ref() == Some(&who.name) {
            styled(GOOD, ">")
        } else {
            String::new()
        };
        let card = who
            .card
            .iter()
            .flat_map(|card| [damage(card), remarks(card).collect::<Vec<_>>().join(", ")]);
        [marker, who.name.clone(), who.state.to_string()]
            .into_iter()
            .chain(card)
            .collect()
    };
    heading(&view.name, view.turn, &view.scene)
        + &table(&[], view.combatants.iter().map(row), [])
        + &view.question.as_ref().map(question).unwrap_or_default()
}

pub(crate) fn log(entries: &[LogEntry]) -> String {
    let entry = |entry: &LogEntry| {
        let struck = entry
            .fate
            .reason_struck_out()
            .map_or(String::new(), |reason| format!("  ({reason})"));
        styled(
            DIM,
            format!(
                "#{} {}{struck}",
                entry.number,
                entry.command.replace(char::is_control, " ")
            ),
        ) + "\n"
            + &working(&entry.lines)
    };
    entries.iter().map(entry).collect()
}

pub(crate) fn list(fights: &[FightRow]) -> String {
    let row = |fight: &FightRow| {
        vec![
            if fight.current { ">" } else { "" }.into(),
            fight.number.to_string(),
            fight.started.clone(),
            fight.system.title().into(),
            fight.name.clone(),
        ]
    };
    if fights.is_empty() {
        "There is no fight yet.\n".into()
    } else {
        table(&[], fights.iter().map(row), [1])
    }
}
