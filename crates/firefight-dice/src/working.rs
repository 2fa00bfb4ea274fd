//! The working of a roll: where its dice and its modifiers come from.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// Where a rule names each figure as it adds it up. Play keeps the names, in [`Notes`]. Odds and
/// simulations use [`Silent`], which compiles to nothing.
///
/// ```
/// use firefight_dice::{Notes, Working};
///
/// let mut working = Notes::default();
/// let target_number = working.modifier("base", 4) + working.modifier("recoil", 2);
/// assert_eq!(target_number, 6);
/// assert_eq!(working.modifiers[1].name, "recoil");
/// ```
pub trait Working: Clone + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// Names a source of dice.
    fn basis(&mut self, _name: impl Display) {}

    /// Names a number of dice, and hands it back.
    fn dice(&mut self, _name: impl Display, count: i32) -> i32 {
        count
    }

    /// Names a modifier, and hands it back.
    fn modifier(&mut self, _name: impl Display, value: i32) -> i32 {
        value
    }
}

/// Working that nobody will read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Silent;

impl Working for Silent {}

/// A named share of a roll's dice or modifiers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub value: Option<i32>,
}

impl Part {
    fn new(name: impl Display, value: Option<i32>) -> Self {
        Self {
            name: name.to_string().replace('_', " "),
            value,
        }
    }
}

/// Working that is kept for the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notes {
    pub dice: Vec<Part>,
    pub modifiers: Vec<Part>,
}

impl Working for Notes {
    fn basis(&mut self, name: impl Display) {
        self.dice.push(Part::new(name, None));
    }

    fn dice(&mut self, name: impl Display, count: i32) -> i32 {
        self.dice.push(Part::new(name, Some(count)));
        count
    }

    fn modifier(&mut self, name: impl Display, value: i32) -> i32 {
        self.modifiers.push(Part::new(name, Some(value)));
        value
    }
}

/// Where a rule reports what it does. The defaults compile to nothing.
pub trait Trace<E> {
    /// Whether anyone is listening.
    const TRACES: bool = false;

    type Working: Working;

    /// Gives the working of the next roll.
    fn show(&mut self, _working: &Self::Working) {}

    fn event(&mut self, _event: E) {}
}
