//! A roll or a choice that is waiting, for the GM or a player.

use firefight_campaign::Asked;
use maud::{Markup, html};

/// A roll or a choice, asked in place. `lead` is what else the form must send.
pub(super) fn question(asked: &Asked, action: &str, lead: Markup) -> Markup {
    html! {
        form.question method="post" action=(action) {
            (lead)
            h2 { label for="answer" { (asked.text) } }
            @if asked.options.is_empty() {
                p.muted { (asked.hint) }
                div.row {
                    input #answer name="word" inputmode="tel" autocomplete="off" data-focus;
                    button.primary { "Answer" }
                    button name="flag" value="roll" data-alone { "Roll it for me" }
                }
            } @else {
                div.row { @for (index, option) in asked.options.iter().enumerate() { button.primary name="word" value=(option) data-focus[index == 0] { (option) } } }
            }
        }
    }
}
