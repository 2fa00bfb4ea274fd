//! The exact odds of one attack.

use std::collections::BTreeMap;

use firefight_dice::{Enumerator, Exact, Weight};
use firefight_rules::{Attack, DamageScale, Fight, Game, Id, Refusal, Voice, names};
use serde_json::{Map, Value, json};

/// What an attack may do to one person.
#[derive(Clone, Debug)]
pub struct Fate<W> {
    pub hit: W,
    pub down: W,
    pub damage: BTreeMap<i32, W>,
    /// By bit of the game's effects.
    pub effects: BTreeMap<u32, W>,
}

impl<W: Weight> Fate<W> {
    pub fn of<G: Game>(
        fight: &Fight<G>,
        attack: &Attack<G>,
        who: Id,
        enumerator: &mut Enumerator<W>,
    ) -> Self {
        let mut fate = Self {
            hit: W::zero(),
            down: W::zero(),
            damage: BTreeMap::new(),
            effects: BTreeMap::new(),
        };
        for (harm, chance) in &harms(fight, attack, who, enumerator) {
            let verdict = G::verdict(fight, who, *harm);
            if verdict.hit {
                fate.hit.add(chance);
            }
            if verdict.down {
                fate.down.add(chance);
            }
            fate.damage
                .entry(verdict.damage)
                .or_insert_with(W::zero)
                .add(chance);
            for bit in (0..u32::BITS - verdict.effects.leading_zeros())
                .filter(|bit| verdict.effects >> bit & 1 == 1)
            {
                fate.effects.entry(bit).or_insert_with(W::zero).add(chance);
            }
        }
        fate
    }

    /// The chance of any damage at all.
    pub fn hurt(&self) -> f64 {
        self.damage
            .range(1..)
            .fold(0.0, |sum, (_, chance)| sum + chance.to_f64())
            .min(1.0)
    }

    pub fn mean_damage(&self) -> f64 {
        self.damage
            .iter()
            .map(|(&damage, chance)| f64::from(damage) * chance.to_f64())
            .sum()
    }

    /// The damage in a few labelled bars: the game's levels, or runs of points.
    pub fn bars<G: Game>(&self, most: usize) -> Vec<(String, f64)> {
        let sum = |from: i32, to: i32| {
            self.damage
                .range(from..=to)
                .fold(0.0, |sum, (_, chance)| sum + chance.to_f64())
        };
        if let DamageScale::Levels(names) = G::DAMAGE_SCALE {
            return (0..)
                .zip(names)
                .map(|(level, &name)| (name.into(), sum(level, level)))
                .collect();
        }
        // The long thin tail shares the last bar.
        let highest = self.damage.keys().next_back().copied().unwrap_or(0);
        let edge = self
            .damage
            .keys()
            .copied()
            .find(|&damage| sum(damage, highest) < 0.02)
            .unwrap_or(highest)
            .max(1);
        let width = (edge as usize).div_ceil(most - 1) as i32;
        let bar = |from: i32| match from + width - 1 {
            to if to >= edge && highest > to => (format!("{from}+"), sum(from, highest)),
            to if width == 1 => (from.to_string(), sum(from, to)),
            to => (format!("{from}-{to}"), sum(from, to)),
        };
        [("0".into(), sum(0, 0))]
            .into_iter()
            .chain((1..=edge.min(highest)).step_by(width as usize).map(bar))
            .collect()
    }

    pub fn named_effects<'a, G: Game>(
        &'a self,
        fight: &'a Fight<G>,
    ) -> impl Iterator<Item = (&'a str, &'a W)> {
        let names = G::effect_names(fight.rules()).unwrap_or_default();
        self.effects
            .iter()
            .map(|(&bit, chance)| (names[bit as usize].as_str(), chance))
    }
}

/// Each harm that an attack can do to one person, with its chance.
fn harms<G: Game, W: Weight>(
    fight: &Fight<G>,
    attack: &Attack<G>,
    who: Id,
    enumerator: &mut Enumerator<W>,
) -> Vec<(G::Harm, W)> {
    if let Some(target) = attack.only_target() {
        let shot = enumerator.certain(|source| fight.aim_shot(attack, target, source));
        return enumerator.outcomes(who, |source| shot.harm_to(who, source));
    }
    let attack = attack.concerning(who);
    enumerator.outcomes(who, |source| fight.harm_to(&attack, who, source))
}

/// One person's odds, ready to show.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub name: String,
    /// They are the attacker, and nothing can happen to them.
    pub idle: bool,
    pub hit: f64,
    pub down: f64,
    pub bars: Vec<(String, f64)>,
    /// Where damage is a number.
    pub mean_damage: Option<f64>,
    pub effects: Vec<(String, f64)>,
}

/// Each target's odds, then the attacker's if the game can turn an attack on them.
#[derive(Clone, Debug)]
pub struct Odds {
    pub title: String,
    pub caveat: Option<Refusal>,
    pub people: Vec<Outlook>,
    pub exact: bool,
    /// In full, by name: as numbers, or as fractions if exact.
    pub combatants: Map<String, Value>,
}

fn work_out<G: Game>(fight: &Fight<G>, attack: &Attack<G>, exact: bool) -> Odds {
    match exact {
        true => Odds {
            exact,
            ..Odds::in_weights::<G, Exact>(fight, attack, |chance| chance.to_string().into())
        },
        false => Odds::in_weights::<G, f64>(fight, attack, |chance| chance.to_f64().into()),
    }
}

impl Odds {
    pub fn of<G: Game>(fight: &Fight<G>, attack: &Attack<G>, exact: bool) -> Self {
        work_out(fight, attack, exact)
    }

    fn in_weights<G: Game, W: Weight>(
        fight: &Fight<G>,
        attack: &Attack<G>,
        chance: impl Fn(&W) -> Value,
    ) -> Self {
        const BARS: usize = 9;
        let rounds = if attack.rounds > 1 {
            format!(", {} rounds", attack.rounds)
        } else {
            String::new()
        };
        let voice = Voice::gm(fight);
        let attacker = attack.attacker;
        let title = voice.attack(attacker, &attack.targets, || {
            format!(" with {}{rounds}", voice.weapon(attacker, attack.weapon))
        });
        let title = title.map(|line| line.text).unwrap_or_default();
        let mut odds = Self {
            title,
            caveat: G::caveat(fight, attack),
            people: Vec::new(),
            exact: false,
            combatants: Map::new(),
        };

        let mut enumerator = Enumerator::<W>::default();
        for &who in attack.targets.iter().chain(
            Some(&attacker)
                .filter(|attacker| G::HURTS_ATTACKER && !attack.targets.contains(attacker)),
        ) {
            let fate = Fate::of(fight, attack, who, &mut enumerator);
            let damage: Map<_, _> = fate
                .damage
                .iter()
                .map(|(&damage, weight)| (G::DAMAGE_SCALE.name_of(damage), chance(weight)))
                .collect();
            let mut entry =
                json!({ "hit": chance(&fate.hit), "damage": damage, "down": chance(&fate.down) });
            if G::effect_names(fight.rules()).is_some() {
                entry["effects"] = fate
                    .named_effects(fight)
                    .map(|(name, weight)| (name, chance(weight)))
                    .collect();
            }
            odds.combatants.insert(fight.name_of(who).into(), entry);
            odds.people.push(Outlook {
                name: fight.name_of(who).into(),
                idle: who == attacker && fate.hit.to_f64() == 0.0 && fate.hurt() == 0.0,
                hit: fate.hit.to_f64(),
                down: fate.down.to_f64(),
                bars: fate.bars::<G>(BARS),
                mean_damage: (G::DAMAGE_SCALE == DamageScale::Points).then(|| fate.mean_damage()),
                effects: fate
                    .named_effects(fight)
                    .map(|(name, weight)| (names::spaced(name), weight.to_f64()))
                    .collect(),
            });
        }
        odds
    }
}
