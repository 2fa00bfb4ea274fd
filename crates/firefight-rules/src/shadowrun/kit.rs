//! A stat block with its names resolved, so that an attack looks nothing up.

use super::damage::{DamageCode, DamageLevel, Drain, Track};
use super::rules::{ClassKind, InMelee, Rules};
use super::sheet::{Armor, Eyes, FireMode, Load, Sheet, Spell, SpellKind, Vision, Weapon};
use crate::{Defect, limits, names};

#[derive(Debug, PartialEq)]
pub struct Kit {
    /// The weapons, then the spells, then a fist.
    pub arms: Vec<Arm>,
    /// The first melee weapon, or the fist.
    pub parries_with: usize,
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

/// A weapon or a spell, in one person's hands.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub name: String,
    pub style: Style,
    pub skill: Skill,
    /// With Strength and ammunition counted.
    pub code: DamageCode,
    pub load: Load,
    pub bands: [i32; 4],
    pub single_shots: i32,
    pub bursts: bool,
    /// The rate of fire on full auto, or 0.
    pub rof: i32,
    pub ammo: Option<i32>,
    pub compensation: i32,
    /// The best sight's name, its modifier, and how far it works.
    pub sight: (&'static str, i32, i32),
    pub reach: i32,
    pub edged: bool,
    pub drain: Option<Drain>,
    pub area: bool,
}

impl Arm {
    /// 0 for short range, up to 3 for extreme or beyond.
    #[inline]
    pub fn band(&self, distance: i32) -> usize {
        self.bands[..3]
            .iter()
            .map(|&edge| usize::from(distance > edge))
            .sum()
    }

    #[inline]
    pub fn is_spell(&self) -> bool {
        self.drain.is_some()
    }

    /// Used up when thrown, so never reloaded.
    pub fn is_consumed(&self) -> bool {
        matches!(self.style, Style::Thrown | Style::Grenade)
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
            rof: 0,
            ammo: None,
            compensation: 0,
            sight: ("", 0, 0),
            reach: 0,
            edged: false,
            drain: None,
            area: false,
        }
    }

    fn of_weapon(rules: &Rules, sheet: &Sheet, weapon: &Weapon) -> Result<Self, Defect> {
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
        let modifiers = &rules.modifiers;
        let sights = [
            (
                weapon.smartlink,
                ("smartlink", modifiers.smartlink, i32::MAX),
            ),
            (
                weapon.smart_goggles,
                ("smart goggles", modifiers.smart_goggles, i32::MAX),
            ),
            (
                weapon.laser_sight,
                (
                    "laser sight",
                    modifiers.laser_sight,
                    modifiers.laser_sight_metres,
                ),
            ),
        ];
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
            rof: if has(FireMode::FullAuto) {
                weapon.rof.unwrap_or(rules.autofire.rate_of_fire)
            } else {
                0
            },
            ammo: weapon.ammo,
            compensation,
            sight: sights
                .iter()
                .filter(|sight| sight.0)
                .map(|sight| sight.1)
                .min_by_key(|sight| sight.1)
                .unwrap_or_default(),
            reach: weapon.reach,
            edged: weapon.edged,
            area: style == Style::Grenade,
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
        let (power, level, track) = (
            spell.force.unwrap_or(sheet.magic.max(1)),
            spell.damage.level,
            spell.damage.track,
        );
        let code = DamageCode {
            power,
            by_strength: false,
            level,
            track,
        };
        let skill = Skill::new(sheet, "sorcery", ("willpower", sheet.willpower));
        Self {
            drain: Some(spell.drain),
            area: spell.area,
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

const SKILLS: &[&str] = &[
    "firearms",
    "armed_combat",
    "unarmed_combat",
    "sorcery",
    "biotech",
    "throwing",
    "projectile_weapons",
];

pub(super) fn check(sheet: &Sheet) -> Result<(), Defect> {
    limits::check_count("weapons", sheet.weapons.len(), limits::WEAPONS)?;
    limits::check_count("spells", sheet.spells.len(), limits::SPELLS)?;
    names::check_skills(
        sheet.skills.keys(),
        SKILLS,
        sheet
            .weapons
            .iter()
            .filter_map(|weapon| weapon.skill.as_deref()),
    )?;
    let weapons = sheet.weapons.iter().map(|weapon| &weapon.name);
    names::check_distinct(
        weapons.chain(sheet.spells.iter().map(|spell| &spell.name)),
        |index| match index.checked_sub(sheet.weapons.len()) {
            Some(spell) => format!("spells.{spell}"),
            None => format!("weapons.{index}"),
        },
    )
}

impl Kit {
    pub(super) fn new(rules: &Rules, sheet: &Sheet) -> Result<Self, Defect> {
        let mut arms = Vec::new();
        for (index, weapon) in sheet.weapons.iter().enumerate() {
            arms.push(
                Arm::of_weapon(rules, sheet, weapon)
                    .map_err(|defect| defect.under(format!("weapons.{index}")))?,
            );
        }
        arms.extend(sheet.spells.iter().map(|spell| Arm::of_spell(sheet, spell)));

        if !arms.iter().any(|arm| arm.name.eq_ignore_ascii_case("fist")) {
            let skill = Skill::new(sheet, "unarmed_combat", ("strength", sheet.strength));
            arms.push(Arm::plain(
                "Fist",
                Style::Melee,
                skill,
                rules.weapons.fist.wielded(sheet.strength),
            ));
        }
        Ok(Self {
            parries_with: arms
                .iter()
                .position(|arm| arm.style == Style::Melee)
                .unwrap_or(0),
            arms,
            reaction: sheet
                .reaction
                .unwrap_or((sheet.quickness + sheet.intelligence) / 2),
            armor: Protection::of(sheet.armor.iter()),
            hardened: Protection::of(sheet.armor.iter().filter(|piece| piece.hardened)),
            spell_defense: skill_rating(sheet, "sorcery").min(sheet.magic),
            first_aid: Skill::new(sheet, "biotech", ("intelligence", sheet.intelligence)),
        })
    }

    /// Flechette does more to someone with no armor at all.
    #[inline]
    pub(super) fn level_against(
        &self,
        rules: &Rules,
        arm: &Arm,
        level: DamageLevel,
    ) -> DamageLevel {
        let bare = arm.load == Load::Flechette && self.armor == Protection::default();
        if bare {
            level.staged(rules.ammunition.flechette_levels)
        } else {
            level
        }
    }
}

/// What one row of the visibility table costs this person, with the best of their eyes.
pub(super) fn visibility(rules: &Rules, sheet: &Sheet, row: usize, melee: bool) -> i32 {
    let (row, eyes) = (
        &rules.visibility[row],
        usize::from(sheet.eyes == Eyes::Natural),
    );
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
