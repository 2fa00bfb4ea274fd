//! Actors from futurekill's Shadowrun 2e system for Foundry VTT. Its data models say what a file means.

mod actor;
mod item;
mod weapon;

use firefight_rules::shadowrun::{DamageCode, Track, Wound};
use firefight_rules::{Refusal, refuse};
use serde_json::{Value, json};

use self::actor::Actor;
use self::item::Item;
use super::character::{ATTRIBUTES, Armor, Character};
use super::json::{items, list, mentions, number_or_zero, text};
use super::spells::Spell;

/// The weapon that Foundry gives everyone for their fists.
const FIST: &str = "Unarmed Strike";

pub(super) fn read(file: &Value) -> Result<Character, Refusal> {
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
    actor
        .of_kind("spell")
        .for_each(|item| spell(&mut character, item));
    character.skills(actor.skills());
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

fn check_kind(file: &Value) -> Result<(), Refusal> {
    let kind = text(&file["type"]);
    let made_by = [
        &file["_stats"]["systemId"],
        &file["flags"]["exportSource"]["system"],
    ]
    .into_iter()
    .map(text)
    .find(|id| !id.is_empty());
    if let Some(other) = made_by.filter(|&id| id != "sr2e") {
        refuse!(
            "this actor is from another game or edition: the Foundry system `{other}`, not Shadowrun 2e (`sr2e`)"
        );
    }
    if !["character", "npc", "critter"].contains(&kind) {
        refuse!("type: a `{kind}` cannot be imported: only characters, NPCs and critters can");
    }
    if file["system"]["quickness"].is_null() {
        refuse!(
            "system.quickness is missing, so this actor is from another game or edition than Shadowrun 2e"
        );
    }
    Ok(())
}

fn figures(character: &mut Character, actor: &Actor) -> Result<(), Refusal> {
    let [_, quickness, _, intelligence, _] = character.attributes(actor.attributes()?);
    character.table["reaction"] = actor.reaction(quickness, intelligence).into();
    character.table["initiative_dice"] = actor.initiative_dice().into();
    character.table["magic"] = actor.magic().into();
    if let Some(pool) = actor.karma_pool() {
        character.table["karma"] = pool.into();
    }
    let monitor = &actor.system["conditionMonitor"];
    let physical = number_or_zero(&monitor["physical"]["value"]).max(0)
        + number_or_zero(&monitor["overflow"]).max(0);
    let stun = number_or_zero(&monitor["stun"]["value"]).max(0);
    // Every sheet has these tracks, so empty ones do not say that a party member has healed.
    if physical + stun > 0 {
        character.table["wounds"] = json!({ "physical": physical, "stun": stun });
    }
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
    character.eyes(&actor.race, &fitted, &powers);
}

/// The best piece worn counts. Layered pieces, implants and the sheet's own rating all add to it.
fn armor(character: &mut Character, actor: &Actor) {
    let mut layers = Vec::new();
    for item in actor.of_kind("armor") {
        let piece = Armor {
            name: item.name,
            ballistic: item.figure("ballistic"),
            impact: item.figure("impact"),
        };
        if item.data["equipped"] == false {
            character.leave_out(item.name, "armor that is not worn");
        } else if item.data["isLayered"] == true || mentions(item.name, &["helmet", "form fit"]) {
            layers.push(piece);
        } else {
            character.wear(&piece);
        }
    }
    layers.extend(
        actor
            .items
            .iter()
            .filter(|item| actor.player && item.is_installed())
            .map(|item| item.implant_armor()),
    );
    let own = Armor {
        name: "Stat block armor",
        ballistic: number_or_zero(&actor.system["armor"]["ballistic"]),
        impact: number_or_zero(&actor.system["armor"]["impact"]),
    };
    if list(&character.table["armor"]).is_empty() && own.ballistic + own.impact > 0 {
        character.wear(&own);
    } else {
        layers.push(own);
    }
    character.wear_layers(&layers);
}

fn weapons_and_implants(character: &mut Character, actor: &Actor) {
    for item in actor.of_kind("weapon").filter(|item| item.name != FIST) {
        weapon::add(character, actor, item);
    }
    let punch = actor.punch_bonus();
    for item in actor
        .items
        .iter()
        .copied()
        .filter(|item| matches!(item.kind, "cyberware" | "bioware" | "adept_power"))
    {
        if !item.is_working() {
            character.leave_out(
                item.name,
                if item.is_installed() {
                    "not switched on"
                } else {
                    "not installed"
                },
            );
        } else if !text(&item.data["damageCode"]).is_empty() {
            weapon::add(character, actor, item);
        } else if !character.body_weapon(item.name, punch) {
            implant(character, actor, item);
        }
    }
    let own_fist = actor
        .of_kind("weapon")
        .find(|item| item.name == FIST)
        .and_then(|item| {
            let track = if item.data["damageType"] == "physical" {
                Track::Physical
            } else {
                Track::Stun
            };
            let code = text(&item.data["damageCode"]).parse::<DamageCode>();
            code.inspect_err(|why| character.leave_out(FIST, &why.0))
                .ok()
                .map(|code| DamageCode { track, ..code })
        });
    character.fist(own_fist, punch);
}

fn implant(character: &mut Character, actor: &Actor, item: Item) {
    let armor = item.implant_armor();
    let has_figures = ATTRIBUTES
        .iter()
        .chain(&["reaction", "initiativeDice"])
        .any(|key| item.bonus(key) != 0)
        || armor.ballistic
            + armor.impact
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
    modules
        .into_iter()
        .for_each(|module| character.account_for(module, mentions(module, &["smartlink"])));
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
    let stun = data["damageType"] == "stun" || mentions(item.name, &["stun", "sleep"]);
    let damage = code.parse::<Wound>().ok().or_else(of_full_code);
    character.spell(&Spell {
        name: item.name,
        force: item.figure("force"),
        drain: text(&data["drainCode"]),
        kind: Some(kind),
        damage: damage.map(|wound| {
            if stun {
                Wound {
                    track: Track::Stun,
                    ..wound
                }
            } else {
                wound
            }
        }),
        area: data["isAreaEffect"] == true,
    });
}

/// A critter has no skills: the book has it attack with its Reaction.
fn critter(character: &mut Character) {
    if character.table["skills"]["unarmed_combat"].is_null() {
        character.table["skills"]["unarmed_combat"] = character.table["reaction"].clone();
        character.note("a critter attacks with its Reaction, so that is its unarmed_combat");
    }
    for weapon in character.table["weapons"]
        .as_array_mut()
        .into_iter()
        .flatten()
    {
        if weapon["class"] == "melee" && weapon.get("skill").is_none() {
            weapon["skill"] = "unarmed_combat".into();
        }
    }
    character.leave_out("its powers and weaknesses", "the GM plays those");
}

/// Many published NPCs have their skills, gear and true Reaction only in their biography.
fn warn_of_prose(character: &mut Character, actor: &Actor) {
    const HEADINGS: [&str; 7] = [
        "skills:", "gear:", "ware:", "spells:", "powers:", "weapons:", "attacks:",
    ];
    let biography = text(&actor.system["biography"]);
    let is_bare = ["skills", "weapons", "spells"]
        .iter()
        .all(|key| [json!({}), json!([])].contains(&character.table[key]));
    if is_bare {
        character.note("warning: it has no skills or weapons as items. Any in its biography are not read: add them");
    } else if mentions(biography, &HEADINGS) {
        character.note(
            "warning: its biography lists skills, gear or powers, and only its items are read",
        );
    }
    // A new sheet stores 3, whatever its attributes come to.
    let stored = number_or_zero(&actor.system["reaction"]["value"]);
    let reaction = number_or_zero(&character.table["reaction"]);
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
                        character.leave_out(part, &format!("a {narrower} of {name}"));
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
            "gear" => character.leave_out(name, "gear, which the GM plays"),
            "ammo" => character.leave_out(name, "spare ammunition"),
            "focus" => character.leave_out(name, "a focus: add its dice with --bonus-dice"),
            "quality" if actor.player && !text(&item.data["attribute"]).is_empty() => {
                character.account_for(name, true)
            }
            "quality" => character.leave_out(name, "an Edge or Flaw, which the GM plays"),
            kind => character.leave_out(name, &format!("{kind}, which a fight does not use")),
        }
    }
    let totem = text(&actor.system["magic"]["totem"]);
    if !totem.is_empty() {
        character.leave_out(
            &format!("the {totem} totem"),
            "add its dice with --bonus-dice",
        );
    }
    if actor.system["rigging"] == true || actor.system["astralState"] == "projecting" {
        character.leave_out(
            "rigging or astral initiative",
            "the figures are those of the body on foot",
        );
    }
}
