//! Telling what sort of file each is, and handing it to its importer.

use std::path::Path;

use super::batch::Batch;
use super::error::ImportError;
use super::gather::{Import, gather};
use super::{characters, encounter_file, roster};
use crate::document::{check_size, decode, read_file};
use crate::{Problems, System};

/// A file's name and contents.
#[derive(Clone, Debug)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// `system` settles a roster whose columns fit both games.
pub fn files(paths: &[impl AsRef<Path>], system: Option<System>) -> Result<Import, Problems> {
    let read = |path: &Path| -> Result<Upload, Problems> {
        Ok(Upload {
            name: path.display().to_string(),
            bytes: read_file(path)?,
        })
    };
    let files: Result<Vec<_>, _> = paths.iter().map(|path| read(path.as_ref())).collect();
    uploads(&files?, system)
}

/// The same, for files that are not on the disk.
///
/// ```
/// use firefight_content::import::{Upload, uploads};
///
/// let bytes = b"Name,Agi,Weapons\nJuno,d10,Rifle\n".to_vec();
/// let import = uploads(&[Upload { name: "crew.csv".into(), bytes }], None)?;
/// assert_eq!(import.encounter.system.name(), "serenity");
/// # Ok::<(), firefight_content::Problems>(())
/// ```
pub fn uploads(files: &[Upload], system: Option<System>) -> Result<Import, Problems> {
    let mut batches = Vec::new();
    let mut problems = Problems::default();
    for file in files {
        match read(file, system) {
            Ok(batch) => batches.push(batch),
            Err(found) => problems.0.extend(found.0),
        }
    }
    let batches = problems.or(batches)?;
    let system = system.or(batches.first().map(|batch| batch.system));
    let system = system.ok_or_else(|| Problems::one("", ImportError::NoFiles))?;

    let mut all = Batch::new(system);
    for (file, batch) in files.iter().zip(batches) {
        if !batch.system.shares_setting_with(system) {
            let error = ImportError::OtherGame {
                found: batch.system.title(),
                wanted: system.title(),
            };
            return Err(Problems::one(&file.name, error));
        }
        all.append(batch);
    }
    gather(all)
}

fn read(file: &Upload, system: Option<System>) -> Result<Batch, Problems> {
    let Upload { name, bytes } = file;
    check_size(name, bytes)?;
    match bytes[..] {
        [b'P', b'K', 0..8, ..] => return roster::of_workbook(name, bytes, system),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(Problems::one(name, ImportError::OldWorkbook)),
        _ => {}
    }
    let extension = Path::new(name).extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("toml") {
        return encounter_file::read(name, bytes);
    }
    let text = decode(name, bytes)?;
    if extension.eq_ignore_ascii_case("json") || text.trim_start().starts_with('{') {
        characters::read(name, &text)
    } else {
        roster::of_text(name, &text, system)
    }
}
