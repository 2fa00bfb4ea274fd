//! Caches of answers that depend on their keys alone.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// It just fills a hash table of 32,768 places.
pub(crate) const FOR_A_THREAD: usize = 28_000;
/// It just fills a hash table of 4,096 places.
const IN_A_SHARD: usize = 3_500;

/// It forgets everything once it holds `MOST` answers, so that memory stays bounded.
pub(crate) struct Memo<K, V, const MOST: usize>(FxHashMap<K, V>);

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

/// A cache for all threads, which holds up to 3,500 answers in each shard. Threads seldom want the
/// same shard at once.
pub(crate) struct SharedMemo<K, V, const SHARDS: usize>([Mutex<HashTable<(K, V)>>; SHARDS]);

impl<K, V, const SHARDS: usize> Default for SharedMemo<K, V, SHARDS> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<K: Eq + Hash, V, const SHARDS: usize> SharedMemo<K, V, SHARDS> {
    /// What `read` makes of the answer, if that is known.
    pub fn read<T>(&self, key: &K, read: impl FnOnce(&V) -> T) -> Option<T> {
        let hash = FxBuildHasher.hash_one(key);
        let shard = self.shard(hash);
        let found = shard.find(hash, |(kept, _)| kept == key);
        found.map(|(_, answer)| read(answer))
    }

    pub fn keep(&self, key: K, answer: V) {
        let hash = FxBuildHasher.hash_one(&key);
        let mut shard = self.shard(hash);
        if shard.len() >= IN_A_SHARD {
            Self::thin_out(&mut shard);
        }
        shard
            .entry(hash, |(kept, _)| *kept == key, Self::hash_of)
            .or_insert((key, answer));
    }

    /// Forgets one answer in four. All shards fill at about the same time, so to empty them would
    /// be to start cold.
    #[cold]
    fn thin_out(shard: &mut HashTable<(K, V)>) {
        // Removing them in place would leave marks that make the table grow.
        let all: Vec<(K, V)> = shard.drain().collect();
        for (place, entry) in all.into_iter().enumerate() {
            if place % 4 > 0 {
                shard.insert_unique(Self::hash_of(&entry), entry, Self::hash_of);
            }
        }
    }

    fn hash_of((key, _): &(K, V)) -> u64 {
        FxBuildHasher.hash_one(key)
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<(K, V)>> {
        // A hash table goes by the lowest bits and the highest.
        let middle_bits = (hash >> 32) as usize;
        locked(&self.0[middle_bits % SHARDS])
    }
}

impl<K: Clone + Eq + Hash, V: Clone, const SHARDS: usize> SharedMemo<K, V, SHARDS> {
    /// No lock is held while the answer is worked out.
    pub fn recall(&self, key: &K, work_out: impl FnOnce() -> V) -> V {
        self.read(key, V::clone).unwrap_or_else(|| {
            let answer = work_out();
            self.keep(key.clone(), answer.clone());
            answer
        })
    }
}

/// A cache that a panic has left is still true, since each answer goes in whole.
pub(crate) fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::{IN_A_SHARD, Memo, SharedMemo};

    #[test]
    fn it_never_holds_more_than_its_bound() {
        let mut squares = Memo::<u32, u32, 10>::default();
        for number in 0..100 {
            assert_eq!(*squares.keep(number, number * number), number * number);
            assert!(squares.0.len() <= 10);
        }
    }

    #[test]
    fn a_full_shard_keeps_most_of_its_answers_and_its_size() {
        let doubles = SharedMemo::<usize, usize, 1>::default();
        let numbers = 0..10 * IN_A_SHARD;
        numbers
            .clone()
            .for_each(|number| doubles.keep(number, 2 * number));
        let is_right = |&number: &usize| doubles.read(&number, |&kept| kept) == Some(2 * number);
        let known = numbers.filter(is_right).count();
        assert!(
            (IN_A_SHARD * 3 / 4..=IN_A_SHARD).contains(&known),
            "{known}"
        );
        assert!(doubles.shard(0).capacity() < 4096);
    }

    #[test]
    fn what_one_thread_works_out_another_recalls() {
        let doubles = SharedMemo::<usize, usize, 4>::default();
        let numbers = 0..2 * IN_A_SHARD;
        std::thread::scope(|scope| {
            scope.spawn(|| {
                numbers
                    .clone()
                    .for_each(|number| doubles.keep(number, 2 * number))
            });
        });
        for number in numbers {
            assert_eq!(doubles.recall(&number, || 1), 2 * number);
        }
    }
}
