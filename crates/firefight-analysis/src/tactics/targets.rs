//! Whom to attack. It follows from the fight as it stands and the chooser's own lot, and from
//! nobody unknown.

use std::hash::{Hash, Hasher};

use firefight_dice::{Chance, Recent};
use firefight_rules::{Fight, Game, Id, Targeting};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::intent::is_out_of_sight;
use super::planner::Planner;
use super::situation::{Kind, Pair};

/// The power of a foe's ease of hurting, beside their danger. Attacks that will not land help
/// nobody.
const EASE: i32 = 3;
/// The danger of someone who can do no harm, who must still be beaten.
const LEAST_DANGER: f64 = 0.005;
/// Among more kinds of foe than this, someone weighs only the `SHORTLIST` who are nearest.
const MOST_KINDS_WEIGHED: usize = 24;
const SHORTLIST: usize = 4;
const RECENT_APPRAISALS: usize = 32_768;

/// What one person can tell of another at a glance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Glance<G: Game> {
    own_kind: Kind,
    their_kind: Kind,
    own_cover: G::Cover,
    their_cover: G::Cover,
    distance: i32,
}

/// This is asked of every foe in every phase. Cover seldom changes unless the distance does, so one
/// word will do.
impl<G: Game> Hash for Glance<G> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(
            u64::from(self.own_kind.0) << 48
                | u64::from(self.their_kind.0) << 32
                | self.distance as u64,
        );
    }
}

/// What they make of it, were both unhurt.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    /// What the foe can do to them in a turn.
    danger: f32,
    /// How good a target the foe is, for each point of vigor that they have left.
    appeal: f32,
}

pub(super) type Appraisals<G> = Recent<Glance<G>, Appraisal>;

pub(super) fn no_appraisals<G: Game>() -> Appraisals<G> {
    Recent::with_places(RECENT_APPRAISALS)
}

/// One side's foes, in file order.
struct Foes {
    all: Vec<Id>,
    /// All before this are down. Nobody gets up again while tactics play.
    first_standing: usize,
    /// Whether so many of them differ that a shortlist could be wanted.
    are_a_crowd: bool,
}

pub(super) struct Targets<G: Game> {
    by_side: Vec<Foes>,
    /// Those still in the running, in the choice being made.
    candidates: Vec<Id>,
    /// By kind: the last choice in which it was met.
    last_met: Vec<u64>,
    choices_made: u64,
    pub appraisals: Appraisals<G>,
}

#[inline(always)]
fn is_open_to<G: Game>(fight: &Fight<G>, who: Id, foe: Id) -> bool {
    fight.is_standing(foe) & fight.is_known(foe) & G::may_oppose(fight, who, foe)
}

/// One of `count` numbers, by someone's own lot.
pub(super) fn by_lot(who: Id, count: usize, source: &mut impl Chance) -> usize {
    if count < 2 {
        0
    } else {
        (((source.draw_lot(who) >> 32) * count as u64) >> 32) as usize
    }
}

impl<G: Game> Targets<G> {
    pub fn new(fight: &Fight<G>, kinds: &[Kind], appraisals: Appraisals<G>) -> Self {
        let foes = |side: usize| {
            let all: Vec<Id> = fight
                .ids()
                .filter(|&who| usize::from(fight.status(who).side) != side)
                .collect();
            let different = Kind::count(all.iter().map(|who| kinds[who.index()]));
            Foes {
                all,
                first_standing: 0,
                are_a_crowd: different > MOST_KINDS_WEIGHED,
            }
        };
        Self {
            by_side: (0..fight.sides().len()).map(foes).collect(),
            candidates: Vec::new(),
            last_met: vec![0; kinds.iter().map(|kind| kind.index() + 1).max().unwrap_or(0)],
            choices_made: 0,
            appraisals,
        }
    }

    #[inline]
    pub fn restart(&mut self) {
        for foes in &mut self.by_side {
            foes.first_standing = 0;
        }
    }

    /// Someone's foes, from the first who stands.
    #[inline(always)]
    fn foes<'a>(by_side: &'a mut [Foes], fight: &Fight<G>, who: Id) -> &'a [Id] {
        let foes = &mut by_side[usize::from(fight.status(who).side)];
        while foes
            .all
            .get(foes.first_standing)
            .is_some_and(|&foe| !fight.is_standing(foe))
        {
            foes.first_standing += 1;
        }
        &foes.all[foes.first_standing..]
    }

    pub fn knows_of_a_foe(&mut self, fight: &Fight<G>, who: Id) -> bool {
        Self::foes(&mut self.by_side, fight, who)
            .iter()
            .any(|&foe| fight.is_standing(foe) && fight.is_known(foe))
    }

    #[inline(always)]
    pub fn pick(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        way: Targeting,
        planner: &mut Planner<G>,
        source: &mut impl Chance,
    ) -> Option<Id> {
        let &first = Self::foes(&mut self.by_side, fight, who).first()?;
        if way == Targeting::First
            && is_open_to(fight, who, first)
            && !is_out_of_sight(fight, first)
        {
            return Some(first);
        }
        self.pick_among_all(fight, who, way, planner, source)
    }

    #[inline(never)]
    fn pick_among_all(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        way: Targeting,
        planner: &mut Planner<G>,
        source: &mut impl Chance,
    ) -> Option<Id> {
        self.gather(fight, who);
        match way {
            _ if self.candidates.len() < 2 => {}
            Targeting::First => self.candidates.truncate(1),
            Targeting::Random => {}
            Targeting::Weakest => keep_highest(&mut self.candidates, |foe| -G::vigor(fight, foe)),
            Targeting::Best | Targeting::Dangerous => {
                if self.by_side[usize::from(fight.status(who).side)].are_a_crowd
                    && self.differ_too_much(&planner.kinds)
                {
                    self.keep_nearest_few(fight, who, source);
                }
                self.keep_best(fight, who, way, planner);
            }
        }
        self.draw(who, source)
    }

    /// For someone who must close in: the nearest foe, and of several the one already fought, or
    /// the weakest.
    pub fn nearest(&mut self, fight: &Fight<G>, who: Id, source: &mut impl Chance) -> Option<Id> {
        self.gather(fight, who);
        let last = fight.status(who).last_target;
        let reach = G::abreast(fight.rules());
        let closeness = |foe| {
            (
                -fight.distance(who, foe).max(reach),
                Some(foe) == last,
                -G::vigor(fight, foe),
            )
        };
        keep_highest(&mut self.candidates, closeness);
        self.draw(who, source)
    }

    fn draw(&self, who: Id, source: &mut impl Chance) -> Option<Id> {
        self.candidates
            .get(by_lot(who, self.candidates.len(), source))
            .copied()
    }

    /// Those who can be attacked, and those who are out of sight only if there is nobody else.
    fn gather(&mut self, fight: &Fight<G>, who: Id) {
        let foes = Self::foes(&mut self.by_side, fight, who);
        let reach = G::abreast(fight.rules());
        let is_exposed =
            |foe: Id| !is_out_of_sight(fight, foe) || fight.distance(who, foe) <= reach;
        copy_those(foes, &mut self.candidates, |foe| {
            is_open_to(fight, who, foe) & is_exposed(foe)
        });
        if self.candidates.is_empty() {
            copy_those(foes, &mut self.candidates, |foe| {
                is_open_to(fight, who, foe)
            });
        }
    }

    fn differ_too_much(&mut self, kinds: &[Kind]) -> bool {
        self.choices_made += 1;
        let is_new = |foe: &&Id| {
            let last_met = &mut self.last_met[kinds[foe.index()].index()];
            std::mem::replace(last_met, self.choices_made) != self.choices_made
        };
        self.candidates.len() > MOST_KINDS_WEIGHED
            && self
                .candidates
                .iter()
                .filter(is_new)
                .nth(MOST_KINDS_WEIGHED)
                .is_some()
    }

    /// The nearest, of those the weakest, and of those by lot.
    fn keep_nearest_few(&mut self, fight: &Fight<G>, who: Id, source: &mut impl Chance) {
        let mut lots = Xoshiro256PlusPlus::seed_from_u64(source.draw_lot(who));
        let mut nearest = [u64::MAX; SHORTLIST];
        for &foe in &self.candidates {
            // One number sorts with no branch to mispredict. No distance has 20 bits, nor vigor 12.
            let mut place = (fight.distance(who, foe) as u64) << 44
                | (G::vigor(fight, foe) as u64) << 32
                | lots.next_u64() >> 48 << 16
                | u64::from(foe.0);
            for kept in &mut nearest {
                (*kept, place) = (place.min(*kept), place.max(*kept));
            }
        }
        self.candidates.clear();
        self.candidates
            .extend(nearest.map(|place| Id(place as u16)));
    }

    fn keep_best(&mut self, fight: &Fight<G>, who: Id, way: Targeting, planner: &mut Planner<G>) {
        let own_kind = planner.kinds[who.index()];
        let own_cover = G::cover(fight, who);
        keep_highest(
            &mut self.candidates,
            #[inline(always)]
            |foe| {
                let glance = Glance {
                    own_kind,
                    their_kind: planner.kinds[foe.index()],
                    own_cover,
                    their_cover: G::cover(fight, foe),
                    distance: fight.distance(who, foe),
                };
                let pair = Pair {
                    attacker: who,
                    target: foe,
                };
                let appraisal = self
                    .appraisals
                    .get_or_insert_with(&glance, |&glance| appraise(planner, fight, pair, glance));
                let vigor = G::vigor(fight, foe).max(1);
                let rating = if way == Targeting::Best {
                    appraisal.appeal / vigor as f32
                } else {
                    appraisal.danger
                };
                // The bits of a float that is not negative sort as it does. Then come the weakest,
                // and the nearest.
                u64::from(rating.to_bits()) << 32
                    | u64::from(!((vigor as u32) << 20 | glance.distance as u32))
            },
        );
    }
}

fn appraise<G: Game>(
    planner: &mut Planner<G>,
    fight: &Fight<G>,
    pair: Pair,
    glance: Glance<G>,
) -> Appraisal {
    let ease = planner.threat(fight, pair, glance.their_cover, glance.distance);
    let threat = planner.threat(fight, pair.reversed(), glance.own_cover, glance.distance);
    let danger = planner.repertoire(fight, pair.target).phases_a_turn * f64::from(threat);
    let vigor = G::fresh_vigor(fight.rules(), fight.block(pair.target));
    let appeal = (danger + LEAST_DANGER) * f64::from(ease).powi(EASE) * f64::from(vigor);
    Appraisal {
        danger: danger as f32,
        appeal: appeal as f32,
    }
}

/// A filter with no branch, since who is still standing cannot be predicted.
#[inline]
fn copy_those(people: &[Id], into: &mut Vec<Id>, is_wanted: impl Fn(Id) -> bool) {
    into.clear();
    into.extend_from_slice(people);
    let mut kept = 0;
    for &person in people {
        into[kept] = person;
        kept += usize::from(is_wanted(person));
    }
    into.truncate(kept);
}

/// Keeps all who tie for the highest rating.
#[inline]
fn keep_highest<R: Ord + Copy>(candidates: &mut Vec<Id>, mut rate: impl FnMut(Id) -> R) {
    let Some(mut highest) = candidates.first().map(|&first| rate(first)) else {
        return;
    };
    let mut kept = 1;
    for index in 1..candidates.len() {
        let candidate = candidates[index];
        let rating = rate(candidate);
        kept *= usize::from(rating <= highest);
        highest = highest.max(rating);
        candidates[kept] = candidate;
        kept += usize::from(rating == highest);
    }
    candidates.truncate(kept);
}
