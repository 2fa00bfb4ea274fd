//! What one kind of person can do.

use std::sync::Arc;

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
    pub plans: Box<[Plan<G>]>,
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
        let mut plans: Box<[Plan<G>]> = G::menu(fight, who, true)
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

    #[inline]
    pub fn zone_at(&self, distance: i32) -> Zone {
        // Among so few, counting is quicker than a search.
        Zone(
            self.edges
                .iter()
                .map(|&edge| u32::from(edge < distance))
                .sum(),
        )
    }

    pub fn far_edge(&self, zone: Zone) -> i32 {
        self.edges.get(zone.0 as usize).copied().unwrap_or(FAR_AWAY)
    }
}

/// A repertoire in one thread's hands. Few of its plans are ever chosen, so an attack is copied
/// only when it is first to be aimed.
pub(super) struct Arsenal<G: Game> {
    pub repertoire: Arc<Repertoire<G>>,
    attacks: Vec<Option<Box<Attack<G>>>>,
}

impl<G: Game> Arsenal<G> {
    pub fn new(repertoire: Arc<Repertoire<G>>) -> Self {
        Self {
            attacks: vec![None; repertoire.plans.len()],
            repertoire,
        }
    }

    /// A plan's attack, ready for `who` to aim.
    #[inline]
    pub fn attack(&mut self, plan: u16, who: Id) -> &mut Attack<G> {
        let plan = usize::from(plan);
        let copy = || Box::new(self.repertoire.plans[plan].attack.clone());
        let attack = self.attacks[plan].get_or_insert_with(copy);
        attack.attacker = who;
        attack
    }
}

/// The distances between two of someone's edges, which are all the same to them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Zone(u32);

/// Past any distance in a fight, and small enough to square.
const FAR_AWAY: i32 = 1 << 30;
