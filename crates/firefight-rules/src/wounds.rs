//! Harm, and who is still standing after it.

use smallvec::SmallVec;

use crate::event::Purse;
use crate::{
    Character, Combatant, Defect, Event, Fight, Health, Id, RuleSet, Source, Status, limits,
};

/// Each person's share of an attack. One person may have several.
pub type Harms<G> = SmallVec<[(Id, <G as RuleSet>::Harm); 4]>;

/// How a game measures damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageScale {
    /// The name of each amount, from none.
    Levels(&'static [&'static str]),
    Points,
}

impl DamageScale {
    /// Points have none.
    pub fn levels(self) -> &'static [&'static str] {
        match self {
            Self::Levels(names) => names,
            Self::Points => &[],
        }
    }
    pub fn name_of(self, damage: i32) -> String {
        match self {
            Self::Levels(names) => names[damage as usize].into(),
            Self::Points => damage.to_string(),
        }
    }
}

/// A harm as the odds report it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub hit: bool,
    pub damage: i32,
    pub down: bool,
    /// A bit for each of `effect_names`.
    pub effects: u32,
}

pub trait Wounds: RuleSet {
    const DAMAGE_SCALE: DamageScale;

    /// How someone enters a fight.
    fn condition(fight: &Fight<Self>, who: &Combatant<Self>) -> Result<Self::Condition, Defect>;

    fn health(fight: &Fight<Self>, who: Id) -> Health;

    /// The Karma or plot points in hand.
    fn luck(condition: &Self::Condition) -> i32;

    fn join(first: Self::Harm, second: Self::Harm) -> Self::Harm;

    /// Applies a harm, and tells whether it leaves the person down.
    fn suffer(fight: &mut Fight<Self>, who: Id, harm: Self::Harm) -> bool;

    fn verdict(fight: &Fight<Self>, who: Id, harm: Self::Harm) -> Verdict;

    /// The effects that a wound can bring, in a game that has them.
    fn effect_names(_rules: &Self::Rules) -> Option<&[String]> {
        None
    }

    /// Called when someone drops, leaves or is moved.
    fn withdraw(_fight: &mut Fight<Self>, _who: Id) {}
}

impl<G: Wounds> Fight<G> {
    /// Adds someone to the cast. In a running fight, `enter` then gives them their turns.
    pub fn join(&mut self, who: Combatant<G>, position: i32, hidden: bool) -> Result<Id, Defect> {
        if self.cast.len() == limits::COMBATANTS {
            let message = format!("a fight holds at most {} combatants", limits::COMBATANTS);
            return Err(Defect::new("count", message));
        }
        let condition = G::condition(self, &who)?;
        let side = self.side_for(&who.person.side);
        let id = self.add(who, Status::new(side, position, hidden, condition));
        self.recount(id);
        Ok(id)
    }

    /// Gives someone another stat block, and the condition that it would enter a fight with.
    pub fn recast(&mut self, who: Id, combatant: Combatant<G>) -> Result<(), Defect> {
        self.status[who.index()].condition = G::condition(self, &combatant)?;
        self.cast[who.index()] = combatant;
        self.recount(who);
        Ok(())
    }

    /// Notes whether someone is standing, after their condition has changed.
    pub(crate) fn recount(&mut self, who: Id) {
        if !self.status(who).gone && G::health(self, who) < Health::Down {
            self.set_standing(who, true);
        } else {
            self.fall(who);
        }
    }

    #[inline]
    fn fall(&mut self, who: Id) {
        if self.is_standing(who) {
            self.set_standing(who, false);
            G::withdraw(self, who);
        }
    }

    #[inline(always)]
    pub fn harm<C: Source<G>>(&mut self, who: Id, harm: G::Harm, source: &mut C) {
        let before = C::TRACES.then(|| G::health(self, who));
        if G::suffer(self, who, harm) {
            self.fall(who);
        }
        if before.is_some_and(|before| before != G::health(self, who)) {
            source.event(Event::Becomes(who, G::health(self, who)));
        }
    }

    pub fn flee<C: Source<G>>(&mut self, who: Id, source: &mut C) {
        self.status[who.index()].gone = true;
        self.fall(who);
        source.event(Event::Flees(who));
    }

    #[inline(always)]
    pub(crate) fn character(&self, id: Id) -> Character {
        Character::new(
            id,
            Purse {
                left: G::luck(self.condition(id)),
                is_a_players: self.is_player(id),
            },
        )
    }
}
