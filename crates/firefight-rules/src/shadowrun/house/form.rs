//! What the attack form offers in Shadowrun.

use firefight_dice::Topic;

use super::attack_test::{RANGES, Share};
use super::condition::Cover;
use super::cost::cover_met;
use super::defense::{self, Commitment};
use super::harm::Defense;
use super::kit::Style;
use super::melee;
use super::options::Fire;
use super::rule_set::{Attack, Fight, ShadowrunHouse, weapon_of};
use super::scene::Barrier;
use super::split::shared_matchup;
use crate::form::{AttackForm, Preview, Selection, Usual};
use crate::{Declarations, Id, Opt};

/// The visibility table has the light and the air together, and a row's name tells which it is.
const AIR_WORDS: [&str; 8] = [
    "smoke", "mist", "fog", "haze", "rain", "snow", "dust", "storm",
];
const LIGHT_WORDS: [&str; 5] = ["light", "dark", "dim", "glare", "night"];

impl AttackForm for ShadowrunHouse {
    fn bears_on(fight: &Fight, attack: &Attack, option: &Opt) -> bool {
        let weapon = weapon_of(fight, attack);
        if attack.targets.is_empty() {
            // Nobody rolls against a barrier.
            return matches!(option.name, "rounds" | "spell-force");
        }
        let defends = |&target: &Id| {
            usual_commitment(fight, attack, target, &mut Preview::default()).defense
                != Defense::None
        };
        match option.name {
            // Spells are listed among the weapons.
            "spell" => false,
            "defender" => {
                !Self::choices(fight, attack.attacker, attack.weapon, option.name).is_empty()
            }
            "defense-dice" | "defense-modifier" | "bonus-defense-dice" => {
                attack.targets.iter().any(defends)
            }
            "through" => !matches!(weapon.style, Style::CombatSpell { .. }),
            "actions" => attack.options.fire != Fire::Complex,
            "distance" => !weapon.is_spell() || weapon.has_area,
            "split" => attack.targets.len() > 1 && !weapon.has_area,
            "bonus-drain-dice" => weapon.is_spell(),
            "only" => weapon.has_area,
            _ => true,
        }
    }

    fn usual(fight: &Fight, attack: &Attack, option: &Opt) -> Option<Usual> {
        let target = *attack.targets.first()?;
        let weapon = weapon_of(fight, attack);
        let condition = fight.condition(attack.attacker);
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
            "actions" if condition.phase.declared > 0 => {
                Usual::new(condition.phase.declared, "as declared")
            }
            "actions" => Usual::new(1, "none declared"),
            "spell-force" => Usual::new(attack.options.code.power, "as listed"),
            "attacker" => Usual::new(condition.phase.pace, "this phase"),
            "target" => Usual::new(stance(&preview), "their last move"),
            "aim" => Usual::new(condition.aim, "aimed so far"),
            "recoil" => Usual::new(condition.recoil, "from last shots"),
            "sustained" => Usual::new(condition.sustained, "on their card"),
            "friends" => Usual::new(
                melee::friends(fight, attack.attacker, target),
                "as they stand",
            ),
            "engaged" => Usual::new(melee::foes_upon(fight, attack.attacker), "as they stand"),
            "split" => {
                let among = attack.targets.len();
                let dice = |index| Share { index, among }.of(weapon.skill.dice).to_string();
                let shares: Vec<String> = (0..among).map(dice).collect();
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
            name => Self::choices(fight, attacker, weapon, name),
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
        let choices = [Self::choices(fight, who, 0, "cover"), Self::barriers(fight)].concat();
        let now = fight.condition(who).cover.name(&fight.scene);
        Selection {
            now: now.unwrap_or("none").into(),
            choices,
        }
    }

    fn barriers(fight: &Fight) -> Vec<String> {
        fight.scene.barrier_names().collect()
    }

    fn materials(fight: &Fight) -> Vec<String> {
        Barrier::materials(&fight.rules).collect()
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

/// The defense that a target makes unless someone chooses otherwise.
fn usual_commitment(
    fight: &Fight,
    attack: &Attack,
    target: Id,
    preview: &mut Preview,
) -> Commitment {
    let characters = fight.characters(attack, target);
    let matchup = &shared_matchup(fight, attack, characters);
    let commitment = defense::choose(matchup, attack, characters, preview)
        .and_then(|chosen| defense::commit_dice(matchup, attack, chosen, characters, preview));
    commitment.expect("a defense is declared without a roll")
}

fn usual_defense(fight: &Fight, attack: &Attack, target: Id, option: &Opt) -> Option<Usual> {
    let mut preview = Preview::default();
    let commitment = usual_commitment(fight, attack, target, &mut preview);
    Some(match option.name {
        "defense" => {
            let source = match commitment.defense {
                kind if fight.condition(target).defense == Some(kind) => "standing order",
                Defense::None => "none possible",
                _ => "their best",
            };
            Usual {
                chooser: preview.chooser(Topic::Defense),
                ..Usual::new(commitment.defense, source)
            }
        }
        "defense-dice" => Usual {
            chooser: preview.chooser(Topic::DefenseDice),
            ..Usual::new(commitment.dice, "of those left")
        },
        _ if commitment.defense == Defense::Spell => Usual::new(
            fight.name_of(fight.guardian_of(attack, target)),
            "has dice left",
        ),
        _ => Usual::new("nobody", "no spell defense"),
    })
}

fn usual_cover(fight: &Fight, attack: &Attack, target: Id, option: &Opt) -> Usual {
    let weapon = weapon_of(fight, attack);
    let them = fight.condition(target);
    let source = match them.cover {
        _ if weapon.style == Style::Melee => "in melee",
        Cover::Behind(_) if them.ducked => "they ducked",
        Cover::Behind(_) => "at what shows",
        Cover::None | Cover::Partial => "on their card",
    };
    let value = match (cover_met(fight, attack, target), option.name) {
        (cover @ Cover::Behind(_), "through") => {
            let new_barrier = attack
                .options
                .new_barrier()
                .map(|barrier| barrier.name.as_str());
            new_barrier.or(cover.name(&fight.scene)).unwrap_or("")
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
