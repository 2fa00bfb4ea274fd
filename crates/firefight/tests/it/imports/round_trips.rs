//! Export then import gives the same combatants.

use firefight_content::{
    Document, Encounter, Playable, SerenityHouse, ShadowrunHouse, export, import,
};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Desk, has};

/// Text that a spreadsheet or TOML could take for something else.
const AWKWARD: &str = "[=+@'\"\\[{-]?[a-cé龍0-9][a-cé龍0-9 ,;|'\"\\\\=#.-]{0,8}";

fn from_catalog<G: Playable>(kind: &str) -> impl Strategy<Value = Vec<Value>> + use<G> {
    subsequence(
        G::setting()
            .catalog_names(kind)
            .map(Value::from)
            .collect::<Vec<_>>(),
        0..3,
    )
}

fn shadowrun() -> impl Strategy<Value = Value> {
    let code = select(&["5M", "12D", "(Str+1)M", "(Str)L Stun"][..]);
    let gun = (AWKWARD, code, 0..4, any::<bool>(), 1..30);
    let gun = gun.prop_map(|(name, damage, vent, book, ammo)| {
        json!({
            "name": name, "class": "smg", "damage": damage, "recoil_compensation": vent,
            "book": book, "ammo": ammo, "loaded": ammo / 2, "modes": ["BF", "FA"], "load": "apds",
        })
    });
    let gear = ["weapons", "armor", "spells"].map(from_catalog::<ShadowrunHouse>);
    let skills = btree_map(
        select(&["firearms", "sorcery", "biotech", "car_b/r", "stealth"][..]),
        0..9,
        0..4,
    );
    let figures = prop::array::uniform7(1..10);
    (figures, gear, prop::option::of(gun), skills, any::<[bool; 2]>()).prop_map(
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
                "initiative_dice": dice - 1, "skills": skills, "weapons": weapons, "armor": armor,
                "spells": spells,
            });
            if flags[0] {
                sheet["wounds"] = json!({
                    "physical": physical, "stun": stun - 1, "treated": flags[1],
                });
                sheet["vision"] = json!(["low_light", "thermographic"]);
                sheet["eyes"] = json!("natural");
                sheet["reaction"] = json!(dice);
                sheet["karma"] = json!(0);
                sheet["cover"] = json!("partial");
            }
            sheet
        },
    )
}

fn serenity() -> impl Strategy<Value = Value> {
    let die = || select(&["d2", "d6", "d10", "d12", "d12+d4"][..]);
    let gun = (AWKWARD, die(), 1..500).prop_map(|(name, damage, range)| {
        json!({
            "name": name, "damage": damage, "range": range, "modes": ["single", "auto"],
        })
    });
    let gear = ["weapons", "armor"].map(from_catalog::<SerenityHouse>);
    let skills = btree_map(
        select(&["guns", "athletics", "discipline", "ranged_weapons"][..]),
        die(),
        0..4,
    );
    ([die(), die(), die()], gear, prop::option::of(gun), skills, 0..6, any::<bool>()).prop_map(
        |([agility, vitality, willpower], [mut weapons, armor], gun, skills, wounds, seasoned)| {
            weapons.extend(gun);
            let mut sheet = json!({
                "agility": agility, "vitality": vitality, "willpower": willpower, "skills": skills,
                "weapons": weapons, "armor": armor, "wounds": wounds, "martial_artist": seasoned,
            });
            if seasoned {
                sheet["effects"] = json!(["dazed", "lamed"]);
                sheet["cover"] = json!("near_total");
                sheet["plot_points"] = json!(wounds);
            }
            sheet
        },
    )
}

fn people(sheet: impl Strategy<Value = Value>) -> impl Strategy<Value = Vec<Value>> {
    let person = (
        sheet,
        AWKWARD,
        AWKWARD,
        "[=+'a -~\n\té]{0,20}",
        -50..50,
        any::<[bool; 5]>(),
    );
    vec(person, 1..4).prop_map(|people| {
        let person = |(index, (mut who, name, side, notes, position, flags)): (
            usize,
            (Value, _, _, _, _, [bool; 5]),
        )| {
            who["name"] = json!(format!("{name}#{index}"));
            who["side"] = json!(side);
            who["notes"] = json!(notes);
            who["position"] = json!(position);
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

fn survives<G: Playable>(people: Vec<Value>) {
    let written = Document::of_tree(
        "generated",
        json!({ "system": G::NAME, "combatant": people }),
    );
    let fight = Encounter::of(written).unwrap().fight::<G>().unwrap();
    let in_full = export::encounter(&fight, false);
    for (name, text) in [
        ("out.toml", in_full.to_toml()),
        ("out.csv", in_full.to_csv()),
    ] {
        let import = import::uploads(
            &[import::Upload {
                name: name.into(),
                bytes: text.clone().into(),
            }],
            None,
        );
        let back = import
            .unwrap_or_else(|why| panic!("{why}\n{text}"))
            .encounter
            .fight::<G>()
            .unwrap();
        assert_eq!(
            (back.cast(), back.statuses()),
            (fight.cast(), fight.statuses()),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn shadowrun_combatants(people in people(shadowrun())) {
        survives::<ShadowrunHouse>(people);
    }

    #[test]
    fn serenity_combatants(people in people(serenity())) {
        survives::<SerenityHouse>(people);
    }
}

#[test]
fn a_cell_like_a_formula_stays_text_and_comes_back_unchanged() {
    let desk = Desk::new();
    desk.write(
        "fight.toml",
        "system = 'shadowrun'\n[[combatant]]\nname = '=1+1'\nside = '@home'\nnotes = \"'=2\"\n",
    );
    let csv = desk.ok("export fight.toml --csv");
    has(&csv, &["\n'=1+1,'@home,", "''=2"]);
    super::fits(
        &super::import("out.csv", csv).people,
        json!([{ "name": "=1+1", "side": "@home", "notes": "'=2" }]),
    );
}

#[test]
fn signed_text_is_not_exported_as_a_number_but_a_position_is() {
    let text = "system = 'shadowrun'\n[[combatant]]\nname = '+5'\nside = '-5'\nnotes = '-2'\n\
        position = -7\n";
    let csv = Desk::new()
        .write("fight.toml", text)
        .ok("export fight.toml --csv");
    has(&csv, &["\n'+5,'-5,", ",-7,'-2\n"]);
    let expected = json!([{ "name": "+5", "side": "-5", "notes": "-2", "position": -7 }]);
    super::fits(&super::import("out.csv", csv).people, expected);
}

#[test]
fn terminal_escapes_and_bidi_controls_never_come_through() {
    let desk = Desk::new();
    let mut actor =
        super::fixtures::human(vec![super::fixtures::blade("Di\u{2066}rk\u{9b}", "3L")]);
    actor["name"] = "A\u{202e}nn\u{1b}[31m".into();
    desk.write("ann.json", actor.to_string());
    desk.write(
        "bo.csv",
        "Name,Body,Notes,Lo\u{202e}ot\nB\u{200f}o,4,\"\u{1b}]0;title\u{7}שלום\nend\u{1b}[2J\",1\n",
    );
    desk.write("bad.csv", "Name,Body\nCy,\u{1b}[2Jlo\u{202e}ts\n");
    desk.write(
        "di.toml",
        "system = 'shadowrun'\n[[combatant]]\nname = 'Di'\nnotes = \"\\u202e=1\\u001b[2J\"\n",
    );
    for line in [
        "import ann.json bo.csv di.toml",
        "import bo.csv --json",
        "import bad.csv",
        "export di.toml --csv",
    ] {
        let ran = desk.run(line);
        let is_control =
            |c: char| (c.is_control() && c != '\n') || "\u{202e}\u{2066}\u{200f}".contains(c);
        assert!(
            !ran.out.contains(is_control) && !ran.err.contains(is_control),
            "{line}\n{:?}",
            (ran.out, ran.err)
        );
    }
    let imported = desk.json("import ann.json bo.csv di.toml");
    let expected = json!([
        { "name": "Ann", "weapons": [{ "name": "Dirk" }] }, { "name": "Bo", "notes": "שלום\nend" },
        { "notes": "=1" },
    ]);
    super::fits(&imported["encounter"]["combatant"], expected);
    has(
        &imported["notes"].to_string(),
        &["bo.csv: row 2: left out control characters"],
    );
    has(&desk.ok("export di.toml --csv"), &[",'=1\n"]);
}

#[test]
fn wounds_and_rounds_left_are_stated_only_where_the_file_states_them() {
    let desk = Desk::new();
    let people = |name: &str, text: &str| {
        desk.write(name, text).json(&format!("import {name}"))["encounter"]["combatant"].clone()
    };
    let unhurt = json!({
        "wounds": null, "weapons": [{ "loaded": null }, { "loaded": null }, { "loaded": null }],
    });
    let mut actor = super::fixtures::samurai();
    super::fits(&people("tusk.json", &actor.to_string())[0], unhurt);
    actor["system"]["conditionMonitor"]["stun"]["value"] = 3.into();
    actor["items"][7]["system"]["ammo"]["current"] = 5.into();
    let hurt =
        json!({ "wounds": { "stun": 3 }, "weapons": [{ "loaded": 5 }, { "loaded": null }, {}] });
    super::fits(&people("tusk.json", &actor.to_string())[0], hurt);

    let roster = people("crew.csv", "Name,Body,Physical\nAnn,4,\nBo,4,2\n");
    super::fits(
        &roster,
        json!([{ "wounds": null }, { "wounds": { "physical": 2 } }]),
    );
    let roster = people(
        "crew.csv",
        "Name,Agility,Wounds,Plot\nAnn,d6,,\nBo,d6,2,0\n",
    );
    let silent = json!({ "wounds": null, "plot_points": null, "effects": null });
    super::fits(&roster, json!([silent, { "wounds": 2, "plot_points": 0 }]));
    let text = "system = 'serenity'\ncombatant = [{ name = 'Ann' }, \
        { name = 'Bo', wounds = 2, effects = ['lamed'] }]\n";
    super::fits(
        &people("crew.toml", text),
        json!([silent, { "wounds": 2, "effects": ["lamed"] }]),
    );
}

#[test]
fn someone_behind_a_barrier_comes_back_without_it() {
    let text = "system = 'shadowrun'\nbarrier = [{ name = 'Wall', material = 'steel' }]\n\
        combatant = [{ name = 'Ann', cover = 'wall' }, { name = 'Bo', cover = 'partial' }]\n";
    let csv = Desk::new()
        .write("fight.toml", text)
        .ok("export fight.toml --csv");
    for imported in [
        super::import("fight.toml", text),
        super::import("fight.csv", csv),
    ] {
        super::fits(
            &imported.people,
            json!([{ "cover": null }, { "cover": "partial" }]),
        );
    }
    has(
        &super::import("fight.toml", text).notes,
        &["left out `Ann.cover`"],
    );
}

#[test]
fn the_party_goes_out_and_comes_back() {
    let desk = Desk::new();
    desk.write("crew.csv", "Name,Player,Body,Weapons\nAnn,yes,5,SMG\n")
        .ok("import crew.csv --party");
    for (name, flag) in [("party.toml", ""), ("party.csv", "--csv")] {
        let people = super::import(name, desk.ok(&format!("play export --party {flag}"))).people;
        super::fits(
            &people,
            json!([{ "name": "Ann", "body": 5, "weapons": [{ "damage": "4M" }] }]),
        );
    }
}

#[test]
fn a_sweeps_csv_quotes_text_and_leaves_numbers_as_numbers() {
    let ran = Desk::new().run_args([
        "sweep",
        "example",
        "Blade",
        "Ganger",
        "--csv",
        "--vary=target.notes==1,say \"hi\"",
        "--vary=modifier=-1",
    ]);
    let rows: Vec<&str> = ran.out.lines().collect();
    assert!(
        rows[0].starts_with("target.notes,modifier,hit,"),
        "{}",
        ran.err
    );
    assert!(rows[1].starts_with("'=1,-1,0."), "{}", rows[1]);
    assert!(
        rows[2].starts_with("\"say \"\"hi\"\"\",-1,0."),
        "{}",
        rows[2]
    );
    assert!(!rows[2].ends_with(','));
}
