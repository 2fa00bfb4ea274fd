//! The "Revised Combat Rules".
//!
//! To follow one attack beside their text, read these files in order:
//!
//! | File | Holds |
//! | --- | --- |
//! | `declare.rs`, `checks.rs` | The attack's options, and what the rules forbid |
//! | `matchup.rs` | All that the attack reads from the fight |
//! | `attack.rs` | The whole attack, which calls on the next four |
//! | `modifiers.rs` | Ranged Combat and Modifiers: the difficulty, and the steps on the skill |
//! | `defense.rs` | A dodge or block, and the roll against a blow or a spray |
//! | `success.rs` | Margin of Success: what makes one Extraordinary |
//! | `damage.rs` | Damage Rolls, Hit Location and Damage, with armor and stun weapons |
//! | `actions.rs`, `wounds.rs` | Afterwards: actions and ammunition spent, and Life Points lost |
//!
//! Of the Miscellaneous Rules, bursts and autofire are in `options.rs`, sprays in `area.rs`, and
//! bare hands and melee weapons in `kit.rs`. `roll.rs` makes any roll, with plot points.
//! `docs/serenity.md` gives the source of each rule.

mod actions;
mod area;
mod attack;
mod body;
mod card;
mod checks;
mod condition;
mod damage;
mod declare;
mod defense;
mod dying;
mod effects;
mod event;
mod forbidden;
mod form;
mod kit;
mod lasting;
mod matchup;
mod modifiers;
mod narrate;
mod options;
mod overrides;
mod place;
mod roll;
mod rule_set;
mod rules;
mod scene;
mod several;
mod success;
mod tactics;
mod turn;
mod wounds;

pub use condition::{Condition, Harm};
pub use forbidden::Forbidden;
pub use rule_set::SerenityHouse;
pub use rules::Rules;
pub use scene::Scene;
