//! Characters and workbooks in the shapes that other programs save.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

pub fn item(kind: &str, name: &str, system: Value) -> Value {
    json!({ "name": name, "type": kind, "system": system, "effects": [] })
}

pub fn gun(name: &str, code: &str, ammo: &str, [short, medium, long, extreme]: [i32; 4]) -> Value {
    let system = json!({
        "weaponType": "firearm", "skill": "firearms", "damageCode": code, "damageType": "physical",
        "reach": 0,
        "firingModes": { "ss": false, "sa": true, "bf": false, "fa": false }, "recoilComp": 0,
        "ammo": { "current": 12, "max": 12, "type": ammo }, "accessories": [],
        "ranges": { "short": short, "medium": medium, "long": long, "extreme": extreme },
    });
    item("weapon", name, system)
}

pub fn blade(name: &str, code: &str) -> Value {
    item(
        "weapon",
        name,
        json!({ "weaponType": "melee", "skill": "", "damageCode": code, "reach": 1 }),
    )
}

pub fn spell(name: &str, category: &str, kind: &str, code: &str, drain: &str) -> Value {
    let system = json!({
        "category": category, "type": kind, "force": 4, "drainCode": drain, "damageCode": code,
        "isAreaEffect": name.ends_with("ball"),
    });
    item("spell", name, system)
}

/// Body, Quickness, Strength, Intelligence and Willpower are `bases`. Every stored total is stale.
pub fn actor(kind: &str, race: &str, bases: [i32; 5], items: Vec<Value>) -> Value {
    let mut system = json!({
        "race": race, "magic": { "value": 0 }, "reaction": { "base": 0, "mod": 0, "value": 0 },
        "initiative": { "dice": 1, "mod": 0 }, "armor": { "ballistic": 0, "impact": 0 },
        "conditionMonitor": { "physical": { "value": 0 }, "stun": { "value": 0 }, "overflow": 0 },
    });
    for (key, base) in ["body", "quickness", "strength", "intelligence", "willpower"]
        .into_iter()
        .zip(bases)
    {
        system[key] = json!({ "base": base, "mod": 0, "value": 77, "racial": 0 });
    }
    json!({
        "name": "Tusk", "type": kind, "system": system, "items": items,
        "_stats": { "systemId": "sr2e" },
    })
}

pub fn human(items: Vec<Value>) -> Value {
    actor("character", "human", [3; 5], items)
}

pub fn samurai() -> Value {
    let implant = |name, installed, mods| {
        item(
            "cyberware",
            name,
            json!({ "installed": installed, "attributeMods": mods }),
        )
    };
    let mut spray = gun("Sandler Spray", "7M", "smg", [10, 40, 80, 150]);
    spray["system"]["recoilComp"] = 2.into();
    let items = vec![
        item(
            "skill",
            "Firearms",
            json!({ "rating": 5, "concentration": { "name": "Pistols" } }),
        ),
        item("skill", "Armed Combat", json!({ "rating": 4 })),
        item("skill", "Etiquette (Street)", json!({ "rating": 2 })),
        implant(
            "Wired Reflexes",
            true,
            json!({ "reaction": 2, "initiativeDice": 1 }),
        ),
        implant("Dermal Plating", true, json!({ "body": 1 })),
        implant("Muscle Replacement", false, json!({ "strength": 2 })),
        implant("Smartgun Link", true, json!({})),
        spray,
        gun("Colt Bulldog", "9M", "pistol", [5, 20, 40, 60]),
        blade("Katana", "(Str+3)S"),
        item(
            "armor",
            "Armor Jacket",
            json!({ "ballistic": 5, "impact": 3, "equipped": true }),
        ),
        item(
            "armor",
            "Spare Suit",
            json!({ "ballistic": 8, "impact": 6, "equipped": false }),
        ),
        item("ammo", "Tracer Rounds", json!({ "quantity": 10 })),
        spell("Powerball", "combat", "physical", "M", "((F / 2) + 1)S"),
    ];
    actor("character", "ork", [4, 5, 3, 5, 3], items)
}

pub fn firearm(name: &str, code: &str, mode: &str, accessories: &str) -> Value {
    json!({
        "Name": name, "Ammunition": "15(30)(c)", "Mode": mode, "Damage": code,
        "Accessories": accessories,
        "Type": "Firearms", "Amount": 1,
    })
}

/// A troll mage saved by the NullSheen generator.
pub fn runner() -> Value {
    json!({
        "edition": "SR2", "name": "", "street_name": "Moss ", "race": "Troll", "magical": true,
        "karmaPool": 1,
        "attributes": {
            "Body": 3, "Quickness": "5", "Strength": 2, "Willpower": 5, "Intelligence": 1,
            "Initative": 1, "Magic": 6,
            "Reaction": 9,
        },
        "raceBonuses": {
            "Body": 5, "Quickness": -1, "Strength": 4, "Willpower": -1, "Intelligence": -2,
            "Notes": "",
        },
        "cyberAttributeBonuses": { "Reaction": 2, "Initative": 1 },
        "magicalAttributeBonuses": { "Body": 0, "Impact": 0, "Ballastic": 0 },
        "skills": [{ "name": "Sorcery", "rating": 4 }, { "name": "Unarmed combat", "rating": "2" }],
        "weapons": [], "cyberware": [],
        "gear": [
            {
                "Name": "Long Coat  ", "Ballastic": "4", "Impact": "2",
                "Type": "Clothing and Armor",
            },
            {
                "Name": "Plain Clothes", "Ballistic": "-", "Impact": "-",
                "Type": "Clothing and Armor",
            },
            { "Name": "Flashlight", "Type": "Survival" },
            { "Name": "Boot Knife", "Reach": "-", "Damage": "(STR+1)L", "Type": "Edged weapon" },
            firearm("Colt Bulldog", "9M", "SA", "Gas Vent (2), Laser Sight"),
        ],
        "spells": [
            {
                "Name": "Sleep        ", "Drain": "[(F/2)-1]S", "Type": "M", "Class": "C",
                "Rating": 4,
            },
            {
                "Name": "Night Vision ", "Drain": "(F/2)L    ", "Type": "P", "Class": "D",
                "Rating": 1,
            },
        ],
    })
}

pub fn zipped<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook around some worksheets' XML.
pub fn workbook_of_xml(sheets: &[&[u8]]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |line: &dyn Fn(usize) -> String| (1..=sheets.len()).map(line).collect::<String>();
    let link = |id: usize, kind: &str, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let root = format!(
        "<Relationships>{}</Relationships>",
        link(0, "officeDocument", "xl/workbook.xml")
    );
    let links = each(&|id| link(id, "worksheet", &format!("worksheets/{id}.xml")));
    let links = format!("<Relationships>{links}</Relationships>");
    let book = each(&|id| format!(r#"<sheet name="S{id}" sheetId="{id}" r:id="r{id}"/>"#));
    let book = format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{book}</sheets></workbook>"#);
    let paths: Vec<String> = (1..=sheets.len())
        .map(|id| format!("xl/worksheets/{id}.xml"))
        .collect();
    let frame = [
        ("_rels/.rels", &root),
        ("xl/_rels/workbook.xml.rels", &links),
        ("xl/workbook.xml", &book),
    ];
    let frame = frame.map(|(name, text)| (name, text.as_bytes()));
    zipped(
        frame
            .into_iter()
            .chain(paths.iter().map(String::as_str).zip(sheets.iter().copied())),
    )
}

pub const WORKSHEET: &str = r#"<worksheet><dimension ref="A1:B2"/><sheetData>
<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c><c r="B1" t="str"><v>Body</v></c></row>
<row r="2"><c r="A2" t="inlineStr"><is><t>Ann</t></is></c><c r="B2"><f>2+3</f><v>5</v></c></row>
</sheetData></worksheet>"#;
