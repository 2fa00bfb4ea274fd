//! CSV and TSV as rows of text, which is how a workbook's sheets are read too.

use super::cells::from_cell;
use crate::Problems;

pub(super) const MOST_ROWS: usize = 5000;
pub(super) const MOST_COLUMNS: usize = 200;

/// What a spreadsheet writes in CSV for a formula that failed.
const ERRORS: [&str; 9] = [
    "#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!",
];

/// A row's number as the user sees it, and its cells. Empty rows are not kept.
pub(super) type Row = (usize, Vec<String>);

pub(super) struct Sheet {
    /// A workbook's sheet has one. Readings of a text file do not, and only one of those is right.
    pub name: Option<String>,
    pub rows: Result<Vec<Row>, Problems>,
}

pub(super) fn limits() -> String {
    format!(
        "a roster is limited to {MOST_ROWS} rows that hold anything, and {MOST_COLUMNS} columns"
    )
}

/// A cell that has no value to read, but a description. No text has its first character.
pub(super) fn faulty(contents: &str) -> String {
    format!("\0{contents}")
}

/// What a cell holds in place of a value. It matters only if the roster uses that cell.
pub(super) fn fault(cell: &str) -> Option<String> {
    let described = cell.strip_prefix('\0').map(Into::into);
    described.or_else(|| {
        ERRORS
            .contains(&cell)
            .then(|| format!("the spreadsheet error {cell}"))
    })
}

/// The text as each usual separator would have it.
pub(super) fn of_text(name: &str, text: &str) -> Result<Vec<Sheet>, Problems> {
    // The reader lets an open quotation run to the end of the file. It then takes in this last line, which no text has.
    let text = format!("{text}\n\0");
    let read = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
        let (mut line, mut counted) = (1, 0);
        while reader
            .read_record(&mut record)
            .map_err(|why| Problems::one(name, why))?
        {
            if record.as_slice() == "\0" {
                break;
            }
            let Some(last) = (0..record.len()).rfind(|&column| !record[column].trim().is_empty())
            else {
                continue;
            };
            if last >= MOST_COLUMNS || rows.len() == MOST_ROWS {
                return Err(Problems::one(name, limits()));
            }
            // The reader's own count is from before any blank lines that it skipped.
            let from = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            let start = from
                + text.as_bytes()[from..]
                    .iter()
                    .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                    .count();
            line += text.as_bytes()[counted..start]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            counted = start;
            if record[last].ends_with('\0') {
                return Err(Problems::one(
                    name,
                    format!("row {line}: a quotation mark is not closed"),
                ));
            }
            rows.push((
                line.max(rows.len() + 1),
                record
                    .iter()
                    .take(last + 1)
                    .map(|cell| from_cell(cell).into())
                    .collect(),
            ));
        }
        Ok(rows)
    };
    Ok([b',', b';', b'\t', b'|']
        .into_iter()
        .map(|separator| Sheet {
            name: None,
            rows: read(separator),
        })
        .collect())
}
