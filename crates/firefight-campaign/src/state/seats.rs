//! Who rolls whose dice.

use std::collections::HashMap;
use std::sync::Arc;

use firefight_content::party::MemberId;
use firefight_dice::{Id, Seats, Topic};
use firefight_rules::names;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::order::AskedChoices;

/// Someone's place at the table, in one fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub own_dice: bool,
    pub asked: AskedChoices,
    /// How many rolls they have made.
    pub rolls: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
    /// The name that their dice and their link go by, if they now have another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// An NPC whom the players have never had in view.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
}

impl Seat {
    /// Which of the fight's streams of dice is theirs.
    pub fn stream(&self, name: &str) -> u64 {
        names::stable_hash(
            names::fold(self.alias.as_deref().unwrap_or(name)).as_bytes(),
            None,
        )
    }
}

/// All that a fight's dice come from.
#[derive(Clone, Default)]
pub(crate) struct FightSeed {
    pub number: u64,
    /// How often each stream has been changed, by an undo or the like.
    pub reseeds: Arc<HashMap<u64, u32>>,
}

/// Each person has a stream of dice of their own, so a hidden foe's rolls change nobody else's.
pub(crate) struct Seating {
    seed: FightSeed,
    pub seats: Vec<Seat>,
    streams: Vec<u64>,
}

impl Seating {
    pub fn new(seed: FightSeed) -> Self {
        Self {
            seed,
            seats: Vec::new(),
            streams: Vec::new(),
        }
    }

    pub fn seat(&mut self, name: &str, seat: Seat) {
        self.streams.push(seat.stream(name));
        self.seats.push(seat);
    }

    /// The seed of someone's roll, so many after their last.
    pub fn seed_ahead(&self, who: Id, ahead: u32) -> u64 {
        let stream = self.streams[who.index()];
        let times = self.seed.reseeds.get(&stream).copied().unwrap_or(0);
        let seed = self
            .seed
            .number
            .wrapping_add(u64::from(times).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let rolls = self.seats[who.index()].rolls.wrapping_add(ahead);
        names::stable_hash(
            &[&seed.to_le_bytes()[..], &rolls.to_le_bytes()].concat(),
            Some(stream),
        )
    }
}

impl Seats for Seating {
    fn rolls_own(&self, who: Id) -> bool {
        self.seats[who.index()].own_dice
    }

    fn consults(&self, who: Id, topic: Topic) -> bool {
        self.seats[who.index()].asked.includes(topic)
    }

    fn seed(&mut self, who: Id) -> u64 {
        let rolls = &mut self.seats[who.index()].rolls;
        *rolls = rolls.wrapping_add(1);
        self.seed_ahead(who, 0)
    }

    fn lot(&self, who: Id) -> u64 {
        Xoshiro256PlusPlus::seed_from_u64(!self.seed_ahead(who, 0)).next_u64()
    }
}
