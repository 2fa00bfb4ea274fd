//! A roll or a choice as it is put to whoever makes it, and their answer.

use serde::{Deserialize, Serialize};

use crate::{Dice, Id, Pool};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Total(Dice),
    Successes(Pool),
    Choice { options: Vec<String>, usual: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub who: Id,
    pub why: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    pub blind: bool,
    /// Whose dice it comes from, if it is rolled where players cannot see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screened: Option<Id>,
    pub request: Request,
}

impl Question {
    /// Whose stream of dice it draws on.
    pub fn owner(&self) -> Id {
        self.screened.unwrap_or(self.who)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The total, the successes, or the index of the option.
    pub result: i32,
    /// Empty when only the result was given. A face past 6 in a pool is a 6 rolled again.
    pub faces: Vec<i32>,
    /// Given by a person, not by the program.
    pub typed: bool,
}
