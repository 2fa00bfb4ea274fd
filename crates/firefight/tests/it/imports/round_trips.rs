//! Export then import gives the same combatants.

use firefight_content::{Document, Encounter, Serenity, Shadowrun, Stocked, export, import};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Desk, has};

/// Text that a spreadsheet or TOML could take for something else.
const AWKWARD: &str = "[=+@'\"\\[{-]?[a-cé龍0-9][a-cé龍0-9 ,;|'\"\\\\=#.-]{0,8}";

fn from_catalog<G: Stocked>(kind: &str) -> impl Strategy<Value = Vec<Value>> + use<G> {
    subsequence(G::shelf().catalog.names(kind).map(Value::from).collect::<Vec<_>>(), 0..3)
}

fn shadowrun() -> impl Strategy<Value = Value> {
    let code = select(&["5M", "12D", "(Str+1)M", "(Str)L Stun"][..]);
    let gun = (AWKWARD, code, 0..4, any::<bool>(), 1..30).prop_map(|(name, damage, vent, book, ammo)| {
        json!({
            "name": name, "class": "smg", "damage": damage, "recoil_compensation": vent, "book": book,
            "ammo": ammo, "loaded": ammo / 2, "modes": ["BF", "FA"], "load": "apds",
        })
    });
    let gear = ["weapons", "armor", "spells"].map(from_catalog::<Shadowrun>);
    let skills = btree_map(select(&["firearms", "sorcery", "biotech", "car_b/r", "stealth"][..]), 0..9, 0..4);
    (prop::array::uniform7(1..10), gear, prop::option::of(gun), skills, any::<[bool; 2]>()).prop_map(
        |(
            [body, quickness, strength, magic, dice, physical, stun],
            [mut weapons, armor, spells],
            gun,
            skills,
            flags,
        )| {
            weapons.extend(gun);
            let mut sheet = json!({
                "body": body, "quickness": quickness, "strength": strength, "magic": magic - 1,
                "initiative_dice": dice - 1, "skills": skills, "weapons": weapons, "armor": armor, "spells": spells,
            });
            if flags[0] {
                sheet["wounds"] = json!({ "physical": physical, "stun": stun - 1, "treated": flags[1] });
                (sheet["vision"], sheet["eyes"]) = (json!(["low_light", "thermographic"]), json!("natural"));
                (sheet["reaction"], sheet["karma"], sheet["cover"]) = (json!(dice), json!(0), json!("partial"));
            }
            sheet
        },
    )
}

fn serenity() -> impl Strategy<Value = Value> {
    let die = || select(&["d2", "d6", "d10", "d12", "d12+d4"][..]);
    let gun = (AWKWARD, die(), 1..500).prop_map(
        |(name, damage, range)| json!({ "name": name, "damage": damage, "range": range, "modes": ["single", "auto"] }),
    );
    let gear = ["weapons", "armor"].map(from_catalog::<Serenity>);
    let skills = btree_map(select(&["guns", "athletics", "discipline", "ranged_weapons"][..]), die(), 0..4);
    ([die(), die(), die()], gear, prop::option::of(gun), skills, 0..6, any::<bool>()).prop_map(
        |([agility, vitality, willpower], [mut weapons, armor], gun, skills, wounds, seasoned)| {
            weapons.extend(gun);
            let mut sheet = json!({
                "agility": agility, "vitality": vitality, "willpower": willpower, "skills": skills,
                "weapons": weapons, "armor": armor, "wounds": wounds, "martial_artist": seasoned,
            });
            if seasoned {
                (sheet["effects"], sheet["cover"]) = (json!(["dazed", "lamed"]), json!("near_total"));
                sheet["plot_points"] = json!(wounds);
            }
            sheet
        },
    )
}

fn people(sheet: impl Strategy<Value = Value>) -> impl Strategy<Value = Vec<Value>> {
    let person = (sheet, AWKWARD, AWKWARD, "[=+'a -~\n\té]{0,20}", -50..50, any::<[bool; 5]>());
    vec(person, 1..4).prop_map(|people| {
        let person =
            |(index, (mut who, name, side, notes, position, flags)): (usize, (Value, _, _, _, _, [bool; 5]))| {
                (who["name"], who["side"]) = (json!(format!("{name}#{index}")), json!(side));
                (who["notes"], who["position"]) = (json!(notes), json!(position));
                ["player", "hidden", "prone", "fearless"]
                    .into_iter()
                    .zip(flags)
                    .for_each(|(key, on)| who[key] = on.into());
                if flags[4] {
                    who["tactics"] = json!({ "target": "weakest", "morale": 25 });
                }
                who
            };
        people.into_iter().enumerate().map(person).collect()
    })
}

fn survives<G: Stocked>(people: Vec<Value>) {
    let written = Document::of_tree("generated", json!({ "system": G::NAME, "combatant": people }));
    let fight = Encounter::of(written).unwrap().fight::<G>().unwrap();
    let tree = export::encounter(&fight, false);
    for (name, text) in [("out.toml", export::file(&tree)), ("out.csv", import::roster::write::<G>(&tree))] {
        let import = import::bytes(&[(name.into(), text.clone().into())], None);
        let back = import.unwrap_or_else(|why| panic!("{why}\n{text}")).encounter.fight::<G>().unwrap();
        assert_eq!((&back.cast, &back.status), (&fight.cast, &fight.status), "{text}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn shadowrun_combatants(people in people(shadowrun())) {
        survives::<Shadowrun>(people);
    }

    #[test]
    fn serenity_combatants(people in people(serenity())) {
        survives::<Serenity>(people);
    }
}

#[test]
fn a_cell_like_a_formula_stays_text_and_comes_back_unchanged() {
    let desk = Desk::new();
    desk.write("fight.toml", "system = 'shadowrun'\n[[combatant]]\nname = '=1+1'\nside = '@home'\nnotes = \"'=2\"\n");
    let csv = desk.ok("export fight.toml --csv");
    has(&csv, &["\n'=1+1,'@home,", "''=2"]);
    super::fits(&super::import("out.csv", csv).people, json!([{ "name": "=1+1", "side": "@home", "notes": "'=2" }]));
}

#[test]
fn someone_behind_a_barrier_comes_back_without_it() {
    let text = "system = 'shadowrun'\nbarrier = [{ name = 'Wall', material = 'steel' }]\n\
        combatant = [{ name = 'Ann', cover = 'wall' }, { name = 'Bo', cover = 'partial' }]\n";
    let csv = Desk::new().write("fight.toml", text).ok("export fight.toml --csv");
    for imported in [super::import("fight.toml", text), super::import("fight.csv", csv)] {
        super::fits(&imported.people, json!([{ "cover": null }, { "cover": "partial" }]));
    }
    has(&super::import("fight.toml", text).notes, &["left out `Ann.cover`"]);
}

#[test]
fn the_party_goes_out_and_comes_back() {
    let desk = Desk::new();
    desk.write("crew.csv", "Name,Player,Body,Weapons\nAnn,yes,5,SMG\n").ok("import crew.csv --party");
    for (name, flag) in [("party.toml", ""), ("party.csv", "--csv")] {
        let people = super::import(name, desk.ok(&format!("play export --party {flag}"))).people;
        super::fits(&people, json!([{ "name": "Ann", "body": 5, "weapons": [{ "damage": "4M" }] }]));
    }
}
