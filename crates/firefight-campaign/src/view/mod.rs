//! What the GM and the players are shown, as plain data that knows no game.

mod gm;
mod players;
mod question;

pub use gm::{GmView, Participant, Portrait, TurnSlot};
pub use players::{PlayerView, Sight};
pub use question::{Asked, Waiting};
