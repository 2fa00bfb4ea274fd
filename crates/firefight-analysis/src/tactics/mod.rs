//! Plays a combatant's phase without asking anyone: by fixed orders, or by the odds.

mod planner;
mod referee;
mod targets;

use firefight_rules::{Action, Attack, Fight, Game, Id, Refusal, Source, Targeting};

use self::planner::{Choice, Planner};
pub(crate) use self::referee::Drawn;
pub use self::referee::{Referee, Rolled};
use self::targets::Targets;

/// The share of a side that must be out of the fight before its NPCs run, as a percentage.
const USUAL_MORALE: i32 = 50;
/// A weapon that needs reloading is passed over for one that is at least this good beside it.
const GOOD_ENOUGH: f64 = 0.5;

/// What holds for everyone whose own tactics do not say.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// 100 is never to break.
    pub morale: i32,
    pub targeting: Option<Targeting>,
}

impl Default for Habits {
    fn default() -> Self {
        Self { morale: USUAL_MORALE, targeting: None }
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

#[derive(Clone)]
pub struct Director<G: Game> {
    roles: Vec<Role<G>>,
    targets: Targets,
    planner: Planner<G>,
}

impl<G: Game> Director<G> {
    pub fn new(fight: &Fight<G>, habits: Habits) -> Result<Self, Refusal> {
        let role = |who: Id| {
            let person = &fight.cast[who.index()].person;
            let fixed =
                fight.ordered_attack(who).map_err(|why| Refusal(format!("{}'s tactics: {why}", person.name)))?;
            let usual = if fixed.is_some() { Targeting::First } else { habits.targeting.unwrap_or_default() };
            let steadfast = fixed.is_some() || person.player || person.fearless || habits.morale >= 100;
            Ok(Role {
                spreads: fixed.as_ref().is_some_and(|attack| G::area(fight, attack).is_some()),
                fixed,
                targeting: person.tactics.target.unwrap_or(usual),
                morale: if steadfast { 100 } else { person.tactics.morale.unwrap_or(habits.morale) },
            })
        };
        let roles: Vec<Role<G>> = fight.ids().map(role).collect::<Result<_, Refusal>>()?;
        let mut planner = Planner::new(fight);
        let targets = Targets::new(fight, &roles.iter().map(|role| role.targeting).collect::<Vec<_>>(), &mut planner);
        Ok(Self { roles, targets, planner })
    }

    /// Readies it for a fight from the state that it was made for.
    #[inline]
    pub fn restart(&mut self, seed: u64) {
        self.targets.restart(seed);
    }

    /// Lets someone on default tactics spend actions on defenses.
    pub fn adopt(&self, fight: &mut Fight<G>, who: Id) {
        fight.status[who.index()].wary = self.roles[who.index()].fixed.is_none();
    }

    /// Plays the phase of someone who is up.
    #[inline(always)]
    pub fn play<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        referee: &mut impl Referee<G, C>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let (spreads, targeting) = (self.roles[who.index()].spreads, self.roles[who.index()].targeting);
        let (kinds, attack, plan, spreads, mut chosen) = match self.roles[who.index()].fixed {
            Some(ref mut attack) => (self.planner.few_kinds(), attack, 0, spreads, None),
            None => {
                let Some((choice, target)) = self.improvise(fight, who, c)? else { return Ok(()) };
                let (kinds, attack) = self.planner.attack(who, choice);
                (kinds, attack, choice.plan, choice.spreads, Some(target))
            }
        };
        // One attack, as often as was declared, with a reload if it must.
        for _ in 0..attack.actions.unwrap_or(1) {
            let Some(target) =
                chosen.filter(|&target| fight.is_standing(target)).or_else(|| self.targets.pick(fight, who, targeting))
            else {
                break;
            };
            chosen = Some(target);
            attack.targets[0] = target;
            if spreads {
                attack.targets.truncate(1);
                fight.catch(attack, true);
            }
            if G::is_dry(fight, attack) {
                attempt(fight, who, Action::Reload(attack.weapon), c)?;
            } else if G::feasible(fight, attack).is_ok() {
                let pairing = kinds.and_then(|kinds| referee::pairing(plan, kinds[who.index()], kinds[target.index()]));
                referee.settle(fight, attack, pairing, c)?;
            }
            if !fight.is_standing(who) {
                break;
            }
        }
        Ok(())
    }

    /// Flees, or moves if need be and chooses an attack and its target.
    #[inline(never)]
    fn improvise<C: Source<G>>(
        &mut self,
        fight: &mut Fight<G>,
        who: Id,
        c: &mut C,
    ) -> Result<Option<(Choice, Id)>, C::Pause> {
        let Role { targeting, morale, .. } = self.roles[who.index()];
        if fight.has_lost(who, morale) {
            fight.flee(who, c);
            return Ok(None);
        }
        let Some(mut target) = self.targets.pick(fight, who, targeting) else { return Ok(None) };
        let reach = G::abreast(&fight.rules);
        let mut choice = self.planner.choose(fight, who, target);
        // Someone who must close in makes for the nearest foe.
        if choice.is_none_or(|choice| choice.closes)
            && fight.distance(who, target) > reach
            && targeting == Targeting::Best
        {
            let last = fight.status[who.index()]
                .last_target
                .filter(|&last| fight.is_standing(last) && fight.are_foes(who, last));
            let nearest = || fight.foes(who).min_by_key(|&foe| fight.distance(who, foe));
            let near = last.filter(|&last| fight.distance(who, last) <= reach).or_else(nearest).unwrap_or(target);
            if near != target {
                (target, choice) = (near, self.planner.choose(fight, who, near));
            }
        }
        if choice.is_none_or(|choice| choice.closes) && fight.distance(who, target) > reach {
            advance(fight, who, target, c)?;
        }
        let Some(mut choice) = choice else { return Ok(None) };
        // Someone who is surprised by their target may still have another.
        if !G::may_oppose(fight, who, target) {
            let open = fight.foes(who).find(|&foe| G::may_oppose(fight, who, foe));
            let Some(other) = open.and_then(|foe| Some((self.planner.choose(fight, who, foe)?, foe))) else {
                return Ok(None);
            };
            (choice, target) = other;
        }
        Ok(Some((choice, target)))
    }
}

#[inline(never)]
fn attempt<G: Game, C: Source<G>>(fight: &mut Fight<G>, who: Id, action: Action, c: &mut C) -> Result<(), C::Pause> {
    if fight.may(who, action).is_ok() { fight.perform(who, action, c) } else { Ok(()) }
}

/// Moves toward a target, no farther than reach.
fn advance<G: Game, C: Source<G>>(fight: &mut Fight<G>, who: Id, target: Id, c: &mut C) -> Result<(), C::Pause> {
    let Some(step) = fight.toward(who, target).map(Action::Move) else { return Ok(()) };
    if fight.may(who, step).is_ok() { fight.perform(who, step, c) } else { attempt(fight, who, Action::Stand, c) }
}
