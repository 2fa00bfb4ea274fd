//! One cell of a roster, as a key of its row's table.

use firefight_rules::names;
use serde_json::Value;

use super::columns::{Column, Role};
use super::sheet::Cell;
use crate::import::error::ImportError;
use crate::setting::SettingData;
use crate::{Error, stat_block, tree};

/// Puts a cell in its row's table, and gives a note if it was not taken as written.
pub(super) fn cell(
    setting: &SettingData,
    table: &mut Value,
    column: &Column,
    cell: &Cell,
) -> Result<Option<String>, Error> {
    let key = column.key.as_str();
    let text = match cell {
        Cell::Text(text) if stat_block::is_plain_text(key) => text,
        Cell::Text(text) => without_zero_fraction(text),
        Cell::NoValue(contents) if key == "notes" => {
            return Ok(Some(format!("left out, since it holds {contents}")));
        }
        Cell::NoValue(contents) => {
            let column = column.heading().into();
            let contents = (**contents).clone();
            return Err(ImportError::CellWithoutValue { column, contents }.into());
        }
    };
    match key {
        "player" if names::truth(text).is_none() => return Ok(Some(player_by_name(table, text))),
        "skills" => other_skills(setting, table, text)?,
        // One of a kind needs no number.
        "count" if text.parse() == Ok(1.0_f64) => {}
        "initiative_dice" => {
            let dice = text.strip_suffix("d6").or(text.strip_suffix("D6"));
            set(table, key, dice.unwrap_or(text))?;
        }
        _ if column.role == Role::Gear => more_gear(table, key, text)?,
        _ => set(table, key, text)?,
    }
    Ok(None)
}

/// A column formatted with decimals has `1.0` or `1,00` for 1. `1,000` is left alone.
fn without_zero_fraction(text: &str) -> &str {
    let mut fractions = [".0", ",0", ".00", ",00"].into_iter();
    let whole = fractions.find_map(|fraction| text.strip_suffix(fraction));
    whole
        .filter(|whole| whole.parse::<i64>().is_ok())
        .unwrap_or(text)
}

/// Many sheets have the player's own name under Player.
fn player_by_name(table: &mut Value, name: &str) -> String {
    let is_npc = ["npc", "gm", "dm", "none"].contains(&names::fold(name).as_str());
    table["player"] = (!is_npc).into();
    let meaning = if is_npc {
        "an NPC"
    } else {
        "a player's character"
    };
    format!("`{name}` is taken to mean {meaning}")
}

fn set(table: &mut Value, key: &str, text: &str) -> Result<(), Error> {
    let value = stat_block::value_for(key, text)?;
    match key.split_once('.') {
        Some(("armor", _)) if table["armor"].is_array() => Err(ImportError::ArmorTwoWays.into()),
        Some(("skills", skill)) if !table["skills"][skill].is_null() => {
            let skill = skill.into();
            Err(ImportError::SkillTwice { skill }.into())
        }
        _ => tree::set(table, key, &value),
    }
}

fn more_gear(table: &mut Value, key: &str, text: &str) -> Result<(), Error> {
    let more = tree::parse_value(text)?;
    if table[key].is_object() {
        return Err(ImportError::ArmorTwoWays.into());
    }
    if key == "armor" && text.contains('/') && text.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(ImportError::ArmorUnclear { text: text.into() }.into());
    }
    let lists = [table[key].take(), more];
    table[key] = lists.into_iter().flat_map(stat_block::gear_list).collect();
    Ok(())
}

fn other_skills(setting: &SettingData, table: &mut Value, text: &str) -> Result<(), Error> {
    match tree::parse_value(text)? {
        Value::String(line) => {
            let mut skills = line.split([',', ';']).filter(|one| !one.trim().is_empty());
            skills.try_for_each(|skill| rated_skill(setting, table, skill.trim()))
        }
        Value::Object(skills) => {
            for (name, rating) in skills {
                table["skills"][name] = rating;
            }
            Ok(())
        }
        _ => Err(ImportError::NotSkills { text: text.into() }.into()),
    }
}

/// `Stealth 4`, `Armed Combat: 3` or `Guns d12 + d2`.
fn rated_skill(setting: &SettingData, table: &mut Value, text: &str) -> Result<(), Error> {
    const GAPS: [char; 3] = [' ', ':', '='];
    let is_rating = |rest: &str| {
        let number = rest.strip_prefix(['d', 'D']).unwrap_or(rest);
        number.starts_with(|c: char| c.is_ascii_digit())
    };
    let mut gaps = text.match_indices(GAPS).map(|(gap, _)| gap);
    let Some(gap) = gaps.find(|gap| is_rating(&text[gap + 1..])) else {
        return Err(ImportError::SkillWithoutRating { skill: text.into() }.into());
    };
    let name = text[..gap].trim_end_matches(GAPS);
    let is_meant = |alias: &&str| names::fold(alias) == names::fold(name);
    let mut known = setting.skills.iter();
    let known = known.find(|skill| skill.aliases.iter().any(is_meant));
    let key = tree::even_key(known.map_or(name, |skill| skill.key));
    set(table, &format!("skills.{key}"), &text[gap + 1..])
}
