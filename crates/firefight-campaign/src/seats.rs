//! Who rolls whose dice.

use std::hash::Hasher;

use firefight_dice::{Id, Seats, Topic};
use firefight_rules::names;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub own_dice: bool,
    /// Whether they are asked for their defense, their defense dice, and their Karma or plot points.
    pub asked: [bool; 3],
    /// How many rolls they have made.
    pub rolls: u32,
}

/// Each person has a stream of dice of their own, so a hidden foe's rolls change nobody else's.
pub(crate) struct Seating {
    pub seed: u64,
    pub seats: Vec<Seat>,
    pub streams: Vec<u64>,
}

impl Seating {
    pub fn seat(&mut self, name: &str, seat: Seat) {
        self.seats.push(seat);
        self.streams.push(stream(name));
    }
}

pub(crate) fn stream(name: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(names::fold(name).as_bytes());
    hasher.finish()
}

impl Seats for Seating {
    fn rolls_own(&self, who: Id) -> bool {
        self.seats[who.index()].own_dice
    }

    fn consults(&self, who: Id, topic: Topic) -> bool {
        self.seats[who.index()].asked[topic as usize]
    }

    fn seed(&mut self, who: Id) -> u64 {
        let rolls = &mut self.seats[who.index()].rolls;
        *rolls = rolls.wrapping_add(1);
        let mut hasher = FnvHasher::with_key(self.streams[who.index()]);
        hasher.write(&self.seed.to_le_bytes());
        hasher.write(&rolls.to_le_bytes());
        hasher.finish()
    }

    fn lot(&self, who: Id) -> u64 {
        use rand::{Rng, SeedableRng};
        let rolls = u64::from(self.seats[who.index()].rolls);
        rand::rngs::Xoshiro256PlusPlus::seed_from_u64(self.streams[who.index()] ^ self.seed ^ rolls << 40).next_u64()
    }
}
