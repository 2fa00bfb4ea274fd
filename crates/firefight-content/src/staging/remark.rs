//! What the GM may not expect of a fight that has been set up.

use std::fmt;

use firefight_rules::names;

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// An entry stands for someone who has retired.
    MemberGone,
    /// The file states wounds or ammunition for a member, who keeps their own.
    WearKept {
        name: String,
    },
    /// `left_out` names someone who is not a member.
    NotInParty {
        name: String,
    },
    Dead {
        name: String,
    },
    LeftOut {
        name: String,
    },
    NameTaken {
        name: String,
    },
    /// Starting the fight would change these members' figures.
    OtherFigures {
        names: Vec<String>,
    },
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MemberGone => write!(f, "Someone in this encounter has since left the party."),
            Self::WearKept { name } => write!(
                f,
                "{name} has the party's wounds and ammunition, not those of the file."
            ),
            Self::NotInParty { name } => {
                write!(f, "`left_out` names {name}, who is not in the party.")
            }
            Self::Dead { name } => write!(f, "{name} is dead, and is left out."),
            Self::LeftOut { name } => write!(f, "This encounter leaves {name} out."),
            Self::NameTaken { name } => write!(
                f,
                "The party's {name} is left out, since an NPC here has that name."
            ),
            Self::OtherFigures { names } => write!(
                f,
                "This encounter has other figures for {}, which starting it would give the party.",
                names::list(names, "and")
            ),
        }
    }
}
