//! An xlsx workbook as it looks on screen, read in bounded memory.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::error::Error;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetVisible, Xlsx, XlsxError};
use firefight_rules::names;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cells::from_cell;
use super::sheets::{self, MOST_COLUMNS, MOST_ROWS, Sheet};

const MOST_UNPACKED: usize = 64 << 20;
const MOST_SHEETS: usize = 50;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
/// The rows that hold anything, by their index from 0.
type Grid = BTreeMap<u32, Vec<String>>;

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("this is not an xlsx workbook that can be read: {0}")]
    Broken(Box<dyn Error>),
    #[error("the workbook unpacks past the limit of {} MB", MOST_UNPACKED >> 20)]
    TooLarge,
    #[error("the workbook is past the limit of {MOST_SHEETS} sheets")]
    TooManySheets,
    #[error("{}", sheets::limits())]
    TooManyCells,
}

fn broken(why: impl Into<Box<dyn Error>>) -> Unreadable {
    Unreadable::Broken(why.into())
}

/// The bytes that reading may still take.
struct Room(usize);

impl Room {
    fn take(&mut self, size: usize) -> Result<(), Unreadable> {
        self.0 = self.0.checked_sub(size).ok_or(Unreadable::TooLarge)?;
        Ok(())
    }
}

/// The sheets that show, and a note of each thing that is hidden.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<(Vec<Sheet>, Vec<String>), Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    check_size(&mut archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let listed = workbook.sheets_metadata().to_vec();
    if listed.len() > MOST_SHEETS {
        return Err(Unreadable::TooManySheets);
    }
    let paths = sheet_paths(&mut archive).map_err(broken)?;
    let mut room = Room(MOST_UNPACKED);
    let mut sheets = Vec::new();
    let mut notes = Vec::new();
    for (sheet, path) in listed.into_iter().zip(paths) {
        let title = sheet.name;
        if sheet.visible != SheetVisible::Visible {
            notes.push(format!(
                "{name}: left out the sheet `{title}`, which is hidden."
            ));
            continue;
        }
        let Some(mut grid) = cells(&mut workbook, &title, &mut room)? else {
            continue;
        };
        fill_merged(
            &mut grid,
            &workbook.merge_cells_by_sheet_name(&title).map_err(broken)?,
            &mut room,
        )?;
        let dropped = Hidden::read(&mut archive, &path)
            .map_err(broken)?
            .drop_from(&mut grid);
        notes.extend(
            dropped
                .iter()
                .map(|what| format!("{name}, sheet `{title}`: left out the hidden {what}.")),
        );
        let rows = grid
            .into_iter()
            .map(|(index, cells)| (index as usize + 1, cells))
            .collect();
        sheets.push(Sheet {
            name: Some(title),
            rows: Ok(rows),
        });
    }
    Ok((sheets, notes))
}

/// A zip's own sizes can lie, so it is really unpacked, into nothing.
fn check_size(archive: &mut Archive) -> Result<(), Unreadable> {
    let mut room = Room(MOST_UNPACKED);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(broken)?;
        if part.size() > room.0 as u64 {
            return Err(Unreadable::TooLarge);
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
) -> Result<Option<Grid>, Unreadable> {
    let mut reader = match workbook.worksheet_cells_reader(title) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(None),
        reader => reader.map_err(broken)?,
    };
    let mut grid = Grid::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(broken)? {
        let text = match cell.value {
            DataRef::Empty if cell.formula.is_some() => sheets::faulty(
                "a formula with no saved result: open the workbook in a spreadsheet program, and save it",
            ),
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) => {
                sheets::faulty("a date: format it as text, and type it again")
            }
            DataRef::Error(error) => sheets::faulty(&format!("the spreadsheet error {error}")),
            value => from_cell(&calamine::Data::from(value).to_string()).into(),
        };
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.pos;
        if column as usize >= MOST_COLUMNS || (grid.len() == MOST_ROWS && !grid.contains_key(&row))
        {
            return Err(Unreadable::TooManyCells);
        }
        put(grid.entry(row).or_default(), column as usize, text, room)?;
    }
    Ok(Some(grid))
}

fn put(
    row: &mut Vec<String>,
    column: usize,
    text: String,
    room: &mut Room,
) -> Result<(), Unreadable> {
    // One shared string can be named by every cell, and the empty cells before one take room too.
    room.take(text.len() + (column + 1).saturating_sub(row.len()) * size_of::<String>())?;
    row.resize(row.len().max(column + 1), String::new());
    row[column] = text;
    Ok(())
}

/// Gives each cell of a merged range its text. A row or column with nothing of its own only widens its neighbour.
fn fill_merged(grid: &mut Grid, ranges: &[Dimensions], room: &mut Room) -> Result<(), Unreadable> {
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

/// Rows and columns, by their index from 0. The workbook's reader does not report them.
#[derive(Default)]
struct Hidden {
    rows: HashSet<u32>,
    columns: BTreeSet<usize>,
}

impl Hidden {
    fn read(archive: &mut Archive, path: &str) -> Result<Self, Box<dyn Error>> {
        let mut hidden = Self::default();
        let mut row: u32 = 0;
        each_element(archive, path, |element| {
            let number =
                |key: &str| attribute(element, key).and_then(|number| number.parse::<u32>().ok());
            let is_hidden =
                || matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"));
            match element.local_name().as_ref() {
                "row" => {
                    row = number("r").unwrap_or(row.saturating_add(1));
                    hidden
                        .rows
                        .extend(row.checked_sub(1).filter(|_| is_hidden()));
                }
                "col" if is_hidden() => {
                    let first = number("min").unwrap_or(1).saturating_sub(1) as usize;
                    hidden
                        .columns
                        .extend(first..MOST_COLUMNS.min(number("max").unwrap_or(0) as usize));
                }
                _ => {}
            }
        })?;
        Ok(hidden)
    }

    /// Takes them out, and names those that held anything.
    fn drop_from(&self, grid: &mut Grid) -> Vec<String> {
        let rows = grid.extract_if(.., |index, _| self.rows.contains(index));
        let rows: Vec<String> = rows
            .map(|(index, _)| (u64::from(index) + 1).to_string())
            .collect();
        let mut dropped = Vec::new();
        if !rows.is_empty() {
            dropped.push(format!(
                "{} {}",
                if rows.len() == 1 { "row" } else { "rows" },
                names::list(rows, "and")
            ));
        }
        for &column in &self.columns {
            let cells = grid
                .values_mut()
                .filter_map(|row| row.get_mut(column))
                .map(std::mem::take);
            let texts: Vec<String> = cells.filter(|cell| !cell.is_empty()).collect();
            dropped.extend(texts.first().map(|heading| format!("column `{heading}`")));
        }
        for row in grid.values_mut() {
            row.truncate(
                row.iter()
                    .rposition(|cell| !cell.is_empty())
                    .map_or(0, |last| last + 1),
            );
        }
        grid.retain(|_, row| !row.is_empty());
        dropped
    }
}

/// Where each sheet is in the archive, in the workbook's order.
fn sheet_paths(archive: &mut Archive) -> Result<Vec<String>, Box<dyn Error>> {
    let mut workbook = String::from("xl/workbook.xml");
    each_element(archive, "_rels/.rels", |link| {
        if attribute(link, "Type").is_some_and(|kind| kind.ends_with("/officeDocument")) {
            workbook = attribute(link, "Target")
                .unwrap_or_default()
                .trim_start_matches('/')
                .into();
        }
    })?;
    let (folder, file) = workbook.split_at(workbook.rfind('/').map_or(0, |slash| slash + 1));
    let mut targets = BTreeMap::new();
    each_element(archive, &format!("{folder}_rels/{file}.rels"), |link| {
        targets.extend(attribute(link, "Id").zip(attribute(link, "Target")));
    })?;
    let mut paths = Vec::new();
    each_element(archive, &workbook, |element| {
        if element.local_name().as_ref() == "sheet" {
            let target = attribute(element, "id")
                .and_then(|id| targets.get(&id))
                .map_or("", String::as_str);
            paths.push(
                target
                    .strip_prefix('/')
                    .map_or_else(|| format!("{folder}{target}"), Into::into),
            );
        }
    })?;
    Ok(paths)
}

fn each_element(
    archive: &mut Archive,
    path: &str,
    mut visit: impl FnMut(&BytesStart),
) -> Result<(), Box<dyn Error>> {
    // Some programs write a part's name in another case, or with backslashes.
    let is_wanted = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    let index = archive
        .file_names()
        .position(|name| name.is_ok_and(|name| is_wanted(&name)));
    let part = archive.by_index(index.ok_or_else(|| format!("it has no `{path}`"))?)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, key: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|found| found.key.local_name().as_ref() == key)?;
    found
        .normalized_value(XmlVersion::Implicit1_0)
        .ok()
        .map(Into::into)
}
