//! One entry of a draft: a member of the party, or people who are written out.

use firefight_content::System;
use firefight_content::draft::{EntryName, FieldView, GearView, MemberView, WrittenView};
use maud::{Markup, html};

use super::edit_form::Editing;
use crate::card;
use crate::controls::{blank_option, hidden, name_options};
use crate::words::key_label;

/// What a draft's entries share.
pub(super) struct Entries<'a> {
    pub draft: usize,
    pub system: System,
    pub covers: &'a [String],
}

impl Entries<'_> {
    fn editing<'n>(&self, name: &'n EntryName) -> Editing<'n> {
        Editing {
            draft: self.draft,
            entry: Some(name),
        }
    }

    /// Of a member, the encounter says only where they stand.
    pub fn member(&self, member: &MemberView) -> Markup {
        let editing = self.editing(&member.entry);
        html! {
            details.panel.entry.member {
                (member_summary(member))
                div.fields {
                    (editing.text("side", &member.side))
                    (editing.text("position", &member.position))
                    (self.cover(editing, &member.cover))
                    (editing.flag("hidden", member.hidden))
                }
                @if let Some(now) = &member.now {
                    (card::vitals(&now.card))
                    (card::stats(&now.card))
                }
                p.muted {
                    "Their figures and wounds are the party's. "
                    "Change them from their card in a fight, or import a new sheet."
                }
                (editing.form("remove", html! { button.quiet { "Leave them out" } }))
            }
        }
    }

    pub fn written(&self, people: &WrittenView) -> Markup {
        let editing = self.editing(&people.entry);
        html! {
            details.panel.entry {
                (written_summary(people))
                (self.who_and_where(editing, people))
                (figures(editing, &people.attributes))
                (figures(editing, &people.skills))
                @for gear in &people.gear { (self.gear(editing, gear)) }
                div.fields {
                    (editing.text("tactics", &people.tactics))
                    (editing.text("notes", &people.notes))
                }
                div data-confirm={ "Remove " (people.entry.name) "?" } {
                    (editing.form("remove", html! { button.quiet { "Remove" } }))
                }
            }
        }
    }

    fn who_and_where(&self, editing: Editing, people: &WrittenView) -> Markup {
        html! {
            div.fields {
                (editing.text("name", &people.entry.name))
                (editing.text("side", &people.side))
                (editing.text("count", &people.count))
                (editing.text("position", &people.position))
                (self.cover(editing, &people.cover))
                (editing.flag("player", people.player))
                (editing.flag("hidden", people.hidden))
                (editing.flag("fearless", people.fearless))
            }
        }
    }

    /// A cover that was typed as text stays among the choices.
    fn cover(&self, editing: Editing, cover: &String) -> Markup {
        let mut choices = self.covers.to_vec();
        if !cover.is_empty() && !choices.contains(cover) {
            choices.push(cover.clone());
        }
        editing.choice("cover", cover, &choices)
    }

    fn gear(&self, editing: Editing, gear: &GearView) -> Markup {
        let kind = &gear.kind;
        html! {
            div.row.gear {
                b { (key_label(kind)) }
                @for item in &gear.items { (carried(editing, kind, item)) }
                (editing.automatic("equip", kind, html! {
                    select name="value" aria-label={ "Add to " (kind) } {
                        (blank_option("add…"))
                        (name_options(self.system.setting().catalog_names(kind), ""))
                    }
                }))
            }
        }
    }
}

fn member_summary(member: &MemberView) -> Markup {
    html! {
        summary {
            b { (member.entry.name) } " " span.tag { (member.side) }
            small { "from the party" @if let Some(now) = &member.now { ", " (now.health) } }
        }
    }
}

fn written_summary(people: &WrittenView) -> Markup {
    let items = people.gear.iter().flat_map(|gear| &gear.items);
    let named: Vec<&str> = items
        .map(String::as_str)
        .filter(|item| !item.is_empty())
        .collect();
    html! {
        summary {
            b { (people.entry.name) }
            @if !people.count.is_empty() { " × " (people.count) }
            " " span.tag { (people.side) }
            small { (named.join(", ")) }
        }
    }
}

fn figures(editing: Editing, figures: &[FieldView]) -> Markup {
    html! { div.fields { @for figure in figures { (editing.text(&figure.key, &figure.value)) } } }
}

/// An item, as the button that takes it away.
fn carried(editing: Editing, kind: &str, item: &str) -> Markup {
    editing.form(
        "unequip",
        html! {
            (hidden("key", kind))
            (hidden("value", item))
            button aria-label={ "Take away " (item) } {
                @if item.is_empty() { "Custom" } @else { (item) } " ✕"
            }
        },
    )
}
