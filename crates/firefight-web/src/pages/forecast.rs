//! The forecast, with its line over the fight so far.

use firefight_analysis::sim::Report;
use firefight_analysis::{Estimate, percent};
use firefight_campaign::Error;
use maud::{Markup, html};

use super::parts::bars;
use crate::app::{App, lock};
use crate::fields::Fields;

pub(crate) fn fragment(app: &App, _: &Fields) -> Result<Markup, Error> {
    Ok(panel(
        app,
        app.campaign().current()?.map_or(0, |current| current.head),
    ))
}

/// The players' side, or else the first.
fn our_side(report: &Report) -> usize {
    let player = report.combatants.values().find(|risk| risk.player);
    player
        .and_then(|risk| report.wins.get_index_of(&risk.side))
        .unwrap_or(0)
}

/// How far off any of its chances may be.
fn margin(report: &Report) -> String {
    let losses = report
        .sides
        .values()
        .flat_map(|side| [side.any_down, side.any_dead]);
    let risks = report
        .combatants
        .values()
        .flat_map(|risk| [risk.down, risk.dead]);
    let widest = report
        .wins
        .values()
        .copied()
        .chain(losses)
        .chain(risks)
        .map(Estimate::margin)
        .fold(0.0, f64::max);
    match format!("{:.1}", 100.0 * widest).as_str() {
        "1.0" => "±1 point".into(),
        points => format!("±{points} points"),
    }
}

pub(super) fn chances(report: &Report) -> Markup {
    if report.fights == 0 {
        return html! { p { "This fight is too large to forecast in the time allowed." } };
    }
    let draws = (report.draws.p >= 0.005).then_some(("draw", &report.draws));
    let endings = report
        .wins
        .iter()
        .map(|(side, chance)| (side.as_str(), chance))
        .chain(draws);
    let labelled = |(name, chance): (&str, &Estimate)| {
        let label = chance
            .lopsided_ends()
            .map_or_else(|| name.into(), |ends| format!("{name} {ends}"));
        (label, chance.p)
    };
    let endings: Vec<(String, f64)> = endings.map(labelled).collect();
    html! {
        (bars(endings.iter().map(|(label, chance)| (label.as_str(), *chance))))
        (risks(report))
    }
}

/// The players' side as a whole, each player, and then the other sides.
fn risks(report: &Report) -> Markup {
    let ours = our_side(report);
    let side_row = |index: usize| {
        let (side, losses) = report.sides.get_index(index)?;
        Some(risk_row(
            &format!("Any of {side}"),
            losses.any_down,
            losses.any_dead,
        ))
    };
    html! {
        div.risks { table {
            thead { tr { @for heading in ["Risk", "down", "dead"] { th scope="col" { (heading) } } } }
            tbody {
                (side_row(ours).unwrap_or_default())
                @for (name, risk) in report.combatants.iter().filter(|(_, risk)| risk.player) {
                    (risk_row(name, risk.down, risk.dead))
                }
                @for row in (0..report.sides.len()).filter(|&side| side != ours).filter_map(side_row) { (row) }
            }
        } }
    }
}

fn risk_row(name: &str, down: Estimate, dead: Estimate) -> Markup {
    html! {
        tr {
            th scope="row" { (name) }
            @for chance in [down, dead] {
                td {
                    (percent(chance.p))
                    @if let Some(ends) = chance.lopsided_ends() { " " small { (ends) } }
                }
            }
        }
    }
}

/// One side's chance to win, after each of some of the fight's entries.
fn trend(side: &str, chances: &[f64]) -> Markup {
    let point = |(index, chance): (usize, &f64)| {
        format!(
            "{:.1},{:.1}",
            200.0 * index as f64 / (chances.len() - 1) as f64,
            39.0 - 38.0 * chance
        )
    };
    let points: Vec<String> = chances.iter().enumerate().map(point).collect();
    let caption = format!("{side}, over the fight so far");
    let label = format!("{caption}: from {}", percent(chances[0]));
    html! {
        svg.trend viewBox="0 0 200 40" preserveAspectRatio="none" role="img" aria-label=(label) {
            path d="M0 20H200" {}
            polyline points=(points.join(" ")) {}
        }
        small { (caption) }
    }
}

pub(super) fn panel(app: &App, head: i64) -> Markup {
    let outlook = lock(&app.forecasts.outlook).clone();
    let fresh = outlook.latest.as_ref().filter(|(entry, _)| *entry == head);
    let note = match fresh {
        Some((_, report)) if report.fights == 0 => String::new(),
        Some((_, report)) => margin(report),
        None => "working…".into(),
    };
    html! {
        section #forecast .panel.stale[fresh.is_none()] aria-label="Forecast" aria-busy=(fresh.is_none()) {
            h2 { "Who wins from here" small { (note) } }
            @if let Some((_, report)) = &outlook.latest {
                @let ours = our_side(report);
                @let so_far: Vec<f64> = outlook.line.values().filter_map(|wins| wins.get(ours).copied()).collect();
                (chances(report))
                @if let Some(side) = report.wins.keys().nth(ours).filter(|_| so_far.len() > 1) {
                    (trend(side, &so_far))
                }
            }
        }
    }
}
