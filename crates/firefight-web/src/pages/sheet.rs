//! Stat blocks: one with the GM's controls, the scene's controls, and cards to print.

use firefight_campaign::{Error, Portrait, Session};
use firefight_content::{Stocked, with_game};
use firefight_rules::{Id, Refusal};
use maud::{Markup, html};

use super::card;
use super::parts::{button, command, gm_page, options};
use crate::app::App;
use crate::drafts;
use crate::fields::Fields;

pub(crate) fn fragment(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let current = campaign.current()?.ok_or_else(|| Refusal("there is no fight".into()))?;
    with_game!(current.fight.system, G => {
        let session = campaign.session::<G>(current.head)?;
        let who = fields.get("name").map(|name| session.fight.find(name)).transpose()?;
        Ok(html! { div #sheet { @match who { Some(who) => (person(&session, who)), None => (scene(&session)) } } })
    })
}

fn heading(who: &Portrait) -> Markup {
    html! { h2 { (who.name) small { (who.side) } (card::state(who.state)) } (card::vitals(&who.card)) (card::stats(&who.card)) @if !who.notes.is_empty() { p.notes { (who.notes) } } }
}

fn person<G: Stocked>(session: &Session<G>, id: Id) -> Markup {
    let (fight, who) = (&session.fight, session.portrait(id));
    let name = who.name.as_str();
    let medic = fight.clock.up.or_else(|| {
        fight.present().find(|&other| other != id && fight.is_standing(other) && !fight.are_foes(id, other))
    });
    let barriers = G::choices(fight, id, 0, "through").into_iter().take_while(|name| name != "soft");
    let figures = G::CONDITION_KEYS
        .iter()
        .copied()
        .chain(["position", "initiative"])
        .chain(G::shelf().attributes.iter().map(|attribute| attribute.0));
    let figures = figures
        .map(String::from)
        .chain(G::shelf().skills.iter().map(|skill| format!("skills.{}", skill.0)))
        .chain(["side", "name", "notes"].map(String::from));
    html! {
        (heading(&who))
        div.row {
            @if who.own_dice { (button(&["dice", name, "auto"], "The program rolls")) } @else { (button(&["dice", name, "own"], "Rolls own dice")) }
            @if who.own_dice { (button(&["ask", name, "none"], "Ask only for rolls")) (button(&["ask", name, "defense,dice,luck"], "Ask for choices too")) }
            @if who.hidden { (button(&["reveal", name], "Reveal")) } @else { (button(&["hide", name], "Hide")) }
            (button(&["remove", name], "Remove"))
        }
        (command(&["set", name, "cover"], html! { label { span { "Cover" } select name="word" required { (options(Some("change to…"), G::choices(fight, id, 0, "cover").into_iter().chain(barriers), "")) } } button { "Set cover" } }))
        (command(&["set", name], html! { label { span { "Figure" } select name="word" { (options(None, figures, "")) } } label { span { "Value" } input.short name="word" required; } button { "Set" } }))
        (command(&["damage", name], html! {
            label { span { "Fall or fire" } input.short name="word" required placeholder=(if G::DAMAGE_LEVELS.is_empty() { "2d6" } else { "6M Stun" }); }
            label.check { input type="checkbox" name="flag" value="resist" checked; "Resisted" }
            button { "Deal damage" }
        }))
        (command(&["aid", name], html! {
            label { span { "First aid by" } select name="--by" { (options(None, fight.present().filter(|&medic| fight.is_standing(medic)).map(|medic| fight.name_of(medic)), medic.map_or("", |medic| fight.name_of(medic)))) } }
            button { "Give first aid" }
        }))
    }
}

fn scene<G: Stocked>(session: &Session<G>) -> Markup {
    let fight = &session.fight;
    let choices = |option| G::choices(fight, Id(0), 0, option);
    let materials: Vec<String> = choices("through").into_iter().skip_while(|name| name != "soft").collect();
    html! {
        h2 { "Arrivals" }
        (command(&["add"], html! {
            label { span { "How many" } input.short type="number" name="word" min="1" placeholder="1"; }
            label { span { "Template" } select name="word" { (options(None, G::shelf().templates.names("template"), "")) } }
            label { span { "Side" } select name="--side" { (options(Some("the NPCs'"), &fight.sides, "")) } }
            label { span { "Position" } input.short type="number" name="--position"; }
            label.check { input type="checkbox" name="flag" value="hidden"; "Hidden" }
            button.primary { "Add" }
        }))
        h2 { "Scene" }
        div.row { @for key in ["light", "air"] {
            (command(&["set", key], html! { select name="word" aria-label=(key) required { (options(Some("change to…"), choices(key), "")) } button { "Set " (key) } }))
        } }
        @if !materials.is_empty() {
            (command(&["barrier"], html! {
                label { span { "Barrier" } input.short name="word" required placeholder="Wall"; }
                label { span { "Material" } select name="word" { (options(None, &materials, "")) } }
                button { "Put it up" }
            }))
            (command(&["surprise"], html! { label { span { "Lying in wait" } select name="word" { (options(Some("nobody"), &fight.sides, "")) } } button { "Roll surprise" } }))
        }
        h2 { "Table" }
        div.row { (button(&["dice", "players", "own"], "Players roll their own dice")) (button(&["dice", "players", "auto"], "The program rolls")) (button(&["end"], "End the fight")) }
        (command(&["note"], html! { label { span { "Note for the log" } input name="word" required; } label.check { input type="checkbox" name="flag" value="secret"; "Secret" } button { "Add note" } }))
        p.row { a href="/cards" { "Print stat cards" } a href="/download?file=fight.toml" { "Download as it stands" } }
        p.muted { "Keys: A attack, M amend, N next, P play the NPCs, U undo, R redo, [ and ] change target, / command bar. In the bar, Tab completes and ↑ recalls." }
    }
}

/// A draft's people if one is named, and otherwise the fight's.
pub(crate) fn cards(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let view = match campaign.current()?.filter(|_| fields.get("n").is_none()) {
        Some(current) => with_game!(current.fight.system, G => campaign.session::<G>(current.head)?.gm_view()),
        None => {
            let draft = drafts::hosted(&campaign, fields.number("n"))?;
            with_game!(draft.system, G => Session::at_rest(draft.fight::<G>()?).gm_view())
        }
    };
    let content = html! {
        div.heading { h1 { (view.name) } button.primary #print type="button" { "Print" } }
        div.printed { @for who in &view.combatants { article.panel { (heading(who)) } } }
    };
    Ok(gm_page("/cards", campaign.revision()?, "page", content))
}
