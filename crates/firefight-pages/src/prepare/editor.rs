//! The open draft: its scene, its people, and the way to start it.

use firefight_content::System;
use firefight_content::draft::{DraftView, EntryView};
use firefight_rules::names;
use maud::{Markup, Render, html};

use super::difficulty::{Difficulty, DifficultyPanel};
use super::edit_form::Editing;
use super::entry::Entries;
use crate::controls::{checkbox, hidden, labelled, link, name_options, select, suggestions};

pub(super) struct Editor<'a> {
    pub number: usize,
    pub system: System,
    pub view: &'a DraftView,
}

impl Render for Editor<'_> {
    fn render(&self) -> Markup {
        let difficulty = DifficultyPanel {
            draft: self.number,
            difficulty: Difficulty::Working,
        };
        html! {
            div id={ "draft-" (self.number) } .editor {
                section.panel {
                    (self.scene())
                    (self.adding())
                    (suggestions("sides", &self.view.sides))
                }
                @for remark in &self.view.remarks { p.notice { (remark) } }
                (whole_party(&self.view.unlisted_players))
                (self.entries())
                (self.as_text())
            }
            aside.verdict {
                (difficulty)
                section.panel {
                    (self.starting())
                    @if self.view.can_start { (self.uses()) }
                    (self.deleting())
                }
            }
        }
    }
}

impl Editor<'_> {
    fn editing(&self) -> Editing<'static> {
        Editing {
            draft: self.number,
            entry: None,
        }
    }

    fn scene(&self) -> Markup {
        let editing = self.editing();
        html! {
            div.fields {
                (editing.text("name", &self.view.name))
                (editing.text("distance", &self.view.distance))
                @for part in &self.view.scene {
                    (editing.choice(part.key, &part.value, &part.choices))
                }
            }
        }
    }

    fn adding(&self) -> Markup {
        let templates = name_options(self.system.setting().template_names(), "");
        self.editing().form(
            "add",
            html! {
                (labelled("How many", html! {
                    input.short type="number" name="count" min="1" placeholder="1";
                }))
                (labelled("Template", select("value", templates)))
                (labelled("Side", html! {
                    input.short name="side" list="sides" placeholder="the NPCs'";
                }))
                button #add .primary { "Add" }
                button name="do" value="party" { "Add the party" }
            },
        )
    }

    fn entries(&self) -> Markup {
        let entries = Entries {
            draft: self.number,
            system: self.system,
            covers: &self.view.covers,
        };
        html! {
            @for entry in &self.view.entries {
                @match entry {
                    EntryView::Member(member) => (entries.member(member)),
                    EntryView::Written(written) => (entries.written(written)),
                }
            }
        }
    }

    fn as_text(&self) -> Markup {
        html! {
            details.panel {
                summary {
                    "Edit as text"
                    small { "for barriers, custom gear and this encounter's own rules" }
                }
                (self.editing().form("text", html! {
                    textarea name="value" rows="22" spellcheck="false"
                        aria-label="The encounter file" { (self.view.text) }
                    button { "Save" }
                }))
            }
        }
    }

    fn starting(&self) -> Markup {
        html! {
            form #starting method="post" action="/prepare/start" {
                (hidden("n", self.number))
                button #start .primary.wide disabled[!self.view.can_start] { "Start this fight" }
                (checkbox("fresh", "A one-off: leave the party out of it", false))
            }
        }
    }

    fn uses(&self) -> Markup {
        let number = self.number.to_string();
        let download = |file, label| link("/download", &[("file", file), ("n", &number)], label);
        html! {
            p.row {
                (download("encounter.toml", "Download"))
                (download("encounter.csv", "As CSV"))
                (link("/cards", &[("n", &number)], "Stat cards"))
                (link("/analyse", &[("source", &number)], "Analyse"))
            }
        }
    }

    fn deleting(&self) -> Markup {
        html! {
            div data-confirm="Delete this encounter?" {
                (self.editing().form("delete", html! { button.quiet { "Delete" } }))
            }
        }
    }
}

/// An encounter with no players of its own is fought by the whole party.
fn whole_party(members: &[String]) -> Markup {
    html! {
        @if !members.is_empty() {
            p.muted {
                "The whole party will take part: " (names::list(members, "and")) ". "
                "Add the party to place them, or to leave some out."
            }
        }
    }
}
