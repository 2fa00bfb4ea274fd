//! Every table and ruling, with its source, to read and to change.

use firefight_content::System;
use firefight_content::rulebook::{Rule, Section, Source, SourceNote};
use firefight_rules::names;
use maud::{Markup, Render, html};

use crate::controls::{form_kind, hidden, link, word_options};
use crate::fields::{OrderForm, address};
use crate::frame::{Place, current_page, gm_page};
use crate::words::key_label;

/// A longer value goes under its label.
const LONGEST_BESIDE_LABEL: usize = 22;
/// A longer value gets a box of several lines.
const LONGEST_ON_A_LINE: usize = 60;

pub struct RulesPage {
    pub revision: i64,
    pub system: System,
    pub sources: Vec<SourceNote>,
    pub caveat: Option<&'static str>,
    /// Those of the fight on the table if it is of this game, and otherwise the campaign's.
    pub sections: Vec<Section>,
    /// The campaign's, if the sections are those of a fight.
    pub for_later_fights: Option<Vec<Rule>>,
}

impl Render for RulesPage {
    fn render(&self) -> Markup {
        let content = html! {
            div.heading { h1 { (self.system.title()) " rules" } (self.games()) }
            (self.preamble())
            div.rules { @for section in &self.sections { (self.section(section)) } }
        };
        gm_page(Place::RULES, self.revision, "page", content)
    }
}

impl RulesPage {
    fn games(&self) -> Markup {
        let file = [("file", "rules.toml"), ("game", self.system.name())];
        html! {
            nav.row aria-label="Games" {
                @for system in System::ALL {
                    a.pill href=(address("/rules", &[("game", system.name())]))
                        aria-current=[current_page(system == self.system)] { (system.title()) }
                }
                (link("/download", &file, "Download"))
            }
        }
    }

    fn preamble(&self) -> Markup {
        html! {
            div.panel.preamble {
                @for note in &self.sources { p { (badge(note.source)) " " (note.meaning) } }
                @if let Some(caveat) = self.caveat { span { (caveat) } }
                p.muted {
                    "A change is saved at once, for "
                    @if self.for_later_fights.is_some() { "the fight on the table and " }
                    "this campaign's later fights."
                }
            }
        }
    }

    fn section(&self, section: &Section) -> Markup {
        html! {
            section.panel {
                h2 { @if section.key.is_empty() { "Rulings" } @else { (key_label(&section.key)) } }
                p.muted { (section.note) }
                @for rule in &section.rules {
                    (self.row(rule))
                    @if let Some(later) = &self.for_later_fights { (difference(rule, later)) }
                }
            }
        }
    }

    fn row(&self, rule: &Rule) -> Markup {
        let id = format!("rule-{}", rule.key);
        html! {
            div.rule.long[rule.text().len() > LONGEST_BESIDE_LABEL] {
                label for=(id) {
                    (badge(rule.source)) " " (key_label(&rule.key))
                    @if !rule.note.is_empty() { small { (rule.note) } }
                }
                form method="post" action="/order" data-auto {
                    (self.naming(rule))
                    (value_control(rule, &id))
                }
                @if let Some(built_in) = rule.built_in.as_ref().filter(|_| rule.is_changed()) {
                    (self.reset_and_measure(rule, built_in))
                }
            }
        }
    }

    /// The fields that say which rule a form changes.
    fn naming(&self, rule: &Rule) -> Markup {
        html! {
            (form_kind(OrderForm::HouseRule))
            (hidden("game", self.system.name()))
            (hidden("key", &rule.key))
        }
    }

    fn reset_and_measure(&self, rule: &Rule, built_in: &str) -> Markup {
        let against = format!("{} = {}", rule.key, built_in.replace('\n', " "));
        let comparison = address("/analyse", &[("ask", "compare"), ("against", &against)]);
        html! {
            form method="post" action="/order" {
                (self.naming(rule))
                (hidden("value", built_in))
                button.quiet { "Reset" }
            }
            a href=(comparison) title="Compare with the built-in rule" { "Measure" }
        }
    }
}

fn value_control(rule: &Rule, id: &str) -> Markup {
    let text = rule.text();
    let rows = (text.len() / 55 + text.lines().count()).min(18);
    html! {
        @if !rule.choices.is_empty() {
            select id=(id) name="value" { (word_options(&rule.choices, &text)) }
        } @else if text.len() > LONGEST_ON_A_LINE {
            textarea id=(id) name="value" rows=(rows) spellcheck="false" { (text) }
        } @else {
            input id=(id) name="value" value=(text) spellcheck="false" required;
        }
    }
}

/// The fight on the table can have rules of its own.
fn difference(now: &Rule, for_later_fights: &[Rule]) -> Markup {
    html! {
        @match for_later_fights.iter().find(|later| later.key == now.key) {
            Some(later) if later.value == now.value => {},
            Some(later) => p.muted {
                "That is for the fight on the table. Later fights have "
                b { (names::spaced(&later.text())) } "."
            },
            None => p.muted { "That is for the fight on the table alone." },
        }
    }
}

fn badge(source: Source) -> Markup {
    html! { span class={ "source " (source) } { (source) } }
}
