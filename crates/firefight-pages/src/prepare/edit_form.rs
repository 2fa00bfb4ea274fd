//! The small forms that each change one thing in a draft.

use firefight_content::draft::EntryName;
use maud::{Markup, html};

use crate::controls::{blank_option, hidden, select, word_options};
use crate::words::key_label;

/// What a form changes: a draft, or one entry of it.
#[derive(Clone, Copy)]
pub(super) struct Editing<'a> {
    pub draft: usize,
    pub entry: Option<&'a EntryName>,
}

impl Editing<'_> {
    fn naming(self, edit: &str) -> Markup {
        html! {
            (hidden("n", self.draft))
            @if let Some(entry) = self.entry {
                (hidden("entry", &entry.name))
                (hidden("namesakes", entry.namesakes))
            }
            (hidden("do", edit))
        }
    }

    /// A form that is sent by its button.
    pub fn form(self, edit: &str, fields: Markup) -> Markup {
        html! { form.row method="post" action="/prepare/edit" { (self.naming(edit)) (fields) } }
    }

    /// A form for one key, which is sent as soon as it is changed.
    pub fn automatic(self, edit: &str, key: &str, control: Markup) -> Markup {
        let is_long = ["name", "side", "notes", "tactics"].contains(&key);
        html! {
            form.long[is_long] method="post" action="/prepare/edit" data-auto {
                (self.naming(edit))
                (hidden("key", key))
                (control)
            }
        }
    }

    pub fn text(self, key: &str, value: &str) -> Markup {
        self.labelled(
            key,
            html! { input name="value" value=(value) autocomplete="off"; },
        )
    }

    /// The first of the choices is what leaving the key out means.
    pub fn choice(self, key: &str, value: &str, choices: &[String]) -> Markup {
        let Some((usual, others)) = choices.split_first() else {
            return self.text(key, value);
        };
        let options = html! { (blank_option(usual)) (word_options(others, value)) };
        self.labelled(key, select("value", options))
    }

    pub fn flag(self, key: &str, is_set: bool) -> Markup {
        self.automatic(
            "set",
            key,
            html! {
                label.check {
                    input type="checkbox" name="value" value="true" checked[is_set];
                    (key_label(key))
                }
            },
        )
    }

    fn labelled(self, key: &str, control: Markup) -> Markup {
        self.automatic(
            "set",
            key,
            crate::controls::labelled(&key_label(key), control),
        )
    }
}
