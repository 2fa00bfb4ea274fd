//! Which attack to make, by its exact odds. Odds cost thousands of times what an attack does, so
//! they are kept.

use std::ops::Range;
use std::sync::Arc;

use firefight_dice::Enumerator;
use firefight_rules::{Action, Area, Attack, Fight, Formation, Game, Id};
use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;
use super::ranking::{Choice, Ranker, Ranking, capacity};
use super::repertoire::{Arsenal, Repertoire, Zone};
use super::situation::{Kind, Lookup, Pair, RankingKey, Situation, ThreatKey};
use super::worth::Appraiser;
use crate::memo::{FOR_A_THREAD, Memo};
use crate::watch::Watch;

/// What catching a friend costs, beside catching a foe.
const LOYALTY: f64 = 2.0;
/// A weapon that needs reloading is passed over for one that is at least this good beside it.
const GOOD_ENOUGH: f32 = 0.5;
/// Among more kinds of people than this, a ranking seldom comes up in a second fight.
const MOST_KINDS_REMEMBERED: usize = 300;
/// It just fills a hash table of 131,072 places, in 2 MB.
const MOST_THREATS: usize = 114_000;

/// Which attacks to choose among.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    /// Melee counts, for less, even if it takes a charge.
    All,
    Melee,
    Ranged,
    /// Those that catch no bystanders, and so can be weighed from a place that is not yet reached.
    Narrow,
}

impl Among {
    #[inline]
    fn admits(self, choice: Choice) -> bool {
        match self {
            Self::All => true,
            Self::Melee => choice.is_melee,
            Self::Ranged => !choice.is_melee,
            Self::Narrow => !choice.spreads,
        }
    }
}

/// What one thread has worked out.
pub(super) struct PlannerNotes<G: Game> {
    enumerator: Enumerator<f64>,
    arsenals: Arsenals<G>,
    /// Where each ranking is in `choices`.
    rankings: FxHashMap<RankingKey<G>, Range<u32>>,
    choices: Vec<Choice>,
    /// A crowd asks for several of these to each ranking, so they have small keys of their own.
    threats: Memo<ThreatKey<G>, f32, MOST_THREATS>,
}

impl<G: Game> Default for PlannerNotes<G> {
    fn default() -> Self {
        Self {
            enumerator: Enumerator::ignoring_overkill(),
            arsenals: Arsenals(Vec::new()),
            rankings: FxHashMap::default(),
            choices: Vec::new(),
            threats: Memo::default(),
        }
    }
}

impl<G: Game> PlannerNotes<G> {
    /// Whatever a stopped watch may have cut short.
    pub fn forget_judgements(&mut self) {
        self.forget_rankings();
        self.threats = Memo::default();
    }

    fn forget_rankings(&mut self) {
        self.rankings.clear();
        self.choices.clear();
    }
}

pub(super) struct Planner<'w, G: Game> {
    knowledge: Arc<Knowledge<G>>,
    shares_rankings: bool,
    /// Each person's.
    pub kinds: Vec<Kind>,
    pub formation: Formation,
    pub notes: PlannerNotes<G>,
    pub watch: &'w Watch,
}

impl<'w, G: Game> Planner<'w, G> {
    pub fn new(
        knowledge: Arc<Knowledge<G>>,
        kinds: Vec<Kind>,
        formation: Formation,
        mut notes: PlannerNotes<G>,
        watch: &'w Watch,
    ) -> Self {
        let wanted = kinds.iter().map(|kind| kind.index() + 1).max().unwrap_or(0);
        let Arsenals(by_kind) = &mut notes.arsenals;
        by_kind.resize_with(wanted.max(by_kind.len()), || None);
        Self {
            knowledge,
            shares_rankings: Kind::count(kinds.iter().copied()) <= MOST_KINDS_REMEMBERED,
            kinds,
            formation,
            notes,
            watch,
        }
    }

    #[inline]
    pub fn repertoire(&mut self, fight: &Fight<G>, who: Id) -> &Repertoire<G> {
        &self
            .notes
            .arsenals
            .of(who, fight, &self.kinds, &self.knowledge)
            .repertoire
    }

    /// The attack of a choice, ready for `who` to aim, and the formation to aim it in.
    #[inline]
    pub fn attack(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        choice: Choice,
    ) -> (&mut Attack<G>, &mut Formation) {
        let arsenal = self
            .notes
            .arsenals
            .of(who, fight, &self.kinds, &self.knowledge);
        (arsenal.attack(choice.plan, who), &mut self.formation)
    }

    /// Where the ranking is in the notes' `choices`.
    #[inline(always)]
    fn find_ranking(
        &mut self,
        fight: &Fight<G>,
        lookup: &mut Lookup<G>,
        distance: i32,
    ) -> Range<u32> {
        lookup.key.zone = self
            .repertoire(fight, lookup.pair.attacker)
            .zone_at(distance);
        match self.notes.rankings.get(&lookup.key) {
            Some(place) => place.clone(),
            None => self.fetch_ranking(fight, lookup),
        }
    }

    /// From what all threads know, or else worked out for them all.
    #[cold]
    #[inline(never)]
    fn fetch_ranking(&mut self, fight: &Fight<G>, lookup: &Lookup<G>) -> Range<u32> {
        if self.notes.rankings.len() == FOR_A_THREAD {
            self.notes.forget_rankings();
        }
        let start = self.notes.choices.len() as u32;
        let copy = |known: &Ranking| self.notes.choices.extend_from_slice(known);
        if self.knowledge.rankings.read(&lookup.key, copy).is_none() {
            let situation = Situation::now(fight, &self.kinds, lookup.pair);
            let ranking = self.rank(fight, lookup.pair, situation, lookup.key.zone);
            self.notes.choices.extend_from_slice(&ranking);
            if self.shares_rankings && !self.watch.is_stopped() {
                self.knowledge.rankings.keep(lookup.key.clone(), ranking);
            }
        }
        let place = start..self.notes.choices.len() as u32;
        self.notes
            .rankings
            .insert(lookup.key.clone(), place.clone());
        place
    }

    #[inline(never)]
    fn rank(
        &mut self,
        fight: &Fight<G>,
        pair: Pair,
        situation: Situation<G>,
        zone: Zone,
    ) -> Ranking {
        let distance = self.repertoire(fight, pair.attacker).far_edge(zone);
        self.ranker(fight, pair, situation, distance).rank()
    }

    fn ranker<'a>(
        &'a mut self,
        fight: &'a Fight<G>,
        pair: Pair,
        situation: Situation<G>,
        distance: i32,
    ) -> Ranker<'a, G> {
        let arsenal = self
            .notes
            .arsenals
            .of(pair.attacker, fight, &self.kinds, &self.knowledge);
        Ranker {
            appraiser: Appraiser {
                enumerator: &mut self.notes.enumerator,
                known: &self.knowledge.worths,
            },
            repertoire: &arsenal.repertoire,
            situation,
            matchup: situation.matchup(fight, pair, distance),
            watch: self.watch,
        }
    }

    /// What the attacker's best phase is worth, were both unhurt and the target in this cover.
    pub fn threat(&mut self, fight: &Fight<G>, pair: Pair, cover: G::Cover, distance: i32) -> f32 {
        let key = ThreatKey {
            attacker_kind: self.kinds[pair.attacker.index()],
            target_kind: self.kinds[pair.target.index()],
            cover,
            zone: self.repertoire(fight, pair.attacker).zone_at(distance),
        };
        if let Some(&threat) = self.notes.threats.get(&key) {
            return threat;
        }
        let situation = Situation::fresh(fight, &self.kinds, pair, cover);
        let ranking = self.rank(fight, pair, situation, key.zone);
        let threat = ranking.first().map_or(0.0, |best| best.score);
        *self.notes.threats.keep(key, threat)
    }

    /// Whether a choice that was made for one target could harm another.
    pub fn could_harm(&mut self, fight: &Fight<G>, pair: Pair, choice: Choice) -> bool {
        let situation = Situation::now(fight, &self.kinds, pair);
        self.ranker(
            fight,
            pair,
            situation,
            fight.distance(pair.attacker, pair.target),
        )
        .could_harm(choice.plan)
    }

    /// The best attack that there is ammunition for, unless reloading is better.
    pub fn choose(
        &mut self,
        fight: &Fight<G>,
        lookup: &mut Lookup<G>,
        distance: i32,
        among: Among,
    ) -> Option<Choice> {
        let pair = lookup.pair;
        let place = self.find_ranking(fight, lookup, distance);
        let ranking = &self.notes.choices[place.start as usize..place.end as usize];
        let arsenal = self
            .notes
            .arsenals
            .of(pair.attacker, fight, &self.kinds, &self.knowledge);
        let mut best: Option<Choice> = None;
        for &choice in ranking.iter().filter(|&&choice| among.admits(choice)) {
            let to_beat = best.map_or(0.0, |best| best.score);
            if choice.score <= to_beat {
                break;
            }
            let attack = arsenal.attack(choice.plan, pair.attacker);
            let mut score = choice.score;
            if G::is_dry(fight, attack) {
                let can_reload = fight
                    .may(pair.attacker, Action::Reload(attack.weapon))
                    .is_ok();
                score *= if can_reload { GOOD_ENOUGH } else { 0.0 };
            }
            if choice.spreads && score > to_beat {
                score *= crowding(fight, &mut self.formation, attack, pair.target);
            }
            if score > to_beat {
                best = Some(Choice { score, ..choice });
            }
        }
        best
    }
}

/// By kind. Each is made when first wanted, since people on fixed tactics may never want theirs.
struct Arsenals<G: Game>(Vec<Option<Arsenal<G>>>);

impl<G: Game> Arsenals<G> {
    #[inline]
    fn of(
        &mut self,
        who: Id,
        fight: &Fight<G>,
        kinds: &[Kind],
        knowledge: &Knowledge<G>,
    ) -> &mut Arsenal<G> {
        let kind = kinds[who.index()];
        self.0[kind.index()]
            .get_or_insert_with(|| Arsenal::new(knowledge.repertoire(kind, fight, who)))
    }
}

/// How much of its capacity an area attack would fill with foes, less what it does to friends.
#[inline(never)]
pub(super) fn crowding<G: Game>(
    fight: &Fight<G>,
    formation: &mut Formation,
    attack: &mut Attack<G>,
    target: Id,
) -> f32 {
    let Some(area) = attack.area else { return 1.0 };
    attack.targets.clear();
    attack.targets.push(target);
    formation.catch(fight, attack, true);
    let mut gain = 0.0;
    for (&caught, offset) in attack.targets.iter().zip(&attack.offsets) {
        if !fight.is_standing(caught) || !(fight.is_known(caught) || caught == attack.attacker) {
            continue;
        }
        let share = match area {
            Area::Blast {
                radius,
                fades: true,
            } => (1.0 - offset.from(0) / f64::from(radius.max(1)))
                .max(0.0)
                .powi(3),
            _ => 1.0,
        };
        gain += if fight.are_foes(attack.attacker, caught) {
            share
        } else {
            -LOYALTY * share
        };
    }
    (gain / capacity(area)).min(1.0) as f32
}
