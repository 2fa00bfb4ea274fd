//! One question under two sets of rules.

use std::sync::atomic::Ordering::Relaxed;

use firefight_content::{Encounter, Stocked, rulebook, with_game};
use firefight_rules::Refusal;
use serde::Serialize;

use crate::question::is_chance;
use crate::sim::Watch;
use crate::{Estimate, Question, percent};

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub measure: String,
    pub before: f64,
    pub after: f64,
    /// After less before, with its 95% interval. An attack's is exact.
    pub change: Estimate,
}

impl Difference {
    /// The measure, before, after, and the change, for reading.
    pub fn readable(&self) -> [String; 4] {
        let (chance, change) = (is_chance(&self.measure), self.change);
        let value = |value: f64| if chance { percent(value) } else { format!("{value:.2}") };
        let signed = |value: f64| if chance { format!("{:+.1}", 100.0 * value) } else { format!("{value:+.2}") };
        let interval = if change.low < change.high {
            format!(" ({} to {})", signed(change.low), signed(change.high))
        } else {
            String::new()
        };
        let change = if change.p == 0.0 { "none".into() } else { signed(change.p) + &interval };
        [self.measure.clone(), value(self.before), value(self.after), change]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// What was changed.
    pub rules: String,
    pub differences: Vec<Difference>,
}

impl Comparison {
    fn new(rules: String, before: &[(String, Estimate)], after: &[(String, Estimate)]) -> Self {
        let find = |measures: &[(String, Estimate)], name: &String| {
            measures.iter().find(|measure| measure.0 == *name).map_or(Estimate::exact(0.0), |measure| measure.1)
        };
        let names = before
            .iter()
            .chain(after.iter().filter(|new| before.iter().all(|old| old.0 != new.0)))
            .map(|measure| &measure.0);
        let difference = |name: &String| {
            let (before, after) = (find(before, name), find(after, name));
            // Exact odds can differ in their last digit by the order of adding.
            let change = if (after.p - before.p).abs() < 1e-12 {
                Estimate { p: 0.0, ..after.less(before) }
            } else {
                after.less(before)
            };
            Difference { measure: name.clone(), before: before.p, after: after.p, change }
        };
        Self { rules, differences: names.map(difference).collect() }
    }

    /// The chance that changed most, and the first on a tie.
    pub fn largest(&self) -> &Difference {
        let chances = self.differences.iter().filter(|difference| is_chance(&difference.measure));
        chances
            .reduce(|best, next| if next.change.p.abs() > best.change.p.abs() + 1e-9 { next } else { best })
            .expect("every question has a chance")
    }
}

pub fn compare(
    before: &Encounter,
    after: &Encounter,
    name: &str,
    question: &Question,
    watch: &Watch,
) -> Result<Comparison, Refusal> {
    with_game!(before.system, G => {
        let (before, after) = (before.fight::<G>()?, after.fight::<G>()?);
        let question = question.sized(before.cast.len(), 2, watch)?;
        Ok(Comparison::new(name.into(), &question.answer(&before, watch)?, &question.answer(&after, watch)?))
    })
}

/// Each ruling set each other way in turn, with the one that matters most first.
pub fn flip_rulings(encounter: &Encounter, question: &Question, watch: &Watch) -> Result<Vec<Comparison>, Refusal> {
    with_game!(encounter.system, G => flip_in::<G>(encounter, question, watch))
}

fn flip_in<G: Stocked>(encounter: &Encounter, question: &Question, watch: &Watch) -> Result<Vec<Comparison>, Refusal> {
    let fight = encounter.fight::<G>()?;
    let switches = rulebook::sections::<G>(&fight.rules).swap_remove(0).rules;
    let flips: Vec<(&String, &String)> = switches
        .iter()
        .flat_map(|rule| rule.choices.iter().filter(|&choice| *choice != rule.text()).map(|choice| (&rule.key, choice)))
        .collect();
    let question = question.sized(fight.cast.len(), flips.len() + 1, watch)?;
    let (before, mut comparisons) = (question.answer(&fight, watch)?, Vec::new());
    for (key, choice) in flips {
        let mut flipped = encounter.clone();
        flipped.set(None, &format!("rules.{key}"), choice)?;
        let after = question.answer(&flipped.fight::<G>()?, watch)?;
        if watch.stop.load(Relaxed) {
            break;
        }
        comparisons.push(Comparison::new(format!("{key} = {choice}"), &before, &after));
    }
    comparisons.sort_by(|a, b| b.largest().change.p.abs().total_cmp(&a.largest().change.p.abs()));
    Ok(comparisons)
}
