//! Files that are too large or too deep.

use std::fs::File;

use serde_json::json;

use super::fixtures::{WORKSHEET, actor, blade, workbook_of_xml, zipped};
use super::{fits, import, refused};
use crate::support::Desk;

fn roster(rows: usize) -> String {
    (1..=rows).fold("Name,Body\n".into(), |text, row| {
        text + &format!("Mook {row},4\n")
    })
}

#[test]
fn a_file_past_8_mb_is_refused() {
    let desk = Desk::new();
    File::create(desk.path("big.toml"))
        .unwrap()
        .set_len((8 << 20) + 1)
        .unwrap();
    for line in [
        "import big.toml",
        "check big.toml",
        "check example --rules big.toml",
    ] {
        desk.refused(line, &["big.toml", "8 MB"]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let desk = Desk::new();
    let deep = "[".repeat(100_000);
    refused("deep.json", &deep, &["nesting"]);
    refused(
        "deep.csv",
        format!("Name,Body,Weapons\nAnn,4,{deep}\n"),
        &["row 2"],
    );
    for text in [
        format!("a = {deep}"),
        format!("a = {}", "{b=".repeat(100_000)),
        "a.".repeat(100_000) + "a = 1",
    ] {
        desk.write("deep.toml", text)
            .refused("check deep.toml", &["deep.toml", "nest"]);
    }
}

#[test]
fn a_thousand_combatants_are_the_most() {
    assert_eq!(
        import("crowd.csv", roster(1000))
            .people
            .as_array()
            .unwrap()
            .len(),
        1000
    );
    refused("crowd.csv", roster(1001), &["row 1002", "1000"]);
    refused("crowd.csv", roster(6000), &["5000 rows"]);
    refused(
        "crowd.json",
        json!(vec![json!({}); 1001]).to_string(),
        &["1000"],
    );
    refused(
        "hoard.json",
        actor("npc", "", [3; 5], vec![blade("Dirk", "3L"); 1001]).to_string(),
        &["items", "1000"],
    );
}

#[test]
fn a_workbook_that_unpacks_past_64_mb_is_refused() {
    refused(
        "big.xlsx",
        zipped([("xl/sharedStrings.xml", &vec![b' '; 65 << 20][..])]),
        &["64 MB"],
    );
}

#[test]
fn far_cells_cost_no_memory() {
    fits(
        &import("near.xlsx", workbook_of_xml(&[WORKSHEET.as_bytes()])).people,
        json!([{ "name": "Ann", "body": 5 }]),
    );
    refused(
        "far.xlsx",
        workbook_of_xml(&[WORKSHEET.replace("B2", "XFD1048576").as_bytes()]),
        &["200 columns"],
    );
    let rows: String = (1..=5000)
        .map(|row| format!(r#"<row><c r="GR{row}"><v>1</v></c></row>"#))
        .collect();
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    refused(
        "sparse.xlsx",
        workbook_of_xml(&[sheet.as_bytes(); 4]),
        &["64 MB"],
    );
}

#[test]
fn a_broken_workbook_is_refused_whole() {
    let sound = WORKSHEET.as_bytes();
    refused("cut.xlsx", &workbook_of_xml(&[sound])[..300], &["xlsx"]);
    refused(
        "half.xlsx",
        workbook_of_xml(&[sound, b"<worksheet><dimension ref=\"?\"/>"]),
        &["xlsx"],
    );
    refused(
        "old.xls",
        b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1",
        &[".xlsx or CSV"],
    );
}
