//! What the attack form offers in Shadowrun.

use firefight_dice::Topic;

use super::attack::{cover_of, share};
use super::condition::{Cover, Defense};
use super::declare::{Fire, arm, barrier, choices};
use super::defense::{self, Guard};
use super::kit::Style;
use super::{Attack, Fight, ShadowrunHouse, melee};
use crate::form::{AttackForm, Preview, Selection, Usual};
use crate::{Id, Opt};

/// The visibility table has the light and the air together, and a row's name tells which it is.
const AIR_WORDS: [&str; 8] = [
    "smoke", "mist", "fog", "haze", "rain", "snow", "dust", "storm",
];
const LIGHT_WORDS: [&str; 5] = ["light", "dark", "dim", "glare", "night"];
const RANGES: [&str; 4] = ["short range", "medium range", "long range", "extreme range"];

impl AttackForm for ShadowrunHouse {
    fn bears_on(fight: &Fight, attack: &Attack, option: &Opt) -> bool {
        let arm = arm(fight, attack);
        if attack.targets.is_empty() {
            // Nobody rolls against a barrier.
            return matches!(option.name, "rounds" | "spell-force");
        }
        let defends = |&target: &Id| guard(fight, attack, target).0.kind != Defense::None;
        match option.name {
            // Spells are listed among the weapons.
            "spell" => false,
            "defender" => !choices(fight, attack.attacker, attack.weapon, option.name).is_empty(),
            "defense-dice" | "defense-modifier" | "bonus-defense-dice" => {
                attack.targets.iter().any(defends)
            }
            "through" => !matches!(arm.style, Style::CombatSpell { .. }),
            "actions" => attack.manner.fire != Fire::Complex,
            "distance" => !arm.is_spell() || arm.area,
            "split" => attack.targets.len() > 1 && !arm.area,
            "bonus-drain-dice" => arm.is_spell(),
            "only" => arm.area,
            _ => true,
        }
    }

    fn usual(fight: &Fight, attack: &Attack, option: &Opt) -> Option<Usual> {
        let target = *attack.targets.first()?;
        let arm = arm(fight, attack);
        let me = fight.condition(attack.attacker);
        let preview = Preview::of(fight, attack);
        Some(match option.name {
            "defense" | "defense-dice" | "defender" => {
                return usual_defense(fight, attack, target, option);
            }
            "cover" | "through" => usual_cover(fight, attack, target, option),
            "light" | "air" => Usual::new(Self::scene_setting(fight, option).now, "the scene"),
            "distance" => Usual::new(
                fight.range(attack, target),
                preview.first_of(&RANGES).unwrap_or("as they stand"),
            ),
            "actions" if me.phase.declared > 0 => Usual::new(me.phase.declared, "as declared"),
            "actions" => Usual::new(1, "none declared"),
            "spell-force" => Usual::new(attack.manner.code.power, "as listed"),
            "attacker" => Usual::new(me.phase.pace, "this phase"),
            "target" => Usual::new(stance(&preview), "their last move"),
            "aim" => Usual::new(me.aim, "aimed so far"),
            "recoil" => Usual::new(me.recoil, "from last shots"),
            "sustained" => Usual::new(me.sustained, "on their card"),
            "friends" => Usual::new(melee::friends(fight, attack, target), "as they stand"),
            "engaged" => Usual::new(melee::foes_upon(fight, attack.attacker), "as they stand"),
            "split" => {
                let parts = attack.targets.len();
                let shares: Vec<_> = (0..parts)
                    .map(|index| share(arm.skill.dice, parts, index).to_string())
                    .collect();
                Usual::new(shares.join(","), "shared evenly")
            }
            _ => return None,
        })
    }

    fn listed(fight: &Fight, attacker: Id, weapon: usize, option: &Opt) -> Vec<String> {
        match option.name {
            "light" | "air" => Self::scene_setting(fight, option).choices,
            "actions" => (1..=fight.rules.turn.simple_actions)
                .map(|count| count.to_string())
                .collect(),
            name => choices(fight, attacker, weapon, name),
        }
    }

    fn scene_setting(fight: &Fight, option: &Opt) -> Selection {
        let now = if option.name == "air" {
            &fight.scene.air
        } else {
            &fight.scene.light
        };
        let belongs = |row: &&String| {
            Some(*row) == now.as_ref() || kind_of_row(row).is_none_or(|kind| kind == option.name)
        };
        let rows = fight.rules.visibility.keys().filter(belongs).cloned();
        Selection {
            now: now.as_deref().unwrap_or("clear").into(),
            choices: ["clear".into()].into_iter().chain(rows).collect(),
        }
    }

    fn cover_setting(fight: &Fight, who: Id) -> Selection {
        let choices = [choices(fight, who, 0, "cover"), Self::barriers(fight)].concat();
        let now = match fight.condition(who).cover {
            Cover::None => Some("none"),
            Cover::Partial => Some("partial"),
            Cover::Behind(index) => fight
                .scene
                .barrier
                .get(usize::from(index))
                .map(|barrier| barrier.name.as_str()),
        };
        Selection {
            now: now.unwrap_or("none").into(),
            choices,
        }
    }

    fn barriers(fight: &Fight) -> Vec<String> {
        fight
            .scene
            .barrier
            .iter()
            .map(|barrier| barrier.name.clone())
            .collect()
    }

    fn materials(fight: &Fight) -> Vec<String> {
        choices(fight, Id(0), 0, "through").split_off(fight.scene.barrier.len())
    }
}

/// "light" or "air". A row of the GM's own may be either.
fn kind_of_row(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    // The air comes first, since light smoke is no light.
    let kinds = [("air", &AIR_WORDS[..]), ("light", &LIGHT_WORDS[..])];
    kinds
        .into_iter()
        .find(|(_, words)| words.iter().any(|word| name.contains(word)))
        .map(|(kind, _)| kind)
}

/// The defense that a target makes unless someone chooses otherwise, and what led to it.
fn guard(fight: &Fight, attack: &Attack, target: Id) -> (Guard, Preview) {
    let mut preview = Preview::default();
    let guard = defense::declare(
        fight,
        attack,
        arm(fight, attack).style,
        target,
        &mut preview,
    );
    (
        guard.expect("a defense is declared without a roll"),
        preview,
    )
}

fn usual_defense(fight: &Fight, attack: &Attack, target: Id, option: &Opt) -> Option<Usual> {
    let (guard, preview) = guard(fight, attack, target);
    Some(match option.name {
        "defense" => {
            let source = match guard.kind {
                kind if fight.condition(target).defense == Some(kind) => "standing order",
                Defense::None => "none possible",
                _ => "their best",
            };
            Usual {
                chooser: preview.chooser(Topic::Defense),
                ..Usual::new(guard.kind, source)
            }
        }
        "defense-dice" => Usual {
            chooser: preview.chooser(Topic::DefenseDice),
            ..Usual::new(guard.dice, "of those left")
        },
        _ if guard.kind == Defense::Spell => Usual::new(fight.name_of(guard.by), "has dice left"),
        _ => Usual::new("nobody", "no spell defense"),
    })
}

fn usual_cover(fight: &Fight, attack: &Attack, target: Id, option: &Opt) -> Usual {
    let arm = arm(fight, attack);
    let them = fight.condition(target);
    let source = match them.cover {
        _ if arm.style == Style::Melee => "in melee",
        Cover::Behind(_) if them.ducked => "they ducked",
        Cover::Behind(_) => "at what shows",
        Cover::None | Cover::Partial => "on their card",
    };
    let value = match (cover_of(fight, attack, arm, target), option.name) {
        (Cover::Behind(index), "through") => {
            barrier(fight, attack, index).map_or("", |barrier| &barrier.name)
        }
        (_, "through") => "nothing",
        (Cover::Behind(_), _) => return Usual::new("full", "blind fire"),
        (Cover::Partial, _) => "partial",
        (Cover::None, _) => "none",
    };
    Usual::new(value, source)
}

fn stance(preview: &Preview) -> &'static str {
    let is_prone = preview
        .modifiers
        .iter()
        .any(|(name, value)| name == "foe prone" && *value != 0);
    match preview.first_of(&["target running"]) {
        Some(_) => "running",
        None if is_prone => "prone",
        None => "shifting",
    }
}
