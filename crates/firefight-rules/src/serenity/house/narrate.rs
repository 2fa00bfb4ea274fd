//! The words for each event.

use super::event::{Against, Hit, RuleEvent};
use super::options::Fire;
use super::place::Place;
use super::rule_set::{Fight, SerenityHouse};
use super::success::Success;
use crate::names::{counted, list, spaced};
use crate::{Id, Line, Narration};

type Voice<'a> = crate::Voice<'a, SerenityHouse>;

impl Narration for SerenityHouse {
    fn narrate(event: &RuleEvent, voice: Voice) -> Option<Line> {
        let rules = &voice.fight.rules;
        Some(match *event {
            RuleEvent::Declared {
                attacker,
                ref targets,
                weapon,
                rounds,
                fire,
            } => voice.attack(attacker, targets, || {
                format!(
                    " with {}{}",
                    voice.weapon(attacker, weapon),
                    manner_of_fire(fire, rounds)
                )
            })?,
            RuleEvent::Fumbled {
                attacker,
                target,
                is_impossible,
            } => {
                let why = if is_impossible {
                    "with no dice left, it is impossible"
                } else {
                    "every die is a 1, a botch"
                };
                judged(
                    voice,
                    target,
                    Success::Failure,
                    voice.knows(attacker).then(|| why.into()),
                )?
            }
            RuleEvent::Judged {
                attacker,
                target,
                total,
                against,
                difficulty,
                success,
            } => {
                let why = match against {
                    Against::Range(band) => Some(format!(
                        "{total} against {difficulty}, for {} range",
                        rules.name_of(band)
                    )),
                    Against::Defense => voice
                        .knows(target)
                        .then(|| format!("{total} against a defense of {difficulty}")),
                };
                judged(
                    voice,
                    target,
                    success,
                    why.filter(|_| voice.knows(attacker)),
                )?
            }
            RuleEvent::SprayFails { target } => {
                Line::outcome(format!("The spray goes wide of {}.", voice.seen(target)?))
            }
            RuleEvent::Suppressed { target } => {
                Line::outcome(format!("{} is suppressed.", voice.seen(target)?))
            }
            RuleEvent::Lands {
                attacker,
                difficulty,
                feet,
            } => {
                voice.known(attacker)?;
                Line::working(format!(
                    "Against {difficulty}, it lands {feet} ft from the mark."
                ))
            }
            RuleEvent::Caught { target, feet } => match voice.known(target) {
                Some(name) => Line::working(format!("{name} is {feet} ft from the blast.")),
                None => Line::outcome(format!("{} is caught in the blast.", voice.seen(target)?)),
            },
            RuleEvent::Hit(ref hit) => Line::working(hit_in_words(voice, hit)?),
            RuleEvent::AtStake { target, loss } => Line::outcome(format!(
                "{} stands to lose {}.",
                voice.known(target)?,
                life_points(loss)
            )),
            RuleEvent::Wounded {
                target,
                loss,
                effects,
            } => {
                let name = voice.known(target)?;
                let loss = if loss == 0 {
                    "takes no damage".into()
                } else {
                    format!("loses {}", life_points(loss))
                };
                let effects = list(
                    rules.body.effect_names(effects).map(|name| spaced(name)),
                    "and",
                );
                let colon = if effects.is_empty() { "" } else { ": " };
                Line::outcome(format!("{name} {loss}{colon}{effects}."))
            }
            RuleEvent::Stun {
                target,
                difficulty,
                turns,
            } => stunned(voice, target, difficulty, turns)?,
            RuleEvent::LosesTurn { who, stunned } => {
                let state = if stunned { "stunned" } else { "dazed" };
                Line::outcome(format!(
                    "{} is {state}, and loses the turn.",
                    voice.seen(who)?
                ))
            }
            RuleEvent::Bleeds { who, loss } => Line::outcome(format!(
                "{} bleeds for {}.",
                voice.known(who)?,
                life_points(loss)
            )),
            RuleEvent::Dying {
                who,
                difficulty,
                lives,
            } => {
                let fate = if lives {
                    "clings to life"
                } else {
                    "slips away"
                };
                Line::outcome(format!(
                    "{} {fate} (difficulty {difficulty}).",
                    voice.known(who)?
                ))
            }
            RuleEvent::Buys { who, cost, bought } => {
                let cost = counted(cost, "plot point", "plot points");
                Line::outcome(format!(
                    "{} spends {cost}, worth {bought}.",
                    voice.known(who)?
                ))
            }
            RuleEvent::NoMedic {
                patient,
                difficulty,
            } => {
                let name = voice.seen(patient)?;
                Line::outcome(format!(
                    "Nobody who could tend {name} can roll first aid's {difficulty}."
                ))
            }
            RuleEvent::FirstAid {
                patient,
                works,
                difficulty,
            } => {
                let result = if works {
                    "stabilises"
                } else {
                    "does nothing for"
                };
                let name = voice.seen(patient)?;
                Line::outcome(format!(
                    "The first aid {result} {name} (difficulty {difficulty})."
                ))
            }
        })
    }

    fn mark(fight: &mut Fight, event: &RuleEvent) {
        if let RuleEvent::Hit(hit) = event {
            fight.condition_mut(hit.target).marks |= u64::from(hit.loss > 0) << hit.location;
        }
    }
}

fn life_points(loss: i32) -> String {
    counted(loss, "Life Point", "Life Points")
}

fn manner_of_fire(fire: Fire, rounds: i32) -> String {
    match fire {
        Fire::Single => String::new(),
        Fire::Burst => " (a burst)".into(),
        Fire::Auto => format!(" (autofire, {rounds} rounds)"),
        Fire::Spray => format!(" (spray, {rounds} rounds)"),
    }
}

/// `figures` are given only to an audience that may have them.
fn judged(voice: Voice, target: Id, success: Success, figures: Option<String>) -> Option<Line> {
    let name = voice.seen(target)?;
    let why = figures
        .as_ref()
        .map(|figures| format!(": {figures}"))
        .unwrap_or_default();
    let text = match success {
        Success::Failure => return Some(Line::outcome(format!("The attack misses {name}{why}."))),
        Success::Extraordinary if figures.is_some() => {
            format!("{name} is hit{why}. An Extraordinary Success.")
        }
        _ => format!("{name} is hit{why}."),
    };
    Some(if voice.knows(target) {
        Line::working(text)
    } else {
        Line::outcome(text)
    })
}

fn hit_in_words(voice: Voice, hit: &Hit) -> Option<String> {
    let Hit {
        rolled,
        armor,
        factor,
        dam,
        ..
    } = *hit;
    let place = spaced(Place::Location(hit.location).name(&voice.fight.rules));
    if !voice.gm {
        return Some(format!(
            "It strikes {} in the {place}.",
            voice.seen(hit.target)?
        ));
    }
    let loss = life_points(hit.loss);
    let working = if hit.is_blunt_trauma {
        format!("does not get through flexible armor {armor}, but is blunt trauma: {loss}")
    } else if dam == 0 {
        format!("does not get through armor {armor}")
    } else {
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
        let multiplier = hit.multiplier.to_f64();
        return Some(format!(
            "In the {place}: {rolled}{less}{times} is DAM {dam}; x{multiplier} there is {loss}."
        ));
    };
    Some(format!("In the {place}: {rolled} {working}."))
}

fn stunned(voice: Voice, target: Id, difficulty: i32, turns: i32) -> Option<Line> {
    let name = voice.seen(target)?;
    let against = if voice.gm {
        format!(" (difficulty {difficulty})")
    } else {
        String::new()
    };
    Some(Line::outcome(match turns {
        0 => format!("{name} shrugs it off{against}."),
        _ if voice.knows(target) => format!(
            "{name} is stunned for {}{against}.",
            counted(turns, "turn", "turns")
        ),
        _ => format!("{name} is stunned."),
    }))
}
