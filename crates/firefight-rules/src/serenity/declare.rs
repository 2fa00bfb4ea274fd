//! An attack's options, and what the rules forbid.

use super::body::Place;
use super::condition::{Defense, Pace};
use super::kit::{Arm, MOST_DAMAGE_DICE, Style};
use super::rules::{Rules, SprayHits, row};
use super::{Attack, Fight};
use crate::notation::words;
use crate::options::{
    ACTIONS, AIM, AIR, ATTACKER, COVER, DEFENSE, DEFENSE_MODIFIER, DISTANCE, LIGHT, MODIFIER, ONLY,
    ROUNDS, SPRAY, TARGET, WEAPON,
};
use crate::{Area, Id, Opt, Options, Refusal, names};

pub(super) const AIM_AT: Opt = Opt::name(
    "aim-at",
    "A region, an exact location, or random: by default the body",
);
pub(super) const ALL_OUT: Opt = Opt::flag(
    "all-out",
    "An all-out attack, which bars a dodge or block until the next turn",
);

#[rustfmt::skip]
pub(super) const OPTIONS: &[Opt] = &[
    WEAPON, ROUNDS, DEFENSE, COVER, AIM_AT, ACTIONS, MODIFIER, SPRAY, DISTANCE, DEFENSE_MODIFIER, LIGHT, AIR, ATTACKER,
    TARGET, AIM, ALL_OUT, ONLY,
];

words! { Stance "thing that a target does" { Still "still", Hustling "hustling", Running "running", Prone "prone" } }
words! { Posture "thing that an attacker does" { Still "still", Hustling "hustling", Running "running", Braced "braced", OffHand "off_hand" } }

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fire {
    Single,
    Burst,
    Auto,
    Spray,
}

/// What the options come to. `None` leaves a thing to what the fight remembers.
#[derive(Clone, Debug)]
pub struct Manner {
    pub fire: Fire,
    /// What damage past armor is multiplied by, and how many hits there are.
    pub factor: i32,
    pub hits: usize,
    pub place: Place,
    pub defense: Option<Defense>,
    pub defense_modifier: i32,
    pub cover: Option<Option<u8>>,
    pub pace: Option<Pace>,
    pub off_hand: bool,
    pub stance: Option<Stance>,
    pub aim: Option<i32>,
    pub all_out: bool,
    /// The steps that are the same on every target and every time, by name.
    pub fixed: Vec<(String, i32)>,
}

#[inline]
pub(super) fn arm<'a>(fight: &'a Fight, attack: &Attack) -> &'a Arm {
    &fight.kit(attack.attacker).arms[attack.weapon]
}

pub(super) fn choices(fight: &Fight, attacker: Id, weapon: usize, option: &str) -> Vec<String> {
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let rows = |none: &str, table: &indexmap::IndexMap<String, i32>| {
        [none.to_owned()]
            .into_iter()
            .chain(table.keys().cloned())
            .collect()
    };
    let (rules, arms) = (&fight.rules, &fight.kit(attacker).arms);
    match option {
        "weapon" => arms.iter().map(|arm| arm.name.clone()).collect(),
        "rounds" => fire_modes(rules, &arms[weapon])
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

/// Every number of rounds that one attack can fire. The first is the default.
pub(super) fn fire_modes(rules: &Rules, arm: &Arm) -> Vec<i32> {
    let automatic = &rules.automatic;
    let long = (1..=automatic.most_rounds / automatic.rounds_a_hit)
        .map(|hits| hits * automatic.rounds_a_hit)
        .filter(|_| arm.auto);
    [
        arm.single.then_some(1),
        arm.burst.then_some(automatic.burst_rounds),
    ]
    .into_iter()
    .flatten()
    .chain(long)
    .collect()
}

pub(super) fn declare(fight: &Fight, attacker: Id, options: &Options) -> Result<Attack, Refusal> {
    let (rules, weapon, spray) = (
        &*fight.rules,
        fight.chosen_weapon(attacker, options)?,
        options.flag(&SPRAY),
    );
    let (arm, automatic) = (&fight.kit(attacker).arms[weapon], &rules.automatic);
    let fewest = if spray {
        automatic.rounds_a_hit
    } else {
        fire_modes(rules, arm).first().copied().unwrap_or(1)
    };
    let rounds = options.number(&ROUNDS)?.unwrap_or(fewest);
    let tens = (rounds / automatic.rounds_a_hit).max(1) as usize;
    let (fire, factor, hits) = match rounds {
        _ if spray => (
            Fire::Spray,
            automatic.spray_factor,
            if rules.spray_hits == SprayHits::PerTen {
                tens
            } else {
                1
            },
        ),
        1 => (Fire::Single, 1, 1),
        _ if rounds == automatic.burst_rounds || rounds < automatic.rounds_a_hit => {
            (Fire::Burst, automatic.burst_factor, 1)
        }
        _ => (Fire::Auto, automatic.autofire_factor, tens),
    };
    if hits as i32 * arm.damage[0].count() > MOST_DAMAGE_DICE && hits > 1 {
        refuse!(
            "{hits} hits of {} are past the limit of {MOST_DAMAGE_DICE} damage dice in one attack",
            arm.damage[0]
        );
    }
    let scatters = spray || matches!(arm.style, Style::Grenade { .. });
    let aimed = options.read(&AIM_AT, |name| Place::find(rules, name))?;
    let place = aimed.unwrap_or(if scatters {
        Place::Random
    } else {
        Place::usual(rules)
    });
    let postures: Vec<Posture> = options
        .read(&ATTACKER, |list| list.split(',').map(str::parse).collect())?
        .unwrap_or_default();
    let pace = |posture: &Posture| Pace::ALL.get(*posture as usize).copied();

    let mut fixed = vec![
        (arm.name.clone(), arm.to_hit),
        (
            format!("aimed at {}", place.name(rules)),
            place.steps(rules),
        ),
    ];
    for (option, table, scene) in [
        (&LIGHT, &rules.steps.light, &fight.scene.light),
        (&AIR, &rules.steps.air, &fight.scene.air),
    ] {
        let found = options
            .read(option, |name| row(option.name, table, name))?
            .unwrap_or_else(|| table.get_index_of(scene.as_ref()?));
        fixed.extend(
            found
                .and_then(|found| table.get_index(found))
                .map(|(name, &steps)| (name.clone(), steps)),
        );
    }
    fixed.push((
        "braced".into(),
        if postures.contains(&Posture::Braced) {
            rules.steps.attacker.braced
        } else {
            0
        },
    ));
    fixed.push(("GM".into(), options.number(&MODIFIER)?.unwrap_or(0)));
    fixed.retain(|steps| steps.1 != 0);

    let manner = Manner {
        fire,
        factor,
        hits,
        place,
        defense: options.word(&DEFENSE)?,
        defense_modifier: options.number(&DEFENSE_MODIFIER)?.unwrap_or(0),
        cover: options.read(&COVER, |name| {
            Ok(row("cover", &rules.steps.cover, name)?.map(|row| row as u8))
        })?,
        pace: postures.iter().filter_map(pace).max(),
        off_hand: postures.contains(&Posture::OffHand),
        stance: options.word(&TARGET)?,
        aim: options.number(&AIM)?,
        all_out: options.flag(&ALL_OUT),
        fixed,
    };
    Attack::new(attacker, weapon, fewest, manner, options)
}

pub(super) fn lawful(fight: &Fight, attack: &Attack) -> Result<(), Refusal> {
    let (rules, arm, manner, rounds) = (
        &*fight.rules,
        arm(fight, attack),
        &attack.manner,
        attack.rounds,
    );
    let (name, modes, grenade) = (
        &arm.name,
        fire_modes(rules, arm),
        matches!(arm.style, Style::Grenade { .. }),
    );
    match attack.targets.len() {
        0 => refuse!("name a target"),
        2.. if manner.fire != Fire::Spray && !grenade => {
            refuse!("only a spray or a grenade has several targets: make an attack on each")
        }
        _ => {}
    }
    if manner.fire == Fire::Spray && !(arm.auto && rounds >= rules.automatic.rounds_a_hit) {
        refuse!(
            "a spray needs an automatic weapon, and {} rounds or more",
            rules.automatic.rounds_a_hit
        );
    }
    if !modes.contains(&rounds) {
        refuse!(
            "the {name} cannot fire {rounds} rounds: its rate of fire is {}",
            names::list(modes.iter().map(i32::to_string), "or")
        );
    }
    match (manner.fire, manner.place) {
        (_, Place::Random) => {}
        (Fire::Spray, _) => refuse!("a spray cannot be aimed: it hits at random locations"),
        _ if grenade => refuse!("a grenade cannot be aimed: it hits at random locations"),
        (Fire::Burst, Place::Location(_)) => {
            refuse!("a burst cannot be aimed at an exact location, only at a region")
        }
        (Fire::Auto, place) if place != Place::usual(rules) => {
            refuse!("autofire cannot be a called shot")
        }
        _ => {}
    }
    if manner.fire == Fire::Auto && manner.aim.is_some_and(|turns| turns > 0) {
        refuse!("autofire gains nothing from aiming");
    }
    if manner.defense == Some(Defense::Block) && arm.increment().is_some() {
        refuse!("the {name} cannot be blocked: a block is for melee only");
    }
    Ok(())
}

pub(super) fn caveat(fight: &Fight, attack: &Attack) -> Option<String> {
    let least = fight.rules.automatic.rounds_a_hit;
    if attack.manner.fire == Fire::Spray
        && attack.rounds > least
        && fight.rules.spray_hits == SprayHits::One
    {
        return Some(format!(
            "As written, a spray's rounds past {least} buy nothing. The rule spray_hits = \"per_ten\" changes that."
        ));
    }
    let idle = [
        (&AIM, attack.manner.aim.is_some()),
        (&TARGET, attack.manner.stance.is_some()),
    ]
    .into_iter()
    .find(|option| option.1);
    if let Some((option, _)) = idle.filter(|_| arm(fight, attack).increment().is_none()) {
        return Some(option.does_not_apply(&arm(fight, attack).name));
    }
    let rolls_none = arm(fight, attack).increment().is_some() && attack.manner.fire != Fire::Spray;
    (rolls_none && attack.manner.defense_modifier != 0).then(|| {
        "Nobody rolls a defense against a shot, so --defense-modifier does nothing.".into()
    })
}

pub(super) fn area(fight: &Fight, attack: &Attack) -> Option<Area> {
    let (rules, arm) = (&*fight.rules, arm(fight, attack));
    match arm.style {
        Style::Grenade { blast, .. } => {
            let hardest = rules
                .range
                .bands
                .iter()
                .map(|band| band.difficulty)
                .max()
                .unwrap_or(0);
            Some(Area::Blast {
                fades: true,
                radius: blast * arm.damage[0].count().max(1)
                    + hardest * rules.grenade.feet_per_point_missed,
            })
        }
        _ => (attack.manner.fire == Fire::Spray).then_some(Area::Strip {
            width: rules.automatic.spray_feet,
        }),
    }
}
