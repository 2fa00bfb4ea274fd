//! What the attack form offers in Serenity.

use firefight_dice::Topic;

use super::condition::Defense;
use super::declare::{Fire, arm, choices};
use super::kit::Style;
use super::{Attack, Fight, SerenityHouse, attack, defense};
use crate::form::{AttackForm, Preview, Selection, Usual};
use crate::{Id, Opt};

/// More can be typed, but each costs a step.
const ACTIONS_LISTED: i32 = 4;

impl AttackForm for SerenityHouse {
    fn bears_on(fight: &Fight, attack: &Attack, option: &Opt) -> bool {
        let is_spray = attack.manner.fire == Fire::Spray;
        let scatters = is_spray || matches!(arm(fight, attack).style, Style::Grenade { .. });
        match option.name {
            "aim-at" => !scatters,
            "target" => !is_spray,
            "only" => scatters,
            "actions" => !fight.condition(attack.attacker).turn.rolled,
            _ => true,
        }
    }

    fn usual(fight: &Fight, attack: &Attack, option: &Opt) -> Option<Usual> {
        let target = *attack.targets.first()?;
        let me = fight.condition(attack.attacker);
        Some(match option.name {
            "defense" => usual_defense(fight, attack, target),
            "cover" => {
                let them = fight.condition(target);
                let source = if them.ducked {
                    "they ducked"
                } else {
                    "on their card"
                };
                Usual::new(cover_name(fight, them.cover_shown(&fight.rules)), source)
            }
            "aim-at" => Usual::new(attack.manner.place.name(&fight.rules), "center of mass"),
            "light" | "air" => Usual::new(Self::scene_setting(fight, option).now, "the scene"),
            "distance" => Usual::new(
                fight.range(attack, target),
                range_band(fight, attack, target),
            ),
            "actions" if me.turn.declared > 0 => Usual::new(me.turn.declared, "as declared"),
            "actions" => Usual::new(me.turn.actions + 1, "with this one"),
            "attacker" => Usual::new(me.turn.pace, "this turn"),
            "target" => Usual::new(stance(&Preview::of(fight, attack)), "their last move"),
            "aim" => Usual::new(me.aim, "aimed so far"),
            _ => return None,
        })
    }

    fn listed(fight: &Fight, attacker: Id, weapon: usize, option: &Opt) -> Vec<String> {
        match option.name {
            "actions" => (1..=ACTIONS_LISTED)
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
        Selection {
            now: now.as_deref().unwrap_or("clear").into(),
            choices: choices(fight, Id(0), 0, option.name),
        }
    }

    fn cover_setting(fight: &Fight, who: Id) -> Selection {
        Selection {
            now: cover_name(fight, fight.condition(who).cover).into(),
            choices: choices(fight, who, 0, "cover"),
        }
    }
}

fn cover_name(fight: &Fight, row: Option<u8>) -> &str {
    row.and_then(|row| fight.rules.steps.cover.get_index(row.into()))
        .map_or("none", |(name, _)| name)
}

fn usual_defense(fight: &Fight, attack: &Attack, target: Id) -> Usual {
    let mut preview = Preview::default();
    let declared = defense::declare(fight, attack, arm(fight, attack), target, &mut preview);
    let (kind, newly) = declared.expect("a defense is declared without a roll");
    let source = match kind {
        Defense::Unaware => "cannot defend",
        _ if kind != newly => "already up",
        _ if fight.condition(target).defense == Some(kind) => "standing order",
        Defense::Innate => "takes no action",
        _ => "worth an action",
    };
    Usual {
        chooser: preview.chooser(Topic::Defense),
        ..Usual::new(kind, source)
    }
}

fn range_band(fight: &Fight, attack: &Attack, target: Id) -> String {
    match arm(fight, attack)
        .increment()
        .filter(|_| attack.manner.fire != Fire::Spray)
    {
        Some(increment) => {
            let (band, difficulty) = attack::difficulty(fight, attack, increment, target);
            format!("{band}: needs {difficulty}")
        }
        None => "as they stand".into(),
    }
}

fn stance(preview: &Preview) -> String {
    let applied = preview.modifiers.iter().filter(|(_, steps)| *steps != 0);
    let doing = applied.filter_map(|(name, _)| name.strip_prefix("target "));
    let stances: Vec<&str> = doing
        .filter(|word| super::declare::Stance::WORDS.contains(word))
        .collect();
    if stances.is_empty() {
        "still".into()
    } else {
        stances.join(", ")
    }
}
