//! Reading an attack's options.

use indexmap::IndexMap;

use super::condition::{Defense, Pace};
use super::forbidden::Forbidden;
use super::kit::{ReadyWeapon, Style};
use super::options::{self, AttackOptions, Fire, Posture, Stance, Weather};
use super::place::Place;
use super::rule_set::{Fight, SerenityHouse};
use super::rules::{Rules, row};
use crate::options::{
    AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, LIGHT, MODIFIER, ROUNDS, SPRAY, TARGET,
};
use crate::serenity::setting::MOST_DAMAGE_DICE;
use crate::{Area, Declarations, Id, Opt, Options, Reason, Refusal, Terms, Wielder};

impl Declarations for SerenityHouse {
    const OPTIONS: &'static [Opt] = options::ALL;

    fn choices(fight: &Fight, attacker: Id, weapon: usize, option: &str) -> Vec<String> {
        let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let rows = |none: &str, table: &IndexMap<String, i32>| {
            [none.to_owned()]
                .into_iter()
                .chain(table.keys().cloned())
                .collect()
        };
        let rules = &fight.rules;
        let weapons = || &fight.kit(attacker).weapons;
        match option {
            "weapon" => weapons().iter().map(|weapon| weapon.name.clone()).collect(),
            "rounds" => weapons()[weapon]
                .fire_modes(rules)
                .iter()
                .map(i32::to_string)
                .collect(),
            "defense" => words(Defense::WORDS),
            "cover" => rows("none", &rules.steps.cover),
            "light" => rows("clear", &rules.steps.light),
            "air" => rows("clear", &rules.steps.air),
            "aim-at" => Place::names(rules).map(Into::into).collect(),
            "attacker" => words(Posture::WORDS),
            "target" => words(Stance::WORDS),
            _ => Vec::new(),
        }
    }

    fn terms(
        wielder: Wielder<Self>,
        weapon: usize,
        given: &Options,
    ) -> Result<Terms<Self>, Refusal> {
        let Wielder {
            rules, scene, kit, ..
        } = wielder;
        let weapon = &kit.weapons[weapon];
        let is_spray = given.flag(&SPRAY);
        let fewest_rounds = if is_spray {
            rules.automatic.rounds_a_hit
        } else {
            weapon.fire_modes(rules).first().copied().unwrap_or(1)
        };
        let rounds = given.number(&ROUNDS)?.unwrap_or(fewest_rounds);
        let fire = if is_spray {
            Fire::Spray
        } else {
            Fire::of(rules, rounds)
        };

        let hits = fire.hits(rules, rounds);
        if hits > 1 && i32::from(hits) * weapon.damage.count() > MOST_DAMAGE_DICE {
            return Forbidden::TooManyDamageDice {
                hits,
                damage: weapon.damage,
                most: MOST_DAMAGE_DICE,
            }
            .refuse();
        }
        let area = area(rules, weapon, fire);
        let usual_place = if area.is_some() {
            Place::Random
        } else {
            Place::usual(rules)
        };
        let place = given
            .read(&options::AIM_AT, |name| Place::find(rules, name))?
            .unwrap_or(usual_place);
        let postures: Vec<Posture> = given
            .read(&ATTACKER, |list| list.split(',').map(str::parse).collect())?
            .unwrap_or_default();

        let stated = AttackOptions {
            fire,

            hits,
            place,
            steps_for_place: place.steps_to_aim(rules),
            light: weather(given, &LIGHT, &rules.steps.light, scene.light.as_deref())?,
            air: weather(given, &AIR, &rules.steps.air, scene.air.as_deref())?,
            modifier: given.number(&MODIFIER)?.unwrap_or(0),
            defense: given.word(&DEFENSE)?,
            defense_modifier: given.number(&DEFENSE_MODIFIER)?.unwrap_or(0),
            cover: given.read(&COVER, |name| rules.cover_row(name))?,
            pace: postures
                .iter()
                .filter_map(|&posture| pace_of(posture))
                .max(),
            off_hand: postures.contains(&Posture::OffHand),
            braced: postures.contains(&Posture::Braced),
            stance: given.word(&TARGET)?,
            aim: given.number(&AIM)?,
            all_out: given.flag(&options::ALL_OUT),
        };
        Ok(Terms {
            rounds,
            area,
            options: stated,
        })
    }
}

fn pace_of(posture: Posture) -> Option<Pace> {
    match posture {
        Posture::Still => Some(Pace::Still),
        Posture::Hustling => Some(Pace::Hustling),
        Posture::Running => Some(Pace::Running),
        Posture::Braced | Posture::OffHand => None,
    }
}

/// The light or the air that an attack states, or else the scene's.
fn weather(
    given: &Options,
    option: &Opt,
    table: &IndexMap<String, i32>,
    in_the_scene: Option<&str>,
) -> Result<Weather, Refusal> {
    let stated = given.read(option, |name| row(option.name, table, name))?;
    let row = stated.unwrap_or_else(|| table.get_index_of(in_the_scene?));
    Ok(Weather {
        row,
        steps: row.map_or(0, |row| table[row]),
    })
}

/// A grenade can reach as far as its dice last, from as far as it can scatter.
fn area(rules: &Rules, weapon: &ReadyWeapon, fire: Fire) -> Option<Area> {
    let Style::Grenade { blast, .. } = weapon.style else {
        return (fire == Fire::Spray).then_some(Area::Strip {
            width: rules.automatic.spray_feet,
        });
    };
    let hardest = rules
        .range
        .bands
        .iter()
        .map(|band| band.difficulty)
        .max()
        .unwrap_or(0);
    let scatter = hardest * rules.grenade.feet_per_point_missed;
    Some(Area::Blast {
        radius: blast * weapon.damage.count().max(1) + scatter,
        fades: true,
    })
}
