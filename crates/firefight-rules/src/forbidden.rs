//! What every rule set forbids.

use crate::wording::list;
use crate::{Audience, Opt, Reason, Who};

#[derive(Clone, Debug)]
pub enum Forbidden {
    Gone(Who),
    Down(Who),
    Dead(Who),
    OutOfTurn {
        up: Who,
        who: Who,
    },
    NobodyIsUp,
    NeedsAFight {
        action: &'static str,
    },
    NamedTwice(Who),
    HasLeft(Who),
    OwnTarget(Who),
    TooManyTargets {
        most: i32,
    },
    OutOfReach {
        target: Who,
        distance: i32,
        reach: i32,
        unit: &'static str,
    },
    OutOfRange {
        target: Who,
        distance: i32,
        weapon: String,
        range: i32,
        unit: &'static str,
    },
    TooFarToMove {
        who: Who,
        most: i32,
        wanted: i32,
        unit: &'static str,
        period: &'static str,
    },
    Prone(Who),
    NotProne(Who),
    AlreadyDucked(Who),
    TooFewRounds {
        weapon: String,
        left: i32,
        needed: i32,
    },
    NoSuchFireMode {
        weapon: String,
        rounds: i32,
        modes: Vec<i32>,
    },
    CannotReload {
        weapon: String,
    },
    UncountedAmmunition,
    DoesNotApply {
        option: &'static Opt,
        weapon: String,
    },
    /// It is not refused, but it does nothing.
    Idle {
        option: &'static Opt,
        weapon: String,
    },
    TacticsAreNotFixed,
    TooManyAttacksOrdered {
        most: i32,
    },
    /// Rules that were changed have lost a row that someone's condition names.
    LostRow {
        what: &'static str,
        name: String,
        who: Option<Who>,
    },
}

impl Reason for Forbidden {
    fn worded(&self, audience: Audience) -> String {
        let name = |who| audience.name(who);
        let quoted = |text| audience.quoted(text);
        match self {
            // Their distance, or that they are there at all, is a secret.
            Self::OutOfReach { target, .. } | Self::OutOfRange { target, .. }
                if target.is_hidden && audience == Audience::Player =>
            {
                "there is no such target".into()
            }
            Self::Gone(who) => format!("{} is gone", name(who)),
            Self::Down(who) => format!("{} is down", name(who)),
            Self::Dead(who) => format!("{} is dead", name(who)),
            Self::OutOfTurn { who, .. } if audience == Audience::Player => {
                format!("it is not {}'s turn", name(who))
            }
            Self::OutOfTurn { up, who } => {
                format!("it is {}'s turn, not {}'s", name(up), name(who))
            }
            Self::NobodyIsUp => format!(
                "nobody is up{}",
                audience.remedy("use `next`", "press Next")
            ),
            Self::NeedsAFight { action } => format!("{action} needs a fight under way"),
            Self::NamedTwice(who) => format!("{} is named twice as a target", name(who)),
            Self::HasLeft(who) => format!("{} has left the fight", name(who)),
            Self::OwnTarget(who) => format!("{} cannot be their own target", name(who)),
            Self::TooManyTargets { most } => format!("an attack has at most {most} targets"),
            Self::OutOfReach {
                target,
                distance,
                reach,
                unit,
            } => {
                let target = name(target);
                format!(
                    "{target} is {distance} {unit} away, and reach is {reach} {unit}: move closer"
                )
            }
            Self::OutOfRange {
                target,
                distance,
                weapon,
                range,
                unit,
            } => {
                let target = name(target);
                let reaches = format!("the {weapon} reaches {range} {unit}");
                format!("{target} is out of range at {distance} {unit}: {reaches}")
            }
            Self::TooFarToMove {
                who,
                most,
                wanted,
                unit,
                period,
            } => {
                format!(
                    "{} can move {most} {unit} more in this {period}, not {wanted}",
                    name(who)
                )
            }
            Self::Prone(who) => format!("{} is prone: stand first", name(who)),
            Self::NotProne(who) => format!("{} is not prone", name(who)),
            Self::AlreadyDucked(who) => format!("{} has already ducked", name(who)),
            Self::TooFewRounds {
                weapon,
                left,
                needed,
            } => {
                format!("the {weapon} has {left} left, and this needs {needed}: reload it")
            }
            Self::NoSuchFireMode { weapon, modes, .. } if modes.is_empty() => {
                format!("the {weapon} fires no rounds")
            }
            Self::NoSuchFireMode {
                weapon,
                rounds,
                modes,
            } => {
                let modes = list(modes.iter().map(i32::to_string), "or");
                format!(
                    "the {weapon} cannot fire {rounds} rounds: \
                    its modes and rate of fire give {modes}"
                )
            }
            Self::CannotReload { weapon } => format!("the {weapon} cannot be reloaded"),
            Self::UncountedAmmunition => "that weapon does not count its ammunition".into(),
            Self::DoesNotApply { option, weapon } => {
                format!("{} does not apply to the {weapon}", audience.option(option))
            }
            Self::Idle { option, weapon } => format!(
                "{} does not apply to the {weapon}.",
                audience.option(option)
            ),
            Self::TacticsAreNotFixed => {
                let keys = list(["rounds", "attacks", "spray"].map(quoted), "and");
                format!(
                    "{keys} are for fixed tactics, which name a {}",
                    quoted("weapon")
                )
            }
            Self::TooManyAttacksOrdered { most } => {
                format!(
                    "{} is past the limit of {most} for such an attack",
                    quoted("attacks")
                )
            }
            Self::LostRow {
                what,
                name: row,
                who,
            } => {
                let holder = who
                    .as_ref()
                    .map(|who| format!(", and {} has it", name(who)));
                format!(
                    "these rules have no {what} {}{}",
                    quoted(row),
                    holder.unwrap_or_default()
                )
            }
        }
    }
}
