//! Finding a person, a piece of gear or a table row from what someone typed.

use std::hash::Hasher;

use unicode_normalization::UnicodeNormalization;

use crate::limits::NAME_LENGTH;
use crate::{Defect, Refusal};

/// A name with its case, spacing and accent encoding evened out. Two names that fold alike are one name.
pub fn fold(name: &str) -> String {
    let significant = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-');
    if name.is_ascii() {
        let lower = |c: char| c.to_ascii_lowercase();
        return name.chars().filter(significant).map(lower).collect();
    }
    name.nfkc()
        .filter(significant)
        .flat_map(char::to_lowercase)
        .collect()
}

/// A hash that is the same in every version, for what is stored. It goes on from an `earlier` one if given.
pub fn stable_hash(bytes: &[u8], earlier: Option<u64>) -> u64 {
    let mut hasher = earlier.map_or_else(fnv::FnvHasher::default, fnv::FnvHasher::with_key);
    hasher.write(bytes);
    hasher.finish()
}

pub fn truth(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "x" | "1" => Some(true),
        "false" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// The index of the name that `wanted` is, or else that it alone begins. `g2` begins "Ganger 2".
pub fn find<N: AsRef<str>>(
    what: &str,
    wanted: &str,
    names: impl IntoIterator<Item = N, IntoIter: Clone>,
) -> Result<usize, Refusal> {
    let names = names.into_iter();
    if let Some(index) = names.clone().position(|name| name.as_ref() == wanted) {
        return Ok(index);
    }
    let names: Vec<N> = names.collect();
    let (key, folded): (String, Vec<String>) = (
        fold(wanted),
        names.iter().map(|name| fold(name.as_ref())).collect(),
    );
    if let Some(index) = folded.iter().position(|name| *name == key) {
        return Ok(index);
    }
    let begun: Vec<usize> = (0..names.len())
        .filter(|&index| begins(&key, &folded[index]))
        .collect();
    match begun[..] {
        [only] => Ok(only),
        [] => refuse!("there is no {what} `{wanted}`{}", hint(wanted, &names)),
        _ => refuse!(
            "`{wanted}` could be {}",
            list(begun.iter().map(|&index| &names[index]), "or")
        ),
    }
}

fn begins(prefix: &str, name: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let (stem, name_stem) = (
        prefix.trim_end_matches(is_digit),
        name.trim_end_matches(is_digit),
    );
    let (number, name_number) = (&prefix[stem.len()..], &name[name_stem.len()..]);
    if number.is_empty() {
        return !prefix.is_empty() && name.starts_with(prefix);
    }
    // A number is never cut short: "Ganger 1" does not begin "Ganger 10".
    name.strip_prefix(prefix)
        .is_some_and(|rest| !rest.starts_with(is_digit))
        || (!stem.is_empty() && number == name_number && name_stem.starts_with(stem))
}

/// The end of a message about an unknown name: the nearest valid one, and the rest if they are few.
pub fn hint<N: AsRef<str>>(wanted: &str, names: &[N]) -> String {
    let key: String = fold(wanted).chars().take(NAME_LENGTH).collect();
    let nearness = |name: &N| {
        let name = fold(name.as_ref());
        strsim::normalized_damerau_levenshtein(&key, &name)
            + if name.contains(&key) { 0.5 } else { 0.0 }
    };
    match names
        .iter()
        .rev()
        .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
    {
        None => String::new(),
        Some(best) if names.len() == 1 || names.len() > 10 => {
            format!("; the nearest is `{}`", best.as_ref())
        }
        Some(best) => format!(
            "; the nearest is `{}`, of {}",
            best.as_ref(),
            list(names, "and")
        ),
    }
}

/// "a, b and c", cut short after a dozen.
pub fn list<N: AsRef<str>>(names: impl IntoIterator<Item = N>, joint: &str) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = names
        .into_iter()
        .map(|name| name.as_ref().to_owned())
        .collect();
    if names.len() > MOST + 1 {
        let more = names.split_off(MOST).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// A key as it reads in a sentence.
pub fn spaced(key: &str) -> String {
    key.replace('_', " ")
}

/// "1 die", "2 dice".
pub fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) fn check_distinct<'a>(
    names: impl Iterator<Item = &'a String>,
    path: impl Fn(usize) -> String,
) -> Result<(), Defect> {
    let mut seen = Vec::new();
    for (index, name) in names.enumerate() {
        check_name(name).map_err(|why| Defect::new(path(index), why))?;
        let key = fold(name);
        if seen.contains(&key) {
            return Err(Defect::new(
                path(index),
                format!("`{name}` is a duplicate name"),
            ));
        }
        seen.push(key);
    }
    Ok(())
}

pub fn check_name(name: &str) -> Result<(), Refusal> {
    if name.chars().count() > NAME_LENGTH {
        refuse!("a name has at most {NAME_LENGTH} characters");
    }
    if name.contains(char::is_control)
        || !name.contains(|c: char| !c.is_whitespace() && !matches!(c, '_' | '-'))
    {
        refuse!("{name:?} cannot be a name: it must show something, on one line");
    }
    Ok(())
}

/// The name that `typed` is a letter or two away from.
pub fn slip_for<'a>(typed: &str, mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let is_near = |name: &&str| {
        typed.len().abs_diff(name.len()) <= 4
            && strsim::damerau_levenshtein(typed, &fold(name)) <= 1 + name.len() / 9
    };
    names.find(|name| typed.len() > 2 && is_near(name))
}

/// A sheet may list any skill, but a slip for one that the rules use would silently leave it unskilled.
pub(crate) fn check_skills<'a>(
    listed: impl Iterator<Item = &'a String>,
    usual: &[&'a str],
    of_weapons: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Defect> {
    for skill in listed.filter(|skill| !usual.contains(&skill.as_str())) {
        let (key, known) = (fold(skill), usual.iter().copied().chain(of_weapons.clone()));
        let shortened = || {
            known
                .clone()
                .find(|name| key.len() > 3 && fold(name).starts_with(&key))
        };
        if known.clone().all(|name| fold(name) != key)
            && let Some(meant) = slip_for(&key, known.clone()).or_else(shortened)
        {
            return Err(Defect::new(
                format!("skills.{skill}"),
                format!("there is no skill `{skill}`; the nearest is `{meant}`"),
            ));
        }
    }
    Ok(())
}
