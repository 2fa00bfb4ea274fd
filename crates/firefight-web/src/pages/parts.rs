//! The frame of every page, and small things that many use.

use firefight_analysis::percent;
use firefight_rules::names;
use maud::{DOCTYPE, Markup, html};

use super::words::{capitalised, choice_label};

const TABS: [(&str, &str); 6] = [
    ("/", "Fight"),
    ("/fights", "Campaign"),
    ("/prepare", "Prepare"),
    ("/players", "Players"),
    ("/rules", "Rules"),
    ("/analyse", "Analyse"),
];

/// `live` is the address of the page's feed.
pub(super) fn document(title: &str, live: &str, tabs: Markup, main: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Firefight" }
                link rel="icon" href="/icon.svg";
                link rel="stylesheet" href="/app.css";
                script src="/theme.js" {}
                script type="module" src="/app.js" {}
            }
            body data-live=(live) {
                a.skip href="#main" { "Skip to the page" }
                header.top {
                    span.brand { img src="/icon.svg" alt="" width="22" height="22"; "Firefight" }
                    (tabs)
                    button #theme .quiet type="button" aria-label="Switch between the light and dark themes" title="Light or dark" { "◐" }
                }
                p #offline role="alert" hidden { "Cut off from the table. Nothing is lost, and this page will reconnect by itself." }
                (main)
                p #toast role="status" {}
                dialog #report aria-label="Report" { form method="dialog" { button.close aria-label="Close" { "✕" } } pre tabindex="0" {} }
                dialog #dialog aria-label="Details" { form method="dialog" { button.close aria-label="Close" { "✕" } } div #sheet {} }
            }
        }
    }
}

/// One of the GM's pages. Forms send its `revision` with them.
pub(super) fn gm_page(path: &str, revision: i64, class: &str, content: Markup) -> Markup {
    let tabs = html! { nav aria-label="Pages" { @for (href, name) in TABS { a href=(href) aria-current=[(href == path).then_some("page")] { (name) } } } };
    let title = TABS
        .iter()
        .find(|tab| tab.0 == path)
        .map_or("Stat cards", |tab| tab.1);
    document(
        title,
        "/live",
        tabs,
        html! { main #main class=(class) data-revision=(revision) { (content) } },
    )
}

pub(super) fn hidden(name: &str, value: impl maud::Render) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// A form that runs a command: its verb and first words, then whatever fields `rest` adds.
pub(super) fn command(words: &[&str], rest: Markup) -> Markup {
    html! {
        form.row method="post" action="/command" {
            @for (index, word) in words.iter().enumerate() { (hidden(if index == 0 { "verb" } else { "word" }, word)) }
            (rest)
        }
    }
}

pub(super) fn button(words: &[&str], label: &str) -> Markup {
    command(words, html! { button { (label) } })
}

/// The options of a select. `blank` labels a first one with no value.
pub(super) fn options<N: AsRef<str>>(
    blank: Option<&str>,
    all: impl IntoIterator<Item = N>,
    chosen: &str,
) -> Markup {
    html! {
        @if let Some(blank) = blank { option value="" { (blank) } }
        @for name in all { @let name = name.as_ref(); option value=(name) selected[name == chosen] { (names::spaced(name)) } }
    }
}

/// The options of a select, for names that are shown as they were written.
pub(super) fn names_to_choose<N: AsRef<str>>(
    all: impl IntoIterator<Item = N>,
    chosen: &str,
) -> Markup {
    html! {
        @for name in all { @let name = name.as_ref(); option value=(name) selected[name == chosen] { (name) } }
    }
}

/// The options of a select, for rows of the rules' tables.
pub(super) fn rows_to_choose(all: &[String], chosen: &str) -> Markup {
    html! { @for row in all { option value=(row) selected[row == chosen] { (choice_label(row)) } } }
}

pub(super) fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width=(format!("{:.1}%", 100.0 * share.clamp(0.0, 1.0))) height="100%" rx="2" {} } }
}

/// Labelled chances, as bars with their figures.
pub(super) fn bars<'a>(rows: impl IntoIterator<Item = (&'a str, f64)>) -> Markup {
    html! { dl.bars { @for (label, chance) in rows { dt title=(label) { (label) } dd { (bar(chance)) span { (percent(chance)) } } } } }
}

pub(super) fn table<H: AsRef<str>>(
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Markup {
    html! {
        div.scroll tabindex="0" { table {
            thead { tr { @for title in header { th scope="col" { (title.as_ref()) } } } }
            tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
        } }
    }
}

/// Our own SVG as an image, in which nothing can run.
pub(super) fn picture(svg: &str, alt: &str, class: &str) -> Markup {
    let encoded: String = form_urlencoded::byte_serialize(svg.as_bytes()).collect();
    html! { img class=(class) src={ "data:image/svg+xml," (encoded.replace('+', "%20")) } alt=(alt); }
}

/// "aim-at" as a label.
pub(super) fn label(key: &str) -> String {
    capitalised(&key.replace(['_', '-'], " "))
}
