//! A cache of answers that depend on their keys alone.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// It forgets everything once it holds `MOST` answers, so that memory stays bounded.
pub(crate) struct Memo<K, V, const MOST: usize>(FxHashMap<K, V>);

/// A bound for what each thread keeps. It just fills a hash table of 32,768 places.
pub(crate) const FOR_A_THREAD: usize = 28_000;

impl<K, V, const MOST: usize> Default for Memo<K, V, MOST> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + Hash, V, const MOST: usize> Memo<K, V, MOST> {
    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(key)
    }

    /// Gives the answer that is kept: `value`, unless there was one already.
    pub fn keep(&mut self, key: K, value: V) -> &V {
        if self.0.len() >= MOST {
            self.0.clear();
        }
        self.0.entry(key).or_insert(value)
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn it_never_holds_more_than_its_bound() {
        let mut squares = Memo::<u32, u32, 10>::default();
        for number in 0..100 {
            assert_eq!(*squares.keep(number, number * number), number * number);
            assert!(squares.0.len() <= 10);
        }
    }
}
