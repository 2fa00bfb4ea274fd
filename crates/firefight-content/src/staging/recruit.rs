//! One person on the way into a fight.

use firefight_rules::Combatant;

use crate::Playable;
use crate::party::MemberId;
use crate::written::CopyMark;

/// What brought someone to the encounter.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// The party, with no entry.
    Party,
    /// An entry that stands for a member.
    Reference { entry: usize },
    /// An entry that describes one person.
    Single { entry: usize },
    /// An entry with a `count`.
    Group { entry: usize },
}

pub(super) struct Recruit<G: Playable> {
    pub who: Combatant<G>,
    pub origin: Origin,
    pub position: Option<i32>,
    pub hidden: bool,
    /// A player with no side of their own, who joins the others.
    pub follows: bool,
    pub copy: CopyMark,
    pub member: Option<MemberId>,
    /// A member to whom the encounter gives other figures than the party has.
    pub changed: bool,
}

impl Origin {
    pub fn entry(self) -> Option<usize> {
        match self {
            Self::Party => None,
            Self::Reference { entry } | Self::Single { entry } | Self::Group { entry } => {
                Some(entry)
            }
        }
    }

    /// The path at which a fault of this person's is reported.
    pub fn path(self, name: &str) -> String {
        match self {
            Self::Single { entry } | Self::Group { entry } => format!("combatant.{entry}"),
            Self::Party | Self::Reference { .. } => format!("the party's {name}"),
        }
    }
}

impl<G: Playable> Recruit<G> {
    pub fn name(&self) -> &str {
        &self.who.person.name
    }

    pub fn is_player(&self) -> bool {
        self.who.person.player
    }
}
