//! How a draft would go. The script asks for it apart from the page, since it is slow.

use firefight_analysis::sim::Report;
use firefight_rules::names;
use maud::{Markup, Render, html};

use crate::figures::headline;
use crate::forecast::{chances, margin_label, margin_of_wins};

pub struct DifficultyPanel {
    pub draft: usize,
    pub difficulty: Difficulty,
}

pub enum Difficulty {
    Working,
    NeedsTwoSides,
    Refused(String),
    Simulated {
        report: Box<Report>,
        is_one_off: bool,
    },
}

impl Render for DifficultyPanel {
    /// It is for the fight that the form named in `data-reads` would start.
    fn render(&self) -> Markup {
        let address = format!("/prepare/difficulty?n={}", self.draft);
        html! {
            section #difficulty .panel data-lazy=(address) data-reads="starting"
                aria-live="polite" { (self.difficulty) }
        }
    }
}

impl Render for Difficulty {
    fn render(&self) -> Markup {
        let unknown = |why: &str| html! { h2 { "Difficulty" } p.muted { (why) } };
        match self {
            Self::Working => html! { h2 { "Difficulty" small { "working…" } } },
            Self::NeedsTwoSides => unknown("Add people on two sides to see it."),
            Self::Refused(why) => unknown(why),
            Self::Simulated { report, .. } if report.fights == 0 => unknown(
                "There was no time to finish even one fight. \
                Reload to try again, or use the command line.",
            ),
            Self::Simulated { report, is_one_off } => verdict(report, *is_one_off),
        }
    }
}

fn in_a_word(chance_to_win: f64) -> &'static str {
    match chance_to_win {
        ..0.1 => "Hopeless",
        ..0.4 => "Deadly",
        ..0.6 => "An even fight",
        ..0.8 => "Hard",
        ..0.95 => "Fair",
        _ => "Easy",
    }
}

fn verdict(report: &Report, is_one_off: bool) -> Markup {
    let player = report.combatants.values().find(|risk| risk.player);
    let party = if is_one_off {
        "the party left out"
    } else {
        "the party's wounds counted"
    };
    let fights = names::counted(report.fights as i64, "fight", "fights");
    html! {
        h2 { "Difficulty" small title=(fights) { (margin_label(margin_of_wins(report))) } }
        @if let Some(player) = player {
            p.figures { (headline(in_a_word(report.wins[&player.side].p), "for the players")) }
        }
        (chances(report))
        p.muted {
            "About " (format!("{:.1}", report.turns.mean)) " turns, "
            "with everyone on their tactics, and " (party) "."
        }
    }
}
