//! CSV, TSV and workbooks as rows of text, in bounded memory.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use crate::Problems;

pub const MOST_UNPACKED: u64 = 64 << 20;
const MOST_ROWS: usize = 5000;
const MOST_COLUMNS: usize = 200;
const MOST_SHEETS: usize = 50;

/// A row's number as the user sees it, and its cells. Empty rows are not kept.
pub(super) type Row = (usize, Vec<String>);

pub(super) struct Sheet {
    /// A workbook's sheet has one. Readings of a text file do not, and only one of those is right.
    pub name: Option<String>,
    pub rows: Result<Vec<Row>, Problems>,
}

fn too_large(name: &str) -> Problems {
    Problems::one(
        name,
        format!("a roster is limited to {MOST_ROWS} rows that hold anything, and {MOST_COLUMNS} columns"),
    )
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
        while reader.read_record(&mut record).map_err(|why| Problems::one(name, why))? {
            if record.as_slice() == "\0" {
                break;
            }
            let Some(last) = (0..record.len()).rfind(|&column| !record[column].trim().is_empty()) else { continue };
            if last >= MOST_COLUMNS || rows.len() == MOST_ROWS {
                return Err(too_large(name));
            }
            // The reader's own count is from before any blank lines that it skipped.
            let from = record.position().map_or(0, |position| position.byte() as usize);
            let start = from + text.as_bytes()[from..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            if record[last].ends_with('\0') {
                return Err(Problems::one(name, format!("row {line}: a quotation mark is not closed")));
            }
            rows.push((
                line.max(rows.len() + 1),
                record.iter().take(last + 1).map(|cell| unquoted(cell.trim()).into()).collect(),
            ));
        }
        Ok(rows)
    };
    Ok([b',', b';', b'\t', b'|'].into_iter().map(|separator| Sheet { name: None, rows: read(separator) }).collect())
}

/// Undoes the apostrophe that keeps a cell from being a formula.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(crate::export::FORMULA_STARTS)).unwrap_or(cell)
}

pub(super) fn of_workbook(name: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Problems> {
    let broken = |why: &dyn std::fmt::Display| {
        Problems::one(name, format!("this is not an xlsx workbook that can be read: {why}"))
    };
    let unpacked = || Problems::one(name, format!("the workbook unpacks past the limit of {} MB", MOST_UNPACKED >> 20));
    // A zip's own sizes can lie, so it is really unpacked, into nothing.
    let (mut archive, mut room) =
        (zip::ZipArchive::new(Cursor::new(bytes)).map_err(|why| broken(&why))?, MOST_UNPACKED);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|why| broken(&why))?;
        let size = if part.size() > room {
            part.size()
        } else {
            io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|why| broken(&why))?
        };
        room = room.checked_sub(size).ok_or_else(unpacked)?;
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|why| broken(&why))?;
    let (titles, mut sheets, mut text_room) = (workbook.sheet_names(), Vec::new(), MOST_UNPACKED as usize);
    if titles.len() > MOST_SHEETS {
        return Err(Problems::one(name, format!("the workbook is past the limit of {MOST_SHEETS} sheets")));
    }
    for title in titles {
        // Cell by cell, since a whole range is allocated out to its farthest corner.
        let mut cells = match workbook.worksheet_cells_reader(&title) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(|why| broken(&why))?,
        };
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(|why| broken(&why))? {
            let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "(a date)".into(),
                value => calamine::Data::from(value.clone()).to_string(),
            };
            if text.trim().is_empty() {
                continue;
            }
            if rows.last().is_none_or(|last| last.0 != row) {
                rows.push((row, Vec::new()));
            }
            if column >= MOST_COLUMNS || rows.len() > MOST_ROWS {
                return Err(too_large(name));
            }
            if let Some((_, cells)) = rows.last_mut() {
                // One shared string can be named by every cell, and the empty cells before one take room too.
                let size = text.len() + (column + 1).saturating_sub(cells.len()) * size_of::<String>();
                text_room = text_room.checked_sub(size).ok_or_else(unpacked)?;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = unquoted(text.trim()).into();
            }
        }
        sheets.push(Sheet { name: Some(title), rows: Ok(rows) });
    }
    Ok(sheets)
}
