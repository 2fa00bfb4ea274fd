//! Which attack to make, by its exact odds. Odds cost thousands of times what an attack does, so
//! they are kept.

use std::ops::Range;
use std::sync::Arc;

use firefight_rules::{Action, Area, Attack, Fight, Formation, Game, Id};

use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;
use super::ranking::{Choice, Ranker, capacity};
use super::repertoire::Repertoire;
use super::situation::{Kind, Lookup, Pair, RankingKey, Situation};
use super::worth::Appraiser;
use crate::watch::Watch;

/// What catching a friend costs, beside catching a foe.
const LOYALTY: f64 = 2.0;
/// A weapon that needs reloading is passed over for one that is at least this good beside it.
const GOOD_ENOUGH: f32 = 0.5;
/// It just fills a hash table of 65,536 places.
const RANKINGS_FOR_A_THREAD: usize = 57_000;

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
    appraiser: Appraiser<G>,
    /// By kind. Each is made when first wanted, since people on fixed tactics may never want
    /// theirs.
    repertoires: Vec<Option<Repertoire<G>>>,
    /// Where each ranking is in `choices`.
    rankings: FxHashMap<RankingKey<G>, Range<u32>>,
    choices: Vec<Choice>,
}

impl<G: Game> Default for PlannerNotes<G> {
    fn default() -> Self {
        Self {
            appraiser: Appraiser::default(),
            repertoires: Vec::new(),
            rankings: FxHashMap::default(),
            choices: Vec::new(),
        }
    }
}

impl<G: Game> PlannerNotes<G> {
    pub fn forget_rankings(&mut self) {
        self.rankings.clear();
        self.choices.clear();
    }
}

pub(super) struct Planner<'w, G: Game> {
    knowledge: Arc<Knowledge<G>>,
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
        notes
            .repertoires
            .resize_with(wanted.max(notes.repertoires.len()), || None);
        Self {
            knowledge,
            kinds,
            formation,
            notes,
            watch,
        }
    }

    #[inline]
    pub fn repertoire(&mut self, fight: &Fight<G>, who: Id) -> &mut Repertoire<G> {
        repertoire_of(&mut self.notes.repertoires, &self.kinds, fight, who)
    }

    /// The attack of a choice, ready for `who` to aim, and the formation to aim it in.
    #[inline]
    pub fn attack(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        choice: Choice,
    ) -> (&mut Attack<G>, &mut Formation) {
        let repertoire = repertoire_of(&mut self.notes.repertoires, &self.kinds, fight, who);
        let attack = &mut repertoire.plans[usize::from(choice.plan)].attack;
        attack.attacker = who;
        (attack, &mut self.formation)
    }

    #[inline(always)]
    fn options(
        &mut self,
        fight: &Fight<G>,
        lookup: &mut Lookup<G>,
        distance: i32,
    ) -> RankedAttacks<'_, G> {
        let attacker = lookup.pair.attacker;
        lookup.key.distance = self.repertoire(fight, attacker).rounded(distance);
        let place = match self.notes.rankings.get(&lookup.key) {
            Some(place) => place.clone(),
            None => self.fetch_ranking(fight, lookup),
        };
        RankedAttacks {
            ranking: &self.notes.choices[place.start as usize..place.end as usize],
            repertoire: repertoire_of(&mut self.notes.repertoires, &self.kinds, fight, attacker),
            formation: &mut self.formation,
        }
    }

    /// From what all threads know, or else worked out for them all.
    #[cold]
    #[inline(never)]
    fn fetch_ranking(&mut self, fight: &Fight<G>, lookup: &Lookup<G>) -> Range<u32> {
        if self.notes.rankings.len() == RANKINGS_FOR_A_THREAD {
            self.notes.forget_rankings();
        }
        let start = self.notes.choices.len() as u32;
        if !self.knowledge.recall(&lookup.key, &mut self.notes.choices) {
            let situation = lookup.situation(fight, &self.kinds);
            let ranking = self
                .ranker(fight, lookup.pair, situation, lookup.key.distance)
                .rank();
            self.notes.choices.extend_from_slice(&ranking);
            if !self.watch.is_stopped() {
                self.knowledge.learn(lookup.key.clone(), ranking);
            }
        }
        let place = start..self.notes.choices.len() as u32;
        self.notes
            .rankings
            .insert(lookup.key.clone(), place.clone());
        place
    }

    fn ranker<'a>(
        &'a mut self,
        fight: &'a Fight<G>,
        pair: Pair,
        situation: Situation<G>,
        distance: i32,
    ) -> Ranker<'a, G> {
        Ranker {
            appraiser: &mut self.notes.appraiser,
            repertoire: repertoire_of(
                &mut self.notes.repertoires,
                &self.kinds,
                fight,
                pair.attacker,
            ),
            situation,
            matchup: situation.matchup(fight, pair, distance),
            watch: self.watch,
        }
    }

    /// What the attacker's best phase is worth, were both unhurt and the target in this cover.
    pub fn threat(&mut self, fight: &Fight<G>, pair: Pair, cover: G::Cover, distance: i32) -> f32 {
        let mut lookup = Lookup::fresh(fight, &self.kinds, pair, cover);
        self.options(fight, &mut lookup, distance)
            .ranking
            .first()
            .map_or(0.0, |best| best.score)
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
        let RankedAttacks {
            ranking,
            repertoire,
            formation,
        } = self.options(fight, lookup, distance);
        let mut best: Option<Choice> = None;
        for &choice in ranking.iter().filter(|&&choice| among.admits(choice)) {
            let to_beat = best.map_or(0.0, |best| best.score);
            if choice.score <= to_beat {
                break;
            }
            let attack = &mut repertoire.plans[usize::from(choice.plan)].attack;
            attack.attacker = pair.attacker;
            let mut score = choice.score;
            if G::is_dry(fight, attack) {
                let can_reload = fight
                    .may(pair.attacker, Action::Reload(attack.weapon))
                    .is_ok();
                score *= if can_reload { GOOD_ENOUGH } else { 0.0 };
            }
            if choice.spreads && score > to_beat {
                score *= crowding(fight, formation, attack, pair.target);
            }
            if score > to_beat {
                best = Some(Choice { score, ..choice });
            }
        }
        best
    }
}

struct RankedAttacks<'a, G: Game> {
    ranking: &'a [Choice],
    repertoire: &'a mut Repertoire<G>,
    formation: &'a mut Formation,
}

#[inline]
fn repertoire_of<'a, G: Game>(
    by_kind: &'a mut [Option<Repertoire<G>>],
    kinds: &[Kind],
    fight: &Fight<G>,
    who: Id,
) -> &'a mut Repertoire<G> {
    by_kind[kinds[who.index()].index()].get_or_insert_with(|| Repertoire::of(fight, who))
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
