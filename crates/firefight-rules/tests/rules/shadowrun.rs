//! The Shadowrun house rules, in the order of the text. Expected values are worked from the text.

mod autofire;
mod cover;
mod damage;
mod defense;
mod spells;
mod turns;

use firefight_rules::RuleSet;
use firefight_rules::shadowrun::{DamageCode, ShadowrunHouse};

use crate::support::{A, B, C, Cast, Played, Table};

type RuleEvent = <ShadowrunHouse as RuleSet>::RuleEvent;

/// A's Heavy Pistol is 4M. The Lined Coat that B and C wear is Ballistic 4, Impact 2.
pub fn cast() -> Cast<ShadowrunHouse> {
    let attacker = "body = 4; quickness = 3; strength = 5; willpower = 5; magic = 6
        armor = 'Armor Jacket'
        skills = { firearms = 6, armed_combat = 5, unarmed_combat = 4, sorcery = 6, throwing = 4 }
        weapons = ['Heavy Pistol', 'SMG', 'Sword', 'Knife', 'Club', 'Missile', 'Grenade', \
            'Throwing Knife']
        spells = ['Mana Missile', 'Power Missile', 'Stun Missile', 'Flamethrower', 'Clout', \
            'Manaball']";
    let targets = "body = 5; quickness = 4; strength = 4; willpower = 3; armor = 'Lined Coat'
        skills = { armed_combat = 3, unarmed_combat = 2 }";
    Cast::new("distance = 5", attacker, targets)
}

fn gun(damage: &str) -> Cast<ShadowrunHouse> {
    let weapons = format!("weapons = [{{ name = 'Gun', class = 'smg', damage = '{damage}' }}]");
    cast().with(A, &weapons)
}

/// A fight in which A is up.
fn started(cast: Cast<ShadowrunHouse>) -> Table<ShadowrunHouse> {
    let mut table = cast
        .with(A, "initiative_dice = 0; reaction = 25")
        .with(B, "initiative_dice = 0; reaction = 1")
        .with(C, "initiative_dice = 0; reaction = 1")
        .table();
    table.next_rolling(&[]);
    table
}

fn code(notation: &str) -> DamageCode {
    notation.parse().unwrap()
}

/// The damage code before any staging.
fn base_code(played: &Played<ShadowrunHouse>) -> DamageCode {
    played.told(|event| match *event {
        RuleEvent::Declared { code, .. } => Some(code),
        _ => None,
    })
}
