//! The way in: the samples, the campaign's fights, and the party.

use firefight_campaign::Error;
use firefight_content::{Document, SAMPLES, System};
use maud::{Markup, html};

use super::card;
use super::parts::{button, command, gm_page, hidden};
use crate::app::App;
use crate::fields::Fields;

pub(crate) fn page(app: &App, _: &Fields) -> Result<Markup, Error> {
    welcome(app, "/fights")
}

fn sample(system: System) -> Markup {
    let text = SAMPLES
        .iter()
        .find(|sample| sample.0 == system.name())
        .map_or("", |sample| sample.1);
    let name = Document::parse("", text.as_bytes())
        .map(|sample| sample.tree["name"].clone())
        .unwrap_or_default();
    html! {
        article.panel.sample {
            span.tag { (system.title()) }
            h2 { (name.as_str().unwrap_or("")) }
            p { (text.lines().next().unwrap_or("").trim_start_matches("# ")) }
            (command(&["start", system.name()], html! { (hidden("flag", "fresh")) button.primary id={ "start-" (system.name()) } { "Start this fight" } }))
            p.muted { "A one-off: it leaves your party as it is." }
        }
    }
}

pub(super) fn welcome(app: &App, path: &str) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let (revision, fights, party) = (
        campaign.revision()?,
        campaign.fights()?,
        campaign.party_portraits()?,
    );
    let content = html! {
        div.hero {
            h1 { "Run the fight. Know the odds." }
            p { "Firefight keeps the turns, the wounds and the ammunition, shows the exact odds before every roll, and saves as you go. Try a sample, or " a href="/prepare" { "prepare your own" } "." }
        }
        div.pair { @for system in System::ALL { (sample(system)) } }
        @if !party.is_empty() {
            h2 { "The party" small { a href="/download?file=party.toml" { "TOML" } " · " a href="/download?file=party.csv" { "CSV" } } }
            div.cards { @for who in &party {
                article.card { header { b { (who.name) } (card::state(who.state)) } (card::vitals(&who.card)) div data-confirm="Take them out of the party? Undo brings them back." { (button(&["retire", &who.name], "Retire")) } }
            } }
        }
        @if !party.is_empty() && fights.is_empty() { div.row { (button(&["undo"], "Undo the last change")) } }
        @if !fights.is_empty() {
            h2 { "Fights" }
            div.scroll.panel { table { tbody { @for fight in fights.iter().rev() {
                tr {
                    th scope="row" { (fight.name) } td { (fight.system.title()) } td { (fight.started) }
                    td { @if fight.current { a href="/" { "On the table" } } @else { (button(&["resume", &fight.number.to_string()], "Resume")) } }
                }
            } } } }
        }
        p.muted { "An unofficial fan tool, on Steve Kenson's Shadowrun house rules and the anonymous Serenity RPG Revised Combat Rules." }
    };
    Ok(gm_page(path, revision, "page", content))
}
