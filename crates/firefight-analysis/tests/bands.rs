//! Tactics weigh an attack at the far edge of its range band, so no rule may change within one.

use firefight_content::rulebook::{self, Rulebook};
use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_dice::Sampler;
use firefight_rules::{Characters, Fight, Fighter, Id, Matchup};

const SHADOWRUN: &str = "system = 'shadowrun'
    [[combatant]]\nname = 'B'\nside = 'b'\nprone = true\ncover = 'partial'
    [[combatant]]\nname = 'A'\nside = 'a'\nmagic = 4\nskills = { sorcery = 4, firearms = 4 }";
const SERENITY: &str = "system = 'serenity'
    [[combatant]]\nname = 'B'\nside = 'b'\nprone = true\ncover = 'light'
    [[combatant]]\nname = 'A'\nside = 'a'\nskills = { guns = 'd8' }";
const LASER_SIGHT: &str = "weapons = [{ base = 'Sniper Rifle', laser_sight = true }]";

/// Each thing of this kind in the catalog, as a line of a stat block.
fn catalog<G: Playable>(kind: &str) -> Vec<String> {
    let names = G::SYSTEM.setting().catalog_names(kind);
    names.map(|name| format!("{kind} = [{name:?}]")).collect()
}

/// With each piece of gear, under each setting of each switch.
fn check_all<G: Playable>(people: &str, gear: &[String]) {
    let rulings = Rulebook::of::<G>(&rulebook::built_in::<G>()).rulings();
    let mut distances_tried = 0;
    for piece in gear {
        let text = format!("{people}\n{piece}");
        let plain = Encounter::parse("test.toml", text.as_bytes()).unwrap();
        distances_tried += check(&plain.fight::<G>().unwrap());
        for ruling in &rulings {
            for choice in ruling.choices.iter().filter(|&it| *it != ruling.text()) {
                let mut flipped = plain.clone();
                flipped.set_rule(&ruling.key, choice).unwrap();
                check(&flipped.fight::<G>().unwrap());
            }
        }
    }
    assert!(distances_tried > 1000);
}

/// Gives the number of distances that it tried.
fn check<G: Playable>(fight: &Fight<G>) -> usize {
    let attacker = Id(1);
    let target = Id(0);
    let mut sampler = Sampler::new(0, 0);
    let mut distances_tried = 0;
    for options in G::menu(fight, attacker, true) {
        let attack = fight.plan(attacker, &options).unwrap();
        let mut shot_at = |distance| {
            let matchup = Matchup {
                rules: &**fight.rules(),
                attacker: Fighter::new(
                    fight.block(attacker),
                    G::attacker_facts(fight, attacker, target),
                ),
                target: Fighter::new(
                    fight.block(target),
                    G::target_facts(fight, attacker, target, target),
                ),
                distance,
            };
            let Ok(declared) = G::shot(&matchup, &attack, Characters::default(), &mut sampler);
            declared.shot
        };
        let bands = G::bands(fight, &attack);
        for distance in 0..=1000 {
            let Some(&edge) = bands.iter().find(|&&edge| edge >= distance) else {
                break;
            };
            assert_eq!(
                shot_at(distance),
                shot_at(edge),
                "{options} at {distance}: add an edge to `bands`"
            );
            distances_tried += 1;
        }
    }
    distances_tried
}

#[test]
fn a_shot_is_the_same_throughout_each_band() {
    let mut gear = vec![LASER_SIGHT.to_owned()];
    gear.extend(
        ["weapons", "spells"]
            .into_iter()
            .flat_map(catalog::<ShadowrunHouse>),
    );
    check_all::<ShadowrunHouse>(SHADOWRUN, &gear);
    check_all::<SerenityHouse>(SERENITY, &catalog::<SerenityHouse>("weapons"));
}
