//! Rows of cells, which is how both text files and workbooks are read.

use firefight_rules::names;

use crate::cell::from_cell;
use crate::import::NoValue;

/// What a spreadsheet writes in CSV for a formula that failed.
const ERROR_CODES: [&str; 9] = [
    "#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!",
];

#[derive(Clone, PartialEq)]
pub(super) enum Cell {
    Text(String),
    /// This matters only if the roster uses the cell.
    NoValue(Box<NoValue>),
}

/// A row that holds anything, with no empty cells at its end.
pub(super) struct Row {
    /// As the user sees it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

pub(super) struct Sheet {
    /// A text file has none.
    pub title: Option<String>,
    pub rows: Vec<Row>,
}

impl Cell {
    pub const EMPTY: Self = Self::Text(String::new());

    pub fn new(written: &str) -> Self {
        match from_cell(written) {
            code if ERROR_CODES.contains(&code) => NoValue::Error { code: code.into() }.into(),
            text => Self::Text(text.into()),
        }
    }

    /// It is blank for a cell with no value.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::NoValue(_) => "",
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

impl From<NoValue> for Cell {
    fn from(contents: NoValue) -> Self {
        Self::NoValue(Box::new(contents))
    }
}

impl Sheet {
    /// What a problem calls it.
    pub fn place(&self, file: &str) -> String {
        match &self.title {
            Some(title) => format!("{file}, sheet `{title}`"),
            None => file.into(),
        }
    }
}

/// "row 2", or "rows 2 and 4".
pub(super) fn row_list(numbers: &[usize]) -> String {
    let noun = if numbers.len() == 1 { "row" } else { "rows" };
    let numbers = numbers.iter().map(usize::to_string);
    format!("{noun} {}", names::list(numbers, "and"))
}
