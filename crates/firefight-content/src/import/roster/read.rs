//! Finding the rosters in a file, and the game that each is for.

use super::columns::{Columns, Header};
use super::sheet::Sheet;
use super::{csv_text, rows, workbook};
use crate::import::batch::Batch;
use crate::import::error::ImportError;
use crate::{Problems, System};

/// A way to read a sheet.
#[derive(Clone, Copy)]
struct Fit {
    system: System,
    header: Header,
}

/// A sheet that has a header.
struct Roster {
    sheet: Sheet,
    /// The settings that have the most of its columns. There is at least one.
    fits: Vec<Fit>,
}

/// The text is read with whichever separator gives the best header.
pub(in crate::import) fn of_text(
    name: &str,
    text: &str,
    wanted: Option<System>,
) -> Result<Batch, Problems> {
    let mut readings = Vec::new();
    let mut failure = Problems::one(name, ImportError::NoHeader);
    for separator in csv_text::SEPARATORS {
        match csv_text::rows(name, text, separator) {
            Ok(rows) => readings.extend(Roster::find(Sheet { title: None, rows })),
            Err(why) => failure = why,
        }
    }
    let best = readings.into_iter().rev().max_by_key(Roster::known_columns);
    read_all(name, &[best.ok_or(failure)?], wanted)
}

pub(in crate::import) fn of_workbook(
    name: &str,
    bytes: &[u8],
    wanted: Option<System>,
) -> Result<Batch, Problems> {
    let workbook = workbook::read(name, bytes).map_err(|why| Problems::one(name, why))?;
    let mut notes: Vec<String> = workbook.hidden.iter().map(ToString::to_string).collect();
    let mut rosters = Vec::new();
    for sheet in workbook
        .sheets
        .into_iter()
        .filter(|sheet| !sheet.rows.is_empty())
    {
        let title = sheet.title.clone().unwrap_or_default();
        match Roster::find(sheet) {
            Some(roster) => rosters.push(roster),
            None => notes.push(format!(
                "{name}: left out the sheet `{title}`, which has no roster header."
            )),
        }
    }
    // What is hidden may be what is missing.
    let mut batch = read_all(name, &rosters, wanted)
        .map_err(|problems| Problems([problems.0, workbook.hidden].concat()))?;
    batch.notes.splice(0..0, notes);
    Ok(batch)
}

fn read_all(name: &str, rosters: &[Roster], wanted: Option<System>) -> Result<Batch, Problems> {
    let Some(first) = rosters.first() else {
        return Err(Problems::one(name, ImportError::NoHeader));
    };
    let mut all = Batch::new(first.fits[0].system);
    for roster in rosters {
        let place = roster.sheet.place(name);
        let fit = roster.best_fit(&place, wanted)?;
        if !all.people.is_empty() && fit.system != all.system {
            return Err(Problems::one(place, ImportError::SheetOfOtherGame));
        }
        all.system = fit.system;
        all.append(roster.read(&place, fit)?);
    }
    if all.people.is_empty() {
        return Err(Problems::one(name, ImportError::NoRows));
    }
    Ok(all)
}

impl Roster {
    fn find(sheet: Sheet) -> Option<Self> {
        let fit = |system: System| {
            let header = Columns::of(system.setting()).find_header(&sheet.rows)?;
            Some(Fit { system, header })
        };
        let mut fits: Vec<Fit> = System::one_of_each_setting().filter_map(fit).collect();
        let most = fits.iter().map(|fit| fit.header.known).max()?;
        fits.retain(|fit| fit.header.known == most);
        Some(Self { sheet, fits })
    }

    fn known_columns(&self) -> usize {
        self.fits[0].header.known
    }

    fn read(&self, place: &str, fit: Fit) -> Result<Batch, Problems> {
        rows::read(fit.system, place, &self.sheet.rows[fit.header.index..])
    }

    /// Where its columns fit several settings, its gear and templates may fit one better.
    fn best_fit(&self, place: &str, wanted: Option<System>) -> Result<Fit, Problems> {
        let first = self.fits[0];
        if let Some(wanted) = wanted {
            let mut fits = self.fits.iter().copied();
            let fit = fits.find(|fit| fit.system.shares_setting_with(wanted));
            return Ok(fit.unwrap_or(first));
        }
        if self.fits.len() == 1 {
            return Ok(first);
        }
        let sound: Vec<_> = self.fits.iter().map(|&fit| self.sound_rows(fit)).collect();
        let Some(most) = sound.iter().flatten().max() else {
            return Ok(first);
        };
        let scored = self.fits.iter().zip(&sound);
        let mut best = scored.filter(|(_, rows)| rows.as_ref() == Some(most));
        match [best.next(), best.next()] {
            [Some((&fit, _)), None] => Ok(fit),
            _ => Err(Problems::one(place, ImportError::GameUnclear)),
        }
    }

    /// How many rows make sound stat blocks, if its cells can be read at all.
    fn sound_rows(&self, fit: Fit) -> Option<usize> {
        let people = self.read("", fit).ok()?.people;
        let mut audition = fit.system.game().audition();
        let admitted = people
            .iter()
            .filter(|one| audition.admit(&one.table).is_ok());
        Some(admitted.count())
    }
}
