//! Actors from futurekill's Shadowrun 2e system for Foundry VTT. Its data models say what a file
//! means.

mod actor;
mod item;
mod weapon;

use firefight_rules::shadowrun::{DamageCode, Track, Wound};
use serde_json::Value;

use self::actor::Actor;
use self::item::Item;
use super::character::{AS_BONUS_DICE, Character, GM_PLAYS_GEAR, SPARE_AMMUNITION};
use super::spells::SavedSpell;
use super::stat_block::{Armor, Attribute, Wounds};
use crate::import::error::ImportError;
use crate::import::json::{items, list, mentions, number_or_zero, text};

/// The weapon that Foundry gives everyone for their fists.
const FIST: &str = "Unarmed Strike";

pub(in crate::import) fn recognises(file: &Value) -> bool {
    let has = |key: &str| file.get(key).is_some();
    has("type") && (has("system") || has("data"))
}

pub(in crate::import) fn read(file: &Value) -> Result<Character, ImportError> {
    check_kind(file)?;
    let system = &file["system"];
    let actor = Actor {
        system,
        race: system["race"]
            .as_str()
            .unwrap_or("human")
            .trim()
            .to_lowercase(),
        player: file["type"] == "character",
        items: items(file, "items")?.iter().map(Item::new).collect(),
    };
    let mut character = Character::new(text(&file["name"]), actor.player);
    figures(&mut character, &actor)?;
    eyes(&mut character, &actor);
    armor(&mut character, &actor);
    weapons_and_implants(&mut character, &actor);
    for item in actor.of_kind("spell") {
        spell(&mut character, item);
    }
    character.set_skills(actor.skills());
    if actor.race == "critter" || file["type"] == "critter" {
        critter(&mut character);
    } else if !actor.player {
        warn_of_prose(&mut character, &actor);
    }
    list_the_rest(&mut character, &actor);
    let effects = list(&file["effects"])
        .iter()
        .chain(actor.items.iter().flat_map(|item| item.effects));
    for effect in effects.filter(|effect| effect["disabled"] != true) {
        character.leave_out(text(&effect["name"]), "an active effect");
    }
    Ok(character)
}

fn check_kind(file: &Value) -> Result<(), ImportError> {
    let kind = text(&file["type"]);
    let made_by = [
        &file["_stats"]["systemId"],
        &file["flags"]["exportSource"]["system"],
    ]
    .into_iter()
    .map(text)
    .find(|id| !id.is_empty());
    if let Some(other) = made_by.filter(|&id| id != "sr2e") {
        let system = other.into();
        return Err(ImportError::OtherFoundrySystem { system });
    }
    if !["character", "npc", "critter"].contains(&kind) {
        return Err(ImportError::NotAPerson { kind: kind.into() });
    }
    if file["system"]["quickness"].is_null() {
        return Err(ImportError::NoQuickness);
    }
    Ok(())
}

fn figures(character: &mut Character, actor: &Actor) -> Result<(), ImportError> {
    character.set_attributes(|attribute| actor.attribute(attribute))?;
    character.set_reaction(actor.spared_quickness(), actor.bonus("reaction"));
    character.block.initiative_dice = actor.initiative_dice();
    character.block.magic = actor.magic();
    character.block.karma = actor.karma_pool();
    let monitor = &actor.system["conditionMonitor"];
    let boxes = |filled: &Value| number_or_zero(filled).max(0);
    character.block.wounds = Wounds {
        physical: boxes(&monitor["physical"]["value"]) + boxes(&monitor["overflow"]),
        stun: boxes(&monitor["stun"]["value"]),
    };
    Ok(())
}

fn eyes(character: &mut Character, actor: &Actor) {
    let implants = || actor.working().filter(|item| !item.is_power());
    let modules = implants()
        .flat_map(Item::modules)
        .map(|module| text(&module["name"]));
    let fitted: Vec<&str> = implants().map(|item| item.name).chain(modules).collect();
    let powers: Vec<&str> = actor
        .of_kind("adept_power")
        .map(|power| power.name)
        .collect();
    character.set_vision(&actor.race, &fitted, &powers);
}

/// The best piece worn counts. Layered pieces, implants and the sheet's own rating all add to it.
fn armor(character: &mut Character, actor: &Actor) {
    let mut layers = Vec::new();
    for item in actor.of_kind("armor") {
        let piece = Armor::new(item.name, item.figure("ballistic"), item.figure("impact"));
        if item.data["equipped"] == false {
            character.leave_out(item.name, "armor that is not worn");
        } else if item.data["isLayered"] == true || mentions(item.name, &["helmet", "form fit"]) {
            layers.push(piece);
        } else {
            character.wear(piece);
        }
    }
    layers.extend(
        actor
            .items
            .iter()
            .filter(|item| actor.player && item.is_installed())
            .map(|item| item.implant_armor()),
    );
    let rating = |key: &str| number_or_zero(&actor.system["armor"][key]);
    let own = Armor::new("Stat block armor", rating("ballistic"), rating("impact"));
    if character.block.armor.is_empty() && own.total() > 0 {
        character.wear(own);
    } else {
        layers.push(own);
    }
    character.wear_layers(layers);
}

fn weapons_and_implants(character: &mut Character, actor: &Actor) {
    for item in actor.of_kind("weapon").filter(|item| item.name != FIST) {
        weapon::add(character, actor, item);
    }
    let punch = actor.punch_bonus();
    let is_in_body = |item: &&Item| matches!(item.kind, "cyberware" | "bioware" | "adept_power");
    for &item in actor.items.iter().filter(is_in_body) {
        if !item.is_working() && item.is_installed() {
            character.leave_out(item.name, "not switched on");
        } else if !item.is_working() {
            character.leave_out(item.name, "not installed");
        } else if !text(&item.data["damageCode"]).is_empty() {
            weapon::add(character, actor, item);
        } else if !character.add_body_weapon(item.name, punch) {
            implant(character, actor, item);
        }
    }
    let fist = actor.of_kind("weapon").find(|item| item.name == FIST);
    let own_code = fist.and_then(|fist| fist_code(character, fist));
    character.add_fist(own_code, punch);
}

fn fist_code(character: &mut Character, fist: Item) -> Option<DamageCode> {
    let track = match text(&fist.data["damageType"]) {
        "physical" => Track::Physical,
        _ => Track::Stun,
    };
    let code = text(&fist.data["damageCode"]).parse::<DamageCode>();
    let code = code
        .inspect_err(|why| character.leave_out(FIST, why))
        .ok()?;
    Some(DamageCode { track, ..code })
}

fn implant(character: &mut Character, actor: &Actor, item: Item) {
    let has_figures = Attribute::KEYS
        .iter()
        .chain(&["reaction", "initiativeDice"])
        .any(|key| item.bonus(key) != 0)
        || item.implant_armor().total()
            + item.figure("unarmedPowerBonus")
            + item.figure("activeSkillDice")
            > 0
        || item.improved_skill().is_some();
    if has_figures && !actor.player {
        return character.leave_out(item.name, "an NPC's figures are taken to count it already");
    }
    let modules: Vec<&str> = item.modules().map(|module| text(&module["name"])).collect();
    let runs_softs = mentions(item.name, &["skillwire"]) && !actor.running_skillsofts().is_empty();
    character.account_for(
        item.name,
        has_figures || item.is_smartlink() || runs_softs || !modules.is_empty(),
    );
    for module in modules {
        character.account_for(module, mentions(module, &["smartlink"]));
    }
}

fn spell(character: &mut Character, item: Item) {
    let data = item.data;
    let kind = match (text(&data["category"]), text(&data["type"])) {
        ("combat", "mana") => "mana",
        ("combat", _) => "physical",
        ("manipulation", _) => "manipulation",
        _ => return character.leave_out(item.name, "a spell that does no damage"),
    };
    let code = text(&data["damageCode"]).replace("(F)", "");
    let of_full_code = || {
        code.parse::<DamageCode>().ok().map(|code| Wound {
            level: code.level,
            track: code.track,
        })
    };
    let mut damage = code.parse::<Wound>().ok().or_else(of_full_code);
    let stuns = data["damageType"] == "stun" || mentions(item.name, &["stun", "sleep"]);
    if let Some(wound) = damage.as_mut().filter(|_| stuns) {
        wound.track = Track::Stun;
    }
    character.add_spell(&SavedSpell {
        name: item.name,
        force: item.figure("force"),
        drain: text(&data["drainCode"]),
        kind: Some(kind),
        damage,
        area: data["isAreaEffect"] == true,
    });
}

/// A critter has no skills: the book has it attack with its Reaction.
fn critter(character: &mut Character) {
    const SKILL: &str = "unarmed_combat";
    let block = &mut character.block;
    for weapon in block.weapons.iter_mut().filter(|one| one.class == "melee") {
        weapon.fittings.skill.get_or_insert(SKILL.into());
    }
    if !block.skills.contains_key(SKILL) {
        block.skills.insert(SKILL.into(), block.reaction);
        character.note("a critter attacks with its Reaction, so that is its unarmed_combat");
    }
    character.leave_out("its powers and weaknesses", "the GM plays those");
}

/// Many published NPCs have their skills, gear and true Reaction only in their biography.
fn warn_of_prose(character: &mut Character, actor: &Actor) {
    const HEADINGS: [&str; 7] = [
        "skills:", "gear:", "ware:", "spells:", "powers:", "weapons:", "attacks:",
    ];
    let biography = text(&actor.system["biography"]);
    let block = &character.block;
    if block.skills.is_empty() && block.weapons.is_empty() && block.spells.is_empty() {
        character.note(
            "warning: it has no skills or weapons as items. Any in its biography are not read: \
             add them",
        );
    } else if mentions(biography, &HEADINGS) {
        character.note(
            "warning: its biography lists skills, gear or powers, and only its items are read",
        );
    }
    // A new sheet stores 3, whatever its attributes come to.
    let stored = number_or_zero(&actor.system["reaction"]["value"]);
    let reaction = character.block.reaction;
    if stored > reaction.max(3) {
        character.note(format!(
            "warning: the file stores a Reaction of {stored}, but Foundry works out {reaction}"
        ));
    }
}

/// Names all that nothing above has read.
fn list_the_rest(character: &mut Character, actor: &Actor) {
    let running = actor.running_skillsofts();
    for &item in &actor.items {
        let name = item.name;
        match item.kind {
            "weapon" | "armor" | "cyberware" | "bioware" | "adept_power" => {}
            "spell" if item.data["sustaining"] == true => {
                character.leave_out(name, "as a spell now sustained")
            }
            "spell" => {}
            "skill" => {
                for narrower in ["concentration", "specialization"] {
                    let part = text(&item.data[narrower]["name"]);
                    if !part.is_empty() {
                        character.leave_out(part, format!("a {narrower} of {name}"));
                    }
                }
            }
            "gear"
                if running
                    .iter()
                    .any(|soft| std::ptr::eq(soft.data, item.data)) =>
            {
                character.note(format!(
                    "{name} sets the rating of {}",
                    text(&item.data["grantedSkill"])
                ));
            }
            "gear" if weapon::is_worn_smart_goggles(item) => {}
            "gear" if actor.items.iter().any(|&gun| weapon::is_fitted(item, gun)) => {}
            "gear" => character.leave_out(name, GM_PLAYS_GEAR),
            "ammo" => character.leave_out(name, SPARE_AMMUNITION),
            "focus" => character.leave_out(name, format!("a focus: {AS_BONUS_DICE}")),
            "quality" if actor.player && !text(&item.data["attribute"]).is_empty() => {
                character.account_for(name, true)
            }
            "quality" => character.leave_out(name, "an Edge or Flaw, which the GM plays"),
            kind => character.leave_out(name, format!("{kind}, which a fight does not use")),
        }
    }
    character.leave_out_totem(text(&actor.system["magic"]["totem"]));
    if actor.system["rigging"] == true || actor.system["astralState"] == "projecting" {
        character.leave_out(
            "rigging or astral initiative",
            "the figures are those of the body on foot",
        );
    }
}
