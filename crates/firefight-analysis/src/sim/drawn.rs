//! In a small fight the same shot comes up millions of times. Its exact odds are worked out once,
//! by the rules themselves, and each time after that it is a single draw.

use std::convert::Infallible;

use firefight_dice::{
    AliasTable, AliasTables, Enumerator, Notes, Packed, Recorder, Replay, Sampler, Silent, Working,
};
use firefight_rules::{
    Attack, Characters, Declared, DefenseCost, Event, Game, Matchup, Outcome, Resolution, Resolver,
    Rolled,
};

use crate::memo::{FOR_A_THREAD, Memo};
use crate::tactics::Kind;

/// Among more kinds of people than this, a shot comes up too seldom to repay its odds.
const FEW_KINDS: usize = 16;

pub(super) fn shots_repeat(kinds: &[Kind]) -> bool {
    Kind::count(kinds.iter().copied()) <= FEW_KINDS
}

/// All that a shot is made from: a [`Matchup`] with kinds in place of stat blocks, and one of the
/// attacker's plans.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Makings<G: Game> {
    plan: u16,
    attacker_kind: Kind,
    target_kind: Kind,
    distance: i32,
    attacker: G::AttackerFacts,
    target: G::TargetFacts,
}

#[derive(Clone, Copy)]
struct Odds<G: Game> {
    table: AliasTable,
    defense_cost: DefenseCost<G::Harm>,
}

/// What one thread has worked out.
pub(super) struct ShotOdds<G: Game> {
    tables: AliasTables<G::Shot<Silent>, Outcome<G::Harm>>,
    /// It saves making the shot. One with too many outcomes has no odds.
    by_makings: Memo<Packed<Makings<G>>, Option<Odds<G>>, FOR_A_THREAD>,
    enumerator: Enumerator<f64>,
}

impl<G: Game> Default for ShotOdds<G> {
    fn default() -> Self {
        Self {
            tables: AliasTables::default(),
            by_makings: Memo::default(),
            enumerator: Enumerator::default(),
        }
    }
}

pub(super) struct Drawn<'a, G: Game> {
    pub odds: ShotOdds<G>,
    /// Each person's, if shots repeat.
    pub kinds: Option<&'a [Kind]>,
}

impl<G: Game> Drawn<'_, G> {
    /// Between fights, it forgets all if it has too much.
    pub fn keep_within_bounds(&mut self) {
        if self.odds.tables.is_full() {
            self.odds = ShotOdds::default();
        }
    }
}

impl<G: Game> Resolver<G, Sampler> for Drawn<'_, G> {
    #[inline(always)]
    fn resolve<'a>(
        &mut self,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
        characters: Characters,
        sampler: &mut Sampler,
    ) -> Result<Resolution<G::Harm>, Infallible> {
        let (Some(kinds), Some(plan)) = (self.kinds, attack.plan) else {
            return roll(read_fight, attack, sampler);
        };
        let matchup = read_fight();
        let makings = Packed::new(Makings {
            plan,
            attacker_kind: kinds[characters.attacker.id.index()],
            target_kind: kinds[characters.target.id.index()],
            distance: matchup.distance,
            attacker: matchup.attacker.now,
            target: matchup.target.now,
        });
        let odds = match self.odds.by_makings.get(&makings) {
            Some(&odds) => odds,
            None => self.odds.learn(makings, &read_fight, attack),
        };
        let Some(Odds {
            table,
            defense_cost,
        }) = odds
        else {
            return roll(read_fight, attack, sampler);
        };
        Ok(Resolution {
            outcome: self.odds.tables.draw_from(table, sampler.bits()),
            defense_cost,
        })
    }
}

impl<G: Game> ShotOdds<G> {
    #[cold]
    #[inline(never)]
    fn learn<'a>(
        &mut self,
        makings: Packed<Makings<G>>,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
    ) -> Option<Odds<G>> {
        let matchup = read_fight();
        let Ok(Declared { shot, defense_cost }) = G::shot(
            &matchup,
            attack,
            Characters::default(),
            &mut self.enumerator,
        );
        let odds = G::has_few_outcomes(&shot).then(|| Odds {
            table: self.tables.table(&shot, |shot| {
                odds_of::<G, _>(matchup.rules, shot, &mut self.enumerator)
            }),
            defense_cost,
        });
        *self.by_makings.keep(makings, odds)
    }
}

#[inline(never)]
fn roll<'a, G: Game>(
    read_fight: impl Fn() -> Matchup<'a, G>,
    attack: &Attack<G>,
    sampler: &mut Sampler,
) -> Result<Resolution<G::Harm>, Infallible> {
    Rolled.resolve(read_fight, attack, Characters::default(), sampler)
}

fn odds_of<G: Game, W: Working>(
    rules: &G::Rules,
    shot: &G::Shot<W>,
    enumerator: &mut Enumerator<f64, W>,
) -> Vec<(Outcome<G::Harm>, f64)> {
    enumerator.joint_outcomes(|source| G::roll_shot(rules, shot, Characters::default(), source))
}

/// For a replay: draws as [`Drawn`] does, and then rolls real dice until they give that outcome.
pub(super) struct Reenacted {
    pub shots_repeat: bool,
}

type ReplayRecorder<G> = Recorder<Replay, Event<G>>;

impl<G: Game> Resolver<G, ReplayRecorder<G>> for Reenacted {
    fn resolve<'a>(
        &mut self,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
        characters: Characters,
        recorder: &mut ReplayRecorder<G>,
    ) -> Result<Resolution<G::Harm>, Infallible> {
        let matchup = &read_fight();
        let rules = matchup.rules;
        let Declared { shot, defense_cost } = G::shot(matchup, attack, characters, recorder)?;
        if !(self.shots_repeat && G::has_few_outcomes(&shot)) {
            return Ok(Resolution {
                outcome: G::roll_shot(rules, &shot, characters, recorder)?,
                defense_cost,
            });
        }
        let odds = odds_of::<G, Notes>(rules, &shot, &mut Enumerator::default());
        let outcome = firefight_dice::draw_once(&odds, recorder.roller.results.bits());
        let mut trial = Recorder::new(recorder.roller.spare_dice());
        while G::roll_shot(rules, &shot, characters, &mut trial)? != outcome {
            trial.records.clear();
        }
        recorder.records.append(&mut trial.records);
        Ok(Resolution {
            outcome,
            defense_cost,
        })
    }
}
