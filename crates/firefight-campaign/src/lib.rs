//! A campaign: the command language, the journal with its undo, and what the GM and the players see.

pub mod args;
mod campaign;
mod change;
mod command;
mod complete;
mod error;
mod journal;
mod order;
mod party;
mod query;
mod roster;
mod seats;
mod session;
mod view;

pub use campaign::{Campaign, Current};
pub use command::{Command, Order, Query, StartArgs, Verb, join_words};
pub use error::Error;
pub use journal::{FORMAT, FightRow, LogEntry};
pub use query::{Reply, SimOutcome, declare, simulation};
pub use session::{Attempt, Session};
pub use view::{Asked, GmView, PlayerView, Portrait, Sight, Turn};
