//! What someone can be ordered to do besides attack. Each game has some of these, as an enum of its
//! own.

use crate::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// How many attacks (Shadowrun) or actions (Serenity) this phase will hold.
    Declare(i32),
    Aim,
    /// To this position on the line. How far it is decides the pace.
    Move(i32),
    Reload(usize),
    Ready(usize),
    Stand,
    DropProne,
    /// Gets wholly behind cover, until the next attack or move.
    Duck,
    FirstAid(Id),
    Dodge,
    Block,
    AllOutAttack,
    AllOutDefense,
    /// Gives up the phase, to take it later.
    Hold,
    /// Anything else that takes one action.
    Other,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Declare(_) => "declaring actions",
            Self::Aim => "aiming",
            Self::Move(_) => "moving",
            Self::Reload(_) => "reloading",
            Self::Ready(_) => "readying a weapon",
            Self::Stand => "standing up",
            Self::DropProne => "dropping prone",
            Self::Duck => "ducking",
            Self::FirstAid(_) => "first aid",
            Self::Dodge => "a declared dodge",
            Self::Block => "a declared block",
            Self::AllOutAttack => "an all-out attack",
            Self::AllOutDefense => "an all-out defense",
            Self::Hold => "holding an action",
            Self::Other => "another action",
        }
    }
}
