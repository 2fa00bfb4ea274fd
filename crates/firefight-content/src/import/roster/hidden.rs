//! A workbook's hidden rows and columns, from its XML. The workbook's reader does not report them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::error::Error;
use std::io::{BufReader, Cursor};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::{Cell, row_list};
use crate::import::error::MOST_COLUMNS;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
/// The rows that hold anything, by their index from 0.
pub(super) type Grid = BTreeMap<u32, Vec<Cell>>;

/// Rows and columns, by their index from 0.
#[derive(Default)]
pub(super) struct Hidden {
    rows: HashSet<u32>,
    columns: BTreeSet<usize>,
}

impl Hidden {
    pub fn read(archive: &mut Archive, path: &str) -> Result<Self, Box<dyn Error>> {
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
    pub fn drop_from(&self, grid: &mut Grid) -> Vec<String> {
        let rows = grid.extract_if(.., |index, _| self.rows.contains(index));
        let rows: Vec<usize> = rows.map(|(index, _)| index as usize + 1).collect();
        let mut dropped = Vec::new();
        if !rows.is_empty() {
            dropped.push(row_list(&rows));
        }
        for &column in &self.columns {
            let cells = grid.values_mut().filter_map(|row| row.get_mut(column));
            let taken = cells.map(|cell| std::mem::replace(cell, Cell::EMPTY));
            let filled: Vec<Cell> = taken.filter(|cell| !cell.is_empty()).collect();
            let heading = filled.first().map(Cell::text);
            dropped.extend(heading.map(|heading| format!("column `{heading}`")));
        }
        for row in grid.values_mut() {
            while row.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        grid.retain(|_, row| !row.is_empty());
        dropped
    }
}

/// Where each sheet is in the archive, in the workbook's order.
pub(super) fn sheet_paths(archive: &mut Archive) -> Result<Vec<String>, Box<dyn Error>> {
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
