//! The players' screen, which is drawn from the player view alone, and the GM's page of links to it.

use firefight_campaign::{Error, Link, PlayerView, Screen, Sight};
use firefight_rules::{Health, Line, LineKind};
use maud::{Markup, html};
use qrcode::QrCode;
use qrcode::render::svg;

use super::parts::{document, gm_page, hidden, picture};
use super::question::question;
use super::{card, log};
use crate::app::App;
use crate::fields::Fields;
use crate::network;

pub(crate) fn page(token: &str, shown: &Screen) -> Markup {
    let title = if shown.name.is_empty() {
        "The table"
    } else {
        &shown.name
    };
    document(
        title,
        &format!("/p/{token}/live"),
        html! { span.whose { (title) } },
        screen(token, shown),
    )
}

pub(crate) fn screen(token: &str, Screen { name, view }: &Screen) -> Markup {
    html! {
        main #main .page.players.tv[name.is_empty()] {
            @match view {
                Some(view) => (table(view, token, name, &view.ticket())),
                None => h1 { "Waiting for a fight" },
            }
        }
    }
}

fn sight(view: &PlayerView, who: &Sight, in_full: bool) -> Markup {
    let is_up = view.up.as_ref() == Some(&who.name);
    html! {
        article.card.up[is_up].out[who.state >= Health::Down] {
            header { b { (who.name) } @if is_up { span.tag { "up" } } (card::state(who.state)) }
            @if let Some(card) = &who.card { (card::vitals(card)) @if in_full { (card::stats(card)) } }
        }
    }
}

fn table(view: &PlayerView, token: &str, name: &str, ticket: &str) -> Markup {
    let others = |players: bool| {
        view.combatants
            .iter()
            .filter(move |who| who.card.is_some() == players && !(players && who.name == name))
    };
    let continues = |last: &Line, next: &Line| {
        last.kind == LineKind::Note || !(next.is_heading() || next.kind == LineKind::Note)
    };
    let deeds: Vec<_> = view.log.chunk_by(continues).collect();
    let under_way = view.log.iter().rfind(|line| line.is_heading());
    html! {
        div.heading {
            h1 { (view.name) @if view.turn > 0 { small { "turn " (view.turn) } } }
            p.now role="status" { @match view.up.as_deref() { Some(up) if up == name => "You are up", Some(up) => { (up) " is up" }, None => {} } }
        }
        div {
            @match &view.question {
                Some(asked) if asked.who == name => section.panel id={ "question-" (ticket) } { @if let Some(deed) = under_way { p.muted { (deed.text) } } (question(asked, &format!("/p/{token}/answer"), hidden("ticket", ticket))) },
                Some(asked) => p.panel { "Waiting for " (asked.text) },
                None => {},
            }
            ul.tags { @for part in &view.scene { li { (part) } } }
            @for me in view.combatants.iter().filter(|who| who.name == name && who.card.is_some()) { (sight(view, me, true)) }
            @for players in [true, false] { div.cards { @for who in others(players) { (sight(view, who, false)) } } }
        }
        section #log .panel aria-label="Log" { ol aria-live="polite" { @for deed in deeds.iter().rev() { li { (log::lines(deed)) } } } }
    }
}

pub(crate) fn links(app: &App, _: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let address = app
        .passes
        .as_ref()
        .and_then(|_| network::addresses().first().copied());
    let host = format!(
        "http://{}:{}",
        address.map_or("127.0.0.1".into(), |ip| ip.to_string()),
        app.port
    );
    let content = html! {
        h1 { "Players' screens" }
        @match (&app.passes, address) {
            (None, _) => p.notice { "These links work only on this computer, such as on a second monitor. For phones, start with " code { "firefight serve --lan" } "." },
            (_, None) => p.notice { "This computer is on no network, so these links work only here." },
            _ => p { "Each player scans their own code on the same network. They see their character in full, and answer their own rolls there." },
        }
        p.muted { "Players see only a name and a word for each NPC, and nothing of anyone hidden. A player is asked for rolls once you set them to roll their own dice." }
        div.links { @for Link { name, token, .. } in &campaign.player_links()? {
            @let title = if name.is_empty() { "Shared screen" } else { name };
            article.panel {
                h2 { (title) }
                @if let (Ok(code), true) = (QrCode::new(format!("{host}/p/{token}")), app.passes.is_some()) {
                    (picture(&code.render::<svg::Color>().build(), &format!("QR code for {title}"), "qr"))
                }
                p { a.link href={ "/p/" (token) } target="_blank" { (host) "/p/" (token) } }
                form method="post" action="/players/renew" data-confirm="The old link will stop working." { (hidden("name", name)) button { "New link" } }
            }
        } }
    };
    Ok(gm_page("/players", campaign.revision()?, "page", content))
}
