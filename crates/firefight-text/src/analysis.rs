//! Odds, advice, simulations, sweeps and comparisons.

use firefight_analysis::sim::{Losses, Report, Risk};
use firefight_analysis::{Advice, Comparison, Estimate, Grid, Odds, percent};
use serde_json::Value;

use crate::style::{BOLD, DIM, NOTE, bar, styled, table};

pub(crate) fn odds(odds: &Odds) -> String {
    let mut text = styled(BOLD, &odds.title) + "\n";
    text.extend(odds.caveat.iter().map(|caveat| styled(NOTE, caveat) + "\n"));
    for person in odds.people.iter().filter(|person| !person.idle) {
        let mean = person.mean_damage.map_or(String::new(), |mean| {
            format!(", {mean:.1} Life Points on average")
        });
        text += &format!(
            "\n{}: hit {}, down {}{mean}\n",
            styled(BOLD, &person.name),
            percent(person.hit),
            percent(person.down)
        );
        let rows = person
            .bars
            .iter()
            .chain(&person.effects)
            .map(|(label, chance)| vec![label.clone(), percent(*chance), bar(*chance)]);
        text += &table(&[], rows, [1]);
        if odds.exact {
            text += &fractions(&odds.combatants[&person.name]);
        }
    }
    text
}

fn fractions(entry: &Value) -> String {
    let line =
        |label: &str, chance: &Value| format!(" {label} = {}\n", chance.as_str().unwrap_or(""));
    let parts = |(key, value): (&String, &Value)| match value.as_object() {
        Some(chances) => chances
            .iter()
            .map(|(name, chance)| {
                line(
                    &if key == "damage" {
                        format!("damage {name}")
                    } else {
                        name.clone()
                    },
                    chance,
                )
            })
            .collect(),
        None => line(key, value),
    };
    entry
        .as_object()
        .into_iter()
        .flatten()
        .map(parts)
        .fold("\n".into(), |text: String, more| text + &more)
}

pub(crate) fn advice(name: &str, advice: &[Advice]) -> String {
    if advice.is_empty() {
        return format!("{name} has no legal attack as things stand.\n");
    }
    let row = |one: &Advice| {
        let risks = [
            (one.risk > 0.0).then(|| format!("hurts self {}", percent(one.risk))),
            (one.friends_caught > 0).then(|| format!("catches {} of own side", one.friends_caught)),
        ];
        vec![
            one.target.clone(),
            one.options.to_string(),
            percent(one.down),
            percent(one.hurt),
            percent(one.hit),
            risks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    styled(BOLD, format!("{name}'s attacks, best first"))
        + "\n"
        + &table(
            &["target", "attack", "down", "hurt", "hit", ""],
            advice.iter().map(row),
            2..5,
        )
}

fn estimate(estimate: Estimate) -> String {
    format!(
        "{} {}",
        percent(estimate.p),
        styled(DIM, estimate.interval())
    )
}

pub(crate) fn report(report: &Report) -> String {
    if report.fights == 0 {
        return "The simulation was stopped before any fight had finished.\n".into();
    }
    let losses = |(side, losses): (&String, &Losses)| {
        vec![
            side.clone(),
            estimate(losses.any_down),
            estimate(losses.any_dead),
        ]
    };
    let endings = report
        .wins
        .iter()
        .map(|(side, chance)| (format!("{side} win"), chance))
        .chain([("draw".into(), &report.draws)]);
    let (turns, anyone_flees) = (
        report.turns,
        report.combatants.values().any(|risk| risk.fled.p > 0.0),
    );
    let columns = if anyone_flees { 5 } else { 4 };
    let risk = |(name, risk): (&String, &Risk)| {
        [
            name.clone(),
            risk.side.clone(),
            estimate(risk.down),
            estimate(risk.dead),
            estimate(risk.fled),
        ][..columns]
            .to_vec()
    };
    [
        styled(
            BOLD,
            format!(
                "{} fights, with seed {} and 95% intervals",
                report.fights, report.seed
            ),
        ) + "\n",
        table(
            &[],
            endings.map(|(label, &chance)| vec![label, estimate(chance), bar(chance.p)]),
            [1],
        ),
        format!(
            "\nA fight lasts {:.2} ±{:.2} turns on average, and the longest took {}.\n\n",
            turns.mean,
            turns.high - turns.mean,
            turns.longest
        ),
        table(
            &["side", "anyone down", "anyone dead"],
            report.sides.iter().map(losses),
            1..3,
        ) + "\n",
        table(
            &["", "side", "down", "dead", "fled"][..columns],
            report.combatants.iter().map(risk),
            2..5,
        ),
    ]
    .concat()
}

pub fn grid(grid: &Grid) -> String {
    let header: Vec<&str> = grid.header().collect();
    let basis = grid.fights.map_or("exact".into(), |fights| {
        format!(
            "{fights} fights each, to within ±{:.1} points",
            100.0 * Estimate::of(fights / 2, fights).margin()
        )
    });
    format!(
        "{} ({basis})\n{}",
        styled(BOLD, &grid.title),
        table(
            &header,
            (0..grid.rows.len()).map(|cell| grid.readable(cell)),
            0..header.len()
        )
    )
}

pub fn comparison(comparison: &Comparison) -> String {
    let basis = |fights| format!("{fights} pairs of fights on the same dice, with 95% intervals\n");
    comparison.fights.map(basis).unwrap_or_default()
        + &table(
            &["", "before", &comparison.rules, "change, in points"],
            comparison
                .differences
                .iter()
                .map(|difference| difference.readable().into()),
            1..3,
        )
}

pub fn flips(flips: &[Comparison]) -> String {
    let row = |flip: &Comparison| {
        [flip.rules.clone()]
            .into_iter()
            .chain(flip.largest().readable())
            .collect()
    };
    styled(BOLD, "Each ruling flipped, by its largest effect")
        + "\n"
        + &table(
            &[
                "ruling",
                "most changed",
                "before",
                "after",
                "change, in points",
            ],
            flips.iter().map(row),
            2..4,
        )
}
