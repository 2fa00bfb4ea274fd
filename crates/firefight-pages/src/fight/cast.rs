//! Who is in the fight: their order, their places and their cards.

use std::collections::BTreeMap;

use firefight_campaign::{GmView, Portrait, TurnSlot};
use firefight_rules::Health;
use maud::{Markup, html};

use crate::card;
use crate::frame::reusable;

/// So many of those who have acted are enough to see where the turn has got to.
const PAST_SLOTS_SHOWN: usize = 2;

pub(super) fn turn_order(view: &GmView) -> Markup {
    let past = view.order.iter().filter(|slot| slot.done).count();
    let shown = &view.order[past.saturating_sub(PAST_SLOTS_SHOWN)..];
    html! {
        ol #order aria-label="Turn order" tabindex="0" { @for one in shown { (slot(one)) } }
    }
}

fn slot(slot: &TurnSlot) -> Markup {
    reusable(html! {
        li.done[slot.done] aria-current=[slot.now.then_some("step")] {
            b { (slot.phase) } (slot.name)
        }
    })
}

pub(super) fn combatants(view: &GmView) -> Markup {
    html! {
        section #cast aria-label="Combatants" {
            (positions(view))
            @if !view.scene.is_empty() {
                ul.tags aria-label="Scene" { @for part in &view.scene { li { (part) } } }
            }
            @for name in &view.sides { (side(view, name)) }
        }
    }
}

/// Who stands where, in order along the line, with the gaps between.
fn positions(view: &GmView) -> Markup {
    let mut places: BTreeMap<i32, Vec<&str>> = BTreeMap::new();
    for who in view
        .combatants
        .iter()
        .filter(|who| who.state < Health::Down)
    {
        places.entry(who.position).or_default().push(&who.name);
    }
    let previous = |position: i32| places.range(..position).next_back();
    html! {
        ol.ground aria-label="Positions" {
            @for (&position, names) in &places {
                @let names = names.join(", ");
                @if let Some((before, _)) = previous(position) {
                    li.gap { (position - before) " " (view.unit) }
                }
                li title=(names) { b { (position) " " (view.unit) } span { (names) } }
            }
        }
    }
}

fn side(view: &GmView, name: &str) -> Markup {
    let members: Vec<&Portrait> = view
        .combatants
        .iter()
        .filter(|who| who.side == name)
        .collect();
    html! {
        @if !members.is_empty() {
            h2 { (name) }
            div.cards { @for who in members { (combatant(who, view.up_id == Some(who.id))) } }
        }
    }
}

fn combatant(who: &Portrait, is_up: bool) -> Markup {
    reusable(html! {
        article.card.up[is_up].out[who.state >= Health::Down].unseen[who.hidden] {
            header {
                (target_choice(&who.name))
                (tag(is_up, "up"))
                (tag(who.hidden, "hidden"))
                (tag(who.holding, "holding"))
                (tag(who.own_dice, "own dice"))
                (card::state(who.state))
                (menu_button(who))
            }
            (card::vitals(&who.card))
        }
    })
}

/// The script ticks the one that the attack form names.
fn target_choice(name: &str) -> Markup {
    html! {
        label {
            input type="radio" name="card" value=(name) aria-label={ "Target " (name) };
            b { (name) }
        }
    }
}

fn tag(applies: bool, text: &str) -> Markup {
    html! { @if applies { span.tag { (text) } } }
}

fn menu_button(who: &Portrait) -> Markup {
    let address = format!("/who?number={}&identity={}", who.id.index(), who.identity);
    html! {
        button.quiet type="button" data-open=(address)
            aria-label={ "Stat block and changes for " (who.name) } { "⋯" }
    }
}
