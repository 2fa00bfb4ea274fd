//! An xlsx workbook as it looks on screen, read in bounded memory.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use super::hidden::{Archive, Grid, Hidden, sheet_paths};
use super::sheet::{Cell, Row, Sheet};
use crate::Problem;
use crate::import::error::{
    ImportError, MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, MOST_UNPACKED, NoValue,
};

#[derive(Default)]
pub(super) struct Workbook {
    /// Those that show.
    pub sheets: Vec<Sheet>,
    /// Each thing that is hidden, and so left out.
    pub hidden: Vec<Problem>,
}

fn broken(why: impl ToString) -> ImportError {
    let cause = why.to_string();
    ImportError::BrokenWorkbook { cause }
}

/// The bytes that reading may still take.
struct Room(usize);

impl Room {
    fn take(&mut self, size: usize) -> Result<(), ImportError> {
        let left = self.0.checked_sub(size);
        self.0 = left.ok_or(ImportError::WorkbookTooLarge)?;
        Ok(())
    }
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Workbook, ImportError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    check_size(&mut archive)?;
    let mut xlsx = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let listed = xlsx.sheets_metadata().to_vec();
    if listed.len() > MOST_SHEETS {
        return Err(ImportError::TooManySheets);
    }
    let paths = sheet_paths(&mut archive).map_err(broken)?;
    let mut room = Room(MOST_UNPACKED);
    let mut workbook = Workbook::default();
    for (sheet, path) in listed.into_iter().zip(paths) {
        let title = sheet.name;
        if sheet.visible != SheetVisible::Visible {
            let note = Problem::new(name, ImportError::HiddenSheet { title });
            workbook.hidden.push(note);
        } else if let Some(mut grid) = cells(&mut xlsx, &title, &mut room)? {
            let merged = xlsx.merge_cells_by_sheet_name(&title).map_err(broken)?;
            fill_merged(&mut grid, &merged, &mut room)?;
            let hidden = Hidden::read(&mut archive, &path).map_err(broken)?;
            workbook.add(name, title, grid, &hidden);
        }
    }
    Ok(workbook)
}

impl Workbook {
    fn add(&mut self, file: &str, title: String, mut grid: Grid, hidden: &Hidden) {
        let dropped = hidden.drop_from(&mut grid);
        let row = |(index, cells): (u32, Vec<Cell>)| Row {
            number: index as usize + 1,
            cells,
        };
        let sheet = Sheet {
            title: Some(title),
            rows: grid.into_iter().map(row).collect(),
        };
        for what in dropped {
            let note = Problem::new(sheet.place(file), ImportError::HiddenCells { what });
            self.hidden.push(note);
        }
        self.sheets.push(sheet);
    }
}

/// A zip's own sizes can lie, so it is really unpacked, into nothing.
fn check_size(archive: &mut Archive) -> Result<(), ImportError> {
    let mut room = Room(MOST_UNPACKED);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(broken)?;
        if part.size() > room.0 as u64 {
            return Err(ImportError::WorkbookTooLarge);
        }
        let size = io::copy(&mut part.take(room.0 as u64 + 1), &mut io::sink()).map_err(broken)?;
        room.take(size as usize)?;
    }
    Ok(())
}

/// Cell by cell, since a whole range is allocated out to its farthest corner. A chart has none.
fn cells(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    title: &str,
    room: &mut Room,
) -> Result<Option<Grid>, ImportError> {
    let mut reader = match workbook.worksheet_cells_reader(title) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(None),
        reader => reader.map_err(broken)?,
    };
    let mut grid = Grid::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(broken)? {
        let contents = contents_of(cell.value, cell.formula.is_some());
        if contents.is_empty() {
            continue;
        }
        let (row, column) = cell.pos;
        if column as usize >= MOST_COLUMNS || (grid.len() == MOST_ROWS && !grid.contains_key(&row))
        {
            return Err(ImportError::TooManyCells);
        }
        put(
            grid.entry(row).or_default(),
            column as usize,
            contents,
            room,
        )?;
    }
    Ok(Some(grid))
}

fn contents_of(value: DataRef, has_formula: bool) -> Cell {
    match value {
        DataRef::Empty if has_formula => NoValue::Formula.into(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) => NoValue::Date.into(),
        DataRef::Error(error) => {
            let code = error.to_string();
            NoValue::Error { code }.into()
        }
        value => Cell::new(&calamine::Data::from(value).to_string()),
    }
}

fn put(row: &mut Vec<Cell>, column: usize, cell: Cell, room: &mut Room) -> Result<(), ImportError> {
    // One shared string can be named by every cell, and the empty cells before one take room too.
    let added = (column + 1).saturating_sub(row.len());
    room.take(cell.text().len() + added * size_of::<Cell>())?;
    row.resize(row.len() + added, Cell::EMPTY);
    row[column] = cell;
    Ok(())
}

/// Gives each cell of a merged range its text. A row or column with nothing of its own only
/// widens its neighbour.
fn fill_merged(grid: &mut Grid, ranges: &[Dimensions], room: &mut Room) -> Result<(), ImportError> {
    let filled = grid
        .values()
        .flat_map(|row| (0..).zip(row).filter(|(_, cell)| !cell.is_empty()));
    let columns: BTreeSet<u32> = filled.map(|(column, _)| column).collect();
    for range in ranges {
        let (top, left) = range.start;
        let (bottom, right) = range.end;
        let text = grid
            .get(&top)
            .and_then(|row| row.get(left as usize))
            .filter(|text| !text.is_empty());
        let Some(text) = text.filter(|_| top <= bottom && left <= right).cloned() else {
            continue;
        };
        for (_, row) in grid.range_mut(top..=bottom) {
            for &column in columns.range(left..=right) {
                put(row, column as usize, text.clone(), room)?;
            }
        }
    }
    Ok(())
}
