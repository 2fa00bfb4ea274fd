//! The one integration-test binary.

mod bad_input;
mod campaign_properties;
mod cases;
mod dice;
mod docs;
mod form;
mod hidden_foes;
mod imports;
mod migration;
mod party;
mod rolls;
mod rulings;
mod secrets;
mod served;
mod server;
mod simulation;
mod storage;
mod support;
mod transcripts;
mod turns_serenity;
mod turns_shadowrun;
mod undo;
mod upkeep;
mod working;
