//! From an encounter to its fight: who takes part, on which side, and where.

mod lineup;
mod positions;
mod recruit;
mod remark;
mod stage;

pub use self::remark::Remark;
pub(crate) use self::stage::Admission;
pub use self::stage::Staged;
