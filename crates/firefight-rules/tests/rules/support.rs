//! A fight to try a rule on, with the dice given in advance.
//!
//! An attack is written `TARGET... option=value...`. Whoever is up makes it, or else the first in
//! the cast. Its dice are each roll's result, in order: successes, or a total.

mod cast;
mod played;

use std::collections::HashMap;

use firefight_content::{Encounter, Playable};
use firefight_dice::{Enumerator, Exact, Id, Recorder, Request, Scripted, Seeded, Weight};
use firefight_rules::{Action, Attack, Audience, Event, Fight, Options, Refusal, Verdict};

pub use cast::{A, B, C, Cast};
pub use played::{Injury, Played, dice, pool};

/// The refusal's `reason` must match the pattern.
macro_rules! assert_refused {
    ($refusal:expr, $reason:pat $(if $guard:expr)? $(,)?) => {{
        let refusal = $refusal;
        let fits = matches!(refusal.reason(), Some($reason) $(if $guard)?);
        assert!(fits, "{refusal:?}");
    }};
}

pub type Script<G> = Recorder<Scripted, Event<G>>;

#[derive(Clone)]
pub struct Table<G: Playable> {
    pub fight: Fight<G>,
}

impl<G: Playable> Table<G> {
    pub fn new(encounter: &str) -> Self {
        let encounter = Encounter::parse("test.toml", encounter.as_bytes()).unwrap();
        Self {
            fight: encounter.fight().unwrap(),
        }
    }

    /// Runs a rule, which must use every one of the `answers`, and no more.
    #[track_caller]
    pub fn run(
        &mut self,
        answers: impl IntoIterator<Item = impl Into<String>>,
        rule: impl FnOnce(&mut Fight<G>, &mut Script<G>) -> Result<(), String>,
    ) -> Played<G> {
        let mut script = Recorder::new(Scripted::new(answers));
        rule(&mut self.fight, &mut script).unwrap();
        assert_eq!(script.roller.left_over(), 0, "dice were left over");
        Played::new(&self.fight, script.records)
    }

    #[track_caller]
    pub fn attack(&mut self, attack: &str, results: &[i32]) -> Played<G> {
        let attack = self.declare(attack).unwrap();
        self.run(stated(results), |fight, dice| fight.attack(&attack, dice))
    }

    /// An action of whoever is up.
    #[track_caller]
    pub fn act(&mut self, action: Action) -> Played<G> {
        self.act_as(self.actor(), action, &[])
    }

    #[track_caller]
    pub fn act_as(&mut self, who: Id, action: Action, results: &[i32]) -> Played<G> {
        self.fight.may(who, action).unwrap();
        self.run(stated(results), |fight, dice| {
            fight.perform(who, action, dice)
        })
    }

    /// Moves on to the next person who can act. The results are for any initiative.
    #[track_caller]
    pub fn next_rolling(&mut self, results: &[i32]) -> Played<G> {
        self.run(stated(results), |fight, dice| fight.next(dice))
    }

    /// Who is up after each of so many phases, in which nothing is rolled.
    #[track_caller]
    pub fn nexts(&mut self, count: usize) -> Vec<Id> {
        let next = |_| self.next_rolling(&[]).fight.clock().up.unwrap();
        (0..count).map(next).collect()
    }

    pub fn next(&mut self) {
        self.nexts(1);
    }

    /// The GM sets part of someone's condition. Ammunition is their first weapon's.
    #[track_caller]
    pub fn set(&mut self, who: Id, key: &str, value: impl ToString) {
        let value = value.to_string();
        self.fight.set_condition(who, key, 0, &value).unwrap();
    }

    pub fn set_initiative(&mut self, who: Id, total: i32) {
        self.run(stated(&[]), |fight, dice| {
            fight.set_initiative(who, total, dice);
            Ok(())
        });
    }

    /// Damage from a fall or a fire, which is not resisted.
    #[track_caller]
    pub fn damage(&mut self, who: Id, damage: &str, results: &[i32]) -> Played<G> {
        self.run(stated(results), |fight, dice| {
            let harm = G::hazard(fight, who, damage, false, dice).unwrap();
            fight.harm(who, harm, dice);
            Ok(())
        })
    }

    pub fn rounds_left(&self, who: Id, weapon: &str) -> i32 {
        let mut gauges = G::card(&self.fight, who).ammo.into_iter();
        gauges.find(|gauge| gauge.name == weapon).unwrap().value
    }

    /// What the attacker would be asked to roll.
    #[track_caller]
    pub fn attack_roll(&self, attack: &str) -> Request {
        let mut dice = Recorder::new(Seeded::new(1));
        let Ok(_) = self.fight.roll(&self.declare(attack).unwrap(), &mut dice);
        Played::new(&self.fight, dice.records).requests().remove(0)
    }

    /// The exact chance of each harm, as a fraction.
    pub fn odds(&self, attack: &str, who: Id) -> HashMap<G::Harm, String> {
        let outcomes = self.outcomes(attack, who).into_iter();
        outcomes
            .map(|(harm, chance)| (harm, chance.to_string()))
            .collect()
    }

    /// The exact chance that something holds, as a fraction.
    pub fn chance(&self, attack: &str, who: Id, holds: impl Fn(Verdict) -> bool) -> String {
        let mut sum = Exact::zero();
        for (harm, chance) in self.outcomes(attack, who) {
            if holds(G::verdict(&self.fight, who, harm)) {
                sum.add(&chance);
            }
        }
        sum.to_string()
    }

    fn outcomes(&self, attack: &str, who: Id) -> Vec<(G::Harm, Exact)> {
        let attack = self.declare(attack).unwrap();
        let mut enumerator = Enumerator::<Exact>::default();
        let outcomes = enumerator.outcomes(who, |dice| self.fight.harm_to(&attack, who, dice));
        outcomes.into_iter().collect()
    }

    #[track_caller]
    pub fn refusal(&self, attack: &str) -> Refusal {
        self.refusal_of(|table| table.declare(attack).map(drop))
    }

    #[track_caller]
    pub fn refusal_to(&self, who: Id, action: Action) -> Refusal {
        self.refusal_of(|table| table.fight.may(who, action))
    }

    /// Every refusal that a test provokes is provoked again with everyone hidden, and its words are
    /// checked for each audience.
    #[track_caller]
    fn refusal_of(&self, attempt: impl Fn(&Self) -> Result<(), Refusal>) -> Refusal {
        let mut unseen = self.clone();
        for who in self.fight.ids() {
            unseen.fight.set_hidden(who, true);
        }
        let secret = attempt(&unseen).expect_err("it was allowed");
        let on_a_page = secret.worded(Audience::Page);
        let to_a_player = secret.worded(Audience::Player);
        assert!(!has_terminal_syntax(&on_a_page), "{on_a_page}");
        assert!(!has_terminal_syntax(&to_a_player), "{to_a_player}");
        assert!(!self.names_anyone(&to_a_player), "{to_a_player}");
        attempt(self).expect_err("it was allowed")
    }

    pub fn names_anyone(&self, text: &str) -> bool {
        let is_name = |word| self.fight.ids().any(|who| self.fight.name_of(who) == word);
        text.split(|c: char| !c.is_alphanumeric()).any(is_name)
    }

    pub fn declare(&self, attack: &str) -> Result<Attack<G>, Refusal> {
        let mut targets = Vec::new();
        let mut options = Options::default();
        for word in attack.split(' ') {
            match word.split_once('=') {
                Some((name, value)) => options.set(name, value),
                None => targets.push(word.into()),
            }
        }
        let attack = self.fight.declare_named(self.actor(), &targets, &options)?;
        self.fight.allows(&attack)?;
        Ok(attack)
    }

    fn actor(&self) -> Id {
        self.fight.clock().up.unwrap_or(A)
    }
}

pub fn has_terminal_syntax(text: &str) -> bool {
    text.contains("--") || text.contains('`')
}

/// Results, marked so that none is read as a die's face.
pub fn stated(results: &[i32]) -> impl Iterator<Item = String> {
    results.iter().map(|result| format!("={result}"))
}
