//! One combatant's stat block, with the GM's controls.

use firefight_campaign::{ActionOrder, AskedChoices, FightOrder, Figure, Group, Portrait};
use firefight_content::System;
use firefight_rules::form::Selection;
use maud::{Markup, Render, html};

use super::deeds::{FirstAid, Reloads, action_buttons};
use crate::card;
use crate::controls::{
    about, button, checkbox, hidden, labelled, option, order_form, row_options, select,
};
use crate::fields::OrderForm;
use crate::words::key_label;

const COVER: &str = "cover";

pub struct PersonMenu {
    pub system: System,
    pub who: Portrait,
    /// Out of turn, these are only the reactions, such as a dodge.
    pub actions: Vec<ActionOrder>,
    pub reloads: Reloads,
    /// The fight has ended, and they are dying.
    pub can_settle: bool,
    pub cover: Selection,
    pub first_aid: Option<FirstAid>,
}

impl Render for PersonMenu {
    fn render(&self) -> Markup {
        html! {
            (card::stat_block(&self.who))
            (self.deeds())
            div #their-seat .row { (self.dice()) (self.presence()) }
            div.forms { (self.cover()) (self.name()) }
            (self.any_figure())
            (self.damage())
            @if let Some(first_aid) = &self.first_aid { (first_aid) }
        }
    }
}

impl PersonMenu {
    fn deeds(&self) -> Markup {
        let settle = FightOrder::Settle {
            who: Some(self.who.id),
        };
        html! {
            div #their-deeds .row data-as-shown {
                (action_buttons(self.who.id, &self.actions))
                (self.reloads)
                @if self.can_settle { (button(settle, "Settle their fate")) }
            }
        }
    }

    fn dice(&self) -> Markup {
        let who = Group::One(self.who.id);
        let ask = |everything: bool| FightOrder::Ask {
            who,
            choices: AskedChoices {
                defense: everything,
                dice: everything,
                luck: everything,
            },
        };
        html! {
            @if self.who.own_dice {
                (button(FightOrder::Dice { who, own: false }, "The program rolls"))
                (button(ask(false), "Ask only for rolls"))
                (button(ask(true), "Ask for choices too"))
            } @else {
                (button(FightOrder::Dice { who, own: true }, "Rolls own dice"))
            }
        }
    }

    fn presence(&self) -> Markup {
        let who = self.who.id;
        html! {
            @if self.who.hidden {
                (button(FightOrder::Reveal { who }, "Reveal"))
            } @else {
                (button(FightOrder::Hide { who }, "Hide"))
            }
            div data-closes { (button(FightOrder::Remove { who }, "Remove")) }
        }
    }

    fn cover(&self) -> Markup {
        let choices = row_options(&self.cover.choices, &self.cover.now);
        self.one_figure(COVER, select("value", choices), "Set cover")
    }

    fn name(&self) -> Markup {
        let control = html! {
            input name="value" value=(self.who.name) required autocomplete="off";
        };
        self.one_figure("name", control, "Rename")
    }

    fn one_figure(&self, key: &str, control: Markup, verb: &str) -> Markup {
        order_form(
            OrderForm::SetFigure,
            html! {
                (about(self.who.id))
                (hidden("key", key))
                (labelled(&key_label(key), control))
                button { (verb) }
            },
        )
    }

    fn any_figure(&self) -> Markup {
        order_form(
            OrderForm::SetFigure,
            html! {
                (about(self.who.id))
                (labelled("Figure", select("key", figures(self.system))))
                (labelled("Value", html! {
                    input.short name="value" required placeholder="e.g. 3 or +1" autocomplete="off";
                }))
                button { "Set" }
            },
        )
    }

    fn damage(&self) -> Markup {
        let example = self.system.setting().example_damage;
        order_form(
            OrderForm::Damage,
            html! {
                (about(self.who.id))
                (labelled("Fall or fire", html! {
                    input.short name="damage" required placeholder={ "e.g. " (example) };
                }))
                (checkbox("resist", "Resisted", true))
                button { "Deal damage" }
            },
        )
    }
}

/// All that can be set on someone, but for what has a control of its own.
fn figures(system: System) -> Markup {
    let setting = system.setting();
    let conditions = Figure::keys_in_a_fight(system).filter(|&key| key != COVER);
    let skills = setting
        .skills
        .iter()
        .map(|skill| format!("skills.{}", skill.key));
    html! {
        (figure_group("In this fight", conditions))
        (figure_group("Attributes", setting.attributes.iter().map(|attribute| attribute.key)))
        (figure_group("Skills", skills))
        (figure_group("Other", ["side", "notes"]))
    }
}

fn figure_group(title: &str, keys: impl IntoIterator<Item: AsRef<str>>) -> Markup {
    html! {
        optgroup label=(title) {
            @for key in keys { (option(key.as_ref(), &key_label(key.as_ref()), false)) }
        }
    }
}
