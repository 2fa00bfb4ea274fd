//! All that changes about one person, and what a blow does to it.

use serde::{Deserialize, Serialize};

use super::damage::{DamageLevel, Track, Wound};
use super::rules::Rules;
use super::scene::Scene;
use super::sheet::Sheet;
use super::{Fight, ShadowrunHouse};
use crate::ammo::Spent;
use crate::limits::{self, RATING, WOUNDS};
use crate::notation::{is_default, words, yes_or_no};
use crate::weapons_used::WeaponsUsed;
use crate::{Block, Combatant, Defect, Health, Id, Refusal, Verdict, names};

words! { Defense "defense" { Dodge "dodge", Parry "parry", Spell "spell", None "none" } }
words! { Pace "pace" { Still "still", Walking "walking", Running "running" } }

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    #[default]
    None,
    Partial,
    /// Behind one of the scene's barriers. In an attack, wholly behind it.
    Behind(u8),
}

impl Cover {
    pub(super) fn find(scene: &Scene, name: &str) -> Result<Self, Refusal> {
        let barriers = scene.barrier.iter().map(|barrier| barrier.name.as_str());
        Ok(
            match names::find(
                "cover",
                name,
                ["none", "partial"].into_iter().chain(barriers),
            )? {
                0 => Self::None,
                1 => Self::Partial,
                index => Self::Behind(index as u8 - 2),
            },
        )
    }
}

/// What someone has done in their latest phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// Simple actions. A Complex one takes them all.
    pub actions: u8,
    pub attacks: u8,
    pub declared: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons_used: WeaponsUsed,
    pub further_targets: u8,
    pub fired: bool,
    pub pace: Pace,
    pub moved: u16,
    pub target: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    pub physical: i32,
    pub stun: i32,
    pub recoil: i32,
    pub karma: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub sustained: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Cover,
    /// Nothing of them shows from behind their barrier.
    #[serde(skip_serializing_if = "is_default")]
    pub ducked: bool,
    /// The standing order, from the tactics.
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<Defense>,
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Phase,
    /// The last turn in which they ran.
    #[serde(skip_serializing_if = "is_default")]
    pub ran: i32,
    /// Dodge, parry and spell defense dice spent, and the number of the countdown that they were spent on.
    #[serde(skip_serializing_if = "is_default")]
    pub defense_spent: ([u8; 3], u32),
    /// Successes against surprise, and the turn in which they count.
    #[serde(skip_serializing_if = "is_default")]
    pub alert: (u8, i32),
    /// Whom they are in melee with.
    #[serde(skip_serializing_if = "is_default")]
    pub foe: Option<Id>,
    /// How many have them as their `foe`.
    #[serde(skip_serializing_if = "is_default")]
    pub pressed_by: u16,
    /// The weapon that is half reloaded.
    #[serde(skip_serializing_if = "is_default")]
    pub clip_out: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub stabilised: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub treated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
}

impl Condition {
    pub(super) fn new(fight: &Fight, who: &Combatant<ShadowrunHouse>) -> Result<Self, Defect> {
        let (sheet, rules) = (&who.block.sheet, &fight.rules);
        let cover = sheet
            .cover
            .as_deref()
            .map(|name| Cover::find(&fight.scene, name));
        let defense = who.person.tactics.defense.as_deref().map(str::parse);
        let mut condition = Self {
            karma: (sheet.karma_pool(rules, who.person.player) - sheet.karma_spent).max(0),
            ducked: sheet.ducked,
            recoil: sheet.recoil,
            aim: sheet.aim as u8,
            sustained: sheet.sustained as u8,
            stabilised: sheet.wounds.stabilised,
            prone: sheet.prone,
            cover: cover
                .transpose()
                .map_err(|why| Defect::new("cover", why))?
                .unwrap_or_default(),
            defense: defense
                .transpose()
                .map_err(|why: Refusal| Defect::new("tactics.defense", why))?,
            treated: sheet.wounds.treated,
            spent: Spent::new(
                sheet
                    .weapons
                    .iter()
                    .map(|weapon| (weapon.ammo, weapon.loaded)),
            ),
            ..Self::default()
        };
        (condition.physical, condition.stun) =
            condition.filled(rules, sheet.wounds.physical, sheet.wounds.stun);
        if condition.ducked && !matches!(condition.cover, Cover::Behind(_)) {
            return Err(Defect::new(
                "ducked",
                "there is nothing to duck behind: give a barrier as the `cover`",
            ));
        }
        Ok(condition)
    }

    /// The cover that an attack meets unless the attacker chooses another: it goes for what shows.
    #[inline]
    pub(super) fn cover_shown(&self) -> Cover {
        if matches!(self.cover, Cover::Behind(_)) && !self.ducked {
            Cover::Partial
        } else {
            self.cover
        }
    }

    pub(super) fn stand_down(&mut self) {
        let Self {
            physical,
            stun,
            karma,
            sustained,
            defense,
            stabilised,
            treated,
            spent,
            ..
        } = *self;
        *self = Self {
            physical,
            stun,
            karma,
            sustained,
            defense,
            stabilised,
            treated,
            spent,
            ..Self::default()
        };
    }

    pub(super) fn restate(&mut self, fresh: &Self, ammo: bool, defense: bool) {
        if ammo {
            (self.spent, self.clip_out) = (fresh.spent, None);
        }
        if defense {
            self.defense = fresh.defense;
        }
    }

    /// Both tracks after more boxes. Stun spills into Physical.
    #[inline]
    fn filled(&self, rules: &Rules, physical: i32, stun: i32) -> (i32, i32) {
        let stun = self.stun + stun;
        (
            (self.physical + physical + (stun - rules.wounds.track).max(0)).min(WOUNDS),
            stun.min(rules.wounds.track),
        )
    }

    #[inline]
    pub fn worse_track(&self) -> i32 {
        self.physical.max(self.stun)
    }

    #[inline]
    pub fn injury(&self, rules: &Rules) -> i32 {
        rules.injury_at(self.worse_track())
    }

    #[inline]
    pub(super) fn dice_spent(&self, beat: u32) -> [u8; 3] {
        std::hint::select_unpredictable(self.defense_spent.1 == beat, self.defense_spent.0, [0; 3])
    }
}

/// What one attack does to one person, and what it costs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    pub hit: bool,
    pub worst: DamageLevel,
    pub physical: u16,
    pub stun: u16,
    pub defense_dice: [u8; 3],
}

impl Harm {
    #[inline]
    pub(super) fn of(rules: &Rules, wound: Wound, hit: bool) -> Self {
        let boxes = rules.boxes(wound.level) as u16;
        let (physical, stun) = if wound.track == Track::Stun {
            (0, boxes)
        } else {
            (boxes, 0)
        };
        Self {
            hit,
            worst: wound.level,
            physical,
            stun,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            hit: self.hit || other.hit,
            worst: self.worst.max(other.worst),
            physical: self.physical.saturating_add(other.physical),
            stun: self.stun.saturating_add(other.stun),

            defense_dice: std::array::from_fn(|pool| {
                self.defense_dice[pool].saturating_add(other.defense_dice[pool])
            }),
        }
    }
}

#[inline(always)]
pub(super) fn suffer(fight: &mut Fight, who: Id, harm: Harm) -> bool {
    let (rules, beat, condition) = (
        &*fight.rules,
        fight.clock.beat,
        &mut fight.status[who.index()].condition,
    );
    let spent = condition.dice_spent(beat);
    condition.defense_spent = (
        std::array::from_fn(|pool| spent[pool].saturating_add(harm.defense_dice[pool])),
        beat,
    );

    let before = condition.physical;
    (condition.physical, condition.stun) =
        condition.filled(rules, harm.physical.into(), harm.stun.into());
    // A fresh wound can be treated afresh.
    condition.treated &= condition.physical == before;
    condition.stabilised &= condition.physical == before;
    condition.worse_track() >= rules.wounds.track
}

pub(super) fn verdict(fight: &Fight, who: Id, harm: Harm) -> Verdict {
    let (physical, stun) =
        fight
            .condition(who)
            .filled(&fight.rules, harm.physical.into(), harm.stun.into());
    Verdict {
        hit: harm.hit,
        damage: harm.worst as i32,
        down: physical.max(stun) >= fight.rules.wounds.track,
        effects: 0,
    }
}

#[inline]
pub(super) fn health(fight: &Fight, who: Id) -> Health {
    let (condition, rules) = (fight.condition(who), &fight.rules);
    let (boxes, dead) = (
        condition.worse_track(),
        condition.physical > rules.wounds.track + fight.sheet(who).body,
    );
    Health::worst([
        boxes > 0,
        boxes >= rules.boxes(DamageLevel::Serious),
        boxes >= rules.wounds.track,
        dead,
    ])
}

pub(super) const KEYS: &[&str] = &[
    "physical",
    "stun",
    "recoil",
    "karma",
    "karma_pool",
    "ammo",
    "cover",
    "prone",
    "aim",
    "sustained",
    "defense",
];

pub(super) fn adjust(
    fight: &mut Fight,
    who: Id,
    key: &str,
    weapon: usize,
    value: &str,
) -> Result<(), Refusal> {
    let before = *fight.condition(who);
    let mut condition = before;
    let rating = |now: i32| limits::adjusted(now, value, 0, RATING);
    let pool = fight
        .sheet(who)
        .karma_pool(&fight.rules, fight.is_player(who));
    match key {
        "physical" => condition.physical = limits::adjusted(before.physical, value, 0, WOUNDS)?,
        "stun" if value.starts_with('+') => {
            (condition.physical, condition.stun) = before.filled(&fight.rules, 0, rating(0)?);
        }
        "stun" => {
            condition.stun = limits::adjusted(before.stun, value, 0, fight.rules.wounds.track)?
        }
        "recoil" => condition.recoil = rating(before.recoil)?,
        "karma" => {
            condition.karma = rating(before.karma)?;
            if condition.karma > pool {
                set_karma_pool(fight, who, condition.karma)?;
            }
        }
        "karma_pool" => {
            set_karma_pool(fight, who, rating(pool)?)?;
            condition.karma = (before.karma + rating(pool)? - pool).max(0);
        }
        "aim" => condition.aim = rating(before.aim.into())? as u8,
        "sustained" => condition.sustained = rating(before.sustained.into())? as u8,
        "prone" => condition.prone = yes_or_no(value)?,
        "cover" => (condition.cover, condition.ducked) = (Cover::find(&fight.scene, value)?, false),
        "defense" => condition.defense = (value != "auto").then(|| value.parse()).transpose()?,
        _ => {
            condition
                .spent
                .set(weapon, fight.kit(who).arms[weapon].ammo, value)?;
            condition.clip_out = None;
        }
    }
    // A worse wound can be treated afresh, and one that is no longer Deadly is not stabilised.
    let is_worse = condition.physical > before.physical;
    condition.treated &= !is_worse && condition.physical > 0;
    condition.stabilised &= !is_worse && condition.physical >= fight.rules.wounds.track;
    *fight.condition_mut(who) = condition;
    Ok(())
}

fn set_karma_pool(fight: &mut Fight, who: Id, pool: i32) -> Result<(), Refusal> {
    let sheet = Sheet {
        karma: Some(pool),
        ..fight.sheet(who).clone()
    };
    fight.cast[who.index()].block = Block::new(&*fight.rules, sheet)?;
    Ok(())
}
