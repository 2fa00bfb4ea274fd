//! The steps of the working, and their words.

use super::ShadowrunHouse;
use super::condition::Defense;
use super::damage::{DamageCode, DamageLevel, Track, Wound};
use super::scene::Barrier;
use crate::names::{counted, spaced};
use crate::{Id, LineKind, Voice};

#[derive(Clone, Debug)]
pub enum Step {
    Initiative {
        who: Id,
        reaction: i32,
        rolled: i32,
        injury: i32,
    },
    Surprised {
        who: Id,
        by: Vec<Id>,
    },
    Declared {
        attacker: Id,
        targets: Vec<Id>,
        weapon: usize,
        rounds: i32,
        code: DamageCode,
    },
    /// A negative `net` is a parry that hits back.
    Net {
        attacker: Id,
        target: Id,
        net: i32,
        defense: Defense,
        attempted: bool,
    },
    Scatter {
        attacker: Id,
        metres: i32,
    },
    Caught {
        target: Id,
        metres: i32,
        net: i32,
    },
    Staged {
        from: DamageCode,
        to: DamageCode,
    },
    Stopped {
        victim: Id,
        by: &'static str,
        rating: i32,
        power: i32,
    },
    Wounded {
        victim: Id,
        wound: Wound,
        drain: bool,
    },
    Recoil {
        attacker: Id,
        recoil: i32,
    },
    Wear {
        attacker: Id,
        before: Barrier,
        after: Barrier,
        power: i32,
    },
    ClipOut {
        who: Id,
    },
    FirstAid {
        patient: Id,
        works: bool,
        only_stabilises: bool,
    },
    /// `successes` are the whole test's.
    Rerolls {
        who: Id,
        cost: i32,
        successes: i32,
        blind: bool,
    },
    Clings {
        who: Id,
        lives: bool,
    },
}

pub(super) fn narrate(step: &Step, voice: Voice<ShadowrunHouse>) -> Option<(LineKind, String)> {
    let working = |text: String| Some((LineKind::Step, text));
    let result = |text: String| Some((LineKind::Result, text));
    let successes = |net: i32| counted(net, "net success", "net successes");
    match *step {
        Step::Initiative {
            who,
            reaction,
            rolled,
            injury,
        } => {
            let hurt = if injury > 0 {
                format!(" - injury {injury}")
            } else {
                String::new()
            };
            working(format!(
                "{}: Reaction {reaction} + {rolled}{hurt} = {}.",
                voice.known(who)?,
                reaction + rolled - injury
            ))
        }
        Step::Declared {
            attacker,
            ref targets,
            weapon,
            rounds,
            code,
        } => voice.attack(attacker, targets, || {
            let rounds = if rounds > 1 {
                format!(", {rounds} rounds")
            } else {
                String::new()
            };
            format!(" with {} ({code}{rounds})", voice.weapon(attacker, weapon))
        }),
        Step::Net {
            attacker,
            target,
            net,
            defense,
            attempted,
        } => {
            let name = voice.seen(target)?;
            let margin = if voice.gm {
                format!(", by {}", successes(net.abs()))
            } else {
                String::new()
            };
            match (net.signum(), defense) {
                (1, _) if voice.knows(target) => working(format!("{name} is hit{margin}.")),
                (1, _) => result(format!("{name} is hit.")),
                (-1, _) => result(format!(
                    "{name} parries, and hits {} back{margin}.",
                    voice.seen(attacker).unwrap_or("someone")
                )),
                (_, Defense::Parry) if attempted => {
                    result(format!("{name} parries, and neither blow lands."))
                }
                (_, Defense::Dodge) if attempted => result(format!("{name} dodges.")),
                (_, Defense::Spell) if attempted => {
                    result(format!("Spell defense shields {name}."))
                }
                _ => result(format!("The attack misses {name}.")),
            }
        }
        Step::Surprised { who, ref by } => {
            let by: Vec<&str> = by.iter().filter_map(|&foe| voice.seen(foe)).collect();
            let name = voice.known(who).filter(|_| !by.is_empty())?;
            result(format!(
                "{name} is surprised by {}.",
                crate::names::list(by, "and")
            ))
        }
        Step::Scatter { attacker, metres } => voice
            .seen(attacker)
            .and_then(|_| working(format!("It lands {metres} m from the mark."))),
        Step::Caught {
            target,
            metres,
            net,
        } if voice.gm => working(format!(
            "{} is {metres} m from the blast, with {} against them.",
            voice.seen(target)?,
            successes(net)
        )),
        Step::Caught { target, .. } => {
            result(format!("{} is caught in the blast.", voice.seen(target)?))
        }
        Step::Staged { from, to } if voice.gm && from != to => {
            working(format!("{from} is staged up to {to}."))
        }
        Step::Staged { .. } => None,
        Step::Stopped {
            victim,
            by,
            rating,
            power,
        } if voice.gm => result(format!(
            "{} takes no damage: Power {power} does not get through {by} of {rating}.",
            voice.seen(victim)?
        )),
        Step::Stopped { victim, .. } => {
            result(format!("{} takes no damage.", voice.known(victim)?))
        }
        Step::Wounded {
            victim,
            wound,
            drain,
        } => {
            let (name, boxes) = (
                voice.known(victim)?,
                counted(voice.fight.rules.boxes(wound.level), "box", "boxes"),
            );
            let (level, cause) = (wound.level.title(), if drain { " from Drain" } else { "" });
            result(match wound.track {
                _ if wound.level == DamageLevel::None => format!("{name} takes no damage{cause}."),
                Track::Physical => format!("{name} takes a {level} wound{cause} ({boxes})."),
                Track::Stun => format!("{name} takes {level} Stun{cause} ({boxes})."),
            })
        }
        Step::Recoil { recoil: 0, .. } => None,
        Step::Recoil { attacker, recoil } => working(format!(
            "{} has recoil +{recoil} on the next attack.",
            voice.known(attacker)?
        )),
        Step::Wear {
            attacker,
            ref before,
            ref after,
            power,
        } => {
            let (name, holed) = (spaced(&before.name), after.holed && !before.holed);
            let outcome = match (after.rating != before.rating, holed) {
                (_, true) => "is holed",
                (true, _) => "is weakened, but not holed",
                _ => "is not weakened",
            };
            let ratings = (before.rating?, after.rating?);
            let figures = if voice.gm {
                format!(
                    " by Power {power}: Barrier Rating {} is now {}",
                    ratings.0, ratings.1
                )
            } else {
                String::new()
            };
            voice
                .seen(attacker)
                .and_then(|_| result(format!("The barrier ({name}) {outcome}{figures}.")))
        }
        Step::ClipOut { who } => result(format!(
            "{} has the clip out, and needs another action to finish.",
            voice.known(who)?
        )),
        Step::Rerolls {
            who,
            cost,
            successes,
            blind,
        } => {
            let in_all = format!(": {} in all", counted(successes, "success", "successes"));
            let outcome = if voice.gm || !blind {
                in_all.as_str()
            } else {
                ""
            };
            result(format!(
                "{} spends {cost} Karma on a reroll{outcome}.",
                voice.known(who)?
            ))
        }
        Step::Clings { who, lives } => result(format!(
            "{} {}.",
            voice.seen(who)?,
            if lives {
                "clings to life"
            } else {
                "slips away"
            }
        )),
        Step::FirstAid {
            patient,
            works,
            only_stabilises,
        } => {
            let name = voice.seen(patient)?;
            result(match (works, only_stabilises) {
                (false, _) => format!("The first aid does nothing for {name}."),
                (true, true) => format!("{name} is stabilised."),
                (true, false) => format!("{name}'s wound is one level lighter."),
            })
        }
    }
}
