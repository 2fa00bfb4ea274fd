//! A combatant and the scene, at a glance.

use super::condition::{AllOut, Defense, Pace};
use super::kit::{Kit, ReadyWeapon, Style};
use super::rule_set::{Fight, SerenityHouse};
use crate::names::{counted, spaced};
use crate::serenity::Sheet;
use crate::{Card, Cards, Gauge, Health, Id, Voice, Wounds, Zone};

impl Cards for SerenityHouse {
    fn card(fight: &Fight, who: Id) -> Card {
        let kit = fight.kit(who);
        let condition = fight.condition(who);
        let ammo = |weapon: &ReadyWeapon| condition.spent.gauge(weapon.magazine, &weapon.name);
        Card {
            life: Some(Gauge {
                name: "Life Points".into(),
                value: kit.life - condition.wounds,
                size: kit.life,
            }),
            zones: zones(fight, who),
            ammo: kit.weapons.iter().filter_map(ammo).collect(),
            effects: effects(fight, who),
            luck: (condition.plot_points > 0)
                .then(|| format!("Plot points {}", condition.plot_points)),
            stats: stats(fight.sheet(who), kit),
            ..Card::default()
        }
    }

    fn scenery(voice: Voice<SerenityHouse>) -> Vec<String> {
        let scene = &voice.fight.scene;
        [&scene.light, &scene.air]
            .into_iter()
            .flatten()
            .map(|name| spaced(name))
            .collect()
    }
}

fn effects(fight: &Fight, who: Id) -> Vec<String> {
    let health = SerenityHouse::health(fight, who);
    if health == Health::Dead {
        return Vec::new();
    }
    let rules = &*fight.rules;
    let condition = fight.condition(who);
    let turn = &condition.turn;
    let cover = condition
        .cover
        .and_then(|row| rules.steps.cover.get_index(row.into()));
    let guard = condition.guard.in_turn(fight.clock.turn);
    let fate = match (condition.knocked_out, condition.stabilised) {
        (true, _) => "knocked out",
        (false, true) => "stabilised",
        (false, false) => "dying",
    };
    let effects = [
        (health == Health::BadlyHurt).then(|| format!("wounded {}", rules.steps.attacker.wounded)),
        (health == Health::Down).then(|| fate.into()),
        (condition.stunned > 0).then(|| format!("stunned {}", condition.stunned)),
        (condition.aim > 0).then(|| format!("aimed {}", condition.aim)),
        condition.prone.then(|| "prone".into()),
        cover.map(|(name, _)| format!("{} cover", spaced(name))),
        condition.ducked.then(|| "ducked".into()),
        (guard != Defense::Innate).then(|| format!("{guard} up")),
        (condition.owed > 0)
            .then(|| format!("owes {}", counted(condition.owed, "action", "actions"))),
        (turn.pace != Pace::Still).then(|| turn.pace.to_string()),
        (turn.all_out != AllOut::No).then(|| format!("all-out {}", turn.all_out)),
        (fight.clock.up == Some(who) && turn.declared > 0)
            .then(|| format!("{} of {} actions", turn.actions, turn.declared)),
    ];
    let wound_effects = rules
        .body
        .effect_names(condition.effects)
        .map(|name| spaced(name));
    effects.into_iter().flatten().chain(wound_effects).collect()
}

fn stats(sheet: &Sheet, kit: &Kit) -> Vec<(&'static str, String)> {
    let attributes = format!(
        "Agility {}, Strength {}, Vitality {}, Alertness {}, Intelligence {}, Willpower {}",
        sheet.agility,
        sheet.strength,
        sheet.vitality,
        sheet.alertness,
        sheet.intelligence,
        sheet.willpower
    );
    let skills: Vec<String> = sheet
        .skills
        .iter()
        .map(|(name, die)| format!("{} {die}", spaced(name)))
        .collect();
    let mut stats = vec![("Attributes", attributes), ("Skills", skills.join(", "))];
    for piece in &sheet.armor {
        let kind = if piece.flexible { "flexible" } else { "rigid" };
        let covers = piece.covers.join(", ");
        let text = format!(
            "{} {} ({kind}; {covers}; steps {})",
            piece.name, piece.rating, piece.steps
        );
        stats.push(("Armor", text.trim().into()));
    }
    stats.extend(
        kit.weapons
            .iter()
            .map(|weapon| ("Weapon", describe(weapon))),
    );
    stats
}

fn zones(fight: &Fight, who: Id) -> Vec<Zone> {
    let mut zones: indexmap::IndexMap<&String, Zone> = indexmap::IndexMap::new();
    for (index, (name, location)) in fight.rules.locations.iter().enumerate() {
        let is_wounded = fight.condition(who).marks >> index & 1 == 1;
        let alone = Zone {
            name: spaced(name),
            armor: fight.kit(who).armor[index].rating,
            wounds: is_wounded.then(|| spaced(name)).into_iter().collect(),
            locations: Vec::new(),
        };
        let zone = zones.entry(&location.zone).or_insert_with(|| Zone {
            name: location.zone.clone(),
            ..Zone::default()
        });
        zone.armor = zone.armor.max(alone.armor);
        zone.wounds.extend_from_slice(&alone.wounds);
        zone.locations.push(alone);
    }
    zones.into_values().collect()
}

fn describe(weapon: &ReadyWeapon) -> String {
    let notes = [
        Some(
            weapon
                .stun
                .map_or_else(|| weapon.damage.to_string(), |stun| format!("stun {stun}")),
        ),
        weapon.increment().map(|feet| format!("{feet} ft")),
        if let Style::Grenade { blast, .. } = weapon.style {
            Some(format!("blast {blast} ft"))
        } else {
            None
        },
        weapon.burst.then(|| "burst".into()),
        weapon.auto.then(|| "auto".into()),
    ];
    format!(
        "{} ({})",
        weapon.name,
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}
