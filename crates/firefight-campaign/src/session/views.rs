//! Looking at a fight.

use firefight_content::{Playable, System, export};
use firefight_rules::{Audience, Fight, Id, Line, Slot, Voice};
use serde_json::{Value, json};

use crate::order::AttackOrder;
use crate::state::{FightState, StoredState};
use crate::view::{Asked, GmView, Participant, PlayerView, Portrait, Sight, TurnSlot, Waiting};

/// While an order waits, views and portraits show all that it has done so far.
pub trait Views {
    fn system(&self) -> System;
    fn has_ended(&self) -> bool;
    fn gm_view(&self) -> GmView;
    /// `log` is what the journal says that they have been told.
    fn player_view(&self, log: Vec<Line>) -> PlayerView;
    fn portrait(&self, who: Id) -> Option<Portrait>;
    /// Everyone who has ever been in the fight, in order of id.
    fn people(&self) -> Vec<Participant>;
    fn up(&self) -> Option<Id>;
    fn sides(&self) -> &[String];
    /// How it stands, once only one side does.
    fn outcome(&self) -> Option<String>;
    fn asked(&self) -> Option<Asked>;
    fn waiting(&self) -> Option<Waiting>;
    /// The attack that is waiting for an answer, or else the one just made.
    fn amendable(&self) -> Option<&AttackOrder>;
    /// Differs from one phase to the next, and between fights that have others up.
    fn phase_key(&self) -> String;
    /// The GM's view, with the whole state behind it.
    fn to_json(&self) -> Value;
}

impl<G: Playable> Views for FightState<G> {
    fn system(&self) -> System {
        G::SYSTEM
    }

    fn has_ended(&self) -> bool {
        self.ended
    }

    fn gm_view(&self) -> GmView {
        let fight = &*self.so_far();
        let clock = fight.clock();
        let name_of = |who: Id| fight.name_of(who).to_owned();
        let portrait = |who: Id| self.portrait_in(fight, who);
        GmView {
            name: fight.name().into(),
            system: G::NAME,
            unit: G::UNIT,
            turn: clock.turn,
            ended: self.ended,
            carries: self.carries,
            dying: fight.dying().filter(|_| self.ended).map(name_of).collect(),
            rest_waits: fight.holding_up_rest().next().is_some(),
            up: clock.up.map(name_of),
            up_id: clock.up,
            outcome: self.outcome(),
            order: turn_order(fight),
            scene: G::scenery(Voice::gm(fight)),
            sides: fight.sides().to_vec(),
            combatants: fight.present().map(portrait).collect(),
            question: self.asked(),
        }
    }

    fn player_view(&self, mut log: Vec<Line>) -> PlayerView {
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
            .filter(|question| question.who.index() < self.seats.len())
            .and_then(|question| Some(Asked::new(&question, voice.known(question.who)?, false)));
        let up = fight.clock().up.and_then(|who| voice.seen(who));
        PlayerView {
            name: fight.name().into(),
            turn: fight.clock().turn,
            up: up.map(Into::into),
            scene: G::scenery(voice),
            combatants: fight.present().filter_map(sight).collect(),
            question,
            log,
        }
    }

    fn portrait(&self, who: Id) -> Option<Portrait> {
        (who.index() < self.seats.len()).then(|| self.portrait_in(&self.so_far(), who))
    }

    fn people(&self) -> Vec<Participant> {
        let fight = &self.fight;
        let participant = |who: Id| Participant {
            id: who,
            name: fight.name_of(who).into(),
            side: side_of(fight, who),
            member: self.seat(who).member,
            player: fight.is_player(who),
            hidden: fight.is_hidden(who),
            gone: fight.status(who).gone,
            standing: fight.is_standing(who),
            holding: fight.clock().holding.contains(&who),
            dying: G::is_dying(fight, who),
            state: G::health(fight, who),
            alias: self.seat(who).alias.clone(),
        };
        fight.ids().map(participant).collect()
    }

    fn up(&self) -> Option<Id> {
        self.fight.clock().up
    }

    fn sides(&self) -> &[String] {
        self.fight.sides()
    }

    fn outcome(&self) -> Option<String> {
        let fight = &self.fight;
        let has_outcome = fight.is_decided() && fight.sides().len() > 1;
        has_outcome.then(|| match fight.winner() {
            Some(side) => format!("Left standing: {}.", fight.sides()[side]),
            None => "Nobody is left standing.".into(),
        })
    }

    fn asked(&self) -> Option<Asked> {
        let pending = self.pending.as_ref()?;
        Some(Asked::new(&pending.question, &pending.name, true))
    }

    fn waiting(&self) -> Option<Waiting> {
        let pending = self.pending.as_ref()?;
        let working = pending.working.iter().cloned();
        Some(Waiting {
            asked: self.asked()?,
            answered: pending.given.answered,
            working: working.map(|line| line.told_to(Audience::Page)).collect(),
        })
    }

    fn amendable(&self) -> Option<&AttackOrder> {
        self.latest_order()?.attack()
    }

    fn phase_key(&self) -> String {
        let clock = self.fight.clock();
        let up = clock.up.map_or("", |who| self.fight.name_of(who));
        format!("{}.{}.{up}", clock.turn, clock.begun)
    }

    fn to_json(&self) -> Value {
        let mut fight = json!(self.gm_view());
        fight["encounter"] = export::encounter(&self.fight, false).tree().clone();
        fight["state"] = json!(StoredState::plain(self));
        fight
    }
}

impl<G: Playable> FightState<G> {
    fn portrait_in(&self, fight: &Fight<G>, who: Id) -> Portrait {
        let person = fight.person(who);
        Portrait {
            id: who,
            identity: self.seat(who).stream(&person.name),
            name: person.name.clone(),
            member: self.seat(who).member,
            side: side_of(fight, who),
            player: person.player,
            hidden: fight.is_hidden(who),
            own_dice: self.seat(who).own_dice,
            holding: fight.clock().holding.contains(&who),
            position: fight.status(who).position,
            state: G::health(fight, who),
            notes: person.notes.clone(),
            card: G::card(fight, who),
        }
    }
}

fn side_of<G: Playable>(fight: &Fight<G>, who: Id) -> String {
    fight.sides()[usize::from(fight.status(who).side)].clone()
}

fn turn_order<G: Playable>(fight: &Fight<G>) -> Vec<TurnSlot> {
    let clock = fight.clock();
    let shown = |(index, slot): (usize, &Slot)| {
        let now = index + 1 == clock.begun && clock.up.is_some();
        (now || fight.is_standing(slot.who)).then(|| TurnSlot {
            name: fight.name_of(slot.who).into(),
            phase: slot.phase,
            done: index < clock.begun && !now,
            now,
        })
    };
    clock.slots.iter().enumerate().filter_map(shown).collect()
}
