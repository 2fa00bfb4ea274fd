//! Exact odds: runs a rule once for every way that its rolls can fall.

use std::any::Any;
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{
    Ask, Askable, Chance, Dice, Id, Key, Pool, Silent, Trace, Weight, Working, successes_of,
    totals_of,
};

/// It forgets a kind of stage once it has this many, so that memory stays bounded.
const MOST_REMEMBERED: usize = 20_000;

/// A `Vec<(S, W)>`: each value that a roll or a stage can have, with its chance.
type Branches = Arc<dyn Any + Send + Sync>;

/// One roll or stage on the path being walked.
struct Fork<W> {
    /// Worked out the first time that the path came here.
    branches: Branches,
    count: usize,
    taken: usize,
    /// The chance of the path from the start of its stage to here. Cleared when `taken` moves on.
    reach: Option<W>,
}

/// ```
/// use firefight_dice::{Ask, Chance, Dice, Enumerator, Exact, Id};
///
/// let odds = Enumerator::<Exact>::default().joint_outcomes(|source| {
///     Ok(source.total(Ask::new(Id(0), "test"), Dice::of(2, 6))? >= 10)
/// });
/// let (_, chance) = odds.iter().find(|(succeeds, _)| *succeeds).unwrap();
/// assert_eq!(chance.to_string(), "1/6");
/// ```
pub struct Enumerator<W, N = Silent> {
    /// The working of the shots that it rolls, which it never reads.
    working: PhantomData<N>,
    path: Vec<Fork<W>>,
    depth: usize,
    /// Where the innermost stage's forks begin.
    floor: usize,
    /// With none, everyone's outcome is wanted.
    followed: Option<Id>,
    ignores_overkill: bool,
    /// For each type of input, an `FxHashMap<I, Branches>`.
    remembered: Vec<Box<dyn Any + Send>>,
}

impl<W, N> Default for Enumerator<W, N> {
    fn default() -> Self {
        Self {
            working: PhantomData,
            path: Vec::new(),
            depth: 0,
            floor: 0,
            followed: None,
            ignores_overkill: false,
            remembered: Vec::new(),
        }
    }
}

impl<W: Weight, N> Enumerator<W, N> {
    /// One that lets rules forget damage past what drops a target.
    pub fn ignoring_overkill() -> Self {
        Self {
            ignores_overkill: true,
            ..Self::default()
        }
    }

    /// Every value that `rule` can give, with its chance, as it concerns one person.
    pub fn outcomes<S: Key>(
        &mut self,
        followed: Id,
        rule: impl FnMut(&mut Self) -> Result<S, Infallible>,
    ) -> Vec<(S, W)> {
        self.followed = Some(followed);
        self.walk(rule)
    }

    /// The same, as it concerns everyone.
    pub fn joint_outcomes<S: Eq + Hash>(
        &mut self,
        rule: impl FnMut(&mut Self) -> Result<S, Infallible>,
    ) -> Vec<(S, W)> {
        self.followed = None;
        self.walk(rule)
    }

    /// Runs a step that makes choices but no roll, so that it need not be run again for each path.
    pub fn certain<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T, Infallible>) -> T {
        let forks = self.path.len();
        self.followed = None;
        let Ok(value) = step(self);
        assert_eq!(self.path.len(), forks, "a certain step makes no roll");
        value
    }

    fn remembered_for<I: Send + 'static>(&mut self) -> &mut FxHashMap<I, Branches> {
        let found = self
            .remembered
            .iter()
            .position(|map| map.is::<FxHashMap<I, Branches>>());
        let index = found.unwrap_or_else(|| {
            self.remembered
                .push(Box::new(FxHashMap::<I, Branches>::default()));
            self.remembered.len() - 1
        });
        self.remembered[index]
            .downcast_mut()
            .expect("it was found by its type")
    }

    fn recall<I: Clone + Eq + Hash + Send + 'static, S: Key>(
        &mut self,
        input: &I,
        work_out: impl FnOnce(&mut Self) -> Vec<(S, W)>,
    ) -> Branches {
        if let Some(branches) = self.remembered_for::<I>().get(input) {
            return Arc::clone(branches);
        }
        let branches: Branches = Arc::new(work_out(self));
        let remembered = self.remembered_for::<I>();
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(input.clone(), Arc::clone(&branches));
        branches
    }

    fn walk<S: Eq + Hash>(
        &mut self,
        mut part: impl FnMut(&mut Self) -> Result<S, Infallible>,
    ) -> Vec<(S, W)> {
        let outer_floor = self.floor;
        let floor = self.path.len();
        let mut found = Merged::default();
        loop {
            self.floor = floor;
            self.depth = floor;
            let Ok(value) = part(self);
            let reach = self.path[floor..]
                .last_mut()
                .and_then(|fork| fork.reach.take());
            found.add(value, reach.unwrap_or_else(W::one));
            while self.path[floor..]
                .last()
                .is_some_and(|fork| fork.taken + 1 == fork.count)
            {
                self.path.pop();
            }
            let Some(fork) = self.path[floor..].last_mut() else {
                break;
            };
            fork.taken += 1;
            fork.reach = None;
        }
        self.floor = outer_floor;
        self.depth = floor;
        found.into_vec()
    }

    #[inline]
    fn fork<S: Key>(&mut self, branches: impl FnOnce(&mut Self) -> Branches) -> S {
        fn typed<S: Key, W: Weight>(branches: &dyn Any) -> &Vec<(S, W)> {
            branches
                .downcast_ref()
                .expect("a rule asks the same things when given the same answers")
        }
        if self.depth == self.path.len() {
            let branches = branches(self);
            self.path.push(Fork {
                count: typed::<S, W>(&*branches).len(),
                branches,
                taken: 0,
                reach: None,
            });
        }
        let (before, rest) = self.path.split_at_mut(self.depth);
        let fork = &mut rest[0];
        let (value, weight) = &typed::<S, W>(&*fork.branches)[fork.taken];
        if fork.reach.is_none() {
            let so_far = before[self.floor..]
                .last()
                .and_then(|fork| fork.reach.as_ref());
            fork.reach = Some(so_far.map_or_else(|| weight.clone(), |so_far| so_far.times(weight)));
        }
        self.depth += 1;
        *value
    }
}

impl<W: Weight, N> Chance for Enumerator<W, N> {
    type Pause = Infallible;

    #[inline]
    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, Infallible> {
        Ok(self.fork(|this| this.recall(&dice, |_| totals_of(dice))))
    }

    #[inline]
    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        Ok(self.fork(|this| this.recall(&pool, |_| successes_of(pool))))
    }

    #[inline]
    fn stage<S: Key>(
        &mut self,
        part: impl Fn(&mut Self) -> Result<S, Infallible>,
    ) -> Result<S, Infallible> {
        Ok(self.fork(|this| Arc::new(this.walk(part))))
    }

    fn cached_part<I: Clone + Eq + Hash + Send + 'static, P: Askable, S: Key>(
        &mut self,
        input: &I,
        who: P,
        part: fn(&I, P, &mut Self) -> Result<S, Infallible>,
    ) -> Result<S, Infallible> {
        let work_out = |this: &mut Self| this.walk(|this| part(input, who, this));
        // Two parts may take the same input, so the key says which this is.
        Ok(self.fork(|this| this.recall(&(part as usize, input.clone()), work_out)))
    }

    fn gather<S: Key>(
        &mut self,
        times: usize,
        zero: S,
        part: impl Fn(&mut Self, usize) -> Result<S, Infallible>,
        join: impl Fn(S, S) -> S,
    ) -> Result<S, Infallible> {
        if times == 0 {
            return Ok(zero);
        }
        Ok(self.fork(|this| {
            let mut sum = vec![(zero, W::one())];
            for index in 0..times {
                let next = this.walk(|this| part(this, index));
                let mut joined = Merged::default();
                for (left, left_weight) in &sum {
                    for (right, right_weight) in &next {
                        joined.add(join(*left, *right), left_weight.times(right_weight));
                    }
                }
                sum = joined.into_vec();
            }
            Arc::new(sum)
        }))
    }

    #[inline]
    fn follows(&self, who: Id) -> bool {
        self.followed.is_none_or(|followed| followed == who)
    }

    #[inline]
    fn ignores_overkill(&self) -> bool {
        self.ignores_overkill
    }
}

impl<W, N: Working, E> Trace<E> for Enumerator<W, N> {
    type Working = N;
}

/// Adds up the weights of equal values, in order of first sight so that float sums are repeatable.
struct Merged<S, W> {
    /// Most stages have a handful of values, for which a scan beats hashing.
    few: Vec<(S, W)>,
    rest: IndexMap<S, W, FxBuildHasher>,
}

const FEW: usize = 8;

impl<S, W> Default for Merged<S, W> {
    fn default() -> Self {
        Self {
            few: Vec::with_capacity(FEW),
            rest: IndexMap::default(),
        }
    }
}

impl<S: Eq + Hash, W: Weight> Merged<S, W> {
    #[inline]
    fn add(&mut self, value: S, weight: W) {
        if let Some((_, sum)) = self.few.iter_mut().find(|(seen, _)| *seen == value) {
            sum.add(&weight);
        } else if self.few.len() < FEW {
            self.few.push((value, weight));
        } else {
            match self.rest.entry(value) {
                Entry::Occupied(mut sum) => sum.get_mut().add(&weight),
                Entry::Vacant(place) => drop(place.insert(weight)),
            }
        }
    }

    fn into_vec(mut self) -> Vec<(S, W)> {
        self.few.extend(self.rest);
        self.few
    }
}
