//! The GM's screen.

use std::collections::BTreeMap;

use firefight_campaign::Views;
use firefight_campaign::{Current, Error, GmView, LogEntry, Portrait};
use firefight_content::{Playable, with_game};
use firefight_rules::{Fight, Health};
use maud::{Markup, html};

use super::parts::{command, gm_page};
use super::words::{in_plain_lines, in_plain_words};
use super::{attack, card, deeds, forecast, home, log};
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

fn screen<G: Playable>(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let shown = fields
        .number("log")
        .unwrap_or(LOG_SHOWN)
        .min(MOST_LOG_SHOWN);
    let campaign = app.campaign();
    let (revision, head, session, entries, can_undo, can_redo) = campaign.snapshot(|| {
        let Current { fight, head } = campaign
            .current()?
            .filter(|current| current.fight.system == G::SYSTEM)
            .ok_or(Error::Stale)?;
        Ok::<_, Error>((
            campaign.revision()?,
            head,
            campaign.state::<G>(head)?,
            campaign.log(&fight, Some(shown), firefight_campaign::Audience::Terminal)?,
            campaign.history(&fight, 2)?.len() > 1,
            campaign.can_redo(&fight)?,
        ))
    })?;
    drop(campaign);
    let view = session.gm_view();
    let idle = view.ended || view.question.is_some();
    let is_over = view.ended || view.outcome.is_some();
    let npc_is_up = session
        .fight
        .clock
        .up
        .is_some_and(|who| !session.fight.is_player(who))
        && !is_over;
    let key = |verb: &str, label: &str, key: &str, enabled: bool, primary: bool| {
        command(
            &[verb],
            html! { button.primary[primary] id=(verb) disabled[!enabled] data-key=(key.to_lowercase()) { (label) kbd { (key) } } },
        )
    };
    let content = html! {
        div.heading {
            h1 { (view.name) small { @if view.ended { "ended" } @else if view.turn == 0 { "Next rolls initiative" } @else { "turn " (view.turn) } } }
            div.row {
                div.row data-steps {
                    (key("undo", "Undo", "U", can_undo, false))
                    (key("redo", "Redo", "R", can_redo, false))
                }
                button type="button" data-open="/who" data-key="g" { "Scene and arrivals" kbd { "G" } }
                (key("npcs", "Play the NPCs", "P", npc_is_up && !idle, npc_is_up))
                div data-steps { (key("next", "Next", "N", !idle, !npc_is_up && !is_over)) }
            }
        }
        (order(&view))
        section #cast aria-label="Combatants" {
            (ground(&view))
            @for side in session.fight.sides.iter().filter(|side| view.combatants.iter().any(|who| who.side == **side)) {
                h2 { (side) }
                div.cards {
                    @for who in view.combatants.iter().filter(|who| who.side == *side) {
                        (combatant(&session.fight, &view, who))
                    }
                }
            }
        }
        div #middle data-as-shown {
            (attack::panel(app, head, &session, fields)?)
            @if !idle { (deeds::panel(&session.fight, is_over)) }
        }
        div #side {
            @if !is_over { (forecast::panel(app, head)) }
            section #log .panel aria-label="Log" tabindex="0" {
                ol aria-live="polite" { (log::entries(&entries.iter().map(for_the_page).collect::<Vec<_>>())) }
                p.row {
                    @if entries.len() as u32 == shown && shown < MOST_LOG_SHOWN { a href=(url("/", [("log", (shown * 4).to_string())])) { "Older" } }
                    a href="/download?file=log.md" { "Players' post" }
                    a href="/download?file=log.json" { "JSON" }
                }
            }
        }
        form #bar method="post" action="/command" {
            label for="line" { "Command" kbd { "/" } }
            input #line name="line" autocomplete="off" spellcheck="false" data-key="/" aria-describedby="suggestions"
                placeholder="attack g2  ·  add 3 gangers  ·  set light dim  ·  help";
            output #suggestions data-own {}
        }
    };
    Ok(gm_page("/", revision, "fight", content))
}

/// A note is the GM's own text, and stays as it was typed.
fn for_the_page(entry: &LogEntry) -> LogEntry {
    let is_note = entry.command.starts_with("note ");
    let lines = if is_note {
        entry.lines.clone()
    } else {
        in_plain_lines(&entry.lines)
    };
    LogEntry {
        lines,
        ..entry.clone()
    }
}

fn order(view: &GmView) -> Markup {
    // The last two who acted are enough to see where the turn has got to.
    let from = view
        .order
        .iter()
        .filter(|turn| turn.done)
        .count()
        .saturating_sub(2);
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
        @if !view.scene.is_empty() { ul.tags aria-label="Scene" { @for part in &view.scene { li { (in_plain_words(part)) } } } }
    }
}

fn combatant<G: Playable>(fight: &Fight<G>, view: &GmView, who: &Portrait) -> Markup {
    // The menu goes by number, which outlasts a change of name.
    let id = fight.ids().find(|&id| fight.name_of(id) == who.name);
    let is_up = view.up.as_ref() == Some(&who.name);
    let flags = [
        (is_up, "up"),
        (who.hidden, "hidden"),
        (who.holding, "holding"),
        (who.own_dice, "own dice"),
    ];
    html! {
        article.card.up[is_up].out[who.state >= Health::Down].unseen[who.hidden] {
            header {
                // The script ticks the one that the attack form names.
                label {
                    input type="radio" name="card" value=(who.name) aria-label={ "Target " (who.name) };
                    b { (who.name) }
                }
                @for (_, flag) in flags.iter().filter(|flag| flag.0) { span.tag { (flag) } }
                (card::state(who.state))
                @if let Some(id) = id {
                    button.quiet type="button" data-open={ "/who?number=" (id.0) }
                        aria-label={ "Stat block and changes for " (who.name) } { "⋯" }
                }
            }
            (card::vitals(&who.card))
        }
    }
}
