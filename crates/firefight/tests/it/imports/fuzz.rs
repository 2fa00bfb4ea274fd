//! A seeded mutation fuzzer for our own parsers. None may panic or hang.
//!
//! Each test tries a fixed number of inputs, or runs for `FIREFIGHT_FUZZ_SECONDS`.
//! `FIREFIGHT_FUZZ_SEED` varies them.

use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::time::{Duration, Instant};

use firefight_analysis::Axis;
use firefight_campaign::Command;
use firefight_content::{
    Document, Encounter, Playable, SAMPLES, System, export, import, parse_value, with_game,
};
use firefight_dice::{Dice, Id, Pool, Question, Reading, Request};
use firefight_rules::serenity::DieStep;
use firefight_rules::shadowrun::{DamageCode, Drain, Wound};
use serde_json::{Value, json};

use super::fixtures::{WORKSHEET, actor, item, runner, samurai, workbook_of_xml};

/// Long enough for a busy machine.
const HANG: Duration = Duration::from_secs(20);
const NUMBERS: &str = "0 1 -1 2 6 12 13 99 100 101 255 256 1000 65535 65536 2147483647 \
    -2147483648 4294967296 9223372036854775807 -9223372036854775808 \
    99999999999999999999 1.5 1e308 nan";
const TOKENS: &str = "d|D|+|-|=|..|:|,|;|/|.|(|)|[|]|{|}|\"|'|\\|#|*| |\t|\n|\r|\0|é|İ|ß|−|５|龍|\
    \u{feff}|\u{301}|Str|stun|true|false|none|[]|{}|--|template|base|name|count|skills|armor|weapons";

/// SplitMix64, so that a seed gives the same inputs for good.
struct Mutator(u64);

impl Mutator {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % bound.max(1) as u64) as usize
    }

    fn one_of(&mut self, list: &'static str, separator: char) -> &'static str {
        list.split(separator)
            .nth(self.below(list.split(separator).count()))
            .unwrap()
    }

    fn bytes(&mut self, seeds: &[String]) -> Vec<u8> {
        let mut input = seeds[self.below(seeds.len())].clone().into_bytes();
        for _ in 0..=self.below(3) {
            let from = self.below(input.len() + 1);
            let to = (from + self.below(8)).min(input.len());
            let other = seeds[self.below(seeds.len())].as_bytes();
            let (span, new) = match self.below(8) {
                0 => (from..to, Vec::new()),
                1 => (from..from, input[from..to].repeat(1 << self.below(8))),
                2 => (
                    from..to,
                    other
                        .iter()
                        .skip(self.below(other.len()))
                        .take(self.below(40))
                        .copied()
                        .collect(),
                ),
                3 => (from..(from + 1).min(to), vec![self.below(256) as u8]),
                4 | 5 => (
                    from..if self.below(2) == 0 { from } else { to },
                    self.one_of(TOKENS, '|').into(),
                ),
                _ => {
                    let start = from
                        + input[from..]
                            .iter()
                            .position(u8::is_ascii_digit)
                            .unwrap_or(0);
                    let digits = input[start..]
                        .iter()
                        .take_while(|byte| byte.is_ascii_digit())
                        .count();
                    (start..start + digits, self.one_of(NUMBERS, ' ').into())
                }
            };
            input.splice(span, new);
        }
        input
    }

    /// Changes one node, so that the file still parses and the checks behind the parser are
    /// reached.
    fn tree(&mut self, node: &mut Value) {
        let index = self.below(usize::MAX);
        let descend = self.below(8) > 0;
        match node {
            Value::Object(table) if !table.is_empty() => {
                let key = table.keys().nth(index % table.len()).unwrap().clone();
                match self.below(16) {
                    0 => drop(table.shift_remove(&key)),
                    1 => table[&key] = self.value(),
                    _ => self.tree(&mut table[&key]),
                }
            }
            Value::Array(items) if !items.is_empty() => match index % items.len() {
                index if descend => self.tree(&mut items[index]),
                index => items.push(items[index].clone()),
            },
            Value::String(text) if descend => {
                *text = String::from_utf8_lossy(&self.bytes(std::slice::from_ref(text))).into();
            }
            _ => *node = self.value(),
        }
    }

    fn value(&mut self) -> Value {
        match self.below(8) {
            0 => [
                json!([]),
                json!({}),
                json!(false),
                json!([[1]]),
                json!([{}]),
            ][self.below(5)]
            .clone(),
            1 => self.one_of(TOKENS, '|').into(),
            _ => self.one_of(NUMBERS, ' ').parse::<i64>().unwrap_or(3).into(),
        }
    }

    /// A file changed as bytes, or as a tree that `write` turns back into text.
    fn file(&mut self, texts: &[String], trees: &[Value], write: fn(&Value) -> String) -> Vec<u8> {
        if self.below(3) == 0 {
            return self.bytes(texts);
        }
        let mut tree = trees[self.below(trees.len())].clone();
        (0..=self.below(2)).for_each(|_| self.tree(&mut tree));
        write(&tree).into()
    }
}

/// `parse` says whether it accepted the input.
fn fuzz(
    name: &str,
    quick: usize,
    make: impl Fn(&mut Mutator) -> Vec<u8>,
    parse: impl Fn(&[u8]) -> bool,
) {
    let setting = |key| {
        std::env::var(key)
            .ok()
            .map(|text| text.parse::<u64>().expect("a whole number"))
    };
    let seconds = setting("FIREFIGHT_FUZZ_SECONDS");
    let start = Instant::now();
    let mut mutator = Mutator(setting("FIREFIGHT_FUZZ_SEED").unwrap_or(1));
    let mut tried = 0;
    let mut accepted = 0;
    while seconds.map_or(tried < quick, |seconds| start.elapsed().as_secs() < seconds) {
        let input = make(&mut mutator);
        let began = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| parse(&input)));
        assert!(
            result.is_ok() && began.elapsed() < HANG,
            "{name} failed on {:?}",
            String::from_utf8_lossy(&input)
        );
        tried += 1;
        accepted += usize::from(result.is_ok_and(|accepted| accepted));
    }
    println!(
        "{name}: {tried} inputs, {accepted} accepted, in {:.0?}",
        start.elapsed()
    );
    assert!(
        accepted > 0 && accepted < tried,
        "{name} should accept some inputs and refuse others"
    );
}

fn seeds(list: &str) -> Vec<String> {
    list.split('|').map(|seed| seed.trim().into()).collect()
}

/// Whatever is accepted reads back the same from its own text.
fn round_trip<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) -> bool {
    text.parse::<T>()
        .inspect(|value| assert_eq!(value.to_string().parse::<T>().unwrap(), *value))
        .is_ok()
}

#[test]
fn notation() {
    let seeds = seeds(
        "d6|2d8+d4+3|d12 + d2|8|none|5M|4 M stun|(Str+1)M Stun|S|+1 S|-1 serious|6+3 4 1|=2|3, 5|\
        dodge|rounds=1..6|distance=0..100:10|a.b=d4..d12|defense=dodge,parry|[\"a\", { b = 1 }]",
    );
    let questions = [
        Request::Total(Dice::of(2, 6)),
        Request::Total(Dice::of(1, 8)),
        Request::Successes(Pool::new(3, 9)),
        Request::Successes(Pool::new(1, 4)),
        Request::Choice {
            options: vec!["dodge".into(), "parry".into()],
            usual: 0,
        },
    ]
    .map(|request| Question {
        who: Id(0),
        why: String::new(),
        detail: String::new(),
        blind: false,
        screened: None,
        request,
    });
    let parse = |input: &[u8]| {
        let text = &*String::from_utf8_lossy(input);
        drop(parse_value(text));
        let answers = questions.iter().flat_map(|asked| {
            [Reading::FacesOrResult, Reading::Faces, Reading::BlindFaces]
                .map(|reading| asked.read(text, reading).is_ok())
        });
        round_trip::<Dice>(text)
            | round_trip::<DieStep>(text)
            | round_trip::<DamageCode>(text)
            | round_trip::<Wound>(text)
            | round_trip::<Drain>(text)
            | text.parse::<Axis>().is_ok()
            | (answers.filter(|&read| read).count() > 0)
    };
    fuzz("notation", 5000, |mutator| mutator.bytes(&seeds), parse);
}

#[test]
fn commands() {
    let seeds = seeds(
        "start shadowrun --seed 1|attack Blade \"Ganger 1\" --rounds 3 \
        --through steel:thin --force|a g2 --modifier -2|\
        set Blade stun 3|add 3 gangers|move O'Neil 12|6+3 4 1|=2|damage g1 6M|undo 2|\
        log --markdown|help attack|\
        sim --fights 100|barrier Wall concrete:reinforced|note #1 it's over|declare 2|\
        odds Juno Cal --aim-at head",
    );
    let parse = |input: &[u8]| {
        Command::split(&String::from_utf8_lossy(input))
            .is_ok_and(|words| Command::parse(words).map_err(|why| why.to_string()).is_ok())
    };
    fuzz("commands", 500, |mutator| mutator.bytes(&seeds), parse);
}

/// Whatever is accepted can be exported, and read again.
fn exports(encounter: &Encounter) -> bool {
    with_game!(encounter.system, G => exports_in::<G>(encounter))
}

fn exports_in<G: Playable>(encounter: &Encounter) -> bool {
    let Ok(fight) = encounter.fight::<G>() else {
        return false;
    };
    let text = export::encounter(&fight, false).to_toml();
    let again = Encounter::parse("again", text.as_bytes()).unwrap();
    assert_eq!(again.fight::<G>().unwrap().cast(), fight.cast());
    true
}

#[test]
fn encounters_and_rules() {
    let mut texts: Vec<String> = SAMPLES.iter().map(|sample| sample.text.into()).collect();
    for system in System::ALL {
        let fight = Encounter::sample(system.name())
            .unwrap()
            .any_fight()
            .unwrap();
        texts.push(fight.to_encounter(false).to_toml());
        texts.push(format!(
            "system = \"{}\"\n{}",
            system.name(),
            fight.rulebook().print()
        ));
    }
    let trees: Vec<Value> = texts
        .iter()
        .map(|text| Document::parse("seed", text.as_bytes()).unwrap().tree)
        .collect();
    let parse = |input: &[u8]| {
        let Ok(encounter) = Encounter::parse("fuzz", input) else {
            return false;
        };
        if !encounter.entry_names().is_empty() {
            return exports(&encounter);
        }
        let sample = Encounter::open(encounter.system.name().as_ref()).unwrap();
        exports(&sample.with_rules(Document::parse("fuzz", input).ok()))
    };
    fuzz(
        "encounters and rules",
        300,
        |mutator| mutator.file(&texts, &trees, export::file),
        parse,
    );
}

/// Whatever is imported is a sound encounter.
fn imports(name: &str, input: Vec<u8>) -> bool {
    import::uploads(
        &[import::Upload {
            name: name.into(),
            bytes: input,
        }],
        None,
    )
    .is_ok_and(|import| {
        let text = import.encounter.to_toml();
        assert!(exports(
            &Encounter::parse("import", text.as_bytes()).unwrap()
        ));
        true
    })
}

#[test]
fn characters() {
    let power =
        json!({ "level": 2, "improvedSkill": "Firearms", "attributeMods": { "reaction": 1 } });
    let implant = json!({
        "rating": 2, "essenceCost": 0.4, "unarmedPowerBonus": 1, "activeSkillDice": 1,
        "armorImpact": 1,
        "ratingStats": [{ "rating": 2, "armorImpact": 1, "bodyCost": 1 }],
        "modules": [{ "name": "Low-Light" }],
    });
    let items = vec![
        item("adeptPower", "Increased Reflexes 2", power),
        item("skill", "Firearms", json!({ "rating": 3 })),
        item("cyberware", "Skillwires", implant.clone()),
        item("bioware", "Orthoskin", implant),
    ];
    let trees = [
        samurai(),
        runner(),
        actor("character", "elf", [3; 5], items.clone()),
        actor("npc", "critter", [3; 5], items),
    ];
    let texts = trees.each_ref().map(Value::to_string);
    let make = |mutator: &mut Mutator| mutator.file(&texts, &trees, Value::to_string);
    fuzz("characters", 300, make, |input| {
        imports("fuzz.json", input.into())
    });
}

#[test]
fn rosters() {
    let mut texts = seeds(
        "Crew\n\nName;Bod;Qui;Skills;Ballistic;Weapon 1;Spells;Count\n\
        Ann;5;4;Stealth 3;4;Knife, SMG;Sleep 4;2\n|\
        Name\tAgi\tVit\tGuns\tArmor\tPlayer\tNotes\nBo\td8\t6\td12+d2\tHelmet\tyes\t\"'=1\n2\"\n|\
        template,count,tactics,skills,firearms\nGanger,3,{ weapon = 'Knife' },{ a = 1 },4\n",
    );
    for system in System::ALL {
        let encounter = Encounter::open(system.name().as_ref()).unwrap();
        texts.push(encounter.any_fight().unwrap().to_encounter(false).to_csv());
    }
    texts.push(WORKSHEET.into());
    let layout =
        r#"<row r="3" hidden="1"/></sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    texts.push(WORKSHEET.replace("</sheetData>", layout));
    let parse = |input: &[u8]| match input.starts_with(b"<") {
        true => imports("fuzz.xlsx", workbook_of_xml(&[input])),
        false => imports("fuzz.csv", input.into()),
    };
    fuzz("rosters", 300, |mutator| mutator.bytes(&texts), parse);
}
