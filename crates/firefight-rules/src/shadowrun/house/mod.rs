//! Steve Kenson's house rules.
//!
//! To follow one attack beside his "Combat Procedure", read these files in order:
//!
//! | File | Holds |
//! | --- | --- |
//! | `declare.rs`, `checks.rs` | The attack's options, and what the rules forbid |
//! | `matchup.rs` | All that the attack reads from the fight |
//! | `attack.rs` | The whole procedure, which calls on the next four |
//! | `attack_test.rs` | 1. Attack Test: the dice and the target number |
//! | `defense.rs` | 2. Defense Test: dodge, parry or spell defense |
//! | `staging.rs` | 3. Calculate Damage: staging up, barriers and hardened armor |
//! | `resistance.rs` | 4. Damage Resistance Test: which armor counts, staging down, and Drain |
//! | `cost.rs`, `wounds.rs` | Afterwards: actions, ammunition, recoil, and the boxes filled |
//!
//! `test.rs` rolls any Success Test, with Karma. `blast.rs` and `split.rs` are for attacks on
//! several people. `docs/shadowrun.md` gives the source of each rule.

mod actions;
mod aid;
mod attack;
mod attack_test;
mod blast;
mod card;
mod checks;
mod condition;
mod cost;
mod declare;
mod defense;
mod event;
mod forbidden;
mod form;
mod harm;
mod kit;
mod lasting;
mod matchup;
mod melee;
mod narrate;
mod options;
mod overrides;
mod resistance;
mod rule_set;
mod rules;
mod scene;
mod split;
mod staging;
mod surprise;
mod tactics;
mod test;
mod turn;
mod wounds;

pub use condition::Condition;
pub use forbidden::Forbidden;
pub use harm::Harm;
pub use rule_set::ShadowrunHouse;
pub use rules::{ClassKind, Rules};
pub use scene::Scene;
