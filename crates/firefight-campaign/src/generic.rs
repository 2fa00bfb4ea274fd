//! A fight with its game's own types, for the pages that do not yet go through `Session`.

use firefight_content::Playable;

use crate::records::Records;
use crate::state::FightState;
use crate::{Campaign, Error};

impl Campaign {
    pub fn state<G: Playable>(&self, head: i64) -> Result<FightState<G>, Error> {
        self.reading(|| Records::<G>::new(self.journal()).as_shown(head))
    }

    pub fn past_state<G: Playable>(&self, entry: i64) -> Result<FightState<G>, Error> {
        self.reading(|| self.journal().load(entry))
    }

    pub fn state_before_attack<G: Playable>(&self, head: i64) -> Result<FightState<G>, Error> {
        let state = self.state::<G>(head)?;
        match state.latest_order().and_then(|given| given.base) {
            Some(base) => self.reading(|| Records::<G>::new(self.journal()).before_attack(base)),
            None => Ok(state),
        }
    }

    pub fn rules<G: Playable>(&self) -> Result<G::Rules, Error> {
        self.reading(|| Records::<G>::new(self.journal()).house_rules())
    }
}

impl<G: Playable> FightState<G> {
    pub fn is_asked(&self, who: firefight_rules::Id, topic: firefight_dice::Topic) -> bool {
        self.seat(who).asked.includes(topic)
    }
}
