//! Dice, and the sources of chance that a rule can run on. This crate knows no game.
//!
//! A rule is written once against [`Chance`] and [`Trace`]. The source decides what running it
//! means:
//! a [`Recorder`] rolls real faces and keeps the working, an [`Enumerator`] gives exact odds, and a
//! [`Sampler`] runs it millions of times a second.

mod alias;
mod chance;
mod counted;
mod dice;
mod distribution;
mod enumerator;
mod faces;
mod ledger;
mod packed;
mod question;
mod reading;
mod recent;
mod recorder;
mod rollers;
mod sampler;
mod table;
mod weight;
mod working;

pub use alias::{AliasTable, AliasTables, draw_once};
pub use chance::{Ask, Askable, Chance, Id, Key, RollId, Topic};
pub use counted::counted;
pub use dice::{BadDice, Dice, Pool};
pub use distribution::{successes_of, totals_of};
pub use enumerator::Enumerator;
pub use ledger::Ledger;
pub use packed::Packed;
pub use question::{Answer, Question, Request};
pub use reading::{BadAnswer, Reading};
pub use recent::Recent;
pub use recorder::{Record, Recorder, Roll, Roller};
pub use rollers::{Replay, Scripted, Seeded};
pub use sampler::Sampler;
pub use table::{Kept, Seats, TableRoller};
pub use weight::{Exact, Weight};
pub use working::{Notes, Part, Silent, Trace, Working};
