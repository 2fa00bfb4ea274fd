//! The types that these rules are made of.

use super::condition::Condition;
use super::event::RuleEvent;
use super::harm::Harm;
use super::kit::{Kit, ReadyWeapon};
use super::options::AttackOptions;
use super::rules::Rules;
use super::scene::Scene;
use crate::shadowrun::{Shadowrun, Sheet};
use crate::{Defect, RuleSet, Ties};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShadowrunHouse;

pub(super) type Fight = crate::Fight<ShadowrunHouse>;
pub(super) type Attack = crate::Attack<ShadowrunHouse>;

impl RuleSet for ShadowrunHouse {
    type Setting = Shadowrun;
    type Sheet = Sheet;
    type Rules = Rules;
    type Scene = Scene;
    type Kit = Kit;
    type Condition = Condition;
    type AttackOptions = AttackOptions;
    type Harm = Harm;
    type RuleEvent = RuleEvent;

    fn check_rules(rules: &Rules) -> Result<(), Defect> {
        rules.check()
    }

    fn prepare(rules: &mut Rules) -> Result<(), Defect> {
        rules.prepare();
        Ok(())
    }

    fn prepare_scene(rules: &Rules, scene: &mut Scene) -> Result<(), Defect> {
        scene.prepare(rules)
    }

    fn kit(rules: &Rules, sheet: &Sheet) -> Result<Kit, Defect> {
        Kit::new(rules, sheet)
    }

    fn weapons(kit: &Kit) -> Vec<&str> {
        kit.weapons
            .iter()
            .map(|weapon| weapon.name.as_str())
            .collect()
    }

    #[inline]
    fn abreast(rules: &Rules) -> i32 {
        rules.turn.abreast_metres
    }

    #[inline]
    fn ties(rules: &Rules) -> Ties {
        rules.ties
    }

    fn turn_limit(rules: &Rules) -> i32 {
        rules.turn.most_turns
    }
}

#[inline]
pub(super) fn weapon_of<'a>(fight: &'a Fight, attack: &Attack) -> &'a ReadyWeapon {
    &fight.kit(attack.attacker).weapons[attack.weapon]
}

/// Every target of a split attack takes a round at least.
#[inline]
pub(super) fn rounds_fired(attack: &Attack) -> i32 {
    if attack.area.is_some() {
        1
    } else {
        attack.rounds.max(attack.targets.len() as i32)
    }
}
