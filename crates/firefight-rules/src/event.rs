//! What a rule asks of the table, and what it tells the log.

use firefight_dice::{Ask, Chance, Trace};

use crate::{Action, Health, Id, RuleSet, Slot};

/// Something that has happened.
#[derive(Clone, Debug)]
pub enum Event<G: RuleSet> {
    Turn(i32),
    Up(Slot),
    Acts(Id, Action),
    Flees(Id),
    Becomes(Id, Health),
    Rule(G::RuleEvent),
}

/// Where a game's rules get their rolls and report their working.
pub trait Source<G: RuleSet>: Chance + Trace<Event<G>> {
    /// The event is made only if someone is listening.
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> G::RuleEvent) {
        if Self::TRACES {
            self.event(Event::Rule(event()));
        }
    }
}

impl<G: RuleSet, C: Chance + Trace<Event<G>>> Source<G> for C {}

/// Someone who rolls. It is for asking them and telling of them, and holds no figure that could
/// bear on the odds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Character {
    pub id: Id,
    pub(crate) luck: i32,
    pub(crate) is_player: bool,
}

impl Character {
    #[inline]
    pub(crate) fn ask(self, why: &'static str) -> Ask {
        Ask::new(self.id, why)
    }

    /// The Karma or plot points that they could be asked to spend.
    #[inline]
    pub(crate) fn luck_left(self, source: &impl Chance) -> i32 {
        self.luck - source.luck_spent(self.id)
    }
}

/// Those who roll in one attack on one person.
#[derive(Clone, Copy, Debug, Default)]
pub struct Characters {
    pub attacker: Character,
    pub target: Character,
    /// Whoever would defend the target against a spell: the target, unless a friend does.
    pub guardian: Character,
}
