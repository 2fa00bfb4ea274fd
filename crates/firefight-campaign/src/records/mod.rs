//! One game's fights and party in the journal, behind `dyn`. Above this, nothing knows a game.

mod change;
mod fights;
mod game;
mod party;
mod start;

use firefight_content::{Encounter, System, with_game};

pub(crate) use change::{Amendment, Destination, OpenFight};
pub(crate) use fights::{Moved, RuleChange};
pub use party::Enlisted;

use self::fights::FightRecords;
use self::game::Records;
use self::party::PartyRecords;
use self::start::StartRecords;
use crate::Error;
use crate::session::Session;
use crate::state::FightState;
use crate::store::Journal;

pub(crate) trait GameRecords: FightRecords + PartyRecords + StartRecords {}

impl<R: FightRecords + PartyRecords + StartRecords> GameRecords for R {}

pub(crate) fn of_game(journal: Journal<'_>, system: System) -> Box<dyn GameRecords + '_> {
    with_game!(system, G => Box::new(Records::<G>::new(journal)))
}

/// An encounter's people, only to be looked at.
pub fn at_rest(encounter: &Encounter) -> Result<Box<dyn Session>, Error> {
    with_game!(encounter.system, G => Ok(Box::new(FightState::at_rest(encounter.fight::<G>()?))))
}
