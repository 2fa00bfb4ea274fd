//! `sim`, `sweep` and `compare`.

use std::path::Path;

use firefight_analysis::{Grid, Subject, chart, flip_rulings};
use firefight_campaign::Reply;
use firefight_campaign::args::SimArgs;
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
    let fight = firefight_analysis::open(&file.open()?)?;
    let outcome = watched(|watch| fight.simulation(args.settings(), replay, watch))?;
    out.reply(&Reply::Sim(outcome))
}

fn subject(args: &SubjectArgs) -> Result<Subject, Failure> {
    let options = &args.options.0;
    if let Some((attacker, target)) = args.attacker.clone().zip(args.target.clone()) {
        return Ok(Subject::Attack {
            attacker,
            target,
            options: options.clone(),
        });
    }
    match options.iter().next() {
        Some((name, _)) => Err(Failure::BadInput(format!(
            "--{name} is for one attack: name an attacker and a target after the file"
        ))),
        None => Ok(Subject::Fight(args.sim.settings())),
    }
}

pub fn sweep(args: SweepArgs, out: Output) -> Result<(), Failure> {
    let encounter = args.subject.file.open()?;
    let subject = subject(&args.subject)?;
    if args.svg.is_some() {
        chart::check(&args.vary)?;
    }
    let grid =
        watched(|watch| firefight_analysis::sweep(&encounter, &subject, args.vary, None, watch))?;
    warn_of_surprises(&subject, &grid);
    if let Some(path) = &args.svg {
        let svg = chart::svg(&grid, args.measure.as_deref())?;
        if path.as_os_str() == "-" {
            return raw(svg.as_bytes());
        }
        write_file(path, &svg)?;
    }
    if args.csv {
        return raw(&firefight_text::grid_csv(&grid));
    }
    out.either(
        || firefight_text::grid_json(&grid),
        || firefight_text::grid(&grid),
    )
}

fn warn_of_surprises(subject: &Subject, grid: &Grid) {
    if matches!(subject, Subject::Fight(settings) if settings.habits.morale < 100) {
        message(
            "NPCs on default tactics run once enough of their side is out, so one more is not \
             always harder. --no-morale stops that.",
        );
    }
    if let Some(why) = &grid.refusal {
        message(format!(
            "Some cells are empty, because the rules forbid the attack: {why}."
        ));
    }
}

fn write_file(path: &Path, text: &str) -> Result<(), Failure> {
    std::fs::write(path, text)
        .map_err(|why| Failure::BadInput(format!("{}: cannot be written: {why}", path.display())))
}

pub fn compare(args: &CompareArgs, out: Output) -> Result<(), Failure> {
    let before = args.subject.file.open()?;
    let subject = subject(&args.subject)?;
    let Some(path) = &args.against else {
        let flips = watched(|watch| flip_rulings(&before, &subject, watch))?;
        return out.either(
            || json!({ "rulings": flips }),
            || firefight_text::flips(&flips),
        );
    };
    let after = args.subject.file.open_under(Some(path))?;
    let name = path.display().to_string();
    let comparison =
        watched(|watch| firefight_analysis::compare(&before, &after, &name, &subject, watch))?;
    out.either(
        || json!(comparison),
        || firefight_text::comparison(&comparison),
    )
}
