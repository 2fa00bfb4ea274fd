//! How long what is set in the attack form lasts.

use std::collections::HashMap;

use firefight_campaign::Session;
use firefight_rules::{Id, Options};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Lifetime {
    OneAttack,
    ThePhase,
    UntilChanged,
}

impl Lifetime {
    pub fn of(option: &str) -> Self {
        match option {
            "weapon" | "rounds" | "spray" => Self::UntilChanged,
            "aim-at" | "called-shot" => Self::ThePhase,
            _ => Self::OneAttack,
        }
    }
}

pub(super) fn only(options: &Options, is_wanted: impl Fn(&str) -> bool) -> Options {
    let mut kept = Options::default();
    for (name, value) in options.iter().filter(|(name, _)| is_wanted(name)) {
        kept.set(name, value);
    }
    kept
}

/// How each person last attacked from the form, by name.
#[derive(Default)]
pub(crate) struct LastChoices(HashMap<String, Options>);

impl LastChoices {
    pub fn remember(&mut self, attacker: &str, options: &Options) {
        let lasting = only(options, |name| Lifetime::of(name) == Lifetime::UntilChanged);
        self.0.insert(attacker.into(), lasting);
    }

    /// What someone's form starts from, unless they have since taken up another weapon.
    pub(super) fn of(&self, session: &dyn Session, who: Id) -> Options {
        let is_in_hand = |last: &&Options| {
            session.chosen_weapon(who, last).ok() == Some(session.usual_weapon(who))
        };
        let last = self.0.get(session.name_of(who));
        last.filter(is_in_hand).cloned().unwrap_or_default()
    }
}
