//! The pages. Each is a view, which is plain data, and a pure function from that to markup.
//!
//! No view holds a campaign or a fight, so a page can neither change nor simulate anything.
//! maud escapes every piece of text.
//!
//! ```
//! use firefight_pages::{Render, players::PlayerPage};
//!
//! let page = PlayerPage { token: "7f3a", name: "<Blade>", view: None };
//! let markup = page.render().into_string();
//! assert!(markup.contains("<title>&lt;Blade&gt;"));
//! assert!(markup.contains("Waiting for a fight"));
//! ```

pub mod analyse;
pub mod assets;
mod card;
mod controls;
pub mod fields;
pub mod fight;
mod figures;
pub mod forecast;
mod frame;
pub mod home;
pub mod links;
mod log;
pub mod players;
pub mod prepare;
mod question;
pub mod rules;
pub mod stat_cards;
mod words;

pub use maud::Render;
