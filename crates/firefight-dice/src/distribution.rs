//! The chance of each result of one roll.

use crate::{Dice, Pool, Weight};

/// Each total that the dice can show, lowest first.
pub fn totals_of<W: Weight>(dice: Dice) -> Vec<(i32, W)> {
    let sum = dice.sides().fold(vec![W::one()], |sum, sides| {
        convolve(&sum, &vec![W::ratio(1, sides as u32); sides as usize])
    });
    (dice.lowest()..).zip(sum).collect()
}

/// Each number of successes, from none.
pub fn successes_of<W: Weight>(pool: Pool) -> Vec<(i32, W)> {
    let (sixes, misses) = pool.climb();
    let mut reached = W::one();
    let mut failure = W::zero();
    for _ in 0..sixes {
        failure.add(&reached.times(&W::ratio(5, 6)));
        reached = reached.times(&W::ratio(1, 6));
    }
    failure.add(&reached.times(&W::ratio(misses, 6)));
    let die = [failure, reached.times(&W::ratio(6 - misses, 6))];
    (0..)
        .zip((0..pool.dice).fold(vec![W::one()], |sum, _| convolve(&sum, &die)))
        .collect()
}

fn convolve<W: Weight>(left: &[W], right: &[W]) -> Vec<W> {
    let mut sum = vec![W::zero(); left.len() + right.len() - 1];
    for (i, a) in left.iter().enumerate() {
        for (j, b) in right.iter().enumerate() {
            sum[i + j].add(&a.times(b));
        }
    }
    sum
}
