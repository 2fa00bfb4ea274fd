//! Orders as data: what they are, who may give them, and how the log spells them.

mod actor;
mod check;
pub(crate) mod spelling;
mod types;

pub use actor::Actor;
pub(crate) use check::{MOST_DECLARED, MOST_REST, check_people};
pub(crate) use types::system_by_name;
pub use types::{
    ActionOrder, Answer, Arrival, AskedChoices, AttackOrder, FightOrder, Figure, Group, Newcomer,
    Order, Rest, Target,
};
