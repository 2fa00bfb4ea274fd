//! The GM's screen.

use std::collections::BTreeMap;

use firefight_campaign::{Current, Error, GmView, Portrait, Session};
use firefight_content::{Stocked, with_game};
use firefight_rules::{Action, Health};
use maud::{Markup, html};

use super::attack::{self, Draft};
use super::parts::{button, command, gm_page, hidden};
use super::{card, forecast, home, log};
use crate::app::App;
use crate::fields::{Fields, url};

const LOG_SHOWN: u32 = 25;
const MOST_LOG_SHOWN: u32 = 1000;

pub(crate) fn page(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let current = app.campaign().current()?;
    match current {
        Some(current) => with_game!(current.fight.system, G => screen::<G>(app, fields)),
        None => home::welcome(app, "/"),
    }
}

fn screen<G: Stocked>(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let shown = fields.number("log").unwrap_or(LOG_SHOWN).min(MOST_LOG_SHOWN);
    let campaign = app.campaign();
    let (revision, head, session, entries, can_undo, can_redo) = campaign.snapshot(|| {
        let Current { fight, head } =
            campaign.current()?.filter(|current| current.fight.system == G::SYSTEM).ok_or(Error::Stale)?;
        Ok((
            campaign.revision()?,
            head,
            campaign.session::<G>(head)?,
            campaign.log(&fight, Some(shown))?,
            campaign.history(&fight, 2)?.len() > 1,
            campaign.can_redo(&fight)?,
        ))
    })?;
    drop(campaign);
    let (view, draft) = (session.gm_view(), Draft::new(app, &session.fight, fields));
    let target = draft.as_ref().and_then(|draft| draft.targets.first()).map(|&who| session.fight.name_of(who));
    let idle = view.ended || view.question.is_some();
    let npc_is_up = session.fight.clock.up.is_some_and(|who| !session.fight.is_player(who)) && view.outcome.is_none();
    let key = |verb: &str, label: &str, key: &str, enabled: bool, primary: bool| {
        command(
            &[verb],
            html! { button.primary[primary] id=(verb) disabled[!enabled] data-key=(key.to_lowercase()) { (label) kbd { (key) } } },
        )
    };
    let content = html! {
        div.heading {
            h1 { (view.name) small { @if view.ended { "ended" } @else { "turn " (view.turn) } } }
            div.row {
                (key("undo", "Undo", "U", can_undo, false))
                (key("redo", "Redo", "R", can_redo, false))
                button type="button" data-open="/who" data-key="g" { "Scene and arrivals" kbd { "G" } }
                (key("npcs", "Play the NPCs", "P", npc_is_up && !idle, npc_is_up))
                (key("next", "Next", "N", !idle, !npc_is_up))
            }
        }
        (order(&view))
        section #cast aria-label="Combatants" {
            (ground(&view))
            @for side in session.fight.sides.iter().filter(|side| view.combatants.iter().any(|who| who.side == **side)) {
                h2 { (side) }
                div.cards { @for who in view.combatants.iter().filter(|who| who.side == *side) { (combatant(&view, who, target)) } }
            }
        }
        div #middle { (attack::panel(app, head, &session, draft.as_ref(), fields)?) @if !idle { (deeds(&session)) } }
        div #side {
            (forecast::panel(app, head))
            section #log .panel aria-label="Log" tabindex="0" {
                ol aria-live="polite" { (log::entries(&entries)) }
                p.row {
                    @if entries.len() as u32 == shown && shown < MOST_LOG_SHOWN { a href=(url("/", [("log", (shown * 4).to_string())])) { "Older" } }
                    a href="/download?file=log.md" { "Players' post" }
                    a href="/download?file=log.json" { "JSON" }
                }
            }
        }
        form #bar method="post" action="/command" {
            label for="line" { "Command" kbd { "/" } }
            input #line name="line" autocomplete="off" spellcheck="false" data-key="/" aria-describedby="suggestions" placeholder="a g2 -r 3  ·  add 3 gangers  ·  set light dim  ·  help";
            output #suggestions data-own {}
        }
    };
    Ok(gm_page("/", revision, "fight", content))
}

fn order(view: &GmView) -> Markup {
    // The last two who acted are enough to see where the turn has got to.
    let from = view.order.iter().filter(|turn| turn.done).count().saturating_sub(2);
    html! {
        ol #order aria-label="Turn order" tabindex="0" {
            @for turn in &view.order[from..] { li.done[turn.done] aria-current=[turn.now.then_some("step")] { b { (turn.phase) } (turn.name) } }
        }
    }
}

/// Who stands where, in order along the line, with the gaps between.
fn ground(view: &GmView) -> Markup {
    let mut places: BTreeMap<i32, Vec<&str>> = BTreeMap::new();
    view.combatants
        .iter()
        .filter(|who| who.state < Health::Down)
        .for_each(|who| places.entry(who.position).or_default().push(&who.name));
    let places: Vec<_> = places.into_iter().collect();
    html! {
        ol.ground aria-label="Positions" {
            @for (index, (position, names)) in places.iter().enumerate() {
                @if index > 0 { li.gap { (position - places[index - 1].0) " " (view.unit) } }
                li title=(names.join(", ")) { b { (position) " " (view.unit) } span { (names.join(", ")) } }
            }
        }
        @if !view.scene.is_empty() { ul.tags aria-label="Scene" { @for part in &view.scene { li { (part) } } } }
    }
}

fn combatant(view: &GmView, who: &Portrait, target: Option<&str>) -> Markup {
    let is_up = view.up.as_ref() == Some(&who.name);
    let flags = [(is_up, "up"), (who.hidden, "hidden"), (who.holding, "holding"), (who.own_dice, "own dice")];
    html! {
        article.card.up[is_up].out[who.state >= Health::Down].unseen[who.hidden] {
            header {
                label { input type="radio" form="attack" name="target" value=(who.name) checked[target == Some(&who.name)] aria-label={ "Target " (who.name) }; b { (who.name) } }
                @for (_, flag) in flags.iter().filter(|flag| flag.0) { span.tag { (flag) } }
                (card::state(who.state))
                button.quiet type="button" data-open=(url("/who", [("name", &who.name)])) aria-label={ "Stat block and changes for " (who.name) } { "⋯" }
            }
            (card::vitals(&who.card))
        }
    }
}

/// What else whoever is up can do.
fn deeds<G: Stocked>(session: &Session<G>) -> Markup {
    let fight = &session.fight;
    let Some(who) = fight.clock.up else { return html! {} };
    let words = |action: Action| -> (&[&str], &str) {
        match action {
            Action::Aim => (&["aim"], "Aim"),
            Action::Hold => (&["hold"], "Hold"),
            Action::DropProne => (&["prone"], "Drop prone"),
            Action::Stand => (&["stand"], "Stand"),
            Action::Dodge => (&["dodge"], "Dodge"),
            Action::Block => (&["block"], "Block"),
            Action::AllOutDefense => (&["all-out", "defense"], "All-out defense"),
            _ => (&["other"], "Other action"),
        }
    };
    let spent = G::card(fight, who).ammo.into_iter().filter(|ammo| ammo.value < ammo.size);
    let reloads = spent.filter(|ammo| {
        fight.find_weapon(who, &ammo.name).is_ok_and(|weapon| fight.may(who, Action::Reload(weapon)).is_ok())
    });
    html! {
        section #deeds .panel.row aria-label={ "Other actions for " (fight.name_of(who)) } {
            @for &holder in &fight.clock.holding { (command(&["act", fight.name_of(holder)], html! { button.primary { (fight.name_of(holder)) " acts now" } })) }
            @for ammo in reloads { (button(&["reload", &ammo.name], &format!("Reload {}", ammo.name))) }
            @for (words, label) in G::ACTIONS.iter().filter(|&&action| fight.may(who, action).is_ok()).map(|&action| words(action)) { (button(words, label)) }
            (button(&["auto"], "By tactics"))
            form.row method="post" action="/command" {
                (hidden("verb", "move"))
                input.short name="word" list="people" aria-label="A position, or someone to close with" placeholder="place or name" autocomplete="off" required;
                button { "Move" }
            }
            datalist #people { @for other in fight.foes(who) { option value=(fight.name_of(other)) {} } }
        }
    }
}
