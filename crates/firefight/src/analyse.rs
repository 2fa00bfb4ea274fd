//! `sim`, `sweep` and `compare`.

use firefight_analysis::{Subject, chart, flip_rulings};
use firefight_campaign::args::SimArgs;
use firefight_campaign::{Reply, simulation};
use firefight_content::with_game;
use firefight_rules::{Refusal, refuse};
use serde_json::json;

use crate::args::{CompareArgs, EncounterFile, SubjectArgs, SweepArgs};
use crate::failure::Failure;
use crate::output::{Output, message, raw, watched};

pub fn sim(
    file: &EncounterFile,
    replay: Option<&str>,
    args: &SimArgs,
    out: Output,
) -> Result<(), Failure> {
    let encounter = file.open()?;
    let outcome = with_game!(encounter.system, G => {
        let fight = encounter.fight::<G>()?;
        watched(|watch| simulation(&fight, args.settings(), replay, watch))
    });
    out.reply(&Reply::Sim(outcome?))
}

fn question(subject: &SubjectArgs) -> Result<Subject, Refusal> {
    match (
        subject.attacker.clone().zip(subject.target.clone()),
        subject.options.0.iter().next(),
    ) {
        (Some((attacker, target)), _) => Ok(Subject::Attack {
            attacker,
            target,
            options: subject.options.0.clone(),
        }),
        (None, Some((name, _))) => {
            refuse!("--{name} is for one attack: name an attacker and a target after the file")
        }
        (None, None) => Ok(Subject::Fight(subject.sim.settings())),
    }
}

pub fn sweep(args: SweepArgs, out: Output) -> Result<(), Failure> {
    let (encounter, question) = (args.subject.file.open()?, question(&args.subject)?);
    if args.svg.is_some() {
        chart::check(&args.vary)?;
    }
    let grid =
        watched(|watch| firefight_analysis::sweep(&encounter, &question, args.vary, None, watch))?;
    if matches!(&question, Subject::Fight(settings) if settings.habits.morale < 100) {
        message(
            "NPCs on default tactics run once enough of their side is out, so one more is not always harder. --no-morale stops that.",
        );
    }
    if let Some(why) = &grid.refusal {
        message(format!(
            "Some cells are empty, because the rules forbid the attack: {why}."
        ));
    }
    if let Some(path) = &args.svg {
        let svg = chart::svg(&grid, args.measure.as_deref())?;
        if path.as_os_str() == "-" {
            return raw(svg.as_bytes());
        }
        std::fs::write(path, svg).map_err(|why| {
            Failure::BadInput(format!("{}: cannot be written: {why}", path.display()))
        })?;
    }
    if args.csv {
        raw(&grid.to_csv())
    } else {
        out.either(|| grid.to_json(), || firefight_text::grid(&grid))
    }
}

pub fn compare(args: &CompareArgs, out: Output) -> Result<(), Failure> {
    let (before, question) = (args.subject.file.open()?, question(&args.subject)?);
    let Some(path) = &args.against else {
        let flips = watched(|watch| flip_rulings(&before, &question, watch))?;
        return out.either(
            || json!({ "rulings": flips }),
            || firefight_text::flips(&flips),
        );
    };
    let after = args.subject.file.open_under(Some(path))?;
    let name = path.display().to_string();
    let comparison =
        watched(|watch| firefight_analysis::compare(&before, &after, &name, &question, watch))?;
    out.either(
        || json!(comparison),
        || firefight_text::comparison(&comparison),
    )
}
