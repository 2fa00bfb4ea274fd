//! A workbook is read as it looks.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use super::fixtures::{WORKSHEET, workbook_of_xml};
use super::{fits, import, import_fault, refused};
use crate::support::has;

#[test]
fn a_merged_cell_holds_for_every_row_that_it_covers() {
    let ganger =
        |name| json!({ "name": name, "side": "gang", "body": 5, "skills": { "firearms": 4 } });
    fits(
        &import_fault("merged.xlsx").people,
        ["A", "B", "C"].map(ganger).into(),
    );
}

#[test]
fn headings_in_two_tiers_and_cells_merged_for_width() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let merges = [
        ((0, 0), (1, 1), "Name"),
        ((0, 2), (1, 2), "Side"),
        ((0, 3), (0, 4), "Attributes"),
        ((2, 0), (2, 1), "Ann"),
        ((2, 3), (2, 4), "5"),
    ];
    for ((top, left), (bottom, right), text) in merges {
        sheet
            .merge_range(top, left, bottom, right, text, &Format::new())
            .unwrap();
    }
    sheet
        .write_row(1, 3, ["Body", "Quickness"])
        .unwrap()
        .write(2, 2, "crew")
        .unwrap();
    let people = import("crew.xlsx", workbook.save_to_buffer().unwrap()).people;
    fits(
        &people,
        json!([{ "name": "Ann", "side": "crew", "body": 5, "quickness": 5 }]),
    );
}

#[test]
fn hidden_rows_columns_and_sheets_are_left_out_and_listed() {
    let imported = import_fault("hidden.xlsx");
    fits(&imported.people, json!([{ "name": "A" }]));
    has(
        &imported.notes,
        &[
            "left out the hidden row 3",
            "left out the sheet `old`, which is hidden",
        ],
    );

    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row_matrix(
            0,
            0,
            [["Name", "Body", "Bod", "Firearms"], ["Ann", "2", "5", "4"]],
        )
        .unwrap();
    sheet.set_column_hidden(1).unwrap();
    let imported = import("crew.xlsx", workbook.save_to_buffer().unwrap());
    fits(
        &imported.people,
        json!([{ "body": 5, "skills": { "firearms": 4 } }]),
    );
    has(&imported.notes, &["left out the hidden column `Body`"]);
}

#[test]
fn a_hidden_header_is_named_as_the_cause() {
    let sheet = WORKSHEET.replace(r#"<row r="1">"#, r#"<row r="1" hidden="1">"#);
    refused(
        "crew.xlsx",
        workbook_of_xml(&[sheet.as_bytes()]),
        &["no header row", "hidden row 1"],
    );
}

#[test]
fn an_error_or_a_formula_with_no_result_is_refused_as_such() {
    let changed = |from: &str, to: &str| workbook_of_xml(&[WORKSHEET.replace(from, to).as_bytes()]);
    let name = r#"t="inlineStr"><is><t>Ann</t></is>"#;
    refused(
        "crew.xlsx",
        changed(name, r#"t="e"><v>#REF!</v>"#),
        &["row 2, column `Name`", "error #REF!"],
    );
    refused(
        "crew.xlsx",
        changed("<v>5</v>", "<v/>"),
        &["row 2, column `Body`", "formula with no saved result"],
    );
    refused(
        "crew.csv",
        "Name,Body\n#N/A,5\n",
        &["row 2, column `Name`", "error #N/A"],
    );
}

#[test]
fn an_error_that_no_figure_needs_does_no_harm() {
    let imported = import(
        "crew.csv",
        "Name,Body,Cost,Notes\nAnn,5,#DIV/0!,#REF!\nTotal,#VALUE!\n",
    );
    fits(
        &imported.people,
        json!([{ "name": "Ann", "body": 5, "notes": null }]),
    );
    has(
        &imported.notes,
        &["column `Notes`: left out", "row 3: left out"],
    );
}
