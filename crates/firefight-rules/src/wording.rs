//! Names and numbers, as a sentence has them.

use unicode_normalization::UnicodeNormalization;

/// No more of a name than this is compared, in looking for the nearest.
const MOST_COMPARED: usize = 100;

/// A name with its case, spacing and accent encoding evened out. Two names that fold alike are one
/// name.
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

/// The end of a message about an unknown name: the nearest valid one, and the rest if they are few.
pub fn hint<N: AsRef<str>>(wanted: &str, names: &[N]) -> String {
    hint_with(wanted, names, |name| format!("`{name}`"))
}

pub(crate) fn hint_with<N: AsRef<str>>(
    wanted: &str,
    names: &[N],
    quoted: impl Fn(&str) -> String,
) -> String {
    let key: String = fold(wanted).chars().take(MOST_COMPARED).collect();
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
            format!("; the nearest is {}", quoted(best.as_ref()))
        }
        Some(best) => format!(
            "; the nearest is {}, of {}",
            quoted(best.as_ref()),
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

/// A row of a table, or a material such as `steel:thin`, as a page says it. Keys are in lower case,
/// so a name such as Mr_Johnson stays as it is.
pub fn plain(name: &str) -> String {
    let is_key = name.starts_with(|first: char| first.is_ascii_lowercase())
        && !name.contains(char::is_uppercase);
    let name = name
        .replace(":thin", ", thin")
        .replace(":reinforced", ", reinforced");
    if is_key { spaced(&name) } else { name }
}
