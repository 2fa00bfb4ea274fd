//! The table as requests and replies. It has no network, thread, file or clock of its own.
//!
//! A host opens a campaign, turns what the pages send into a [`Request`], and gives that to the
//! [`Service`]. Slow work comes back as a [`Job`] or a [`ForecastJob`], which needs no campaign and
//! so can run anywhere.

mod analyse;
mod changes;
mod downloads;
mod drafts;
mod error;
mod estimates;
mod fight;
mod forecast;
mod job;
mod open_campaign;
mod prepare;
mod reply;
pub mod request;
mod service;
mod views;

pub use firefight_pages::assets::{ASSETS, Asset};
pub use firefight_pages::fields::Fields;
pub use firefight_pages::links::{Reach, Site};

pub use self::error::{Failure, FailureKind};
pub use self::forecast::{Forecast, ForecastJob};
pub use self::job::{Job, JobKind};
pub use self::reply::{Completions, Done, GmNews, Pulse, Reply, Version};
pub use self::request::Request;
pub use self::service::{Handled, Service};
