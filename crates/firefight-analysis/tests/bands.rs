//! Tactics weigh an attack at the far edge of its range band, so no rule may change within one.

use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_dice::Sampler;
use firefight_rules::{Characters, Fight, Fighter, Id, Matchup};

const SHADOWRUN: &str = "system = 'shadowrun'
    [[combatant]]\nname = 'A'\nside = 'a'\nmagic = 4\nskills = { sorcery = 4, firearms = 4 }
    weapons = [{ base = 'Sniper Rifle', laser_sight = true }, 'SMG', 'Grenade']
    spells = ['Mana Bolt', 'Flamethrower', 'Manaball']
    [[combatant]]\nname = 'B'\nside = 'b'\nprone = true\ncover = 'partial'";
const SERENITY: &str = "system = 'serenity'
    [[combatant]]\nname = 'A'\nside = 'a'\nskills = { guns = 'd8' }
    weapons = ['Assault Rifle', 'Sonic Rifle', 'Fragmentation Grenade']
    [[combatant]]\nname = 'B'\nside = 'b'\nprone = true\ncover = 'light'";

fn check<G: Playable>(text: &str) {
    let fight: Fight<G> = Encounter::parse("test.toml", text.as_bytes())
        .unwrap()
        .fight()
        .unwrap();
    let attacker = Id(0);
    let target = Id(1);
    let mut sampler = Sampler::new(0, 0);
    let mut distances_tried = 0;
    for options in G::menu(&fight, attacker, true) {
        let attack = fight.plan(attacker, &options).unwrap();
        let mut shot_at = |distance| {
            let matchup = Matchup {
                rules: &**fight.rules(),
                attacker: Fighter::new(
                    fight.block(attacker),
                    G::attacker_facts(&fight, attacker, target),
                ),
                target: Fighter::new(
                    fight.block(target),
                    G::target_facts(&fight, attacker, target, target),
                ),
                distance,
            };
            let Ok(declared) = G::shot(&matchup, &attack, Characters::default(), &mut sampler);
            declared.shot
        };
        let bands = G::bands(&fight, &attack);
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
    assert!(distances_tried > 1000);
}

#[test]
fn a_shot_is_the_same_throughout_each_band() {
    check::<ShadowrunHouse>(SHADOWRUN);
    check::<SerenityHouse>(SERENITY);
}
