//! A fight of any game, for code that has no need to know which.

use firefight_rules::options::COVER;
use firefight_rules::{Card, Fight, Health, Id, Refusal};

use crate::party::fingerprint;
use crate::rulebook::Rulebook;
use crate::{Encounter, Playable, System, export};

/// Every `Fight` is one. `Encounter::any_fight` makes one from the game's name.
pub trait AnyFight: Send + Sync {
    fn system(&self) -> System;
    fn name(&self) -> &str;
    fn sides(&self) -> &[String];
    /// Everyone's, in the order of their ids.
    fn names(&self) -> Vec<&str>;
    fn find(&self, name: &str) -> Result<Id, Refusal>;
    fn side_of(&self, who: Id) -> &str;
    fn position_of(&self, who: Id) -> i32;
    fn health(&self, who: Id) -> Health;
    fn card(&self, who: Id) -> Card;
    /// Stands for someone's figures: all but their name, side, wounds and place.
    fn fingerprint(&self, who: Id) -> String;
    /// The names that `light` or `air` can have here.
    fn choices(&self, option: &str) -> Vec<String>;
    /// What someone can take cover in or behind.
    fn covers(&self) -> Vec<String>;
    fn rulebook(&self) -> Rulebook;
    /// As written, or with wounds and ammunition as they now are.
    fn to_encounter(&self, as_now: bool) -> Encounter;
}

impl<G: Playable> AnyFight for Fight<G> {
    fn system(&self) -> System {
        G::SYSTEM
    }

    fn name(&self) -> &str {
        Fight::name(self)
    }

    fn sides(&self) -> &[String] {
        Fight::sides(self)
    }

    fn names(&self) -> Vec<&str> {
        self.ids().map(|who| self.name_of(who)).collect()
    }

    fn find(&self, name: &str) -> Result<Id, Refusal> {
        Fight::find(self, name)
    }

    fn side_of(&self, who: Id) -> &str {
        &self.person(who).side
    }

    fn position_of(&self, who: Id) -> i32 {
        self.status(who).position
    }

    fn health(&self, who: Id) -> Health {
        G::health(self, who)
    }

    fn card(&self, who: Id) -> Card {
        G::card(self, who)
    }

    fn fingerprint(&self, who: Id) -> String {
        fingerprint::<G>(self.person(who), self.sheet(who))
    }

    fn choices(&self, option: &str) -> Vec<String> {
        let anyone = self.ids().next();
        anyone.map_or_else(Vec::new, |who| G::choices(self, who, 0, option))
    }

    fn covers(&self) -> Vec<String> {
        [AnyFight::choices(self, COVER.name), G::barriers(self)].concat()
    }

    fn rulebook(&self) -> Rulebook {
        Rulebook::of::<G>(self.rules())
    }

    fn to_encounter(&self, as_now: bool) -> Encounter {
        export::encounter(self, as_now)
    }
}
