//! The pages. Each takes plain views and gives markup, in which maud escapes every piece of text.

mod aftermath;
pub(crate) mod analyse;
pub(crate) mod attack;
mod card;
mod deeds;
mod draft;
pub(crate) mod fight;
pub(crate) mod forecast;
pub(crate) mod home;
mod log;
mod odds;
pub(crate) mod parts;
pub(crate) mod players;
pub(crate) mod prepare;
pub(crate) mod question;
pub(crate) mod rules;
pub(crate) mod sheet;
pub(crate) mod words;
