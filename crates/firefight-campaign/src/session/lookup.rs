//! From what someone types, or leaves out, to what an order holds.

use firefight_content::Playable;
use firefight_rules::limits::{self, DISTANCE};
use firefight_rules::{Id, Options};

use crate::Error;
use crate::order::{ActionOrder, Figure, Target};
use crate::state::FightState;

/// Names match by prefix, and weapons are given by their full names.
pub trait Lookup {
    fn find(&self, name: &str) -> Result<Id, Error>;
    fn name_of(&self, who: Id) -> &str;
    /// People, or one barrier.
    fn find_target(&self, names: &[String]) -> Result<Target, Error>;
    /// Their last if that one still stands, or else the first foe in view.
    fn usual_target(&self, who: Id) -> Option<Id>;
    fn find_weapon(&self, who: Id, name: &str) -> Result<String, Error>;
    /// The last used, then the tactics', then the first listed.
    fn usual_weapon(&self, who: Id) -> String;
    /// The one that the options name, or else the usual one.
    fn chosen_weapon(&self, who: Id, options: &Options) -> Result<String, Error>;
    /// To a position, or toward someone.
    fn movement(&self, place_or_name: &str) -> Result<ActionOrder, Error>;
    fn figure(&self, key: &str) -> Figure;
    /// The names that one of an attack's options takes.
    fn choices(&self, who: Id, option: &str) -> Vec<String>;
}

impl<G: Playable> Lookup for FightState<G> {
    fn find(&self, name: &str) -> Result<Id, Error> {
        Ok(self.fight.find(name)?)
    }

    fn name_of(&self, who: Id) -> &str {
        self.fight.name_of(who)
    }

    fn find_target(&self, names: &[String]) -> Result<Target, Error> {
        if let [name] = names {
            let person = self.find(name).ok().map(|who| self.name_of(who));
            if G::obstacle(&self.fight, name, person).is_some() {
                return Ok(Target::Barrier(name.clone()));
            }
        }
        let people: Result<_, _> = names.iter().map(|name| self.find(name)).collect();
        people.map(Target::People)
    }

    fn usual_target(&self, who: Id) -> Option<Id> {
        self.fight.usual_target(who)
    }

    fn find_weapon(&self, who: Id, name: &str) -> Result<String, Error> {
        Ok(self.weapon_name(who, self.fight.find_weapon(who, name)?))
    }

    fn usual_weapon(&self, who: Id) -> String {
        self.weapon_name(who, self.fight.usual_weapon(who))
    }

    fn chosen_weapon(&self, who: Id, options: &Options) -> Result<String, Error> {
        Ok(self.weapon_name(who, self.fight.chosen_weapon(who, options)?))
    }

    fn movement(&self, place_or_name: &str) -> Result<ActionOrder, Error> {
        Ok(match place_or_name.parse::<i64>() {
            Ok(position) => ActionOrder::MoveTo {
                position: limits::check(position, -DISTANCE, DISTANCE)?,
            },
            Err(_) => ActionOrder::MoveToward {
                other: self.find(place_or_name)?,
            },
        })
    }

    fn figure(&self, key: &str) -> Figure {
        Figure::named(key, G::CONDITION_KEYS)
    }

    fn choices(&self, who: Id, option: &str) -> Vec<String> {
        G::choices(&self.fight, who, self.fight.usual_weapon(who), option)
    }
}

impl<G: Playable> FightState<G> {
    fn weapon_name(&self, who: Id, weapon: usize) -> String {
        G::weapons(self.fight.kit(who))[weapon].into()
    }
}
