//! Checking, printing, importing and exporting files.

use std::path::Path;

use firefight_campaign::{Campaign, Reply};
use firefight_content::party::Turnout;
use firefight_content::{
    Document, Encounter, Playable, SAMPLES, System, export, import, rulebook, with_game,
};
use firefight_rules::{names, refuse};
use serde_json::json;

use crate::args::{EncounterFile, ImportArgs};
use crate::failure::Failure;
use crate::output::{Output, message};

impl EncounterFile {
    pub fn open(&self) -> Result<Encounter, Failure> {
        self.open_under(self.rules.as_deref())
    }

    /// With `--party`, it is the fight that `play start FILE --party` would start.
    pub fn open_under(&self, rules: Option<&Path>) -> Result<Encounter, Failure> {
        let encounter = Encounter::open(&self.file)?.with_rules(rules)?;
        if !self.party {
            return match self.campaign.path {
                Some(_) => refuse!("--campaign is for bringing its party: add --party"),
                None => Ok(encounter),
            };
        }
        let path = self.campaign.locate()?;
        let hosted = Campaign::open(&path, false)?.host(&encounter, Turnout::Everyone)?;
        if hosted
            .party
            .as_ref()
            .is_none_or(|party| party.members.is_empty())
        {
            refuse!(
                "--party: {} has no {} party yet",
                path.display(),
                encounter.system.title()
            );
        }
        with_game!(hosted.system, G => hosted.stage::<G>()?.remarks())
            .iter()
            .for_each(message);
        Ok(hosted)
    }
}

pub fn check(file: &EncounterFile, out: Output) -> Result<(), Failure> {
    let encounter = file.open()?;
    let session = firefight_campaign::at_rest(&encounter)?;
    let people = session.gm_view().combatants;
    let summary = format!(
        "\n{} is sound: {} under the {} rules.\n",
        encounter.document.name,
        names::counted(people.len() as i64, "combatant", "combatants"),
        encounter.system.title()
    );
    out.either(
        || json!({ "ok": true, "encounter": session.export(false) }),
        || firefight_text::text(&Reply::Portraits(people)) + &summary,
    )
}

pub fn rules(game: System, file: Option<&Path>, out: Output) -> Result<(), Failure> {
    let files = file.map(Document::open).transpose()?;
    with_game!(game, G => {
        let rules = rulebook::of_files::<G>(files.as_slice())?;
        out.either(|| json!({ "rules": rules, "sections": rulebook::sections::<G>(&rules) }), || rulebook::print::<G>(&rules))
    })
}

pub fn catalog(game: System, out: Output) -> Result<(), Failure> {
    let data = with_game!(game, G => G::data());
    out.either(
        || json!({ "catalog": data.catalog.tree(), "templates": data.templates.list("template") }),
        || format!("{}\n{}", data.catalog.text, data.templates.text),
    )
}

pub fn sample(name: Option<&str>, out: Output) -> Result<(), Failure> {
    let summary = |(name, text): &(&str, &str)| {
        format!(
            "{name:10} {}\n",
            text.lines().next().unwrap_or("").trim_start_matches("# ")
        )
    };
    let text = match name {
        Some(name) => SAMPLES[names::find("sample", name, SAMPLES.map(|sample| sample.0))?]
            .1
            .into(),
        None => SAMPLES.iter().map(summary).collect(),
    };
    out.reply(&Reply::Text(text))
}

pub fn import(args: &ImportArgs, out: Output) -> Result<(), Failure> {
    let import = import::files(&args.files, args.system)?;
    import.notes.iter().for_each(message);
    if args.party {
        let enlisted = Campaign::open(&args.campaign.locate()?, true)?.enlist(&import.encounter)?;
        return out.either(
            || json!({ "joined": enlisted.joined, "updated": enlisted.updated, "notes": import.notes }),
            || enlisted.summary().join("\n") + "\n",
        );
    }
    out.either(
        || json!({ "encounter": import.encounter.document.tree, "notes": import.notes }),
        || export::file(&import.encounter.document.tree),
    )
}

pub fn export(file: &EncounterFile, csv: bool, out: Output) -> Result<(), Failure> {
    let encounter = file.open()?;
    out.reply(
        &with_game!(encounter.system, G => Reply::exported(&encounter.fight::<G>()?, false, csv)),
    )
}

pub fn roster(game: System, out: Output) -> Result<(), Failure> {
    out.reply(&Reply::Text(
        with_game!(game, G => import::roster::blank::<G>()),
    ))
}
