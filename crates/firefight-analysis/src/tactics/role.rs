//! How each person is to be played.

use firefight_rules::{Attack, Fight, Game, Id, Refusal, Targeting};

/// The share of a side that must be out of the fight before its NPCs run, as a percentage.
const USUAL_MORALE: i32 = 50;
const NEVER_BREAKS: i32 = 100;
/// No repertoire has so many plans.
const FIXED_PLAN: u16 = u16::MAX;

/// What holds for everyone whose own tactics do not say.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// 100 is never to break.
    pub morale: i32,
    pub targeting: Option<Targeting>,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            morale: USUAL_MORALE,
            targeting: None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Role<G: Game> {
    /// The one attack of fixed tactics.
    pub fixed: Option<Attack<G>>,
    pub targeting: Targeting,
    pub morale: i32,
}

impl<G: Game> Role<G> {
    pub fn new(fight: &Fight<G>, who: Id, habits: Habits) -> Result<Self, Refusal> {
        let person = fight.person(who);
        let ordered = fight
            .ordered_attack(who)
            .map_err(|why| fight.in_tactics_of(who, why))?;
        let fixed = ordered.map(|attack| Attack {
            plan: Some(FIXED_PLAN),
            ..attack
        });
        let usual = if fixed.is_some() {
            Targeting::First
        } else {
            habits.targeting.unwrap_or_default()
        };
        let is_steadfast =
            fixed.is_some() || person.player || person.fearless || habits.morale >= NEVER_BREAKS;
        Ok(Self {
            fixed,
            targeting: person.tactics.target.unwrap_or(usual),
            morale: if is_steadfast {
                NEVER_BREAKS
            } else {
                person.tactics.morale.unwrap_or(habits.morale)
            },
        })
    }
}
