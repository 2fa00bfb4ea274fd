//! How much simulating a page may ask for.

use firefight_analysis::sim::Settings;

/// Enough for a 95% interval of one point either way, whatever the chance.
pub(crate) const FIGHTS_FOR_A_POINT: u64 = 10_000;
/// The most fights, times their combatants, in one request.
const MOST_WORK: u64 = 50_000_000;
/// The most threads, times the combatants.
const MOST_IN_PLAY: usize = 2000;

/// It runs on whatever threads the host gives it, or on fewer for a crowd.
pub(crate) fn settings(fights: u64) -> Settings {
    Settings {
        fights: Some(fights),
        threads: None,
        most_work: MOST_WORK,
        most_in_play: MOST_IN_PLAY,
        ..Settings::default()
    }
}
