//! A roll or a choice that is waiting, for the GM or a player.

use firefight_campaign::{Answer as Response, Asked};
use firefight_rules::{Refusal, refuse};
use maud::{Markup, html};

use crate::fields::Fields;

/// A roll or a choice, asked in place. `lead` is what else the form must send.
pub(super) fn question(asked: &Asked, action: &str, lead: Markup) -> Markup {
    html! {
        form.question method="post" action=(action) {
            (lead)
            h2 { (asked.text) }
            @if asked.options.is_empty() { (roll(asked)) } @else { (choice(asked)) }
        }
    }
}

/// Faces and a result have a box each, so that neither is ever taken for the other.
fn roll(asked: &Asked) -> Markup {
    html! {
        div.row {
            label {
                span { "Each die's face" }
                input #answer name="word" inputmode="tel" autocomplete="off" data-focus;
            }
            @if let Some(result) = asked.result {
                label {
                    span { "Or the " (result) }
                    input #result-given name="result" inputmode="numeric" autocomplete="off";
                }
            }
            button.primary { "Answer" }
            button name="flag" value="roll" data-alone { "Roll it for me" }
        }
        @if asked.result != Some("total") && !asked.text.contains(": roll ") {
            p.muted { "Write a 6 that was rolled again as 6+3, or as 9." }
        }
    }
}

/// The usual choice comes first and has the focus, so that one tap too many takes it and not the least.
fn choice(asked: &Asked) -> Markup {
    let is_usual = |option: &String| asked.usual.as_ref() == Some(option);
    let mut options: Vec<&String> = asked.options.iter().collect();
    options.sort_by_key(|option| !is_usual(option));
    html! {
        div.row {
            @for option in options {
                button.primary[is_usual(option)] name="word" value=(option) data-focus[is_usual(option)] { (option) }
            }
        }
    }
}

/// What that form sent.
pub(crate) enum Answer {
    Left,
    Faces(String),
    Result(String),
}

impl Answer {
    pub fn of(fields: &Fields) -> Result<Self, Refusal> {
        Ok(
            match (fields.get("flag"), fields.get("word"), fields.get("result")) {
                (Some(_), ..) => Self::Left,
                (_, Some(_), Some(_)) => refuse!("give the faces or what they come to, not both"),
                (_, Some(faces), None) => Self::Faces(faces.into()),
                (_, None, Some(result)) => {
                    Self::Result(format!("={}", result.trim_start_matches('=')))
                }
                (_, None, None) => refuse!("type what you rolled, or have it rolled for you"),
            },
        )
    }

    pub fn response(&self) -> Response {
        match self {
            Self::Left => Response::Rolled,
            Self::Faces(faces) => Response::Faces(faces.clone()),
            Self::Result(result) => Response::FacesOrResult(result.clone()),
        }
    }

    /// As the GM's command.
    pub fn words(self) -> Vec<String> {
        let rest = match self {
            Self::Left => vec!["--roll".into()],
            Self::Faces(faces) => vec!["--faces".into(), "--".into(), faces],
            Self::Result(result) => vec![result],
        };
        [vec!["answer".into()], rest].concat()
    }
}
