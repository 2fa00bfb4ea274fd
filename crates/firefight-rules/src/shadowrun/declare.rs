//! An attack's options, and what the rules forbid.

use super::condition::{Cover, Defense, Pace};
use super::damage::DamageCode;
use super::kit::{Arm, Style, visibility};
use super::scene::Barrier;
use super::{Attack, Fight};
use crate::limits::{self, RATING};
use crate::notation::words;
use crate::options::{
    ACTIONS, AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, DISTANCE, LIGHT, MODIFIER, ONLY,
    ROUNDS, TARGET, WEAPON,
};
use crate::{Area, Id, Opt, Options, Refusal, names};

pub const SPELL: Opt = Opt::name("spell", "The spell to cast");
pub(super) const SPELL_FORCE: Opt = Opt::number(
    "spell-force",
    1,
    RATING,
    "Casts at this Force, in place of the listed one",
);
pub(super) const DEFENDER: Opt = Opt::name(
    "defender",
    "The sorcerer who gives spell defense: by default the target",
);
pub(super) const DEFENSE_DICE: Opt = Opt::number(
    "defense-dice",
    0,
    RATING,
    "The dice that the defender spends",
);
pub(super) const RECOIL: Opt = Opt::number(
    "recoil",
    0,
    RATING,
    "The recoil carried in, after compensation",
);
pub(super) const THROUGH: Opt = Opt::name(
    "through",
    "A barrier's name, or MATERIAL[:thin|:reinforced], a Barrier Rating, or soft",
);
pub(super) const SPLIT: Opt = Opt::name(
    "split",
    "Skill dice for each target, such as 4,2: by default shared evenly",
);
pub(super) const CALLED_SHOT: Opt =
    Opt::flag("called-shot", "Harder to hit, for one more level of damage");
pub(super) const HIGHER_GROUND: Opt = Opt::flag(
    "higher-ground",
    "The attacker has the better position in melee",
);
pub(super) const SECOND_FIREARM: Opt =
    Opt::flag("second-firearm", "The attacker has a gun in each hand");
pub(super) const FRIENDS: Opt = Opt::number(
    "friends",
    -RATING,
    RATING,
    "Friends in this melee, less the target's",
);
pub(super) const ENGAGED: Opt = Opt::number("engaged", 0, RATING, "Foes in melee with the shooter");
pub(super) const SUSTAINED: Opt = Opt::number(
    "sustained",
    0,
    RATING,
    "Spells that the attacker is sustaining",
);
pub(super) const ATTACK_BONUS: Opt = Opt::number(
    "bonus-dice",
    -RATING,
    RATING,
    "The GM's extra dice on the attack",
);
pub(super) const DEFENSE_BONUS: Opt = Opt::number(
    "bonus-defense-dice",
    -RATING,
    RATING,
    "The GM's extra dice on the defense",
);
pub(super) const RESIST_BONUS: Opt = Opt::number(
    "bonus-resist-dice",
    -RATING,
    RATING,
    "The GM's extra dice on damage resistance",
);
pub(super) const DRAIN_BONUS: Opt = Opt::number(
    "bonus-drain-dice",
    -RATING,
    RATING,
    "The GM's extra dice against Drain",
);

#[rustfmt::skip]
pub(super) const OPTIONS: &[Opt] = &[
    WEAPON, ROUNDS, DEFENSE, COVER, THROUGH, ACTIONS, MODIFIER, DISTANCE, SPELL, SPELL_FORCE, DEFENDER, DEFENSE_DICE,
    DEFENSE_MODIFIER, LIGHT, AIR, ATTACKER, TARGET, AIM, RECOIL, SPLIT, FRIENDS, ENGAGED, SUSTAINED, ATTACK_BONUS,
    DEFENSE_BONUS, RESIST_BONUS, DRAIN_BONUS, CALLED_SHOT, HIGHER_GROUND, SECOND_FIREARM, ONLY,
];

words! { Stance "thing that a target does" { Shifting "shifting", Running "running", Stationary "stationary", Prone "prone" } }

/// What the options come to. `None` leaves a thing to what the fight remembers.
#[derive(Clone, Debug)]
pub struct Manner {
    /// The base damage code, at the Force chosen.
    pub code: DamageCode,
    pub fire: Fire,
    pub defense: Option<Defense>,
    pub defender: Option<Id>,
    pub defense_dice: Option<i32>,
    pub defense_modifier: i32,
    pub cover: Option<Cover>,
    /// A barrier that the scene does not have yet. `cover` points just past the scene's own.
    pub new_barrier: Option<Barrier>,
    pub recoil: Option<i32>,
    pub pace: Option<Pace>,
    pub stance: Option<Stance>,
    pub aim: Option<i32>,
    pub friends: Option<i32>,
    pub engaged: Option<i32>,
    pub sustained: Option<i32>,
    pub split: Vec<i32>,
    pub called_shot: bool,
    /// The rows of the visibility table for the light and the air.
    pub visibility: [Option<usize>; 2],
    /// The modifiers that are the same on every target and every time, by name.
    pub fixed: Vec<(String, i32)>,
    pub attack_bonus: i32,
    pub defense_bonus: i32,
    pub resist_bonus: i32,
    pub drain_bonus: i32,
}

#[inline]
pub(super) fn arm<'a>(fight: &'a Fight, attack: &Attack) -> &'a Arm {
    &fight.kit(attack.attacker).arms[attack.weapon]
}

pub(super) fn barrier<'a>(fight: &'a Fight, attack: &'a Attack, index: u8) -> Option<&'a Barrier> {
    fight
        .scene
        .barrier
        .get(usize::from(index))
        .or(attack.manner.new_barrier.as_ref())
}

pub(super) fn choices(fight: &Fight, attacker: Id, weapon: usize, option: &str) -> Vec<String> {
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let (rules, arms) = (&fight.rules, &fight.kit(attacker).arms);
    match option {
        "weapon" => arms.iter().map(|arm| arm.name.clone()).collect(),
        "spell" => arms
            .iter()
            .filter(|arm| arm.is_spell())
            .map(|arm| arm.name.clone())
            .collect(),
        "rounds" => fire_modes(fight, &arms[weapon])
            .iter()
            .map(i32::to_string)
            .collect(),
        "defense" => words(Defense::WORDS),
        "defender" => fight
            .present()
            .filter(|&who| fight.kit(who).spell_defense > 0)
            .map(|who| fight.name_of(who).into())
            .collect(),
        "cover" => words(&["none", "partial"]),
        "through" => {
            let builds = |stuff: &String| {
                [
                    stuff.clone(),
                    format!("{stuff}:thin"),
                    format!("{stuff}:reinforced"),
                ]
            };
            let standing = fight
                .scene
                .barrier
                .iter()
                .map(|barrier| barrier.name.clone());
            standing
                .chain(["soft".into()])
                .chain(rules.materials.keys().flat_map(builds))
                .collect()
        }
        "light" | "air" => ["clear".into()]
            .into_iter()
            .chain(rules.visibility.keys().cloned())
            .collect(),
        "attacker" => words(Pace::WORDS),
        "target" => words(Stance::WORDS),
        _ => Vec::new(),
    }
}

/// Every number of rounds that one attack can fire. The first is the default.
pub(super) fn fire_modes(fight: &Fight, arm: &Arm) -> Vec<i32> {
    let burst = fight.rules.autofire.burst;
    let fires = |&rounds: &i32| match rounds {
        1 => arm.single_shots > 0 || arm.rof == 1,
        _ => {
            (arm.bursts && rounds == burst)
                || (rounds <= arm.rof && (arm.single_shots > 0 || rounds >= burst.min(arm.rof)))
        }
    };
    (1..=arm.rof.max(burst)).filter(fires).collect()
}

pub(super) fn declare(fight: &Fight, attacker: Id, options: &Options) -> Result<Attack, Refusal> {
    let arms = &fight.kit(attacker).arms;
    let weapon = match options.text(&SPELL) {
        Some(_) if options.text(&WEAPON).is_some() => refuse!("give --weapon or --spell, not both"),
        Some(name) => {
            let spells = arms
                .iter()
                .filter(|arm| arm.is_spell())
                .map(|arm| &arm.name);
            let found = names::find("spell", name, spells)
                .map_err(|why| Refusal(format!("{}: {why}", fight.name_of(attacker))))?;
            fight.sheet(attacker).weapons.len() + found
        }
        None => fight.chosen_weapon(attacker, options)?,
    };
    let arm = &arms[weapon];
    let force = options.number(&SPELL_FORCE)?;
    if force.is_some() && !arm.is_spell() {
        refuse!("--spell-force: the {} is not a spell", arm.name);
    }
    let (cover, new_barrier) = cover(fight, options)?;
    let defender = options.read(&DEFENDER, |name| fight.find(name))?;
    let row = |option, scene: &Option<String>| -> Result<_, Refusal> {
        let stated = options.read(option, |name| fight.rules.visibility_row(name))?;
        Ok(stated.unwrap_or_else(|| fight.rules.visibility.get_index_of(scene.as_ref()?)))
    };
    let visibility = [
        row(&LIGHT, &fight.scene.light)?,
        row(&AIR, &fight.scene.air)?,
    ];
    let extra = |option| options.number(option).map(Option::unwrap_or_default);
    let fewest = if arm.single_shots > 0 {
        1
    } else {
        fire_modes(fight, arm).first().copied().unwrap_or(1)
    };
    let manner = Manner {
        fire: fire(fight, arm, options.number(&ROUNDS)?.unwrap_or(fewest)),
        code: DamageCode {
            power: force.unwrap_or(arm.code.power),
            ..arm.code
        },
        defense: options.word(&DEFENSE)?.or(defender.map(|_| Defense::Spell)),
        defender,
        defense_dice: options.number(&DEFENSE_DICE)?,
        defense_modifier: extra(&DEFENSE_MODIFIER)?,
        cover,
        new_barrier,
        recoil: options.number(&RECOIL)?,
        pace: options.word(&ATTACKER)?,
        stance: options.word(&TARGET)?,
        aim: options.number(&AIM)?,
        friends: options.number(&FRIENDS)?,
        engaged: options.number(&ENGAGED)?,
        sustained: options.number(&SUSTAINED)?,
        split: options
            .read(&SPLIT, |list| {
                list.split(',')
                    .map(|dice| limits::number(dice, 1, RATING))
                    .collect()
            })?
            .unwrap_or_default(),
        called_shot: options.flag(&CALLED_SHOT),
        visibility,
        fixed: fixed_modifiers(fight, attacker, arm, visibility, options)?,
        attack_bonus: extra(&ATTACK_BONUS)?,
        defense_bonus: extra(&DEFENSE_BONUS)?,
        resist_bonus: extra(&RESIST_BONUS)?,
        drain_bonus: extra(&DRAIN_BONUS)?,
    };
    Attack::new(attacker, weapon, fewest, manner, options)
}

fn cover(fight: &Fight, options: &Options) -> Result<(Option<Cover>, Option<Barrier>), Refusal> {
    let cover = options.read(&COVER, |name| Cover::find(&fight.scene, name))?;
    let through = options.read(&THROUGH, |name| {
        let (scene, fresh) = (&fight.scene, Barrier::new(&fight.rules, None, name));
        let exact = |name: &str| {
            scene
                .barrier
                .iter()
                .position(|barrier| names::fold(&barrier.name) == names::fold(name))
        };
        let standing = exact(name).or_else(|| {
            fresh
                .as_ref()
                .map_or_else(|_| scene.find(name).ok(), |fresh| exact(&fresh.name))
        });
        Ok(match standing {
            Some(index) => (Cover::Behind(index as u8), None),
            None => (Cover::Behind(scene.barrier.len() as u8), Some(fresh?)),
        })
    })?;
    match (cover, through) {
        (Some(Cover::Partial), Some(_)) => {
            refuse!("aim at what shows (--cover) or attack through the cover (--through), not both")
        }
        (_, Some((cover, barrier))) => Ok((Some(cover), barrier)),
        (cover, None) => Ok((cover, None)),
    }
}

fn fixed_modifiers(
    fight: &Fight,
    attacker: Id,
    arm: &Arm,
    rows: [Option<usize>; 2],
    options: &Options,
) -> Result<Vec<(String, i32)>, Refusal> {
    let (rules, melee) = (&*fight.rules, arm.style == Style::Melee);
    let mut fixed = Vec::new();
    let mut add =
        |name: &str, value: i32| fixed.extend((value != 0).then(|| (name.to_owned(), value)));
    if arm.skill.unskilled {
        add("unskilled", rules.test.unskilled);
    }
    for row in rows.into_iter().flatten() {
        add(
            rules.visibility.keys().nth(row).map_or("", String::as_str),
            visibility(rules, fight.sheet(attacker), row, melee),
        );
    }
    for (option, name, value, applies) in [
        (
            &CALLED_SHOT,
            "called shot",
            rules.modifiers.called_shot,
            true,
        ),
        (
            &HIGHER_GROUND,
            "higher ground",
            rules.modifiers.higher_ground,
            melee,
        ),
        (
            &SECOND_FIREARM,
            "second firearm",
            rules.modifiers.second_firearm,
            arm.style == Style::Firearm,
        ),
    ] {
        match (options.flag(option), applies) {
            (true, true) => add(name, value),
            (true, false) => refuse!("--{} does not apply to the {}", option.name, arm.name),
            (false, _) => {}
        }
    }
    add("GM", options.number(&MODIFIER)?.unwrap_or(0));
    Ok(fixed)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fire {
    Single,
    Burst,
    /// Full auto, melee or a spell.
    Complex,
}

fn fire(fight: &Fight, arm: &Arm, rounds: i32) -> Fire {
    match rounds {
        1 if arm.single_shots > 0 => Fire::Single,
        _ if arm.bursts && rounds == fight.rules.autofire.burst => Fire::Burst,
        _ => Fire::Complex,
    }
}

/// Every target of a split attack takes a round at least.
#[inline]
pub(super) fn rounds_fired(arm: &Arm, attack: &Attack) -> i32 {
    if arm.area {
        1
    } else {
        attack.rounds.max(attack.targets.len() as i32)
    }
}

pub(super) fn lawful(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let (arm, manner, rounds) = (arm(fight, attack), &attack.manner, attack.rounds);
    let (name, full_auto) = (&arm.name, arm.rof > 0 && manner.fire == Fire::Complex);
    if attack.targets.is_empty() && !matches!(manner.cover, Some(Cover::Behind(_))) {
        refuse!("name a target, or a barrier to attack");
    }
    if full_auto && rounds > arm.rof {
        refuse!(
            "{rounds} rounds is more than the {name}'s rate of fire of {}",
            arm.rof
        );
    }
    if !full_auto && manner.fire == Fire::Complex && (rounds > 1 || arm.bursts) {
        let modes = fire_modes(fight, arm)
            .into_iter()
            .map(|rounds| rounds.to_string())
            .collect::<Vec<_>>();
        match modes.is_empty() {
            true => refuse!("the {name} fires no rounds"),
            false => {
                refuse!(
                    "the {name} cannot fire {rounds} rounds: its rate of fire is {}",
                    names::list(modes, "or")
                )
            }
        }
    }
    if full_auto && manner.called_shot {
        refuse!("a called shot cannot be made on full auto");
    }
    match (manner.defense, arm.style) {
        (Some(Defense::Dodge), Style::CombatSpell { .. }) => {
            refuse!("a combat spell cannot be dodged: only spell defense stops it")
        }
        (Some(Defense::Parry), style) if style != Style::Melee => {
            refuse!("the {name} cannot be parried: a parry is for melee only")
        }
        (Some(Defense::Spell), _) if !arm.is_spell() => {
            refuse!("spell defense is no use against the {name}")
        }
        (Some(Defense::Dodge | Defense::Parry | Defense::None), _) if manner.defender.is_some() => {
            refuse!("--defender is for spell defense: nobody dodges or parries for another")
        }
        _ => {}
    }
    let targets = attack.targets.len() as i32;
    if !arm.area && targets > 1 {
        if targets > arm.skill.dice {
            refuse!(
                "{} dice cannot be split among {targets} targets",
                arm.skill.dice
            );
        }
        if rounds > 1 && rounds < targets {
            refuse!("{rounds} rounds cannot be split among {targets} targets");
        }
    }
    if !manner.split.is_empty()
        && (arm.area
            || manner.split.len() != attack.targets.len()
            || manner.split.iter().sum::<i32>() > arm.skill.dice)
    {
        refuse!(
            "--split needs a number for each target, adding up to {} at most, and no area attack",
            arm.skill.dice
        );
    }
    super::defense::check(fight, attack)
}

pub(super) fn caveat(fight: &Fight, attack: &Attack) -> Option<String> {
    let (arm, manner) = (arm(fight, attack), &attack.manner);
    let (melee, shot) = (
        arm.style == Style::Melee,
        arm.style != Style::Melee && !arm.is_spell(),
    );
    let moves = shot || arm.style == Style::Manipulation;
    let idle = [
        (&AIM, manner.aim.is_some() && !shot),
        (&ENGAGED, manner.engaged.is_some() && !shot),
        (&FRIENDS, manner.friends.is_some() && !melee),
        (&RECOIL, manner.recoil.is_some() && arm.is_spell()),
        (&ATTACKER, manner.pace.is_some() && !moves),
        (
            &TARGET,
            manner.stance.is_some_and(|stance| {
                if stance == Stance::Prone {
                    !melee
                } else {
                    !moves
                }
            }),
        ),
    ];
    idle.iter()
        .find(|option| option.1)
        .map(|(option, _)| option.does_not_apply(&arm.name))
}

pub(super) fn area(fight: &Fight, attack: &Attack) -> Option<Area> {
    let (arm, grenade) = (arm(fight, attack), &fight.rules.grenade);
    arm.area.then(|| match arm.style {
        Style::Grenade => Area::Blast {
            fades: true,
            radius: (arm.code.power - 1) / grenade.power_lost_per_metre + grenade.scatter.highest(),
        },
        _ => Area::Blast {
            radius: fight.sheet(attack.attacker).magic,
            fades: false,
        },
    })
}
