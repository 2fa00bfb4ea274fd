//! Whom to attack. It follows from the fight as it stands and the chooser's own lot, and from nobody unknown.

use firefight_dice::Chance;
use firefight_rules::{Fight, Game, Id, Targeting};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::memo::{FOR_A_THREAD, Memo};
use super::planner::Planner;
use super::stage::Matchup;

/// The power of a foe's ease of hurting, beside their danger. Attacks that will not land help nobody.
const EASE: i32 = 3;
/// The danger of someone who can do no harm, who must still be beaten.
const LEAST_DANGER: f64 = 0.005;
/// Among more kinds of foe than this, someone weighs only the `SHORTLIST` who are nearest.
const MOST_KINDS_WEIGHED: usize = 24;
const SHORTLIST: usize = 4;

/// What one person makes of another, were both unhurt.
#[derive(Clone, Copy)]
struct Appraisal {
    /// What the foe can do to them in a turn.
    danger: f64,
    /// How good a target the foe is, for each point of vigor that they have left.
    appeal: f64,
}

/// One side's foes, in file order.
struct Foes {
    all: Vec<Id>,
    /// All before this are down. Nobody gets up again while tactics play.
    first_standing: usize,
}

pub(super) struct Targets {
    by_side: Vec<Foes>,
    /// Those still in the running, in the choice being made.
    candidates: Vec<Id>,
    /// By both people's kinds and cover.
    appraisals: Memo<Matchup, Appraisal, FOR_A_THREAD>,
}

#[inline(always)]
fn is_open_to<G: Game>(fight: &Fight<G>, who: Id, foe: Id) -> bool {
    fight.is_standing(foe) && fight.is_known(foe) && G::may_oppose(fight, who, foe)
}

#[inline(always)]
pub(super) fn is_out_of_sight<G: Game>(fight: &Fight<G>, who: Id) -> bool {
    G::DUCKING_HIDES && G::has_ducked(fight, who)
}

fn lots(who: Id, c: &mut impl Chance) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(c.draw_lot(who))
}

/// One of `count` numbers, by someone's own lot.
pub(super) fn by_lot(who: Id, count: usize, c: &mut impl Chance) -> usize {
    if count < 2 {
        0
    } else {
        lots(who, c).random_range(0..count as u32) as usize
    }
}

impl Targets {
    pub fn new<G: Game>(fight: &Fight<G>) -> Self {
        let foes = |side: usize| {
            let all = fight
                .ids()
                .filter(|who| usize::from(fight.status[who.index()].side) != side)
                .collect();
            Foes {
                all,
                first_standing: 0,
            }
        };
        Self {
            by_side: (0..fight.sides.len()).map(foes).collect(),
            candidates: Vec::new(),
            appraisals: Memo::default(),
        }
    }

    #[inline]
    pub fn restart(&mut self) {
        self.by_side
            .iter_mut()
            .for_each(|foes| foes.first_standing = 0);
    }

    /// Someone's foes, from the first who stands.
    #[inline(always)]
    fn foes<'a, G: Game>(by_side: &'a mut [Foes], fight: &Fight<G>, who: Id) -> &'a [Id] {
        let foes = &mut by_side[usize::from(fight.status[who.index()].side)];
        while foes
            .all
            .get(foes.first_standing)
            .is_some_and(|&foe| !fight.is_standing(foe))
        {
            foes.first_standing += 1;
        }
        &foes.all[foes.first_standing..]
    }

    pub fn knows_of_a_foe<G: Game>(&mut self, fight: &Fight<G>, who: Id) -> bool {
        Self::foes(&mut self.by_side, fight, who)
            .iter()
            .any(|&foe| fight.is_standing(foe) && fight.is_known(foe))
    }

    #[inline(always)]
    pub fn pick<G: Game>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        way: Targeting,
        planner: &mut Planner<G>,
        c: &mut impl Chance,
    ) -> Option<Id> {
        let &first = Self::foes(&mut self.by_side, fight, who).first()?;
        if way == Targeting::First
            && is_open_to(fight, who, first)
            && !is_out_of_sight(fight, first)
        {
            return Some(first);
        }
        self.pick_among_all(fight, who, way, planner, c)
    }

    #[inline(never)]
    fn pick_among_all<G: Game>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        way: Targeting,
        planner: &mut Planner<G>,
        c: &mut impl Chance,
    ) -> Option<Id> {
        self.gather(fight, who);
        match way {
            _ if self.candidates.len() < 2 => {}
            Targeting::First => self.candidates.truncate(1),
            Targeting::Random => {}
            Targeting::Weakest => keep_highest(&mut self.candidates, |foe| -G::vigor(fight, foe)),
            Targeting::Best | Targeting::Dangerous => {
                self.shorten(fight, who, planner, c);
                self.keep_best(fight, who, way, planner);
            }
        }
        self.draw(who, c)
    }

    /// For someone who must close in: the nearest foe, and of several the one already fought, or the weakest.
    pub fn nearest<G: Game>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        c: &mut impl Chance,
    ) -> Option<Id> {
        self.gather(fight, who);
        let last = fight.status[who.index()].last_target;
        let reach = G::abreast(&fight.rules);
        let closeness = |foe| {
            (
                -fight.distance(who, foe).max(reach),
                Some(foe) == last,
                -G::vigor(fight, foe),
            )
        };
        keep_highest(&mut self.candidates, closeness);
        self.draw(who, c)
    }

    fn draw(&self, who: Id, c: &mut impl Chance) -> Option<Id> {
        self.candidates
            .get(by_lot(who, self.candidates.len(), c))
            .copied()
    }

    /// Those who can be attacked, and those who are out of sight only if there is nobody else.
    fn gather<G: Game>(&mut self, fight: &Fight<G>, who: Id) {
        let foes = Self::foes(&mut self.by_side, fight, who);
        let open = foes
            .iter()
            .copied()
            .filter(|&foe| is_open_to(fight, who, foe));
        let is_exposed = |&foe: &Id| {
            !is_out_of_sight(fight, foe) || fight.distance(who, foe) <= G::abreast(&fight.rules)
        };
        self.candidates.clear();
        self.candidates.extend(open.clone().filter(is_exposed));
        if self.candidates.is_empty() {
            self.candidates.extend(open);
        }
    }

    /// In a crowd of people who all differ, keeps the nearest, and of those the weakest.
    fn shorten<G: Game>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        planner: &Planner<G>,
        c: &mut impl Chance,
    ) {
        let kinds = planner.kinds();
        if self.candidates.len().min(kinds.count()) <= MOST_KINDS_WEIGHED {
            return;
        }
        let mut is_seen = vec![false; kinds.count()];
        let is_new =
            |foe: &&Id| !std::mem::replace(&mut is_seen[usize::from(kinds.of(**foe))], true);
        if self
            .candidates
            .iter()
            .filter(is_new)
            .nth(MOST_KINDS_WEIGHED)
            .is_none()
        {
            return;
        }
        let mut lots = lots(who, c);
        let placed = |&foe: &Id| {
            (
                fight.distance(who, foe),
                G::vigor(fight, foe),
                lots.next_u64(),
                foe,
            )
        };
        let mut order: Vec<_> = self.candidates.iter().map(placed).collect();
        let (nearest, ..) = order.select_nth_unstable(SHORTLIST);
        self.candidates = nearest.iter().map(|&(.., foe)| foe).collect();
    }

    fn keep_best<G: Game>(
        &mut self,
        fight: &Fight<G>,
        who: Id,
        way: Targeting,
        planner: &mut Planner<G>,
    ) {
        let own_kind = planner.kinds().of(who);
        let own_cover = G::cover_mood(fight, who);
        // A gang is listed together, so a foe is often just like the one before.
        let mut previous: Option<(Matchup, Appraisal)> = None;
        keep_highest(&mut self.candidates, |foe| {
            let matchup = Matchup {
                kinds: [own_kind, planner.kinds().of(foe)],
                moods: [own_cover, G::cover_mood(fight, foe)],
                distance: fight.distance(who, foe),
                guardian: None,
            };
            let appraisal = match previous {
                Some((before, appraisal)) if before == matchup => appraisal,
                _ => match self.appraisals.get(&matchup) {
                    Some(&known) => known,
                    None => *self.appraisals.keep(matchup, appraise(planner, matchup)),
                },
            };
            previous = Some((matchup, appraisal));
            let vigor = G::vigor(fight, foe).max(1);
            let rating = if way == Targeting::Best {
                appraisal.appeal / f64::from(vigor)
            } else {
                appraisal.danger
            };
            (rating, -vigor, -matchup.distance)
        });
    }
}

#[cold]
fn appraise<G: Game>(planner: &mut Planner<G>, matchup: Matchup) -> Appraisal {
    let Matchup {
        kinds: [_, their_kind],
        moods: [own_cover, their_cover],
        ..
    } = matchup;
    let ease = planner.threat(Matchup {
        moods: [0, their_cover],
        ..matchup
    });
    let threat = planner.threat(matchup.in_return(own_cover));
    let foe = planner.repertoire(their_kind);
    let danger = foe.phases_a_turn * f64::from(threat);
    Appraisal {
        danger,
        appeal: (danger + LEAST_DANGER) * f64::from(ease).powi(EASE) * f64::from(foe.vigor),
    }
}

/// Keeps all who tie for the highest rating.
#[inline]
fn keep_highest<R: PartialOrd>(candidates: &mut Vec<Id>, mut rate: impl FnMut(Id) -> R) {
    let mut highest = None;
    let mut kept = 0;
    for index in 0..candidates.len() {
        let rating = Some(rate(candidates[index]));
        if rating > highest {
            highest = rating;
            kept = 0;
        } else if rating < highest {
            continue;
        }
        candidates[kept] = candidates[index];
        kept += 1;
    }
    candidates.truncate(kept);
}
