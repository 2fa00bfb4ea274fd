//! What a rule may ask of the world: rolls and choices.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::{Dice, Pool};

/// A combatant, by order of joining.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Id(pub u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Who rolls or chooses, and why.
#[derive(Clone, Copy, Debug)]
pub struct Ask {
    pub who: Id,
    pub why: &'static str,
    /// Said after `why`, to tell one such question from another.
    pub detail: &'static str,
    /// The target number comes from someone else's figures, so players are not told it.
    pub blind: bool,
}

impl Ask {
    #[inline]
    pub fn new(who: Id, why: &'static str) -> Self {
        Self {
            who,
            why,
            detail: "",
            blind: false,
        }
    }

    #[inline]
    pub fn blind(who: Id, why: &'static str) -> Self {
        Self {
            blind: true,
            ..Self::new(who, why)
        }
    }
}

/// Names a roll that has been made, so that it can be read again.
#[derive(Clone, Copy, Debug, Default)]
pub struct RollId(pub usize);

/// The kinds of choice that a standing order can settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Defense,
    DefenseDice,
    /// Karma or plot points.
    Luck,
}

/// A value that the enumerator can merge with its equals.
pub trait Key: Copy + Eq + Hash + Send + Sync + 'static {}
impl<T: Copy + Eq + Hash + Send + Sync + 'static> Key for T {}

/// People whom a rule can ask and tell of, but can read nothing from.
pub trait Askable: Copy {}

pub trait Chance: Sized {
    /// Why a rule had to stop. `Infallible`, except at the table.
    type Pause;

    fn total(&mut self, ask: Ask, dice: Dice) -> Result<i32, Self::Pause>;

    fn successes(&mut self, ask: Ask, pool: Pool) -> Result<i32, Self::Pause>;

    fn last_roll(&self) -> RollId {
        RollId::default()
    }

    /// An earlier roll, read against another target number. A source with no faces rolls afresh,
    /// which gives each reading its right odds.
    fn reread(&mut self, ask: Ask, _earlier: RollId, pool: Pool) -> Result<i32, Self::Pause> {
        self.successes(ask, pool)
    }

    /// Random bits that are nobody's roll, for breaking a tie. Exact odds have no ties to break.
    fn draw_lot(&mut self, _who: Id) -> u64 {
        0
    }

    /// The Karma or plot points that someone has spent on this source. Only a person at the table
    /// spends any.
    fn luck_spent(&self, _who: Id) -> i32 {
        0
    }

    fn spend_luck(&mut self, _who: Id, _points: i32) {}

    /// With an `owner`, the program makes this part's rolls from that person's dice, and players
    /// see none of them.
    fn behind_screen<T>(&mut self, _owner: Option<Id>, part: impl FnOnce(&mut Self) -> T) -> T {
        part(self)
    }

    /// Whether such a choice is put to a person.
    #[inline(always)]
    fn consults(&self, _who: Id, _topic: Topic) -> bool {
        false
    }

    /// Picks an index into `options`. Only a person at the table ever departs from `usual`.
    fn choose(
        &mut self,
        _ask: Ask,
        _topic: Topic,
        usual: usize,
        _options: impl FnOnce() -> Vec<String>,
    ) -> Result<usize, Self::Pause> {
        Ok(usual)
    }

    /// A part whose only effect is its value. The enumerator merges equal values into one branch.
    #[inline(always)]
    fn stage<S: Key>(
        &mut self,
        part: impl Fn(&mut Self) -> Result<S, Self::Pause>,
    ) -> Result<S, Self::Pause> {
        part(self)
    }

    /// A part that follows from its `input` alone, so that the enumerator works it out once for
    /// each. `part` is a plain function, which can capture nothing.
    #[inline(always)]
    fn cached_part<I: Clone + Eq + Hash + Send + 'static, P: Askable, S: Key>(
        &mut self,
        input: &I,
        who: P,
        part: fn(&I, P, &mut Self) -> Result<S, Self::Pause>,
    ) -> Result<S, Self::Pause> {
        part(input, who, self)
    }

    /// Independent parts, joined. The enumerator works each out alone, and convolves them.
    #[inline(always)]
    fn gather<S: Key>(
        &mut self,
        times: usize,
        zero: S,
        part: impl Fn(&mut Self, usize) -> Result<S, Self::Pause>,
        join: impl Fn(S, S) -> S,
    ) -> Result<S, Self::Pause> {
        let mut sum = zero;
        for index in 0..times {
            sum = join(sum, part(self, index)?);
        }
        Ok(sum)
    }

    /// Whether this person's outcome is wanted.
    fn follows(&self, _who: Id) -> bool {
        true
    }

    /// Whether damage past what drops a target may be forgotten, which keeps tactics cheap.
    fn ignores_overkill(&self) -> bool {
        false
    }
}
