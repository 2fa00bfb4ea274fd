//! The words of commands and files, as a page says them.

use firefight_rules::{Line, LineKind, names};

/// Options whose own names would not do as labels.
const OPTION_LABELS: [(&str, &str); 12] = [
    ("attacker", "Attacker is"),
    ("target", "Target is"),
    ("defender", "Spell defense by"),
    ("spell-force", "Force"),
    ("defense-modifier", "Defense modifier"),
    ("bonus-defense-dice", "Bonus to defend"),
    ("bonus-resist-dice", "Bonus to resist"),
    ("bonus-drain-dice", "Bonus on Drain"),
    ("friends", "Friends in melee"),
    ("engaged", "Foes in melee"),
    ("sustained", "Spells sustained"),
    ("only", "Only those named"),
];

/// What a terminal is told, and how a page says the same. `*` stands for the rest of what is in backticks.
const PHRASES: &[(&str, &str)] = &[
    (
        "`amend --actions *` puts the penalty on the last attack",
        "amend the last attack, and give it more Actions",
    ),
    (
        "use `amend --actions *`",
        "amend the last attack, and give it more Actions",
    ),
    (
        "change the order with `set *`",
        "change their initiative from their card's menu",
    ),
    ("use `set NAME cover *`", "set cover from a card's menu"),
    (
        "attack with --defense unaware",
        "set the attack's Defense to unaware",
    ),
    (
        "The rule spray_hits = \"per_ten\" changes that",
        "The Rules page can change that",
    ),
    (
        "use `next` first, or `auto` to play them",
        "press Next first, or By tactics to play them",
    ),
    ("use `next`", "press Next"),
    ("`answer` it, or `cancel`", "answer it, or cancel"),
    (
        "`undo` that, or `start` another",
        "undo that, or start another",
    ),
    ("`undo` back", "undo back"),
    ("`end` it", "end it"),
    ("`end` the fight", "end the fight"),
    ("`settle` rolls", "“Settle their fate” rolls"),
    ("`undo` keeps", "Undo keeps"),
    (
        "`add *`, and `settle`",
        "bring them in from Scene and arrivals, and settle their fate",
    ),
    (
        "name a sorcerer with --defender",
        "choose a sorcerer to give it",
    ),
    ("'s skills.", "'s "),
    ("sets rules.", "sets the rule "),
];

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The label of an attack option's field.
pub(super) fn option_label(name: &str) -> String {
    let listed = OPTION_LABELS.iter().find(|label| label.0 == name);
    listed.map_or_else(|| super::parts::label(name), |label| label.1.into())
}

/// A refusal or a remark, with no flag, backtick or key's name left in it.
pub(crate) fn in_plain_words(text: &str) -> String {
    let mut text = PHRASES
        .iter()
        .fold(plain_materials(text), |text, (typed, plain)| {
            reworded(&text, typed, plain)
        });
    while text.matches('`').count() > 1 {
        text = text.replacen('`', "“", 1).replacen('`', "”", 1);
    }
    text.split_inclusive(' ')
        .map(|part| {
            if is_path(part) {
                part.into()
            } else {
                plain_words(part)
            }
        })
        .collect()
}

fn plain_materials(text: &str) -> String {
    text.replace(":thin", ", thin")
        .replace(":reinforced", ", reinforced")
}

/// A file's name is the user's own, whatever it looks like.
fn is_path(text: &str) -> bool {
    let has_extension = text
        .split('.')
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    has_extension || text.contains(['/', '\\'])
}

fn plain_words(text: &str) -> String {
    let is_break = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-');
    let plain = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        plain_word(word) + &piece[word.len()..]
    };
    text.split_inclusive(is_break).map(plain).collect()
}

/// The log's lines. Only its remarks ever quote a command.
pub(super) fn in_plain_lines(lines: &[Line]) -> Vec<Line> {
    let plain = |line: &Line| match line.text.split_once(": ") {
        _ if line.kind != LineKind::Note => plain_materials(&line.text),
        Some(("Undone" | "Redone", _)) => in_plain_words(
            &line
                .text
                .replace(" -- ", " ")
                .replace(" --", ", ")
                .replace("=yes", "")
                .replace('"', ""),
        ),
        _ => in_plain_words(&line.text),
    };
    lines
        .iter()
        .map(|line| Line {
            text: plain(line),
            ..line.clone()
        })
        .collect()
}

fn reworded(text: &str, typed: &str, plain: &str) -> String {
    let Some((opening, closing)) = typed.split_once('*') else {
        return text.replace(typed, plain);
    };
    let around = text
        .split_once(opening)
        .and_then(|(before, rest)| Some((before, rest.split_once(closing)?.1)));
    around.map_or_else(
        || text.into(),
        |(before, after)| format!("{before}{plain}{after}"),
    )
}

/// Flags and keys are in lower case, so a name such as Mr_Johnson stays as it is.
fn plain_word(word: &str) -> String {
    let is_key = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '_' | '-'))
    };
    match word.strip_prefix("--") {
        Some(flag) if is_key(flag) => format!("“{}”", option_label(flag)),
        _ if is_key(word) => names::spaced(word),
        _ => word.into(),
    }
}

/// A row of a table, or a material such as `steel:thin`, as a list shows it.
pub(super) fn choice_label(choice: &str) -> String {
    choice
        .split(':')
        .map(plain_word)
        .collect::<Vec<_>>()
        .join(", ")
}

#[cfg(test)]
mod tests {
    use super::in_plain_words;

    #[test]
    fn flags_backticks_and_keys_are_put_into_words() {
        for (refusal, plain) in [
            (
                "--defense-dice: 9 is past the 4 dodge dice",
                "“Defense dice”: 9 is past the 4 dodge dice",
            ),
            (
                "--attacker does not apply to the Sword.",
                "“Attacker is” does not apply to the Sword.",
            ),
            ("nobody is up: use `next`", "nobody is up: press Next"),
            (
                "there is no cover `x`; the nearest is `near_total`",
                "there is no cover “x”; the nearest is “near total”",
            ),
            (
                "Juno has no more: `amend --actions 2` puts the penalty on the last attack.",
                "Juno has no more: amend the last attack, and give it more Actions.",
            ),
            (
                "The GM sets Juno's plot_points to -3.",
                "The GM sets Juno's plot points to -3.",
            ),
        ] {
            assert_eq!(in_plain_words(refusal), plain);
        }
    }

    #[test]
    fn names_and_figures_stay_as_they_are() {
        for text in [
            "Mr_Johnson is 12 m away -- too far",
            "Jean-Luc's single-shot is at -2",
            "Renée`s",
            "my_gang.toml: /tmp/a_b",
            "",
        ] {
            assert_eq!(in_plain_words(text), text);
        }
    }
}
