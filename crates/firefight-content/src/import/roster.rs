//! A roster spreadsheet: one combatant a row. It reads what it writes.

use std::collections::HashSet;

use firefight_rules::{Refusal, names, refuse};
use serde_json::{Map, Value, json};

use super::Batch;
use super::cells::to_cell;
use super::sheets::{Row, Sheet, fault};
use crate::document::even_key;
use crate::entry::catalog_item;
use crate::export::to_toml;
use crate::{Playable, Problems, System, patch, reader, with_game};

type Known = (String, &'static [&'static str]);

const FIRST: &[(&str, &[&str])] = &[
    (
        "name",
        &[
            "character",
            "character name",
            "combatant",
            "handle",
            "street name",
        ],
    ),
    ("side", &["team", "faction"]),
    ("player", &["pc"]),
    ("count", &["qty", "quantity"]),
    ("template", &[]),
];
const LAST: &[(&str, &[&str])] = &[
    ("skills", &["other skills"]),
    ("position", &["pos"]),
    ("cover", &[]),
    ("prone", &[]),
    ("hidden", &[]),
    ("fearless", &[]),
    ("tactics", &[]),
    ("notes", &["note"]),
];
/// Columns whose text is never read as anything else.
const PLAIN: [&str; 4] = ["name", "side", "notes", "cover"];
/// Figures that are seldom stated, so that a blank is no oversight.
const DERIVED: [&str; 3] = ["magic", "reaction", "initiative_dice"];
/// Columns that are a letter away from ordinary words: Size, Phone, Lover.
const SHORT: [&str; 5] = ["side", "prone", "cover", "eyes", "stun"];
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
/// The header is within this many rows that hold anything.
const HEADER_DEPTH: usize = 30;

/// Every column of a game's roster, as a dotted key with its other names.
fn columns<G: Playable>() -> Vec<Known> {
    let data = G::data();
    let plain = |known: &[(&str, &'static [&'static str])]| {
        known
            .iter()
            .map(|&(key, also)| (key.to_owned(), also))
            .collect::<Vec<_>>()
    };
    let skills = data
        .skills
        .iter()
        .map(|&(key, also)| (format!("skills.{key}"), also))
        .collect();
    [
        plain(FIRST),
        plain(data.attributes),
        skills,
        data.gear
            .iter()
            .map(|&key| (key.to_owned(), &[][..]))
            .collect(),
        plain(data.extras),
        plain(LAST),
    ]
    .concat()
}

fn heading(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

fn simplified(header: &str) -> String {
    let header = header.split(['(', '[']).next().unwrap_or(header);
    names::fold(header.trim_end_matches([':', '.', '*', '?', ' '])).replace("armour", "armor")
}

/// The key that a header stands for. "Weapon 2" is one more column of weapons, but "Armor (Impact)" is a rating.
fn key_of<'a, G: Playable>(known: &'a [Known], header: &str) -> Option<&'a str> {
    let find = |header: String| {
        let stem = header
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end_matches('s');
        let fits = |(key, also): &&Known| {
            [key.as_str(), heading(key)]
                .iter()
                .chain(*also)
                .any(|name| names::fold(name) == header)
                || (G::data().gear.contains(&key.as_str()) && key.trim_end_matches('s') == stem)
        };
        known.iter().find(fits).map(|(key, _)| key.as_str())
    };
    let whole = header
        .contains('(')
        .then(|| simplified(&header.replace(['(', ')'], "")));
    whole.and_then(find).or_else(|| find(simplified(header)))
}

/// The attributes that everyone has.
fn core<G: Playable>() -> impl Iterator<Item = &'static str> {
    G::data()
        .attributes
        .iter()
        .map(|attribute| attribute.0)
        .filter(|key| !DERIVED.contains(key))
}

/// A column that only another game has. Agility in place of Quickness is a later edition.
fn foreign<'a, G: Playable>(header: &'a [String], keys: &[Option<&str>]) -> Option<&'a String> {
    const WORDS: [&str; 9] = [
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
    if core::<G>().all(|key| keys.contains(&Some(key))) {
        return None;
    }
    let is_foreign = |title: &str| {
        let of_game = |system: System| {
            with_game!(system, Other => key_of::<Other>(&columns::<Other>(), title)
                .is_some_and(|key| core::<Other>().any(|attribute| attribute == key)))
        };
        WORDS.contains(&simplified(title).as_str())
            || (title.len() > 1 && System::ALL.into_iter().any(of_game))
    };
    header
        .iter()
        .zip(keys)
        .find(|(title, key)| key.is_none() && is_foreign(title))
        .map(|(title, _)| title)
}

/// The first row that has a name column and another, with how many columns it has of this game's.
/// Where headings are in two tiers, it is the lower.
fn find_header<G: Playable>(rows: &[Row]) -> Option<(usize, usize)> {
    let known = columns::<G>();
    let as_header = |index: usize| {
        let (_, cells) = rows.get(index)?;
        let keys: HashSet<&str> = cells
            .iter()
            .filter_map(|cell| key_of::<G>(&known, cell))
            .collect();
        (keys.len() > 1 && (keys.contains("name") || keys.contains("template")))
            .then_some((index, keys.len()))
    };
    let (index, columns) = (0..HEADER_DEPTH).find_map(as_header)?;
    as_header(index + 1)
        .filter(|&(_, below)| below > columns)
        .or(Some((index, columns)))
}

pub(super) fn read(
    name: &str,
    sheets: Vec<Sheet>,
    wanted: Option<System>,
) -> Result<Batch, Problems> {
    let (mut found, mut notes, mut unreadable) = (Vec::new(), Vec::new(), None);
    for sheet in sheets {
        let rows = sheet.rows.unwrap_or_else(|why| {
            unreadable = Some(why);
            Vec::new()
        });
        let mut fits: Vec<_> = System::ALL
            .into_iter()
            .filter_map(|system| {
                with_game!(system, G => find_header::<G>(&rows))
                    .map(|(header, score)| (score, system, header))
            })
            .collect();
        fits.sort_by_key(|fit| std::cmp::Reverse((fit.0, Some(fit.1) == wanted)));
        match (&fits[..], sheet.name) {
            ([], None) => {}
            ([], Some(title)) => notes.extend((!rows.is_empty()).then(|| {
                format!("{name}: left out the sheet `{title}`, which has no roster header.")
            })),
            ([best, rest @ ..], title) => found.push((
                *best,
                rest.first().is_some_and(|next| next.0 == best.0),
                title,
                rows,
            )),
        }
    }
    if found.iter().all(|sheet| sheet.2.is_none()) {
        found.sort_by_key(|sheet| std::cmp::Reverse(sheet.0.0));
        found.truncate(1);
    }
    let Some(&((_, system, _), ..)) = found.first() else {
        let advice = "there is no header row: it needs a Name column and at least one other, as `firefight roster shadowrun` shows";
        return Err(unreadable.unwrap_or_else(|| Problems::one(name, advice)));
    };
    let mut batch = Batch {
        system,
        tables: Vec::new(),
        notes,
    };
    for ((_, game, header), tied, title, rows) in found {
        let place = title.map_or(name.to_owned(), |title| format!("{name}, sheet `{title}`"));
        let read_as =
            |system: System| with_game!(system, G => tables::<G>(&place, &rows[header..]));
        let game = match (tied, wanted) {
            // Its gear and templates may fit one game better.
            (true, None) => {
                let mut sound = System::ALL.map(|system| {
                    (
                        read_as(system)
                            .ok()
                            .map(|(tables, _)| with_game!(system, G => readable::<G>(&tables))),
                        system,
                    )
                });
                sound.sort_by_key(|fit| std::cmp::Reverse(fit.0));
                if sound[0].0.is_some() && sound[0].0 == sound[1].0 {
                    let advice = "its columns do not show which game it is for: add Body or Agility, or give --system";
                    return Err(Problems::one(place, advice));
                }
                sound[0].1
            }
            _ => game,
        };
        if !batch.tables.is_empty() && game != batch.system {
            return Err(Problems::one(
                place,
                "this is for another game than the sheet before it",
            ));
        }
        let (tables, notes) = read_as(game)?;
        batch.system = game;
        batch.tables.extend(tables);
        batch.notes.extend(notes);
    }
    if batch.tables.is_empty() {
        Err(Problems::one(name, "there is nobody under the header"))
    } else {
        Ok(batch)
    }
}

fn readable<G: Playable>(tables: &[(String, Value)]) -> usize {
    let rules = crate::rulebook::built_in::<G>();
    tables
        .iter()
        .filter(|(_, table)| crate::CombatantEntry::<G>::read(&rules, table).is_ok())
        .count()
}

type Tables = (Vec<(String, Value)>, Vec<String>);

/// `rows` begins with the header.
fn tables<G: Playable>(place: &str, rows: &[Row]) -> Result<Tables, Problems> {
    let (known, (header_row, header)) = (columns::<G>(), &rows[0]);
    let keys: Vec<Option<&str>> = header
        .iter()
        .map(|cell| key_of::<G>(&known, cell))
        .collect();
    let (mut problems, mut notes, mut tables) = (Problems::default(), Vec::new(), Vec::new());
    for (column, (title, key)) in header.iter().zip(&keys).enumerate() {
        let missing = known
            .iter()
            .map(|(key, _)| key.as_str())
            .filter(|&key| !keys.contains(&Some(key)))
            .map(heading)
            .filter(|key| !SHORT.contains(key));
        let complaint = match key {
            Some(key) if keys[..column].contains(&Some(key)) && !G::data().gear.contains(key) => {
                Some(format!("it is a second column for {}", heading(key)))
            }
            Some(_) => None,
            None => names::slip_for(&simplified(title), missing)
                .map(|meant| format!("there is no such column; the nearest is `{meant}`")),
        };
        problems.0.extend(
            complaint.map(|complaint| {
                format!("{place}: row {header_row}, column `{title}`: {complaint}")
            }),
        );
        if key.is_none()
            && rows[1..]
                .iter()
                .any(|(_, cells)| cells.get(column).is_some_and(|cell| !cell.is_empty()))
        {
            notes.push(format!(
                "{place}: left out the column `{}`.",
                if title.is_empty() {
                    (column + 1).to_string()
                } else {
                    title.clone()
                }
            ));
        }
    }
    if let Some(title) = foreign::<G>(header, &keys) {
        return Err(Problems::one(
            place,
            format!(
                "row {header_row}: the column `{title}` shows that this is for another game or edition"
            ),
        ));
    }
    let mut averaged: Vec<(&str, Vec<String>)> = core::<G>().map(|key| (key, Vec::new())).collect();
    for (number, cells) in rows[1..].iter().filter(|(_, cells)| cells != header) {
        let at = format!("{place}: row {number}");
        let filled: Vec<(&str, &String, &String)> = keys
            .iter()
            .zip(header)
            .zip(cells)
            .filter_map(|((key, title), cell)| Some(((*key)?, title, cell)))
            .filter(|cell| !is_blank(cell.0, cell.2))
            .collect();
        if cells.len() > header.len() {
            problems.0.push(format!(
                "{at}: it has {} cells, and the header only {}: put quotes round a cell that holds the separator",
                cells.len(),
                header.len()
            ));
        } else if filled.is_empty() {
            notes.push(format!(
                "{at}: left out, since it has nothing in any known column."
            ));
        } else if is_summary(&filled) {
            notes.push(format!("{at}: left out, since it sums up other rows."));
        } else if filled
            .iter()
            .all(|cell| cell.0 == "name" && fault(cell.2).is_none())
        {
            problems.0.push(format!(
                "{at}: `{}` has a name and nothing else: give it figures or a template, or delete the row",
                filled[0].2
            ));
        } else {
            let mut table = json!({});
            for (key, title, cell) in filled {
                match read_cell::<G>(&mut table, key, cell) {
                    Ok(note) => {
                        notes.extend(note.map(|note| format!("{at}, column `{title}`: {note}.")))
                    }
                    Err(why) => problems.0.push(format!("{at}, column `{title}`: {why}")),
                }
            }
            for (_, rows) in averaged
                .iter_mut()
                .filter(|(key, _)| table[key].is_null() && table["template"].is_null())
            {
                rows.push(number.to_string());
            }
            tables.push((at, table));
        }
    }
    notes.extend(
        averaged
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(key, rows)| {
                let noun = if rows.len() == 1 { "row" } else { "rows" };
                format!(
                    "{place}: there is no {key} in {noun} {}, so it is taken to be average.",
                    names::list(rows, "and")
                )
            }),
    );
    problems.or((tables, notes))
}

/// A row called Total, or the like, with only numbers in it. Each cell is a key, a title and its text.
fn is_summary(cells: &[(&str, &String, &String)]) -> bool {
    let is_label = |text: &str| SUMMARIES.contains(&simplified(text).as_str());
    let is_number = |text: &str| {
        fault(text).is_some()
            || text
                .chars()
                .all(|c| c.is_ascii_digit() || matches!(c, '.' | ',' | '-'))
    };
    cells.iter().any(|cell| is_label(cell.2))
        && cells
            .iter()
            .all(|cell| is_label(cell.2) || is_number(cell.2))
}

/// A column formatted with decimals has `1.0` or `1,00` for 1. `1,000` is left alone.
fn without_zero_fraction(cell: &str) -> &str {
    let whole = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|fraction| cell.strip_suffix(fraction));
    whole
        .filter(|whole| whole.parse::<i64>().is_ok())
        .unwrap_or(cell)
}

fn is_blank(key: &str, cell: &str) -> bool {
    cell.is_empty()
        || (!PLAIN.contains(&key) && ["-", "–", "—", "n/a"].contains(&cell.to_lowercase().as_str()))
}

/// Puts a cell in its row's table, and gives a note if it was not taken as written.
fn read_cell<G: Playable>(
    table: &mut Value,
    key: &str,
    cell: &str,
) -> Result<Option<String>, Refusal> {
    match fault(cell) {
        Some(contents) if key == "notes" => {
            return Ok(Some(format!("left out, since it holds {contents}")));
        }
        Some(contents) => refuse!("in place of its {}, it holds {contents}", heading(key)),
        None => {}
    }
    let cell = if PLAIN.contains(&key) {
        cell
    } else {
        without_zero_fraction(cell)
    };
    if key == "player" && names::truth(cell).is_none() {
        let player = !["npc", "gm", "dm", "none"].contains(&names::fold(cell).as_str());
        table[key] = player.into();
        let meaning = if player {
            "a player's character"
        } else {
            "an NPC"
        };
        return Ok(Some(format!("`{cell}` is taken to mean {meaning}")));
    }
    fill::<G>(table, key, cell).map(|()| None)
}

fn fill<G: Playable>(table: &mut Value, key: &str, cell: &str) -> Result<(), Refusal> {
    let value = if PLAIN.contains(&key) {
        cell.into()
    } else {
        patch::typed(cell)?
    };
    let is_rating = key.starts_with("armor.");
    if (is_rating && table["armor"].is_array()) || (key == "armor" && table["armor"].is_object()) {
        refuse!("give armor by name or by its ratings, not both");
    }
    if key
        .strip_prefix("skills.")
        .is_some_and(|skill| !table["skills"][skill].is_null())
    {
        refuse!("{} is given twice", heading(key));
    }
    match (key, value) {
        ("armor", Value::String(text))
            if text.contains('/') && text.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            refuse!(
                "`{text}` could be Ballistic or Impact first: use a catalog name, or columns for Ballistic and Impact"
            )
        }
        ("skills", Value::String(text)) => {
            for skill in text
                .split([',', ';'])
                .filter(|skill| !skill.trim().is_empty())
            {
                let (name, rating) = rated(skill)?;
                let is_meant = |(_, also): &&(&str, &[&str])| {
                    also.iter()
                        .any(|alias| names::fold(alias) == names::fold(name))
                };
                let name = G::data()
                    .skills
                    .iter()
                    .find(is_meant)
                    .map_or(name, |known| known.0);
                fill::<G>(table, &format!("skills.{}", even_key(name)), rating)?;
            }
        }
        ("skills", Value::Object(skills)) => skills
            .into_iter()
            .for_each(|(name, rating)| table["skills"][name] = rating),
        ("skills", _) => refuse!("`{cell}` is not a list of skills, each with its rating after it"),
        (_, value) if G::data().gear.contains(&key) => {
            let before = table
                .get_mut(key)
                .map_or(Value::Array(Vec::new()), Value::take);
            table[key] = [before, value]
                .into_iter()
                .flat_map(crate::entry::gear_list)
                .collect();
        }
        ("initiative_dice", Value::String(dice)) => {
            table[key] = dice
                .to_lowercase()
                .strip_suffix("d6")
                .unwrap_or(&dice)
                .into();
        }
        // One of a kind needs no number.
        ("count", _) if cell.parse() == Ok(1.0_f64) => {}
        (_, value) => patch::set(table, key, &value)?,
    }
    Ok(())
}

/// `Stealth 4`, `Armed Combat: 3` or `Guns d12 + d2`, as a skill and its rating.
fn rated(skill: &str) -> Result<(&str, &str), Refusal> {
    const GAPS: [char; 3] = [' ', ':', '='];
    let is_rating = |rest: &str| {
        rest.strip_prefix(['d', 'D'])
            .unwrap_or(rest)
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let skill = skill.trim();
    match skill
        .match_indices(GAPS)
        .find(|(gap, _)| is_rating(&skill[gap + 1..]))
    {
        Some((gap, _)) => Ok((skill[..gap].trim_end_matches(GAPS), &skill[gap + 1..])),
        None => refuse!("`{skill}` needs a rating after it"),
    }
}

/// A roster with only its header.
pub fn blank<G: Playable>() -> String {
    let wanted = |key: &&String| {
        !key.starts_with("wounds")
            && !["skills", "prone", "tactics", "fearless", "effects", "eyes"]
                .contains(&key.as_str())
    };
    columns::<G>()
        .iter()
        .map(|(key, _)| key)
        .filter(wanted)
        .map(|key| heading(key))
        .collect::<Vec<_>>()
        .join(",")
        + "\n"
}

/// An encounter's people as CSV. Gear is named where the catalog has it just so, and is TOML where not.
pub fn write<G: Playable>(encounter: &Value) -> String {
    let mut encounter = crate::printable_tree(encounter);
    super::leave_barriers(&mut encounter);
    let keys: Vec<String> = columns::<G>()
        .into_iter()
        .map(|(key, _)| key)
        .filter(|key| !key.starts_with("armor."))
        .collect();
    let row = |table: &Value| {
        keys.iter()
            .map(|key| cell::<G>(table, key))
            .collect::<Vec<_>>()
    };
    let rows: Vec<Vec<String>> = encounter["combatant"]
        .as_array()
        .into_iter()
        .flatten()
        .map(row)
        .collect();
    let used: Vec<usize> = (0..keys.len())
        .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [keys.iter().map(|key| heading(key).to_owned()).collect()]
        .iter()
        .chain(&rows)
    {
        writer
            .write_record(used.iter().map(|&column| &row[column]))
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

fn cell<G: Playable>(table: &Value, key: &str) -> String {
    let value = key.split('.').fold(table, |node, key| &node[key]);
    match value {
        Value::Null => String::new(),
        Value::String(text) => to_cell(text.trim().into()),
        Value::Object(skills) if key == "skills" => {
            let others: Map<_, _> = skills
                .clone()
                .into_iter()
                .filter(|(name, _)| G::data().skills.iter().all(|known| known.0 != name))
                .collect();
            if others.is_empty() {
                String::new()
            } else {
                to_toml(&others.into()).to_string()
            }
        }
        _ if G::data().gear.contains(&key) => {
            let named = |item: Value| {
                if catalog_item::<G>(key, item["name"].as_str().unwrap_or("")).as_ref() == Ok(&item)
                {
                    item["name"].clone()
                } else {
                    item
                }
            };
            let items: Vec<Value> = crate::entry::gear_list(value.clone())
                .into_iter()
                .map(named)
                .collect();
            items
                .iter()
                .map(Value::as_str)
                .collect::<Option<Vec<_>>>()
                .map_or_else(
                    || to_toml(&items.clone().into()).to_string(),
                    |names| names.join("; "),
                )
        }
        _ => reader::text(value).unwrap_or_else(|| to_toml(value).to_string()),
    }
}
