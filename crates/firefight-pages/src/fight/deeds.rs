//! Buttons for what people can do besides attack. Each is there only while the rules allow it.

use firefight_campaign::{ActionOrder, FightOrder};
use firefight_rules::Id;
use maud::{Markup, Render, html};

use crate::controls::{about, button, giving, labelled, option, order_form, select, suggestions};
use crate::fields::OrderForm;
use crate::frame::reusable;

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub id: Id,
    pub name: String,
}

pub(super) fn people_options(people: &[Named]) -> Markup {
    html! { @for who in people { (option(who.id.index(), &who.name, false)) } }
}

/// What else whoever is up can do.
pub struct Deeds {
    pub reloads: Reloads,
    /// Those who may take a held action now.
    pub holding: Vec<Named>,
    /// Friends within reach who are down.
    pub patients: Vec<Named>,
    /// There are none once the fight is decided.
    pub actions: Option<Vec<ActionOrder>>,
    pub foes: Vec<String>,
}

impl Render for Deeds {
    fn render(&self) -> Markup {
        let Named { id: who, name } = &self.reloads.who;
        html! {
            section #deeds .panel.row aria-label={ "Other actions for " (name) } {
                @for holder in &self.holding { (held_action(holder)) }
                (self.reloads)
                @for patient in &self.patients { (urgent_aid(*who, patient)) }
                @if let Some(actions) = &self.actions {
                    (action_buttons(*who, actions))
                    (button(FightOrder::Auto, "By tactics"))
                }
                (movement(*who))
                (reusable(suggestions("people", &self.foes)))
            }
        }
    }
}

fn held_action(holder: &Named) -> Markup {
    let order = FightOrder::TakeHeldAction { who: holder.id };
    giving(
        order,
        html! { button.primary { (holder.name) " acts now" } },
    )
}

fn urgent_aid(medic: Id, patient: &Named) -> Markup {
    let order = FightOrder::Act {
        who: medic,
        action: ActionOrder::FirstAid {
            patient: patient.id,
        },
    };
    button(order, &format!("First aid for {}", patient.name))
}

fn movement(who: Id) -> Markup {
    order_form(
        OrderForm::Move,
        html! {
            (about(who))
            input.short name="to" list="people" placeholder="place or name" autocomplete="off"
                required aria-label="A position, or someone to close with";
            button { "Move" }
        },
    )
}

pub(super) fn action_buttons(who: Id, actions: &[ActionOrder]) -> Markup {
    html! { @for action in actions { (action_button(who, action.clone())) } }
}

fn action_button(who: Id, action: ActionOrder) -> Markup {
    let label = match &action {
        ActionOrder::Aim => "Aim",
        ActionOrder::Hold => "Hold",
        ActionOrder::DropProne => "Drop prone",
        ActionOrder::Duck => "Duck",
        ActionOrder::Stand => "Stand",
        ActionOrder::Dodge => "Dodge",
        ActionOrder::Block => "Block",
        ActionOrder::AllOutAttack => "All-out attack",
        ActionOrder::AllOutDefense => "All-out defense",
        ActionOrder::Other => "Other action",
        ActionOrder::Declare { count } => &format!("Declare {count}"),
        ActionOrder::MoveTo { .. } | ActionOrder::MoveToward { .. } => "Move",
        ActionOrder::Reload { weapon } => &format!("Reload {weapon}"),
        ActionOrder::Ready { weapon } => &format!("Ready {weapon}"),
        ActionOrder::FirstAid { .. } => "First aid",
    };
    let label = label.to_owned();
    button(FightOrder::Act { who, action }, &label)
}

/// The weapons that someone has fired, and may now reload.
pub struct Reloads {
    pub who: Named,
    pub weapons: Vec<String>,
}

impl Render for Reloads {
    fn render(&self) -> Markup {
        html! {
            @for weapon in self.weapons.iter().cloned() {
                (action_button(self.who.id, ActionOrder::Reload { weapon }))
            }
        }
    }
}

/// First aid for any of some people, by anyone who could give it.
pub struct FirstAid {
    pub patients: Vec<Named>,
    pub medics: Vec<Named>,
}

impl Render for FirstAid {
    fn render(&self) -> Markup {
        order_form(
            OrderForm::FirstAid,
            html! {
                (labelled("First aid for", select("patient", people_options(&self.patients))))
                (labelled("By", select("who", people_options(&self.medics))))
                button { "Give first aid" }
            },
        )
    }
}
