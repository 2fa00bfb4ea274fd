//! Finding a person, a piece of gear or a table row from what someone typed.

use std::hash::Hasher;

pub use firefight_dice::counted;

use crate::limits::NAME_LENGTH;
pub use crate::wording::{fold, hint, list, plain, spaced};
use crate::{Defect, Refusal};

/// A hash that is the same in every version, for what is stored. It goes on from an `earlier` one
/// if given.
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
    what: &'static str,
    wanted: &str,
    names: impl IntoIterator<Item = N, IntoIter: Clone>,
) -> Result<usize, Refusal> {
    let names = names.into_iter();
    if let Some(index) = names.clone().position(|name| name.as_ref() == wanted) {
        return Ok(index);
    }
    let names: Vec<N> = names.collect();
    let key = fold(wanted);
    let folded: Vec<String> = names.iter().map(|name| fold(name.as_ref())).collect();
    if let Some(index) = folded.iter().position(|name| *name == key) {
        return Ok(index);
    }
    let begun: Vec<usize> = (0..names.len())
        .filter(|&index| begins(&key, &folded[index]))
        .collect();
    match begun[..] {
        [only] => Ok(only),
        [] => Err(unknown(what, wanted, &names)),
        _ => Err(Refusal::Ambiguous {
            wanted: wanted.into(),
            matches: begun
                .iter()
                .map(|&index| names[index].as_ref().into())
                .collect(),
        }),
    }
}

pub(crate) fn unknown(
    what: &'static str,
    wanted: &str,
    known: impl IntoIterator<Item: AsRef<str>>,
) -> Refusal {
    let known = known.into_iter().map(|name| name.as_ref().into()).collect();
    Refusal::Unknown {
        what,
        wanted: wanted.into(),
        known,
    }
}

fn begins(prefix: &str, name: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let (stem, number) = prefix.split_at(prefix.trim_end_matches(is_digit).len());
    let (name_stem, name_number) = name.split_at(name.trim_end_matches(is_digit).len());
    if number.is_empty() {
        return !prefix.is_empty() && name.starts_with(prefix);
    }
    // A number is never cut short: "Ganger 1" does not begin "Ganger 10".
    name.strip_prefix(prefix)
        .is_some_and(|rest| !rest.starts_with(is_digit))
        || (!stem.is_empty() && number == name_number && name_stem.starts_with(stem))
}

/// "pistol" will do for the only Heavy Pistol.
pub(crate) fn find_by_last_word(wanted: &str, names: &[&str]) -> Option<usize> {
    let last_words: Vec<&str> = names
        .iter()
        .map(|name| name.rsplit(' ').next().unwrap_or(name))
        .collect();
    let found = find("", wanted, &last_words).ok()?;
    (last_words
        .iter()
        .filter(|&&word| word == last_words[found])
        .count()
        == 1)
        .then_some(found)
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
        return Err(Refusal::NameTooLong { most: NAME_LENGTH });
    }
    if name.contains(char::is_control)
        || !name.contains(|c: char| !c.is_whitespace() && !matches!(c, '_' | '-'))
    {
        return Err(Refusal::BlankName { name: name.into() });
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

/// A sheet may list any skill, but a slip for one that the rules use would silently leave it
/// unskilled.
pub(crate) fn check_skills<'a>(
    listed: impl Iterator<Item = &'a String>,
    usual: &[&'a str],
    of_weapons: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Defect> {
    for skill in listed.filter(|skill| !usual.contains(&skill.as_str())) {
        let key = fold(skill);
        let known = usual.iter().copied().chain(of_weapons.clone());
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
