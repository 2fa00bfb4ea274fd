//! A fight with its people listed, for making the lists that a page offers.

use firefight_campaign::{Participant, Session};
use firefight_pages::fight::Named;
use firefight_rules::Id;

pub(super) struct People<'a> {
    pub session: &'a dyn Session,
    /// In order of id, with those who have left.
    pub everyone: Vec<Participant>,
}

impl<'a> People<'a> {
    pub fn of(session: &'a dyn Session) -> Self {
        Self {
            session,
            everyone: session.people(),
        }
    }

    pub fn get(&self, who: Id) -> &Participant {
        &self.everyone[who.index()]
    }

    pub fn present(&self) -> impl Iterator<Item = &Participant> {
        self.everyone.iter().filter(|who| !who.gone)
    }

    /// Whoever is present and has just this name.
    pub fn called(&self, name: &str) -> Option<&Participant> {
        self.present().find(|who| who.name == name)
    }

    pub fn up(&self) -> Option<&Participant> {
        self.session.up().map(|who| self.get(who))
    }
}

pub(super) fn are_foes(one: &Participant, other: &Participant) -> bool {
    one.side != other.side
}

pub(super) fn named(who: &Participant) -> Named {
    Named {
        id: who.id,
        name: who.name.clone(),
    }
}

pub(super) fn names<'a>(people: impl Iterator<Item = &'a Participant>) -> Vec<String> {
    people.map(|who| who.name.clone()).collect()
}
