//! Labels for keys and for the rows of the rules' tables.

use firefight_rules::names;

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// `skills.armed_combat` as "Armed combat".
pub(crate) fn key_label(key: &str) -> String {
    let last = key.rsplit('.').next().unwrap_or(key);
    capitalised(&last.replace(['_', '-'], " "))
}

/// A row of a table, or a material such as `steel:thin`, as a list shows it.
pub(crate) fn choice_label(choice: &str) -> String {
    // A row is in lower case, so a name such as Mr_Johnson stays as it is.
    let label = |word: &str| {
        if word.contains(char::is_uppercase) {
            word.to_owned()
        } else {
            names::spaced(word).to_string()
        }
    };
    choice.split(':').map(label).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_rows_become_words_and_names_do_not() {
        assert_eq!(key_label("skills.armed_combat"), "Armed combat");
        assert_eq!(choice_label("armor_glass:thin"), "armor glass, thin");
        assert_eq!(choice_label("Mr_Johnson"), "Mr_Johnson");
    }
}
