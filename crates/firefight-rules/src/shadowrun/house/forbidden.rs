//! What these rules forbid, beyond what every rule set does.

use super::harm::Defense;
use super::options::{DEFENDER, SPELL, SPLIT, THROUGH};
use crate::options::{COVER, WEAPON};
use crate::{Audience, Reason, Who};

#[derive(Clone, Debug)]
pub enum Forbidden {
    NoTarget,
    WeaponAndSpell,
    NotASpell {
        weapon: String,
    },
    CoverAndThrough,
    PastRateOfFire {
        weapon: String,
        rounds: i32,
        most: i32,
    },
    CalledShotOnFullAuto,
    UselessDefense {
        defense: Defense,
        weapon: String,
    },
    DefendsAnother,
    NoSpellDefense(Who),
    TooManyDefenseDice {
        who: Who,
        defense: Defense,
        dice: i32,
        left: i32,
    },
    TooFewToSplit {
        count: i32,
        what: &'static str,
        targets: i32,
    },
    BadSplit {
        dice: i32,
    },
    Surprised {
        who: Who,
        by: Who,
    },
    SingleShot {
        weapon: String,
    },
    ClipIsOut {
        weapon: String,
    },
    NoActionsLeft(Who),
    NoComplexActionLeft(Who),
    TooManyAttacks {
        most: i32,
    },
    NoSuchAction {
        action: &'static str,
    },
    NothingToDuckBehind(Who),
    TooLateToHold(Who),
    NoPhysicalWound(Who),
    AlreadyTreated(Who),
    NotDeadly(Who),
}

impl Reason for Forbidden {
    fn worded(&self, audience: Audience) -> String {
        let name = |who| audience.name(who);
        let option = |option| audience.option(option);
        match self {
            Self::NoTarget => "name a target, or a barrier to attack".into(),
            Self::WeaponAndSpell => {
                format!("give {} or {}, not both", option(&WEAPON), option(&SPELL))
            }
            Self::NotASpell { weapon } => format!("the {weapon} is not a spell"),
            Self::CoverAndThrough => {
                format!(
                    "aim at what shows ({}) or attack through the cover ({}), not both",
                    option(&COVER),
                    option(&THROUGH)
                )
            }
            Self::PastRateOfFire {
                weapon,
                rounds,
                most,
            } => format!("{rounds} rounds is more than the {weapon}'s rate of fire of {most}"),
            Self::CalledShotOnFullAuto => "a called shot cannot be made on full auto".into(),
            Self::UselessDefense { defense, weapon } => match defense {
                Defense::Parry => {
                    format!("the {weapon} cannot be parried: a parry is for melee only")
                }
                Defense::Spell => format!("spell defense is no use against the {weapon}"),
                Defense::Dodge | Defense::None => {
                    "a combat spell cannot be dodged: only spell defense stops it".into()
                }
            },
            Self::DefendsAnother => format!(
                "{} is for spell defense: nobody dodges or parries for another",
                option(&DEFENDER)
            ),
            Self::NoSpellDefense(who) => {
                let remedy = audience.remedy(
                    "name a sorcerer with --defender",
                    "choose a sorcerer to give it",
                );
                format!(
                    "{} has no spell defense, which needs Sorcery and Magic{remedy}",
                    name(who)
                )
            }
            Self::TooManyDefenseDice {
                who,
                defense,
                dice,
                left,
            } => format!(
                "{dice} is past the {left} {defense} dice that {} has",
                name(who)
            ),
            Self::TooFewToSplit {
                count,
                what,
                targets,
            } => format!("{count} {what} cannot be split among {targets} targets"),
            Self::BadSplit { dice } => {
                format!(
                    "{} needs a number for each target, adding up to {dice} at most, \
                     and no area attack",
                    option(&SPLIT)
                )
            }
            Self::Surprised { who, by } => format!(
                "{} is surprised by {}, and cannot act against them this turn",
                name(who),
                name(by)
            ),
            Self::SingleShot { weapon } => {
                format!("the {weapon} is single-shot: it fires once in a phase")
            }
            Self::ClipIsOut { weapon } => format!("the {weapon} has its clip out: reload it"),
            Self::NoActionsLeft(who) => format!("{} has no actions left in this phase", name(who)),
            Self::NoComplexActionLeft(who) => format!(
                "that is a Complex Action, and {} has already taken a Simple one",
                name(who)
            ),
            Self::TooManyAttacks { most } => format!("a phase holds at most {most} attacks"),
            Self::NoSuchAction { action } => format!("Shadowrun has no rule for {action}"),
            Self::NothingToDuckBehind(who) => {
                format!("{} has no barrier to duck behind", name(who))
            }
            Self::TooLateToHold(who) => format!("{} has begun to act, and cannot hold", name(who)),
            Self::NoPhysicalWound(who) => format!("{} has no Physical wound", name(who)),
            Self::AlreadyTreated(who) => {
                format!("{} has had first aid for these wounds", name(who))
            }
            Self::NotDeadly(who) => format!(
                "in a fight, first aid only stabilises a Deadly wound: treat {} afterwards",
                name(who)
            ),
        }
    }
}
