//! The Defense Test: which defense, how many dice, and against what.

use firefight_dice::{Ask, Pool, Topic};

use super::attack::share;
use super::condition::{Defense, Harm};
use super::declare::arm;
use super::kit::{Arm, Style};
use super::rules::ReachRule;
use super::test::test;
use super::{Attack, Fight, ShadowrunHouse, melee, turn};
use crate::{Id, Refusal, Source};

/// A defense as declared, before the attack is rolled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guard {
    pub kind: Defense,
    pub by: Id,
    pub dice: i32,
}

impl Guard {
    #[inline]
    pub fn dice_spent(self) -> [u8; 3] {
        std::array::from_fn(|pool| {
            if pool == self.kind as usize {
                self.dice as u8
            } else {
                0
            }
        })
    }

    /// What it takes from whoever gives it.
    #[inline]
    pub fn cost(self) -> Harm {
        Harm {
            defense_dice: self.dice_spent(),
            ..Harm::default()
        }
    }
}

#[inline]
pub(super) fn parrying_arm(fight: &Fight, who: Id) -> &Arm {
    let kit = fight.kit(who);
    &kit.arms[kit.parries_with]
}

#[inline(always)]
fn pool_of(fight: &Fight, who: Id, kind: Defense) -> i32 {
    match kind {
        Defense::Dodge => fight.sheet(who).quickness,
        Defense::Parry => parrying_arm(fight, who).skill.dice,
        Defense::Spell => fight.kit(who).spell_defense,
        Defense::None => 0,
    }
}

#[inline(always)]
fn dice_left(fight: &Fight, who: Id, kind: Defense) -> i32 {
    let spent = fight
        .condition(who)
        .dice_spent(fight.clock.beat)
        .get(kind as usize)
        .copied()
        .unwrap_or(0);
    (pool_of(fight, who, kind) - i32::from(spent)).max(0)
}

/// The targets whom a sorcerer must shield from separate castings, with one pool between them.
fn wards(fight: &Fight, attack: &Attack, by: Id) -> Vec<Id> {
    let separate = attack
        .targets
        .iter()
        .copied()
        .filter(|_| !arm(fight, attack).area);
    separate
        .filter(|&target| warden(fight, attack, target) == by)
        .collect()
}

#[inline]
fn works_against(kind: Defense, style: Style) -> bool {
    match kind {
        Defense::Dodge => !matches!(style, Style::CombatSpell { .. }),
        Defense::Parry => style == Style::Melee,
        Defense::Spell => matches!(style, Style::CombatSpell { .. } | Style::Manipulation),
        Defense::None => true,
    }
}

#[inline]
fn can_defend(fight: &Fight, who: Id, attacker: Id) -> bool {
    fight.is_standing(who) && who != attacker && !turn::is_surprised_by(fight, who, attacker)
}

/// The target if they are a sorcerer with dice left, or else the friend who has most.
fn warden(fight: &Fight, attack: &Attack, target: Id) -> Id {
    // A hidden friend would give themselves away, and a sorcerer shields only those whom they can see.
    let in_view = |who: Id| {
        fight.clock.is_running()
            && !fight.are_foes(who, target)
            && !fight.is_hidden(who)
            && !fight.is_hidden(target)
    };
    let able = |&who: &Id| {
        dice_left(fight, who, Defense::Spell) > 0 && can_defend(fight, who, attack.attacker)
    };
    let friends = fight
        .ids()
        .filter(|who| fight.kit(*who).spell_defense > 0 && in_view(*who) && able(who));
    let friend =
        || friends.min_by_key(|&who| (-dice_left(fight, who, Defense::Spell), fight.name_of(who)));
    attack
        .manner
        .defender
        .or_else(|| Some(target).filter(able))
        .or_else(friend)
        .unwrap_or(target)
}

/// The defense that nobody has chosen: the standing order, or in a fight the one with the best odds.
#[inline(always)]
fn usual(fight: &Fight, attack: &Attack, style: Style, target: Id) -> Defense {
    let plain = if matches!(style, Style::CombatSpell { .. }) {
        Defense::None
    } else {
        Defense::Dodge
    };
    match fight
        .condition(target)
        .defense
        .filter(|&kind| works_against(kind, style))
    {
        _ if !fight.clock.is_running() => plain,
        Some(order) => order,
        None if !works_against(Defense::Parry, style) && !works_against(Defense::Spell, style) => {
            plain
        }
        None if fight.cast[target.index()]
            .person
            .tactics
            .fixed_on()
            .is_some() =>
        {
            plain
        }
        None => best(fight, attack, style, target),
    }
}

fn best(fight: &Fight, attack: &Attack, style: Style, target: Id) -> Defense {
    let successes = |&kind: &Defense| {
        let by = if kind == Defense::Spell {
            warden(fight, attack, target)
        } else {
            target
        };
        let number = target_number(
            fight,
            attack,
            Guard { kind, by, dice: 0 },
            0,
            &mut firefight_dice::Silent,
        );
        Pool::new(
            dice_left(fight, by, kind),
            number.max(fight.rules.test.lowest),
        )
        .mean()
    };
    let usable = Defense::ALL[..3]
        .iter()
        .copied()
        .filter(|&kind| works_against(kind, style));
    // On a tie the later wins, since a parry can hit back.
    usable
        .map(|kind| (kind, successes(&kind)))
        .filter(|option| option.1 > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(Defense::None, |best| best.0)
}

#[inline(always)]
pub(super) fn declare<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    style: Style,
    target: Id,
    c: &mut C,
) -> Result<Guard, C::Pause> {
    let (kind, by) = choose(fight, attack, style, target, c)?;
    commit(fight, attack, target, kind, by, c)
}

/// Which defense a target has, and who gives it.
#[inline(always)]
pub(super) fn choose<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    style: Style,
    target: Id,
    c: &mut C,
) -> Result<(Defense, Id), C::Pause> {
    let (manner, attacker) = (&attack.manner, attack.attacker);
    let by = |kind| {
        if kind == Defense::Spell {
            warden(fight, attack, target)
        } else {
            target
        }
    };
    let mut kind = manner
        .defense
        .unwrap_or_else(|| usual(fight, attack, style, target));
    if C::TRACES
        && manner.defense.is_none()
        && fight.condition(target).defense.is_none()
        && can_defend(fight, target, attacker)
    {
        let usable = |&option: &Defense| {
            option == kind
                || (works_against(option, style) && dice_left(fight, by(option), option) > 0)
        };
        let options: Vec<Defense> = Defense::ALL.iter().copied().filter(usable).collect();
        let (ask, usual) = (
            Ask::new(target, "which defense"),
            options
                .iter()
                .position(|&option| option == kind)
                .unwrap_or(0),
        );
        kind = options[c.choose(ask, Topic::Defense, usual, || {
            options.iter().map(Defense::to_string).collect()
        })?];
    }
    Ok((kind, by(kind)))
}

/// Sets dice aside for a defense.
#[inline(always)]
pub(super) fn commit<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    kind: Defense,
    by: Id,
    c: &mut C,
) -> Result<Guard, C::Pause> {
    let (manner, attacker) = (&attack.manner, attack.attacker);
    if kind == Defense::None || !can_defend(fight, by, attacker) {
        return Ok(Guard {
            kind: Defense::None,
            by: target,
            dice: 0,
        });
    }
    let dice = match manner.defense_dice {
        Some(dice) => dice,
        None => {
            let (mut left, phase) = (dice_left(fight, by, kind), &fight.condition(attacker).phase);
            if kind == Defense::Spell {
                let wards = wards(fight, attack, by);
                left = wards
                    .iter()
                    .position(|&ward| ward == target)
                    .map_or(left, |index| share(left, wards.len(), index));
            }
            let left = left as u16;
            let to_come = (attack.actions.unwrap_or(phase.declared.into())
                - i32::from(phase.attacks))
            .max(1) as u16;
            let options = || (0..=left).map(|dice| dice.to_string()).collect();
            let detail = match kind {
                Defense::Parry => "to parry",
                Defense::Spell => "for spell defense",
                Defense::Dodge | Defense::None => "to dodge",
            };
            c.choose(
                Ask {
                    detail,
                    ..Ask::new(by, "how many defense dice")
                },
                Topic::DefenseDice,
                left.div_ceil(to_come).into(),
                options,
            )? as i32
        }
    };
    // With no dice to parry, there is no counter-blow either.
    Ok(Guard {
        kind: if dice + manner.defense_bonus > 0 {
            kind
        } else {
            Defense::None
        },
        by,
        dice,
    })
}

#[inline(always)]
fn target_number(
    fight: &Fight,
    attack: &Attack,
    guard: Guard,
    extra_rounds: i32,
    c: &mut impl firefight_dice::Trace<crate::Event<ShadowrunHouse>>,
) -> i32 {
    let (rules, condition) = (&*fight.rules, fight.condition(guard.by));
    let own = match guard.kind {
        Defense::Spell => c.modifier("Force", attack.manner.code.power),
        Defense::Parry => {
            let (mine, theirs) = (parrying_arm(fight, guard.by), arm(fight, attack));
            let shorter = theirs.reach - mine.reach;
            c.modifier("base", rules.test.base)
                + c.modifier(
                    "unskilled",
                    if mine.skill.unskilled {
                        rules.test.unskilled
                    } else {
                        0
                    },
                )
                + c.modifier(
                    "reach",
                    if rules.reach == ReachRule::Both {
                        shorter
                    } else {
                        shorter.max(0)
                    },
                )
                + melee::parry_modifiers(fight, attack, guard.by, c)
        }
        _ => {
            c.modifier("base", rules.test.base)
                + c.modifier(
                    "extra rounds",
                    extra_rounds * rules.autofire.dodge_per_round,
                )
        }
    };
    own + c.modifier("injury", condition.injury(rules))
        + c.modifier(
            "sustained spells",
            i32::from(condition.sustained) * rules.modifiers.sustained_spell,
        )
        + c.modifier("GM", attack.manner.defense_modifier)
}

#[inline(always)]
pub(super) fn roll<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    guard: Guard,
    extra_rounds: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let (ask, pool) = match guard.kind {
        Defense::None => return Ok(0),
        Defense::Dodge => (Ask::new(guard.by, "dodge"), "quickness"),
        Defense::Parry => (
            Ask::blind(guard.by, "parry"),
            parrying_arm(fight, guard.by).skill.name.as_str(),
        ),
        Defense::Spell => (Ask::blind(guard.by, "spell defense"), "sorcery"),
    };
    let whole = if C::TRACES {
        pool_of(fight, guard.by, guard.kind)
    } else {
        guard.dice
    };
    let dice = c.dice(pool, whole)
        + c.dice("spent or kept back", guard.dice - whole)
        + c.dice("GM", attack.manner.defense_bonus);
    let number = target_number(fight, attack, guard, extra_rounds, c);
    test(fight, ask, dice, number, c)
}

/// Refuses a stated defense that the defender does not have the dice for.
pub(super) fn check(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let manner = &attack.manner;
    let wardens = || {
        attack
            .targets
            .iter()
            .map(|&target| warden(fight, attack, target))
    };
    if manner.defense == Some(Defense::Spell)
        && let Some(first) = wardens().next()
        && wardens().all(|who| fight.kit(who).spell_defense == 0)
    {
        refuse!(
            "{} has no spell defense, which needs Sorcery and Magic: name a sorcerer with --defender",
            fight.name_of(first)
        );
    }
    let Some(dice) = manner.defense_dice else {
        return Ok(());
    };
    for &target in &attack.targets {
        let kind = manner
            .defense
            .unwrap_or_else(|| usual(fight, attack, arm(fight, attack).style, target));
        let by = if kind == Defense::Spell {
            warden(fight, attack, target)
        } else {
            target
        };
        let left = dice_left(fight, by, kind);
        let dice = dice
            * if kind == Defense::Spell {
                wards(fight, attack, by).len().max(1) as i32
            } else {
                1
            };
        if dice > left && kind != Defense::None {
            refuse!(
                "--defense-dice: {dice} is past the {left} {kind} dice that {} has",
                fight.name_of(by)
            );
        }
    }
    Ok(())
}
