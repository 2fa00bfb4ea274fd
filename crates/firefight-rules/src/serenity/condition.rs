//! All that changes about one person, and what a blow does to it.

use serde::{Deserialize, Serialize};

use super::body::{DAZED, LAMED, STUNNED, SUPPRESSED};
use super::rules::{Rules, row};

use super::{Fight, SerenityHouse};
use crate::ammo::Spent;
use crate::limits::{self, RATING, WOUNDS};
use crate::notation::{is_default, words, yes_or_no};
use crate::weapons_used::WeaponsUsed;
use crate::{Combatant, Defect, Health, Id, Refusal, Verdict, names};

words! { Defense "defense" { Innate "innate", Dodge "dodge", Block "block", Unaware "unaware" } }
words! { Pace "pace" { Still "still", Hustling "hustling", Running "running" } }
words! { AllOut "all-out action" { No "no", Attack "attack", Defense "defense" } }

/// What someone has done in their latest turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Actions declared, not counting `carried`.
    pub declared: u8,
    pub actions: u8,
    /// A defense from before this turn, which counts as one of its actions.
    pub carried: u8,
    pub attacks: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons_used: WeaponsUsed,
    pub bursts: u8,
    /// A roll has been made at the declared penalty, so no more can be declared.
    pub rolled: bool,
    /// Autofire or spray, which must be the only attack.
    pub automatic: bool,
    pub aimed: bool,
    pub guarded: bool,
    pub all_out: AllOut,
    pub pace: Pace,
    pub moved: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    /// Life Points lost.
    pub wounds: i32,
    pub plot_points: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: u32,
    /// Turns still to lose.
    #[serde(skip_serializing_if = "is_default")]
    pub stunned: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    /// A row of `steps.cover`.
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub ducked: bool,
    /// The standing order, from the tactics.
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<Defense>,
    /// A dodge or block, and the turn that it covers.
    #[serde(skip_serializing_if = "is_default")]
    pub guard: (Defense, i32),
    /// Defenses that will count against the next turn.
    #[serde(skip_serializing_if = "is_default")]
    pub owed: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Turn,
    /// Turns spent dying.
    #[serde(skip_serializing_if = "is_default")]
    pub dying: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub stabilised: bool,
    /// Stable because it was bare hands that dropped them.
    #[serde(skip_serializing_if = "is_default")]
    pub knocked_out: bool,
    /// Hours of rest toward the next Life Point.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: u8,
    /// One bit for each location that has been wounded.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
}

fn effects_named<'a>(rules: &Rules, names: impl Iterator<Item = &'a str>) -> Result<u32, Refusal> {
    let mut names = names.filter(|name| !name.eq_ignore_ascii_case("none"));
    names.try_fold(0, |effects, name| {
        Ok(effects | 1 << names::find("effect", name, &rules.body.effects)?)
    })
}

impl Condition {
    pub(super) fn new(fight: &Fight, who: &Combatant<SerenityHouse>) -> Result<Self, Defect> {
        let (sheet, rules) = (&who.block.sheet, &fight.rules);
        let cover = sheet
            .cover
            .as_deref()
            .map(|name| row("cover", &rules.steps.cover, name));
        let defense = who.person.tactics.defense.as_deref().map(str::parse);
        let plot_points = sheet.plot_points.unwrap_or(if who.person.player {
            rules.life.plot_points
        } else {
            0
        });
        let effects = effects_named(rules, sheet.effects.iter().map(String::as_str))
            .map_err(|why| Defect::new("effects", why))?;
        if sheet.ducked && cover.is_none() {
            return Err(Defect::new(
                "ducked",
                "there is nothing to duck behind: give a `cover`",
            ));
        }
        Ok(Self {
            wounds: sheet.wounds,
            marks: rules.marks(&sheet.wounded_in),
            rested: sheet.hours_rested as u8,
            ducked: sheet.ducked,
            aim: sheet.aim as u8,
            plot_points: limits::check(plot_points.into(), 0, rules.life.most_plot_points)
                .map_err(|why| Defect::new("plot_points", why))?,
            effects: effects & !STUNNED,
            stunned: u8::from(effects & STUNNED != 0).max(sheet.stunned as u8),
            prone: sheet.prone,
            stabilised: sheet.stabilised,
            cover: cover
                .transpose()
                .map_err(|why| Defect::new("cover", why))?
                .flatten()
                .map(|row| row as u8),
            defense: defense
                .transpose()
                .map_err(|why: Refusal| Defect::new("tactics.defense", why))?,
            spent: Spent::new(
                sheet
                    .weapons
                    .iter()
                    .map(|weapon| (weapon.ammo, weapon.loaded)),
            ),
            ..Self::default()
        })
    }

    pub(super) fn stand_down(&mut self) {
        let blank = Self::default();
        let Self {
            stunned,
            aim,
            prone,
            cover,
            ducked,
            guard,
            owed,
            turn,
            ..
        } = blank;
        let effects = self.effects & !(DAZED | SUPPRESSED);
        *self = Self {
            effects,
            stunned,
            aim,
            prone,
            cover,
            ducked,
            guard,
            owed,
            turn,
            ..*self
        };
    }

    /// The row of cover that an attack meets.
    #[inline]
    pub(super) fn cover_shown(&self, rules: &Rules) -> Option<u8> {
        self.cover.map(|row| {
            if self.ducked {
                rules.ducked_behind(row)
            } else {
                row
            }
        })
    }

    pub(super) fn restate(&mut self, fresh: &Self, ammo: bool, defense: bool) {
        if ammo {
            self.spent = fresh.spent;
        }
        if defense {
            self.defense = fresh.defense;
        }
    }

    #[inline]
    pub fn has(&self, effects: u32) -> bool {
        self.effects & effects != 0
    }

    #[inline]
    pub fn is_prone(&self) -> bool {
        self.prone | self.has(LAMED)
    }
}

/// What one attack does to one person, and what it costs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    pub loss: i32,
    pub effects: u32,
    pub hit: bool,
    pub stunned: u8,
    /// It is by bare hands, which never kill.
    pub bare_handed: bool,
    /// A dodge or block newly taken.
    pub guard: Defense,
}

impl Harm {
    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            loss: self.loss.saturating_add(other.loss),
            effects: self.effects | other.effects,
            hit: self.hit | other.hit,
            stunned: self.stunned.max(other.stunned),
            bare_handed: self.bare_handed | other.bare_handed,
            guard: self.guard.max(other.guard),
        }
    }
}

#[inline(always)]
pub(super) fn suffer(fight: &mut Fight, who: Id, harm: Harm) -> bool {
    let (life, turn) = (fight.kit(who).life, fight.clock.turn);
    let most = if harm.bare_handed {
        life * fight.rules.life.dead_factor - 1
    } else {
        WOUNDS
    };
    let condition = fight.condition_mut(who);
    let before = condition.wounds;
    condition.wounds = before.saturating_add(harm.loss).min(most).max(before);
    condition.effects |= harm.effects & !STUNNED;
    condition.stunned = condition
        .stunned
        .max(harm.stunned)
        .max(u8::from(harm.effects & STUNNED != 0));
    if !harm.bare_handed {
        condition.stabilised &= harm.loss == 0;
        condition.knocked_out &= harm.loss == 0;
    } else if before < life && condition.wounds >= life {
        condition.stabilised = true;
        condition.knocked_out = true;
    }
    if harm.guard != Defense::Innate {
        condition.guard = (harm.guard, turn);
        condition.owed = condition.owed.saturating_add(1);
    }
    condition.wounds >= life
}

pub(super) fn verdict(fight: &Fight, who: Id, harm: Harm) -> Verdict {
    let down = harm.loss >= fight.kit(who).life - fight.condition(who).wounds;
    Verdict {
        hit: harm.hit,
        damage: harm.loss,
        down,
        effects: harm.effects,
    }
}

#[inline]
pub(super) fn health(fight: &Fight, who: Id) -> Health {
    let (kit, wounds) = (fight.kit(who), fight.condition(who).wounds);
    Health::worst([
        wounds > 0,
        wounds >= kit.wounded_at,
        wounds >= kit.life,
        is_dead(fight, who),
    ])
}

#[inline]
pub(super) fn is_dead(fight: &Fight, who: Id) -> bool {
    fight.condition(who).wounds >= fight.kit(who).life * fight.rules.life.dead_factor
}

pub(super) const KEYS: &[&str] = &[
    "wounds",
    "life",
    "plot_points",
    "ammo",
    "cover",
    "prone",
    "aim",
    "stunned",
    "effects",
    "defense",
];

pub(super) fn adjust(
    fight: &mut Fight,
    who: Id,
    key: &str,
    weapon: usize,
    value: &str,
) -> Result<(), Refusal> {
    let (mut condition, rules, kit) = (*fight.condition(who), &*fight.rules, fight.kit(who));
    match key {
        "wounds" => condition.wounds = limits::adjusted(condition.wounds, value, 0, WOUNDS)?,
        "life" => {
            let left = limits::adjusted(
                kit.life - condition.wounds,
                value,
                kit.life - WOUNDS,
                kit.life + WOUNDS,
            )?;
            // Healing stops at full Life Points, but a figure past them is a slip.
            let left = if value.starts_with('+') {
                left.min(kit.life)
            } else {
                left
            };
            condition.wounds = kit.life - limits::check(left.into(), kit.life - WOUNDS, kit.life)?;
        }
        "plot_points" => {
            condition.plot_points =
                limits::adjusted(condition.plot_points, value, 0, rules.life.most_plot_points)?;
        }
        "aim" => condition.aim = limits::adjusted(condition.aim.into(), value, 0, RATING)? as u8,
        "stunned" => {
            condition.stunned = limits::adjusted(condition.stunned.into(), value, 0, RATING)? as u8
        }
        "prone" => condition.prone = yes_or_no(value)?,
        "cover" => {
            condition.cover = row("cover", &rules.steps.cover, value)?.map(|row| row as u8);
            condition.ducked = false;
        }
        "defense" => condition.defense = (value != "auto").then(|| value.parse()).transpose()?,
        "effects" => {
            let effects = effects_named(
                rules,
                value.split([',', ' ']).filter(|name| !name.is_empty()),
            )?;
            condition.effects = effects & !STUNNED;
            condition.stunned = if effects & STUNNED == 0 {
                0
            } else {
                condition.stunned.max(1)
            };
        }
        _ => condition.spent.set(weapon, kit.arms[weapon].ammo, value)?,
    }
    *fight.condition_mut(who) = mended(condition, kit.life);
    Ok(())
}

/// Forgets what healing has made untrue.
pub(super) fn mended(mut condition: Condition, life: i32) -> Condition {
    if condition.wounds < life {
        condition.dying = 0;
        condition.stabilised = false;
        condition.knocked_out = false;
    }
    if condition.wounds == 0 {
        condition.marks = 0;
    }
    condition
}
