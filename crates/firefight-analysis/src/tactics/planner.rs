//! Which attack to make, by its exact odds. Odds cost thousands of times what an attack does, so
//! they are kept.

use std::sync::Arc;

use firefight_dice::Recent;
use firefight_rules::{Action, Area, Attack, Fight, Formation, Game, Id};

use super::knowledge::Knowledge;
use super::ranking::{Choice, Ranker, Ranking, capacity};
use super::repertoire::Repertoire;
use super::situation::{Kind, Pair, Situation};
use super::worth::Appraiser;
use crate::watch::Watch;

/// What catching a friend costs, beside catching a foe.
const LOYALTY: f64 = 2.0;
/// A weapon that needs reloading is passed over for one that is at least this good beside it.
const GOOD_ENOUGH: f32 = 0.5;
const RECENT_RANKINGS: usize = 16_384;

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
    pub rankings: Recent<Situation<G>, Ranking>,
}

impl<G: Game> Default for PlannerNotes<G> {
    fn default() -> Self {
        Self {
            appraiser: Appraiser::default(),
            repertoires: Vec::new(),
            rankings: Recent::with_places(RECENT_RANKINGS),
        }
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
        pair: Pair,
        mut situation: Situation<G>,
    ) -> RankedAttacks<'_, G> {
        let Self {
            knowledge,
            kinds,
            formation,
            notes,
            watch,
        } = self;
        let PlannerNotes {
            appraiser,
            repertoires,
            rankings,
        } = notes;
        let repertoire = repertoire_of(repertoires, kinds, fight, pair.attacker);
        situation.distance = repertoire.rounded(situation.distance);
        let ranking = rankings.get_or_insert_with(&situation, |&situation| {
            knowledge.ranking(&situation).unwrap_or_else(|| {
                let matchup = situation.matchup(fight, pair);
                let ranking = Ranker {
                    appraiser,
                    repertoire,
                    situation,
                    matchup,
                    watch,
                }
                .rank();
                if !watch.is_stopped() {
                    knowledge.learn(situation, Arc::clone(&ranking));
                }
                ranking
            })
        });
        RankedAttacks {
            ranking,
            repertoire,
            formation,
        }
    }

    /// What the attacker's best phase is worth, were both unhurt and the target in this cover.
    pub fn threat(&mut self, fight: &Fight<G>, pair: Pair, cover: G::Cover, distance: i32) -> f32 {
        let situation = Situation::fresh(fight, &self.kinds, pair, cover, distance);
        self.options(fight, pair, situation)
            .ranking
            .first()
            .map_or(0.0, |best| best.score)
    }

    /// Whether a choice that was made for one target could harm another.
    pub fn could_harm(&mut self, fight: &Fight<G>, pair: Pair, choice: Choice) -> bool {
        let situation = Situation::now(fight, &self.kinds, pair);
        let repertoire = repertoire_of(
            &mut self.notes.repertoires,
            &self.kinds,
            fight,
            pair.attacker,
        );
        let matchup = situation.matchup(fight, pair);
        Ranker {
            appraiser: &mut self.notes.appraiser,
            repertoire,
            situation,
            matchup,
            watch: self.watch,
        }
        .could_harm(choice.plan)
    }

    /// The best attack that there is ammunition for, unless reloading is better.
    pub fn choose(
        &mut self,
        fight: &Fight<G>,
        pair: Pair,
        situation: Situation<G>,
        among: Among,
    ) -> Option<Choice> {
        let RankedAttacks {
            ranking,
            repertoire,
            formation,
        } = self.options(fight, pair, situation);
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
