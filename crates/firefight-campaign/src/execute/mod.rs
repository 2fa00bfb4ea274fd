//! Carries out an order on a fight. It reads and writes nothing else, and the caller throws the
//! fight away unless the order finishes.

mod aftermath;
mod cast;
mod dispatch;
mod execution;
mod figures;
mod numbering;
mod result;
mod turn;

pub(crate) use aftermath::{announcement, rest_one};
pub(crate) use result::{OrderResult, Surroundings, execute};
