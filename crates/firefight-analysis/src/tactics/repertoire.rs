//! What one kind of person can do.

use firefight_rules::{Area, Attack, Fight, Game, Id, Stride};

/// Past this many phases of running, one charge is as poor as another.
pub(super) const FARTHEST_CHARGE: i32 = 4;

/// One attack that they can make.
pub(super) struct Plan<G: Game> {
    pub attack: Attack<G>,
    /// The far edge of each range band. In melee there are none.
    pub bands: Vec<i32>,
}

impl<G: Game> Plan<G> {
    pub fn is_melee(&self) -> bool {
        self.bands.is_empty()
    }

    /// It is a grenade, which can fall short.
    pub fn scatters(&self) -> bool {
        matches!(self.attack.area, Some(Area::Blast { fades: true, .. }))
    }

    pub fn reaches(&self, distance: i32) -> bool {
        self.bands.last().is_none_or(|&range| distance <= range)
    }

    /// Whether they differ only in aim or in the number of attacks.
    pub fn is_same_mode(&self, other: &Self) -> bool {
        let one = &self.attack;
        let other = &other.attack;
        one.weapon == other.weapon
            && one.rounds == other.rounds
            && one.area.is_some() == other.area.is_some()
    }
}

pub(super) struct Repertoire<G: Game> {
    pub plans: Vec<Plan<G>>,
    /// The distances at which anything changes for them.
    pub edges: Vec<i32>,
    /// When unhurt.
    pub stride: Stride,
    pub phases_a_turn: f64,
}

impl<G: Game> Repertoire<G> {
    /// It reads only their stat block, the rules and the scene.
    #[cold]
    pub fn of(fight: &Fight<G>, who: Id) -> Self {
        let plan = |options| {
            let mut attack = fight.plan(who, &options).ok()?;
            attack.actions = attack.actions.or(Some(G::repeats(fight, &attack).usual));
            Some(Plan {
                bands: G::bands(fight, &attack),
                attack,
            })
        };
        let mut plans: Vec<Plan<G>> = G::menu(fight, who, true)
            .into_iter()
            .filter_map(plan)
            .collect();
        for (number, plan) in (0..).zip(&mut plans) {
            plan.attack.plan = Some(number);
        }

        let reach = G::abreast(fight.rules());
        let stride = G::fresh_stride(fight.rules(), fight.block(who));
        let charges = (0..=FARTHEST_CHARGE).map(|phases| reach + stride.walk + phases * stride.run);
        let bands = plans.iter().flat_map(|plan| plan.bands.iter().copied());
        let mut edges: Vec<i32> = bands.chain(charges).chain([reach]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self {
            plans,
            edges,
            stride,
            phases_a_turn: G::phases_a_turn(fight.rules(), fight.block(who)),
        }
    }

    /// The farthest distance that is no different for them.
    #[inline]
    pub fn rounded(&self, distance: i32) -> i32 {
        let edge = self
            .edges
            .get(self.edges.partition_point(|&edge| edge < distance));
        edge.copied().unwrap_or(FAR_AWAY)
    }
}

/// Past any distance in a fight, and small enough to square.
const FAR_AWAY: i32 = 1 << 30;
