//! Preparing an encounter for a party.

use firefight_content::draft::{Draft, Edit, EntryName, EntryView};
use firefight_content::import::{Upload, uploads};
use firefight_content::party::{Host, Member, MemberId, Party};
use firefight_content::{CombatantEntry, Encounter, Error, ShadowrunHouse, System, rulebook};
use firefight_rules::Id;
use serde_json::json;

const ANN: &str = "[[combatant]]\nname = 'Ann'\nplayer = true\nbody = 5\n";
const GANGER: &str = "[[combatant]]\ntemplate = 'Ganger'\nposition = 30\n";

fn member(id: i64, name: &str, body: i32) -> Member {
    let rules = rulebook::built_in::<ShadowrunHouse>();
    let table = json!({ "name": name, "player": true, "body": body });
    let who = CombatantEntry::<ShadowrunHouse>::of_table(&rules, name, &table)
        .unwrap()
        .who;
    let sheet = who.block.sheet.clone();
    Member::new::<ShadowrunHouse>(MemberId(id), who.person, sheet, Vec::new(), false)
}

fn host_of(members: Vec<Member>) -> Host {
    Host {
        party: Party {
            members,
            ..Party::default()
        },
        ..Host::default()
    }
}

fn ann_and_bo() -> Host {
    host_of(vec![member(1, "Ann", 5), member(2, "Bo", 3)])
}

fn kept(entries: &str, host: &Host) -> Draft {
    let text = format!("system = 'shadowrun'\n{entries}");
    let draft = Draft::from_text("test", text.as_bytes()).unwrap();
    draft.checked(host).unwrap()
}

fn set(entry: &str, key: &str, value: &str) -> Edit {
    Edit::Set {
        entry: Some(entry.into()),
        key: key.into(),
        value: value.into(),
    }
}

#[test]
fn a_member_written_out_is_kept_as_a_reference_in_the_same_place() {
    let draft = kept(&format!("{ANN}position = 7\n{GANGER}"), &ann_and_bo());
    assert_eq!(
        json!(draft)["combatant"][0],
        json!({ "member": 1, "position": 7 })
    );
}

#[test]
fn a_member_with_other_figures_stays_written_out_until_the_start() {
    let host = host_of(vec![member(1, "Ann", 2)]);
    let draft = kept(&format!("{ANN}{GANGER}"), &host);
    assert_eq!(json!(draft)["combatant"][0]["body"], 5);
    assert_eq!(draft.view(&host).unwrap().remarks.len(), 1);
    let started = draft.started(&host).unwrap();
    assert_eq!(json!(started)["combatant"][0], json!({ "member": 1 }));
}

#[test]
fn a_draft_may_be_empty_but_not_wrong() {
    let host = Host::default();
    let empty = Draft::new(System::Shadowrun).checked(&host).unwrap();
    assert!(!empty.view(&host).unwrap().can_start);
    let fog = Edit::Set {
        entry: None,
        key: "light".into(),
        value: "purple".into(),
    };
    assert!(empty.edited(&fog, &host).is_err());
    assert!(
        kept(GANGER, &host)
            .edited(&set("Ganger", "count", "0"), &host)
            .is_err()
    );
}

#[test]
fn an_edit_to_an_entry_that_has_gone_is_refused() {
    let host = Host::default();
    let refused = kept(GANGER, &host).edited(&set("Boss", "body", "6"), &host);
    let name = "Boss".into();
    assert_eq!(refused.unwrap_err(), Error::NoSuchEntry { name }.into());
}

#[test]
fn a_second_entry_of_a_template_is_lettered_and_joins_the_last_npcs() {
    let host = Host::default();
    let add = Edit::AddTemplate {
        template: "gangers".into(),
        count: None,
        side: None,
    };
    let draft = kept(&format!("{GANGER}side = 'Reds'\n{ANN}"), &host);
    let fight = draft
        .edited(&add, &host)
        .unwrap()
        .encounter()
        .any_fight()
        .unwrap();
    assert_eq!(fight.names(), ["Ganger", "Ann", "Ganger B"]);
    assert_eq!(fight.side_of(Id(2)), "Reds");
}

#[test]
fn taking_away_a_templates_weapon_leaves_its_others() {
    let host = Host::default();
    let unequip = Edit::Unequip {
        entry: "Ganger".into(),
        kind: "weapons".into(),
        name: "Knife".into(),
    };
    let draft = kept(GANGER, &host).edited(&unequip, &host).unwrap();
    let EntryView::Written(ganger) = draft.view(&host).unwrap().entries.remove(0) else {
        panic!("a template is no member");
    };
    assert_eq!(ganger.gear[0].items, ["Heavy Pistol"]);
}

#[test]
fn the_party_is_unlisted_until_it_is_added() {
    let host = ann_and_bo();
    let draft = kept(GANGER, &host);
    assert_eq!(draft.view(&host).unwrap().unlisted_players, ["Ann", "Bo"]);
    let draft = draft.edited(&Edit::AddParty, &host).unwrap();
    let view = draft.view(&host).unwrap();
    assert!(view.unlisted_players.is_empty());
    assert!(matches!(&view.entries[1], EntryView::Member(bo) if bo.position == "20"));
    let again = draft.edited(&Edit::AddParty, &host);
    assert_eq!(again.unwrap_err(), Error::NobodyToAdd.into());
}

#[test]
fn an_imported_player_faces_the_nearest_foe() {
    let host = Host::default();
    let roster = Upload {
        name: "crew.csv".into(),
        bytes: b"Name,Body,Player,Position\nCy,4,yes,99\n".to_vec(),
    };
    let take_in = Edit::TakeIn(uploads(&[roster], None).unwrap().encounter);
    let draft = kept(GANGER, &host).edited(&take_in, &host).unwrap();
    assert_eq!(
        draft.encounter().any_fight().unwrap().position_of(Id(1)),
        20
    );
}

#[test]
fn standing_alone_it_needs_no_party_and_yields_to_one() {
    let host = ann_and_bo();
    let text = kept(&format!("[[combatant]]\nmember = 'Ann'\n{GANGER}"), &host)
        .standing_alone(&host)
        .unwrap();
    let file = Encounter::parse("alone", text.as_bytes()).unwrap();
    assert_eq!(file.tree()["left_out"], json!(["Bo"]));
    let fight = file.any_fight().unwrap();
    assert_eq!(fight.names(), ["Ann", "Ganger"]);
    assert_eq!(fight.position_of(Id(0)), 20);

    let later = file.hosted(&host_of(vec![member(1, "Ann", 6)]));
    let in_full = later.any_fight().unwrap().to_encounter(false);
    assert_eq!(in_full.tree()["combatant"][0]["body"], 6);
}

#[test]
fn an_edit_reaches_a_group_that_has_a_members_name() {
    let host = ann_and_bo();
    let group = "[[combatant]]\nname = 'Ann'\ntemplate = 'Ganger'\ncount = 2\n";
    let draft = kept(&format!("{ANN}{group}"), &host);
    let EntryView::Written(shown) = draft.view(&host).unwrap().entries.remove(1) else {
        panic!("the group is written out");
    };
    let entry: EntryName = shown.entry;
    let names_after = |edit| {
        let edited = draft.edited(&edit, &host).unwrap();
        let fight = edited.encounter().hosted(&host).any_fight().unwrap();
        fight.names().join(", ")
    };

    let rename = Edit::Set {
        entry: Some(entry.clone()),
        key: "name".into(),
        value: "Guard".into(),
    };
    assert_eq!(names_after(rename), "Ann, Guard 1, Guard 2");
    assert_eq!(names_after(Edit::Remove { entry }), "Ann");
}

#[test]
fn one_slip_in_the_scene_is_one_problem() {
    let behind_a_wall = "cover = 'Wall'\n[[barrier]]\nname = 'Wall'\nmaterial = 'concrete'";
    for slip in ["lihgt = 'dark'", "light = 'drak'", "light = [1]"] {
        let text = format!("system = 'shadowrun'\n{slip}\n{GANGER}{behind_a_wall}");
        let encounter = Encounter::parse("test.toml", text.as_bytes()).unwrap();
        let problems = encounter.any_fight().err().unwrap();
        assert_eq!(problems.0.len(), 1, "{problems}");
    }
}

#[test]
fn a_problem_with_a_member_names_them() {
    let text = "system = 'shadowrun'\n[[combatant]]\nmember = 2\ncover = 'Wall'";
    let draft = Draft::from_text("test", text.as_bytes()).unwrap();
    let problems = draft.checked(&ann_and_bo()).unwrap_err();
    assert_eq!(problems.0[0].place, "test: the party's Bo.cover");
}
