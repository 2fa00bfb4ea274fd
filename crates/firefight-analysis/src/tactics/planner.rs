//! Which attack to make, by its exact odds.
//!
//! Odds cost thousands of times what an attack does, so each ranking is kept. It is worked out from its
//! key alone, on a stage set for the purpose, and so is the same whichever fight or thread asked first.

use std::sync::{Arc, Mutex, OnceLock};

use firefight_dice::{Enumerator, Sampler};
use firefight_rules::{Area, Attack, Fight, Game, Id, Offset};
use rustc_hash::FxHashMap;

use super::GOOD_ENOUGH;
use crate::odds::harms;

/// What harm to oneself costs, beside the same harm to a foe.
const CAUTION: f64 = 0.7;
/// What catching a friend costs, beside catching a foe.
const LOYALTY: f64 = 2.0;
/// How many times over a thrower counts their own risk from the blast.
const DREAD: f64 = 20.0;
/// The weight of the next phase, which carries this one's recoil.
const FORESIGHT: f64 = 0.4;
/// What is left of a melee attack's worth for each phase spent reaching the target.
const PATIENCE: f64 = 0.5;
const FARTHEST_CHARGE: i32 = 4;
/// An area attack counts each foe caught, up to this many.
const MOST_CAUGHT: usize = 4;
/// How good a plain attack must be beside the best, for its aimed and repeated forms to be weighed.
const PROMISE: f32 = 0.3;
const FEW_KINDS: usize = 12;
const MOST_RANKED: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub plan: u16,
    score: f32,
    /// It is a melee attack.
    pub closes: bool,
    pub spreads: bool,
}

/// People with one stat block, one side and the same orders.
#[derive(Clone)]
struct Kind<G: Game> {
    first: Id,
    /// Made when first wanted, since people on fixed tactics never want them.
    plans: Option<Plans<G>>,
}

#[derive(Clone)]
struct Plans<G: Game> {
    attacks: Vec<Attack<G>>,
    spreads: Vec<bool>,
    /// The distances at which anything changes for them.
    edges: Vec<i32>,
    stride: (i32, i32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    kinds: [u16; 2],
    moods: [u32; 2],
    distance: i32,
}

type Ranking = Arc<[Choice]>;

#[derive(Clone)]
pub(super) struct Planner<G: Game> {
    kind_of: Vec<u16>,
    kinds: Vec<Kind<G>>,
    stage: Fight<G>,
    known: FxHashMap<Key, Ranking>,
    /// What each plan gains and costs, by its own range band.
    rehearsed: FxHashMap<(Key, usize), (f64, f64)>,
    /// Shared by the copies that each thread has.
    shared: Arc<Mutex<FxHashMap<Key, Arc<OnceLock<Ranking>>>>>,
}

impl<G: Game> Planner<G> {
    pub fn new(fight: &Fight<G>) -> Self {
        let mut kinds: Vec<Kind<G>> = Vec::new();
        let mut kind_of = |who: Id| {
            let (me, sheet) = (&fight.cast[who.index()].person, fight.sheet(who));
            let same = |kind: &Kind<G>| {
                let them = &fight.cast[kind.first.index()].person;
                (me.player, me.fearless, &me.tactics) == (them.player, them.fearless, &them.tactics)
                    && !fight.are_foes(who, kind.first)
                    && sheet == fight.sheet(kind.first)
            };
            kinds.iter().rposition(same).unwrap_or_else(|| {
                kinds.push(Kind { first: who, plans: None });
                kinds.len() - 1
            }) as u16
        };
        let kind_of = fight.ids().map(&mut kind_of).collect();
        let mut stage = fight.clone();
        stage.clock = firefight_rules::Clock { turn: 2, beat: 1, ..Default::default() };
        for who in fight.ids() {
            let status = &mut stage.status[who.index()];
            (status.condition, status.gone, status.last_weapon) = (G::in_mood(fight, who, 0), false, None);
            status.wary = true;
            // Everyone is assumed to defend as well as they can, since their orders are not the attacker's to know.
            stage.cast[who.index()].person.tactics = Default::default();
            stage.recount(who);
        }
        Self {
            kind_of,
            kinds,
            stage,
            known: FxHashMap::default(),
            rehearsed: FxHashMap::default(),
            shared: Arc::default(),
        }
    }

    #[inline]
    fn key(&mut self, fight: &Fight<G>, who: Id, target: Id) -> Key {
        let kinds = [self.kind_of[who.index()], self.kind_of[target.index()]];
        let kind = &mut self.kinds[usize::from(kinds[0])];
        let edges = &kind.plans.get_or_insert_with(|| Plans::new(&self.stage, kind.first)).edges;
        let distance = fight.distance(who, target);
        let distance = edges.get(edges.partition_point(|&edge| edge < distance)).copied().unwrap_or(i32::MAX);
        Key { kinds, moods: [G::mood(fight, who, true), G::mood(fight, target, false)], distance }
    }

    #[cold]
    fn learn(&mut self, key: Key) {
        let cell = Arc::clone(self.shared.lock().expect("nothing panics with the lock").entry(key).or_default());
        let ranking = Arc::clone(cell.get_or_init(|| self.rank(key)));
        self.known.insert(key, ranking);
    }

    /// What one person's best phase against another is worth.
    pub fn threat(&mut self, fight: &Fight<G>, who: Id, target: Id) -> f64 {
        let key = self.key(fight, who, target);
        self.learn(key);
        self.known[&key].first().map_or(0.0, |best| best.score.into())
    }

    /// The best attack that there is ammunition for, unless reloading is better.
    #[inline]
    pub fn choose(&mut self, fight: &Fight<G>, who: Id, target: Id) -> Option<Choice> {
        let key = self.key(fight, who, target);
        let ranking = match self.known.get(&key) {
            Some(ranking) => ranking,
            None => {
                self.learn(key);
                &self.known[&key]
            }
        };
        let attacks = &mut self.kinds[usize::from(key.kinds[0])].plans.as_mut()?.attacks;
        let mut best: Option<Choice> = None;
        for &choice in ranking.iter() {
            let attack = &mut attacks[usize::from(choice.plan)];
            let to_beat = best.map_or(0.0, |best| best.score);
            if choice.score <= to_beat {
                break;
            }
            attack.attacker = who;
            let mut score = choice.score;
            if G::is_dry(fight, attack) {
                score *= if fight.may(who, firefight_rules::Action::Reload(attack.weapon)).is_ok() {
                    GOOD_ENOUGH as f32
                } else {
                    0.0
                };
            }
            if choice.spreads && score > to_beat {
                score *= crowding(fight, attack, target);
            }
            if score > to_beat {
                best = Some(Choice { score, ..choice });
            }
        }
        best
    }

    /// Each person's kind, if there are so few that the same shots keep coming up.
    #[inline]
    pub fn few_kinds(&self) -> Option<&[u16]> {
        (self.kinds.len() <= FEW_KINDS).then_some(&self.kind_of)
    }

    #[inline]
    pub fn attack(&mut self, who: Id, choice: Choice) -> (Option<&[u16]>, &mut Attack<G>) {
        let kinds = (self.kinds.len() <= FEW_KINDS).then_some(self.kind_of.as_slice());
        let plans =
            self.kinds[usize::from(self.kind_of[who.index()])].plans.as_mut().expect("the choice came from them");
        (kinds, &mut plans.attacks[usize::from(choice.plan)])
    }

    /// Best first. An area attack is scored as if it caught all that it could.
    fn rank(&mut self, key: Key) -> Ranking {
        let [kind, their_kind] = key.kinds.map(|kind| &self.kinds[usize::from(kind)]);
        let (Some(plans), stage) = (&kind.plans, &mut self.stage) else { return Arc::new([]) };
        let (people, (free, run)) = ([kind.first, their_kind.first], plans.stride);
        let charge = key.distance.saturating_sub(G::abreast(&stage.rules) + free).max(0) as u32;
        let charge = charge.div_ceil(run.max(1) as u32).min(FARTHEST_CHARGE as u32 + 1) as i32;
        // Even a short one leaves one's place, and gets in the way of friends' area attacks.
        let charge = charge + i32::from(key.distance > G::abreast(&stage.rules));
        let (mut enumerator, mut idle) = (Enumerator::ignoring_overkill(), Sampler::new(0, 0));
        let mut weigh = |plan: usize, at_least: f32| {
            let attack = &plans.attacks[plan];
            let (bands, area) = (G::bands(stage, attack), G::area(stage, attack));
            let (closes, discount) = (bands.is_empty(), if bands.is_empty() { PATIENCE.powi(charge) } else { 1.0 });
            // No phase is worth more than a drop for each attack, so a long charge often needs no odds.
            if closes && discount * f64::from(attack.actions.unwrap_or(1)) < f64::from(at_least) {
                return None;
            }
            let edge = if closes { 0 } else { bands.into_iter().find(|&edge| edge >= key.distance)? };
            // A grenade can fall short. What it would do to the thrower stands for all who are near them.
            let scatters = matches!(area, Some(Area::Blast { fades: true, .. }));
            let distance = if scatters { key.distance } else { edge };
            let (gain, cost) = *self.rehearsed.entry((Key { distance, ..key }, plan)).or_insert_with(|| {
                let caught = [(people[1], Offset::default()), (people[0], Offset { along: -distance, across: 0 })];
                let (targets, offsets) = caught.into_iter().take(1 + usize::from(scatters)).unzip();
                let attack =
                    Attack { attacker: people[0], targets, offsets, distance: Some(distance), ..attack.clone() };
                rehearse(stage, &attack, key.moods, &mut enumerator, &mut idle)
            });
            let cost = if scatters { cost * DREAD } else { cost };
            // A poor attack is still better than standing there.
            let score =
                (gain * area.map_or(1, capacity) as f64 - CAUTION * cost).max(if scatters { 0.0 } else { 0.01 * gain })
                    * discount;
            Some(Choice { plan: plan as u16, score: score as f32, closes, spreads: area.is_some() })
        };
        // The first plan of each weapon and fire mode is its plainest. The rest are weighed only if that shows promise.
        let numbers: Vec<usize> = (0..plans.attacks.len()).collect();
        let mode = |plan: &usize| (plans.attacks[*plan].weapon, plans.attacks[*plan].rounds, plans.spreads[*plan]);
        let (mut scouts, mut best) = (Vec::new(), 0f32);
        for group in numbers.chunk_by(|a, b| mode(a) == mode(b)) {
            if let Some(scout) = weigh(group[0], best * PROMISE) {
                best = if scout.spreads { best } else { best.max(scout.score) };
                scouts.push((scout, &group[1..]));
            }
        }
        let mut ranking = Vec::new();
        for (scout, rest) in scouts {
            ranking.push(scout);
            ranking.extend(rest.iter().filter(|_| scout.score >= best * PROMISE).filter_map(|&plan| weigh(plan, 0.0)));
        }
        ranking.retain(|choice| choice.score > 1e-6);
        ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
        // Past the best few, only another weapon or fewer rounds can be of use.
        let mut seen = Vec::new();
        ranking.retain(|choice| {
            let attack = &plans.attacks[usize::from(choice.plan)];
            let needs = (attack.weapon, attack.rounds, choice.spreads);
            !seen.contains(&needs) && {
                seen.push(needs);
                seen.len() <= MOST_RANKED
            }
        });
        ranking.into()
    }
}

fn capacity(area: Area) -> usize {
    match area {
        Area::Blast { .. } => MOST_CAUGHT,
        Area::Strip { .. } => 2,
    }
}

/// How much of its capacity an area attack would fill with foes, less what it does to friends.
#[inline(never)]
fn crowding<G: Game>(fight: &Fight<G>, attack: &mut Attack<G>, target: Id) -> f32 {
    attack.targets.clear();
    attack.targets.push(target);
    fight.catch(attack, true);
    let Some(area) = G::area(fight, attack) else { return 1.0 };
    let mut gain = 0.0;
    for (&caught, offset) in attack.targets.iter().zip(&attack.offsets).filter(|caught| fight.is_standing(*caught.0)) {
        let share = match area {
            Area::Blast { radius, fades: true } => (1.0 - offset.from(0) / f64::from(radius.max(1))).max(0.0).powi(3),
            _ => 1.0,
        };
        gain += if fight.are_foes(attack.attacker, caught) { share } else { -LOYALTY * share };
    }
    (gain / capacity(area) as f64).min(1.0) as f32
}

/// What a phase of this attack is expected to do to the target, and to the attacker.
fn rehearse<G: Game>(
    stage: &mut Fight<G>,
    attack: &Attack<G>,
    moods: [u32; 2],
    enumerator: &mut Enumerator<f64>,
    idle: &mut Sampler,
) -> (f64, f64) {
    let (who, target, scene) = (attack.attacker, attack.targets[0], stage.scene.clone());
    let before = [who, target].map(|person| stage.status[person.index()]);
    *stage.condition_mut(who) = G::in_mood(stage, who, moods[0]);
    *stage.condition_mut(target) = G::in_mood(stage, target, moods[1]);
    let (mut total, mut worked_out) = ((0.0, 0.0), Vec::<(u32, (f64, f64))>::new());
    for weight in [1.0 - FORESIGHT, FORESIGHT] {
        for _ in 0..attack.actions.unwrap_or(1) {
            // Ammunition is weighed when the choice is made, not here.
            if G::feasible(stage, attack).is_err() && !G::is_dry(stage, attack) {
                break;
            }
            let mood = G::mood(stage, who, true);
            let worth = worked_out.iter().find(|known| known.0 == mood).map(|known| known.1).unwrap_or_else(|| {
                let mut expected = |person: Id| {
                    harms(stage, attack, person, enumerator)
                        .iter()
                        .map(|&(harm, chance)| chance * G::worth(stage, person, harm))
                        .sum()
                };
                (expected(target), if G::HURTS_ATTACKER || attack.targets.contains(&who) { expected(who) } else { 0.0 })
            });
            worked_out.push((mood, worth));
            total = (total.0 + weight * worth.0, total.1 + weight * worth.1);
            G::spend(stage, attack, idle);
        }
        G::end_phase(stage, who, idle);
        let Ok(_) = G::begin_phase(stage, who, idle);
    }
    (stage.status[who.index()], stage.status[target.index()], stage.scene) = (before[0], before[1], scene);
    total
}

impl<G: Game> Plans<G> {
    #[cold]
    fn new(stage: &Fight<G>, who: Id) -> Self {
        let plan = |options| {
            let attack = stage.plan(who, &options).ok()?;
            Some(Attack { actions: attack.actions.or(Some(G::repeats(stage, &attack).1)), ..attack })
        };
        let attacks: Vec<Attack<G>> = G::menu(stage, who, true).into_iter().filter_map(plan).collect();
        let (reach, stride) = (G::abreast(&stage.rules), G::stride(stage, who));
        let charges = (0..=FARTHEST_CHARGE).map(|phases| reach + stride.0 + phases * stride.1);
        let mut edges: Vec<i32> = attacks.iter().flat_map(|attack| G::bands(stage, attack)).chain(charges).collect();
        edges.sort_unstable();
        edges.dedup();
        Self {
            spreads: attacks.iter().map(|attack| G::area(stage, attack).is_some()).collect(),
            attacks,
            edges,
            stride,
        }
    }
}
