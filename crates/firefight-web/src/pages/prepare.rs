//! Building an encounter in forms, with its difficulty shown as it changes.

use firefight_analysis::sim::{Report, Watch, simulate};
use firefight_campaign::{Campaign, Error};
use firefight_content::party::{MEMBER, Turnout};
use firefight_content::{Encounter, Playable, Staged, System, export, with_game};
use firefight_rules::{Fight, Id, names};
use maud::{Markup, html};
use serde_json::Value;

use super::card;
use super::forecast::chances;
use super::parts::{gm_page, hidden, label, options};
use crate::app::App;
use crate::fields::{Fields, url};
use crate::{drafts, work};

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
    let open = all
        .iter()
        .find(|draft| Some(draft.0) == fields.number("n"))
        .or(all.last());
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
            Some((_, tree)) => (with_game!(drafts::encounter(tree)?.system, G => editor::<G>(&campaign, tree, &number))?),
            None => div.hero { h1 { "Prepare an encounter" } p { "Start a new one, copy a sample, or drop a file here. Its difficulty is simulated as you change it." } },
        }
    };
    Ok(gm_page(
        "/prepare",
        campaign.revision()?,
        "page prepare",
        content,
    ))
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

fn editor<G: Playable>(campaign: &Campaign, stored: &Value, number: &str) -> Result<Markup, Error> {
    let mut tree = stored.clone();
    drafts::refer_to_members(campaign, &mut tree)?;
    let tree = &tree;
    let draft = campaign.host(&drafts::encounter(tree)?, Turnout::Usual)?;
    let rules = draft.read_rules::<G>()?;
    let staged = draft.stage::<G>().ok();
    let remarks = staged.as_ref().map(Staged::remarks).unwrap_or_default();
    let fight = staged.map(|staged| staged.fight);
    let choices = |option| {
        fight
            .as_ref()
            .map(|fight: &Fight<G>| G::choices(fight, Id(0), 0, option))
            .unwrap_or_default()
    };
    let covers: Vec<String> = choices("cover")
        .into_iter()
        .chain(
            choices("through")
                .into_iter()
                .take_while(|name| name != "soft"),
        )
        .collect();
    let lead = [("n", number), ("do", "set")];
    let download = |file: &str| url("/download", [("file", file), ("n", number)]);
    Ok(html! {
        div id={ "draft-" (number) } .editor {
            section.panel {
                div.fields { (field(&lead, "name", &tree["name"], &[])) (field(&lead, "distance", &tree["distance"], &[])) @for key in ["light", "air"] { (field(&lead, key, &tree[key], &choices(key))) } }
                (edit(&[("n", number), ("do", "add")], html! {
                    label { span { "How many" } input.short type="number" name="count" min="1" placeholder="1"; }
                    label { span { "Template" } select name="value" { (options(None, G::data().templates.names("template"), "")) } }
                    label { span { "Side" } input.short name="side" list="sides" placeholder="the NPCs'"; }
                    button #add .primary { "Add" }
                    button name="do" value="party" { "Add the party" }
                }))
                datalist #sides { @for side in fight.iter().flat_map(|fight| &fight.sides) { option value=(side) {} } }
            }
            @for remark in &remarks { p.notice { (remark) } }
            @if let Some(fight) = &fight { (unlisted_members(&draft, fight)) }
            @for (written, name) in draft.entries().iter().zip(draft.entry_names::<G>()) {
                @if written.get(MEMBER).is_none() {
                    (entry::<G>(&drafts::in_full::<G>(&rules, written), number, &covers))
                } @else if !name.is_empty() {
                    (member(written, &name, fight.as_ref(), number, &covers))
                }
            }
            details.panel {
                summary { "Edit as text" small { "for barriers, custom gear and this encounter's own rules" } }
                (edit(&[("n", number), ("do", "text")], html! { textarea name="value" rows="22" spellcheck="false" aria-label="The encounter file" { (export::file(tree)) } button { "Save" } }))
            }
        }
        aside.verdict {
            (difficulty_panel(number, html! { h2 { "Difficulty" small { "working…" } } }))
            section.panel {
                form #starting method="post" action="/prepare/start" {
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

/// An encounter with no players of its own is fought by the whole party.
fn unlisted_members<G: Playable>(draft: &Encounter, fight: &Fight<G>) -> Markup {
    let is_listed = |entry: &Value| {
        draft
            .resolve(entry)
            .ok()
            .flatten()
            .is_some_and(|table| drafts::is_player(&table))
    };
    let players: Vec<&str> = fight
        .ids()
        .filter(|&who| fight.is_player(who))
        .map(|who| fight.name_of(who))
        .collect();
    html! {
        @if !players.is_empty() && !draft.entries().iter().any(is_listed) {
            p.muted { "The whole party will take part: " (names::list(players, "and")) ". Add the party to place them, or to leave some out." }
        }
    }
}

/// A member of the party, of whom the encounter says only where they stand.
fn member<G: Playable>(
    written: &Value,
    name: &str,
    fight: Option<&Fight<G>>,
    number: &str,
    covers: &[String],
) -> Markup {
    let lead = |verb| [("n", number), ("entry", name), ("do", verb)];
    let staged = fight.and_then(|fight| Some((fight, fight.find(name).ok()?)));
    let shown = |key: &str| match (key, staged) {
        ("side", Some((fight, who))) => fight.cast[who.index()].person.side.clone().into(),
        ("position", Some((fight, who))) => fight.status[who.index()].position.into(),
        _ => written[key].clone(),
    };
    html! {
        details.panel.entry.member {
            summary {
                b { (name) } " " span.tag { (text(&shown("side"))) }
                small { "from the party" @if let Some((fight, who)) = staged { ", " (G::health(fight, who)) } }
            }
            div.fields {
                @for key in ["side", "position"] { (field(&lead("set"), key, &shown(key), &[])) }
                (field(&lead("set"), "cover", &written["cover"], covers))
                (field(&lead("set"), "hidden", &written["hidden"], &[]))
            }
            @if let Some((fight, who)) = staged {
                @let now = G::card(fight, who);
                (card::vitals(&now))
                (card::stats(&now))
            }
            p.muted { "Their figures and wounds are the party's. Change them from their card in a fight, or import a new sheet." }
            (edit(&lead("remove"), html! { button.quiet { "Leave them out" } }))
        }
    }
}

fn entry<G: Playable>(table: &Value, number: &str, covers: &[String]) -> Markup {
    let (data, name) = (G::data(), text(&table["name"]));
    let lead = |verb| [("n", number), ("entry", name.as_str()), ("do", verb)];
    let gear = |kind: &str| {
        table[kind].as_array().map_or_else(
            || table.get(kind).into_iter().collect(),
            |items| items.iter().collect::<Vec<_>>(),
        )
    };
    let carried: Vec<String> = data
        .gear
        .iter()
        .flat_map(|kind| gear(kind))
        .map(|item| text(&item["name"]))
        .filter(|name| !name.is_empty())
        .collect();
    let covers: Vec<String> = covers
        .iter()
        .cloned()
        .chain(
            table["cover"]
                .as_str()
                .filter(|&cover| covers.iter().all(|known| known != cover))
                .map(Into::into),
        )
        .collect();
    html! {
        details.panel.entry {
            summary { b { (name) } @if let Some(count) = table.get("count") { " × " (text(count)) } " " span.tag { (text(&table["side"])) } small { (carried.join(", ")) } }
            div.fields {
                @for key in ["name", "side", "count", "position"] { (field(&lead("set"), key, &table[key], &[])) }
                (field(&lead("set"), "cover", &table["cover"], &covers))
                @for key in ["player", "hidden", "fearless"] { (field(&lead("set"), key, &table[key], &[])) }
            }
            div.fields { @for (key, _) in data.attributes { (field(&lead("set"), key, &table[key], &[])) } }
            div.fields { @for (key, _) in data.skills { (field(&lead("set"), &format!("skills.{key}"), &table["skills"][key], &[])) } }
            @for &kind in data.gear {
                div.row.gear {
                    b { (label(kind)) }
                    @for item in gear(kind) {
                        @let item_name = text(&item["name"]);
                        (edit(&lead("unequip"), html! { (hidden("key", kind)) (hidden("value", &item_name)) button aria-label={ "Take away " (item_name) } { (if item_name.is_empty() { "Custom" } else { &item_name }) " ✕" } }))
                    }
                    form method="post" action="/prepare/edit" data-auto {
                        @for (name, value) in lead("equip") { (hidden(name, value)) }
                        (hidden("key", kind))
                        select name="value" aria-label={ "Add to " (kind) } { (options(Some("add…"), data.catalog.names(kind), "")) }
                    }
                }
            }
            div.fields { @for key in ["tactics", "notes"] { (field(&lead("set"), key, &table[key], &[])) } }
            div data-confirm={ "Remove " (name) "?" } { (edit(&lead("remove"), html! { button.quiet { "Remove" } })) }
        }
    }
}

/// It is for the fight that the form beneath it would start.
fn difficulty_panel(number: &str, content: Markup) -> Markup {
    let address = url("/prepare/difficulty", [("n", number)]);
    html! { section #difficulty .panel data-lazy=(address) data-reads="starting" aria-live="polite" { (content) } }
}

pub(crate) fn difficulty(app: &App, fields: &Fields, watch: &Watch) -> Result<Markup, Error> {
    let turnout = if fields.get("fresh").is_some() {
        Turnout::OneOff
    } else {
        Turnout::Usual
    };
    let draft = drafts::hosted_with(&app.campaign(), fields.number("n"), turnout)?;
    let outcome: Result<Option<Report>, Error> = with_game!(draft.system, G => match draft.fight::<G>() {
        Ok(fight) if fight.sides.len() > 1 => simulate(&fight, work::settings(work::FIGHTS), watch).map(Some).map_err(Error::from),
        Err(why) if !draft.entries().is_empty() => Err(why.into()),
        _ => Ok(None),
    });
    let without = |why: &str| html! { h2 { "Difficulty" } p.muted { (why) } };
    let content = match outcome {
        Ok(Some(report)) if report.fights > 0 => verdict(&report, turnout),
        Ok(Some(_)) => without(
            "There was no time to finish even one fight. Reload to try again, or use the command line.",
        ),
        Ok(None) => without("Add people on two sides to see it."),
        Err(why) => without(&why.to_string()),
    };
    Ok(difficulty_panel(fields.text("n"), content))
}

fn verdict(report: &Report, turnout: Turnout) -> Markup {
    const WORDS: [&str; 6] = [
        "Hopeless",
        "Deadly",
        "An even fight",
        "Hard",
        "Fair",
        "Easy",
    ];
    const LEAST_CHANCES: [f64; 5] = [0.1, 0.4, 0.6, 0.8, 0.95];
    let word = |chance: f64| {
        WORDS[LEAST_CHANCES
            .iter()
            .filter(|&&least| chance >= least)
            .count()]
    };
    let players = report.combatants.values().find(|risk| risk.player);
    let party = if turnout == Turnout::OneOff {
        "the party left out"
    } else {
        "the party's wounds counted"
    };
    html! {
        h2 { "Difficulty" small { (names::counted(report.fights as i64, "fight", "fights")) } }
        @if let Some(risk) = players { p.figures { span { b { (word(report.wins[&risk.side].p)) } "for the players" } } }
        (chances(report))
        p.muted { "About " (format!("{:.1}", report.turns.mean)) " turns, with everyone on their tactics, and " (party) "." }
    }
}
