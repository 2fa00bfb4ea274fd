//! What a rule asks of the table, and what it tells the log.

use firefight_dice::{Ask, Askable, Chance, Topic, Trace};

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

/// Someone who rolls. No cache's key holds one, so a rule can only ask them things, and cannot read
/// what they are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Character {
    pub id: Id,
    purse: Purse,
}

/// What decides how someone is offered their Karma or plot points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Purse {
    pub left: i32,
    pub is_a_players: bool,
}

impl Character {
    #[inline]
    pub(crate) fn new(id: Id, purse: Purse) -> Self {
        Self { id, purse }
    }

    #[inline]
    pub(crate) fn ask(self, why: &'static str) -> Ask {
        Ask::new(self.id, why)
    }

    #[inline(always)]
    fn luck_left(self, source: &impl Chance) -> i32 {
        self.purse.left - source.luck_spent(self.id)
    }

    /// Whether they have some left, and are asked about it.
    #[inline(always)]
    pub(crate) fn is_offered_luck(self, source: &impl Chance) -> bool {
        source.consults(self.id, Topic::Luck) && self.luck_left(source) > 0
    }

    /// Gives the option that they pick. The first is to spend nothing, which is all that odds and
    /// simulations ever do.
    #[inline(always)]
    pub(crate) fn offer_luck<C: Chance>(
        self,
        ask: Ask,
        options: impl FnOnce(Purse) -> Vec<String>,
        source: &mut C,
    ) -> Result<usize, C::Pause> {
        let left = self.luck_left(source);
        source.choose(ask, Topic::Luck, 0, || {
            options(Purse { left, ..self.purse })
        })
    }

    /// Makes some rolls behind the GM's screen, if they are `secret` and this is a player.
    #[inline(always)]
    pub(crate) fn out_of_their_sight<C: Chance, T>(
        self,
        secret: bool,
        source: &mut C,
        rolls: impl FnOnce(&mut C) -> T,
    ) -> T {
        source.behind_screen(
            (secret && self.purse.is_a_players).then_some(self.id),
            rolls,
        )
    }
}

impl Askable for Character {}
impl Askable for Characters {}

/// Those who roll in one attack on one person.
#[derive(Clone, Copy, Debug, Default)]
pub struct Characters {
    pub attacker: Character,
    pub target: Character,
    /// Whoever would defend the target against a spell: the target, unless a friend does.
    pub guardian: Character,
}
