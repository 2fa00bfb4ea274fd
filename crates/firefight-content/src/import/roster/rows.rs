//! A roster's header and rows, as people.

use firefight_rules::names;
use serde_json::json;

use super::columns::{Column, Columns, Role, simplified};
use super::fill;
use super::sheet::{Cell, Row, row_list};
use crate::import::batch::{Batch, Described};
use crate::import::error::ImportError;
use crate::{Problems, System, stat_block};

/// Columns that are a letter away from ordinary words: Size, Phone, Lover.
const SHORT: [&str; 5] = ["side", "prone", "cover", "eyes", "stun"];
/// Attributes of games that are not built in.
const FOREIGN: [&str; 9] = [
    "logic",
    "intuition",
    "edge",
    "dexterity",
    "dex",
    "constitution",
    "con",
    "wisdom",
    "wis",
];
/// What people call a row that sums up those above it.
const SUMMARIES: [&str; 7] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "sum",
    "average",
    "mean",
];

/// A cell of the header, and the column that it names.
struct Heading<'a> {
    title: &'a str,
    column: Option<&'a Column>,
}

/// A cell that holds something, under a known column.
struct Filled<'a> {
    title: &'a str,
    column: &'a Column,
    cell: &'a Cell,
}

struct Reading<'a> {
    place: &'a str,
    columns: &'a Columns,
    headings: Vec<Heading<'a>>,
    batch: Batch,
    /// The row of each of the batch's people.
    numbers: Vec<usize>,
    problems: Problems,
}

/// `rows` begins with the header.
pub(super) fn read(system: System, place: &str, rows: &[Row]) -> Result<Batch, Problems> {
    let header = &rows[0];
    let body = &rows[1..];
    let columns = Columns::of(system.setting());
    let headings = header.cells.iter().map(|cell| Heading {
        title: cell.text(),
        column: columns.find(cell.text()),
    });
    let mut reading = Reading {
        place,
        columns: &columns,
        headings: headings.collect(),
        batch: Batch::new(system),
        numbers: Vec::new(),
        problems: Problems::default(),
    };
    if let Some(title) = reading.foreign_column() {
        let error = ImportError::ColumnOfOtherGame {
            title: title.into(),
        };
        return Err(Problems::one(reading.place_of(header), error));
    }
    reading.check_header(header);
    reading.note_unknown_columns(body);
    for row in body.iter().filter(|row| row.cells != header.cells) {
        reading.read_row(row);
    }
    reading.note_missing_attributes();
    reading.problems.or(reading.batch)
}

impl<'a> Reading<'a> {
    fn place_of(&self, row: &Row) -> String {
        format!("{}: row {}", self.place, row.number)
    }

    fn has(&self, column: &Column) -> bool {
        let mut headings = self.headings.iter();
        headings.any(|heading| heading.column == Some(column))
    }

    /// A column that only another game has. Agility in place of Quickness is a later edition.
    fn foreign_column(&self) -> Option<&'a str> {
        if self.columns.core_attributes().all(|core| self.has(core)) {
            return None;
        }
        let settings: Vec<Columns> = System::one_of_each_setting()
            .map(|system| Columns::of(system.setting()))
            .collect();
        let is_attribute = |title: &str| {
            let mut found = settings.iter().filter_map(|columns| columns.find(title));
            title.len() > 1 && found.any(|column| column.role == Role::CoreAttribute)
        };
        let unknown = self.headings.iter().filter(|one| one.column.is_none());
        let mut titles = unknown.map(|heading| heading.title);
        titles.find(|title| FOREIGN.contains(&simplified(title).as_str()) || is_attribute(title))
    }

    fn check_header(&mut self, header: &Row) {
        for (index, heading) in self.headings.iter().enumerate() {
            if let Some(error) = self.heading_error(heading, &self.headings[..index]) {
                let place = format!("{}, column `{}`", self.place_of(header), heading.title);
                self.problems.add(place, error);
            }
        }
    }

    fn heading_error(&self, heading: &Heading, earlier: &[Heading]) -> Option<ImportError> {
        let Some(column) = heading.column else {
            let missing = self.columns.0.iter().filter(|column| !self.has(column));
            let missing = missing
                .map(Column::heading)
                .filter(|name| !SHORT.contains(name));
            let meant = names::slip_for(&simplified(heading.title), missing)?.into();
            return Some(ImportError::MisspeltColumn { meant });
        };
        let is_repeat = earlier.iter().any(|other| other.column == Some(column));
        (is_repeat && column.role != Role::Gear).then(|| ImportError::ColumnTwice {
            column: column.heading().into(),
        })
    }

    fn note_unknown_columns(&mut self, body: &[Row]) {
        for (index, heading) in self.headings.iter().enumerate() {
            let mut cells = body.iter().filter_map(|row| row.cells.get(index));
            if heading.column.is_none() && cells.any(|cell| !cell.is_empty()) {
                let title = match heading.title {
                    "" => (index + 1).to_string(),
                    title => title.into(),
                };
                let note = format!("{}: left out the column `{title}`.", self.place);
                self.batch.notes.push(note);
            }
        }
    }

    fn filled_cells(&self, row: &'a Row) -> Vec<Filled<'a>> {
        let filled = |(heading, cell): (&Heading<'a>, &'a Cell)| {
            Some(Filled {
                title: heading.title,
                column: heading.column.filter(|column| !is_blank(column, cell))?,
                cell,
            })
        };
        self.headings
            .iter()
            .zip(&row.cells)
            .filter_map(filled)
            .collect()
    }

    fn read_row(&mut self, row: &'a Row) {
        let place = self.place_of(row);
        let filled = self.filled_cells(row);
        if row.cells.len() > self.headings.len() {
            let error = ImportError::RowTooLong {
                cells: row.cells.len(),
                columns: self.headings.len(),
            };
            self.problems.add(place, error);
        } else if let Some(why) = reason_to_skip(&filled) {
            let note = format!("{place}: left out, since {why}.");
            self.batch.notes.push(note);
        } else if let [only] = &filled[..]
            && only.column.key == "name"
            && let Cell::Text(name) = only.cell
        {
            let name = name.clone();
            self.problems.add(place, ImportError::OnlyAName { name });
        } else {
            self.numbers.push(row.number);
            self.read_person(place, &filled);
        }
    }

    fn read_person(&mut self, place: String, filled: &[Filled]) {
        let setting = self.batch.system.setting();
        let mut table = json!({});
        for one in filled {
            let at = || format!("{place}, column `{}`", one.title);
            match fill::cell(setting, &mut table, one.column, one.cell) {
                Ok(None) => {}
                Ok(Some(note)) => self.batch.notes.push(format!("{}: {note}.", at())),
                Err(why) => self.problems.add(at(), why),
            }
        }
        self.batch.people.push(Described { place, table });
    }

    fn note_missing_attributes(&mut self) {
        for Column { key, .. } in self.columns.core_attributes() {
            let people = self.batch.people.iter().zip(&self.numbers);
            let rows: Vec<usize> = people
                .filter(|(one, _)| one.table[key].is_null() && one.table["template"].is_null())
                .map(|(_, &number)| number)
                .collect();
            if !rows.is_empty() {
                self.batch.notes.push(format!(
                    "{}: there is no {key} in {}, so it is taken to be average.",
                    self.place,
                    row_list(&rows)
                ));
            }
        }
    }
}

fn is_blank(column: &Column, cell: &Cell) -> bool {
    let is_dash = |text: &str| ["-", "–", "—"].contains(&text) || text.eq_ignore_ascii_case("n/a");
    cell.is_empty() || (is_dash(cell.text()) && !stat_block::is_plain_text(&column.key))
}

fn reason_to_skip(filled: &[Filled]) -> Option<&'static str> {
    if filled.is_empty() {
        return Some("it has nothing in any known column");
    }
    let is_number = |text: &&str| {
        text.chars()
            .all(|c| c.is_ascii_digit() || ".,-".contains(c))
    };
    let is_label = |text: &str| SUMMARIES.contains(&simplified(text).as_str());
    let texts = filled.iter().map(|one| one.cell.text());
    let mut words = texts.filter(|text| !is_number(text)).peekable();
    (words.peek().is_some() && words.all(is_label)).then_some("it sums up other rows")
}
