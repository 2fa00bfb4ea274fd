//! What people may do besides attack, in the fight and after it.

use std::cmp::Reverse;

use firefight_campaign::{ActionOrder, Participant};
use firefight_pages::fight::{Aftermath, Deeds, FirstAid, Reloads};
use firefight_rules::Health;

use super::people::{People, are_foes, named, names};

pub(super) fn of_whoever_is_up(people: &People) -> Option<Deeds> {
    let is_decided = people.session.outcome().is_some();
    let up = people.up().filter(|who| who.standing || !is_decided)?;
    let is_urgent = |patient: &&Participant| {
        !are_foes(up, patient) && patient.state == Health::Down && can_treat(people, up, patient)
    };
    let is_foe = |who: &&Participant| who.standing && are_foes(up, who);
    Some(Deeds {
        reloads: reloads(people, up),
        holding: people
            .present()
            .filter(|who| who.holding)
            .map(named)
            .collect(),
        patients: people.present().filter(is_urgent).map(named).collect(),
        actions: (!is_decided).then(|| people.session.actions(up.id)),
        foes: names(people.present().filter(is_foe)),
    })
}

pub(super) fn aftermath(people: &People) -> Aftermath {
    // Anyone else is seen to from their card's menu.
    let has_players = people.present().any(|who| who.player);
    let ours = || people.present().filter(|who| who.player || !has_players);
    let needs_aid = |who: &&Participant| who.state > Health::Unhurt || who.dying;
    let mut hurt: Vec<&Participant> = ours().filter(needs_aid).collect();
    hurt.sort_by_key(|who| Reverse(who.state));
    let all_reloads = ours().map(|who| reloads(people, who));
    let view = people.session.gm_view();
    Aftermath {
        carries: view.carries,
        dying: view.dying,
        first_aid: first_aid(people, hurt),
        reloads: all_reloads
            .filter(|reloads| !reloads.weapons.is_empty())
            .collect(),
        rest_waits: view.rest_waits,
    }
}

pub(super) fn reloads(people: &People, who: &Participant) -> Reloads {
    Reloads {
        who: named(who),
        weapons: people.session.reloadable(who.id),
    }
}

/// For those of the patients whom anyone can treat. The first one's friends head the medics.
pub(super) fn first_aid(people: &People, mut patients: Vec<&Participant>) -> Option<FirstAid> {
    patients.retain(|patient| {
        people
            .present()
            .any(|medic| can_treat(people, medic, patient))
    });
    let first = *patients.first()?;
    let medics = people
        .present()
        .filter(|medic| can_treat(people, medic, first));
    let mut medics: Vec<&Participant> = medics.collect();
    medics.sort_by_key(|medic| (are_foes(medic, first), medic.id == first.id));
    Some(FirstAid {
        patients: patients.into_iter().map(named).collect(),
        medics: medics.into_iter().map(named).collect(),
    })
}

fn can_treat(people: &People, medic: &Participant, patient: &Participant) -> bool {
    people.session.may(
        medic.id,
        &ActionOrder::FirstAid {
            patient: patient.id,
        },
    )
}
