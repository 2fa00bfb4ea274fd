//! The Serenity house rules, in the order of the text. Expected values are worked from the text.
//!
//! A shot's dice are the attack, the location and the damage. On the Body chart 10 is the chest
//! (x1), 8 a lung (x2), 16 the heart (x3) and 5 the weapon arm (x0.5).

mod automatic;
mod melee;
mod shots;
mod turns;

use firefight_dice::Id;
use firefight_rules::serenity::{Harm, SerenityHouse};
use firefight_rules::{Fight, RuleSet, Verdict, Wounds};

use crate::support::{B, Cast, Table};

type RuleEvent = <SerenityHouse as RuleSet>::RuleEvent;

/// A rolls d10+d8 with every weapon, against 7 at this range. B and C have d6 in everything, and no
/// armor.
pub fn cast() -> Cast<SerenityHouse> {
    let attacker = "agility = 'd10'
        weapons = ['Pistol', 'Assault Rifle', 'Sword', 'Taser', 'Sonic Rifle', \
            'Fragmentation Grenade']
        skills = { guns = 'd8', melee_weapon_combat = 'd8', unarmed_combat = 'd8', \
            athletics = 'd8' }";
    let targets = "skills = { athletics = 'd4', unarmed_combat = 'd2', \
        melee_weapon_combat = 'd8', discipline = 'd2' }";
    Cast::new("distance = 40", attacker, targets)
}

fn armored(rating: i32, flexible: bool) -> Cast<SerenityHouse> {
    let armor = format!("armor = {{ rating = {rating}, covers = ['all'], flexible = {flexible} }}");
    cast().with(B, &armor)
}

/// A fight in which A is up.
pub fn started(cast: Cast<SerenityHouse>) -> Table<SerenityHouse> {
    let mut table = cast.table();
    let mut initiative = vec![2; table.fight.cast().len()];
    initiative[0] = 16;
    table.next_rolling(&initiative);
    table
}

/// The effects that someone is under, as the rules file names them.
fn effects(fight: &Fight<SerenityHouse>, who: Id) -> Vec<&str> {
    let harm = Harm {
        effects: fight.condition(who).effects,
        ..Harm::default()
    };
    effects_in(fight, SerenityHouse::verdict(fight, who, harm))
}

fn effects_in(fight: &Fight<SerenityHouse>, verdict: Verdict) -> Vec<&str> {
    let names = SerenityHouse::effect_names(fight.rules()).unwrap().iter();
    names
        .enumerate()
        .filter(|(bit, _)| verdict.effects & (1 << bit) != 0)
        .map(|(_, name)| name.as_str())
        .collect()
}
