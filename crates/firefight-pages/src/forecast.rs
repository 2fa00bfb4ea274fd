//! The forecast, with its line over the fight so far.

use std::sync::Arc;

use firefight_analysis::sim::Report;
use firefight_analysis::{Estimate, percent};
use maud::{Markup, Render, html};

use crate::figures::{labelled_bar, table_head};
use crate::words::capitalised;

/// Draws rarer than this get no bar.
const FEWEST_DRAWS_SHOWN: f64 = 0.005;

#[derive(Clone, Default)]
pub struct ForecastPanel {
    /// The latest, which may be of an earlier state of the fight.
    pub report: Option<Arc<Report>>,
    pub is_fresh: bool,
    /// Why there is no report, if it was refused.
    pub refusal: Option<String>,
    /// The players' chance to win, after some of the fight's entries, oldest first.
    pub trend: Vec<f64>,
}

/// The index of the players' side, or else of the first.
pub fn our_side(report: &Report) -> usize {
    let player = report.combatants.values().find(|risk| risk.player);
    let side = player.and_then(|risk| report.wins.get_index_of(&risk.side));
    side.unwrap_or(0)
}

/// How far off any side's chance to win may be.
pub fn margin_of_wins(report: &Report) -> f64 {
    widest(report.wins.values().copied().chain([report.draws]))
}

/// How far off any risk that is shown may be.
pub fn margin_of_risks(report: &Report) -> f64 {
    widest(risks(report).iter().flat_map(|risk| [risk.down, risk.dead]))
}

fn widest(chances: impl Iterator<Item = Estimate>) -> f64 {
    chances.map(Estimate::margin).fold(0.0, f64::max)
}

/// A margin as it is shown, to a tenth of a point. No simulation has none.
fn in_points(margin: f64) -> f64 {
    (1000.0 * margin).round().max(1.0) / 10.0
}

pub(crate) fn margin_label(margin: f64) -> String {
    match in_points(margin) {
        1.0 => "±1 point".into(),
        points => format!("±{points:.1} points"),
    }
}

impl Render for ForecastPanel {
    fn render(&self) -> Markup {
        let is_stale = !self.is_fresh;
        let note = match &self.report {
            _ if is_stale => "working…".into(),
            Some(report) if report.fights > 0 => margin_label(margin_of_wins(report)),
            _ => String::new(),
        };
        html! {
            section #forecast .panel.stale[is_stale] aria-label="Forecast" aria-busy=(is_stale) {
                h2 { "Who wins from here" small { (note) } }
                @if let Some(why) = &self.refusal { p.muted { (capitalised(why)) "." } }
                @if let Some(report) = &self.report {
                    (chances(report))
                    @if let Some(side) = report.wins.keys().nth(our_side(report)) {
                        (trend(side, &self.trend))
                    }
                }
            }
        }
    }
}

pub(crate) fn chances(report: &Report) -> Markup {
    if report.fights == 0 {
        return html! { p { "This fight is too large to forecast in the time allowed." } };
    }
    html! {
        dl.bars {
            @for (side, chance) in &report.wins { (labelled_bar(side, chance.p)) }
            @if report.draws.p >= FEWEST_DRAWS_SHOWN { (labelled_bar("draw", report.draws.p)) }
        }
        (risk_table(report))
    }
}

struct RiskRow {
    name: String,
    down: Estimate,
    dead: Estimate,
}

/// The players' side as a whole, each player, and then the other sides.
fn risks(report: &Report) -> Vec<RiskRow> {
    let sides = report.sides.iter().map(|(side, losses)| RiskRow {
        name: format!("Any of {side}"),
        down: losses.any_down,
        dead: losses.any_dead,
    });
    let players = report.combatants.iter().filter(|(_, risk)| risk.player);
    let players = players.map(|(name, risk)| RiskRow {
        name: name.clone(),
        down: risk.down,
        dead: risk.dead,
    });
    let mut other_sides: Vec<RiskRow> = sides.collect();
    let ours = other_sides.remove(our_side(report));
    [ours]
        .into_iter()
        .chain(players)
        .chain(other_sides)
        .collect()
}

/// Risks can need more fights than wins do, so they give their own margin if it is the wider.
fn risk_table(report: &Report) -> Markup {
    let margin = margin_of_risks(report);
    let title = if in_points(margin) > in_points(margin_of_wins(report)) {
        format!("Risk, {}", margin_label(margin))
    } else {
        "Risk".into()
    };
    html! {
        div.risks {
            table {
                (table_head([title.as_str(), "down", "dead"]))
                tbody { @for risk in risks(report) { (risk_row(&risk)) } }
            }
        }
    }
}

fn risk_row(risk: &RiskRow) -> Markup {
    html! {
        tr {
            th scope="row" { (risk.name) }
            @for chance in [risk.down, risk.dead] {
                td title=(chance.interval()) { (percent(chance.p)) }
            }
        }
    }
}

fn trend(side: &str, chances: &[f64]) -> Markup {
    let [first, _, ..] = chances else {
        return html! {};
    };
    let step = 200.0 / (chances.len() - 1) as f64;
    let point = |(index, chance)| format!("{:.1},{:.1}", step * index as f64, 39.0 - 38.0 * chance);
    let points: Vec<String> = chances.iter().enumerate().map(point).collect();
    let caption = format!("{side}, over the fight so far");
    let label = format!("{caption}: from {}", percent(*first));
    html! {
        svg.trend viewBox="0 0 200 40" preserveAspectRatio="none" role="img" aria-label=(label) {
            path d="M0 20H200" {}
            polyline points=(points.join(" ")) {}
        }
        small { (caption) }
    }
}
