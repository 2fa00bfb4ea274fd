//! What the attack form offers in Serenity.

use firefight_dice::Topic;

use super::condition::Defense;
use super::defense;
use super::modifiers::range_band;
use super::options::{Fire, Stance};
use super::rule_set::{Attack, Fight, SerenityHouse, weapon_of};
use crate::form::{AttackForm, Preview, Selection, Usual};
use crate::{Declarations, Id, Opt};

/// More can be typed, but each costs a step.
const ACTIONS_LISTED: i32 = 4;

impl AttackForm for SerenityHouse {
    fn bears_on(fight: &Fight, attack: &Attack, option: &Opt) -> bool {
        let is_spray = attack.options.fire == Fire::Spray;
        let scatters = attack.area.is_some();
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
        let condition = fight.condition(attack.attacker);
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
            "aim-at" => Usual::new(attack.options.place.name(&fight.rules), "center of mass"),
            "light" | "air" => Usual::new(Self::scene_setting(fight, option).now, "the scene"),
            "distance" => Usual::new(
                fight.range(attack, target),
                range_in_words(fight, attack, target),
            ),
            "actions" if condition.turn.declared > 0 => {
                Usual::new(condition.turn.declared, "as declared")
            }
            "actions" => Usual::new(condition.turn.actions + 1, "with this one"),
            "attacker" => Usual::new(condition.turn.pace, "this turn"),
            "target" => Usual::new(stance(&Preview::of(fight, attack)), "their last move"),
            "aim" => Usual::new(condition.aim, "aimed so far"),
            _ => return None,
        })
    }

    fn listed(fight: &Fight, attacker: Id, weapon: usize, option: &Opt) -> Vec<String> {
        match option.name {
            "actions" => (1..=ACTIONS_LISTED)
                .map(|count| count.to_string())
                .collect(),
            name => Self::choices(fight, attacker, weapon, name),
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
            choices: Self::choices(fight, Id(0), 0, option.name),
        }
    }

    fn cover_setting(fight: &Fight, who: Id) -> Selection {
        Selection {
            now: cover_name(fight, fight.condition(who).cover).into(),
            choices: Self::choices(fight, who, 0, "cover"),
        }
    }
}

fn cover_name(fight: &Fight, row: Option<u8>) -> &str {
    row.and_then(|row| fight.rules.steps.cover.get_index(row.into()))
        .map_or("none", |(name, _)| name)
}

fn usual_defense(fight: &Fight, attack: &Attack, target: Id) -> Usual {
    let mut preview = Preview::default();
    let matchup = fight.matchup(attack, target, target);
    let chosen = defense::choose(&matchup, attack, fight.character(target), &mut preview);
    let kind = chosen.expect("a defense is declared without a roll");
    let newly = defense::cost(&matchup, kind).guard;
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

fn range_in_words(fight: &Fight, attack: &Attack, target: Id) -> String {
    match weapon_of(fight, attack)
        .increment()
        .filter(|_| attack.options.fire != Fire::Spray)
    {
        Some(increment) => {
            let band = range_band(&fight.rules, increment, fight.range(attack, target));
            format!(
                "{}: needs {}",
                fight.rules.name_of(band),
                fight.rules.difficulty_at(band)
            )
        }
        None => "as they stand".into(),
    }
}

fn stance(preview: &Preview) -> String {
    let applied = preview.modifiers.iter().filter(|(_, steps)| *steps != 0);
    let doing = applied.filter_map(|(name, _)| name.strip_prefix("target "));
    let stances: Vec<&str> = doing.filter(|word| Stance::WORDS.contains(word)).collect();
    if stances.is_empty() {
        "still".into()
    } else {
        stances.join(", ")
    }
}
