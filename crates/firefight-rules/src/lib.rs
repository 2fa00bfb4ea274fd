//! The rules of both games, and the vocabulary that they share. No I/O, clock or random numbers.

#[macro_use]
mod refusal;
#[macro_use]
mod game;

mod action;
mod ammo;
mod attack;
mod card;
mod clock;
mod combatant;
mod fight;
pub mod form;
mod ground;
mod lasting;
pub mod limits;
mod mood;
pub mod names;
mod narration;
mod notation;
pub mod options;
mod revise;
pub mod serenity;
mod setting;
pub mod shadowrun;
mod weapons_used;

pub use action::Action;
pub use attack::{Attack, Harms, Verdict};
pub use card::{Card, Gauge, Health, Zone};
pub use clock::{Clock, Slot, Ties};
pub use combatant::{Block, Combatant, Person, Status, Tactics, Targeting};
pub use fight::Fight;
pub use firefight_dice::Id;
pub use game::{Data, Event, Game, Source};
pub use ground::{Area, Offset};
pub use lasting::{Lasting, Rows};
pub use narration::{Face, Line, LineKind, Voice, question_text};
pub use options::{Opt, OptKind, Options};
pub use refusal::{Audience, Defect, Refusal, Stop};
pub use revise::FightSnapshot;
pub use setting::Setting;
