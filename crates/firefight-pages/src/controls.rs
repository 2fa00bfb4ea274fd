//! Buttons, fields and lists that many pages use.

use firefight_campaign::Order;
use firefight_rules::{Id, names};
use maud::{Markup, Render, html};

use crate::fields::{OrderForm, address};
use crate::words::choice_label;

pub(crate) fn hidden(name: &str, value: impl Render) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// The field that says whom a form is about.
pub(crate) fn about(who: Id) -> Markup {
    hidden("who", who.index())
}

pub(crate) fn form_kind(form: OrderForm) -> Markup {
    hidden(OrderForm::FIELD, form.name())
}

/// A form that makes an order of its `fields`.
pub(crate) fn order_form(form: OrderForm, fields: Markup) -> Markup {
    html! { form.row method="post" action="/order" { (form_kind(form)) (fields) } }
}

/// A form whose `button` gives this order.
pub(crate) fn giving(order: impl Into<Order>, button: Markup) -> Markup {
    let order = serde_json::to_string(&order.into()).expect("an order is plain data");
    html! { form.row method="post" action="/order" { (hidden("order", order)) (button) } }
}

pub(crate) fn button(order: impl Into<Order>, label: &str) -> Markup {
    giving(order, html! { button { (label) } })
}

pub(crate) fn labelled(label: &str, control: Markup) -> Markup {
    html! { label { span { (label) } (control) } }
}

pub(crate) fn checkbox(name: &str, label: &str, is_checked: bool) -> Markup {
    html! {
        label.check { input type="checkbox" name=(name) value="yes" checked[is_checked]; (label) }
    }
}

pub(crate) fn select(name: &str, options: Markup) -> Markup {
    html! { select name=(name) { (options) } }
}

pub(crate) fn option(value: impl Render, label: &str, is_chosen: bool) -> Markup {
    html! { option value=(value) selected[is_chosen] { (label) } }
}

/// A first option, for when nothing is chosen.
pub(crate) fn blank_option(label: &str) -> Markup {
    option("", label, false)
}

fn options_shown_as(
    all: impl IntoIterator<Item: AsRef<str>>,
    chosen: &str,
    label: fn(&str) -> String,
) -> Markup {
    html! {
        @for name in all {
            @let name = name.as_ref();
            (option(name, &label(name), name == chosen))
        }
    }
}

/// The options of a select, for names that are shown as they were written.
pub(crate) fn name_options(all: impl IntoIterator<Item: AsRef<str>>, chosen: &str) -> Markup {
    options_shown_as(all, chosen, str::to_owned)
}

/// The options of a select, for words that a file would join with underscores.
pub(crate) fn word_options(all: impl IntoIterator<Item: AsRef<str>>, chosen: &str) -> Markup {
    options_shown_as(all, chosen, |word| names::spaced(word).to_string())
}

/// The options of a select, for rows of the rules' tables.
pub(crate) fn row_options(all: &[String], chosen: &str) -> Markup {
    options_shown_as(all, chosen, choice_label)
}

/// What a text box with `list=id` offers.
pub(crate) fn suggestions(id: &str, all: impl IntoIterator<Item: Render>) -> Markup {
    html! { datalist id=(id) { @for value in all { option value=(value) {} } } }
}

pub(crate) fn link(path: &str, query: &[(&str, &str)], label: &str) -> Markup {
    html! { a href=(address(path, query)) { (label) } }
}

/// A link to one of the campaign's own files.
pub(crate) fn download(file: &str, label: &str) -> Markup {
    link("/download", &[("file", file)], label)
}
