//! The fight as the GM sees it, and the one exit through which players see anything.

use firefight_content::{Stocked, export};
use firefight_dice::{Entry, Question, Request};
use firefight_rules::{Card, Event, Fight, Health, Id, Line, Voice, question_text};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Session;

/// A question that is waiting.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Asked {
    pub who: String,
    pub text: String,
    /// Empty for a roll.
    pub options: Vec<String>,
    /// How to answer.
    pub hint: &'static str,
}

impl Asked {
    pub(crate) fn new(question: &Question, name: &str, gm: bool) -> Self {
        let (options, hint) = match &question.request {
            Request::Choice { options, .. } => (options.clone(), "Give one of them."),
            Request::Total(_) => (Vec::new(), "Give the faces, or their total."),
            Request::Successes(_) if question.blind && !gm => (Vec::new(), "Give every face, such as 6+3 4 1."),
            Request::Successes(pool) if pool.dice == 1 => (Vec::new(), "Give the face, or =1 for a success."),
            Request::Successes(_) => (Vec::new(), "Give the faces (6+3 4 1), or the number of successes."),
        };
        Self { who: name.into(), text: question_text(question, name, gm), options, hint }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turn {
    pub name: String,
    pub phase: i16,
    pub done: bool,
    pub now: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Portrait {
    pub name: String,
    pub side: String,
    pub player: bool,
    pub hidden: bool,
    pub own_dice: bool,
    pub holding: bool,
    pub position: i32,
    pub state: Health,
    pub notes: String,
    #[serde(flatten)]
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GmView {
    pub name: String,
    pub system: &'static str,
    pub unit: &'static str,
    pub turn: i32,
    pub ended: bool,
    pub up: Option<String>,
    /// How it stands, once only one side does.
    pub outcome: Option<String>,
    pub order: Vec<Turn>,
    pub scene: Vec<String>,
    pub combatants: Vec<Portrait>,
    pub question: Option<Asked>,
}

/// Someone as the players see them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sight {
    pub name: String,
    pub state: Health,
    /// A player's character only.
    #[serde(flatten)]
    pub card: Option<Card>,
}

/// Built from permitted fields alone. It has no revision or other count, since those betray a hidden foe.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerView {
    pub name: String,
    pub turn: i32,
    pub up: Option<String>,
    pub scene: Vec<String>,
    pub combatants: Vec<Sight>,
    pub question: Option<Asked>,
    pub log: Vec<Line>,
}

/// The players' share of some working. A player's rolls for what a blast does to a hidden foe would give the foe
/// away, so a roll is left out when the events on both sides of it are kept from them only by someone's hiding.
pub(crate) fn told_of<G: Stocked>(fight: &Fight<G>, entries: &[Entry<Event<G>>]) -> Vec<Line> {
    let voice = Voice::players(fight);
    if fight.status.iter().all(|status| !status.hidden) {
        return voice.lines(entries);
    }
    let mut open = fight.clone();
    open.status.iter_mut().for_each(|status| status.hidden = false);
    let (mut told, mut rolls, mut veiled) = (Vec::new(), Vec::new(), false);
    for entry in entries.chunks(1) {
        let lines = voice.lines(entry);
        if matches!(entry, [Entry::Roll(_)]) {
            rolls.extend(lines);
        } else if !lines.is_empty() || !Voice::players(&open).lines(entry).is_empty() {
            if std::mem::replace(&mut veiled, lines.is_empty()) && veiled {
                rolls.clear();
            }
            told.extend(rolls.drain(..).chain(lines));
        }
    }
    told.extend(rolls);
    told
}

impl<G: Stocked> Session<G> {
    pub fn asked(&self) -> Option<Asked> {
        self.pending.as_ref().map(|pending| Asked::new(&pending.question, &pending.name, true))
    }

    pub fn outcome(&self) -> Option<String> {
        let fight = &self.fight;
        let winner = fight
            .winner()
            .map_or("Nobody is left standing.".into(), |side| format!("Left standing: {}.", fight.sides[side]));
        (fight.is_decided() && fight.sides.len() > 1).then_some(winner)
    }

    pub fn portrait(&self, who: Id) -> Portrait {
        let (fight, person, status) =
            (&self.fight, &self.fight.cast[who.index()].person, &self.fight.status[who.index()]);
        Portrait {
            name: person.name.clone(),
            side: fight.sides[usize::from(status.side)].clone(),
            player: person.player,
            hidden: status.hidden,
            own_dice: self.seats[who.index()].own_dice,
            holding: fight.clock.holding.contains(&who),
            position: status.position,
            state: G::health(fight, who),
            notes: person.notes.clone(),
            card: G::card(fight, who),
        }
    }

    pub fn gm_view(&self) -> GmView {
        let (fight, clock) = (&self.fight, &self.fight.clock);
        let turn = |(index, slot): (usize, &firefight_rules::Slot)| {
            let now = index + 1 == clock.begun && clock.up.is_some();
            (now || fight.is_standing(slot.who)).then(|| Turn {
                name: fight.name_of(slot.who).into(),
                phase: slot.phase,
                done: index < clock.begun && !now,
                now,
            })
        };
        GmView {
            name: fight.name.clone(),
            system: G::NAME,
            unit: G::UNIT,
            turn: clock.turn,
            ended: self.ended,
            up: clock.up.map(|who| fight.name_of(who).into()),
            outcome: self.outcome(),
            order: clock.slots.iter().enumerate().filter_map(turn).collect(),
            scene: G::scenery(Voice::gm(fight)),
            combatants: fight.present().map(|who| self.portrait(who)).collect(),
            question: self.asked(),
        }
    }

    /// The GM's view, with the whole state behind it.
    pub fn to_json(&self) -> Value {
        let mut fight = json!(self.gm_view());
        fight["encounter"] = export::encounter(&self.fight, false);
        fight["state"] = json!(self.state());
        fight
    }

    /// While a hidden foe is up, players are shown the fight as it would be with no such foe: moved on to
    /// the next person. Everyone has their own stream of dice, so it is what will really happen.
    pub(crate) fn player_view(mut self, seed: u64, mut log: Vec<Line>) -> PlayerView {
        let is_hidden = |session: &Self, who: Id| session.fight.status[who.index()].hidden;
        // Someone who is asked for dice needs to know what has led to the question.
        log.extend(self.pending.iter().flat_map(|pending| pending.told.clone()));
        if self.fight.clock.up.is_some_and(|who| is_hidden(&self, who)) {
            let (mut ahead, mut desk) = (self.fight.clone(), self.desk(seed, Vec::new()));
            ahead.clock.up = None;
            for who in ahead.ids().filter(|&who| is_hidden(&self, who)) {
                ahead.status[who.index()].gone = true;
                ahead.recount(who);
            }
            if ahead.next(&mut desk).is_ok() {
                log.extend(Voice::players(&ahead).lines(&desk.entries));
                self.fight = ahead;
            } else {
                // The next turn waits on real dice, so the marker stays where it last was.
                let clock = &self.fight.clock;
                self.fight.clock.up = clock.slots[..clock.begun]
                    .iter()
                    .rev()
                    .map(|slot| slot.who)
                    .find(|&who| !is_hidden(&self, who) && self.fight.is_standing(who));
            }
        }
        let (fight, voice) = (&self.fight, Voice::players(&self.fight));
        let sight = |who: Id| {
            Some(Sight {
                name: voice.seen(who)?.into(),
                state: G::health(fight, who),
                card: voice.knows(who).then(|| G::card(fight, who)),
            })
        };
        let question = self
            .pending
            .as_ref()
            .map(|pending| &pending.question)
            .filter(|question| question.who.index() < fight.cast.len());
        PlayerView {
            name: fight.name.clone(),
            turn: fight.clock.turn,
            up: fight.clock.up.and_then(|who| voice.seen(who)).map(Into::into),
            scene: G::scenery(voice),
            combatants: fight.present().filter_map(sight).collect(),
            question: question.and_then(|question| Some(Asked::new(question, voice.known(question.who)?, false))),
            log,
        }
    }
}
