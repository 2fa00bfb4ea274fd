//! NullSheen characters, whose powers and implants have little but their names.

use serde_json::json;

use super::fixtures::{firearm, runner};
use super::{fits, import_fault, one};
use crate::support::has;

#[test]
fn an_adept_keeps_their_powers_razor_spell_and_taser() {
    let expected = json!([{
        "skills": { "unarmed_combat": 6 }, "vision": ["thermographic"], "eyes": "natural",
        "weapons": [
            { "class": "taser", "damage": "5S Stun" },
            { "name": "Improved Hand Razor", "damage": "(Str+2)L", "edged": true },
            { "damage": "(Str)M", "skill": "unarmed_combat" },
        ],
        "spells": [{ "name": "Stun Bolt", "kind": "mana", "damage": "S Stun", "drain": "-1 D", "force": 5 }],
    }]);
    fits(&import_fault("nullsheen-adept.json").people, expected);
}

#[test]
fn each_improvement_adds_a_die_up_to_the_skills_rating() {
    let mut file = runner();
    file["powers"] = json!(vec![json!({ "Name": "Improved Unarmed Combat +1   " }); 3]);
    assert_eq!(one(&file).0["skills"]["unarmed_combat"], 2 + 2);
}

#[test]
fn bone_lacing_and_orthoskin_add_to_armor_and_a_helmet() {
    let mut file = runner();
    file["gear"] = json!([{ "Name": "Helmet", "Ballistic": "+1", "Impact": "+1" }]);
    file["cyberware"] = json!([{ "Name": "Bone Lac. Titanium", "Mods": "+2BOD", "EssCost": 2.25 }]);
    file["bioware"] = json!([{ "Name": "Orthoskin 3", "Mods": "" }]);
    let (who, notes) = one(&file);
    let fist = json!({ "name": "Fist", "damage": "(Str+3)M Stun" });
    fits(
        &who,
        json!({ "armor": { "ballistic": 1 + 1 + 1, "impact": 1 + 1 + 2 }, "weapons": [fist] }),
    );
    has(&notes, &["warning: Magic is the file's 6", "Essence 3.75"]);
}

#[test]
fn a_word_in_a_guns_name_does_not_outweigh_its_figures() {
    let mut file = runner();
    file["gear"] = json!([
        firearm("Apex Assault Machine Pistol", "6L", "SA/BF/FA", "Silencer"),
        firearm("Rapid Assault 12", "10S", "SA/BF", "None"),
        firearm("Longarm 121", "14D", "SA", "None"),
        firearm("Tank Popper", "12D", "SS", "None"),
    ]);
    let (who, notes) = one(&file);
    let classes = ["light_pistol", "shotgun", "sniper_rifle", "missile"];
    fits(
        &who["weapons"],
        classes.map(|class| json!({ "class": class })).into(),
    );
    has(&notes, &["left out Silencer", "guess"]);
}
