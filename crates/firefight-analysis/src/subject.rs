//! What a sweep or a comparison is of: one attack exactly, or the whole fight by simulation.

use std::sync::atomic::Ordering::Relaxed;

use firefight_dice::Enumerator;
use firefight_rules::{Attack, DamageScale, Fight, Game, Id, Options};

use crate::measure::{Measure, Measured};
use crate::sim::{Settings, Watch};
use crate::{Error, Fate};

#[derive(Clone, Debug)]
pub enum Subject {
    Attack {
        attacker: String,
        target: String,
        options: Options,
    },
    Fight(Settings),
}

/// The attack of a subject, in one fight.
pub(crate) struct Duel<'a> {
    pub attacker: Id,
    pub target: Id,
    pub options: &'a Options,
}

impl<'a> Duel<'a> {
    pub fn find<G: Game>(
        fight: &Fight<G>,
        attacker: &str,
        target: &str,
        options: &'a Options,
    ) -> Result<Self, Error> {
        Ok(Self {
            attacker: fight.find(attacker)?,
            target: fight.find(target)?,
            options,
        })
    }

    /// A sweep's measures, then each effect on the target, and what the attacker risks.
    pub fn measure_in_full<G: Game>(&self, fight: &Fight<G>) -> Result<Vec<Measured>, Error> {
        let attack = fight.declare(self.attacker, &[self.target], self.options)?;
        fight.allows(&attack)?;
        let mut enumerator = Enumerator::default();
        let mut fate_of = |who: Id| Fate::<f64>::of(fight, &attack, who, &mut enumerator);
        let theirs = fate_of(self.target);
        let measured = |(measure, value)| Measured { measure, value };
        let usual = attack_measures::<G>()
            .into_iter()
            .zip(values_of::<G>(&theirs));
        let effects = theirs.named_effects(fight);
        let effects = effects.map(|(name, &chance)| (Measure::chance(name), chance));
        let mut all: Vec<Measured> = usual.chain(effects).map(measured).collect();
        if G::HURTS_ATTACKER {
            all.push(Measured {
                measure: Measure::chance("attacker hurt"),
                value: fate_of(self.attacker).hurt(),
            });
        }
        Ok(all)
    }
}

/// Where `down` is among an attack's measures.
pub(crate) const DOWN: usize = 1;

pub(crate) fn attack_measures<G: Game>() -> Vec<Measure> {
    let chances = ["hit", "down", "hurt"]
        .iter()
        .chain(G::DAMAGE_SCALE.levels());
    let mean = (G::DAMAGE_SCALE == DamageScale::Points).then(|| Measure::mean("mean_damage"));
    chances.copied().map(Measure::chance).chain(mean).collect()
}

/// The value of each of `attack_measures`, for the first target.
pub(crate) fn attack_values<G: Game>(
    fight: &Fight<G>,
    attack: &Attack<G>,
    enumerator: &mut Enumerator<f64>,
) -> Vec<f64> {
    values_of::<G>(&Fate::of(fight, attack, attack.targets[0], enumerator))
}

fn values_of<G: Game>(fate: &Fate<f64>) -> Vec<f64> {
    let levels = (0..G::DAMAGE_SCALE.levels().len() as i32)
        .map(|level| fate.damage.get(&level).copied().unwrap_or(0.0));
    let chances = [fate.hit, fate.down, fate.hurt()].into_iter().chain(levels);
    let mean = (G::DAMAGE_SCALE == DamageScale::Points).then(|| fate.mean_damage());
    chances.map(|chance| chance.min(1.0)).chain(mean).collect()
}

/// The settings, with their fights fixed at a number that `runs` simulations can afford.
pub(crate) fn sized<G: Game>(
    settings: Settings,
    fight: &Fight<G>,
    runs: usize,
    watch: &Watch,
) -> Result<Settings, Error> {
    let fights = settings.size(fight.cast().len(), runs)?;
    watch.total.store(fights * runs as u64, Relaxed);
    Ok(Settings {
        fights: Some(fights),
        ..settings
    })
}
