//! What every Serenity rule set asks of a stat block.

use super::sheet::{FireMode, Sheet, Weapon};
use crate::{Defect, Setting, limits, names};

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

/// The effects that end with the fight.
const PASSING: [&str; 3] = ["dazed", "stunned", "suppressed"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serenity;

impl Setting for Serenity {
    const NAME: &'static str = "serenity";
    const TITLE: &'static str = "Serenity";
    const UNIT: &'static str = "ft";

    type Sheet = Sheet;

    fn check_sheet(sheet: &Sheet) -> Result<(), Defect> {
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

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        let effects = |of: Option<&Sheet>, passing: bool| -> Vec<String> {
            let listed = of.into_iter().flat_map(|sheet| &sheet.effects);
            listed
                .filter(|effect| is_passing(effect) == passing)
                .cloned()
                .collect()
        };
        let mut sheet = figures.clone();
        sheet.wounds = wear.map_or(0, |worn| worn.wounds);
        sheet.wounded_in = wear.map(|worn| worn.wounded_in.clone()).unwrap_or_default();
        sheet.effects = [effects(wear, false), effects(stance, true)].concat();
        sheet.stabilised = wear.is_some_and(|worn| worn.stabilised);
        sheet.hours_rested = wear.map_or(0, |worn| worn.hours_rested);
        sheet.plot_points = wear.and_then(|worn| worn.plot_points);
        for weapon in &mut sheet.weapons {
            let worn = wear
                .into_iter()
                .flat_map(|worn| &worn.weapons)
                .map(|worn| (worn.name.as_str(), worn.loaded));
            weapon.loaded = crate::ammo::carried_over(&weapon.name, weapon.ammo, worn);
        }
        sheet.cover = stance.and_then(|stance| stance.cover.clone());
        sheet.ducked = stance.is_some_and(|stance| stance.ducked);
        sheet.prone = stance.is_some_and(|stance| stance.prone);
        sheet.aim = stance.map_or(0, |stance| stance.aim);
        sheet.stunned = stance.map_or(0, |stance| stance.stunned);
        sheet
    }
}

fn is_passing(effect: &str) -> bool {
    PASSING.contains(&names::fold(effect).as_str())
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
