//! What forecasts and comparisons report.

use firefight_analysis::sim::{Settings, Watch};
use firefight_analysis::{Estimate, Subject, compare};
use firefight_content::{SerenityHouse, ShadowrunHouse};

use super::{assert_near, chance, encounter, forecast, so_many};
use crate::support::{Desk, case, has};

/// Side `a` has already won, and has two who are dying. The Medic has 3 dice, and each of the
/// others a Body of 2.
const AFTERMATH: &str = "system = 'shadowrun'
    combatant = [
      { name = 'Medic', side = 'a', skills = { biotech = 3 } },
      { name = 'Hurt', side = 'a', count = 2, body = 2, wounds = { physical = 10 } },
      { name = 'Alone', side = 'b', body = 2, wounds = { physical = 10 } },
      { name = 'Stunned', side = 'c', wounds = { stun = 10 } },
    ]";

#[test]
fn the_dead_include_those_who_die_of_their_wounds() {
    // A die reaches 10 once in 12 times.
    let all_fail = |dice| (11.0f64 / 12.0).powi(dice);
    let report = forecast::<ShadowrunHouse>(AFTERMATH, 20_000);
    assert_near(
        report.combatants["Hurt 1"].dead.p,
        all_fail(3 + 2),
        20_000.0,
    );
    assert_near(report.combatants["Alone"].dead.p, all_fail(2), 20_000.0);
    assert_near(
        report.sides["a"].any_dead.p,
        1.0 - (1.0 - all_fail(3 + 2)).powi(2),
        20_000.0,
    );
    assert_eq!(
        (report.sides["c"].any_down.p, report.sides["c"].any_dead.p),
        (1.0, 0.0)
    );
}

#[test]
fn someone_who_wins_and_then_bleeds_to_death_is_lost_to_their_side() {
    let file = "system = 'serenity'
        combatant = [
          { name = 'Victor', side = 'a', intelligence = 'd2', effects = ['bleeding'] },
          { name = 'Loser', side = 'b', wounds = 12, stabilised = true },
        ]";
    let report = forecast::<SerenityHouse>(file, 100);
    let victor = &report.combatants["Victor"];
    assert_eq!(
        [report.sides["a"].any_down.p, report.sides["a"].any_dead.p],
        [1.0, 1.0]
    );
    assert_eq!(
        [
            report.wins["a"].p,
            victor.down.p,
            victor.dead.p,
            report.sides["b"].any_dead.p
        ],
        [1.0, 0.0, 1.0, 0.0]
    );
}

#[test]
fn each_sides_losses_are_in_every_report() {
    let desk = Desk::new();
    desk.write("aftermath.toml", AFTERMATH);
    let side = desk.json("sim aftermath.toml --fights 500")["sides"]["a"].take();
    assert_eq!(chance(&side["any_down"]), 1.0);
    assert!(side["any_dead"]["low"].as_f64() < side["any_dead"]["high"].as_f64());
    let row = desk.json("sweep aftermath.toml --vary distance=5 --fights 500")["rows"][0].take();
    assert_eq!(row["a any dead"], side["any_dead"]["p"]);
    has(
        &desk.ok("sim aftermath.toml --fights 100"),
        &[
            "anyone down",
            "anyone dead",
            "0% (0 to 3.7)",
            "100% (96.3 to 100)",
        ],
    );
    has(
        &desk.ok("sim aftermath.toml --fights 1 --replay 1"),
        &["first aid"],
    );
}

#[test]
fn an_interval_shows_its_ends_only_where_it_is_lopsided() {
    assert_eq!(Estimate::of(0, 100).interval(), "(0 to 3.7)");
    assert_eq!(Estimate::of(30, 100).interval(), "(21.9 to 39.6)");
    assert_eq!(Estimate::of(5000, 10_000).interval(), "±1.0");
}

#[test]
fn a_paired_interval_is_as_wide_as_the_spread_between_seeds() {
    const SEEDS: u64 = 100;
    let text = std::fs::read_to_string(case("shadowrun-fight.toml")).unwrap();
    let before = encounter(&text);
    let mut after = before.clone();
    // A small change, which leaves most fights as they were.
    after.set(None, "rules.test.power_per_level", "3").unwrap();
    let changes = |seed| {
        let question = Subject::Fight(Settings {
            seed,
            threads: Some(1),
            ..so_many(200)
        });
        let differences = compare(&before, &after, "", &question, &Watch::default())
            .unwrap()
            .differences;
        ["runners win", "turns"].map(|name| {
            differences
                .iter()
                .find(|found| found.measure.name == name)
                .unwrap()
                .change
        })
    };
    let runs: Vec<_> = (0..SEEDS).map(changes).collect();
    for measure in 0..2 {
        let mean = |of: &dyn Fn(Estimate) -> f64| {
            runs.iter().map(|run| of(run[measure])).sum::<f64>() / SEEDS as f64
        };
        let truth = mean(&|change| change.p);
        let spread = mean(&|change| (change.p - truth).powi(2)).sqrt();
        let covered = mean(&|change| f64::from((change.low..=change.high).contains(&truth)));
        assert!(
            covered >= 0.88,
            "measure {measure} is covered {covered} of the time"
        );
        assert!(
            mean(&Estimate::margin) < 1.5 * 1.96 * spread,
            "measure {measure} has a spread of only {spread}"
        );
    }
}
