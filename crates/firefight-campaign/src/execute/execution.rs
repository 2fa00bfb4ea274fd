//! What every kind of order works with while it runs.

use firefight_content::{Playable, Problems};
use firefight_dice::Question;
use firefight_rules::{Defect, Id, Line, LineKind, Refusal, Stop};

use crate::state::{FightState, GmLine, MemberVersion, Seat, TableDice};
use crate::{CampaignRefusal, Error};

/// Why an order did not finish.
pub(super) enum Halt {
    Refused(Error),
    Asks(Question),
}

impl From<Question> for Halt {
    fn from(question: Question) -> Self {
        Self::Asks(question)
    }
}

impl From<Stop<Question>> for Halt {
    fn from(stop: Stop<Question>) -> Self {
        match stop {
            Stop::Refused(why) => why.into(),
            Stop::Paused(question) => question.into(),
        }
    }
}

macro_rules! refused_by {
    ($($reason:ty),*) => {$(
        impl From<$reason> for Halt {
            fn from(why: $reason) -> Self {
                Self::Refused(why.into())
            }
        }
    )*};
}
refused_by!(Error, CampaignRefusal, Refusal, Defect, Problems);

pub(super) struct Execution<'a, G: Playable> {
    pub state: &'a mut FightState<G>,
    /// It holds the seats while the order runs.
    pub dice: TableDice<G>,
    pub force: bool,
    /// Everyone who has been in the party.
    pub members: &'a [MemberVersion<G>],
    /// The lines that go before the working: the GM's, and the players'.
    pub for_gm: Vec<GmLine>,
    pub for_players: Vec<Line>,
}

impl<G: Playable> Execution<'_, G> {
    /// A line for the GM alone.
    pub fn note(&mut self, text: impl Into<String>) {
        self.for_gm.push(GmLine::note(text));
    }

    /// A heading for all if it `is_public`, and otherwise a note.
    pub fn announce(&mut self, text: impl Into<String>, is_public: bool) {
        let kind = if is_public {
            LineKind::Deed
        } else {
            LineKind::Note
        };
        self.say(Line::new(kind, text), is_public);
    }

    /// What came of the last heading.
    pub fn report(&mut self, text: impl Into<String>, is_public: bool) {
        self.say(Line::new(LineKind::Result, text), is_public);
    }

    fn say(&mut self, line: Line, is_public: bool) {
        if is_public {
            self.for_players.push(line.clone());
        }
        self.for_gm.push(line.into());
    }

    pub fn name_of(&self, who: Id) -> String {
        self.state.fight.name_of(who).into()
    }

    pub fn seat(&self, who: Id) -> &Seat {
        &self.dice.roller.seats.seats[who.index()]
    }

    pub fn seat_mut(&mut self, who: Id) -> &mut Seat {
        &mut self.dice.roller.seats.seats[who.index()]
    }

    /// Passes what is allowed, and what the GM forces.
    pub fn permit(&mut self, allowed: Result<(), impl Into<Error>>) -> Result<(), Error> {
        let Err(why) = allowed.map_err(Into::into) else {
            return Ok(());
        };
        if !self.force {
            return Err(why);
        }
        self.for_gm.push(GmLine::worded(|audience| {
            format!("Forced by the GM, although {}.", why.worded(audience))
        }));
        Ok(())
    }
}
