//! A combatant and the scene, at a glance.

use super::condition::{Cover, Pace};
use super::kit::{Arm, Style};
use super::sheet::Load;
use super::{Fight, ShadowrunHouse, melee};
use crate::names::spaced;
use crate::{Card, Gauge, Id, Voice};

pub(super) fn card(fight: &Fight, who: Id) -> Card {
    let (rules, sheet, kit, me) = (
        &*fight.rules,
        fight.sheet(who),
        fight.kit(who),
        fight.condition(who),
    );
    let track = |name: &str, value| Gauge {
        name: name.into(),
        value,
        size: rules.wounds.track,
    };
    let (injury, overflow) = (me.injury(rules), me.physical - rules.wounds.track);
    let cover = match me.cover {
        Cover::None => None,
        Cover::Partial => Some("partial cover".into()),
        Cover::Behind(index) => fight
            .scene
            .barrier
            .get(usize::from(index))
            .map(|barrier| format!("behind {}", barrier.name)),
    };
    let (active, left) = (
        fight.is_standing(who),
        rules.turn.simple_actions - i32::from(me.phase.actions),
    );
    let effects = [
        (injury > 0 && active).then(|| format!("injury +{injury}")),
        (overflow > 0).then(|| format!("overflow {overflow} of {}", sheet.body)),
        (me.recoil > 0 && active).then(|| format!("recoil +{}", me.recoil)),
        (me.aim > 0).then(|| format!("aimed {}", me.aim)),
        (me.sustained > 0).then(|| format!("sustaining {}", me.sustained)),
        (me.phase.pace != Pace::Still && active).then(|| me.phase.pace.to_string()),
        me.prone.then(|| "prone".into()),
        cover,
        me.ducked.then(|| "ducked".into()),
        (melee::foes_upon(fight, who) > 0).then(|| "in melee".into()),
        me.clip_out.map(|_| "clip out".into()),
        me.stabilised.then(|| "stabilised".into()),
        (fight.clock.up == Some(who) && active).then(|| {
            format!(
                "{} left",
                crate::names::counted(left.max(0), "Simple Action", "Simple Actions")
            )
        }),
    ];
    let magic = if sheet.magic > 0 {
        format!(", Magic {}", sheet.magic)
    } else {
        String::new()
    };
    let attributes = format!(
        "Body {}, Quickness {}, Strength {}, Intelligence {}, Willpower {}{magic}",
        sheet.body, sheet.quickness, sheet.strength, sheet.intelligence, sheet.willpower
    );
    let hardened = if sheet.armor.iter().any(|piece| piece.hardened) {
        ", hardened"
    } else {
        ""
    };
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
        (
            "Armor",
            format!(
                "Ballistic {}, Impact {}{hardened}",
                kit.armor.ballistic, kit.armor.impact
            ),
        ),
        ("Skills", skills.join(", ")),
    ];
    stats.extend(kit.arms.iter().map(|arm| {
        (
            if arm.is_spell() { "Spell" } else { "Weapon" },
            describe(arm),
        )
    }));
    Card {
        tracks: vec![track("Physical", me.physical), track("Stun", me.stun)],
        ammo: kit
            .arms
            .iter()
            .enumerate()
            .filter_map(|(index, arm)| me.spent.gauge(index, arm.ammo, &arm.name))
            .collect(),
        effects: effects.into_iter().flatten().collect(),
        luck: (me.karma > 0).then(|| format!("Karma {}", me.karma)),
        stats,
        ..Card::default()
    }
}

fn describe(arm: &Arm) -> String {
    let ranged = !arm.is_spell() && arm.style != Style::Melee;
    let notes = [
        arm.drain.map(|drain| format!("Drain {drain}")),
        (arm.style == Style::Melee).then(|| format!("reach {}", arm.reach)),
        ranged.then(|| format!("{} m", arm.bands.map(|edge| edge.to_string()).join("/"))),
        arm.bursts.then(|| "burst".into()),
        (arm.rof > 0).then(|| format!("full auto {}", arm.rof)),
        (arm.compensation > 0).then(|| format!("compensation {}", arm.compensation)),
        (arm.sight.1 != 0).then(|| arm.sight.0.into()),
        (arm.load != Load::Regular).then(|| arm.load.to_string()),
        arm.area.then(|| "area".into()),
    ];
    format!(
        "{} {} ({})",
        arm.name,
        arm.code,
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

pub(super) fn scenery(voice: Voice<ShadowrunHouse>) -> Vec<String> {
    let scene = &voice.fight.scene;
    let barriers = scene.barrier.iter().filter(|_| voice.gm).map(|barrier| {
        let rating = barrier.rating.map_or("soft cover".into(), |rating| {
            format!("Barrier Rating {rating}")
        });
        format!(
            "{}: {rating}{}",
            spaced(&barrier.name),
            if barrier.holed { ", holed" } else { "" }
        )
    });
    [&scene.light, &scene.air]
        .into_iter()
        .flatten()
        .map(|name| spaced(name))
        .chain(barriers)
        .collect()
}
