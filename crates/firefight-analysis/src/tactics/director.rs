//! One person's phase, from choosing a target to the last attack.

use std::sync::Arc;

use firefight_rules::{
    Action, Attack, Fight, Formation, Game, Id, Refusal, Resolver, Source, Targeting,
};

use super::intent::{Intent, Standoff, is_out_of_sight};
use super::knowledge::Knowledge;
use super::planner::{Planner, PlannerNotes, crowding};
use super::ranking::Choice;
use super::role::{Habits, Role};
use super::situation::{Kind, Pair};
use super::targets::{Appraisals, Targets, by_lot, no_appraisals};
use crate::watch::Watch;

/// Someone who is waiting for a foe to show goes round instead in one phase of this many.
const PHASES_OF_PATIENCE: usize = 4;

/// Everyone's orders, from which each thread makes a director of its own.
pub(crate) struct Script<G: Game> {
    roles: Vec<Role<G>>,
    kinds: Vec<Kind>,
    formation: Formation,
    knowledge: Arc<Knowledge<G>>,
}

/// What one director has worked out. It holds wherever their [`Knowledge`] does.
pub(crate) struct Notebook<G: Game> {
    planner: PlannerNotes<G>,
    appraisals: Appraisals<G>,
}

impl<G: Game> Default for Notebook<G> {
    fn default() -> Self {
        Self {
            planner: PlannerNotes::default(),
            appraisals: no_appraisals(),
        }
    }
}

impl<G: Game> Script<G> {
    pub fn new(
        fight: &Fight<G>,
        habits: Habits,
        knowledge: Arc<Knowledge<G>>,
    ) -> Result<Self, Refusal> {
        let roles = fight
            .ids()
            .map(|who| Role::new(fight, who, habits))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            roles,
            kinds: knowledge.kinds_in(fight),
            formation: Formation::new(fight),
            knowledge,
        })
    }

    /// Each person's.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Lets everyone on default tactics spend actions on defenses.
    pub fn adopt_all(&self, fight: &mut Fight<G>) {
        for (who, role) in fight.ids().zip(&self.roles) {
            fight.set_wary(who, role.fixed.is_none());
        }
    }

    /// Once `watch` is stopped, the director's choices are worth nothing.
    pub fn director<'w>(
        &self,
        fight: &Fight<G>,
        notebook: Notebook<G>,
        watch: &'w Watch,
    ) -> Director<'w, G> {
        let knowledge = Arc::clone(&self.knowledge);
        Director {
            roles: self.roles.clone(),
            targets: Targets::new(fight, &self.kinds, notebook.appraisals),
            planner: Planner::new(
                knowledge,
                self.kinds.clone(),
                self.formation.clone(),
                notebook.planner,
                watch,
            ),
        }
    }
}

/// Plays people by their tactics.
pub struct Director<'w, G: Game> {
    roles: Vec<Role<G>>,
    targets: Targets<G>,
    planner: Planner<'w, G>,
}

impl<G: Game> Director<'_, G> {
    pub fn new(fight: &Fight<G>, habits: Habits) -> Result<Self, Refusal> {
        let script = Script::new(fight, habits, Arc::new(Knowledge::new(fight)))?;
        Ok(script.director(fight, Notebook::default(), Watch::never()))
    }

    pub(crate) fn into_notebook(self) -> Notebook<G> {
        let was_cut_short = self.is_stopped();
        let mut notebook = Notebook {
            planner: self.planner.notes,
            appraisals: self.targets.appraisals,
        };
        if was_cut_short {
            notebook.planner.forget_judgements();
            notebook.appraisals.clear();
        }
        notebook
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
        fight.set_wary(who, self.roles[who.index()].fixed.is_none());
    }

    /// Plays the phase of someone who is up, and any held phases that it sets off. The caller then
    /// moves on.
    #[inline(always)]
    pub fn play<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        resolver: &mut impl Resolver<G, C>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let is_awaited = is_out_of_sight(fight, who) && !fight.clock().holding.is_empty();
        self.take_phase(fight, who, resolver, source)?;
        if is_awaited {
            self.take_held_phases(fight, who, resolver, source)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn take_phase<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        resolver: &mut impl Resolver<G, C>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let Role {
            fixed: Some(attack),
            targeting,
            ..
        } = &mut self.roles[who.index()]
        else {
            return self.improvise(fight, who, resolver, source);
        };
        let mut chosen = None;
        for _ in 0..attack.actions.unwrap_or(1) {
            if chosen.is_none_or(|target| !fight.is_standing(target)) {
                chosen = self
                    .targets
                    .pick(fight, who, *targeting, &mut self.planner, source);
            }
            let Some(target) = chosen.filter(|_| fight.is_standing(who)) else {
                break;
            };
            // Someone who has ducked too fires blind, or neither would ever come up.
            if is_out_of_sight(fight, target)
                && !G::has_ducked(fight, who)
                && !G::bands(fight, attack).is_empty()
            {
                fight.hold_if_allowed(who, source);
                break;
            }
            strike(
                fight,
                attack,
                target,
                &mut self.planner.formation,
                resolver,
                source,
            )?;
        }
        Ok(())
    }

    /// The NPCs who were holding for a foe who had ducked act once that foe shows. A player's held
    /// phase is their own.
    #[cold]
    fn take_held_phases<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        foe: Id,
        resolver: &mut impl Resolver<G, C>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        for holder in fight.clock().holding.clone() {
            let shows = fight.is_standing(foe) && fight.is_known(foe) && !G::has_ducked(fight, foe);
            if shows
                && fight.is_standing(holder)
                && fight.are_foes(holder, foe)
                && !fight.is_player(holder)
            {
                fight.end_phase(source);
                fight.resume(holder, source)?;
                self.take_phase(fight, holder, resolver, source)?;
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
        resolver: &mut impl Resolver<G, C>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        if fight.has_lost(who, self.roles[who.index()].morale)
            && self.targets.knows_of_a_foe(fight, who)
        {
            fight.flee(who, source);
            return Ok(());
        }
        let Some((pair, intent)) = self.decide(fight, who, source) else {
            return Ok(());
        };
        let distance = match intent {
            Intent::Attack(choice) => return self.carry_out(fight, pair, choice, resolver, source),
            Intent::Approach(distance) => distance,
            Intent::Wait if by_lot(who, PHASES_OF_PATIENCE, source) == 0 => {
                G::abreast(fight.rules())
            }
            Intent::Wait => {
                fight.hold_if_allowed(who, source);
                return Ok(());
            }
            Intent::Idle => return Ok(()),
        };
        advance(fight, pair, distance, source)?;
        // Moving has its price, so the attack is chosen afresh.
        match Standoff::new(&mut self.planner, fight, pair).attack_from_here() {
            Some(choice) => self.carry_out(fight, pair, choice, resolver, source),
            None => Ok(()),
        }
    }

    fn decide<C: Source<G>>(
        &mut self,
        fight: &Fight<G>,
        attacker: Id,
        source: &mut C,
    ) -> Option<(Pair, Intent)> {
        let targeting = self.roles[attacker.index()].targeting;
        let pair = Pair {
            attacker,
            target: self
                .targets
                .pick(fight, attacker, targeting, &mut self.planner, source)?,
        };
        let intent = Standoff::new(&mut self.planner, fight, pair).intent();
        // Someone who must close in makes for the nearest foe, unless nothing would harm that one.
        if matches!(intent, Intent::Approach(_) | Intent::Idle) && targeting == Targeting::Best {
            let nearest = Pair {
                attacker,
                target: self.targets.nearest(fight, attacker, source)?,
            };
            if nearest.target != pair.target {
                let instead = Standoff::new(&mut self.planner, fight, nearest).intent();
                if !matches!(instead, Intent::Idle) {
                    return Some((nearest, instead));
                }
            }
        }
        Some((pair, intent))
    }

    /// One attack, as often as was declared. If its target drops, it goes on to another that it can
    /// harm.
    #[inline(never)]
    fn carry_out<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        pair: Pair,
        choice: Choice,
        resolver: &mut impl Resolver<G, C>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let Pair {
            attacker,
            mut target,
        } = pair;
        let (attack, _) = self.planner.attack(fight, attacker, choice);
        for _ in 0..attack.actions.unwrap_or(1) {
            if !fight.is_standing(attacker) {
                break;
            }
            if !fight.is_standing(target) {
                let Some(next) = self.next_target(fight, attacker, choice, source) else {
                    break;
                };
                target = next;
            }
            let (attack, formation) = self.planner.attack(fight, attacker, choice);
            strike(fight, attack, target, formation, resolver, source)?;
        }
        Ok(())
    }

    fn next_target<C: Source<G>>(
        &mut self,
        fight: &Fight<G>,
        attacker: Id,
        choice: Choice,
        source: &mut C,
    ) -> Option<Id> {
        let targeting = self.roles[attacker.index()].targeting;
        let target = self
            .targets
            .pick(fight, attacker, targeting, &mut self.planner, source)?;
        let (attack, formation) = self.planner.attack(fight, attacker, choice);
        let spares_friends = !choice.spreads || crowding(fight, formation, attack, target) > 0.0;
        let is_blind = !choice.is_melee && is_out_of_sight(fight, target);
        let is_worth_it = spares_friends
            && !is_blind
            && self
                .planner
                .could_harm(fight, Pair { attacker, target }, choice);
        is_worth_it.then_some(target)
    }
}

/// Makes one attack, or reloads for it.
#[inline(never)]
fn strike<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    attack: &mut Attack<G>,
    target: Id,
    formation: &mut Formation,
    resolver: &mut impl Resolver<G, C>,
    source: &mut C,
) -> Result<(), C::Pause> {
    debug_assert!(fight.clock().up == Some(attack.attacker) && fight.is_known(target));
    attack.targets.truncate(1);
    attack.targets[0] = target;
    if G::is_dry(fight, attack) {
        return attempt(
            fight,
            attack.attacker,
            Action::Reload(attack.weapon),
            source,
        );
    }
    // This comes before the bystanders are added, since one who is unknown must change nothing.
    if G::feasible(fight, attack).is_err() {
        return Ok(());
    }
    if attack.area.is_some() {
        formation.catch(fight, attack, true);
    }
    fight.attack_with(resolver, attack, source)
}

#[inline(never)]
fn attempt<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    who: Id,
    action: Action,
    source: &mut C,
) -> Result<(), C::Pause> {
    if fight.may(who, action).is_ok() {
        fight.perform(who, action, source)
    } else {
        Ok(())
    }
}

/// Moves toward a target, until `distance` from them.
fn advance<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    pair: Pair,
    distance: i32,
    source: &mut C,
) -> Result<(), C::Pause> {
    let Pair { attacker, target } = pair;
    let Some(farthest) = fight.toward(attacker, target) else {
        return Ok(());
    };
    let here = fight.status(attacker).position;
    let gap = fight.distance(attacker, target) - distance;
    let step = Action::Move(here + (farthest - here).clamp(-gap, gap));
    if fight.may(attacker, step).is_ok() {
        fight.perform(attacker, step, source)
    } else {
        attempt(fight, attacker, Action::Stand, source)
    }
}
