//! Building an encounter in forms, with its difficulty shown as it changes.

use firefight_analysis::sim::{Settings, Watch, simulate};
use firefight_campaign::{Error, StartArgs};
use firefight_content::{Encounter, Stocked, System, export, with_game};
use firefight_rules::{Fight, Id};
use maud::{Markup, html};
use serde_json::Value;

use super::forecast::chances;
use super::parts::{gm_page, hidden, label, options};
use crate::app::App;
use crate::fields::{Fields, url};
use crate::{drafts, forecast};

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(_) | Value::Object(_) => export::inline(value),
        other => other.to_string(),
    }
}

/// A form for `drafts::edit`.
fn edit(lead: &[(&str, &str)], rest: Markup) -> Markup {
    html! { form.row method="post" action="/prepare/edit" { @for (name, value) in lead { (hidden(name, value)) } (rest) } }
}

pub(crate) fn page(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let all = drafts::all(&campaign)?;
    let open = all.iter().find(|draft| Some(draft.0) == fields.number("n")).or(all.last());
    let number = open.map(|draft| draft.0.to_string()).unwrap_or_default();
    let content = html! {
        aside.panel {
            h2 { "Encounters" }
            ul.drafts { @for (index, tree) in all.iter().rev() {
                li { a href=(url("/prepare", [("n", index.to_string())])) aria-current=[(index.to_string() == number).then_some("page")] { (tree["name"].as_str().unwrap_or("Unnamed")) small { (label(&text(&tree["system"]))) } } }
            } }
            @for system in System::ALL {
                h3 { (system.title()) }
                div.row {
                    (edit(&[("do", "new"), ("value", system.name())], html! { button id={ "new-" (system.name()) } { "New" } }))
                    (edit(&[("do", "sample"), ("value", system.name())], html! { button id={ "sample-" (system.name()) } { "From the sample" } }))
                    a href=(url("/download", [("file", "roster.csv"), ("game", system.name())])) { "Blank roster" }
                }
            }
            h3 { "Bring a file" }
            p.muted { "Drop an encounter file, a Foundry actor, a NullSheen character or a roster spreadsheet anywhere on this page." }
            label.upload { "Choose a file" input #upload type="file" multiple data-upload=(url("/prepare/upload", [("n", &number)])); }
            label.upload { "Import into the party" input type="file" multiple data-upload=(url("/prepare/upload", [("n", number.as_str()), ("party", "yes")])); }
        }
        @match open {
            Some((_, tree)) => { @let draft = drafts::encounter(tree)?; (with_game!(draft.system, G => editor::<G>(&draft, &number))?) },
            None => div.hero { h1 { "Prepare an encounter" } p { "Start a new one, copy a sample, or drop a file here. Its difficulty is simulated as you change it." } },
        }
    };
    Ok(gm_page("/prepare", campaign.revision()?, "page prepare", content))
}

/// One key, saved as soon as it is changed.
fn field(lead: &[(&str, &str)], key: &str, value: &Value, choices: &[String]) -> Markup {
    let is_flag = ["player", "hidden", "fearless"].contains(&key);
    html! {
        form method="post" action="/prepare/edit" data-auto class=[["name", "side", "notes", "tactics"].contains(&key).then_some("long")] {
            @for (name, value) in lead { (hidden(name, value)) }
            (hidden("key", key))
            label.check[is_flag] {
                @if is_flag { input type="checkbox" name="value" value="true" checked[*value == true]; (label(key)) } @else {
                    span { (label(key.rsplit('.').next().unwrap_or(key))) }
                    @if choices.is_empty() { input name="value" value=(text(value)) autocomplete="off"; } @else { select name="value" { (options(Some(&choices[0]), &choices[1..], &text(value))) } }
                }
            }
        }
    }
}

fn editor<G: Stocked>(draft: &Encounter, number: &str) -> Result<Markup, Error> {
    let (tree, rules, fight) = (&draft.document.tree, draft.read_rules::<G>()?, draft.fight::<G>().ok());
    let choices =
        |option| fight.as_ref().map(|fight: &Fight<G>| G::choices(fight, Id(0), 0, option)).unwrap_or_default();
    let covers: Vec<String> =
        choices("cover").into_iter().chain(choices("through").into_iter().take_while(|name| name != "soft")).collect();
    let lead = [("n", number), ("do", "set")];
    let download = |file: &str| url("/download", [("file", file), ("n", number)]);
    Ok(html! {
        div id={ "draft-" (number) } .editor {
            section.panel {
                div.fields { (field(&lead, "name", &tree["name"], &[])) (field(&lead, "distance", &tree["distance"], &[])) @for key in ["light", "air"] { (field(&lead, key, &tree[key], &choices(key))) } }
                (edit(&[("n", number), ("do", "add")], html! {
                    label { span { "How many" } input.short type="number" name="count" min="1" placeholder="1"; }
                    label { span { "Template" } select name="value" { (options(None, G::shelf().templates.names("template"), "")) } }
                    label { span { "Side" } input.short name="side" list="sides" placeholder="the NPCs'"; }
                    button #add .primary { "Add" }
                    button name="do" value="party" { "Add the party" }
                }))
                datalist #sides { @for side in fight.iter().flat_map(|fight| &fight.sides) { option value=(side) {} } }
            }
            @for written in draft.entries() { (entry::<G>(&drafts::in_full::<G>(&rules, written), number, &covers)) }
            details.panel {
                summary { "Edit as text" small { "for barriers, custom gear and this encounter's own rules" } }
                (edit(&[("n", number), ("do", "text")], html! { textarea name="value" rows="22" spellcheck="false" aria-label="The encounter file" { (export::file(tree)) } button { "Save" } }))
            }
        }
        aside.verdict {
            section #difficulty .panel data-lazy=(url("/prepare/difficulty", [("n", number)])) aria-live="polite" { h2 { "Difficulty" small { "working…" } } }
            section.panel {
                form method="post" action="/prepare/start" {
                    (hidden("n", number))
                    button #start .primary.wide disabled[fight.is_none()] { "Start this fight" }
                    label.check { input type="checkbox" name="fresh" value="yes"; "A one-off: leave the party out of it" }
                }
                @if fight.is_some() {
                    p.row { a href=(download("encounter.toml")) { "Download" } a href=(download("encounter.csv")) { "As CSV" } a href=(url("/cards", [("n", number)])) { "Stat cards" } a href=(url("/analyse", [("source", number)])) { "Analyse" } }
                }
                div data-confirm="Delete this encounter?" { (edit(&[("n", number), ("do", "delete")], html! { button.quiet { "Delete" } })) }
            }
        }
    })
}

fn entry<G: Stocked>(table: &Value, number: &str, covers: &[String]) -> Markup {
    let (shelf, name) = (G::shelf(), text(&table["name"]));
    let lead = |verb| [("n", number), ("entry", name.as_str()), ("do", verb)];
    let gear = |kind: &str| {
        table[kind]
            .as_array()
            .map_or_else(|| table.get(kind).into_iter().collect(), |items| items.iter().collect::<Vec<_>>())
    };
    let carried: Vec<String> = shelf
        .gear
        .iter()
        .flat_map(|kind| gear(kind))
        .map(|item| text(&item["name"]))
        .filter(|name| !name.is_empty())
        .collect();
    let covers: Vec<String> = covers
        .iter()
        .cloned()
        .chain(table["cover"].as_str().filter(|&cover| covers.iter().all(|known| known != cover)).map(Into::into))
        .collect();
    html! {
        details.panel.entry {
            summary { b { (name) } @if let Some(count) = table.get("count") { " × " (text(count)) } " " span.tag { (text(&table["side"])) } small { (carried.join(", ")) } }
            div.fields {
                @for key in ["name", "side", "count", "position"] { (field(&lead("set"), key, &table[key], &[])) }
                (field(&lead("set"), "cover", &table["cover"], &covers))
                @for key in ["player", "hidden", "fearless"] { (field(&lead("set"), key, &table[key], &[])) }
            }
            div.fields { @for (key, _) in shelf.attributes { (field(&lead("set"), key, &table[key], &[])) } }
            div.fields { @for (key, _) in shelf.skills { (field(&lead("set"), &format!("skills.{key}"), &table["skills"][key], &[])) } }
            @for &kind in shelf.gear {
                div.row.gear {
                    b { (label(kind)) }
                    @for item in gear(kind) {
                        @let item_name = text(&item["name"]);
                        (edit(&lead("unequip"), html! { (hidden("key", kind)) (hidden("value", &item_name)) button aria-label={ "Take away " (item_name) } { (if item_name.is_empty() { "Custom" } else { &item_name }) " ✕" } }))
                    }
                    form method="post" action="/prepare/edit" data-auto {
                        @for (name, value) in lead("equip") { (hidden(name, value)) }
                        (hidden("key", kind))
                        select name="value" aria-label={ "Add to " (kind) } { (options(Some("add…"), shelf.catalog.names(kind), "")) }
                    }
                }
            }
            div.fields { @for key in ["tactics", "notes"] { (field(&lead("set"), key, &table[key], &[])) } }
            div data-confirm={ "Remove " (name) "?" } { (edit(&lead("remove"), html! { button.quiet { "Remove" } })) }
        }
    }
}

pub(crate) fn difficulty(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let draft = drafts::find(&app.campaign(), fields.number("n"))?;
    let report = with_game!(draft.system, G => {
        let staged = app.campaign().stage::<G>(&draft, &StartArgs::default());
        // Fewer for a crowd, so that the work stays bounded.
        let settings = |people: usize| Settings { fights: Some(forecast::FIGHTS.min(400_000 / people.max(1) as u64)), ..Settings::default() };
        staged.and_then(|(fight, _)| Ok(simulate(&fight, settings(fight.cast.len()), &Watch::default())?))
    });
    let word = |chance: f64| {
        ["Hopeless", "Deadly", "An even fight", "Hard", "Fair", "Easy"]
            [[0.1, 0.4, 0.6, 0.8, 0.95].iter().filter(|&&edge| chance >= edge).count()]
    };
    Ok(html! {
        section #difficulty .panel data-lazy=(url("/prepare/difficulty", [("n", fields.text("n"))])) aria-live="polite" {
            @match report {
                Ok(report) => {
                    h2 { "Difficulty" small { (report.fights) " fights" } }
                    @if let Some(risk) = report.combatants.values().find(|risk| risk.player) { p.figures { span { b { (word(report.wins[&risk.side].p)) } "for the players" } } }
                    (chances(&report))
                    p.muted { "About " (format!("{:.1}", report.turns.mean)) " turns, with everyone on their tactics, and the party's wounds counted." }
                },
                Err(_) => { h2 { "Difficulty" } p.muted { "Add people on two sides to see it." } },
            }
        }
    })
}
