//! Where attacks are tried out: two people and any guardian, alone in the fight's light and weather.
//!
//! What happens here follows from a [`Matchup`] and nothing else. So it is the same whichever fight or thread
//! asks, however far the fight has gone, and whoever else is in it.

use std::sync::Arc;

use firefight_dice::{Enumerator, Sampler};
use firefight_rules::{Area, Attack, Clock, Fight, Game, Id, Offset, Status};

use super::kinds::Kinds;
use super::memo::{FOR_A_THREAD, Memo};
use crate::odds::harms;

const ATTACKER: Id = Id(0);
const TARGET: Id = Id(1);
/// The weight of the next phase, which carries this one's recoil.
const FORESIGHT: f64 = 0.4;
pub(super) const FARTHEST_CHARGE: i32 = 4;

/// All that bears on one person's attack on another. The attacker comes first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Matchup {
    pub kinds: [u16; 2],
    pub moods: [u32; 2],
    pub distance: i32,
    /// The kind of a friend who helps the target to defend.
    pub guardian: Option<u16>,
}

impl Matchup {
    /// What the target, unhurt and unaided, could do in return to an attacker who has this cover.
    pub fn in_return(self, cover: u32) -> Self {
        let [attacker, target] = self.kinds;
        Self {
            kinds: [target, attacker],
            moods: [0, cover],
            distance: self.distance,
            guardian: None,
        }
    }
}

/// One attack that a kind of person can make.
pub(super) struct Plan<G: Game> {
    pub attack: Attack<G>,
    pub area: Option<Area>,
    /// The far edge of each range band. In melee there are none.
    pub bands: Vec<i32>,
}

impl<G: Game> Plan<G> {
    /// It is a grenade, which can fall short.
    pub fn scatters(&self) -> bool {
        matches!(self.area, Some(Area::Blast { fades: true, .. }))
    }
}

/// What a kind of person can do, when unhurt.
pub(super) struct Repertoire<G: Game> {
    pub plans: Vec<Plan<G>>,
    /// The distances at which anything changes for them.
    pub edges: Vec<i32>,
    pub walk: i32,
    pub run: i32,
    pub phases_a_turn: f64,
    pub vigor: i32,
}

/// What attacks are expected to do, where dropping someone is 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub to_target: f64,
    pub to_attacker: f64,
}

pub(super) struct Stage<G: Game> {
    kinds: Arc<Kinds<G>>,
    duel: Fight<G>,
    enumerator: Enumerator<f64>,
    dice: Sampler,
    rehearsed: Memo<(Matchup, u16), Worth, FOR_A_THREAD>,
}

impl<G: Game> Stage<G> {
    pub fn new(fight: &Fight<G>, kinds: Arc<Kinds<G>>) -> Self {
        let mut duel = Fight::new(String::new(), Arc::clone(&fight.rules), fight.scene.clone());
        duel.clock = Clock {
            turn: 2,
            beat: 1,
            ..Clock::default()
        };
        duel.sides = vec!["attacker".into(), "target".into()];
        if let Some(anyone) = fight.status.first() {
            let status = |side| Status {
                side,
                position: 0,
                standing: true,
                hidden: false,
                noticed: false,
                gone: false,
                wary: true,
                last_weapon: None,
                last_target: None,
                ..*anyone
            };
            duel.status = vec![status(0), status(1), status(1)];
        }
        duel.muster();
        let enumerator = Enumerator::ignoring_overkill();
        Self {
            kinds,
            duel,
            enumerator,
            dice: Sampler::new(0, 0),
            rehearsed: Memo::default(),
        }
    }

    pub fn reach(&self) -> i32 {
        G::abreast(&self.duel.rules)
    }

    fn set(
        &mut self,
        Matchup {
            kinds,
            moods,
            guardian,
            ..
        }: Matchup,
    ) {
        self.duel.cast.clear();
        self.duel.cast.extend(
            kinds
                .into_iter()
                .chain(guardian)
                .map(|kind| self.kinds.model(kind).clone()),
        );
        for (who, mood) in self.duel.ids().zip(moods.into_iter().chain([0])) {
            *self.duel.condition_mut(who) = G::in_mood(&self.duel, who, mood);
        }
    }

    #[cold]
    pub fn repertoire(&mut self, kind: u16) -> Repertoire<G> {
        self.set(Matchup {
            kinds: [kind; 2],
            moods: [0; 2],
            distance: 0,
            guardian: None,
        });
        let phases_a_turn = self.phases_a_turn();
        let duel = &self.duel;
        let plan = |options| {
            let mut attack = duel.plan(ATTACKER, &options).ok()?;
            attack.actions = attack.actions.or(Some(G::repeats(duel, &attack).1));
            Some(Plan {
                area: G::area(duel, &attack),
                bands: G::bands(duel, &attack),
                attack,
            })
        };
        let plans: Vec<Plan<G>> = G::menu(duel, ATTACKER, true)
            .into_iter()
            .filter_map(plan)
            .collect();
        let (walk, run) = G::stride(duel, ATTACKER);
        let charges = (0..=FARTHEST_CHARGE).map(|phases| self.reach() + walk + phases * run);
        let bands = plans.iter().flat_map(|plan| plan.bands.iter().copied());
        let mut edges: Vec<i32> = bands.chain(charges).chain([self.reach()]).collect();
        edges.sort_unstable();
        edges.dedup();
        Repertoire {
            plans,
            edges,
            walk,
            run,
            phases_a_turn,
            vigor: G::vigor(duel, ATTACKER),
        }
    }

    /// The same dice are tried for all, so that equals stay equal.
    fn phases_a_turn(&mut self) -> f64 {
        const TRIES: u32 = 32;
        let mut slots = Vec::new();
        self.dice.restart(0, 0);
        for _ in 0..TRIES {
            let Ok(total) = G::initiative(&self.duel, ATTACKER, &mut self.dice);
            G::slots(&self.duel, ATTACKER, total, &mut slots);
        }
        slots.len() as f64 / f64::from(TRIES)
    }

    /// What a phase of plan number `number` is worth, with an eye to the next. Nothing, if it is out of range.
    pub fn rehearse(&mut self, matchup: Matchup, number: u16, plan: &Plan<G>) -> Worth {
        let distance = match plan.bands.iter().find(|&&edge| edge >= matchup.distance) {
            None if plan.bands.is_empty() => 0,
            None => return Worth::default(),
            Some(_) if plan.scatters() => matchup.distance,
            Some(&edge) => edge,
        };
        let key = (
            Matchup {
                distance,
                ..matchup
            },
            number,
        );
        if let Some(&worth) = self.rehearsed.get(&key) {
            return worth;
        }
        // What a grenade would do to its thrower stands for all who are near them.
        let caught = [
            (TARGET, Offset::default()),
            (
                ATTACKER,
                Offset {
                    along: -distance,
                    across: 0,
                },
            ),
        ];
        let (targets, offsets) = caught
            .into_iter()
            .take(1 + usize::from(plan.scatters()))
            .unzip();
        let attack = Attack {
            attacker: ATTACKER,
            targets,
            offsets,
            distance: Some(distance),
            ..plan.attack.clone()
        };
        self.set(matchup);
        let worth = self.two_phases(&attack);
        *self.rehearsed.keep(key, worth)
    }

    /// It is worth nothing if any attack of the first phase could do nothing.
    fn two_phases(&mut self, attack: &Attack<G>) -> Worth {
        let mut total = Worth::default();
        let mut by_mood: Vec<(u32, Worth)> = Vec::new();
        for (phase, weight) in [1.0 - FORESIGHT, FORESIGHT].into_iter().enumerate() {
            for repeat in 0..attack.actions.unwrap_or(1) {
                // Ammunition is weighed when the choice is made, not here.
                if G::feasible(&self.duel, attack).is_err() && !G::is_dry(&self.duel, attack) {
                    if phase == 0 && repeat == 0 {
                        return Worth::default();
                    }
                    break;
                }
                let mood = G::repeat_mood(&self.duel, attack);
                let known = by_mood.iter().find(|(seen, _)| *seen == mood);
                let worth = known
                    .map(|&(_, worth)| worth)
                    .unwrap_or_else(|| self.one_attack(attack));
                if phase == 0 && worth.to_target <= 0.0 {
                    return Worth::default();
                }
                by_mood.push((mood, worth));
                total.to_target += weight * worth.to_target;
                total.to_attacker += weight * worth.to_attacker;
                G::spend(&mut self.duel, attack, &mut self.dice);
            }
            G::end_phase(&mut self.duel, ATTACKER, &mut self.dice);
            let Ok(_) = G::begin_phase(&mut self.duel, ATTACKER, &mut self.dice);
        }
        total
    }

    fn one_attack(&mut self, attack: &Attack<G>) -> Worth {
        let mut expected = |who: Id| {
            let outcomes = harms(&self.duel, attack, who, &mut self.enumerator);
            outcomes
                .iter()
                .map(|&(harm, chance)| chance * G::worth(&self.duel, who, harm))
                .sum()
        };
        let may_backfire = G::HURTS_ATTACKER || attack.targets.contains(&ATTACKER);
        Worth {
            to_target: expected(TARGET),
            to_attacker: if may_backfire {
                expected(ATTACKER)
            } else {
                0.0
            },
        }
    }
}
