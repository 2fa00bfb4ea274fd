//! One subject under two sets of rules.

use firefight_content::{Encounter, Playable, Rulebook};
use firefight_rules::Fight;
use indexmap::IndexMap;
use serde::Serialize;

use crate::measure::{Measure, Measured};
use crate::sim::measures::{self, PairedSums, PairedTally};
use crate::sim::{Settings, Trial, Watch};
use crate::subject::{Duel, sized};
use crate::{Error, Estimate, Subject};

/// Exact odds can differ by this much through the order of adding alone.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub measure: Measure,
    pub before: f64,
    pub after: f64,
    /// After less before, with its 95% interval. An attack's is exact, and a fight's is paired.
    pub change: Estimate,
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// What was changed.
    pub rules: String,
    /// The pairs of fights behind it, if it was simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fights: Option<u64>,
    pub differences: Vec<Difference>,
}

/// An encounter under other rules, with what to call them.
pub(crate) struct Variant {
    pub name: String,
    pub encounter: Encounter,
}

impl Difference {
    fn exact(measure: Measure, before: f64, after: f64) -> Self {
        let change = Some(after - before).filter(|change| change.abs() >= ROUNDING);
        Self {
            measure,
            before,
            after,
            change: Estimate::exact(change.unwrap_or(0.0)),
        }
    }

    fn paired(measure: Measure, sums: &PairedSums, pairs: u64) -> Self {
        let change = if measure.is_chance {
            // Each pair differs by 1 or by nothing, so the squares count the pairs that differ.
            let gained = (sums.squared_changes + sums.after - sums.before) / 2;
            Estimate::paired(gained, sums.squared_changes - gained, pairs)
        } else {
            let sum = sums.after as f64 - sums.before as f64;
            Estimate::mean(sum, sums.squared_changes as f64, pairs)
        };
        let mean = |sum: u64| sum as f64 / pairs.max(1) as f64;
        Self {
            measure,
            before: mean(sums.before),
            after: mean(sums.after),
            change,
        }
    }

    fn size(&self) -> f64 {
        self.change.p.abs()
    }
}

impl Comparison {
    /// The chance that changed most, and the first on a tie.
    pub fn largest(&self) -> &Difference {
        let chances = self.differences.iter().filter(|one| one.measure.is_chance);
        chances
            .reduce(|best, next| {
                if next.size() > best.size() + 1e-9 {
                    next
                } else {
                    best
                }
            })
            .expect("every subject has a chance")
    }

    /// An effect that can happen under only one set of rules has no chance under the other.
    fn exact(variant: &Variant, before: &[Measured], after: &[Measured]) -> Self {
        let values = |all: &[Measured]| -> IndexMap<Measure, f64> {
            let all = all.iter();
            all.map(|one| (one.measure.clone(), one.value)).collect()
        };
        let mut before = values(before);
        let after = values(after);
        for measure in after.keys() {
            before.entry(measure.clone()).or_insert(0.0);
        }
        let difference = |(measure, was): (Measure, f64)| {
            let is = after.get(&measure).copied().unwrap_or(0.0);
            Difference::exact(measure, was, is)
        };
        Self {
            rules: variant.name.clone(),
            fights: None,
            differences: before.into_iter().map(difference).collect(),
        }
    }

    fn paired(variant: &Variant, tally: PairedTally) -> Self {
        let difference = |(measure, sums)| Difference::paired(measure, &sums, tally.pairs);
        Self {
            rules: variant.name.clone(),
            fights: Some(tally.pairs),
            differences: tally.measures.into_iter().map(difference).collect(),
        }
    }
}

/// Each variant against the baseline, which is worked out once for them all.
pub(crate) fn compare_each<G: Playable>(
    baseline: &Encounter,
    variants: &[Variant],
    subject: &Subject,
    watch: &Watch,
) -> Result<Vec<Comparison>, Error> {
    let baseline = baseline.fight::<G>()?;
    match subject {
        Subject::Fight(settings) => by_simulation(&baseline, variants, *settings, watch),
        Subject::Attack {
            attacker,
            target,
            options,
        } => {
            let measure = |fight: &Fight<G>| {
                Duel::find(fight, attacker, target, options)?.measure_in_full(fight)
            };
            let before = measure(&baseline)?;
            let against = |variant: &Variant| {
                let after = measure(&variant.encounter.fight()?)?;
                Ok(Comparison::exact(variant, &before, &after))
            };
            variants.iter().map(against).collect()
        }
    }
}

fn by_simulation<G: Playable>(
    baseline: &Fight<G>,
    variants: &[Variant],
    settings: Settings,
    watch: &Watch,
) -> Result<Vec<Comparison>, Error> {
    let settings = sized(settings, baseline, 1 + variants.len(), watch)?;
    let trial = |variant: &Variant| Trial::new(&variant.encounter.fight()?, settings);
    let others: Vec<Trial<G>> = variants.iter().map(trial).collect::<Result<_, Error>>()?;
    let tallies = measures::paired(&Trial::new(baseline, settings)?, &others, watch)?;
    let comparison = |(variant, tally)| Comparison::paired(variant, tally);
    Ok(variants.iter().zip(tallies).map(comparison).collect())
}

/// The encounter with each ruling set each other way.
pub(crate) fn flips(encounter: &Encounter, rules: &Rulebook) -> Result<Vec<Variant>, Error> {
    let mut variants = Vec::new();
    for ruling in rules.rulings() {
        let now = ruling.text();
        for choice in ruling.choices.iter().filter(|&choice| *choice != now) {
            let mut encounter = encounter.clone();
            encounter.set_rule(&ruling.key, choice)?;
            let name = format!("{} = {choice}", ruling.key);
            variants.push(Variant { name, encounter });
        }
    }
    Ok(variants)
}

/// Puts what matters most first, and drops what was stopped before it had one pair of fights.
pub(crate) fn ranked(mut comparisons: Vec<Comparison>) -> Vec<Comparison> {
    comparisons.retain(|comparison| comparison.fights != Some(0));
    comparisons.sort_by(|a, b| b.largest().size().total_cmp(&a.largest().size()));
    comparisons
}
