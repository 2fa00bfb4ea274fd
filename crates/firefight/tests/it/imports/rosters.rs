//! Spreadsheets as people make them.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::{Value, json};

use super::{fits, import, import_fault, refused};
use crate::support::{Desk, has};

const CLEAN: &str = "name,side,body,quickness,willpower,firearms,weapons,armor
Zoë,runners,5,4,6,6,Heavy Pistol,Lined Coat
龍,gang,2,6,4,3,SMG,Leather
";

fn clean() -> Value {
    json!([
        {
            "name": "Zoë", "side": "runners", "body": 5, "quickness": 4, "willpower": 6,
            "skills": { "firearms": 6 },
            "weapons": [{ "damage": "4M" }], "armor": { "ballistic": 4, "impact": 2 },
        },
        {
            "name": "龍", "side": "gang", "body": 2, "quickness": 6,
            "armor": { "ballistic": 0, "impact": 2 },
        },
    ])
}

#[test]
fn ordinary_variants_give_the_clean_result() {
    let header = CLEAN.lines().next().unwrap();
    let each_line =
        |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<Vec<_>>().join("\n");
    let variants = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(
            header,
            "Character,TEAM,Bod,Qui,WIL.,Firearms:,Weapon 1,Armour (worn)",
        ),
        CLEAN
            .replace("Heavy Pistol", "heavy  pistol")
            .replace(",5,", ",5.0,"),
        format!("\u{feff}{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Friday's crew, by name\n\n{CLEAN}{header}\n"),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|line| format!(",\"{}\",,", line.replace(',', "\",\""))),
    ];
    variants
        .iter()
        .for_each(|text| fits(&import("crew.csv", text).people, clean()));
}

#[test]
fn serenity_dice_are_written_any_way() {
    let sheet = "Name;Agi;Str;Vit;Wil;Guns;Other skills;Weapons\n\
        Bo;D8;10;d12 + d2;4;6;Athletics d4;Pistol, Knife\n";
    let expected = json!([{
        "agility": "d8", "strength": "d10", "vitality": "d12+d2", "willpower": "d4",
        "skills": { "guns": "d6", "athletics": "d4" },
        "weapons": [{ "damage": "d6" }, { "damage": "d4" }],
    }]);
    fits(&import("crew.csv", sheet).people, expected);
}

#[test]
fn extra_columns_are_listed_and_a_slip_is_refused() {
    let imported = import(
        "crew.csv",
        "Name,Body,Size,Phone,Edge,Qui,Str,Int,Wil\nAnn,5,tall,555,quick draw,3,3,3,3\n",
    );
    has(
        &imported.notes,
        &["left out the column `Size`", "`Phone`", "`Edge`"],
    );
    refused(
        "crew.csv",
        "Name,Body,Strenght\nAnn,5,6\n",
        &["row 1", "`Strenght`", "strength"],
    );
    refused("crew.csv", "Name,Body,Bod\nAnn,5,6\n", &["second column"]);
}

#[test]
fn columns_as_people_head_and_fill_them() {
    let sheet = "Name,Player,Body,Armor (Ballistic),Armor (Impact),Init Dice,Spells,Qty\n\
        Ann,Sam,5,4,2,2D6,Mana Bolt 5,1\nThug,NPC,4,-,-,,,2\n";
    let expected = json!([
        {
            "name": "Ann", "player": true, "armor": { "ballistic": 4, "impact": 2 },
            "initiative_dice": 2,
            "spells": [{ "force": 5 }],
        },
        { "name": "Thug 1", "player": null, "armor": null },
        { "name": "Thug 2" },
    ]);
    fits(&import("crew.csv", sheet).people, expected);
}

#[test]
fn a_list_of_skills_is_read_as_written() {
    let people = import(
        "crew.csv",
        "Name,Agi,Skills\nBo,8,\"Guns d12 + d2, Melee: 6, Heavy Weapons=D4\"\n",
    )
    .people;
    assert_eq!(
        people[0]["skills"],
        json!({ "guns": "d12+d2", "melee_weapon_combat": "d6", "heavy_weapons": "d4" })
    );
    refused(
        "crew.csv",
        "Name,Bod,Firearms,Skills\nAnn,4,3,Firearms 6\n",
        &["row 2", "firearms is given twice"],
    );
}

#[test]
fn a_whole_number_with_decimals_is_that_number() {
    fits(
        &import_fault("side-typo.csv").people,
        json!([{ "name": "Ace" }, { "name": "Bo" }, { "name": "Cy" }]),
    );
    let people = import(
        "crew.csv",
        "Name;Body;Qty;Player\nAnn;4,0;1,00;0.0\nBo;4;1.00E+00;\n",
    )
    .people;
    fits(
        &people,
        json!([{ "name": "Ann", "body": 4, "player": null }, { "name": "Bo" }]),
    );
}

#[test]
fn a_side_that_looks_like_a_slip_gets_a_warning() {
    has(
        &import_fault("side-typo.csv").notes,
        &["row 4: warning: `gang.`", "`gang`"],
    );
    let notes = |first: &str, second: &str| {
        import(
            "crew.csv",
            format!("Name,Side,Body\nA,{first},4\nB,{second},4\n"),
        )
        .notes
    };
    has(&notes("runners", "runner"), &["warning: `runner`"]);
    for (first, second) in [
        ("Gang", "gang"),
        ("gang 1", "gang 2"),
        ("Team A", "Team B"),
        ("crew", "gang"),
    ] {
        assert!(
            !notes(first, second).contains("warning"),
            "{first} and {second}"
        );
    }
}

#[test]
fn a_roster_of_nobody_is_refused() {
    refused(
        "crew.csv",
        "Template,Count\nGanger,0\n",
        &["nobody", "`count`"],
    );
}

#[test]
fn a_number_is_not_a_list_of_skills() {
    refused(
        "crew.csv",
        "Name,Body,Skills,Skills\nAnn,4,3,{ a = 1 }\n",
        &["row 2", "`3` is not a list of skills"],
    );
}

#[test]
fn a_row_of_totals_is_nobody() {
    let imported = import("crew.csv", format!("{CLEAN}Total,,7,10,10,9,,\n"));
    fits(&imported.people, clean());
    has(&imported.notes, &["row 4: left out"]);
}

#[test]
fn a_missing_attribute_is_noted_unless_a_template_gives_it() {
    let notes = import(
        "crew.csv",
        "Name,Template,Body,Str\nAnn,,,5\nBo,Ganger,,\nCy,,4,4\n",
    )
    .notes;
    has(
        &notes,
        &["no body in row 2,", "no quickness in rows 2 and 4"],
    );
}

#[test]
fn an_open_quotation_does_not_swallow_the_rows_below() {
    refused(
        "crew.csv",
        "Name,Body,Notes\nAnn,5,\"Lucky\nBo,4,\n",
        &["row 2", "quotation"],
    );
}

#[test]
fn every_bad_cell_is_named_at_once() {
    let sheet =
        "Crew\n\nName,Body,Weapons\nAnn,five,Knife\nBo,4,Hevy Pistol\n\nCy,0,\nDi,3,\ndi,3,\n";
    refused(
        "crew.csv",
        sheet,
        &[
            "row 4: body",
            "row 5",
            "Heavy Pistol",
            "row 7: body",
            "row 9",
            "duplicate",
        ],
    );
    refused(
        "crew.csv",
        "Name,Body,Weapons\nAnn,5,Knife,SMG\n",
        &["row 2", "4 cells"],
    );
    refused(
        "crew.csv",
        "Name,Body,Armor\nAnn,5,4/2\n",
        &["row 2", "`Armor`"],
    );
    refused(
        "crew.csv",
        "Name,Body,Cover\nAnn,5,\nBo,4,partail\n",
        &["row 3", "cover", "`partial`"],
    );
    refused(
        "crew.csv",
        "Name,Template\nAnn,Ganger\nBo,Gangr\n",
        &["row 3", "`Ganger`"],
    );
    refused("crew.csv", "Name,Agility\nAnn,d7\n", &["row 2", "agility"]);
    refused("crew.csv", b"Name,Body\nZo\xEB,5\n", &["UTF-8"]);
}

#[test]
fn a_roster_of_another_game_or_edition_is_refused() {
    for header in [
        "Name,Str,Dex,Con,Int,Wis",
        "Name,Bod,Agi,Rea,Str,Wil",
        "Name,Body,Strength,Logic,Intuition,Edge",
    ] {
        refused(
            "crew.csv",
            format!("{header}\nAnn,4,4,4,4,4\n"),
            &["another game or edition"],
        );
    }
}

#[test]
fn columns_that_fit_both_games_need_the_game_named() {
    let desk = Desk::new();
    desk.write("crew.csv", "Name,Strength\nAnn,8\n")
        .refused("import crew.csv", &["--system"]);
    has(
        &desk.ok("import crew.csv --system serenity"),
        &["strength = \"d8\""],
    );
    has(
        &desk.ok("import crew.csv --system shadowrun"),
        &["strength = 8"],
    );
}

#[test]
fn the_blank_roster_can_be_filled_in() {
    for (game, template) in [("shadowrun", "Ganger"), ("serenity", "Bandit")] {
        let blank = Desk::new().ok(&format!("roster {game}"));
        fits(
            &import("crew.csv", format!("{blank}Ann,crew,yes,,{template}\n")).people,
            json!([{ "player": true }]),
        );
    }
}

#[test]
fn a_workbook_reads_as_its_csv_does() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Loot")
        .unwrap()
        .write(0, 0, "500 nuyen")
        .unwrap();
    let sheet = workbook.add_worksheet();
    sheet
        .merge_range(0, 1, 0, 4, "Friday's crew", &Format::new())
        .unwrap();
    for (row, line) in (2..).step_by(2).zip(CLEAN.lines()) {
        for (column, cell) in (1..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(5.0) => sheet
                    .write(row, column, Formula::new("2+3").set_result("5"))
                    .unwrap(),
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    let imported = import("crew.xlsx", workbook.save_to_buffer().unwrap());
    fits(&imported.people, clean());
    has(&imported.notes, &["left out the sheet `Loot`"]);
}

#[test]
fn a_cell_that_became_a_date_is_not_a_number() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Crew").unwrap();
    sheet
        .write_row(0, 0, ["Name", "Body"])
        .unwrap()
        .write(3, 0, "Ann")
        .unwrap();
    let date = ExcelDateTime::from_ymd(1900, 1, 5).unwrap();
    sheet
        .write_with_format(3, 1, &date, &Format::new().set_num_format("d-mmm"))
        .unwrap();
    refused(
        "crew.xlsx",
        workbook.save_to_buffer().unwrap(),
        &["`Crew`", "row 4", "body", "date"],
    );
}
