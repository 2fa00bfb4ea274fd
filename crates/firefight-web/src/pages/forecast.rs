//! The forecast, with its line over the fight so far.

use firefight_analysis::percent;
use firefight_analysis::sim::Report;
use firefight_campaign::Error;
use maud::{Markup, html};

use super::parts::bars;
use crate::app::{App, lock};
use crate::fields::Fields;

pub(crate) fn fragment(app: &App, _: &Fields) -> Result<Markup, Error> {
    Ok(panel(app, app.campaign().current()?.map_or(0, |current| current.head)))
}

pub(super) fn chances(report: &Report) -> Markup {
    let draws = (report.draws.p >= 0.005).then_some(("draw", report.draws.p));
    html! {
        (bars(report.wins.iter().map(|(side, chance)| (side.as_str(), chance.p)).chain(draws)))
        @if report.combatants.values().any(|risk| risk.player) {
            div.risks { table {
                thead { tr { th scope="col" { "Risk" } th scope="col" { "down" } th scope="col" { "dead" } } }
                tbody { @for (name, risk) in report.combatants.iter().filter(|(_, risk)| risk.player) {
                    tr { th scope="row" { (name) } td { (percent(risk.down.p)) } td { (percent(risk.dead.p)) } }
                } }
            } }
        }
    }
}

pub(super) fn panel(app: &App, head: i64) -> Markup {
    let outlook = lock(&app.forecasts.outlook).clone();
    let is_fresh = outlook.latest.as_ref().is_some_and(|latest| latest.0 == head);
    html! {
        section #forecast .panel.stale[!is_fresh] aria-label="Forecast" aria-busy=(!is_fresh) {
            h2 { "Who wins from here" @if is_fresh { small { "±1 point" } } @else { small { "working…" } } }
            @if let Some((_, report)) = &outlook.latest {
                @let ours = report.combatants.values().find(|risk| risk.player).and_then(|risk| report.wins.get_index_of(&risk.side)).unwrap_or(0);
                @let chances_so_far: Vec<f64> = outlook.line.values().filter_map(|wins| wins.get(ours).copied()).collect();
                @let point = |(index, chance): (usize, &f64)| format!("{:.1},{:.1}", 200.0 * index as f64 / (chances_so_far.len() - 1) as f64, 39.0 - 38.0 * chance);
                (chances(report))
                @if chances_so_far.len() > 1 {
                    @let caption = format!("{}, over the fight so far", report.wins.keys().nth(ours).map_or("", String::as_str));
                    svg.trend viewBox="0 0 200 40" preserveAspectRatio="none" role="img" aria-label={ (caption) ": from " (percent(chances_so_far[0])) } {
                        path d="M0 20H200" {}
                        polyline points=(chances_so_far.iter().enumerate().map(point).collect::<Vec<_>>().join(" ")) {}
                    }
                    small { (caption) }
                }
            }
        }
    }
}
