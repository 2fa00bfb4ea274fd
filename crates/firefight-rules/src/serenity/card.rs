//! A combatant and the scene, at a glance.

use super::condition::{AllOut, Defense, Pace, health};
use super::kit::{Arm, Style};
use super::{Fight, SerenityHouse};
use crate::names::{counted, spaced};
use crate::{Card, Gauge, Health, Id, Voice, Zone};

pub(super) fn card(fight: &Fight, who: Id) -> Card {
    let (rules, sheet, kit, me) = (
        &*fight.rules,
        fight.sheet(who),
        fight.kit(who),
        fight.condition(who),
    );
    let (health, turn) = (health(fight, who), &me.turn);
    let cover = me
        .cover
        .and_then(|row| rules.steps.cover.get_index(row.into()));
    let guard =
        (me.guard.1 == fight.clock.turn && me.guard.0 != Defense::Innate).then_some(me.guard.0);
    let fate = match (me.knocked_out, me.stabilised) {
        (true, _) => "knocked out",
        (false, true) => "stabilised",
        (false, false) => "dying",
    };
    let effects = [
        (health == Health::BadlyHurt).then(|| format!("wounded {}", rules.steps.attacker.wounded)),
        (health == Health::Down).then(|| fate.into()),
        (me.stunned > 0).then(|| format!("stunned {}", me.stunned)),
        (me.aim > 0).then(|| format!("aimed {}", me.aim)),
        me.prone.then(|| "prone".into()),
        cover.map(|(name, _)| format!("{} cover", spaced(name))),
        me.ducked.then(|| "ducked".into()),
        guard.map(|guard| format!("{guard} up")),
        (me.owed > 0).then(|| format!("owes {}", counted(me.owed, "action", "actions"))),
        (turn.pace != Pace::Still).then(|| turn.pace.to_string()),
        (turn.all_out != AllOut::No).then(|| format!("all-out {}", turn.all_out)),
        (fight.clock.up == Some(who) && turn.declared > 0)
            .then(|| format!("{} of {} actions", turn.actions, turn.declared)),
    ];
    let wound_effects = rules.body.effect_names(me.effects).map(|name| spaced(name));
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
    stats.extend(sheet.armor.iter().map(|piece| {
        let kind = if piece.flexible { "flexible" } else { "rigid" };
        (
            "Armor",
            format!(
                "{} {} ({kind}; {}; steps {})",
                piece.name,
                piece.rating,
                piece.covers.join(", "),
                piece.steps
            )
            .trim()
            .into(),
        )
    }));
    stats.extend(kit.arms.iter().map(|arm| ("Weapon", describe(arm))));
    Card {
        life: Some(Gauge {
            name: "Life Points".into(),
            value: kit.life - me.wounds,
            size: kit.life,
        }),
        zones: zones(fight, who),
        ammo: kit
            .arms
            .iter()
            .enumerate()
            .filter_map(|(index, arm)| me.spent.gauge(index, arm.ammo, &arm.name))
            .collect(),
        effects: effects
            .into_iter()
            .flatten()
            .chain(wound_effects)
            .filter(|_| health != Health::Dead)
            .collect(),
        luck: (me.plot_points > 0).then(|| format!("Plot points {}", me.plot_points)),
        stats,
        ..Card::default()
    }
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

fn describe(arm: &Arm) -> String {
    let notes = [
        Some(
            arm.stun
                .map_or_else(|| arm.damage[0].to_string(), |stun| format!("stun {stun}")),
        ),
        arm.increment().map(|feet| format!("{feet} ft")),
        if let Style::Grenade { blast, .. } = arm.style {
            Some(format!("blast {blast} ft"))
        } else {
            None
        },
        arm.burst.then(|| "burst".into()),
        arm.auto.then(|| "auto".into()),
    ];
    format!(
        "{} ({})",
        arm.name,
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

pub(super) fn scenery(voice: Voice<SerenityHouse>) -> Vec<String> {
    let scene = &voice.fight.scene;
    [&scene.light, &scene.air]
        .into_iter()
        .flatten()
        .map(|name| spaced(name))
        .collect()
}
