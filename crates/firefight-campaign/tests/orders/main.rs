//! Orders as a form or a phone gives them: typed, and with no command line.

mod actors;
mod bad_orders;
mod storage;
mod support;
mod waiting;
mod wording;
