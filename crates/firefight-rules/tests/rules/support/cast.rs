//! Three people whose stat blocks a test can change: A attacks, and B and C stand abreast on the
//! other side.

use std::marker::PhantomData;

use firefight_content::Playable;
use firefight_dice::{Id, Request};
use firefight_rules::Refusal;

use super::{Played, Table};

pub const A: Id = Id(0);
pub const B: Id = Id(1);
pub const C: Id = Id(2);

/// The lines of an encounter file. Each attack on it is made in a fresh fight.
pub struct Cast<G> {
    scene: Vec<String>,
    people: [Vec<String>; 3],
    game: PhantomData<G>,
}

impl<G: Playable> Cast<G> {
    pub fn new(scene: &str, attacker: &str, targets: &str) -> Self {
        let cast = Self {
            scene: vec![format!("system = '{}'", G::NAME)],
            people: Default::default(),
            game: PhantomData,
        };
        cast.scene(scene)
            .with(A, "name = 'A'; side = 'us'")
            .with(B, "name = 'B'; side = 'them'")
            .with(C, "name = 'C'; side = 'them'")
            .with(A, attacker)
            .with(B, targets)
            .with(C, targets)
    }

    pub fn scene(mut self, keys: &str) -> Self {
        replace(&mut self.scene, keys);
        self
    }

    pub fn with(mut self, who: Id, keys: &str) -> Self {
        replace(&mut self.people[who.index()], keys);
        self
    }

    pub fn table(&self) -> Table<G> {
        let parts = [&self.scene].into_iter().chain(&self.people);
        let parts: Vec<String> = parts.map(|lines| lines.join("\n")).collect();
        Table::new(&parts.join("\n[[combatant]]\n"))
    }

    #[track_caller]
    pub fn attack(&self, attack: &str, results: &[i32]) -> Played<G> {
        self.table().attack(attack, results)
    }

    #[track_caller]
    pub fn attack_roll(&self, attack: &str) -> Request {
        self.table().attack_roll(attack)
    }

    #[track_caller]
    pub fn refusal(&self, attack: &str) -> Refusal {
        self.table().refusal(attack)
    }
}

/// Each of `keys`, parted by `;` or a new line, takes the place of any of its name.
fn replace(lines: &mut Vec<String>, keys: &str) {
    for line in keys.split([';', '\n']).map(str::trim) {
        lines.retain(|old| old.split(' ').next() != line.split(' ').next());
        lines.push(line.into());
    }
}
