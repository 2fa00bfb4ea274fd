//! Bars, tables and pictures.

use firefight_analysis::percent;
use maud::{Markup, Render, html};

pub(crate) fn bar(share: f64) -> Markup {
    let width = format!("{:.1}%", 100.0 * share.clamp(0.0, 1.0));
    html! { svg.bar aria-hidden="true" { rect width=(width) height="100%" rx="2" {} } }
}

/// One row of a `dl.bars`.
pub(crate) fn labelled_bar(label: &str, chance: f64) -> Markup {
    html! {
        dt title=(label) { (label) }
        dd { (bar(chance)) span { (percent(chance)) } }
    }
}

/// One of a `p.figures`: a large figure over what it is.
pub(crate) fn headline(figure: &str, meaning: &str) -> Markup {
    html! { span { b { (figure) } (meaning) } }
}

pub(crate) fn table_head(titles: impl IntoIterator<Item: Render>) -> Markup {
    html! { thead { tr { @for title in titles { th scope="col" { (title) } } } } }
}

/// A table that scrolls sideways on a narrow screen.
pub(crate) fn wide_table(titles: impl IntoIterator<Item: Render>, rows: Markup) -> Markup {
    html! { div.scroll tabindex="0" { table { (table_head(titles)) tbody { (rows) } } } }
}

pub(crate) fn cells(all: impl IntoIterator<Item: Render>) -> Markup {
    html! { @for cell in all { td { (cell) } } }
}

/// Our own SVG as an image, in which nothing can run.
pub(crate) fn picture(svg: &str, description: &str, class: &str) -> Markup {
    let encoded: String = form_urlencoded::byte_serialize(svg.as_bytes()).collect();
    let source = format!("data:image/svg+xml,{}", encoded.replace('+', "%20"));
    html! { img class=(class) src=(source) alt=(description); }
}
