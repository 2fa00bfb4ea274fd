//! Which forecasts are asked for, and which are believed.

use std::sync::atomic::Ordering::Relaxed;

use firefight_analysis::sim::Watch;

use crate::host::{TestHost, all_between};

const DUEL: &str = "start example --seed 1 --fresh";

/// Runs every forecast that is wanted, and counts them.
fn catch_up(host: &mut TestHost) -> usize {
    let mut jobs = 0;
    while let Some(job) = host.service.next_forecast() {
        host.service.learn(job.run(Watch::never(), drop));
        jobs += 1;
    }
    jobs
}

fn panel(host: &TestHost) -> Option<String> {
    host.service.gm_news().forecast
}

fn points_on_line(host: &TestHost) -> usize {
    all_between(&panel(host).unwrap(), "points=\"", "\"")[0]
        .split(' ')
        .count()
}

/// Their heading gives it only if it is wider than that of the wins.
fn margin_of_risks(panel: &str) -> f64 {
    match all_between(panel, "Risk, ±", " ")[..] {
        [margin] => margin.parse().unwrap(),
        _ => margin_of_wins(panel),
    }
}

fn margin_of_wins(panel: &str) -> f64 {
    all_between(panel, "<small>±", " ")[0].parse().unwrap()
}

#[test]
fn the_line_has_a_point_for_each_entry_that_holds_and_each_is_worked_out_once() {
    let mut host = TestHost::after(&format!("{DUEL}; next; next"));
    assert_eq!(catch_up(&mut host), 3);
    assert_eq!(points_on_line(&host), 3);
    host.type_line("next").unwrap();
    assert_eq!(panel(&host), None);
    assert!(host.open("/").contains("working…"));
    assert_eq!(catch_up(&mut host), 1);
    assert_eq!(points_on_line(&host), 4);
    host.type_line("undo").unwrap();
    host.type_line("undo").unwrap();
    assert_eq!(catch_up(&mut host), 1);
    assert_eq!(points_on_line(&host), 2);
}

#[test]
fn a_forecast_that_an_action_has_overtaken_is_dropped() {
    let mut host = TestHost::after(DUEL);
    let job = host.service.next_forecast().unwrap();
    host.type_line("set Blade physical 9").unwrap();
    let before = host.service.pulse();
    host.service.learn(job.run(Watch::never(), drop));
    assert_eq!(panel(&host), None);
    assert_eq!(host.service.pulse(), before);
}

#[test]
fn sure_wins_are_shown_before_unsure_risks_and_then_all_is_within_a_point() {
    // Six guards always win, but whether the lone runner dies of it is open.
    let mut host = TestHost::after(&format!("{DUEL}; set Blade stun 6; add 6 guard"));
    let job = host.service.next_forecast().unwrap();
    let last = job.run(Watch::never(), |early| host.service.learn(early));
    let early = panel(&host).unwrap();
    assert!(
        margin_of_wins(&early) <= 1.0 && margin_of_risks(&early) > 1.0,
        "{early}"
    );
    host.service.learn(last);
    let last = panel(&host).unwrap();
    assert!(
        margin_of_wins(&last) <= 1.0 && margin_of_risks(&last) <= 1.0,
        "{last}"
    );
}

#[test]
fn a_forecast_that_was_stopped_says_so_and_is_asked_for_again() {
    let mut host = TestHost::after(DUEL);
    let watch = Watch::default();
    watch.stop.store(true, Relaxed);
    let job = host.service.next_forecast().unwrap();
    host.service.learn(job.run(&watch, drop));
    assert!(panel(&host).unwrap().contains("in the time allowed"));
    assert_eq!(catch_up(&mut host), 1);
}

#[test]
fn another_fight_shows_nothing_of_the_last_and_an_ended_one_has_no_forecast() {
    let mut host = TestHost::after(DUEL);
    catch_up(&mut host);
    host.type_line("start practice --fresh").unwrap();
    assert!(!host.open("/").contains("runners"));
    host.type_line("end").unwrap();
    assert_eq!(catch_up(&mut host), 0);
}
