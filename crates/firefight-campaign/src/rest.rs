//! The end of a fight, and what follows: the fate of the dying, and rest.

use firefight_content::Playable;
use firefight_rules::{Fight, Id, Refusal, Stop, names, refuse};

use crate::command::Rest;
use crate::order::{Outcome, Run};

impl Rest {
    fn is_in_days(&self) -> bool {
        self.unit.starts_with('d')
    }

    pub(crate) fn hours(&self) -> i32 {
        self.amount * if self.is_in_days() { 24 } else { 1 }
    }

    fn length(&self) -> String {
        let (one, many) = if self.is_in_days() {
            ("day", "days")
        } else {
            ("hour", "hours")
        };
        names::counted(self.amount, one, many)
    }

    pub(crate) fn announcement(&self) -> String {
        format!("The party rests for {}.", self.length())
    }
}

/// Rests someone, and gives a line for each track that it changed.
pub(crate) fn rest_one<G: Playable>(fight: &mut Fight<G>, who: Id, hours: i32) -> Vec<String> {
    let gauges = |fight: &Fight<G>| {
        let card = G::card(fight, who);
        card.tracks.into_iter().chain(card.life)
    };
    let before = gauges(fight);
    G::rest(fight, who, hours);
    fight.recount(who);
    let changed = before
        .zip(gauges(fight))
        .filter(|(before, now)| before != now);
    changed
        .map(|(_, now)| {
            format!(
                "{}: {} {}/{}.",
                fight.name_of(who),
                now.name,
                now.value,
                now.size
            )
        })
        .collect()
}

/// "Doc is dying", unless nobody is.
fn who_is_dying<G: Playable>(fight: &Fight<G>, wanted: impl Fn(Id) -> bool) -> Option<String> {
    let dying: Vec<&str> = fight
        .dying()
        .filter(|&who| wanted(who))
        .map(|who| fight.name_of(who))
        .collect();
    let state = if G::REST_WAITS {
        "dying or bleeding"
    } else {
        "dying"
    };
    let verb = if dying.len() == 1 { "is" } else { "are" };
    (!dying.is_empty()).then(|| format!("{} {verb} {state}", names::list(dying, "and")))
}

impl<G: Playable> Run<'_, G> {
    pub fn end(&mut self) {
        let fight = &mut self.session.fight;
        fight.stop();
        // Players learn who won only now, and only of those whom they can see.
        let sides_shown = fight
            .present()
            .filter(|&who| !fight.is_hidden(who))
            .map(|who| fight.status[who.index()].side);
        let had_rivals = sides_shown.clone().min() != sides_shown.max();
        let outcome = match fight.sides_in_view()[..] {
            [] => Some("Nobody is left standing.".into()),
            [side] if had_rivals => Some(format!("Left standing: {}.", fight.sides[side])),
            _ => None,
        };
        let dying = who_is_dying(fight, |_| true);
        self.session.ended = true;
        self.remark("The fight ends.".into(), true);
        outcome
            .into_iter()
            .for_each(|outcome| self.report(outcome, true));
        dying
            .into_iter()
            .for_each(|dying| self.remark(format!("{dying}: `settle` rolls their tests."), false));
    }

    fn check_has_ended(&mut self, why: &str) -> Result<(), Refusal> {
        self.permit(if self.session.ended {
            Ok(())
        } else {
            Err(Refusal(format!("{why}: `end` it first")))
        })
    }

    pub fn settle(&mut self, name: Option<&str>) -> Outcome {
        self.check_has_ended("the dying are settled after a fight")?;
        let fight = &mut self.session.fight;
        let named = name.map(|name| fight.find(name)).transpose()?;
        let wanted = |who: Id| named.is_none_or(|named| named == who);
        if who_is_dying(fight, wanted).is_none() {
            refuse!(
                "{} dying",
                named.map_or("nobody is".into(), |who| format!(
                    "{} is not",
                    fight.name_of(who)
                ))
            );
        }
        let patients: Vec<Id> = fight.dying().filter(|&who| wanted(who)).collect();
        fight.settle(wanted, &mut self.desk).map_err(Stop::Paused)?;
        let in_view = patients.iter().any(|&who| !fight.is_hidden(who));
        self.remark("The dying are tended.".into(), in_view);
        Ok(())
    }

    pub fn rest(&mut self, rest: &Rest) -> Outcome {
        self.check_has_ended("nobody rests in a fight")?;
        let fight = &self.session.fight;
        if let Some(dying) = who_is_dying(fight, |who| fight.is_player(who)) {
            if G::REST_WAITS {
                self.permit(Err(Refusal(format!(
                    "{dying}, and nobody rests until that is settled: `settle` rolls the tests"
                ))))?;
            } else {
                self.remark(format!("{dying} still: `settle` rolls their tests."), false);
            }
        }
        if self.session.carries {
            self.remark(rest.announcement(), true);
        } else {
            self.remark(
                "This is a one-off, so the party does not rest: `resume` a fight of theirs.".into(),
                false,
            );
            self.remark(format!("The players rest for {}.", rest.length()), true);
        }
        let fight = &mut self.session.fight;
        let mut healed = Vec::new();
        for who in fight.ids() {
            if fight.is_player(who) {
                let is_public = !fight.is_hidden(who);
                healed.extend(
                    rest_one(fight, who, rest.hours())
                        .into_iter()
                        .map(|text| (text, is_public)),
                );
            }
        }
        healed.extend(
            self.healed_elsewhere
                .iter()
                .map(|text| (text.clone(), true)),
        );
        if healed.is_empty() {
            self.remark("It heals nobody.".into(), false);
        }
        healed
            .into_iter()
            .for_each(|(text, public)| self.report(text, public));
        Ok(())
    }
}
