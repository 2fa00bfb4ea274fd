//! How many fights to play, and how.

use crate::{Error, Habits};

/// The most fights, times the combatants in each, that one command may ask for.
pub const MOST_WORK: u64 = 2_000_000_000;
pub const MOST_THREADS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// By default 100,000, or fewer for a crowd.
    pub fights: Option<u64>,
    pub seed: u64,
    /// By default, those of the rayon pool that it is called in.
    pub threads: Option<usize>,
    pub habits: Habits,
    pub most_work: u64,
    /// Threads, times the combatants. Each thread keeps notes on everyone, so this bounds memory.
    pub most_in_play: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fights: None,
            seed: 1,
            threads: None,
            habits: Habits::default(),
            most_work: MOST_WORK,
            most_in_play: usize::MAX,
        }
    }
}

impl Settings {
    pub(super) fn threads_for(&self, combatants: usize) -> usize {
        let wanted = self.threads.unwrap_or_else(rayon::current_num_threads);
        let room = self.most_in_play / combatants.max(1);
        wanted.min(room).clamp(1, MOST_THREADS)
    }

    /// How many fights each of `runs` simulations has, unless that is too much in all.
    pub fn size(&self, combatants: usize, runs: usize) -> Result<u64, Error> {
        let combatants = combatants.max(1) as u64;
        let usual = (2_000_000 / (combatants * runs.isqrt() as u64)).clamp(2000, 100_000);
        let fights = self.fights.unwrap_or(usual);
        let in_all = u128::from(fights) * runs as u128;
        if fights == 0 {
            return Err(Error::NoFights);
        }
        if in_all * u128::from(combatants) > self.most_work.into() {
            return Err(Error::TooMuchWork {
                fights: in_all,
                combatants,
                most: self.most_work,
            });
        }
        Ok(fights)
    }
}

#[cfg(test)]
mod tests {
    use super::Settings;

    #[test]
    fn a_crowd_gets_fewer_threads() {
        let settings = Settings {
            threads: Some(16),
            most_in_play: 2000,
            ..Settings::default()
        };
        let threads = [10, 125, 500, 1000, 3000].map(|people| settings.threads_for(people));
        assert_eq!(threads, [16, 16, 4, 2, 1]);
    }
}
