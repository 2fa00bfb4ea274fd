//! Buttons for what people can do besides attack. Each is there only while the rules allow it.

use firefight_content::Playable;
use firefight_rules::{Action, Fight, Health, Id};
use maud::{Markup, html};

use super::parts::{button, command, hidden, names_to_choose};

/// What else whoever is up can do.
pub(super) fn panel<G: Playable>(fight: &Fight<G>, is_decided: bool) -> Markup {
    let Some(who) = fight
        .clock
        .up
        .filter(|&who| fight.is_standing(who) || !is_decided)
    else {
        return html! {};
    };
    html! {
        section #deeds .panel.row aria-label={ "Other actions for " (fight.name_of(who)) } {
            @for holder in fight.clock.holding.iter().map(|&holder| fight.name_of(holder)) {
                (command(&["act", holder], html! { button.primary { (holder) " acts now" } }))
            }
            (reloads(fight, who))
            @for patient in fight.present().filter(|&patient| is_urgent(fight, who, patient)) {
                @let name = fight.name_of(patient);
                (button(&["aid", name], &format!("First aid for {name}")))
            }
            @if !is_decided {
                (actions(fight, who))
                (button(&["auto"], "By tactics"))
            }
            form.row method="post" action="/command" {
                (hidden("verb", "move"))
                input.short name="word" list="people" placeholder="place or name" autocomplete="off" required
                    aria-label="A position, or someone to close with";
                button { "Move" }
            }
            datalist #people { @for other in fight.foes(who) { option value=(fight.name_of(other)) {} } }
        }
    }
}

/// A friend within reach who is down.
fn is_urgent<G: Playable>(fight: &Fight<G>, medic: Id, patient: Id) -> bool {
    !fight.are_foes(medic, patient)
        && G::health(fight, patient) == Health::Down
        && fight.may(medic, Action::FirstAid(patient)).is_ok()
}

/// Out of turn, these are only the reactions, such as a dodge.
pub(super) fn actions<G: Playable>(fight: &Fight<G>, who: Id) -> Markup {
    let name = fight.name_of(who);
    html! {
        @for &action in G::ACTIONS.iter().filter(|&&action| fight.may(who, action).is_ok()) {
            @match action {
                Action::Aim => (button(&["aim", name], "Aim")),
                Action::Hold => (button(&["hold", name], "Hold")),
                Action::DropProne => (button(&["prone", name], "Drop prone")),
                Action::Duck => (button(&["duck", name], "Duck")),
                Action::Stand => (button(&["stand", name], "Stand")),
                Action::Dodge => (button(&["dodge", name], "Dodge")),
                Action::Block => (button(&["block", name], "Block")),
                Action::AllOutDefense => (done_by(name, &["all-out", "defense"], "All-out defense")),
                _ => (button(&["other", name], "Other action")),
            }
        }
    }
}

fn done_by(name: &str, words: &[&str], label: &str) -> Markup {
    command(words, html! { (hidden("--by", name)) button { (label) } })
}

/// The weapons that someone has fired, and may now reload.
pub(super) fn spent_weapons<G: Playable>(fight: &Fight<G>, who: Id) -> Vec<String> {
    let may_reload = |name: &String| {
        fight
            .find_weapon(who, name)
            .is_ok_and(|weapon| fight.may(who, Action::Reload(weapon)).is_ok())
    };
    let spent = G::card(fight, who)
        .ammo
        .into_iter()
        .filter(|ammo| ammo.value < ammo.size);
    spent.map(|ammo| ammo.name).filter(may_reload).collect()
}

pub(super) fn reloads<G: Playable>(fight: &Fight<G>, who: Id) -> Markup {
    html! {
        @for weapon in spent_weapons(fight, who) {
            (done_by(fight.name_of(who), &["reload", &weapon], &format!("Reload {weapon}")))
        }
    }
}

/// First aid for any of these people, by anyone who could give it.
pub(super) fn first_aid<G: Playable>(fight: &Fight<G>, patients: &[Id]) -> Markup {
    let can_treat = |medic: Id, patient: Id| fight.may(medic, Action::FirstAid(patient)).is_ok();
    let mut patients = patients.to_vec();
    patients.retain(|&patient| fight.present().any(|medic| can_treat(medic, patient)));
    let Some(&first) = patients.first() else {
        return html! {};
    };
    let mut medics: Vec<Id> = fight
        .present()
        .filter(|&medic| can_treat(medic, first))
        .collect();
    medics.sort_by_key(|&medic| (fight.are_foes(medic, first), medic == first));
    let listed = |people: &[Id]| names_to_choose(people.iter().map(|&who| fight.name_of(who)), "");
    let fields = html! {
        label { span { "First aid for" } select name="word" { (listed(&patients)) } }
        label { span { "By" } select name="--by" { (listed(&medics)) } }
        button { "Give first aid" }
    };
    command(&["aid"], fields)
}
