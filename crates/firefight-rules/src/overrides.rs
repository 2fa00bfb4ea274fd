//! What the GM sets or rolls by hand, outside the turn's rules.

use crate::{Fight, Id, Refusal, RuleSet, Source, Stop};

pub trait Overrides: RuleSet {
    /// What `adjust` takes.
    const CONDITION_KEYS: &'static [&'static str];

    /// Sets one of `CONDITION_KEYS`. `weapon` is for ammunition.
    fn adjust(
        fight: &mut Fight<Self>,
        who: Id,
        key: &str,
        weapon: usize,
        value: &str,
    ) -> Result<(), Refusal>;

    /// Sets the light or the air, or puts up a barrier called `name`.
    fn adjust_scene(
        fight: &mut Fight<Self>,
        key: &str,
        name: &str,
        value: &str,
    ) -> Result<(), Refusal>;

    /// Damage from a fall or a fire.
    fn hazard<C: Source<Self>>(
        fight: &Fight<Self>,
        who: Id,
        damage: &str,
        resisted: bool,
        source: &mut C,
    ) -> Result<Self::Harm, Stop<C::Pause>>;

    /// A test outside any fight, and its result in a sentence.
    fn plain_test<C: Source<Self>>(
        rules: &Self::Rules,
        dice: &str,
        against: Option<&str>,
        source: &mut C,
    ) -> Result<String, Stop<C::Pause>>;
}
