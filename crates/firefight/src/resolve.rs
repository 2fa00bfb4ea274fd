//! One attack or one roll, outside any campaign.

use firefight_analysis::Odds;
use firefight_analysis::sim::Watch;
use firefight_campaign::Reply;
use firefight_content::{Document, Playable, rulebook, with_game};
use firefight_dice::{Entry, Recorder, Roller, Scripted, Seeded};
use firefight_rules::{Attack, Fight, Game, Line, LineKind, Options, Refusal, Stop, Voice, refuse};
use serde_json::json;

use crate::args::{AttackOn, EncounterFile, RollArgs};
use crate::failure::Failure;
use crate::output::{Output, message};

fn declare<G: Playable>(fight: &Fight<G>, args: &AttackOn) -> Result<Attack<G>, Refusal> {
    let attack =
        fight.declare_named(fight.find(&args.attacker)?, &args.targets, &args.options.0)?;
    match fight.allows(&attack) {
        Err(why) if args.force => message(format!("Forced, although {why}.")),
        allowed => allowed?,
    }
    Ok(attack)
}

pub fn attack(
    args: &AttackOn,
    seed: Option<u64>,
    rolls: Option<Vec<String>>,
    out: Output,
) -> Result<(), Failure> {
    let encounter = args.file.open()?;
    with_game!(encounter.system, G => {
        let mut fight = encounter.fight::<G>()?;
        let attack = declare(&fight, args)?;
        G::caveat(&fight, &attack).into_iter().for_each(message);
        let seed = rolls.is_none().then(|| seed.unwrap_or_else(|| rand::random::<u32>().into()));
        let lines = match rolls {
            Some(rolls) => match rolled(&mut fight, &attack, Scripted::new(rolls)) {
                Ok((lines, script)) if script.left_over() == 0 => lines,
                Ok((_, script)) => refuse!("--rolls: {} of those rolls were not needed", script.left_over()),
                Err(why) => refuse!("--rolls: {why}"),
            },
            None => rolled(&mut fight, &attack, Seeded::new(seed.unwrap_or(0))).unwrap_or_else(|never| match never {}).0,
        };
        let after = |&who| (fight.name_of(who).to_owned(), json!({ "state": G::health(&fight, who), "condition": fight.condition(who) }));
        let people = || attack.targets.iter().chain([&attack.attacker]).map(after).collect::<serde_json::Map<_, _>>();
        out.either(|| json!({ "seed": seed, "working": lines, "combatants": people() }), || firefight_text::working(&lines))
    })
}

fn rolled<G: Game, R: Roller>(
    fight: &mut Fight<G>,
    attack: &Attack<G>,
    roller: R,
) -> Result<(Vec<Line>, R), R::Pause> {
    let mut recorder = Recorder::new(roller);
    fight.attack(attack, &mut recorder)?;
    Ok((Voice::gm(fight).lines(&recorder.entries), recorder.roller))
}

pub fn odds(args: &AttackOn, exact: bool, out: Output) -> Result<(), Failure> {
    let encounter = args.file.open()?;
    with_game!(encounter.system, G => {
        let fight = encounter.fight::<G>()?;
        let attack = declare(&fight, args)?;
        if attack.targets.is_empty() {
            refuse!("an attack on a barrier has no odds: its wear is certain, and `attack` shows it");
        }
        out.reply(&Reply::Odds(Odds::of(&fight, &attack, exact)))
    })
}

pub fn advise(
    file: &EncounterFile,
    attacker: &str,
    targets: &[String],
    options: &Options,
    out: Output,
) -> Result<(), Failure> {
    let encounter = file.open()?;
    let session = firefight_campaign::at_rest(&encounter)?;
    let who = session.find(attacker)?;
    let targets: Result<Vec<_>, _> = targets.iter().map(|name| session.find(name)).collect();
    out.reply(&Reply::Advice {
        attacker: session.name_of(who).into(),
        attacks: session.advice(who, &targets?, options, Watch::never())?,
    })
}

pub fn roll(args: &RollArgs, out: Output) -> Result<(), Failure> {
    let files = args.rules.as_deref().map(Document::open).transpose()?;
    with_game!(args.game, G => {
        let mut recorder = Recorder::new(Seeded::new(args.seed.unwrap_or_else(rand::random)));
        let verdict = match G::plain_test(&rulebook::of_files::<G>(files.as_slice())?, &args.dice, args.against.as_deref(), &mut recorder) {
            Ok(verdict) => verdict,
            Err(Stop::Refused(why)) => return Err(why.into()),
        };
        let rolls = recorder.entries.iter().filter_map(|entry| if let Entry::Roll(roll) = entry { Some(Line::of_roll(roll, "", true)) } else { None });
        let lines: Vec<Line> = rolls.chain([Line::new(LineKind::Result, verdict)]).collect();
        out.either(|| json!({ "working": lines }), || firefight_text::working(&lines))
    })
}
