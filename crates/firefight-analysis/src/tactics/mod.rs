//! Plays a combatant's phase without asking anyone: by fixed orders, or by the odds.
//!
//! Every choice follows from the fight as it stands, so a director made in mid-fight plays as one made at the start.

mod intent;
mod kinds;
mod memo;
mod planner;
mod ranking;
mod referee;
mod stage;
mod targets;

use std::sync::Arc;

use firefight_rules::{Action, Attack, Event, Fight, Game, Id, Refusal, Source, Targeting};

use self::intent::{Intent, Standoff};
use self::planner::{Planner, Shared, crowding};
use self::ranking::Choice;
pub(crate) use self::referee::Drawn;
use self::referee::{Pairing, pairing};
pub use self::referee::{Referee, Rolled};
use self::targets::{Targets, by_lot, is_out_of_sight};
use crate::sim::Watch;

/// The share of a side that must be out of the fight before its NPCs run, as a percentage.
const USUAL_MORALE: i32 = 50;
/// Someone who is waiting for a foe to show goes round instead in one phase of this many.
const PHASES_OF_PATIENCE: usize = 4;

/// What holds for everyone whose own tactics do not say.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// 100 is never to break.
    pub morale: i32,
    pub targeting: Option<Targeting>,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            morale: USUAL_MORALE,
            targeting: None,
        }
    }
}

#[derive(Clone)]
struct Role<G: Game> {
    fixed: Option<Attack<G>>,
    /// The fixed attack catches bystanders.
    spreads: bool,
    targeting: Targeting,
    morale: i32,
}

impl<G: Game> Role<G> {
    fn new(fight: &Fight<G>, who: Id, habits: Habits) -> Result<Self, Refusal> {
        let person = &fight.cast[who.index()].person;
        let fixed = fight
            .ordered_attack(who)
            .map_err(|why| Refusal(format!("{}'s tactics: {why}", person.name)))?;
        let usual = if fixed.is_some() {
            Targeting::First
        } else {
            habits.targeting.unwrap_or_default()
        };
        let steadfast = fixed.is_some() || person.player || person.fearless || habits.morale >= 100;
        Ok(Self {
            spreads: fixed
                .as_ref()
                .is_some_and(|attack| G::area(fight, attack).is_some()),
            fixed,
            targeting: person.tactics.target.unwrap_or(usual),
            morale: if steadfast {
                100
            } else {
                person.tactics.morale.unwrap_or(habits.morale)
            },
        })
    }
}

/// Everyone's orders, from which each thread makes a director of its own.
pub(crate) struct Script<G: Game> {
    roles: Vec<Role<G>>,
    shared: Arc<Shared<G>>,
}

impl<G: Game> Script<G> {
    pub fn new(fight: &Fight<G>, habits: Habits) -> Result<Self, Refusal> {
        let roles = fight
            .ids()
            .map(|who| Role::new(fight, who, habits))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            roles,
            shared: Shared::new(fight),
        })
    }

    /// Once `watch` is stopped, the director's choices are worth nothing.
    pub fn director<'w>(&self, fight: &Fight<G>, watch: &'w Watch) -> Director<'w, G> {
        let planner = Planner::new(fight, Arc::clone(&self.shared), watch);
        Director {
            roles: self.roles.clone(),
            targets: Targets::new(fight),
            planner,
        }
    }
}

pub struct Director<'w, G: Game> {
    roles: Vec<Role<G>>,
    targets: Targets,
    planner: Planner<'w, G>,
}

impl<G: Game> Director<'_, G> {
    pub fn new(fight: &Fight<G>, habits: Habits) -> Result<Self, Refusal> {
        Ok(Script::new(fight, habits)?.director(fight, Watch::never()))
    }

    /// Readies it for a fight in which the fallen are up again.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.targets.restart();
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.planner.watch.is_stopped()
    }

    /// Lets someone on default tactics spend actions on defenses.
    pub fn adopt(&self, fight: &mut Fight<G>, who: Id) {
        fight.status[who.index()].wary = self.roles[who.index()].fixed.is_none();
    }

    /// Plays the phase of someone who is up, and any held phases that it sets off. The caller then moves on.
    #[inline(always)]
    pub fn play<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let is_awaited = is_out_of_sight(fight, who) && !fight.clock.holding.is_empty();
        self.take_phase(fight, who, referee, c)?;
        if is_awaited {
            self.take_held_phases(fight, who, referee, c)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn take_phase<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let Role {
            fixed: Some(attack),
            spreads,
            targeting,
            ..
        } = &mut self.roles[who.index()]
        else {
            return self.improvise(fight, who, referee, c);
        };
        let mut chosen = None;
        for _ in 0..attack.actions.unwrap_or(1) {
            if chosen.is_none_or(|target| !fight.is_standing(target)) {
                chosen = self
                    .targets
                    .pick(fight, who, *targeting, &mut self.planner, c);
            }
            let Some(target) = chosen.filter(|_| fight.is_standing(who)) else {
                break;
            };
            // Someone who has ducked too fires blind, or neither would ever come up.
            if is_out_of_sight(fight, target)
                && !G::has_ducked(fight, who)
                && !G::bands(fight, attack).is_empty()
            {
                hold(fight, who, c);
                break;
            }
            let pairing = pairing(self.planner.kinds(), 0, who, target);
            let line_up = spreads.then(|| self.planner.line_up());
            strike(
                fight,
                attack,
                Aim {
                    target,
                    pairing,
                    line_up,
                },
                referee,
                c,
            )?;
        }
        Ok(())
    }

    /// The NPCs who were holding for a foe who had ducked act once that foe shows. A player's held phase is their own.
    #[cold]
    fn take_held_phases<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        foe: Id,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        for holder in fight.clock.holding.clone() {
            let shows = fight.is_standing(foe) && fight.is_known(foe) && !G::has_ducked(fight, foe);
            if shows
                && fight.is_standing(holder)
                && fight.are_foes(holder, foe)
                && !fight.is_player(holder)
            {
                fight.end_phase(c);
                fight.resume(holder, c)?;
                self.take_phase(fight, holder, referee, c)?;
            }
        }
        Ok(())
    }

    /// Default tactics: flees, or moves if need be and attacks.
    #[inline(never)]
    fn improvise<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        if fight.has_lost(who, self.roles[who.index()].morale)
            && self.targets.knows_of_a_foe(fight, who)
        {
            fight.flee(who, c);
            return Ok(());
        }
        let Some((target, intent)) = self.decide(fight, who, c) else {
            return Ok(());
        };
        let distance = match intent {
            Intent::Attack(choice) => {
                return self.carry_out(fight, [who, target], choice, referee, c);
            }
            Intent::Approach(distance) => distance,
            Intent::Wait if by_lot(who, PHASES_OF_PATIENCE, c) == 0 => G::abreast(&fight.rules),
            Intent::Wait => {
                hold(fight, who, c);
                return Ok(());
            }
            Intent::Idle => return Ok(()),
        };
        advance(fight, who, target, distance, c)?;
        // Moving has its price, so the attack is chosen afresh.
        match Standoff::new(&mut self.planner, fight, who, target).attack_from_here() {
            Some(choice) => self.carry_out(fight, [who, target], choice, referee, c),
            None => Ok(()),
        }
    }

    fn decide<C: Source<G>>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        c: &mut C,
    ) -> Option<(Id, Intent)> {
        let targeting = self.roles[who.index()].targeting;
        let target = self
            .targets
            .pick(fight, who, targeting, &mut self.planner, c)?;
        let intent = Standoff::new(&mut self.planner, fight, who, target).intent();
        // Someone who must close in makes for the nearest foe, unless nothing would harm that one.
        if matches!(intent, Intent::Approach(_) | Intent::Idle) && targeting == Targeting::Best {
            let nearest = self.targets.nearest(fight, who, c)?;
            if nearest != target {
                let instead = Standoff::new(&mut self.planner, fight, who, nearest).intent();
                if !matches!(instead, Intent::Idle) {
                    return Some((nearest, instead));
                }
            }
        }
        Some((target, intent))
    }

    /// One attack, as often as was declared. If its target drops, it goes on to another that it can harm.
    #[inline(never)]
    fn carry_out<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        [who, mut target]: [Id; 2],
        choice: Choice,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let repeats = self.planner.attack(who, choice).0.actions.unwrap_or(1);
        let mood = G::mood(fight, who, true);
        for _ in 0..repeats {
            if !fight.is_standing(who) {
                break;
            }
            if !fight.is_standing(target) {
                let Some(next) = self.next_target(fight, who, mood, choice, c) else {
                    break;
                };
                target = next;
            }
            let pairing = pairing(self.planner.kinds(), choice.plan, who, target);
            let (attack, line_up) = self.planner.attack(who, choice);
            strike(
                fight,
                attack,
                Aim {
                    target,
                    pairing,
                    line_up: choice.spreads.then_some(line_up),
                },
                referee,
                c,
            )?;
        }
        Ok(())
    }

    /// `mood` is the attacker's when the choice was made.
    fn next_target<C: Source<G>>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        mood: u32,
        choice: Choice,
        c: &mut C,
    ) -> Option<Id> {
        let target = self.targets.pick(
            fight,
            who,
            self.roles[who.index()].targeting,
            &mut self.planner,
            c,
        )?;
        let mut matchup = self.planner.matchup(fight, who, target);
        matchup.moods[0] = mood;
        let (attack, line_up) = self.planner.attack(who, choice);
        let spares_friends = !choice.spreads || crowding(fight, line_up, attack, target) > 0.0;
        let is_blind = !choice.is_melee && is_out_of_sight(fight, target);
        (spares_friends && !is_blind && self.planner.would_harm(matchup, choice)).then_some(target)
    }
}

struct Aim<'a> {
    target: Id,
    pairing: Pairing,
    /// The order in which people stand, for an attack that catches bystanders.
    line_up: Option<&'a [Id]>,
}

/// Makes one attack, or reloads for it.
#[inline(always)]
fn strike<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    attack: &mut Attack<G>,
    aim: Aim,
    referee: &mut impl Referee<G, C>,
    c: &mut C,
) -> Result<(), C::Pause> {
    attack.targets.truncate(1);
    attack.targets[0] = aim.target;
    if G::is_dry(fight, attack) {
        return attempt(fight, attack.attacker, Action::Reload(attack.weapon), c);
    }
    // This comes before the bystanders are added, since one who is unknown must change nothing.
    if G::feasible(fight, attack).is_err() {
        return Ok(());
    }
    if let Some(line_up) = aim.line_up {
        fight.catch_in(line_up, attack, true);
    }
    referee.settle(fight, attack, aim.pairing, c)
}

#[inline(never)]
fn attempt<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    who: Id,
    action: Action,
    c: &mut C,
) -> Result<(), C::Pause> {
    if fight.may(who, action).is_ok() {
        fight.perform(who, action, c)
    } else {
        Ok(())
    }
}

/// Holds the phase if the rules allow. Unlike the action at the table, it leaves moving on to the caller.
#[cold]
fn hold<G: Game, C: Source<G>>(fight: &mut Fight<G>, who: Id, c: &mut C) {
    if fight.may(who, Action::Hold).is_ok() {
        c.event(Event::Acts(who, Action::Hold));
        fight.clock.holding.extend(fight.clock.up.take());
    }
}

/// Moves toward a target, until `distance` from them.
fn advance<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    who: Id,
    target: Id,
    distance: i32,
    c: &mut C,
) -> Result<(), C::Pause> {
    let Some(farthest) = fight.toward(who, target) else {
        return Ok(());
    };
    let here = fight.status[who.index()].position;
    let gap = fight.distance(who, target) - distance;
    let step = Action::Move(here + (farthest - here).clamp(-gap, gap));
    if fight.may(who, step).is_ok() {
        fight.perform(who, step, c)
    } else {
        attempt(fight, who, Action::Stand, c)
    }
}
