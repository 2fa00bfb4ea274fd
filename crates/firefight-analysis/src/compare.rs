//! One question under two sets of rules.

use firefight_content::{Encounter, Playable, rulebook, with_game};
use firefight_rules::{Fight, Refusal};
use serde::Serialize;

use crate::sim::{Trial, Watch, measures};
use crate::subject::is_chance;
use crate::{Estimate, Subject, percent};

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub measure: String,
    pub before: f64,
    pub after: f64,
    /// After less before, with its 95% interval. An attack's is exact, and a fight's is paired.
    pub change: Estimate,
}

impl Difference {
    /// The measure, before, after, and the change, for reading.
    pub fn readable(&self) -> [String; 4] {
        let (chance, change) = (is_chance(&self.measure), self.change);
        let value = |value: f64| {
            if chance {
                percent(value)
            } else {
                format!("{value:.2}")
            }
        };
        let signed = |value: f64| {
            if chance {
                format!("{:+.1}", 100.0 * value)
            } else {
                format!("{value:+.2}")
            }
        };
        let interval = if change.low < change.high {
            format!(" ({} to {})", signed(change.low), signed(change.high))
        } else {
            String::new()
        };
        let change = if change.p == 0.0 {
            "none".into()
        } else {
            signed(change.p)
        } + &interval;
        [
            self.measure.clone(),
            value(self.before),
            value(self.after),
            change,
        ]
    }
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

impl Comparison {
    fn new<G: Playable>(
        rules: String,
        fights: [&Fight<G>; 2],
        question: &Subject,
        watch: &Watch,
    ) -> Result<Self, Refusal> {
        let [before, after] = fights;
        let Subject::Fight(settings) = *question else {
            let differences = exact_differences(
                &question.answer(before, watch)?,
                &question.answer(after, watch)?,
            );
            return Ok(Self {
                rules,
                fights: None,
                differences,
            });
        };
        let tally = measures::tally(
            &[
                &Trial::new(before, settings)?,
                &Trial::new(after, settings)?,
            ],
            watch,
        )?;
        let difference = |measure: &measures::Sums| {
            let [before, after] = measure.sums;
            let change = match is_chance(&measure.name) {
                // Each pair differs by 1 or by nothing, so the squares count the pairs that differ.
                true => {
                    let gained = (measure.squared_changes + after - before) / 2;
                    Estimate::paired(gained, measure.squared_changes - gained, tally.fights)
                }
                false => Estimate::mean(
                    after as f64 - before as f64,
                    measure.squared_changes as f64,
                    tally.fights,
                ),
            };
            Difference {
                measure: measure.name.clone(),
                before: tally.mean(before),
                after: tally.mean(after),
                change,
            }
        };
        Ok(Self {
            rules,
            fights: Some(tally.fights),
            differences: tally.measures.iter().map(difference).collect(),
        })
    }

    /// The chance that changed most, and the first on a tie.
    pub fn largest(&self) -> &Difference {
        let chances = self
            .differences
            .iter()
            .filter(|difference| is_chance(&difference.measure));
        chances
            .reduce(|best, next| {
                if next.change.p.abs() > best.change.p.abs() + 1e-9 {
                    next
                } else {
                    best
                }
            })
            .expect("every question has a chance")
    }
}

fn exact_differences(before: &[(String, f64)], after: &[(String, f64)]) -> Vec<Difference> {
    let mut values = indexmap::IndexMap::<&String, [f64; 2]>::new();
    for (run, measures) in [before, after].into_iter().enumerate() {
        for (name, value) in measures {
            values.entry(name).or_default()[run] = *value;
        }
    }
    let difference = |(name, [before, after]): (&String, [f64; 2])| {
        // Exact odds can differ in their last digit by the order of adding.
        let change = if (after - before).abs() < 1e-12 {
            0.0
        } else {
            after - before
        };
        Difference {
            measure: name.clone(),
            before,
            after,
            change: Estimate::exact(change),
        }
    };
    values.into_iter().map(difference).collect()
}

/// If `watch` stops it, it covers the pairs of fights that were finished.
pub fn compare(
    before: &Encounter,
    after: &Encounter,
    name: &str,
    question: &Subject,
    watch: &Watch,
) -> Result<Comparison, Refusal> {
    with_game!(before.system, G => {
        let (before, after) = (before.fight::<G>()?, after.fight::<G>()?);
        let question = question.sized(before.cast.len(), 2, watch)?;
        Comparison::new(name.into(), [&before, &after], &question, watch)
    })
}

/// Each ruling set each other way in turn, with the one that matters most first.
pub fn flip_rulings(
    encounter: &Encounter,
    question: &Subject,
    watch: &Watch,
) -> Result<Vec<Comparison>, Refusal> {
    with_game!(encounter.system, G => flip_in::<G>(encounter, question, watch))
}

fn flip_in<G: Playable>(
    encounter: &Encounter,
    question: &Subject,
    watch: &Watch,
) -> Result<Vec<Comparison>, Refusal> {
    let fight = encounter.fight::<G>()?;
    let switches = rulebook::sections::<G>(&fight.rules).swap_remove(0).rules;
    let flips: Vec<(&String, &String)> = switches
        .iter()
        .flat_map(|rule| {
            rule.choices
                .iter()
                .filter(|&choice| *choice != rule.text())
                .map(|choice| (&rule.key, choice))
        })
        .collect();
    let question = question.sized(fight.cast.len(), 2 * flips.len().max(1), watch)?;
    let mut comparisons = Vec::new();
    for (key, choice) in flips {
        let mut flipped = encounter.clone();
        flipped.set(None, &format!("rules.{key}"), choice)?;
        let comparison = Comparison::new(
            format!("{key} = {choice}"),
            [&fight, &flipped.fight::<G>()?],
            &question,
            watch,
        )?;
        if watch.is_stopped() {
            break;
        }
        comparisons.push(comparison);
    }
    comparisons.sort_by(|a, b| {
        b.largest()
            .change
            .p
            .abs()
            .total_cmp(&a.largest().change.p.abs())
    });
    Ok(comparisons)
}
