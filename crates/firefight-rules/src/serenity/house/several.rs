//! An attack on several people: a shot for each, with one attack roll between them.

use super::area::SharedRoll;
use super::attack::{Shot, ToHit};
use super::damage::Blow;
use super::event::RuleEvent;
use super::kit::Style;
use super::options::Fire;
use super::rule_set::{Attack, Fight, SerenityHouse, weapon_of};
use crate::{Attacks, Harms, Id, Shots, Source};

impl Attacks for SerenityHouse {
    const HURTS_ATTACKER: bool = false;

    fn announcement(attack: &Attack, _: &Fight) -> RuleEvent {
        let fire = attack.options.fire;
        let named = attack
            .targets
            .iter()
            .take(if fire == Fire::Spray { usize::MAX } else { 1 });
        RuleEvent::Declared {
            attacker: attack.attacker,
            targets: named.copied().collect(),
            weapon: attack.weapon,
            rounds: attack.rounds,
            fire,
        }
    }

    fn roll_on_several<C: Source<Self>>(
        fight: &Fight,
        attack: &Attack,
        harms: &mut Harms<Self>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let is_grenade = matches!(weapon_of(fight, attack).style, Style::Grenade { .. });
        if is_grenade && attack.options.fire != Fire::Spray {
            roll_grenade(fight, attack, harms, source)
        } else {
            roll_on_each(fight, attack, harms, source)
        }
    }
}

fn last_wanted(attack: &Attack, source: &impl Source<SerenityHouse>) -> Option<Id> {
    attack
        .targets
        .iter()
        .copied()
        .rfind(|&target| source.follows(target))
}

/// A spray, or an attack that the GM has forced on several people. Each has a defense of their own.
fn roll_on_each<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<SerenityHouse>,
    source: &mut C,
) -> Result<(), C::Pause> {
    let rules = &*fight.rules;
    let last_wanted = last_wanted(attack, source);
    let mut shared = SharedRoll::for_one();
    for &target in &attack.targets {
        if !source.follows(target) {
            continue;
        }
        shared.is_wanted_again = last_wanted != Some(target);
        let characters = fight.characters(attack, target);
        let screen = fight
            .screen_for_bystander(attack, target)
            .filter(|_| attack.area.is_some());
        let harm = source.behind_screen(screen, |source| {
            let declared = SerenityHouse::shot(
                &fight.matchup(attack, target, target),
                attack,
                characters,
                source,
            )?;
            let blow = match &declared.shot.to_hit {
                ToHit::Spray(spray) => {
                    spray.roll(rules, declared.shot.blow, &mut shared, characters, source)?
                }
                _ => {
                    SerenityHouse::roll_to_hit(rules, &declared.shot, characters, source)?.on_target
                }
            };
            let Some(blow) = blow else {
                return Ok(declared.defense_cost.harm);
            };
            Ok(blow
                .land(rules, characters.attacker, characters.target, source)?
                .join(declared.defense_cost.harm))
        })?;
        harms.push((target, harm));
    }
    Ok(())
}

/// It is thrown at the first target, who alone can dodge the throw.
fn roll_grenade<C: Source<SerenityHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<SerenityHouse>,
    source: &mut C,
) -> Result<(), C::Pause> {
    let rules = &*fight.rules;
    let Some(&centre) = attack.targets.first() else {
        return Ok(());
    };
    let characters = fight.characters(attack, centre);
    let declared = SerenityHouse::shot(
        &fight.matchup(attack, centre, centre),
        attack,
        characters,
        source,
    )?;
    let Shot {
        to_hit: ToHit::Grenade(mut grenade),
        blow,
    } = declared.shot
    else {
        return Ok(());
    };
    let mut landing = SharedRoll::for_one();
    if grenade.roll.is_impossible() {
        return grenade
            .roll(rules, blow, &mut landing, characters, source)
            .map(drop);
    }
    harms.push((centre, declared.defense_cost.harm));

    let last_wanted = last_wanted(attack, source);
    for (&target, &offset) in attack.targets.iter().zip(&attack.offsets) {
        if !source.follows(target) {
            continue;
        }
        landing.is_wanted_again = last_wanted != Some(target);
        grenade.offset = offset;
        let characters = fight.characters(attack, target);
        let blow = Blow::of_attack(&fight.matchup(attack, target, target), attack);
        if let Some(blow) = grenade.roll(rules, blow, &mut landing, characters, source)? {
            let screen = fight.screen_for_bystander(attack, target);
            let land =
                |source: &mut C| blow.land(rules, characters.attacker, characters.target, source);
            harms.push((target, source.behind_screen(screen, land)?));
        }
    }
    Ok(())
}
