//! Exact odds from an independent model, as fractions and as floats.

use serde_json::Value;

use crate::support::{Desk, case};

fn quotient(fraction: &str) -> f64 {
    let (numerator, denominator) = fraction.split_once('/').unwrap_or((fraction, "1"));
    numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap()
}

fn assert_close(found: &Value, exact: &Value, place: &str) {
    match exact {
        Value::Object(table) => {
            assert_eq!(found.as_object().unwrap().len(), table.len(), "{place}");
            table.iter().for_each(|(key, value)| {
                assert_close(&found[key], value, &format!("{place}: {key}"))
            });
        }
        _ => assert!(
            (found.as_f64().unwrap() - quotient(exact.as_str().unwrap())).abs() < 1e-12,
            "{place}"
        ),
    }
}

fn run_cases(encounter: &str, file: &str) -> usize {
    let desk = Desk::new();
    let cases = std::fs::read_to_string(case(file)).unwrap();
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let odds = |extra: &[&str]| {
            let args = case["args"]
                .as_array()
                .unwrap()
                .iter()
                .map(|arg| arg.as_str().unwrap());
            let ran = desk.run_args(
                ["odds", encounter, "--json"]
                    .into_iter()
                    .chain(args)
                    .chain(extra.iter().copied()),
            );
            assert_eq!(ran.code, Some(0), "{}: {}", case["case"], ran.err);
            serde_json::from_str::<Value>(&ran.out).unwrap()["combatants"].take()
        };
        assert_eq!(odds(&["--exact"]), case["combatants"], "{}", case["case"]);
        assert_close(&odds(&[]), &case["combatants"], &case["case"].to_string());
    }
    cases.lines().count()
}

#[test]
fn shadowrun_cases_match() {
    assert_eq!(run_cases("shadowrun.toml", "shadowrun-odds.jsonl"), 34);
}

#[test]
fn serenity_cases_match() {
    assert_eq!(run_cases("serenity.toml", "serenity-odds.jsonl"), 31);
}
