//! A stat block with its names resolved, so that an attack looks nothing up.

use super::rules::{ClassKind, InMelee, Rules, Visibility};
use crate::shadowrun::sheet::{
    Armor, Eyes, FireMode, Load, Sheet, Spell, SpellKind, Vision, Weapon,
};
use crate::shadowrun::{DamageCode, Drain, Track};
use crate::{Defect, Magazine, names};

/// What follows from a stat block under these rules.
#[derive(Debug, PartialEq)]
pub struct Kit {
    /// The weapons, then the spells, then a fist.
    pub weapons: Vec<ReadyWeapon>,
    /// The first melee weapon, or the fist.
    parries_with: usize,
    pub reaction: i32,
    pub armor: Protection,
    /// The ratings of the hardened pieces alone.
    pub hardened: Protection,
    pub spell_defense: i32,
    pub first_aid: Skill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Protection {
    pub ballistic: i32,
    pub impact: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skill {
    /// The skill, or the attribute that stands in for it.
    pub name: String,
    pub dice: i32,
    pub unskilled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Melee,
    Firearm,
    Thrown,
    Bow,
    Grenade,
    Manipulation,
    CombatSpell { mana: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub name: &'static str,
    pub modifier: i32,
    /// How far it works, in metres.
    pub reach: i32,
}

impl Sight {
    /// Only the best counts.
    fn best_of(rules: &Rules, weapon: &Weapon) -> Option<Self> {
        let modifiers = &rules.modifiers;
        let sight = |name, modifier, reach| Self {
            name,
            modifier,
            reach,
        };
        let sights = [
            weapon
                .smartlink
                .then(|| sight("smartlink", modifiers.smartlink, i32::MAX)),
            weapon
                .smart_goggles
                .then(|| sight("smart goggles", modifiers.smart_goggles, i32::MAX)),
            weapon.laser_sight.then(|| {
                sight(
                    "laser sight",
                    modifiers.laser_sight,
                    modifiers.laser_sight_metres,
                )
            }),
        ];
        sights
            .into_iter()
            .flatten()
            .min_by_key(|sight| sight.modifier)
    }
}

/// A weapon or a spell, in one person's hands.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadyWeapon {
    pub name: String,
    pub style: Style,
    pub skill: Skill,
    /// With Strength and ammunition counted.
    pub code: DamageCode,
    pub load: Load,
    /// The far edges of short, medium, long and extreme range.
    pub bands: [i32; 4],
    /// How many a phase allows.
    pub single_shots: i32,
    pub bursts: bool,
    /// On full auto, or 0.
    pub rate_of_fire: i32,
    pub magazine: Magazine,
    pub compensation: i32,
    pub sight: Option<Sight>,
    pub reach: i32,
    pub edged: bool,
    pub drain: Option<Drain>,
    pub has_area: bool,
}

impl ReadyWeapon {
    /// 0 for short range, up to 3 for extreme or beyond.
    #[inline]
    pub fn range_band(&self, distance: i32) -> usize {
        self.bands[..3]
            .iter()
            .map(|&edge| usize::from(distance > edge))
            .sum()
    }

    #[inline]
    pub fn is_spell(&self) -> bool {
        self.drain.is_some()
    }

    #[inline]
    pub fn is_combat_spell(&self) -> bool {
        matches!(self.style, Style::CombatSpell { .. })
    }

    #[inline]
    pub fn range(&self) -> i32 {
        let [.., extreme] = self.bands;
        extreme
    }

    /// Every number of rounds that one attack can fire, from the fewest.
    pub fn fire_modes(&self, rules: &Rules) -> Vec<i32> {
        let burst = rules.autofire.burst;
        let fewest_on_full_auto = if self.single_shots > 0 {
            1
        } else {
            burst.min(self.rate_of_fire)
        };
        let can_fire = |&rounds: &i32| match rounds {
            1 => self.single_shots > 0 || self.rate_of_fire == 1,
            _ => {
                (self.bursts && rounds == burst)
                    || (fewest_on_full_auto..=self.rate_of_fire).contains(&rounds)
            }
        };
        (1..=self.rate_of_fire.max(burst))
            .filter(can_fire)
            .collect()
    }

    pub fn fewest_rounds(&self, rules: &Rules) -> i32 {
        if self.single_shots > 0 {
            1
        } else {
            self.fire_modes(rules).first().copied().unwrap_or(1)
        }
    }

    fn plain(name: &str, style: Style, skill: Skill, code: DamageCode) -> Self {
        Self {
            name: name.into(),
            style,
            skill,
            code,
            load: Load::Regular,
            bands: [i32::MAX; 4],
            single_shots: 0,
            bursts: false,
            rate_of_fire: 0,
            magazine: Magazine::default(),
            compensation: 0,
            sight: None,
            reach: 0,
            edged: false,
            drain: None,
            has_area: false,
        }
    }

    fn of_weapon(rules: &Rules, sheet: &Sheet, index: usize) -> Result<Self, Defect> {
        let weapon = &sheet.weapons[index];
        let found = names::find("weapon class", &weapon.class, rules.classes.keys())
            .map_err(|why| Defect::new("class", why))?;
        let (class_name, class) = rules.classes.get_index(found).expect("found just above");
        let (style, usual_skill) = match class.kind {
            ClassKind::Firearm | ClassKind::Launcher => (Style::Firearm, "firearms"),
            ClassKind::Thrown => (Style::Thrown, "throwing"),
            ClassKind::Grenade => (Style::Grenade, "throwing"),
            ClassKind::Bow => (Style::Bow, "projectile_weapons"),
            ClassKind::Melee => (Style::Melee, "armed_combat"),
        };
        let attribute = if style == Style::Melee {
            ("strength", sheet.strength)
        } else {
            ("quickness", sheet.quickness)
        };
        let skill = Skill::new(
            sheet,
            weapon.skill.as_deref().unwrap_or(usual_skill),
            attribute,
        );
        let written = weapon.book_code().map_or(weapon.damage, |code| {
            rules.convert(&weapon.name, class_name, code)
        });
        let mut compensation = weapon.recoil_compensation;
        for name in &weapon.accessories {
            let found = names::find("accessory", name, rules.compensation.keys())
                .map_err(|why| Defect::new("accessories", why))?;
            compensation += i32::from(rules.compensation[found]);
        }
        let has = |mode| weapon.modes.contains(&mode);
        let single_shots = match style {
            Style::Melee => 0,
            _ if has(FireMode::SemiAuto) || weapon.modes.is_empty() => rules.turn.simple_actions,
            _ => has(FireMode::SingleShot).into(),
        };
        // What is thrown or drawn goes as far as Strength sends it.
        let scale = if matches!(style, Style::Firearm | Style::Melee) {
            1
        } else {
            sheet.strength
        };
        Ok(Self {
            load: weapon.load,
            bands: class.bands.map(|edge| edge.saturating_mul(scale)),
            single_shots,
            bursts: has(FireMode::Burst),
            rate_of_fire: if has(FireMode::FullAuto) {
                weapon.rof.unwrap_or(rules.autofire.rate_of_fire)
            } else {
                0
            },
            magazine: Magazine {
                weapon: index,
                capacity: weapon.ammo,
                is_consumed: matches!(style, Style::Thrown | Style::Grenade),
            },
            compensation,
            sight: Sight::best_of(rules, weapon),
            reach: weapon.reach,
            edged: weapon.edged,
            has_area: style == Style::Grenade,
            ..Self::plain(
                &weapon.name,
                style,
                skill,
                loaded(rules, written.wielded(sheet.strength), weapon.load),
            )
        })
    }

    fn of_spell(sheet: &Sheet, spell: &Spell) -> Self {
        let style = match spell.kind {
            SpellKind::Manipulation => Style::Manipulation,
            kind => Style::CombatSpell {
                mana: kind == SpellKind::Mana,
            },
        };
        let code = spell
            .damage
            .at_power(spell.force.unwrap_or(sheet.magic.max(1)));
        let skill = Skill::new(sheet, "sorcery", ("willpower", sheet.willpower));
        Self {
            drain: Some(spell.drain),
            has_area: spell.area,
            ..Self::plain(&spell.name, style, skill, code)
        }
    }
}

fn loaded(rules: &Rules, code: DamageCode, load: Load) -> DamageCode {
    let ammunition = &rules.ammunition;
    match load {
        Load::Rubber => {
            let power = (code.power + ammunition.rubber_power).max(ammunition.rubber_least_power);
            DamageCode {
                power,
                track: Track::Stun,
                ..code
            }
        }
        Load::Explosive => DamageCode {
            power: code.power + ammunition.explosive_power,
            ..code
        },
        Load::Regular | Load::Flechette | Load::Apds => code,
    }
}

fn skill_rating(sheet: &Sheet, skill: &str) -> i32 {
    let listed = sheet.skills.get(skill).or_else(|| {
        let key = names::fold(skill);
        sheet
            .skills
            .iter()
            .find(|(name, _)| names::fold(name) == key)
            .map(|(_, rating)| rating)
    });
    listed.map_or(0, |rating| rating.0)
}

impl Skill {
    fn new(sheet: &Sheet, skill: &str, (attribute, dice): (&str, i32)) -> Self {
        match skill_rating(sheet, skill) {
            0 => Self {
                name: attribute.into(),
                dice,
                unskilled: true,
            },
            dice => Self {
                name: skill.into(),
                dice,
                unskilled: false,
            },
        }
    }
}

impl Protection {
    /// The best piece counts, and a helmet adds.
    fn of<'a>(pieces: impl Iterator<Item = &'a Armor> + Clone) -> Self {
        let rating = |of: fn(&Armor) -> i32| {
            let best = |helmet| {
                pieces
                    .clone()
                    .filter(|piece| piece.helmet == helmet)
                    .map(of)
                    .max()
                    .unwrap_or(0)
            };
            best(false) + best(true)
        };
        Self {
            ballistic: rating(|piece| piece.ballistic),
            impact: rating(|piece| piece.impact),
        }
    }
}

impl Kit {
    pub(super) fn new(rules: &Rules, sheet: &Sheet) -> Result<Self, Defect> {
        let mut weapons = Vec::new();
        for index in 0..sheet.weapons.len() {
            let weapon = ReadyWeapon::of_weapon(rules, sheet, index);
            weapons.push(weapon.map_err(|defect| defect.under(format!("weapons.{index}")))?);
        }
        weapons.extend(
            sheet
                .spells
                .iter()
                .map(|spell| ReadyWeapon::of_spell(sheet, spell)),
        );

        if !weapons
            .iter()
            .any(|weapon| weapon.name.eq_ignore_ascii_case("fist"))
        {
            let skill = Skill::new(sheet, "unarmed_combat", ("strength", sheet.strength));
            weapons.push(ReadyWeapon::plain(
                "Fist",
                Style::Melee,
                skill,
                rules.weapons.fist.wielded(sheet.strength),
            ));
        }
        Ok(Self {
            parries_with: weapons
                .iter()
                .position(|weapon| weapon.style == Style::Melee)
                .unwrap_or(0),
            weapons,
            reaction: sheet
                .reaction
                .unwrap_or((sheet.quickness + sheet.intelligence) / 2),
            armor: Protection::of(sheet.armor.iter()),
            hardened: Protection::of(sheet.armor.iter().filter(|piece| piece.hardened)),
            spell_defense: skill_rating(sheet, "sorcery").min(sheet.magic),
            first_aid: Skill::new(sheet, "biotech", ("intelligence", sheet.intelligence)),
        })
    }

    #[inline]
    pub(super) fn parrying_weapon(&self) -> &ReadyWeapon {
        &self.weapons[self.parries_with]
    }

    #[inline]
    pub(super) fn is_unarmored(&self) -> bool {
        self.armor == Protection::default()
    }
}

/// What one row of the visibility table costs this person, with the best of their eyes.
pub(super) fn visibility_penalty(row: &Visibility, sheet: &Sheet, melee: bool) -> i32 {
    let eyes = usize::from(sheet.eyes == Eyes::Natural);
    let with = |vision: &Vision| match vision {
        Vision::Normal => row.normal,
        Vision::LowLight => row.low_light[eyes],
        Vision::Thermographic => row.thermographic[eyes],
    };
    let penalty = sheet.vision.iter().map(with).min().unwrap_or(row.normal);
    if melee && row.in_melee == InMelee::Half {
        penalty / 2
    } else {
        penalty
    }
}
