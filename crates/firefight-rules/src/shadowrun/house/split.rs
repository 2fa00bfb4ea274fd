//! An attack on several people: the dice are split, and each target has an exchange of their own.

use smallvec::SmallVec;

use super::attack::make_shot;
use super::attack_test::Share;
use super::event::RuleEvent;
use super::harm::Harm;
use super::kit::Style;
use super::matchup::Matchup;
use super::rule_set::{Attack, Fight, ShadowrunHouse, weapon_of};
use super::{blast, resistance};
use crate::{Attacks, Characters, Harms, Id, Shots, Source};

impl Attacks for ShadowrunHouse {
    const HURTS_ATTACKER: bool = true;

    fn announcement(attack: &Attack, fight: &Fight) -> RuleEvent {
        // A grenade is thrown at one person, whoever else it catches.
        let is_grenade = weapon_of(fight, attack).style == Style::Grenade;
        let named = attack
            .targets
            .iter()
            .take(if is_grenade { 1 } else { usize::MAX });
        RuleEvent::Declared {
            attacker: attack.attacker,
            targets: named.copied().collect(),
            weapon: attack.weapon,
            rounds: attack.rounds,
            code: attack.options.code,
        }
    }

    fn roll_on_several<C: Source<Self>>(
        fight: &Fight,
        attack: &Attack,
        harms: &mut Harms<Self>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let attacker = attack.attacker;
        let mut to_attacker = Harm::default();
        if attack.area.is_some() {
            blast::roll(fight, attack, harms, source)?;
        } else {
            to_attacker = roll_on_each(fight, attack, harms, source)?;
        }
        // There is one Drain, however many the targets.
        let drain = resistance::drain(&fight.matchup(attack, attacker, attacker), attack);
        if let Some(drain) = drain.filter(|_| source.follows(attacker)) {
            to_attacker =
                to_attacker.join(drain.resist(&fight.rules, fight.character(attacker), source)?);
        }
        if to_attacker != Harm::default() {
            harms.push((attacker, to_attacker));
        }
        Ok(())
    }
}

/// Gives what the targets' parries do to the attacker.
fn roll_on_each<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<ShadowrunHouse>,
    source: &mut C,
) -> Result<Harm, C::Pause> {
    let may_be_parried = weapon_of(fight, attack).style == Style::Melee;
    let mut counters = Harm::default();
    let mut only_for_counters = SmallVec::<[usize; 8]>::new();
    for (index, &target) in attack.targets.iter().enumerate() {
        if source.follows(target) {
            counters = counters.join(roll_on(fight, attack, index, harms, source)?);
        } else if may_be_parried && source.follows(attack.attacker) {
            only_for_counters.push(index);
        }
    }
    // Where only the counter-blows are wanted, they can be worked out one at a time.
    let counter = |source: &mut C, nth: usize| {
        roll_on(
            fight,
            attack,
            only_for_counters[nth],
            &mut Harms::<ShadowrunHouse>::new(),
            source,
        )
    };
    source.gather(only_for_counters.len(), counters, counter, Harm::join)
}

/// One target's exchange. Gives what their parry does to the attacker.
fn roll_on<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    index: usize,
    harms: &mut Harms<ShadowrunHouse>,
    source: &mut C,
) -> Result<Harm, C::Pause> {
    let target = attack.targets[index];
    let characters = fight.characters(attack, target);
    let matchup = shared_matchup(fight, attack, characters);
    let share = Share {
        index,
        among: attack.targets.len(),
    };
    let mut declared = make_shot(&matchup, attack, share, characters, source)?;
    declared.shot.drain = None;

    let outcome = ShadowrunHouse::roll_shot(&fight.rules, &declared.shot, characters, source)?;
    harms.push(declared.defense_cost.share(characters));
    harms.push((target, outcome.to_target));
    Ok(outcome.to_attacker)
}

/// The matchup with one of the attack's targets, whose sorcerer has only their share of dice for
/// them.
pub(super) fn shared_matchup<'a>(
    fight: &'a Fight,
    attack: &Attack,
    characters: Characters,
) -> Matchup<'a> {
    let target = characters.target.id;
    let mut matchup = fight.matchup(attack, target, characters.guardian.id);
    if let Some(sorcerer) = &mut matchup.target.now.sorcerer {
        sorcerer.dice_left =
            share_of_spell_defense(fight, attack, target).of(sorcerer.dice_left.into()) as u8;
    }
    matchup
}

/// A sorcerer who shields several people from separate castings divides their dice among them.
pub(super) fn share_of_spell_defense(fight: &Fight, attack: &Attack, target: Id) -> Share {
    if attack.area.is_some() {
        return Share::WHOLE;
    }
    let sorcerer = fight.guardian_of(attack, target);
    let shielded = attack
        .targets
        .iter()
        .filter(|&&other| fight.guardian_of(attack, other) == sorcerer);
    Share {
        index: shielded
            .clone()
            .position(|&other| other == target)
            .unwrap_or(0),
        among: shielded.count(),
    }
}
