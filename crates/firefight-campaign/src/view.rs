//! The fight as the GM sees it, and the one exit through which players see anything.

use firefight_content::{Playable, export};
use firefight_dice::{Question, Request};
use firefight_rules::{Card, Fight, Health, Id, Line, Voice, question_text};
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
    /// The option that a standing order would take.
    pub usual: Option<String>,
    /// What may be given in place of a roll's faces: its `total`, or its `successes`.
    pub result: Option<&'static str>,
    /// How to answer.
    pub hint: &'static str,
}

impl Asked {
    pub(crate) fn new(question: &Question, name: &str, gm: bool) -> Self {
        let roll = |result, hint| Self {
            who: name.into(),
            text: question_text(question, name, gm),
            options: Vec::new(),
            usual: None,
            result,
            hint,
        };
        match &question.request {
            Request::Choice { options, usual } => Self {
                options: options.clone(),
                usual: options.get(*usual).cloned(),
                ..roll(None, "Give one of them.")
            },
            Request::Total(dice) => roll(
                (dice.count() > 1).then_some("total"),
                "Give the faces, or their total.",
            ),
            Request::Successes(_) if question.blind && !gm => {
                roll(None, "Give every face, such as 6+3 4 1.")
            }
            Request::Successes(pool) if pool.dice == 1 => {
                roll(Some("successes"), "Give the face, or =1 for a success.")
            }
            Request::Successes(_) => roll(
                Some("successes"),
                "Give the faces (6+3 4 1), or the number of successes.",
            ),
        }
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
    /// Their id in the party.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<firefight_content::party::MemberId>,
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
    /// Whether its players are the party, who keep their wounds and ammunition.
    pub carries: bool,
    /// After the fight, those whose fate is still to be settled.
    pub dying: Vec<String>,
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

impl<G: Playable> Session<G> {
    pub fn asked(&self) -> Option<Asked> {
        self.pending
            .as_ref()
            .map(|pending| Asked::new(&pending.question, &pending.name, true))
    }

    pub fn outcome(&self) -> Option<String> {
        let fight = &self.fight;
        let winner = fight
            .winner()
            .map_or("Nobody is left standing.".into(), |side| {
                format!("Left standing: {}.", fight.sides[side])
            });
        (fight.is_decided() && fight.sides.len() > 1).then_some(winner)
    }

    pub fn portrait(&self, who: Id) -> Portrait {
        self.portrait_in(&self.so_far(), who)
    }

    fn portrait_in(&self, fight: &Fight<G>, who: Id) -> Portrait {
        let person = &fight.cast[who.index()].person;
        let status = &fight.status[who.index()];
        Portrait {
            name: person.name.clone(),
            member: self.seats[who.index()].member,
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
        let fight = &*self.so_far();
        let clock = &fight.clock;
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
            carries: self.carries,
            dying: fight
                .dying()
                .filter(|_| self.ended)
                .map(|who| fight.name_of(who).into())
                .collect(),
            up: clock.up.map(|who| fight.name_of(who).into()),
            outcome: self.outcome(),
            order: clock.slots.iter().enumerate().filter_map(turn).collect(),
            scene: G::scenery(Voice::gm(fight)),
            combatants: fight
                .present()
                .map(|who| self.portrait_in(fight, who))
                .collect(),
            question: self.asked(),
        }
    }

    /// The GM's view, with the whole state behind it.
    pub fn to_json(&self) -> Value {
        let mut fight = json!(self.gm_view());
        fight["encounter"] = export::encounter(&self.fight, false);
        fight["state"] = json!(self.plain_state());
        fight
    }

    /// `log` is what the journal says that they have been told.
    pub(crate) fn player_view(&self, mut log: Vec<Line>) -> PlayerView {
        let shown = self.shown_to_players();
        log.extend(shown.so_far);
        let fight = &shown.seen.shown_in(&self.fight);
        let voice = Voice::players(fight);
        let sight = |who: Id| {
            Some(Sight {
                name: voice.seen(who)?.into(),
                state: G::health(fight, who),
                card: voice.knows(who).then(|| G::card(fight, who)),
            })
        };
        let question = shown
            .question
            .as_ref()
            .filter(|question| question.who.index() < fight.cast.len());
        PlayerView {
            name: fight.name.clone(),
            turn: fight.clock.turn,
            up: fight
                .clock
                .up
                .and_then(|who| voice.seen(who))
                .map(Into::into),
            scene: G::scenery(voice),
            combatants: fight.present().filter_map(sight).collect(),
            question: question
                .and_then(|question| Some(Asked::new(question, voice.known(question.who)?, false))),
            log,
        }
    }
}
