//! Where people stand, and on which side, when their entries do not say.

use std::collections::HashMap;

use firefight_rules::limits::DISTANCE;
use firefight_rules::names;

use super::recruit::{Origin, Recruit};
use crate::Playable;

/// The side of a party whom no player of the encounter leads.
const PARTY_SIDE: &str = "party";

/// Sides stand `apart` in the order of the file. Players with no side stand with the first player
/// who has one, and a party with nobody to join faces the nearest foe.
pub(super) fn place<G: Playable>(recruits: &mut [Recruit<G>], apart: i32) {
    let must_wait = who_must_wait(recruits);
    let (waiting, mut placed): (Vec<_>, Vec<_>) =
        recruits.iter_mut().partition(|one| must_wait(one));

    let mut sides = HashMap::new();
    for one in &mut placed {
        let next = sides.len() as i32;
        let side = sides.entry(names::fold(&one.who.person.side));
        let side = *side.or_insert(next);
        one.position.get_or_insert((side * apart).min(DISTANCE));
    }

    let leader = placed.iter().find(|one| one.is_player());
    let side = leader.map_or(PARTY_SIDE, |leader| &leader.who.person.side);
    let position = leader
        .and_then(|leader| leader.position)
        .or_else(|| facing_foes(placed.iter().map(|one| &**one), apart));
    for one in waiting {
        one.who.person.side = side.into();
        one.position.get_or_insert(position.unwrap_or(0));
    }
}

/// Whether someone's place depends on where the others are put.
fn who_must_wait<G: Playable>(recruits: &[Recruit<G>]) -> impl Fn(&Recruit<G>) -> bool + use<G> {
    let players = || recruits.iter().filter(|one| one.is_player());
    let has_side = players().any(|one| !one.follows);
    let has_place = players().any(|one| one.position.is_some());
    let has_party =
        players().any(|one| matches!(one.origin, Origin::Party | Origin::Reference { .. }));
    move |one| one.follows && (has_side || has_party || (has_place && one.position.is_none()))
}

/// Where players stand to face the nearest NPC. Those in view come first.
pub(super) fn facing_foes<'a, G: Playable>(
    people: impl Iterator<Item = &'a Recruit<G>>,
    apart: i32,
) -> Option<i32> {
    let foes = people.filter(|one| !one.is_player());
    let nearest = foes.min_by_key(|foe| (foe.hidden, foe.position))?;
    Some((nearest.position? - apart).max(-DISTANCE))
}
