//! A stat block with its names resolved, so that an attack looks nothing up.

use firefight_dice::Dice;

use super::ladder::DieStep;
use super::rules::{MeleeAttribute, Rules};
use super::sheet::{FireMode, Sheet, Weapon};
use crate::{Defect, limits, names};

/// Exact odds grow with the square of the damage dice.
pub(super) const MOST_DAMAGE_DICE: i32 = 20;
const SKILLS: &[&str] = &[
    "guns",
    "melee_weapon_combat",
    "unarmed_combat",
    "athletics",
    "discipline",
    "medical_expertise",
];

#[derive(Debug, PartialEq)]
pub struct Kit {
    /// The weapons, then a punch and a kick.
    pub arms: Vec<Arm>,
    pub life: i32,
    /// The Life Points lost at which the wounded penalty begins.
    pub wounded_at: i32,
    /// By location.
    pub armor: Vec<Protection>,
    pub armor_steps: i32,
    pub athletics: DieStep,
    pub blocks_with: Skill,
    pub discipline: DieStep,
    pub medical: DieStep,
    /// Vitality + Willpower.
    pub endurance: Dice,
    /// The mean damage of the best weapon, for weighing a dodge.
    pub threat: i32,
}

/// Ordered so that the best is greatest: the highest rating, and rigid on a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Protection {
    pub rating: i32,
    pub rigid: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skill {
    pub name: String,
    pub die: DieStep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Bare,
    Melee,
    Gun { increment: i32 },
    Grenade { increment: i32, blast: i32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub name: String,
    pub style: Style,
    pub attribute: Skill,
    pub skill: Skill,
    pub to_hit: i32,
    /// With Strength counted: as it is meant to be held, and with an arm disabled.
    pub damage: [Dice; 2],
    pub stun: Option<i32>,
    pub single: bool,
    pub burst: bool,
    pub auto: bool,
    pub rof: i32,
    pub ammo: Option<i32>,
}

impl Skill {
    fn of(sheet: &Sheet, name: &str) -> Self {
        let folded = || {
            sheet
                .skills
                .iter()
                .find(|(listed, _)| names::fold(listed) == names::fold(name))
                .map(|(_, die)| die)
        };
        Self {
            name: names::spaced(name),
            die: sheet
                .skills
                .get(name)
                .or_else(folded)
                .copied()
                .unwrap_or_default(),
        }
    }
}

impl Arm {
    #[inline]
    pub fn increment(&self) -> Option<i32> {
        match self.style {
            Style::Gun { increment } | Style::Grenade { increment, .. } => Some(increment),
            Style::Bare | Style::Melee => None,
        }
    }

    /// Twice the mean, to stay whole.
    pub fn threat(&self) -> i32 {
        self.stun
            .unwrap_or(self.damage[0].lowest() + self.damage[0].highest())
    }

    fn plain(
        rules: &Rules,
        sheet: &Sheet,
        name: &str,
        style: Style,
        skill: &str,
        damage: Dice,
    ) -> Self {
        let by_strength = matches!(style, Style::Bare | Style::Melee)
            && rules.melee_attribute == MeleeAttribute::Strength;
        let (attribute, die) = if by_strength {
            ("strength", sheet.strength)
        } else {
            ("agility", sheet.agility)
        };
        Self {
            name: name.into(),
            style,
            attribute: Skill {
                name: attribute.into(),
                die,
            },
            skill: Skill::of(sheet, skill),
            to_hit: 0,
            damage: [damage; 2],
            stun: None,
            single: true,
            burst: false,
            auto: false,
            rof: rules.turn.rate_of_fire,
            ammo: None,
        }
    }

    fn bare(rules: &Rules, sheet: &Sheet, name: &str, steps: i32, to_hit: i32) -> Self {
        let die = sheet.strength.stepped(steps);
        let damage = if die == DieStep::NONE {
            Dice::flat(rules.melee.least_damage as u32)
        } else {
            die.dice()
        };
        Self {
            to_hit,
            ..Self::plain(rules, sheet, name, Style::Bare, "unarmed_combat", damage)
        }
    }

    fn of_weapon(rules: &Rules, sheet: &Sheet, weapon: &Weapon) -> Self {
        let damage = weapon.damage.unwrap_or_default();
        let (style, usual_skill) = match (weapon.range, weapon.blast) {
            (Some(increment), Some(blast)) => (Style::Grenade { increment, blast }, "athletics"),
            (Some(increment), None) => (Style::Gun { increment }, "guns"),
            (None, _) => (Style::Melee, "melee_weapon_combat"),
        };
        let held = |two_hands: bool| match style {
            Style::Melee => {
                damage
                    + sheet
                        .strength
                        .stepped(if two_hands {
                            rules.melee.two_hands
                        } else {
                            rules.melee.one_hand
                        })
                        .dice()
            }
            _ => damage,
        };
        Self {
            damage: [held(weapon.two_handed), held(false)],
            stun: weapon.stun,
            single: weapon.modes.is_empty() || weapon.modes.contains(&FireMode::Single),
            burst: weapon.modes.contains(&FireMode::Burst),
            auto: weapon.modes.contains(&FireMode::Auto),
            rof: weapon.rof.unwrap_or(rules.turn.rate_of_fire),
            ammo: weapon.ammo,
            ..Self::plain(
                rules,
                sheet,
                &weapon.name,
                style,
                weapon.skill.as_deref().unwrap_or(usual_skill),
                damage,
            )
        }
    }
}

fn check_weapon(weapon: &Weapon) -> Result<(), Defect> {
    let is_gun = weapon.range.is_some() && weapon.blast.is_none();
    let (key, message) = match (weapon.damage, weapon.stun) {
        (Some(_), Some(_)) => (
            "stun",
            "a stun weapon costs no Life Points: give `damage` or `stun`, not both".into(),
        ),
        (None, None) => (
            "damage",
            format!(
                "the {} needs `damage` or `stun`, or a `base` from the catalog",
                weapon.name
            ),
        ),
        (Some(dice), _) if dice.count() > MOST_DAMAGE_DICE => (
            "damage",
            format!("{dice} is past the limit of {MOST_DAMAGE_DICE} damage dice"),
        ),
        (Some(dice), _) if dice.count() == 0 => (
            "damage",
            format!("`{dice}` has no die: write it as d{dice}"),
        ),
        _ if weapon.blast.is_some() && weapon.range.is_none() => {
            ("range", "a grenade needs a `range`".into())
        }
        _ if !is_gun && weapon.modes.iter().any(|&mode| mode != FireMode::Single) => (
            "modes",
            "only a gun has burst or auto, and a gun needs a `range`".into(),
        ),
        _ => return Ok(()),
    };
    Err(Defect::new(key, message))
}

pub(super) fn check(sheet: &Sheet) -> Result<(), Defect> {
    limits::check_count("weapons", sheet.weapons.len(), limits::WEAPONS)?;
    limits::check_count("armor", sheet.armor.len(), limits::WEAPONS)?;
    names::check_skills(
        sheet.skills.keys(),
        SKILLS,
        sheet
            .weapons
            .iter()
            .filter_map(|weapon| weapon.skill.as_deref()),
    )?;
    names::check_distinct(sheet.weapons.iter().map(|weapon| &weapon.name), |index| {
        format!("weapons.{index}")
    })?;
    if sheet.vitality.size() + sheet.willpower.size() == 0 {
        return Err(Defect::new(
            "vitality",
            "with no Vitality and no Willpower there are no Life Points",
        ));
    }
    for (index, weapon) in sheet.weapons.iter().enumerate() {
        check_weapon(weapon).map_err(|defect| defect.under(format!("weapons.{index}")))?;
    }
    Ok(())
}

impl Kit {
    pub(super) fn new(rules: &Rules, sheet: &Sheet) -> Result<Self, Defect> {
        let life = sheet.vitality.size() + sheet.willpower.size();
        let mut arms: Vec<Arm> = sheet
            .weapons
            .iter()
            .map(|weapon| Arm::of_weapon(rules, sheet, weapon))
            .collect();
        let armed = arms.iter().any(|arm| arm.style == Style::Melee);
        for (name, steps, to_hit) in [
            ("punch", rules.melee.punch, 0),
            ("kick", rules.melee.kick, rules.melee.kick_to_hit),
        ] {
            if !arms.iter().any(|arm| arm.name.eq_ignore_ascii_case(name)) {
                arms.push(Arm::bare(rules, sheet, name, steps, to_hit));
            }
        }
        Ok(Self {
            threat: arms.iter().map(Arm::threat).max().unwrap_or(0),
            arms,
            life,
            wounded_at: (life * rules.life.wounded_percent + 99) / 100,
            armor: armor(rules, sheet)?,
            armor_steps: sheet.armor.iter().map(|piece| piece.steps).sum(),
            athletics: Skill::of(sheet, "athletics").die,
            blocks_with: Skill::of(
                sheet,
                if armed {
                    "melee_weapon_combat"
                } else {
                    "unarmed_combat"
                },
            ),
            discipline: Skill::of(sheet, "discipline").die,
            medical: Skill::of(sheet, "medical_expertise").die,
            endurance: sheet.vitality.dice() + sheet.willpower.dice(),
        })
    }
}

fn armor(rules: &Rules, sheet: &Sheet) -> Result<Vec<Protection>, Defect> {
    let mut armor = vec![
        Protection {
            rating: 0,
            rigid: true
        };
        rules.locations.len()
    ];
    let zones = rules
        .locations
        .values()
        .map(|location| location.zone.as_str());
    let mut parts: Vec<&str> = ["all"]
        .into_iter()
        .chain(zones)
        .chain(rules.locations.keys().map(String::as_str))
        .collect();
    parts.sort_unstable();
    parts.dedup();
    for (index, piece) in sheet.armor.iter().enumerate() {
        for name in &piece.covers {
            let found = names::find("zone or location", name, &parts)
                .map_err(|why| Defect::new(format!("armor.{index}.covers"), why))?;
            let covered = |(name, location): (&String, &super::rules::Location)| {
                ["all", name, &location.zone].contains(&parts[found])
            };
            for (_, here) in rules
                .locations
                .iter()
                .zip(&mut armor)
                .filter(|(location, _)| covered(*location))
            {
                *here = Protection {
                    rating: piece.rating,
                    rigid: !piece.flexible,
                }
                .max(*here);
            }
        }
    }
    Ok(armor)
}
