//! A fight at the table, and its stored form. Loading one never runs a rule.

use std::sync::Arc;

use firefight_content::Stocked;
use firefight_dice::{Kept, Question, Recorder, Table};
use firefight_rules::{Block, Clock, Combatant, Event, Fight, Line, Person, Status};
use serde::{Deserialize, Serialize};

use crate::command::Aim;
use crate::seats::{Seat, Seating, stream};
use crate::{Command, Error, Order, Verb};

/// A command with its answers so far: enough to run it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub words: Vec<String>,
    pub kept: Vec<Kept>,
    /// How many of those the last run reached. The rest are an amended attack's, still to be reused.
    pub answered: usize,
    /// The entry whose state it starts from, unless that is the state that holds this.
    pub base: Option<i64>,
    pub amends: bool,
}

impl Attempt {
    /// The names and options of the attack that it is, and whether that was forced.
    pub fn attack(&self) -> Option<(Aim, bool)> {
        let command = Command::parse(self.words.clone()).ok()?;
        if let Verb::Order(Order::Attack(aim)) = command.verb { Some((aim, command.force)) } else { None }
    }

    /// The same attack on the same people, with no options.
    pub(crate) fn stripped(self) -> Self {
        let Some((aim, force)) = self.attack() else { return self };
        let words =
            ["attack"].into_iter().chain(force.then_some("--force")).chain(["--"]).map(String::from).chain(aim.names);
        Self { words: words.collect(), ..self }
    }

    pub(crate) fn new(words: Vec<String>) -> Self {
        Self { words, kept: Vec::new(), answered: 0, base: None, amends: false }
    }

    /// The same command with an `amend`'s options, which outrank its own.
    pub(crate) fn amended(mut self, amend: &[String]) -> Self {
        let verb = amend.iter().position(|word| !word.starts_with('-')).unwrap_or(0);
        let end = self.words.iter().position(|word| word == "--").unwrap_or(self.words.len());
        self.words.splice(end..end, amend[..verb].iter().chain(&amend[verb + 1..]).cloned());
        self
    }

    pub(crate) fn answer(&mut self, kept: Kept) {
        self.kept.insert(self.answered.min(self.kept.len()), kept);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub attempt: Attempt,
    pub question: Question,
    /// Of whoever is asked, who may be joining by this very command.
    pub name: String,
    /// The working so far, for the GM.
    pub working: Vec<Line>,
    /// The players' share of it.
    #[serde(default)]
    pub told: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session<G: Stocked> {
    pub fight: Fight<G>,
    pub seats: Vec<Seat>,
    pub ended: bool,
    pub pending: Option<Pending>,
    /// The attack that led to this state, for amending.
    pub last_attack: Option<Attempt>,
}

pub(crate) type Desk<G> = Recorder<Table<Seating>, Event<G>>;

/// What seldom changes, stored once and shared by many entries.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Setup<G: Stocked> {
    name: String,
    rules: G::Rules,
    sides: Vec<String>,
    sheets: Vec<G::Sheet>,
    /// Each with an index into `sheets`.
    people: Vec<(Person, usize)>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct State<G: Stocked> {
    scene: G::Scene,
    clock: Clock,
    status: Vec<Status<G>>,
    seats: Vec<Seat>,
    ended: bool,
    pending: Option<Pending>,
    last_attack: Option<Attempt>,
}

impl<G: Stocked> Session<G> {
    /// People who are only being looked at.
    pub fn at_rest(fight: Fight<G>) -> Self {
        Self { seats: vec![Seat::default(); fight.cast.len()], fight, ended: false, pending: None, last_attack: None }
    }

    pub(crate) fn desk(&self, seed: u64, kept: Vec<Kept>) -> Desk<G> {
        let streams = self.fight.cast.iter().map(|who| stream(&who.person.name)).collect();
        Recorder::new(Table::new(Seating { seed, seats: self.seats.clone(), streams }, kept))
    }

    pub(crate) fn has_setup_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.fight, &other.fight);
        let same = |(a, b): (&Combatant<G>, &Combatant<G>)| a.person == b.person && Arc::ptr_eq(&a.block, &b.block);
        Arc::ptr_eq(&ours.rules, &theirs.rules)
            && ours.sides == theirs.sides
            && ours.cast.len() == theirs.cast.len()
            && ours.cast.iter().zip(&theirs.cast).all(same)
    }

    pub(crate) fn setup(&self) -> Setup<G> {
        let (fight, mut sheets) = (&self.fight, Vec::new());
        let person = |who: &Combatant<G>| {
            if sheets.last() != Some(&who.block.sheet) {
                sheets.push(who.block.sheet.clone());
            }
            (who.person.clone(), sheets.len() - 1)
        };
        let people = fight.cast.iter().map(person).collect();
        Setup { name: fight.name.clone(), rules: (*fight.rules).clone(), sides: fight.sides.clone(), sheets, people }
    }

    pub(crate) fn state(&self) -> State<G> {
        let Self { fight, seats, ended, pending, last_attack } = self;
        State {
            scene: fight.scene.clone(),
            clock: fight.clock.clone(),
            status: fight.status.clone(),
            seats: seats.clone(),
            ended: *ended,
            pending: pending.clone(),
            last_attack: last_attack.clone(),
        }
    }

    pub(crate) fn from_parts(mut setup: Setup<G>, state: State<G>) -> Result<Self, Error> {
        G::prepare(&mut setup.rules).map_err(Error::damaged)?;
        let blocks = setup.sheets.into_iter().map(|sheet| Block::<G>::new(&setup.rules, sheet));
        let blocks: Vec<_> = blocks.collect::<Result<_, _>>().map_err(Error::damaged)?;
        let mut fight = Fight::new(setup.name, Arc::new(setup.rules), state.scene);
        let combatant =
            |(person, sheet): (Person, usize)| Some(Combatant { person, block: Arc::clone(blocks.get(sheet)?) });
        let cast: Option<Vec<_>> = setup.people.into_iter().map(combatant).collect();
        let fits = |cast: &Vec<_>| {
            cast.len() == state.status.len()
                && state.status.iter().all(|status| usize::from(status.side) < setup.sides.len())
        };
        fight.cast = cast.filter(fits).ok_or_else(|| Error::damaged("a state does not fit its cast"))?;
        (fight.sides, fight.status, fight.clock) = (setup.sides, state.status, state.clock);
        fight.muster();
        Ok(Self {
            fight,
            seats: state.seats,
            ended: state.ended,
            pending: state.pending,
            last_attack: state.last_attack,
        })
    }
}
