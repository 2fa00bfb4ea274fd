//! A combatant and the scene, at a glance.

use super::condition::{Cover, Pace};
use super::kit::{Kit, ReadyWeapon, Style};
use super::melee;
use super::rule_set::{Fight, ShadowrunHouse};
use crate::names::{counted, plain, spaced};
use crate::shadowrun::Sheet;
use crate::shadowrun::sheet::Load;
use crate::{Card, Cards, Gauge, Id, Voice};

impl Cards for ShadowrunHouse {
    fn card(fight: &Fight, who: Id) -> Card {
        let kit = fight.kit(who);
        let condition = fight.condition(who);
        let track = |name: &str, value| Gauge {
            name: name.into(),
            value,
            size: fight.rules.wounds.track,
        };
        let ammo = |weapon: &ReadyWeapon| condition.spent.gauge(weapon.magazine, &weapon.name);
        Card {
            tracks: vec![
                track("Physical", condition.physical),
                track("Stun", condition.stun),
            ],
            ammo: kit.weapons.iter().filter_map(ammo).collect(),
            effects: effects(fight, who),
            luck: (condition.karma > 0).then(|| format!("Karma {}", condition.karma)),
            stats: stats(fight.sheet(who), kit),
            ..Card::default()
        }
    }

    fn scenery(voice: Voice<Self>) -> Vec<String> {
        let scene = &voice.fight.scene;
        let barriers = scene.barrier.iter().filter(|_| voice.gm).map(|barrier| {
            let rating = barrier.rating.map_or("soft cover".into(), |rating| {
                format!("Barrier Rating {rating}")
            });
            let holed = if barrier.holed { ", holed" } else { "" };
            format!("{}: {rating}{holed}", plain(&barrier.name))
        });
        [&scene.light, &scene.air]
            .into_iter()
            .flatten()
            .map(|name| spaced(name))
            .chain(barriers)
            .collect()
    }
}

fn effects(fight: &Fight, who: Id) -> Vec<String> {
    let rules = &*fight.rules;
    let condition = fight.condition(who);
    let is_standing = fight.is_standing(who);
    let injury = condition.injury(rules);
    let overflow = condition.physical - rules.wounds.track;
    let cover = match condition.cover {
        Cover::Behind(_) => condition
            .cover
            .name(&fight.scene)
            .map(|name| format!("behind {}", plain(name))),
        Cover::Partial => Some("partial cover".into()),
        Cover::None => None,
    };
    let actions_left = (rules.turn.simple_actions - i32::from(condition.phase.actions)).max(0);
    let actions_left = || counted(actions_left, "Simple Action", "Simple Actions") + " left";
    let effects = [
        (injury > 0 && is_standing).then(|| format!("injury +{injury}")),
        (overflow > 0).then(|| format!("overflow {overflow} of {}", fight.sheet(who).body)),
        (condition.recoil > 0 && is_standing).then(|| format!("recoil +{}", condition.recoil)),
        (condition.aim > 0).then(|| format!("aimed {}", condition.aim)),
        (condition.sustained > 0).then(|| format!("sustaining {}", condition.sustained)),
        (condition.phase.pace != Pace::Still && is_standing)
            .then(|| condition.phase.pace.to_string()),
        condition.prone.then(|| "prone".into()),
        cover,
        condition.ducked.then(|| "ducked".into()),
        (melee::foes_upon(fight, who) > 0).then(|| "in melee".into()),
        condition.clip_out.map(|_| "clip out".into()),
        condition.stabilised.then(|| "stabilised".into()),
        (fight.clock.up == Some(who) && is_standing).then(actions_left),
    ];
    effects.into_iter().flatten().collect()
}

fn stats(sheet: &Sheet, kit: &Kit) -> Vec<(&'static str, String)> {
    let mut attributes = format!(
        "Body {}, Quickness {}, Strength {}, Intelligence {}, Willpower {}",
        sheet.body, sheet.quickness, sheet.strength, sheet.intelligence, sheet.willpower
    );
    if sheet.magic > 0 {
        attributes += &format!(", Magic {}", sheet.magic);
    }
    let mut armor = format!(
        "Ballistic {}, Impact {}",
        kit.armor.ballistic, kit.armor.impact
    );
    if sheet.armor.iter().any(|piece| piece.hardened) {
        armor += ", hardened";
    }
    let skills: Vec<String> = sheet
        .skills
        .iter()
        .map(|(name, rating)| format!("{} {}", spaced(name), rating.0))
        .collect();
    let mut stats = vec![
        ("Attributes", attributes),
        (
            "Initiative",
            format!("{} + {}d6", kit.reaction, sheet.initiative_dice),
        ),
        ("Armor", armor),
        ("Skills", skills.join(", ")),
    ];
    for weapon in &kit.weapons {
        stats.push((
            if weapon.is_spell() { "Spell" } else { "Weapon" },
            describe(weapon),
        ));
    }
    stats
}

fn describe(weapon: &ReadyWeapon) -> String {
    let is_ranged = !weapon.is_spell() && weapon.style != Style::Melee;
    let notes = [
        weapon.drain.map(|drain| format!("Drain {drain}")),
        (weapon.style == Style::Melee).then(|| format!("reach {}", weapon.reach)),
        is_ranged.then(|| format!("{} m", weapon.bands.map(|edge| edge.to_string()).join("/"))),
        weapon.bursts.then(|| "burst".into()),
        (weapon.rate_of_fire > 0).then(|| format!("full auto {}", weapon.rate_of_fire)),
        (weapon.compensation > 0).then(|| format!("compensation {}", weapon.compensation)),
        weapon
            .sight
            .filter(|sight| sight.modifier != 0)
            .map(|sight| sight.name.into()),
        (weapon.load != Load::Regular).then(|| weapon.load.to_string()),
        weapon.has_area.then(|| "area".into()),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    format!("{} {} ({})", weapon.name, weapon.code, notes.join(", "))
}
