//! Ranking the rulings.

use std::sync::atomic::Ordering::Relaxed;

use firefight_analysis::sim::{Settings, Watch};
use firefight_analysis::{Subject, compare, flip_rulings};
use firefight_content::Encounter;
use serde_json::json;

const FIGHTS: u64 = 200;

fn whole_fight() -> Subject {
    Subject::Fight(Settings {
        fights: Some(FIGHTS),
        ..Settings::default()
    })
}

#[test]
fn the_baseline_is_played_once_for_all_the_rulings() {
    let watch = Watch::default();
    let sample = Encounter::sample("shadowrun").unwrap();
    let flips = flip_rulings(&sample, &whole_fight(), &watch).unwrap();
    // Six rulings have one other choice, and recoil has two.
    assert_eq!(flips.len(), 8);
    assert_eq!(watch.done.load(Relaxed), (1 + 8) * FIGHTS);
}

#[test]
fn each_flip_is_what_comparing_that_ruling_alone_gives() {
    let sample = Encounter::sample("example").unwrap();
    for flip in flip_rulings(&sample, &whole_fight(), Watch::never()).unwrap() {
        let (key, choice) = flip.rules.split_once(" = ").unwrap();
        let mut other = sample.clone();
        other.set_rule(key, choice).unwrap();
        let alone = compare(&sample, &other, &flip.rules, &whole_fight(), Watch::never());
        assert_eq!(json!(flip), json!(alone.unwrap()));
    }
}
