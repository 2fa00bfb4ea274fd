//! What a rule rolled and told, and the fight that it left.

use firefight_dice::{Dice, Id, Pool, Record, Request, Roll};
use firefight_rules::serenity::SerenityHouse;
use firefight_rules::shadowrun::ShadowrunHouse;
use firefight_rules::{Event, Fight, Health, RuleSet, Wounds};

/// A Shadowrun test: so many dice, against a target number.
pub fn pool(dice: i32, target_number: i32) -> Request {
    Request::Successes(Pool::new(dice, target_number))
}

/// Dice that are added up.
pub fn dice(notation: &str) -> Request {
    Request::Total(notation.parse().unwrap())
}

/// Boxes filled in Shadowrun, or Life Points lost in Serenity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Injury {
    Physical(Id, i32),
    Stun(Id, i32),
    Lost(Id, i32),
}

pub trait Injuries: RuleSet {
    fn injuries(who: Id, condition: &Self::Condition) -> Vec<Injury>;
}

impl Injuries for ShadowrunHouse {
    fn injuries(who: Id, condition: &Self::Condition) -> Vec<Injury> {
        let physical =
            (condition.physical > 0).then_some(Injury::Physical(who, condition.physical));
        let stun = (condition.stun > 0).then_some(Injury::Stun(who, condition.stun));
        physical.into_iter().chain(stun).collect()
    }
}

impl Injuries for SerenityHouse {
    fn injuries(who: Id, condition: &Self::Condition) -> Vec<Injury> {
        Vec::from_iter((condition.wounds > 0).then_some(Injury::Lost(who, condition.wounds)))
    }
}

pub struct Played<G: RuleSet> {
    pub fight: Fight<G>,
    /// Without those of no dice.
    pub rolls: Vec<Roll>,
    pub events: Vec<G::RuleEvent>,
}

impl<G: Wounds> Played<G> {
    pub fn new(fight: &Fight<G>, records: Vec<Record<Event<G>>>) -> Self {
        let mut rolls = Vec::new();
        let mut events = Vec::new();
        for record in records {
            match record {
                Record::Roll(roll) if is_of_nothing(&roll.question.request) => {}
                Record::Roll(roll) => rolls.push(roll),
                Record::Event(Event::Rule(event)) => events.push(event),
                Record::Event(_) => {}
            }
        }
        Self {
            fight: fight.clone(),
            rolls,
            events,
        }
    }

    pub fn requests(&self) -> Vec<Request> {
        let questions = self.rolls.iter().map(|roll| &roll.question);
        questions.map(|asked| asked.request.clone()).collect()
    }

    /// These were all the rolls, in order.
    #[track_caller]
    pub fn rolled(&self, expected: &[Request]) -> &Self {
        assert_eq!(self.requests(), expected);
        self
    }

    /// The first event that `pick` takes something from.
    #[track_caller]
    pub fn told<T>(&self, pick: impl Fn(&G::RuleEvent) -> Option<T>) -> T {
        let Some(found) = self.events.iter().find_map(pick) else {
            panic!("no such event among {:?}", self.events);
        };
        found
    }

    pub fn health(&self, who: Id) -> Health {
        G::health(&self.fight, who)
    }
}

impl<G: Injuries> Played<G> {
    /// These are all the injuries that anyone has, in the order of the cast.
    #[track_caller]
    pub fn leaves(&self, expected: &[Injury]) {
        let injuries = |who| G::injuries(who, self.fight.condition(who));
        let found: Vec<Injury> = self.fight.ids().flat_map(injuries).collect();
        assert_eq!(found, expected);
    }

    #[track_caller]
    pub fn hurts_nobody(&self) {
        self.leaves(&[]);
    }
}

fn is_of_nothing(request: &Request) -> bool {
    matches!(
        request,
        Request::Successes(Pool { dice: 0, .. }) | Request::Total(Dice::NONE)
    )
}
