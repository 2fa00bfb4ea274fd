//! Karma and plot points spent, kept apart from the rules so that no point is spent twice.

use crate::Id;

/// What each person has spent since it was last paid out of their condition.
///
/// ```
/// use firefight_dice::{Id, Ledger};
///
/// let mut ledger = Ledger::default();
/// ledger.charge(Id(3), 1);
/// ledger.charge(Id(3), 2);
/// assert_eq!((ledger.spent_by(Id(3)), ledger.spent_by(Id(0))), (3, 0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    charges: Vec<(Id, i32)>,
}

impl Ledger {
    pub fn charge(&mut self, who: Id, points: i32) {
        if points > 0 {
            self.charges.push((who, points));
        }
    }

    pub fn spent_by(&self, who: Id) -> i32 {
        self.charges()
            .filter(|&(spender, _)| spender == who)
            .map(|(_, points)| points)
            .sum()
    }

    pub fn charges(&self) -> impl Iterator<Item = (Id, i32)> {
        self.charges.iter().copied()
    }
}
