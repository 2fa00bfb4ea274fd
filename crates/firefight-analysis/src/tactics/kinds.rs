//! People with one stat block, one side and the same orders are of a kind, and share their odds.

use firefight_rules::{Combatant, Fight, Game, Id, Person};
use rustc_hash::FxHashMap;

pub(super) struct Kinds<G: Game> {
    kind_of: Vec<u16>,
    /// One of each kind, with no name and no orders.
    models: Vec<Combatant<G>>,
}

impl<G: Game> Kinds<G> {
    pub fn new(fight: &Fight<G>) -> Self {
        let mut kinds = Self {
            kind_of: Vec::new(),
            models: Vec::new(),
        };
        let mut by_description = FxHashMap::default();
        for (Combatant { person, block }, status) in fight.cast.iter().zip(&fight.status) {
            let traits = (
                status.side,
                person.player,
                person.fearless,
                &person.tactics,
                &block.sheet,
            );
            let description = serde_json::to_string(&traits).expect("a stat block can be stored");
            let kind = by_description.entry(description).or_insert_with(|| {
                let person = Person {
                    player: person.player,
                    fearless: person.fearless,
                    ..Person::default()
                };
                kinds.models.push(Combatant {
                    person,
                    block: block.clone(),
                });
                kinds.models.len() as u16 - 1
            });
            kinds.kind_of.push(*kind);
        }
        kinds
    }

    #[inline]
    pub fn of(&self, who: Id) -> u16 {
        self.kind_of[who.index()]
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.models.len()
    }

    pub fn model(&self, kind: u16) -> &Combatant<G> {
        &self.models[usize::from(kind)]
    }
}
