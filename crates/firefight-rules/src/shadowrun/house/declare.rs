//! Reading an attack's options.

use super::condition::{Cover, Pace};
use super::forbidden::Forbidden;
use super::harm::Defense;
use super::kit::{ReadyWeapon, Style};
use super::options::{self, AttackOptions, Fire, Stance, StatedCover};
use super::rule_set::{Fight, ShadowrunHouse};
use super::scene::{Barrier, Shelter};
use crate::limits::{self, RATING};
use crate::options::{
    AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, LIGHT, MODIFIER, ROUNDS, TARGET, WEAPON,
};
use crate::shadowrun::DamageCode;
use crate::{Area, Declarations, Id, Named, Opt, Options, Reason, Refusal, Terms, names};

type Wielder<'a> = crate::Wielder<'a, ShadowrunHouse>;

impl Declarations for ShadowrunHouse {
    const OPTIONS: &'static [Opt] = options::ALL;

    fn choices(fight: &Fight, attacker: Id, weapon: usize, option: &str) -> Vec<String> {
        let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let name = |weapon: &ReadyWeapon| weapon.name.clone();
        let rules = &fight.rules;
        let weapons = || &fight.kit(attacker).weapons;
        match option {
            "weapon" => weapons().iter().map(name).collect(),
            "spell" => weapons()
                .iter()
                .filter(|weapon| weapon.is_spell())
                .map(name)
                .collect(),
            "rounds" => weapons()[weapon]
                .fire_modes(rules)
                .iter()
                .map(i32::to_string)
                .collect(),
            "defense" => words(Defense::WORDS),
            "defender" => {
                let sorcerers = fight
                    .present()
                    .filter(|&who| fight.kit(who).spell_defense > 0);
                sorcerers.map(|who| fight.name_of(who).into()).collect()
            }
            "cover" => words(&["none", "partial"]),
            "through" => fight
                .scene
                .barrier_names()
                .chain(Barrier::materials(rules))
                .collect(),
            "light" | "air" => ["clear".into()]
                .into_iter()
                .chain(rules.visibility.keys().cloned())
                .collect(),
            "attacker" => words(Pace::WORDS),
            "target" => words(Stance::WORDS),
            _ => Vec::new(),
        }
    }

    fn named(fight: &Fight, attacker: Id, given: &Options) -> Result<Named, Refusal> {
        Ok(Named {
            weapon: chosen_weapon_or_spell(fight, attacker, given)?,
            guardian: given.read(&options::DEFENDER, |name| fight.find(name))?,
        })
    }

    fn terms(wielder: Wielder, weapon: usize, given: &Options) -> Result<Terms<Self>, Refusal> {
        let weapon = &wielder.kit.weapons[weapon];
        let rounds = given
            .number(&ROUNDS)?
            .unwrap_or(weapon.fewest_rounds(wielder.rules));
        Ok(Terms {
            rounds,
            area: area(&wielder, weapon),
            options: read_options(&wielder, weapon, rounds, given)?,
        })
    }

    fn obstacle(fight: &Fight, name: &str, person: Option<&str>) -> Option<&'static Opt> {
        let is_it = |other: &str| names::fold(other) == names::fold(name);
        let is_a_barrier = match person {
            Some(person) => {
                !is_it(person)
                    && fight
                        .scene
                        .barrier
                        .iter()
                        .any(|barrier| is_it(&barrier.name))
            }
            // A material must be spelt out, so that a slip in someone's name is not taken for one.
            None => {
                fight.scene.find(name).is_ok()
                    || Barrier::new(&fight.rules, None, name)
                        .is_ok_and(|barrier| is_it(&barrier.name))
            }
        };
        is_a_barrier.then_some(&options::THROUGH)
    }
}

fn chosen_weapon_or_spell(fight: &Fight, attacker: Id, given: &Options) -> Result<usize, Refusal> {
    let Some(name) = given.text(&options::SPELL) else {
        return fight.chosen_weapon(attacker, given);
    };
    if given.text(&WEAPON).is_some() {
        return Forbidden::WeaponAndSpell.refuse();
    }
    let sheet = fight.sheet(attacker);
    let found = names::find("spell", name, sheet.spells.iter().map(|spell| &spell.name));
    Ok(sheet.weapons.len() + found.map_err(|why| why.concerning(fight.who(attacker)))?)
}

fn read_options(
    wielder: &Wielder,
    weapon: &ReadyWeapon,
    rounds: i32,
    given: &Options,
) -> Result<AttackOptions, Refusal> {
    let force = given.number(&options::SPELL_FORCE)?;
    if force.is_some() && !weapon.is_spell() {
        let refusal = Refusal::from(Forbidden::NotASpell {
            weapon: weapon.name.clone(),
        });
        return Err(refusal.in_option(&options::SPELL_FORCE));
    }
    let visibility_row = |option, in_the_scene: &Option<String>| -> Result<_, Refusal> {
        let stated = given.read(option, |name| wielder.rules.visibility_row(name))?;
        Ok(stated.unwrap_or_else(|| {
            wielder
                .rules
                .visibility
                .get_index_of(in_the_scene.as_ref()?)
        }))
    };
    let flag_for = |option: &'static Opt, style: Style| match given.flag(option) {
        true if weapon.style != style => crate::Forbidden::DoesNotApply {
            option,
            weapon: weapon.name.clone(),
        }
        .refuse(),
        is_given => Ok(is_given),
    };
    let extra = |option| given.number(option).map(Option::unwrap_or_default);
    let each_target = |list: &str| {
        list.split(',')
            .map(|dice| limits::number(dice, 1, RATING))
            .collect()
    };

    Ok(AttackOptions {
        code: DamageCode {
            power: force.unwrap_or(weapon.code.power),
            ..weapon.code
        },
        fire: Fire::of(wielder.rules, weapon, rounds),
        cover: stated_cover(wielder, given)?,
        light: visibility_row(&LIGHT, &wielder.scene.light)?,
        air: visibility_row(&AIR, &wielder.scene.air)?,
        defense: given
            .word(&DEFENSE)?
            .or(given.text(&options::DEFENDER).map(|_| Defense::Spell)),
        defense_dice: given.number(&options::DEFENSE_DICE)?,
        defense_modifier: extra(&DEFENSE_MODIFIER)?,
        recoil: given.number(&options::RECOIL)?,
        pace: given.word(&ATTACKER)?,
        stance: given.word(&TARGET)?,
        aim: given.number(&AIM)?,
        friends: given.number(&options::FRIENDS)?,
        engaged: given.number(&options::ENGAGED)?,
        sustained: given.number(&options::SUSTAINED)?,
        split: given
            .read(&options::SPLIT, each_target)?
            .unwrap_or_default(),
        called_shot: given.flag(&options::CALLED_SHOT),
        higher_ground: flag_for(&options::HIGHER_GROUND, Style::Melee)?,
        second_firearm: flag_for(&options::SECOND_FIREARM, Style::Firearm)?,
        modifier: extra(&MODIFIER)?,
        attack_bonus: extra(&options::ATTACK_BONUS)?,
        defense_bonus: extra(&options::DEFENSE_BONUS)?,
        resist_bonus: extra(&options::RESIST_BONUS)?,
        drain_bonus: extra(&options::DRAIN_BONUS)?,
    })
}

fn stated_cover(wielder: &Wielder, given: &Options) -> Result<Option<StatedCover>, Refusal> {
    let cover = given.read(&COVER, |name| Cover::find(wielder.scene, name))?;
    match given.read(&options::THROUGH, |name| barrier_named(wielder, name))? {
        Some(_) if cover == Some(Cover::Partial) => Forbidden::CoverAndThrough.refuse(),
        Some(through) => Ok(Some(through)),
        None => Ok(cover.map(|cover| in_the_scene(wielder, cover))),
    }
}

fn in_the_scene(wielder: &Wielder, cover: Cover) -> StatedCover {
    StatedCover {
        cover,
        shelter: cover.shelter(wielder.scene),
        new_barrier: None,
    }
}

/// One of the scene's barriers, or a new one of this material.
fn barrier_named(wielder: &Wielder, name: &str) -> Result<StatedCover, Refusal> {
    let scene = wielder.scene;
    let fresh = Barrier::new(wielder.rules, None, name);
    let standing = scene.index_of(name).or_else(|| match &fresh {
        Ok(fresh) => scene.index_of(&fresh.name),
        Err(_) => scene.find(name).ok(),
    });
    if let Some(index) = standing {
        return Ok(in_the_scene(wielder, Cover::Behind(index as u8)));
    }
    let fresh = fresh?;
    Ok(StatedCover {
        cover: Cover::Behind(scene.barrier.len() as u8),
        shelter: Shelter::behind(Some(&fresh)),
        new_barrier: Some(Box::new(fresh)),
    })
}

/// A grenade can reach as far as its Power lasts, from as far as it can scatter. A spell reaches
/// the caster's Magic in metres.
fn area(wielder: &Wielder, weapon: &ReadyWeapon) -> Option<Area> {
    let grenade = &wielder.rules.grenade;
    weapon.has_area.then(|| match weapon.style {
        Style::Grenade => Area::Blast {
            fades: true,
            radius: (weapon.code.power - 1) / grenade.power_lost_per_metre
                + grenade.scatter.highest(),
        },
        _ => Area::Blast {
            radius: wielder.sheet.magic,
            fades: false,
        },
    })
}
