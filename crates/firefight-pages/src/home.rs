//! The way in: the samples, the party, and the campaign's fights.

use firefight_campaign::{FightRow, Order, Portrait};
use firefight_content::System;
use maud::{Markup, Render, html};

use crate::card;
use crate::controls::{button, download, hidden};
use crate::frame::{Place, gm_page};

pub struct HomePage {
    pub revision: i64,
    /// It takes the fight's tab, for want of a fight.
    pub stands_in_for_fight: bool,
    pub samples: Vec<SampleFight>,
    pub party: Vec<Portrait>,
    /// Oldest first.
    pub fights: Vec<FightRow>,
}

/// The full fight that comes with a game.
pub struct SampleFight {
    pub system: System,
    pub title: String,
    pub blurb: String,
}

impl Render for HomePage {
    fn render(&self) -> Markup {
        let content = html! {
            (welcome())
            div.pair { @for fight in &self.samples { (sample(fight)) } }
            @if !self.party.is_empty() { (party(&self.party)) }
            @if !self.fights.is_empty() {
                (fights(&self.fights))
            } @else if !self.party.is_empty() {
                div.row { (button(Order::Undo, "Undo the last change")) }
            }
            p.muted {
                "An unofficial fan tool, on Steve Kenson's Shadowrun house rules "
                "and the anonymous Serenity RPG Revised Combat Rules."
            }
        };
        let place = if self.stands_in_for_fight {
            Place::FIGHT
        } else {
            Place::CAMPAIGN
        };
        gm_page(place, self.revision, "page", content)
    }
}

fn welcome() -> Markup {
    html! {
        div.hero {
            h1 { "Run the fight. Know the odds." }
            p {
                "Firefight keeps the turns, the wounds and the ammunition, shows the exact odds "
                "before every roll, and saves as you go. Try a sample, or "
                a href="/prepare" { "prepare your own" } "."
            }
        }
    }
}

fn sample(fight: &SampleFight) -> Markup {
    let name = fight.system.name();
    html! {
        article.panel.sample {
            span.tag { (fight.system.title()) }
            h2 { (fight.title) }
            p { (fight.blurb) }
            form.row method="post" action="/start" {
                (hidden("sample", name))
                button.primary id={ "start-" (name) } { "Start this fight" }
            }
            p.muted { "A one-off: it leaves your party as it is." }
        }
    }
}

fn party(members: &[Portrait]) -> Markup {
    html! {
        h2 {
            "The party"
            small { (download("party.toml", "TOML")) " · " (download("party.csv", "CSV")) }
        }
        div.cards { @for who in members { (member(who)) } }
    }
}

fn member(who: &Portrait) -> Markup {
    html! {
        article.card {
            header { b { (who.name) } (card::state(who.state)) }
            (card::vitals(&who.card))
            @if let Some(member) = who.member {
                div data-confirm="Take them out of the party? Undo brings them back." {
                    (button(Order::Retire { member }, "Retire"))
                }
            }
        }
    }
}

fn fights(fights: &[FightRow]) -> Markup {
    html! {
        h2 { "Fights" }
        div.scroll.panel {
            table { tbody { @for fight in fights.iter().rev() { (fight_row(fight)) } } }
        }
    }
}

fn fight_row(fight: &FightRow) -> Markup {
    html! {
        tr {
            th scope="row" { (fight.name) }
            td { (fight.system.title()) }
            td { (fight.started) }
            td {
                @if fight.current {
                    a href="/" { "On the table" }
                } @else {
                    (button(Order::Resume { fight: fight.number }, "Resume"))
                }
            }
        }
    }
}
