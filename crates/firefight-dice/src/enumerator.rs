//! Exact odds: runs a rule once for every way that its rolls can fall.

use std::any::Any;
use std::convert::Infallible;
use std::rc::Rc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Ask, Chance, Dice, Id, Key, Pool, Trace, Weight, successes_of, totals_of};

/// One roll or stage on the path being walked.
struct Fork<W> {
    /// A `Vec<(S, W)>`, worked out the first time that the path came here.
    branches: Rc<dyn Any>,
    count: usize,
    taken: usize,
    /// The chance of the path from the start of its stage to here. Cleared when `taken` moves on.
    reach: Option<W>,
}

pub struct Enumerator<W> {
    path: Vec<Fork<W>>,
    depth: usize,
    /// Where the innermost stage's forks begin.
    floor: usize,
    followed: Id,
    ignores_overkill: bool,
    totals: FxHashMap<Dice, Rc<dyn Any>>,
    pools: FxHashMap<Pool, Rc<dyn Any>>,
}

impl<W> Default for Enumerator<W> {
    fn default() -> Self {
        Self {
            path: Vec::new(),
            depth: 0,
            floor: 0,
            followed: Id(0),
            ignores_overkill: false,
            totals: FxHashMap::default(),
            pools: FxHashMap::default(),
        }
    }
}

impl<W: Weight> Enumerator<W> {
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
        self.followed = followed;
        self.walk(rule)
    }

    fn walk<S: Key>(
        &mut self,
        mut part: impl FnMut(&mut Self) -> Result<S, Infallible>,
    ) -> Vec<(S, W)> {
        let (outer, floor) = (self.floor, self.path.len());
        let mut found = Merged::default();
        loop {
            (self.floor, self.depth) = (floor, floor);
            let Ok(value) = part(self);
            found.add(
                value,
                self.path[floor..]
                    .last_mut()
                    .and_then(|fork| fork.reach.take())
                    .unwrap_or_else(W::one),
            );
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
        (self.floor, self.depth) = (outer, floor);
        found.into_vec()
    }

    #[inline]
    fn fork<S: Key>(&mut self, branches: impl FnOnce(&mut Self) -> Rc<dyn Any>) -> S {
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

impl<W: Weight> Chance for Enumerator<W> {
    type Pause = Infallible;

    #[inline]
    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, Infallible> {
        Ok(self.fork(|this| {
            this.totals
                .entry(dice)
                .or_insert_with(|| Rc::new(totals_of::<W>(dice)))
                .clone()
        }))
    }

    #[inline]
    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        Ok(self.fork(|this| {
            this.pools
                .entry(pool)
                .or_insert_with(|| Rc::new(successes_of::<W>(pool)))
                .clone()
        }))
    }

    #[inline]
    fn stage<S: Key>(
        &mut self,
        part: impl Fn(&mut Self) -> Result<S, Infallible>,
    ) -> Result<S, Infallible> {
        Ok(self.fork(|this| Rc::new(this.walk(part))))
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
            Rc::new(sum)
        }))
    }

    #[inline]
    fn follows(&self, who: Id) -> bool {
        who == self.followed
    }

    #[inline]
    fn ignores_overkill(&self) -> bool {
        self.ignores_overkill
    }
}

impl<W, E> Trace<E> for Enumerator<W> {}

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

impl<S: Key, W: Weight> Merged<S, W> {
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
