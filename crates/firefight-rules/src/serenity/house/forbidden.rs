//! What these rules forbid, beyond what every rule set does.

use firefight_dice::Dice;

use super::condition::Defense;
use crate::names::counted;
use crate::options::DEFENSE_MODIFIER;
use crate::{Audience, Reason, Who};

#[derive(Clone, Debug)]
pub enum Forbidden {
    NoTarget,
    SeveralTargets,
    CannotSpray {
        least: i32,
    },
    TooManyDamageDice {
        hits: u8,
        damage: Dice,
        most: i32,
    },
    HitsAtRandom {
        what: &'static str,
    },
    BurstAtLocation,
    CalledAutofire,
    AimedAutofire,
    CannotBlock {
        weapon: String,
    },
    BothArmsDisabled(Who),
    Suppressed(Who),
    Stunned(Who),
    Lamed(Who),
    AllOutBothWays,
    DefenseAfterAllOutAttack,
    AutofireIsNotAlone,
    TooManyBursts {
        most: i32,
    },
    PastRateOfFire {
        weapon: String,
        most: i32,
    },
    SpentTurnAiming(Who),
    TooLateToAim(Who),
    PastActionsDeclared {
        who: Who,
        declared: u8,
        wanted: i32,
    },
    TooManyActions {
        most: i32,
    },
    AlreadyRolled(Who),
    AlreadyGuarding {
        who: Who,
        guard: Defense,
    },
    AlreadyAttacked(Who),
    AlreadyDefended(Who),
    NothingToDuckBehind(Who),
    NoHeldActions,
    NoSurprise,
    NoBarriers,
    /// It is not refused, but it does nothing.
    WastedRounds {
        least: i32,
    },
    /// Nor is this.
    NoDefenseRoll,
}

const AMEND_ON_A_PAGE: &str = "amend the last attack, and give it more Actions";

impl Reason for Forbidden {
    fn worded(&self, audience: Audience) -> String {
        let name = |who| audience.name(who);
        match self {
            Self::NoTarget => "name a target".into(),
            Self::SeveralTargets => {
                "only a spray or a grenade has several targets: make an attack on each".into()
            }
            Self::CannotSpray { least } => {
                format!("a spray needs an automatic weapon, and {least} rounds or more")
            }
            Self::TooManyDamageDice { hits, damage, most } => format!(
                "{hits} hits of {damage} are past the limit of {most} damage dice in one attack"
            ),
            Self::HitsAtRandom { what } => {
                format!("{what} cannot be aimed: it hits at random locations")
            }
            Self::BurstAtLocation => {
                "a burst cannot be aimed at an exact location, only at a region".into()
            }
            Self::CalledAutofire => "autofire cannot be a called shot".into(),
            Self::AimedAutofire => "autofire gains nothing from aiming".into(),
            Self::CannotBlock { weapon } => {
                format!("the {weapon} cannot be blocked: a block is for melee only")
            }
            Self::BothArmsDisabled(who) => {
                format!("{} has both arms disabled, and cannot attack", name(who))
            }
            Self::Suppressed(who) => format!(
                "{} is suppressed, and may only evade and seek cover",
                name(who)
            ),
            Self::Stunned(who) => format!("{} is stunned", name(who)),
            Self::Lamed(who) => format!("{} is lamed, and cannot stand", name(who)),
            Self::AllOutBothWays => {
                "an all-out attack bars a defense, and an all-out defense bars an attack".into()
            }
            Self::DefenseAfterAllOutAttack => "an all-out attack bars a defense".into(),
            Self::AutofireIsNotAlone => "autofire or a spray must be the turn's only attack".into(),
            Self::TooManyBursts { most } => format!("a turn holds at most {most} bursts"),
            Self::PastRateOfFire { weapon, most } => {
                format!("the {weapon}'s rate of fire is {most} a turn")
            }
            Self::SpentTurnAiming(who) => format!("{} has spent this turn aiming", name(who)),
            Self::TooLateToAim(who) => format!(
                "aiming takes a whole turn, and {} has already acted",
                name(who)
            ),
            Self::PastActionsDeclared {
                who,
                declared,
                wanted,
            } => {
                let declared = counted(*declared, "action", "actions");
                let command =
                    format!("`amend --actions {wanted}` puts the penalty on the last attack");
                let remedy = audience.remedy(&command, AMEND_ON_A_PAGE);
                format!("{} declared {declared}, and has no more{remedy}", name(who))
            }
            Self::TooManyActions { most } => format!("a turn holds at most {most} actions"),
            Self::AlreadyRolled(who) => {
                let remedy = audience.remedy("use `amend --actions N`", AMEND_ON_A_PAGE);
                format!("{} has already rolled this turn{remedy}", name(who))
            }
            Self::AlreadyGuarding { who, guard } => {
                let doing = if *guard == Defense::Dodge {
                    "dodging"
                } else {
                    "blocking"
                };
                format!("{} is already {doing}", name(who))
            }
            Self::AlreadyAttacked(who) => format!("{} has already attacked this turn", name(who)),
            Self::AlreadyDefended(who) => format!("{} has already defended this turn", name(who)),
            Self::NothingToDuckBehind(who) => format!("{} has no cover to duck behind", name(who)),
            Self::NoHeldActions => {
                let remedy = audience.remedy(
                    "change the order with `set NAME initiative N`",
                    "change their initiative from their card's menu",
                );
                format!("these rules have no held actions{remedy}")
            }
            Self::NoSurprise => {
                let remedy = audience.remedy(
                    "attack with --defense unaware",
                    "set the attack's Defense to unaware",
                );
                format!("these rules have no surprise roll{remedy}")
            }
            Self::NoBarriers => {
                let remedy =
                    audience.remedy("use `set NAME cover heavy`", "set cover from a card's menu");
                format!("these rules have no barriers{remedy}")
            }
            Self::WastedRounds { least } => {
                let remedy = match audience {
                    Audience::Terminal => " The rule spray_hits = \"per_ten\" changes that.",
                    Audience::Page => " The Rules page can change that.",
                    Audience::Player => "",
                };
                format!("As written, a spray's rounds past {least} buy nothing.{remedy}")
            }
            Self::NoDefenseRoll => {
                let option = audience.option(&DEFENSE_MODIFIER);
                format!("Nobody rolls a defense against a shot, so {option} does nothing.")
            }
        }
    }
}
