//! One attack or one roll, outside any campaign.

use firefight_analysis::sim::Watch;
use firefight_analysis::{Analysis, Declared, DiceSource, PlainTest};
use firefight_campaign::Reply;
use firefight_content::Document;
use firefight_rules::{Id, Options};
use serde_json::{Map, json};

use crate::args::{AttackOn, EncounterFile, RollArgs};
use crate::failure::Failure;
use crate::output::{Output, message};

fn declare<'a>(
    fight: &'a dyn Analysis,
    args: &AttackOn,
) -> Result<Box<dyn Declared + 'a>, Failure> {
    let attack = fight.declare_on(fight.find(&args.attacker)?, &args.targets, &args.options.0)?;
    match attack.allowed() {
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
    let fight = firefight_analysis::open(&args.file.open()?)?;
    let attack = declare(&*fight, args)?;
    if let Some(caveat) = attack.caveat() {
        message(caveat);
    }
    // Small enough to type again, and for JSON to keep exactly.
    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let reported_seed = rolls.is_none().then_some(seed);
    let rolled = attack.roll(rolls.map_or(DiceSource::Seed(seed), DiceSource::Given))?;
    let json = || {
        let people = rolled.people.iter();
        let people: Map<_, _> = people.map(|who| (who.name.clone(), json!(who))).collect();
        json!({ "seed": reported_seed, "working": rolled.working, "combatants": people })
    };
    out.either(json, || firefight_text::working(&rolled.working))
}

pub fn odds(args: &AttackOn, exact: bool, out: Output) -> Result<(), Failure> {
    let fight = firefight_analysis::open(&args.file.open()?)?;
    let odds = declare(&*fight, args)?.odds(exact)?;
    out.reply(&Reply::Odds(odds))
}

pub fn advise(
    file: &EncounterFile,
    attacker: &str,
    targets: &[String],
    options: &Options,
    out: Output,
) -> Result<(), Failure> {
    let fight = firefight_analysis::open(&file.open()?)?;
    let who = fight.find(attacker)?;
    let targets = targets.iter().map(|name| fight.find(name));
    let targets: Vec<Id> = targets.collect::<Result<_, _>>()?;
    out.reply(&Reply::Advice {
        attacker: fight.names()[who.index()].into(),
        attacks: fight.advise(who, &targets, options, Watch::never())?,
    })
}

pub fn roll(args: &RollArgs, out: Output) -> Result<(), Failure> {
    let file = args.rules.as_deref().map(Document::open).transpose()?;
    let test = PlainTest {
        rules: file.as_slice(),
        dice: &args.dice,
        against: args.against.as_deref(),
        seed: args.seed.unwrap_or_else(rand::random),
    };
    let lines = firefight_analysis::plain_test(args.game, test)?;
    out.either(
        || json!({ "working": lines }),
        || firefight_text::working(&lines),
    )
}
