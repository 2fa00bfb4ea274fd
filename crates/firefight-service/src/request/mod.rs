//! All that can be asked of the service, and how the pages' addresses and forms say it.

mod addresses;
mod forms;
mod types;

pub use self::types::{
    Change, Download, DraftChange, FormOrder, Page, PlayerRequest, Request, Upload,
};
