//! The attack form's fields. One that is left blank shows the value that the attack will use, and
//! under it where that comes from.

use firefight_rules::form::Field;
use firefight_rules::options::{DISTANCE, ROUNDS, WEAPON};
use firefight_rules::{OptKind, Options};
use maud::{Markup, html};

use crate::controls::{blank_option, name_options, row_options};
use crate::fields::option_field;
use crate::words::choice_label;

pub(super) struct OptionFields<'a> {
    pub stated: &'a Options,
    pub unit: &'static str,
}

/// What a blank field stands for.
struct Blank {
    value: String,
    source: Option<String>,
}

impl Blank {
    fn of(field: &Field) -> Self {
        match &field.usual {
            // Someone who makes their own choices is asked, and the odds assume the usual one.
            Some(usual) if usual.chooser.is_some() => Self {
                value: "ask them".into(),
                source: Some(format!("odds assume {}", usual.value)),
            },
            Some(usual) => Self {
                value: usual.value.clone(),
                source: Some(usual.source.clone()),
            },
            None => Self {
                value: "0".into(),
                source: None,
            },
        }
    }
}

impl OptionFields<'_> {
    pub fn all(&self, fields: &[&Field]) -> Markup {
        html! { @for field in fields { (self.one(field)) } }
    }

    fn one(&self, field: &Field) -> Markup {
        let option = field.option;
        let id = format!("field-{}", option.name);
        if option.kind == OptKind::Flag {
            self.flag(field, &id)
        } else if [WEAPON.name, ROUNDS.name].contains(&option.name) && !field.choices.is_empty() {
            self.plain_choice(field, &id)
        } else {
            self.with_usual_value(field, &id)
        }
    }

    fn flag(&self, field: &Field, id: &str) -> Markup {
        let option = field.option;
        html! {
            label.check id=(id) title=(option.help) {
                input type="checkbox" name=(option_field(option.name)) value="yes"
                    checked[self.stated.flag(option)];
                (option.label)
            }
        }
    }

    /// A list that always has a value of its own.
    fn plain_choice(&self, field: &Field, id: &str) -> Markup {
        let option = field.option;
        let blank = Blank::of(field);
        let chosen = self.stated.text(option).unwrap_or(&blank.value);
        html! {
            label id=(id) {
                span { (option.label) }
                select name=(option_field(option.name)) { (name_options(&field.choices, chosen)) }
            }
        }
    }

    fn with_usual_value(&self, field: &Field, id: &str) -> Markup {
        let option = field.option;
        let stated = self.stated.text(option);
        let blank = Blank::of(field);
        html! {
            label.stated[stated.is_some()] id=(id) {
                span {
                    (option.label)
                    @if option.name == DISTANCE.name { " (" (self.unit) ")" }
                }
                (control(field, stated, &blank.value))
                @match (&blank.source, stated) {
                    (Some(_), Some(_)) => small { "in place of " (choice_label(&blank.value)) },
                    (Some(source), None) => small { (source) },
                    (None, _) => {},
                }
            }
        }
    }
}

fn control(field: &Field, stated: Option<&str>, blank: &str) -> Markup {
    let name = option_field(field.option.name);
    let help = field.option.help;
    match field.option.kind {
        _ if !field.choices.is_empty() => html! {
            select.usual[stated.is_none()] name=(name) {
                optgroup label="As things stand" { (blank_option(&choice_label(blank))) }
                optgroup label="For this attack" {
                    (row_options(&field.choices, stated.unwrap_or("")))
                }
            }
        },
        OptKind::Number(least, most) => html! {
            input type="number" name=(name) value=[stated] placeholder=(blank)
                min=(least) max=(most) title=(help);
        },
        _ => html! {
            input name=(name) value=[stated] placeholder=(blank) autocomplete="off" title=(help);
        },
    }
}
