//! The words for each event.

use super::event::RuleEvent;
use super::harm::Defense;
use super::rule_set::ShadowrunHouse;
use super::scene::Barrier;
use crate::names::{counted, list, plain};
use crate::shadowrun::{DamageLevel, Track, Wound};
use crate::{Id, Line, Narration};

type Voice<'a> = crate::Voice<'a, ShadowrunHouse>;

impl Narration for ShadowrunHouse {
    fn narrate(event: &RuleEvent, voice: Voice) -> Option<Line> {
        Some(match *event {
            RuleEvent::Initiative {
                who,
                reaction,
                rolled,
                injury,
            } => {
                let name = voice.known(who)?;
                let less = if injury > 0 {
                    format!(" - injury {injury}")
                } else {
                    String::new()
                };
                let total = reaction + rolled - injury;
                Line::working(format!(
                    "{name}: Reaction {reaction} + {rolled}{less} = {total}."
                ))
            }
            RuleEvent::Surprised { who, ref by } => {
                let by: Vec<&str> = by.iter().filter_map(|&foe| voice.seen(foe)).collect();
                let name = voice.known(who).filter(|_| !by.is_empty())?;
                Line::outcome(format!("{name} is surprised by {}.", list(by, "and")))
            }
            RuleEvent::Declared {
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
            })?,
            RuleEvent::NetSuccesses {
                target,
                net: 0,
                defense,
                had_successes,
                ..
            } => miss(
                voice.seen(target)?,
                if had_successes {
                    defense
                } else {
                    Defense::None
                },
            ),
            RuleEvent::NetSuccesses {
                attacker,
                target,
                net,
                ..
            } => hit(voice, attacker, target, net)?,
            RuleEvent::Scatter { attacker, metres } => {
                voice.seen(attacker)?;
                Line::working(format!("It lands {metres} m from the mark."))
            }
            RuleEvent::Caught {
                target,
                metres,
                net,
            } if voice.gm => {
                let name = voice.seen(target)?;
                let net = net_successes(net);
                Line::working(format!(
                    "{name} is {metres} m from the blast, with {net} against them."
                ))
            }
            RuleEvent::Caught { target, .. } => {
                Line::outcome(format!("{} is caught in the blast.", voice.seen(target)?))
            }
            RuleEvent::Staged { from, to } if voice.gm && from != to => {
                Line::working(format!("{from} is staged up to {to}."))
            }
            RuleEvent::Staged { .. } | RuleEvent::Recoil { recoil: 0, .. } => return None,
            RuleEvent::Stopped {
                victim,
                by,
                rating,
                power,
            } if voice.gm => {
                let why = format!("Power {power} does not get through {by} of {rating}");
                Line::outcome(format!("{} takes no damage: {why}.", voice.seen(victim)?))
            }
            RuleEvent::Stopped { victim, .. } => {
                Line::outcome(format!("{} takes no damage.", voice.known(victim)?))
            }
            RuleEvent::Wounded {
                victim,
                wound,
                drain,
            } => wounded(voice, victim, wound, drain)?,
            RuleEvent::Recoil { attacker, recoil } => {
                let name = voice.known(attacker)?;
                Line::working(format!("{name} has recoil +{recoil} on the next attack."))
            }
            RuleEvent::Wear {
                attacker,
                ref before,
                ref after,
                power,
            } => {
                voice.seen(attacker)?;
                wear(voice, before, after, power)?
            }
            RuleEvent::ClipOut { who } => {
                let name = voice.known(who)?;
                Line::outcome(format!(
                    "{name} has the clip out, and needs another action to finish."
                ))
            }
            RuleEvent::Rerolls {
                who,
                cost,
                successes,
                blind,
            } => {
                let in_all = format!(": {} in all", counted(successes, "success", "successes"));
                let result = if voice.gm || !blind {
                    in_all.as_str()
                } else {
                    ""
                };
                let name = voice.known(who)?;
                Line::outcome(format!("{name} spends {cost} Karma on a reroll{result}."))
            }
            RuleEvent::Clings { who, lives } => {
                let fate = if lives {
                    "clings to life"
                } else {
                    "slips away"
                };
                Line::outcome(format!("{} {fate}.", voice.seen(who)?))
            }
            RuleEvent::FirstAid {
                patient,
                works,
                only_stabilises,
            } => first_aid(voice.seen(patient)?, works, only_stabilises),
        })
    }
}

fn net_successes(net: i32) -> String {
    counted(net, "net success", "net successes")
}

fn miss(name: &str, saved_by: Defense) -> Line {
    Line::outcome(match saved_by {
        Defense::Parry => format!("{name} parries, and neither blow lands."),
        Defense::Dodge => format!("{name} dodges."),
        Defense::Spell => format!("Spell defense shields {name}."),
        Defense::None => format!("The attack misses {name}."),
    })
}

fn hit(voice: Voice, attacker: Id, target: Id, net: i32) -> Option<Line> {
    let name = voice.seen(target)?;
    let margin = if voice.gm {
        format!(", by {}", net_successes(net.abs()))
    } else {
        String::new()
    };
    Some(if net < 0 {
        let attacker = voice.seen(attacker).unwrap_or("someone");
        Line::outcome(format!("{name} parries, and hits {attacker} back{margin}."))
    } else if voice.knows(target) {
        Line::working(format!("{name} is hit{margin}."))
    } else {
        Line::outcome(format!("{name} is hit."))
    })
}

fn wounded(voice: Voice, victim: Id, wound: Wound, is_drain: bool) -> Option<Line> {
    let name = voice.known(victim)?;
    let boxes = counted(voice.fight.rules.boxes(wound.level), "box", "boxes");
    let level = wound.level.title();
    let cause = if is_drain { " from Drain" } else { "" };
    Some(Line::outcome(match wound.track {
        _ if wound.level == DamageLevel::None => format!("{name} takes no damage{cause}."),
        Track::Physical => format!("{name} takes a {level} wound{cause} ({boxes})."),
        Track::Stun => format!("{name} takes {level} Stun{cause} ({boxes})."),
    }))
}

fn wear(voice: Voice, before: &Barrier, after: &Barrier, power: i32) -> Option<Line> {
    let old = before.rating?;
    let new = after.rating?;
    let result = if after.holed && !before.holed {
        "is holed"
    } else if new != old {
        "is weakened, but not holed"
    } else {
        "is not weakened"
    };
    let figures = if voice.gm {
        format!(" by Power {power}: Barrier Rating {old} is now {new}")
    } else {
        String::new()
    };
    Some(Line::outcome(format!(
        "The barrier ({}) {result}{figures}.",
        plain(&before.name)
    )))
}

fn first_aid(name: &str, works: bool, only_stabilises: bool) -> Line {
    Line::outcome(match (works, only_stabilises) {
        (false, _) => format!("The first aid does nothing for {name}."),
        (true, true) => format!("{name} is stabilised."),
        (true, false) => format!("{name}'s wound is one level lighter."),
    })
}
