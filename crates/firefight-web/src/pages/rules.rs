//! Every table and ruling, with its source, to read and to change.

use firefight_campaign::{Campaign, Error};
use firefight_content::rulebook::{self, Rule};
use firefight_content::{Playable, System, with_game};
use firefight_rules::names;
use maud::{Markup, html};

use super::parts::{gm_page, hidden, label, options};
use crate::app::App;
use crate::fields::{Fields, url};

/// The rules of the fight on the table if it is of this game (and true), or else the campaign's.
pub(crate) fn in_force<G: Playable>(campaign: &Campaign) -> Result<(G::Rules, bool), Error> {
    match campaign
        .current()?
        .filter(|current| current.fight.system == G::SYSTEM)
    {
        Some(current) => Ok((
            (*campaign.state::<G>(current.head)?.fight.rules).clone(),
            true,
        )),
        None => Ok((campaign.rules::<G>()?, false)),
    }
}

pub(crate) fn page(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let on_table = campaign
        .current()?
        .map_or(System::ALL[0], |current| current.fight.system);
    with_game!(fields.get("game").map_or(Ok(on_table), str::parse)?, G => book::<G>(&campaign))
}

fn book<G: Playable>(campaign: &Campaign) -> Result<Markup, Error> {
    let (rules, is_live) = in_force::<G>(campaign)?;
    let each_of = |rules: &G::Rules| -> Vec<Rule> {
        rulebook::sections::<G>(rules)
            .into_iter()
            .flat_map(|section| section.rules)
            .collect()
    };
    let built_in = each_of(&rulebook::built_in::<G>());
    let later = each_of(&campaign.rules::<G>()?);
    // The file's own preamble names the sources, between its title and its advice on editing.
    let preamble = G::data()
        .rules
        .text
        .lines()
        .skip(2)
        .take_while(|line| !line.contains("To change"))
        .map(|line| line.trim_start_matches('#').trim());
    let content = html! {
        div.heading {
            h1 { (G::TITLE) " rules" }
            nav.row aria-label="Games" {
                @for system in System::ALL { a.pill href=(url("/rules", [("game", system.name())])) aria-current=[(system == G::SYSTEM).then_some("page")] { (system.title()) } }
                a href=(url("/download", [("file", "rules.toml"), ("game", G::NAME)])) { "Download" }
            }
        }
        div.panel.preamble {
            @for line in preamble.filter(|line| !line.is_empty() && !line.starts_with("Each comment")) {
                @match line.split_once("  ") { Some((source, what)) => p { (badge(source)) " " (what.trim()) }, None => { span { (line) " " } } }
            }
            p.muted { "A change is saved at once, for " @if is_live { "the fight on the table and " } "this campaign's later fights." }
        }
        div.rules { @for section in rulebook::sections::<G>(&rules) {
            section.panel {
                h2 { (if section.key.is_empty() { "Rulings".into() } else { label(&section.key) }) }
                p.muted { (section.note) }
                @for rule in &section.rules { (row(G::NAME, rule, built_in.iter().find(|original| original.key == rule.key)))
                    (in_later_fights(rule, later.iter().find(|later| later.key == rule.key)))
                }
            }
        } }
    };
    Ok(gm_page("/rules", campaign.revision()?, "page", content))
}

/// The fight on the table can have rules of its own.
fn in_later_fights(now: &Rule, later: Option<&Rule>) -> Markup {
    html! {
        @match later {
            Some(later) if later.value == now.value => {},
            Some(later) => p.muted { "That is for the fight on the table. Later fights have " b { (names::spaced(&later.text())) } "." },
            None => p.muted { "That is for the fight on the table alone." },
        }
    }
}

fn badge(source: &str) -> Markup {
    html! { span class={ "source " (source) } { (source) } }
}

fn row(game: &str, rule: &Rule, original: Option<&Rule>) -> Markup {
    let (id, text) = (format!("rule-{}", rule.key), rule.text());
    let lead = || html! { (hidden("game", game)) (hidden("key", &rule.key)) };
    html! {
        div.rule.long[text.len() > 22] {
            label for=(id) { (badge(&rule.source)) " " (label(rule.key.rsplit('.').next().unwrap_or(""))) @if !rule.note.is_empty() { small { (rule.note) } } }
            form method="post" action="/rules/set" data-auto {
                (lead())
                @if !rule.choices.is_empty() { select id=(id) name="value" { (options(None, &rule.choices, &text)) } }
                @else if text.len() > 60 { textarea id=(id) name="value" rows=((text.len() / 55 + text.lines().count()).min(18)) spellcheck="false" { (text) } }
                @else { input id=(id) name="value" value=(text) spellcheck="false" required; }
            }
            @if let Some(original) = original.filter(|_| rule.source == "yours") {
                form method="post" action="/rules/set" { (lead()) (hidden("value", original.text())) button.quiet { "Reset" } }
                @let was = format!("{} = {}", rule.key, original.text().replace('\n', " "));
                a href=(url("/analyse", [("ask", "compare"), ("against", &was)])) title="Compare with the built-in rule" { "Measure" }
            }
        }
    }
}
