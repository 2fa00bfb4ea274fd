//! Work that is stopped reports what it had finished, and no more.

use std::sync::atomic::Ordering::Relaxed;

use firefight_analysis::sim::{Settings, Watch};
use firefight_analysis::{Subject, compare, of, sweep};
use firefight_content::ShadowrunHouse;
use firefight_rules::Id;

use super::{differing, encounter, fight, file_of, so_many};

#[test]
fn work_that_is_stopped_at_once_reports_nothing() {
    let file = file_of::<ShadowrunHouse>(&differing::<ShadowrunHouse>(10));
    let watch = Watch {
        stop: true.into(),
        ..Watch::default()
    };
    let report = of(&fight::<ShadowrunHouse>(&file))
        .simulate(so_many(1000), &watch)
        .unwrap();
    assert_eq!(
        (report.fights, report.wins["a"].low, report.wins["a"].high),
        (0, 0.0, 1.0)
    );

    let question = Subject::Fight(so_many(1000));
    let grid = sweep(
        &encounter(&file),
        &question,
        vec!["distance=5,6".parse().unwrap()],
        None,
        &watch,
    )
    .unwrap();
    assert!(grid.rows.iter().all(Vec::is_empty));
    assert_eq!(
        compare(&encounter(&file), &encounter(&file), "", &question, &watch)
            .unwrap()
            .fights,
        Some(0)
    );
    assert!(firefight_analysis::chart::svg(&grid, None).is_err());
    assert!(
        of(&fight::<ShadowrunHouse>(&file))
            .replay(so_many(1), 1, &watch)
            .is_err()
    );
    assert!(
        of(&fight::<ShadowrunHouse>(&file))
            .advise(Id(0), &[Id(1)], &Default::default(), &watch)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_fight_that_is_cut_short_is_not_counted() {
    let fight =
        fight::<ShadowrunHouse>(&file_of::<ShadowrunHouse>(&differing::<ShadowrunHouse>(20)));
    let one_thread = |fights| Settings {
        threads: Some(1),
        ..so_many(fights)
    };
    let watch = Watch::default();
    let stopped = std::thread::scope(|scope| {
        let run = scope.spawn(|| of(&fight).simulate(one_thread(10_000_000), &watch).unwrap());
        while watch.done.load(Relaxed) == 0 && !run.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        watch.stop.store(true, Relaxed);
        run.join().unwrap()
    });
    let whole = of(&fight)
        .simulate(one_thread(stopped.fights), &Watch::default())
        .unwrap();
    assert_eq!(
        serde_json::to_value(stopped).unwrap(),
        serde_json::to_value(whole).unwrap()
    );
}
