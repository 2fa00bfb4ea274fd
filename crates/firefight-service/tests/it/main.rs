//! The service as its host drives it, on a campaign in memory.

mod forecasts;
mod host;
mod orders;
mod players;
mod preparing;
