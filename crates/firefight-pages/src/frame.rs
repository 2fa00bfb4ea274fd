//! What surrounds every page, and the marks that let a script redraw only what has changed.

use std::hash::{DefaultHasher, Hasher};

use maud::{DOCTYPE, Markup, PreEscaped, html};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub path: &'static str,
    pub title: &'static str,
}

impl Place {
    pub const FIGHT: Self = Self::new("/", "Fight");
    pub const CAMPAIGN: Self = Self::new("/fights", "Campaign");
    pub const PREPARE: Self = Self::new("/prepare", "Prepare");
    pub const PLAYERS: Self = Self::new("/players", "Players");
    pub const RULES: Self = Self::new("/rules", "Rules");
    pub const ANALYSE: Self = Self::new("/analyse", "Analyse");
    pub const STAT_CARDS: Self = Self::new("/cards", "Stat cards");
    const TABS: [Self; 6] = [
        Self::FIGHT,
        Self::CAMPAIGN,
        Self::PREPARE,
        Self::PLAYERS,
        Self::RULES,
        Self::ANALYSE,
    ];

    const fn new(path: &'static str, title: &'static str) -> Self {
        Self { path, title }
    }
}

/// One of the GM's pages. Forms send its `revision` with them.
pub(crate) fn gm_page(place: Place, revision: i64, class: &str, content: Markup) -> Markup {
    let main = html! { main #main class=(class) data-revision=(revision) { (content) } };
    document(place.title, "/live", tabs(place), main)
}

fn tabs(current: Place) -> Markup {
    html! {
        nav aria-label="Pages" {
            @for tab in Place::TABS {
                a href=(tab.path) aria-current=[current_page(tab == current)] { (tab.title) }
            }
        }
    }
}

/// The value of a link's `aria-current`.
pub(crate) fn current_page(is_current: bool) -> Option<&'static str> {
    is_current.then_some("page")
}

/// `feed` is the address that keeps the page live.
pub(crate) fn document(title: &str, feed: &str, tabs: Markup, main: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            (head(title))
            body data-live=(feed) {
                a.skip href="#main" { "Skip to the page" }
                (top_bar(tabs))
                p #offline role="alert" hidden {
                    "Cut off from the table. "
                    "Nothing is lost, and this page will reconnect by itself."
                }
                (main)
                p #toast role="status" {}
                (dialog("report", "Report", html! { pre tabindex="0" {} }))
                (dialog("dialog", "Details", html! { div #sheet {} }))
            }
        }
    }
}

fn head(title: &str) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) " · Firefight" }
            link rel="icon" href="/icon.svg";
            link rel="stylesheet" href="/app.css";
            script src="/theme.js" {}
            script type="module" src="/app.js" {}
        }
    }
}

fn top_bar(tabs: Markup) -> Markup {
    let purpose = "Switch between the light and dark themes";
    html! {
        header.top {
            span.brand { img src="/icon.svg" alt="" width="22" height="22"; "Firefight" }
            (tabs)
            button #theme .quiet type="button" aria-label=(purpose) title="Light or dark" { "◐" }
        }
    }
}

fn dialog(id: &str, label: &str, content: Markup) -> Markup {
    html! {
        dialog id=(id) aria-label=(label) {
            form method="dialog" { button.close aria-label="Close" { "✕" } }
            (content)
        }
    }
}

/// Marks an element with a digest of its markup. `morph.js` neither parses nor visits one that
/// the page already has. It finds the element's end by its tag, so this must hold no other element
/// with that tag.
pub(crate) fn reusable(element: Markup) -> Markup {
    let mut markup = element.into_string();
    let mut digest = DefaultHasher::new();
    digest.write(markup.as_bytes());
    let end_of_tag = markup.find([' ', '>']).expect("it is an element");
    debug_assert!(
        markup
            .matches(&format!("</{}>", &markup[1..end_of_tag]))
            .count()
            == 1,
        "{markup} holds its own tag"
    );
    markup.insert_str(
        end_of_tag,
        &format!(" data-digest=\"{:x}\"", digest.finish()),
    );
    PreEscaped(markup)
}
