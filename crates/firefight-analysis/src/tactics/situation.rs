//! All that a choice of attack depends on.

use firefight_dice::Packed;
use firefight_rules::{Fight, Fighter, Game, Id, Matchup};

/// People with equal stat blocks and orders are of a kind, and share what is known of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind(pub u16);

impl Kind {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// An attacker and their target.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub attacker: Id,
    pub target: Id,
}

impl Pair {
    pub fn reversed(self) -> Self {
        Self {
            attacker: self.target,
            target: self.attacker,
        }
    }
}

/// A [`Matchup`] with kinds in place of stat blocks, and with how hurt the two are. With the
/// distance, it is the key of a ranking, and all that is read in making one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Situation<G: Game> {
    pub attacker_kind: Kind,
    pub target_kind: Kind,
    pub attacker: G::AttackerFacts,
    pub target: G::TargetFacts,
    pub attacker_frailty: G::Frailty,
    pub target_frailty: G::Frailty,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RankingKey<G: Game> {
    pub situation: Packed<Situation<G>>,
    pub distance: i32,
}

/// A situation, packed for looking up, and where to read it again if it is not found.
pub(super) struct Lookup<G: Game> {
    pub pair: Pair,
    pub key: RankingKey<G>,
    /// If given, the two are taken as unhurt and unaided, with the target in this cover.
    fresh_in: Option<G::Cover>,
}

impl<G: Game> Lookup<G> {
    #[inline(never)]
    pub fn now(fight: &Fight<G>, kinds: &[Kind], pair: Pair) -> Self {
        let situation = Packed::new(Situation::now(fight, kinds, pair));
        Self {
            pair,
            key: RankingKey {
                situation,
                distance: 0,
            },
            fresh_in: None,
        }
    }

    pub fn fresh(fight: &Fight<G>, kinds: &[Kind], pair: Pair, cover: G::Cover) -> Self {
        let situation = Packed::new(Situation::fresh(fight, kinds, pair, cover));
        Self {
            pair,
            key: RankingKey {
                situation,
                distance: 0,
            },
            fresh_in: Some(cover),
        }
    }

    pub fn situation(&self, fight: &Fight<G>, kinds: &[Kind]) -> Situation<G> {
        match self.fresh_in {
            Some(cover) => Situation::fresh(fight, kinds, self.pair, cover),
            None => Situation::now(fight, kinds, self.pair),
        }
    }
}

impl<G: Game> Situation<G> {
    /// The two as they are now.
    #[inline(always)]
    pub fn now(fight: &Fight<G>, kinds: &[Kind], pair: Pair) -> Self {
        let Pair { attacker, target } = pair;
        let guardian = G::guardian(fight, attacker, target, None);
        Self {
            attacker_kind: kinds[attacker.index()],
            target_kind: kinds[target.index()],
            attacker: G::attacker_facts(fight, attacker, target),
            target: G::when_showing(G::target_facts(fight, attacker, target, guardian)),
            attacker_frailty: G::frailty(fight, attacker),
            target_frailty: G::frailty(fight, target),
        }
    }

    #[inline(always)]
    fn fresh(fight: &Fight<G>, kinds: &[Kind], pair: Pair, cover: G::Cover) -> Self {
        let Pair { attacker, target } = pair;
        Self {
            attacker_kind: kinds[attacker.index()],
            target_kind: kinds[target.index()],
            attacker: G::fresh_attacker(),
            target: G::fresh_target(fight.kit(target), cover),
            attacker_frailty: G::fresh_frailty(fight.block(attacker)),
            target_frailty: G::fresh_frailty(fight.block(target)),
        }
    }

    /// `pair` gives only the stat blocks, which are those of its kinds.
    pub fn matchup<'a>(&self, fight: &'a Fight<G>, pair: Pair, distance: i32) -> Matchup<'a, G> {
        Matchup {
            rules: fight.rules(),
            attacker: Fighter::new(fight.block(pair.attacker), self.attacker),
            target: Fighter::new(fight.block(pair.target), self.target),
            distance,
        }
    }
}
