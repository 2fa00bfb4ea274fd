//! Rolled and sampled dice, against the odds that real ones have.

use firefight_dice::{
    Answer, Ask, Chance, Dice, Exact, Id, Pool, Question, Request, Roller, Sampler, Seeded,
    successes_of,
};

fn roll(dice: &mut Seeded, request: Request) -> Answer {
    dice.answer(&Question {
        who: Id(0),
        why: String::new(),
        detail: String::new(),
        blind: false,
        screened: None,
        request,
    })
    .unwrap()
}

#[track_caller]
fn assert_about(count: usize, trials: usize, chance: f64) {
    let mean = trials as f64 * chance;
    assert!(
        (count as f64 - mean).abs() < 4.5 * mean.sqrt(),
        "{count} of {trials}, not about {mean}"
    );
}

#[test]
fn every_six_in_a_pool_is_rolled_again() {
    let mut dice = Seeded::new(1);
    let pools: Vec<_> = (0..2000)
        .map(|_| roll(&mut dice, Request::Successes(Pool::new(12, 7))).faces)
        .collect();
    assert!(pools.iter().flatten().all(|face| face % 6 != 0));
    for place in 0..12 {
        assert_about(
            pools.iter().filter(|faces| faces[place] > 6).count(),
            pools.len(),
            1.0 / 6.0,
        );
    }
}

#[test]
fn sixes_explode_to_any_depth() {
    const DICE: usize = 1_000_000;
    let (mut dice, mut sampler) = (Seeded::new(2), Sampler::new(2, 0));
    for (target, one_in) in [(7, 6), (13, 36), (19, 216), (25, 1296)] {
        assert_eq!(
            successes_of::<Exact>(Pool::new(1, target))[1].1.to_string(),
            format!("1/{one_in}")
        );
        let (pool, chance) = (Pool::new(100, target), 1.0 / f64::from(one_in));
        let rolled =
            (0..DICE / 100).map(|_| roll(&mut dice, Request::Successes(pool)).result as usize);
        assert_about(rolled.sum(), DICE, chance);
        let sampled =
            (0..DICE / 100).map(|_| sampler.successes(Ask::new(Id(0), ""), pool).unwrap() as usize);
        assert_about(sampled.sum(), DICE, chance);
    }
}

#[test]
fn every_die_is_uniform() {
    const ROLLS: usize = 120_000;
    let (mut dice, mut sampler) = (Seeded::new(3), Sampler::new(3, 0));
    for sides in [2, 4, 6, 8, 10, 12] {
        let (die, mut counts) = (Dice::of(1, sides), vec![[0; 2]; sides as usize]);
        for _ in 0..ROLLS {
            counts[roll(&mut dice, Request::Total(die)).result as usize - 1][0] += 1;
            counts[sampler.total(Ask::new(Id(0), ""), die).unwrap() as usize - 1][1] += 1;
        }
        counts
            .into_iter()
            .flatten()
            .for_each(|count| assert_about(count, ROLLS, 1.0 / f64::from(sides)));
    }
}
