//! An encounter that is being prepared for a campaign: edits to it, and what an editor shows of it.

mod edit;
mod kept;
mod standalone;
mod view;

pub use self::edit::{Edit, EntryName};
pub use self::kept::Draft;
pub use self::view::{
    Choice, DraftView, EntryView, FieldView, GearView, MemberNow, MemberView, WrittenView,
};
