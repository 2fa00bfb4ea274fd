//! What is left to do once a fight has ended.

use std::cmp::Reverse;

use firefight_campaign::FightState;
use firefight_content::Playable;
use firefight_rules::{Fight, Health, Id, names};
use maud::{Markup, html};

use super::deeds;
use super::parts::button;

pub(super) fn panel<G: Playable>(session: &FightState<G>) -> Markup {
    let fight = &session.fight;
    // Anyone else is seen to from their card's menu.
    let has_players = fight.present().any(|who| fight.is_player(who));
    let ours: Vec<Id> = fight
        .present()
        .filter(|&who| fight.is_player(who) || !has_players)
        .collect();
    let needs_aid = |&who: &Id| G::health(fight, who) > Health::Unhurt || G::is_dying(fight, who);
    let mut hurt: Vec<Id> = ours.iter().copied().filter(needs_aid).collect();
    hurt.sort_by_key(|&who| Reverse(G::health(fight, who)));
    let must_settle = fight.holding_up_rest().next().is_some();
    html! {
        h2 { "The fight has ended" }
        p.muted {
            @if session.carries {
                "The players' wounds and ammunition carry into the next fight."
            } @else {
                "This was a one-off, so nothing that happened here changes the party."
            }
        }
        (dying(fight))
        (deeds::first_aid(fight, &hurt))
        @for &who in ours.iter().filter(|&&who| !deeds::spent_weapons(fight, who).is_empty()) {
            div.row.gear { b { (fight.name_of(who)) } (deeds::reloads(fight, who)) }
        }
        @if must_settle {
            p.muted { "Nobody rests while a player is dying or bleeding." }
        } @else {
            div.row {
                (button(&["rest", "1", "hour"], "Rest an hour"))
                (button(&["rest", "8", "hours"], "8 hours"))
                (button(&["rest", "1", "day"], "A day"))
            }
        }
        p { a href="/prepare" { "Prepare the next fight" } }
    }
}

/// One of them alone is settled from their card's menu.
fn dying<G: Playable>(fight: &Fight<G>) -> Markup {
    let dying: Vec<&str> = fight.dying().map(|who| fight.name_of(who)).collect();
    html! {
        @if !dying.is_empty() {
            div #dying .outcome {
                span { b { (names::list(dying, "and")) } " may yet die." }
                (button(&["settle"], "Settle their fate"))
            }
        }
    }
}
