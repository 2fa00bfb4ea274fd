//! A roll or a choice that is waiting, for the GM or a player.

use firefight_campaign::Asked;
use maud::{Markup, html};

use crate::controls::labelled;

/// `lead` is what else the form must send to `action`.
pub(crate) fn question(asked: &Asked, action: &str, lead: Markup) -> Markup {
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
            (labelled("Each die's face", html! {
                input #answer name="faces" inputmode="tel" autocomplete="off" data-focus;
            }))
            @if let Some(result) = asked.result {
                (labelled(&format!("Or the {result}"), html! {
                    input #result-given name="result" inputmode="numeric" autocomplete="off";
                }))
            }
            button.primary { "Answer" }
            button name="roll" value="yes" data-alone { "Roll it for me" }
        }
        @if asked.sixes_roll_again {
            p.muted { "Write a 6 that was rolled again as 6+3, or as 9." }
        }
    }
}

/// The usual choice is first and has the focus, so that one tap too many takes that.
fn choice(asked: &Asked) -> Markup {
    let is_usual = |option: &String| asked.usual.as_ref() == Some(option);
    let mut options: Vec<&String> = asked.options.iter().collect();
    options.sort_by_key(|option| !is_usual(option));
    html! {
        div.row {
            @for option in options {
                @let is_usual = is_usual(option);
                button.primary[is_usual] name="choice" value=(option) data-focus[is_usual] {
                    (option)
                }
            }
        }
    }
}
