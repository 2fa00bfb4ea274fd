//! Stat blocks to print.

use firefight_campaign::GmView;
use maud::{Markup, Render, html};

use crate::card;
use crate::frame::{Place, gm_page};

pub struct StatCardsPage {
    pub revision: i64,
    pub view: GmView,
}

impl Render for StatCardsPage {
    fn render(&self) -> Markup {
        let content = html! {
            div.heading {
                h1 { (self.view.name) }
                button.primary #print type="button" { "Print" }
            }
            div.printed {
                @for who in &self.view.combatants { article.panel { (card::stat_block(who)) } }
            }
        };
        gm_page(Place::STAT_CARDS, self.revision, "page", content)
    }
}
