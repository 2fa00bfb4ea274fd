//! 4. Damage Resistance Test: successes stage the damage down. Drain is resisted in the same way.

use firefight_dice::Working;

use super::event::RuleEvent;
use super::harm::Harm;
use super::kit::{Kit, ReadyWeapon, Style};
use super::matchup::Matchup;
use super::rule_set::{Attack, ShadowrunHouse};
use super::rules::Rules;
use super::test::{TargetNumber, Test};
use crate::shadowrun::sheet::Load;
use crate::shadowrun::{DamageLevel, Sheet, Track, Wound};
use crate::{Character, Source};

/// Someone who is hit.
#[derive(Clone, Copy)]
pub(super) struct Victim<'a> {
    pub sheet: &'a Sheet,
    pub kit: &'a Kit,
    pub injury: u8,
    pub barrier: Option<i32>,
    /// The GM's extra dice.
    pub bonus_dice: i32,
}

/// Ballistic armor is for bullets and explosives, and Impact for all else.
#[inline(always)]
pub(super) fn is_ballistic(weapon: &ReadyWeapon, track: Track) -> bool {
    matches!(weapon.style, Style::Firearm | Style::Grenade)
        && track == Track::Physical
        && weapon.load != Load::Flechette
}

impl Victim<'_> {
    /// Only armor resists Physical damage. Body adds to it against Stun. No armor helps against a
    /// combat spell.
    #[inline(always)]
    pub fn resistance_dice(
        self,
        rules: &Rules,
        weapon: &ReadyWeapon,
        track: Track,
        working: &mut impl Working,
    ) -> i32 {
        let Self { sheet, kit, .. } = self;
        let own_dice = match weapon.style {
            Style::CombatSpell { mana: true } => working.dice("willpower", sheet.willpower),
            Style::CombatSpell { mana: false } => working.dice("body", sheet.body),
            _ if track == Track::Stun => {
                working.dice("body", sheet.body) + working.dice("impact armor", kit.armor.impact)
            }
            _ if !is_ballistic(weapon, track) => working.dice("impact armor", kit.armor.impact),
            _ if weapon.load == Load::Apds => working.dice(
                "ballistic armor against APDS",
                kit.armor.ballistic / rules.ammunition.apds_armor_divisor,
            ),
            _ => working.dice("ballistic armor", kit.armor.ballistic),
        };
        // Hard cover acts like armor.
        own_dice
            + working.dice("barrier", self.barrier.unwrap_or(0))
            + working.dice("GM", self.bonus_dice)
    }
}

/// Damage that has been staged up, and has yet to be resisted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Blow<W> {
    Hit {
        wound: Wound,
        resistance: Test<W>,
    },
    /// By hard cover or hardened armor.
    Stopped,
    Drain {
        wound: Wound,
        resistance: Test<W>,
    },
}

/// All that one Damage Resistance Test reads.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Resistance<W> {
    test: Test<W>,
    level: DamageLevel,
    successes_per_level: i32,
    is_drain: bool,
}

impl<W: Working> Blow<W> {
    #[inline(always)]
    pub(super) fn resist<C: Source<ShadowrunHouse, Working = W>>(
        &self,
        rules: &Rules,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        let (Self::Hit { wound, resistance } | Self::Drain { wound, resistance }) = self else {
            return Ok(Harm {
                hit: true,
                ..Harm::default()
            });
        };
        let is_drain = matches!(self, Self::Drain { .. });
        let resistance = Resistance {
            test: resistance.clone(),
            level: wound.level,
            successes_per_level: rules.test.successes_per_level,
            is_drain,
        };
        let wound = Wound {
            level: source.cached_part(&resistance, victim, stage_down)?,
            ..*wound
        };
        source.tell(|| RuleEvent::Wounded {
            victim: victim.id,
            wound,
            drain: is_drain,
        });
        Ok(Harm::of(rules, wound, !is_drain))
    }
}

/// Every two successes take off one level. Below Light there is no damage.
#[inline(always)]
fn stage_down<C: Source<ShadowrunHouse>>(
    resistance: &Resistance<C::Working>,
    victim: Character,
    source: &mut C,
) -> Result<DamageLevel, C::Pause> {
    let why = if resistance.is_drain {
        "Drain"
    } else {
        "resistance"
    };
    let successes = resistance.test.roll(victim, why, source)?;
    Ok(resistance
        .level
        .staged(-successes / resistance.successes_per_level))
}

/// Injury bears on resistance only if a switch says so.
#[inline]
pub(super) fn injury_modifier(rules: &Rules, injury: u8) -> u8 {
    if rules.injury_on_resistance {
        injury
    } else {
        0
    }
}

/// What a spell costs its caster, hit or miss. It is Physical if the Force is past their Magic.
#[inline(always)]
pub(super) fn drain<W: Working>(matchup: &Matchup, attack: &Attack) -> Option<Blow<W>> {
    let caster = matchup.attacker;
    let drain = caster.kit.weapons[attack.weapon].drain?;
    let force = attack.options.code.power;
    let track = if force > caster.sheet.magic {
        Track::Physical
    } else {
        Track::Stun
    };

    let mut working = W::default();
    let dice = working.dice("willpower", caster.sheet.willpower)
        + working.dice("GM", attack.options.drain_bonus);
    let number = working.modifier("half Force", force / 2)
        + working.modifier("spell", drain.modifier)
        + working.modifier(
            "injury",
            injury_modifier(matchup.rules, caster.now.injury).into(),
        );
    let resistance = Test::new(matchup.rules, dice, TargetNumber(number), working);
    Some(Blow::Drain {
        wound: Wound {
            level: drain.level,
            track,
        },
        resistance,
    })
}
