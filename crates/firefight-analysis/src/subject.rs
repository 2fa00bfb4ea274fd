//! What a sweep or a comparison measures: one attack exactly, or the whole fight by simulation.

use firefight_content::Playable;
use firefight_dice::Enumerator;
use firefight_rules::{Attack, Fight, Game, Options, Refusal};

use crate::Fate;
use crate::sim::{Settings, Trial, Watch, measures};

#[derive(Clone, Debug)]
pub enum Subject {
    Attack {
        attacker: String,
        target: String,
        options: Options,
    },
    Fight(Settings),
}

/// The names of an attack's measures.
pub(crate) fn attack_columns<G: Game>() -> Vec<String> {
    let rest = if G::DAMAGE_LEVELS.is_empty() {
        &["mean_damage"]
    } else {
        G::DAMAGE_LEVELS
    };
    ["hit", "down", "hurt"]
        .iter()
        .chain(rest)
        .map(|&name| name.into())
        .collect()
}

pub(crate) fn attack_measures<G: Game>(
    fight: &Fight<G>,
    attack: &Attack<G>,
    enumerator: &mut Enumerator<f64>,
) -> Vec<f64> {
    let fate = Fate::of(fight, attack, attack.targets[0], enumerator);
    let levels = (0..G::DAMAGE_LEVELS.len() as i32)
        .map(|level| fate.damage.get(&level).copied().unwrap_or(0.0));
    let mean = G::DAMAGE_LEVELS.is_empty().then(|| fate.mean_damage());
    [fate.hit, fate.down, fate.hurt()]
        .into_iter()
        .chain(levels)
        .map(|chance| chance.min(1.0))
        .chain(mean)
        .collect()
}

/// Whether a measure is a chance, and not a mean.
pub(crate) fn is_chance(measure: &str) -> bool {
    !matches!(measure, "mean_damage" | "turns")
}

impl Subject {
    /// Its measures by name, the most telling first. A simulation that is stopped has none.
    pub(crate) fn answer<G: Playable>(
        &self,
        fight: &Fight<G>,
        watch: &Watch,
    ) -> Result<Vec<(String, f64)>, Refusal> {
        match self {
            Self::Attack {
                attacker,
                target,
                options,
            } => {
                let attack =
                    fight.declare(fight.find(attacker)?, &[fight.find(target)?], options)?;
                fight.allows(&attack)?;
                let mut enumerator = Enumerator::default();
                let mut measures: Vec<_> = attack_columns::<G>()
                    .into_iter()
                    .zip(attack_measures(fight, &attack, &mut enumerator))
                    .collect();
                let (theirs, own) = (
                    Fate::of(fight, &attack, attack.targets[0], &mut enumerator),
                    Fate::of(fight, &attack, attack.attacker, &mut enumerator),
                );
                measures.extend(
                    theirs
                        .named_effects(fight)
                        .map(|(name, &chance)| (name.into(), chance)),
                );
                measures.extend(G::HURTS_ATTACKER.then(|| ("attacker hurt".into(), own.hurt())));
                Ok(measures)
            }
            Self::Fight(settings) => {
                let tally = measures::tally(&[&Trial::new(fight, *settings)?], watch)?;
                let whole = tally.measures.iter().filter(|_| !watch.is_stopped());
                Ok(whole
                    .map(|measure| (measure.name.clone(), tally.mean(measure.sums[0])))
                    .collect())
            }
        }
    }

    /// The same, with its fights fixed at a number that `runs` of it can afford.
    pub(crate) fn sized(
        &self,
        combatants: usize,
        runs: usize,
        watch: &Watch,
    ) -> Result<Self, Refusal> {
        let Self::Fight(settings) = self else {
            return Ok(self.clone());
        };
        let fights = settings.size(combatants, runs)?;
        watch
            .total
            .store(fights * runs as u64, std::sync::atomic::Ordering::Relaxed);
        Ok(Self::Fight(Settings {
            fights: Some(fights),
            ..*settings
        }))
    }
}
