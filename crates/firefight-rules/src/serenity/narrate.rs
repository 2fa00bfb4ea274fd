//! The steps of the working, and their words.

use super::SerenityHouse;
use super::body::{PARTS, Place};
use super::declare::Fire;
use super::test::Success;
use crate::names::{self, counted, spaced};
use crate::{Id, LineKind, Voice};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub target: Id,
    pub location: usize,
    pub rolled: i32,
    pub armor: i32,
    pub factor: i32,
    pub dam: i32,
    pub multiplier: i64,
    pub blunt: bool,
    pub loss: i32,
}

#[derive(Clone, Debug)]
pub enum Step {
    Declared {
        attacker: Id,
        targets: Vec<Id>,
        weapon: usize,
        rounds: i32,
        fire: Fire,
    },
    /// With no `total`, it was a botch or there were no dice.
    Judged {
        attacker: Id,
        target: Id,
        total: Option<i32>,
        impossible: bool,
        against: String,
        difficulty: i32,
        success: Success,
    },
    SprayFails {
        target: Id,
    },
    Suppressed {
        target: Id,
    },
    Lands {
        attacker: Id,
        difficulty: i32,
        feet: i32,
    },
    Caught {
        target: Id,
        feet: i32,
    },
    Hit(Hit),
    Wounded {
        target: Id,
        loss: i32,
        effects: u32,
    },
    Stun {
        target: Id,
        difficulty: i32,
        turns: i32,
    },
    LosesTurn {
        who: Id,
        stunned: bool,
    },
    Bleeds {
        who: Id,
        loss: i32,
    },
    Dying {
        who: Id,
        difficulty: i32,
        lives: bool,
    },
    FirstAid {
        patient: Id,
        works: bool,
        difficulty: i32,
    },
    Buys {
        who: Id,
        cost: i32,
        bought: i32,
    },
    NoMedic {
        patient: Id,
        difficulty: i32,
    },
}

fn points(loss: i32) -> String {
    counted(loss, "Life Point", "Life Points")
}

pub(super) fn narrate(step: &Step, voice: Voice<SerenityHouse>) -> Option<(LineKind, String)> {
    let working = |text: String| Some((LineKind::Step, text));
    let result = |text: String| Some((LineKind::Result, text));
    let rules = &voice.fight.rules;
    match *step {
        Step::Declared {
            attacker,
            ref targets,
            weapon,
            rounds,
            fire,
        } => voice.attack(attacker, targets, || {
            let fire = match fire {
                Fire::Single => String::new(),
                Fire::Burst => " (a burst)".into(),
                Fire::Auto => format!(" (autofire, {rounds} rounds)"),
                Fire::Spray => format!(" (spray, {rounds} rounds)"),
            };
            format!(" with {}{fire}", voice.weapon(attacker, weapon))
        }),
        Step::Judged {
            attacker,
            target,
            total,
            impossible,
            ref against,
            difficulty,
            success,
        } => {
            let name = voice.seen(target)?;
            let open = voice.knows(attacker) && (against != "defense" || voice.knows(target));
            let why = match total {
                _ if !open => String::new(),
                None if impossible => ": with no dice left, it is impossible".into(),
                None => ": every die is a 1, a botch".into(),
                Some(total) if against == "defense" => {
                    format!(": {total} against a defense of {difficulty}")
                }
                Some(total) => format!(": {total} against {difficulty}, for {against} range"),
            };
            let kind = if voice.knows(target) && success != Success::Failure {
                LineKind::Step
            } else {
                LineKind::Result
            };
            Some((
                kind,
                match success {
                    Success::Failure => format!("The attack misses {name}{why}."),
                    Success::Extraordinary if open => {
                        format!("{name} is hit{why}. An Extraordinary Success.")
                    }
                    _ => format!("{name} is hit{why}."),
                },
            ))
        }
        Step::SprayFails { target } => {
            result(format!("The spray goes wide of {}.", voice.seen(target)?))
        }
        Step::Suppressed { target } => result(format!("{} is suppressed.", voice.seen(target)?)),
        Step::Lands {
            attacker,
            difficulty,
            feet,
        } => voice.known(attacker).and_then(|_| {
            working(format!(
                "Against {difficulty}, it lands {feet} ft from the mark."
            ))
        }),
        Step::Caught { target, feet } if voice.knows(target) => working(format!(
            "{} is {feet} ft from the blast.",
            voice.seen(target)?
        )),
        Step::Caught { target, .. } => {
            result(format!("{} is caught in the blast.", voice.seen(target)?))
        }
        Step::Hit(Hit {
            target,
            location,
            rolled,
            armor,
            factor,
            dam,
            multiplier,
            blunt,
            loss,
        }) => {
            let place = spaced(Place::Location(location).name(rules));
            let less = if armor > 0 {
                format!(" - armor {armor}")
            } else {
                String::new()
            };
            let times = if factor > 1 {
                format!(", x{factor}")
            } else {
                String::new()
            };
            working(match dam {
                _ if !voice.gm => format!("It strikes {} in the {place}.", voice.seen(target)?),
                0 if blunt => format!(
                    "In the {place}: {rolled} does not get through flexible armor {armor}, but is blunt trauma: {}.",
                    points(loss)
                ),
                0 => format!("In the {place}: {rolled} does not get through armor {armor}."),
                _ => format!(
                    "In the {place}: {rolled}{less}{times} is DAM {dam}; x{} there is {}.",
                    multiplier as f64 / PARTS as f64,
                    points(loss)
                ),
            })
        }
        Step::Wounded {
            target,
            loss,
            effects,
        } => {
            let (name, effects) = (
                voice.known(target)?,
                names::list(
                    rules.body.effect_names(effects).map(|name| spaced(name)),
                    "and",
                ),
            );
            let loss = if loss == 0 {
                "takes no damage".into()
            } else {
                format!("loses {}", points(loss))
            };
            result(if effects.is_empty() {
                format!("{name} {loss}.")
            } else {
                format!("{name} {loss}: {effects}.")
            })
        }
        Step::Stun {
            target,
            difficulty,
            turns,
        } => {
            let (name, against) = (
                voice.seen(target)?,
                if voice.gm {
                    format!(" (difficulty {difficulty})")
                } else {
                    String::new()
                },
            );
            result(match turns {
                0 => format!("{name} shrugs it off{against}."),
                _ if voice.knows(target) => {
                    format!(
                        "{name} is stunned for {}{against}.",
                        counted(turns, "turn", "turns")
                    )
                }
                _ => format!("{name} is stunned."),
            })
        }
        Step::LosesTurn { who, stunned } => result(format!(
            "{} is {}, and loses the turn.",
            voice.seen(who)?,
            if stunned { "stunned" } else { "dazed" }
        )),
        Step::Bleeds { who, loss } => result(format!(
            "{} bleeds for {}.",
            voice.known(who)?,
            points(loss)
        )),
        Step::Dying {
            who,
            difficulty,
            lives,
        } => result(format!(
            "{} {} (difficulty {difficulty}).",
            voice.known(who)?,
            if lives {
                "clings to life"
            } else {
                "slips away"
            }
        )),
        Step::Buys { who, cost, bought } => result(format!(
            "{} spends {}, worth {bought}.",
            voice.known(who)?,
            counted(cost, "plot point", "plot points")
        )),
        Step::NoMedic {
            patient,
            difficulty,
        } => result(format!(
            "Nobody who could tend {} can roll first aid's {difficulty}.",
            voice.seen(patient)?
        )),
        Step::FirstAid {
            patient,
            works,
            difficulty,
        } => {
            let outcome = if works {
                "stabilises"
            } else {
                "does nothing for"
            };
            result(format!(
                "The first aid {outcome} {} (difficulty {difficulty}).",
                voice.seen(patient)?
            ))
        }
    }
}
