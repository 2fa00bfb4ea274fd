//! The journal, as one game reads it.

use std::marker::PhantomData;

use firefight_content::{Document, Playable, rulebook};

use crate::Error;
use crate::state::FightState;
use crate::store::Journal;

pub(super) struct Records<'a, G: Playable> {
    pub journal: Journal<'a>,
    game: PhantomData<G>,
}

impl<'a, G: Playable> Records<'a, G> {
    pub fn new(journal: Journal<'a>) -> Self {
        let game = PhantomData;
        Self { journal, game }
    }

    /// The rules that a new fight begins with.
    pub fn house_rules(&self) -> Result<G::Rules, Error> {
        let changes = self.journal.house_rules(G::SYSTEM)?;
        let file = Document::of_tree("the campaign's rules", changes);
        Ok(rulebook::of_files::<G>(&[file])?)
    }

    /// The fight at its latest entry, with its members as the party has them now. A fight that has
    /// ended is history, and stays as it ended unless the party has been changed from within it.
    pub fn as_shown(&self, head: i64) -> Result<FightState<G>, Error> {
        self.with_party(self.journal.load(head)?, head)
    }

    /// The same, from the state that `head` holds.
    pub fn with_party(&self, mut state: FightState<G>, head: i64) -> Result<FightState<G>, Error> {
        if state.carries {
            let mut party = self.journal.party::<G>()?;
            party.retain(|member| !state.ended || member.entry <= head);
            state.catch_up(&party);
        }
        Ok(state)
    }

    /// The fight before the attack that began from this entry, with the party as it was then.
    pub fn before_attack(&self, base: i64) -> Result<FightState<G>, Error> {
        let mut state = self.journal.load::<G>(base)?;
        state.catch_up(&self.journal.members_as_of(base)?);
        Ok(state)
    }
}
