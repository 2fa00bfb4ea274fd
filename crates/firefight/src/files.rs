//! Checking, printing, importing and exporting files.

use std::path::Path;

use firefight_campaign::{Campaign, Reply};
use firefight_content::party::Turnout;
use firefight_content::{Document, Encounter, Rulebook, SAMPLES, Sample, System, import};
use firefight_rules::names;
use serde_json::json;

use crate::args::{EncounterFile, ImportArgs};
use crate::failure::Failure;
use crate::output::{Output, message, print_json, print_styled};

impl EncounterFile {
    pub fn open(&self) -> Result<Encounter, Failure> {
        self.open_under(self.rules.as_deref())
    }

    /// With `--party`, it is the fight that `play start FILE --party` would start.
    pub fn open_under(&self, rules: Option<&Path>) -> Result<Encounter, Failure> {
        let encounter = Encounter::open(&self.file)?;
        let encounter = encounter.with_rules(rules.map(Document::open).transpose()?);
        if self.party {
            return with_the_party(&encounter, &self.campaign.locate()?);
        }
        if self.campaign.path.is_some() {
            let message = "--campaign is for bringing its party: add --party";
            return Err(Failure::BadInput(message.into()));
        }
        Ok(encounter)
    }
}

fn with_the_party(encounter: &Encounter, campaign: &Path) -> Result<Encounter, Failure> {
    let hosted = Campaign::open(campaign, false)?.host(encounter, Turnout::Everyone)?;
    if hosted.party.iter().all(|party| party.members.is_empty()) {
        return Err(Failure::BadInput(format!(
            "--party: {} has no {} party yet",
            campaign.display(),
            encounter.system.title()
        )));
    }
    hosted.remarks()?.iter().for_each(message);
    Ok(hosted)
}

pub fn check(file: &EncounterFile, out: Output) -> Result<(), Failure> {
    let encounter = file.open()?;
    if out.json {
        let in_full = encounter.any_fight()?.to_encounter(false);
        return print_json(&json!({ "ok": true, "encounter": in_full.tree() }));
    }
    let people = firefight_campaign::at_rest(&encounter)?
        .gm_view()
        .combatants;
    let summary = format!(
        "\n{} is sound: {} under the {} rules.\n",
        encounter.source(),
        names::counted(people.len() as i64, "combatant", "combatants"),
        encounter.system.title()
    );
    print_styled(&(firefight_text::text(&Reply::Portraits(people)) + &summary))
}

pub fn rules(game: System, file: Option<&Path>, out: Output) -> Result<(), Failure> {
    let file = file.map(Document::open).transpose()?;
    let rules = Rulebook::read(game, file.as_slice())?;
    out.either(
        || json!({ "rules": rules, "sections": rules.sections() }),
        || rules.print(),
    )
}

pub fn catalog(game: System, out: Output) -> Result<(), Failure> {
    let catalog = &game.setting().catalog;
    let templates = &game.setting().templates;
    out.either(
        || json!({ "catalog": catalog.tree(), "templates": templates.list("template") }),
        || format!("{}\n{}", catalog.text, templates.text),
    )
}

pub fn sample(name: Option<&str>, out: Output) -> Result<(), Failure> {
    let summary = |sample: Sample| format!("{:10} {}\n", sample.name, sample.blurb());
    let text = match name {
        Some(name) => {
            let found = names::find("sample", name, SAMPLES.map(|sample| sample.name))?;
            SAMPLES[found].text.into()
        }
        None => SAMPLES.map(summary).concat(),
    };
    out.reply(&Reply::Text(text))
}

pub fn import(args: &ImportArgs, out: Output) -> Result<(), Failure> {
    let import::Import { encounter, notes } = import::files(&args.files, args.system)?;
    notes.iter().for_each(message);
    if args.party {
        let enlisted = Campaign::open(&args.campaign.locate()?, true)?.enlist(&encounter)?;
        return out.either(
            || json!({ "joined": enlisted.joined, "updated": enlisted.updated, "notes": notes }),
            || enlisted.summary().join("\n") + "\n",
        );
    }
    if out.json {
        return print_json(&json!({ "encounter": encounter.tree(), "notes": notes }));
    }
    out.reply(&Reply::Text(encounter.to_toml()))
}

pub fn export(file: &EncounterFile, csv: bool, out: Output) -> Result<(), Failure> {
    let in_full = file.open()?.any_fight()?.to_encounter(false);
    let text = if csv {
        in_full.to_csv()
    } else {
        in_full.to_toml()
    };
    out.reply(&Reply::Text(text))
}

pub fn roster(game: System, out: Output) -> Result<(), Failure> {
    out.reply(&Reply::Text(import::roster::blank(game)))
}
