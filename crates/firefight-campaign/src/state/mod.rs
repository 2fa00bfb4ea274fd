//! A fight and a party as values. Nothing here knows how or where they are kept.

mod declaring;
mod fight_state;
mod freezing;
mod gm_line;
mod member;
mod membership;
mod pending;
mod seats;
mod stored;

pub(crate) use fight_state::{FightState, LoadedSetup, TableDice};
pub(crate) use gm_line::GmLine;
pub(crate) use member::{MemberNames, MemberVersion};
pub(crate) use membership::{check_name_is_free, check_room_in_party};
pub(crate) use pending::{OrderWithAnswers, Pending};
pub(crate) use seats::{FightSeed, Seat};
pub(crate) use stored::{StoredSetup, StoredState};
