//! Arrivals, the scene, and how the table plays.

use firefight_campaign::{FightOrder, Group, SceneControls};
use firefight_content::System;
use firefight_content::party::MemberId;
use firefight_rules::form::Selection;
use maud::{Markup, Render, html};

use super::deeds::{Named, people_options};
use crate::controls::{
    blank_option, button, checkbox, download, labelled, name_options, option, order_form,
    row_options, select,
};
use crate::fields::OrderForm;

pub struct SceneMenu {
    pub system: System,
    pub has_ended: bool,
    pub scene: SceneControls,
    pub sides: Vec<String>,
    /// The first NPC's side, which arrivals join unless the GM says otherwise.
    pub npc_side: Option<String>,
    /// The living members of the party who have not been in this fight.
    pub absent: Vec<AbsentMember>,
    pub gone: Vec<Named>,
}

pub struct AbsentMember {
    pub id: MemberId,
    pub name: String,
}

impl Render for SceneMenu {
    fn render(&self) -> Markup {
        html! {
            h2 { "Arrivals" }
            (self.newcomers())
            div.forms { (self.absent_members()) (self.those_who_left()) }
            h2 { "Scene" }
            div.forms {
                (selection(OrderForm::SetLight, "Light", &self.scene.light, "Set light"))
                (selection(OrderForm::SetAir, "Air", &self.scene.air, "Set air"))
            }
            // The game that has barriers also has surprise.
            @if !self.scene.materials.is_empty() {
                (self.barrier())
                @if !self.has_ended { (self.surprise()) }
            }
            h2 { "Table" }
            (self.table())
            (note())
            p.row {
                a href="/cards" { "Print stat cards" }
                (download("fight.toml", "Download as it stands"))
            }
            (keys())
        }
    }
}

/// A form of one list, and the button that sends it.
fn one_choice(form: OrderForm, label: &str, control: Markup, verb: &str) -> Markup {
    order_form(form, html! { (labelled(label, control)) button { (verb) } })
}

fn selection(form: OrderForm, label: &str, selection: &Selection, verb: &str) -> Markup {
    let choices = row_options(&selection.choices, &selection.now);
    one_choice(form, label, select("value", choices), verb)
}

impl SceneMenu {
    fn newcomers(&self) -> Markup {
        let templates = name_options(self.system.setting().template_names(), "");
        order_form(
            OrderForm::AddFromTemplate,
            html! {
                (labelled("How many", html! {
                    input.tiny type="number" name="count" min="1" placeholder="1";
                }))
                (labelled("Template", select("template", templates)))
                (labelled("Name", html! {
                    input.short name="name" placeholder="optional" autocomplete="off";
                }))
                (labelled("Side", select("side", html! {
                    @if self.npc_side.is_none() { (blank_option("a new one")) }
                    (name_options(&self.sides, self.npc_side.as_deref().unwrap_or("")))
                })))
                (labelled(&format!("Position ({})", self.system.unit()), html! {
                    input.short type="number" name="position" placeholder="with side";
                }))
                (checkbox("hidden", "Hidden", false))
                button.primary { "Add" }
            },
        )
    }

    fn absent_members(&self) -> Markup {
        if self.absent.is_empty() {
            return html! {};
        }
        let members = select(
            "member",
            html! {
                @for member in &self.absent { (option(member.id.0, &member.name, false)) }
            },
        );
        one_choice(OrderForm::AddMember, "From the party", members, "Bring in")
    }

    fn those_who_left(&self) -> Markup {
        if self.gone.is_empty() {
            return html! {};
        }
        let people = select("who", people_options(&self.gone));
        one_choice(OrderForm::BringBack, "Left the fight", people, "Bring back")
    }

    fn barrier(&self) -> Markup {
        order_form(
            OrderForm::Barrier,
            html! {
                (labelled("Barrier", html! {
                    input.short name="name" required placeholder="its name";
                }))
                (labelled("Material", select("material", row_options(&self.scene.materials, ""))))
                button { "Put it up" }
            },
        )
    }

    fn surprise(&self) -> Markup {
        let sides = html! { (blank_option("nobody")) (name_options(&self.sides, "")) };
        one_choice(
            OrderForm::Surprise,
            "Lying in wait",
            select("side", sides),
            "Roll surprise",
        )
    }

    fn table(&self) -> Markup {
        let who = Group::Players;
        html! {
            div.row {
                (button(FightOrder::Dice { who, own: true }, "Players roll their own dice"))
                (button(FightOrder::Dice { who, own: false }, "The program rolls"))
                @if !self.has_ended {
                    div data-closes { (button(FightOrder::End, "End the fight")) }
                }
            }
        }
    }
}

fn note() -> Markup {
    order_form(
        OrderForm::Note,
        html! {
            (labelled("Note for the log", html! { input name="text" required; }))
            (checkbox("secret", "Secret", false))
            button { "Add note" }
        },
    )
}

fn keys() -> Markup {
    html! {
        p.muted {
            "Keys: A attack, M amend, N next, P play the NPCs, U undo, R redo, "
            "[ and ] change target, / command bar. In the bar, Tab completes and ↑ recalls."
        }
    }
}
