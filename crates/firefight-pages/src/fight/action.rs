//! The middle of the GM's screen: the attack form, or whatever stands in its place.

use firefight_campaign::{FightOrder, Order, Waiting};
use maud::{Markup, Render, html};

use super::aftermath::Aftermath;
use super::attack_form::{AttackForm, Purpose, amend_button};
use crate::controls::{button, form_kind};
use crate::fields::OrderForm;
use crate::log;
use crate::question::question;

/// `amendable` is the entry of an attack that can be amended.
pub enum ActionPanel {
    /// Nobody is left to attack.
    Empty,
    Attack(Box<AttackForm>),
    Asking {
        waiting: Box<Waiting>,
        amendable: Option<i64>,
    },
    /// Only one side is standing, and the fight has not been ended.
    Decided {
        outcome: String,
        amendable: Option<i64>,
    },
    Ended(Aftermath),
}

impl Render for ActionPanel {
    fn render(&self) -> Markup {
        let label = match self {
            Self::Attack(form) if matches!(form.purpose, Purpose::Amend { .. }) => {
                "Amend the attack"
            }
            _ => "Attack",
        };
        html! {
            section #action .panel aria-label=(label) {
                @match self {
                    Self::Empty => {},
                    Self::Attack(form) => (form),
                    Self::Asking { waiting, amendable } => (asking(waiting, *amendable)),
                    Self::Decided { outcome, amendable } => (decided(outcome, *amendable)),
                    Self::Ended(aftermath) => (aftermath),
                }
            }
        }
    }
}

fn asking(waiting: &Waiting, amendable: Option<i64>) -> Markup {
    html! {
        div id={ "question-" (waiting.answered) } {
            (question(&waiting.asked, "/order", form_kind(OrderForm::Answer)))
        }
        div.row {
            (button(Order::Cancel, "Cancel this action"))
            @if let Some(entry) = amendable { (amend_button(entry, None, "Amend this attack")) }
        }
        div.pending { (log::lines(&waiting.working)) }
    }
}

fn decided(outcome: &str, amendable: Option<i64>) -> Markup {
    html! {
        div.outcome role="status" { b { (outcome) } (button(FightOrder::End, "End the fight")) }
        p.muted { "Once it has ended, everyone can reload, give first aid and rest." }
        @if let Some(entry) = amendable { (amend_button(entry, None, "Amend the last attack")) }
    }
}
