//! What an attack form offers.

use crate::Game;

pub trait AttackForm: Game {}
