//! A fight at the table: its seats, and any command that is waiting for an answer.

use std::borrow::Cow;
use std::sync::Arc;

use firefight_content::Playable;
use firefight_dice::{Kept, Question, Recorder, Table};
use firefight_rules::{Event, Fight, Line};
use serde::{Deserialize, Serialize};

use crate::command::Aim;
use crate::curtain::Curtain;
use crate::moment::Moment;
use crate::seats::{DiceBag, Seat, Seating};
use crate::stored::StoredSetup;
use crate::{Command, Order, Verb};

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
        if let Verb::Order(Order::Attack(aim)) = command.verb {
            Some((aim, command.force))
        } else {
            None
        }
    }

    /// The same attack on the same people, with no options.
    pub(crate) fn stripped(self) -> Self {
        let Some((aim, force)) = self.attack() else {
            return self;
        };
        let words = ["attack"]
            .into_iter()
            .chain(force.then_some("--force"))
            .chain(["--"])
            .map(String::from)
            .chain(aim.names);
        Self {
            words: words.collect(),
            ..self
        }
    }

    pub(crate) fn new(words: Vec<String>) -> Self {
        Self {
            words,
            kept: Vec::new(),
            answered: 0,
            base: None,
            amends: false,
        }
    }

    /// The same command with an `amend`'s options, which outrank its own.
    pub(crate) fn amended(mut self, amend: &[String]) -> Self {
        let verb = amend
            .iter()
            .position(|word| !word.starts_with('-'))
            .unwrap_or(0);
        let end = self
            .words
            .iter()
            .position(|word| word == "--")
            .unwrap_or(self.words.len());
        self.words.splice(
            end..end,
            amend[..verb].iter().chain(&amend[verb + 1..]).cloned(),
        );
        self
    }

    pub(crate) fn answer(&mut self, kept: Kept) {
        self.kept.insert(self.answered.min(self.kept.len()), kept);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Pending<G: Playable> {
    pub attempt: Attempt,
    pub question: Question,
    /// Of whoever is asked, who may be joining by this very command.
    pub name: String,
    /// The working so far, for the GM.
    pub working: Vec<Line>,
    /// The players' share of it.
    #[serde(default)]
    pub told: Vec<Line>,
    /// The fight as the command had left it when it stopped to ask.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) progress: Option<Moment<G>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) curtain: Option<Curtain<G>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session<G: Playable> {
    pub fight: Fight<G>,
    pub seats: Vec<Seat>,
    /// Whether its players are the party.
    pub carries: bool,
    pub ended: bool,
    pub pending: Option<Pending<G>>,
    /// The attack that led to this state, for amending.
    pub last_attack: Option<Attempt>,
    pub(crate) curtain: Option<Curtain<G>>,
    pub(crate) setup: Option<Arc<StoredSetup<G>>>,
}

pub(crate) type Desk<G> = Recorder<Table<Seating>, Event<G>>;

impl<G: Playable> Session<G> {
    /// People who are only being looked at.
    pub fn at_rest(fight: Fight<G>) -> Self {
        Self {
            seats: vec![Seat::default(); fight.cast.len()],
            fight,
            carries: false,
            ended: false,
            pending: None,
            last_attack: None,
            curtain: None,
            setup: None,
        }
    }

    pub(crate) fn seating(&self, bag: DiceBag) -> Seating {
        let mut seating = Seating::new(bag);
        for (who, seat) in self.fight.ids().zip(&self.seats) {
            seating.seat(self.fight.name_of(who), seat.clone());
        }
        seating
    }

    pub(crate) fn desk(&self, bag: DiceBag, kept: Vec<Kept>) -> Desk<G> {
        Recorder::new(Table::new(self.seating(bag), kept))
    }

    fn progress(&self) -> Option<&Moment<G>> {
        self.pending.as_ref()?.progress.as_ref()
    }

    /// The fight with all that a waiting command has done so far, which is how it is shown.
    pub fn so_far(&self) -> Cow<'_, Fight<G>> {
        self.progress()
            .map_or(Cow::Borrowed(&self.fight), |progress| {
                Cow::Owned(progress.shown_in(&self.fight))
            })
    }

    pub(crate) fn moment(&self) -> Moment<G> {
        self.progress()
            .cloned()
            .unwrap_or_else(|| Moment::of(&self.fight))
    }
}
