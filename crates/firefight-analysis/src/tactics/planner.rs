//! Which attack to make, by its exact odds. Odds cost thousands of times what an attack does, so they are kept.

use std::sync::{Arc, Mutex, OnceLock};

use firefight_rules::{Action, Area, Attack, Fight, Game, Id};

use super::kinds::Kinds;
use super::memo::{FOR_A_THREAD, Memo};
use super::ranking::{Choice, Ranker, Ranking, capacity};
use super::stage::{Matchup, Repertoire, Stage};
use crate::sim::Watch;

/// What catching a friend costs, beside catching a foe.
const LOYALTY: f64 = 2.0;
/// A weapon that needs reloading is passed over for one that is at least this good beside it.
const GOOD_ENOUGH: f32 = 0.5;
/// About 40 MB.
const MOST_SHARED_RANKINGS: usize = 220_000;

/// What all of a simulation's threads have in common.
pub(super) struct Shared<G: Game> {
    kinds: Arc<Kinds<G>>,
    line_up: Vec<Id>,
    rankings: Mutex<Memo<Matchup, Arc<OnceLock<Ranking>>, MOST_SHARED_RANKINGS>>,
}

impl<G: Game> Shared<G> {
    pub fn new(fight: &Fight<G>) -> Arc<Self> {
        Arc::new(Self {
            kinds: Arc::new(Kinds::new(fight)),
            line_up: fight.line_up(),
            rankings: Mutex::default(),
        })
    }
}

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

pub(super) struct Planner<'w, G: Game> {
    pub shared: Arc<Shared<G>>,
    pub watch: &'w Watch,
    stage: Stage<G>,
    /// By kind. Each is made when first wanted, since people on fixed tactics may never want theirs.
    repertoires: Vec<Option<Repertoire<G>>>,
    rankings: Memo<Matchup, Ranking, FOR_A_THREAD>,
}

impl<'w, G: Game> Planner<'w, G> {
    pub fn new(fight: &Fight<G>, shared: Arc<Shared<G>>, watch: &'w Watch) -> Self {
        Self {
            stage: Stage::new(fight, Arc::clone(&shared.kinds)),
            repertoires: (0..shared.kinds.count()).map(|_| None).collect(),
            rankings: Memo::default(),
            shared,
            watch,
        }
    }

    #[inline]
    pub fn kinds(&self) -> &Kinds<G> {
        &self.shared.kinds
    }

    #[inline]
    pub fn repertoire(&mut self, kind: u16) -> &mut Repertoire<G> {
        self.repertoires[usize::from(kind)].get_or_insert_with(|| self.stage.repertoire(kind))
    }

    /// The attack of a choice, made ready for `who` to aim, and the order in which people stand.
    #[inline]
    pub fn attack(&mut self, who: Id, choice: Choice) -> (&mut Attack<G>, &[Id]) {
        let repertoire = self.repertoires[usize::from(self.shared.kinds.of(who))].as_mut();
        let attack = &mut repertoire.expect("the choice came from it").plans
            [usize::from(choice.plan)]
        .attack;
        attack.attacker = who;
        (attack, &self.shared.line_up)
    }

    #[inline]
    pub fn line_up(&self) -> &[Id] {
        &self.shared.line_up
    }

    /// Two people as they are now.
    #[inline]
    pub fn matchup(&self, fight: &Fight<G>, who: Id, target: Id) -> Matchup {
        Matchup {
            kinds: [self.kinds().of(who), self.kinds().of(target)],
            moods: [G::mood(fight, who, true), G::mood(fight, target, false)],
            distance: fight.distance(who, target),
            guardian: G::guardian(fight, who, target).map(|guardian| self.kinds().of(guardian)),
        }
    }

    /// The same, at the farthest distance that makes no difference.
    #[inline]
    fn rounded(&mut self, matchup: Matchup) -> Matchup {
        let edges = &self.repertoire(matchup.kinds[0]).edges;
        let edge = edges.get(edges.partition_point(|&edge| edge < matchup.distance));
        Matchup {
            distance: edge.copied().unwrap_or(i32::MAX),
            ..matchup
        }
    }

    #[cold]
    fn learn(&mut self, matchup: Matchup) {
        let cell = self
            .shared
            .rankings
            .lock()
            .expect("nothing panics with it")
            .keep(matchup, Arc::default())
            .clone();
        let repertoire = self.repertoires[usize::from(matchup.kinds[0])]
            .as_ref()
            .expect("rounding made it");
        let ranker = Ranker {
            stage: &mut self.stage,
            repertoire,
            matchup,
            watch: self.watch,
        };
        self.rankings
            .keep(matchup, Arc::clone(cell.get_or_init(|| ranker.rank())));
    }

    /// What the attacker's best phase is worth.
    pub fn threat(&mut self, matchup: Matchup) -> f32 {
        let matchup = self.rounded(matchup);
        if self.rankings.get(&matchup).is_none() {
            self.learn(matchup);
        }
        self.rankings
            .get(&matchup)
            .and_then(|ranking| ranking.first())
            .map_or(0.0, |best| best.score)
    }

    /// Whether a choice that was made for one target could harm another.
    pub fn would_harm(&mut self, matchup: Matchup, choice: Choice) -> bool {
        let matchup = self.rounded(matchup);
        let repertoire = self.repertoires[usize::from(matchup.kinds[0])]
            .as_ref()
            .expect("rounding made it");
        self.stage
            .rehearse(
                matchup,
                choice.plan,
                &repertoire.plans[usize::from(choice.plan)],
            )
            .to_target
            > 0.0
    }

    /// The best attack that there is ammunition for, unless reloading is better.
    pub fn choose(
        &mut self,
        fight: &Fight<G>,
        [who, target]: [Id; 2],
        matchup: Matchup,
        among: Among,
    ) -> Option<Choice> {
        let matchup = self.rounded(matchup);
        let ranking = match self.rankings.get(&matchup) {
            Some(ranking) => ranking,
            None => {
                self.learn(matchup);
                self.rankings.get(&matchup)?
            }
        };
        let plans = &mut self.repertoires[usize::from(matchup.kinds[0])]
            .as_mut()?
            .plans;
        let mut best: Option<Choice> = None;
        for &choice in ranking.iter().filter(|&&choice| among.admits(choice)) {
            let to_beat = best.map_or(0.0, |best| best.score);
            if choice.score <= to_beat {
                break;
            }
            let attack = &mut plans[usize::from(choice.plan)].attack;
            attack.attacker = who;
            let mut score = choice.score;
            if G::is_dry(fight, attack) {
                score *= if fight.may(who, Action::Reload(attack.weapon)).is_ok() {
                    GOOD_ENOUGH
                } else {
                    0.0
                };
            }
            if choice.spreads && score > to_beat {
                score *= crowding(fight, &self.shared.line_up, attack, target);
            }
            if score > to_beat {
                best = Some(Choice { score, ..choice });
            }
        }
        best
    }
}

/// How much of its capacity an area attack would fill with foes, less what it does to friends.
#[inline(never)]
pub(super) fn crowding<G: Game>(
    fight: &Fight<G>,
    line_up: &[Id],
    attack: &mut Attack<G>,
    target: Id,
) -> f32 {
    let Some(area) = G::area(fight, attack) else {
        return 1.0;
    };
    attack.targets.clear();
    attack.targets.push(target);
    fight.catch_in(line_up, attack, true);
    let counts =
        |who: Id| fight.is_standing(who) && (fight.is_known(who) || who == attack.attacker);
    let mut gain = 0.0;
    for (&caught, offset) in attack
        .targets
        .iter()
        .zip(&attack.offsets)
        .filter(|(who, _)| counts(**who))
    {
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
