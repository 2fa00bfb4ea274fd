//! A player's screen, which is drawn from the players' view alone.

use firefight_campaign::{Asked, PlayerView, Sight};
use firefight_rules::{Health, Line, LineKind};
use maud::{Markup, Render, html};

use crate::controls::hidden;
use crate::frame::{document, reusable};
use crate::question::question;
use crate::{card, log};

pub struct PlayerPage<'a> {
    pub token: &'a str,
    /// Empty for the shared screen.
    pub name: &'a str,
    pub view: Option<&'a PlayerView>,
}

impl Render for PlayerPage<'_> {
    fn render(&self) -> Markup {
        let title = self.title();
        let feed = format!("/p/{}/live", self.token);
        document(title, &feed, html! { span #whose { (title) } }, self.main())
    }
}

impl PlayerPage<'_> {
    fn title(&self) -> &str {
        if self.name.is_empty() {
            "The table"
        } else {
            self.name
        }
    }

    /// All that can change. The script carries a new name into the frame.
    pub fn main(&self) -> Markup {
        html! {
            main #main .page.players.tv[self.name.is_empty()] data-whose=(self.title()) {
                @match self.view {
                    Some(view) => (self.fight(view)),
                    None => h1 { "Waiting for a fight" },
                }
            }
        }
    }

    fn fight(&self, view: &PlayerView) -> Markup {
        html! {
            (self.heading(view))
            div {
                @if let Some(asked) = &view.question { (self.waiting(view, asked)) }
                ul.tags { @for part in &view.scene { li { (part) } } }
                (self.cast(view))
            }
            (told(&view.log))
        }
    }

    fn heading(&self, view: &PlayerView) -> Markup {
        html! {
            div.heading {
                h1 { (view.name) @if view.turn > 0 { small { "turn " (view.turn) } } }
                p.now role="status" {
                    @match view.up.as_deref() {
                        Some(up) if up == self.name => "You are up",
                        Some(up) => { (up) " is up" },
                        None => {},
                    }
                }
            }
        }
    }

    fn waiting(&self, view: &PlayerView, asked: &Asked) -> Markup {
        if asked.who != self.name {
            return html! { p.panel { "Waiting for " (asked.text) } };
        }
        // On a phone the log is out of sight, and its last line may be what they are deciding on.
        let is_news = |line: &&Line| matches!(line.kind, LineKind::Result | LineKind::Note);
        let ticket = view.ticket();
        let action = format!("/p/{}/answer", self.token);
        html! {
            section.panel id={ "question-" (ticket) } {
                @if let Some(deed) = view.log.iter().rfind(|line| line.is_heading()) {
                    p.muted { (deed.text) }
                }
                @if let Some(news) = view.log.last().filter(is_news) { p { (news.text) } }
                (question(asked, &action, hidden("ticket", &ticket)))
            }
        }
    }

    /// Their own character in full, then the other players', and then the NPCs.
    fn cast(&self, view: &PlayerView) -> Markup {
        let players = || view.combatants.iter().filter(|who| who.card.is_some());
        let npcs = view.combatants.iter().filter(|who| who.card.is_none());
        let is_theirs = |who: &&Sight| who.name == self.name;
        html! {
            @for who in players().filter(is_theirs) { (self.sight(view, who)) }
            div.cards {
                @for who in players().filter(|who| !is_theirs(who)) { (self.sight(view, who)) }
            }
            div.cards { @for who in npcs { (self.sight(view, who)) } }
        }
    }

    fn sight(&self, view: &PlayerView, who: &Sight) -> Markup {
        let is_up = view.up.as_ref() == Some(&who.name);
        reusable(html! {
            article.card.up[is_up].out[who.state >= Health::Down] {
                header {
                    b { (who.name) }
                    @if is_up { span.tag { "up" } }
                    (card::state(who.state))
                }
                @if let Some(known) = &who.card {
                    (card::vitals(known))
                    @if who.name == self.name { (card::stats(known)) }
                }
            }
        })
    }
}

/// What players have been told, newest first.
fn told(lines: &[Line]) -> Markup {
    let continues = |last: &Line, next: &Line| {
        last.kind == LineKind::Note || !(next.is_heading() || next.kind == LineKind::Note)
    };
    html! {
        section #log .panel aria-label="Log" {
            ol aria-live="polite" {
                @for deed in lines.chunk_by(continues).rev() {
                    (reusable(html! { li { (log::lines(deed)) } }))
                }
            }
        }
    }
}
