//! Sweeps and comparisons, with charts.

use firefight_analysis::sim::Watch;
use firefight_analysis::{Axis, Comparison, Subject, chart, compare, flip_rulings, sweep};
use firefight_campaign::{Campaign, Command, Error};
use firefight_content::party::Turnout;
use firefight_content::{Encounter, Playable, SAMPLES, export, with_game};
use firefight_rules::{Options, Refusal, refuse};
use maud::{Markup, html};

use super::parts::{bar, gm_page, options, picture, table};
use crate::app::App;
use crate::fields::{Fields, url};
use crate::{drafts, work};

const MOST_CELLS: usize = 2500;
const MOST_ROWS_SHOWN: usize = 200;

#[rustfmt::skip]
const EXAMPLES: [(&str, &[(&str, &str)]); 4] = [
    ("How many gangers make it even?", &[("source", "shadowrun"), ("vary", "Ganger.count=1..8"), ("ask", "sweep")]),
    ("Rounds against armor", &[("source", "example"), ("attacker", "Blade"), ("target", "Ganger"), ("vary", "rounds=1..10"), ("vary", "target.armor.ballistic=0..8"), ("ask", "sweep")]),
    ("Range and rate of fire", &[("source", "practice"), ("attacker", "Juno"), ("target", "Deputy"), ("vary", "distance=0..600:50"), ("vary", "rounds=1,3,10,40"), ("ask", "sweep")]),
    ("Which rulings matter?", &[("source", "serenity"), ("ask", "compare")]),
];

/// A sample, the people now on the table, or a prepared encounter by its number, which the party joins.
fn source(campaign: &Campaign, name: &str) -> Result<Encounter, Error> {
    match (Encounter::sample(name), campaign.current()?) {
        (Some(sample), _) => campaign.host(&sample, Turnout::OneOff),
        (None, Some(current)) if name == "table" => with_game!(current.fight.system, G => {
            Ok(drafts::encounter(&export::encounter(&campaign.state::<G>(current.head)?.fight, true))?)
        }),
        _ => drafts::hosted(campaign, name.parse().ok()),
    }
}

/// An attack's options, typed as they are in the command bar.
fn attack_options(line: &str) -> Result<Options, Refusal> {
    Command::attack_options(line).map_err(|why| Refusal(why.to_string()))
}

pub(crate) fn page(app: &App, fields: &Fields, watch: &Watch) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let chosen = fields
        .get("source")
        .unwrap_or(if campaign.current()?.is_some() {
            "table"
        } else {
            SAMPLES[0].0
        });
    let (revision, encounter) = (campaign.revision()?, source(&campaign, chosen)?);
    let prepared = drafts::all(&campaign)?.into_iter().map(|(number, tree)| {
        (
            number.to_string(),
            tree["name"].as_str().unwrap_or("Unnamed").to_owned(),
        )
    });
    let live = campaign
        .current()?
        .map(|_| ("table".to_owned(), "Those on the table now".to_owned()));
    let sources: Vec<(String, String)> = live
        .into_iter()
        .chain(prepared)
        .chain(SAMPLES.map(|(name, _)| (name.into(), format!("Sample: {name}"))))
        .collect();
    drop(campaign);
    let people: Vec<String> = with_game!(encounter.system, G => encounter.fight::<G>().map(|fight| fight.ids().map(|who| fight.name_of(who).into()).collect()).unwrap_or_default());
    let keys = with_game!(encounter.system, G => suggestions::<G>(&encounter));
    let result = fields
        .get("ask")
        .map(|_| work::finished(watch, answer(&encounter, fields, watch)));
    let varied: Vec<&str> = fields.all("vary").collect();
    let content = html! {
        div.heading { h1 { "Analyse" } p.row { @for (title, query) in EXAMPLES { a.pill href=(url("/analyse", query.iter().copied())) { (title) } } } }
        form #question .panel method="get" action="/analyse" {
            div.fields {
                label.long { span { "Encounter" } select name="source" data-submit { @for (value, name) in &sources { option value=(value) selected[value == chosen] { (name) } } } }
                @for (name, title) in [("attacker", "Attacker"), ("target", "Target")] {
                    label.long { span { (title) } select name=(name) { (options(Some("none: the whole fight"), &people, fields.text(name))) } }
                }
                label.long { span { "Attack options" } input name="options" value=(fields.text("options")) placeholder="--rounds 3"; }
            }
            div.fields {
                @for (index, title) in ["Vary", "And also"].into_iter().enumerate() {
                    label.long { span { (title) } input name="vary" list="keys" value=[varied.get(index)] placeholder=(keys[index]) autocomplete="off"; }
                }
                label { span { "Chart" } input name="measure" value=(fields.text("measure")) placeholder="usual"; }
                button #sweep .primary name="ask" value="sweep" { "Sweep" }
            }
            div.fields {
                label.long { span { "Other rules, as KEY = VALUE" } textarea name="against" rows="1" placeholder="none: flip each" { (fields.text("against")) } }
                button name="ask" value="compare" { "Compare" }
            }
            datalist #keys { @for key in &keys { option value=(key) {} } }
        }
        @match result {
            Some(Ok(result)) => section #result .panel { (result) },
            Some(Err(why)) => p.notice role="alert" { (why) },
            None => p.muted { "With an attacker and a target, the odds are exact. Without, the whole fight is simulated." },
        }
    };
    Ok(gm_page("/analyse", revision, "page still", content))
}

fn suggestions<G: Playable>(encounter: &Encounter) -> Vec<String> {
    let counts = encounter
        .entry_names::<G>()
        .into_iter()
        .rev()
        .map(|name| format!("{name}.count=1..8"));
    let range = if G::DAMAGE_LEVELS.is_empty() {
        "d2..d12"
    } else {
        "1..10"
    };
    let stats = G::data()
        .skills
        .iter()
        .take(2)
        .map(|skill| format!("attacker.skills.{}={range}", skill.0));
    ["distance=0..60:10".into(), "modifier=-4..4".into()]
        .into_iter()
        .chain(counts)
        .chain(stats)
        .collect()
}

fn answer(encounter: &Encounter, fields: &Fields, watch: &Watch) -> Result<Markup, Error> {
    let question = match (fields.get("attacker"), fields.get("target")) {
        (Some(attacker), Some(target)) => Subject::Attack {
            attacker: attacker.into(),
            target: target.into(),
            options: attack_options(fields.text("options"))?,
        },
        (None, None) => Subject::Fight(work::settings(work::FIGHTS)),
        _ => refuse!("choose both an attacker and a target, or neither"),
    };
    if fields.text("ask") == "compare" {
        let Some(rules) = fields.get("against") else {
            return Ok(flips(&flip_rulings(encounter, &question, watch)?));
        };
        let mut other = encounter.clone();
        for line in rules.lines().filter(|line| !line.trim().is_empty()) {
            let Some((key, value)) = line.split_once('=') else {
                refuse!("`{line}` is not KEY = VALUE, such as modifiers.blind_fire = 6")
            };
            other.set(
                None,
                &format!("rules.{}", key.trim()),
                value.trim().trim_matches('"'),
            )?;
        }
        let comparison = compare(encounter, &other, "", &question, watch)?;
        return Ok(table(
            ["", "now", "other rules", "change, in points"],
            comparison
                .differences
                .iter()
                .map(|difference| difference.readable().into()),
        ));
    }
    let axes: Vec<Axis> = fields
        .all("vary")
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    if axes.is_empty() {
        refuse!("say what to vary, such as distance=0..60:10");
    }
    chart::check(&axes)?;
    let grid = sweep(encounter, &question, axes, Some(MOST_CELLS), watch)?;
    Ok(html! {
        (picture(&chart::svg(&grid, fields.get("measure"))?, &format!("A chart of {}. Its figures are in the table below.", grid.title), "chart"))
        p.muted {
            @match grid.fights { Some(fights) => { (fights) " fights for each row, so within one point. " }, None => "Exact. " }
            @if let Some(why) = &grid.refusal { "Some cells are empty: " (why) ". " }
            @if grid.rows.len() > MOST_ROWS_SHOWN { "The first " (MOST_ROWS_SHOWN) " rows follow." }
        }
        (table(grid.header(), (0..grid.rows.len().min(MOST_ROWS_SHOWN)).map(|cell| grid.readable(cell))))
    })
}

fn flips(flips: &[Comparison]) -> Markup {
    let widest = flips
        .first()
        .map_or(1.0, |flip| flip.largest().change.p.abs().max(0.01));
    html! {
        h2 { "Each ruling flipped, by its largest effect" }
        div.scroll tabindex="0" { table {
            thead { tr { @for title in ["ruling", "most changed", "before", "after", "change, in points", "size"] { th scope="col" { (title) } } } }
            tbody { @for flip in flips { tr { th scope="row" { (flip.rules) } @for cell in flip.largest().readable() { td { (cell) } } td.size { (bar(flip.largest().change.p.abs() / widest)) } } } }
        } }
    }
}
