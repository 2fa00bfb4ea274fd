//! The Analyse page: what it reads from the campaign, and the sweep or comparison that it runs.

use firefight_analysis::sim::Watch;
use firefight_analysis::{Axis, Subject, chart, compare, flip_rulings, sweep};
use firefight_campaign::Command;
use firefight_content::party::Turnout;
use firefight_content::{Encounter, SAMPLES};
use firefight_pages::analyse::{AnalyseFields, AnalysePage, EncounterChoice, Finding, Method};
use firefight_rules::Options;

use crate::drafts::Drafts;
use crate::error::Error;
use crate::estimates::{FIGHTS_FOR_A_POINT, settings};
use crate::open_campaign::OpenCampaign;

const MOST_CELLS: usize = 2500;
/// The choice of encounter that stands for the people now on the table.
const ON_THE_TABLE: &str = "table";

/// All that the page needs from the campaign.
pub(crate) struct AnalyseJob {
    revision: i64,
    fields: AnalyseFields,
    encounters: Vec<EncounterChoice>,
    encounter: Encounter,
}

impl AnalyseJob {
    pub fn gather(open: &OpenCampaign, fields: AnalyseFields) -> Result<Self, Error> {
        let has_fight = open.campaign.current()?.is_some();
        let usual = if has_fight {
            ON_THE_TABLE
        } else {
            SAMPLES[0].name
        };
        let chosen = fields.encounter.as_deref().unwrap_or(usual);
        let choice = |value: String, label: String| EncounterChoice {
            is_chosen: value == chosen,
            value,
            label,
        };
        let mut encounters = Vec::new();
        if has_fight {
            encounters.push(choice(ON_THE_TABLE.into(), "Those on the table now".into()));
        }
        for prepared in Drafts(&open.campaign).all()? {
            encounters.push(choice(
                prepared.number.to_string(),
                prepared.draft.name().into(),
            ));
        }
        for sample in &SAMPLES {
            encounters.push(choice(
                sample.name.into(),
                format!("Sample: {}", sample.name),
            ));
        }
        Ok(Self {
            revision: open.campaign.revision()?,
            encounter: encounter(open, chosen)?,
            encounters,
            fields,
        })
    }

    /// Runs what the form asks, if it asks anything.
    pub fn find(&self, watch: &Watch) -> Option<Result<Finding, Error>> {
        let method = self.fields.method?;
        Some(self.subject().and_then(|subject| match method {
            Method::Sweep => self.sweep(&subject, watch),
            Method::Compare => self.compare(&subject, watch),
        }))
    }

    pub fn into_page(self, finding: Option<Finding>) -> AnalysePage {
        let encounter = &self.encounter;
        let whole_fight = whole_fight();
        let any_attack = Subject::Attack {
            attacker: String::new(),
            target: String::new(),
            options: Options::default(),
        };
        let subject = match self.fields.attacker {
            Some(_) => &any_attack,
            None => &whole_fight,
        };
        AnalysePage {
            revision: self.revision,
            people: people(encounter),
            sweeps: suggested_sweeps(encounter),
            measures: subject.measures(encounter),
            usual_fight_measure: whole_fight.usual_measure(encounter).unwrap_or_default(),
            usual_attack_measure: any_attack.usual_measure(encounter).unwrap_or_default(),
            finding,
            encounters: self.encounters,
            fields: self.fields,
        }
    }

    fn subject(&self) -> Result<Subject, Error> {
        match (self.fields.attacker.clone(), self.fields.target.clone()) {
            (Some(attacker), Some(target)) => Ok(Subject::Attack {
                attacker,
                target,
                options: Command::attack_options(&self.fields.attack_options)?,
            }),
            (None, None) => Ok(whole_fight()),
            _ => Err(Error::HalfAnAttack),
        }
    }

    fn sweep(&self, subject: &Subject, watch: &Watch) -> Result<Finding, Error> {
        let axes = self.fields.vary.iter().map(|axis| axis.parse());
        let axes: Vec<Axis> = axes.collect::<Result<_, _>>()?;
        if axes.is_empty() {
            return Err(Error::NothingToVary);
        }
        chart::check(&axes)?;
        let grid = sweep(&self.encounter, subject, axes, Some(MOST_CELLS), watch)?;
        let chart = chart::svg(&grid, self.fields.measure.as_deref())?;
        Ok(Finding::Sweep { grid, chart })
    }

    fn compare(&self, subject: &Subject, watch: &Watch) -> Result<Finding, Error> {
        let Some(rules) = &self.fields.other_rules else {
            return Ok(Finding::Flips(flip_rulings(
                &self.encounter,
                subject,
                watch,
            )?));
        };
        let mut other = self.encounter.clone();
        for line in rules.lines().filter(|line| !line.trim().is_empty()) {
            let Some((key, value)) = line.split_once('=') else {
                return Err(Error::NotARule { line: line.into() });
            };
            other.set_rule(key.trim(), value.trim().trim_matches('"'))?;
        }
        let comparison = compare(&self.encounter, &other, "", subject, watch)?;
        Ok(Finding::Comparison(comparison))
    }
}

/// An encounter that is at fault has none, and says why once something is asked of it.
fn people(encounter: &Encounter) -> Vec<String> {
    let fight = encounter.any_fight();
    let names = fight.iter().flat_map(|fight| fight.names());
    names.map(Into::into).collect()
}

fn whole_fight() -> Subject {
    Subject::Fight(settings(FIGHTS_FOR_A_POINT))
}

/// A sample, the people now on the table, or a draft by its number, which the party joins.
fn encounter(open: &OpenCampaign, choice: &str) -> Result<Encounter, Error> {
    if let Some(sample) = Encounter::sample(choice) {
        return Ok(open.campaign.host(&sample, Turnout::OneOff)?);
    }
    if choice == ON_THE_TABLE {
        return Ok(open.required_fight()?.session.analysis().to_encounter(true));
    }
    let number = choice.parse().map_err(|_| Error::DraftGone)?;
    Drafts(&open.campaign).hosted(number, Turnout::Usual)
}

fn suggested_sweeps(encounter: &Encounter) -> Vec<String> {
    let setting = encounter.system.setting();
    let mut sweeps = vec!["distance=0..60:10".into(), "modifier=-4..4".into()];
    for name in encounter.entry_names().iter().rev() {
        sweeps.push(format!("{name}.count=1..8"));
    }
    for skill in setting.skills.iter().take(2) {
        sweeps.push(format!(
            "attacker.skills.{}={}",
            skill.key, setting.example_ratings
        ));
    }
    sweeps
}
