//! A campaign: typed orders, the journal with its undo, the party, and what the GM and the players
//! see.
//!
//! An [`Order`] goes to [`Campaign::run`] with the [`Actor`] who gives it. A [`Command`] is typed
//! words, which are read into one. A [`Session`] is one fight of any game, to look at.

mod asides;
mod campaign;
mod command;
mod complete;
mod error;
mod execute;
mod file;
mod history;
mod links;
mod migrate;
mod order;
mod records;
mod refusal;
mod reply;
mod run;
mod session;
mod state;
mod store;
mod typed;
mod view;

pub use campaign::{Campaign, Current};
pub use command::{Command, EstimateQuery, Query, StartArgs, Verb, args};
pub use complete::Completion;
pub use error::{Error, ErrorKind, FileFault};
pub use file::FileChange;
pub use firefight_rules::Audience;
pub use links::{Screens, fresh_token, is_same_token};
pub use order::{
    ActionOrder, Actor, Answer, Arrival, AskedChoices, AttackOrder, FightOrder, Figure, Group,
    Newcomer, Order, Rest, Target,
};
pub use records::{Enlisted, at_rest};
pub use refusal::CampaignRefusal;
pub use reply::Reply;
pub use session::{AttackView, Controls, Estimates, Lookup, SceneControls, Session, Views};
pub use store::schema::FORMAT;
pub use store::{Fate, FightRow, Link, LogEntry};
pub use view::{Asked, GmView, Participant, PlayerView, Portrait, Sight, TurnSlot, Waiting};
