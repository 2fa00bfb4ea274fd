//! Odds, advice and simulations.

use firefight_analysis::sim::{Losses, Report, Risk};
use firefight_analysis::{Advice, Estimate, Odds, Outlook, Replay, percent};
use serde_json::Value;

use crate::fight::working;
use crate::style::{BOLD, DIM, NOTE, bar, styled, table};

pub(crate) fn odds(odds: &Odds) -> String {
    let mut text = styled(BOLD, &odds.title) + "\n";
    text.extend(odds.caveat.iter().map(|caveat| styled(NOTE, caveat) + "\n"));
    for person in odds.people.iter().filter(|person| !person.idle) {
        text += &outlook(person);
        if odds.exact {
            text += &fractions(&odds.combatants[&person.name]);
        }
    }
    text
}

fn outlook(person: &Outlook) -> String {
    let mean = person.mean_damage.map_or(String::new(), |mean| {
        format!(", {mean:.1} Life Points on average")
    });
    let heading = format!(
        "\n{}: hit {}, down {}{mean}\n",
        styled(BOLD, &person.name),
        percent(person.hit),
        percent(person.down)
    );
    let chances = person.bars.iter().chain(&person.effects);
    let rows = chances.map(|(label, chance)| vec![label.clone(), percent(*chance), bar(*chance)]);
    heading + &table(&[], rows, [1])
}

fn fractions(chances: &Value) -> String {
    let line =
        |label: &str, chance: &Value| format!(" {label} = {}\n", chance.as_str().unwrap_or(""));
    let mut text = String::from("\n");
    for (key, value) in chances.as_object().into_iter().flatten() {
        let Some(parts) = value.as_object() else {
            text += &line(key, value);
            continue;
        };
        let lead = if key == "damage" { "damage " } else { "" };
        for (name, chance) in parts {
            text += &line(&format!("{lead}{name}"), chance);
        }
    }
    text
}

pub(crate) fn advice(name: &str, advice: &[Advice]) -> String {
    if advice.is_empty() {
        return format!("{name} has no legal attack as things stand.\n");
    }
    let row = |one: &Advice| {
        let risks = [
            (one.risk > 0.0).then(|| format!("hurts self {}", percent(one.risk))),
            (one.friends_caught > 0).then(|| format!("catches {} of own side", one.friends_caught)),
        ];
        vec![
            one.target.clone(),
            one.options.to_string(),
            percent(one.down),
            percent(one.hurt),
            percent(one.hit),
            risks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    let header = ["target", "attack", "down", "hurt", "hit", ""];
    let title = styled(BOLD, format!("{name}'s attacks, best first"));
    format!("{title}\n{}", table(&header, advice.iter().map(row), 2..5))
}

pub(crate) fn replay(replay: &Replay) -> String {
    let ending = match &replay.winner {
        Some(side) => format!("won by {side}"),
        None => "a draw".into(),
    };
    format!(
        "{}\nFight {}: {ending}.\n",
        working(&replay.lines),
        replay.number
    )
}

fn estimate(estimate: Estimate) -> String {
    format!(
        "{} {}",
        percent(estimate.p),
        styled(DIM, estimate.interval())
    )
}

pub(crate) fn report(report: &Report) -> String {
    if report.fights == 0 {
        return "The simulation was stopped before any fight had finished.\n".into();
    }
    let Report { fights, seed, .. } = report;
    let title = format!("{fights} fights, with seed {seed} and 95% intervals");
    let parts = [
        endings(report),
        length(report),
        losses(report),
        risks(report),
    ];
    format!("{}\n{}", styled(BOLD, title), parts.join("\n"))
}

fn endings(report: &Report) -> String {
    let row = |label: String, chance: Estimate| vec![label, estimate(chance), bar(chance.p)];
    let wins = report.wins.iter();
    let wins = wins.map(|(side, &chance)| row(format!("{side} win"), chance));
    table(&[], wins.chain([row("draw".into(), report.draws)]), [1])
}

fn length(report: &Report) -> String {
    let turns = report.turns;
    format!(
        "A fight lasts {:.2} ±{:.2} turns on average, and the longest took {}.\n",
        turns.mean,
        turns.high - turns.mean,
        turns.longest
    )
}

fn losses(report: &Report) -> String {
    let row = |(side, losses): (&String, &Losses)| {
        vec![
            side.clone(),
            estimate(losses.any_down),
            estimate(losses.any_dead),
        ]
    };
    let header = ["side", "anyone down", "anyone dead"];
    table(&header, report.sides.iter().map(row), 1..3)
}

fn risks(report: &Report) -> String {
    let anyone_flees = report.combatants.values().any(|risk| risk.fled.p > 0.0);
    let row = |(name, risk): (&String, &Risk)| {
        let mut row = vec![
            name.clone(),
            risk.side.clone(),
            estimate(risk.down),
            estimate(risk.dead),
        ];
        row.extend(anyone_flees.then(|| estimate(risk.fled)));
        row
    };
    let mut header = vec!["", "side", "down", "dead"];
    header.extend(anyone_flees.then_some("fled"));
    table(&header, report.combatants.iter().map(row), 2..5)
}
