//! What every Shadowrun rule set asks of a stat block.

use super::sheet::Sheet;
use crate::{Defect, Setting, limits, names};

const SKILLS: &[&str] = &[
    "firearms",
    "armed_combat",
    "unarmed_combat",
    "sorcery",
    "biotech",
    "throwing",
    "projectile_weapons",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shadowrun;

impl Setting for Shadowrun {
    const NAME: &'static str = "shadowrun";
    const TITLE: &'static str = "Shadowrun";
    const UNIT: &'static str = "m";

    type Sheet = Sheet;

    fn check_sheet(sheet: &Sheet) -> Result<(), Defect> {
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

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        let mut sheet = figures.clone();
        sheet.wounds = wear.map(|worn| worn.wounds).unwrap_or_default();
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
        sheet.recoil = stance.map_or(0, |stance| stance.recoil);
        sheet.aim = stance.map_or(0, |stance| stance.aim);
        sheet.sustained = stance.map_or(0, |stance| stance.sustained);
        sheet.karma_spent = stance.map_or(0, |stance| stance.karma_spent);
        sheet
    }
}
