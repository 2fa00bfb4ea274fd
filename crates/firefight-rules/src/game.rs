//! All that a rule set must supply.

use crate::form::AttackForm;
use crate::{Actions, Attacks, Cards, Lasting, Narration, Overrides, Tactical};

/// A whole rule set. Shared code knows a game only through these traits, each of which has one job:
///
/// | Trait | Job |
/// | --- | --- |
/// | [`RuleSet`](crate::RuleSet) | Its types and tables, on a [`Setting`](crate::Setting) |
/// | [`Wounds`](crate::Wounds) | What harm does to someone |
/// | [`Declarations`](crate::Declarations) | An attack's options |
/// | [`AttackChecks`](crate::AttackChecks) | Which attacks are allowed, and their cost |
/// | [`Matchups`](crate::Matchups) | What an attack reads from the fight |
/// | [`Shots`](crate::Shots) | The figures of an attack on one person, and its rolls |
/// | [`Attacks`] | Attacks on several people |
/// | [`Turns`](crate::Turns) | Initiative and phases |
/// | [`Actions`] | All that is not an attack |
/// | [`Lasting`] | What outlasts a fight |
/// | [`Overrides`] | What the GM sets by hand |
/// | [`Narration`], [`Cards`], [`AttackForm`] | What people are shown |
/// | [`Tactical`] | What tactics weigh |
pub trait Game:
    Attacks + Actions + Lasting + Overrides + Narration + Cards + AttackForm + Tactical
{
}

impl<G> Game for G where
    G: Attacks + Actions + Lasting + Overrides + Narration + Cards + AttackForm + Tactical
{
}
