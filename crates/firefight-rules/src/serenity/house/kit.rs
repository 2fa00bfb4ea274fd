//! A stat block with its names resolved, so that an attack looks nothing up.

use firefight_dice::Dice;
use internment::Intern;

use super::body::Location;
use super::rules::{MeleeAttribute, Rules};
use crate::serenity::DieStep;
use crate::serenity::sheet::{FireMode, Sheet, Weapon};
use crate::{Defect, Magazine, names};

/// What follows from a stat block under these rules.
#[derive(Debug, PartialEq)]
pub struct Kit {
    /// The weapons, then a punch and a kick.
    pub weapons: Vec<ReadyWeapon>,
    pub life: i32,
    /// The Life Points lost at which the wounded penalty begins.
    pub wounded_at: i32,
    /// The Life Points lost at which they die.
    pub dead_at: i32,
    pub armor: WornArmor,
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

/// The armor at each location. People who wear the same share one list, so it is copied and
/// compared as a pointer.
pub type WornArmor = Intern<Vec<Protection>>;

/// Ordered so that the best is greatest: the highest rating, and rigid on a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// A weapon in one person's hands.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadyWeapon {
    pub name: String,
    pub style: Style,
    pub attribute: Skill,
    pub skill: Skill,
    pub to_hit: i32,
    /// With Strength counted.
    pub damage: Dice,
    pub damage_in_one_hand: Dice,
    /// Twice its mean damage, for weighing a dodge.
    pub threat: i32,
    pub stun: Option<i32>,
    pub single: bool,
    pub burst: bool,
    pub auto: bool,
    /// Attacks in a turn.
    pub rate_of_fire: i32,
    pub magazine: Magazine,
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

impl ReadyWeapon {
    #[inline]
    pub fn increment(&self) -> Option<i32> {
        match self.style {
            Style::Gun { increment } | Style::Grenade { increment, .. } => Some(increment),
            Style::Bare | Style::Melee => None,
        }
    }

    #[inline]
    pub fn is_ranged(&self) -> bool {
        self.increment().is_some()
    }

    /// Every number of rounds that one attack can fire, from the fewest.
    pub fn fire_modes(&self, rules: &Rules) -> Vec<i32> {
        let automatic = &rules.automatic;
        let mut modes = Vec::new();
        modes.extend(self.single.then_some(1));
        modes.extend(self.burst.then_some(automatic.burst_rounds));
        if self.auto {
            modes.extend(
                (automatic.rounds_a_hit..=automatic.most_rounds)
                    .step_by(automatic.rounds_a_hit as usize),
            );
        }
        modes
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
            damage,
            damage_in_one_hand: damage,
            threat: damage.lowest() + damage.highest(),
            stun: None,
            single: true,
            burst: false,
            auto: false,
            rate_of_fire: rules.turn.rate_of_fire,
            magazine: Magazine::default(),
        }
    }

    /// Bare hands do Strength, less some steps.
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

    /// A melee weapon adds Strength to its damage: less two steps in one hand, and one in two.
    fn of_weapon(rules: &Rules, sheet: &Sheet, index: usize, weapon: &Weapon) -> Self {
        let (style, usual_skill) = match (weapon.range, weapon.blast) {
            (Some(increment), Some(blast)) => (Style::Grenade { increment, blast }, "athletics"),
            (Some(increment), None) => (Style::Gun { increment }, "guns"),
            (None, _) => (Style::Melee, "melee_weapon_combat"),
        };
        let damage_with = |steps: i32| {
            let strength = if style == Style::Melee {
                sheet.strength.stepped(steps).dice()
            } else {
                Dice::NONE
            };
            weapon.damage.unwrap_or_default() + strength
        };
        let grip = if weapon.two_handed {
            rules.melee.two_hands
        } else {
            rules.melee.one_hand
        };
        let skill = weapon.skill.as_deref().unwrap_or(usual_skill);
        let plain = Self::plain(rules, sheet, &weapon.name, style, skill, damage_with(grip));
        Self {
            damage_in_one_hand: damage_with(rules.melee.one_hand),
            threat: weapon.stun.unwrap_or(plain.threat),
            stun: weapon.stun,
            single: weapon.modes.is_empty() || weapon.modes.contains(&FireMode::Single),
            burst: weapon.modes.contains(&FireMode::Burst),
            auto: weapon.modes.contains(&FireMode::Auto),
            rate_of_fire: weapon.rof.unwrap_or(rules.turn.rate_of_fire),
            magazine: Magazine {
                weapon: index,
                capacity: weapon.ammo,
                is_consumed: matches!(style, Style::Grenade { .. }),
            },
            ..plain
        }
    }
}

impl Kit {
    pub(super) fn new(rules: &Rules, sheet: &Sheet) -> Result<Self, Defect> {
        // Life Points are Vitality + Willpower.
        let life = sheet.vitality.size() + sheet.willpower.size();
        let mut weapons: Vec<ReadyWeapon> = sheet
            .weapons
            .iter()
            .enumerate()
            .map(|(index, weapon)| ReadyWeapon::of_weapon(rules, sheet, index, weapon))
            .collect();
        let armed = weapons.iter().any(|weapon| weapon.style == Style::Melee);
        for (name, steps, to_hit) in [
            ("punch", rules.melee.punch, 0),
            ("kick", rules.melee.kick, rules.melee.kick_to_hit),
        ] {
            if !weapons
                .iter()
                .any(|weapon| weapon.name.eq_ignore_ascii_case(name))
            {
                weapons.push(ReadyWeapon::bare(rules, sheet, name, steps, to_hit));
            }
        }
        Ok(Self {
            threat: weapons
                .iter()
                .map(|weapon| weapon.threat)
                .max()
                .unwrap_or(0),
            weapons,
            life,
            wounded_at: (life * rules.life.wounded_percent + 99) / 100,
            dead_at: life * rules.life.dead_factor,
            armor: Intern::new(armor(rules, sheet)?),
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
            let covered = |(name, location): (&String, &Location)| {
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
