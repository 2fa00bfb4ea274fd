//! The end of a fight, and what follows: the fate of the dying, and rest.

use firefight_content::Playable;
use firefight_rules::{Fight, Gauge, Id};

use super::execution::{Execution, Halt};
use crate::CampaignRefusal;
use crate::order::Rest;
use crate::refusal::is_or_are;
use crate::state::GmLine;

pub(crate) fn announcement(rest: Rest) -> String {
    format!("The party rests for {}.", rest.length())
}

/// Rests someone, and gives a line for each track that it changed.
pub(crate) fn rest_one<G: Playable>(fight: &mut Fight<G>, who: Id, rest: Rest) -> Vec<String> {
    let gauges = |fight: &Fight<G>| {
        let card = G::card(fight, who);
        card.tracks.into_iter().chain(card.life)
    };
    let before = gauges(fight);
    fight.rest(who, rest.hours());
    let line =
        |Gauge { name, value, size }| format!("{}: {name} {value}/{size}.", fight.name_of(who));
    before
        .zip(gauges(fight))
        .filter(|(before, now)| before != now)
        .map(|(_, now)| line(now))
        .collect()
}

fn names_of<G: Playable>(fight: &Fight<G>, people: impl Iterator<Item = Id>) -> Vec<String> {
    people.map(|who| fight.name_of(who).into()).collect()
}

/// Players learn who won only at the end, and only of those whom they can see.
fn outcome_in_view<G: Playable>(fight: &Fight<G>) -> Option<String> {
    let sides_shown = fight
        .present()
        .filter(|&who| !fight.is_hidden(who))
        .map(|who| fight.status(who).side);
    let had_rivals = sides_shown.clone().min() != sides_shown.max();
    match fight.sides_in_view()[..] {
        [] => Some("Nobody is left standing.".into()),
        [side] if had_rivals => Some(format!("Left standing: {}.", fight.sides()[side])),
        _ => None,
    }
}

impl<G: Playable> Execution<'_, G> {
    pub fn end(&mut self) {
        self.state.fight.stop();
        self.state.ended = true;
        self.announce("The fight ends.", true);
        if let Some(outcome) = outcome_in_view(&self.state.fight) {
            self.report(outcome, true);
        }
        let fight = &self.state.fight;
        self.remind_to_settle(&names_of(fight, fight.dying()), "");
    }

    fn remind_to_settle(&mut self, dying: &[String], adverb: &str) {
        if dying.is_empty() {
            return;
        }
        let or_bleeding = if G::REST_WAITS { " or bleeding" } else { "" };
        let fact = format!("{} dying{or_bleeding}{adverb}", is_or_are(dying));
        let line = GmLine::note(format!("{fact}: `settle` rolls their tests."));
        let on_page = format!("{fact}: “Settle their fate” rolls their tests.");
        self.for_gm.push(line.on_page(on_page));
    }

    pub fn settle(&mut self, named: Option<Id>) -> Result<(), Halt> {
        if !self.state.ended {
            self.permit(Err(CampaignRefusal::SettlingInFight))?;
        }
        let fight = &mut self.state.fight;
        let is_wanted = |who: Id| named.is_none_or(|named| named == who);
        let patients: Vec<Id> = fight.dying().filter(|&who| is_wanted(who)).collect();
        if patients.is_empty() {
            return Err(Halt::from(match named.map(|who| self.name_of(who)) {
                Some(name) => CampaignRefusal::NotDying { name },
                None => CampaignRefusal::NobodyDying,
            }));
        }
        fight.settle(is_wanted, &mut self.dice)?;
        let is_in_view = patients.iter().any(|&who| !fight.is_hidden(who));
        self.announce("The dying are tended.", is_in_view);
        Ok(())
    }

    pub fn rest(&mut self, rest: Rest, healed_elsewhere: &[String]) -> Result<(), Halt> {
        self.check_may_rest()?;
        self.announce_rest(rest);
        let lines_before = self.for_gm.len();
        for who in self.state.fight.ids() {
            let fight = &mut self.state.fight;
            if fight.is_player(who) {
                let is_in_view = !fight.is_hidden(who);
                for text in rest_one(fight, who, rest) {
                    self.report(text, is_in_view);
                }
            }
        }
        for text in healed_elsewhere {
            self.report(text, true);
        }
        if self.for_gm.len() == lines_before {
            self.note("It heals nobody.");
        }
        Ok(())
    }

    fn check_may_rest(&mut self) -> Result<(), Halt> {
        if !self.state.ended {
            self.permit(Err(CampaignRefusal::RestInFight))?;
        }
        let fight = &self.state.fight;
        let dying = names_of(fight, fight.holding_up_rest());
        if !dying.is_empty() {
            return Ok(self.permit(Err(CampaignRefusal::RestWaits { dying }))?);
        }
        let players = fight.dying().filter(|&who| fight.is_player(who));
        self.remind_to_settle(&names_of(fight, players), " still");
        Ok(())
    }

    fn announce_rest(&mut self, rest: Rest) {
        if self.state.carries {
            return self.announce(announcement(rest), true);
        }
        let fact = "This is a one-off, so the party does not rest";
        let line = GmLine::note(format!("{fact}: `resume` a fight of theirs."));
        let on_page = format!("{fact}: go back to a fight of theirs.");
        self.for_gm.push(line.on_page(on_page));
        self.announce(format!("The players rest for {}.", rest.length()), true);
    }
}
