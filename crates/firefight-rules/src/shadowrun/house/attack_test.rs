//! 1. Attack Test: Combat Skill dice, against a target number that the situation modifies.

use firefight_dice::Working;

use super::condition::Pace;
use super::kit::{ReadyWeapon, Style, visibility_penalty};
use super::matchup::Matchup;
use super::rule_set::{Attack, rounds_fired};
use super::rules::{ReachRule, SpellTarget};
use super::scene::Shelter;
use super::test::{TargetNumber, Test};

pub(super) const RANGES: [&str; 4] = ["short range", "medium range", "long range", "extreme range"];

/// One target's part of an attack that is split among several.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub index: usize,
    pub among: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, among: 1 };

    /// An even share, with the remainder to the first.
    #[inline]
    pub fn of(self, whole: i32) -> i32 {
        let among = self.among as i32;
        whole / among + if self.index == 0 { whole % among } else { 0 }
    }

    /// Autofire: each round past the first adds a die to the attack, and makes it harder to dodge.
    #[inline]
    pub fn extra_rounds(self, attack: &Attack) -> i32 {
        self.of(rounds_fired(attack)) - 1
    }
}

#[inline(always)]
pub(super) fn attack_test<W: Working>(matchup: &Matchup, attack: &Attack, share: Share) -> Test<W> {
    let rules = matchup.rules;
    let weapon = &matchup.attacker.kit.weapons[attack.weapon];
    let mut working = W::default();

    let stated_dice = attack.options.split.get(share.index).copied();
    let dice = working.dice(
        &weapon.skill.name,
        stated_dice.unwrap_or_else(|| share.of(weapon.skill.dice)),
    ) + working.dice(
        "extra rounds",
        share.extra_rounds(attack) * rules.autofire.dice_per_round,
    ) + working.dice("GM", attack.options.attack_bonus);
    let number = target_number(matchup, attack, weapon, &mut working);

    let test = Test::new(rules, dice, number, working);
    // Such a target number would tell players of their foe's figures.
    match weapon.style {
        Style::CombatSpell { .. } if rules.combat_spell_target == SpellTarget::Attribute => {
            test.secret()
        }
        Style::Melee if rules.reach == ReachRule::Both => test.secret(),
        _ => test,
    }
}

#[inline(always)]
fn target_number(
    matchup: &Matchup,
    attack: &Attack,
    weapon: &ReadyWeapon,
    working: &mut impl Working,
) -> TargetNumber {
    let modifiers = &matchup.rules.modifiers;
    let attacker = matchup.attacker.now;

    let mut number = base(matchup, weapon, working);
    match weapon.style {
        Style::Melee => number += melee(matchup, weapon, working),
        Style::CombatSpell { .. } => {}
        Style::Manipulation => number += movement(matchup, working),
        Style::Firearm | Style::Thrown | Style::Bow | Style::Grenade => {
            number += range_and_aim(matchup, weapon, working) + movement(matchup, working);
        }
    }
    if !weapon.is_spell() {
        number += working.modifier("recoil", attacker.recoil.into());
    }
    number += match matchup.target.now.shelter {
        Shelter::None => 0,
        Shelter::Partial => working.modifier("partial cover", modifiers.partial_cover),
        Shelter::Behind { .. } => working.modifier("blind fire", modifiers.blind_fire),
    };
    if weapon.skill.unskilled {
        number += working.modifier("unskilled", matchup.rules.test.unskilled);
    }
    number +=
        visibility(matchup, attack, weapon, working) + stated_by_the_gm(matchup, attack, working);
    number += working.modifier(
        "further target",
        i32::from(attacker.further_targets) * modifiers.further_target,
    );
    number += working.modifier("injury", attacker.injury.into());
    number += working.modifier(
        "sustained spells",
        i32::from(attacker.sustained) * modifiers.sustained_spell,
    );
    TargetNumber(number)
}

/// 4, unless a switch has combat spells cast against the target's attribute.
#[inline(always)]
fn base(matchup: &Matchup, weapon: &ReadyWeapon, working: &mut impl Working) -> i32 {
    let target = matchup.target.sheet;
    match (weapon.style, matchup.rules.combat_spell_target) {
        (Style::CombatSpell { mana: true }, SpellTarget::Attribute) => {
            working.modifier("Willpower", target.willpower)
        }
        (Style::CombatSpell { mana: false }, SpellTarget::Attribute) => {
            working.modifier("Body", target.body)
        }
        _ => working.modifier("base", matchup.rules.test.base),
    }
}

#[inline(always)]
fn melee(matchup: &Matchup, weapon: &ReadyWeapon, working: &mut impl Working) -> i32 {
    let modifiers = &matchup.rules.modifiers;
    let target = matchup.target;
    let mut sum = 0;
    if matchup.rules.reach == ReachRule::Both {
        sum += working.modifier("reach", target.kit.parrying_weapon().reach - weapon.reach);
    }
    sum += working.modifier(
        "friends in melee",
        i32::from(target.now.outnumbered_by) * modifiers.friend,
    );
    if target.now.is_prone {
        sum += working.modifier("foe prone", modifiers.foe_prone);
    }
    sum
}

#[inline(always)]
fn range_and_aim(matchup: &Matchup, weapon: &ReadyWeapon, working: &mut impl Working) -> i32 {
    let modifiers = &matchup.rules.modifiers;
    let attacker = matchup.attacker.now;
    let band = weapon.range_band(matchup.distance);
    let mut sum = working.modifier(RANGES[band], modifiers.range[band]);
    if let Some(sight) = weapon.sight.filter(|sight| matchup.distance <= sight.reach) {
        sum += working.modifier(sight.name, sight.modifier);
    }
    // Aiming counts for no more actions than half the skill.
    let aim = i32::from(attacker.aim).min(weapon.skill.dice / 2);
    sum + working.modifier("aim", aim * modifiers.aim)
        + working.modifier(
            "shooting in melee",
            i32::from(attacker.foes_in_melee) * modifiers.shooting_in_melee,
        )
}

#[inline(always)]
fn movement(matchup: &Matchup, working: &mut impl Working) -> i32 {
    let modifiers = &matchup.rules.modifiers;
    let mut sum = match matchup.attacker.now.pace {
        Pace::Still => 0,
        Pace::Walking => working.modifier("walking", modifiers.attacker_walking),
        Pace::Running => working.modifier("running", modifiers.attacker_running),
    };
    if matchup.target.now.is_running {
        sum += working.modifier("target running", modifiers.target_running);
    }
    if matchup.target.now.is_stationary {
        sum += working.modifier("target stationary", modifiers.target_stationary);
    }
    sum
}

/// The light and the air.
#[inline(always)]
fn visibility(
    matchup: &Matchup,
    attack: &Attack,
    weapon: &ReadyWeapon,
    working: &mut impl Working,
) -> i32 {
    let mut sum = 0;
    for (name, row) in attack.options.visibility(matchup.rules) {
        sum += working.modifier(
            name,
            visibility_penalty(row, matchup.attacker.sheet, weapon.style == Style::Melee),
        );
    }
    sum
}

#[inline(always)]
fn stated_by_the_gm(matchup: &Matchup, attack: &Attack, working: &mut impl Working) -> i32 {
    let modifiers = &matchup.rules.modifiers;
    let stated = &attack.options;
    working.modifier(
        "called shot",
        i32::from(stated.called_shot) * modifiers.called_shot,
    ) + working.modifier(
        "higher ground",
        i32::from(stated.higher_ground) * modifiers.higher_ground,
    ) + working.modifier(
        "second firearm",
        i32::from(stated.second_firearm) * modifiers.second_firearm,
    ) + working.modifier("GM", stated.modifier)
}
