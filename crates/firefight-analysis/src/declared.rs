//! One attack outside any campaign, and one plain test: declared, and then rolled or weighed.

use firefight_content::{Document, Playable, rulebook};
use firefight_dice::{Record, Recorder, Roller, Scripted, Seeded};
use firefight_rules::{Attack, Fight, Health, Line, LineKind, Refusal, Stop, Voice};
use serde::Serialize;
use serde_json::Value;

use crate::{Error, Odds};

/// An attack of any game, which the rules may or may not allow.
pub trait Declared {
    /// The GM can force past this.
    fn allowed(&self) -> Result<(), Refusal>;
    /// What the user should know of it.
    fn caveat(&self) -> Option<Refusal>;
    fn odds(&self, exact: bool) -> Result<Odds, Error>;
    /// Rolls it on a copy of the fight.
    fn roll(&self, dice: DiceSource) -> Result<Resolution, Error>;
}

#[derive(Clone, Debug)]
pub enum DiceSource {
    Seed(u64),
    /// Each roll's faces or result, as typed.
    Given(Vec<String>),
}

/// An attack that has been rolled.
#[derive(Clone, Debug)]
pub struct Resolution {
    pub working: Vec<Line>,
    /// Its targets, and then the attacker.
    pub people: Vec<Aftermath>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Aftermath {
    #[serde(skip)]
    pub name: String,
    pub state: Health,
    /// In the game's own terms.
    pub condition: Value,
}

pub(crate) struct DeclaredIn<'a, G: Playable> {
    pub fight: &'a Fight<G>,
    pub attack: Attack<G>,
}

impl<G: Playable> Declared for DeclaredIn<'_, G> {
    fn allowed(&self) -> Result<(), Refusal> {
        self.fight.allows(&self.attack)
    }

    fn caveat(&self) -> Option<Refusal> {
        G::caveat(self.fight, &self.attack)
    }

    fn odds(&self, exact: bool) -> Result<Odds, Error> {
        if self.attack.targets.is_empty() {
            return Err(Error::OddsOfBarrier);
        }
        Ok(Odds::of(self.fight, &self.attack, exact))
    }

    fn roll(&self, dice: DiceSource) -> Result<Resolution, Error> {
        match dice {
            DiceSource::Seed(seed) => {
                let Ok(resolution) = self.resolve(&mut Recorder::new(Seeded::new(seed)));
                Ok(resolution)
            }
            DiceSource::Given(rolls) => {
                let mut recorder = Recorder::new(Scripted::new(rolls));
                let resolution = self.resolve(&mut recorder).map_err(|why| Error::BadRolls {
                    cause: why.to_string(),
                })?;
                match recorder.roller.left_over() {
                    0 => Ok(resolution),
                    count => Err(Error::SpareRolls { count }),
                }
            }
        }
    }
}

impl<G: Playable> DeclaredIn<'_, G> {
    fn resolve<R: Roller>(
        &self,
        recorder: &mut Recorder<R, firefight_rules::Event<G>>,
    ) -> Result<Resolution, R::Pause> {
        let attack = &self.attack;
        let mut fight = self.fight.clone();
        fight.attack(attack, recorder)?;
        let aftermath = |&who| Aftermath {
            name: fight.name_of(who).into(),
            state: G::health(&fight, who),
            condition: serde_json::json!(fight.condition(who)),
        };
        let involved = attack.targets.iter().chain([&attack.attacker]);
        Ok(Resolution {
            working: Voice::gm(&fight).lines(&recorder.records),
            people: involved.map(aftermath).collect(),
        })
    }
}

/// A test outside any fight, as typed.
#[derive(Clone, Copy, Debug)]
pub struct PlainTest<'a> {
    /// Each is laid over the built-in rules.
    pub rules: &'a [Document],
    pub dice: &'a str,
    /// The target number or the difficulty.
    pub against: Option<&'a str>,
    pub seed: u64,
}

impl PlainTest<'_> {
    pub(crate) fn roll_in<G: Playable>(self) -> Result<Vec<Line>, Error> {
        let rules = rulebook::of_files::<G>(self.rules)?;
        let mut recorder = Recorder::new(Seeded::new(self.seed));
        let verdict = match G::plain_test(&rules, self.dice, self.against, &mut recorder) {
            Ok(verdict) => verdict,
            Err(Stop::Refused(why)) => return Err(why.into()),
        };
        let rolls = recorder.records.iter().filter_map(|record| match record {
            Record::Roll(roll) => Some(Line::of_roll(roll, "", true)),
            _ => None,
        });
        Ok(rolls
            .chain([Line::new(LineKind::Result, verdict)])
            .collect())
    }
}
