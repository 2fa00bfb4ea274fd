//! What is left to do once a fight has ended.

use firefight_campaign::{FightOrder, Rest};
use firefight_rules::names;
use maud::{Markup, Render, html};

use super::deeds::{FirstAid, Reloads};
use crate::controls::button;

pub struct Aftermath {
    /// Whether its players are the party.
    pub carries: bool,
    pub dying: Vec<String>,
    pub first_aid: Option<FirstAid>,
    pub reloads: Vec<Reloads>,
    /// A player's fate must be settled before anyone rests.
    pub rest_waits: bool,
}

impl Render for Aftermath {
    fn render(&self) -> Markup {
        let consequence = if self.carries {
            "The players' wounds and ammunition carry into the next fight."
        } else {
            "This was a one-off, so nothing that happened here changes the party."
        };
        html! {
            h2 { "The fight has ended" }
            p.muted { (consequence) }
            @if !self.dying.is_empty() { (dying(&self.dying)) }
            @if let Some(first_aid) = &self.first_aid { (first_aid) }
            @for reloads in &self.reloads { div.row.gear { b { (reloads.who.name) } (reloads) } }
            @if self.rest_waits {
                p.muted { "Nobody rests while a player is dying or bleeding." }
            } @else {
                (rests())
            }
            p { a href="/prepare" { "Prepare the next fight" } }
        }
    }
}

/// One of them alone is settled from their card's menu.
fn dying(people: &[String]) -> Markup {
    html! {
        div #dying .outcome {
            span { b { (names::list(people, "and")) } " may yet die." }
            (button(FightOrder::Settle { who: None }, "Settle their fate"))
        }
    }
}

fn rests() -> Markup {
    html! {
        div.row {
            (button(FightOrder::Rest(Rest::Hours(1)), "Rest an hour"))
            (button(FightOrder::Rest(Rest::Hours(8)), "8 hours"))
            (button(FightOrder::Rest(Rest::Days(1)), "A day"))
        }
    }
}
