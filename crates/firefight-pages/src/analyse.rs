//! Sweeps and comparisons, with charts.

use firefight_analysis::{Comparison, Grid};
use maud::{Markup, Render, html};

use crate::controls::{blank_option, name_options, option, select, suggestions};
use crate::fields::{Fields, address};
use crate::figures::{bar, cells, picture, wide_table};
use crate::frame::{Place, gm_page};

const MOST_ROWS_SHOWN: usize = 200;

struct Example {
    title: &'static str,
    query: &'static [(&'static str, &'static str)],
}

const EXAMPLES: [Example; 4] = [
    Example {
        title: "How many gangers make it even?",
        query: &[
            ("source", "shadowrun"),
            ("vary", "Ganger.count=1..8"),
            ("ask", "sweep"),
        ],
    },
    Example {
        title: "Rounds against armor",
        query: &[
            ("source", "example"),
            ("attacker", "Blade"),
            ("target", "Ganger"),
            ("vary", "rounds=1..10"),
            ("vary", "target.armor.ballistic=0..8"),
            ("ask", "sweep"),
        ],
    },
    Example {
        title: "Range and rate of fire",
        query: &[
            ("source", "practice"),
            ("attacker", "Juno"),
            ("target", "Deputy"),
            ("vary", "distance=0..600:50"),
            ("vary", "rounds=1,3,10,40"),
            ("ask", "sweep"),
        ],
    },
    Example {
        title: "Which rulings matter?",
        query: &[("source", "serenity"), ("ask", "compare")],
    },
];

/// What the page's form holds.
#[derive(Clone, Debug, Default)]
pub struct AnalyseFields {
    /// The `value` of one of the page's encounters.
    pub encounter: Option<String>,
    pub attacker: Option<String>,
    pub target: Option<String>,
    /// As they are typed in the command bar.
    pub attack_options: String,
    pub vary: Vec<String>,
    pub measure: Option<String>,
    /// Lines of `KEY = VALUE`.
    pub other_rules: Option<String>,
    pub method: Option<Method>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Sweep,
    Compare,
}

impl AnalyseFields {
    pub fn read(fields: &Fields) -> Self {
        Self {
            encounter: fields.owned("source"),
            attacker: fields.owned("attacker"),
            target: fields.owned("target"),
            attack_options: fields.text("options"),
            vary: fields.all("vary").map(Into::into).collect(),
            measure: fields.owned("measure"),
            other_rules: fields.owned("against"),
            method: fields.get("ask").map(|method| match method {
                "compare" => Method::Compare,
                _ => Method::Sweep,
            }),
        }
    }
}

pub struct AnalysePage {
    pub revision: i64,
    pub fields: AnalyseFields,
    pub encounters: Vec<EncounterChoice>,
    pub people: Vec<String>,
    /// Things to vary. The first two are shown as examples.
    pub sweeps: Vec<String>,
    pub measures: Vec<String>,
    /// What a chart of the whole fight over two keys shows, if the GM names no measure.
    pub usual_fight_measure: String,
    /// The same for one attack.
    pub usual_attack_measure: String,
    pub finding: Option<Finding>,
}

pub struct EncounterChoice {
    pub value: String,
    pub label: String,
    pub is_chosen: bool,
}

pub enum Finding {
    Sweep {
        grid: Grid,
        chart: String,
    },
    Comparison(Comparison),
    /// Each ruling flipped, the largest effect first.
    Flips(Vec<Comparison>),
    Refused(String),
}

impl Render for AnalysePage {
    fn render(&self) -> Markup {
        let content = html! {
            div.heading { h1 { "Analyse" } (examples()) }
            form #question .panel method="get" action="/analyse" {
                (self.subject_fields())
                (self.sweep_fields())
                (self.compare_fields())
                (suggestions("keys", &self.sweeps))
                (suggestions("measures", &self.measures))
            }
            (finding(self.finding.as_ref()))
        };
        gm_page(Place::ANALYSE, self.revision, "page still", content)
    }
}

fn examples() -> Markup {
    html! {
        p.row {
            @for example in EXAMPLES {
                a.pill href=(address("/analyse", example.query)) { (example.title) }
            }
        }
    }
}

fn wide_field(label: &str, control: Markup) -> Markup {
    html! { label.long { span { (label) } (control) } }
}

impl AnalysePage {
    fn subject_fields(&self) -> Markup {
        let fields = &self.fields;
        html! {
            div.fields {
                (wide_field("Encounter", html! {
                    select name="source" data-submit {
                        @for choice in &self.encounters {
                            (option(&choice.value, &choice.label, choice.is_chosen))
                        }
                    }
                }))
                (wide_field("Attacker", self.person("attacker", fields.attacker.as_deref())))
                (wide_field("Target", self.person("target", fields.target.as_deref())))
                (wide_field("Attack options", html! {
                    input name="options" value=(fields.attack_options) placeholder="--rounds 3";
                }))
            }
        }
    }

    fn person(&self, field: &str, chosen: Option<&str>) -> Markup {
        select(
            field,
            html! {
                (blank_option("none: the whole fight"))
                (name_options(&self.people, chosen.unwrap_or("")))
            },
        )
    }

    fn sweep_fields(&self) -> Markup {
        html! {
            div.fields {
                @for (index, label) in ["Vary", "And also"].into_iter().enumerate() {
                    (wide_field(label, html! {
                        input name="vary" list="keys" value=[self.fields.vary.get(index)]
                            placeholder=[self.sweeps.get(index)] autocomplete="off";
                    }))
                }
                (wide_field("Chart", self.measure()))
                button #sweep .primary name="ask" value="sweep" { "Sweep" }
            }
        }
    }

    /// What a blank box charts depends on the other fields, so the script keeps it in step.
    fn measure(&self) -> Markup {
        let fight_by_keys = ["each side's wins", &self.usual_fight_measure];
        let attack_by_keys = ["hit, down and hurt", &self.usual_attack_measure];
        let by_keys = match self.fields.attacker {
            Some(_) => attack_by_keys,
            None => fight_by_keys,
        };
        let usual = by_keys[usize::from(self.fields.vary.len() > 1)];
        html! {
            input #measure name="measure" list="measures" value=[&self.fields.measure]
                placeholder=(usual) autocomplete="off"
                data-fight-1=(fight_by_keys[0]) data-fight-2=(fight_by_keys[1])
                data-attack-1=(attack_by_keys[0]) data-attack-2=(attack_by_keys[1]);
        }
    }

    fn compare_fields(&self) -> Markup {
        html! {
            div.fields {
                (wide_field("Other rules, as KEY = VALUE", html! {
                    textarea name="against" rows="1" placeholder="none: flip each" {
                        (self.fields.other_rules.as_deref().unwrap_or(""))
                    }
                }))
                button name="ask" value="compare" { "Compare" }
            }
        }
    }
}

fn finding(finding: Option<&Finding>) -> Markup {
    let panel = |content: Markup| html! { section #result .panel { (content) } };
    match finding {
        Some(Finding::Sweep { grid, chart }) => panel(sweep(grid, chart)),
        Some(Finding::Comparison(found)) => panel(comparison(found)),
        Some(Finding::Flips(found)) => panel(flips(found)),
        Some(Finding::Refused(why)) => html! { p.notice role="alert" { (why) } },
        None => html! {
            p.muted {
                "With an attacker and a target, the odds are exact. "
                "Without, the whole fight is simulated."
            }
        },
    }
}

fn sweep(grid: &Grid, chart: &str) -> Markup {
    let description = format!(
        "A chart of {}. Its figures are in the table below.",
        grid.title
    );
    let rows_shown = grid.rows.len().min(MOST_ROWS_SHOWN);
    html! {
        (picture(chart, &description, "chart"))
        p.muted {
            @match grid.fights {
                Some(fights) => { (fights) " fights for each row, so within one point. " },
                None => "Exact. ",
            }
            @if let Some(why) = &grid.refusal { "Some cells are empty: " (why) ". " }
            @if rows_shown < grid.rows.len() { "The first " (rows_shown) " rows follow." }
        }
        (wide_table(grid.header(), html! {
            @for row in 0..rows_shown { tr { (cells(grid.readable(row))) } }
        }))
    }
}

fn comparison(comparison: &Comparison) -> Markup {
    let rows = html! {
        @for difference in &comparison.differences { tr { (cells(difference.readable())) } }
    };
    wide_table(["", "now", "other rules", "change, in points"], rows)
}

fn flips(flips: &[Comparison]) -> Markup {
    let size = |flip: &Comparison| flip.largest().change.p.abs();
    let widest = flips.first().map_or(1.0, |flip| size(flip).max(0.01));
    let titles = [
        "ruling",
        "most changed",
        "before",
        "after",
        "change, in points",
        "size",
    ];
    html! {
        h2 { "Each ruling flipped, by its largest effect" }
        (wide_table(titles, html! {
            @for flip in flips {
                tr {
                    th scope="row" { (flip.rules) }
                    (cells(flip.largest().readable()))
                    td.size { (bar(size(flip) / widest)) }
                }
            }
        }))
    }
}
