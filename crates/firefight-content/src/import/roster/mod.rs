//! A roster spreadsheet: one combatant a row. It reads what it writes.

mod columns;
mod csv_text;
mod fill;
mod hidden;
mod read;
mod rows;
mod sheet;
mod workbook;
mod write;

pub(super) use self::read::{of_text, of_workbook};
pub use self::write::blank;
