//! All that a choice of attack depends on.

use firefight_dice::Packed;
use firefight_rules::{Fight, Fighter, Game, Id, Matchup};
use rustc_hash::FxHashSet;

use super::repertoire::Zone;

/// People with equal stat blocks and orders are of a kind, and share what is known of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind(pub u16);

impl Kind {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// How many different ones there are.
    pub fn count(kinds: impl Iterator<Item = Self>) -> usize {
        kinds.collect::<FxHashSet<_>>().len()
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
/// zone, it is the key of a ranking, and all that is read in making one.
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
    pub zone: Zone,
}

/// Two people as they are now, packed for looking up at any distance.
pub(super) struct Lookup<G: Game> {
    pub pair: Pair,
    pub key: RankingKey<G>,
}

impl<G: Game> Lookup<G> {
    #[inline(never)]
    pub fn now(fight: &Fight<G>, kinds: &[Kind], pair: Pair) -> Self {
        Self {
            pair,
            key: RankingKey {
                situation: Packed::new(Situation::now(fight, kinds, pair)),
                zone: Zone::default(),
            },
        }
    }
}

/// The little that a fresh situation is made from, and the zone.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ThreatKey<G: Game> {
    pub attacker_kind: Kind,
    pub target_kind: Kind,
    pub cover: G::Cover,
    pub zone: Zone,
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

    /// The two unhurt and unaided, with the target in this cover.
    pub fn fresh(fight: &Fight<G>, kinds: &[Kind], pair: Pair, cover: G::Cover) -> Self {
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
