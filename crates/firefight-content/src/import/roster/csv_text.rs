//! CSV, TSV and their kin, as rows.

use super::sheet::{Cell, Row};
use crate::Problems;
use crate::import::error::{ImportError, MOST_COLUMNS, MOST_ROWS};

pub(super) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A last line that no text has. The reader lets an open quotation run to the end of the file,
/// which is seen when it takes this in.
const END: &str = "\0";

pub(super) fn rows(name: &str, text: &str, separator: u8) -> Result<Vec<Row>, Problems> {
    let text = format!("{text}\n{END}");
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut lines = LineCounter::new(&text);
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record.map_err(|why| {
            let cause = why.to_string();
            Problems::one(name, ImportError::NotCsv { cause })
        })?;
        if record.as_slice() == END {
            break;
        }
        let is_filled = |&column: &usize| !record[column].trim().is_empty();
        let Some(last) = (0..record.len()).rfind(is_filled) else {
            continue;
        };
        if last >= MOST_COLUMNS || rows.len() == MOST_ROWS {
            return Err(Problems::one(name, ImportError::TooManyCells));
        }
        let line = lines.line_after(record.position().map_or(0, |at| at.byte() as usize));
        if record[last].ends_with(END) {
            let place = format!("{name}: row {line}");
            return Err(Problems::one(place, ImportError::OpenQuotation));
        }
        rows.push(Row {
            // A file with only carriage returns is all one line.
            number: line.max(rows.len() + 1),
            cells: record.iter().take(last + 1).map(Cell::new).collect(),
        });
    }
    Ok(rows)
}

/// The reader's own count of lines is from before any blank ones that it skipped.
struct LineCounter<'a> {
    bytes: &'a [u8],
    counted: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            bytes: text.as_bytes(),
            counted: 0,
            line: 1,
        }
    }

    /// The first line at or after an offset that is not blank. Offsets must rise.
    fn line_after(&mut self, offset: usize) -> usize {
        let rest = self.bytes[offset..].iter();
        let start = offset + rest.take_while(|byte| b"\r\n".contains(byte)).count();
        let passed = self.bytes[self.counted..start].iter();
        self.line += passed.filter(|&&byte| byte == b'\n').count();
        self.counted = start;
        self.line
    }
}
