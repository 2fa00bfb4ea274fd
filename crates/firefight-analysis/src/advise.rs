//! Every legal attack for one combatant, ranked by its exact odds.

use std::sync::Arc;

use firefight_dice::Enumerator;
use firefight_rules::{Fight, Game, Id, Options};
use serde::Serialize;

use crate::Fate;
use crate::sim::Watch;

#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    pub target: String,
    pub options: Options,
    pub hit: f64,
    pub hurt: f64,
    pub down: f64,
    /// The chance that the attacker is hurt too.
    pub risk: f64,
    /// How many on the attacker's own side it would catch.
    pub friends_caught: usize,
}

/// Best first: by the chance to drop the target, then to hurt them. `situation` is added to each
/// attack.
/// Of targets who are alike in every way, only the first is listed.
/// If `watch` stops it, it ranks the attacks that it has weighed so far.
pub(crate) fn advise<G: Game>(
    fight: &Fight<G>,
    who: Id,
    targets: &[Id],
    situation: &Options,
    watch: &Watch,
) -> Vec<Advice> {
    let alike = |one: Id, other: Id| {
        Arc::ptr_eq(&fight.combatant(one).block, &fight.combatant(other).block)
            && fight.distance(one, other) == 0
            && fight.condition(one) == fight.condition(other)
    };
    let menu = G::menu(fight, who, false);
    let mut enumerator = Enumerator::<f64>::ignoring_overkill();
    let mut advice = Vec::new();
    for (index, &target) in targets.iter().enumerate() {
        if targets[..index]
            .iter()
            .any(|&earlier| alike(earlier, target))
        {
            continue;
        }
        for options in menu.iter().take_while(|_| !watch.is_stopped()) {
            let mut all = situation.clone();
            options
                .iter()
                .for_each(|(name, value)| all.set(name, value));
            let Ok(attack) = fight.declare(who, &[target], &all) else {
                continue;
            };
            if G::lawful(fight, &attack)
                .and_then(|()| G::feasible(fight, &attack))
                .is_err()
            {
                continue;
            }
            let fate = Fate::of(fight, &attack, target, &mut enumerator);
            let is_a_friend = |&&caught: &&Id| {
                caught != who && fight.is_standing(caught) && !fight.are_foes(who, caught)
            };
            advice.push(Advice {
                target: fight.name_of(target).into(),
                options: options.clone(),
                hit: fate.hit.min(1.0),
                hurt: fate.hurt(),
                down: fate.down.min(1.0),
                risk: Fate::of(fight, &attack, who, &mut enumerator).hurt(),
                friends_caught: attack.targets.iter().filter(is_a_friend).count(),
            });
        }
    }
    advice.sort_by(|a, b| {
        b.down
            .total_cmp(&a.down)
            .then(b.hurt.total_cmp(&a.hurt))
            .then(b.hit.total_cmp(&a.hit))
    });
    advice
}
