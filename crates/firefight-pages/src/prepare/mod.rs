//! Building an encounter in forms, with its difficulty shown as it changes.

mod difficulty;
mod edit_form;
mod editor;
mod entry;

use firefight_content::draft::DraftView;
use firefight_content::{Sample, System};
use maud::{Markup, Render, html};

pub use self::difficulty::{Difficulty, DifficultyPanel};
use self::editor::Editor;
use crate::controls::{hidden, link};
use crate::fields::address;
use crate::frame::{Place, current_page, gm_page};
use crate::words::capitalised;

pub struct PreparePage {
    pub revision: i64,
    /// Oldest first.
    pub drafts: Vec<DraftName>,
    pub open: Option<OpenDraft>,
}

pub struct DraftName {
    pub number: usize,
    pub name: String,
    pub system: System,
}

pub struct OpenDraft {
    pub number: usize,
    pub system: System,
    pub view: DraftView,
}

/// The address of the page with this draft open, or else the latest.
pub fn page_address(draft: Option<usize>) -> String {
    draft.map_or("/prepare".into(), |number| format!("/prepare?n={number}"))
}

impl Render for PreparePage {
    fn render(&self) -> Markup {
        let open_number = self.open.as_ref().map(|open| open.number);
        let content = html! {
            aside.panel {
                h2 { "Encounters" }
                (draft_list(&self.drafts, open_number))
                @for system in System::ALL { (beginnings(system)) }
                (uploads(open_number))
            }
            @match &self.open {
                Some(OpenDraft { number, system, view }) => {
                    (Editor { number: *number, system: *system, view })
                },
                None => (invitation()),
            }
        };
        gm_page(Place::PREPARE, self.revision, "page prepare", content)
    }
}

fn draft_list(drafts: &[DraftName], open: Option<usize>) -> Markup {
    html! {
        ul.drafts {
            @for draft in drafts.iter().rev() {
                @let number = Some(draft.number);
                li {
                    a href=(page_address(number)) aria-current=[current_page(number == open)] {
                        (draft.name) small { (capitalised(draft.system.name())) }
                    }
                }
            }
        }
    }
}

fn beginnings(system: System) -> Markup {
    let game = system.name();
    let begin = |how: &str, label: &str| {
        html! {
            form.row method="post" action="/prepare/edit" {
                (hidden("do", how))
                (hidden("value", game))
                button id={ (how) "-" (game) } { (label) }
            }
        }
    };
    html! {
        h3 { (system.title()) }
        div.row {
            (begin("new", "New"))
            @if Sample::named(game).is_some() { (begin("sample", "From the sample")) }
            (link("/download", &[("file", "roster.csv"), ("game", game)], "Blank roster"))
        }
    }
}

fn uploads(open: Option<usize>) -> Markup {
    let number = open.map(|number| number.to_string()).unwrap_or_default();
    let to_draft = address("/prepare/upload", &[("n", &number)]);
    let to_party = address("/prepare/upload", &[("n", &number), ("party", "yes")]);
    html! {
        h3 { "Bring a file" }
        p.muted {
            "Drop an encounter file, a Foundry actor, a NullSheen character "
            "or a roster spreadsheet anywhere on this page."
        }
        label.upload { "Choose a file" input #upload type="file" multiple data-upload=(to_draft); }
        label.upload { "Import into the party" input type="file" multiple data-upload=(to_party); }
    }
}

fn invitation() -> Markup {
    html! {
        div.hero {
            h1 { "Prepare an encounter" }
            p {
                "Start a new one, copy a sample, or drop a file here. "
                "Its difficulty is simulated as you change it."
            }
        }
    }
}
